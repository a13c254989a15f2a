"""A game's standard set of terrain is scaled here to a table of any size."""

import math
from collections.abc import Iterable
from functools import cache

from terrain_editor.library.games import game_of, with_game_effects
from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import Design, usual_design
from terrain_editor.library.pieces.items import area_of, variety_of
from terrain_editor.library.pieces.parts.features import as_feature, class_of
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Game, Item, Kind, Layout, Piece, Table
from terrain_editor.model.base import limits
from terrain_editor.model.base.geometry import extent
from terrain_editor.model.game import Guideline
from terrain_editor.model.pieces.terrain import COURSES, LANDSCAPE
from terrain_editor.model.table import parse_table

_THEMED = (Kind.HILL, Kind.WOOD, Kind.LAKE, Kind.RUIN, Kind.BUILDING)
_HAIR = 0.01
_CORNERS = 8  # An outline with more is a rounded one.


def table_share(game: Game, table: Table) -> float:
    """Returns a table's area as a share of the table that the game's numbers are for."""
    return table.area / _area_of_table(game.tables[0])


@cache
def _area_of_table(size: str) -> float:
    """Returns the area in square inches of a table with a size such as `6x4`."""
    return parse_table(size).area


def piece_count_range(game: Game, table: Table, in_set: int) -> tuple[int, int]:
    """Returns the least and the most pieces that players put down by turns, from a set of `in_set`."""
    turns = game.turns
    if turns.one_for_each:
        return (math.ceil(table.length / turns.one_for_each - 1e-6),) * 2
    least, most = turns.count if turns.count[1] else (in_set, in_set)
    share = table_share(game, table)
    return max(1, round(least * share)), max(1, round(most * share))


def share_of_set_used(game: Game) -> float:
    """Returns the largest share of a game's set that goes on its usual table."""
    in_set = sum(item.quantity for item in game.pieces)
    return min(1, piece_count_range(game, parse_table(game.tables[0]), in_set)[1] / max(1, in_set))


def set_for(game: Game, table: Table, in_pairs: bool) -> tuple[Item, ...]:
    """Returns as much of a game's set as suits this table, in the same mix."""
    share, owed, scaled = share_of_set_used(game) * table_share(game, table), 0.0, []
    if by_number := bool(game.turns.one_for_each):
        in_set = sum(item.quantity for item in game.pieces)
        share = piece_count_range(game, table, in_set)[1] / max(1, in_set)
    for item in game.pieces:
        weight = 1 if by_number else area_of(item)
        step = 2 if in_pairs and item.quantity % 2 == 0 else 1
        due = item.quantity * share
        # What one item gains or loses by rounding decides how the next is rounded.
        rounded = math.ceil if (due % step - step / 2) * weight + owed >= 0 else math.floor
        count = step * rounded(round(due / step, 6))
        owed += (due - count) * weight
        scaled.append(item.but(quantity=count))
    return tuple(item for item in scaled if item.quantity)


def count_most_of_kinds(layout: Layout, set_items: Iterable[Item]) -> dict[Kind, int]:
    """Returns no limit for each kind that is in a set, or that a collection could lay out in its place."""
    kinds = LANDSCAPE - COURSES if layout.stock is not None else {item.kind for item in set_items}
    return dict.fromkeys(kinds, limits.PIECES)


def piece_count_value(game: Game, piece: Piece) -> int:
    """Returns how many pieces this one counts as, in a game where large ones count double or treble."""
    turns = game.turns
    side = longer_side(piece) - _HAIR if turns.counts_double or turns.counts_treble else 0
    return 3 if 0 < turns.counts_treble < side else 2 if 0 < turns.counts_double < side else 1


def longer_side(piece: Piece) -> float:
    """Returns the length of a piece's longer side, as a player would measure it."""
    return _measure_sides(piece)[0]


def _measure_sides(piece: Piece) -> tuple[float, float]:
    """Returns the lengths of a piece's longer side and its shorter one."""
    if len(piece.parts[0].outline) <= _CORNERS:
        return extent(piece.own_footprint)[:2]
    left, top, right, bottom = piece.own_footprint.bounds
    return max(right - left, bottom - top), min(right - left, bottom - top)


def has_size_for(guideline: Guideline, piece: Piece) -> bool:
    """Tells whether a piece has the length, the breadth and the height that a guideline is about."""
    spans = zip(_measure_sides(piece), (guideline.sizes, guideline.breadths), strict=True)
    fits = all(over < side - _HAIR <= up_to for side, (over, up_to) in spans)
    return fits and guideline.heights[0] <= piece.parts[0].height <= guideline.heights[1]


def design_of(layout: Layout, item: Item, copy: int = 0) -> Design:
    """Returns the design for an item. An owned item is built just as it is listed.

    An item of a game's set takes the look that its name suggests, or its class's, or the theme's.
    Each `copy` of it has an outline of its own.
    """
    variety = variety_of(item.but(quantity=1))
    if layout.stock is None:
        category = game_of(layout).terrain.get(item.category)
        if category and category.kinds[0] is item.kind and not item.features:
            is_named_after = category.name.casefold() in item.name.casefold()
            looks = (variety.look, category.look)[:: -1 if is_named_after else 1]
            variety = variety.but(look=looks[0] or looks[1], colour=category.colour)
        if item.kind in _THEMED and not variety.look and not item.features:
            models = (
                other for other in theme_of(layout).pieces.values() if other.kind is item.kind
            )
            if model := next(models, None):
                variety = variety.but(look=model.look, colour=variety.colour or model.colour)
        if copy:  # An outline follows from its item's name.
            variety = variety.but(item=item.but(quantity=1, name=str(copy)))
    return usual_design(variety)


def build_set_piece(layout: Layout, design: Design) -> Piece:
    """Builds an item's design, with its game's effects.

    If the board has no collection, the parts are not marked as owned items.
    """
    piece = with_game_effects(layout, build(design))
    if design.variety.item and design.variety.item.features:
        area, *features = piece.parts
        drawn = (
            as_feature(feature, game_of(layout), class_of(feature, game_of(layout)))
            for feature in features
        )
        piece = piece.but(parts=(area, *drawn))
    if layout.stock is not None:
        return piece
    return piece.but(parts=tuple(part.but(item="") for part in piece.parts))
