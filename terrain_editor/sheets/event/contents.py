"""Which parts of an event's pack are wanted, and what its pages call things."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from terrain_editor.events.room_maps import RoomMap
from terrain_editor.library.games import game_title
from terrain_editor.library.missions.known import mission_of
from terrain_editor.model import Board, Event, Layout, Round, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import isolate_right_to_left, join_words, shorten
from terrain_editor.model.base.errors import quote_input
from terrain_editor.model.base.work import allow_cancel
from terrain_editor.rulesets import registry
from terrain_editor.sheets.content.titles import (
    MapTitle,
    make_title,
    mission_name,
    own_title,
    tell_apart,
    title_as_edited,
)
from terrain_editor.sheets.wording import join_facts

SECTIONS = {
    "overview": "Overview",
    "packing": "Packing lists",
    "sheets": "Setup sheets",
    "moves": "Change-overs between rounds",
    "booklet": "Players' booklet",
    "cards": "Table cards",
}
SECTIONS_WITH_READINGS = ("sheets", "moves", "booklet")
ALL_DAY, ALL_TABLES = "All rounds", "All tables"


@dataclass(frozen=True)
class PackContents:
    """The sections, tables and rounds of an event's pack that are to be printed."""

    sections: tuple[str, ...] = tuple(SECTIONS)
    table: int | None = None
    round: int | None = None
    """The number of the only round that is wanted, counting from 1."""
    every_table: bool = False
    """Whether each table gets its own copy of a sheet that several share."""

    @property
    def has_readings(self) -> bool:
        """Tells whether any wanted section has something to measure."""
        return any(name in self.sections for name in SECTIONS_WITH_READINGS)

    def tables_of(self, event: Event) -> Event:
        """Returns the event with only the tables that are wanted."""
        tables = tuple(table for table in event.tables if self.table in (None, table.number))
        if not tables:
            raise TerrainError(f"The event has no table {self.table}.")
        return event.but(tables=tables)

    def rounds_of(self, event: Event) -> list[int]:
        """Returns the indices of the event's rounds that are wanted."""
        indices = [index for index in range(len(event.rounds)) if self.round in (None, index + 1)]
        if not indices:
            raise TerrainError(f"The event has no round {self.round}.")
        return indices


def normalise_web_address(typed: str) -> str:
    """Returns a typed address as a phone's camera needs it, and refuses one that is no web address.

    Any fragment is dropped, since each card adds its own.
    """
    text = typed.strip().partition("#")[0]
    address = text if "://" in text or not text else f"https://{text}"
    try:
        parts = urlsplit(address)
        is_sound = parts.scheme in ("http", "https") and "." in (parts.hostname or "")
    except ValueError:
        is_sound = False
    if address and (not is_sound or len(address.encode()) > limits.NAME * 2):
        raise TerrainError(
            f"{quote_input(typed)} is not a web address, such as club.example/gt.html."
        )
    return address.replace(" ", "%20")


def describe_setup(event: Event, index: int) -> str:
    """Returns the set-up line of the mission of the round at `index`, if it has one."""
    mission = mission_of(event.tables[0].boards[index].layout)
    is_known = mission and not event.rounds[index].letters
    return isolate_right_to_left(shorten(mission.notes, 300)) if mission and is_known else ""


def describe_event(event: Event) -> str:
    """Returns an event's game, and the size of its tables if they are all of one."""
    layout = event.tables[0].boards[0].layout
    is_one_size = all(table.size == layout.table for table in event.tables)
    game = isolate_right_to_left(shorten(game_title(layout), 60))
    return join_facts(game, f"{layout.table.label} tables" * is_one_size)


def describe_time(event: Event, index: int) -> str:
    """Returns the number of the round at `index`, with its time if it has one."""
    time = isolate_right_to_left(shorten(event.rounds[index].time))
    return join_facts(f"Round {index + 1}", time)


def describe_round(event: Event, index: int) -> str:
    """Returns the mission and the map of the round at `index`, on one line."""
    return title_rounds(event)[index].text


def title_rounds(event: Event) -> list[MapTitle]:
    """Returns each round's title. Rounds on different maps never have the same one."""
    titles, maps = [], list[Hashable]()
    for index, round_ in enumerate(event.rounds):
        if round_.letters:
            chosen = f"Layout {join_words(round_.letters, 'or')}, by the players' dispositions"
            titles.append(make_title(round_.mission, chosen))
            maps.append(None)
        else:
            boards = {id(table.boards[index]): table.boards[index].layout for table in event.tables}
            titles.append(_title_boards(round_, list(boards.values()), f"Map {index + 1}"))
            maps.append(event.tables[0].boards[index].layout.pieces)
    return tell_apart(titles, maps)


def title_map(event: Event, room_map: RoomMap) -> MapTitle:
    """Returns the title of one of a round's maps: the round's, unless the map has names of its own."""
    index, layout = room_map.round, room_map.layout
    title = title_rounds(event)[index]
    own = make_title(title_as_edited(layout), event.rounds[index].mission, mission_name(layout))
    names = own.text.split(" · ")
    return title if all(name in title.text for name in names) else own


def _title_boards(round_: Round, layouts: Sequence[Layout], otherwise: str) -> MapTitle:
    """Returns a round's title, from the organiser's word for it and the names that all its boards share."""
    titles, missions = (set(map(name, layouts)) for name in (own_title, mission_name))
    title, mission = (names.pop() if len(names) == 1 else "" for names in (titles, missions))
    return make_title(title, round_.mission, mission, otherwise=otherwise)


def describe_tables(event: Event, room_map: RoomMap) -> str:
    """Returns the tables that follow a map, in few enough words for a title."""
    is_whole_room = len(room_map.tables) == len(event.tables) > 1
    return ALL_TABLES if is_whole_room else shorten(room_map.where, 28)


def page_title(event: Event, rounds: Sequence[int] = ()) -> str:
    """Returns the title of a page that serves all of an event's tables, in the rounds at these indices."""
    tables = event.tables[0].number if len(event.tables) == 1 else ALL_TABLES
    return event.heading(tables, rounds[0] + 1 if len(rounds) == 1 else ALL_DAY)


def count_open_errors(board: Board) -> int:
    """Counts the errors on a board that the players have not agreed to."""
    allow_cancel()
    return sum(finding.is_open_error for finding in registry.check(board.layout))
