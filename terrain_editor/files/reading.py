"""Opens a layout or an event, whichever format it is in. The contents decide, not the name."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from terrain_editor.files.disk import check_size, failing_to, read_bytes
from terrain_editor.files.picture_formats import AS_A_CARD, OnlyAPictureError, is_picture_or_pdf
from terrain_editor.files.stored import event_file, layout_file, png
from terrain_editor.files.syntax import parse_json
from terrain_editor.files.text import decode_document
from terrain_editor.model import Event, Game, Layout, TerrainError
from terrain_editor.model.base import limits


@dataclass(frozen=True)
class OpenedFile:
    """What was read from a file, and what the user should be told of it."""

    content: Layout | Event
    is_ours: bool
    """Whether saving would write the format that the file is in."""
    remarks: tuple[str, ...] = ()
    has_raw_picture: bool = False
    """Whether its underlay is as another program wrote it, and so may be too large to store."""

    def layout(self) -> Layout:
        """Returns the content, or raises a `TerrainError` if it is an event."""
        if isinstance(self.content, Event):
            raise TerrainError(
                "It is an event, not a layout. The editor opens it, and `pack` prints it."
            )
        return self.content

    def event(self) -> Event:
        """Returns the content, or raises a `TerrainError` if it is a layout."""
        if isinstance(self.content, Layout):
            raise TerrainError("It is not a Terrain Editor event.")
        return self.content


class _Header(msgspec.Struct):
    """The few keys that tell whether a large file is an event or a Universal VTT map."""

    format: Any = None
    resolution: Any = None
    image: str | None = None


def read_file(path: Path, game: str | Game = "") -> OpenedFile:
    """Reads a layout, an event, one of our pictures, GeoJSON or Universal VTT.

    `game` fills in what the parts of a GeoJSON file leave unsaid.
    """
    with failing_to("open", path):
        return _read_contents(read_bytes(path, limits.MAP_BYTES), game)


def notes_on_text_file(path: Path) -> tuple[str, ...]:
    """Returns the note on the encoding of a game, theme or army list, if it needs one."""
    with suppress(OSError, TerrainError):  # Its own reader says what is wrong with it.
        return decode_document(read_bytes(path, limits.ARMY_LIST_BYTES)).notes()
    return ()


def read_event(path: Path) -> Event:
    """Reads an event file, and refuses any other."""
    with failing_to("open", path):
        return event_from_bytes(read_bytes(path, limits.EVENT_BYTES))


def layout_from_bytes(data: bytes) -> Layout:
    """Returns the layout in the contents of any file that can hold one."""
    return _read_contents(data).layout()


def event_from_bytes(data: bytes) -> Event:
    """Returns the event in the contents of an event file."""
    return _read_contents(data).event()


def _read_contents(data: bytes, game: str | Game = "") -> OpenedFile:
    """Reads the JSON that a file is, or that a PNG carries, within its format's limit on size."""
    if is_picture := data.startswith(png.SIGNATURE):
        data = png.extract_layout(check_size(data, limits.PICTURE_BYTES))
    elif is_picture_or_pdf(data):
        raise OnlyAPictureError(f"It holds no layout. {AS_A_CARD}")
    elif data.startswith((b"<?xml", b"<svg")):
        raise TerrainError("An SVG sheet holds no layout. Open the saved .json or a PNG.")
    check_size(data, limits.FILE_BYTES if len(data) <= limits.FILE_BYTES else _size_limit(data))
    decoded = decode_document(data)
    opened = _read_document(parse_json(decoded.text), game)
    remarks = (*decoded.notes(), *opened.remarks)
    return replace(opened, is_ours=opened.is_ours and not is_picture, remarks=remarks)


def _read_document(document: object, game: str | Game) -> OpenedFile:
    """Tells the format of parsed JSON from its keys, and loads only that format's reader."""
    if isinstance(document, dict):
        if document.get("format") == layout_file.FORMAT:
            return OpenedFile(layout_file.layout_from_document(document), is_ours=True)
        if document.get("format") == event_file.FORMAT:
            return OpenedFile(event_file.event_from_document(document), is_ours=True)
        if "features" in document or document.get("type") == "FeatureCollection":
            from terrain_editor.files.exchange import geojson

            layout = geojson.layout_from_geojson(document, game)
            return OpenedFile(layout, is_ours=False, remarks=geojson.list_remarks(document, layout))
        if "resolution" in document:
            from terrain_editor.files.exchange import vtt

            layout, remarks = vtt.layout_from_vtt(document)
            return OpenedFile(layout, is_ours=False, remarks=remarks, has_raw_picture=True)
    raise TerrainError(
        "It is JSON, but neither a Terrain Editor layout, GeoJSON nor Universal VTT."
    )


def _size_limit(data: bytes) -> int:
    """Returns how many bytes a file of this format may have, having parsed only its header."""
    with suppress(TerrainError):
        header = parse_json(decode_document(data).text, _Header)
        if header.format == event_file.FORMAT:
            return limits.EVENT_BYTES
        if header.resolution:
            return limits.PICTURE_BYTES + len(header.image or "")  # Only the picture may be huge.
    return limits.FILE_BYTES
