"""Which parts of an event's pack are wanted, and what its pages call things."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from terrain_editor.library.deployment import maps_of
from terrain_editor.model import Board, Build, Event, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import counted, isolated, listed, shortened
from terrain_editor.model.base.errors import quoted
from terrain_editor.rulesets import registry

SECTIONS = {
    "overview": "Overview",
    "packing": "Packing lists",
    "sheets": "Setup sheets",
    "moves": "What moves between rounds",
    "booklet": "Players' booklet",
    "cards": "Table cards",
}
ALL_DAY, ALL_TABLES = "All rounds", "All tables"


@dataclass(frozen=True)
class Contents:
    sections: tuple[str, ...] = tuple(SECTIONS)
    table: int | None = None
    round: int | None = None
    """Its number."""
    every_table: bool = False
    """Whether each table gets its own copy of a sheet that several share."""

    def tables_of(self, event: Event) -> Event:
        """The event with only the tables that are wanted."""
        tables = tuple(each for each in event.tables if self.table in (None, each.number))
        if not tables:
            raise TerrainError(f"The event has no table {self.table}.")
        return event.but(tables=tables)

    def rounds_of(self, event: Event) -> list[int]:
        indices = [index for index in range(len(event.rounds)) if self.round in (None, index + 1)]
        if not indices:
            raise TerrainError(f"The event has no round {self.round}.")
        return indices


def web_address(typed: str) -> str:
    """As a phone's camera needs it, and with no fragment, since each card adds its own."""
    text = typed.strip().partition("#")[0]
    address = text if "://" in text or not text else f"https://{text}"
    try:
        parts = urlsplit(address)
        is_sound = parts.scheme in ("http", "https") and "." in (parts.hostname or "")
    except ValueError:
        is_sound = False
    if address and (not is_sound or len(address.encode()) > limits.NAME * 2):
        raise TerrainError(f"{quoted(typed)} is not a web address, such as club.example/gt.html.")
    return address.replace(" ", "%20")


def map_name(event: Event, index: int) -> str:
    if letters := event.rounds[index].letters:
        return f"Layout {listed(letters, 'or')}, by the players' dispositions"
    layout = event.tables[0].boards[index].layout
    plan = maps_of(layout).get(layout.deployment)
    published = layout.title if layout.credit else ""
    names = (shortened(published, 60), shortened(plan.name) if plan else "")
    return " · ".join(filter(None, names)) or "The layout's own map"


def round_text(event: Event, index: int) -> str:
    """Its mission and its map."""
    mission = isolated(shortened(event.rounds[index].mission, 60))
    return " · ".join(filter(None, (mission, map_name(event, index))))


def where(event: Event, build: Build) -> str:
    return ALL_TABLES if len(build.tables) == len(event.tables) > 1 else shortened(build.where, 28)


def room_maps(event: Event, index: int) -> list[Build]:
    """A shared round's map for each size of table, as the commonest kit builds it."""
    builds = sorted(event.builds(index), key=lambda build: len(build.tables))
    commonest = {build.tables[0].size: build.board for build in builds}
    return [
        Build(index, board, tuple(table for table in event.tables if table.size == size))
        for size, board in commonest.items()
    ]


def errors_on(board: Board) -> int:
    return sum(finding.is_open_error for finding in registry.check(board.layout))


def score_text(board: Board) -> str:
    if errors := errors_on(board):
        return f"NOT LEGAL: {counted(errors, 'error')}"
    if not (score := board.score):
        return "edited, not measured"
    return f"{'fair' if score.fair else 'NOT FAIR'}, {score.visible:.0f}% visible"
