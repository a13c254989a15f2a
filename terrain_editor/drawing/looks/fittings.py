"""Crates, devices and objectives."""

import numpy as np

from terrain_editor.drawing.paths import path_of, polylines
from terrain_editor.drawing.sketch import (
    Artist,
    Sketch,
    Style,
    disc,
    rosette,
    slab,
    stamp,
    together,
)
from terrain_editor.model import Kind
from terrain_editor.model.base.geometry import centre_of


def crate(sketch: Sketch) -> None:
    frame, x, y = sketch.frame()
    rim = min(x, y) * 0.24
    sketch.fill(sketch.shape, 0.15)
    sketch.fill(sketch.inset(rim), -0.12, edge=-0.5, width=0.04)
    braces = [[(rim - x, side * (rim - y)), (x - rim, side * (y - rim))] for side in (-1, 1)]
    sketch.line(frame.map(polylines(braces)), 0.25, rim * 0.7)


def container(sketch: Sketch) -> None:
    if sketch.style is Style.PAPER and sketch.part.kind is Kind.OBSTACLE and sketch.thickness < 0.6:
        sketch.solid(path_of(sketch.shape), "#222222")  # A sheet wall: in full ink, doorways show.
        return
    frame, x, y = sketch.frame()
    sketch.fill(sketch.shape, -0.2)
    sketch.fill(sketch.inset(0.14), 0.1)
    count = min(60, round(x * 6) + 3)
    ribs = [[(a, 0.22 - y), (a, y - 0.22)] for a in np.linspace(-x, x, count)[1:-1]]
    sketch.line(frame.map(polylines(ribs)), -0.35, 0.07)


def gate(sketch: Sketch) -> None:
    sketch.fill(sketch.shape, colour="#4b4f5c")
    rim = sketch.around(0.65, sketch.thickness * 0.16)
    lamps = [disc(at, sketch.thickness * 0.09) for at, _ in rim]
    sketch.fill(together(lamps), 0.6, edge=0.2, width=0.02)
    sketch.fill(sketch.inset(sketch.thickness * 0.32), 0.55, edge=0, width=0.1)


def generator(sketch: Sketch) -> None:
    sketch.fill(sketch.shape, colour="#414b52")
    sketch.fill(stamp(rosette(6, 0.6), centre_of(sketch.shape), sketch.thickness), 0, edge=0.4)
    sketch.fill(sketch.inset(sketch.thickness * 0.38), 0.7, edge=-0.3)


def panel(sketch: Sketch) -> None:
    frame, x, y = sketch.frame()
    sketch.fill(sketch.shape, colour="#4b4f5c")
    sketch.fill(frame.map(slab(-x * 0.8, -y * 0.8, x * 0.8, y * 0.45, 0.08)), 0.45, edge=-0.3)
    buttons = [disc((x * share, y * 0.72), y * 0.13) for share in (-0.5, 0, 0.5)]
    sketch.fill(frame.map(together(buttons)))


def door(sketch: Sketch) -> None:
    sketch.fill(sketch.shape, 0.2)
    half = sketch.breadth / 2
    stripe = polylines([[(-1, 1), (0, -1), (1, -1), (0, 1)]], closed=True)
    stripes = [stamp(stripe, at, half, angle) for at, angle in sketch.along(half * 2.4)]
    sketch.fill(together(stripes), -0.8)


def objective(sketch: Sketch) -> None:
    sketch.fill(sketch.shape, -0.75)
    sketch.fill(sketch.inset(sketch.thickness * 0.16), 0.15)


ARTISTS: dict[str, Artist] = {
    "crate": crate,
    "container": container,
    "gate": gate,
    "generator": generator,
    "panel": panel,
    "door": door,
    "objective": objective,
}
