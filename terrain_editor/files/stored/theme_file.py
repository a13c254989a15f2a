"""A user's own theme, as TOML in the same form as the built-in ones."""

from pathlib import Path

from terrain_editor.files.disk import failing_to, read_bytes, write_atomically
from terrain_editor.files.stored.versions import VERSION, upgrade
from terrain_editor.files.syntax import format_toml, parse_toml
from terrain_editor.files.text import decode_document
from terrain_editor.forms.conversion import from_stored, to_stored
from terrain_editor.library.themes import validate_theme
from terrain_editor.model import Theme
from terrain_editor.model.base import limits


def read_theme(path: Path) -> Theme:
    """Reads a theme's file, or raises an error that names the file and its fault."""
    with failing_to("read the theme", path):
        return theme_from_bytes(read_bytes(path, limits.THEME_BYTES))


def theme_from_bytes(data: bytes) -> Theme:
    """Returns the theme in a file's contents. A file with no version is of the first."""
    document = {"version": 1, **parse_toml(decode_document(data).text)}
    return validate_theme(from_stored(upgrade(document), Theme))


def write_theme(theme: Theme, path: Path) -> None:
    """Saves a theme as TOML, unless it could not be read again."""
    write_atomically(path, format_toml({"version": VERSION, **to_stored(validate_theme(theme))}))
