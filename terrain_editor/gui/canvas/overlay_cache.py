"""Paints an overlay and its legend from pictures, since each is shown for many frames."""

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QGuiApplication, QPainter, QPixmap

from terrain_editor.analysis.overlays import Overlay
from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.drawing.overlays import legend_lines, paint_legend, paint_overlay
from terrain_editor.drawing.paths import saved_painter_state, with_opacity
from terrain_editor.gui.base.scheme import desk_colour
from terrain_editor.gui.canvas.paint_cache import render_pixmap
from terrain_editor.gui.canvas.viewport import Viewport

LEGEND = Lettering(12)


class OverlayCache:
    """Keeps pictures of the overlay and its legend. Each `…_key` holds what one was painted from."""

    def __init__(self) -> None:
        self._overlay_key: tuple[object, ...] = (None,)
        self._overlay = QPixmap()
        self._legend_key: object = None
        self._legend = QPixmap()

    def paint_overlay(
        self, painter: QPainter, area: QRectF, view: Viewport, overlay: Overlay
    ) -> None:
        """Paints the overlay on the table, from a picture that lasts until it or the view changes."""
        ratio = painter.device().devicePixelRatioF()

        def paint(onto: QPainter) -> None:
            onto.setTransform(view.transform, True)
            paint_overlay(onto, overlay, view.pixel)

        if overlay == Overlay(overlay.legend, overlay.heat):  # As quick to paint as to copy.
            with saved_painter_state(painter):
                paint(painter)
            return
        if self._overlay_key[0] is not overlay or self._overlay_key[1:] != (area, ratio, view):
            self._overlay = render_pixmap(area.size(), ratio, paint)
            self._overlay_key = (overlay, area, ratio, view)
        painter.drawPixmap(0, 0, self._overlay)

    def paint_legend(self, painter: QPainter, area: QRectF, overlay: Overlay) -> None:
        """Paints the overlay's legend along the foot of `area`."""
        ratio, width = painter.device().devicePixelRatioF(), area.width() - 16
        height = len(legend_lines(overlay, width, LEGEND)) * LEGEND.height + 10

        ink = QGuiApplication.palette().windowText().color().name()

        def paint(onto: QPainter) -> None:
            onto.fillRect(QRectF(0, 0, area.width(), height), with_opacity(desk_colour(), 0.92))
            onto.translate(8, 5)
            paint_legend(onto, overlay, width, LEGEND.but(colour=ink))

        colours = [(region.colour, region.label) for region in overlay.regions]
        legend_key = (
            width,
            ratio,
            overlay.legend,
            overlay.heat and overlay.heat.ends,
            colours,
            ink,
        )
        if legend_key != self._legend_key:
            self._legend = render_pixmap(QSizeF(area.width(), height), ratio, paint)
            self._legend_key = legend_key
        painter.drawPixmap(area.bottomLeft() - QPointF(0, height), self._legend)
