"""An event's pack: overview, packing lists, setup sheets, move sheets and the players' handout."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from terrain_editor.analysis.overlays import Overlay
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.event import Board, Event, EventTable
from terrain_editor.model.symmetry import are_alike
from terrain_editor.model.wording import counted, shortened
from terrain_editor.rules import registry
from terrain_editor.rules.deployment import deployment_maps
from terrain_editor.sheets import flow, wording
from terrain_editor.sheets.flow import HEADING, STRONG, Block, Cell
from terrain_editor.sheets.measurement_table import measurement_table
from terrain_editor.sheets.measurements import placements
from terrain_editor.sheets.printing import Paper, Section
from terrain_editor.sheets.setup_sheet import setup_sheet
from terrain_editor.sheets.table_map import TableMap

_ALL_DAY, _ALL_TABLES = "All rounds", "All tables"
_MAPS_TO_A_PAGE = 6
_Packing = Counter[tuple[str, str]]
"""How many of each thing, by box."""


def pack(
    event: Event, paper: Paper, table: int | None = None, round_: int | None = None
) -> Iterator[Section]:
    """All of it; or only what concerns one table, one round, or both."""
    tables = [each for each in event.tables if table in (None, each.number)]
    rounds = [index for index in range(len(event.rounds)) if round_ in (None, index + 1)]
    if not tables or not rounds:
        raise TerrainError(f"The event has no {f'round {round_}' if tables else f'table {table}'}.")
    packing = {each.number: _packing(each) for each in tables} if round_ is None else {}
    if table is None and round_ is None:
        yield _overview(event, paper.text_width)
        yield from _box_lists(event, packing, paper.text_width)
    for each in tables:
        if round_ is None:
            yield _table_list(event, each, packing[each.number], paper.text_width)
        for index in rounds:
            yield setup_sheet(
                each.boards[index].layout, paper, title=event.heading(each.number, index + 1)
            )
            if index:
                yield _move_sheet(event, each, index, paper)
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


def _credit(tables: list[EventTable]) -> str:
    return tables[0].boards[0].layout.credit


def _overview(event: Event, width: float) -> Section:
    each = (width - 190) / len(event.rounds)
    widths = (40, 60, 40, 50, *[each] * len(event.rounds))
    rounds = (f"Round {index + 1}: {map_name(event, index)}" for index in range(len(event.rounds)))
    header = flow.row(
        [
            Cell(text, room, STRONG)
            for text, room in zip(
                ("Table", "Size", "Pieces", "Covered", *rounds), widths, strict=True
            )
        ]
    )
    rows: list[Block] = []
    for table in event.tables:
        first = table.boards[0].layout
        texts = (
            str(table.number),
            table.size.label,
            str(len(first.terrain)),
            f"{first.coverage:.0f}%",
            *map(score_text, table.boards),
        )
        rows.append(
            flow.row(
                [Cell(text, room) for text, room in zip(texts, widths, strict=True)],
                len(rows) % 2 == 0,
                header,
            )
        )
    how = (
        "Pack each table from the box lists, and check it against its own list. Build round 1 from its setup "
        "sheet. Between rounds, use the “move only these” sheet. The maps at the end are for the players."
    )
    size = f"{counted(len(event.tables), 'table')}, {counted(len(event.rounds), 'round')}"
    summary = f"Overview · {size} · seed {event.seed}"
    blocks = [
        *flow.paragraph(event.name, width, HEADING),
        *flow.paragraph(how, width),
        Block(6),
        header,
        *rows,
    ]
    return Section(
        event.heading(_ALL_TABLES, _ALL_DAY), summary, blocks, _credit(list(event.tables))
    )


def _packing(table: EventTable) -> _Packing:
    """The most that any round needs of each thing."""
    needed: _Packing = Counter()
    for board in table.boards:
        layout = board.layout
        parts = [
            (piece, part) for piece in layout.pieces for part in piece.parts if not part.attached
        ]
        needed |= Counter(
            (part.box, wording.thing(piece, part, layout.units)) for piece, part in parts
        )
    return needed


def _table_list(event: Event, table: EventTable, packing: _Packing, width: float) -> Section:
    blocks = []
    for box in sorted({box for box, _ in packing}, key=lambda box: (not box, box)):
        lines = [
            f"{count} × {thing}" for (own, thing), count in sorted(packing.items()) if own == box
        ]
        blocks += [
            flow.heading(f"From the box {shortened(box, 60)}" if box else "Also bring", width),
            *flow.tick_list(lines, width, 2),
        ]
    return Section(
        event.heading(table.number, _ALL_DAY),
        f"Packing list · {table.size.label} · these pieces stay all day",
        blocks,
        _credit([table]),
    )


def _box_lists(event: Event, packing: dict[int, _Packing], width: float) -> Iterator[Section]:
    boxes: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for number, things in packing.items():
        for (box, thing), count in sorted(things.items()):
            if box:
                boxes[box][number].append(f"{count} × {thing}")
    for box, tables in sorted(boxes.items()):
        blocks = [
            block
            for number, lines in tables.items()
            for block in (
                flow.heading(f"To table {number}", width),
                *flow.tick_list(lines, width, 3),
            )
        ]
        yield Section(
            event.heading(_ALL_TABLES, _ALL_DAY),
            f"Packing list for the box {shortened(box, 80)}",
            [flow.stacked(flow.paragraph(f"Box: {box}", width, flow.TITLE)), *blocks],
        )


def _move_sheet(event: Event, table: EventTable, index: int, paper: Paper) -> Section:
    before, after, width = (
        table.boards[index - 1].layout,
        table.boards[index].layout,
        paper.text_width,
    )
    moved = [
        piece for piece in after.pieces if not any(are_alike(piece, old) for old in before.pieces)
    ]
    ids = {piece.id for piece in moved}
    found = [each for each in placements(after) if each.piece.id in ids]
    # An edit to one round may add a piece, whose id is another's in the next.
    origins = {(piece.id, piece.name): piece for piece in before.terrain}
    ways = tuple(
        (old.centre, piece.centre, "")
        for piece in moved
        if (old := origins.get((piece.id, piece.name)))
    )
    surplus = Counter(piece.label for piece in before.terrain) - Counter(
        piece.label for piece in after.terrain
    )
    gone = [f"{count} × {label}" for label, count in surplus.items()]
    count = sum(piece.is_terrain for piece in moved)
    summary = f"Move {counted(count, 'piece')} of terrain." if count else "No terrain moves."
    summary += " Put the objectives that are listed in their new places." * (len(moved) > count)
    summary += f" Take off: {', '.join(gone)}." * bool(gone)
    overlay = (
        Overlay("Each line runs from where a piece was to where it goes.", lines=ways)
        if ways
        else None
    )
    chart = TableMap(after, found, width, paper.text_height * 0.6, overlay=overlay).block
    blocks = [
        *flow.paragraph(summary, width, HEADING),
        chart,
        *measurement_table(after, found, width),
    ]
    return Section(
        event.heading(table.number, index + 1),
        f"Move only these, after round {index} · {map_name(event, index)}",
        blocks,
        after.credit,
    )


def _handout(event: Event, tables: list[EventTable], index: int, paper: Paper) -> Section:
    half = paper.text_width / 2

    def chart(table: EventTable) -> Block:
        picture = TableMap(table.boards[index].layout, (), half, paper.text_height / 3 - 22).block
        return flow.stacked(
            [Block(4), *flow.paragraph(f"Table {table.number}", half, HEADING), picture]
        )

    which = (
        tables[0].number if len(tables) == 1 else f"Tables {tables[0].number}–{tables[-1].number}"
    )
    blocks = flow.columns([chart(table) for table in tables], 2, paper.text_width)
    return Section(
        event.heading(which, index + 1),
        f"Players' handout · {map_name(event, index)}",
        blocks,
        _credit(tables),
    )
