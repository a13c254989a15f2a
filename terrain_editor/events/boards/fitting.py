"""Fills the places of a round's map from one table's kit."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from terrain_editor.events.slots import Slot, slot_of, without_boxes
from terrain_editor.library import stock
from terrain_editor.library.games import game_of
from terrain_editor.library.likeness import TerrainClass, class_of_item, class_of_part
from terrain_editor.library.sets import build_set_piece, design_of
from terrain_editor.model import Item, Items, Layout, Part, Piece
from terrain_editor.model.collection import tally
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.placement.orientation import find_long_axis, wall_offset_of

# What it costs to fill a place, beside the square of the inches by which the piece's size differs.
_OTHER_CLASS, _OTHER_ITEM = 1000, 0.5
_NOT_AS_BEFORE = 10_000

_Key = tuple[str, int]
"""A piece's id, and the index of one of its parts that is put down by itself."""


class _Vacancy(NamedTuple):
    """A part of a map that one item of a kit is to fill."""

    part: Part
    slot: Slot
    terrain_class: TerrainClass
    as_before: str
    """The name of the item that the table has had here, if any."""

    def accepts(self, item: Item, its_class: TerrainClass) -> bool:
        """Tells whether the item may stand here: any that plays alike, or on a chosen map, one of
        about the size.
        """
        if self.part.item:
            return its_class.family is self.terrain_class.family
        return self.slot.is_nearly_matched_by(item)

    def cost_of(self, item: Item, its_class: TerrainClass) -> float:
        """Returns how badly the item suits. Squares keep each place's range of sizes narrow."""
        size = (
            self.slot.sort_key(item)[1]
            + abs((item.height or self.part.height) - self.part.height) / 4
        )
        return (
            size**2
            + _OTHER_ITEM * (item.name != self.part.item)
            + _OTHER_CLASS * (its_class.key != self.terrain_class.key)
            + _NOT_AS_BEFORE * (item.name != self.as_before)
        )


def fill_places(room_map: Layout, kit: Items, as_before: Layout | None = None) -> Layout:
    """Returns the board that a kit makes of a map, with every piece at the centre of its place.

    The kit's items keep the places that they have on the board `as_before`. A piece for which the kit
    has nothing is left out if it was an owned item, and otherwise stays.
    """
    kit = without_boxes(kit)
    if not kit or kit == without_boxes(room_map.stock or ()):
        return room_map
    board = room_map.but(stock=room_map.stock and kit)
    vacancies = dict(_list_vacancies(room_map, as_before))
    items = _match_items(board, vacancies, kit)
    unfilled = {
        key[0] for key, vacancy in vacancies.items() if vacancy.part.item and key not in items
    }
    board = board.without_pieces(unfilled)
    return board.with_pieces(fill_piece(board, piece, items) for piece in board.terrain)


def build_item(board: Layout, item: Item) -> Piece:
    """Returns the piece that an owned item makes, with the effects that the board's game gives it."""
    owner = board.but(stock=board.stock or (item,))
    return build_set_piece(owner, design_of(owner, item))


def _list_vacancies(room_map: Layout, as_before: Layout | None) -> Iterator[tuple[_Key, _Vacancy]]:
    """Yields the parts that need an item: the owned ones, or on a chosen map each piece's first."""
    game = game_of(room_map)
    for piece in room_map.terrain:
        old = as_before and as_before.piece(piece.id)
        had = dict(enumerate(part.item for part in old.parts if not part.attached)) if old else {}
        loose = (part for part in piece.parts if not part.attached)
        for index, part in enumerate(loose):
            if not part.bends and (part.item or (room_map.stock is None and not index)):
                its_class = class_of_part(game, part)
                yield (
                    (piece.id, index),
                    _Vacancy(part, slot_of(part), its_class, had.get(index, "")),
                )


def _match_items(board: Layout, vacancies: dict[_Key, _Vacancy], kit: Items) -> dict[_Key, Item]:
    """Gives each vacancy an item: the best matches first, and then swaps while those help."""
    unused: Counter[Item] = tally(kit)
    classes = {item: class_of_item(game_of(board), item) for item in unused}
    costs = {
        (key, item): vacancy.cost_of(item, classes[item])
        for key, vacancy in vacancies.items()
        for item in unused
        if vacancy.accepts(item, classes[item])
    }
    taken: dict[_Key, Item] = {}
    for key, item in sorted(costs, key=costs.__getitem__):
        if key not in taken and unused[item]:
            taken[key] = item
            unused[item] -= 1
    is_improving = True
    while is_improving:
        is_improving = False
        for first, second in combinations(taken, 2):
            swapped = costs.get((first, taken[second])), costs.get((second, taken[first]))
            now = costs[first, taken[first]] + costs[second, taken[second]]
            if (
                swapped[0] is not None
                and swapped[1] is not None
                and swapped[0] + swapped[1] < now - 1e-6
            ):
                taken[first], taken[second], is_improving = taken[second], taken[first], True
    return taken


def fill_piece(board: Layout, piece: Piece, items: dict[_Key, Item]) -> Piece:
    """Returns the piece built from its items. Each thing of a group stands where that one did."""
    if piece.is_one_thing or board.stock is None:
        return _substitute(board, piece, items[piece.id, 0]) if (piece.id, 0) in items else piece
    things = _split_into_things(piece)
    filled = [
        _substitute(board, thing, items[piece.id, index]) if (piece.id, index) in items else thing
        for index, thing in enumerate(things)
    ]
    if filled == things:
        return piece
    parts = (part for thing in filled for part in thing.table_parts)
    return piece.with_table_parts(parts).at((piece.x, piece.y))


def _split_into_things(piece: Piece) -> list[Piece]:
    """Returns each part of a piece that is put down by itself, with whatever is moulded onto it."""
    groups: list[list[Part]] = []
    for part in piece.table_parts:
        if part.attached and groups:
            groups[-1].append(part)
        else:
            groups.append([part])
    return [assemble_piece(parts[0].name, parts) for parts in groups]


def _substitute(board: Layout, piece: Piece, item: Item) -> Piece:
    """Returns `piece` built from `item` instead, at the same centre and lying the same way."""
    old_part = piece.parts[0]
    is_as_drawn = board.stock is None or old_part.item == item.name
    if is_as_drawn and slot_of(old_part).is_matched_by(item):
        return stock.with_item(piece, item)
    new = build_item(board, item)
    parts = (new.parts[0].but(area=old_part.area, objective=old_part.objective), *new.parts[1:])
    turn = piece.angle + _find_direction(piece) - _find_direction(new)
    poses = (
        piece.but(name=new.name, parts=parts, tapes=None, angle=round((turn + half) % 360, 4))
        for half in (0, 180)
    )
    posed = max(poses, key=lambda pose: float(wall_offset_of(pose) @ wall_offset_of(piece)))
    return posed.at(piece.centre)


def _find_direction(piece: Piece) -> float:
    """Returns the way in which a piece's length lies in its own frame, in degrees."""
    if not piece.is_owned:
        return round(find_long_axis(piece))
    left, top, right, bottom = piece.own_footprint.bounds
    along_a_side = 0 if right - left >= bottom - top else 90
    # A natural outline's smallest rectangle lies a little askew to the sides that were listed.
    is_square = abs((find_long_axis(piece) - along_a_side + 90) % 180 - 90) < 20
    return along_a_side if is_square else round(find_long_axis(piece))
