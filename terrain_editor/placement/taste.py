"""What a game's layout designers do, beyond what its rules ask. Nobody is faulted for it."""

import math
from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.model import Ground, Kind, Layout, Piece, Sight, Table, Zone
from terrain_editor.model.base.geometry import Array, Shape, bearing, centre_of, extent
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.placement.ranks import frontage_of, kept_for_ranks
from terrain_editor.placement.room import Room
from terrain_editor.rules.checks.spacing import rim_of

EASE = 2.0
"""What is left round a piece, and so between it and the table's edge."""
_ROUND_RUINS = 0.75  # More than that, where vehicles must pass between walls.
_INTO_A_ZONE = 2.0
_BEFORE_RANKS = 2.0  # More than the ease, between a zone and what would stop a unit leaving it.
_AMONG_RANKS = 0.75  # Lanes leave less choice of where two of a kind can lie apart.
_LEAST_BETWEEN = 0.4  # The share of the table that zones must leave, for terrain to keep to it.
_ASKEW = 46
_PLAIN_ANGLES = (0, 30, 45, 60, 90)
_MOST_CORNERS = 8  # An outline with more is rounded, and has no angle to speak of.


def tasteful(layout: Layout, piece: Piece, room: Room) -> Room:
    """It leaves room to deploy and to move, for a piece that also keeps the `EASE`."""
    barred = _least_kept(layout, piece)
    alike = [each for each in layout.of_kind(piece.kind) if each.id != piece.id]
    apart = math.sqrt(layout.table.area) / (2 + len(alike))
    if frontage_of(layout):
        barred += kept_for_ranks(layout, piece, EASE)
        area, apart = _with_empty_zones(layout, piece), apart * _AMONG_RANKS
    elif piece.kind is Kind.RUIN:
        barred += [_with_margin(each) for each in alike]
        barred += [each.footprint.buffer(-0.5) for each in layout.of_kind(Kind.OBJECTIVE)]
        return room.barring(shapely.GeometryCollection(barred))
    else:
        area = _ground_for(layout.table, layout.zones, is_in_the_way(piece))
    near = shapely.MultiPoint([each.centre for each in alike]).buffer(apart, quad_segs=4)
    return room.barring(shapely.GeometryCollection(barred)).narrowed(area.difference(near))


def passable(layout: Layout, piece: Piece, room: Room) -> Room:
    """The last of taste to be given up: off the edges, and no bar to deploying in ranks."""
    return room.barring(shapely.GeometryCollection(_least_kept(layout, piece)))


def _least_kept(layout: Layout, piece: Piece) -> list[Shape]:
    kept = [rim_of(layout.table, 0.02)]
    if is_in_the_way(piece) and frontage_of(layout) and _between(layout.table, layout.zones):
        kept += [zone.shape.buffer(_BEFORE_RANKS, quad_segs=2) for zone in layout.zones]
    return kept


@lru_cache(maxsize=256)
def _with_margin(ruin: Piece) -> Shape:
    return ruin.footprint.buffer(_ROUND_RUINS, quad_segs=2)


@lru_cache(maxsize=16)
def _between(table: Table, zones: tuple[Zone, ...]) -> Shape | None:
    """The ground between the zones, if there is enough of it to keep to."""
    between = table.shape.difference(shapely.union_all([zone.shape for zone in zones]))
    return between if between.area >= _LEAST_BETWEEN * table.area else None


@lru_cache(maxsize=16)
def _ground_for(table: Table, zones: tuple[Zone, ...], is_in_the_way: bool) -> Shape:
    if not (between := _between(table, zones)):
        return table.shape
    return between.buffer(-_INTO_A_ZONE if is_in_the_way else _INTO_A_ZONE, quad_segs=2)


def _with_empty_zones(layout: Layout, piece: Piece) -> Shape:
    """Each zone takes the centre of one piece at most."""
    area: Shape = layout.table.shape
    if _between(layout.table, layout.zones):
        others = shapely.MultiPoint([each.centre for each in layout.terrain if each.id != piece.id])
        for zone in map(layout.zone_of, PLAYERS):
            area = area.difference(zone.buffer(1, quad_segs=2)) if zone.intersects(others) else area
    return area


def is_in_the_way(piece: Piece) -> bool:
    """Of an army that would deploy there."""
    return piece.kind is Kind.OBSTACLE or piece.parts[0].ground is Ground.IMPASSABLE


def is_rounded(piece: Piece) -> bool:
    return len(piece.parts[0].outline) > _MOST_CORNERS


def advance_of(layout: Layout) -> Array:
    """The way from player 1's zone to player 2's, as a unit vector."""
    return _advance(layout.zones) if layout.has_both_zones else np.array([0.0, -1.0])


@lru_cache(maxsize=16)
def _advance(zones: tuple[Zone, ...]) -> Array:
    start, end = (centre_of(Layout(zones=zones).zone_of(player)) for player in PLAYERS)
    turn = math.radians(bearing(start, end))
    return np.array([math.cos(turn), math.sin(turn)])


def walls_of(piece: Piece) -> Array:
    """Which way from its centre the bulk of its solid walls lies, and how far."""
    walls = [part.shape for part in piece.parts if part.is_feature and part.sight is Sight.SOLID]
    if not walls:
        return np.zeros(2)
    bulk = centre_of(shapely.GeometryCollection(walls))
    return np.asarray(piece.to_table([bulk])[0] - piece.centre)


def shelter_of(layout: Layout, piece: Piece) -> float:
    """How far its walls lie toward the enemy of the side whose half it is in."""
    advance = advance_of(layout)
    is_first_s = np.subtract(piece.centre, layout.table.centre) @ advance <= 0
    return float(walls_of(piece) @ advance) * (1 if is_first_s else -1)


def faces_well(layout: Layout, piece: Piece) -> bool:
    """Or at least, one that is being moved did not before."""
    before = layout.piece(piece.id)
    return _faces_well(layout, piece) or bool(before and not _faces_well(layout, before))


def _faces_well(layout: Layout, piece: Piece) -> bool:
    """At a plain angle; a wall across the way from zone to zone; a ruin with its walls in front."""
    slant = min(abs(piece.angle % 90 - each) for each in _PLAIN_ANGLES)
    if slant > 2 and not is_rounded(piece):
        return False
    if piece.kind is Kind.OBSTACLE:
        along = extent(piece.footprint)[2] - bearing((0, 0), tuple(advance_of(layout)))
        return abs(along % 180 - 90) < _ASKEW
    return shelter_of(layout, piece) > -0.1
