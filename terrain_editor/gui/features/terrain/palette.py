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
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import QListView, QVBoxLayout, QWidget

from terrain_editor.drawing.images.pictures import blank_image, piece_image
from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.gui.base.appearance import ERROR, INK
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.widgets.field import TextField
from terrain_editor.gui.base.widgets.labels import tooltip
from terrain_editor.gui.base.widgets.palette_cells import ICON, Index, PaletteView
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.canvas.tools.course import CourseTool
from terrain_editor.gui.features.terrain.tools.stamp import StampTool, make_tool_for_piece
from terrain_editor.library.games import class_name, with_game_effects
from terrain_editor.model.base.english import shorten
from terrain_editor.rulesets.catalogue import PaletteEntry, list_palette_entries

_Role = Qt.ItemDataRole


def _count_text(row: PaletteEntry) -> str:
    """Returns how many of a piece remain, such as "2 left" or "1 over", or "" if there is no limit."""
    if row.left is None:
        return ""
    return f"{row.left} left" if row.left >= 0 else f"{-row.left} over"


def _identity_of(row: PaletteEntry | str) -> object:
    """Returns what identifies a row whatever its count: a heading's text, or a piece's recipe."""
    return row if isinstance(row, str) else row.recipe


def _with_count(picture: QPixmap, row: PaletteEntry) -> QPixmap:
    """Returns the picture with a tag in its corner that says how many are left, if there is a limit."""
    if row.left is None:
        return picture
    text = _count_text(row)
    lettering = Lettering(10, bold=True, colour="#ffffff")
    corner = QPointF(ICON.width() - lettering.width(text) / 2 - 3, ICON.height() - 7)
    marked = picture.copy()
    with QPainter(marked) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        lettering.draw_tag(painter, corner, text, QColor(INK if row.left > 0 else ERROR))
    return marked


class PaletteModel(QAbstractListModel):
    """The palette's headings and pieces. A piece is drawn only once its cell is in view, between
    other events.
    """

    def __init__(self, view: QListView, document: Document) -> None:
        """Starts with no rows, and sets up the timer that draws their icons when the program is idle."""
        super().__init__(view)
        self._view, self._document = view, document
        self._game = document.committed.game
        self._pictures: dict[object, QPixmap] = {}
        self._blank = QPixmap.fromImage(blank_image(ICON))
        self._wanted: dict[PaletteEntry, None] = {}
        self._idle = QTimer(self, interval=1)
        self._idle.timeout.connect(self._draw_next)
        self.rows: list[PaletteEntry | str] = []
        """The pieces, with a string for each heading."""

    def show(self, listings: list[PaletteEntry]) -> None:
        """Lists these pieces under their headings, in place of the last, or says that there are none."""
        if (game := self._document.committed.game) != self._game:
            self._game, self._pictures = game, {}  # A piece's border shows its ground.
            self._view.viewport().update()
        rows: list[PaletteEntry | str] = []
        for heading, group in groupby(listings, lambda listing: listing.heading):
            rows += [heading, *group]
        rows = rows or ["Nothing of that name"]
        if rows == self.rows:
            return
        if list(map(_identity_of, rows)) == list(map(_identity_of, self.rows)):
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
        """Returns a row's text, tooltip or icon; an icon not yet drawn is queued, and blank until then."""
        row = self.rows[index.row()]
        if isinstance(row, str):
            return row if role in (_Role.DisplayRole, _Role.AccessibleTextRole) else None
        if role == _Role.DisplayRole:
            return shorten(row.name, 60)
        if role == _Role.AccessibleTextRole:
            return f"{row.name} {_count_text(row)}".strip()
        if role == _Role.ToolTipRole:
            layout = self._document.committed
            part = with_game_effects(layout, row.piece).parts[0]
            sort = class_name(layout, part) or part.ground.label
            return tooltip(f"{shorten(row.name, 200)} ({row.source}): {sort}")
        if role == _Role.DecorationRole:
            if row.recipe not in self._pictures:
                self._wanted[row] = None
                self._idle.start()
            return _with_count(self._pictures.get(row.recipe, self._blank), row)
        return None

    def _draw_next(self) -> None:
        """Draws the next picture that the view has asked for, if its cell is still in view."""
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
        piece = with_game_effects(self._document.committed, row.piece)
        picture = QPixmap.fromImage(piece_image(piece, ICON * ratio))
        picture.setDevicePixelRatio(ratio)
        self._pictures[row.recipe] = picture
        self._view.viewport().update(cell)  # A change of data would measure every cell again.


