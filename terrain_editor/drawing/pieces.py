"""Paints pieces: their parts, shadows, doors and numbers."""

from collections.abc import Iterable
from functools import lru_cache

import shapely
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from terrain_editor.drawing.borders import border_strokes
from terrain_editor.drawing.images.photos import paint_photo
from terrain_editor.drawing.labels.lettering import TAG_PIXELS, Lettering
from terrain_editor.drawing.looks import ARTISTS
from terrain_editor.drawing.looks.buildings import draw_openings
from terrain_editor.drawing.paths import path_of, pen, saved_painter_state, with_opacity
from terrain_editor.drawing.sketch import Sketch, Stroke, Style
from terrain_editor.library.pieces.kinds.obstacles import is_fence
from terrain_editor.library.pieces.varieties import look_colours, look_of
from terrain_editor.library.scenery import FLAT, sort_of
from terrain_editor.model import Ground, Kind, Part, Piece
from terrain_editor.model.base.geometry import oval
from terrain_editor.model.pieces.terrain import COURSES

_SHADOW = 0.06  # Inches of shadow for each inch of height.
_LONGEST_SHADOW = 0.4


def in_painting_order(pieces: Iterable[Piece]) -> list[Piece]:
    """Sorts pieces from the lowest up, so that whatever stands on or crosses another shows."""
    return sorted(pieces, key=_painting_level)


def lies_flat(piece: Piece) -> bool:
    """Returns whether a piece is flat scenery, which is painted under the zones and the grid."""
    return sort_of(piece.parts[0]) in FLAT


def _painting_level(piece: Piece) -> float:
    """Returns a piece's place in the painting order. A higher one is painted over a lower."""
    if (sort := sort_of(piece.parts[0])) in FLAT:
        return FLAT.index(sort) - len(FLAT) + _road_precedence(piece.parts[0])
    if piece.kind is Kind.ROAD:
        return 1 + _road_precedence(piece.parts[0])
    if piece.kind in COURSES or piece.kind is Kind.HILL:
        return 0
    if piece.parts[0].is_area:
        return 1.9
    return 3 if piece.kind is Kind.OBJECTIVE else 2


def _road_precedence(road: Part) -> float:
    """Returns a fraction that lifts wider roads over narrower ones, and longer over shorter."""
    return min(0.8, road.width / 100 + (road.line.length / 1e6 if road.path else 0))


def painted_bounds(piece: Piece) -> QRectF:
    """Returns the rectangle of the table that `paint_piece` may touch, with shadow and range."""
    left, top, right, bottom = piece.bounds
    margin = _LONGEST_SHADOW + 0.1 + piece.radius
    return QRectF(left, top, right - left, bottom - top).adjusted(-margin, -margin, margin, margin)


def needs_number_tag(piece: Piece, pixel: float) -> bool:
    """Returns whether a piece has a number that would be too small to read on the piece itself."""
    return _is_numbered(piece) and _number_size(piece) < TAG_PIXELS * pixel


def _is_numbered(piece: Piece) -> bool:
    """Returns whether a piece shows a number on the map. A door has one, but does not show it."""
    return piece.number is not None and piece.kind is not Kind.DOOR


def _number_size(piece: Piece) -> float:
    """Returns the size in inches of the number that is written on a piece."""
    return min(1.05, piece.size * 0.55)


def paint_piece(painter: QPainter, piece: Piece, style: Style, pixel: float = 0) -> None:
    """Paints a piece with its shadow, range and number, in table coordinates.

    Given the size of a `pixel` in inches, it leaves out a number that would be too small to read.
    """
    if piece.kind is Kind.OBJECTIVE and piece.radius:
        # Qt would dash a true circle of a few inches as an octagon.
        across = 2 * piece.held_radius
        reach = path_of(shapely.Polygon(oval(across, across, piece.centre, 96)))
        if style is Style.SCREEN:
            painter.fillPath(reach, with_opacity("#fff3b0", 0.2))
        painter.strokePath(reach, pen(with_opacity("#3a3110", 0.75), 0.07, (0.1, 0.25)))
    if style is Style.SCREEN:
        _paint_shadows(painter, piece)
    with saved_painter_state(painter):
        painter.translate(piece.x, piece.y)
        painter.rotate(piece.angle)
        paint_parts(painter, piece.parts, style)
        for part in piece.parts:  # Over the walls that they are in.
            if part.profile:
                paint_strokes(painter, _opening_strokes(part, style))
    if _is_numbered(piece) and not needs_number_tag(piece, pixel):
        lettering = Lettering(_number_size(piece), bold=True, colour="#15130e")
        lettering.draw_centred(painter, QPointF(*piece.centre), str(piece.number))


