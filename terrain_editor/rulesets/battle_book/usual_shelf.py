"""The usual shelf: what Generate takes an ordinary club to have, where the user has listed nothing."""

import math
from collections import Counter
from functools import cached_property
from random import Random

from terrain_editor.library.classes import measure_size_share
from terrain_editor.library.games import game_of
from terrain_editor.library.pieces.design import STRETCHES
from terrain_editor.library.pieces.plain_sizes import list_plain_sizes, plain_sides, plain_size
from terrain_editor.model import Kind, Layout, Variety
from terrain_editor.model.base import limits
from terrain_editor.rules.play.shelf import Shelf
from terrain_editor.rules.settings import SHELF
from terrain_editor.rules.wishes import wished_crowding
from terrain_editor.rulesets.battle_book.checks import obstacle_length
from terrain_editor.rulesets.battle_book.settings import VILLAGE_SIZE

_USUAL_AREA = 72 * 48
_COUNTED_AS = {Kind.CRATER: Kind.ROUGH, Kind.BUNKER: Kind.BUILDING, Kind.STREAM: Kind.RIVER}
_CROWDED = 1.5  # A crowded table takes so many shelves.
_ODDS = (1, 3, 8)  # Of each size, the smallest first. People take the large pieces first.
_LARGE_PIECE = 75  # Square inches.
_TIGHT = 0.22  # If large pieces would cover more of the table than this, small ones are taken.


def shelf_for(layout: Layout) -> Shelf:
    """Returns the usual shelf if Generate is to keep to it, and else the theme's or the collection's."""
    is_usual = layout.stock is None and not layout.progress.people and SHELF.of(layout) == "usual"
    return (UsualShelf if is_usual else Shelf)(layout, VILLAGE_SIZE)


class UsualShelf(Shelf):
    """The theme's common varieties, in plain sizes, and only so many of each kind."""

    def count_spare(self, variety: Variety) -> int:
        """Returns how many more of a variety there are. Obstacles are counted by their shortest length."""
        kind = variety.kind
        if self.wishes.is_counted(kind) or kind in self.lacking:  # A wish goes beyond the shelf.
            return limits.QUANTITY
        spare = self._spare.get(_COUNTED_AS.get(kind, kind), limits.QUANTITY)
        return int(spare // plain_sides()[kind][0][0] if kind is Kind.OBSTACLE else spare)

    def list_sizes(self, variety: Variety) -> tuple[Variety, ...]:
        return list_plain_sizes(variety)

    def pick_size(self, variety: Variety, chance: Random) -> Variety:
        """Returns the variety in one of its plain sizes, mostly a large one unless room is short."""
        sizes, table = list_plain_sizes(variety), self.layout.table
        sizes = (
            tuple(size for size in sizes if plain_size(size) <= min(table.width, table.depth) / 3)
            or sizes[:1]
        )
        odds = _ODDS[-len(sizes) :]
        is_tight = self.wishes.count_lacking({}) * _LARGE_PIECE > _TIGHT * table.area
        if is_tight or wished_crowding(self.layout) == "open":
            odds = odds[::-1]
        return chance.choices(sizes, odds)[0]

    def cut_stretches(
        self, variety: Variety, allowance: float, chance: Random
    ) -> tuple[float, ...]:
        """Returns the plain lengths of obstacles that `allowance` inches come to, as far as any are left."""
        lengths = [length for length, _ in plain_sides()[Kind.OBSTACLE]]
        left = min(allowance, self.count_spare(variety) * lengths[0])
        stretches: list[float] = []
        while left >= lengths[0] and len(stretches) < STRETCHES:
            fitting = [length for length in lengths if length <= left]
            stretches += chance.choices(fitting, _ODDS[-len(fitting) :])
            left -= stretches[-1]
        return tuple(stretches)

    def _has(self, variety: Variety) -> bool:
        """Tells whether one of this variety is left. A rare one is had only if a wish needs it."""
        if variety.rare:
            alike = (other for other in self.theme.pieces.values() if other.kind is variety.kind)
            return variety.kind in self.lacking and all(other.rare for other in alike)
        return (
            super()._has(variety)
            and self.count_spare(variety) > 0
            and not self._is_second_landmark(variety)
        )

    def _is_second_landmark(self, variety: Variety) -> bool:
        """Tells whether it is a building that never comes in groups, such as a tower, and one is down.

        Nobody has three towers, unless the theme has no other buildings.
        """
        if variety.kind is not Kind.BUILDING:
            return False
        theme = self.theme
        grouped = [
            theme.pieces[key] for row in theme.table if row.group[1] > 1 for key in row.pieces
        ]
        is_landmark = variety not in grouped and any(
            other.kind is Kind.BUILDING for other in grouped
        )
        return is_landmark and any(
            piece.parts[0].name == variety.name for piece in self.layout.pieces
        )

    @cached_property
    def _spare(self) -> dict[Kind, float]:
        """How many more there are of each kind that the shelf limits, and how many inches of obstacles."""
        layout, held = self.layout, self.theme.shelf
        share = layout.table.area / _USUAL_AREA
        if game_of(layout).terrain:  # Its pieces are smaller on a small table, so it takes more.
            share /= measure_size_share(layout.table) ** 2
        share *= _CROWDED if wished_crowding(layout) == "crowded" else 1
        parts = [part for piece in layout.terrain for part in piece.parts if not part.attached]
        used = Counter(_COUNTED_AS.get(part.kind, part.kind) for part in parts)
        spare: dict[Kind, float] = {
            kind: max(min(1, count), math.floor(count * share + 0.5)) - used[kind]
            for kind, count in held.by_kind.items()
        }
        spare[Kind.RIVER] = held.rivers - used[Kind.RIVER]
        spare[Kind.OBSTACLE] = held.obstacles * share - obstacle_length(parts) + 0.01
        return spare
