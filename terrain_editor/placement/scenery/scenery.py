"""The last step of setting up: roads, fields and small things, which have no effect on the game."""

from collections.abc import Collection, Sequence
from random import Random

import numpy as np
import shapely

from terrain_editor.library import stock
from terrain_editor.library.games import game_of
from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import usual_design
from terrain_editor.library.pieces.items import variety_of
from terrain_editor.library.scenery import Sort, roads_on, scenery_on, sort_of
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout, Piece, TerrainError, Variety
from terrain_editor.model.base.geometry import Array, as_points, distances, posed
from terrain_editor.model.terrain import BUILT
from terrain_editor.placement.scenery.neighbours import ROAD, border_of, neighbours, wishes
from terrain_editor.placement.scenery.plots import with_fields, with_paving
from terrain_editor.placement.scenery.roads import with_roads
from terrain_editor.placement.scenery.routing import Router
from terrain_editor.rules.play.dice import chance_for, seeded

_SMALL: tuple[Sort, ...] = ("trees", "rocks", "clutter")
_AREA_TO_A_CLUMP = 270
_MOST_CLUMPS = 60
_CLUMPS_APART = 6.5


def with_scenery(layout: Layout) -> Layout:
    """`layout` with whatever scenery it still lacks. With a collection, only what is owned."""
    layout = seeded(layout)
    chance = chance_for(layout, "scenery")
    if layout.stock is None:
        offered = [each for each in theme_of(layout).pieces.values() if sort_of(each)]
    else:
        left = stock.left(layout, layout.stock)
        owned = (
            item for item in left if left[item] > 0 and item.kind in (Kind.ROAD, Kind.DECORATION)
        )
        offered = [variety_of(item) for item in owned]
    roads = [each for each in offered if each.kind is Kind.ROAD or sort_of(each) == "road"]
    made = [each for each in offered if not each.item]
    # Where a road counts in the game, only the dice may give one.
    if roads and not game_of(layout).roads_cross:
        layout = _within_stock(layout, with_roads(layout, roads[0]))
    for paving in [each for each in made if sort_of(each) == "paving"][:1]:
        layout = with_paving(layout, paving)
    if crops := [each for each in made if sort_of(each) == "field"]:
        layout = with_fields(layout, crops, chance)
    small = [
        each for each in offered if each not in roads and (each.item or sort_of(each) in _SMALL)
    ]
    return _with_clumps(layout, small, chance) if small else layout


def scenery_added(layout: Layout) -> Layout:
    """For a board that is already there. Says why if there is nothing to add."""
    dressed = with_scenery(without_scenery(layout) if _is_left_behind(layout) else layout)
    if dressed.pieces != layout.pieces:
        return dressed.logged("Scenery is added.")
    if layout.stock is not None:
        raise TerrainError("Your collection has no more roads or scenery that fit this board.")
    raise TerrainError("This board has all the scenery that suits it.")


def _is_left_behind(layout: Layout) -> bool:
    """Whether terrain has moved onto a road, or a building off its yard."""
    terrain = Router(layout, 0).terrain
    houses = shapely.GeometryCollection([each.footprint for each in layout.of_kind(*BUILT)])
    has_yards = theme_of(layout).ways != "streets"
    return any(each.footprint.intersection(terrain).area > 1 for each in roads_on(layout)) or (
        has_yards and any(each.footprint.disjoint(houses) for each in scenery_on(layout, "paving"))
    )


def without_scenery(layout: Layout) -> Layout:
    return layout.without([each.id for each in layout.of_kind(Kind.DECORATION) if not each.locked])


def cleared_for(layout: Layout, ids: Collection[str]) -> Layout:
    """Without the scenery that these pieces have come to lie on. A broken road is laid anew."""
    moved = [piece for piece in layout.terrain if piece.id in ids]
    shapes = [piece.footprint for piece in moved]
    loose = [each for each in layout.of_kind(Kind.DECORATION) if not each.locked]
    buried = [each for each in loose if shapely.intersects(each.footprint, shapes).any()]
    has_yards = scenery_on(layout, "paving") and any(piece.kind in BUILT for piece in moved)
    if has_yards or any(sort_of(each.parts[0]) == "road" for each in buried):
        return with_scenery(without_scenery(layout))
    return layout.without([each.id for each in buried])


