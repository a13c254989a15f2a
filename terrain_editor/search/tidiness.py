"""Scorers that keep a searched board good to look at, and its moves few. They score in points of imbalance."""

import math

import numpy as np

from terrain_editor.model import Layout, Table
from terrain_editor.model.base.geometry import Array, distances
from terrain_editor.placement.placer import Candidates, Scorer, forbid
from terrain_editor.rules.checks.ground import measure_overhang
from terrain_editor.search.room.nudges import LEAST_MOVE

_FROM_EDGES = 3
_SPOTS = np.mgrid[0.15:0.85:5j, 0.2:0.8:4j].reshape(2, -1).T  # Where terrain is looked for.
_EACH_MOVE, _EACH_INCH_MOVED, _EACH_INCH_HUGGING, _EACH_INCH_BARE = 0.3, 0.01, 0.4, 1.0
_INCHES_LIKE_A_MOVE = 12


def prefer_tidy_places(candidates: Candidates) -> Array:
    """Scores each pose against where the piece lies: for keeping off the edges, filling bare ground,
    and not going far.
    """
    piece, table = candidates.piece, candidates.layout.table
    hugging = (_FROM_EDGES - candidates.edge_gaps.min(axis=0)).clip(0)
    hugging -= max(0, _FROM_EDGES + measure_overhang(piece, table))
    to_each = _measure_from_spots(table, np.vstack([(piece.x, piece.y), candidates.centres]))
    bareness = _average_gaps(np.minimum(to_each, _measure_gaps(candidates.layout)))
    upheaval = _EACH_MOVE + _EACH_INCH_MOVED * np.hypot(*(candidates.centres - piece.centre).T)
    untidiness = _EACH_INCH_HUGGING * hugging + _EACH_INCH_BARE * (bareness[1:] - bareness[0])
    return np.asarray(-upheaval - untidiness)


def measure_bareness(layout: Layout) -> float:
    """Returns how far it is from a typical spot to the nearest terrain, where far spots count most."""
    return float(_average_gaps(_measure_gaps(layout))[0])


def _measure_gaps(layout: Layout) -> Array:
    """Returns a column with each spot's distance to the nearest terrain, or infinity if there is none."""
    centres = np.reshape([piece.centre for piece in layout.terrain], (-1, 2))
    to_each = _measure_from_spots(layout.table, centres)
    return np.asarray(to_each.min(axis=1, keepdims=True, initial=np.inf))


def _measure_from_spots(table: Table, points: Array) -> Array:
    """Returns the distance from each spot of the table (rows) to each point (columns)."""
    return distances(_SPOTS * (table.width, table.depth), points)


def _average_gaps(gaps: Array) -> Array:
    """Returns the root mean square of each column, in which wide gaps count most."""
    return np.asarray(np.sqrt((gaps**2).mean(axis=0)))


def measure_upheaval(start: Layout, layout: Layout) -> float:
    """Counts the pieces that have moved since `start`, with one more for each foot that they went."""
    pairs = zip(start.pieces, layout.pieces, strict=True)
    shifts = (math.dist(old.centre, new.centre) for old, new in pairs if old != new)
    return sum(1 + shift / _INCHES_LIKE_A_MOVE for shift in shifts)


def prefer_little_upheaval(start: Layout, weight: float) -> Scorer:
    """Returns a scorer that takes off `weight` for each unit that a pose adds to `measure_upheaval`."""

    def score(candidates: Candidates) -> Array:
        piece = candidates.piece
        old = start.piece(piece.id) or piece
        spent = (old != piece) * (1 + math.dist(old.centre, piece.centre) / _INCHES_LIKE_A_MOVE)
        shifts = np.hypot(*(candidates.centres - old.centre).T)
        return np.asarray(weight * (spent - 1 - shifts / _INCHES_LIKE_A_MOVE))

    return score


def forbid_nudges(before: Layout) -> Scorer:
    """Returns a scorer that forbids a pose near to where any piece of the same name lay `before`."""

    def score(candidates: Candidates) -> Array:
        piece = candidates.piece
        were = [old.centre for old in before.terrain if old.name == piece.name]
        least = LEAST_MOVE + math.dist(piece.centre, (piece.x, piece.y)) + 0.2
        gaps = distances(candidates.centres, np.reshape(were, (-1, 2)))
        return forbid(gaps.min(axis=1, initial=np.inf) < least)

    return score
