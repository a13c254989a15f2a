"""Gives a table its board of a map that is already made, or its own if it cannot follow that."""

from random import Random

from terrain_editor.events.boards.fitting import fill_places
from terrain_editor.events.boards.new_map import Draft, MapOrder, make_map, score_board, settle_map
from terrain_editor.events.boards.redeploying import fix_errors
from terrain_editor.events.boards.room_kit import list_unplaced, with_items_added
from terrain_editor.model import Board, Items, Layout
from terrain_editor.placement.scenery.scenery import clear_scenery_under
from terrain_editor.rulesets.repair import find_open_error_keys, find_open_finding_keys
from terrain_editor.search.descent import Report
from terrain_editor.search.room.settling import is_settled


def follow_chosen_map(chosen: Layout, kit: Items) -> Board:
    """Returns the board that a kit makes of a map that was chosen, which is used as it stands.

    Only a piece of another size moves, and only if it would break a rule.
    """
    board = fill_places(chosen, kit)
    outlines = {piece.id: piece.parts[0].outline for piece in chosen.terrain}
    reshaped = [piece.id for piece in board.terrain if piece.parts[0].outline != outlines[piece.id]]
    if reshaped:
        cleared = clear_scenery_under(board, reshaped)
        board = fix_errors(cleared, find_open_finding_keys(chosen), reshaped) or board
    return score_board(board)


def follow_room_map(
    room: Board, board: Board | None, order: MapOrder, residents: Items, progress: Report
) -> Board:
    """Returns the board of the order's one seat: the `room`'s map if it can follow that, or else its own.

    `board` is what its kit makes of that map, if that is known. It cannot follow if it lacks a piece,
    if its `residents` would be left off, or if it would be less legal or less fair than the room.
    """
    [seat] = order.seats
    if not board:
        filled = fill_places(room.layout, seat.kit)
        board = Board(filled, room.score) if filled is room.layout else score_board(filled)
    is_sound = _is_sound_copy(board, room, residents)
    if is_sound and (is_fair(board) or order.moves == "none" or not is_fair(room)):
        return board
    own = _make_own_board(board.layout, order, progress)
    return board if is_sound and not is_fair(own) else own


def is_ready(board: Board, room: Board, residents: Items) -> bool:
    """Tells whether a kit's board of the room's map is fair and sound, and so needs no more work."""
    return is_fair(board) and _is_sound_copy(board, room, residents)


def _is_sound_copy(board: Board, room: Board, residents: Items) -> bool:
    """Tells whether a board has every piece of the room's map and its `residents`, and no new error."""
    layout = board.layout
    if len(layout.pieces) != len(room.layout.pieces) or list_unplaced(layout, residents):
        return False
    return find_open_error_keys(layout) <= find_open_error_keys(room.layout)


def make_table_board(order: MapOrder, progress: Report) -> Board:
    """Returns a new board for the order's one seat."""
    [board] = make_map(order, progress)
    assert board, "A map that is made for one kit has no place that the kit cannot fill."
    return board


def is_fair(board: Board) -> bool:
    """Tells whether a board has been measured, and found fair."""
    return bool(board.score and board.score.fair)


def _make_own_board(start: Layout, order: MapOrder, progress: Report) -> Board:
    """Returns a board with the seat's whole kit: as near to `start` as is fair, or else a new one."""
    [seat] = order.seats
    whole = with_items_added(start, list_unplaced(start, seat.kit), Random(order.seed))
    if legal := fix_errors(whole, (), [piece.id for piece in whole.terrain]):
        [found] = settle_map(Draft(legal), order.seats, order.seed, progress)
        if found and is_settled(found):
            return score_board(found.layout, found.measures)
    return make_table_board(order, progress)
