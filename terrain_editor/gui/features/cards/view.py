"""Shows a card's picture, with the table's corners and the pieces that were read drawn over it."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from terrain_editor.cards.reading import CardReading
from terrain_editor.drawing.paths import path_of, pen, polylines, with_opacity
from terrain_editor.gui.base.appearance import SELECTION
from terrain_editor.gui.base.scheme import desk_colour
from terrain_editor.gui.features.cards.draft import CardDraft
from terrain_editor.model import Point
from terrain_editor.model.base.geometry import as_array

SURE, DOUBTFUL = "#00e05a", "#ff9500"
_RING = 11  # Pixels of radius.
_MARGIN = 26
_ZOOMS = (0.02, 16.0)  # Pixels on the screen for each of the picture's.


class PictureView(QWidget):
    """A picture to zoom with the wheel and to drag about, with a ring to drag at each corner of its table."""

    corners_moved = Signal(object)
    clicked = Signal(object)
    """It carries the pixel of the picture."""

    def __init__(self, draft: CardDraft) -> None:
        super().__init__()
        self.setAccessibleName("The card")
        self.setMinimumSize(420, 320)
        self.setMouseTracking(True)
        self._draft = draft
        self._corners: list[Point] = []
        self._looked_at = QRectF(draft.image.rect())
        """The part of the picture that fills the widget."""
        self._pressed = self._last = QPointF()
        self._held: int | None = None
        self._is_dragging = False

    def sizeHint(self) -> QSize:
        return QSize(900, 640)

    def show_draft(self, draft: CardDraft) -> None:
        """Shows a draft. Unless the user has put its corners there, it turns to look at its table."""
        if draft.image is not self._draft.image or set(draft.corners) != set(self._corners):
            table = polylines([draft.corners], closed=True).boundingRect()
            around = 0.06 * max(table.width(), table.height())
            self._looked_at = QRectF(draft.image.rect())
            if draft.reading and len(draft.frames) < 2:
                self._looked_at &= table.adjusted(-around, -around, around, around)
        self._draft, self._corners = draft, list(draft.corners)
        self.update()

    def to_screen(self) -> QTransform:
        """Returns the transform from the picture's pixels to the widget's."""
        area, middle = self._looked_at, self._looked_at.center()
        room = self.size() - QSize(_MARGIN, _MARGIN)
        scale = min(room.width() / area.width(), room.height() / area.height())
        centred = QTransform.fromTranslate(self.width() / 2, self.height() / 2).scale(scale, scale)
        return centred.translate(-middle.x(), -middle.y())

    def paintEvent(self, event: QPaintEvent) -> None:
        draft, to_screen = self._draft, self.to_screen()
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.fillRect(self.rect(), desk_colour())
            painter.fillRect(to_screen.mapRect(QRectF(draft.image.rect())), Qt.GlobalColor.white)
            painter.drawImage(to_screen.mapRect(QRectF(draft.image.rect())), draft.image)
            if draft.reading and tuple(self._corners) == draft.corners:
                self._paint_pieces(painter, draft.reading)
            frame = to_screen.map(polylines([self._corners], closed=True))
            _stroke(painter, frame, SELECTION, 1.2)
            for corner in self._corners:
                ring = QPainterPath()
                ring.addEllipse(to_screen.map(QPointF(*corner)), _RING, _RING)
                _stroke(painter, ring, SELECTION, 3)

    def _paint_pieces(self, painter: QPainter, reading: CardReading) -> None:
        """Paints the zones, the markers and the pieces. A doubtful piece is dashed, with a question mark."""
        to_screen = reading.frame.to_picture() * self.to_screen()
        for zone in self._draft.bare.zones:
            painter.strokePath(to_screen.map(path_of(zone.shape)), pen(SELECTION, 1.2, (6, 4)))
        for marker in self._draft.markers:
            _stroke(painter, to_screen.map(path_of(marker.footprint)), SELECTION, 2)
        sorts = zip(reading.sorts, self._draft.meanings, strict=True)
        left_out = {piece for sort, meaning in sorts if not meaning for piece in sort.members}
        for piece in (piece for piece in reading.pieces if piece not in left_out):
            outline, colour = to_screen.map(path_of(piece.shape)), DOUBTFUL if piece.doubt else SURE
            painter.fillPath(outline, with_opacity(colour, 0.18))
            _stroke(painter, outline, colour, 2.2, is_dashed=bool(piece.doubt))
            if piece.walls and not self._draft.is_published:
                walls = polylines(piece.to_table(as_array(wall)) for wall in piece.walls)
                _stroke(painter, to_screen.map(walls), colour, 1.5)
            if piece.doubt:
                badge = QRectF(-_RING, -_RING, 2 * _RING, 2 * _RING)
                badge.moveCenter(to_screen.map(QPointF(*piece.at)))
                painter.setPen(pen("black", 1))
                painter.setBrush(QColor(DOUBTFUL))
                painter.drawEllipse(badge)
                painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, "?")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self._last = event.position()
        self._held, self._is_dragging = self._find_ring_at(event.position()), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Drags the held corner, or else the picture. With no button down, it shows what a press would do."""
        at = event.position()
        if not event.buttons():
            self.setToolTip(self._draft.describe_doubt_at(self._to_picture(at)))
            is_on_ring = self._find_ring_at(at) is not None
            self.setCursor(
                Qt.CursorShape.SizeAllCursor if is_on_ring else Qt.CursorShape.CrossCursor
            )
            return
        least = QApplication.startDragDistance() if self._held is None else 1
        self._is_dragging |= QLineF(self._pressed, at).length() >= least
        if self._is_dragging:
            shift, self._last = (at - self._last) / self.to_screen().m11(), at
            if self._held is None:
                self._looked_at.translate(-shift)
            else:
                x, y = self._corners[self._held]
                self._corners[self._held] = (x + shift.x(), y + shift.y())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._held is not None and self._is_dragging:
            self.corners_moved.emit(tuple(self._corners))
        elif (
            self._held is None
            and not self._is_dragging
            and event.button() == Qt.MouseButton.LeftButton
        ):
            self.clicked.emit(self._to_picture(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignores the second click, which would only take back the first."""
        self._held, self._is_dragging, self._last = None, True, event.position()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Zooms about the pointer."""
        scale = self.to_screen().m11()
        share = scale / min(
            max(scale * math.exp2(event.angleDelta().y() / 360), _ZOOMS[0]), _ZOOMS[1]
        )
        about, area = QPointF(*self._to_picture(event.position())), self._looked_at
        self._looked_at = QRectF(about + (area.topLeft() - about) * share, area.size() * share)
        self.update()

    def _to_picture(self, position: QPointF) -> Point:
        pixel = self.to_screen().inverted()[0].map(position)
        return pixel.x(), pixel.y()

    def _find_ring_at(self, position: QPointF) -> int | None:
        reach, pixel = 1.5 * _RING / self.to_screen().m11(), self._to_picture(position)
        near = (
            index for index, corner in enumerate(self._corners) if math.dist(corner, pixel) < reach
        )
        return next(near, None)


def _stroke(
    painter: QPainter, path: QPainterPath, colour: str, width: float, is_dashed: bool = False
) -> None:
    """Draws a line with a dark edge, so that it shows on a card of any colour."""
    painter.strokePath(path, pen(with_opacity("black", 0.7), width + 1.6))
    painter.strokePath(path, pen(colour, width, (7, 5) if is_dashed else ()))
