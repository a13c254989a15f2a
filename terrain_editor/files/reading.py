"""Opens a layout or an event, whichever format it is in. The contents decide, not the name."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from terrain_editor.files.disk import check_size, failing_to, read_bytes
from terrain_editor.files.stored import event_file, layout_file, png
from terrain_editor.files.text import notes_on_encoding, read_json
from terrain_editor.model import Event, Game, Layout, TerrainError
from terrain_editor.model.base import limits


@dataclass(frozen=True)
class Opened:
    content: Layout | Event
    is_ours: bool
    """Whether saving would write the format that the file is in."""
    remarks: tuple[str, ...] = ()
    has_raw_picture: bool = False
    """Whether its underlay is as another program wrote it."""

    def layout(self) -> Layout:
        if isinstance(self.content, Event):
            raise TerrainError(
                "It is an event, not a layout. The editor opens it, and `pack` prints it."
            )
        return self.content

    def event(self) -> Event:
        if isinstance(self.content, Layout):
            raise TerrainError("It is not a Terrain Editor event.")
        return self.content


class _Header(msgspec.Struct):
    format: Any = None
    resolution: Any = None
    image: str | None = None


def read_file(path: Path, game: str | Game = "") -> Opened:
    """`game` fills in what the parts of a GeoJSON file leave unsaid."""
    with failing_to("open", path):
        opened = _opened(data := read_bytes(path, limits.MAP_BYTES), game)
        notes = () if data.startswith(png.SIGNATURE) else notes_on_encoding(data)
        return replace(opened, remarks=(*notes, *opened.remarks))


def notes_on_text_file(path: Path) -> tuple[str, ...]:
    """Returns the note on the encoding of a game, theme or army list, if it needs one."""
    with suppress(OSError, TerrainError):  # Its own reader says what is wrong with it.
        return notes_on_encoding(read_bytes(path, limits.ARMY_LIST_BYTES))
    return ()


def read_event(path: Path) -> Event:
    with failing_to("open", path):
        return event_from_bytes(read_bytes(path, limits.EVENT_BYTES))


def layout_from_bytes(data: bytes) -> Layout:
    return _opened(data).layout()


def event_from_bytes(data: bytes) -> Event:
    return _opened(data).event()


def _opened(data: bytes, game: str | Game = "") -> Opened:
    if is_picture := data.startswith(png.SIGNATURE):
        data = png.layout_in(check_size(data, limits.PICTURE_BYTES))
    elif data.startswith((b"%PDF", b"<?xml", b"<svg")):
        raise TerrainError("A PDF or SVG sheet holds no layout. Open the saved .json or a PNG.")
    check_size(data, limits.FILE_BYTES if len(data) <= limits.FILE_BYTES else _most_bytes(data))
    document = read_json(data)
    if isinstance(document, dict):
        if document.get("format") == layout_file.FORMAT:
            return Opened(layout_file.layout_from_document(document), not is_picture)
        if document.get("format") == event_file.FORMAT:
            return Opened(event_file.event_from_document(document), not is_picture)
        if "features" in document or document.get("type") == "FeatureCollection":
            from terrain_editor.files.exchange import geojson

            layout = geojson.layout_from_geojson(document, game)
            return Opened(layout, False, geojson.remarks_on(document, layout))
        if "resolution" in document:
            from terrain_editor.files.exchange import vtt_import

            layout, remarks = vtt_import.layout_from_vtt(document)
            return Opened(layout, False, remarks, has_raw_picture=True)
    raise TerrainError(
        "It is JSON, but neither a Terrain Editor layout, GeoJSON nor Universal VTT."
    )


def _most_bytes(data: bytes) -> int:
    """Some formats may be larger than a layout. The header tells, and costs little to read."""
    with suppress(TerrainError):
        header = read_json(data, _Header)
        if header.format == event_file.FORMAT:
            return limits.EVENT_BYTES
        if header.resolution:
            return limits.PICTURE_BYTES + len(header.image or "")  # Only the picture may be huge.
    return limits.FILE_BYTES
