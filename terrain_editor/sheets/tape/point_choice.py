"""Chooses the points of a piece to measure to, and the coarsest marks that place it well."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.model import Edge, Layout, Part, Piece, Point
from terrain_editor.model.base.geometry import (
    Array,
    centre_of,
    extent,
    measure_turns,
    rotate_and_move,
)
from terrain_editor.model.pieces.terrain import NATURAL
from terrain_editor.sheets.tape.spots import Reading, Spot, spot_at

# Inches by which a piece built from the rounded readings may be out.
_AS_GOOD_AS_EXACT = 0.02
_GOOD_ENOUGH = 0.12
_RIM_POINTS = 48  # About how many are tried as the second point of a piece without corners.
_FAR_ENOUGH = 0.6  # For a second point, as a share of the distance to the farthest.
_END_ON = 0.95  # A tape that runs this nearly along the line between the points tells no angle.
_SHARP = math.radians(50)  # The least turn that makes a corner.
_PLAIN_OUTLINE = 8  # With no more points than this, each is a corner.


class SpotPair(NamedTuple):
    """The point that fixes a part's place and, if it is angled, a second that fixes its angle."""

    first: Spot
    second: Spot | None = None


def choose_exact_points(layout: Layout, piece: Piece, part: Part) -> SpotPair:
    """Returns the points by which an exact sheet places a part, with their readings rounded.

    They are the user's, or else the publisher's, or else the handiest whose readings are round.
    A publisher's points suit its own edges, so a board that is measured from a corner has others.
    """
    if chosen := points_chosen_by_user(layout, piece, part):
        pairs = [chosen if is_angled(piece, part) else SpotPair(chosen.first)]
    elif not layout.measured_from and (published := _publishers_points(layout, piece, part)):
        pairs = [published]
    else:
        pairs = list(_possible_pairs(layout, piece, part))
    return _choose_roundest_pair(layout, pairs, _hull_points(part))


def round_spot(layout: Layout, spot: Spot) -> Spot:
    """Returns the spot with its readings on the coarsest marks that still find it well enough."""
    return _choose_roundest_pair(layout, [SpotPair(spot)], np.array([spot.point])).first


def points_chosen_by_user(layout: Layout, piece: Piece, part: Part) -> SpotPair | None:
    """Returns the points that the user chose for this part, unless there are none or they no longer fit."""
    tapes = piece.tapes
    if not tapes or part.outline != piece.table_parts[0].outline:
        return None
    across, down, edge = tapes.edges
    if across.axis == down.axis or max(tapes.first or 0, tapes.second or 0) >= len(part.outline):
        return None
    first, second = point_of(part, tapes.first), point_of(part, tapes.second)
    if abs(second[edge.axis] - first[edge.axis]) >= _END_ON * math.dist(first, second):
        edge = edge_across(layout, first, second)
    rim = "corner" if len(corners_of(part)) else "rim"
    return SpotPair(
        spot_at(layout, "centre" if tapes.first is None else rim, first, across, down),
        spot_at(layout, "centre" if tapes.second is None else rim, second, edge),
    )


def point_of(part: Part, index: int | None) -> Point:
    """Returns the point at `index` in a part's outline, or its centre if `index` is None."""
    return centre_of(part.shape) if index is None else part.outline[index]


def edge_across(layout: Layout, first: Point, second: Point) -> Edge:
    """Returns the edge from which to measure `second`, so that it tells the angle best.

    That is the one of its measuring edges whose tape runs across the line between the points.
    """
    is_flat = abs(second[0] - first[0]) > abs(second[1] - first[1])
    return layout.measuring_edges(second)[is_flat]


def swing_angle(
    layout: Layout, first: Point, second: Point, pivot: Point, reading: Reading
) -> float:
    """Returns the degrees that a piece must turn, with `first` at `pivot`, for `second` to read right."""
    axis = reading.edge.axis
    arm = (second[0] - first[0], second[1] - first[1])
    reach = math.hypot(*arm)
    wanted = layout.table.coordinate(reading.edge, reading.inches) - pivot[axis]
    along = min(max(wanted, -reach), reach)
    aside = math.copysign(math.sqrt(reach**2 - along**2), arm[1 - axis])
    x, y = (aside, along) if axis else (along, aside)
    return math.degrees(math.atan2(y, x) - math.atan2(arm[1], arm[0]))


def rank_second_points(first: Point, others: Array) -> list[int]:
    """Returns the indices of those of `others` that would serve as a second point, best first.

    Far points tell an angle best; but a rectangle is easier to lay by its long side.
    """
    reach = np.hypot(*(others - first).T)
    farthest_first = np.argsort(-reach, kind="stable")
    far = [int(index) for index in farthest_first if reach[index] >= _FAR_ENOUGH * reach.max()]
    return [*far[1:], *far[:1]] if len(others) == 4 else far


