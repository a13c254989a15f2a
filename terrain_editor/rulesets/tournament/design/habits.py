"""Scorers for where designers put each sort of area.

The figures are inches, and are about what the published layouts have on a table of 60 by 44.
"""

from functools import lru_cache
from random import Random

import numpy as np
import shapely

from terrain_editor.model import Layout, Piece, Table
from terrain_editor.model.base.chance import draw_shares
from terrain_editor.model.base.geometry import Array, cross
from terrain_editor.placement.orientation import wall_offset_of
from terrain_editor.placement.placer import Candidates, Scorer, forbid
from terrain_editor.placement.scorers.spread import measure_to_nearest, measure_to_point
from terrain_editor.placement.space.room import Room
from terrain_editor.rulesets.tournament.clusters import CLOSED
from terrain_editor.rulesets.tournament.design.front import front_of

_USUAL_DIAGONAL = 74.4
_FLANK = 10  # How far from the table's edge a place to stage is, at most.
_STAGING = 5  # How far out of the zone a place to stage reaches, at least.
_STREET = 3.4  # The usual gap between neighbours.
ROOM_SEEN = 8
"""How far off a neighbour may be and still count."""


def measure_unevenness(layout: Layout) -> float:
    """Returns how much of the board is wide clearings or pinched gaps, both of which designers avoid."""
    return _measure_unevenness(layout.table, layout.pieces)


@lru_cache(maxsize=4)
def _measure_unevenness(table: Table, pieces: tuple[Piece, ...]) -> float:
    """Works out the unevenness. A search asks for that of its best board at every step."""
    room = Room.among_terrain(Layout(table=table, pieces=pieces))
    x, y = np.meshgrid(np.arange(5, table.width - 4, 2), np.arange(5, table.depth - 4, 2))
    clearings = np.maximum(room.measure_clearance(x, y, ROOM_SEEN) - 3, 0)
    shapes = np.array(room.barred)
    boxes = shapely.box(*(shapely.bounds(shapes) + np.repeat([-_STREET, _STREET], 2)).T)
    first, second = shapely.STRtree(shapes).query(boxes)
    gaps = shapely.distance(shapes[first[first < second]], shapes[second[first < second]])
    pinches = np.maximum(_STREET - gaps[gaps > CLOSED], 0)
    return float(np.square(clearings).sum() + 4 * np.square(pinches).sum())


def as_a_home(is_forward: bool) -> Scorer:
    """Returns a scorer for a home wholly in its zone: in a roomy corner, or forward at its front."""

    def score(candidates: Candidates) -> Array:
        advance = _measure_advance(candidates).max(axis=0)
        nearer, further = np.sort(candidates.edge_gaps, axis=0)
        if is_forward:
            place = _near(advance, -1.2, 0.7) + _near(_measure_to_centre(candidates), 18.5, 2)
        else:
            place = _near(nearer, 4.8, 0.6) + _near(further, 5.6, 0.9) - _under(-advance, 4, 1)
        return np.asarray(place - _under(nearer, 4, 0.6) + forbid(advance > -0.4))

    return score


def as_an_expansion(candidates: Candidates) -> Array:
    """Prefers a flank, just outside the zone and far from both homes."""
    layout, behind = candidates.layout, _measure_advance(candidates).min(axis=0)
    homes = [piece for piece in layout.terrain if piece.parts[0].objective == "home"]
    to_home = measure_to_nearest(candidates, homes, 99) * _find_scale(candidates)
    front = front_of(layout)
    # Beside a zone that is a quarter of the table, it leaves room for a screen between.
    usual = 6.3 if front.is_diagonal and not front.has_slanted_edge else 1.6
    edge = candidates.edge_gaps.min(axis=0)
    place = _near(behind, usual, 1.6) + _near(edge, 4.3, 0.5) + forbid(edge > 6.5)
    aside = np.abs(cross(candidates.centres - layout.table.centre, front.way))
    apart = _under(to_home, 22, 1.5) - _near(aside * _find_scale(candidates), 20.5, 2)
    return np.asarray(place - apart + forbid((behind < 0.6) | (_measure_lead(candidates) < 2)))


def with_a_purpose(must_stage: bool) -> Scorer:
    """Returns a scorer for a screen: on the zone's edge, or as a place to stage on a flank.

    It is never deep in the zone, nor nearer to the enemy's.
    """

    def score(candidates: Candidates) -> Array:
        # A larger table has more screens, which spread further in and out.
        advance = _measure_advance(candidates) * min(1, _find_scale(candidates) ** 2)
        foremost, hindmost = advance.max(axis=0), advance.min(axis=0)
        screening, staging = _near(foremost, 0.3, 2), _near(hindmost, 3.2, 2.2)
        is_idle = (foremost < -3.6) | (hindmost > 7) | (_measure_lead(candidates) < 0)
        if must_stage:
            edge = candidates.edge_gaps.min(axis=0)
            flank = _near(edge, *((6.5, 2) if front_of(candidates.layout).is_wide else (4.8, 0.7)))
            is_idle |= (foremost < _STAGING) | (edge > _FLANK)
            return np.asarray(staging + flank + forbid(is_idle))
        return np.asarray(np.maximum(screening, staging - 0.7) + forbid(is_idle))

    return score


