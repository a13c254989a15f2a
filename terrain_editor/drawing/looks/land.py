"""Draws hills, rocks, craters and fields."""

import math
from functools import partial

import numpy as np
import shapely
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath
from shapely.affinity import scale

from terrain_editor.drawing.paths import path_of, polylines
from terrain_editor.drawing.sketch import (
    Artist,
    Sketch,
    disc,
    join_paths,
    pebble,
    rosette,
    space_along,
    stamp,
)
from terrain_editor.model import Point
from terrain_editor.model.base.geometry import centre_of, lines_in, polygons_in


def draw_hill(sketch: Sketch, contours: int) -> None:
    """Draws a hill as so many contours, each lighter than the one below."""
    sketch.fill(sketch.shape, -0.08)
    x, y = centre_of(sketch.shape)
    lean = sketch.thickness * 0.25
    summit = (x + sketch.chance.uniform(-lean, lean), y + sketch.chance.uniform(-lean, lean))
    for step in range(1, contours + 1):
        share = step / (contours + 1)
        size = 1 - share * 0.62
        level = scale(sketch.inset(sketch.thickness * share * 0.4), size, size, origin=summit)
        smooth = level.buffer(0.3, quad_segs=3).buffer(-0.3, quad_segs=3)
        sketch.fill(smooth.intersection(sketch.inset(0.15)), share * 0.5, edge=-0.38, width=0.06)


def draw_cliff(sketch: Sketch) -> None:
    """Draws a cliff as fine lines that run down its slope, away from the middle of the piece."""
    sketch.fill(sketch.shape, 0.05, edge=-0.55)
    reach = float(np.abs(sketch.shape.bounds).max()) * 1.5
    turns = np.linspace(0, math.tau, 84, endpoint=False)
    tips = [(reach * math.cos(turn), reach * math.sin(turn)) for turn in turns]
    rays = shapely.MultiLineString([[(0, 0), tip] for tip in tips])
    sketch.line(rays.intersection(sketch.shape), -0.6, 0.07)


def draw_dune(sketch: Sketch) -> None:
    """Draws a dune with a winding crest, a shaded lee and ripples."""
    sketch.fill(sketch.shape, 0.2)
    frame, long, broad = sketch.long_axis_frame()
    x = np.linspace(-long * 1.2, long * 1.2, 24)
    crest = broad * 0.28 * np.sin(x / long * 2.6 + sketch.chance.uniform(0, 3))

    def to_part_frame(points: list[Point]) -> list[Point]:
        """Moves points from the dune's middle and long axis to where they lie on the part."""
        mapped = (frame.map(QPointF(*point)) for point in points)
        return [(point.x(), point.y()) for point in mapped]

    ridge = list(zip(x.tolist(), crest.tolist(), strict=True))
    lee = shapely.Polygon(to_part_frame([*ridge, (x[-1], broad * 2), (x[0], broad * 2)]))
    sketch.fill(lee.intersection(sketch.shape), -0.13)
    sketch.line(
        shapely.LineString(to_part_frame(ridge)).intersection(sketch.inset(0.2)), -0.42, 0.09
    )
    for step in (1, 2, 3):
        ripple = shapely.LineString(to_part_frame([(a, b - step * broad * 0.22) for a, b in ridge]))
        sketch.line(ripple.intersection(sketch.inset(0.5)), -0.16, 0.05)


def _draw_stone(sketch: Sketch, at: Point, radius: float) -> None:
    """Draws one boulder, with its shadow and a lit top."""
    rock = pebble(sketch.chance, at, radius)
    sketch.shade(rock.translated(radius * 0.18, radius * 0.18))
    sketch.fill(rock, sketch.chance.uniform(-0.18, 0.12), edge=-0.6)
    lit = (at[0] - radius * 0.15, at[1] - radius * 0.15)
    sketch.fill(pebble(sketch.chance, lit, radius * 0.5), 0.35)


