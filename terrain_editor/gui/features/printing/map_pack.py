"""Printing several saved boards as a map pack."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QWidget,
)

from terrain_editor import api
from terrain_editor.gui.base.dialogs.files import ask_for_files_to_open
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.dialogs.preview import PreviewDialog
from terrain_editor.gui.base.dialogs.progress import CancelledError, show_progress
from terrain_editor.gui.base.widgets.corner_chooser import MEASURE_FROM, make_corner_chooser
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.model import Layout, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import shorten, slug
from terrain_editor.model.base.work import counted
from terrain_editor.sheets.book.map_pack import map_pack_sections
from terrain_editor.sheets.content.titles import own_title
from terrain_editor.sheets.map_pack import USUAL_NAME, MapPack, gather_map_pack

_BOARDS = "Boards (*.json *.png *.geojson)"
_INDEX = Qt.ItemDataRole.UserRole


def preview_map_pack(editor: Editor) -> None:
    """Asks for some saved boards and a title, and opens the preview of their map pack."""
    dialog = _MapPackDialog(editor.window)
    if pack := dialog.run_until_valid(dialog.gather):
        name = slug(shorten(pack.name)) or slug(USUAL_NAME)
        preview = PreviewDialog(editor.window, name, lambda paper: map_pack_sections(pack, paper))
        if outcome := preview.run():
            editor.document.remarked.emit(outcome)


class _MapPackDialog(FormDialog):
    """Has a map pack's title, and its boards in the order of their pages."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Print a map pack", "Preview")
        self._layouts: list[Layout] = []
        self._name = QLineEdit(placeholderText=USUAL_NAME, maxLength=limits.NAME)
        self._corner = make_corner_chooser()
        self._list = QListWidget()
        self._list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        add = QPushButton("Add boards…", autoDefault=False)
        self._up = QPushButton("Move up", autoDefault=False)
        self._remove = QPushButton("Remove", autoDefault=False)
        add.clicked.connect(self._add_boards)
        self._up.clicked.connect(self._move_up)
        self._remove.clicked.connect(self._remove_board)
        self._list.currentRowChanged.connect(self._enable_buttons)
        self._list.model().rowsMoved.connect(self._enable_buttons)
        buttons = QHBoxLayout()
        for button in (add, self._up, self._remove):
            buttons.addWidget(button)
        self.add("Title", self._name)
        self.add("Boards", self._list)
        self.form.addRow("", buttons)
        self.add(MEASURE_FROM, self._corner)
        self._enable_buttons()

    def gather(self) -> MapPack:
        """Returns the pack as the fields now stand, or raises `TerrainError` if it has no board."""
        rows = map(self._list.item, range(self._list.count()))
        layouts = [self._layouts[row.data(_INDEX)] for row in rows]
        return gather_map_pack(layouts, self._name.text(), self._corner.value)

    def _add_boards(self) -> None:
        """Asks for files and lists their boards. Any that cannot be read are named, and left out."""
        paths = ask_for_files_to_open(self, "Add boards", _BOARDS)
        boards, problems = [], []
        try:
            with show_progress(self, "Opening the boards…"):
                for path in counted(paths, "Board"):
                    try:
                        boards.append((path, api.load(path)))
                    except TerrainError as error:
                        problems.append(str(error))
        except CancelledError:
            return
        for path, layout in boards:
            title = own_title(layout)
            row = QListWidgetItem(f"{shorten(title)} ({path.name})" if title else path.name)
            row.setData(_INDEX, len(self._layouts))
            self._layouts.append(layout)
            self._list.addItem(row)
        self.show_problem(shorten(" ".join(problems), 400))

    def _move_up(self) -> None:
        row = self._list.currentRow()
        self._list.insertItem(row - 1, self._list.takeItem(row))
        self._list.setCurrentRow(row - 1)

    def _remove_board(self) -> None:
        self._list.takeItem(self._list.currentRow())
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        """Enables the buttons that can act on the chosen board."""
        self._up.setEnabled(self._list.currentRow() > 0)
        self._remove.setEnabled(self._list.currentRow() >= 0)