def has_a_place_to_stage(layout: Layout) -> bool:
    """Tells whether an area that is no objective reaches well out between the zones, on a flank."""
    front = front_of(layout)
    shapes = np.array(
        [piece.footprint for piece in layout.terrain if not piece.parts[0].objective], object
    )
    on_flanks = shapes[shapely.dwithin(shapes, layout.table.shape.exterior, _FLANK)]
    corners, owners = shapely.get_coordinates(on_flanks, return_index=True)
    past_own, past_enemy = (
        set(owners[zone.measure(*corners.T) >= _STAGING]) for zone in (front.own, front.enemy)
    )
    return bool(past_own & past_enemy)


def in_a_clearing(candidates: Candidates) -> Array:
    """Prefers the ground that is emptiest, with a street all round and a margin at the edge."""
    room = candidates.room.measure_clearance(*candidates.outlines, ROOM_SEEN)
    edge = candidates.edge_gaps.min(axis=0)
    pinch = _under(room.min(axis=0), _STREET, 0.7) + _under(edge, 4.5, 0.6)
    return np.asarray(0.9 * room.mean(axis=0) - pinch)


def off_the_edges(candidates: Candidates) -> Array:
    """Forbids less than the usual margin at the table's edges."""
    return forbid(candidates.edge_gaps.min(axis=0) < 2.9)


def with_a_street(candidates: Candidates) -> Array:
    """Prefers a gap to the nearest piece that a vehicle can use."""
    room = candidates.room.measure_clearance(*candidates.outlines)
    return -_under(room.min(axis=0), _STREET, 0.7)


def facing_the_enemy(apex: float, is_pointed: bool) -> Scorer:
    """Returns a scorer for a cluster whose own bearing `apex` should point at the enemy.

    On a narrow front they come through the middle. A cluster that is not pointed has two faces.
    """

    def score(candidates: Candidates) -> Array:
        front = front_of(candidates.layout)
        inward = candidates.layout.table.centre - candidates.centres
        inward /= np.maximum(np.hypot(*inward.T), 1e-6)[:, None]
        is_narrow = not (front.is_wide or front.is_diagonal)
        threat = front.way + inward * (0.6 if is_pointed and is_narrow else 0.25)
        off = np.radians(candidates.poses.angles + apex) - np.arctan2(threat[:, 1], threat[:, 0])
        squareness = np.cos(off) if is_pointed else np.abs(np.cos(off))
        return np.asarray(6 * squareness + forbid(squareness < 0.62))

    return score


def with_walls_forward(piece: Piece) -> Scorer:
    """Returns a scorer for the piece as it lies now, which prefers its walls on the enemy's side."""
    across, down = wall_offset_of(piece)

    def score(candidates: Candidates) -> Array:
        off = np.radians(front_of(candidates.layout).heading - candidates.poses.angles)
        return np.asarray(3 * np.sign(across * np.cos(off) + down * np.sin(off)))

    return score


def by_chance(chance: Random, weight: float) -> Scorer:
    """Returns a scorer that lets any good pose win now and then, and the best most often."""

    def score(candidates: Candidates) -> Array:
        shares = draw_shares(chance, len(candidates.poses)).clip(1e-9)
        return np.asarray(-weight * np.log(-np.log(shares)))

    return score


def _near(values: Array, usual: float, spread: float) -> Array:
    """Returns 0 at the usual value, and about 1 less for each `spread` by which a value is off."""
    return np.asarray(1 - np.hypot(1, (values - usual) / spread))


def _under(values: Array, least: float, spread: float) -> Array:
    """Returns about 1 for each `spread` by which a value is under the least, and else 0."""
    return -_near(np.minimum(values, least), least, spread)


def _measure_advance(candidates: Candidates) -> Array:
    """Returns how far each point round the piece (rows) is in front of the zone, in each pose."""
    return front_of(candidates.layout).own.measure(*candidates.outlines)


def _measure_lead(candidates: Candidates) -> Array:
    """Returns how much nearer each pose is to the side's own zone than to the enemy's."""
    front, x, y = front_of(candidates.layout), candidates.poses.x, candidates.poses.y
    return np.asarray(front.enemy.measure(x, y) - front.own.measure(x, y))


def _measure_to_centre(candidates: Candidates) -> Array:
    """Returns the distance to the table's centre, as it would be on the usual table."""
    return measure_to_point(candidates, candidates.layout.table.centre) * _find_scale(candidates)


def _find_scale(candidates: Candidates) -> float:
    """Returns how many times larger the usual table is than this one."""
    table = candidates.layout.table
    return float(_USUAL_DIAGONAL / np.hypot(table.width, table.depth))
