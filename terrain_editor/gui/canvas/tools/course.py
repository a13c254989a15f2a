"""Drawing a river, stream or road by clicks or by keys, from one table edge to another."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt

from terrain_editor.editing.courses import is_on_table_edge
from terrain_editor.gui.base.appearance import ERROR, INK
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools.aiming import AimingTool
from terrain_editor.gui.canvas.tools.tool import ARROWS, ENTER, Pointer
from terrain_editor.model import Piece, Point, TerrainError

_EDGE_PULL = 1.5  # Inches from an edge within which a point goes onto it.
_LEAST_STEP = 0.5  # Inches between one point and the next.
_GRAB = 10  # Pixels.


class CourseTool(AimingTool):
    """Collects the points of a river, stream or road, and shows the piece that they would make."""

    hint = "Click along its course, or use the arrows and Enter · An edge ends it · Backspace takes a point back"

    def __init__(
        self,
        document: Document,
        trace: Callable[[Sequence[Point]], Piece],
        finish: Callable[[Piece], bool],
        give_up: Callable[[], None],
        comment: Callable[[Piece], tuple[str, str]] | None = None,
    ) -> None:
        """Takes the functions that make a piece and decide what becomes of it.

        `trace` makes the piece that follows some points. `finish` is handed the last one, and
        returns whether it accepts it. `give_up` is called on Esc. `comment` returns a remark on a
        piece and any objection to it.
        """
        super().__init__(document)
        self._trace = trace
        self._finish = finish
        self._give_up = give_up
        self._comment = comment or self._comment_on_length
        self.points: list[Point] = []
        self._next_point: Point | None = None
        self._dragged_index: int | None = None
        self._draft: Piece | None = None
        self._remark = self._objection = ""

    def propose(self, points: Sequence[Point]) -> None:
        """Shows a course through these points, in place of the one that was being drawn."""
        self.points = list(points)
        self._next_point = None
        self._dragged_index = None
        if not self.is_at_pointer:
            self.at = self.points[-1] if self.points and not self._reaches_far_edge else None
        self._redraw()

    def move(self, pointer: Pointer) -> None:
        layout = self.document.committed
        self.at, self.is_at_pointer = layout.table.clamp(pointer.snapped(layout)), True
        self._aim(self.at)

    def _aim(self, point: Point) -> None:
        """Moves the dragged point, or aims the next one, pulling the course's ends to the table's edge."""
        edge = self.document.committed.table.nearest_border_point(point)
        if self._dragged_index is not None:
            is_end = self._dragged_index in (0, len(self.points) - 1)
            self.points[self._dragged_index] = edge if is_end else point
        if self._reaches_far_edge:
            self._next_point = None
        elif not self.points or math.dist(point, edge) <= _EDGE_PULL:
            self._next_point = edge
        else:
            self._next_point = point
        self._redraw()

    def press(self, pointer: Pointer) -> None:
        """Grabs a point of a suggested course, or else adds a point, and ends the course at the far edge."""
        if self._reaches_far_edge:
            # A suggestion is on show: the user bends it, or begins their own.
            near = (
                index for index, point in enumerate(self.points) if pointer.is_near(point, _GRAB)
            )
            self._dragged_index = next(near, None)
            if self._dragged_index is not None:
                return
            self.points = []
        self.move(pointer)
        self._add_point()

    def _add_point(self) -> bool:
        """Adds the point that is aimed at, if it is a new one, and returns whether it is."""
        if not self._next_point or (
            self.points and math.dist(self._next_point, self.points[-1]) < _LEAST_STEP
        ):
            return False
        self.points.append(self._next_point)
        if self._reaches_far_edge and not self.end():
            self.points.pop()
        return True

    def release(self, pointer: Pointer) -> None:
        self._dragged_index = None

    def double_click(self, pointer: Pointer) -> None:
        self.end()

    def leave(self) -> None:
        self.is_at_pointer = False
        self.propose(self.points)

    def key(self, key: Qt.Key, modifiers: Qt.KeyboardModifier) -> bool:
        """Aims for an arrow, or shifts a whole course. Enter adds the point aimed at, or else ends."""
        if key in ARROWS and self._reaches_far_edge:
            self._shift(*self.measure_step(key, modifiers))
        elif key in ARROWS:
            self.step(key, modifiers)
            self._aim(self.at or self.document.committed.table.centre)
        elif key not in ENTER:
            return False
        elif self.is_at_pointer or not self._add_point():
            self.end()
        else:
            self.propose(self.points)
        return True

    def _shift(self, across: float, down: float) -> None:
        """Moves a whole course, but keeps each of its ends on its edge."""
        table = self.document.committed.table
        moved = [table.clamp((x + across, y + down)) for x, y in self.points]
        for end in (0, -1):
            (x, y), (new_x, new_y) = self.points[end], moved[end]
            is_on_side = min(x, table.width - x) < min(y, table.depth - y)
            moved[end] = (x, new_y) if is_on_side else (new_x, y)
        self.propose(moved)

    def delete(self) -> None:
        """Takes back the last point."""
        self.propose(self.points[:-1])

    def cancel(self) -> None:
        """Clears the course, or gives up drawing if it is clear already."""
        if self.points:
            self.propose(())
        else:
            self._give_up()

    def end(self) -> bool:
        """Leads the course on to the nearest edge and hands it to `finish`. Returns whether it was
        accepted.
        """
        if len(self.points) < 2:
            self.document.refused.emit("Mark at least two points of its course first.")
            return False
        last = self.document.committed.table.nearest_border_point(self.points[-1])
        try:
            piece = self._trace(self.points if self._reaches_far_edge else [*self.points, last])
        except TerrainError as error:
            self.document.refused.emit(str(error))
            return False
        return self._finish(piece)

    def held_pieces(self) -> list[Piece]:
        return [self._draft] if self._draft else []

    def paint(self, marker: MarkPainter) -> None:
        """Draws a handle on each point and a remark on the draft, which is outlined if it is not allowed."""
        points = self._shown_points
        if self._draft and self._objection:
            marker.paint_outline(self._draft.footprint, ERROR)
        for point in points:
            marker.paint_handle(point, round_=True)
        if self._draft:
            text = f"{self._remark}. {self._objection}".rstrip(". ")
            marker.paint_tag(points[-1], text, ERROR if self._objection else INK, below=26)
        self.paint_crosshair(marker)

    @property
    def _shown_points(self) -> list[Point]:
        """Returns the points so far, and the one that a click would add."""
        return [*self.points, self._next_point] if self._next_point else list(self.points)

    @property
    def _reaches_far_edge(self) -> bool:
        """Returns whether the course has reached a table edge at its far end."""
        return len(self.points) > 1 and is_on_table_edge(
            self.document.committed.table, self.points[-1]
        )

    def _comment_on_length(self, piece: Piece) -> tuple[str, str]:
        """Returns the default comment on a course: its length, and no objection."""
        return self.document.layout.units.text(piece.parts[0].line.length), ""

    def _redraw(self) -> None:
        """Makes the draft piece and its comment again from the points on show."""
        try:
            self._draft = self._trace(self._shown_points)
        except TerrainError:
            self._draft = None
        else:
            self._remark, self._objection = self._comment(self._draft)
