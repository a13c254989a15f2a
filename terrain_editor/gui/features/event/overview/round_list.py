"""The event's rounds in order, each with a small picture of its map."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from terrain_editor.gui.base.widgets.gallery import make_thumbnail
from terrain_editor.model import Layout
from terrain_editor.model.base.english import with_runs_isolated


class RoundList(QListWidget):
    """Lists the rounds, each as a picture beside a few lines."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Rounds")
        line = self.fontMetrics().height()
        self.setIconSize(QSize(7 * line, 5 * line))
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWordWrap(True)
        self._drawn: list[Layout] = []

    def show_rounds(self, rounds: Sequence[tuple[str, Layout]], chosen: int) -> None:
        """Shows these captions and maps, with the row `chosen` as the current one. It signals nothing."""
        with QSignalBlocker(self):
            while self.count() > len(rounds):
                self.takeItem(self.count() - 1)
            for row, (caption, layout) in enumerate(rounds):
                if row == self.count():
                    self.addItem(QListWidgetItem())
                item = self.item(row)
                item.setText("\n".join(map(with_runs_isolated, caption.split("\n"))))
                item.setSizeHint(self.iconSize() + QSize(0, self.fontMetrics().height()))
                if row >= len(self._drawn) or self._drawn[row] is not layout:
                    item.setIcon(make_thumbnail(layout, self.iconSize(), self.devicePixelRatioF()))
            self.setCurrentRow(chosen)
        self._drawn = [layout for _, layout in rounds]
