"""An event's pack: the sections that are wanted, in the order in which they are used."""

from collections.abc import Iterator, Sequence

from terrain_editor.events.room_maps import RoomMap, list_room_maps
from terrain_editor.model import Event, TerrainError
from terrain_editor.model.base.work import stage
from terrain_editor.sheets.content.moves.changeover import follow_changeovers
from terrain_editor.sheets.event.advice import explain_pack
from terrain_editor.sheets.event.booklet import booklet_sections
from terrain_editor.sheets.event.cards import table_cards
from terrain_editor.sheets.event.contents import PackContents
from terrain_editor.sheets.event.move_sheet import setup_and_move_sheets
from terrain_editor.sheets.event.overview import overview_section, run_together
from terrain_editor.sheets.event.packing import packing_lists
from terrain_editor.sheets.event.room_sheet import split_by_table
from terrain_editor.sheets.paper.printing import Paper, Section


def pack_sections(event: Event, paper: Paper, wanted: PackContents) -> Iterator[Section]:
    """Yields the wanted sections of an event's pack, or raises `TerrainError` if there are none.

    With one table or one round, only the pages that concern it are made.
    """
    sections = _wanted_sections(event, wanted.rounds_of(event), paper, wanted)
    if not (first := next(sections, None)):
        raise TerrainError("Those sections have nothing to print for that table and round.")
    yield first
    yield from sections


def _wanted_sections(
    whole: Event, rounds: list[int], paper: Paper, wanted: PackContents
) -> Iterator[Section]:
    """Yields each wanted section for the wanted tables and the rounds at these indices."""
    event = wanted.tables_of(whole)
    sections, is_whole = wanted.sections, wanted.table is None and wanted.round is None
    with stage(0, 0.15, "Following the tables from round to round"):
        by_round = list(follow_changeovers(whole)) if "moves" in sections else []
    front = []
    with stage(0.15, 0.3, "The overview"):
        if "overview" in sections and is_whole:
            front.append(overview_section(event, explain_pack(event, sections, by_round), paper))
    with stage(0.3, 0.4, "The packing lists"):
        if "packing" in sections and wanted.round is None:
            front += packing_lists(event, paper.text_width, is_whole)
    if front:
        yield run_together(event, front, paper)
    with stage(0.4, 0.9):
        maps = _maps_to_print(event, rounds, wanted.every_table)
        yield from setup_and_move_sheets(whole, maps, by_round, wanted, paper)
    if "booklet" in sections:
        with stage(0.9, 0.95, "The booklet"):
            yield from booklet_sections(event, rounds, paper)
    if "cards" in sections:
        with stage(0.95, 1, "The table cards"):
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