def corners_of(part: Part) -> Array:
    """Returns the outer corners of a built part. Natural and round ones have none."""
    hull = shapely.get_coordinates(part.shape.convex_hull.simplify(0.03))[:-1]
    if len(part.outline) <= _PLAIN_OUTLINE:
        return hull
    if part.kind in NATURAL:
        return hull[:0]
    onward = np.roll(hull, -1, axis=0) - hull
    turn = np.abs(measure_turns(np.roll(onward, 1, axis=0), onward))
    corners: Array = hull[turn > _SHARP]
    return corners


def is_angled(piece: Piece, part: Part) -> bool:
    """Tells whether a part lies askew to the table, and so needs a second point."""
    radii = np.hypot(*np.subtract(part.outline, centre_of(part.shape)).T)
    if len(radii) > 12 and np.ptp(radii) < 0.05:
        return False  # A round thing has no angle.
    sides = np.abs(np.subtract(part.outline, np.roll(part.outline, 1, axis=0)))
    if ((sides.min(axis=1) < 0.005) & (sides.max(axis=1) > 0.8 * radii.max())).any():
        return False  # A long side lies square to the table.
    off_square = abs((extent(part.shape)[2] + 45) % 90 - 45)
    return bool(piece.angle % 90) or off_square > 0.2


def _hull_points(part: Part) -> Array:
    """Returns the corners of a part's convex hull."""
    return shapely.get_coordinates(part.shape.convex_hull)[:-1]


def _publishers_points(layout: Layout, piece: Piece, part: Part) -> SpotPair | None:
    """Returns the points that a published layout measures, while the piece faces as it was published."""
    edges: dict[Point, list[Edge]] = {}
    for point, edge in part.keystones:
        edges.setdefault(point, []).append(edge)
    spots = [spot_at(layout, "corner", point, *own_edges) for point, own_edges in edges.items()]
    spots.sort(key=lambda spot: -len(spot.readings))
    if (
        piece.angle
        or not spots
        or sorted(reading.edge.axis for reading in spots[0].readings) != [0, 1]
    ):
        return None
    return SpotPair(*spots[:2])


def _possible_pairs(layout: Layout, piece: Piece, part: Part) -> Iterator[SpotPair]:
    """Yields every sensible choice of points for a part. Those that need the least tape come first."""
    corners, hull = corners_of(part), _hull_points(part)
    firsts = [spot_at(layout, "corner", (x, y)) for x, y in corners.tolist()]
    firsts.sort(key=lambda spot: round(sum(reading.inches for reading in spot.readings), 3))
    if (
        layout.measured_from
    ):  # However round its readings, a corner on the far side is a long reach.
        firsts = firsts[: math.ceil(len(firsts) / 2)]
    firsts = firsts or [spot_at(layout, "centre", centre_of(part.shape))]
    if not is_angled(piece, part):
        yield from map(SpotPair, firsts)
        return
    what = "corner" if len(corners) > 1 else "rim"
    seconds = corners if len(corners) > 1 else hull[:: max(1, len(hull) // _RIM_POINTS)]
    for first in firsts:
        for x, y in seconds[rank_second_points(first.point, seconds)].tolist():
            edge = edge_across(layout, first.point, (x, y))
            yield SpotPair(first, spot_at(layout, what, (x, y), edge))


def _choose_roundest_pair(layout: Layout, pairs: Sequence[SpotPair], hull: Array) -> SpotPair:
    """Returns the first pair that places the part well enough, on the coarsest marks that any does."""
    for step in layout.units.tape_steps:
        errors = [_rounding_error(layout, pair, step, hull) for pair in pairs]
        if min(errors) <= _GOOD_ENOUGH:
            break
    allowed = (
        _AS_GOOD_AS_EXACT if min(errors) <= _AS_GOOD_AS_EXACT else max(_GOOD_ENOUGH, min(errors))
    )
    first, second = next(
        pair for pair, error in zip(pairs, errors, strict=True) if error <= allowed
    )
    return SpotPair(first.to_nearest(step), second and second.to_nearest(step))


def _rounding_error(layout: Layout, pair: SpotPair, step: float, hull: Array) -> float:
    """Returns the most by which a point of `hull` is out, if the readings are rounded to `step`."""
    table, units, (first, second) = layout.table, layout.units, pair
    x, y = (
        table.coordinate(reading.edge, units.round_to_tape(reading.inches, step))
        for reading in sorted(first.readings, key=lambda reading: reading.edge.axis)
    )
    offset = math.dist(first.point, (x, y))
    if not second or offset > _GOOD_ENOUGH:
        return offset
    edge, inches = second.readings[0].edge, units.round_to_tape(second.readings[0].inches, step)
    turn = swing_angle(layout, first.point, second.point, (x, y), Reading(edge, inches))
    return float(np.hypot(*(rotate_and_move(hull - first.point, (x, y), turn) - hull).T).max())
