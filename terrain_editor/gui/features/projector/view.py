"""The light itself: full screen on the projector, and as a small copy among the controls."""

from PySide6.QtCore import QLineF, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QScreen,
)
from PySide6.QtWidgets import QWidget

from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.drawing.paths import saved_painter_state
from terrain_editor.gui.features.projector.projection import Projection
from terrain_editor.model import Point
from terrain_editor.sheets.projection.alignment import Alignment

_Key = Qt.Key
_NUDGE, _LONG_NUDGE = 1 / 16, 1 / 2  # Inches on the table.
_DIRECTIONS = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, -1),
    _Key.Key_Down: (0, 1),
}
_CORNER_KEYS = (_Key.Key_1, _Key.Key_2, _Key.Key_3, _Key.Key_4)
_ENTER = (_Key.Key_Return, _Key.Key_Enter)
# A presenter's remote control sends Page Down and Page Up.
_NEXT = (_Key.Key_Right, _Key.Key_Down, _Key.Key_Space, _Key.Key_PageDown)
_BACK = (_Key.Key_Left, _Key.Key_Up, _Key.Key_Backspace, _Key.Key_PageUp)
_GRIPS_ACROSS = 14  # The length of the view, in distances from which a corner can be taken.
_LINING_UP_KEYS = "Drag each ring to its corner · 1–4 and the arrows nudge · Enter: done"
_BUILDING_KEYS = "Space: next · Backspace: back · A: all · Z: zones · L: line up"
_HINT_TIME = 6000  # Milliseconds.
_HINT = Lettering(15, colour="#a0a0a0")


