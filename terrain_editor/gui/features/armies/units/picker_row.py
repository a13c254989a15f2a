"""The row of the picker for one of a game's usual units."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSpinBox, QToolButton, QWidget

from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.widgets.field import WheelPassesThrough
from terrain_editor.gui.base.widgets.labels import PlainLabel, button_text
from terrain_editor.gui.base.widgets.length_field import LengthField
from terrain_editor.model import TerrainError, Unit
from terrain_editor.model.base import limits
from terrain_editor.model.base.units import Units

_MOST = 40


class PickerRow:
    """One usual unit: its name, its base, its models and move to change, and how many are wanted."""

    def __init__(
        self, unit: Unit, units: Units, has_models: bool, counted: Callable[[], None]
    ) -> None:
        """`counted` is called when the number wanted changes. `has_models` adds their column."""
        self.unit = unit
        self.count = self._make_spin("How many", 0, _MOST, 0)
        self.count.valueChanged.connect(lambda: counted())
        self._name = QToolButton(autoRaise=True)
        self._name.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._name.setText(button_text(unit.label))
        self._name.setToolTip("Click to add one")
        self._name.clicked.connect(self.add_one)
        base = PlainLabel(unit.base.label if unit.base else "", wrap=False)
        set_look(base, "quiet")
        self._models = self._make_spin("Models", 1, limits.UNIT_MODELS, unit.models)
        self._move = LengthField(f"Move: {unit.label}").show_length(unit.move, units)
        self._move.setFixedWidth(self._models.maximumWidth())
        self.cells: dict[str, QWidget] = {
            "How many": self.count,
            "Unit": self._name,
            "Base": base,
            **({"Models": self._models} if has_models else {}),
            "Move": self._move,
        }
        """Its widgets, by the headings of their columns."""

    def add_one(self) -> None:
        """Asks for one more of this unit."""
        self.count.setValue(self.count.value() + 1)

    def matches(self, search: str) -> bool:
        """Returns whether each word of a search, perhaps in the plural, is in the unit's name."""
        name = self.unit.name.casefold()
        words = search.casefold().split()
        return all((word.removesuffix("s") if word[3:] else word) in name for word in words)

    def read(self) -> list[Unit]:
        """Returns as many units as are wanted, or raises `TerrainError` if their move is unclear."""
        self._move.commit_text()
        if self._move.problem and self.count.value():
            raise TerrainError(self._move.problem)
        unit = self.unit.but(models=self._models.value(), move=round(self._move.inches or 0, 3))
        return [unit] * self.count.value()

    def _make_spin(self, name: str, low: int, high: int, value: int) -> QSpinBox:
        """Returns a field for a number, which the wheel does not change as the list scrolls."""
        spin = QSpinBox(minimum=low, maximum=high, value=value)
        spin.setAccessibleName(f"{name}: {self.unit.label}")
        spin.setFixedWidth(spin.fontMetrics().horizontalAdvance("000.00 cm"))
        WheelPassesThrough(spin)
        return spin
