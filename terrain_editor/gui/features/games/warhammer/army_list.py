"""Takes a pasted army list, and shows what is read from it first."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, QTimer, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QPushButton, QWidget

from terrain_editor.files.exchange.warhammer_40k.army_list.reading import (
    load_list_text,
    read_list_text,
)
from terrain_editor.files.exchange.warhammer_40k.army_list.rosters import as_list_text
from terrain_editor.files.exchange.warhammer_40k.published import CREDIT
from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.dialogs.files import ask_for_file_to_open
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.games.warhammer.list_preview import ListPreview
from terrain_editor.model import Army, TerrainError

_HOW = (
    "Paste your list from the Warhammer app, New Recruit or ListForge, or type a unit on each line."
)
_FILES = "Army lists (*.txt *.json *.ros *.rosz)"
_PAUSE_IN_TYPING = 250  # Milliseconds.


def paste_army_list(editor: Editor) -> None:
    """Asks for an army list, and gives its army to the side that is shown."""
    if army := _ListDialog(editor.window).ask():
        editor.hook(hooks.TAKE_ARMY)(army)


class _ListField(QPlainTextEdit):
    """The text of a list. A roster that is pasted as JSON or XML comes in as a readable list."""

    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self.setAccessibleName("The list")

    def insertFromMimeData(self, source: QMimeData) -> None:
        try:
            files = [url.toLocalFile() for url in source.urls() if url.isLocalFile()]
            text = load_list_text(Path(files[0])) if files else as_list_text(source.text())
        except TerrainError as error:
            self.refused.emit(str(error))
            return
        is_at_top = self.textCursor().selectionStart() == 0
        self.insertPlainText(text)
        if is_at_top:
            self.moveCursor(QTextCursor.MoveOperation.Start)


class _ListDialog(FormDialog):
    """A list's text, beside what is read from it."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Paste a list", "Use this list")
        self._text, self._preview = _ListField(), ListPreview()
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_IN_TYPING)
        self._pause.timeout.connect(self._show_reading)
        self._text.textChanged.connect(self._note_change)
        self._text.refused.connect(self.show_problem)
        paste = QPushButton("Paste", autoDefault=False)
        paste.clicked.connect(self._paste)
        open_file = QPushButton("Open a file…", autoDefault=False)
        open_file.clicked.connect(self._open_file)
        sides, sources = QHBoxLayout(), QHBoxLayout()
        sides.addWidget(self._text, 1)
        sides.addWidget(self._preview, 1)
        sources.addWidget(paste)
        sources.addWidget(open_file)
        sources.addStretch()
        sources.addWidget(PlainLabel(CREDIT, wrap=False))
        self.form.addRow(PlainLabel(_HOW))
        self.form.addRow(sides)
        self.form.addRow(sources)
        self.resize(QSize(940, 600).boundedTo(self.screen().availableSize() * 0.9))

    def ask(self) -> Army | None:
        """Returns the army in the list that the user gives, or `None` if they cancel."""
        army = self.run_until_valid(lambda: read_list_text(self._text.toPlainText()).army)
        self._pause.stop()
        return army

    def _note_change(self) -> None:
        """Clears the last problem, and reads the list once the user stops typing."""
        self.show_problem("")
        self._pause.start()

    def _show_reading(self) -> None:
        """Shows what is read from the text as it stands."""
        if not (text := self._text.toPlainText()).strip():
            self._preview.clear()
            return
        try:
            self._preview.show_reading(read_list_text(text))
        except TerrainError as error:
            self._preview.show_problem(str(error))

    def _paste(self) -> None:
        """Puts the clipboard's list in place of the text."""
        self._text.selectAll()
        self._text.paste()

    def _open_file(self) -> None:
        """Asks for a file, and puts its list in place of the text."""
        if path := ask_for_file_to_open(self, "Open an army list", _FILES):
            try:
                self._text.setPlainText(load_list_text(path))
            except TerrainError as error:
                self.show_problem(str(error))
