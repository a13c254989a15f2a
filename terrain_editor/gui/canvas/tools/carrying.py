"""The base of tools with something in hand, which follows the pointer until a click puts it down."""

from PySide6.QtCore import Qt

from terrain_editor.gui.canvas.tools.aiming import AimingTool
from terrain_editor.gui.canvas.tools.tool import ARROWS, ENTER, Pointer


class CarryingTool(AimingTool):
    """Holds something at the point `at`, turned by `angle`. The arrow keys move it, and Enter puts
    it down.
    """

    angle = 0.0

    def update_preview(self) -> None:
        """Updates what is shown of the thing in hand, after `at` or `angle` has changed."""

    def put_down(self, keep: bool) -> None:
        """Puts the thing in hand on the board. With `keep`, another stays in hand."""
        raise NotImplementedError

    def move(self, pointer: Pointer) -> None:
        self.at, self.is_at_pointer = pointer.snapped(self.document.committed), True
        self.update_preview()

    def press(self, pointer: Pointer) -> None:
        self.move(pointer)
        self.put_down(keep=pointer.shift)

    def double_click(self, pointer: Pointer) -> None:
        """Does nothing, since the first of the two clicks has put the thing down."""

    def leave(self) -> None:
        self.at, self.is_at_pointer = None, False
        self.update_preview()

    def turn(self, degrees: float) -> None:
        self.angle = (self.angle + degrees) % 360
        self.update_preview()

    def key(self, key: Qt.Key, modifiers: Qt.KeyboardModifier) -> bool:
        """Moves what is carried for an arrow, or puts it down for Enter; returns False otherwise."""
        if key in ARROWS:
            self.step(key, modifiers)
            self.update_preview()
        elif key in ENTER:
            self.at = self.at or self.document.committed.table.centre
            self.put_down(keep=False)
        return key in ARROWS or key in ENTER
