"""Paints notes, arrows and measuring lines. They keep their size on the table, as on a print."""

from collections.abc import Iterable

import shapely
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.drawing.paths import pen, polylines
from terrain_editor.model import Layout, Note, Point, Table
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.model.base.geometry import Array, Shape, bearing, rotate_and_move

_INK, _PAPER, _ARROW = "#1d1b16", "#fff3a8", "#c4123c"
_LINES_ACROSS = 54  # Letters' heights, to the table's length.
_WIDEST = 13  # The width of a note, in letters' heights.
_MOST_SHOWN = 400  # Characters.


def outline_of_note(table: Table, note: Note) -> Shape:
    """Returns the area that a note, an arrow or a measuring line covers when it is painted."""
    if note.path:
        return note.footprint.buffer(_note_lettering(table).size / 4, 2)
    box = _note_box(table, note)
    return shapely.box(box.left(), box.top(), box.right(), box.bottom())


def paint_notes(painter: QPainter, layout: Layout, notes: Iterable[Note]) -> None:
    """Paints the notes, arrows and measuring lines. The painter's unit is the inch."""
    for note in notes:
        if note.path:
            _paint_line(painter, layout, note)
        else:
            _paint_words(painter, layout, note)


def _note_lettering(table: Table) -> Lettering:
    """Returns the lettering of notes, which is in proportion to the table."""
    return Lettering(table.length / _LINES_ACROSS, bold=True, colour=_INK)


def _wrap_note(table: Table, note: Note) -> list[str]:
    """Returns the note's words, shortened if need be and broken into lines."""
    lettering = _note_lettering(table)
    return lettering.wrap(
        isolate_right_to_left(shorten(note.name, _MOST_SHOWN)), _WIDEST * lettering.size
    )


def _note_box(table: Table, note: Note) -> QRectF:
    """Returns the patch on which a note's words are written, in inches."""
    lettering, lines = _note_lettering(table), _wrap_note(table, note)
    width = max(map(lettering.width, lines)) + 0.7 * lettering.size
    box = QRectF(0, 0, width, (len(lines) + 0.3) * lettering.height)
    box.moveCenter(QPointF(note.x, note.y))
    return box


def _paint_words(painter: QPainter, layout: Layout, note: Note) -> None:
    """Paints a written note on its yellow patch."""
    lettering, box, paper = (
        _note_lettering(layout.table),
        _note_box(layout.table, note),
        QPainterPath(),
    )
    paper.addRoundedRect(box, lettering.size / 5, lettering.size / 5)
    painter.fillPath(paper, QColor(_PAPER))
    painter.strokePath(paper, pen(_INK, lettering.size / 16))
    for index, line in enumerate(_wrap_note(layout.table, note)):
        lettering.draw(painter, note.x, box.top() + (index + 0.15) * lettering.height, line, 0.5)


def _paint_line(painter: QPainter, layout: Layout, note: Note) -> None:
    """Paints an arrow, or a measuring line with a bar at each end and its length."""
    lettering, points = _note_lettering(layout.table), note.points
    size, is_arrow = lettering.size, note.form == "arrow"

    def tip(before: Point, at: Point) -> Array:
        """Returns the points of the arrowhead or bar at the end of a stretch."""
        back = size * 0.9 if is_arrow else 0
        return rotate_and_move(
            [(-back, -size / 2), (0, 0), (-back, size / 2)], at, bearing(before, at)
        )

    tips = [tip(*points[-2:])] + ([] if is_arrow else [tip(points[1], points[0])])
    line, width = polylines([points, *tips]), size / (4.5 if is_arrow else 9)
    painter.strokePath(line, pen("white", width + size / 7))
    painter.strokePath(line, pen(_ARROW if is_arrow else _INK, width))
    if not is_arrow:
        middle = QPointF(*note.footprint.interpolate(0.5, normalized=True).coords[0])
        length = layout.units.text(note.footprint.length)
        lettering.draw_tag(painter, middle, length, QColor("white"))
