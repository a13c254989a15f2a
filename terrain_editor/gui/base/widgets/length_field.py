"""One field for every length. It takes both decimal marks, fractions and any unit."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QToolTip

from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.widgets.field import TextField
from terrain_editor.gui.base.widgets.labels import tooltip
from terrain_editor.model import TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.units import INCHES, Units


class LengthField(TextField):
    """A field for a length. It calls `entered` with inches when the user changes it, by typing or
    by Up and Down.
    """

    def __init__(
        self,
        name: str,
        entered: Callable[[float], object] = lambda _: None,
        low: float = 0,
        high: float = limits.LARGEST_TABLE,
    ) -> None:
        super().__init__(name)
        self.setToolTip(tooltip(f'{name}. Type 6.5, 6 1/2", 16cm or 4H.'))
        self.setMinimumWidth(54)
        self.low, self.high = low, high
        self.inches: float | None = None
        self.problem = ""
        self._entered = entered
        self._units = INCHES
        self.editingFinished.connect(self.commit_text)

    def show_length(self, inches: float | None, units: Units) -> "LengthField":
        """Shows a length in `units`, or with `None` a blank, as for pieces that differ. Returns the field."""
        self.inches = inches
        self._units = units
        self.setText("" if inches is None else units.text(inches, 2))
        self._set_problem("")
        if self.hasFocus():
            self.selectAll()
        return self

    def commit_text(self) -> None:
        """Enters the length that has been typed, or marks the field and says what is wrong with it."""
        if not self.isModified():
            return
        try:
            inches = self._units.parse(self.text())
            if not self.low - 1e-3 <= inches <= self.high + 1e-3:
                span = f"{self._units.number_text(self.low, 2)} to {self._units.text(self.high, 2)}"
                raise TerrainError(f"{self.accessibleName()} must be from {span}.")
        except TerrainError as error:
            self._set_problem(str(error))
            beside = self.mapToGlobal(QPoint(0, self.height() // 2))
            QToolTip.showText(beside, tooltip(str(error)), self)
        else:
            self._enter(inches)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()))
        if steps and self.inches is not None:
            self._enter(self._units.round_to_tape(self.inches) + steps * self._units.tape_step)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.isModified():
            self.commit_text()
            event.setAccepted(bool(self.problem))  # A dialog must not close over a bad length.
        else:
            super().keyPressEvent(event)

    def _enter(self, inches: float) -> None:
        """Shows a length, kept within the field's limits, and passes it to `entered`."""
        inches = min(max(inches, self.low), self.high)
        self.show_length(inches, self._units)
        self._entered(inches)

    def _set_problem(self, problem: str) -> None:
        """Records what is wrong with the text, and gives the field a red border unless that is ""."""
        set_look(self, "refusal" if problem else None)
        self.problem = problem
