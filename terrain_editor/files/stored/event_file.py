"""An event as one file. A board that several tables have is stored with the first of them."""

import msgspec

from terrain_editor.files.stored.forms import EVENT, Data
from terrain_editor.files.stored.layout_file import layout_data, unchecked_layout
from terrain_editor.files.stored.photos import with_photos_listed
from terrain_editor.files.stored.soundness import check_items, sound
from terrain_editor.files.stored.versions import EVENT_STEPS, VERSION, current, records_at
from terrain_editor.files.text import convert
from terrain_editor.model import Event, TerrainError

FORMAT = "terrain-editor-event"


def event_from_document(document: Data) -> Event:
    data = current(document, EVENT_STEPS)
    whole: dict[tuple[str, int], Data] = {}
    for table in records_at(data, "tables"):
        number = str(table.get("number"))[:9]
        for index, board in enumerate(records_at(table, "boards")):
            if "as_table" in board:
                if not (first := whole.get((str(board.pop("as_table")), index))):
                    raise TerrainError(f"Table {number} has the board of a table that is missing.")
                board |= first
                continue
            try:
                board["layout"] = sound(unchecked_layout(board.get("layout"), "layout"))
            except TerrainError as error:
                raise TerrainError(f"Table {number}: {error}") from None
            whole[number, index] = board
    event = convert(EVENT.filled(data), Event)
    check_items(event.items)
    if len({table.number for table in event.tables}) < len(event.tables):
        raise TerrainError("Two of its tables have the same number.")
    for each in event.tables:
        check_items(each.stock)
        if len(each.boards) != len(event.rounds):
            raise TerrainError(f"Table {each.number} does not have one board for each round.")
    return event


def event_to_bytes(event: Event) -> bytes:
    stored: dict[int, list[object]] = {table.number: [] for table in event.tables}
    for build in (each for index in range(len(event.rounds)) for each in event.builds(index)):
        first, *others = (table.number for table in build.tables)
        stored[first].append(build.board.but(layout=layout_data(build.board.layout)))
        for number in others:
            stored[number].append({"as_table": first})
    tables = [table.but(boards=stored[table.number]) for table in event.tables]
    data = with_photos_listed(EVENT.trimmed(msgspec.to_builtins(event.but(tables=tables))))
    return msgspec.json.encode({"format": FORMAT, "version": VERSION, **data})
