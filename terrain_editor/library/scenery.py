"""Finds and classifies scenery, which decorates a board and has no effect on the game."""

from typing import Literal

from terrain_editor.library import stock
from terrain_editor.library.classes import has_class_for
from terrain_editor.library.games import game_of
from terrain_editor.library.pieces.items import variety_of
from terrain_editor.library.pieces.varieties import with_kind_defaults
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout, Part, Piece, Variety

Sort = Literal["road", "field", "paving", "trees", "rocks", "clutter"]

LOOKS: dict[Sort, tuple[str, ...]] = {
    "road": ("road", "street"),
    "field": ("crop", "field"),
    "paving": ("paving", "yard", "clearing"),
    "trees": ("tree", "lone-pine", "lone-palm", "lone-dead-tree", "lone-cactus", "bush", "reeds",
              "wood", "pines", "palms", "dead-trees", "cacti", "scrub"),
    "rocks": ("rock", "boulders"),
    "clutter": ("haystack",),
}  # fmt: skip
"""How each sort may be drawn, the usual way first. Any other look is clutter."""
FLAT: tuple[Sort, ...] = ("field", "paving", "road")
"""The sorts that lie on the mat, under everything else, the lowest first."""
_SORTS = {look: sort for sort, looks in LOOKS.items() for look in looks}


def sort_of(thing: Part | Variety) -> Sort | None:
    """Returns which sort of scenery a part or a variety is, or `None` if it is not scenery."""
    if thing.kind is not Kind.DECORATION:
        return None
    if thing.bends if isinstance(thing, Part) else thing.width:
        return "road"
    return _SORTS.get(
        thing.look if isinstance(thing, Part) else with_kind_defaults(thing).look, "clutter"
    )


def list_scenery(layout: Layout) -> list[Variety]:
    """Returns the theme's varieties of scenery, or else the collection's that are not used up."""
    if layout.stock is None:
        decoration, varieties = Kind.DECORATION, theme_of(layout).pieces.values()
        return [variety for variety in varieties if variety.kind is decoration]
    return [
        variety_of(item)
        for item, spare in stock.count_remaining(layout, layout.stock).items()
        if spare > 0 and item.kind in (Kind.ROAD, Kind.DECORATION)
        if has_class_for(game_of(layout), item)
    ]


def is_road(variety: Variety) -> bool:
    """Tells whether scenery can lay the variety as a road."""
    return variety.kind is Kind.ROAD or sort_of(variety) == "road"


def scenery_on(layout: Layout, *sorts: Sort) -> list[Piece]:
    """Returns a board's scenery of these sorts."""
    return [piece for piece in layout.of_kind(Kind.DECORATION) if sort_of(piece.parts[0]) in sorts]


def roads_on(layout: Layout) -> list[Piece]:
    """Returns all of a board's roads, whether they are terrain or only scenery."""
    roads = [*layout.of_kind(Kind.ROAD), *scenery_on(layout, "road")]
    return [piece for piece in roads if piece.parts[0].path]
