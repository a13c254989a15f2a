"""Draws lakes, rivers, and what crosses them."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import numpy as np
from PySide6.QtGui import QPainterPath

from terrain_editor.drawing.paths import polylines
from terrain_editor.drawing.sketch import Artist, Sketch, disc, join_paths, pebble, rectangle, stamp
from terrain_editor.model.base.geometry import Shape

_BANK = "#bfae7e"


def _within_banks(sketch: Sketch, bank: float) -> Shape:
    """Returns the part's shape without a bank of this width. A river has no banks at its ends."""
    if not sketch.part.path:
        return sketch.inset(bank)
    half = max(0.02, sketch.breadth / 2 - bank)
    return sketch.centre_line.buffer(half, quad_segs=4, cap_style="square").intersection(
        sketch.shape
    )


def _draw_banks_and_bed(sketch: Sketch, colour: str = _BANK, deep: float = -0.16) -> None:
    """Draws banks of this colour, and within them three bands that end in the tone `deep`."""
    reach = sketch.breadth / 2 if sketch.part.path else sketch.thickness
    bank = min(0.38, reach * 0.22)
    sketch.fill(sketch.shape, colour=colour)
    sketch.fill(_within_banks(sketch, bank), 0.22, edge=-0.3)
    sketch.fill(_within_banks(sketch, bank + reach * 0.17))
    sketch.fill(_within_banks(sketch, bank + reach * 0.45), deep)


def draw_water(sketch: Sketch, stones: bool = False) -> None:
    """Draws a lake or a river with ripples; with `stones`, it is shallow and shows its pebbles."""
    _draw_banks_and_bed(sketch, deep=0 if stones else -0.16)
    ripple = QPainterPath()
    ripple.moveTo(-0.5, 0)
    ripple.cubicTo(-0.2, -0.3, 0.2, 0.3, 0.5, 0)
    if sketch.part.path:
        sway = sketch.breadth * 0.2
        marks = [
            stamp(ripple.translated(0, sketch.chance.uniform(-sway, sway)), at, 1, angle)
            for at, angle in sketch.points_along(1.5)[1:-1]
        ]
    else:
        marks = [stamp(ripple, at) for at in sketch.scatter(1.7, 1.2)]
    sketch.line(join_paths(marks), 0.62, 0.07)
    if stones:
        pebbles = [pebble(sketch.chance, at, 0.15) for at in sketch.scatter(1.7, 0.5, 0.5)]
        sketch.fill(join_paths(pebbles), edge=-0.4, colour="#c5c3b4", width=0.03)


def draw_pool(sketch: Sketch) -> None:
    """Draws a murky pool with bubbles."""
    _draw_banks_and_bed(sketch, "#8a7c63", -0.25)
    bubbles = [disc(at, sketch.chance.uniform(0.1, 0.3)) for at in sketch.scatter(1.2, 0.9, 0.45)]
    sketch.line(join_paths(bubbles), 0.55, 0.06)


def draw_ice(sketch: Sketch) -> None:
    """Draws cracked ice between snowy banks."""
    _draw_banks_and_bed(sketch, "#f4f8fa", 0.2)
    split = [(-0.7, 0.1), (-0.2, -0.1), (0.1, 0.15), (0.7, 0)]
    branches = [[(-0.2, -0.1), (0, -0.6)], [(0.1, 0.15), (0.2, 0.55)]]
    crack = polylines([split, *branches])
    cracks = [stamp(crack, at, 1, sketch.chance.uniform(0, 180)) for at in sketch.scatter(1.7, 0.9)]
    sketch.line(join_paths(cracks), -0.35, 0.05)


def draw_fog(sketch: Sketch) -> None:
    """Draws a bank of fog, with wisps across it."""
    sketch.fill(sketch.shape, 0, edge=-0.25)
    wisp = polylines([[(-0.8, 0.05), (-0.4, -0.1), (0, 0.05), (0.4, 0.15), (0.8, 0)]])
    wisps = [stamp(wisp, at, sketch.chance.uniform(0.7, 1.1), 0) for at in sketch.scatter(1.2, 0.9)]
    sketch.line(join_paths(wisps), -0.2, 0.08)


def draw_dry_bed(sketch: Sketch) -> None:
    """Draws a dry, stony river bed."""
    _draw_banks_and_bed(sketch, "#a98457", 0.15)
    spots = sketch.scatter(0.9, 0.5, 0.5)
    stones = [pebble(sketch.chance, at, sketch.chance.uniform(0.1, 0.22)) for at in spots]
    sketch.fill(join_paths(stones), -0.15, edge=-0.45, width=0.03)


def _measure_deck(sketch: Sketch) -> tuple[float, float, Callable[[QPainterPath], QPainterPath]]:
    """Returns half a crossing's span, half its width, and a function that moves a figure onto it.

    The figure's x then runs over the water.
    """
    frame, span, half = sketch.long_axis_frame()
    if sketch.part.width and abs(span * 2 - sketch.part.width) < abs(half * 2 - sketch.part.width):
        frame, span, half = frame.rotate(90), half, span
    return span, half, frame.map


def draw_bridge(sketch: Sketch) -> None:
    """Draws a bridge of planks with a rail on each side."""
    span, half, onto_deck = _measure_deck(sketch)
    planks = min(60, max(3, round(span * 4)))
    for start, end in pairwise(np.linspace(-span, span, planks + 1).tolist()):
        plank = onto_deck(rectangle(start, -half, end, half))
        sketch.fill(plank, sketch.chance.uniform(0, 0.25), edge=-0.45, width=0.04)
    rail = 0.32
    for side in (-half, half - rail):
        sketch.fill(onto_deck(rectangle(-span, side, span, side + rail)), -0.35, edge=-0.65)


def draw_stone_bridge(sketch: Sketch) -> None:
    """Draws a paved bridge with a parapet on each side."""
    span, half, onto_deck = _measure_deck(sketch)
    sketch.fill(sketch.shape, 0.25)
    joints = [
        [(x, -half), (x, half)] for x in np.linspace(-span, span, min(40, round(span * 2.5) + 2))
    ]
    sketch.line(onto_deck(polylines(joints)), 0.02, 0.04)
    for side in (-half, half - 0.45):
        sketch.fill(onto_deck(rectangle(-span, side, span, side + 0.45, 0.12)), -0.2, edge=-0.6)


def draw_ford(sketch: Sketch, wet: bool = True) -> None:
    """Draws a pale crossing with stepping stones, or with ruts if it is not `wet`."""
    span, half, onto_deck = _measure_deck(sketch)
    sketch.fill(sketch.shape, colour="#cdbd90")
    sketch.fill(onto_deck(rectangle(0.7 - span, -half, span - 0.7, half)), 0.42)
    if not wet:
        ruts = polylines(
            [[(-span, side * half * 0.35), (span, side * half * 0.35)] for side in (1, -1)]
        )
        sketch.line(onto_deck(ruts), -0.1, 0.25)
        return
    for at in sketch.scatter(0.8, 0.35, 0.2):
        stone = pebble(sketch.chance, at, 0.27)
        sketch.fill(
            stone, sketch.chance.uniform(-0.1, 0.3), edge=-0.5, colour="#cfd5bb", width=0.04
        )


ARTISTS: dict[str, Artist] = {
    "water": draw_water,
    "shallows": partial(draw_water, stones=True),
    "pool": draw_pool,
    "fog": draw_fog,
    "ice": draw_ice,
    "dry-bed": draw_dry_bed,
    "bridge": draw_bridge,
    "stone-bridge": draw_stone_bridge,
    "ford": draw_ford,
    "dry-ford": partial(draw_ford, wet=False),
}
