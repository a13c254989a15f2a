"""Opens a layout, whichever format it is in. The contents decide, not the file's name."""

from pathlib import Path

from terrain_editor.files import event_file, layout_file, png
from terrain_editor.files.disk import failing_to, read_bytes, within
from terrain_editor.files.geojson import layout_from_geojson
from terrain_editor.files.text import read_json
from terrain_editor.model import limits
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.layout import Layout


def read_layout(path: Path) -> Layout:
    with failing_to("open", path):
        return layout_from_bytes(read_bytes(path, limits.PICTURE_BYTES))


def layout_from_bytes(data: bytes) -> Layout:
    if data.startswith(png.SIGNATURE):
        data = png.layout_in(data)
    elif data.startswith((b"%PDF", b"<?xml", b"<svg")):
        raise TerrainError("A PDF or SVG sheet holds no layout. Open the saved .json or a PNG.")
    document = read_json(within(data, limits.FILE_BYTES))
    if isinstance(document, dict):
        if document.get("format") == layout_file.FORMAT:
            return layout_file.layout_from_data(document)
        if document.get("format") == event_file.FORMAT:
            raise TerrainError(
                "It is an event, not a layout. The editor opens it, and `pack` prints it."
            )
        if "features" in document or document.get("type") == "FeatureCollection":
            return layout_from_geojson(document)
    raise TerrainError("It is JSON, but neither a Terrain Editor layout nor GeoJSON.")
