"""A form that a panel describes afresh whenever the document changes.

Rows that are described again keep their widgets, so the focus and the click in progress survive.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any, TypeVar, cast

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QGridLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.field import TextField, UndoPassesThrough, WheelPassesThrough
from terrain_editor.gui.base.widgets.fold import Fold
from terrain_editor.gui.base.widgets.form_rows import FormRows
from terrain_editor.gui.base.widgets.labels import PlainLabel, button_text, tooltip
from terrain_editor.gui.base.widgets.length_field import LengthField
from terrain_editor.model import Value
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import shorten
from terrain_editor.model.base.units import Units

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)
Handler = Callable[..., object]


class Button(Value, frozen=True):
    """What a form needs to show one button: its text, and the function that a click calls."""

    text: str
    action: Callable[[], object]
    blocked: str = ""
    """Why it is disabled, if it is."""
    icon: QIcon | None = None
    help: str = ""


class LiveForm(QScrollArea):
    """A scrolling form. Within `refill`, each call such as `text` or `choice` gives it its next row."""

    label_room = 0.0
    """The least width of a label, in heights of the font. It lines up the fields of several folds."""

    def __init__(self) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._page = QWidget()
        self._page.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._rows = self._make_rows()
        """The rows that are being filled: the form's own, or for a while those of a fold."""
        column = QVBoxLayout(self._page)
        column.setContentsMargins(6, 4, 6, 4)
        column.addLayout(self._rows)
        column.addStretch(1)
        self.setWidget(self._page)

    @contextmanager
    def refill(self) -> Iterator[None]:
        """Starts again from the first row. At the end, it removes the rows that were not described again."""
        self._rows.filled = 0
        yield
        self._rows.remove_the_rest()
        stops = list(self._rows.list_tab_stops())
        for first, second in pairwise(stops):
            QWidget.setTabOrder(first, second)
        if self.hasFocus():  # The control that had it is gone.
            buttons = (stop for stop in stops if isinstance(stop, QPushButton) and stop.isEnabled())
            next(buttons, self).setFocus()

    @contextmanager
    def fold(self, title: str, starts_open: bool = False) -> Iterator[Fold]:
        """Adds a `Fold`, which takes the rows that are added within the block."""

        def make_fold() -> Fold:
            body = QWidget()
            body.setLayout(self._make_rows())
            return Fold(title, body, starts_open)

        fold = self.row(("fold", title), lambda _: make_fold())
        outer, inner = self._rows, cast(FormRows, fold.body.layout())
        self._rows, inner.filled = inner, 0
        try:
            yield fold
            inner.remove_the_rest()
        finally:
            self._rows = outer

    def row(
        self,
        key: object,
        make: Callable[[Handler], W],
        label: str = "",
        handler: Handler = lambda *_: None,
    ) -> W:
        """Adds a row with any widget, and returns the widget.

        A row with the same `key` and `label` is reused. Otherwise `make` builds the widget, given a
        function that always calls the latest `handler`.
        """
        return cast(W, self._rows.describe(key, make, label, handler))

    def note(self, text: str, *, bold: bool = False, colour: str = "") -> None:
        """Adds a paragraph of text, unless it is empty."""
        if text:
            label = self.row(
                ("note", bold, colour, self._rows.filled), lambda _: PlainLabel(bold=bold)
            )
            label.setText(text)
            if colour:
                label.set_colour(colour)

    def set_row_tooltip(self, help_text: str) -> None:
        """Gives a tooltip to the row that was just added."""
        self._rows.last_widget.setToolTip(tooltip(help_text))

    def heading(self, text: str) -> None:
        """Adds a bold heading."""
        space_above = 6 if self._rows.filled else 0
        label = self.row(("heading", text), lambda _: PlainLabel(text, bold=True))
        label.setContentsMargins(0, space_above, 0, 0)

    def text(
        self, label: str, value: str | None, entered: Callable[[str], object], hint: str = ""
    ) -> QLineEdit:
        """Adds a field of text, and returns it. A `value` of `None` shows as "Several"."""

        def make(call: Handler) -> QLineEdit:
            field = TextField(label)
            field.setMaxLength(limits.TEXT)
            field.editingFinished.connect(lambda: field.isModified() and call(field.text()))
            return field

        field = self.row("text", make, label, entered)
        field.setText(value or "")
        field.setCursorPosition(0)
        if field.hasFocus():
            field.selectAll()
        field.setPlaceholderText("Several" if value is None else hint)
        return field

    def length(
        self,
        label: str,
        inches: float | None,
        units: Units,
        entered: Callable[[float], object],
        low: float = 0,
        high: float = limits.LARGEST_TABLE,
    ) -> None:
        """Adds a field for a length, shown in `units` but given in inches. `None` shows as "Several"."""
        field = self.row("length", lambda call: LengthField(label, call), label, entered)
        field.setPlaceholderText("Several")
        field.low, field.high = low, high
        field.show_length(inches, units)

    def number(
        self, label: str, value: int, low: int, high: int, entered: Callable[[int], object]
    ) -> None:
        """Adds a spin box for a whole number."""

        def make(call: Handler) -> QSpinBox:
            spin = QSpinBox()
            WheelPassesThrough(spin)
            spin.setKeyboardTracking(False)
            UndoPassesThrough(spin, spin.lineEdit())
            spin.valueChanged.connect(call)
            return spin

        spin = self.row("number", make, label, entered)
        with QSignalBlocker(spin):
            spin.setRange(low, high)
            spin.setValue(min(value, high))

    def choice(
        self,
        label: str,
        options: Iterable[tuple[T, str]],
        current: object,
        chosen: Callable[[T], object],
    ) -> None:
        """Adds a combo box of `options`, each a value and its label, which shows `current`."""
        box = self.row(
            "choice", lambda call: Chooser[Any](label, call).allow_shrinking(), label, chosen
        )
        box.offer(options, current)

    def tick(self, text: str, checked: bool, clicked: Callable[[bool], object]) -> None:
        """Adds a check box."""

        def make(call: Handler) -> QCheckBox:
            box = QCheckBox(button_text(text))
            box.clicked.connect(lambda: call(box.isChecked()))
            return box

        self.row(("tick", text), make, handler=clicked).setChecked(checked)

    def button(self, button: Button) -> None:
        """Adds a button that takes a whole row."""
        self.buttons([button])

    def buttons(self, buttons: Sequence[Button], columns: int = 2) -> None:
        """Adds a grid of buttons, unless there are none."""

        def make(call: Handler) -> QWidget:
            holder = QWidget()
            grid = QGridLayout(holder)
            grid.setContentsMargins(0, 0, 0, 0)
            grid.setSpacing(4)
            for index, spec in enumerate(buttons):
                button = QPushButton(button_text(shorten(spec.text, 60)), autoDefault=False)
                button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                button.clicked.connect(lambda _=False, index=index: call(index))
                grid.addWidget(button, *divmod(index, columns))
            return holder

        if not buttons:
            return
        key = tuple(spec.text for spec in buttons)
        holder = self.row(key, make, handler=lambda index: buttons[index].action())
        for spec, button in zip(buttons, holder.findChildren(QPushButton), strict=True):
            button.setEnabled(not spec.blocked)
            button.setToolTip(tooltip(spec.blocked or spec.help))
            if spec.icon:
                button.setIcon(spec.icon)
                button.setIconSize(spec.icon.actualSize(QSize(40, 22)))

    def _make_rows(self) -> FormRows:
        return FormRows(self, round(self.label_room * self.fontMetrics().height()))
