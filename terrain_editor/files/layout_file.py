"""The layout file: versioned JSON."""

from typing import Any

import msgspec

from terrain_editor.files.soundness import sound
from terrain_editor.files.text import convert, write_json
from terrain_editor.model import limits
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.layout import Layout

FORMAT = "terrain-editor-layout"
VERSION = 1


def contents(data: dict[str, Any], newest: int) -> dict[str, Any]:
    """What a versioned file holds, unless it comes from a later release."""
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise TerrainError("Its version must be a whole number from 1 up.")
    if version > newest:
        raise TerrainError(
            f"It was saved by a newer Terrain Editor (format {version}; this one reads up to "
            f"{newest}). Update the program to open it."
        )
    return {key: value for key, value in data.items() if key not in ("format", "version")}


def layout_from_data(data: dict[str, Any]) -> Layout:
    fields = contents(data, VERSION)
    if "table" not in fields:
        raise TerrainError("It has no table.")
    return sound(convert(fields, Layout))


def layout_to_bytes(layout: Layout) -> bytes:
    """Refuses to make a file that could not be opened again."""
    header = {"format": FORMAT, "version": VERSION, "table": layout.table, "theme": layout.theme}
    data = write_json({**header, **msgspec.to_builtins(layout)})
    if len(data) > limits.FILE_BYTES or layout.point_count > limits.LAYOUT_POINTS:
        raise TerrainError("This board has too much detail for one file. Take some pieces off.")
    return data
