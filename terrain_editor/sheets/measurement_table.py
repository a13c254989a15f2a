"""The table on a sheet that says where everything goes."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from terrain_editor.model.layout import Layout
from terrain_editor.model.wording import shortened
from terrain_editor.sheets import flow, wording
from terrain_editor.sheets.flow import SMALL, STRONG, Block, Cell
from terrain_editor.sheets.measurements import Placement, is_line
from terrain_editor.sheets.table_map import first_mark, second_mark

_COLUMNS = (0.055, 0.2, 0.13, 0.125, 0.085, 0.25, 0.155)  # Shares of the width.
_BENDS_TO_A_ROW = 12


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
    """One row; for a course, also rows for its bends and its far end."""
    units, first = layout.units, each.spots[0]
    box = f" ({shortened(each.part.box, 24)})" if each.part.box else ""
    name, size = shortened(each.name, 80) + box, wording.size_text(each.part, units)
    about = [
        Cell(each.label, widths[0], STRONG),
        *map(Cell, (name, size, each.part.ground.label, first.what), widths[1:]),
    ]
    if not is_line(each.part):
        second = wording.spot_text(each.second, units) if each.second else ""
        return [[*about, *map(Cell, (wording.spot_text(first, units), second), widths[5:])]]
    start, *middle, end = (wording.spot_text(spot, units) for spot in each.spots)
    bends = [bend.replace(" ", "\N{NO-BREAK SPACE}") for bend in middle]
    rows = [[*about, Cell(start, sum(widths[5:]))]]
    for index in range(0, len(bends), _BENDS_TO_A_ROW):
        text = "then its middle bends at  " + ";  ".join(bends[index : index + _BENDS_TO_A_ROW])
        rows.append([Cell("", widths[0]), Cell(text, sum(widths[1:]))])
    return [*rows, [Cell("", sum(widths[:4])), Cell("end", widths[4]), Cell(end, sum(widths[5:]))]]
