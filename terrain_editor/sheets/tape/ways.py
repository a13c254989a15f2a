"""Chooses the points of a piece to measure to, and the plainest marks that build it true."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.model import Edge, Layout, Part, Piece, Point
from terrain_editor.model.base.geometry import Array, centre_of, extent, posed
from terrain_editor.model.terrain import NATURAL
from terrain_editor.sheets.tape.spots import Reading, Spot, spot_at

# Inches by which a piece built from the rounded readings may be out.
_TRUE = 0.02
_GOOD_ENOUGH = 0.12
_RIM_POINTS = 48  # About how many are tried as the second point of a piece without corners.
_FAR_ENOUGH = 0.6  # For a second point, as a share of the distance to the farthest.
_END_ON = 0.95  # A tape that runs this nearly along the line between the points tells no angle.
_SHARP = math.radians(50)  # The least turn that makes a corner.
_PLAIN_OUTLINE = 8  # With no more points than this, each is a corner.


class Way(NamedTuple):
    first: Spot
    second: Spot | None = None


def exact_way(layout: Layout, piece: Piece, part: Part) -> Way:
    """The user's points, or else the publisher's, or else the handiest that read round."""
    if chosen := chosen_points(layout, piece, part):
        ways = [chosen if is_angled(piece, part) else Way(chosen.first)]
    elif published := _keystones(layout, piece, part):
        ways = [published]
    else:
        ways = list(_ways(layout, piece, part))
    return _plainest(layout, ways, _hull(part))


def exact_spot(layout: Layout, spot: Spot) -> Spot:
    return _plainest(layout, [Way(spot)], np.array([spot.point])).first


def chosen_points(layout: Layout, piece: Piece, part: Part) -> Way | None:
    """Unless the outline has been so changed since that they make no sense."""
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
    return Way(
        spot_at(layout, "centre" if tapes.first is None else rim, first, across, down),
        spot_at(layout, "centre" if tapes.second is None else rim, second, edge),
    )


def point_of(part: Part, index: int | None) -> Point:
    return centre_of(part.shape) if index is None else part.outline[index]


def edge_across(layout: Layout, first: Point, second: Point) -> Edge:
    """A tape that runs across the line between the points tells the angle best."""
    is_flat = abs(second[0] - first[0]) > abs(second[1] - first[1])
    return layout.table.nearest_edges(second)[is_flat]


def swing(layout: Layout, first: Point, second: Point, pivot: Point, reading: Reading) -> float:
    """The degrees that a piece turns, with `first` held at `pivot`, until `second` reads right."""
    axis = reading.edge.axis
    arm = (second[0] - first[0], second[1] - first[1])
    reach = math.hypot(*arm)
    wanted = layout.table.coordinate(reading.edge, reading.inches) - pivot[axis]
    along = min(max(wanted, -reach), reach)
    aside = math.copysign(math.sqrt(reach**2 - along**2), arm[1 - axis])
    x, y = (aside, along) if axis else (along, aside)
    return math.degrees(math.atan2(y, x) - math.atan2(arm[1], arm[0]))


def second_choices(first: Point, others: Array) -> list[int]:
    """Far points tell an angle best; but a rectangle is easier to lay by its long side."""
    reach = np.hypot(*(others - first).T)
    farthest_first = np.argsort(-reach, kind="stable")
    far = [int(index) for index in farthest_first if reach[index] >= _FAR_ENOUGH * reach.max()]
    return [*far[1:], *far[:1]] if len(others) == 4 else far


def corners_of(part: Part) -> Array:
    """The outer corners of a built part. Natural and round ones have none."""
    hull = shapely.get_coordinates(part.shape.convex_hull.simplify(0.03))[:-1]
    if len(part.outline) <= _PLAIN_OUTLINE:
        return hull
    if part.kind in NATURAL:
        return hull[:0]
    onward = np.roll(hull, -1, axis=0) - hull
    heading = np.arctan2(onward[:, 1], onward[:, 0])
    turn = np.abs((heading - np.roll(heading, 1) + math.pi) % math.tau - math.pi)
    corners: Array = hull[turn > _SHARP]
    return corners


def is_angled(piece: Piece, part: Part) -> bool:
    radii = np.hypot(*np.subtract(part.outline, centre_of(part.shape)).T)
    if len(radii) > 12 and np.ptp(radii) < 0.05:
        return False  # A round thing has no angle.
    sides = np.abs(np.subtract(part.outline, np.roll(part.outline, 1, axis=0)))
    if ((sides.min(axis=1) < 0.005) & (sides.max(axis=1) > 0.8 * radii.max())).any():
        return False  # A long side lies square to the table.
    off_square = abs((extent(part.shape)[2] + 45) % 90 - 45)
    return bool(piece.angle % 90) or off_square > 0.2


def _hull(part: Part) -> Array:
    return shapely.get_coordinates(part.shape.convex_hull)[:-1]


def _keystones(layout: Layout, piece: Piece, part: Part) -> Way | None:
    """The publisher's own measurements, while the piece faces the publisher's way."""
    edges: dict[Point, list[Edge]] = {}
    for point, edge in part.keystones:
        edges.setdefault(point, []).append(edge)
    spots = [spot_at(layout, "corner", point, *some) for point, some in edges.items()]
    spots.sort(key=lambda spot: -len(spot.readings))
    if piece.angle or not spots or sorted(each.edge.axis for each in spots[0].readings) != [0, 1]:
        return None
    return Way(*spots[:2])


def _ways(layout: Layout, piece: Piece, part: Part) -> Iterator[Way]:
    """Those that need the least tape come first."""
    corners, hull = corners_of(part), _hull(part)
    firsts = [spot_at(layout, "corner", (x, y)) for x, y in corners.tolist()]
    firsts.sort(key=lambda spot: round(sum(each.inches for each in spot.readings), 3))
    firsts = firsts or [spot_at(layout, "centre", centre_of(part.shape))]
    if not is_angled(piece, part):
        yield from map(Way, firsts)
        return
    what = "corner" if len(corners) > 1 else "rim"
    seconds = corners if len(corners) > 1 else hull[:: max(1, len(hull) // _RIM_POINTS)]
    for first in firsts:
        for x, y in seconds[second_choices(first.point, seconds)].tolist():
            edge = edge_across(layout, first.point, (x, y))
            yield Way(first, spot_at(layout, what, (x, y), edge))


def _plainest(layout: Layout, ways: Sequence[Way], hull: Array) -> Way:
    """The first way that is good enough, on the coarsest marks on which any is."""
    for step in layout.units.tape_steps:
        errors = [_error(layout, way, step, hull) for way in ways]
        if min(errors) <= _GOOD_ENOUGH:
            break
    allowed = _TRUE if min(errors) <= _TRUE else max(_GOOD_ENOUGH, min(errors))
    first, second = next(way for way, error in zip(ways, errors, strict=True) if error <= allowed)
    return Way(first.to_nearest(step), second and second.to_nearest(step))


def _error(layout: Layout, way: Way, step: float, hull: Array) -> float:
    """The most by which any point is out, once the readings are rounded."""
    table, units, (first, second) = layout.table, layout.units, way
    x, y = (
        table.coordinate(each.edge, units.on_tape(each.inches, step))
        for each in sorted(first.readings, key=lambda each: each.edge.axis)
    )
    slip = math.dist(first.point, (x, y))
    if not second or slip > _GOOD_ENOUGH:
        return slip
    edge, inches = second.readings[0].edge, units.on_tape(second.readings[0].inches, step)
    turn = swing(layout, first.point, second.point, (x, y), Reading(edge, inches))
    return float(np.hypot(*(posed(hull - first.point, (x, y), turn) - hull).T).max())
