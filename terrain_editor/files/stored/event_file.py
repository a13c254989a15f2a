"""An event as one file. A board that several tables have is stored with the first of them."""

import msgspec

from terrain_editor.files.stored.migrations import EVENT_MIGRATIONS, records_at
from terrain_editor.files.stored.photos import index_photos
from terrain_editor.files.stored.soundness import check_items, validate_layout
from terrain_editor.files.stored.versions import VERSION, upgrade
from terrain_editor.forms.conversion import Data, from_stored, to_stored
from terrain_editor.forms.faults import convert
from terrain_editor.model import Board, Event, EventTable, TerrainError
from terrain_editor.model.base.work import counted

FORMAT = "terrain-editor-event"


def event_from_document(document: Data) -> Event:
    """Returns the event in a parsed event file of any version, or raises with its fault."""
    data = upgrade(document, EVENT_MIGRATIONS)
    stored_boards = [table.pop("boards", []) for table in records_at(data, "tables")]
    event = from_stored(data, Event)
    check_items(event.items)
    if len({table.number for table in event.tables}) < len(event.tables):
        raise TerrainError("Two of its tables have the same number.")
    tables: dict[str, EventTable] = {}
    for index, (table, stored) in enumerate(
        zip(counted(event.tables, "Table"), stored_boards, strict=True)
    ):
        check_items(table.stock)
        records = convert(stored, list[Data], "tables", index, "boards")
        if len(records) != len(event.rounds):
            raise TerrainError(f"Table {table.number} does not have one board for each round.")
        boards = (
            _read_board(record, table.number, round_index, tables)
            for round_index, record in enumerate(records)
        )
        tables[str(table.number)] = table.but(boards=tuple(boards))
    return event.but(tables=tuple(tables.values()))


def _read_board(
    record: Data, number: int, round_index: int, earlier: dict[str, EventTable]
) -> Board:
    """Returns table `number`'s board for a round: its own, or that of one of the `earlier` tables."""
    if "as_table" in record:
        if not (first := earlier.get(str(record["as_table"]))):
            raise TerrainError(f"Table {number} has the board of a table that is missing.")
        return first.boards[round_index]
    try:
        board = from_stored(record, Board)
        return board.but(layout=validate_layout(board.layout))
    except TerrainError as error:
        raise TerrainError(f"Table {number}: {error}") from None


def event_to_bytes(event: Event) -> bytes:
    """Returns the contents of an event's file."""
    boards: dict[int, list[Data]] = {table.number: [] for table in event.tables}
    for round_index in range(len(event.rounds)):
        for build in event.builds(round_index):
            first, *others = (table.number for table in build.tables)
            boards[first].append(to_stored(build.board))
            for number in others:
                boards[number].append({"as_table": first})
    data = to_stored(event.but(tables=tuple(table.but(boards=()) for table in event.tables)))
    for table in data["tables"]:
        table["boards"] = boards[table["number"]]
    return msgspec.json.encode({"format": FORMAT, "version": VERSION, **index_photos(data)})
