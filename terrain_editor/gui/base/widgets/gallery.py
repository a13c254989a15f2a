"""A grid of boards as thumbnails."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from terrain_editor.drawing.board import Layer
from terrain_editor.drawing.images.pictures import blank_image, board_image
from terrain_editor.model import Layout


class Gallery(QListWidget):
    """Shows boards as thumbnails. It draws one at a time, between other events, so that hundreds do
    not stall it.
    """

    def __init__(self, name: str, width: int, lines: int = 2) -> None:
        """Makes thumbnails `width` pixels wide, with room under each for so many `lines` of caption."""
        super().__init__()
        self.setAccessibleName(name)
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setMovement(QListWidget.Movement.Static)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setWordWrap(True)
        self.setIconSize(QSize(width, round(width * 0.73)))
        self.setGridSize(self.iconSize() + QSize(14, 14 + lines * self.fontMetrics().height()))
        self._cell = self.gridSize()
        self._undrawn: dict[int, Callable[[], Layout]] = {}
        self._idle = QTimer(self, interval=1)
        self._idle.timeout.connect(self._draw_next)

    def show_boards(self, boards: Sequence[tuple[str, Callable[[], Layout]]]) -> None:
        """Shows these boards in place of the last. Each is a caption, and a function that returns
        its layout.
        """
        row = max(0, self.currentRow())
        blank = QIcon(QPixmap.fromImage(blank_image(self.iconSize())))
        with QSignalBlocker(self):  # Clearing would announce rows that are gone.
            self.clear()
        for caption, _ in boards:
            item = QListWidgetItem(blank, caption)
            item.setSizeHint(self._cell - QSize(6, 6))
            self.addItem(item)
        self.setCurrentRow(min(row, len(boards) - 1))
        self._undrawn = {index: layout for index, (_, layout) in enumerate(boards)}
        self._idle.start()

    def keep_to_one_row(self) -> None:
        """Makes the gallery a strip that is one thumbnail high, and scrolls sideways."""
        self.setWrapping(False)
        self.setHorizontalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(self._cell.height() + self.horizontalScrollBar().sizeHint().height())

    def _is_in_view(self, row: int) -> bool:
        return self.visualItemRect(self.item(row)).intersects(self.viewport().rect())

    def _draw_next(self) -> None:
        """Draws one thumbnail that is still blank, preferring those in view."""
        if not self._undrawn:
            self._idle.stop()
            return
        first = next(iter(self._undrawn))
        row = next(filter(self._is_in_view, self._undrawn), first)
        layout = self._undrawn.pop(row)()
        self.item(row).setIcon(make_thumbnail(layout, self.iconSize(), self.devicePixelRatioF()))


def make_thumbnail(layout: Layout, room: QSize, ratio: float) -> QIcon:
    """Returns a picture of a board that fits `room`, on a screen with this ratio of pixels."""
    proportions = QSize(round(layout.table.width * 10), round(layout.table.depth * 10))
    size = proportions.scaled(room * ratio, Qt.AspectRatioMode.KeepAspectRatio)
    picture = QPixmap.fromImage(board_image(layout, size, Layer.ZONES, tags=False))
    picture.setDevicePixelRatio(ratio)
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)
    return icon
