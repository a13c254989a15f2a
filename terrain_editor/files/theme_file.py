"""A user's own theme, as TOML in the same form as the built-in ones."""

import tomllib
from pathlib import Path

import msgspec
import tomli_w

from terrain_editor.files.disk import failing_to, read_bytes, write_atomically
from terrain_editor.files.layout_file import contents
from terrain_editor.files.text import check_nesting, convert, decode_text
from terrain_editor.model import limits
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.theme import Theme, Variety
from terrain_editor.model.wording import shortened
from terrain_editor.rules.themes import checked_theme

VERSION = 1


def read_theme(path: Path) -> Theme:
    with failing_to("read the theme", path):
        return theme_from_bytes(read_bytes(path, limits.THEME_BYTES))


def theme_from_bytes(data: bytes) -> Theme:
    text = decode_text(data).replace("\r\n", "\n").replace("\r", "\n")
    check_nesting(text.encode())
    if any(
        line.partition("=")[0].count(".") > limits.NESTING
        for line in text.splitlines()
        if line[:1] != "#"
    ):
        raise TerrainError(f"It is nested more than {limits.NESTING} levels deep.")
    try:
        fields = contents({"version": VERSION, **tomllib.loads(text)}, VERSION)
    except TerrainError:
        raise
    except (ValueError, RecursionError) as error:
        raise TerrainError(f"Its TOML is broken: {shortened(str(error), 160)}.") from None
    if isinstance(fields.get("pieces"), dict):
        # One by one, since msgspec would not say under which key the fault is.
        for key, variety in fields["pieces"].items():
            convert(variety, Variety, f"pieces.{key}")
    return checked_theme(convert(fields, Theme))


def write_theme(theme: Theme, path: Path) -> None:
    fields = {"version": VERSION, **msgspec.to_builtins(checked_theme(theme))}
    write_atomically(path, tomli_w.dumps(fields).encode())
