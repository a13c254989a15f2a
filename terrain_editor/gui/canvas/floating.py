"""Cards that float over the canvas, each beside a shape on the table."""

from collections.abc import Sequence

import numpy as np
import shapely
from PySide6.QtCore import QMargins, QPoint, QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtWidgets import QFrame

from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.canvas.canvas import Canvas
from terrain_editor.gui.canvas.rulers import THICKNESS
from terrain_editor.gui.canvas.tools.gestures import GestureTool
from terrain_editor.model.base.geometry import Shape

_GAP = 6  # Pixels between a card and anything else.
_GRID = 10  # So many places are tried each way, for a card that has no room beside its shape.
_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


class FloatingCard(QFrame):
    """A widget that keeps beside a shape through pans and zooms, and hides during a drag.

    It stays within the canvas, and off its shape, other cards and their shapes. A subclass fills
    it, and calls `float_beside` or `dismiss` whenever its subject or its contents change.
    """

    def __init__(self, canvas: Canvas, prefers_above: bool) -> None:
        super().__init__(canvas)
        set_look(self, "card")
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
        self._timer.timeout.connect(self.follow_view)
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

    def follow_view(self) -> None:
        """Places the card again after a pan, a zoom or a resize, or as a drag begins or ends."""
        self._arrange_cards()

    @property
    def _is_dragging(self) -> bool:
        tool = self._canvas.tool
        return isinstance(tool, GestureTool) and bool(tool.gesture and tool.gesture.has_moved)

    @property
    def _canvas_state(self) -> object:
        """Returns all about the canvas that the card's place depends on."""
        return self._is_dragging or (self._canvas.view, self._canvas.size())

    def _box_round_shape(self, margin: int) -> QRect:
        """Returns the pixels that the card's shape takes up, with a margin."""
        if self._shape is None or self._shape.is_empty:
            return QRect()
        west, north, east, south = self._shape.bounds
        to_screen = self._canvas.view.to_screen
        box = QRectF(to_screen((west, north)), to_screen((east, south))).toAlignedRect()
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
        shapes = [card._box_round_shape(0) for card in cards]
        taken: list[QRect] = []
        for card in cards:
            subject = card._box_round_shape(card._clearance + 1)
            shapes.append(subject)  # Later cards keep its clearance too, where its handles are.
            card._placed_for = card._canvas_state
            is_shown = subject.intersects(room) and not self._is_dragging
            if is_shown:
                card.adjustSize()
                spots = _list_spots(card.size(), subject, room, taken, card._prefers_above)
                if card.underMouse() and room.contains(card.geometry()):
                    spots.insert(0, card.geometry())  # The next click may be on the same button.
                blocked = [*shapes, *taken]
                clear = (spot for spot in spots if not any(map(spot.intersects, blocked)))
                card.setGeometry(next(clear, None) or card._squeeze_in(spots, room, taken))
                card.raise_()
                taken.append(card.geometry())
            card.setVisible(is_shown)
        if canvas.notice.isVisible():
            canvas.notice.fit_to_canvas()

    def _squeeze_in(self, spots: list[QRect], room: QRect, taken: Sequence[QRect]) -> QRect:
        """Returns a place for the card where the box round its shape leaves none, as a river's may.

        That is the one that hides least of other cards, then least of the shape, and is nearest.
        """
        assert self._shape is not None
        view, size = self._canvas.view, self.size()
        shape = self._shape.buffer((self._clearance + _GAP) * view.pixel, quad_segs=2)
        across = np.linspace(room.left(), room.right() + 1 - size.width(), _GRID, dtype=int)
        down = np.linspace(room.top(), room.bottom() + 1 - size.height(), _GRID, dtype=int)
        spots = spots + [QRect(QPoint(x, y), size) for x in across.tolist() for y in down.tolist()]
        corners = np.array([spot.getCoords() for spot in spots]) - (view.left, view.top) * 2
        boxes = shapely.box(*(corners * view.pixel).T)
        covered = shapely.area(shapely.intersection(boxes, shape))
        gaps = shapely.distance(boxes, shape.representative_point())
        ranks = [
            (sum(map(spot.intersects, taken)), area, gap)
            for spot, area, gap in zip(spots, covered.tolist(), gaps.tolist(), strict=True)
        ]
        return spots[ranks.index(min(ranks))]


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
