"""A copy of unsaved work, kept where the next start finds it if this one never ends properly.

Each window holds a lock beside its copy. A copy whose lock can be taken has lost its editor.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from terrain_editor.files.disk import make_folder, write_atomically
from terrain_editor.gui.base.documents.base import BaseDocument
from terrain_editor.gui.base.documents.file import FileRecord
from terrain_editor.gui.base.storage.stores import data_folder
from terrain_editor.model import TerrainError, Value

_DELAY_MS = 1500


def _lock_for(copy: Path) -> QLockFile:
    """Returns the lock file that goes with a recovery copy, not yet locked."""
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # Only a dead process frees it, however long a live one runs.
    return lock


def _remove_copy(copy: Path) -> None:
    """Deletes a recovery copy and the files beside it, as far as it can."""
    notes = copy.with_suffix(".origin"), copy.with_suffix(".stamp")
    for path in (copy, *notes, *copy.parent.glob(f".{copy.stem}*.tmp")):
        with suppress(OSError):
            path.unlink(missing_ok=True)


def _read_sidecar(path: Path) -> str:
    """Returns the text of a small file beside a recovery copy, or "" if it cannot be read."""
    try:
        return path.read_bytes().decode(errors="surrogateescape")
    except OSError:
        return ""


class RecoveryWriter(QObject):
    """Writes a recovery copy shortly after each edit, and deletes it once the work is saved."""

    def __init__(self, document: BaseDocument) -> None:
        """Picks a random name for the recovery copy, and sets up its delayed writing after each change."""
        super().__init__(document)
        self._document = document
        self.copy = data_folder("recovery") / f"{os.urandom(16).hex()}.json"
        self._lock = _lock_for(self.copy)
        self._has_warned = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.write)
        document.history_changed.connect(self._follow_history)

    def write(self) -> bool:
        """Writes the copy now, and returns whether that worked. The user is told of the first failure."""
        try:
            make_folder(self.copy.parent)
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            file = self._document.own_file
            origin, stamp = (str(file.path), file.stamp) if file else ("", "")
            for suffix, note in ((".origin", origin), (".stamp", stamp)):
                write_atomically(
                    self.copy.with_suffix(suffix), note.encode(errors="surrogateescape")
                )
            write_atomically(self.copy, self._document.to_bytes())
        except TerrainError as error:
            if not self._has_warned:
                self._has_warned = True
                self._document.refused.emit(f"No recovery copy can be kept, so save often. {error}")
            return False
        return True

    def close(self) -> None:
        """Deletes the copy and frees its lock. A later edit makes a new one."""
        self._timer.stop()
        _remove_copy(self.copy)
        self._lock.unlock()

    def _follow_history(self) -> None:
        """Schedules a copy if the work is modified, and deletes the copy if it is not."""
        if not self._document.is_modified:
            self.close()
        elif not self._timer.isActive():  # Further edits do not put it off.
            self._timer.start()


class OrphanedCopy(Value, frozen=True):
    """A recovery copy whose editor stopped without saving."""

    copy: Path

    @property
    def origin(self) -> FileRecord | None:
        """Returns the file that the work was opened from, if any. A copy from version 1 has no stamp."""
        path = _read_sidecar(self.copy.with_suffix(".origin"))
        return (
            FileRecord(Path(path), _read_sidecar(self.copy.with_suffix(".stamp"))) if path else None
        )

    @property
    def time(self) -> datetime:
        """Returns when the copy was last written."""
        return datetime.fromtimestamp(self.copy.stat().st_mtime)

    def discard(self) -> None:
        """Deletes the copy."""
        _remove_copy(self.copy)


def find_orphaned_copies() -> Iterator[OrphanedCopy]:
    """Yields each copy that a crash left. It is locked meanwhile, so two editors never offer the same one."""
    for copy in sorted(data_folder("recovery").glob("*.json")):
        lock = _lock_for(copy)
        if lock.tryLock(0):
            try:
                if copy.exists():
                    yield OrphanedCopy(copy)
            finally:
                lock.unlock()
