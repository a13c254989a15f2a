"""The computer plans all the turns that are left, so that the last piece still has room and the
board meets its game's guidelines. It plans again whenever a person has done something else.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Annotated

from msgspec import Meta

from terrain_editor.model import Count, Layout, Piece, Player, Value
from terrain_editor.model.base.value import Coordinate
from terrain_editor.placement.habits import rank_for_placing
from terrain_editor.rules.checks import guidelines
from terrain_editor.rules.checks.guidelines import features
from terrain_editor.rules.rulebook import Rulebook
from terrain_editor.rulesets.alternate.arranging import (
    Arranger,
    count_compromises,
    goes_in_pairs,
    has_habits,
)
from terrain_editor.rulesets.alternate.supply import Supply

_ATTEMPTS = 10
_HOPELESS = 3  # Attempts that all fall short by two pieces or more.
_DRAWS = 150


class Move(Value, frozen=True):
    item: Count
    x: Coordinate
    y: Coordinate
    angle: Annotated[float, Meta(ge=0, le=360)]

    def posed(self, piece: Piece) -> Piece:
        return piece.but(x=self.x, y=self.y, angle=self.angle)


@dataclass(frozen=True)
class Computer:
    layout: Layout
    rules: Rulebook
    players: Sequence[Player]
    """Who places, in turn from now on."""
    chance: Random

    def plan(self, first: int | None = None) -> tuple[Move, ...]:
        """`first` is an item that is already in hand."""
        tried: list[tuple[tuple[int, int, int], tuple[Move, ...]]] = []
        arranger = Arranger(self.layout, self.rules, self.players, self.chance)
        for attempt in range(_ATTEMPTS):
            picks, flaws = self._picks(first)
            board, placed = arranger.lay_out(picks, is_tight=attempt >= _ATTEMPTS // 2)
            unmet = sum(not tick.is_met for tick in guidelines.checklist(board))
            laid = (piece for piece in board.pieces if piece.id in placed)
            moves = tuple(Move(placed[each.id], each.x, each.y, each.angle) for each in laid)
            tried.append(
                ((len(picks) - len(moves), unmet, count_compromises(board, placed)), moves)
            )
            short, unmet, awkward = min(score for score, _ in tried)
            # More tries cannot mend what the set lacks, or what a person has placed.
            is_stuck = attempt >= _HOPELESS and (short > 1 or (flaws and not short))
            if not (short or unmet or (awkward and attempt < _HOPELESS)) or is_stuck:
                break
        return min(tried, key=lambda each: each[0])[1]

    def _picks(self, first: int | None) -> tuple[list[int], float]:
        """A varied choice, the large pieces early; and by how much it misses the guidelines."""
        supply, table, chance = Supply(self.layout), self.layout.table, self.chance
        samples = {index: supply.sample(index) for index in supply.left}
        weights = {index: supply.weight(index) for index in supply.left}
        down, in_pairs = features(self.layout), goes_in_pairs(self.layout)
        counted = [
            (
                each,
                {
                    p
                    for p in (*down, *samples.values())
                    if guidelines.is_counted(supply.game, each, p)
                },
            )
            for each in guidelines.guidelines_for(self.layout)
            if each.measure != "widest-gap"
        ]

        def draw() -> list[int]:
            picks = [] if first is None else [first]
            kinds = Counter(piece.kind for piece in (*down, *(samples[each] for each in picks)))
            left = Counter(supply.left) - Counter(picks)
            wanted = (
                chance.randint(*supply.due) - supply.done - sum(map(weights.__getitem__, picks))
            )
            while fitting := [each for each in +left if weights[each] <= wanted]:
                odds = [(left[each] / (1 + kinds[samples[each].kind])) ** 2 for each in fitting]
                unanswered = [each for each in fitting if in_pairs and picks.count(each) % 2]
                picks += unanswered[:1] or chance.choices(fitting, odds)
                left[picks[-1]] -= 1
                kinds[samples[picks[-1]].kind] += 1
                wanted -= weights[picks[-1]]
            return picks

        def flaws(picks: list[int]) -> float:
            pieces = [*down, *(samples[each] for each in picks)]
            figures = (
                (
                    each,
                    guidelines.figure_of(
                        each, [p for p in pieces if p in those], len(pieces), table
                    ),
                )
                for each, those in counted
            )
            return sum(
                guidelines.miss(each, figure) / max(1, each.least) for each, figure in figures
            )

        best = draw()
        for _ in range(_DRAWS):
            if not flaws(best):
                break
            best = min(best, draw(), key=flaws)
        held = first is not None
        best[held:] = self._in_order(best[held:], samples)
        return best, flaws(best)

    def _in_order(self, picks: list[int], samples: Mapping[int, Piece]) -> list[int]:
        if not has_habits(self.layout):
            return sorted(
                picks, key=lambda each: -samples[each].footprint.area * self.chance.uniform(0.6, 1)
            )
        picks = sorted(picks, key=lambda each: (rank_for_placing(self.layout, samples[each]), each))
        if not goes_in_pairs(self.layout):
            return picks
        # Like answers like. Of an odd number, the first goes in the middle.
        odd = [each for each, count in Counter(picks).items() if count % 2]
        pairs, middle = list((Counter(picks) - Counter(odd)).elements()), len(odd) % 2
        return [*odd[:middle], *pairs, *odd[middle:]]
