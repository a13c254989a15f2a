"""A table's piece is missing: a spare stands in for it, or the table does without."""

from collections import Counter
from functools import partial
from itertools import chain, islice

from terrain_editor.events.boards.new_map import report_step, score_board
from terrain_editor.events.changes.boards import make_map_fair, score_edited_boards
from terrain_editor.events.changes.swaps import Swap, list_fitting_spares, with_stock, with_swaps
from terrain_editor.events.changes.tables import without_items
from terrain_editor.events.room_maps import RoomMap
from terrain_editor.library import stock
from terrain_editor.model import Board, Build, Event, EventTable, Item, Layout, Piece
from terrain_editor.model.collection import items_of, tally
from terrain_editor.search.descent import Report
from terrain_editor.search.workers import Job

_SPARES_TRIED = 3  # Each is measured on all of the table's boards.


def spare_for(event: Event, table: EventTable, piece: Piece) -> Item | None:
    """Finds an item that no table has been given, and with which this table still follows its maps.

    Of the few that are most like `piece`, one that keeps the boards fair comes first.
    """
    if not (lost := next(iter(_items_in(table, piece)), None)):
        return None
    spares = event.count_spare()
    tried = list(islice(list_fitting_spares(table, lost, spares, (), piece.id), _SPARES_TRIED))
    fair = (spare for spare in tried if _stays_fair(table, Swap(lost, spare, piece.id)))
    return next(chain(fair, tried), None)


def _stays_fair(table: EventTable, swap: Swap) -> bool:
    """Tells whether all of a table's fair boards are still fair after a swap."""
    pairs = zip(table.boards, with_swaps(table, [swap]).boards, strict=True)
    scores = (
        new.score or score_board(new.layout).score
        for old, new in pairs
        if old.score and old.score.fair
    )
    return all(score and score.fair for score in scores)


def with_spare(event: Event, table: EventTable, piece: Piece, spare: Item) -> Event:
    """Puts `spare` in the place of a table's lost piece, in every round. Nothing else moves."""
    lost = next(iter(_items_in(table, piece)))
    changed = with_swaps(table, [Swap(lost, spare, piece.id)])
    return event.but(items=without_items(event.items, Counter([lost]))).with_table(changed)


def piece_removal_job(event: Event, table: EventTable, piece: Piece) -> Job[Event]:
    """Returns a job that takes a lost piece off a table's boards, and makes the unlocked ones fair."""
    lost = _items_in(table, piece)
    items = items_of(tally(table.stock) - lost)

    def remove_from(layout: Layout) -> Layout:
        """Returns one round's board without the lost piece."""
        ids = [same.id for same in _find_same_piece(layout, piece)]
        return with_stock(layout.without_pieces(ids), items)

    boards = tuple(Board(remove_from(board.layout), locked=board.locked) for board in table.boards)
    event = event.but(items=without_items(event.items, lost))
    return partial(_make_table_fair, event, table.but(stock=items, boards=boards))


def _make_table_fair(event: Event, table: EventTable, progress: Report) -> Event:
    """Returns the event with this table in it, its unlocked boards made fair and all of them scored."""
    event = event.with_table(table)
    for index, board in enumerate(table.boards):
        if not board.locked and not event.rounds[index].letters:
            # Each round is evened from the one before as that now is, so that no piece barely moves.
            [now] = (other for other in event.tables if other.number == table.number)
            report = partial(report_step, progress, index, len(table.boards))
            event = make_map_fair(event, RoomMap((Build(index, board, (now,)),)), report)
    return score_edited_boards(event)


def _find_same_piece(layout: Layout, piece: Piece) -> list[Piece]:
    """Finds the piece on another round's board, and returns a list of it, or an empty one.

    It is found by its name first, since an edit may have given its id to another piece.
    """
    namesakes = [other for other in layout.terrain if other.name == piece.name]
    return [other for other in namesakes if other.id == piece.id] or namesakes[:1]


def _items_in(table: EventTable, piece: Piece) -> Counter[Item]:
    """Returns the items of the table's kit that `piece` is built from."""
    boxes = {item.name: item.box for item in table.stock}
    parts = tuple(part.but(box=part.box or boxes.get(part.item, "")) for part in piece.parts)
    return tally(items_of(stock.count_used([piece.but(parts=parts)], table.stock)))