def paint_parts(painter: QPainter, parts: Iterable[Part], style: Style) -> None:
    """Paints parts in their piece's own frame, as drawings or as their photos.

    Paper has no photos: they cost ink, and hide the readings.
    """
    for part in parts:
        if style is Style.SCREEN and paint_photo(painter, part):
            paint_strokes(painter, border_strokes(part.shape, part.ground, 0.5))
        else:
            paint_strokes(painter, _part_strokes(part, style))


def paint_overhanging_features(painter: QPainter, piece: Piece, style: Style) -> None:
    """Paints again the walls and blocks that reach beyond their area, over any neighbour."""
    with saved_painter_state(painter):
        painter.translate(piece.x, piece.y)
        painter.rotate(piece.angle)
        paint_parts(painter, _find_overhanging(piece.parts), style)


@lru_cache(maxsize=64)
def _find_overhanging(parts: tuple[Part, ...]) -> list[Part]:
    """Returns the walls and blocks that reach beyond the first part, on which they stand."""
    area = parts[0].shape.buffer(0.01)
    return [part for part in parts if part.is_feature and not area.covers(part.shape)]


def _paint_shadows(painter: QPainter, piece: Piece) -> None:
    """Paints a shadow to the south-east of each standing part, longer for a taller one."""
    for part in piece.parts:
        is_open_to_light = part.look == "footprint" or is_fence(part)
        if part.height >= 1 and not part.attached and not is_open_to_light:
            density = 0.4 if part.kind is Kind.WOOD else 1
            fall = min(_LONGEST_SHADOW, 0.06 + part.height * _SHADOW * density)
            shadow = path_of(piece.on_table(part.shape)).translated(fall, fall)
            painter.fillPath(shadow, with_opacity("black", 0.22))


def paint_strokes(painter: QPainter, strokes: Iterable[Stroke]) -> None:
    """Draws each stroke's path with its own pen and brush."""
    for stroke in strokes:
        painter.setPen(stroke.pen)
        painter.setBrush(stroke.brush)
        painter.drawPath(stroke.path)


def paint_piece_in(painter: QPainter, piece: Piece, box: QRectF, style: Style) -> None:
    """Paints a piece as large as fits in `box`, without its range, for a palette or a key."""
    left, top, right, bottom = piece.bounds
    scale = min(box.width() / (right - left + 0.8), box.height() / (bottom - top + 0.8))
    with saved_painter_state(painter):
        painter.translate(box.center())
        painter.scale(scale, scale)
        painter.translate(-(left + right) / 2, -(top + bottom) / 2)
        paint_piece(painter, piece.but(radius=0), style)


@lru_cache(maxsize=256)
def _opening_strokes(part: Part, style: Style) -> list[Stroke]:
    """Returns the strokes of the symbols for a part's doors, windows and ladders."""
    sketch = Sketch(part, "#000000", style)
    draw_openings(sketch)
    return sketch.strokes


@lru_cache(maxsize=1024)
def _part_strokes(part: Part, style: Style) -> list[Stroke]:
    """Returns the strokes that draw a part in its look, with the border that tells its ground."""
    look = look_of(part)
    sketch = Sketch(part, part.colour or look_colours()[look], style)
    ARTISTS[look](sketch)
    if part.kind is Kind.DECORATION or (part.attached and look == "ruin-wall"):
        return sketch.strokes
    if is_fence(part):  # A border round it would make a wall of it.
        return sketch.strokes
    if part.is_feature:  # It has its area's ground, but would be too pale with no line at all.
        return sketch.strokes + border_strokes(part.shape, Ground.OPEN, 0.6)
    weight = min(1, 0.35 + sketch.thickness * 0.45)
    return sketch.strokes + border_strokes(part.shape, part.ground, weight)
