"""An event's pack: the sections that are wanted, in the order in which they are used."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from terrain_editor.editing import battle
from terrain_editor.events.room_maps import RoomMap, list_room_maps
from terrain_editor.library.games import game_title
from terrain_editor.model import Build, Event, EventTable, TerrainError
from terrain_editor.model.base.english import count_text, isolate_right_to_left, shorten
from terrain_editor.model.event import tables_text
from terrain_editor.sheets.event import contents
from terrain_editor.sheets.event.booklet import booklet_sections, rounds_table
from terrain_editor.sheets.event.cards import table_cards
from terrain_editor.sheets.event.contents import ALL_DAY, ALL_TABLES, PackContents
from terrain_editor.sheets.event.move_sheet import move_sheet
from terrain_editor.sheets.event.packing import packing_lists
from terrain_editor.sheets.event.room_sheet import room_sheet_content, split_by_table
from terrain_editor.sheets.measurements import count_terrain_things
from terrain_editor.sheets.pages.setup_sheet import typeset_sheet
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import HEADING, STRONG, PageBlock
from terrain_editor.sheets.paper.printing import Paper, Section
from terrain_editor.sheets.wording import join_facts

_HOW = (
    "Pack each table from the packing lists. Build round 1 from its setup sheet. "
    "Between rounds, use the “move only these” sheet. The booklet and the cards are for the players."
)
_OVERVIEW_COLUMNS = {"Table": 60, "Size": 60, "Pieces": 40, "Covered": 50}


def pack_sections(event: Event, paper: Paper, wanted: PackContents) -> Iterator[Section]:
    """Yields the wanted sections of an event's pack, or raises `TerrainError` if there are none.

    With one table or one round, only the pages that concern it are made.
    """
    sections = _wanted_sections(wanted.tables_of(event), wanted.rounds_of(event), paper, wanted)
    if not (first := next(sections, None)):
        raise TerrainError("Those sections have nothing to print for that table and round.")
    yield first
    yield from sections


def _wanted_sections(
    event: Event, rounds: list[int], paper: Paper, wanted: PackContents
) -> Iterator[Section]:
    """Yields each wanted section for all of `event`'s tables and the rounds at these indices."""
    sections, is_whole = wanted.sections, wanted.table is None and wanted.round is None
    if "overview" in sections and is_whole:
        yield _overview(event, paper.text_width)
    if "packing" in sections and wanted.round is None:
        yield from packing_lists(event, paper.text_width, by_box=is_whole)
    for room_map in _maps_to_print(event, rounds, wanted.every_table):
        if "sheets" in sections:
            yield typeset_sheet(room_sheet_content(event, room_map), paper)
        index = room_map.round
        if "moves" in sections and index and not event.rounds[index - 1].letters:
            for build in room_map.builds:
                yield from _move_sheets(event, build, paper)
    if "booklet" in sections:
        yield from booklet_sections(event, rounds, paper)
    if "cards" in sections:
        yield table_cards(event, rounds, paper)


def _maps_to_print(event: Event, rounds: Sequence[int], every_table: bool) -> list[RoomMap]:
    """Returns the maps that need a setup sheet, table by table.

    A round whose map the players choose has none, since they build it from the booklet.
    """
    set_rounds = [index for index in rounds if not event.rounds[index].letters]
    maps = [room_map for index in set_rounds for room_map in list_room_maps(event, index)]
    if every_table:
        maps = [own for room_map in maps for own in split_by_table(room_map)]
    return sorted(maps, key=lambda room_map: (room_map.tables[0].number, room_map.round))


def _build_title(event: Event, build: Build) -> str:
    """Returns the title of a page about one build: the event, its tables and its round."""
    return event.heading(contents.describe_build_tables(event, build), build.round + 1)


def _move_sheets(event: Event, build: Build, paper: Paper) -> Iterator[Section]:
    """Yields a sheet of moves to this build from each different board that its tables had before."""
    after, index = build.board.layout, build.round
    subtitle = f"Move only these, after round {index} · {contents.describe_round(event, index)}"
    for before in event.but(tables=build.tables).builds(index - 1):
        title = _build_title(event, build._replace(tables=before.tables))
        yield Section(title, subtitle, move_sheet(before.board.layout, after, paper), after.credit)


def _overview(event: Event, width: float) -> Section:
    """Returns the pack's first page: how to use it, the rounds, and each table's boards."""
    indices = range(len(event.rounds))
    round_width = (width - sum(_OVERVIEW_COLUMNS.values())) / len(indices)
    widths = [*_OVERVIEW_COLUMNS.values(), *(round_width for _ in indices)]
    titles = [*_OVERVIEW_COLUMNS, *(f"Round {index + 1}" for index in indices)]
    header = flow.table_row(flow.row_cells(titles, widths, STRONG))
    alike: dict[tuple[int, ...], list[EventTable]] = defaultdict(list)
    for table in event.tables:
        alike[tuple(id(board.layout) for board in table.boards)].append(table)
    rows = [
        flow.table_row(flow.row_cells(_overview_row(event, tables), widths), index % 2 == 0, header)
        for index, tables in enumerate(alike.values())
    ]
    size = f"{count_text(len(event.tables), 'table')}, {count_text(len(indices), 'round')}"
    layout = event.tables[0].boards[0].layout
    game = isolate_right_to_left(shorten(game_title(layout), 60))
    blocks = [
        *flow.paragraph(isolate_right_to_left(event.name), width, HEADING),
        *flow.paragraph(_HOW, width),
        PageBlock(6),
        *rounds_table(event, indices, width),
        flow.heading("The tables", width),
        header,
        *rows,
    ]
    subtitle = join_facts("Overview", game, size, f"seed {event.seed}")
    return Section(event.heading(ALL_TABLES, ALL_DAY), subtitle, blocks, layout.credit)


def _overview_row(event: Event, tables: list[EventTable]) -> list[str]:
    """Returns the overview's cells for some tables that have the same boards all day."""
    table = tables[0]
    first = battle.before_battle(table.boards[0].layout)
    numbers = tables_text(other.number for other in tables).partition(" ")[2]
    facts = [numbers, table.size.label, str(count_terrain_things(first)), f"{first.coverage:.0f}%"]
    return facts + [
        "as published" if round_.letters else contents.score_text(board)
        for round_, board in zip(event.rounds, table.boards, strict=True)
    ]
