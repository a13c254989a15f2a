"""Builds a game's standard set of terrain, row by row."""

from terrain_editor.library.authoring.naming import find_free_name, is_taken
from terrain_editor.library.pieces.items import area_of
from terrain_editor.library.pieces.plain_sizes import plain_sides
from terrain_editor.library.sets import set_for, table_share
from terrain_editor.model import Category, Game, Item, Kind, Outline, Table, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.errors import quote_input
from terrain_editor.model.pieces.terrain import NATURAL
from terrain_editor.model.table import parse_table

_MOST_ROWS = 40
_SMALL_TABLE, _LARGE_TABLE = 1600, 3000  # Square inches.
_LEAST_SCALE = 0.5
_SMALLER = 0.7  # A second size of a piece, as a share of the first.


def can_be_in_set(category: Category) -> bool:
    """Tells whether a set can hold pieces of a class. Rivers are drawn, and features stand on others."""
    return not category.feature and category.kinds[0] in plain_sides()


def usual_shape(category: Category) -> Outline | None:
    """Returns the outline that a new piece of a class has."""
    return category.shape or ("natural" if category.kinds[0] in NATURAL - {Kind.CRATER} else None)


def item_for(key: str, category: Category, table: Table) -> Item:
    """Returns one piece of a class, in a plain size that suits the table."""
    sizes = plain_sides()[category.kinds[0]]
    step = (table.area > _SMALL_TABLE) + (table.area > _LARGE_TABLE)
    width, depth = sizes[min(step, len(sizes) - 1)]
    return Item(
        name=category.name,
        kind=category.kinds[0],
        category=key,
        width=depth if category.shape == "round" else width,
        depth=depth,
        height=category.height,
        shape=usual_shape(category),
    )


def add_piece(game: Game, item: Item) -> Game:
    """Returns the game with one more piece like `item`: in the last row of its sort, or in a new one."""
    for index, row in reversed(list(enumerate(game.pieces))):
        is_alike = row.category == item.category if item.category else row.name == item.name
        if is_alike and row.kind is item.kind:
            return change_row(game, index, quantity=min(row.quantity + 1, limits.QUANTITY))
    return _insert_row(game, len(game.pieces), item)


def add_another_size(game: Game, index: int) -> Game:
    """Returns the game with a smaller piece like that of one row, in a new row under it."""
    row = game.pieces[index]
    smaller = _scale(row, _SMALLER).but(name=f"Small {row.name.lower()}"[: limits.NAME], quantity=1)
    return _insert_row(game, index + 1, smaller)


def _insert_row(game: Game, index: int, item: Item) -> Game:
    """Returns the game with a new row in its set, under a name that no other row has."""
    if len(game.pieces) >= _MOST_ROWS:
        raise TerrainError(f"A set can have {_MOST_ROWS} sorts of piece.")
    name = find_free_name(item.name, [row.name for row in game.pieces])
    return game.but(pieces=(*game.pieces[:index], item.but(name=name), *game.pieces[index:]))


def change_row(game: Game, index: int, **fields: object) -> Game:
    """Returns the game with these fields of one row of its set changed."""
    changed = game.pieces[index].but(**fields)
    return game.but(pieces=(*game.pieces[:index], changed, *game.pieces[index + 1 :]))


def rename_row(game: Game, index: int, name: str) -> Game:
    """Renames one row of the set. No two may share a name, since pieces are counted by it."""
    if not name:
        raise TerrainError("A piece needs a name.")
    if is_taken(name, (row.name for row in remove_row(game, index).pieces)):
        raise TerrainError(f"The set already has a piece called {quote_input(name)}.")
    return change_row(game, index, name=name)


def remove_row(game: Game, index: int) -> Game:
    """Returns the game without one row of its set."""
    return game.but(pieces=(*game.pieces[:index], *game.pieces[index + 1 :]))


def with_distinct_names(game: Game) -> Game:
    """Numbers any row that has the name of an earlier one, since pieces are counted by their names."""
    rows: list[Item] = []
    for item in game.pieces:
        rows.append(item.but(name=find_free_name(item.name, [row.name for row in rows])))
    return game.but(pieces=tuple(rows))


def measure_set(game: Game) -> tuple[int, float]:
    """Returns how many of the set's pieces the game's usual table gets, and what share they cover."""
    table = parse_table(game.tables[0])
    items = set_for(game, table, in_pairs=False)
    area = sum(area_of(item) * item.quantity for item in items)
    return sum(item.quantity for item in items), area / table.area


def fit_set(game: Game, table: Table) -> tuple[Item, ...]:
    """Returns a set that covers as much of another table. A smaller has smaller pieces, and a larger more."""
    share = table_share(game, table)
    scale = min(1, max(_LEAST_SCALE, share**0.5))
    return tuple(
        _scale(item, scale).but(quantity=max(1, round(item.quantity * share / scale**2)))
        for item in game.pieces
    )


def _scale(item: Item, share: float) -> Item:
    """Returns an item with its sides scaled, to the nearest half inch."""
    width, depth = (max(1, round(2 * side * share) / 2) for side in (item.width, item.depth))
    return item.but(width=min(width, item.width), depth=min(depth, item.depth))
