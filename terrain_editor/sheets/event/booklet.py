"""The players' booklet: each round's mission and map, and what the terrain does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from terrain_editor.editing import battle
from terrain_editor.files.exchange.published import lettered, published_layout
from terrain_editor.library.games import game_of
from terrain_editor.model import Event, EventTable, Layout
from terrain_editor.model.base.english import isolated, shortened
from terrain_editor.sheets.event import contents
from terrain_editor.sheets.extras import Extras
from terrain_editor.sheets.key import key
from terrain_editor.sheets.map.table_map import TableMap
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import HEADING, SMALL, STRONG, Block
from terrain_editor.sheets.paper.printing import Paper, Section
from terrain_editor.sheets.setup_sheet import setup_sheet

_MAPS_TO_A_PAGE = 6
_FOR_PLAYERS = Extras(for_players=True)


def booklet(event: Event, rounds: Sequence[int], paper: Paper) -> Iterator[Section]:
    yield _front(event, rounds, paper.text_width)
    for index in (index for index in rounds if not event.rounds[index].letters):
        if not event.rounds[index].is_shared and len(event.builds(index)) > 1:
            for start in range(0, len(event.tables), _MAPS_TO_A_PAGE):
                yield _small_maps(event, event.tables[start:][:_MAPS_TO_A_PAGE], index, paper)
            continue
        for build in contents.room_maps(event, index):
            title = event.heading(contents.where(event, build), index + 1)
            page = setup_sheet(build.board.layout, paper, _FOR_PLAYERS, title)
            yield replace(page, subtitle=_subtitle(event, index))
    for each in lettered("".join(event.rounds[index].letters for index in rounds)):
        layout = published_layout(each.id).but(unit=event.tables[0].boards[0].layout.unit)
        yield setup_sheet(layout, paper, _FOR_PLAYERS)


def rounds_table(event: Event, rounds: Sequence[int], width: float) -> list[Block]:
    widths = (40, (width - 40) * 0.35, (width - 40) * 0.65)
    header = flow.row(flow.cells(("Round", "Mission", "Map"), widths, STRONG))
    rows = (
        (str(i + 1), isolated(shortened(event.rounds[i].mission, 100)), contents.map_name(event, i))
        for i in rounds
    )
    shaded = (flow.row(flow.cells(row, widths), n % 2 == 0, header) for n, row in enumerate(rows))
    return [flow.heading("The rounds", width), header, *shaded, Block(6)]


def rulings(layouts: Sequence[Layout], width: float) -> list[Block]:
    """For all the terrain on these boards."""
    pieces = {piece.name: piece for layout in layouts for piece in layout.terrain}
    return key(layouts[0].but(pieces=tuple(pieces.values())), width)


def _subtitle(event: Event, index: int) -> str:
    return f"Players' booklet · {contents.round_text(event, index)}"


def _front(event: Event, rounds: Sequence[int], width: float) -> Section:
    layouts = [table.boards[index].layout for table in event.tables for index in rounds]
    notes = (flow.paragraph(isolated(note), width, SMALL) for note in game_of(layouts[0]).notes)
    blocks = [
        *rounds_table(event, rounds, width),
        flow.heading("Terrain rulings", width),
        *rulings(layouts, width),
        Block(4),
        *(line for note in notes for line in note),
    ]
    tables = event.tables[0].number if len(event.tables) == 1 else contents.ALL_TABLES
    title = event.heading(tables, rounds[0] + 1 if len(rounds) == 1 else contents.ALL_DAY)
    return Section(title, "Players' booklet", blocks, layouts[0].credit)


def _small_maps(event: Event, tables: Sequence[EventTable], index: int, paper: Paper) -> Section:
    half = paper.text_width / 2

    def chart(table: EventTable) -> Block:
        title = flow.paragraph(f"Table {table.number}", half, HEADING)
        layout = battle.as_set_up(table.boards[index].layout)
        picture = TableMap(layout, (), half, paper.text_height / 3 - 22)
        return flow.stacked([Block(4), *title, picture.block])

    first, last = tables[0].number, tables[-1].number
    return Section(
        title=event.heading(first if first == last else f"Tables {first}–{last}", index + 1),
        subtitle=_subtitle(event, index),
        blocks=flow.columns([chart(table) for table in tables], 2, paper.text_width),
        credit=tables[0].boards[index].layout.credit,
    )
