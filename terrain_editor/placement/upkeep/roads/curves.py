"""Smooths a way as a springy strip would lie, and makes a road of it."""

import math
from itertools import pairwise

import numpy as np
import shapely

from terrain_editor.editing.courses import course_through
from terrain_editor.model import Piece, Table, TerrainError
from terrain_editor.model.base.geometry import Array, as_points, measure_along, smooth_curve
from terrain_editor.placement.scenery.routing import Router, space_evenly
from terrain_editor.placement.space.room import Mask

_TENSION = 0.012  # How much a strip would rather be short than gently curved.
_DRAG = 0.03  # How strongly each round holds it to the last.
_ROUNDS = 36
_LONGEST_STEP = 0.6  # In one round. A longer one could jump a wall.
_VERGE = 0.55  # What a road likes between its edge and terrain.
_PROBES = np.array([(0, 0), (0.5, 0), (-0.5, 0), (0, 0.5), (0, -0.5)])[:, None]
_LEAST_SLANT = 0.55  # The sine of the flattest angle at which a road meets an edge.
_ON_THE_WAY = 0.04
_CLOSEST_BENDS = 1.2


def relax_way(way: Array, is_pinned: Mask, router: Router, width: float) -> Array:
    """Returns the way with the least bending that passes its pinned points and keeps off terrain.

    It passes each obstacle on the same side as `way` does. Both its ends must be pinned.
    """
    way, is_pinned = _space_between_pins(way, is_pinned)
    is_loose = ~is_pinned
    if not is_loose.any():
        return way
    steps, turns = (np.diff(np.eye(len(way)), order, axis=0) for order in (1, 2))
    stiffness = (turns.T @ turns + _TENSION * steps.T @ steps)[is_loose]
    give = np.linalg.inv(stiffness[:, is_loose] + _DRAG * np.eye(len(stiffness)))
    pull = -stiffness[:, is_pinned] @ way[is_pinned]
    clear, strain = way[is_loose], np.zeros_like(pull)
    low, high = (bound[is_loose] for bound in find_edge_limits(way, is_pinned, router.table, width))
    # Smoothing and keeping clear take turns, and `strain` carries what they disagree on (ADMM).
    for _ in range(_ROUNDS):
        smooth = give @ (pull + _DRAG * (clear - strain))
        step = _step_clear(clear, smooth + strain - clear, router, width / 2 + _VERGE)
        clear = np.clip(clear + step, low, high)
        strain += smooth - clear
    way[is_loose] = clear
    return way


def find_edge_limits(way: Array, is_held: Mask, table: Table, width: float) -> tuple[Array, Array]:
    """Returns the least and the most x and y for each point, so that no road runs along an edge.

    From a held point that is nearer to an edge than that, it has to draw away at a fair angle.
    """
    size, along = np.array([table.width, table.depth]), measure_along(way)
    gains = _LEAST_SLANT * np.abs(along[:, None, None] - along[is_held, None])
    low, high = (
        (gains + room).min(axis=1, initial=0.6 * width)
        for room in (way[is_held], size - way[is_held])
    )
    return np.maximum(low, 0), size - np.maximum(high, 0)


def _step_clear(points: Array, wanted: Array, router: Router, room: float) -> Array:
    """Returns the short steps that are most like those `wanted`, and leave `room` from terrain."""
    here, east, west, south, north = router.measure_clearance(points + _PROBES)
    away = np.column_stack([east - west, south - north])
    lacking = np.maximum(0, room - here - (away * wanted).sum(axis=1))
    steps = wanted + away * (lacking / np.maximum((away * away).sum(axis=1), 0.5))[:, None]
    lengths = np.maximum(np.hypot(*steps.T), _LONGEST_STEP)
    return np.asarray(steps * (_LONGEST_STEP / lengths)[:, None])


def _space_between_pins(way: Array, is_pinned: Mask) -> tuple[Array, Mask]:
    """Returns the way with its loose points an inch apart, and which points are then pinned."""
    points, pins = [way[:1]], [True]
    for start, end in pairwise(np.flatnonzero(is_pinned)):
        stretch = space_evenly(way[start : end + 1])[1:] if end > start + 1 else way[end : end + 1]
        points.append(stretch)
        pins += [index == len(stretch) - 1 for index in range(len(stretch))]
    return np.concatenate(points), np.array(pins)


def lay_road_along(road: Piece, way: Array, table: Table, tolerance: float = 0.08) -> Piece:
    """Returns the road reshaped to follow `way`, with few bends, and all its own that lie on that.

    Raises `TerrainError` if the way makes no road.
    """
    line = shapely.LineString(way)
    if line.length < _CLOSEST_BENDS:
        raise TerrainError("That would leave nothing of the road.")
    own = np.asarray(shapely.points(road.to_table(road.parts[0].bends)))
    kept = shapely.line_locate_point(line, own[shapely.dwithin(line, own, _ON_THE_WAY)])
    inner = kept[(kept > _CLOSEST_BENDS) & (kept < line.length - _CLOSEST_BENDS)]
    marks = np.unique([0, *inner, line.length])
    if len(marks) == 2 and math.dist(way[0], way[-1]) < line.length / 2:  # It may be a ring.
        marks = np.linspace(0, line.length, 4)
    while True:
        bends = as_points(shapely.get_coordinates(shapely.line_interpolate_point(line, marks)))
        curve, spans = shapely.LineString(smooth_curve(bends)), np.diff(marks)
        samples = marks[:-1] + np.outer((0.25, 0.5, 0.75), spans)
        errors = shapely.distance(curve, shapely.line_interpolate_point(line, samples)).max(axis=0)
        is_astray = (errors > tolerance) & (spans > 2 * _CLOSEST_BENDS)
        if not is_astray.any():
            break
        # A bend sways the spans on both sides of it, so the worst are halved first.
        is_astray &= errors >= errors[is_astray].max() / 2
        marks = np.unique([*marks, *samples[1, is_astray]])
    band, *others = road.table_parts
    return road.with_table_parts([course_through(band, bends, table), *others])
