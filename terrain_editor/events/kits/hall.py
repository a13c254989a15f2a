"""Holds a room's tables together with the terrain that may be shared among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from terrain_editor.events.kits.needs import Classes, Need, list_set_needs
from terrain_editor.library.classes import keep_classed_items
from terrain_editor.library.kit_choice import USUAL_COVERAGE, wanted_coverage
from terrain_editor.library.kits import Kit, contents_by_box, total_area, usable_items
from terrain_editor.model import Game, Item, Kind, KitLine, Table, TerrainError
from terrain_editor.model.collection import tally

LEAST = 15
"""The least percentage of a table that terrain must cover, unless the game's own set is sparse."""


class TooLittleTerrainError(TerrainError):
    """The collection cannot serve so many tables. The message says what is missing."""


def least_coverage(game: Game) -> int:
    """Returns the percentage of a table below which there is too little terrain for the game."""
    return min(LEAST, round(wanted_coverage(game) * LEAST / USUAL_COVERAGE))


@dataclass(frozen=True)
class Hall:
    """Tables, the collection that they are to share, and what the organiser asks of their kits."""

    items: Sequence[Item]
    tables: Sequence[Table]
    classes: Classes
    least: float
    """The percentage of a table below which there is too little terrain."""
    in_pairs: bool = False
    is_one_map: bool = False
    """Whether the kits must all be able to follow one map."""
    kit: Sequence[KitLine] = ()

    @property
    def game(self) -> Game:
        """Gives the game that is played."""
        return self.classes.game

    @cached_property
    def terrain(self) -> list[Item]:
        """Gives the items that can be laid out in this game. Crates are not among them."""
        return usable_items(keep_classed_items(self.game, self.items))

    @cached_property
    def crates(self) -> list[Item]:
        """Gives the collection's crates, which go on a table only where they are asked for."""
        return [item for item in self.items if item.kind is Kind.CRATE and item.quantity]

    @cached_property
    def free(self) -> Kit:
        """Gives the terrain that may go on any table, without its boxes."""
        return count_free(self.terrain)

    @cached_property
    def residents(self) -> list[Kit]:
        """Gives, for each table, the terrain that the collection says must stay on it."""
        return count_residents(self.terrain, len(self.tables))

    @cached_property
    def all_free(self) -> Kit:
        """Gives the free terrain together with the crates that may go on any table."""
        return self.free + count_free(self.crates)

    @cached_property
    def all_residents(self) -> list[Kit]:
        """Gives, for each table, the terrain and the crates that must stay on it."""
        return count_residents([*self.terrain, *self.crates], len(self.tables))

    @cached_property
    def owned(self) -> Kit:
        """Gives the free terrain together with the residents."""
        return self.free + tally(item for item in self.terrain if item.table)

    @cached_property
    def set_needs(self) -> dict[Table, list[Need]]:
        """Gives the game's set for each size of table."""
        return {
            size: list_set_needs(self.classes, size, self.in_pairs, self.owned)
            for size in dict.fromkeys(self.tables)
        }

    def list_coverages(self, dealt: Sequence[Kit]) -> list[float]:
        """Returns the percentage of each table that its residents and what it is dealt cover."""
        return [
            100 * total_area((kit + residents).elements()) / table.area
            for kit, residents, table in zip(dealt, self.residents, self.tables, strict=True)
        ]


def count_free(items: Sequence[Item]) -> Kit:
    """Counts those of the items that stay on no table, without their boxes."""
    return sum(contents_by_box(item for item in items if not item.table).values(), Kit())


def count_residents(items: Sequence[Item], table_count: int) -> list[Kit]:
    """Counts, for each table, those of the items that stay on it."""
    residents = [item for item in items if item.table]
    numbers = range(1, table_count + 1)
    return [tally(item for item in residents if item.table == number) for number in numbers]
