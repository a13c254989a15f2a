"""Reshapes a rounded outline, such as a wood's, by a few handles that each pull a smooth bulge."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon

from terrain_editor.editing.reshaping import clip_to, with_openings_kept, with_outline
from terrain_editor.model import Part, Piece, Point
from terrain_editor.model.base.geometry import (
    Array,
    as_array,
    as_points,
    cross,
    measure_turns,
    polygon_from,
    polygons_in,
)
from terrain_editor.model.pieces.terrain import NATURAL

_FEWEST_POINTS = 12  # An outline with fewer has corners, and is edited by those.
_CORNER = math.radians(40)
_SHORT_BORDER = 16  # Inches. A shorter border has six handles, and a longer one eight.
_STEPS = 64  # The points of a pulled stretch are spaced as so many would be round the whole border.
_SMOOTHINGS = 6
_TIGHTEST_BEND = 0.11  # Its radius, as a share of the side of a square with the same area.
_HALVINGS = 6
_ON_BORDER = 0.03


class _Border(NamedTuple):
    """A pulled outline, which starts at the handle."""

    points: Array
    origins: Array
    """Where each of the points was before the pull."""


def is_rounded(part: Part) -> bool:
    """Tells whether a part's outline is a curve. A wood that was cut to fit may have a few corners."""
    if part.path or part.nominal or len(part.outline) < _FEWEST_POINTS:
        return False
    points = as_array(part.outline)
    sides = np.roll(points, -1, axis=0) - points
    turns = np.abs(measure_turns(np.roll(sides, 1, axis=0), sides))
    return bool((turns > _CORNER).mean() <= (1 / 3 if part.kind in NATURAL else 0.1))


def handles_of(part: Part) -> list[Point]:
    """Returns a rounded part's handles, evenly spaced round it from its first point."""
    ring = part.shape.exterior
    count = 6 if ring.length < _SHORT_BORDER else 8
    spots = shapely.line_interpolate_point(ring, np.arange(count) / count, normalized=True)
    return list(as_points(shapely.get_coordinates(spots)))


def with_bulge(piece: Piece, index: int, handle: Point, to: Point) -> Piece:
    """Pulls a handle of the piece's part at `index` toward a point, and the border round it along.

    The handle stops short where it would make a needle, a notch or a neck. It becomes the first.
    """
    parts = list(piece.table_parts)
    old = parts[index]
    if not (border := _pull_as_far_as_is_smooth(old, handle, np.subtract(to, handle))):
        return piece
    new = with_openings_kept(old, with_outline(old, as_points(border.points)), by_walls=False)
    end = next((i for i in range(index + 1, len(parts)) if not parts[i].attached), len(parts))
    attached = parts[index + 1 : end]
    faces = [face for face in attached if not face.is_feature]
    parts[index:end] = [
        new,
        *(moved for face in faces for moved in _follow_border(face, old, new, border)),
        *clip_to(new, [part for part in attached if part.is_feature]),
    ]
    return piece.with_table_parts(parts).but(tapes=piece.tapes if index else None)


def _pull_as_far_as_is_smooth(part: Part, handle: Point, pull: Array) -> _Border | None:
    """Returns the border after as much of the pull as leaves it smooth, or `None` if none does."""
    radius = _TIGHTEST_BEND * math.sqrt(part.shape.area)
    allowed = max(_measure_sharpness(part.shape, radius) * 1.02, radius / 4)
    best, least, most, share = None, 0.0, 1.0, 1.0
    for _ in range(_HALVINGS + 1):
        border = _pull(part.shape, handle, pull * share)
        shape = Polygon(border.points, part.holes)
        is_smooth = (
            shape.is_valid
            and shape.exterior.is_ccw == part.shape.exterior.is_ccw
            and shape.area > max(part.shape.area / 4, 0.25)
            and _measure_sharpness(shape, radius) <= allowed
        )
        if is_smooth and share == 1:
            return border
        best, least, most = (border, share, most) if is_smooth else (best, least, share)
        share = (least + most) / 2
    return best


