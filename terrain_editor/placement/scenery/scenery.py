"""The last step of setting up: roads, fields and small things, which have no effect on the game."""

from collections.abc import Collection

import shapely

from terrain_editor.library import stock
from terrain_editor.library.scenery import (
    is_road,
    list_scenery,
    roads_on,
    scenery_on,
    sort_of,
)
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout, Piece, TerrainError
from terrain_editor.model.pieces.terrain import BUILT
from terrain_editor.placement.scenery.clumps import SMALL_SORTS, add_clumps
from terrain_editor.placement.scenery.plan import find_road_variety
from terrain_editor.placement.scenery.plots import add_fields, add_paving, add_walled_plots
from terrain_editor.placement.scenery.roads import add_roads
from terrain_editor.placement.scenery.routing import Router
from terrain_editor.rules.play.dice import chance_for, ensure_seed


def with_scenery(layout: Layout) -> Layout:
    """Returns the layout with whatever scenery it still lacks; with a collection, what is owned."""
    layout = ensure_seed(layout)
    chance, offered = chance_for(layout, "scenery"), list_scenery(layout)
    made_to_fit = [variety for variety in offered if not variety.item]
    pavings = [variety for variety in made_to_fit if sort_of(variety) == "paving"]
    crops = [variety for variety in made_to_fit if sort_of(variety) == "field"]
    small = [
        variety
        for variety in offered
        if not is_road(variety) and (variety.item or sort_of(variety) in SMALL_SORTS)
    ]
    if road := find_road_variety(layout):
        layout = _drop_unowned_roads(layout, add_roads(layout, road))
    if pavings:
        layout = add_paving(layout, pavings[0])
    if crops or pavings:
        layout = add_walled_plots(layout, crops or pavings, chance)
    if crops:
        layout = add_fields(layout, crops, chance)
    return add_clumps(layout, small, chance) if small else layout


def add_scenery_on_request(layout: Layout) -> Layout:
    """Adds scenery at the user's request, and logs that. Raises if there is nothing to add.

    Scenery that the terrain has moved away from is laid anew.
    """
    after = with_scenery(_without_generated(layout) if _is_scenery_stale(layout) else layout)
    if after.pieces != layout.pieces:
        return after.with_log_line("Scenery is added.")
    if layout.stock is not None:
        raise TerrainError("Your collection has no more roads or scenery that fit this board.")
    raise TerrainError("This board has all the scenery that suits it.")


def _is_scenery_stale(layout: Layout) -> bool:
    """Tells whether terrain has moved onto a road, or a building or a wall off its yard."""
    router = Router(layout, 0)
    if any(router.measure_overlap(road.footprint) > 1 for road in roads_on(layout)):
        return True
    owners = layout.of_kind(*BUILT, Kind.OBSTACLE)
    houses = shapely.GeometryCollection([piece.footprint for piece in owners])
    yards = [] if theme_of(layout).ways == "streets" else scenery_on(layout, "paving")
    return any(not yard.footprint.dwithin(houses, 0.5) for yard in yards)


def without_scenery(layout: Layout) -> Layout:
    """Returns the layout without its scenery, but for any that is locked."""
    scenery = layout.of_kind(Kind.DECORATION)
    return layout.without_pieces([piece.id for piece in scenery if not piece.locked])


def _list_generated(layout: Layout) -> list[Piece]:
    """Returns the scenery that may be laid anew: what the user has neither placed nor locked."""
    return [
        piece for piece in layout.of_kind(Kind.DECORATION) if not (piece.locked or piece.by_hand)
    ]


def _without_generated(layout: Layout) -> Layout:
    """Returns the layout with only the scenery that the user has placed or locked."""
    return layout.without_pieces([piece.id for piece in _list_generated(layout)])


def clear_scenery_under(layout: Layout, ids: Collection[str]) -> Layout:
    """Removes the scenery that these pieces have come to lie on.

    If a road is buried, or a building has left its yard, all the scenery is laid anew.
    """
    moved = [piece for piece in layout.terrain if piece.id in ids]
    shapes = [piece.footprint for piece in moved]
    buried = [
        piece
        for piece in _list_generated(layout)
        if shapely.intersects(piece.footprint, shapes).any()
    ]
    has_yards = scenery_on(layout, "paving") and any(piece.kind in BUILT for piece in moved)
    if has_yards or any(sort_of(piece.parts[0]) == "road" for piece in buried):
        return with_scenery(_without_generated(layout))
    return layout.without_pieces([piece.id for piece in buried])


def _drop_unowned_roads(before: Layout, after: Layout) -> Layout:
    """Takes the roads added since `before` off again, last first, until there are enough sections."""
    while after.stock and len(after.pieces) > len(before.pieces):
        item = stock.item_of(after.pieces[-1].parts[0], after.stock)
        if not item or stock.count_remaining(after, after.stock)[item] >= 0:
            break
        after = after.but(pieces=after.pieces[:-1])
    return after
