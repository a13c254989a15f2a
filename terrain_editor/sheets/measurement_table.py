"""The table on a sheet that says where everything goes."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from terrain_editor.model.layout import Layout
from terrain_editor.model.units import Units
from terrain_editor.model.wording import shortened
from terrain_editor.sheets import flow, wording
from terrain_editor.sheets.flow import SMALL, STRONG, Block, Cell
from terrain_editor.sheets.measurements import Placement, is_line
from terrain_editor.sheets.table_map import first_mark, second_mark

_COLUMNS = (0.055, 0.2, 0.13, 0.125, 0.085, 0.25, 0.155)  # Shares of the width.
_POINT, _READINGS, _SECOND = 4, 5, 6  # Indices of columns.
_BENDS_TO_A_ROW = 12
_HOW = (
    "Measure square from the named edges to the dot on the map. Where there is a second point, "
    "hold the dot still and swing the piece until the triangle is that far from its edge."
)


def measurement_table(layout: Layout, found: Sequence[Placement], width: float) -> list[Block]:
    if not found:
        return []
    widths = [share * width for share in _COLUMNS]
    header = _header(layout.units, widths)
    how = flow.stacked(flow.paragraph(_HOW, width, SMALL), leads=True)
    rows = [
        flow.row(cells, shaded=index % 2 == 0, header=header)
        for index, placement in enumerate(found)
        for cells in _rows(placement, layout.units, widths)
    ]
    return [flow.heading("Where everything goes", width), how, header, *rows]


def _header(units: Units, widths: list[float]) -> Block:
    size = f"Size ({units.name})"
    readings = f"From the edges ({units.name})"
    names = ("No.", "Piece", size, "Ground", "Point", readings, "Second point")
    titles = flow.row(flow.cells(names, widths, STRONG))

    def after_title(column: int) -> float:
        return sum(widths[:column]) + STRONG.width(names[column]) + 8

    def paint(painter: QPainter) -> None:
        titles.paint(painter)
        first_mark(painter, QPointF(after_title(_POINT), 5.5))
        second_mark(painter, QPointF(after_title(_SECOND), 6))

    return Block(titles.height, paint, leads=True)


def _rows(placement: Placement, units: Units, widths: list[float]) -> list[list[Cell]]:
    """One row; for a course, also rows for its bends and its far end."""
    part = placement.part
    first = placement.spots[0]
    name = shortened(placement.name, 80) + wording.box_note(part)
    facts = (name, wording.size_text(part, units), part.ground.label, first.what)
    about = [Cell(placement.label, widths[0], STRONG), *flow.cells(facts, widths[1:_READINGS])]
    if not is_line(part):
        second = wording.spot_text(placement.second, units) if placement.second else ""
        return [about + flow.cells((wording.spot_text(first, units), second), widths[_READINGS:])]

    start, *middle, end = (wording.spot_text(spot, units) for spot in placement.spots)
    bends = [wording.unbroken(bend) for bend in middle]
    to_the_margin = sum(widths[_READINGS:])
    rows = [[*about, Cell(start, to_the_margin)]]
    for index in range(0, len(bends), _BENDS_TO_A_ROW):
        text = "then its middle bends at  " + ";  ".join(bends[index : index + _BENDS_TO_A_ROW])
        rows.append([Cell("", widths[0]), Cell(text, sum(widths[1:]))])
    indent = Cell("", sum(widths[:_POINT]))
    rows.append([indent, Cell("end", widths[_POINT]), Cell(end, to_the_margin)])
    return rows
