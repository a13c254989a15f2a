"""A row of figures for each objective. The one that is pointed at or chosen is lit on the table."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QModelIndex, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem

from terrain_editor.gui.base.widgets.labels import tooltip
from terrain_editor.model.base.english import with_runs_isolated

_COLUMNS = 4
_MOST_IN_VIEW = 8
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class ObjectiveRow(NamedTuple):
    """The texts of one row's cells, and its tooltip."""

    cells: Sequence[str]
    help: str


class ObjectiveList(QTreeWidget):
    """A table of objectives. It calls `light` with the index of the one to highlight, or with `None`."""

    def __init__(self, light: Callable[[int | None], object]) -> None:
        """Sets up the columns, and highlights an objective when its row is hovered over or selected."""
        super().__init__()
        self._light = light
        self._rows: list[QTreeWidgetItem] = []
        self.setAccessibleName("Objectives")
        self.setColumnCount(_COLUMNS)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setMouseTracking(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.entered.connect(self._highlight_row)
        self.itemSelectionChanged.connect(self._highlight_selected)

    def show_rows(self, heading: ObjectiveRow, lines: Sequence[ObjectiveRow]) -> None:
        """Shows these rows under `heading`. While their number stays the same, so does the selection."""
        if len(lines) != len(self._rows):
            self._rows = [QTreeWidgetItem() for _ in lines]
            self.clear()
            self.addTopLevelItems(self._rows)
        for item, line in zip([self.headerItem(), *self._rows], [heading, *lines], strict=True):
            _fill_item(item, line)
        rows = min(len(lines), _MOST_IN_VIEW) * self.sizeHintForRow(0)
        self.setFixedHeight(self.header().sizeHint().height() + rows + 2 * self.frameWidth())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Leave, QEvent.Type.Hide):
            self._highlight_selected()
        return super().viewportEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.clearSelection()
        super().focusOutEvent(event)

    def _highlight_row(self, index: QModelIndex) -> None:
        """Highlights the objective whose row the pointer has entered."""
        self._light(index.row())

    def _highlight_selected(self) -> None:
        """Highlights the objective whose row is selected, or none."""
        self._light(next((index.row() for index in self.selectedIndexes()), None))


def _fill_item(item: QTreeWidgetItem, line: ObjectiveRow) -> None:
    """Gives an item a row's texts and tooltip, with the figures aligned to the right."""
    for column, text in enumerate(line.cells):
        item.setText(column, with_runs_isolated(text))
        item.setToolTip(column, tooltip(line.help))
        if column:
            item.setTextAlignment(column, _RIGHT)
