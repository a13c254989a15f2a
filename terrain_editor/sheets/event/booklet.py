"""The players' booklet: each round's mission and map, and what the terrain does."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from terrain_editor.editing import battle
from terrain_editor.files.exchange.warhammer_40k.published import (
    entries_with_letters,
    published_layout,
)
from terrain_editor.library.games import game_of
from terrain_editor.library.missions.known import has_missions
from terrain_editor.model import Event, EventTable, Layout
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.sheets.content.key import write_key
from terrain_editor.sheets.content.sheet import map_content, sheet_content
from terrain_editor.sheets.event import contents
from terrain_editor.sheets.map.table_map import TableMap
from terrain_editor.sheets.pages.chapters import typeset_entries
from terrain_editor.sheets.pages.setup_sheet import typeset_sheet
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import HEADING, SMALL, STRONG, PageBlock
from terrain_editor.sheets.paper.printing import Paper, Section

_MAPS_TO_A_PAGE = 6


def booklet_sections(event: Event, rounds: Sequence[int], paper: Paper) -> Iterator[Section]:
    """Yields the booklet for the rounds at these indices: a front page, and then the maps.

    A map that the room shares gets a whole sheet. Tables with maps of their own get small ones.
    """
    yield _front_page(event, rounds, paper.text_width)
    for index in (index for index in rounds if not event.rounds[index].letters):
        if not event.rounds[index].is_shared and len(event.builds(index)) > 1:
            for start in range(0, len(event.tables), _MAPS_TO_A_PAGE):
                yield _small_maps(event, event.tables[start:][:_MAPS_TO_A_PAGE], index, paper)
            continue
        for build in contents.commonest_builds(event, index):
            title = event.heading(contents.describe_build_tables(event, build), index + 1)
            page = typeset_sheet(sheet_content(build.board.layout, "exact", title, True), paper)
            yield replace(page, subtitle=_subtitle(event, index))
    for entry in entries_with_letters("".join(event.rounds[index].letters for index in rounds)):
        layout = published_layout(entry.id).but(unit=event.tables[0].boards[0].layout.unit)
        yield typeset_sheet(sheet_content(layout, for_players=True), paper)


def rounds_table(event: Event, rounds: Sequence[int], width: float) -> list[PageBlock]:
    """Returns a heading and a table of the mission and map of each round at these indices.

    If the maps are real missions, it gives their set-up lines instead. An empty column is left out.
    """

    def column(describe: Callable[[Event, int], str]) -> list[str]:
        return [describe(event, index) for index in rounds]

    columns = {
        "Mission": column(contents.describe_round),
        "Set-up": column(contents.describe_setup),
    }
    share = 0.25
    if not any(columns["Set-up"]):
        named = [
            isolate_right_to_left(shorten(event.rounds[index].mission, 100)) for index in rounds
        ]
        maps = column(contents.describe_map)
        is_mission = has_missions(event.tables[0].boards[0].layout)
        alone = {"Mission" if is_mission else "Map": maps}
        columns, share = ({"Mission": named, "Map": maps}, 0.35) if any(named) else (alone, 1)
    widths = (40, (width - 40) * share, (width - 40) * (1 - share))[: 1 + len(columns)]
    header = flow.table_row(flow.row_cells(("Round", *columns), widths, STRONG))
    rows = []
    for place, index in enumerate(rounds):
        cells = flow.row_cells(
            (str(index + 1), *(texts[place] for texts in columns.values())), widths
        )
        rows.append(flow.table_row(cells, shaded=place % 2 == 0, header=header))
    return [flow.heading("The rounds", width), header, *rows, PageBlock(6)]


def terrain_key(layouts: Sequence[Layout], width: float) -> list[PageBlock]:
    """Returns one key for all the terrain on these boards."""
    pieces = {
        tuple((part.name, part.height, part.effects) for part in piece.parts): piece
        for layout in layouts
        for piece in layout.terrain
    }
    return typeset_entries(write_key(layouts[0].but(pieces=tuple(pieces.values()))), width)


def _subtitle(event: Event, index: int) -> str:
    """Returns the line under the title of a booklet page for the round at `index`."""
    return f"Players' booklet · {contents.describe_round(event, index)}"


def _front_page(event: Event, rounds: Sequence[int], width: float) -> Section:
    """Returns the booklet's first page: the rounds, what the terrain does, and the game's notes."""
    layouts = [table.boards[index].layout for table in event.tables for index in rounds]
    notes = (
        flow.paragraph(isolate_right_to_left(note), width, SMALL)
        for note in game_of(layouts[0]).notes
    )
    blocks = [
        *rounds_table(event, rounds, width),
        flow.heading("Terrain rulings", width),
        *terrain_key(layouts, width),
        PageBlock(4),
        *(line for note in notes for line in note),
    ]
    return Section(
        contents.page_title(event, rounds), "Players' booklet", blocks, layouts[0].credit
    )


def _small_maps(event: Event, tables: Sequence[EventTable], index: int, paper: Paper) -> Section:
    """Returns a page with a small map of each of these tables, in the round at `index`."""
    half, setup = paper.text_width / 2, contents.describe_setup(event, index)
    notes = flow.paragraph(setup, paper.text_width) if setup else []
    height = (paper.text_height - flow.stack(notes).height) / 3 - 22

    def titled_map(table: EventTable) -> PageBlock:
        title = flow.paragraph(f"Table {table.number}", half, HEADING)
        layout = battle.before_battle(table.boards[index].layout)
        picture = TableMap(map_content(layout.without_armies), half, height)
        return flow.stack([PageBlock(4), *title, picture.block])

    first, last = tables[0].number, tables[-1].number
    return Section(
        title=event.heading(first if first == last else f"Tables {first}–{last}", index + 1),
        subtitle=_subtitle(event, index),
        blocks=[*notes, *flow.side_by_side(list(map(titled_map, tables)), 2, paper.text_width)],
        credit=tables[0].boards[index].layout.credit,
    )
