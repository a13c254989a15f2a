"""The tape measure."""

import math
from collections.abc import Callable

from PySide6.QtCore import Qt

from terrain_editor.analysis.sight import cover_for, in_the_way
from terrain_editor.gui.appearance import INK
from terrain_editor.gui.canvas.marks import Marker
from terrain_editor.gui.document import Document
from terrain_editor.gui.tools.tool import Pointer, Tool
from terrain_editor.model.value import Point
from terrain_editor.model.wording import shortened


class TapeTool(Tool):
    hint = "Drag to measure · Ctrl turns snapping off · Esc puts the tape away"
    cursor = Qt.CursorShape.CrossCursor
    ends: tuple[Point, Point] | None = None
    _is_held = False

    def __init__(self, document: Document, model_height: Callable[[], float]) -> None:
        super().__init__(document)
        self._model_height = model_height

    @property
    def reading(self) -> str:
        """The length, whether the line is clear, and the cover that a target at its end has."""
        if not self.ends or self.ends[0] == self.ends[1]:
            return ""
        layout = self.document.layout
        if blocking := in_the_way(layout.pieces, *self.ends, self._model_height()):
            sight = f"blocked by {blocking[0].label}"
        elif cover := cover_for(layout, *self.ends):
            sight = f"clear, with {cover.cover}+ cover from {shortened(cover.name)}"
        else:
            sight = "clear, with no cover"
        return f"{layout.units.text(math.dist(*self.ends), 2)} · {sight}"

    def press(self, pointer: Pointer) -> None:
        at = pointer.snapped(self.document.layout)
        self.ends = at, at
        self._is_held = True

    def move(self, pointer: Pointer) -> None:
        if self.ends and self._is_held:
            self.ends = self.ends[0], pointer.snapped(self.document.layout)

    def release(self, pointer: Pointer) -> None:
        self._is_held = False

    def paint(self, marker: Marker) -> None:
        if self.ends and (reading := self.reading):
            marker.line(*self.ends, colour=INK, width=2)
            for end in self.ends:
                marker.handle(end, round_=True)
            marker.tag(self.ends[1], reading, below=-22)
