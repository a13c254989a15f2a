"""The chosen map, as large as the window allows."""

import shapely
from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from terrain_editor.drawing.board import Layer
from terrain_editor.drawing.images.pictures import board_image
from terrain_editor.events.room_maps import RoomMap
from terrain_editor.gui.base.widgets.labels import tooltip
from terrain_editor.gui.features.event.overview.words import find_mixed_places, list_classes
from terrain_editor.model import Layout, Point


class MapPicture(QWidget):
    """Shows a map, with a number on each place whose class differs from table to table."""

    double_clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The chosen map")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(8 * self.fontMetrics().height())
        self._map: RoomMap | None = None
        self._badges: dict[str, Point] = {}
        self._drawn: tuple[Layout, QImage] | None = None

    def show_map(self, room_map: RoomMap) -> None:
        """Shows this map in place of the last."""
        self._map = room_map
        mixed = find_mixed_places(room_map)
        self._badges = {number: place.piece.centre for number, place in mixed.items()}
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._map:
            return
        layout = self._map.layout
        frame = self._find_frame(layout)
        size = (frame.size() * self.devicePixelRatioF()).toSize()
        if not self._drawn or self._drawn[0] is not layout or self._drawn[1].size() != size:
            self._drawn = layout, board_image(layout, size, Layer.ZONES | Layer.GUIDES)
        with QPainter(self) as painter:
            painter.drawImage(frame, self._drawn[1])
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            scale = frame.width() / layout.table.width
            for number, centre in self._badges.items():
                self._paint_badge(painter, number, frame.topLeft() + QPointF(*centre) * scale)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.double_clicked.emit()

    def event(self, event: QEvent) -> bool:
        """Tells, of the place under a resting pointer, which tables have what there."""
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            QToolTip.showText(
                event.globalPos(), tooltip(self._describe(QPointF(event.pos()))), self
            )
            return True
        return super().event(event)

    def _describe(self, pixel: QPointF) -> str:
        """Returns the classes of the place at a pixel with their tables, or "" if there is none."""
        if not self._map:
            return ""
        frame = self._find_frame(self._map.layout)
        inches = (pixel - frame.topLeft()) * (self._map.layout.table.width / frame.width())
        point = shapely.Point(inches.x(), inches.y())
        under = (
            place for place in self._map.places.values() if place.piece.footprint.covers(point)
        )
        return next(("; ".join(list_classes(place)) for place in under), "")

    def _find_frame(self, layout: Layout) -> QRectF:
        """Returns the largest rectangle of the table's shape that fits in the middle of the widget."""
        table = QSizeF(layout.table.width, layout.table.depth)
        size = table.scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio).toSize()
        left, top = (self.width() - size.width()) // 2, (self.height() - size.height()) // 2
        return QRectF(left, top, size.width(), size.height())

    def _paint_badge(self, painter: QPainter, number: str, at: QPointF) -> None:
        """Paints a place's name on a tag, in words, since objectives have bare numbers."""
        text, metrics, palette = f"Place {number}", self.fontMetrics(), self.palette()
        tag = QRectF(0, 0, metrics.horizontalAdvance(f" {text} ") + 4, metrics.height() + 2)
        tag.moveCenter(at)
        painter.setPen(palette.windowText().color())
        painter.setBrush(palette.window())
        painter.drawRoundedRect(tag, tag.height() / 2, tag.height() / 2)
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)
