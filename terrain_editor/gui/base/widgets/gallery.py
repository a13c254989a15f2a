"""A grid of boards as thumbnails."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QPixmap, QResizeEvent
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
        self._set_size = 1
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

    def set_group_size(self, count: int) -> None:
        """Says that boards come in sets of `count`, so that each row holds whole sets if it has
        room for one.
        """
        self._set_size = count
        self._fit_cells_to_groups()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_cells_to_groups()
        super().resizeEvent(event)

    def _fit_cells_to_groups(self) -> None:
        """Widens the grid's cells so that a row holds whole sets of boards."""
        # The view leaves room for a scroll bar, whether or not one shows.
        room = self.maximumViewportSize().width() - self.verticalScrollBar().sizeHint().width() - 2
        columns = room // self._cell.width() // self._set_size * self._set_size
        wide = room // columns if columns and self._set_size > 1 else self._cell.width()
        self.setGridSize(QSize(wide, self._cell.height()))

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
        ratio = self.devicePixelRatioF()
        proportions = QSize(round(layout.table.width * 10), round(layout.table.depth * 10))
        size = proportions.scaled(self.iconSize() * ratio, Qt.AspectRatioMode.KeepAspectRatio)
        picture = QPixmap.fromImage(board_image(layout, size, Layer.ZONES, tags=False))
        picture.setDevicePixelRatio(ratio)
        icon = QIcon(picture)
        icon.addPixmap(picture, QIcon.Mode.Selected)
        self.item(row).setIcon(icon)
