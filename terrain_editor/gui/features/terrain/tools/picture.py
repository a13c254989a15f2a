"""Moves the picture under the table, and takes the two points that scale it."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools.gestures import Gesture, GestureTool
from terrain_editor.gui.canvas.tools.tool import Pointer
from terrain_editor.model import Layout, Point

_LEAST_SPAN = 20  # Pixels between the two points. A shorter span would scale the picture wildly.


class _MovePicture(Gesture):
    """Drags the picture that lies under the table."""

    verb = "move the picture"

    def result(self, pointer: Pointer) -> Layout:
        underlay = self.before.underlay
        return self.before.but(underlay=underlay and underlay.scaled(1, self.start.at, pointer.at))


class PictureTool(GestureTool):
    """Moves the picture by a drag, and passes two clicked points to `scale`."""

    idle_hint = "Click two points of the picture to scale it · Drag to move it · Esc ends"
    cursor = Qt.CursorShape.CrossCursor

    def __init__(
        self, document: Document, scale: Callable[[Point, Point], None], done: Callable[[], None]
    ) -> None:
        super().__init__(document)
        self._scale = scale
        self._done = done
        self._first: Point | None = None

    def start_gesture(self, pointer: Pointer) -> None:
        self.gesture = _MovePicture(self.document, pointer, lambda: self._take_point(pointer))

    def cancel(self) -> None:
        self._done()

    def paint(self, marker: MarkPainter) -> None:
        if self._first:
            marker.paint_handle(self._first, round_=True, filled=True)

    def _take_point(self, pointer: Pointer) -> None:
        """Takes a click as the first point or, if it is far enough from that, as the second, and scales."""
        first, self._first = self._first, None
        if first and self.document.committed.underlay and not pointer.is_near(first, _LEAST_SPAN):
            self._scale(first, pointer.at)
        else:
            self._first = pointer.at
