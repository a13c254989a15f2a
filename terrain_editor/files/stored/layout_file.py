"""The layout file: versioned JSON."""

import msgspec

from terrain_editor.files.stored.migrations import LAYOUT_MIGRATIONS
from terrain_editor.files.stored.photos import index_photos
from terrain_editor.files.stored.soundness import validate_layout
from terrain_editor.files.stored.versions import VERSION, upgrade
from terrain_editor.files.syntax import format_json
from terrain_editor.forms.conversion import Data, from_stored, to_stored
from terrain_editor.model import Layout, TerrainError
from terrain_editor.model.base import limits

FORMAT = "terrain-editor-layout"


def layout_from_document(document: Data) -> Layout:
    """Returns the layout in a parsed layout file of any version, or raises with its fault."""
    data = upgrade(document, LAYOUT_MIGRATIONS)
    if "table" not in data:
        raise TerrainError("It has no table.")
    return validate_layout(from_stored(data, Layout))


def layout_to_bytes(layout: Layout) -> bytes:
    """Returns the contents of a layout's file, or raises if it would be too large to open again."""
    document = {"format": FORMAT, "version": VERSION} | index_photos(to_stored(layout))
    if len(data := format_json(document)) > limits.FILE_BYTES:
        data = msgspec.json.encode(document)  # One that was opened may fit only without indents.
    if len(data) > limits.FILE_BYTES or layout.point_count > limits.LAYOUT_POINTS:
        raise TerrainError(
            "This board has too much detail for one file. Take some pieces or pictures off."
        )
    return data
