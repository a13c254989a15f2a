"""Draws what only decorates a board. It has no dark border, so nobody takes it for terrain."""

from functools import partial

import numpy as np
import shapely

from terrain_editor.drawing.looks import plants
from terrain_editor.drawing.paths import polylines
from terrain_editor.drawing.sketch import Artist, Sketch, disc, join_paths, pebble, rosette, stamp
from terrain_editor.model.base.geometry import Shape, centre_of


def _stripes(sketch: Sketch, pitch: float, upright: bool = False) -> Shape:
    """Returns lines `pitch` apart over the part's bounding box, level unless they are `upright`."""
    left, top, right, bottom = sketch.shape.bounds
    if upright:
        columns = np.arange(left, right, max(pitch, (right - left) / 150)).tolist()
        return shapely.multilinestrings([[(x, top), (x, bottom)] for x in columns])
    rows = np.arange(top, bottom, max(pitch, (bottom - top) / 150)).tolist()
    return shapely.multilinestrings([[(left, y), (right, y)] for y in rows])


def draw_crop(sketch: Sketch) -> None:
    """Draws a field with rows of a crop."""
    sketch.fill(sketch.shape, edge=-0.14, width=0.1)
    sketch.line(_stripes(sketch, 0.55).intersection(sketch.inset(0.35)), -0.12, 0.2)


def draw_yard(sketch: Sketch) -> None:
    """Draws gritty, trodden ground that fades into the mat."""
    sketch.fill(sketch.shape, opacity=0.45)
    sketch.fill(sketch.inset(0.45), opacity=0.8)
    grit = [pebble(sketch.chance, at, 0.1) for at in sketch.scatter(1.3, 0.5, 0.5)]
    sketch.fill(join_paths(grit), -0.15)


def draw_paving(sketch: Sketch) -> None:
    """Draws square paving slabs."""
    sketch.fill(sketch.shape, edge=-0.16, width=0.1)
    for upright in (False, True):
        sketch.line(_stripes(sketch, 1.4, upright).intersection(sketch.shape), -0.07, 0.05)


def draw_road(sketch: Sketch) -> None:
    """Draws a dirt road with two ruts."""
    sketch.fill(sketch.shape, -0.04)
    for side in (-1, 1):
        rut = sketch.centre_line.offset_curve(side * sketch.breadth * 0.2)
        sketch.line(rut.intersection(sketch.inset(0.25)), 0.16, sketch.breadth * 0.16)


def draw_street(sketch: Sketch) -> None:
    """Draws a cracked street with a worn, dashed centre line."""
    sketch.fill(sketch.shape)
    dash = polylines([[(-0.55, 0), (0.55, 0)]])
    worn = [spot for spot in sketch.points_along(2.4)[1:-1] if sketch.chance.random() < 0.8]
    sketch.line(join_paths([stamp(dash, at, angle=angle) for at, angle in worn]), 0.55, 0.13)
    crack = polylines(
        [[(-0.6, 0), (-0.1, 0.15), (0.2, -0.1), (0.6, 0.05)], [(-0.1, 0.15), (0, 0.5)]]
    )
    cracks = [stamp(crack, at, angle=at[0] * 97) for at in sketch.scatter(4.5, 0.7, 0.5)]
    sketch.line(join_paths(cracks), -0.25, 0.05)


def draw_lone_plant(sketch: Sketch, plant: plants.PlantArtist) -> None:
    """Draws one tree that fills the part."""
    plant(sketch, centre_of(sketch.shape), sketch.thickness)


def draw_bush(sketch: Sketch) -> None:
    """Draws one bush that fills the part."""
    crown = stamp(rosette(6, 0.75, puffy=True), centre_of(sketch.shape), sketch.thickness)
    sketch.shade(crown.translated(0.08, 0.08))
    sketch.fill(crown, sketch.chance.uniform(-0.15, 0.1), edge=-0.5, width=0.04)


def draw_reeds(sketch: Sketch) -> None:
    """Draws tufts of reeds, with no ground under them."""
    tuft = polylines(
        [[(x * 0.08, 0.2), (x * 0.22, -0.35 + abs(x) * 0.1)] for x in (-2, -1, 0, 1, 2)]
    )
    spots = sketch.scatter(0.7, 0.25, 0.4) or [centre_of(sketch.shape)]
    sketch.line(join_paths([stamp(tuft, at) for at in spots]), -0.3, 0.06)


def draw_haystack(sketch: Sketch) -> None:
    """Draws one round haystack that fills the part."""
    at, radius = centre_of(sketch.shape), sketch.thickness
    sketch.shade(disc((at[0] + 0.12, at[1] + 0.12), radius))
    sketch.fill(disc(at, radius), edge=-0.45)
    sketch.fill(stamp(rosette(11, 0.35), at, radius * 0.85), 0.3)


ARTISTS: dict[str, Artist] = {
    "crop": draw_crop,
    "yard": draw_yard,
    "paving": draw_paving,
    "road": draw_road,
    "street": draw_street,
    "tree": partial(draw_lone_plant, plant=plants.draw_broadleaf),
    "lone-pine": partial(draw_lone_plant, plant=plants.draw_pine),
    "lone-palm": partial(draw_lone_plant, plant=plants.draw_palm),
    "lone-dead-tree": partial(draw_lone_plant, plant=plants.draw_dead_tree),
    "lone-cactus": partial(draw_lone_plant, plant=plants.draw_cactus),
    "bush": draw_bush,
    "reeds": draw_reeds,
    "haystack": draw_haystack,
}
