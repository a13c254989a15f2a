"""Cards that float over the canvas, each beside a shape on the table."""

from collections.abc import Sequence

from PySide6.QtCore import QMargins, QPoint, QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from terrain_editor.gui.canvas.canvas import Canvas
from terrain_editor.gui.canvas.rulers import THICKNESS
from terrain_editor.gui.canvas.tools.gestures import GestureTool
from terrain_editor.model.base.geometry import Shape

_GAP = 6  # Pixels between a card and anything else.
_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


class FloatingCard(QFrame):
    """A widget that keeps beside a shape through pans and zooms, and hides during a drag.

    It stays within the canvas, and off its shape, other cards and their shapes. A subclass fills
    it, and calls `float_beside` or `dismiss` whenever its subject or its contents change.
    """

    def __init__(self, canvas: Canvas, prefers_above: bool) -> None:
        super().__init__(canvas)
        self.setProperty("look", "card")
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setAutoFillBackground(True)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.hide()
        self._canvas = canvas
        self._prefers_above = prefers_above
        self._shape: Shape | None = None
        self._clearance = 0
        self._placed_for: object = None
        # Widgets cannot safely be moved while the canvas is being painted.
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._arrange_cards)
        canvas.painted.connect(self._follow_canvas)

    def float_beside(self, shape: Shape, clearance: int = 0) -> None:
        """Shows the card beside a shape on the table, which it clears by so many more pixels."""
        self._shape, self._clearance = shape, clearance
        self._arrange_cards()

    def dismiss(self) -> None:
        """Hides the card until it is given another shape."""
        if self._shape is not None:
            self._shape = None
            self.hide()
            self._arrange_cards()

    @property
    def _is_dragging(self) -> bool:
        tool = self._canvas.tool
        return isinstance(tool, GestureTool) and bool(tool.gesture and tool.gesture.has_moved)

    @property
    def _canvas_state(self) -> object:
        """Returns all about the canvas that the card's place depends on."""
        return self._is_dragging or (self._canvas.view, self._canvas.size())

    @property
    def _subject(self) -> QRect:
        """Returns the pixels that the card's shape takes up, with its clearance."""
        if self._shape is None or self._shape.is_empty:
            return QRect()
        west, north, east, south = self._shape.bounds
        to_screen = self._canvas.view.to_screen
        box = QRectF(to_screen((west, north)), to_screen((east, south))).toAlignedRect()
        margin = self._clearance + 1
        return box.adjusted(-margin, -margin, margin, margin)

    def _follow_canvas(self) -> None:
        """Has the cards placed again if the view has changed, or a drag has begun or ended."""
        if self._shape is not None and self._canvas_state != self._placed_for:
            self._timer.start()

    def _arrange_cards(self) -> None:
        """Places all the canvas's cards, so that the result does not depend on which came first."""
        canvas = self._canvas
        cards = canvas.findChildren(FloatingCard, options=_DIRECT)
        cards.sort(key=lambda card: not card._prefers_above)
        room = canvas.rect() - QMargins(THICKNESS + _GAP, THICKNESS + _GAP, _GAP, _GAP)
        subjects = [card._subject for card in cards]
        taken = _find_fixed_cards(canvas)
        for card, subject in zip(cards, subjects, strict=True):
            card._placed_for = card._canvas_state
            is_shown = subject.intersects(room) and not self._is_dragging
            if is_shown:
                card.adjustSize()
                spots = _list_spots(card.size(), subject, room, taken, card._prefers_above)
                card.setGeometry(_choose_spot(spots, subjects, taken))
                card.raise_()
                taken.append(card.geometry())
            card.setVisible(is_shown)


def _find_fixed_cards(canvas: Canvas) -> list[QRect]:
    """Returns the places of the other things that lie over the canvas, such as its tools."""
    widgets: list[QWidget] = [*canvas.window().findChildren(QFrame)]
    widgets = [widget for widget in widgets if widget.property("look") == "card"]
    return [
        QRect(canvas.mapFromGlobal(widget.mapToGlobal(QPoint())), widget.size())
        for widget in (*widgets, *canvas.findChildren(QWidget, options=_DIRECT))
        if widget.isVisible()
        and not (widget.isWindow() or isinstance(widget, FloatingCard) or widget is canvas.notice)
    ]


def _list_spots(
    size: QSize, subject: QRect, room: QRect, taken: Sequence[QRect], prefers_above: bool
) -> list[QRect]:
    """Returns the places in `room` to try for a card of this size, the best first."""
    width, height = size.width(), size.height()
    middle = subject.intersected(room).center() - QPoint(width // 2, height // 2)
    corners = []
    for box in (subject, *(subject.united(other) for other in taken)):
        above = QPoint(middle.x(), box.top() - _GAP - height)
        below = QPoint(middle.x(), box.bottom() + 1 + _GAP)
        corners += [above, below] if prefers_above else [below, above]
        corners += [
            QPoint(box.right() + 1 + _GAP, middle.y()),
            QPoint(box.left() - _GAP - width, middle.y()),
        ]
    return [
        QRect(
            max(room.left(), min(corner.x(), room.right() + 1 - width)),
            max(room.top(), min(corner.y(), room.bottom() + 1 - height)),
            width,
            height,
        )
        for corner in corners
    ]


def _choose_spot(
    spots: Sequence[QRect], subjects: Sequence[QRect], taken: Sequence[QRect]
) -> QRect:
    """Returns the first of the spots that hides the least: of other cards, and then of shapes."""

    def hidden_area(spot: QRect, boxes: Sequence[QRect]) -> int:
        overlaps = (spot.intersected(box) for box in boxes)
        return sum(overlap.width() * overlap.height() for overlap in overlaps)

    return min(spots, key=lambda spot: (hidden_area(spot, taken), hidden_area(spot, subjects)))
