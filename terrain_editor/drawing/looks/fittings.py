"""Draws crates, devices and objectives."""

import numpy as np

from terrain_editor.drawing.paths import path_of, polylines
from terrain_editor.drawing.sketch import (
    Artist,
    Sketch,
    Style,
    disc,
    join_paths,
    rectangle,
    rosette,
    stamp,
)
from terrain_editor.model import Kind
from terrain_editor.model.base.geometry import centre_of


def draw_crate(sketch: Sketch) -> None:
    """Draws a wooden crate from above, with a rim and crossed braces."""
    frame, x, y = sketch.long_axis_frame()
    rim = min(x, y) * 0.24
    sketch.fill(sketch.shape, 0.15)
    sketch.fill(sketch.inset(rim), -0.12, edge=-0.5, width=0.04)
    braces = [[(rim - x, side * (rim - y)), (x - rim, side * (y - rim))] for side in (-1, 1)]
    sketch.line(frame.map(polylines(braces)), 0.25, rim * 0.7)


def draw_container(sketch: Sketch) -> None:
    """Draws a ribbed shipping container. On paper a thin wall of this look is a solid line."""
    if sketch.style is Style.PAPER and sketch.part.kind is Kind.OBSTACLE and sketch.thickness < 0.6:
        # In full ink, a thin wall's doorways show.
        sketch.fill_in_full_ink(path_of(sketch.shape), "#222222")
        return
    frame, x, y = sketch.long_axis_frame()
    sketch.fill(sketch.shape, -0.2)
    sketch.fill(sketch.inset(0.14), 0.1)
    count = min(60, round(x * 6) + 3)
    ribs = [[(a, 0.22 - y), (a, y - 0.22)] for a in np.linspace(-x, x, count)[1:-1]]
    sketch.line(frame.map(polylines(ribs)), -0.35, 0.07)


def draw_gate(sketch: Sketch) -> None:
    """Draws a dark pad with a ring of lamps and a bright middle."""
    sketch.fill(sketch.shape, colour="#4b4f5c")
    rim = sketch.points_around(0.65, sketch.thickness * 0.16)
    lamps = [disc(at, sketch.thickness * 0.09) for at, _ in rim]
    sketch.fill(join_paths(lamps), 0.6, edge=0.2, width=0.02)
    sketch.fill(sketch.inset(sketch.thickness * 0.32), 0.55, edge=0, width=0.1)


def draw_generator(sketch: Sketch) -> None:
    """Draws a dark housing with a six-pointed rotor and a bright core."""
    sketch.fill(sketch.shape, colour="#414b52")
    sketch.fill(stamp(rosette(6, 0.6), centre_of(sketch.shape), sketch.thickness), 0, edge=0.4)
    sketch.fill(sketch.inset(sketch.thickness * 0.38), 0.7, edge=-0.3)


def draw_panel(sketch: Sketch) -> None:
    """Draws a control panel: a screen and three buttons."""
    frame, x, y = sketch.long_axis_frame()
    sketch.fill(sketch.shape, colour="#4b4f5c")
    sketch.fill(frame.map(rectangle(-x * 0.8, -y * 0.8, x * 0.8, y * 0.45, 0.08)), 0.45, edge=-0.3)
    buttons = [disc((x * share, y * 0.72), y * 0.13) for share in (-0.5, 0, 0.5)]
    sketch.fill(frame.map(join_paths(buttons)))


def draw_door(sketch: Sketch) -> None:
    """Draws a door as a bar with hazard stripes."""
    sketch.fill(sketch.shape, 0.2)
    half = sketch.breadth / 2
    stripe = polylines([[(-1, 1), (0, -1), (1, -1), (0, 1)]], closed=True)
    stripes = [stamp(stripe, at, half, angle) for at, angle in sketch.points_along(half * 2.4)]
    sketch.fill(join_paths(stripes), -0.8)


def draw_objective(sketch: Sketch) -> None:
    """Draws an objective marker with a dark rim."""
    sketch.fill(sketch.shape, -0.75)
    sketch.fill(sketch.inset(sketch.thickness * 0.16), 0.15)


ARTISTS: dict[str, Artist] = {
    "crate": draw_crate,
    "container": draw_container,
    "gate": draw_gate,
    "generator": draw_generator,
    "panel": draw_panel,
    "door": draw_door,
    "objective": draw_objective,
}
