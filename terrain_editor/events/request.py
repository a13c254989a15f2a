"""Defines what an organiser asks of an event and of each of its rounds."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from terrain_editor.library.games import game_of
from terrain_editor.model import EventDetails, Items, KitLine, Layout, Round, Table, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.errors import quote_input
from terrain_editor.model.event import Kits, Moves
from terrain_editor.model.table import parse_table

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
    """What an organiser asks of one round."""

    round: Round
    maps: tuple[Layout, ...] = ()
    """The chosen map, or all that the round's `letters` stand for. With none, one is generated."""

    def with_mission_and_deployment(self, mission: str, deployment: str) -> "RoundRequest":
        """Returns the request with this mission and deployment map.

        Layouts that the players choose among keep their own deployment maps.
        """
        deployment = "" if self.round.letters else deployment
        changed = self.round.but(mission=mission.strip()[: limits.NAME], deployment=deployment)
        return RoundRequest(changed, self.maps)


@dataclass(frozen=True)
class EventRequest:
    """All that an organiser asks of an event."""

    name: str
    seed: int
    rules: Layout
    """An empty board with the game, rule set, settings, theme and unit of generated maps."""
    sizes: tuple[Table, ...]
    """The size of each table. The size of a chosen map overrides them."""
    rounds: tuple[RoundRequest, ...]
    items: Items = ()
    """The club's collection. With none, every table is taken to have what its boards need."""
    kits: Kits = "equal"
    kit: tuple[KitLine, ...] = ()
    """What every table is to get. With none stated, that is the game's standard set."""
    moves: Moves = "few"
    details: EventDetails = field(default_factory=EventDetails)
    least: float | None = None
    """The percentage of coverage below which there is too little terrain; by default, the game's."""

    @property
    def chosen_maps(self) -> list[Layout]:
        """Returns the maps that the organiser has chosen, for all the rounds."""
        return [layout for asked in self.rounds for layout in asked.maps]

    @property
    def shares_collection(self) -> bool:
        """Returns whether the collection is dealt out by class, so that a stated kit has an effect."""
        return bool(self.items) and self.kits == "equal" and not self.chosen_maps

    @property
    def tables(self) -> tuple[Table, ...]:
        """Returns the size of each table: that of the chosen maps if there are any, or else `sizes`."""
        chosen = self.chosen_maps
        return (chosen[0].table,) * len(self.sizes) if chosen else self.sizes


def usual_round_deployments(rules: Layout) -> Sequence[str]:
    """Returns the keys of the missions that an event usually goes through, in turn.

    The game's group for events comes first, and plain maps last.
    """
    game = game_of(rules)
    keys = game.deployments or tuple(game.missions) or USUAL_ROUNDS
    own = {key: mission.group for key, mission in game.missions.items()}
    return sorted(keys, key=lambda key: (key not in own, own.get(key) != game.events.group))


def table_sizes(count: int, usual: Table, others: Sequence[str]) -> tuple[Table, ...]:
    """Returns the sizes of `count` tables: `usual`, but for `others` given like `3=8x4`."""
    sizes = [usual] * count
    for text in others:
        number, _, size = text.partition("=")
        if number.strip() not in map(str, range(1, count + 1)):
            raise TerrainError(
                f"Give a table's number and its size, such as 3=8x4, not {quote_input(text)}."
            )
        sizes[int(number) - 1] = parse_table(size)
    return tuple(sizes)
