"""Paints the textures of the 3D view, with the same painter as the flat view."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from terrain_editor.analysis.overlays import Overlay
from terrain_editor.drawing.board import BoardPainter, Layer
from terrain_editor.drawing.images.pictures import blank_image
from terrain_editor.drawing.images.underlay import paint_underlay
from terrain_editor.drawing.notes import paint_notes
from terrain_editor.drawing.overlays import paint_overlay
from terrain_editor.drawing.pieces import paint_parts
from terrain_editor.drawing.sketch import Style
from terrain_editor.model import Kind, Layout, Piece

Picture = tuple[QImage, QRectF]
"""An image, with the rectangle that it covers, in inches."""
_SHARPNESS, _LONGEST = 32, 1536  # Pixels to the inch, and to a side.
_LINES_ACROSS = 1000  # A thin line is this many times narrower than the table.


def render_piece_texture(piece: Piece) -> Picture:
    """Returns a picture of a piece from above, in its own coordinates, before it is moved or turned."""
    left, top, right, bottom = piece.own_footprint.buffer(0.1, 1).bounds
    area = QRectF(left, top, right - left, bottom - top)
    return _render_picture(area, lambda painter: paint_parts(painter, piece.parts, Style.SCREEN))


def render_mat_texture(layout: Layout) -> Picture:
    """Returns a picture of the table's mat, with any picture that is being traced."""

    def paint(painter: QPainter) -> None:
        BoardPainter(painter, layout, Style.SCREEN, 1).paint_mat()
        paint_underlay(painter, layout.underlay)

    return _render_picture(QRectF(0, 0, layout.table.width, layout.table.depth), paint)


def render_marks_texture(layout: Layout, layers: Layer, overlay: Overlay | None) -> Picture:
    """Returns a picture of what is only marked on the table: zones, guides, objectives, notes and
    the overlay.
    """
    pixel = max(layout.table.width, layout.table.depth) / _LINES_ACROSS

    def paint(painter: QPainter) -> None:
        """Paints the board's markings, any overlay, the objectives, the guides and the notes."""
        board = BoardPainter(painter, layout, Style.SCREEN, pixel, layers, tags=False)
        board.paint_markings()
        if overlay:
            paint_overlay(painter, overlay, pixel)
        board.paint_pieces(layout.of_kind(Kind.OBJECTIVE))
        board.paint_guides(on_top=True)
        paint_notes(painter, layout, layout.shown_notes)

    return _render_picture(QRectF(0, 0, layout.table.width, layout.table.depth), paint)


def _render_picture(area: QRectF, paint: Callable[[QPainter], None]) -> Picture:
    """Returns what `paint` draws within `area`, in inches, at the sharpness of a texture."""
    scale = min(_SHARPNESS, _LONGEST / max(area.width(), area.height()))
    image = blank_image((area.size() * scale).toSize().expandedTo(QSize(1, 1)))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(image.width() / area.width(), image.height() / area.height())
        painter.translate(-area.topLeft())
        paint(painter)
    return image, area
