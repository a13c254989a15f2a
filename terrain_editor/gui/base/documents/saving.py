"""Saves a board or an event, and asks before anyone's work would be lost."""

import sys
from pathlib import Path

from PySide6.QtWidgets import QWidget

from terrain_editor.files.disk import write_atomically
from terrain_editor.gui.base.dialogs.files import ask_for_file_to_save
from terrain_editor.gui.base.dialogs.messages import ask, show_warning
from terrain_editor.gui.base.documents.base import BaseDocument
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.documents.file import FileRecord
from terrain_editor.gui.base.storage import recent
from terrain_editor.model import TerrainError
from terrain_editor.model.base.english import count_text
from terrain_editor.model.pieces.terrain import LANDSCAPE

_FEW = 2  # Pieces changed by hand that are not worth a question: Undo brings them back.

# The format is the same. The Windows installer makes a double click open a `.terrain` file.
_EXTENSIONS = ("terrain", "json") if sys.platform == "win32" else ("json", "terrain")


class DocumentSaver:
    """Saves a document, and asks the user wherever work could be lost."""

    def __init__(self, window: QWidget, document: BaseDocument) -> None:
        self._window, self._document = window, document

    def save(self) -> bool:
        """Saves to the document's file, but asks first if that holds other work. Returns whether it
        was saved.
        """
        if not (file := self._document.file):
            return self.save_as()
        name = file.path.name
        if not self._document.own_file:
            text = f"This is a new {self._document.noun}, and {name} holds the one before it."
        elif not file.has_changed():
            return self._write(file.path)
        elif file.stamp:
            text = f"{name} has been changed by someone else since you opened it."
        else:
            text = f"This recovered copy does not record whether {name} has changed since."
        answer = ask(self._window, text, ("Save As…", "Overwrite", "Cancel"))
        if answer == "Overwrite":
            return self._write(file.path)
        return answer == "Save As…" and self.save_as()

    def save_as(self) -> bool:
        """Asks for a file, and saves to it. Returns whether it was saved."""
        from terrain_editor.sheets.export.formats import format_names

        noun = self._document.noun
        kinds = dict.fromkeys(_EXTENSIONS, noun.title())
        path = ask_for_file_to_save(
            self._window, f"Save the {noun}", self._document.file_stem, kinds
        )
        if path and path.suffix.lower()[1:] in set(format_names()) - {"json"}:
            text = f"The {noun} is saved as .json. For a {path.suffix} file, use Export or Print."
            show_warning(self._window, text)
            return False
        return path is not None and self._write(path)

    def may_drop_changes(self) -> bool:
        """Offers to save any unsaved changes. Returns whether the work may now be closed or replaced."""
        if not self._document.is_modified:
            return True
        text = f"The open {self._document.noun} has changes that are not saved."
        answer = ask(self._window, text, ("Save", "Discard", "Cancel"))
        return self.save() if answer == "Save" else answer == "Discard"

    def may_open(self, file: FileRecord | None) -> bool:
        """Offers to save any changes, and returns whether what was read from `file` may now be
        opened.

        It may not if the user saves to that very file, since what was read from it is then out of
        date.
        """
        before = self._document.file
        if not self.may_drop_changes():
            return False
        return not file or self._document.file is before or self._document.path != file.path

    def _write(self, path: Path) -> bool:
        """Writes the document to `path`, or tells the user why it cannot. Returns whether it was written."""
        try:
            data = self._document.to_bytes()
            write_atomically(path, data)
        except TerrainError as error:
            advice = f"Your {self._document.noun} is still open. Try Save As, somewhere else."
            show_warning(self._window, f"{error}\n\n{advice}")
            return False
        self._document.mark_saved(FileRecord.from_bytes(path, data))
        recent.remember_file(path)
        self._document.remarked.emit(f"Saved as {path.name}.")
        return True


def may_generate(parent: QWidget, document: Document) -> bool:
    """Returns whether a new board may replace this. It asks if a game or unsaved work by hand would
    be lost.
    """
    if document.lender and not document.lender.may_replace_board():
        return False
    progress = document.committed.progress
    by_hand = sum(piece.kind in LANDSCAPE for piece in document.unsaved_hand_edits)
    if progress.pending:
        question = "A game is under way. Generate a new board in its place?"
    elif by_hand > (0 if progress.people else _FEW):
        lost = count_text(by_hand, "piece")
        question = f"A new board drops {lost} that you put down or changed. Locked ones would stay."
    elif document.has_unsaved_plans:
        question = "A new board drops this one's plans and notes, which are not saved."
    else:
        return True
    return ask(parent, question, ("Generate", "Cancel")) == "Generate"


def may_start_game(parent: QWidget, document: Document) -> bool:
    """Returns whether a new game may clear the board. It asks if anything is unsaved, even a
    generated board.
    """
    if document.lender and not document.lender.may_replace_board():
        return False
    question = "This board is not saved. A new game clears it, except for locked pieces."
    is_at_risk = document.unsaved_pieces or document.has_unsaved_plans
    return not is_at_risk or ask(parent, question, ("Start", "Cancel")) == "Start"
