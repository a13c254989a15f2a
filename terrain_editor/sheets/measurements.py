"""The tape measurements from which a volunteer puts each piece in its place."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.model.courses import bends_of, on_edge
from terrain_editor.model.geometry import Array, centre_of, extent, posed
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Part, Piece
from terrain_editor.model.table import Edge
from terrain_editor.model.terrain import COURSES, NATURAL, Kind
from terrain_editor.model.value import Point

_GOOD_ENOUGH = 0.2  # Inches by which a piece built from the rounded readings may be out.
_RIM_POINTS = 48  # About how many are tried as the second point of a piece without corners.
_FAR_ENOUGH = 0.6  # For a second point, as a share of the distance to the farthest.
_SHARP = math.radians(50)  # The least turn that makes a corner.
_PREFIXES = {Kind.OBJECTIVE: "O", Kind.GATE: "G", Kind.GENERATOR: "F", Kind.PANEL: "C"}


@dataclass(frozen=True)
class Reading:
    edge: Edge
    inches: float


@dataclass(frozen=True)
class Spot:
    """A point that is marked on the map, and the readings that find it."""

    what: str
    point: Point
    readings: tuple[Reading, ...]


@dataclass(frozen=True)
class Placement:
    """How to put down one thing: a piece, or a part that is placed on its own."""

    label: str
    piece: Piece
    part: Part
    """In the table's coordinates."""
    spots: tuple[Spot, ...]
    """One point; or the ends and bends of a course, in order."""
    second: Spot | None = None
    """For an angled piece: swing it about the first point until this one reads right."""

    @property
    def name(self) -> str:
        return name_of(self.piece, self.part)


class _Way(NamedTuple):
    """A pair of points to measure to, and the inches by which it would leave the piece out."""

    error: float
    first: Spot
    second: Spot


def name_of(piece: Piece, part: Part) -> str:
    return piece.name if piece.is_one_thing or part.kind in COURSES else part.name


def placements(layout: Layout) -> list[Placement]:
    found = []
    for number, piece in numbered(layout):
        loose = [part for part in piece.table_parts if not part.attached] or [piece.table_parts[0]]
        for index, part in enumerate(loose):
            label = number + (_letters(index) if len(loose) > 1 else "")
            found.append(placement(layout, piece, part, label))
    return found


def numbered(layout: Layout) -> Iterator[tuple[str, Piece]]:
    """Each piece with what the sheet calls it. Markers and devices keep their own numbers."""
    own = [piece for piece in layout.pieces if piece.kind in _PREFIXES and piece.number is not None]
    ids = {piece.id for piece in own}
    plain = (piece for piece in layout.pieces if piece.id not in ids)
    yield from ((str(number), piece) for number, piece in enumerate(plain, 1))
    yield from ((f"{_PREFIXES[piece.kind]}{piece.number}", piece) for piece in own)


