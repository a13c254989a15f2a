"""An event's pack: overview, packing lists, setup sheets, move sheets and the players' handout."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from terrain_editor.model.errors import TerrainError
from terrain_editor.model.event import Board, Event, EventTable
from terrain_editor.model.wording import counted, shortened
from terrain_editor.rules import registry
from terrain_editor.rules.deployment import deployment_maps
from terrain_editor.sheets import flow, wording
from terrain_editor.sheets.flow import HEADING, STRONG, Block
from terrain_editor.sheets.move_sheet import move_sheet
from terrain_editor.sheets.printing import Paper, Section
from terrain_editor.sheets.setup_sheet import setup_sheet
from terrain_editor.sheets.table_map import TableMap

_ALL_DAY = "All rounds"
_ALL_TABLES = "All tables"
_HOW = (
    "Pack each table from the box lists, and check it against its own list. "
    "Build round 1 from its setup sheet. Between rounds, use the “move only these” sheet. "
    "The maps at the end are for the players."
)
_OVERVIEW_COLUMNS = {"Table": 40, "Size": 60, "Pieces": 40, "Covered": 50}
_MAPS_TO_A_PAGE = 6
_Packing = Counter[tuple[str, str]]
"""How many of each thing, by box."""


def pack(
    event: Event, paper: Paper, table: int | None = None, round_: int | None = None
) -> Iterator[Section]:
    """All of it; or only what concerns one table, one round, or both."""
    tables = [each for each in event.tables if table in (None, each.number)]
    rounds = [index for index in range(len(event.rounds)) if round_ in (None, index + 1)]
    if not tables:
        raise TerrainError(f"The event has no table {table}.")
    if not rounds:
        raise TerrainError(f"The event has no round {round_}.")
    packing = {each.number: _packing(each) for each in tables} if round_ is None else {}
    if table is None and round_ is None:
        yield _overview(event, paper.text_width)
        yield from _box_lists(event, packing, paper.text_width)
    for each in tables:
        if round_ is None:
            yield _table_list(event, each, packing[each.number], paper.text_width)
        for index in rounds:
            title = event.heading(each.number, index + 1)
            yield setup_sheet(each.boards[index].layout, paper, title=title)
            if index:
                before, after = (board.layout for board in each.boards[index - 1 : index + 1])
                subtitle = f"Move only these, after round {index} · {map_name(event, index)}"
                yield Section(title, subtitle, move_sheet(before, after, paper), after.credit)
    for index in rounds:
        for start in range(0, len(tables), _MAPS_TO_A_PAGE):
            yield _handout(event, tables[start : start + _MAPS_TO_A_PAGE], index, paper)


def map_name(event: Event, index: int) -> str:
    plan = deployment_maps().get(event.rounds[index])
    return plan.name if plan else "The layout's own map"


def errors_on(board: Board) -> int:
    return sum(finding.is_open_error for finding in registry.check(board.layout))


def score_text(board: Board) -> str:
    if errors := errors_on(board):
        return f"NOT LEGAL: {counted(errors, 'error')}"
    if not (score := board.score):
        return "edited, not measured"
    return f"{'fair' if score.fair else 'NOT FAIR'}, {score.visible:.0f}% visible"


def _credit(table: EventTable) -> str:
    return table.boards[0].layout.credit


def _overview(event: Event, width: float) -> Section:
    rounds = [f"Round {index + 1}: {map_name(event, index)}" for index in range(len(event.rounds))]
    round_width = (width - sum(_OVERVIEW_COLUMNS.values())) / len(rounds)
    widths = [*_OVERVIEW_COLUMNS.values(), *(round_width for _ in rounds)]
    header = flow.row(flow.cells([*_OVERVIEW_COLUMNS, *rounds], widths, STRONG))
    rows = [
        flow.row(flow.cells(_overview_row(table), widths), shaded=index % 2 == 0, header=header)
        for index, table in enumerate(event.tables)
    ]
    introduction = flow.paragraph(event.name, width, HEADING) + flow.paragraph(_HOW, width)
    size = f"{counted(len(event.tables), 'table')}, {counted(len(rounds), 'round')}"
    return Section(
        title=event.heading(_ALL_TABLES, _ALL_DAY),
        subtitle=f"Overview · {size} · seed {event.seed}",
        blocks=[*introduction, Block(6), header, *rows],
        credit=_credit(event.tables[0]),
    )


def _overview_row(table: EventTable) -> list[str]:
    first = table.boards[0].layout
    facts = [str(table.number), table.size.label, str(len(first.terrain)), f"{first.coverage:.0f}%"]
    return facts + [score_text(board) for board in table.boards]


def _packing(table: EventTable) -> _Packing:
    """The most that any round needs of each thing."""
    needed: _Packing = Counter()
    for board in table.boards:
        needed |= Counter(
            (part.box, wording.thing(piece, part, board.layout.units))
            for piece in board.layout.pieces
            for part in piece.parts
            if not part.attached
        )
    return needed


def _lines_by_box(packing: _Packing) -> dict[str, list[str]]:
    lines = defaultdict(list)
    for (box, thing), count in sorted(packing.items()):
        lines[box].append(f"{count} × {thing}")
    return lines


def _table_list(event: Event, table: EventTable, packing: _Packing, width: float) -> Section:
    lines = _lines_by_box(packing)
    blocks = []
    for box in sorted(lines, key=lambda box: (not box, box)):
        title = f"From the box {shortened(box, 60)}" if box else "Also bring"
        blocks += [flow.heading(title, width), *flow.tick_list(lines[box], width, 2)]
    return Section(
        title=event.heading(table.number, _ALL_DAY),
        subtitle=f"Packing list · {table.size.label} · these pieces stay all day",
        blocks=blocks,
        credit=_credit(table),
    )


def _box_lists(event: Event, packing: dict[int, _Packing], width: float) -> Iterator[Section]:
    boxes: dict[str, dict[int, list[str]]] = defaultdict(dict)
    for number, things in packing.items():
        for box, lines in _lines_by_box(things).items():
            if box:
                boxes[box][number] = lines
    for box, tables in sorted(boxes.items()):
        blocks = [flow.stacked(flow.paragraph(f"Box: {box}", width, flow.TITLE))]
        for number, lines in tables.items():
            blocks += [flow.heading(f"To table {number}", width), *flow.tick_list(lines, width, 3)]
        subtitle = f"Packing list for the box {shortened(box, 80)}"
        yield Section(event.heading(_ALL_TABLES, _ALL_DAY), subtitle, blocks)


def _handout(event: Event, tables: list[EventTable], index: int, paper: Paper) -> Section:
    half = paper.text_width / 2

    def chart(table: EventTable) -> Block:
        title = flow.paragraph(f"Table {table.number}", half, HEADING)
        picture = TableMap(table.boards[index].layout, (), half, paper.text_height / 3 - 22)
        return flow.stacked([Block(4), *title, picture.block])

    first, last = tables[0].number, tables[-1].number
    which = first if len(tables) == 1 else f"Tables {first}–{last}"
    return Section(
        title=event.heading(which, index + 1),
        subtitle=f"Players' handout · {map_name(event, index)}",
        blocks=flow.columns([chart(table) for table in tables], 2, paper.text_width),
        credit=_credit(tables[0]),
    )
