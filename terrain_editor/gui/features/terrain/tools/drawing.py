"""Drawing new shapes: by a drag for rectangles and ovals, by clicks for outlines and walls."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt

from terrain_editor.gui.base.appearance import ERROR, SELECTION
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools.gestures import Gesture, GestureTool
from terrain_editor.gui.canvas.tools.tool import ENTER, Pointer, Tool
from terrain_editor.gui.features.terrain.tools.shape_chooser import ShapeChooser
from terrain_editor.library.pieces.drawn import with_area, with_wall, with_zone
from terrain_editor.model import Kind, Layout, Point, Points, TerrainError
from terrain_editor.model.base.geometry import oval, rectangle

ShapeAdder = Callable[[Layout, Sequence[Point]], Layout]
"""Adds what was drawn to a layout, or raises to say what is wrong with it."""
OutlineMaker = Callable[[float, float, Point], Points]
"""Returns the outline of a shape, given its width, depth and centre."""


def make_rectangle_tool(editor: Editor) -> Tool:
    return BoxShapeTool(
        editor.document, rectangle, partial(_with_shape, editor), editor.toolbox.use_default_tool
    )


def make_oval_tool(editor: Editor) -> Tool:
    return BoxShapeTool(
        editor.document, oval, partial(_with_shape, editor), editor.toolbox.use_default_tool
    )


def make_outline_tool(editor: Editor) -> Tool:
    return OutlineTool(
        editor.document, True, partial(_with_shape, editor), editor.toolbox.use_default_tool
    )


def make_wall_tool(editor: Editor) -> Tool:
    return OutlineTool(editor.document, False, with_wall, editor.toolbox.use_default_tool)


def _with_shape(editor: Editor, layout: Layout, points: Sequence[Point]) -> Layout:
    """Returns the layout with a drawn outline as the terrain or the zone that the bar of tools names."""
    chosen = editor.instance(ShapeChooser).value
    if isinstance(chosen, Kind):
        return with_area(layout, points, chosen)
    return with_zone(layout, points, chosen)


def _select_new(document: Document, before: Layout) -> None:
    """Selects the first piece that has been added since `before`, or nothing if none has."""
    new = document.committed.pieces[len(before.pieces) :]
    document.select([new[0].id] if new else [])


class _DrawBoxShape(Gesture):
    """Draws a rectangle or an oval from the press to the pointer, and calls `done` once it is added."""

    verb = "draw"
    hint = "Shift makes the sides equal · Ctrl turns snapping off"

    def __init__(
        self,
        document: Document,
        start: Pointer,
        make_outline: OutlineMaker,
        add_shape: ShapeAdder,
        done: Callable[[], None],
    ) -> None:
        super().__init__(document, start)
        self._make_outline = make_outline
        self._add_shape = add_shape
        self._done = done
        self._sides = (0.0, 0.0)

    def result(self, pointer: Pointer) -> Layout:
        """Returns the layout with a shape added that fills the dragged box, which Shift keeps square."""
        x, y = self.start.snapped(self.before)
        to_x, to_y = pointer.snapped(self.before)
        wide, deep = to_x - x, to_y - y
        if pointer.shift:
            side = max(abs(wide), abs(deep))
            wide, deep = math.copysign(side, wide), math.copysign(side, deep)
        self._sides = abs(wide), abs(deep)
        return self._add_shape(
            self.before, self._make_outline(*self._sides, (x + wide / 2, y + deep / 2))
        )

    def finish(self, pointer: Pointer) -> None:
        """Ends the drag, and if that changed the board, selects what is new and leaves the tool."""
        super().finish(pointer)
        if self.document.committed is not self.before:
            _select_new(self.document, self.before)
            self._done()

    def paint(self, marker: MarkPainter) -> None:
        super().paint(marker)
        self.paint_size(marker, *self._sides)


class BoxShapeTool(GestureTool):
    """Draws a shape by a drag between opposite corners. It calls `done` when it is finished."""

    idle_hint = "Drag from one corner to the opposite one"
    cursor = Qt.CursorShape.CrossCursor

    def __init__(
        self,
        document: Document,
        make_outline: OutlineMaker,
        add_shape: ShapeAdder,
        done: Callable[[], None],
    ) -> None:
        super().__init__(document)
        self._make_outline = make_outline
        self._add_shape = add_shape
        self._done = done

    def start_gesture(self, pointer: Pointer) -> None:
        self.gesture = _DrawBoxShape(
            self.document, pointer, self._make_outline, self._add_shape, self._done
        )

    def cancel(self) -> None:
        self._done()


class OutlineTool(Tool):
    """Draws a `closed` outline or an open line, with a click at each corner. `add_shape` adds it to the
    layout.
    """

    hint = "Click each corner · Enter or a double-click ends · Backspace takes a point back"
    cursor = Qt.CursorShape.CrossCursor
    wants_keys = True

    def __init__(
        self, document: Document, closed: bool, add_shape: ShapeAdder, done: Callable[[], None]
    ) -> None:
        super().__init__(document)
        self._closed = closed
        self._add_shape = add_shape
        self._done = done
        self.points: list[Point] = []
        self._next_point: Point | None = None
        self.problem = ""

    def move(self, pointer: Pointer) -> None:
        self._next_point = pointer.snapped(self.document.committed)
        self._preview()

    def press(self, pointer: Pointer) -> None:
        """Adds a corner at the pointer, or finishes a closed outline if the press is on its first corner."""
        self.move(pointer)
        if self._closed and len(self.points) > 2 and pointer.is_near(self.points[0]):
            self._finish()
        elif self._next_point and self._next_point not in self.points[-1:]:
            self.points.append(self._next_point)

    def double_click(self, pointer: Pointer) -> None:
        self._finish()

    def key(self, key: Qt.Key, modifiers: Qt.KeyboardModifier) -> bool:
        if key in ENTER:
            self._finish()
        return key in ENTER

    def delete(self) -> None:
        """Takes back the last point."""
        del self.points[-1:]
        self._preview()

    def cancel(self) -> None:
        self._done()

    def abort_gesture(self) -> None:
        self.document.preview(None)

    def paint(self, marker: MarkPainter) -> None:
        """Draws the outline so far with its corners, tagged with its problem or its last side's length."""
        if not (draft := self._draft):
            return
        line = [*draft, draft[0]] if self._closed else draft
        marker.paint_line(*line, colour=ERROR if self.problem else SELECTION, width=2)
        for point in self.points:
            marker.paint_handle(point)
        if self.problem:
            marker.paint_tag(draft[-1], self.problem, ERROR, below=-22)
        elif len(draft) > 1:
            length = self.document.layout.units.text(math.dist(draft[-2], draft[-1]), 2)
            marker.paint_tag(draft[-1], length, below=-22)

    @property
    def _draft(self) -> list[Point]:
        """Returns the points so far, with the one under the pointer."""
        if self._next_point and self._next_point not in self.points:
            return [*self.points, self._next_point]
        return list(self.points)

    def _preview(self) -> None:
        """Shows the board with the shape as it stands, or records why that cannot be."""
        self.problem = ""
        shown = None
        least_points = 3 if self._closed else 2
        if len(self._draft) >= least_points:
            try:
                shown = self._add_shape(self.document.committed, self._draft)
            except TerrainError as error:
                self.problem = str(error)
        self.document.preview(shown)

    def _finish(self) -> None:
        """Adds the shape to the board and selects it, unless it is refused."""
        before = self.document.committed
        if self.document.try_edit("draw", lambda: self._add_shape(before, self.points)):
            _select_new(self.document, before)
            self._done()
