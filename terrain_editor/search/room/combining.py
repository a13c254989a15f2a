"""Finds moves that help when they are made together, though each was of no use alone.

A move that evens one measure on one table mostly upsets another. But what moves of different pieces
do roughly adds up, so hundreds of their combinations can be judged without measuring any.
"""

from itertools import chain

import numpy as np

from terrain_editor.model.base.geometry import Array
from terrain_editor.search.room.mover import Move

_MOST_KEPT = 70
_MOST_COMBINED = 3
_BEAM = 12  # So many of the best combinations are tried with one move more.
_APART = 1.2  # By so many times the aim, two boards' leads may differ at no cost.
_EACH_POINT_APART = 2
_HOPELESS = 6  # Points worse than now, from which a move is not worth measuring in full.
_WORTH_TRYING = 0.85  # The share of its unfairness that a combination must promise to stay under.


class MoveLedger:
    """Keeps a map's figures, and what each move that was tried and not made would do to them.

    The figures are each board's leads, which are to come within the `aims`, and last the untidiness.
    """

    def __init__(self, figures: Array, aims: Array) -> None:
        self._figures, self._aims = figures, aims
        self._effects: dict[Move, Array] = {}
        self._suggested: set[frozenset[Move]] = set()
        self._is_suggestion = False

    @property
    def unfairness(self) -> float:
        """Gives the points by which the leads are beyond their aims."""
        return float(self._measure_unfairness(self._figures))

    def is_better(self, figures: Array) -> bool:
        """Tells whether a map with these figures is to be preferred."""
        is_fair = not self._measure_unfairness(figures)
        return bool(is_fair or self._cost(figures) <= self._cost(self._figures))

    def is_hopeless(self, some_figures: Array) -> bool:
        """Tells whether a map is far worse by some of its figures alone, the rest being given as 0."""
        return bool(self._cost(some_figures) > self._cost(self._figures) + _HOPELESS)

    def take(self, move: Move, figures: Array) -> None:
        """Notes that a move is made. What was known of other moves of its pieces no longer holds."""
        self._figures, moved = figures, _ids_in(move)
        self._effects = {
            other: effect for other, effect in self._effects.items() if not moved & _ids_in(other)
        }

    def note_untaken(self, move: Move, figures: Array) -> None:
        """Notes what a move would have done, in case it helps together with others."""
        if not self._is_suggestion:
            self._effects[move] = figures - self._figures
        if len(self._effects) > _MOST_KEPT:
            del self._effects[next(iter(self._effects))]

    def suggest(self) -> Move:
        """Returns the most promising combination that is yet to be tried, as one move; or none.

        It never suggests two running, so that new moves keep coming in.
        """
        if self._is_suggestion or not self._effects:
            self._is_suggestion = False
            return ()
        bar = self._cost(self._figures) - (1 - _WORTH_TRYING) * self.unfairness
        for cost, combination in sorted(self._list_combinations(), key=lambda found: found[0]):
            if cost < bar and frozenset(combination) not in self._suggested:
                self._suggested.add(frozenset(combination))
                self._is_suggestion = True
                return tuple(chain(*combination))
        return ()

    def _list_combinations(self) -> list[tuple[float, list[Move]]]:
        """Returns the best few combinations of each length, with the cost that each promises."""
        moves, effects = list(self._effects), np.array(list(self._effects.values()))
        ids = [_ids_in(move) for move in moves]
        clashes = np.array([[bool(first & second) for second in ids] for first in ids])
        chosen = np.arange(len(moves))[:, None]
        found: list[tuple[float, list[Move]]] = []
        for _ in range(_MOST_COMBINED - 1):
            promised = (self._figures + effects[chosen].sum(axis=1))[:, None] + effects
            costs = np.where(clashes[chosen].any(axis=1), np.inf, self._cost(promised))
            rows, added = np.unravel_index(
                costs.argsort(axis=None, kind="stable")[:_BEAM], costs.shape
            )
            chosen = np.column_stack([chosen[rows], added])
            for cost, indices in zip(costs[rows, added].tolist(), chosen.tolist(), strict=True):
                found.append((cost, [moves[index] for index in indices]))
            if not (chosen := chosen[np.isfinite(costs[rows, added])]).size:
                break
        return found

    def _measure_unfairness(self, figures: Array) -> Array:
        """Returns the points by which the leads in each row of figures are beyond their aims.

        Boards that favour different sides cost more, since only some moves can bring them together.
        """
        leads = figures[..., :-1].reshape(*figures.shape[:-1], -1, len(self._aims))
        beyond = np.maximum(0, np.abs(leads) - self._aims).sum(axis=(-2, -1))
        apart = np.maximum(0, np.ptp(leads, axis=-2) - _APART * self._aims).sum(axis=-1)
        return np.asarray(beyond + _EACH_POINT_APART * np.minimum(apart, beyond))

    def _cost(self, figures: Array) -> Array:
        """Returns the unfairness and the untidiness of each row of figures."""
        return np.asarray(self._measure_unfairness(figures) + figures[..., -1])


def _ids_in(move: Move) -> set[str]:
    """Returns the ids of the pieces that a move is of."""
    return {piece.id for piece, _ in move}
