"""Change into…: pictures of the pieces that the selection can become."""

from contextlib import suppress

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QVBoxLayout

from terrain_editor.editing import arranging
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.base.widgets.palette_cells import PaletteView
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.terrain.palette import PaletteModel
from terrain_editor.gui.features.terrain.selection.parts import edit_part
from terrain_editor.library.pieces import swapping
from terrain_editor.model import Kind, Layout, Piece, Point, TerrainError, Variety
from terrain_editor.rulesets.catalogue import PaletteEntry, list_palette_entries

_SIZE = QSize(28, 29)  # In heights of the font.


def offer_changes(editor: Editor) -> None:
    """Opens the pictures beside the selection, unless that is locked."""
    document = editor.document
    if all(piece.locked for piece in document.selected):
        document.refused.emit(arranging.LOCKED)
    else:
        ChangePicker(editor).open_beside_selection()


class ChangePicker(QFrame):
    """A popup of pictures. The table shows the one that is pointed at, and a click keeps it."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.window, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setAccessibleName("Change into")
        self._editor = editor
        self._document = document = editor.document
        self._entries = _list_choices(editor)
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search for what it becomes")
        self.list = view = PaletteView("What it can become")
        self._model = PaletteModel(view, document)
        view.setMouseTracking(True)
        view.setModel(self._model)
        column = QVBoxLayout(self)
        column.addWidget(PlainLabel("Change into", bold=True))
        column.addWidget(self.search)
        column.addWidget(view)
        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._show_matches)
        self.search.returnPressed.connect(lambda: self._choose(self._model.index(1)))
        view.entered.connect(view.setCurrentIndex)
        view.selectionModel().currentChanged.connect(self._preview)
        view.clicked.connect(self._choose)
        view.activated.connect(self._choose)
        document.settled.connect(self.close)
        document.selection_changed.connect(self.close)
        self._show_matches()

    def open_beside_selection(self) -> None:
        """Shows the popup on the roomier side of the selection, and within the window."""
        canvas, window = self._editor.canvas, self._editor.window
        room = QRect(window.mapToGlobal(QPoint()), window.size())
        room.setTop(canvas.mapToGlobal(QPoint()).y())
        line = self.fontMetrics().height()
        size = (_SIZE * line).boundedTo(room.size())
        taken = QRectF()
        for piece in self._document.subjects:
            taken |= QRectF(*(canvas.view.to_screen(corner) for corner in _corners_of(piece)))
        box = taken.toRect().translated(canvas.mapToGlobal(QPoint()))
        is_east = room.right() - box.right() >= min(size.width() + line, box.left() - room.left())
        x = box.right() + line if is_east else box.left() - line - size.width()
        y = box.center().y() - size.height() // 2
        self.setGeometry(
            max(room.left(), min(x, room.right() + 1 - size.width())),
            max(room.top(), min(y, room.bottom() + 1 - size.height())),
            size.width(),
            size.height(),
        )
        self.show()
        self.search.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Goes from the search to the first picture on the Down key."""
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Down:
            self.list.setFocus()
            self.list.setCurrentIndex(self._model.index(1))
            return True
        return False

    def hideEvent(self, event: QHideEvent) -> None:
        self._document.preview(None)

    def _show_matches(self) -> None:
        words = self.search.text().lower().split()
        self._document.preview(None)
        self._model.show([entry for entry in self._entries if entry.matches(words)])

    def _entry_at(self, index: QModelIndex) -> PaletteEntry | None:
        row = self._model.rows[index.row()] if index.isValid() else None
        return row if isinstance(row, PaletteEntry) else None

    def _preview(self, index: QModelIndex) -> None:
        """Shows on the table what the picture at `index` would make of the selection."""
        document, entry = self._document, self._entry_at(index)
        document.preview(None)
        if entry and self.isVisible():
            with suppress(TerrainError):  # A click on it will say why.
                document.preview(_with_selection_changed(document, entry))

    def _choose(self, index: QModelIndex) -> None:
        """Changes the selection into the piece at `index`, unless that is a heading."""
        if not (self.isVisible() and (entry := self._entry_at(index))):
            return
        self.close()
        document, verb = self._document, "change the piece"
        if part := document.loose_part:
            layout = document.committed
            edit_part(
                document, verb, lambda _: swapping.change_part_into(layout, part, *_recipe(entry))
            )
        else:
            document.try_edit(verb, lambda: _with_selection_changed(document, entry))
        self._editor.canvas.setFocus()


def _list_choices(editor: Editor) -> list[PaletteEntry]:
    """Returns the palette's entries that the selection can become. For scenery, scenery is first."""
    document = editor.document
    pieces = document.subjects
    families = {swapping.family_of(piece) for piece in pieces} - {""}
    entries = list_palette_entries(document.committed, editor.owned.items)
    entries = [entry for entry in entries if swapping.family_of(entry.recipe) in families]
    if all(piece.kind is Kind.DECORATION for piece in pieces):
        entries.sort(key=lambda entry: entry.heading != "Scenery")
    return entries


def _recipe(entry: PaletteEntry) -> tuple[Piece, Variety | None]:
    """Returns an entry's sample, and the variety from which others can be built, if it has one."""
    return entry.piece, entry.recipe if isinstance(entry.recipe, Variety) else None


def _with_selection_changed(document: Document, entry: PaletteEntry) -> Layout:
    """Returns the board with all that is selected, and can be, changed into the entry's piece."""
    layout = document.committed
    if part := document.loose_part:
        changed = swapping.change_part_into(layout, part, *_recipe(entry))
        return layout.with_pieces([part.replace_with(changed).piece])
    family = swapping.family_of(entry.recipe)
    pieces = arranging.require_movable_pieces(layout, document.selection)
    # A twin that is another owned item would follow only moves, so it is changed too.
    twins = [layout.piece(piece.twin) for piece in pieces if piece.is_owned]
    for piece in {piece.id: piece for piece in (*pieces, *filter(None, twins))}.values():
        if swapping.family_of(piece) == family:
            layout = layout.with_pieces([swapping.change_into(layout, piece, *_recipe(entry))])
    return layout


def _corners_of(piece: Piece) -> tuple[Point, Point]:
    west, north, east, south = piece.bounds
    return (west, north), (east, south)
