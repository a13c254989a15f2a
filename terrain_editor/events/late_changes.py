"""Changes to an event that is already planned."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from random import Random

from terrain_editor.analysis.sight.blocking import MODEL_HEIGHT
from terrain_editor.events.fitting import fitted
from terrain_editor.events.places import place_of, unboxed
from terrain_editor.events.planner import built_from_kit, kit_key
from terrain_editor.events.rounds import part_of, scored
from terrain_editor.library import stock
from terrain_editor.library.pieces.items import area_of, piece_of
from terrain_editor.model import Board, Build, Event, EventTable, Item, Items, Layout, Piece
from terrain_editor.model.collection import items_of, tally
from terrain_editor.search.descent import Effort, Report, Search
from terrain_editor.search.fair import made_fair
from terrain_editor.search.variations import shuffled
from terrain_editor.search.workers import Job

_SAME_AREA = 0.2  # Tells a wedge or an oval from a rectangle with the same sides.


def with_board(event: Event, build: Build, board: Board) -> Event:
    """On that build's tables alone."""
    numbers = {table.number for table in build.tables}
    tables = (
        each.with_board(build.round, board) if each.number in numbers else each
        for each in event.tables
    )
    return event.but(tables=tuple(tables))


def edited(event: Event, table: EventTable, index: int, layout: Layout) -> Event:
    """A table's board has been edited. If the room shares that round's map, all follow."""
    board = Board(layout, locked=table.boards[index].locked)
    return _with_map(event, table, index, board, lambda kit: board.but(layout=fitted(layout, kit)))


def measured(event: Event) -> Event:
    """With a score for each board that has been edited."""
    for index in range(len(event.rounds)):
        for build in (each for each in event.builds(index) if not each.board.score):
            board = scored(build.board.layout).but(locked=build.board.locked)
            event = with_board(event, build, board)
    return event


def rolled_again(event: Event, build: Build, seed: int, progress: Report) -> Event:
    """The same pieces, shuffled and then made fair."""
    chance = Random(seed)
    found = Search(shuffled(build.board.layout, chance), chance, Effort(), progress).run()
    board = scored(found.layout, found.measures)
    for_kit = partial(built_from_kit, board, progress=lambda _: None)
    return _with_map(event, build.tables[0], build.round, board, for_kit)


def evened(event: Event, build: Build, progress: Report) -> Event:
    found = made_fair(build.board.layout, progress)
    return with_board(event, build, scored(found.layout, found.measures))


def _with_map(
    event: Event, table: EventTable, index: int, board: Board, for_kit: Callable[[Items], Board]
) -> Event:
    """Tables of another size have a map of their own, and a locked board stays."""
    if not event.rounds[index].is_shared:
        return event.with_table(table.with_board(index, board))
    boards = {kit_key(table): board}

    def changed(each: EventTable) -> EventTable:
        if (key := kit_key(each)) not in boards:
            if each.size != table.size or each.boards[index].locked:
                return each
            boards[key] = for_kit(each.stock)
        return each.with_board(index, boards[key])

    return event.but(tables=tuple(map(changed, event.tables)))


def spare_for(event: Event, table: EventTable, piece: Piece) -> Item | None:
    """An item that no table has been given, and that can stand in for `piece` where it lies."""
    place = place_of(piece.parts[0])
    if not (lost := next(iter(_lost(table, piece)), None)):
        return None
    given = tally(item for each in event.tables for item in each.stock)
    alike = [
        item
        for item in tally(event.items) - given
        if item.table in (None, table.number)
        and place.is_like(item)
        and abs(area_of(item) / area_of(lost) - 1) <= _SAME_AREA
        and _effects(item) == _effects(lost)
    ]
    return min(alike, key=place.misfit, default=None)


def _effects(item: Item) -> object:
    """All that the measures of a board take from an item, but its shape."""
    part = piece_of(item.but(quantity=1)).parts[0]
    return part.ground, part.sight, part.cover, part.height >= MODEL_HEIGHT


def with_spare(event: Event, table: EventTable, piece: Piece, spare: Item) -> Event:
    """A piece has gone missing, and `spare` takes its place in every round. Nothing moves."""
    lost = _lost(table, piece)
    items = items_of(tally(table.stock) - lost + Counter([spare]))

    def mended(layout: Layout) -> Layout:
        [new] = _as_kept_by(layout, (spare,))
        standing_in = (_renamed(each, new) for each in _in_round(layout, piece))
        return _restocked(layout.with_pieces(standing_in), items)

    boards = tuple(board.but(layout=mended(board.layout)) for board in table.boards)
    return _short_of(event, lost).with_table(table.but(stock=items, boards=boards))


def without_piece(event: Event, table: EventTable, piece: Piece) -> Job[Event]:
    """A piece has gone missing. Its table's boards lose it, and those not locked are evened again."""
    lost = _lost(table, piece)
    items = items_of(tally(table.stock) - lost)

    def thinned(layout: Layout) -> Layout:
        ids = [each.id for each in _in_round(layout, piece)]
        return _restocked(layout.without(ids), items)

    boards = tuple(board.but(layout=thinned(board.layout)) for board in table.boards)
    return partial(_even_again, _short_of(event, lost), table.but(stock=items, boards=boards))


def _even_again(event: Event, table: EventTable, progress: Report) -> Event:
    for index, board in enumerate(table.boards):
        report = partial(part_of, progress, index, len(table.boards))
        layout = board.layout if board.locked else made_fair(board.layout, report).layout
        table = table.with_board(index, scored(layout).but(locked=board.locked))
    return event.with_table(table)


def _as_kept_by(layout: Layout, items: Items) -> Items:
    """A board that tables may share names no boxes."""
    return items if any(piece.parts[0].box for piece in layout.pieces) else unboxed(items)


def _restocked(layout: Layout, items: Items) -> Layout:
    return layout.but(stock=layout.stock and _as_kept_by(layout, items))


def _in_round(layout: Layout, piece: Piece) -> list[Piece]:
    """The piece on another round's board, if it is there. Edits may have given its id away."""
    alike = [each for each in layout.terrain if each.name == piece.name]
    return [each for each in alike if each.id == piece.id] or alike[:1]


def _renamed(piece: Piece, spare: Item) -> Piece:
    first, *rest = piece.parts
    if piece.name == first.item:  # A chosen layout's pieces keep its names.
        piece = piece.but(name=spare.name, parts=(first.but(name=spare.name), *rest))
    return stock.built_from(piece, spare)


def _lost(table: EventTable, piece: Piece) -> Counter[Item]:
    boxes = {item.name: item.box for item in table.stock}
    parts = tuple(part.but(box=part.box or boxes.get(part.item, "")) for part in piece.parts)
    return tally(items_of(stock.used([piece.but(parts=parts)], table.stock)))


def _short_of(event: Event, lost: Counter[Item]) -> Event:
    return event.but(items=items_of(tally(event.items) - lost))
