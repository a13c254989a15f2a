"""The drawer on the left of the table."""

from PySide6.QtCore import QEvent, QObject, QSettings
from PySide6.QtWidgets import QHBoxLayout, QWidget

from terrain_editor.gui.base.panels.frame import PanelFrame

_PINNED = "palette-pinned"


class Drawer(PanelFrame):
    """Lies over the edge of the table, which then keeps its size; or once pinned, stands beside it."""

    def __init__(self, table_side: QWidget) -> None:
        """Builds the drawer, closed, as a child of the widget whose row holds the table."""
        super().__init__("drawer", digits_wide=27)
        self.setParent(table_side)
        self.hide()
        self.pin = self.add_button("Pin", "pin-outline", "Keep it open, beside the table")
        self.pin.setCheckable(True)
        self.pin.setChecked(bool(QSettings().value(_PINNED, False, bool)))
        self.pin.toggled.connect(self._remember_pin)
        self.close_button = self.add_button("Close the palette", "close", "Put it away")
        self._table_side = table_side
        table_side.installEventFilter(self)

    def set_floating(self, is_floating: bool) -> None:
        """Lays the drawer over the table, or else takes room for it from the table."""
        row = self._table_side.layout()
        assert isinstance(row, QHBoxLayout)
        if is_floating:
            row.removeWidget(self)
            self.setGeometry(0, 0, self.width(), self._table_side.height())
            self.raise_()
        elif row.indexOf(self) < 0:
            row.insertWidget(0, self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keeps the drawer as high as the table's side of the window."""
        if event.type() == QEvent.Type.Resize:
            self.resize(self.width(), self._table_side.height())
        return False

    def _remember_pin(self, is_pinned: bool) -> None:
        """Stores whether the drawer is pinned, for the next window."""
        QSettings().setValue(_PINNED, is_pinned)
