"""Small events that are put together by hand, so that a test knows what each table has."""

from terrain_editor.library.games import with_game_effects
from terrain_editor.library.missions.deployment import deploy
from terrain_editor.library.pieces.items import piece_of
from terrain_editor.model import Board, Event, EventTable, Item, Kind, Layout, Round
from terrain_editor.model.table import parse_table

CENTRES = [(15.0, 14.0), (36.0, 24.0), (57.0, 34.0), (57.0, 12.0), (15.0, 36.0)]


def owned(name, kind, width, depth, **others):
    return Item(name=name, kind=Kind(kind), width=width, depth=depth, **others)


def board_of(kit, game="", **others):
    """The items of `kit` stand at `CENTRES`, in order."""
    layout = Layout(table=parse_table("6x4"), game=game, **others)
    pieces = [with_game_effects(layout, piece_of(item)) for item in kit]
    placed = (
        piece.moved(x - piece.centre[0], y - piece.centre[1]).but(id=f"p{index}")
        for index, (piece, (x, y)) in enumerate(zip(pieces, CENTRES, strict=False))
    )
    stock = tuple(item.but(quantity=kit.count(item)) for item in dict.fromkeys(kit))
    return deploy(layout, "pitched-battle").but(pieces=tuple(placed), stock=stock)


def room(kits, game="", rounds=1, is_shared=True, **others):
    """Has a table for each kit, and the same boards in every round."""
    boards = [Board(board_of(kit, game)) for kit in kits]
    tables = (
        EventTable(number, board.layout.table, board.layout.stock, (board,) * rounds)
        for number, board in enumerate(boards, 1)
    )
    every = (Round(is_shared=is_shared),) * rounds
    return Event(name="Cup", seed=4321, rounds=every, tables=tuple(tables), **others)
