"""The source of pieces: what a procedure may take for this board."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from random import Random

from terrain_editor.library import stock
from terrain_editor.library.classes import (
    list_as_classes,
    list_barred_kinds,
    list_class_varieties,
    measure_size_share,
)
from terrain_editor.library.games import game_of
from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import (
    LARGEST,
    LONGEST_STRETCH,
    STRETCHES,
    random_stretches,
    usual_design,
)
from terrain_editor.library.pieces.items import variety_of
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout, RollResult, Variety
from terrain_editor.model.base import limits
from terrain_editor.model.pieces.terrain import BUILT
from terrain_editor.rules.play.dice import ways_to_roll
from terrain_editor.rules.settings import WITHOUT
from terrain_editor.rules.wishes import count_kinds, wishes_for

_THEMED = (Kind.HILL, Kind.WOOD, Kind.LAKE, Kind.RUIN)


class Shelf:
    """The varieties that a procedure may take: the theme's, or those left in the collection."""

    def __init__(self, layout: Layout, village_size: int = 0) -> None:
        """`village_size` is how many pieces make a village by the board's rules, if they heed that wish."""
        self.layout = layout
        self.theme = theme_of(layout)
        self.wishes = wishes_for(layout, village_size)
        self._down = count_kinds(layout.pieces if self.wishes.each else ())
        self.lacking = self.wishes.list_lacking(self._down)
        """The kinds of which more are wished for, in the order in which to try them."""
        self._left = None if layout.stock is None else stock.count_remaining(layout, layout.stock)
        self._game = game_of(layout)
        self._missing = WITHOUT.kinds(layout) | list_barred_kinds(self._game)

    def list_available(self, wanted: Iterable[Variety]) -> list[Variety]:
        """Returns what the players have of these varieties. With a collection, that is items of
        their kinds.
        """
        had = list(filter(self._has, wanted))
        if self._left is None:
            return had
        kinds = {variety.kind for variety in had}
        return [
            variety_of(item)
            for item, spare in self._left.items()
            if spare > 0 and item.kind in kinds
        ]

    def count_lacking(self) -> int:
        """Returns how many more pieces it takes to meet the wishes."""
        return self.wishes.count_lacking(self._down)

    def narrow_to_wished(self, offered: list[Variety]) -> list[Variety]:
        """Returns the offered varieties of the first kind that is still wished for, or else all."""
        kinds = {variety.kind for variety in offered}
        wished = next((kind for kind in self.lacking if kind in kinds), None)
        return [variety for variety in offered if wished in (None, variety.kind)]

    def pick_wished_roll(
        self, offers: Mapping[int, Sequence[Variety]], chance: Random
    ) -> int | None:
        """Returns one of the rolls that offer the next wished piece, or `None` if no wish needs one."""
        for kind in self.lacking:
            rolls = [roll for roll in offers if any(offer.kind is kind for offer in offers[roll])]
            if rolls:
                return chance.choices(rolls, [max(1, ways_to_roll(roll)) for roll in rolls])[0]
        return None

    def list_sizes(self, variety: Variety) -> tuple[Variety, ...]:
        """Returns the variety in each size that the players have, the smallest first."""
        return (variety,)

    def pick_size(self, variety: Variety, chance: Random) -> Variety:
        """Returns the variety in one of the sizes that the players have."""
        return variety

    def list_fences(self) -> list[Variety]:
        """Returns the obstacles that may come with a building. None do if a wish counts obstacles."""
        return [] if self.wishes.is_counted(Kind.OBSTACLE) else self.of_kind(Kind.OBSTACLE)

    def count_spare(self, variety: Variety) -> int:
        """Returns how many more of a variety there are."""
        return self._left.get(variety.item, 0) if self._left and variety.item else limits.QUANTITY

    def cut_stretches(
        self, variety: Variety, allowance: float, chance: Random
    ) -> tuple[float, ...]:
        """Returns the lengths of the obstacles that `allowance` inches of this variety come to."""
        if not variety.item:
            return random_stretches(allowance, chance)
        length = max(variety.item.width, variety.item.depth)
        if length > LONGEST_STRETCH:
            return ()
        return (length,) * min(int(allowance // length), self.count_spare(variety), STRETCHES)

    def for_result(self, result: RollResult) -> list[Variety]:
        """Returns the varieties that the players have for a result on the theme's dice table."""
        wanted = [self.theme.pieces[key] for key in result.pieces]
        had = self._list_as_classes(wanted)
        if list_barred_kinds(self._game).issuperset(variety.kind for variety in wanted):
            had = self.list_available(self._list_classes_off_the_table())
        return [variety for variety in had if self.makes_a_group(variety, result.group[0])]

    def of_kind(self, *kinds: Kind) -> list[Variety]:
        """Returns the varieties of these kinds that the players have."""
        return self._list_as_classes(
            variety for variety in self.theme.pieces.values() if variety.kind in kinds
        )

    def list_in_theme(self, wanted: Iterable[Variety]) -> list[Variety]:
        """Returns a rule set's own varieties, as far as the players have them, in the theme's looks."""
        return self.list_available(map(self._with_theme_look, wanted))

    def makes_a_group(self, variety: Variety, count: int) -> bool:
        """Tells whether there are enough of a building for a group of so many, and small enough for one.

        A kind that is wished for comes singly, so that its pieces can be counted at a glance.
        """
        if count == 1:
            return True
        if self.wishes.is_counted(variety.kind) or variety.kind in self.lacking:
            return False
        if self._game.terrain and (
            variety.kind not in BUILT or measure_size_share(self.layout.table) < 1
        ):
            return False
        smallest = self.list_sizes(variety)[0]
        if not smallest.has_fixed_size:
            return True
        group = usual_design(smallest).but(buildings=count)
        return self.count_spare(variety) >= count and build(group).size <= LARGEST

    def _list_as_classes(self, wanted: Iterable[Variety]) -> list[Variety]:
        """Returns what the players have of a theme's varieties, as their game's classes have them."""
        had = self.list_available(wanted)
        if self._left is not None or not self._game.terrain:
            return had
        sorts = (list_as_classes(self._game, self.layout.table, variety) for variety in had)
        return list(dict.fromkeys(chain.from_iterable(sorts)))

    def _list_classes_off_the_table(self) -> list[Variety]:
        """Returns a variety for each of the game's classes that no roll on the theme's table gives."""
        rolled = (self.theme.pieces[key].kind for row in self.theme.table for key in row.pieces)
        return list_class_varieties(self._game, self.layout.table, rolled)

    def _has(self, variety: Variety) -> bool:
        """Tells whether the players have this variety's kind, and want another of it."""
        kind = variety.kind
        return kind not in self._missing and self.wishes.allow_another(kind, self._down)

    def _with_theme_look(self, variety: Variety) -> Variety:
        """Returns the variety with the look and colour of the theme's own of its kind, unless it
        has any.
        """
        if variety.kind not in _THEMED or variety.look or variety.colour:
            return variety
        for model in self.theme.pieces.values():
            if model.kind is variety.kind:
                return variety.but(look=model.look, colour=model.colour)
        return variety
