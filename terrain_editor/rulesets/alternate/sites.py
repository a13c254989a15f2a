"""Spreads sites evenly over the table and closes wide gaps, for a game that limits gaps."""

import math
from collections.abc import Sequence
from random import Random

import numpy as np
import shapely

from terrain_editor.model import Layout, Piece, Point
from terrain_editor.model.base.chance import draw_shares
from terrain_editor.model.base.geometry import Array, distances
from terrain_editor.placement.conventions import make_lenient_placer
from terrain_editor.placement.poses import Poses
from terrain_editor.placement.space.room import Room
from terrain_editor.placement.tape_marks import QUARTER, list_tape_points, snap_poses
from terrain_editor.rules.checks import guidelines
from terrain_editor.rules.checks.guidelines import list_counted_terrain
from terrain_editor.rules.rulebook import Rulebook

_SAMPLES = 1200
_RELAXATIONS = 6
_NUDGES = 60


def find_widest_gap_allowed(layout: Layout) -> float:
    """Returns the widest bare circle that the game's guidelines allow, or 0 if they set no limit."""
    limits = (
        guideline.most
        for guideline in guidelines.guidelines_for(layout)
        if guideline.measure == "widest-gap" and guideline.most
    )
    return min(limits, default=0)


def spread_sites(layout: Layout, count: int, chance: Random) -> list[Point]:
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
        nearest = distances(np.vstack([sites, fixed]), ground).argmin(axis=0)
        for index in set(nearest[nearest < count].tolist()):
            sites[index] = ground[nearest == index].mean(axis=0)
    return [(x, y) for x, y in _pair_up(sites, pairs, size).tolist()]


def _pair_up(sites: Array, pairs: int, size: Point) -> Array:
    """Returns as many sites: the first `pairs`, those opposite, and the table's middle for an odd one."""
    if not pairs:
        return sites
    return np.vstack([sites[:pairs], size - sites[:pairs], np.divide(size, 2)])[: len(sites)]


def choose_site(
    board: Layout, piece: Piece, sites: Sequence[Point], wanted: Point | None, chance: Random
) -> Point:
    """Returns the site nearest to `wanted`, or else one far from the others of the piece's kind."""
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
