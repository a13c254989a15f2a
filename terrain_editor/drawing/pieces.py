"""Paints pieces."""

from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from terrain_editor.drawing.borders import border
from terrain_editor.drawing.lettering import Lettering
from terrain_editor.drawing.looks import ARTISTS
from terrain_editor.drawing.looks.buildings import openings
from terrain_editor.drawing.paths import faded, path_of, pen, saved
from terrain_editor.drawing.sketch import Sketch, Stroke, Style, disc
from terrain_editor.model.piece import Part, Piece
from terrain_editor.model.terrain import COURSES, Kind
from terrain_editor.rules.pieces.varieties import kinds, looks

_SHADOW = 0.06  # Inches of shadow for each inch of height.
_LONGEST_SHADOW = 0.4


def in_painting_order(pieces: Iterable[Piece]) -> list[Piece]:
    """Hills and water first, so that whatever stands on or crosses them shows."""
    return sorted(pieces, key=_level)


def _level(piece: Piece) -> int:
    if piece.kind is Kind.ROAD or piece.parts[0].look == "road":
        return 1
    if piece.kind in COURSES or piece.kind is Kind.HILL:
        return 0
    return 3 if piece.kind is Kind.OBJECTIVE else 2


def painted_bounds(piece: Piece) -> QRectF:
    """All of the table that `paint_piece` may touch."""
    left, top, right, bottom = piece.bounds
    margin = _LONGEST_SHADOW + 0.1 + piece.radius
    return QRectF(left, top, right - left, bottom - top).adjusted(-margin, -margin, margin, margin)


def paint_piece(painter: QPainter, piece: Piece, style: Style) -> None:
    """In table coordinates."""
    if piece.kind is Kind.OBJECTIVE and piece.radius:
        reach = disc(piece.centre, piece.size / 2 + piece.radius)
        if style is Style.SCREEN:
            painter.fillPath(reach, faded("#fff3b0", 0.2))
        painter.strokePath(reach, pen(faded("#3a3110", 0.75), 0.07, (0.1, 0.25)))
    if style is Style.SCREEN:
        _paint_shadows(painter, piece)
    with saved(painter):
        painter.translate(piece.x, piece.y)
        painter.rotate(piece.angle)
        for part in piece.parts:
            paint_strokes(painter, _picture(part, style))
    if piece.number is not None and piece.kind is not Kind.DOOR:
        lettering = Lettering(min(1.05, piece.size * 0.55), bold=True, colour="#15130e")
        lettering.draw_centred(painter, QPointF(*piece.centre), str(piece.number))


def _paint_shadows(painter: QPainter, piece: Piece) -> None:
    for part in piece.parts:
        if part.height >= 1 and not part.attached:
            density = 0.4 if part.kind is Kind.WOOD else 1
            fall = min(_LONGEST_SHADOW, 0.06 + part.height * _SHADOW * density)
            shadow = path_of(piece.on_table(part.shape)).translated(fall, fall)
            painter.fillPath(shadow, faded("black", 0.22))


def paint_strokes(painter: QPainter, strokes: Iterable[Stroke]) -> None:
    for stroke in strokes:
        painter.setPen(stroke.pen)
        painter.setBrush(stroke.brush)
        painter.drawPath(stroke.path)


def paint_piece_in(painter: QPainter, piece: Piece, box: QRectF, style: Style) -> None:
    """As large as fits in `box`, for a palette or a key."""
    left, top, right, bottom = piece.bounds
    scale = min(box.width() / (right - left + 0.8), box.height() / (bottom - top + 0.8))
    with saved(painter):
        painter.translate(box.center())
        painter.scale(scale, scale)
        painter.translate(-(left + right) / 2, -(top + bottom) / 2)
        paint_piece(painter, piece.but(radius=0), style)


@lru_cache(maxsize=1024)
def _picture(part: Part, style: Style) -> list[Stroke]:
    look = part.look if part.look in ARTISTS else kinds()[part.kind].look
    sketch = Sketch(part, part.colour or looks()[look], style)
    ARTISTS[look](sketch)
    openings(sketch)
    if part.kind is Kind.DECORATION or (part.attached and look != "cliff"):
        return sketch.strokes
    weight = min(1, 0.35 + sketch.thickness * 0.45)
    return sketch.strokes + border(part.shape, part.ground, weight)
