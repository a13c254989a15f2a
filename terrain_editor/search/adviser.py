"""Suggests the move that promises most, among hundreds that it has estimated but not measured."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from terrain_editor.analysis.sight.survey import Survey
from terrain_editor.model import Layout, Piece
from terrain_editor.model.base.geometry import Array
from terrain_editor.placement.placer import Candidates, Scorer
from terrain_editor.search import moves
from terrain_editor.search.combining import ChosenPose, PieceOptions, Pricing, list_combinations
from terrain_editor.search.forecast.figures import GROUND
from terrain_editor.search.forecast.forecaster import Forecaster
from terrain_editor.search.forecast.ground import changes_the_ground
from terrain_editor.search.tidiness import prefer_tidy_places

_POSES_WITH_SIGHT, _POSES_WITHOUT = 63, 120
_MOST_KEPT = 8  # The options of so many pieces are remembered.
# After each of the first few looks, a move must promise to leave no more than this of the cost.
_HOPES = (0, 0, 0.2, 0.4, 0.6)
_WORTH_MEASURING = 0.8  # The same, until every piece has had a look.
_LEAST_GAIN = 0.1
_MOST_BUILT = 16  # So many combinations are checked exactly, before it looks at another piece.


@dataclass(frozen=True)
class Manner:
    """How a search moves pieces."""

    scorers: Sequence[Scorer] = ()
    """They judge a pose in points of imbalance, beside its tidiness."""
    spares_roads: bool = True
    is_thrifty: bool = False
    """Whether to compare many pieces before moving any, so that few move."""
    most_combined: int = 3
    """How many pieces may move in one suggestion."""


class Adviser:
    """Looks at one piece after another, and remembers what the moves of each would do.

    It advises on one board, or on several that have their own pieces in the same places. With no
    survey, it pays no heed to sight.
    """

    def __init__(
        self, survey: Survey | None, pricing: Pricing, chance: Random, manner: Manner
    ) -> None:
        self._forecaster, self._pricing = Forecaster(survey), pricing
        self._chance, self._manner = chance, manner
        self._options: dict[str, PieceOptions] = {}
        self._waiting: list[str] = []
        self._most_poses = _POSES_WITH_SIGHT if survey else _POSES_WITHOUT
        self._looks = 0

    def suggest(
        self,
        boards: Sequence[Layout],
        figures: Array,
        pieces: Sequence[Piece],
        is_allowed: Callable[[Layout], bool],
    ) -> Layout | None:
        """Looks at one of the first board's `pieces`, and returns that board with a promising move made.

        `figures` has a row for each board. It returns `None` if no move promises enough as yet.
        """
        self._options = {
            key: own for key, own in self._options.items() if boards[0].piece(key) == own.piece
        }
        pieces = self._list_telling(pieces, boards[0], figures)
        self._look_at(self._take_turn(pieces), boards)
        self._looks += 1
        if not self._options or (bar := self._set_bar(figures, len(pieces))) is None:
            return None
        options, most = list(self._options.values()), self._manner.most_combined
        promising = list_combinations(options, figures, self._pricing, bar, most)
        for combination in promising[:_MOST_BUILT]:
            if layout := self._build(boards[0], combination):
                for own, row in combination:
                    own.prices[row] = np.inf  # So it is not suggested twice.
                if is_allowed(layout):
                    self._looks = 0
                    return layout
        return None

    def _list_telling(
        self, pieces: Sequence[Piece], layout: Layout, figures: Array
    ) -> Sequence[Piece]:
        """Returns the pieces whose places bear on a figure that is amiss, or all if none does.

        Of two twins it gives one, since the other follows.
        """
        if layout.symmetry != "none":
            ids = {piece.id for piece in pieces}
            pieces = [piece for piece in pieces if piece.twin not in ids or piece.id <= piece.twin]
        ground = np.zeros_like(figures)
        ground[:, GROUND] = figures[:, GROUND]
        is_uneven = self._pricing(ground) > self._pricing(np.zeros_like(figures))
        blocking = self._forecaster.find_blocking_ids(layout)
        return [
            piece
            for piece in pieces
            if piece.id in blocking or (is_uneven and changes_the_ground(piece))
        ] or pieces

    def _take_turn(self, pieces: Sequence[Piece]) -> Piece:
        """Returns the next piece. Each has a turn, in random order, before any has another."""
        by_id = {piece.id: piece for piece in pieces}
        waiting = [key for key in self._waiting if key in by_id]
        self._waiting = waiting or self._chance.sample(list(by_id), len(by_id))
        return by_id[self._waiting.pop()]

    def _look_at(self, piece: Piece, boards: Sequence[Layout]) -> None:
        """Replaces what is known of a piece with new poses, and what they would do on each board."""
        self._options.pop(piece.id, None)
        placer = moves.make_placer(boards[0], piece, self._manner.spares_roads)
        poses = moves.propose_free_poses(
            placer.with_scorers(*self._manner.scorers), piece, boards[1:], self._chance
        )
        if not len(poses := poses.select(slice(self._most_poses))):
            return
        shifts = poses.shifts_from(piece)
        effects = [
            self._forecaster.forecast(board, board.piece(piece.id) or piece, shifts)
            for board in boards
        ]
        candidates = Candidates(placer.room, piece, poses)
        prices = -sum(scorer(candidates) for scorer in (prefer_tidy_places, *self._manner.scorers))
        self._options[piece.id] = PieceOptions(
            piece, poses, np.stack(effects, 1), np.asarray(prices)
        )
        if len(self._options) > _MOST_KEPT:
            del self._options[next(iter(self._options))]

    def _set_bar(self, figures: Array, piece_count: int) -> float | None:
        """Returns the cost that a move must promise to beat, or `None` if it is too soon to move."""
        if self._manner.is_thrifty and self._looks < min(piece_count, _MOST_KEPT):
            return None
        cost = float(self._pricing(figures))
        if self._looks < piece_count and self._looks <= len(_HOPES):
            return min(cost, cost * _HOPES[self._looks - 1] + _LEAST_GAIN)
        return cost * (_WORTH_MEASURING if self._looks < piece_count else 1) - _LEAST_GAIN

    def _build(self, layout: Layout, combination: Sequence[ChosenPose]) -> Layout | None:
        """Returns the layout with these moves made. If one has no room, it is ruled out instead."""
        for options, row in combination:
            moved = options.poses.apply(row, options.piece)
            after = np.isfinite(options.prices[row]) and moves.try_move(
                layout, options.piece, moved, self._manner.spares_roads
            )
            if not after:
                options.prices[row] = np.inf
                return None
            layout = after
        return layout
