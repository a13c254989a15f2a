"""A copy of unsaved work, kept where the next start finds it if this one never ends properly.

Each window holds a lock beside its copy. A copy whose lock can be taken has lost its editor.
"""

import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from terrain_editor.files.disk import make_folder, write_atomically
from terrain_editor.gui.base.documents.base import BaseDocument
from terrain_editor.gui.base.documents.file import File
from terrain_editor.gui.base.storage.stores import data_folder
from terrain_editor.model import TerrainError

_DELAY_MS = 1500


def _lock_for(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # Only a dead process frees it, however long a live one runs.
    return lock


def _remove(copy: Path) -> None:
    notes = copy.with_suffix(".origin"), copy.with_suffix(".stamp")
    for path in (copy, *notes, *copy.parent.glob(f".{copy.stem}*.tmp")):
        with suppress(OSError):
            path.unlink(missing_ok=True)


def _note(path: Path) -> str:
    try:
        return path.read_bytes().decode(errors="surrogateescape")
    except OSError:
        return ""


class Recovery(QObject):
    def __init__(self, document: BaseDocument) -> None:
        super().__init__(document)
        self._document = document
        self.copy = data_folder("recovery") / f"{uuid.uuid4().hex}.json"
        self._lock = _lock_for(self.copy)
        self._has_warned = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.write)
        document.history_changed.connect(self._follow)

    def write(self) -> bool:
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
        self._timer.stop()
        _remove(self.copy)
        self._lock.unlock()

    def _follow(self) -> None:
        if not self._document.is_modified:
            self.close()
        elif not self._timer.isActive():  # Further edits do not put it off.
            self._timer.start()


@dataclass(frozen=True)
class Orphan:
    copy: Path

    @property
    def origin(self) -> File | None:
        """The file that the work was opened from. Version 1 kept no stamp."""
        path = _note(self.copy.with_suffix(".origin"))
        return File(Path(path), _note(self.copy.with_suffix(".stamp"))) if path else None

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.copy.stat().st_mtime)

    def discard(self) -> None:
        _remove(self.copy)


def orphans() -> Iterator[Orphan]:
    """Each is locked while the caller deals with it, so two editors never offer the same one."""
    for copy in sorted(data_folder("recovery").glob("*.json")):
        lock = _lock_for(copy)
        if lock.tryLock(0):
            try:
                if copy.exists():
                    yield Orphan(copy)
            finally:
                lock.unlock()
