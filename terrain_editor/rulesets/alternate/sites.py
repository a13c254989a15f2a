"""Spreads sites for pieces over the table or round a scenario, and closes gaps that are too wide."""

import math
from collections.abc import Sequence
from random import Random

import numpy as np
import shapely

from terrain_editor.analysis.sight.scene import blockers_of
from terrain_editor.library.games import game_of
from terrain_editor.library.missions.known import turn_about
from terrain_editor.model import Kind, Layout, Piece, Point
from terrain_editor.model.base.chance import draw_shares
from terrain_editor.model.base.geometry import Array, distances
from terrain_editor.placement.conventions import make_lenient_placer
from terrain_editor.placement.poses import Poses
from terrain_editor.placement.scorers import zones
from terrain_editor.placement.space.room import Room
from terrain_editor.placement.tape_marks import QUARTER, list_tape_points, snap_poses
from terrain_editor.rules.checks import guidelines
from terrain_editor.rules.checks.guidelines import list_counted_terrain
from terrain_editor.rules.rulebook import Rulebook

_SAMPLES = 1200
_RELAXATIONS = 6
_NUDGES = 60
_FROM_EDGES = 2
_INTO_ZONES = 1
_BESIDE_OBJECTIVES = 5


def find_widest_gap_allowed(layout: Layout) -> float:
    """Returns the widest bare circle that the game's guidelines allow, or 0 if they set no limit."""
    limits = (
        guideline.most
        for guideline in guidelines.guidelines_for(layout)
        if guideline.measure == "widest-gap" and guideline.most
    )
    return min(limits, default=0)


def choose_sites(layout: Layout, count: int, chance: Random) -> list[Point]:
    """Returns a point for each piece to go near, or none if the game has no wishes about that."""
    if game_of(layout).turns.habit == "scenario":
        return _gather_sites(layout, count, chance)
    return _spread_sites(layout, count, chance) if find_widest_gap_allowed(layout) else []


def _gather_sites(layout: Layout, count: int, chance: Random) -> list[Point]:
    """Returns points that share out the ground between the zones, with one beside each objective.

    Either side may get either zone, so on a bare table they come in opposite pairs, outside both.
    """
    size = (layout.table.width, layout.table.depth)
    inner = layout.table.shape.buffer(-_FROM_EDGES)
    middle = inner & (zones.find_middle_ground(layout.table, layout.zones, _INTO_ZONES) or inner)
    ground = draw_shares(chance, _SAMPLES, 2) * size
    between = ground[shapely.contains_xy(middle & turn_about(layout, middle), *ground.T)]
    ground = between if len(between) > 12 * count else ground
    fixed = np.reshape([piece.centre for piece in list_counted_terrain(layout)], (-1, 2))
    sites, pairs = ground[:count].copy(), 0 if len(fixed) else count // 2
    for _ in range(_RELAXATIONS if count else 0):
        sites = _pair_up(sites, pairs, size)
        _relax(sites, fixed, ground)
    free = list(range(len(sites)))
    for marker in layout.of_kind(Kind.OBJECTIVE):
        gaps = distances(np.vstack([sites[free], fixed]), np.array([marker.centre]))[:, 0]
        if free and (nearest := int(gaps.argmin())) < len(free):
            index = free.pop(nearest)
            pull = max(0, 1 - _BESIDE_OBJECTIVES / max(gaps[nearest], 1))
            sites[index] += (marker.centre - sites[index]) * pull
    return [(x, y) for x, y in sites.tolist()]


def _relax(sites: Array, fixed: Array, ground: Array) -> None:
    """Moves each site to the middle of the `ground` that is nearer to it than to any other."""
    nearest = distances(np.vstack([sites, fixed]), ground).argmin(axis=0)
    for index in set(nearest[nearest < len(sites)].tolist()):
        sites[index] = ground[nearest == index].mean(axis=0)


def _spread_sites(layout: Layout, count: int, chance: Random) -> list[Point]:
    """Returns points that each lie in the middle of their own share of the table, among the terrain.

    On a bare table they come in opposite pairs.
    """
    size = (layout.table.width, layout.table.depth)
    ground = draw_shares(chance, _SAMPLES, 2) * size
    fixed = np.reshape([piece.centre for piece in list_counted_terrain(layout)], (-1, 2))
    sites = np.empty((0, 2))
    for _ in range(count):
        few, taken = ground[chance.sample(range(_SAMPLES), 12)], np.vstack([fixed, sites])
        loneliest = few[distances(few, taken).min(axis=1, initial=np.inf).argmax()]
        sites = np.vstack([sites, loneliest])
    pairs = 0 if len(fixed) else count // 2
    for _ in range(_RELAXATIONS if count else 0):
        sites = _pair_up(sites, pairs, size)
        _relax(sites, fixed, ground)
    return [(x, y) for x, y in _pair_up(sites, pairs, size).tolist()]


def _pair_up(sites: Array, pairs: int, size: Point) -> Array:
    """Returns as many sites: the first `pairs`, those opposite, and the table's middle for an odd one."""
    if not pairs:
        return sites
    return np.vstack([sites[:pairs], size - sites[:pairs], np.divide(size, 2)])[: len(sites)]


def find_bare_objectives(board: Layout) -> list[Piece]:
    """Returns the objectives that have no terrain near, in a game that gathers it round them."""
    markers = board.of_kind(Kind.OBJECTIVE) if game_of(board).turns.habit == "scenario" else []
    terrain = [piece.footprint for piece in list_counted_terrain(board)]
    return [
        marker
        for marker in markers
        if not shapely.dwithin(marker.footprint, terrain, _BESIDE_OBJECTIVES).any()
    ]


def choose_site(
    board: Layout, piece: Piece, sites: Sequence[Point], wanted: Point | None, chance: Random
) -> Point:
    """Returns the site nearest to `wanted`, or else one far from the others of the piece's kind.

    Round a scenario, the first piece that blocks sight takes the middle.
    """
    game = game_of(board)
    if game.turns.habit == "scenario" and blockers_of(piece, game):
        is_first = not any(blockers_of(other, game) for other in board.terrain)
        wanted = board.table.centre if is_first else wanted
    if wanted:
        return min(sites, key=lambda site: math.dist(site, wanted))
    alike = [other.centre for other in board.of_kind(piece.kind)]

    def score(site: Point) -> float:
        return min((math.dist(site, other) for other in alike), default=0) + chance.uniform(0, 6)

    return max(sites, key=score)


def close_gaps(board: Layout, ids: Sequence[str], rulebook: Rulebook, chance: Random) -> Layout:
    """Returns the board with some of these pieces drawn toward any gap that the game finds too wide."""
    allowed = find_widest_gap_allowed(board)
    for _ in range(_NUDGES if allowed and ids else 0):
        middle, across = guidelines.find_widest_gap(board.table, tuple(list_counted_terrain(board)))
        if (excess := across - allowed + 0.1) <= 0:
            break
        movable, point = (piece for piece in board.pieces if piece.id in ids), shapely.Point(middle)
        piece = chance.choice(
            sorted(movable, key=lambda piece: piece.footprint.distance(point))[:3]
        )
        at, share = (
            np.array([piece.x, piece.y]),
            min(2, excess + 1) / math.dist(piece.centre, middle),
        )
        nudged = Poses.at(at + np.rint((middle - at) * share), piece.angle)
        snapped = snap_poses(board.table, list_tape_points(piece), nudged, QUARTER)
        placer = make_lenient_placer(Room.under_rules(rulebook, board, piece), piece)
        if found := placer.find_place(piece, Poses.join([snapped, nudged])):
            board = board.with_pieces([found])
    return board