class LightView(QWidget):
    """Paints the projection at its own size, and takes the mouse and the keys for it."""

    escaped = Signal()
    """The user has pressed Esc, and there was no drag or change of corners for it to take back."""

    def __init__(self, projection: Projection) -> None:
        super().__init__()
        self._projection = projection
        self._before_drag: Alignment | None = None
        """The alignment as it was, while a corner is being dragged."""
        self._grip = QPointF()
        """From the pointer to the dragged corner, so that the pointer need not hide it."""
        self._is_dragging_paper = False
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        projection.changed.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("black"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            with saved_painter_state(painter):
                self._projection.paint(painter, self.size())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Takes hold of the nearest corner if it is in reach, or else of the paper if it is there."""
        line_up, at = self._projection.line_up, event.position()
        if not line_up.is_open or event.button() != Qt.MouseButton.LeftButton:
            return
        corners = [
            QPointF(x * self.width(), y * self.height()) for x, y in line_up.alignment.corners
        ]
        nearest = min(corners, key=lambda corner: QLineF(corner, at).length())
        if QLineF(nearest, at).length() < max(self.width(), self.height()) / _GRIPS_ACROSS:
            line_up.chosen, self._grip = corners.index(nearest), nearest - at
            self._before_drag = line_up.alignment
        elif line_up.alignment.is_sound:
            (x, y), paper = self._find_on_table(at), self._projection.pattern.paper
            self._is_dragging_paper = paper.left < x < paper.right and paper.top < y < paper.bottom
        self._projection.refresh()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        line_up = self._projection.line_up
        if not line_up.is_open:
            return
        if self._before_drag:
            at = event.position() + self._grip
            line_up.move_corner((at.x() / self.width(), at.y() / self.height()))
        elif self._is_dragging_paper:
            line_up.move_paper(self._find_on_table(event.position()))
        self._projection.refresh()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._before_drag, self._is_dragging_paper = None, False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, projection = _Key(event.key()), self._projection
        if key == _Key.Key_Escape:
            if not event.isAutoRepeat():
                self.escape()
        elif projection.line_up.is_open:
            self._line_up_by_key(key, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        else:
            self._step_by_key(key)

    def escape(self) -> None:
        """Takes back a drag, or else the changes to a confirmed alignment, or else signals."""
        line_up = self._projection.line_up
        if self._before_drag:
            line_up.alignment, self._before_drag = self._before_drag, None
        elif line_up.can_cancel and not self._projection.displays.covers_editor:
            line_up.cancel()
        else:
            self.escaped.emit()
            return
        self._projection.refresh()

    def _line_up_by_key(self, key: Qt.Key, is_long: bool) -> None:
        """Chooses a corner, nudges it in the table's directions, or confirms them all."""
        line_up = self._projection.line_up
        if key in _DIRECTIONS:
            (east, south), step = _DIRECTIONS[key], _LONG_NUDGE if is_long else _NUDGE
            line_up.nudge_corner(east * step, south * step)
        elif key in _CORNER_KEYS:
            line_up.chosen = _CORNER_KEYS.index(key)
        elif key in (_Key.Key_Space, _Key.Key_Tab):
            line_up.chosen = (line_up.chosen + 1) % len(_CORNER_KEYS)
        elif key in _ENTER:
            line_up.confirm()
        self._projection.refresh()

    def _step_by_key(self, key: Qt.Key) -> None:
        """Lights another stage, or opens the corners."""
        projection = self._projection
        if key in _NEXT or key in _BACK:
            projection.go_to(projection.index + (1 if key in _NEXT else -1))
        elif key in (_Key.Key_A, _Key.Key_Home):
            projection.go_to(0)
        elif key in (_Key.Key_Z, _Key.Key_End):
            projection.go_to(projection.last_index)
        elif key == _Key.Key_L:
            projection.line_up.open()
            projection.refresh()

    def _find_on_table(self, at: QPointF) -> Point:
        """Returns the point of the table that a pixel lights."""
        unwarp, _ = self._projection.line_up.alignment.transform_to(self.size()).inverted()
        point = unwarp.map(at)
        return point.x(), point.y()


class LightWindow(LightView):
    """The view that fills a display. While the board is on show, a click steps through it."""

    closed = Signal()

    def __init__(self, projection: Projection, screen: QScreen) -> None:
        """Fills `screen`. It has no parent, so that the table stays lit when the editor is minimised."""
        super().__init__(projection)
        self.filled = projection.displays.lit_id, screen.geometry()
        self.setWindowTitle("Build by Light: the Table")
        self.setWindowFlag(Qt.WindowType.FramelessWindowHint)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        is_beside = not projection.displays.covers_editor
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, is_beside)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMouseTracking(True)
        self._hint_timer = QTimer(self, singleShot=True, interval=_HINT_TIME)
        """While it runs, the line of keys shows over the board."""
        self._hint_timer.timeout.connect(self.update)
        self._hint_timer.start()
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self.showFullScreen()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paints the light and, if that hides the controls, a line that lists the keys."""
        super().paintEvent(event)
        is_lining_up = self._projection.line_up.is_open
        is_wanted = is_lining_up or self._hint_timer.isActive()
        if is_wanted and self._projection.displays.covers_editor:
            keys = _LINING_UP_KEYS if is_lining_up else _BUILDING_KEYS
            with QPainter(self) as painter:
                top = self.height() - 1.3 * _HINT.height
                _HINT.draw(painter, self.width() / 2, top, f"{keys} · Esc: the controls", 0.5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        projection = self._projection
        if projection.line_up.is_open:
            super().mousePressEvent(event)
        else:
            self._hint_timer.stop()
            is_back = event.button() == Qt.MouseButton.RightButton
            projection.go_to(projection.index + (-1 if is_back else 1))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Brings the line of keys back for a while."""
        if not self._hint_timer.isActive():
            self.update()
        self._hint_timer.start()
        if event.buttons():
            super().mouseMoveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Shows the line of keys for a while after lining up. Any later key takes it off the board."""
        if self._projection.line_up.is_open:
            self._hint_timer.start()
        else:
            self._hint_timer.stop()
            self.update()
        super().keyPressEvent(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Leaves the Tab key to choose the next corner."""
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
