"""The source of pieces: what a procedure may take for this board."""

from collections.abc import Iterable

from terrain_editor.model.layout import Layout
from terrain_editor.model.terrain import Kind
from terrain_editor.model.theme import Result, Variety
from terrain_editor.rules.settings import WITHOUT
from terrain_editor.rules.themes import theme_of


class Shelf:
    def __init__(self, layout: Layout) -> None:
        self.theme = theme_of(layout)
        self._missing = WITHOUT.kinds(layout)

    def stocked(self, wanted: Iterable[Variety]) -> list[Variety]:
        """What the players have of these varieties."""
        return [variety for variety in wanted if variety.kind not in self._missing]

    def for_result(self, result: Result) -> list[Variety]:
        return self.stocked(self.theme.pieces[key] for key in result.pieces)

    def of_kind(self, *kinds: Kind) -> list[Variety]:
        return self.stocked(each for each in self.theme.pieces.values() if each.kind in kinds)

    def themed(self, wanted: Iterable[Variety]) -> list[Variety]:
        """A rule set's own varieties, as far as the players have them, in the theme's dress."""
        return self.stocked(map(self._dressed, wanted))

    def _dressed(self, variety: Variety) -> Variety:
        if (
            variety.kind not in (Kind.HILL, Kind.WOOD, Kind.LAKE, Kind.RUIN)
            or variety.look
            or variety.colour
        ):
            return variety
        model = next(
            (each for each in self.theme.pieces.values() if each.kind is variety.kind), variety
        )
        return variety.but(look=model.look, colour=model.colour)
