"""A table's piece is missing: a spare stands in for it, or the table does without."""

from collections import Counter
from functools import partial

from terrain_editor.analysis.sight.blocking import MODEL_HEIGHT
from terrain_editor.events.rounds import report_step, score_board
from terrain_editor.events.slots import slot_of, without_boxes
from terrain_editor.library import stock
from terrain_editor.library.pieces.items import area_of, piece_of
from terrain_editor.model import Event, EventTable, Item, Items, Layout, Piece
from terrain_editor.model.collection import items_of, tally
from terrain_editor.search.descent import Report
from terrain_editor.search.fair import make_fair
from terrain_editor.search.workers import Job

_SAME_AREA = 0.2  # Tells a wedge or an oval from a rectangle with the same sides.


def spare_for(event: Event, table: EventTable, piece: Piece) -> Item | None:
    """Finds an item that no table has been given, and that can stand in for `piece`."""
    slot = slot_of(piece.parts[0])
    if not (lost := next(iter(_items_in(table, piece)), None)):
        return None
    given = tally(item for other in event.tables for item in other.stock)
    alike = [
        item
        for item in tally(event.items) - given
        if item.table in (None, table.number)
        and slot.is_matched_by(item)
        and abs(area_of(item) / area_of(lost) - 1) <= _SAME_AREA
        and _effects_of(item) == _effects_of(lost)
    ]
    return min(alike, key=slot.size_difference, default=None)


def _effects_of(item: Item) -> object:
    """Returns all that a board's measures take from an item, other than its shape."""
    part = piece_of(item.but(quantity=1)).parts[0]
    return part.ground, part.sight, part.cover, part.height >= MODEL_HEIGHT


def with_spare(event: Event, table: EventTable, piece: Piece, spare: Item) -> Event:
    """Puts `spare` in the place of a table's lost piece, in every round. Nothing else moves."""
    lost = _items_in(table, piece)
    items = items_of(tally(table.stock) - lost + Counter([spare]))

    def substitute(layout: Layout) -> Layout:
        """Returns one round's board with the spare in the lost piece's place."""
        [new] = _with_boxes_if_named(layout, (spare,))
        standing_in = (_rebuild_from(same, new) for same in _find_same_piece(layout, piece))
        return _with_stock(layout.with_pieces(standing_in), items)

    boards = tuple(board.but(layout=substitute(board.layout)) for board in table.boards)
    return _remove_from_collection(event, lost).with_table(table.but(stock=items, boards=boards))


def piece_removal_job(event: Event, table: EventTable, piece: Piece) -> Job[Event]:
    """Returns a job that takes a lost piece off a table's boards, and makes the unlocked ones fair."""
    lost = _items_in(table, piece)
    items = items_of(tally(table.stock) - lost)

    def remove_from(layout: Layout) -> Layout:
        """Returns one round's board without the lost piece."""
        ids = [same.id for same in _find_same_piece(layout, piece)]
        return _with_stock(layout.without_pieces(ids), items)

    boards = tuple(board.but(layout=remove_from(board.layout)) for board in table.boards)
    event = _remove_from_collection(event, lost)
    return partial(_make_table_fair, event, table.but(stock=items, boards=boards))


def _make_table_fair(event: Event, table: EventTable, progress: Report) -> Event:
    """Returns the event with this table in it, its unlocked boards made fair and all of them scored."""
    for index, board in enumerate(table.boards):
        report = partial(report_step, progress, index, len(table.boards))
        layout = board.layout if board.locked else make_fair(board.layout, report).layout
        table = table.with_board(index, score_board(layout).but(locked=board.locked))
    return event.with_table(table)


def _with_boxes_if_named(layout: Layout, items: Items) -> Items:
    """Returns the items with their boxes if the board names boxes. One that tables share does not."""
    return items if any(piece.parts[0].box for piece in layout.pieces) else without_boxes(items)


def _with_stock(layout: Layout, items: Items) -> Layout:
    """Returns the layout with `items` as its stock, unless it has no stock."""
    return layout.but(stock=layout.stock and _with_boxes_if_named(layout, items))


def _find_same_piece(layout: Layout, piece: Piece) -> list[Piece]:
    """Finds the piece on another round's board, and returns a list of it, or an empty one.

    It is found by its name first, since an edit may have given its id to another piece.
    """
    namesakes = [other for other in layout.terrain if other.name == piece.name]
    return [other for other in namesakes if other.id == piece.id] or namesakes[:1]


def _rebuild_from(piece: Piece, spare: Item) -> Piece:
    """Returns the piece in the same shape and place, but standing for the item `spare`."""
    first, *rest = piece.parts
    if piece.name == first.item:  # A chosen layout's pieces keep its names.
        piece = piece.but(name=spare.name, parts=(first.but(name=spare.name), *rest))
    return stock.with_item(piece, spare)


def _items_in(table: EventTable, piece: Piece) -> Counter[Item]:
    """Returns the items of the table's kit that `piece` is built from."""
    boxes = {item.name: item.box for item in table.stock}
    parts = tuple(part.but(box=part.box or boxes.get(part.item, "")) for part in piece.parts)
    return tally(items_of(stock.count_used([piece.but(parts=parts)], table.stock)))


def _remove_from_collection(event: Event, lost: Counter[Item]) -> Event:
    """Returns the event with the lost items gone from its collection."""
    return event.but(items=items_of(tally(event.items) - lost))