class Palette(QWidget):
    """The panel of pieces, from which the user takes one in hand to put on the table."""

    def __init__(self, editor: Editor) -> None:
        """Builds the search field and the grid of pieces, which follows the board and the collection."""
        super().__init__()
        self._editor = editor
        self._document = document = editor.document
        self._is_seen = self._was_piece_pressed = False
        editor.owned.changed.connect(self._show_matches)
        self.search = TextField("Search pieces")
        self.search.setPlaceholderText("Search pieces")
        self.search.setClearButtonEnabled(True)
        self.list = view = PaletteView("Pieces")
        self._model = PaletteModel(view, document)
        view.setModel(self._model)
        column = QVBoxLayout(self)
        column.setContentsMargins(2, 4, 2, 2)
        column.addWidget(self.search)
        column.addWidget(view)
        self.setFocusProxy(self.search)
        view.viewport().installEventFilter(self)
        view.activated.connect(self._take_by_key)
        self.search.textChanged.connect(self._show_matches)
        self.search.returnPressed.connect(lambda: self._take_by_key(self._model.index(1)))
        document.settled.connect(self._show_matches)
        editor.toolbox.changed.connect(self._follow_tool)

    def set_seen(self, seen: bool) -> None:
        """Follows the board only while in view, and starts each time with every piece listed."""
        self._is_seen = seen
        self.search.setText("")  # `clear` would count as typing, and catch Undo.
        self._show_matches()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Puts a piece in hand on a press in the list, and passes any drag that follows on to the canvas."""
        if not isinstance(event, QMouseEvent):
            return False
        kind = event.type()
        if kind == QEvent.Type.MouseButtonPress and event.button() == Qt.MouseButton.LeftButton:
            index = self.list.indexAt(event.position().toPoint())
            self.list.setCurrentIndex(index)
            self._was_piece_pressed = self._take_in_hand(index)
            return True
        canvas = self._editor.canvas
        is_dragged = isinstance(canvas.tool, StampTool)
        if is_dragged:
            canvas.forward_list_drag(event)
        if kind == QEvent.Type.MouseButtonRelease and self._was_piece_pressed:
            self._editor.panels.put_drawer_away()
        return is_dragged and bool(event.buttons())

    def _show_matches(self) -> None:
        """Lists the pieces that match the search."""
        if not self._is_seen:
            return
        words = self.search.text().lower().split()
        rows = list_palette_entries(self._document.committed, self._editor.owned.items)
        self._model.show([row for row in rows if row.matches(words)])

    def _take_by_key(self, index: QModelIndex) -> None:
        """Takes the piece at `index` in hand, and uncovers the table."""
        if self._take_in_hand(index):
            self._editor.panels.put_drawer_away()

    def _take_in_hand(self, index: QModelIndex) -> bool:
        """Takes up the tool that puts down the piece at `index`. Returns False if none is there."""
        if not (index.isValid() and isinstance(row := self._model.rows[index.row()], PaletteEntry)):
            return False
        piece = with_game_effects(self._document.committed, row.piece)
        self._document.select(())
        self._editor.toolbox.use(make_tool_for_piece(self._editor, piece))
        self._editor.canvas.setFocus()
        return True

    def _follow_tool(self) -> None:
        """Clears the list's selection once no piece is in hand."""
        if not isinstance(self._editor.canvas.tool, StampTool | CourseTool):
            self.list.clearSelection()
