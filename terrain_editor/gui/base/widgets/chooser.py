"""A combo box of Python values."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtWidgets import QComboBox

from terrain_editor.gui.base.widgets.field import WheelPassesThrough

T = TypeVar("T")


class Chooser(QComboBox, Generic[T]):
    """A combo box of values. It calls `chosen` when the user picks one, but not when the program does."""

    def __init__(self, name: str, chosen: Callable[[T], object] = lambda _: None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setToolTip(name)
        WheelPassesThrough(self)
        self.setMaxVisibleItems(20)
        self._values: list[T] = []
        self.activated.connect(lambda index: chosen(self._values[index]))

    def offer(self, options: Iterable[tuple[T, str]], current: object) -> "Chooser[T]":
        """Lists these values by their labels, and shows `current`, or a blank if it is not one.
        Returns the box.
        """
        pairs = list(options)
        self._values = [value for value, _ in pairs]
        labels = [label for _, label in pairs]
        if labels != [self.itemText(index) for index in range(self.count())]:
            self.clear()
            self.addItems(labels)
        self.show_value(current)
        return self

    def show_value(self, current: object) -> None:
        """Shows `current` as the choice, or a blank if it is not on offer, without calling `chosen`."""
        self.setCurrentIndex(self._values.index(current) if current in self._values else -1)

    def allow_shrinking(self, letters: int = 6) -> "Chooser[T]":
        """Lets the box shrink to so many letters, whatever its longest label, as a panel needs.
        Returns the box.
        """
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        return self

    def showPopup(self) -> None:
        """Opens the list wide enough for whole labels, however narrow the box."""
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0))
        super().showPopup()

    @property
    def value(self) -> T:
        """Returns the value that is chosen."""
        return self._values[self.currentIndex()]
