"""A gesture is one drag. It previews on every move, and ends as one undo step or none."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import shapely

from terrain_editor.editing import arranging
from terrain_editor.gui.base.appearance import ERROR, SELECTION
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools.tool import Pointer, Tool
from terrain_editor.model import Kind, Layout, Piece, TerrainError, Thing
from terrain_editor.model.base.geometry import Shape

_THRESHOLD = 4  # Pixels that the pointer must travel before a press is a drag.


class Gesture(ABC):
    """One drag, from press to release. Its `verb` names the undo step."""

    verb = ""
    hint = ""

    def __init__(
        self, document: Document, start: Pointer, clicked: Callable[[], None] | None = None
    ) -> None:
        """Begins at `start`. `clicked` is called if the button is released without a drag."""
        self.document = document
        self._clicked = clicked
        self.start = start
        self.pointer = start
        self.before = document.committed
        self.ids = document.selection
        self.has_moved = False
        self.problem = ""

    @abstractmethod
    def result(self, pointer: Pointer) -> Layout:
        """Returns the layout as it would be if the drag ended here. May raise `TerrainError`."""

    def lit_area(self) -> Shape | None:
        """Returns where the centre of what is dragged may go, if the gesture shows that."""
        return None

    def click(self) -> None:
        """Handles a press that was released without a drag."""
        if self._clicked:
            self._clicked()

    def paint(self, marker: MarkPainter) -> None:
        """Paints the gesture's marks; here, the reason why the drag cannot end where it is."""
        if self.problem:
            marker.paint_tag(self.pointer.at, self.problem, ERROR, below=30)

    def paint_size(self, marker: MarkPainter, length: float, breadth: float) -> None:
        """Paints a tag by the pointer with a size, which is given in inches."""
        units = self.before.units
        size = f"{units.number_text(length, 2)} × {units.text(breadth, 2)}"
        marker.paint_tag(self.pointer.at, size, below=-20)

    def move(self, pointer: Pointer) -> None:
        """Previews the result, once the pointer has gone far enough for a drag."""
        self.pointer = pointer
        self.has_moved |= not pointer.is_near(self.start.at, _THRESHOLD)
        if self.has_moved:
            try:
                self.document.preview(self.result(pointer))
                self.problem = ""
            except TerrainError as error:
                self.problem = str(error)

    def finish(self, pointer: Pointer) -> None:
        """Ends the gesture: as a click, as an edit, or as nothing if it is back where it began."""
        if not self.has_moved:
            self.click()
        elif pointer.is_near(self.start.at, 1):
            self.document.preview(None)
        else:
            self.document.try_edit(self.verb, lambda: self.result(pointer))


class GestureTool(Tool):
    """A tool whose presses begin gestures."""

    idle_hint = ""
    """The hint while nothing is being dragged."""
    gesture: Gesture | None = None

    @property
    def hint(self) -> str:  # type: ignore[override]
        return self.gesture.hint if self.gesture and self.gesture.has_moved else self.idle_hint

    def start_gesture(self, pointer: Pointer) -> None:
        """Sets `gesture`, if a press here begins one."""

    def press(self, pointer: Pointer) -> None:
        self.abort_gesture()  # A dialog or another window may have taken the last release.
        self.start_gesture(pointer)

    def move(self, pointer: Pointer) -> None:
        if self.gesture:
            self.gesture.move(pointer)

    def release(self, pointer: Pointer) -> None:
        gesture, self.gesture = self.gesture, None
        if gesture:
            gesture.finish(pointer)

    def abort_gesture(self) -> None:
        if self.gesture:
            self.gesture = None
            self.document.preview(None)

    def lit_area(self) -> Shape | None:
        return self.gesture.lit_area() if self.gesture and self.gesture.has_moved else None

    def paint(self, marker: MarkPainter) -> None:
        if self.gesture and self.gesture.has_moved:
            self.gesture.paint(marker)


class Marquee(Gesture):
    """Selects what a dragged box touches, and leaves the layout as it is."""

    hint = "Selects what the box touches, and scenery wholly inside · Shift adds to the selection"

    def result(self, pointer: Pointer) -> Layout:
        """Adds what the box touches (scenery only if inside) to the selection; the layout is unchanged."""
        box = self._box
        caught = {
            thing.id
            for thing in self.document.selectable
            if (box.covers if _is_scenery(thing) else box.intersects)(thing.footprint)
        }
        self.document.select(caught | self.ids)
        return self.before

    @property
    def _box(self) -> Shape:
        """Returns the rectangle between the press and the pointer."""
        return shapely.MultiPoint([self.start.at, self.pointer.at]).envelope

    def paint(self, marker: MarkPainter) -> None:
        marker.paint_translucent_fill(self._box, SELECTION, 0.12)
        marker.paint_outline(self._box, width=1)


def _is_scenery(thing: Thing) -> bool:
    return isinstance(thing, Piece) and thing.kind is Kind.DECORATION


class MoveSelection(Gesture):
    """Moves whatever is selected just as the pointer moves."""

    verb = "move"
    hint = "Shift keeps to one axis · Esc puts it back"

    def result(self, pointer: Pointer) -> Layout:
        """Returns the layout with the selection moved by the drag, along one axis if Shift is held."""
        across, down = pointer.at[0] - self.start.at[0], pointer.at[1] - self.start.at[1]
        if pointer.shift:
            across, down = (across, 0) if abs(across) > abs(down) else (0, down)
        return arranging.move_things(self.before, self.ids, across, down)
