"""What the side panel and the drawer share: a title, a button or two, and one page at a time."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QSizePolicy,
    QStackedWidget,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.scheme import Look, set_look
from terrain_editor.gui.base.widgets.labels import PlainLabel

_NARROWEST_DIGIT = 7.6  # Pixels. Pictures and margins do not shrink with a smaller font.


class PanelFrame(QFrame):
    """A column whose width follows the font alone, so that a change of page never moves the table."""

    def __init__(self, look: Look, digits_wide: int) -> None:
        """Builds the frame with no page, as wide as so many digits."""
        super().__init__()
        set_look(self, look)
        self._digits_wide = digits_wide
        self._title = PlainLabel(wrap=False, bold=True)
        self._header = QHBoxLayout()
        self._header.setContentsMargins(12, 6, 6, 0)
        self._header.setSpacing(0)
        self._header.addWidget(self._title, 1)
        self._pages = QStackedWidget()
        self._pages.setContentsMargins(5, 0, 5, 0)
        self._pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)
        self.column.addLayout(self._header)
        self.column.addWidget(self._pages, 1)
        self._follow_font()

    @property
    def page(self) -> QWidget | None:
        """Returns the page that is in front, if there is one yet."""
        return self._pages.currentWidget()

    def add_button(self, name: str, icon_name: str, help_text: str) -> QToolButton:
        """Adds a small button beside the title, and returns it."""
        button = QToolButton()
        button.setIcon(icon(icon_name))
        button.setIconSize(QSize(16, 16))
        button.setAccessibleName(name)
        button.setToolTip(help_text)
        self._header.addWidget(button)
        self._title.setMinimumHeight(button.sizeHint().height())  # So the page keeps still.
        return button

    def show_page(self, title: str, page: QWidget) -> None:
        """Puts a page in front, under this title."""
        self._title.setText(title)
        if self._pages.indexOf(page) < 0:
            self._pages.addWidget(page)
        self._pages.setCurrentWidget(page)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._follow_font()
        super().changeEvent(event)

    def _follow_font(self) -> None:
        """Sets the width from the font."""
        digit = max(self.fontMetrics().horizontalAdvance("0" * 10) / 10, _NARROWEST_DIGIT)
        self.setFixedWidth(round(self._digits_wide * digit))
