"""This dialog asks only for the size of a vehicle that has no base."""

from PySide6.QtWidgets import QDialogButtonBox, QWidget

from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.features.armies.units.form import UnitDialog
from terrain_editor.gui.features.armies.units.hull_fields import HullFields
from terrain_editor.model import Layout, Unit


class HullDialog(FormDialog):
    """Asks for a hull's length and width, with a way to the whole form for a model on a base."""

    def __init__(self, parent: QWidget, layout: Layout, unit: Unit) -> None:
        super().__init__(parent, "Size of the hull")
        self._layout, self._unit = layout, unit
        self._on_base: Unit | None = None
        self._fields = HullFields(None)
        fact = f"{unit.label} has no base" + ("" if unit.has_hull else " in the data")
        self.form.addRow(
            PlainLabel(f"{fact}. Measure its hull once, and the editor will remember the size.")
        )
        self._fields.add_to(self)
        other = self.buttons.addButton("It has a base…", QDialogButtonBox.ButtonRole.ResetRole)
        other.setAutoDefault(False)
        other.clicked.connect(self._ask_for_base)

    def ask(self) -> Unit | None:
        """Shows the dialog, and returns the unit with its size, or `None` if the user cancels."""
        return self.run_until_valid(
            lambda: self._on_base or self._unit.but(base=self._fields.read(), has_hull=True)
        )

    def _ask_for_base(self) -> None:
        """Opens the unit's whole form, and ends with its answer unless that is cancelled."""
        self._on_base = UnitDialog(self, self._layout, self._unit.but(has_hull=False)).ask()
        if self._on_base:
            self.buttons.accepted.emit()
