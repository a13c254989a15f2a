"""Works out which items may still be taken, and how many pieces the table needs."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property

from terrain_editor.library import stock
from terrain_editor.library.classes import has_class_for, with_set_from_classes
from terrain_editor.library.games import game_of
from terrain_editor.library.pieces.design import Design
from terrain_editor.library.pieces.items import can_be_laid_out
from terrain_editor.library.resources import read_resource
from terrain_editor.library.sets import (
    build_set_piece,
    design_of,
    piece_count_range,
    piece_count_value,
    table_share,
)
from terrain_editor.model import Game, Item, Items, Layout, Piece, Value
from terrain_editor.rules.checks.guidelines import list_counted_terrain
from terrain_editor.rules.wishes import Wishes, wished_crowding, wishes_for
from terrain_editor.rulesets.alternate.settings import COUNT, VILLAGE_SIZE

_SHAPES = 1000  # More than a board has turns, so that no two seeds share an outline.
_OPEN, _CROWDED = 0.7, 1.25  # Times the usual number of pieces.


class _UsualSet(Value, frozen=True):
    count: tuple[int, int]
    pieces: Items


@cache
def _usual_set() -> _UsualSet:
    return read_resource("alternate.toml", _UsualSet)


@dataclass(frozen=True)
class Supply:
    """The items that may be taken: the collection's, the game's standard set, or our own."""

    layout: Layout

    @cached_property
    def game(self) -> Game:
        """The board's game, with a set from its classes if it has none, or else with our own."""
        game, usual = with_set_from_classes(game_of(self.layout), self.layout.table), _usual_set()
        if game.pieces or game.terrain:
            return game
        turns = game.turns if game.turns.count[1] else game.turns.but(count=usual.count)
        return game.but(pieces=usual.pieces, turns=turns)

    @cached_property
    def items(self) -> tuple[Item, ...]:
        """All the items, used or not. Moves and the game's state refer to them by index."""
        if self.layout.stock is not None:
            return self.layout.stock
        # A larger table, or a larger number, takes more of everything.
        share = max(1, table_share(self.game, self.layout.table), self.due[1] / self._set_size)
        wished = {kind: wish.least for wish in self.wishes.each for kind in wish.kinds}
        return tuple(
            item.but(quantity=max(math.ceil(item.quantity * share), wished.get(item.kind, 0)))
            for item in self.game.pieces
        )

    @cached_property
    def wishes(self) -> Wishes:
        """The numbers of pieces that the computer keeps to, when it plays alone."""
        return wishes_for(self.layout, VILLAGE_SIZE)

    @cached_property
    def left(self) -> dict[int, int]:
        """How many more there are of each item that can still be taken, by its index."""
        if self.layout.stock is None:
            names = Counter(piece.name for piece in self.layout.terrain)
            spare = {item: item.quantity - names[item.name] for item in self.items}
        else:
            spare = stock.count_remaining(self.layout, self.items)
        return {
            index: spare[item]
            for index, item in enumerate(self.items)
            if spare[item] > 0 and can_be_laid_out(item) and has_class_for(self.game, item)
        }

    @cached_property
    def due(self) -> tuple[int, int]:
        """The least and the most pieces that should go on the table."""
        if count := COUNT.of(self.layout):
            return count, count
        least, most = self.usually_due
        by_wish = {"open": max(1, round(least * _OPEN)), "crowded": math.ceil(most * _CROWDED)}
        count = by_wish.get(wished_crowding(self.layout), 0)
        return (count, count) if count else (least, most)

    @cached_property
    def usually_due(self) -> tuple[int, int]:
        """The least and the most pieces that the game puts on this table."""
        return piece_count_range(self.game, self.layout.table, self._set_size)

    @cached_property
    def done(self) -> int:
        """How many pieces are down, with large ones counting for more where the game says so."""
        return sum(
            piece_count_value(self.game, piece) for piece in list_counted_terrain(self.layout)
        )

    @cached_property
    def offered(self) -> list[int]:
        """The indices of the items that are left and would not make too many."""
        return [index for index in self.left if self.done + self.weight(index) <= self.due[1]]

    def weight(self, index: int) -> int:
        """Returns how many pieces the item with this index counts as."""
        turns = self.game.turns
        goes_by_size = turns.counts_double or turns.counts_treble
        return piece_count_value(self.game, self.sample(index)) if goes_by_size else 1

    def sample(self, index: int) -> Piece:
        """Returns the item with this index as a piece, in its usual shape."""
        return build_set_piece(self.layout, design_of(self.layout, self.items[index]))

    def design(self, index: int) -> Design:
        """Returns the design that the next piece has, if it is the item with this index."""
        copy = (
            (self.layout.progress.seed or 0) * _SHAPES + len(list_counted_terrain(self.layout)) + 1
        )
        return design_of(self.layout, self.items[index], copy)

    def piece(self, index: int) -> Piece:
        """Returns the item with this index as the next piece, with its own shape and id."""
        return build_set_piece(self.layout, self.design(index)).but(id=self.layout.fresh_ids()[0])

    @property
    def _set_size(self) -> int:
        """Returns how many pieces the game's set has in all; at least 1."""
        return max(1, sum(item.quantity for item in self.game.pieces))
