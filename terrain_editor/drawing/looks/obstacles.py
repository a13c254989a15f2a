"""Draws walls, hedges and whatever else runs in a line."""

import numpy as np

from terrain_editor.drawing.paths import polylines
from terrain_editor.drawing.sketch import (
    Artist,
    Sketch,
    disc,
    join_paths,
    rectangle,
    rosette,
    space_along,
    stamp,
)
from terrain_editor.model.base.geometry import points_along

_EARTH = "#a89a78"
_BAY = 1.5  # Inches between the posts of a fence.
_MOST_BAYS = 200


def draw_wall(sketch: Sketch) -> None:
    """Draws a wall as a row of stones."""
    sketch.fill(sketch.shape, -0.3)
    spots = sketch.points_along(0.7)
    half = sketch.breadth / 2 - 0.04
    reach = sketch.centre_line.length / len(spots) / 2 - 0.03
    for at, angle in spots:
        stone = stamp(rectangle(-reach, -half, reach, half, 0.08), at, angle=angle)
        sketch.fill(stone, sketch.chance.uniform(0, 0.4), edge=-0.5, width=0.035)


def draw_hedge(sketch: Sketch) -> None:
    """Draws a hedge as a row of bushes."""
    sketch.fill(sketch.shape, -0.1)
    radius = sketch.breadth / 2
    for at, _ in sketch.points_along(radius * 1.3):
        bush = stamp(rosette(6, 0.8, puffy=True), at, radius, sketch.chance.uniform(0, 60))
        sketch.fill(bush, sketch.chance.uniform(0, 0.25), edge=-0.5, width=0.04)


def draw_fence(sketch: Sketch) -> None:
    """Draws a fence as a map does: one thin line, with posts on it and crosses between them."""
    line, half = sketch.centre_line, min(max(sketch.breadth / 2, 0.22), 0.3)
    bays = min(_MOST_BAYS, max(1, round(line.length / _BAY)))
    cross = polylines([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]])
    crosses = [stamp(cross, at, half, angle) for at, angle in space_along(line, line.length / bays)]
    posts = points_along(line, np.linspace(0, line.length, bays + 1), 0.1)
    sketch.line(line, -0.7, 0.09)
    sketch.line(join_paths(crosses), -0.7, 0.07)
    sketch.fill(join_paths(disc(at, 0.16) for at, _ in posts), 0.1, edge=-0.8, width=0.08)


def draw_wire(sketch: Sketch) -> None:
    """Draws open coils of wire along a strand, through which the ground shows."""
    radius = sketch.breadth * 0.42
    spots = sketch.points_along(radius * 1.4)
    sketch.line(sketch.centre_line, -0.7, 0.05)
    sketch.line(join_paths(disc(at, radius) for at, _ in spots), -0.7, 0.06)


def draw_sandbags(sketch: Sketch) -> None:
    """Draws two rows of sandbags, and a third row on top."""
    sketch.fill(sketch.shape, -0.3)
    spots = sketch.points_along(0.8)
    half = sketch.breadth / 2
    reach = sketch.centre_line.length / len(spots) / 2
    pair = [rectangle(-reach, top, reach, top + half, half / 2) for top in (-half, 0)]
    lower = [stamp(bag, at, angle=angle) for at, angle in spots for bag in pair]
    sketch.fill(join_paths(lower), edge=-0.55, width=0.04)
    astride = rectangle(0, -half / 2, 2 * reach, half / 2, half / 2)
    upper = [stamp(astride, at, angle=angle) for at, angle in spots[:-1]]
    sketch.fill(join_paths(upper), 0.3, edge=-0.55, width=0.04)


def draw_barricade(sketch: Sketch) -> None:
    """Draws planks that lean to alternate sides."""
    sketch.fill(sketch.shape, -0.35)
    half = sketch.breadth / 2
    plank = rectangle(-0.75, -half * 0.26, 0.75, half * 0.26)
    spots = sketch.points_along(0.6)
    for index, (at, angle) in enumerate(spots[1:-1] or spots):
        skew = 22 if index % 2 else -22
        tone = sketch.chance.uniform(0, 0.35)
        sketch.fill(stamp(plank, at, angle=angle + skew), tone, edge=-0.6, width=0.04)


def draw_drums(sketch: Sketch) -> None:
    """Draws a row of oil drums on bare earth."""
    sketch.fill(sketch.shape, colour=_EARTH)
    radius = sketch.breadth * 0.47
    for at, _ in sketch.points_along(sketch.breadth):
        sketch.fill(disc(at, radius), sketch.chance.uniform(-0.25, 0.1), edge=-0.65)
        lid = disc(at, radius * 0.72)
        bung = disc((at[0] + radius * 0.3, at[1]), radius * 0.12)
        sketch.line(join_paths([lid, bung]), 0.4, 0.04)


ARTISTS: dict[str, Artist] = {
    "wall": draw_wall,
    "hedge": draw_hedge,
    "fence": draw_fence,
    "wire": draw_wire,
    "sandbags": draw_sandbags,
    "barricade": draw_barricade,
    "drums": draw_drums,
}
