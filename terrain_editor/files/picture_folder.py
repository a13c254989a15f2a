"""A folder of an event's pictures, in which the editor replaces only what it wrote itself.

Each picture is stamped with what it shows, and with a digest of its own name and bytes. So one that
a user has renamed or drawn on is theirs, and one of a map that has since changed is known as stale.
"""

from collections.abc import Collection, Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from terrain_editor.files.disk import failing_to
from terrain_editor.files.folder_swap import replace_files, undo_unfinished_swap
from terrain_editor.files.stored.png import split_stamp, with_stamp
from terrain_editor.model import TerrainError


class StampedPicture(NamedTuple):
    """A PNG, and a digest of the data that it was drawn from."""

    png: bytes
    subject: str


def check_picture_names(folder: Path, names: Collection[str]) -> None:
    """Refuses if the folder has a file by one of these names that is not the editor's own picture."""
    with failing_to("open", folder):
        if folder.exists() and not folder.is_dir():
            raise TerrainError(f"{folder} is a file. The pictures need a folder.")
    undo_unfinished_swap(folder)
    for path in (folder / name for name in names):
        with failing_to("read", path):
            is_taken = path.exists() or path.is_symlink()
        if is_taken and not _read_subject(path):
            raise TerrainError(
                f"{path} is in the way: it is not a round's picture, or it has been edited since. "
                "Move it, or choose another folder."
            )


def write_pictures(
    folder: Path, pictures: Mapping[str, StampedPicture], current: Collection[str]
) -> list[str]:
    """Writes all the pictures, by their names, or none. Returns the names of those that it removed.

    It removes its earlier pictures whose subjects are not among the `current` ones.
    """
    check_picture_names(folder, pictures)
    stale = [path.name for path in _find_stale(folder, current) if path.name not in pictures]
    files = (
        (Path(name), with_stamp(png, f"{subject} {_digest(name, png)}"))
        for name, (png, subject) in pictures.items()
    )
    replace_files(folder, files, map(Path, stale))
    return stale


def _find_stale(folder: Path, current: Collection[str]) -> Iterator[Path]:
    """Yields the editor's own pictures that show something other than the current subjects."""
    for path in sorted(folder.glob("round-*.png")):
        if (subject := _read_subject(path)) and subject not in current:
            yield path


def _read_subject(path: Path) -> str:
    """Returns what a picture shows, or nothing unless it is just as the editor wrote it."""
    with failing_to("read", path):
        png, stamp = split_stamp(path.read_bytes() if path.is_file() else b"")
    subject, _, digest = stamp.partition(" ")
    return subject if digest == _digest(path.name, png) else ""


def _digest(name: str, png: bytes) -> str:
    """Returns what changes if a picture is renamed or edited."""
    return sha256(name.encode(errors="replace") + png).hexdigest()
