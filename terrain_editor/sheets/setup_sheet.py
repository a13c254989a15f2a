"""The setup sheet: all that a volunteer needs to build one board with a tape measure."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import shapely
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from terrain_editor.analysis.overlays import Overlay
from terrain_editor.drawing.borders import border
from terrain_editor.drawing.pieces import paint_piece_in, paint_strokes
from terrain_editor.drawing.sketch import Style
from terrain_editor.model.geometry import rectangle
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Part, assemble
from terrain_editor.model.terrain import WEIGHTLESS, Ground
from terrain_editor.model.value import PLAYERS
from terrain_editor.model.wording import listed, shortened
from terrain_editor.rules import registry
from terrain_editor.rules.findings import Finding
from terrain_editor.sheets import flow, wording
from terrain_editor.sheets.flow import BODY, SMALL, STRONG, Block, Cell
from terrain_editor.sheets.measurements import Placement, is_line, numbered, placements
from terrain_editor.sheets.printing import Paper, Section
from terrain_editor.sheets.table_map import TableMap, first_mark, second_mark

_NARROW_MAP = 0.76  # Of the page's width.
_COLUMNS = (0.055, 0.235, 0.12, 0.125, 0.085, 0.235, 0.145)
_BENDS_TO_A_ROW = 12


@dataclass(frozen=True)
class Extras:
    """What a sheet may carry beyond the board."""

    log: bool = False
    overlay: Overlay | None = None


def setup_sheet(
    layout: Layout, paper: Paper, extras: Extras = Extras(), title: str = ""
) -> Section:
    width, found = paper.text_width, placements(layout)
    shelf = wording.shelf_list(found, layout.units)
    zones = " ".join(filter(None, (wording.zone_text(layout, player) for player in PLAYERS)))
    table = [
        *(flow.paragraph(zones, width, SMALL) if zones else []),
        *measurement_table(layout, found, width),
    ]
    rest = [
        *_titled("Key", _key(layout, width), width),
        *_findings(layout, width),
        *_titled("Rules and notes", _notes(layout, width), width),
        *_titled("How it was rolled", _log(layout, width) if extras.log else [], width),
    ]

    def chart(room: float) -> Block:
        return TableMap(
            layout, found, room, paper.text_height * 0.6 * room / width, overlay=extras.overlay
        ).block

    def fetch(room: float, count: int) -> list[Block]:
        return _titled(
            f"Fetch from the shelf ({layout.unit})", flow.tick_list(shelf, room, count), room
        )

    # To stay on one page, a sheet may have a smaller map with the shelf list beside it.
    narrow = width * _NARROW_MAP
    roomy = [chart(width), *table, *fetch(width, 4), *rest]
    small = chart(narrow)
    compact = [
        flow.beside(small.paint, narrow, flow.stacked(fetch(width - narrow, 1)), small.height),
        *table,
        *rest,
    ]
    blocks = next(
        (each for each in (roomy, compact) if flow.stacked(each).height <= paper.text_height), roomy
    )
    return Section(
        title or layout.title or "Setup sheet", wording.summary(layout), blocks, layout.credit
    )


def measurement_table(layout: Layout, found: Sequence[Placement], width: float) -> list[Block]:
    if not found:
        return []
    units = layout.units
    widths = [share * width for share in _COLUMNS]
    names = (
        "No.",
        "Piece",
        f"Size ({units.name})",
        "Ground",
        "Point",
        f"From the edges ({units.name})",
        "Second point",
    )
    titles = flow.row([Cell(name, each, STRONG) for name, each in zip(names, widths, strict=True)])

    def paint_header(painter: QPainter) -> None:
        titles.paint(painter)
        first_mark(painter, QPointF(sum(widths[:4]) + STRONG.width(names[4]) + 8, 5.5))
        second_mark(painter, QPointF(sum(widths[:6]) + STRONG.width(names[6]) + 8, 6))

    header = Block(titles.height, paint_header, leads=True)
    how = (
        "Measure square from the named edges to the dot on the map. Where there is a second point, "
        "hold the dot still and swing the piece until the triangle is that far from its edge."
    )
    rows = [
        flow.row(cells, shaded=index % 2 == 0, header=header)
        for index, each in enumerate(found)
        for cells in _cells(layout, each, widths)
    ]
    return [
        flow.heading("Where everything goes", width),
        flow.stacked(flow.paragraph(how, width, SMALL), True),
        header,
        *rows,
    ]


def _cells(layout: Layout, each: Placement, widths: list[float]) -> list[list[Cell]]:
    units = layout.units
    box = f" ({shortened(each.part.box, 24)})" if each.part.box else ""
    about = (
        shortened(each.name, 80) + box,
        wording.size_text(each.part, units),
        each.part.ground.label,
    )
    spot = each.spots[0]
    second = wording.spot_text(each.second, units) if each.second else ""
    texts = (each.label, *about, spot.what, wording.spot_text(spot, units), second)
    rows = [
        [
            Cell(text, w, BODY if i else STRONG)
            for i, (text, w) in enumerate(zip(texts, widths, strict=True))
        ]
    ]
    if is_line(each.part):
        bends = [
            wording.spot_text(bend, units).replace(" ", "\N{NO-BREAK SPACE}")
            for bend in each.spots[1:-1]
        ]
        for start in range(0, len(bends), _BENDS_TO_A_ROW):
            text = "then its middle bends at  " + ";  ".join(bends[start : start + _BENDS_TO_A_ROW])
            rows.append([Cell("", widths[0]), Cell(text, sum(widths[1:]))])
        last = wording.spot_text(each.spots[-1], units)
        rows.append(
            [Cell("", sum(widths[:4])), Cell("end", widths[4]), Cell(last, sum(widths[5:]))]
        )
    return rows


def _titled(title: str, blocks: list[Block], width: float) -> list[Block]:
    return [flow.heading(title, width), *blocks] if blocks else []


def _key(layout: Layout, width: float) -> list[Block]:
    """Each sort of terrain on this board, then the border of each ground class on it."""
    parts = [part for piece in layout.pieces for part in piece.parts if part.kind not in WEIGHTLESS]
    alike: dict[str, list[Part]] = {}
    for part in parts:
        alike.setdefault(wording.effects(layout, part), []).append(part)
    entries = []
    for effects, some in sorted(alike.items(), key=lambda item: len(item[0])):
        names = shortened(", ".join(dict.fromkeys(shortened(part.name) for part in some)), 200)
        text = flow.stacked(flow.paragraph(f"{names}: {effects}", width / 3 - 26, SMALL))
        entries.append(flow.beside(partial(_sample, some[0]), 22, text, least=12))
    grounds = [ground for ground in Ground if any(part.ground is ground for part in parts)]
    borders = []
    for ground in grounds:
        text = flow.stacked(
            flow.paragraph(
                f"{ground.label.capitalize()}: {wording.GROUNDS[ground]}", width / 4 - 29, SMALL
            )
        )
        borders.append(flow.beside(partial(_border_sample, ground), 27, text, least=12))
    return [
        *flow.columns(entries, 3, width),
        *[Block(2)] * bool(borders),
        *flow.columns(borders, 4, width),
    ]


def _sample(part: Part, painter: QPainter) -> None:
    paint_piece_in(painter, assemble("", [part]), QRectF(0, -1, 19, 12), Style.PAPER)


def _border_sample(ground: Ground, painter: QPainter) -> None:
    painter.translate(12, 5)
    painter.scale(6, 6)
    paint_strokes(painter, border(shapely.Polygon(rectangle(3.6, 1.4)), ground))


def _findings(layout: Layout, width: float) -> list[Block]:
    numbers = {piece.id: number for number, piece in numbered(layout)}

    def lines(finding: Finding) -> list[Block]:
        where = (
            f"No. {listed(numbers[each] for each in finding.pieces)}: " if finding.pieces else ""
        )
        if finding.agreed:
            return flow.paragraph(f"{where}{finding.fact}", width)
        return flow.paragraph(f"{finding.severity.title()}. {where}{finding.message}", width)

    findings = registry.check(layout)
    agreed = [line for each in findings if each.agreed for line in lines(each)]
    still_open = [line for each in findings if not each.agreed for line in lines(each)]
    return [
        *_titled("Both players agree", agreed, width),
        *_titled("Still open", still_open, width),
    ]


def _notes(layout: Layout, width: float) -> list[Block]:
    own = [
        f"No. {number}, {piece.label}: {text}"
        for number, piece in numbered(layout)
        for text in dict.fromkeys((*map(wording.profile_text, piece.parts), piece.notes))
        if text
    ]
    return [
        line
        for note in (*registry.notes(layout), *own)
        for line in flow.paragraph(note, width, SMALL)
    ]


def _log(layout: Layout, width: float) -> list[Block]:
    return [
        line
        for number, entry in enumerate(layout.game.log, 1)
        for line in flow.paragraph(f"{number}. {entry.with_dice}", width, SMALL)
    ]
