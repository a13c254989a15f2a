"""The base of tools with something in hand, which follows the pointer until a click puts it down."""

from PySide6.QtCore import Qt

from terrain_editor.gui.canvas.tools.tool import ARROWS, ENTER, Pointer, Tool
from terrain_editor.model import Point


class CarryingTool(Tool):
    """Holds something at the point `at`, turned by `angle`. The arrow keys move it, and Enter puts
    it down.
    """

    cursor = Qt.CursorShape.CrossCursor
    wants_keys = True
    at: Point | None = None
    angle = 0.0

    def update_preview(self) -> None:
        """Updates what is shown of the thing in hand, after `at` or `angle` has changed."""

    def put_down(self, keep: bool) -> None:
        """Puts the thing in hand on the board. With `keep`, another stays in hand."""
        raise NotImplementedError

    def move(self, pointer: Pointer) -> None:
        self.at = pointer.snapped(self.document.committed)
        self.update_preview()

    def press(self, pointer: Pointer) -> None:
        self.move(pointer)
        self.put_down(keep=pointer.shift)

    def double_click(self, pointer: Pointer) -> None:
        """Does nothing, since the first of the two clicks has put the thing down."""

    def leave(self) -> None:
        self.at = None
        self.update_preview()

    def turn(self, degrees: float) -> None:
        self.angle = (self.angle + degrees) % 360
        self.update_preview()

    def key(self, key: Qt.Key, modifiers: Qt.KeyboardModifier) -> bool:
        """Moves what is carried an inch for an arrow, or puts it down for Enter; returns False otherwise."""
        table = self.document.committed.table
        x, y = self.at or table.centre
        if key in ARROWS:
            across, down = ARROWS[key]
            self.at = table.clamp((x + across, y + down))
            self.update_preview()
        elif key in ENTER:
            self.at = x, y
            self.put_down(keep=False)
        return key in ARROWS or key in ENTER
