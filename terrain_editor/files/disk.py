"""Reads and writes bytes on the disk, with messages in place of the system's errors."""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from terrain_editor.files.picture_formats import OnlyAPictureError
from terrain_editor.model import TerrainError
from terrain_editor.model.base.interrupts import hold_interrupts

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
    """Turns whatever goes wrong in the `with` block into "Cannot <verb> <file>" and the cause."""
    try:
        yield
    except OSError as error:
        raise TerrainError(
            f"Cannot {verb} {path.name or path}: {_describe_cause(error)}."
        ) from error
    except TerrainError as error:
        kind = OnlyAPictureError if isinstance(error, OnlyAPictureError) else TerrainError
        raise kind(f"Cannot {verb} {path.name or path}. {error}") from error


def _describe_cause(error: OSError) -> str:
    """Returns the cause of a system error in plain words, to end a sentence."""
    # Windows "denies" the renaming of a file that is open. One that is read-only never gets so far.
    code = getattr(error, "winerror", None)
    if code in _IN_USE or (code == _DENIED and error.filename2):
        return "another program has it open. Close it there, and try again"
    return _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()


def read_bytes(path: Path, limit: int) -> bytes:
    """Returns a file's contents, or raises if it is empty or has more than `limit` bytes."""
    with path.open("rb") as file:
        data = file.read(limit + 1)
    return check_size(data, limit)


def check_size(data: bytes, limit: int) -> bytes:
    """Returns `data`, or raises if it is blank or has more than `limit` bytes."""
    if len(data) > limit:
        raise TerrainError(f"It is larger than the limit of {limit / 1e6:g} MB.")
    if not data.strip():
        raise TerrainError("The file is empty.")
    return data


def write_atomically(path: Path, data: bytes) -> None:
    """Saves a file so that it holds either all of `data`, or just what it held before."""
    with failing_to("save", path), hold_interrupts():
        target = writable_target(path)
        draft = target.parent / f".{target.name[:40]}.{os.urandom(4).hex()}.tmp"
        try:
            write_new_file_durably(draft, data, like=target)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


def writable_target(path: Path) -> Path:
    """Returns the file that saving to `path` replaces, following links, or raises if it cannot be."""
    target = Path(os.path.realpath(path))
    if not target.parent.exists():
        raise TerrainError(f"There is no folder {path.parent}.")
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, "")
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "")
    return target


def write_new_file_durably(path: Path, data: bytes, like: Path) -> None:
    """Makes a new file that outlasts a power cut, with the permissions of the file `like`."""
    with path.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    with suppress(OSError):
        shutil.copymode(like, path)


def refuse_to_overwrite_inputs(
    outputs: Iterable[Path], inputs: Iterable[str | Path | None]
) -> None:
    """Raises if an output is one of the files that it is made from, under any name."""
    sources = list(filter(os.path.isfile, filter(None, inputs)))
    for path in filter(os.path.isfile, outputs):
        if any(path.samefile(source) for source in sources):
            raise TerrainError(f"{path} is what this is made from. Give the result another name.")


def make_folder(path: Path) -> None:
    """Makes a folder and any missing parents, unless it exists."""
    with failing_to("make the folder", path):
        path.mkdir(parents=True, exist_ok=True)


@contextmanager
def make_folder_unless_unused(path: Path) -> Iterator[None]:
    """Makes a folder for the block, and removes it again if it is new and the block left it empty."""
    with failing_to("make the folder", path):
        missing = [folder for folder in (path, *path.parents) if not folder.exists()]
    try:
        make_folder(path)
        yield
    finally:
        for folder in missing:
            with suppress(OSError):
                folder.rmdir()


def check_folder_can_be_made(path: Path) -> None:
    """Raises if `make_folder` would, so that long work is not done in vain. It leaves nothing behind."""
    with hold_interrupts(), make_folder_unless_unused(path):
        pass
