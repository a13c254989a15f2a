"""Which parts of an event's pack are wanted, and what its pages call things."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from terrain_editor.events.room_maps import RoomMap
from terrain_editor.library.missions.known import mission_of
from terrain_editor.model import Board, Build, Event, Layout, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import count_text, isolate_right_to_left, join_words, shorten
from terrain_editor.model.base.errors import quote_input
from terrain_editor.rulesets import registry
from terrain_editor.sheets.wording import join_facts

SECTIONS = {
    "overview": "Overview",
    "packing": "Packing lists",
    "sheets": "Setup sheets",
    "moves": "What moves between rounds",
    "booklet": "Players' booklet",
    "cards": "Table cards",
}
ALL_DAY, ALL_TABLES = "All rounds", "All tables"
_PLANNED_TITLE = re.compile(r" · (All tables|Tables? \d.*) · Round \d+$")


@dataclass(frozen=True)
class PackContents:
    """The sections, tables and rounds of an event's pack that are to be printed."""

    sections: tuple[str, ...] = tuple(SECTIONS)
    table: int | None = None
    round: int | None = None
    """The number of the only round that is wanted, counting from 1."""
    every_table: bool = False
    """Whether each table gets its own copy of a sheet that several share."""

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


def describe_map(event: Event, index: int) -> str:
    """Returns what the map of the round at `index` is called, or how the players choose it."""
    if letters := event.rounds[index].letters:
        return f"Layout {join_words(letters, 'or')}, by the players' dispositions"
    layout = event.tables[0].boards[index].layout
    deployment = mission_of(layout)
    published = shorten(layout.title, 60) if layout.credit else ""
    return (
        join_facts(published, shorten(deployment.name) if deployment else "")
        or "The layout's own map"
    )


def describe_setup(event: Event, index: int) -> str:
    """Returns the set-up line of the mission of the round at `index`, if it has one."""
    mission = mission_of(event.tables[0].boards[index].layout)
    is_known = mission and not event.rounds[index].letters
    return isolate_right_to_left(shorten(mission.notes, 300)) if mission and is_known else ""


def describe_round(event: Event, index: int) -> str:
    """Returns the mission and the map of the round at `index`, on one line."""
    mission = isolate_right_to_left(shorten(event.rounds[index].mission, 60))
    return join_facts(mission, describe_map(event, index))


def own_title(layout: Layout) -> str:
    """Returns the title that a board's author gave it, and not one that says where an event has it."""
    return "" if _PLANNED_TITLE.search(layout.title) else layout.title


def name_round(event: Event, index: int, layout: Layout) -> str:
    """Returns what the round at `index` is called where it is played on this board.

    That is the organiser's name for the mission, the board's title and its own mission, each once.
    """
    mission = mission_of(layout)
    names = (event.rounds[index].mission, own_title(layout), mission.name if mission else "")
    kept: list[str] = []
    for name in (shorten(name, 60) for name in names):
        if not any(name.casefold() in other.casefold() for other in kept):
            kept.append(name)
    return join_facts(*map(isolate_right_to_left, kept))


def describe_build_tables(event: Event, build: Build) -> str:
    """Returns the tables that have a build, in few enough words for a title."""
    return ALL_TABLES if len(build.tables) == len(event.tables) > 1 else shorten(build.where, 28)


def describe_tables(event: Event, room_map: RoomMap) -> str:
    """Returns the tables that follow a map, in few enough words for a title."""
    is_whole_room = len(room_map.tables) == len(event.tables) > 1
    return ALL_TABLES if is_whole_room else shorten(room_map.where, 28)


def page_title(event: Event, rounds: Sequence[int] = ()) -> str:
    """Returns the title of a page that serves all of an event's tables, in the rounds at these indices."""
    tables = event.tables[0].number if len(event.tables) == 1 else ALL_TABLES
    return event.heading(tables, rounds[0] + 1 if len(rounds) == 1 else ALL_DAY)


def commonest_builds(event: Event, index: int) -> list[Build]:
    """Returns a shared round's board for each size of table, as the commonest kit builds it."""
    builds = sorted(event.builds(index), key=lambda build: len(build.tables))
    commonest = {build.tables[0].size: build.board for build in builds}
    return [
        Build(index, board, tuple(table for table in event.tables if table.size == size))
        for size, board in commonest.items()
    ]


def count_open_errors(board: Board) -> int:
    """Counts the errors on a board that the players have not agreed to."""
    return sum(finding.is_open_error for finding in registry.check(board.layout))


def score_text(board: Board) -> str:
    """Returns a few words on whether a board is legal and fair, for a list of the tables."""
    if errors := count_open_errors(board):
        return f"NOT LEGAL: {count_text(errors, 'error')}"
    if not (score := board.score):
        return "edited, not measured"
    return f"{'fair' if score.fair else 'NOT FAIR'}, {score.visible:.0f}% visible"
