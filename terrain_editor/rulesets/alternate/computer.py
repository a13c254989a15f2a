"""The computer plans all the turns that are left, so that the last piece still has room and the
board meets its game's guidelines. It plans again whenever a person has done something else.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Annotated

from msgspec import Meta

from terrain_editor.library.games import game_of
from terrain_editor.model import Count, Layout, Piece, Player, Value
from terrain_editor.model.base.value import Coordinate
from terrain_editor.placement.conventions import rank_for_placing
from terrain_editor.placement.markers import count_crowded_out
from terrain_editor.placement.rows import MANY_PIECES
from terrain_editor.rules.checks import guidelines
from terrain_editor.rules.checks.guidelines import is_counted, list_counted_terrain
from terrain_editor.rules.rulebook import Rulebook
from terrain_editor.rulesets.alternate.arranging import (
    Arranger,
    count_compromises,
    goes_in_pairs,
    has_own_piece_set,
)
from terrain_editor.rulesets.alternate.dense import rank_for_packing
from terrain_editor.rulesets.alternate.supply import Supply

_ATTEMPTS = 10
_HOPELESS = 3  # Attempts that all fall short by two pieces or more.
_JAMMED = 3  # With so many pieces left off a crowded table, only rows would do better.
_DRAWS = 150


class Move(Value, frozen=True):
    """One planned turn: which item of the supply goes down, and where."""

    item: Count
    x: Coordinate
    y: Coordinate
    angle: Annotated[float, Meta(ge=0, le=360)]

    def apply_to(self, piece: Piece) -> Piece:
        """Returns the piece where this move puts it."""
        return piece.but(x=self.x, y=self.y, angle=self.angle)


def _list_moves(board: Layout, items: Mapping[str, int]) -> tuple[Move, ...]:
    """Returns the moves that put down some of the board's pieces, given their items by their ids."""
    laid = (piece for piece in board.pieces if piece.id in items)
    return tuple(Move(items[piece.id], piece.x, piece.y, piece.angle) for piece in laid)


