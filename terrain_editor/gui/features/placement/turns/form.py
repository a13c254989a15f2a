"""The form of the placement page, with a foot that keeps still while the rows above it change."""

from collections.abc import Sequence
from typing import cast

from PySide6.QtCore import Qt, SignalInstance
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QVBoxLayout, QWidget

from terrain_editor.gui.base.documents.live_panel import LivePanel
from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.widgets.fold import Fold
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.base.widgets.live_form import Button, Handler
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.placement.log import LogPanel
from terrain_editor.gui.features.placement.turns.buttons import ButtonRows, Weight
from terrain_editor.rules.play.procedure import Status

_LOG_LINES = 3
_OPEN_LOG_STRETCH = 1000  # All the spare height goes to the log.


class PlacementForm(LivePanel):
    """A panel with rows of whole buttons, and a foot: the progress, a few lesser buttons and the log."""

    def __init__(self, editor: Editor, *watched: SignalInstance) -> None:
        """Builds the foot, and refreshes the panel whenever one of the `watched` signals is emitted."""
        super().__init__(editor.document, *watched)
        self._size = self.size()
        self._status = _make_quiet_label()
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedHeight(self.fontMetrics().height() // 3)
        self._foot_specs: Sequence[Button] = ()
        self._foot_buttons: ButtonRows | None = None
        self._foot_key: object = None
        log = LogPanel(editor)
        log.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        log.setMinimumHeight(_LOG_LINES * self.fontMetrics().lineSpacing())
        self._log = Fold("Log", log)
        self._log.toggled.connect(self.refresh)
        bar = log.verticalScrollBar()
        bar.rangeChanged.connect(lambda _, last: bar.setValue(last))  # The latest lines matter.
        self.foot = QWidget()
        self._foot_column = QVBoxLayout(self.foot)
        self._foot_column.setContentsMargins(0, 0, 0, 0)
        self._foot_column.setSpacing(3)
        self._foot_column.addWidget(self._status)
        self._foot_column.addWidget(self._bar)
        self._foot_column.addWidget(self._log, 1)
        self._page_column = cast(QVBoxLayout, self._page.layout())
        self._page_column.addWidget(self.foot)

    @property
    def room(self) -> int:
        """Returns the width of a row in pixels, whether or not a scroll bar is on show just now."""
        margins = self._page_column.contentsMargins()
        return self.width() - margins.left() - margins.right()

    def answers(self, buttons: Sequence[Button], weight: Weight) -> ButtonRows:
        """Adds rows of buttons, and returns them."""

        def make(call: Handler) -> ButtonRows:
            return ButtonRows(buttons, self.room, weight, call)

        key = (weight, self.room, *(button.text for button in buttons))
        rows = self.row(key, make, handler=lambda index: buttons[index].action())
        rows.update_buttons(buttons)
        return rows

    def remark(self, key: str, text: str) -> None:
        """Adds a quiet line of text, unless it is empty."""
        if text:
            label = self.row(key, lambda _: _make_quiet_label())
            label.setText(text)

    def show_status(self, status: Status) -> None:
        """Shows in the foot how far the placement has come."""
        self._status.setText(status.text)
        self._status.setVisible(bool(status.text))
        self._bar.setVisible(bool(status.needed))
        self._bar.setUpdatesEnabled(False)  # A new value would repaint the window there and then.
        self._bar.setRange(0, max(1, status.needed))
        self._bar.setValue(min(status.done, status.needed))
        self._bar.setUpdatesEnabled(True)

    def show_foot(self, buttons: Sequence[Button]) -> None:
        """Shows the foot, with these lesser buttons above the log."""
        self._foot_specs = buttons
        key = (self.room, *(button.text for button in buttons))
        if key != self._foot_key:
            self._foot_key = key
            self._replace_foot_buttons()
        self.foot.show()
        self._page_column.setStretchFactor(self.foot, _OPEN_LOG_STRETCH * self._log.is_open)

    def _replace_foot_buttons(self) -> None:
        """Makes the foot's buttons anew. The old are deleted later, since one may be mid-signal."""
        if old := self._foot_buttons:
            if any(button.hasFocus() for button in old.buttons):
                self.setFocus()  # Or Qt would hand it to whatever comes next in the window.
            old.hide()
            old.deleteLater()
        self._foot_buttons = None
        if self._foot_specs:
            self._foot_buttons = ButtonRows(
                self._foot_specs,
                self.room,
                "lesser",
                lambda index: self._foot_specs[index].action(),
            )
            self._foot_buttons.update_buttons(self._foot_specs)
            self._foot_column.insertWidget(self._foot_column.indexOf(self._log), self._foot_buttons)
            self._foot_buttons.show()

    def show_new_rows(self) -> None:
        """Shows at once the rows that were just added, so that they can be measured and focused."""
        for child in self._page.children():
            if isinstance(child, QWidget) and not child.testAttribute(
                Qt.WidgetAttribute.WA_WState_ExplicitShowHide
            ):
                child.show()

    def measure_excess(self) -> int:
        """Returns how many pixels higher the form is than its room; less than none, if it fits."""
        self._page_column.invalidate()
        return self._page_column.totalHeightForWidth(self.width()) - self.height()

    def list_controls(self) -> list[QWidget]:
        """Returns all the controls at which Tab can stop, as they are read, even those not on show."""
        lesser = self._foot_buttons.buttons if self._foot_buttons else []
        return [*self._rows.list_tab_stops(), *lesser, self._log.heading, self._log.body]

    def list_stops(self) -> list[QWidget]:
        """Returns the controls at which Tab stops now, in order."""
        controls = self.list_controls() if self.is_seen else []
        return [control for control in controls if control.isVisible() and control.isEnabled()]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._size != self.size():  # This is also called when only a scroll bar comes or goes.
            self._size = self.size()
            self.refresh()


def _make_quiet_label() -> PlainLabel:
    label = PlainLabel()
    set_look(label, "quiet")
    return label
