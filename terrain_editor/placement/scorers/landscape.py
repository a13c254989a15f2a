"""Scorers that make a board look like a place: a hamlet, open ground, and no crowded corner."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from terrain_editor.model import Kind, Piece, Point
from terrain_editor.model.base.geometry import Array
from terrain_editor.model.pieces.terrain import BUILT
from terrain_editor.placement.placer import Candidates, Scorer
from terrain_editor.placement.scenery.neighbours import find_hull

_CROWDING = np.array([[9.0, -9.0], [20.0, -14.0]])
"""Reaches in inches, each with the score for all the ground within about that being covered."""


def belongs_in_a_hamlet(piece: Piece) -> bool:
    """Tells whether the piece is a building, a ruin or a wall."""
    return piece.kind in BUILT or piece.kind is Kind.OBSTACLE


def at_the_hamlet(hamlet: Point) -> Scorer:
    """Returns a scorer that draws buildings and walls to a point, and keeps the rest a little off."""

    def score(candidates: Candidates) -> Array:
        weight = 2.5 if belongs_in_a_hamlet(candidates.piece) else -0.6
        return weight * _measure_nearness(candidates, hamlet, 11)

    return score


def off_open_ground(middles: Sequence[Point]) -> Scorer:
    """Returns a scorer that keeps terrain away from the middles of the open stretches."""

    def score(candidates: Candidates) -> Array:
        nearness = (_measure_nearness(candidates, middle, 7.5) for middle in middles)
        return -2.5 * sum(nearness, np.zeros(len(candidates.poses)))

    return score


def away_from_edges(candidates: Candidates) -> Array:
    """Prefers, gently, to have the piece's centre well away from the edges."""
    sides = candidates.to_edges
    return np.asarray(-1.3 * _fade(np.minimum(sides[:2], sides[2:]) ** 2, 7).sum(axis=0))


def uncrowded(weight: float) -> Scorer:
    """Returns a scorer that prefers the parts of the table with least terrain, near and far."""

    def score(candidates: Candidates) -> Array:
        others = [piece for piece in candidates.layout.terrain if not piece.parts[0].bends]
        squares = _square_distances(candidates, [piece.centre for piece in others])
        areas = np.array([_measure_bulk(piece) for piece in others])
        reaches, scores = _CROWDING.T
        covered = areas @ _fade(squares, reaches[:, None, None])
        # Near an edge there is less table to share, or the corners would always look emptiest.
        off_table = 1 + np.exp(candidates.to_edges * (-1.7 / reaches[:, None, None]))
        weights = weight * scores / (2 * np.pi * reaches**2)
        return np.asarray(weights @ (covered * off_table.prod(axis=1)))

    return score


@lru_cache(maxsize=2048)
def _measure_bulk(piece: Piece) -> float:
    """Returns the area of the piece's convex outline, which is the room that it takes up."""
    return find_hull(piece).area


def _measure_nearness(candidates: Candidates, point: Point, reach: float) -> Array:
    """Returns 1 for a pose at the point, falling to little beyond twice `reach`."""
    across, down = candidates.poses.x - point[0], candidates.poses.y - point[1]
    return _fade(across * across + down * down, reach)


def _square_distances(candidates: Candidates, points: Sequence[Point]) -> Array:
    """Returns the square of the distance from each point (rows) to each pose (columns)."""
    at = np.array(points, float).reshape(-1, 2)
    return np.asarray((candidates.poses.x - at[:, :1]) ** 2 + (candidates.poses.y - at[:, 1:]) ** 2)


def _fade(squares: Array, reach: float | Array) -> Array:
    """Turns squared distances into 1 at no distance, falling to little beyond twice `reach`."""
    return np.exp(squares * (-0.5 / reach**2))
