"""Bytes to and from the disk, with messages in place of the system's errors."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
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
    with failing_to("save", path):
        target = writable_target(path)
        draft = target.parent / f".{target.name[:40]}.{secrets.token_hex(4)}.tmp"
        try:
            write_to_disk(draft, data, like=target)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


def writable_target(path: Path) -> Path:
    """Returns the file that saving to `path` replaces: it writes through a link, not over it."""
    target = Path(os.path.realpath(path))
    if not target.parent.exists():
        raise TerrainError(f"There is no folder {path.parent}.")
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, "")
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "")
    return target


def write_to_disk(path: Path, data: bytes, like: Path) -> None:
    """Makes a new file that outlasts a power cut, with the permissions of the file `like`."""
    with path.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    with suppress(OSError):
        shutil.copymode(like, path)


def refuse_to_replace(outputs: Iterable[Path], inputs: Iterable[str | Path | None]) -> None:
    """Refuses if an output is one of the files that it is made from, under any name."""
    read = list(filter(os.path.isfile, filter(None, inputs)))
    for path in filter(os.path.isfile, outputs):
        if any(path.samefile(source) for source in read):
            raise TerrainError(f"{path} is what this is made from. Give the result another name.")


def make_folder(path: Path) -> None:
    with failing_to("make the folder", path):
        path.mkdir(parents=True, exist_ok=True)
