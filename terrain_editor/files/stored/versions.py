"""The version of our formats. They all share one number, since one can hold another."""

from terrain_editor.files.stored.migrations import Migrations
from terrain_editor.files.stored.photos import resolve_photos
from terrain_editor.forms.conversion import Data
from terrain_editor.model import TerrainError

VERSION = 3


class NewerFormatError(TerrainError):
    """The file may be sound, but only a later editor can read it."""


def upgrade(document: Data, migrations: Migrations | None = None) -> Data:
    """Returns a file's data as the present version has it, with its photos in place and no header.

    Raises a `NewerFormatError` if a later version wrote it.
    """
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise TerrainError("Its version must be a whole number from 1 up.")
    if version > VERSION:
        raise NewerFormatError(
            f"It was saved by a newer Terrain Editor (format {version}; this one reads up to "
            f"{VERSION}). Update the program to open it."
        )
    data = {key: value for key, value in document.items() if key not in ("format", "version")}
    for start, step in (migrations or {}).items():
        if start >= version:
            step(data)
    return resolve_photos(data)
