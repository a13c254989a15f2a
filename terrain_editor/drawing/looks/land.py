"""Hills, rocks, craters, fields and roads."""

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
    pebble,
    rosette,
    spaced,
    stamp,
    together,
)
from terrain_editor.model import Point
from terrain_editor.model.base.geometry import centre_of, lines_in, polygons_in


def hill(sketch: Sketch, contours: int) -> None:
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


def cliff(sketch: Sketch) -> None:
    """Hachures down the slope, which falls away from the middle of the piece."""
    sketch.fill(sketch.shape, 0.05, edge=-0.55)
    reach = float(np.abs(sketch.shape.bounds).max()) * 1.5
    turns = np.linspace(0, math.tau, 84, endpoint=False)
    tips = [(reach * math.cos(turn), reach * math.sin(turn)) for turn in turns]
    rays = shapely.MultiLineString([[(0, 0), tip] for tip in tips])
    sketch.line(rays.intersection(sketch.shape), -0.6, 0.07)


def dune(sketch: Sketch) -> None:
    sketch.fill(sketch.shape, 0.2)
    frame, long, broad = sketch.frame()
    x = np.linspace(-long * 1.2, long * 1.2, 24)
    crest = broad * 0.28 * np.sin(x / long * 2.6 + sketch.chance.uniform(0, 3))

    def placed(points: list[Point]) -> list[Point]:
        mapped = (frame.map(QPointF(*point)) for point in points)
        return [(point.x(), point.y()) for point in mapped]

    ridge = list(zip(x.tolist(), crest.tolist(), strict=True))
    lee = shapely.Polygon(placed([*ridge, (x[-1], broad * 2), (x[0], broad * 2)]))
    sketch.fill(lee.intersection(sketch.shape), -0.13)
    sketch.line(shapely.LineString(placed(ridge)).intersection(sketch.inset(0.2)), -0.42, 0.09)
    for step in (1, 2, 3):
        ripple = shapely.LineString(placed([(a, b - step * broad * 0.22) for a, b in ridge]))
        sketch.line(ripple.intersection(sketch.inset(0.5)), -0.16, 0.05)


def stone(sketch: Sketch, at: Point, radius: float) -> None:
    rock = pebble(sketch.chance, at, radius)
    sketch.shade(rock.translated(radius * 0.18, radius * 0.18))
    sketch.fill(rock, sketch.chance.uniform(-0.18, 0.12), edge=-0.6)
    lit = (at[0] - radius * 0.15, at[1] - radius * 0.15)
    sketch.fill(pebble(sketch.chance, lit, radius * 0.5), 0.35)


def boulders(sketch: Sketch) -> None:
    sketch.fill(sketch.shape, 0.28)
    gravel = [pebble(sketch.chance, at, 0.15) for at in sketch.scatter(0.9, 0.25, 0.5)]
    sketch.fill(together(gravel), -0.2)
    for at in sketch.scatter(1.6, 0.8) or [centre_of(sketch.shape)]:
        stone(sketch, at, min(sketch.thickness, sketch.chance.uniform(0.4, 0.85)))


def rock(sketch: Sketch) -> None:
    sketch.shade(path_of(sketch.shape).translated(0.1, 0.1))
    sketch.fill(sketch.shape, -0.1, edge=-0.5, width=0.04)
    top = pebble(sketch.chance, centre_of(sketch.shape), sketch.thickness * 0.7)
    sketch.fill(top, 0.3, edge=-0.3)


def _pit(sketch: Sketch, at: Point, radius: float) -> None:
    sketch.fill(stamp(rosette(13, 0.84), at, radius, sketch.chance.uniform(0, 90)), 0.3, edge=-0.4)
    sketch.fill(disc(at, radius * 0.68), -0.42, edge=-0.62)
    sketch.fill(disc((at[0] + radius * 0.1, at[1] + radius * 0.1), radius * 0.5), -0.2)


def crater(sketch: Sketch) -> None:
    sketch.fill(sketch.shape, 0.08)
    room = sketch.shape.boundary.distance(sketch.shape.centroid)
    _pit(sketch, centre_of(sketch.shape), room * 0.95)


def craters(sketch: Sketch) -> None:
    sketch.fill(sketch.shape, 0.08)
    sketch.fill(together([disc(at, 0.07) for at in sketch.scatter(0.7, 0.2, 0.5)]), -0.3)
    free = sketch.inset(0.2)
    for _ in range(6):
        if not (areas := polygons_in(free)):
            break
        centre, rim = shapely.maximum_inscribed_circle(areas[0], 0.1).coords
        wanted = sketch.thickness * sketch.chance.uniform(0.55, 0.75)
        radius = min(math.dist(centre, rim), wanted)
        if radius > 0.4:
            _pit(sketch, (centre[0], centre[1]), radius)
            free = free.difference(shapely.Point(centre).buffer(radius, quad_segs=4))


def clearing(sketch: Sketch) -> None:
    sketch.fill(sketch.shape, 0.25)
    sketch.fill(together([disc(at, 0.06) for at in sketch.scatter(0.8, 0.2, 0.5)]), -0.25)


def field(sketch: Sketch) -> None:
    sketch.fill(sketch.shape)
    left, top, right, bottom = sketch.shape.bounds
    rows = np.arange(top, bottom, max(0.5, (bottom - top) / 100))
    furrows = shapely.MultiLineString([[(left, y), (right, y)] for y in rows])
    sketch.line(furrows.intersection(sketch.inset(0.3)), -0.28, 0.12)


def chasm(sketch: Sketch) -> None:
    sketch.fill(sketch.shape, 0.6)
    jagged = QPainterPath()
    for area in polygons_in(sketch.inset(sketch.thickness * 0.18)):
        for ring in lines_in(area.boundary):
            points = [np.add(at, sketch.chance.uniform(-0.17, 0.17)) for at, _ in spaced(ring, 0.6)]
            jagged.addPath(polylines([points], closed=True))
    sketch.fill(jagged, 0, edge=-0.5)
    sketch.fill(sketch.inset(sketch.thickness * 0.36), -0.55)


ARTISTS: dict[str, Artist] = {
    "hill": partial(hill, contours=3),
    "steep": partial(hill, contours=6),
    "cliff": cliff,
    "dune": dune,
    "boulders": boulders,
    "rock": rock,
    "crater": crater,
    "craters": craters,
    "field": field,
    "clearing": clearing,
    "chasm": chasm,
}
