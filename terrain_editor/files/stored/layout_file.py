"""The layout file: versioned JSON."""

from typing import Any

import msgspec

from terrain_editor.files.stored.forms import LAYOUT, Data
from terrain_editor.files.stored.photos import with_photos_listed
from terrain_editor.files.stored.soundness import sound
from terrain_editor.files.stored.versions import LAYOUT_STEPS, VERSION, current
from terrain_editor.files.text import convert, write_json
from terrain_editor.model import Game, Layout, Progress, TerrainError, Text
from terrain_editor.model.base import limits

FORMAT = "terrain-editor-layout"
_SETTINGS = {"h": ("h_mm", 60), "edges": ("edges", "long")}
"""Those that the model has fields for, with their defaults. `sound` moves them there."""


def layout_from_document(document: Data) -> Layout:
    data = current(document, LAYOUT_STEPS)
    if "table" not in data:
        raise TerrainError("It has no table.")
    return sound(unchecked_layout(data))


def unchecked_layout(data: Any, place: str = "", *, strict: bool = True) -> Layout:
    """From plain data of the present version, with no header."""
    fields = LAYOUT.filled(convert(data, Data, place))
    progress = convert(fields.pop("game"), Progress, f"{place}.game", strict=strict)
    game = convert(fields.pop("wargame"), Text | Game, f"{place}.wargame", strict=strict)  # type: ignore[arg-type]
    fields |= dict(_SETTINGS.values())
    return convert(fields, Layout, place, strict=strict).but(game=game, progress=progress)


def layout_data(layout: Layout) -> Data:
    data: Data = msgspec.to_builtins(layout)
    data["wargame"], data["game"] = data["game"], data.pop("progress")
    for key, (field, usual) in _SETTINGS.items():
        if (value := data.pop(field)) != usual:
            data["settings"][key] = value
    trimmed: Data = LAYOUT.trimmed(data)
    return {"table": data["table"], "theme": data["theme"]} | trimmed


def layout_to_bytes(layout: Layout) -> bytes:
    """Refuses to make a file that could not be opened again."""
    document = {"format": FORMAT, "version": VERSION} | with_photos_listed(layout_data(layout))
    if len(data := write_json(document)) > limits.FILE_BYTES:
        data = msgspec.json.encode(document)  # One that was opened may fit only without indents.
    if len(data) > limits.FILE_BYTES or layout.point_count > limits.LAYOUT_POINTS:
        raise TerrainError(
            "This board has too much detail for one file. Take some pieces or pictures off."
        )
    return data
