"""A game with classes of terrain uses only those. Here is what its boards may get."""

import math
from collections.abc import Iterable

from terrain_editor.library.games import category_key_from_word, variety_for
from terrain_editor.library.pieces.plain_sizes import ROUNDED, plain_sides
from terrain_editor.library.pieces.varieties import sizes_of, with_kind_defaults
from terrain_editor.library.sets import piece_count_range
from terrain_editor.model import Category, Game, Item, Kind, Piece, Table, Variety
from terrain_editor.model.pieces.terrain import COURSES, LANDSCAPE

_FULL_SIZE = 44  # On a table that is narrower than this, terrain is smaller.
_LEAST_SHARE = 0.55
_LEAST_LENGTH = 3.5
_LEAST_SPAN = 5.0  # From corner to corner.
_COVERED = 0.2  # The share of the table that a set covers.
_PACKED = 0.55  # The share of their room that pieces and their gaps can be relied on to fill.
_BETWEEN_ZONES = 0.6
_MOST_PIECES = 16


def list_barred_kinds(game: Game) -> frozenset[Kind]:
    """Returns the kinds of landscape that a game has no class for. With no classes, it has all."""
    if not game.terrain:
        return frozenset()
    # The other kinds of a feature are those of the areas that it may stand on.
    listed = (
        category.kinds[:1] if category.feature else category.kinds
        for category in game.terrain.values()
    )
    return LANDSCAPE.difference(*listed, (item.kind for item in game.pieces))


def has_class_for(game: Game, thing: Item | Variety | Piece) -> bool:
    """Tells whether something may go on a game's boards, for its kind or the class that it names."""
    if thing.kind not in list_barred_kinds(game):
        return True
    word = thing.parts[0].category if isinstance(thing, Piece) else thing.category
    return bool(word and category_key_from_word(game, word))


def keep_classed_items(game: Game, items: Iterable[Item]) -> list[Item]:
    """Returns those of a collection's items that may go on a game's boards."""
    return [item for item in items if has_class_for(game, item)]


def list_as_classes(game: Game, table: Table, variety: Variety) -> list[Variety]:
    """Returns a theme's variety once for each of the game's classes that is first of all its kind.

    It takes any look and size that the class has, or else is made smaller for a small table.
    """
    if not game.terrain or variety.kind not in LANDSCAPE:
        return [variety]
    own = []
    for key, category in _list_loose_classes(game):
        if category.kinds[0] is variety.kind:
            stated = variety_for(key, category)
            is_drawn = category.look or category.shape or category.colour
            sort = (
                stated if is_drawn else variety.but(category=key, size=stated.size or variety.size)
            )
            own.append(sort if category.size else _shrink_variety(sort, table))
    return own or [_shrink_variety(variety, table)]


def list_class_varieties(game: Game, table: Table, kinds: Iterable[Kind]) -> list[Variety]:
    """Returns a variety for each of the game's classes that is of none of these kinds."""
    had = set(kinds)
    return [
        variety_for(key, category)
        if category.size
        else _shrink_variety(variety_for(key, category), table)
        for key, category in _list_loose_classes(game)
        if had.isdisjoint(category.kinds) and category.kinds[0] in LANDSCAPE - COURSES
    ]


def with_set_from_classes(game: Game, table: Table) -> Game:
    """Returns a game that has classes but no set with one for this table, which becomes its first."""
    if game.pieces or not (items := _list_class_items(game, table)):
        return game
    turns = game.turns
    if turns.count[1] or turns.one_for_each:
        least, most = piece_count_range(game, table, 0)
    else:
        least = most = _count_for_table(game, table, items)
    quantities = [0] * len(items)
    for dealt in range(0, most, 2):  # In pairs, so that the two sides can be alike.
        quantities[dealt // 2 % len(items)] += min(2, most - dealt)
    return game.but(
        pieces=tuple(
            item.but(quantity=quantity)
            for item, quantity in zip(items, quantities, strict=True)
            if quantity
        ),
        tables=(f"{table.width:g}x{table.depth:g}in",),
        turns=turns.but(count=(least, most)),
    )


def measure_size_share(table: Table) -> float:
    """Returns the share of their usual size at which pieces suit this table."""
    return min(1, max(_LEAST_SHARE, min(table.width, table.depth) / _FULL_SIZE))


def _list_loose_classes(game: Game) -> list[tuple[str, Category]]:
    """Returns the classes whose pieces stand by themselves, with their keys."""
    return [(key, category) for key, category in game.terrain.items() if not category.feature]


def _shrink(length: float, share: float) -> float:
    """Returns a share of a piece's length, to half an inch. A small piece stays as it is."""
    return max(min(length, _LEAST_LENGTH), round(2 * length * share) / 2)


def _shrink_variety(variety: Variety, table: Table) -> Variety:
    """Returns the variety at a size that suits the table."""
    share = measure_size_share(table)
    if share == 1 or variety.kind in COURSES:
        return variety
    least, most = sizes_of(variety)
    largest = _shrink(most, share)
    return variety.but(size=(min(largest, max(_LEAST_SPAN, _shrink(least, share))), largest))


def _list_class_items(game: Game, table: Table) -> list[Item]:
    """Returns an item for each kind of each class that can be laid out, every class's first before
    any second.
    """
    items: list[Item] = []
    for rank in range(2):
        for key, category in _list_loose_classes(game):
            kinds = [kind for kind in category.kinds if kind in LANDSCAPE - COURSES]
            is_wanted = not rank or not (category.look or category.size)
            if is_wanted and kinds[rank:] and (not rank or kinds[1] not in _kinds_of(items)):
                items.append(_make_item(game, table, key, kinds[rank]))
    return items


def _kinds_of(items: Iterable[Item]) -> set[Kind]:
    return {item.kind for item in items}


def _make_item(game: Game, table: Table, key: str, kind: Kind) -> Item:
    """Returns a piece of a class and of one of its kinds, at a size that suits the table."""
    category = game.terrain[key]
    plain = with_kind_defaults(variety_for(key, category).but(kind=kind))
    length, breadth = plain_sides()[kind][1]
    shape = plain.shape or "rectangle"
    proportion = 1 if shape == "round" else breadth / length
    if category.size:  # A box's size is its diagonal.
        across = 1 if shape in ROUNDED else math.hypot(1, proportion)
        length = max(0.5, round(sum(category.size) / across) / 2)
    else:
        length = _shrink(length, measure_size_share(table))
    is_first = kind is category.kinds[0]
    return Item(
        name=category.name if is_first else f"{category.name[:40]} ({kind})",
        kind=kind,
        category=key,
        width=length,
        depth=max(0.5, round(2 * length * proportion) / 2),
        shape=shape,
    )


def _count_for_table(game: Game, table: Table, items: list[Item]) -> int:
    """Returns how many pieces like these cover a usual share of the table, within the spacing."""
    rules, covered, taken = game.spacing, 0.0, 0.0
    rim = rules.from_edges
    for item in items:
        own = game.terrain[item.category].spacing
        gap = max(1, rules.between, rules.from_opponents / 2, own.between / 2)
        covered += item.width * item.depth / len(items)
        taken += (item.width + gap) * (item.depth + gap) / len(items)
    # The outermost pieces need no gap beyond them.
    across, down = (max(0, side + rules.between - 2 * rim) for side in (table.width, table.depth))
    room = across * down * (_BETWEEN_ZONES if rules.out_of_zones else 1)
    most = _MOST_PIECES * max(1, table.area / (72 * 48))
    count = min(_COVERED * table.area / covered, _PACKED * room / taken, most)
    return max(2, 2 * round(count / 2))