def _within_stock(before: Layout, after: Layout) -> Layout:
    """Without the last roads, as far as there are too few sections for them."""
    while after.stock and len(after.pieces) > len(before.pieces):
        item = stock.item_of(after.pieces[-1].parts[0], after.stock)
        if not item or stock.left(after, after.stock)[item] >= 0:
            break
        after = after.but(pieces=after.pieces[:-1])
    return after


def _with_clumps(layout: Layout, varieties: Sequence[Variety], chance: Random) -> Layout:
    """Outliers of woods and hills, trees by the road, and a few strays."""
    standing = [piece.centre for piece in scenery_on(layout, *_SMALL)]
    wanted = min(_MOST_CLUMPS, round(layout.table.area / _AREA_TO_A_CLUMP)) - len(standing)
    taken = shapely.STRtree(
        [each.footprint for each in layout.pieces if sort_of(each.parts[0]) != "paving"]
    )
    spots = {variety: _free_spots(layout, variety, taken, chance) for variety in varieties}
    left = stock.left(layout, layout.stock or ())
    clumps: list[Piece] = []
    for _ in range(3 * wanted):
        open_ = [
            each
            for each in varieties
            if len(spots[each]) and (not each.item or left[each.item] > 0)
        ]
        if len(clumps) >= wanted or not open_:
            break
        [variety] = chance.choices(open_, [len(spots[each]) ** 0.5 for each in open_])
        apart = distances(spots[variety], np.reshape(standing, (-1, 2))).min(axis=1, initial=np.inf)
        spots[variety] = spots[variety][apart > _CLUMPS_APART]
        if len(spots[variety]):
            clumps.append(_clump(variety, spots[variety], chance))
            standing.append((clumps[-1].x, clumps[-1].y))
            if variety.item:
                left[variety.item] -= 1
    return layout.adding(*clumps)


def _free_spots(layout: Layout, variety: Variety, taken: shapely.STRtree, chance: Random) -> Array:
    """In order along the borders of what it belongs beside; anywhere, if it names nothing."""
    radius, size = _model(variety).size / 2, np.array([layout.table.width, layout.table.depth])
    draw = np.random.default_rng(chance.getrandbits(64))
    if wishes(variety) and not variety.item:
        beside = [piece for piece, _ in neighbours(layout, variety)]
        beside += roads_on(layout) if ROAD in wishes(variety) else []
        spots = np.vstack(
            [np.empty((0, 2)), *(border_of(each).facing(radius + 0.7) for each in beside)]
        )
    else:
        spots = draw.uniform(0, size, (20, 2))
    spots = np.round((spots + draw.uniform(-0.5, 0.5, spots.shape)) * 4) / 4
    spots = spots[np.minimum(spots, size - spots).min(axis=1) > radius + 0.3]
    too_near, _ = taken.query(shapely.points(spots), "dwithin", radius + 0.1)
    return np.asarray(np.delete(spots, too_near, axis=0))


def _model(variety: Variety) -> Piece:
    return build(usual_design(variety))


def _clump(variety: Variety, spots: Array, chance: Random) -> Piece:
    """A few of a kind at neighbouring spots, or just one of an owned item."""
    model, first = _model(variety), chance.randrange(len(spots))
    (x, y), turn = spots[first].tolist(), chance.randrange(0, 360, 15)
    if variety.item or sort_of(variety) == "clutter":
        return model.but(x=x, y=y, angle=turn)
    offsets = spots[first : first + chance.choice((1, 2, 3, 3, 4))] - (x, y)
    offsets = offsets[np.hypot(*offsets.T) < 9]
    sizes = np.array([chance.uniform(0.6, 1) for _ in offsets])
    middle = np.average(offsets, axis=0, weights=sizes**2)
    [one] = model.parts
    parts = tuple(
        one.but(
            outline=as_points(posed(np.multiply(one.outline, size), at, turn * index)),
            attached=index > 0,
        )
        for index, (at, size) in enumerate(zip(offsets - middle, sizes, strict=True))
    )
    return model.at((x + middle[0], y + middle[1])).but(parts=parts)
