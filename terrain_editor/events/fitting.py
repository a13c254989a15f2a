"""Builds a round's map from one table's kit: each piece takes the place that is most like it."""

from collections import Counter
from random import Random

from terrain_editor.events.places import place_of, unboxed
from terrain_editor.events.rounds import mended
from terrain_editor.library import stock
from terrain_editor.library.sets import design_of, set_piece
from terrain_editor.model import Item, Items, Layout, Piece
from terrain_editor.model.base.geometry import extent
from terrain_editor.model.collection import items_of, tally
from terrain_editor.placement.scenery.scenery import cleared_for
from terrain_editor.placement.tape_marks import tidied
from terrain_editor.placement.taste import walls_of
from terrain_editor.rulesets.repair import faults, room_for
from terrain_editor.search.fair import needs_search


def fitted(plan: Layout, kit: Items) -> Layout:
    """A place that the kit cannot fill stays as it is if it was nobody's, and else is left empty."""
    kit = unboxed(kit)
    if not kit or kit == plan.stock:
        return plan
    left = tally(kit)
    places = [piece for piece in plan.terrain if not _is_in(left, piece, plan.stock)]
    taken = _matched(places, left)
    board = plan.but(stock=plan.stock and kit)
    board = board.with_pieces(
        _standing_in(board, piece, taken[piece.id]) for piece in places if piece.id in taken
    )
    board = board.without([each.id for each in places if each.is_owned and each.id not in taken])
    new = [each.id for each in board.terrain if _is_reshaped(each, plan)]
    if new:
        board = mended(cleared_for(board, set(new)), faults(plan), new) or board
    if plan.stock and needs_search(plan):  # Such a board has all of its kit.
        more = tally(kit).total() - tally(plan.stock).total()
        board = _with_more(board, list(left.elements())[: max(0, more)])
    return board


def _is_in(left: Counter[Item], piece: Piece, own_kit: Items | None) -> bool:
    """Whether `left` has the very things that `piece` is built from. If so, they are taken."""
    needed = tally(items_of(stock.used([piece], own_kit or ())))
    if is_there := bool(needed) and needed <= left:
        left -= needed
    return is_there


def _matched(pieces: list[Piece], left: Counter[Item]) -> dict[str, Item]:
    """The likest pair up first. Only on a club's own map may one kind stand in for another."""
    pairs = [
        (place.cost(item), piece.id, item)
        for piece in pieces
        for place in [place_of(piece.parts[0])]
        for item in left
        if piece.is_owned or place.is_near(item)
    ]
    taken: dict[str, Item] = {}
    for _, piece_id, item in sorted(pairs, key=lambda pair: pair[0]):
        if piece_id not in taken and left[item]:
            taken[piece_id] = item
            left[item] -= 1
    return taken


def _piece_for(board: Layout, item: Item) -> Piece:
    owner = board.but(stock=board.stock or (item,))
    return set_piece(owner, design_of(owner, item))


def _standing_in(board: Layout, place: Piece, item: Item) -> Piece:
    held = place.parts[0]
    if board.stock is None and place_of(held).is_like(item):
        return stock.built_from(place, item)
    new = _piece_for(board, item)
    parts = (new.parts[0].but(area=held.area, objective=held.objective), *new.parts[1:])
    turn = round(extent(place.footprint)[2] - extent(new.own_footprint)[2])
    ways = (
        place.but(name=new.name, parts=parts, tapes=None, angle=(turn + about) % 360)
        for about in (0, 180)
    )
    posed = max(ways, key=lambda way: float(walls_of(way) @ walls_of(place)))
    return tidied(board, posed.at(place.centre))


def _is_reshaped(piece: Piece, plan: Layout) -> bool:
    old = plan.piece(piece.id)
    return not old or old.parts[0].outline != piece.parts[0].outline


def _with_more(board: Layout, items: list[Item]) -> Layout:
    for item in items:
        piece = _piece_for(board, item)
        room = room_for(board, piece)
        if found := room.spot(piece, Random(item.name)) or room.any_spot(piece):
            board = board.adding(found)
    return board
