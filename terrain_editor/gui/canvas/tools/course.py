"""Drawing a river, stream or road by clicks, from one table edge to another."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt

from terrain_editor.editing.courses import on_edge
from terrain_editor.gui.base.appearance import ERROR, INK
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools.tool import ENTER, Pointer, Tool
from terrain_editor.model import Piece, Point, TerrainError

_EDGE_PULL = 1.5  # Inches from an edge within which a point goes onto it.
_LEAST_STEP = 0.5  # Inches between one point and the next.
_GRAB = 10  # Pixels.


class CourseTool(Tool):
    hint = "Click along its course · A click at an edge, or Enter, ends it · Backspace takes a point back"
    cursor = Qt.CursorShape.CrossCursor
    wants_keys = True

    def __init__(
        self,
        document: Document,
        trace: Callable[[Sequence[Point]], Piece],
        finish: Callable[[Piece], bool],
        give_up: Callable[[], None],
        comment: Callable[[Piece], tuple[str, str]] | None = None,
    ) -> None:
        """`comment` gives a remark on a course and any objection to it."""
        super().__init__(document)
        self._trace = trace
        self._finish = finish
        self._give_up = give_up
        self._comment = comment or self._length_of
        self.points: list[Point] = []
        self._next: Point | None = None
        self._held: int | None = None
        self._draft: Piece | None = None
        self._remark = self._objection = ""

    def propose(self, points: Sequence[Point]) -> None:
        self.points = list(points)
        self._next = None
        self._held = None
        self._redraw()

    def move(self, pointer: Pointer) -> None:
        layout = self.document.committed
        point = layout.table.clamp(pointer.snapped(layout))
        edge = layout.table.onto_edge(point)
        if self._held is not None:
            is_end = self._held in (0, len(self.points) - 1)
            self.points[self._held] = edge if is_end else point
        if self._is_whole:
            self._next = None
        elif not self.points or math.dist(point, edge) <= _EDGE_PULL:
            self._next = edge
        else:
            self._next = point
        self._redraw()

    def press(self, pointer: Pointer) -> None:
        if self._is_whole:  # A suggestion is on show: the user bends it, or begins their own.
            near = (i for i, point in enumerate(self.points) if pointer.is_near(point, _GRAB))
            self._held = next(near, None)
            if self._held is not None:
                return
            self.points = []
        self.move(pointer)
        if not self._next or (self.points and math.dist(self._next, self.points[-1]) < _LEAST_STEP):
            return
        self.points.append(self._next)
        if self._is_whole and not self.end():
            self.points.pop()

    def release(self, pointer: Pointer) -> None:
        self._held = None

    def double_click(self, pointer: Pointer) -> None:
        self.end()

    def leave(self) -> None:
        self.propose(self.points)

    def key(self, key: Qt.Key, modifiers: Qt.KeyboardModifier) -> bool:
        if key in ENTER:
            self.end()
        return key in ENTER

    def delete(self) -> None:
        self.propose(self.points[:-1])

    def cancel(self) -> None:
        if self.points:
            self.propose(())
        else:
            self._give_up()

    def end(self) -> bool:
        """Leads the course on to the nearest edge, and hands it in."""
        if len(self.points) < 2:
            self.document.refused.emit("Click at least two points of its course first.")
            return False
        last = self.document.committed.table.onto_edge(self.points[-1])
        try:
            piece = self._trace(self.points if self._is_whole else [*self.points, last])
        except TerrainError as error:
            self.document.refused.emit(str(error))
            return False
        return self._finish(piece)

    def in_hand(self) -> list[Piece]:
        return [self._draft] if self._draft else []

    def paint(self, marker: MarkPainter) -> None:
        points = self._shown_points
        if self._draft and self._objection:
            marker.outline(self._draft.footprint, ERROR)
        for point in points:
            marker.handle(point, round_=True)
        if self._draft:
            text = f"{self._remark}. {self._objection}".rstrip(". ")
            marker.tag(points[-1], text, ERROR if self._objection else INK, below=26)

    @property
    def _shown_points(self) -> list[Point]:
        return [*self.points, self._next] if self._next else list(self.points)

    @property
    def _is_whole(self) -> bool:
        return len(self.points) > 1 and on_edge(self.document.committed.table, self.points[-1])

    def _length_of(self, piece: Piece) -> tuple[str, str]:
        return self.document.layout.units.text(piece.parts[0].line.length), ""

    def _redraw(self) -> None:
        try:
            self._draft = self._trace(self._shown_points)
        except TerrainError:
            self._draft = None
        else:
            self._remark, self._objection = self._comment(self._draft)
