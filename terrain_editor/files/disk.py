"""Bytes to and from the disk, with messages in place of the system's errors."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from terrain_editor.model import TerrainError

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
_DENIED, _IN_USE = 5, (32, 33)  # Windows' own numbers.


@contextmanager
def failing_to(verb: str, path: Path) -> Iterator[None]:
    """Puts the file's name in front of whatever goes wrong with it."""
    try:
        yield
    except OSError as error:
        raise TerrainError(f"Cannot {verb} {path.name or path}: {_cause(error)}.") from error
    except TerrainError as error:
        raise TerrainError(f"Cannot {verb} {path.name or path}. {error}") from error


def _cause(error: OSError) -> str:
    # Windows "denies" the renaming of a file that is open. One that is read-only never gets so far.
    code = getattr(error, "winerror", None)
    if code in _IN_USE or (code == _DENIED and error.filename2):
        return "another program has it open. Close it there, and try again"
    return _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()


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
    with failing_to("save", path), _drafted(path, data) as (draft, target):
        draft.replace(target)


def write_together(files: Iterable[tuple[Path, bytes]], obsolete: Iterable[Path]) -> None:
    """Writes all of `files` and removes the `obsolete`, or else leaves everything as it was."""
    with ExitStack() as undo:
        drafts = {}
        for path, data in files:
            if not path.parent.is_dir():
                make_folder(path.parent)
                undo.callback(_remove, path.parent)
            with failing_to("save", path):
                drafts[path] = undo.enter_context(_drafted(path, data))
        old = [target for _, target in drafts.values() if target.exists()]
        old += [path for path in obsolete if path not in drafts]
        aside = {path: _hidden_beside(path) for path in old}
        for path, hidden in aside.items():
            with failing_to("replace", path):
                path.replace(hidden)
            undo.callback(hidden.replace, path)
        for path, (draft, target) in drafts.items():
            with failing_to("save", path):
                draft.replace(target)
            undo.callback(_remove, target)
        undo.pop_all()
    for path in (*aside.values(), *{path.parent for path in old}):
        _remove(path)


@contextmanager
def _drafted(path: Path, data: bytes) -> Iterator[tuple[Path, Path]]:
    """A temporary file that holds `data`, and the file that it is to replace."""
    target = Path(os.path.realpath(path))  # Write through a link, not over it.
    if not target.parent.exists():
        raise TerrainError(f"There is no folder {path.parent}.")
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, "")
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "")
    draft = _hidden_beside(target)
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            if target.is_file():
                shutil.copymode(target, draft)
        yield draft, target
    finally:
        _remove(draft)


def _hidden_beside(path: Path) -> Path:
    return path.parent / f".{path.name[:40]}.{secrets.token_hex(4)}.tmp"


def _remove(path: Path) -> None:
    """A file, or a folder that is empty."""
    with suppress(OSError):
        (path.rmdir if path.is_dir() else path.unlink)()


def make_folder(path: Path) -> None:
    with failing_to("make the folder", path):
        path.mkdir(parents=True, exist_ok=True)