@dataclass(frozen=True)
class Computer:
    """The computer player, at one moment of the game."""

    layout: Layout
    rules: Rulebook
    players: Sequence[Player | None]
    """Whose the pieces are, in turn from now on."""
    chance: Random

    def plan(self, first: int | None = None) -> tuple[Move, ...]:
        """Returns the best of a few plans for all the turns that are left. `first` is an item in hand."""
        plans: dict[tuple[int, int, int], tuple[Move, ...]] = {}  # By what is wrong with them.
        arranger = Arranger(self.layout, self.rules, self.players, self.chance)
        for attempt in range(_ATTEMPTS):
            items, miss = self._choose_items(first)
            are_many = len(items) > MANY_PIECES
            if are_many and arranger.is_crowded_by(items):
                return _list_moves(*arranger.lay_out_in_rows(items))
            board, placed = arranger.lay_out(items, is_tight=attempt >= _ATTEMPTS // 2)
            moves = _list_moves(board, placed)
            left_off = len(items) - len(moves)
            if (are_many and left_off) or (left_off >= _JAMMED and arranger.is_crowded_by(items)):
                return max(moves, _list_moves(*arranger.lay_out_in_rows(items)), key=len)
            unmet = sum(not tick.is_met for tick in guidelines.make_checklist(board))
            unmet += count_crowded_out(board, self.rules, self.chance)
            plans.setdefault((left_off, unmet, count_compromises(board, placed)), moves)
            short, unmet, compromises = min(plans)
            # More tries cannot mend what the set lacks, or what a person has placed.
            is_stuck = attempt >= _HOPELESS and (short > 1 or (miss and not short))
            if not (short or unmet or (compromises and attempt < _HOPELESS)) or is_stuck:
                break
        return plans[min(plans)]

    def _choose_items(self, first: int | None) -> tuple[list[int], float]:
        """Returns a varied choice of items in order, and by how much it misses the game's guidelines."""
        supply, down = Supply(self.layout), list_counted_terrain(self.layout)
        samples = {item: supply.sample(item) for item in supply.left}
        counted = [
            (
                guideline,
                set(
                    filter(partial(is_counted, supply.game, guideline), (*down, *samples.values()))
                ),
            )
            for guideline in guidelines.guidelines_for(self.layout)
            if guideline.measure != "widest-gap"
        ]

        def measure_miss(items: list[int]) -> float:
            """Returns by how much these items and the pieces already down miss the guidelines in all."""
            pieces, miss = [*down, *(samples[item] for item in items)], 0.0
            for guideline, relevant in counted:
                those = [piece for piece in pieces if piece in relevant]
                figure = guidelines.figure_of(guideline, those, len(pieces), self.layout.table)
                miss += guidelines.measure_miss(guideline, figure) / max(1, guideline.least)
            return miss

        weights = {item: supply.weight(item) for item in supply.left}
        draw = partial(self._draw_items, supply, samples, weights, [] if first is None else [first])
        best = draw()
        for _ in range(_DRAWS):
            if not measure_miss(best):
                break
            best = min(best, draw(), key=measure_miss)
        held = first is not None
        best[held:] = self._order_items(best[held:], samples)
        return best, measure_miss(best)

    def _draw_items(
        self,
        supply: Supply,
        samples: Mapping[int, Piece],
        weights: Mapping[int, int],
        held: list[int],
    ) -> list[int]:
        """Returns the `held` items and random others, rather of kinds that are lacking, up to what is due."""
        items, in_pairs = list(held), goes_in_pairs(self.layout)
        kinds = Counter(piece.kind for piece in list_counted_terrain(self.layout))
        kinds.update(samples[item].kind for item in held)
        left = Counter(supply.left) - Counter(held)
        wanted = (
            self.chance.randint(*supply.due) - supply.done - sum(weights[item] for item in held)
        )
        spare = supply.due[1] - supply.done - sum(weights[item] for item in held) - wanted

        def appeal(item: int) -> float:
            """Keeps to a set's mix; but of a collection, prefers what fills most table for its count."""
            if self.layout.stock is None:
                return left[item]
            return math.sqrt(samples[item].footprint.area) / weights[item] ** 2

        def list_fitting() -> list[int]:
            """Returns the items that may come next: those of a wished kind, while any is lacking."""
            allowed = [
                item for item in +left if supply.wishes.allow_another(samples[item].kind, kinds)
            ]
            for kind in supply.wishes.list_lacking(kinds):
                wished = [
                    item
                    for item in allowed
                    if samples[item].kind is kind and weights[item] <= wanted + spare
                ]
                if wished:
                    return wished
            return [item for item in allowed if weights[item] <= wanted]

        while fitting := list_fitting():
            odds = [(appeal(item) / (1 + kinds[samples[item].kind])) ** 2 for item in fitting]
            unanswered = [item for item in fitting if in_pairs and items.count(item) % 2]
            [item] = unanswered[:1] or self.chance.choices(fitting, odds)
            items.append(item)
            left[item] -= 1
            kinds[samples[item].kind] += 1
            wanted -= weights[item]
        return items

    def _order_items(self, picks: list[int], samples: Mapping[int, Piece]) -> list[int]:
        """Returns the items in the order in which they should go down, mostly the largest first."""
        if game_of(self.layout).turns.habit == "dense":
            return sorted(picks, key=lambda item: rank_for_packing(samples[item]))
        if not has_own_piece_set(self.layout):
            return sorted(
                picks, key=lambda item: -samples[item].footprint.area * self.chance.uniform(0.6, 1)
            )
        picks = sorted(picks, key=lambda item: (rank_for_placing(self.layout, samples[item]), item))
        if not goes_in_pairs(self.layout):
            return picks
        # Like answers like. Of an odd number, the first goes in the middle.
        odd = [item for item, count in Counter(picks).items() if count % 2]
        pairs, middle = list((Counter(picks) - Counter(odd)).elements()), len(odd) % 2
        return [*odd[:middle], *pairs, *odd[middle:]]
