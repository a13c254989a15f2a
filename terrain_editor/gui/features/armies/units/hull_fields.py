"""The two fields for the length and the width of a hull."""

from PySide6.QtWidgets import QLineEdit

from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.model import Base, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.units import INCHES, MM


class HullFields:
    """Asks for a hull's sides in millimetres, or in any unit that the user names."""

    def __init__(self, hull: Base | None) -> None:
        self._hull = hull
        self.length = QLineEdit(f"{hull.depth:g} mm" if hull else "")
        self.width = QLineEdit(f"{hull.width:g} mm" if hull else "")
        self.length.setPlaceholderText("Such as 115 mm or 4.5 in")
        self.width.setPlaceholderText("Such as 75 mm or 3 in")

    def add_to(self, dialog: FormDialog) -> None:
        """Adds a row to the dialog for each side."""
        dialog.add("Length", self.length)
        dialog.add("Width", self.width)

    def read(self) -> Base:
        """Returns a rectangle of the typed size, narrow side first, or raises `TerrainError`."""
        if self._hull and not (self.length.isModified() or self.width.isModified()):
            return self._hull  # The least change of a base takes its models off the table.
        sides = _read_side("length", self.length.text()), _read_side("width", self.width.text())
        return Base(min(sides), max(sides), is_square=True)


def _read_side(side: str, text: str) -> float:
    """Returns the millimetres of a typed side, or raises if no base can have so many."""
    if not text.strip():
        raise TerrainError(f"Give the hull's {side}.")
    number, unit = INCHES.split(text)
    millimetres = round(number * (unit or MM) / MM, 1)
    if not limits.SMALLEST_BASE <= millimetres <= limits.LARGEST_BASE:
        raise TerrainError(
            f"The {side} must be from {limits.SMALLEST_BASE} to {limits.LARGEST_BASE} mm. "
            "For inches, type such as 4.5 in."
        )
    return millimetres
