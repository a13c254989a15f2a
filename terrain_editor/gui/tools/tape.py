"""The tape measure."""

import math

from PySide6.QtCore import Qt

from terrain_editor.gui.canvas.marks import Marker
from terrain_editor.gui.tools.tool import Pointer, Tool
from terrain_editor.model.value import Point


class TapeTool(Tool):
    hint = "Drag to measure · Ctrl turns snapping off · Esc puts the tape away"
    cursor = Qt.CursorShape.CrossCursor
    ends: tuple[Point, Point] | None = None
    _is_held = False

    @property
    def reading(self) -> str:
        return self.document.layout.units.text(math.dist(*self.ends), 2) if self.ends else ""

    def press(self, pointer: Pointer) -> None:
        at = pointer.snapped(self.document.layout)
        self.ends, self._is_held = (at, at), True

    def move(self, pointer: Pointer) -> None:
        if self.ends and self._is_held:
            self.ends = self.ends[0], pointer.snapped(self.document.layout)

    def release(self, pointer: Pointer) -> None:
        self._is_held = False

    def paint(self, marker: Marker) -> None:
        if self.ends:
            marker.line(*self.ends, colour="#22262b", width=2)
            for end in self.ends:
                marker.handle(end, round_=True)
            marker.tag(self.ends[1], self.reading, below=-22)
