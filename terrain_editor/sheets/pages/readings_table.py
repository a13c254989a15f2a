"""The readings as a table, for a board too crowded to have them on its map."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from terrain_editor.library.games import has_saves
from terrain_editor.library.missions.objectives import marker_mm
from terrain_editor.model import Kind, Layout
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.sheets import wording
from terrain_editor.sheets.map.marks import paint_dot, paint_triangle
from terrain_editor.sheets.measurements import Placement, is_laid_along_a_line
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import SMALL, STRONG, PageBlock, RowCell

_COLUMNS = (0.055, 0.2, 0.13, 0.125, 0.085, 0.25, 0.155)  # Shares of the width.
_WITH_OBJECTIVES = (0.045, 0.22, 0.095, 0.195, 0.08, 0.215, 0.15)
_POINT, _READINGS, _SECOND = 4, 5, 6  # Indices of columns.
_BENDS_TO_A_ROW = 12
_HOW = (
    "Measure square from the named edges to the dot on the map. Where there is a second point, "
    "hold the dot still and swing the piece until the triangle is that far from its edge."
)


def readings_table(layout: Layout, measured: Sequence[Placement], width: float) -> list[PageBlock]:
    """Returns a heading and a table of the readings of the measured things; nothing if there are none."""
    if not measured:
        return []
    has_roles = any(area.role for area in layout.areas)
    widths = [share * width for share in (_WITH_OBJECTIVES if has_roles else _COLUMNS)]
    header = _header_row(layout, widths)
    how = flow.stack(flow.paragraph(_HOW, width, SMALL), keeps_with_next=True)
    rows = [
        flow.table_row(cells, shaded=index % 2 == 0, header=header)
        for index, placement in enumerate(measured)
        for cells in _rows_for(placement, layout, widths)
    ]
    return [flow.heading("Where everything goes", width), how, header, *rows]


def _header_row(layout: Layout, widths: list[float]) -> PageBlock:
    """Returns the titles of the columns, with the map's dot and triangle beside two of them."""
    units, sort = layout.units, "Ground" if has_saves(layout) else "Counts as"
    size = f"Size ({units.name})"
    readings = f"From the edges ({units.name})"
    names = ("No.", "Piece", size, sort, "Point", readings, "Second point")
    titles = flow.table_row(flow.row_cells(names, widths, STRONG))

    def after_title(column: int) -> float:
        """Returns the x of a place just after the title of a column."""
        return sum(widths[:column]) + STRONG.width(names[column]) + 8

    def paint(painter: QPainter) -> None:
        titles.paint(painter)
        paint_dot(painter, QPointF(after_title(_POINT), 5.5))
        paint_triangle(painter, QPointF(after_title(_SECOND), 6))

    return PageBlock(titles.height, paint, keeps_with_next=True)


def _rows_for(placement: Placement, layout: Layout, widths: list[float]) -> list[list[RowCell]]:
    """Returns one thing's row of cells and, if it is a course, more for its bends and its far end."""
    part, units = placement.part, layout.units
    name = isolate_right_to_left(shorten(placement.name, 80)) + wording.box_note(part)
    name += f": {wording.list_crates(placement)}" if placement.crates else ""
    point = placement.spots[0].what if placement.spots else ""
    facts = (name, wording.size_text(layout, part), wording.class_text(layout, part), point)
    if part.kind is Kind.OBJECTIVE:
        facts = (name, f"{marker_mm(placement.piece)} mm", "Objective", point)
    about = [
        RowCell(placement.label, widths[0], STRONG),
        *flow.row_cells(facts, widths[1:_READINGS]),
    ]
    if not is_laid_along_a_line(part):
        first = wording.spot_text(placement.spots[0], units) if placement.spots else "by eye"
        second = wording.spot_text(placement.second, units) if placement.second else ""
        return [about + flow.row_cells((first, second), widths[_READINGS:])]

    start, *middle, end = (wording.spot_text(spot, units) for spot in placement.spots)
    bends = [wording.keep_on_one_line(bend) for bend in middle]
    to_the_margin = sum(widths[_READINGS:])
    rows = [[*about, RowCell(start, to_the_margin)]]
    for index in range(0, len(bends), _BENDS_TO_A_ROW):
        text = "then its middle bends at  " + ";  ".join(bends[index : index + _BENDS_TO_A_ROW])
        rows.append([RowCell("", widths[0]), RowCell(text, sum(widths[1:]))])
    indent = RowCell("", sum(widths[:_POINT]))
    rows.append([indent, RowCell("end", widths[_POINT]), RowCell(end, to_the_margin)])
    return rows
