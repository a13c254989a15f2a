"""Paints the board fast enough to drag on, from pictures of the ground and of each piece."""

import math
from collections.abc import Callable, Collection, Hashable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPalette, QPixmap

from terrain_editor.drawing.board import BoardPainter
from terrain_editor.drawing.images.underlay import paint_underlay
from terrain_editor.drawing.labels.tags import paint_tags
from terrain_editor.drawing.models import paint_models
from terrain_editor.drawing.paths import saved_painter_state, with_opacity
from terrain_editor.drawing.pieces import in_painting_order, paint_piece, painted_bounds
from terrain_editor.drawing.sketch import Style
from terrain_editor.gui.base.scheme import desk_colour
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.rulers import THICKNESS, paint_rulers
from terrain_editor.gui.canvas.tools.allowed_region import paint_lit_area
from terrain_editor.gui.canvas.viewport import Viewport
from terrain_editor.model import Model, Piece
from terrain_editor.model.base.geometry import Shape

_LARGEST_SPRITE = 1_500_000  # Pixels; a larger piece is painted directly.
_SPRITE_BUDGET = 12_000_000


def render_pixmap(size: QSizeF, ratio: float, paint: Callable[[QPainter], None]) -> QPixmap:
    """Returns a transparent picture with what `paint` draws, `ratio` device pixels to a pixel."""
    pixmap = QPixmap(math.ceil(size.width() * ratio), math.ceil(size.height() * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint(painter)
    return pixmap


def _render_mat(
    board: BoardPainter, area: QRectF, view: Viewport, ratio: float, palette: QPalette
) -> QPixmap:
    """Returns a picture of `area` with the table's mat, its shadow, its underlay and the rulers."""
    layout = board.layout

    def paint(painter: QPainter) -> None:
        painter.fillRect(area.adjusted(0, 0, 1, 1), desk_colour())  # Any part of a pixel too.
        with saved_painter_state(painter):
            painter.setTransform(view.transform, True)
            table = QRectF(0, 0, layout.table.width, layout.table.depth)
            painter.fillRect(
                table.translated(3 * view.pixel, 4 * view.pixel), with_opacity("black", 0.2)
            )
            board.but(painter=painter).paint_mat()
            paint_underlay(painter, layout.underlay)
        paint_rulers(painter, area, view, layout, palette)

    return render_pixmap(area.size(), ratio, paint)


class LitBoard(NamedTuple):
    """What stays the same through a drag that shows where its pieces may go."""

    region: Shape
    pieces: list[Piece]
    """Those that keep still."""
    clear_of: tuple[Piece, ...]
    """What the zones' names keep off, so that they stay where they were before the drag."""


class PaintCache:
    """Keeps pictures of the board's parts. Each `…_key` holds what its picture was painted from."""

    def __init__(self) -> None:
        self._mat_key: object = None
        self._mat = QPixmap()
        self._backdrop_key: object = None
        self._backdrop = QPixmap()
        self._lit_key: object = None
        self._lit = QPixmap()
        self._sprites: dict[Hashable, tuple[QPixmap, QPointF]] = {}
        self._sprites_key: object = None
        self._sprite_pixels = 0.0
        self._models_key: object = None
        self._models = QPixmap()

    def paint_ground(
        self,
        board: BoardPainter,
        area: QRectF,
        view: Viewport,
        flat: list[Piece],
        palette: QPalette,
        lit: LitBoard | None = None,
    ) -> None:
        """Paints all that lies under the terrain, with the `flat` scenery, and clips off the rulers.

        Any `lit` area and its pieces are part of the same picture, so they cost a frame nothing.
        """
        painter, layout = board.painter, board.layout
        ratio = painter.device().devicePixelRatioF()
        inside = area.adjusted(THICKNESS, THICKNESS, 0, 0)
        mat_key = (
            area,
            ratio,
            view,
            palette.window().color(),
            layout.table,
            layout.theme,
            layout.underlay,
            layout.mat,
            layout.units,
        )
        guides = [guide for guide in board.guides if not guide.on_top]
        backdrop_key = (mat_key, board.layers, layout.zones, guides, board.marks, flat)
        if mat_key != self._mat_key:  # Kept apart, since a new board has the same mat and rulers.
            self._mat, self._mat_key = _render_mat(board, area, view, ratio, palette), mat_key
        if backdrop_key != self._backdrop_key:
            self._backdrop, self._backdrop_key = self._mat.copy(), backdrop_key
            with QPainter(self._backdrop) as backdrop:
                backdrop.setRenderHint(QPainter.RenderHint.Antialiasing)
                backdrop.setClipRect(inside)
                backdrop.setTransform(view.transform, True)
                ground = board.but(painter=backdrop)
                ground.paint_pieces(flat)
                ground.paint_markings()
        if lit and (backdrop_key, lit) != self._lit_key:
            self._lit, self._lit_key = self._backdrop.copy(), (backdrop_key, lit)
            with QPainter(self._lit) as picture:
                picture.setRenderHint(QPainter.RenderHint.Antialiasing)
                picture.setClipRect(inside)
                self.paint_pieces(picture, area, view, lit.pieces)
                paint_lit_area(MarkPainter(picture, view, inside), layout.table, lit.region)
                picture.setTransform(view.transform, True)
                paint_tags(picture, list(board.area_labels()), layout.table, lit.clear_of)
        with saved_painter_state(painter):  # The picture is opaque, and copying beats blending.
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.drawPixmap(0, 0, self._lit if lit else self._backdrop)
        painter.setClipRect(inside)

    def paint_pieces(
        self, painter: QPainter, area: QRectF, view: Viewport, pieces: list[Piece]
    ) -> None:
        """Paints the pieces from small pictures, which those of the same shape and angle share."""
        ratio = painter.device().devicePixelRatioF()
        if (view.scale, ratio) != self._sprites_key or self._sprite_pixels > _SPRITE_BUDGET:
            self._sprites, self._sprites_key, self._sprite_pixels = {}, (view.scale, ratio), 0
        for piece in in_painting_order(pieces):
            key = (piece.parts, piece.angle, piece.number, piece.radius, piece.from_centre)
            if key not in self._sprites:
                box = view.transform.mapRect(painted_bounds(piece))
                if not box.intersects(area):
                    continue
                if box.width() * box.height() * ratio**2 > _LARGEST_SPRITE:
                    with saved_painter_state(painter):
                        painter.setTransform(view.transform, True)
                        paint_piece(painter, piece, Style.SCREEN, view.pixel)
                    continue
                self._sprites[key] = self._render_sprite(
                    piece, view, QRectF(box.toAlignedRect()), ratio
                )
            sprite, offset = self._sprites[key]
            painter.drawPixmap(view.to_screen((piece.x, piece.y)) + offset, sprite)

    def paint_models(
        self,
        board: BoardPainter,
        area: QRectF,
        view: Viewport,
        loose: Collection[str],
        under: Callable[[BoardPainter], None] | None = None,
    ) -> None:
        """Paints the models: those whose ids are `loose` afresh, since they may move, and the rest
        from one picture. That also holds whatever `under` paints of the board.

        Trails depend on the terrain, so they show only with `under`, whose picture follows it.
        """
        painter, layout = board.painter, board.layout
        if not (layout.models or under):
            return
        ratio = painter.device().devicePixelRatioF()
        resting = [model for model in layout.models if model.id not in loose]

        def paint(models: list[Model], onto: QPainter) -> None:
            with saved_painter_state(onto):
                onto.setTransform(view.transform, True)
                paint_models(onto, layout, models, view.pixel, with_trails=under is not None)

        def paint_picture(onto: QPainter) -> None:
            if under:
                under(board.but(painter=onto))
            paint(resting, onto)

        trails = layout.step_before and (layout.step_before.step, layout.step.advanced, layout.game)
        still = under and (layout.but(plans=()), board.layers)
        if (key := (area, ratio, view, layout.armies, resting, trails, still)) != self._models_key:
            self._models, self._models_key = render_pixmap(area.size(), ratio, paint_picture), key
        painter.drawPixmap(0, 0, self._models)
        paint([model for model in layout.models if model.id in loose], painter)

    def _render_sprite(
        self, piece: Piece, view: Viewport, box: QRectF, ratio: float
    ) -> tuple[QPixmap, QPointF]:
        """Returns a picture of the piece, which fills `box`, and its corner's offset from the
        piece's position.
        """

        def paint(painter: QPainter) -> None:
            painter.translate(-box.topLeft())
            painter.setTransform(view.transform, True)
            paint_piece(painter, piece, Style.SCREEN, view.pixel)

        self._sprite_pixels += box.width() * box.height() * ratio**2
        return render_pixmap(box.size(), ratio, paint), box.topLeft() - view.to_screen(
            (piece.x, piece.y)
        )
