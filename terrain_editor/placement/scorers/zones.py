"""Scorers that weigh a place by the deployment zones, and by what armies need between them."""

from functools import lru_cache
from random import Random

import numpy as np
import shapely
from shapely import affinity

from terrain_editor.library.missions.known import list_scoring_areas
from terrain_editor.model import Ground, Kind, Piece, Table, Zone
from terrain_editor.model.base.geometry import Array, Shape
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.placement.orientation import find_advance_direction
from terrain_editor.placement.placer import Candidates, forbid
from terrain_editor.placement.scorers.spread import is_in

_INTO_A_ZONE = 2.0
_LEAST_BETWEEN = 0.4  # The share of the table that zones must leave, for terrain to keep to it.
_CONTESTED = 0.25  # Of the table.
_DEPTHS = {Kind.HILL: (1.3, -0.25), Kind.WOOD: (-1.15, 0.2)}
"""Where the first and the second of a kind belong. 1 is the front of one zone, -1 of the other."""


def hinders_deploying(piece: Piece) -> bool:
    """Tells whether the piece would be in the way of an army that deployed where it lies."""
    return piece.kind is Kind.OBSTACLE or piece.parts[0].ground is Ground.IMPASSABLE


@lru_cache(maxsize=16)
def find_middle_ground(table: Table, zones: tuple[Zone, ...], grown_by: float = 0) -> Shape | None:
    """Returns the ground between the zones, or `None` if there is too little to keep to."""
    middle = table.shape.difference(shapely.union_all([zone.shape for zone in zones]))
    if middle.area < _LEAST_BETWEEN * table.area:
        return None
    return middle.buffer(grown_by, quad_segs=2) if grown_by else middle


def between_the_zones(candidates: Candidates) -> Array:
    """Forbids poses deep in a zone, and near one too if the piece would hinder deploying."""
    layout = candidates.layout
    reach = -_INTO_A_ZONE if hinders_deploying(candidates.piece) else _INTO_A_ZONE
    middle = find_middle_ground(layout.table, layout.zones, reach)
    return forbid(~is_in(candidates, layout.table.shape if middle is None else middle))


def off_the_battle_line(candidates: Candidates) -> Array:
    """Prefers bad going to lie away from the middle of each zone, where an army forms up."""
    is_bad_going = candidates.piece.parts[0].ground is not Ground.OPEN
    zones = candidates.layout.zones if is_bad_going else ()
    shares = (1, 0.8) if candidates.layout.faces_west_east else (0.8, 1)
    middles = (affinity.scale(zone.shape, *shares) for zone in zones)
    return np.asarray(
        -4.0
        * sum((is_in(candidates, middle) for middle in middles), np.zeros(len(candidates.poses)))
    )


def clear_of_contested_ground(candidates: Candidates) -> Array:
    """Strongly prefers impassable terrain to keep out of a small scoring area, which both armies fill."""
    layout, scores = candidates.layout, np.zeros(len(candidates.poses))
    is_impassable = candidates.piece.parts[0].ground is Ground.IMPASSABLE
    areas = list_scoring_areas(layout) if is_impassable else []
    if sum(area.area for area in areas) < _CONTESTED * layout.table.area:
        for area in areas:
            scores -= 50 * shapely.contains_xy(area, *candidates.outlines).mean(axis=0)
    return scores


def one_piece_to_a_zone(candidates: Candidates) -> Array:
    """Forbids poses in, or within an inch of, a zone that already holds a piece's centre."""
    layout, is_taken = candidates.layout, np.zeros(len(candidates.poses), bool)
    centres = np.reshape([piece.centre for piece in layout.terrain], (-1, 2))
    for player in PLAYERS if find_middle_ground(layout.table, layout.zones) else ():
        if shapely.intersects_xy(zone := layout.zone_of(player), *centres.T).any():
            is_taken |= is_in(candidates, grow_zone(zone, 1))
    return forbid(is_taken)


@lru_cache(maxsize=16)
def grow_zone(zone: Shape, inches: float) -> Shape:
    """Returns a zone with a border of so many inches added."""
    return zone.buffer(inches, quad_segs=2)


def at_the_depth_for_its_kind(candidates: Candidates) -> Array:
    """Gives one side a hill to stand on and the other a wood. The rest goes between the zones."""
    layout, kind = candidates.layout, candidates.piece.kind
    middle = shapely.Point(layout.table.centre)
    front = max(6, *(layout.zone_of(player).distance(middle) for player in PLAYERS))
    ahead = (candidates.centres - layout.table.centre) @ find_advance_direction(layout)
    if kind not in _DEPTHS:
        return np.asarray(-np.maximum(0, np.abs(ahead) - front))
    hill_side = Random(f"{layout.progress.seed}/hill").choice((-1, 1))
    wanted = hill_side * front * _DEPTHS[kind][len(layout.of_kind(kind)) % 2]
    return np.asarray(-np.abs(ahead - wanted))


def on_the_emptier_wing(candidates: Candidates) -> Array:
    """Prefers the wing that has less terrain, and above all less of this kind."""
    layout, advance = candidates.layout, find_advance_direction(candidates.layout)
    across = np.array([-advance[1], advance[0]])
    lead = sum(
        np.sign(np.subtract(piece.centre, layout.table.centre) @ across)
        * (2 if piece.kind is candidates.piece.kind else 0.7)
        for piece in layout.terrain
    )
    return np.asarray(-lead * np.sign((candidates.centres - layout.table.centre) @ across))
