"""The edits of one map that would make the rest of its event untrue."""

from terrain_editor.events.changes.schedule import list_locked_tables
from terrain_editor.events.room_maps import find_room_map
from terrain_editor.model import Event, EventTable, Layout

LOCKED = "This map is locked. Press Unlock to change it."
_ON_A_COPY = "To try another, press Work on a copy."


def find_objection(event: Event, table: EventTable, index: int, edited: Layout) -> str:
    """Returns why a table's board in the round at `index` may not be changed into `edited`, or ""."""
    board = table.boards[index]
    if board.locked:
        return LOCKED
    if edited.game != board.layout.game:
        return f"All the event's maps are for one game. {_ON_A_COPY}"
    if edited.table != board.layout.table:
        return f"This map is for the event's {table.size.label} tables. {_ON_A_COPY}"
    if edited.stock != board.layout.stock:
        return f"This map keeps to the terrain that the event gives its tables. {_ON_A_COPY}"
    if edited.deployment not in ("", board.layout.deployment) and (
        list_locked_tables(event, index)
        or len(find_room_map(event, index, table.number).tables) < len(event.tables)
    ):
        return (
            f"Other tables play round {index + 1}'s mission too. "
            "Go back to the event, and press Mission and time."
        )
    return ""
