"""The source of pieces: what a procedure may take for this board."""

from collections.abc import Iterable
from random import Random

from terrain_editor.library import stock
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
from terrain_editor.rules.settings import WITHOUT

_THEMED = (Kind.HILL, Kind.WOOD, Kind.LAKE, Kind.RUIN)


class Shelf:
    """The varieties that a procedure may take: the theme's, or those left in the collection."""

    def __init__(self, layout: Layout) -> None:
        self.theme = theme_of(layout)
        self._left = None if layout.stock is None else stock.count_remaining(layout, layout.stock)
        self._missing = WITHOUT.kinds(layout)

    def list_available(self, wanted: Iterable[Variety]) -> list[Variety]:
        """Returns what the players have of these varieties. With a collection, that is items of
        their kinds.
        """
        had = [variety for variety in wanted if variety.kind not in self._missing]
        if self._left is None:
            return had
        kinds = {variety.kind for variety in had}
        return [
            variety_of(item)
            for item, spare in self._left.items()
            if spare > 0 and item.kind in kinds
        ]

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
        had = self.list_available(self.theme.pieces[key] for key in result.pieces)
        return [variety for variety in had if self._makes_a_group(variety, result.group[0])]

    def of_kind(self, *kinds: Kind) -> list[Variety]:
        """Returns the varieties of these kinds that the players have."""
        return self.list_available(
            variety for variety in self.theme.pieces.values() if variety.kind in kinds
        )

    def list_in_theme(self, wanted: Iterable[Variety]) -> list[Variety]:
        """Returns a rule set's own varieties, as far as the players have them, in the theme's looks."""
        return self.list_available(map(self._with_theme_look, wanted))

    def _makes_a_group(self, variety: Variety, count: int) -> bool:
        """Tells whether there are enough of an owned building for a group, and small enough for one."""
        if count == 1 or not variety.item:
            return True
        group = usual_design(variety).but(buildings=count)
        return self.count_spare(variety) >= count and build(group).size <= LARGEST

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