def _pull(shape: Polygon, handle: Point, pull: Array) -> _Border:
    """Moves the border at `handle` by `pull`, and that on either side by ever less."""
    ring, distance = shape.exterior, float(np.hypot(*pull))
    length, start = ring.length, ring.project(shapely.Point(handle))
    reach = min(length / 7 + 0.55 * distance, 0.45 * length)
    steps = math.ceil(_STEPS * (reach + distance / 2) / (length + distance))
    along = np.linspace(-reach, reach, 2 * steps + 1)
    origins = shapely.get_coordinates(
        shapely.line_interpolate_point(ring, (start + along) % length)
    )
    # The more a pull leads outward, the more of the border goes the whole way, so the tip is blunt.
    chord = origins[-1] - origins[0]
    outward = float(cross(pull, chord)) / max(distance * float(np.hypot(*chord)), 1e-9)
    bluntness = 2 + max(0, outward if ring.is_ccw else -outward)
    weights = (1 - np.abs(along[:, None] / reach) ** bluntness).clip(0) ** 2.5
    points = origins + weights * pull
    easing = weights[1:-1] * min(1, distance) / 2
    for _ in range(_SMOOTHINGS):
        points[1:-1] += easing * ((points[:-2] + points[2:]) / 2 - points[1:-1])
    points += weights * (origins[steps] + pull - points[steps])  # Smoothing drew the handle in.

    corners = shapely.get_coordinates(ring)[:-1]
    places = (np.asarray(shapely.line_locate_point(ring, shapely.points(corners))) - start) % length
    margin = reach + reach / steps / 3
    kept = corners[[i for i in places.argsort() if margin < places[i] < length - margin]]
    return _Border(*(np.concatenate([run[steps:], kept, run[:steps]]) for run in (points, origins)))


def _measure_sharpness(shape: Polygon, radius: float) -> float:
    """Returns how far a shape's spikes, notches and necks reach beyond a disc that rolls round it."""
    outer = Polygon(shape.exterior)
    opened = outer.buffer(-radius, quad_segs=4).buffer(radius, quad_segs=4)
    closed = outer.buffer(radius, quad_segs=4).buffer(-radius, quad_segs=4)
    if opened.is_empty:
        return math.inf
    points = shapely.points(shapely.get_coordinates(outer))
    return float(shapely.distance(points, [[opened.boundary], [closed.boundary]]).max())


def _follow_border(face: Part, old: Part, new: Part, border: _Border) -> Iterator[Part]:
    """Yields a hill's sheer face laid, as deep as before, along where its stretch of border went."""
    middles = (border.origins + np.roll(border.origins, -1, axis=0)) / 2
    ring = old.shape.exterior
    spots = shapely.line_interpolate_point(
        ring, shapely.line_locate_point(ring, shapely.points(middles))
    )
    is_sheer = shapely.dwithin(face.shape, spots, _ON_BORDER)
    corners = shapely.points(shapely.get_coordinates(face.shape))
    gaps = np.asarray(shapely.distance(ring, corners))
    if not is_sheer.any() or gaps.max() <= _ON_BORDER:
        yield from clip_to(new, [face])
        return
    depth = float(np.median(gaps[gaps > gaps.max() / 2]))
    slope = new.shape.difference(polygon_from(border.points).buffer(-depth, quad_segs=3))
    if not is_sheer.all():
        sides = np.stack([border.points, np.roll(border.points, -1, axis=0)], axis=1)
        sheer = shapely.line_merge(shapely.MultiLineString(sides[is_sheer].tolist()))
        slope = slope.intersection(sheer.buffer(depth * 1.1, cap_style="flat"))
    for area in polygons_in(shapely.set_precision(slope, 0.001))[:1]:
        yield face.with_shape(area)
