"""Changes to an event that is already planned. Each touches one table."""

from collections import Counter
from functools import partial
from random import Random

from terrain_editor.model.collection import Item, items_of, tally
from terrain_editor.model.event import Event, EventTable
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.planning import moves
from terrain_editor.planning.events import part_of, scored
from terrain_editor.planning.fair import made_fair
from terrain_editor.planning.same_layout import SAME_SIZE
from terrain_editor.planning.search import Effort, Progress, Search
from terrain_editor.planning.workers import Job
from terrain_editor.rules import stock
from terrain_editor.rules.mending import faults
from terrain_editor.rules.pieces.items import area_of

_SHUFFLES = 120
_SAME_AREA = 0.2  # Tells a wedge or an oval from a rectangle with the same sides.


def rolled_again(table: EventTable, index: int, seed: int, progress: Progress) -> EventTable:
    """The same pieces, shuffled and then made fair."""
    layout, chance = table.boards[index].layout, Random(seed)
    tolerated = faults(layout)
    for _ in range(_SHUFFLES if moves.movable(layout) else 0):
        moved = moves.propose(layout, moves.movable(layout), chance, boldness=2)
        if moved and faults(moved) <= tolerated:
            layout = moved
    found = Search(layout, chance, Effort(), progress).run()
    return table.with_board(index, scored(found.layout, found.measures))


def spare_for(event: Event, table: EventTable, piece: Piece) -> Item | None:
    """An item that no table has been given, and that can stand in for `piece` where it lies."""
    part = piece.parts[0]
    if not (lost := stock.item_of(part, table.stock)):
        return None
    given = tally(item for each in event.tables for item in each.stock)
    alike = [
        item
        for item in tally(event.items) - given
        if item.table in (None, table.number)
        and stock.misfit(item, part) <= SAME_SIZE
        and abs(area_of(item) / area_of(lost) - 1) <= _SAME_AREA
        and stock.plays_alike(item, lost)
    ]
    return min(alike, key=lambda item: stock.misfit(item, part), default=None)


def with_spare(event: Event, table: EventTable, piece: Piece, spare: Item) -> Event:
    """A piece has gone missing, and `spare` takes its place in every round. Nothing moves."""
    lost = _lost(table, piece)
    items = items_of(tally(table.stock) - lost + Counter([spare]))

    def mended(layout: Layout) -> Layout:
        standing_in = (_renamed(each, spare) for each in _in_round(layout, piece))
        return layout.with_pieces(standing_in).but(stock=layout.stock and items)

    boards = tuple(board.but(layout=mended(board.layout)) for board in table.boards)
    return _short_of(event, lost).with_table(table.but(stock=items, boards=boards))


def without_piece(event: Event, table: EventTable, piece: Piece) -> tuple[Event, Job[EventTable]]:
    """A piece has gone missing. Its table's boards lose it, and those not locked are evened again."""
    lost = _lost(table, piece)
    items = items_of(tally(table.stock) - lost)

    def thinned(layout: Layout) -> Layout:
        ids = [each.id for each in _in_round(layout, piece)]
        return layout.without(ids).but(stock=layout.stock and items)

    boards = tuple(board.but(layout=thinned(board.layout)) for board in table.boards)
    return _short_of(event, lost), partial(_even_again, table.but(stock=items, boards=boards))


def _even_again(table: EventTable, progress: Progress) -> EventTable:
    for index, board in enumerate(table.boards):
        report = partial(part_of, progress, index, len(table.boards))
        layout = board.layout if board.locked else made_fair(board.layout, report).layout
        table = table.with_board(index, scored(layout).but(locked=board.locked))
    return table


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
    return tally(items_of(stock.used([piece], table.stock)))


def _short_of(event: Event, lost: Counter[Item]) -> Event:
    return event.but(items=items_of(tally(event.items) - lost))