def placement(layout: Layout, piece: Piece, part: Part, label: str = "") -> Placement:
    if is_line(part):
        return Placement(label, piece, part, tuple(_course(layout, part)))
    if not piece.angle and (spots := _keystones(layout, part)):
        return Placement(label, piece, part, spots[:1], *spots[1:2])
    corners = corners_of(part)
    hull = shapely.get_coordinates(part.shape.convex_hull)[:-1]
    if len(corners):
        nearest = sorted(map(tuple, corners.tolist()), key=lambda at: _tape_needed(layout, at))
        firsts = [spot_at(layout, "corner", at) for at in nearest]
    else:
        firsts = [spot_at(layout, "centre", centre_of(part.shape))]
    if not _is_angled(piece, part):
        return Placement(label, piece, part, (firsts[0],))
    # Rounding can tilt a piece, so take the handiest pair of points that builds it well enough.
    seconds = corners if len(corners) > 1 else hull[:: max(1, len(hull) // _RIM_POINTS)]
    ways = [way for first in firsts for way in _ways(layout, first, seconds, hull)]
    good = [way for way in ways if way.error <= _GOOD_ENOUGH]
    best = good[0] if good else min(ways, key=lambda way: way.error)
    return Placement(label, piece, part, (best.first,), best.second)


def is_line(part: Part) -> bool:
    """Whether it is laid along a course, not put down as a shape."""
    return bool(part.bends) or len(part.path) > 2 or (bool(part.path) and part.kind in COURSES)


def spot_at(layout: Layout, what: str, point: Point) -> Spot:
    edges = layout.table.nearest_edges(point)
    return Spot(what, point, tuple(_reading(layout, edge, point) for edge in edges))


def _reading(layout: Layout, edge: Edge, point: Point) -> Reading:
    return Reading(edge, layout.table.from_edge(edge, point))


def swing(layout: Layout, first: Point, second: Point, pivot: Point, reading: Reading) -> float:
    """The degrees that a piece turns, with `first` held at `pivot`, until `second` reads right."""
    axis = reading.edge.axis
    arm = np.subtract(second, first)
    reach = float(np.hypot(*arm))
    wanted = layout.table.coordinate(reading.edge, reading.inches) - pivot[axis]
    new = np.zeros(2)
    new[axis] = np.clip(wanted, -reach, reach)
    new[1 - axis] = math.copysign(math.sqrt(max(0, reach**2 - new[axis] ** 2)), arm[1 - axis])
    return math.degrees(math.atan2(new[1], new[0]) - math.atan2(arm[1], arm[0]))


def second_choices(first: Point, others: Array) -> list[int]:
    """Far points tell an angle best; but a rectangle is easier to lay by its long side."""
    reach = np.hypot(*(others - first).T)
    farthest_first = np.argsort(-reach, kind="stable")
    far = [int(index) for index in farthest_first if reach[index] >= _FAR_ENOUGH * reach.max()]
    return [*far[1:], *far[:1]] if len(others) == 4 else far


def _ways(layout: Layout, first: Spot, seconds: Array, hull: Array) -> Iterator[_Way]:
    """The ways that begin at `first`, the handiest first."""
    table, units = layout.table, layout.units
    what = "corner" if first.what == "corner" else "rim"
    x, y = (table.coordinate(each.edge, units.on_tape(each.inches)) for each in first.readings)
    for index in second_choices(first.point, seconds):
        point = (float(seconds[index][0]), float(seconds[index][1]))
        # A tape that runs across the line between the points tells the angle best.
        across = int(np.argmin(np.abs(seconds[index] - first.point)))
        reading = _reading(layout, table.nearest_edges(point)[across], point)
        rounded = Reading(reading.edge, units.on_tape(reading.inches))
        turn = swing(layout, first.point, point, (x, y), rounded)
        built = posed(hull - first.point, (x, y), turn)
        error = float(np.hypot(*(built - hull).T).max())
        yield _Way(error, first, Spot(what, point, (reading,)))


def _keystones(layout: Layout, part: Part) -> tuple[Spot, ...]:
    """The publisher's own measurements, the point that has two first."""
    readings: dict[Point, list[Reading]] = {}
    for point, edge in part.keystones:
        readings.setdefault(point, []).append(_reading(layout, edge, point))
    spots = [Spot("corner", point, tuple(some)) for point, some in readings.items()]
    spots.sort(key=lambda spot: -len(spot.readings))
    return tuple(spots) if spots and len(spots[0].readings) == 2 else ()


def _course(layout: Layout, part: Part) -> Iterator[Spot]:
    bends = bends_of(part)
    for index, (x, y) in enumerate(bends):
        end = index in (0, len(bends) - 1)
        spot = spot_at(layout, "end" if end else "bend", (x, y))
        if end and on_edge(layout.table, (x, y)):
            own_edge_first = sorted(spot.readings, key=lambda each: abs(each.inches))
            spot = Spot("end", spot.point, tuple(own_edge_first))
        yield spot


def corners_of(part: Part) -> Array:
    """The sharp outer corners of a built part. Natural and round ones have none."""
    hull = shapely.get_coordinates(part.shape.convex_hull.simplify(0.03))[:-1]
    if part.kind in NATURAL and len(part.outline) > 8:
        return hull[:0]
    onward = np.roll(hull, -1, axis=0) - hull
    heading = np.arctan2(onward[:, 1], onward[:, 0])
    turn = np.abs((heading - np.roll(heading, 1) + math.pi) % math.tau - math.pi)
    corners: Array = hull[turn > _SHARP]
    return corners


def _is_angled(piece: Piece, part: Part) -> bool:
    radii = np.hypot(*np.subtract(part.outline, centre_of(part.shape)).T)
    if len(radii) > 12 and np.ptp(radii) < 0.05:
        return False  # A round thing has no angle.
    direction = extent(part.shape)[2]
    off_square = abs((direction + 45) % 90 - 45)
    return bool(piece.angle % 90) or off_square > 0.2


def _tape_needed(layout: Layout, point: Point) -> float:
    table = layout.table
    return round(sum(table.from_edge(edge, point) for edge in table.nearest_edges(point)), 3)


def _letters(index: int) -> str:
    """a to z, then aa, ab and so on."""
    laps, letter = divmod(index, len(ascii_lowercase))
    prefix = _letters(laps - 1) if laps else ""
    return prefix + ascii_lowercase[letter]
