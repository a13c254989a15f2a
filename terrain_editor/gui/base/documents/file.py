"""The file that work came from, and whether anyone else has written to it since."""

import hashlib
from pathlib import Path
from typing import Self

from terrain_editor.model import Value


class FileRecord(Value, frozen=True):
    """A file's path, with a digest by which later changes to it can be noticed."""

    path: Path
    stamp: str
    """A digest of it as it was opened or last saved; empty if that is not known."""

    @classmethod
    def from_bytes(cls, path: Path, data: bytes) -> Self:
        """Returns the record of a file to which `data` has just been written."""
        return cls(path, hashlib.sha256(data).hexdigest())

    @classmethod
    def from_path(cls, path: Path) -> Self:
        """Reads the file at `path`, and returns its record. One that cannot be read has an empty stamp."""
        try:
            with path.open("rb") as file:
                return cls(path, hashlib.file_digest(file, "sha256").hexdigest())
        except OSError:
            return cls(path, "")

    def has_changed(self) -> bool:
        """Returns whether the file now holds something else. One that is gone has not: saving loses
        nothing.
        """
        return self.from_path(self.path).stamp not in (self.stamp, "")
