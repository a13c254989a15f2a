"""The rows of a live form, or of one fold in it, which keep their widgets from one filling to the next."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFormLayout, QWidget

from terrain_editor.gui.base.widgets.fold import Fold
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.model.base.english import shorten

_Handler = Callable[..., object]


@dataclass
class _Row:
    """A row of the form: the key by which it is recognised, its widget, and its latest handler."""

    key: object
    widget: QWidget
    handler: _Handler


class FormRows(QFormLayout):
    """A column of labelled widgets. Where a label and its field do not fit abreast, they stack."""

    def __init__(self, owner: QWidget, label_width: int) -> None:
        """`owner` takes the focus from any row that is removed. No label is under `label_width` wide."""
        super().__init__()
        self._owner = owner
        self._label_width = label_width
        self.setContentsMargins(0, 0, 0, 0)
        self.setVerticalSpacing(4)
        self.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self._rows: list[_Row] = []
        self.filled = 0
        """How many rows have been described in this filling."""

    @property
    def last_widget(self) -> QWidget:
        """Returns the widget of the row that was just described."""
        return self._rows[self.filled - 1].widget

    def describe(
        self, key: object, make: Callable[[_Handler], QWidget], label: str, handler: _Handler
    ) -> QWidget:
        """Returns the next row's widget: an old one with this `key` and `label`, or else a new one."""
        keys = [row.key for row in self._rows]
        if (key, label) in keys[self.filled :]:
            self._remove_rows(keys.index((key, label), self.filled))
        else:
            widget = make(lambda *values: made.handler(*values))
            made = _Row((key, label), widget, handler)
            self._rows.insert(self.filled, made)
            if label:
                widget.setAccessibleName(label)
                caption = PlainLabel(shorten(label, 22), wrap=False)
                if caption.sizeHint().width() < self._label_width:
                    caption.setMinimumWidth(self._label_width)
                self.insertRow(self.filled, caption, widget)
            else:
                self.insertRow(self.filled, widget)
        self._rows[self.filled].handler = handler
        self.filled += 1
        return self.last_widget

    def remove_the_rest(self) -> None:
        """Removes the rows that have not been described in this filling."""
        self._remove_rows(len(self._rows))

    def list_tab_stops(self) -> Iterator[QWidget]:
        """Yields, in order, those of the rows' widgets and their children at which Tab stops."""
        direct = Qt.FindChildOption.FindDirectChildrenOnly
        for row in self._rows:
            for widget in (row.widget, *row.widget.findChildren(QWidget, options=direct)):
                if isinstance(rows := widget.layout(), FormRows):
                    yield from rows.list_tab_stops()
                elif widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
                    yield widget

    def _remove_rows(self, until: int) -> None:
        """Removes the rows from the next one up to `until`. They are deleted later, since one may
        be mid-signal.
        """
        for row in self._rows[self.filled : until]:
            row.handler = lambda *_: None
            if isinstance(row.widget, Fold) and isinstance(
                body := row.widget.body.layout(), FormRows
            ):
                body.filled = 0
                body.remove_the_rest()
            if row.widget.isAncestorOf(QApplication.focusWidget() or self._owner):
                self._owner.setFocus()  # Or Qt would hand it to whatever comes next in the window.
            for widget in filter(None, (self.labelForField(row.widget), row.widget)):
                widget.hide()
                self.removeWidget(widget)
                widget.deleteLater()
            self.removeRow(self.filled)
        del self._rows[self.filled : until]
