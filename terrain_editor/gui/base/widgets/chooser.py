"""A combo box of Python values."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtWidgets import QComboBox

from terrain_editor.gui.base.widgets.field import WheelPassesThrough

T = TypeVar("T")


class Chooser(QComboBox, Generic[T]):
    """Calls `chosen` for the user's choices, never for the program's."""

    def __init__(self, name: str, chosen: Callable[[T], object] = lambda _: None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setToolTip(name)
        WheelPassesThrough(self)
        self.setMaxVisibleItems(20)
        self._values: list[T] = []
        self.activated.connect(lambda index: chosen(self._values[index]))

    def offer(self, options: Iterable[tuple[T, str]], current: object) -> "Chooser[T]":
        """Shows these values and labels. If `current` is none of them, the box is blank."""
        pairs = list(options)
        self._values = [value for value, _ in pairs]
        labels = [label for _, label in pairs]
        if labels != [self.itemText(index) for index in range(self.count())]:
            self.clear()
            self.addItems(labels)
        self.show_value(current)
        return self

    def show_value(self, current: object) -> None:
        self.setCurrentIndex(self._values.index(current) if current in self._values else -1)

    def narrow(self, letters: int = 6) -> "Chooser[T]":
        """Lets the box be narrower than its longest label, as a dock needs."""
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        return self

    def showPopup(self) -> None:
        """The list shows whole labels, however narrow the box."""
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0))
        super().showPopup()

    @property
    def value(self) -> T:
        return self._values[self.currentIndex()]
