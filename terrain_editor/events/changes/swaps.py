"""Puts spare pieces in the places of lost ones on a table, in every round. Nothing else moves."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from terrain_editor.events.boards.fitting import fill_piece
from terrain_editor.events.room_maps import is_same_map
from terrain_editor.events.slots import without_boxes
from terrain_editor.library.games import game_of
from terrain_editor.library.likeness import class_of_item
from terrain_editor.library.pieces.items import area_of, with_photos
from terrain_editor.library.stock import item_of
from terrain_editor.model import Board, EventTable, Item, Items, Layout, Piece
from terrain_editor.model.collection import items_of, tally
from terrain_editor.placement.scenery.scenery import clear_scenery_under
from terrain_editor.rulesets import registry


class Swap(NamedTuple):
    """One piece of a table's kit, and the spare that takes its place."""

    lost: Item
    spare: Item
    piece_id: str = ""
    """Which piece on the boards it is, if that matters among several like it."""


def list_fitting_spares(
    table: EventTable,
    lost: Item,
    spares: Iterable[Item],
    swaps: Sequence[Swap] = (),
    piece_id: str = "",
) -> Iterator[Item]:
    """Yields the spares with which the table still follows its maps within the rules, the best first.

    They play like the `lost` item, but may be of another size. `swaps` are made as well.
    """
    game = game_of(table.boards[0].layout)
    wanted = class_of_item(game, lost)

    def rank(spare: Item) -> tuple[bool, bool, bool, float]:
        is_other_class = class_of_item(game, spare).key != wanted.key
        difference = abs(area_of(spare) - area_of(lost))
        return not is_twin(lost, spare), is_other_class, spare.name != lost.name, difference

    alike = (
        spare
        for spare in spares
        if spare.table in (None, table.number)
        and class_of_item(game, spare).family is wanted.family
    )
    for spare in sorted(alike, key=rank):
        if is_twin(lost, spare) or _can_make(table, [*swaps, Swap(lost, spare, piece_id)]):
            yield spare


def with_swaps(table: EventTable, swaps: Sequence[Swap]) -> EventTable:
    """Returns the table with the spares in its kit and on its boards. A reshaped board loses its score."""
    kit = tally(table.stock) - Counter(swap.lost for swap in swaps)
    items = items_of(kit + Counter(swap.spare for swap in swaps))
    is_same = all(is_twin(swap.lost, swap.spare) for swap in swaps)

    def change(board: Board) -> Board:
        layout = with_stock(_swap_pieces(board.layout, table.stock, swaps), items)
        return board.but(layout=layout, score=board.score if is_same else None)

    return table.but(stock=items, boards=tuple(map(change, table.boards)))


def with_stock(layout: Layout, items: Items) -> Layout:
    """Returns the layout with `items` as its stock, unless it has no stock."""
    return layout.but(stock=layout.stock and _as_named_on(layout, items))


def _can_make(table: EventTable, swaps: Sequence[Swap]) -> bool:
    """Tells whether the swaps leave every board of the table the same map, with no new error."""
    pairs = zip(table.boards, with_swaps(table, swaps).boards, strict=True)
    return all(
        is_same_map(old.layout, new.layout) and _find_errors(new.layout) <= _find_errors(old.layout)
        for old, new in pairs
    )


def _find_errors(layout: Layout) -> set[str]:
    """Returns the keys of the board's errors that are not agreed.

    Its count of owned pieces is left out, since that cannot tell a resized item from its old self.
    """
    errors = (finding for finding in registry.check(layout) if finding.is_open_error)
    return {finding.key for finding in errors if finding.rule != "collection"}


def is_twin(item: Item, other: Item) -> bool:
    """Tells whether two items differ only in what they are called, where they are kept, and their photos."""
    features = tuple(feature.but(box="") for feature in item.features)
    others = tuple(feature.but(box="") for feature in other.features)
    labels = {"name": "-", "box": "", "table": None, "photo": ""}
    return item.but(features=features, **labels) == other.but(features=others, **labels)


def _as_named_on(layout: Layout, items: Items) -> Items:
    """Returns the items with their boxes if the board names boxes. One that tables share does not."""
    return items if any(piece.parts[0].box for piece in layout.pieces) else without_boxes(items)


def _swap_pieces(layout: Layout, kit: Items, swaps: Sequence[Swap]) -> Layout:
    """Returns a board of this kit with each spare in the place of one part that its lost item made."""
    named = _as_named_on(layout, kit)
    made_of = {
        (piece.id, at): item.but(quantity=1)
        for piece in layout.pieces
        for at, part in enumerate(piece.parts)
        if (item := item_of(part, named))
    }
    lost_counts = Counter(swap.lost for swap in swaps)
    is_all_lost = {item: count <= lost_counts[item] for item, count in tally(kit).items()}
    changed = layout
    for swap in swaps:
        [lost], [spare] = (_as_named_on(layout, (item,)) for item in (swap.lost, swap.spare))
        found = [key for key, item in made_of.items() if item == lost]
        if not found:
            continue
        piece_id, at = key = min(found, key=lambda key: key[0] != swap.piece_id)
        del made_of[key]
        piece = changed.piece(piece_id)
        assert piece
        if not is_twin(lost, spare):
            changed = changed.with_pieces([_rebuild(changed, piece, at, spare)])
            changed = clear_scenery_under(changed, {piece_id})
        elif not piece.parts[at].bends or is_all_lost[swap.lost]:  # A river names one item.
            changed = changed.with_pieces([_relabel(piece, at, spare)])
    return changed


def _rebuild(layout: Layout, piece: Piece, at: int, spare: Item) -> Piece:
    """Returns the piece with the spare's own shape and effects where its part at `at` was."""
    loose_before = sum(not part.attached for part in piece.parts[:at])
    parts = list(piece.parts)
    # Under its old name it would be kept as it is drawn, though its item has changed.
    if parts[at].item == spare.name:
        parts[at] = parts[at].but(item=f"Old {spare.name}")
    return fill_piece(layout, piece.but(parts=tuple(parts)), {(piece.id, loose_before): spare})


def _relabel(piece: Piece, at: int, spare: Item) -> Piece:
    """Returns the piece in the same shape and place, with its part at `at` standing for `spare`."""
    old = piece.parts[at]
    new = old.but(item=spare.name, box=spare.box)
    if old.name == old.item:  # A chosen layout's pieces keep its names.
        new = new.but(name=spare.name)
    piece = piece.but(
        name=spare.name if piece.name == old.item else piece.name,
        parts=(*piece.parts[:at], new, *piece.parts[at + 1 :]),
    )
    return with_photos(piece, {spare.name: spare.photo})
