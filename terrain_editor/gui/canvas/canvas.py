"""The canvas shows the document, pans and zooms, and hands all other input to its tool."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from terrain_editor.drawing.board import BoardPainter, Layer
from terrain_editor.drawing.labels.tags import paint_tags
from terrain_editor.drawing.notes import outline_of_note, paint_notes
from terrain_editor.drawing.paths import saved_painter_state
from terrain_editor.drawing.pieces import lies_flat
from terrain_editor.drawing.sketch import Style
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.notice import Notice
from terrain_editor.gui.canvas.paint_cache import LitBoard, PaintCache
from terrain_editor.gui.canvas.rulers import THICKNESS
from terrain_editor.gui.canvas.tools.tool import Pointer, Tool
from terrain_editor.gui.canvas.viewport import Viewport
from terrain_editor.model import Piece, Point
from terrain_editor.model.base.geometry import centre_of

_PADDING = 14
_Button = Qt.MouseButton


class Canvas(QWidget):
    """The table seen from above, between its rulers."""

    hinted = Signal(str)
    """Carries the tool's hint, for the status bar."""
    digit_typed = Signal(str)
    """Carries a digit that was typed while the canvas had the keyboard."""
    pointed = Signal(float, float)
    """Carries the pointer's place on the table, in inches, whenever it moves."""
    pointer_left = Signal()
    layers_changed = Signal()
    painted = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setAccessibleName("The table")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.document = document
        self.view = Viewport()
        self.tool = Tool(document)
        self.overlays: list[Callable[[MarkPainter], None]] = []
        """These paint over the terrain and under the findings."""
        self.waiting: Piece | None = None
        """A piece that a game has in hand, between its steps."""
        self.pointer: Pointer | None = None
        """The pointer, while it is over the canvas."""
        self.menu_point: Point | None = None
        """Where on the table the context menu was last opened."""
        self.notice = Notice(self)
        self._cache = PaintCache()
        self.layers = Layer.ALL
        self._table = document.layout.table
        self._is_fitted = True
        self._footer = 0.0
        self._is_space_down = False
        self._pan_from: QPointF | None = None
        document.changed.connect(self.update)
        document.part_changed.connect(self.update)
        document.selection_changed.connect(self._refresh)
        document.settled.connect(self._follow_document)
        document.refused.connect(self.notice.show_refusal)
        document.remarked.connect(self.notice.show_remark)

    def minimumSizeHint(self) -> QSize:
        return QSize(240, 180)

    def use(self, tool: Tool) -> None:
        """Makes `tool` the one that gets the input, and drops any gesture of the last."""
        self.tool.abort_gesture()
        self.tool = tool
        self._refresh()

    def show_layers(self, layers: Layer) -> None:
        """Shows these layers, such as the grid and the zones, and hides the others."""
        self.layers = layers
        self.layers_changed.emit()
        self.update()

    def reserve_footer(self, footer: float) -> None:
        """Keeps a strip of `footer` pixels free at the bottom whenever the table is fitted."""
        self._footer = footer
        if self._is_fitted:
            self.fit()

    def fit(self) -> None:
        """Shows the whole table, and goes on doing so through resizes until the user pans or zooms."""
        area = self._area.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING - self._footer)
        self.view, self._is_fitted = Viewport.fitting(self._table, area), True
        self.update()

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        """Magnifies the view by `factor`, about a pixel that stays put; by default the middle."""
        self._set_view(self.view.zoomed(factor, about or self._area.center()))

    def pointer_at(self, position: QPointF, keys: Qt.KeyboardModifier) -> Pointer:
        """Returns the `Pointer` that a tool would get for this pixel and these modifier keys."""
        return Pointer(self.view.to_table(position), self.view.pixel, keys)

    def forward_list_drag(self, event: QMouseEvent) -> None:
        """Passes a list's mouse event to the tool, so that things can be dragged from the list to
        the table.
        """
        position = self.mapFromGlobal(event.globalPosition())
        pointer = self.pointer_at(position, event.modifiers())
        window = self.window()  # The list itself may lie over the canvas.
        under = window.childAt(self.mapTo(window, position.toPoint()))
        is_over = under is not None and (under is self or self.isAncestorOf(under))
        if event.type() == QEvent.Type.MouseMove and event.buttons():
            if is_over:
                self.tool.move(pointer)
            else:
                self.tool.leave()
        elif event.type() == QEvent.Type.MouseButtonRelease and is_over:
            self.tool.press(pointer)

    @property
    def _area(self) -> QRectF:
        """Returns the part of the canvas that the rulers leave free, in pixels."""
        return QRectF(self.rect()).adjusted(THICKNESS, THICKNESS, 0, 0)

    def _set_view(self, view: Viewport) -> None:
        """Pans and zooms to `view`, as far as keeps some of the table in sight."""
        self.view, self._is_fitted = view.with_table_in_sight(self._table, self._area), False
        self.update()

    def _follow_document(self) -> None:
        """Hides the notice and drops any gesture after an edit, and fits the table if it is another."""
        self.notice.hide()
        self.tool.abort_gesture()
        if self.document.layout.table != self._table:
            self._table = self.document.layout.table
            self.fit()
        self._refresh()

    def _refresh(self) -> None:
        """Updates the cursor and the hint, and repaints."""
        panning = self._pan_from is not None or self._is_space_down
        self.setCursor(Qt.CursorShape.OpenHandCursor if panning else self.tool.cursor)
        self.hinted.emit(self.tool.hint)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            layout = self.document.layout
            board = BoardPainter(painter, layout, Style.SCREEN, self.view.pixel, self.layers)
            self._paint_board(board)
            marker = MarkPainter(painter, self.view, self._area)
            for overlay in self.overlays:
                overlay(marker)
            self._paint_plan(board, marker)
            self._paint_marks(marker)
            self.tool.paint(marker)
        self.painted.emit()

    def _paint_board(self, board: BoardPainter) -> None:
        """Paints the ground and the pieces, with any that is in hand."""
        area, flat = QRectF(self.rect()), self._static_scenery()
        painted = {piece.id for piece in flat}
        pieces = [piece for piece in board.layout.pieces if piece.id not in painted]
        lit = None
        if (region := self.tool.lit_area()) is not None:
            selection, settled = self.document.selection, set(self.document.committed.pieces)
            still = [piece for piece in pieces if piece in settled and piece.id not in selection]
            lit = LitBoard(region, still, self.document.committed.pieces)
            painted.update(piece.id for piece in still)
            pieces = [piece for piece in pieces if piece.id not in painted]
        self._cache.paint_ground(board, area, self.view, flat, self.palette(), lit)
        pieces += self.tool.held_pieces() or filter(None, [self.waiting])
        board.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._cache.paint_pieces(board.painter, area, self.view, pieces)

    def _static_scenery(self) -> list[Piece]:
        """Returns the flat scenery that is not about to move, and so can be part of the backdrop."""
        document = self.document
        settled = set(document.committed.pieces)
        flat = filter(lies_flat, document.layout.pieces)
        return [piece for piece in flat if piece.id not in document.selection and piece in settled]

    def _paint_guides(self, board: BoardPainter) -> None:
        """Paints the labels, and those of the rules' guides that lie over the terrain."""
        with saved_painter_state(board.painter):
            board.painter.setTransform(self.view.transform, True)
            board.paint_guides(on_top=True)
            # The names of the zones are part of the picture of any lit area.
            labels = board.labels() if self.tool.lit_area() is None else board.moving_labels()
            paint_tags(board.painter, labels, board.layout.table, self.document.committed.pieces)

    def _paint_plan(self, board: BoardPainter, marker: MarkPainter) -> None:
        """Paints the guides, the models and the notes, and outlines the selected notes."""
        painter, layout, selection = marker.painter, self.document.layout, self.document.selection
        loose = selection | {
            model.id for model in layout.models[len(self.document.committed.models) :]
        }
        area = QRectF(self.rect())
        if self.document.is_planning:  # The terrain is locked, so its guides keep still too.
            self._cache.paint_models(board, area, self.view, loose, under=self._paint_guides)
        else:
            self._paint_guides(board)
            self._cache.paint_models(board, area, self.view, loose)
        with saved_painter_state(painter):
            painter.setTransform(self.view.transform, True)
            paint_notes(painter, layout, layout.shown_notes)
        for note in (note for note in layout.shown_notes if note.id in selection):
            marker.paint_outline(outline_of_note(layout.table, note), width=1.2)

    def _paint_marks(self, marker: MarkPainter) -> None:
        """Paints the findings, the outlines of the selected pieces and their twins, and the padlocks."""
        document = self.document
        breaches = [] if document.is_planning else document.breaches
        if not document.is_planning:
            marker.paint_findings(document.findings, breaches)
        outlined = document.selection - {breach.piece.id for breach in breaches if breach.is_error}
        if part := document.loose_part:
            marker.paint_outline(part.alone.footprint)
            outlined = frozenset()
        for piece in document.layout.pieces:
            if piece.id in outlined:
                marker.paint_outline(piece.footprint)
            elif piece.twin in outlined:
                marker.paint_outline(piece.footprint, width=0.8)
            if piece.locked:
                marker.paint_padlock(centre_of(piece.footprint.representative_point()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.notice.fit_to_canvas()
        if self._is_fitted:
            self.fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_left = event.button() == _Button.LeftButton
        if event.button() == _Button.MiddleButton or (is_left and self._is_space_down):
            self._pan_from = event.position()
        elif is_left:
            self.tool.press(self._pointer_of(event))
        self._refresh()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.tool.wants_keys and self.isActiveWindow():
            self.setFocus()
        pointer = self._pointer_of(event)
        if self._pan_from is not None:
            self._set_view(self.view.panned(event.position() - self._pan_from))
            self._pan_from = event.position()
        else:
            self.tool.move(pointer)
        self.pointer = pointer
        self.pointed.emit(*pointer.at)
        self._refresh()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pan_from is not None:
            self._pan_from = None
        elif event.button() == _Button.LeftButton:
            self.tool.release(self._pointer_of(event))
        self._refresh()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == _Button.LeftButton and not self._is_space_down:
            self.tool.double_click(self._pointer_of(event))
            self._refresh()
        else:
            self.mousePressEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer = None
        self.tool.leave()
        self.pointer_left.emit()
        self._refresh()

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Two fingers on a touchpad pan; a wheel zooms.
        if event.phase() != Qt.ScrollPhase.NoScrollPhase and not event.modifiers():
            self._set_view(self.view.panned(QPointF(event.pixelDelta())))
        else:
            self.zoom(1.2 ** (event.angleDelta().y() / 120), event.position())

    def event(self, event: QEvent) -> bool:
        """Zooms when the user pinches a touchpad."""
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom(1 + event.value(), event.position())
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Starts panning on Space, signals a digit, and hands any other key to the tool."""
        if event.key() == Qt.Key.Key_Space:
            self._is_space_down = True
        elif event.text().isdigit():
            self.digit_typed.emit(event.text())
        elif not self.tool.key(Qt.Key(event.key()), event.modifiers()):
            super().keyPressEvent(event)
        self._refresh()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._is_space_down = False
            self._refresh()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._is_space_down = False

    def _pointer_of(self, event: QMouseEvent) -> Pointer:
        """Returns the `Pointer` that a tool gets for a mouse event."""
        return self.pointer_at(event.position(), event.modifiers())
