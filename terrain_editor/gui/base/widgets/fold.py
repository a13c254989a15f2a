"""A heading that folds away what is under it."""

from PySide6.QtCore import QSettings, QSize, Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QToolButton, QVBoxLayout, QWidget

from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.widgets.labels import button_text
from terrain_editor.model.base.english import slug


class Fold(QWidget):
    """Shows `body` under a title that opens and shuts it. It starts as the user last left it."""

    toggled = Signal(bool)
    """Carries whether the fold is now open."""

    def __init__(self, title: str, body: QWidget, starts_open: bool = False) -> None:
        """Folds with the same `title` share one memory. `starts_open` holds until there is any."""
        super().__init__()
        self.body = body
        self._key = f"folds/{slug(title)}"
        self.heading = heading = QToolButton()
        heading.setText(button_text(title))
        set_look(heading, "fold")
        heading.setAutoRaise(True)
        heading.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        heading.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        heading.setIconSize(QSize(1, 1) * self.fontMetrics().height())
        heading.clicked.connect(self._toggle)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(heading)
        column.addWidget(body)
        self._show_body(bool(QSettings().value(self._key, starts_open, bool)))

    @property
    def is_open(self) -> bool:
        return not self.body.isHidden()

    def set_open(self, is_open: bool) -> None:
        """Opens or shuts the fold, and remembers that."""
        if is_open != self.is_open:
            QSettings().setValue(self._key, is_open)
            self._show_body(is_open)
            self.toggled.emit(is_open)

    def _toggle(self) -> None:
        self.set_open(not self.is_open)

    def _show_body(self, is_open: bool) -> None:
        """Shows or hides the body, and makes the heading's arrow say which."""
        self.body.setVisible(is_open)
        self.heading.setIcon(icon("chevron-down" if is_open else "chevron-right"))
        self.heading.setAccessibleDescription("Open" if is_open else "Folded away")
