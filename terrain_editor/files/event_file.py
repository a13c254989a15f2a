"""An event as one file."""

from pathlib import Path

import msgspec

from terrain_editor.files.disk import failing_to, read_bytes, write_atomically
from terrain_editor.files.layout_file import contents
from terrain_editor.files.soundness import check_items, sound
from terrain_editor.files.text import convert, read_json
from terrain_editor.model import limits
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.event import Event, EventTable

FORMAT = "terrain-editor-event"
VERSION = 1


def read_event(path: Path) -> Event:
    with failing_to("open", path):
        return event_from_bytes(read_bytes(path, limits.EVENT_BYTES))


def is_event_file(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return FORMAT.encode() in file.read(200)
    except OSError:
        return False


def event_from_bytes(data: bytes) -> Event:
    document = read_json(data)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise TerrainError("It is not a Terrain Editor event.")
    event = convert(contents(document, VERSION), Event)
    check_items(event.items)
    if len({table.number for table in event.tables}) < len(event.tables):
        raise TerrainError("Two of its tables have the same number.")
    return event.but(tables=tuple(_sound_table(each, len(event.rounds)) for each in event.tables))


def _sound_table(table: EventTable, rounds: int) -> EventTable:
    check_items(table.stock)
    if len(table.boards) != rounds:
        raise TerrainError(f"Table {table.number} does not have one board for each round.")
    try:
        return table.but(boards=tuple(each.but(layout=sound(each.layout)) for each in table.boards))
    except TerrainError as error:
        raise TerrainError(f"Table {table.number}: {error}") from None


def event_to_bytes(event: Event) -> bytes:
    return msgspec.json.encode({"format": FORMAT, "version": VERSION, **msgspec.to_builtins(event)})


def write_event(event: Event, path: Path) -> None:
    write_atomically(path, event_to_bytes(event))
