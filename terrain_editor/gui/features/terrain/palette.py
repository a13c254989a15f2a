"""The palette: every piece, drawn and searchable."""

from itertools import groupby
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QObject,
    QPointF,
    Qt,
    QTimer,
)
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QLineEdit, QListView, QVBoxLayout, QWidget

from terrain_editor.drawing.lettering import Lettering
from terrain_editor.drawing.pictures import blank_image, piece_image
from terrain_editor.gui.base.appearance import ERROR, INK
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.widgets.labels import tooltip
from terrain_editor.gui.base.widgets.palette_cells import ICON, Index, PaletteCells
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.canvas.tools.course import CourseTool
from terrain_editor.gui.features.terrain.tools.stamp import StampTool, make_tool_for_piece
from terrain_editor.library.games import class_name, in_game
from terrain_editor.model.base.english import shortened
from terrain_editor.rulesets.catalogue import Listing, catalogue

_Role = Qt.ItemDataRole


def _count(row: Listing) -> str:
    if row.left is None:
        return ""
    return f"{row.left} left" if row.left >= 0 else f"{-row.left} over"


def _uncounted(row: Listing | str) -> object:
    return row if isinstance(row, str) else row.recipe


def _with_count(picture: QPixmap, row: Listing) -> QPixmap:
    if row.left is None:
        return picture
    text = _count(row)
    lettering = Lettering(10, bold=True, colour="#ffffff")
    corner = QPointF(ICON.width() - lettering.width(text) / 2 - 3, ICON.height() - 7)
    marked = picture.copy()
    with QPainter(marked) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        lettering.draw_tag(painter, corner, text, QColor(INK if row.left > 0 else ERROR))
    return marked


class _Listings(QAbstractListModel):
    """Builds and draws a piece once its cell is in view, between other events."""

    def __init__(self, view: QListView, document: Document) -> None:
        super().__init__(view)
        self._view, self._document = view, document
        self._game = document.committed.game
        self._pictures: dict[object, QPixmap] = {}
        self._blank = QPixmap.fromImage(blank_image(ICON))
        self._wanted: dict[Listing, None] = {}
        self._idle = QTimer(self, interval=1)
        self._idle.timeout.connect(self._draw_next)
        self.rows: list[Listing | str] = []
        """A string is a heading."""

    def show(self, listings: list[Listing]) -> None:
        if (game := self._document.committed.game) != self._game:
            self._game, self._pictures = game, {}  # A piece's border shows its ground.
            self._view.viewport().update()
        rows: list[Listing | str] = []
        for heading, group in groupby(listings, lambda listing: listing.heading):
            rows += [heading, *group]
        if rows == self.rows:
            return
        if list(map(_uncounted, rows)) == list(map(_uncounted, self.rows)):
            self.rows = rows  # Only the counts differ, so the list keeps its place.
            self.dataChanged.emit(self.index(0), self.index(len(rows) - 1))
        else:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if index.isValid() and isinstance(self.rows[index.row()], str):
            return Qt.ItemFlag.NoItemFlags
        return super().flags(index)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        row = self.rows[index.row()]
        if isinstance(row, str):
            return row if role in (_Role.DisplayRole, _Role.AccessibleTextRole) else None
        if role == _Role.DisplayRole:
            return shortened(row.name, 60)
        if role == _Role.AccessibleTextRole:
            return f"{row.name} {_count(row)}".strip()
        if role == _Role.ToolTipRole:
            layout = self._document.committed
            part = in_game(layout, row.piece).parts[0]
            sort = class_name(layout, part) or part.ground.label
            return tooltip(f"{shortened(row.name, 200)} ({row.source}): {sort}")
        if role == _Role.DecorationRole:
            if row.recipe not in self._pictures:
                self._wanted[row] = None
                self._idle.start()
            return _with_count(self._pictures.get(row.recipe, self._blank), row)
        return None

    def _draw_next(self) -> None:
        if not self._wanted:
            self._idle.stop()
            return
        row = next(iter(self._wanted))
        del self._wanted[row]
        if row not in self.rows:
            return
        cell = self._view.visualRect(self.index(self.rows.index(row)))
        if not cell.intersects(self._view.viewport().rect()):
            return  # It has been scrolled past, and will ask again when it is next shown.
        ratio = self._view.devicePixelRatioF()
        piece = in_game(self._document.committed, row.piece)
        picture = QPixmap.fromImage(piece_image(piece, ICON * ratio))
        picture.setDevicePixelRatio(ratio)
        self._pictures[row.recipe] = picture
        self._view.viewport().update(cell)  # A change of data would measure every cell again.


class Palette(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._document = document = editor.document
        editor.collection.changed.connect(self._show)
        self.search = QLineEdit(placeholderText="Search pieces", clearButtonEnabled=True)
        self.search.setAccessibleName("Search pieces")
        self.list = view = QListView()
        self._model = _Listings(view, document)
        view.setAccessibleName("Pieces")
        view.setViewMode(QListView.ViewMode.IconMode)
        view.setResizeMode(QListView.ResizeMode.Adjust)
        view.setMovement(QListView.Movement.Static)
        view.setItemDelegate(PaletteCells(view))
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.setModel(self._model)
        column = QVBoxLayout(self)
        column.setContentsMargins(2, 2, 0, 2)
        column.addWidget(self.search)
        column.addWidget(view)
        view.viewport().installEventFilter(self)
        view.activated.connect(self._take)
        self.search.textChanged.connect(self._show)
        self.search.returnPressed.connect(lambda: self._take(self._model.index(1)))
        document.settled.connect(self._show)
        editor.toolbox.changed.connect(self._show_tool)
        self._has_painted = False

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._has_painted:  # It fills after the first frame, whose board users wait for.
            self._has_painted = True
            QTimer.singleShot(0, self, self._show)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A press puts a piece in hand. The list keeps the mouse, so it passes a drag on."""
        if not isinstance(event, QMouseEvent):
            return False
        kind = event.type()
        if kind == QEvent.Type.MouseButtonPress and event.button() == Qt.MouseButton.LeftButton:
            index = self.list.indexAt(event.position().toPoint())
            self.list.setCurrentIndex(index)
            self._take(index)
            return True
        canvas = self._editor.canvas
        if not isinstance(canvas.tool, StampTool):
            return False
        canvas.carry_from_list(event)
        return bool(event.buttons())

    def _show(self) -> None:
        words = self.search.text().lower().split()
        rows = catalogue(self._document.committed, self._editor.collection.items)
        self._model.show([row for row in rows if row.matches(words)])

    def _take(self, index: QModelIndex) -> None:
        if index.isValid() and isinstance(row := self._model.rows[index.row()], Listing):
            piece = in_game(self._document.committed, row.piece)
            self._document.select(())
            self._editor.toolbox.use(make_tool_for_piece(self._editor, piece))
            self._editor.canvas.setFocus()

    def _show_tool(self) -> None:
        if not isinstance(self._editor.canvas.tool, StampTool | CourseTool):
            self.list.clearSelection()
