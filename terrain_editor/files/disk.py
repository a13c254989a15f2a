"""Bytes to and from the disk, with messages in place of the system's errors."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from terrain_editor.model.errors import TerrainError

_CAUSES = {
    errno.ENOENT: "there is no such file or folder",
    errno.ENOTDIR: "there is no such folder",
    errno.EISDIR: "it is a folder",
    errno.EEXIST: "a file of that name is in the way",
    errno.ENOSPC: "the disk is full",
    errno.EACCES: "it is read-only, or you lack permission",
    errno.EPERM: "it is read-only, or you lack permission",
    errno.EROFS: "the disk is read-only",
}


@contextmanager
def failing_to(verb: str, path: Path) -> Iterator[None]:
    """Puts the file's name in front of whatever goes wrong with it."""
    try:
        yield
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()
        raise TerrainError(f"Cannot {verb} {path.name or path}: {cause}.") from error
    except TerrainError as error:
        raise TerrainError(f"Cannot {verb} {path.name or path}. {error}") from error


def read_bytes(path: Path, most: int) -> bytes:
    with path.open("rb") as file:
        data = file.read(most + 1)
    return within(data, most)


def within(data: bytes, most: int) -> bytes:
    if len(data) > most:
        raise TerrainError(f"It is larger than the limit of {most / 1e6:g} MB.")
    if not data.strip():
        raise TerrainError("The file is empty.")
    return data


def write_atomically(path: Path, data: bytes) -> None:
    """Afterwards `path` holds all of `data`, or just what it held before."""
    with failing_to("save", path):
        target = Path(os.path.realpath(path))  # Write through a link, not over it.
        if not target.parent.exists():
            raise TerrainError(f"There is no folder {path.parent}.")
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "")
        draft = target.parent / f".{target.name[:40]}.{secrets.token_hex(4)}.tmp"
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):
                if target.is_file():
                    shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink(missing_ok=True)


def make_folder(path: Path) -> None:
    with failing_to("make the folder", path):
        path.mkdir(parents=True, exist_ok=True)
