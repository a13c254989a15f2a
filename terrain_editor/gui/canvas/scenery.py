"""Paints the board fast enough to drag on, from pictures of the ground and of each piece."""

import math
from collections.abc import Callable, Hashable

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPalette, QPixmap

from terrain_editor.drawing.board import BoardPainter, Layer
from terrain_editor.drawing.paths import faded, mixed, saved
from terrain_editor.drawing.pieces import in_painting_order, paint_piece, painted_bounds
from terrain_editor.drawing.sketch import Style
from terrain_editor.drawing.underlay import paint_underlay
from terrain_editor.gui.canvas.rulers import THICKNESS, paint_rulers
from terrain_editor.gui.canvas.viewport import Viewport
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.rules import registry

_LARGEST_SPRITE = 1_500_000  # Pixels; a larger piece is painted directly.
_SPRITE_BUDGET = 12_000_000


def _pixmap(size: QSizeF, ratio: float, paint: Callable[[QPainter], None]) -> QPixmap:
    pixmap = QPixmap(math.ceil(size.width() * ratio), math.ceil(size.height() * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint(painter)
    return pixmap


class Scenery:
    def __init__(self) -> None:
        self._backdrop_of: object = None
        self._backdrop = QPixmap()
        self._sprites: dict[Hashable, tuple[QPixmap, QPointF]] = {}
        self._sprites_of: object = None
        self._spent = 0.0

    def paint_ground(
        self,
        painter: QPainter,
        area: QRectF,
        view: Viewport,
        layout: Layout,
        layers: Layer,
        palette: QPalette,
    ) -> None:
        ratio = painter.device().devicePixelRatioF()
        guides = [guide for guide in registry.guides(layout) if not guide.on_top]
        key = (
            area,
            ratio,
            view,
            layers,
            palette.window().color(),
            layout.table,
            layout.theme,
            layout.zones,
            layout.underlay,
            layout.units,
            guides,
        )

        def paint(backdrop: QPainter) -> None:
            backdrop.fillRect(area, mixed(palette.window().color(), "#404040", 0.16))
            with saved(backdrop):
                backdrop.setTransform(view.transform, True)
                table = QRectF(0, 0, layout.table.width, layout.table.depth)
                backdrop.fillRect(
                    table.translated(3 * view.pixel, 4 * view.pixel), faded("black", 0.2)
                )
                board = BoardPainter(backdrop, layout, Style.SCREEN, view.pixel, layers)
                board.paint_ground(lambda: paint_underlay(backdrop, layout.underlay))
            paint_rulers(backdrop, area, view, layout, palette)

        if key != self._backdrop_of:
            self._backdrop, self._backdrop_of = _pixmap(area.size(), ratio, paint), key
        painter.drawPixmap(0, 0, self._backdrop)
        painter.setClipRect(area.adjusted(THICKNESS, THICKNESS, 0, 0))

    def paint_pieces(
        self, painter: QPainter, area: QRectF, view: Viewport, pieces: list[Piece]
    ) -> None:
        ratio = painter.device().devicePixelRatioF()
        if (view.scale, ratio) != self._sprites_of or self._spent > _SPRITE_BUDGET:
            self._sprites, self._sprites_of, self._spent = {}, (view.scale, ratio), 0
        for piece in in_painting_order(pieces):
            key = (piece.parts, piece.angle, piece.number, piece.radius)
            if key not in self._sprites:
                box = view.transform.mapRect(painted_bounds(piece))
                if not box.intersects(area):
                    continue
                if box.width() * box.height() * ratio**2 > _LARGEST_SPRITE:
                    with saved(painter):
                        painter.setTransform(view.transform, True)
                        paint_piece(painter, piece, Style.SCREEN)
                    continue
                self._sprites[key] = self._sprite(piece, view, QRectF(box.toAlignedRect()), ratio)
            sprite, offset = self._sprites[key]
            painter.drawPixmap(view.to_screen((piece.x, piece.y)) + offset, sprite)

    def _sprite(
        self, piece: Piece, view: Viewport, box: QRectF, ratio: float
    ) -> tuple[QPixmap, QPointF]:
        def paint(painter: QPainter) -> None:
            painter.translate(-box.topLeft())
            painter.setTransform(view.transform, True)
            paint_piece(painter, piece, Style.SCREEN)

        self._spent += box.width() * box.height() * ratio**2
        return _pixmap(box.size(), ratio, paint), box.topLeft() - view.to_screen((piece.x, piece.y))
