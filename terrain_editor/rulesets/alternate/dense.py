"""Packs a table as a town: houses along a street with lanes between, and all else close round them."""

from random import Random

import numpy as np
import shapely

from terrain_editor.model import Ground, Kind, Piece, Point, Sight
from terrain_editor.model.base.geometry import Array, distances, rotate_and_move
from terrain_editor.model.pieces.terrain import BUILT
from terrain_editor.placement.placer import Candidates, Placer, Scorer
from terrain_editor.placement.poses import Poses, propose_lattice
from terrain_editor.placement.scenery.plan import list_points_along
from terrain_editor.placement.scorers import spread
from terrain_editor.placement.space.room import Room
from terrain_editor.placement.tape_marks import QUARTER, list_tape_points, snap_poses

_LANE = 2.05  # A 50 mm base passes between two buildings.
_GAP = 0.3
_BESIDE_WALLS = 1.25  # A 30 mm base stands behind one.
_PULL = 0.6
_SPOTS = 1300
_HALF_STREET = 2.0
_STREET_ANGLES = (0, 0, 0, 90, 90, 90, 30, 60, 120, 150)


def rank_for_packing(piece: Piece) -> tuple[bool, bool, float]:
    """Returns a key that sorts buildings first and walls last, and otherwise the largest first."""
    return piece.kind not in BUILT, piece.kind is Kind.OBSTACLE, -piece.footprint.area


def find_packed_place(room: Room, piece: Piece, chance: Random) -> Piece | None:
    """Returns the piece in its place in a crowded town. A building leaves the street clear if it can."""
    layout = room.layout
    along = Random(f"{layout.progress.seed}/street").choice(_STREET_ANGLES)
    reach = layout.table.length
    ends = rotate_and_move([(-reach, 0), (reach, 0)], layout.table.centre, along)
    street = shapely.LineString(ends)
    angles, scorers = _choose_angles(along, piece, chance), _list_scorers(street, piece)
    alike = [other for other in layout.terrain if other.name == piece.name]
    if len(alike) % 2:  # Like answers like, roughly, so that neither side has the better half.
        scorers.append(_near(layout.table.opposite(alike[-1].centre)))
    elif piece.kind is not Kind.OBSTACLE:
        scorers.append(_with_room_opposite)
    if piece.kind in BUILT:
        room = room.keep_away(_LANE, *(other.footprint for other in layout.of_kind(*BUILT)))
    poses = Poses.join(
        Poses.at(propose_lattice(room.within, _SPOTS, chance).centres, angle) for angle in angles
    )
    poses = snap_poses(layout.table, list_tape_points(piece), poses, QUARTER)
    gap = _BESIDE_WALLS if piece.kind is Kind.OBSTACLE else _GAP
    best = room.keep_away(_BESIDE_WALLS, layout.table.shape.boundary)
    if piece.kind is Kind.OBSTACLE:  # A wall on the table's edge would shelter nobody.
        room = best
    best = best.keep_away(_HALF_STREET, street) if piece.kind in BUILT else room
    for where, least in ((best, gap), (room, gap), (room, _GAP)):
        placer = Placer(where, [*scorers, spread.at_random(chance, 0.5)], least)
        if found := placer.find_place(piece, poses):
            return found
    return None


def _choose_angles(along: float, piece: Piece, chance: Random) -> list[float]:
    """Returns the angles to try: square to the street for what is built, and any for the rest."""
    if piece.kind not in BUILT and piece.kind is not Kind.OBSTACLE:
        return [turn + chance.choice((0, 180)) for turn in (0, 30, 60, 90, 120, 150)]
    return [along, along + 90]


def _list_scorers(street: shapely.LineString, piece: Piece) -> list[Scorer]:
    """Returns what is preferred for a building, for a wall or for natural ground."""
    if piece.kind in BUILT:
        return [_close_to(street), _out_of_the_zones, _snugly]
    if piece.kind is Kind.OBSTACLE:
        return [spread.in_a_wide_gap, spread.off_the_edges(4), _apart_from_its_class]
    across_the_street = [_close_to(street)] * (piece.parts[0].sight is not Sight.CLEAR)
    return [_snugly, _apart_from_its_class, _out_of_the_zones, *across_the_street]


def _close_to(street: shapely.LineString) -> Scorer:
    """Returns a scorer that prefers a place on the street, and off the table's edges."""
    points = list_points_along([street])
    return lambda candidates: (
        -distances(points, candidates.centres).min(axis=0) / 4
        + spread.off_the_edges(_LANE, 0.3)(candidates)
    )


def _near(point: Point) -> Scorer:
    """Returns a scorer that draws a piece toward a point, but lets other things weigh too."""
    return lambda candidates: -_PULL * spread.measure_to_point(candidates, point)


def _with_room_opposite(candidates: Candidates) -> Array:
    """Strongly prefers a place opposite which a like piece would fit."""
    gap = _LANE if candidates.piece.kind in BUILT else _GAP
    return np.maximum(-10, spread.with_room_for_twin("turn", gap)(candidates))


def _snugly(candidates: Candidates) -> Array:
    """Prefers the least waste of ground round the piece."""
    (x, y), table = candidates.outlines, candidates.layout.table
    to_edges = np.minimum(np.minimum(x, table.width - x), np.minimum(y, table.depth - y))
    gaps = np.minimum(candidates.room.measure_clearance(x, y), to_edges)
    return np.asarray(-np.minimum(gaps, 3).mean(axis=0) * 2)


def _apart_from_its_class(candidates: Candidates) -> Array:
    """Prefers distance from the nearest piece of the same class."""
    own = candidates.piece.parts[0].category
    alike = (piece for piece in candidates.layout.terrain if piece.parts[0].category == own)
    return spread.measure_to_nearest(candidates, alike, 16) / 4


def _out_of_the_zones(candidates: Candidates) -> Array:
    """Prefers a piece to leave the zones clear, and above all one that slows or stops a model."""
    x, y = candidates.outlines
    inside = (
        shapely.contains_xy(zone.shape, x, y).mean(axis=0) for zone in candidates.layout.zones
    )
    weight = 2 if candidates.piece.parts[0].ground is Ground.OPEN else 5
    return np.asarray(-weight * sum(inside, np.zeros(len(candidates.poses))))
