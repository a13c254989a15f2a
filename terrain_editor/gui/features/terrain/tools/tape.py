"""The tape measure."""

import math
from collections.abc import Callable

from PySide6.QtCore import Qt

from terrain_editor.analysis.armies.sightlines import Sightlines
from terrain_editor.analysis.sight.blocking import cover_for
from terrain_editor.analysis.sight.scene import Scene, SightOptions
from terrain_editor.gui.base.appearance import INK
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools.tool import Pointer, Tool, tape_between
from terrain_editor.library.games import cover_text
from terrain_editor.model import Model, Point
from terrain_editor.model.base.english import shorten


def make_tape_tool(editor: Editor) -> Tool:
    return TapeTool(
        editor.document, lambda: editor.analyst.question.models, editor.toolbox.use_default_tool
    )


class TapeTool(Tool):
    """Measures along a drag, and says whether `models` at its ends could see each other."""

    hint = "Drag to measure · Ctrl turns snapping off · Esc puts the tape away"
    cursor = Qt.CursorShape.CrossCursor
    ends: tuple[Point, Point] | None = None
    _pressed_at: Pointer | None = None
    _bases: tuple[Model | None, Model | None] = (None, None)

    def __init__(
        self, document: Document, models: Callable[[], SightOptions], done: Callable[[], None]
    ) -> None:
        super().__init__(document)
        self._done = done
        self._models = models

    @property
    def reading(self) -> str:
        """Returns the tape's words: the length, whether the line is clear, and any cover at its far end."""
        if not self.ends or self.ends[0] == self.ends[1]:
            return ""
        layout = self.document.layout
        scene, (first, second) = Scene(layout, self._models()), self._bases
        if first and second and first is not second:
            lines = Sightlines(layout)
            is_seen = lines.find_line(lines.figure(first), lines.figure(second))
            sight = "base to base, " + ("in sight" if is_seen else "out of sight")
        elif blocking := scene.find_blocking_pieces(*self.ends):
            sight = f"blocked by {blocking[0].label}"
        elif cover := cover_for(layout, *self.ends):
            sight = f"clear, with {cover_text(layout, cover)} from {shorten(cover.name)}"
        else:
            sight = "clear, with no cover"
        return f"{layout.units.text(math.dist(*self.ends), 2)} · {sight}"

    def press(self, pointer: Pointer) -> None:
        self._pressed_at = pointer
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        """Stretches the tape from the press to the pointer, and records any model under either end."""
        if start := self._pressed_at:
            layout = self.document.layout
            self.ends = tape_between(layout, start, pointer)
            self._bases = start.model_under(layout), pointer.model_under(layout)

    def release(self, pointer: Pointer) -> None:
        self._pressed_at = None

    def cancel(self) -> None:
        self._done()

    def paint(self, marker: MarkPainter) -> None:
        """Draws the tape as a line with a handle at each end, tagged with its reading."""
        if self.ends and (reading := self.reading):
            marker.paint_line(*self.ends, colour=INK, width=2)
            for end in self.ends:
                marker.paint_handle(end, round_=True)
            marker.paint_tag(self.ends[1], reading, below=-22)
