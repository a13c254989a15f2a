"""Saves a board or an event, and asks before anyone's work would be lost."""

import hashlib
from pathlib import Path

from PySide6.QtWidgets import QWidget

from terrain_editor.api.exporting import FORMATS
from terrain_editor.files.disk import write_atomically
from terrain_editor.gui import recent
from terrain_editor.gui.dialogs.files import file_to_save
from terrain_editor.gui.dialogs.messages import ask, tell
from terrain_editor.gui.work import Work
from terrain_editor.model.errors import TerrainError


class Saving:
    """Each question returns whether the user went through with it."""

    def __init__(self, window: QWidget, work: Work) -> None:
        self._window, self._work = window, work
        self._on_disk: bytes | None = None
        """A digest of the file as it was opened or last saved."""

    def opened(self, path: Path) -> None:
        self._on_disk = _digest(path)
        recent.note(path)

    def mark_unsaved(self) -> None:
        """For work that no file holds, such as a rescued copy. Saving asks before it overwrites."""
        self._on_disk = None
        self._work.history.resetClean()

    def save(self) -> bool:
        if not (path := self._work.path):
            return self.save_as()
        if _digest(path) in (self._on_disk, None):
            return self._write(path)
        text = f"{path.name} has been changed by someone else since you opened it."
        answer = ask(self._window, text, ("Save As…", "Overwrite", "Cancel"))
        if answer == "Overwrite":
            return self._write(path)
        return answer == "Save As…" and self.save_as()

    def save_as(self) -> bool:
        noun = self._work.noun
        kinds = {"json": noun.title()}
        path = file_to_save(self._window, f"Save the {noun}", self._work.file_stem, kinds)
        if path and path.suffix.lower()[1:] in set(FORMATS) - {"json"}:
            text = f"The {noun} is saved as .json. For a {path.suffix} file, use Export or Print."
            tell(self._window, text)
            return False
        return path is not None and self._write(path)

    def may_drop_changes(self) -> bool:
        if not self._work.is_modified:
            return True
        text = f"This {self._work.noun} has changes that are not saved."
        answer = ask(self._window, text, ("Save", "Discard", "Cancel"))
        return self.save() if answer == "Save" else answer == "Discard"

    def _write(self, path: Path) -> bool:
        try:
            write_atomically(path, self._work.to_bytes())
        except TerrainError as error:
            advice = f"Your {self._work.noun} is still open. Try Save As, somewhere else."
            tell(self._window, f"{error}\n\n{advice}")
            return False
        self._work.saved_as(path)
        self.opened(path)
        self._work.remarked.emit(f"Saved as {path.name}.")
        return True


def _digest(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except OSError:
        return None
