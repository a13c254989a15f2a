"""Pictures of a game's terrain, and the grids in which the user clicks on them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPixmap, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QDialogButtonBox, QVBoxLayout, QWidget

from terrain_editor.drawing.images.pictures import piece_image
from terrain_editor.gui.base.dialogs.focus import Dialog
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.base.widgets.palette_cells import ICON, PaletteView
from terrain_editor.library.authoring.standard_set import can_be_in_set, item_for
from terrain_editor.library.authoring.starting import stock_classes
from terrain_editor.library.games import game_of, variety_for, with_game_effects
from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import usual_design
from terrain_editor.library.sets import build_set_piece, design_of
from terrain_editor.model import Category, Item, Kind, Layout, Piece
from terrain_editor.model.base.english import shorten


def make_piece_of_item(board: Layout, item: Item) -> Piece:
    """Returns a row of the set as it will look on the table."""
    return build_set_piece(board, design_of(board, item))


def make_piece_of_class(board: Layout, key: str, category: Category) -> Piece:
    """Returns a piece of a class as it will look on the table, whether or not the game has that class."""
    board = board.but(game=game_of(board).but(terrain={key: category}))
    if can_be_in_set(category):
        return make_piece_of_item(board, item_for(key, category, board.table))
    variety = variety_for(key, category)
    if category.feature:
        variety = variety.but(kind=Kind.OBSTACLE)
    return with_game_effects(board, build(usual_design(variety)))


def draw_piece(piece: Piece, widget: QWidget, size: QSize = ICON) -> QPixmap:
    """Returns a picture of a piece that is sharp on the widget's screen."""
    ratio = widget.devicePixelRatioF()
    pixels = size * ratio
    picture = QPixmap.fromImage(_draw_image(piece, pixels.width(), pixels.height()))
    picture.setDevicePixelRatio(ratio)
    return picture


@lru_cache(maxsize=128)
def _draw_image(piece: Piece, width: int, height: int) -> QImage:
    return piece_image(piece, QSize(width, height))


class ClassGrid(PaletteView):
    """A grid of classes of terrain, each as a picture over its name."""

    picked = Signal(str)
    """Carries the key of the class that the user clicked, or pressed Space or Enter on."""
    moved = Signal(str)
    """Carries the key of the class that the user has moved to, by a click or the arrow keys."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._keys: Sequence[str] = ()
        self._cells = QStandardItemModel(self)
        self.setModel(self._cells)
        self.setEditTriggers(PaletteView.EditTrigger.NoEditTriggers)
        self.clicked.connect(self._pick)
        self.selectionModel().currentChanged.connect(self._announce_move)

    def show_classes(
        self, board: Layout, classes: Mapping[str, Category], current: str = ""
    ) -> None:
        """Shows these classes as they look on the board, with the one whose key is `current` lit."""
        self._keys = list(classes)
        with QSignalBlocker(self):
            self._cells.setRowCount(len(classes))
            for row, (key, category) in enumerate(classes.items()):
                cell = QStandardItem(shorten(category.name))
                picture = draw_piece(make_piece_of_class(board, key, category), self)
                cell.setData(picture, Qt.ItemDataRole.DecorationRole)
                self._cells.setItem(row, cell)
            if current in classes:
                self.setCurrentIndex(self._cells.index(self._keys.index(current), 0))
        self.scheduleDelayedItemsLayout()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick()
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Takes the second of two quick clicks as a click too."""
        self.mousePressEvent(event)

    def _pick(self) -> None:
        if (index := self.currentIndex()).isValid():
            self.picked.emit(self._keys[index.row()])

    def _announce_move(self) -> None:
        if not self.signalsBlocked() and (index := self.currentIndex()).isValid():
            self.moved.emit(self._keys[index.row()])


def ask_for_look(parent: QWidget, title: str, board: Layout) -> Category | None:
    """Shows every look that a class can have, and returns a class with the one that the user clicks."""
    dialog, grid, chosen = Dialog(parent), ClassGrid("Looks"), []
    dialog.setWindowTitle(title)
    grid.show_classes(board, stock_classes())
    grid.picked.connect(lambda key: chosen.append(stock_classes()[key]))
    grid.picked.connect(dialog.accept)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    buttons.rejected.connect(dialog.reject)
    column = QVBoxLayout(dialog)
    column.addWidget(PlainLabel("Click what it looks like. Its name and its rules are up to you."))
    column.addWidget(grid)
    column.addWidget(buttons)
    dialog.resize(12 * ICON.width(), 5 * ICON.height() + 15 * dialog.fontMetrics().height())
    dialog.exec()
    dialog.deleteLater()
    return chosen[0] if chosen else None
