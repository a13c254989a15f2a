"""Builds a round's map from one table's kit: each item fills the slot that is most like it."""

from collections import Counter
from random import Random

from terrain_editor.events.rounds import fix_errors
from terrain_editor.events.slots import slot_of, without_boxes
from terrain_editor.library import stock
from terrain_editor.library.sets import build_set_piece, design_of
from terrain_editor.model import Item, Items, Layout, Piece
from terrain_editor.model.base.geometry import extent
from terrain_editor.model.collection import items_of, tally
from terrain_editor.placement.orientation import wall_offset_of
from terrain_editor.placement.places import find_roomy_place, find_tight_place
from terrain_editor.placement.scenery.scenery import clear_scenery_under
from terrain_editor.placement.tape_marks import snap_to_quarter_inch
from terrain_editor.rulesets.playing import needs_search
from terrain_editor.rulesets.repair import find_open_finding_keys, room_for


def fit_kit_to_map(room_map: Layout, kit: Items) -> Layout:
    """Returns the map as it is built from the items in `kit`, or the map itself if they are its own.

    A piece for which the kit has nothing is left out if it was an owned item, and otherwise stays.
    """
    kit = without_boxes(kit)
    if not kit or kit == room_map.stock:
        return room_map
    unused = tally(kit)
    missing = [
        piece for piece in room_map.terrain if not _take_own_items(unused, piece, room_map.stock)
    ]
    stand_ins = _match_items(missing, unused)
    board = room_map.but(stock=room_map.stock and kit)
    board = board.with_pieces(
        _substitute(board, piece, stand_ins[piece.id]) for piece in missing if piece.id in stand_ins
    )
    board = board.without_pieces(
        [piece.id for piece in missing if piece.is_owned and piece.id not in stand_ins]
    )
    if reshaped_ids := [piece.id for piece in board.terrain if _is_reshaped(piece, room_map)]:
        cleared = clear_scenery_under(board, set(reshaped_ids))
        board = fix_errors(cleared, find_open_finding_keys(room_map), reshaped_ids) or board
    if room_map.stock and needs_search(room_map):  # Such a board uses all of its kit.
        extra = tally(kit).total() - tally(room_map.stock).total()
        board = _add_items(board, list(unused.elements())[: max(0, extra)])
    return board


def _take_own_items(unused: Counter[Item], piece: Piece, map_kit: Items | None) -> bool:
    """Removes from `unused` the very items that `piece` is built from, if it has them all.

    Returns whether it had. `map_kit` is the kit that the piece's map was made for.
    """
    needed = tally(items_of(stock.count_used([piece], map_kit or ())))
    if is_there := bool(needed) and needed <= unused:
        unused -= needed
    return is_there


def _match_items(pieces: list[Piece], unused: Counter[Item]) -> dict[str, Item]:
    """Takes from `unused` an item for each piece, the best matches first. Returns them by piece id.

    Only a piece that was itself an owned item may be given one of another kind or size.
    """
    pairs = [
        (slot.sort_key(item), piece.id, item)
        for piece in pieces
        for slot in [slot_of(piece.parts[0])]
        for item in unused
        if piece.is_owned or slot.is_nearly_matched_by(item)
    ]
    taken: dict[str, Item] = {}
    for _, piece_id, item in sorted(pairs, key=lambda pair: pair[0]):
        if piece_id not in taken and unused[item]:
            taken[piece_id] = item
            unused[item] -= 1
    return taken


def _piece_for(board: Layout, item: Item) -> Piece:
    """Returns the piece that an owned item makes, with the effects that the board's game gives it."""
    owner = board.but(stock=board.stock or (item,))
    return build_set_piece(owner, design_of(owner, item))


def _substitute(board: Layout, piece: Piece, item: Item) -> Piece:
    """Returns `piece` built from `item` instead, in the same place and facing the same way."""
    old_part = piece.parts[0]
    if board.stock is None and slot_of(old_part).is_matched_by(item):
        return stock.with_item(piece, item)
    new = _piece_for(board, item)
    parts = (new.parts[0].but(area=old_part.area, objective=old_part.objective), *new.parts[1:])
    turn = round(extent(piece.footprint)[2] - extent(new.own_footprint)[2])
    poses = (
        piece.but(name=new.name, parts=parts, tapes=None, angle=(turn + half_turn) % 360)
        for half_turn in (0, 180)
    )
    posed = max(poses, key=lambda pose: float(wall_offset_of(pose) @ wall_offset_of(piece)))
    return snap_to_quarter_inch(board, posed.at(piece.centre))


def _is_reshaped(piece: Piece, room_map: Layout) -> bool:
    """Returns whether the piece is not on the map, or has another outline there."""
    old = room_map.piece(piece.id)
    return not old or old.parts[0].outline != piece.parts[0].outline


def _add_items(board: Layout, items: list[Item]) -> Layout:
    """Puts each of the items on the board wherever the rules allow. One with no room is left off."""
    for item in items:
        piece = _piece_for(board, item)
        room = room_for(board, piece)
        found = find_roomy_place(room, piece, Random(item.name)) or find_tight_place(room, piece)
        if found:
            board = board.with_added_pieces(found)
    return board
