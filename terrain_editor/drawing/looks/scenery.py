"""What only decorates a board. It has no dark border, so that nobody takes it for terrain."""

from functools import partial

import numpy as np
import shapely

from terrain_editor.drawing.looks import plants
from terrain_editor.drawing.paths import polylines
from terrain_editor.drawing.sketch import Artist, Sketch, disc, pebble, rosette, stamp, together
from terrain_editor.model.base.geometry import centre_of


def _stripes(sketch: Sketch, pitch: float, upright: bool = False) -> shapely.MultiLineString:
    left, top, right, bottom = sketch.shape.bounds
    if upright:
        columns = np.arange(left, right, max(pitch, (right - left) / 150))
        return shapely.MultiLineString([[(x, top), (x, bottom)] for x in columns])
    rows = np.arange(top, bottom, max(pitch, (bottom - top) / 150))
    return shapely.MultiLineString([[(left, y), (right, y)] for y in rows])


def crop(sketch: Sketch) -> None:
    sketch.fill(sketch.shape, edge=-0.14, width=0.1)
    sketch.line(_stripes(sketch, 0.55).intersection(sketch.inset(0.35)), -0.12, 0.2)


def yard(sketch: Sketch) -> None:
    sketch.fill(sketch.shape, opacity=0.45)
    sketch.fill(sketch.inset(0.45), opacity=0.8)
    grit = [pebble(sketch.chance, at, 0.1) for at in sketch.scatter(1.3, 0.5, 0.5)]
    sketch.fill(together(grit), -0.15)


def paving(sketch: Sketch) -> None:
    sketch.fill(sketch.shape, edge=-0.16, width=0.1)
    for upright in (False, True):
        sketch.line(_stripes(sketch, 1.4, upright).intersection(sketch.shape), -0.07, 0.05)


def road(sketch: Sketch) -> None:
    sketch.fill(sketch.shape, -0.04)
    for side in (-1, 1):
        rut = sketch.spine.offset_curve(side * sketch.breadth * 0.2)
        sketch.line(rut.intersection(sketch.inset(0.25)), 0.16, sketch.breadth * 0.16)


def street(sketch: Sketch) -> None:
    sketch.fill(sketch.shape)
    dash = polylines([[(-0.55, 0), (0.55, 0)]])
    worn = [spot for spot in sketch.along(2.4)[1:-1] if sketch.chance.random() < 0.8]
    sketch.line(together([stamp(dash, at, angle=angle) for at, angle in worn]), 0.55, 0.13)
    crack = polylines(
        [[(-0.6, 0), (-0.1, 0.15), (0.2, -0.1), (0.6, 0.05)], [(-0.1, 0.15), (0, 0.5)]]
    )
    cracks = [stamp(crack, at, angle=at[0] * 97) for at in sketch.scatter(4.5, 0.7, 0.5)]
    sketch.line(together(cracks), -0.25, 0.05)


def lone(sketch: Sketch, plant: plants.Plant) -> None:
    plant(sketch, centre_of(sketch.shape), sketch.thickness)


def bush(sketch: Sketch) -> None:
    crown = stamp(rosette(6, 0.75, puffy=True), centre_of(sketch.shape), sketch.thickness)
    sketch.shade(crown.translated(0.08, 0.08))
    sketch.fill(crown, sketch.chance.uniform(-0.15, 0.1), edge=-0.5, width=0.04)


def reeds(sketch: Sketch) -> None:
    tuft = polylines(
        [[(x * 0.08, 0.2), (x * 0.22, -0.35 + abs(x) * 0.1)] for x in (-2, -1, 0, 1, 2)]
    )
    spots = sketch.scatter(0.7, 0.25, 0.4) or [centre_of(sketch.shape)]
    sketch.line(together([stamp(tuft, at) for at in spots]), -0.3, 0.06)


def haystack(sketch: Sketch) -> None:
    at, radius = centre_of(sketch.shape), sketch.thickness
    sketch.shade(disc((at[0] + 0.12, at[1] + 0.12), radius))
    sketch.fill(disc(at, radius), edge=-0.45)
    sketch.fill(stamp(rosette(11, 0.35), at, radius * 0.85), 0.3)


ARTISTS: dict[str, Artist] = {
    "crop": crop,
    "yard": yard,
    "paving": paving,
    "road": road,
    "street": street,
    "tree": partial(lone, plant=plants.broadleaf),
    "lone-pine": partial(lone, plant=plants.pine),
    "lone-palm": partial(lone, plant=plants.palm),
    "lone-dead-tree": partial(lone, plant=plants.dead_tree),
    "lone-cactus": partial(lone, plant=plants.cactus),
    "bush": bush,
    "reeds": reeds,
    "haystack": haystack,
}
