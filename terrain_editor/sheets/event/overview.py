"""The organiser's first pages: how to use the pack, the rounds, the tables and what to pack."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.editing import battle
from terrain_editor.model import Board, Event, EventTable
from terrain_editor.model.base.english import count_text, isolate_right_to_left
from terrain_editor.model.event import tables_text
from terrain_editor.sheets.book import style
from terrain_editor.sheets.book.listing import typeset_listing
from terrain_editor.sheets.event import contents, schedule
from terrain_editor.sheets.event.advice import list_cautions
from terrain_editor.sheets.measurements import count_terrain_things
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import STRONG, PageBlock
from terrain_editor.sheets.paper.printing import Paper, Section
from terrain_editor.sheets.wording import join_facts

_COLUMNS = {"Table": 60, "Size": 60, "Pieces": 40, "Covered": 50}
_CAUTION = Lettering(9, bold=True)
_SHORT_TABLE = 12  # Rows, up to which the list of tables is not split over pages.
_ROUNDS_SHARE = 0.32  # Of a page, which the list of rounds takes if it can.


def overview_section(event: Event, how: str, paper: Paper) -> Section:
    """Returns the pack's first page: `how` to use it, the rounds, and each table's boards."""
    width, indices = paper.text_width, range(len(event.rounds))
    round_width = (width - sum(_COLUMNS.values())) / len(indices)
    widths = [*_COLUMNS.values(), *(round_width for _ in indices)]
    titles = [*_COLUMNS, *(f"Round {index + 1}" for index in indices)]
    header = flow.table_row(flow.row_cells(titles, widths, STRONG))
    alike: dict[tuple[str, ...], list[int]] = defaultdict(list)
    boards = {id(board.layout): board for *_, board in event.boards()}
    judged = {key: _judge(board) for key, board in boards.items()}
    for table in event.tables:
        rounds = (
            "as published" if round_.letters else judged[id(board.layout)]
            for round_, board in zip(event.rounds, table.boards, strict=True)
        )
        alike[*_describe_table(table), *rounds].append(table.number)
    rows = [
        flow.table_row(
            flow.row_cells((tables_text(numbers).partition(" ")[2], *cells), widths),
            index % 2 == 0,
            header,
        )
        for index, (cells, numbers) in enumerate(alike.items())
    ]
    if len(rows) <= _SHORT_TABLE:
        rows = [flow.stack(rows)]
    blocks = [
        *([style.panel(how, width)] if how else []),
        *(line for text in list_cautions(event) for line in flow.paragraph(text, width, _CAUTION)),
        *_typeset_rounds(event, paper),
        style.section_heading("The tables", width),
        replace(header, keeps_with_next=True),
        *rows,
    ]
    size = f"{count_text(len(event.tables), 'table')}, {count_text(len(indices), 'round')}"
    date = isolate_right_to_left(event.details.date)
    subtitle = join_facts("Overview", contents.describe_event(event), size, date)
    title = event.heading(contents.ALL_TABLES, contents.ALL_DAY)
    return Section(title, subtitle, blocks, event.tables[0].boards[0].layout.credit)


def run_together(event: Event, sections: Sequence[Section], paper: Paper) -> Section:
    """Returns the overview and the packing lists as one section, so that none leaves a page bare.

    Each after the first has its subtitle as a heading. Short lists alone are followed by the rounds.
    """
    first, *others = sections
    blocks = list(first.blocks)
    for section in others:
        heading, _, facts = section.subtitle.partition(" · ")
        blocks += [style.section_heading(heading, paper.text_width, facts), *section.blocks]
        first = replace(
            first, subtitle=first.subtitle.replace(" · ", f" and {heading.lower()} · ", 1)
        )
    if flow.stack(blocks).height < paper.text_height / 3:
        blocks += _typeset_rounds(event, paper)
    return replace(first, blocks=blocks)


def _typeset_rounds(event: Event, paper: Paper) -> list[PageBlock]:
    """Returns a heading, and a row for each round."""
    rows = [schedule.list_round(event, index) for index in range(len(event.rounds))]
    listing = typeset_listing(rows, paper.text_width, paper.text_height * _ROUNDS_SHARE)
    return [style.section_heading("The rounds", paper.text_width), *listing]


def _describe_table(table: EventTable) -> tuple[str, str, str]:
    """Returns a table's size, its count of pieces, and how much of it they cover in the first round."""
    first = battle.before_battle(table.boards[0].layout)
    return table.size.label, str(count_terrain_things(first)), f"{first.coverage:.0f}%"


def _judge(board: Board) -> str:
    """Returns whether a board is legal and fair."""
    if errors := contents.count_open_errors(board):
        return f"NOT LEGAL: {count_text(errors, 'error')}"
    if not board.score:
        return "edited, not measured"
    return "fair" if board.score.fair else "NOT FAIR"
