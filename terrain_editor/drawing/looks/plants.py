"""Draws woods, scrub and marsh."""

import math
from collections.abc import Callable
from functools import partial

from terrain_editor.drawing.paths import polylines
from terrain_editor.drawing.sketch import (
    Artist,
    Sketch,
    disc,
    join_paths,
    rectangle,
    rosette,
    stamp,
)
from terrain_editor.model import Point
from terrain_editor.model.base.geometry import centre_of

PlantArtist = Callable[[Sketch, Point, float], None]
"""A function that draws one tree, given its centre and its radius."""


def draw_broadleaf(sketch: Sketch, at: Point, radius: float) -> None:
    """Draws one round, leafy tree from above."""
    turn = sketch.chance.uniform(0, 90)
    tone = sketch.chance.uniform(-0.2, 0.1)
    crown = stamp(rosette(8, 0.86, puffy=True), at, radius, turn)
    sketch.shade(crown.translated(0.14, 0.14))
    sketch.fill(crown, tone, edge=-0.55)
    lit = (at[0] - radius * 0.16, at[1] - radius * 0.16)
    sketch.fill(stamp(rosette(6, 0.8, puffy=True), lit, radius * 0.55, turn), tone + 0.2)


def draw_pine(sketch: Sketch, at: Point, radius: float) -> None:
    """Draws one pine from above, as three tiers of needles."""
    turn = sketch.chance.uniform(0, 90)
    crown = stamp(rosette(11, 0.68), at, radius, turn)
    sketch.shade(crown.translated(0.14, 0.14))
    sketch.fill(crown, -0.2, edge=-0.6)
    sketch.fill(stamp(rosette(9, 0.62), at, radius * 0.66, turn + 20), 0.05)
    sketch.fill(stamp(rosette(6, 0.55), at, radius * 0.34, turn), 0.35)


def draw_palm(sketch: Sketch, at: Point, radius: float) -> None:
    """Draws one palm from above, as two rings of fronds."""
    turn = sketch.chance.uniform(0, 90)
    tone = sketch.chance.uniform(-0.15, 0.15)
    lower = stamp(rosette(7, 0.4), at, radius, turn + 26)
    upper = stamp(rosette(7, 0.18, puffy=True), at, radius * 1.05, turn)
    sketch.fill(lower, -0.35, edge=-0.6)
    sketch.fill(upper, tone + 0.1, edge=-0.55)
    sketch.fill(disc(at, radius * 0.11), colour="#7a5a2e")


def draw_dead_tree(sketch: Sketch, at: Point, radius: float) -> None:
    """Draws one bare tree from above, as five boughs."""
    limb = [(0, 0), (0.5, 0.06), (1, -0.08)]
    twigs = [[(0.5, 0.06), (0.8, 0.36)], [(0.35, 0.04), (0.6, -0.28)]]
    bough = polylines([limb, *twigs])
    turns = (step * 72 + sketch.chance.uniform(0, 45) for step in range(5))
    sketch.line(join_paths([stamp(bough, at, radius * 0.9, turn) for turn in turns]), -0.68, 0.09)
    sketch.fill(disc(at, radius * 0.16), -0.5, edge=-0.7)


def draw_cactus(sketch: Sketch, at: Point, radius: float) -> None:
    """Draws one two-armed cactus from the side."""
    trunk = [(0, 0.7), (0, -0.7)]
    arms = [[(0, 0.2), (-0.42, 0.2), (-0.42, -0.25)], [(0, 0), (0.42, 0), (0.42, -0.42)]]
    figure = stamp(polylines([trunk, *arms]), at, radius * 0.8)
    sketch.line(figure, -0.55, radius * 0.3)
    sketch.line(figure, -0.05, radius * 0.18)


def draw_wood(sketch: Sketch, plant: PlantArtist, floor: float = 0.2, colour: str = "") -> None:
    """Draws a ring of trees just inside the border and more within, on ground of the tone `floor`."""
    sketch.fill(sketch.shape, floor, colour=colour)
    radius = min(1.05, sketch.thickness * 0.6)
    rim = [at for at, _ in sketch.points_around(radius * 1.75, radius * 1.12)]
    spots = sketch.scatter(radius * 1.7, radius * 2.1)
    inner = [at for at in spots if all(math.dist(at, other) > radius for other in rim)]
    for at in sorted(rim + inner, key=sum) or [centre_of(sketch.shape)]:
        plant(sketch, at, radius * sketch.chance.uniform(0.82, 1.04))


def draw_scrub(sketch: Sketch) -> None:
    """Draws low bushes and tufts of grass."""
    sketch.fill(sketch.shape, 0.22)
    _draw_tufts(sketch, 1.3, -0.35)
    for at in sketch.scatter(1.25, 0.5, 0.42) or [centre_of(sketch.shape)]:
        bush = stamp(rosette(6, 0.75, puffy=True), at, sketch.chance.uniform(0.26, 0.5), at[0] * 90)
        sketch.fill(bush, sketch.chance.uniform(-0.35, -0.1), edge=-0.6)


def draw_briars(sketch: Sketch) -> None:
    """Draws tangled, thorny coils in two tones."""
    sketch.fill(sketch.shape, 0.15)
    spots = sketch.scatter(0.85, 0.6, 0.4)
    coil = rosette(9, 0.62)
    for tone, half in ((-0.35, spots[::2]), (-0.65, spots[1::2])):
        coils = [stamp(coil, at, sketch.chance.uniform(0.4, 0.6), at[1] * 70) for at in half]
        sketch.line(join_paths(coils), tone, 0.06)


def draw_marsh(sketch: Sketch) -> None:
    """Draws puddles and tufts of reeds."""
    sketch.fill(sketch.shape, 0.1)
    puddles = []
    for at in sketch.scatter(2, 1, 0.35):
        half = sketch.chance.uniform(0.5, 0.85)
        puddles += [
            stamp(rectangle(-half, -0.2, half, 0.2, 0.2), at),
            stamp(rectangle(-0.3, 0.1, half * 0.7, 0.45, 0.18), at),
        ]
    sketch.fill(join_paths(puddles), 0, colour="#7fb2bd")
    _draw_tufts(sketch, 1.2, -0.6)


def _draw_tufts(sketch: Sketch, spacing: float, tone: float) -> None:
    """Scatters the map symbol for a tuft of grass over the part."""
    ground = [(-0.35, 0), (0.35, 0)]
    blades = [[(x * 0.1, 0), (x * 0.26, -0.42 + abs(x) * 0.12)] for x in (-1, 0, 1)]
    reeds = polylines([ground, *blades])
    sketch.line(join_paths([stamp(reeds, at) for at in sketch.scatter(spacing, 0.5)]), tone, 0.055)


ARTISTS: dict[str, Artist] = {
    "wood": partial(draw_wood, plant=draw_broadleaf),
    "pines": partial(draw_wood, plant=draw_pine, floor=0.35),
    "palms": partial(draw_wood, plant=draw_palm, floor=-0.1),
    "dead-trees": partial(draw_wood, plant=draw_dead_tree),
    "cacti": partial(draw_wood, plant=draw_cactus, colour="#c9b583", floor=0),
    "scrub": draw_scrub,
    "briars": draw_briars,
    "marsh": draw_marsh,
}
