"""Changes to an event's list of rounds that lay nothing out."""

from terrain_editor.model import Event, Round, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import count_text


def check_room_to_grow(event: Event, tables: int = 0, rounds: int = 0) -> None:
    """Raises `TerrainError` if so many more tables or rounds would take the event past a limit."""
    tables, rounds = tables + len(event.tables), rounds + len(event.rounds)
    if tables > limits.EVENT_TABLES:
        raise TerrainError(f"An event has {limits.EVENT_TABLES} tables at most.")
    if rounds > limits.EVENT_ROUNDS:
        raise TerrainError(f"An event has {limits.EVENT_ROUNDS} rounds at most.")
    if tables * rounds > limits.EVENT_BOARDS:
        raise TerrainError(
            f"An event has {limits.EVENT_BOARDS} boards at most, and {count_text(tables, 'table')} "
            f"over {count_text(rounds, 'round')} would be {tables * rounds}."
        )


def with_round(event: Event, index: int, changed: Round) -> Event:
    """Returns the event with `changed` as the round at `index`. Its boards stay as they are."""
    return event.but(rounds=(*event.rounds[:index], changed, *event.rounds[index + 1 :]))


def without_round(event: Event, index: int) -> Event:
    """Returns the event without the round at `index` and its boards. The last one left is refused."""
    if len(event.rounds) == 1:
        raise TerrainError("That is the only round.")
    tables = (
        table.but(boards=table.boards[:index] + table.boards[index + 1 :]) for table in event.tables
    )
    return event.but(rounds=event.rounds[:index] + event.rounds[index + 1 :], tables=tuple(tables))


def list_locked_tables(event: Event, index: int) -> list[int]:
    """Returns the numbers of the tables whose boards are locked in the round at `index`."""
    return [table.number for table in event.tables if table.boards[index].locked]
