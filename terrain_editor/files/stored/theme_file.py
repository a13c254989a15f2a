"""A user's own theme, as TOML in the same form as the built-in ones."""

from pathlib import Path

import msgspec
import tomli_w

from terrain_editor.files.disk import failing_to, read_bytes, write_atomically
from terrain_editor.files.stored.forms import THEME
from terrain_editor.files.stored.versions import VERSION, current
from terrain_editor.files.text import convert, read_toml
from terrain_editor.library.themes import checked_theme
from terrain_editor.model import Theme, Variety
from terrain_editor.model.base import limits


def read_theme(path: Path) -> Theme:
    with failing_to("read the theme", path):
        return theme_from_bytes(read_bytes(path, limits.THEME_BYTES))


def theme_from_bytes(data: bytes) -> Theme:
    fields = THEME.filled(current({"version": 1, **read_toml(data)}))
    if isinstance(fields.get("pieces"), dict):
        # One by one, since msgspec would not say under which key the fault is.
        for key, variety in fields["pieces"].items():
            convert(variety, Variety, f"pieces.{key}")
    return checked_theme(convert(fields, Theme))


def write_theme(theme: Theme, path: Path) -> None:
    fields = {"version": VERSION, **THEME.trimmed(msgspec.to_builtins(checked_theme(theme)))}
    write_atomically(path, tomli_w.dumps(fields).encode())
