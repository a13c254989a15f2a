"""The drop-downs in the cells of a collection's list."""

from typing import cast

from PySide6.QtCore import QAbstractItemModel, QLocale
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from terrain_editor.files.collections.cells.values import KINDS
from terrain_editor.gui.base.widgets.palette_cells import Index
from terrain_editor.library.games import category_key_from_word
from terrain_editor.model import Game


class KindDelegate(QStyledItemDelegate):
    """Offers the kinds of terrain that a collection may list."""

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        """Returns a drop-down of the kinds, which commits as soon as one is picked."""
        box = QComboBox(parent, maxVisibleItems=len(KINDS) + 1)
        box.addItems(["", *KINDS])
        box.activated.connect(lambda: self.commitData.emit(box))
        return box


class TerrainClassDelegate(QStyledItemDelegate):
    """Offers the game's classes of terrain by name. Another game's word stays until it is changed."""

    def __init__(self, game: Game, parent: QWidget) -> None:
        super().__init__(parent)
        self._game = game

    def displayText(self, value: str, locale: QLocale | QLocale.Language, /) -> str:
        key = category_key_from_word(self._game, value)
        return self._game.terrain[key].name if key else value

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        """Returns a drop-down of the game's terrain classes, which commits as soon as one is picked."""
        box = QComboBox(parent)
        box.addItem("Whatever is nearest", "")
        for key, category in self._game.terrain.items():
            if not category.feature:
                box.addItem(category.name, key)
        box.setCurrentIndex(box.findData(category_key_from_word(self._game, index.data() or "")))
        box.activated.connect(lambda: self.commitData.emit(box))
        return box

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Does nothing, since `createEditor` has already chosen the cell's class."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        key = cast(QComboBox, editor).currentData()
        if key is not None and key != category_key_from_word(self._game, index.data() or ""):
            model.setData(index, key)
