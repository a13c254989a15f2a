"""What an organiser asks for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from terrain_editor.library.games import game_of
from terrain_editor.model import Items, Layout, Round, Table, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.errors import quoted
from terrain_editor.model.table import parse_table

Kits = Literal["equal", "boxes"]
Moves = Literal["none", "few", "all"]
USUAL_ROUNDS = (
    "dawn-of-war",
    "hammer-and-anvil",
    "tipping-point",
    "search-and-destroy",
    "crucible-of-battle",
    "sweeping-engagement",
)


@dataclass(frozen=True)
class RoundRequest:
    round: Round
    maps: tuple[Layout, ...] = ()
    """None, to generate it; the chosen one; or all that the round's `letters` stand for."""

    def named(self, mission: str, deployment: str) -> "RoundRequest":
        """Layouts that the players choose among keep their own deployment maps."""
        deployment = "" if self.round.letters else deployment
        named = self.round.but(mission=mission.strip()[: limits.NAME], deployment=deployment)
        return RoundRequest(named, self.maps)


@dataclass(frozen=True)
class Request:
    name: str
    seed: int
    rules: Layout
    """An empty board with the game, rule set, settings, theme and unit of generated maps."""
    sizes: tuple[Table, ...]
    """Of each table. A chosen map brings its own."""
    rounds: tuple[RoundRequest, ...]
    items: Items = ()
    """With none, every table is taken to have what its boards need."""
    kits: Kits = "equal"
    moves: Moves = "few"
    least: float | None = None
    """The coverage below which there is too little terrain."""

    @property
    def chosen_maps(self) -> list[Layout]:
        return [layout for each in self.rounds for layout in each.maps]

    @property
    def tables(self) -> tuple[Table, ...]:
        chosen = self.chosen_maps
        return (chosen[0].table,) * len(self.sizes) if chosen else self.sizes


def usual_rounds(rules: Layout) -> Sequence[str]:
    """The deployment maps that an event goes through, unless its organiser chooses."""
    return game_of(rules).deployments or USUAL_ROUNDS


def table_sizes(count: int, usual: Table, others: Sequence[str]) -> tuple[Table, ...]:
    """`others` are such as `3=8x4`."""
    sizes = [usual] * count
    for text in others:
        number, _, size = text.partition("=")
        if number.strip() not in map(str, range(1, count + 1)):
            raise TerrainError(
                f"Give a table's number and its size, such as 3=8x4, not {quoted(text)}."
            )
        sizes[int(number) - 1] = parse_table(size)
    return tuple(sizes)