def draw_boulders(sketch: Sketch) -> None:
    """Draws boulders scattered over gravel."""
    sketch.fill(sketch.shape, 0.28)
    gravel = [pebble(sketch.chance, at, 0.15) for at in sketch.scatter(0.9, 0.25, 0.5)]
    sketch.fill(join_paths(gravel), -0.2)
    for at in sketch.scatter(1.6, 0.8) or [centre_of(sketch.shape)]:
        _draw_stone(sketch, at, min(sketch.thickness, sketch.chance.uniform(0.4, 0.85)))


def draw_rock(sketch: Sketch) -> None:
    """Draws one rock that fills the part."""
    sketch.shade(path_of(sketch.shape).translated(0.1, 0.1))
    sketch.fill(sketch.shape, -0.1, edge=-0.5, width=0.04)
    top = pebble(sketch.chance, centre_of(sketch.shape), sketch.thickness * 0.7)
    sketch.fill(top, 0.3, edge=-0.3)


def _draw_pit(sketch: Sketch, at: Point, radius: float) -> None:
    """Draws one shell hole with a ragged rim."""
    sketch.fill(stamp(rosette(13, 0.84), at, radius, sketch.chance.uniform(0, 90)), 0.3, edge=-0.4)
    sketch.fill(disc(at, radius * 0.68), -0.42, edge=-0.62)
    sketch.fill(disc((at[0] + radius * 0.1, at[1] + radius * 0.1), radius * 0.5), -0.2)


def draw_crater(sketch: Sketch) -> None:
    """Draws one shell hole that fills the part."""
    sketch.fill(sketch.shape, 0.08)
    room = sketch.shape.boundary.distance(sketch.shape.centroid)
    _draw_pit(sketch, centre_of(sketch.shape), room * 0.95)


def draw_craters(sketch: Sketch) -> None:
    """Draws up to six shell holes that do not overlap."""
    sketch.fill(sketch.shape, 0.08)
    sketch.fill(join_paths([disc(at, 0.07) for at in sketch.scatter(0.7, 0.2, 0.5)]), -0.3)
    free = sketch.inset(0.2)
    for _ in range(6):
        if not (areas := polygons_in(free)):
            break
        centre, rim = shapely.maximum_inscribed_circle(areas[0], 0.1).coords
        wanted = sketch.thickness * sketch.chance.uniform(0.55, 0.75)
        radius = min(math.dist(centre, rim), wanted)
        if radius > 0.4:
            _draw_pit(sketch, (centre[0], centre[1]), radius)
            free = free.difference(shapely.Point(centre).buffer(radius, quad_segs=4))


def draw_clearing(sketch: Sketch) -> None:
    """Draws pale, speckled ground."""
    sketch.fill(sketch.shape, 0.25)
    sketch.fill(join_paths([disc(at, 0.06) for at in sketch.scatter(0.8, 0.2, 0.5)]), -0.25)


def draw_field(sketch: Sketch) -> None:
    """Draws a ploughed field."""
    sketch.fill(sketch.shape)
    left, top, right, bottom = sketch.shape.bounds
    rows = np.arange(top, bottom, max(0.5, (bottom - top) / 100))
    furrows = shapely.MultiLineString([[(left, y), (right, y)] for y in rows])
    sketch.line(furrows.intersection(sketch.inset(0.3)), -0.28, 0.12)


def draw_chasm(sketch: Sketch) -> None:
    """Draws a jagged rift that darkens toward its middle."""
    sketch.fill(sketch.shape, 0.6)
    jagged = QPainterPath()
    for area in polygons_in(sketch.inset(sketch.thickness * 0.18)):
        for ring in lines_in(area.boundary):
            points = [
                np.add(at, sketch.chance.uniform(-0.17, 0.17)) for at, _ in space_along(ring, 0.6)
            ]
            jagged.addPath(polylines([points], closed=True))
    sketch.fill(jagged, 0, edge=-0.5)
    sketch.fill(sketch.inset(sketch.thickness * 0.36), -0.55)


ARTISTS: dict[str, Artist] = {
    "hill": partial(draw_hill, contours=3),
    "steep": partial(draw_hill, contours=6),
    "cliff": draw_cliff,
    "dune": draw_dune,
    "boulders": draw_boulders,
    "rock": draw_rock,
    "crater": draw_crater,
    "craters": draw_craters,
    "field": draw_field,
    "clearing": draw_clearing,
    "chasm": draw_chasm,
}
