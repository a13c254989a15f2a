"""Places a collection's loose walls and blocks on its footprints, as their features."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, product

import shapely

from terrain_editor.library.pieces.items import piece_of, variety_of
from terrain_editor.library.pieces.varieties import part_of
from terrain_editor.model import Item, ItemFeature, Kind, Points, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import join_words
from terrain_editor.model.base.errors import quote_input
from terrain_editor.model.base.geometry import Shape, as_points

_WALL = 0.5  # Inches thick. Anything up to twice that is a wall, not a block.
_MOST_ON_ONE = 20
_OVERHANG = 0.6


def deal_onto_footprints(footprints: Sequence[Item], loose: Sequence[Item]) -> list[Item]:
    """Shares loose walls and blocks among footprints as evenly as they go, and returns the
    footprints.

    Footprints that then differ are named for what stands on them.
    """
    bases = [
        footprint.but(quantity=1) for footprint in footprints for _ in range(footprint.quantity)
    ]
    if sum(thing.quantity for thing in loose) > _MOST_ON_ONE * len(bases):
        raise TerrainError(f"There are too few of {quote_input(footprints[0].name)} for all that.")
    things = [single for thing in loose for single in [thing.but(quantity=1)] * thing.quantity]
    loads = Counter((base, tuple(things[i :: len(bases)])) for i, base in enumerate(bases))
    differ = len({load for _, load in loads}) > 1

    def name(base: Item, load: tuple[Item, ...]) -> str:
        names = (
            f"{n} × {thing.name}" if n > 1 else thing.name for thing, n in Counter(load).items()
        )
        return f"{base.name} ({join_words(names)})"[: limits.NAME] if differ and load else base.name

    return [
        base.but(name=name(base, load), quantity=count, features=place_features(base, load))
        for (base, load), count in loads.items()
    ]


@lru_cache(maxsize=256)
def place_features(base: Item, load: tuple[Item, ...]) -> tuple[ItemFeature, ...]:
    """Places each thing of `load` on a footprint, where it lies most on that and least on the others."""
    ground = piece_of(base.but(features=(), quantity=1)).parts[0].shape
    left, top, right, bottom = ground.bounds
    free: Shape = shapely.transform(ground, lambda points: points - (left, top))
    features = []
    for thing in load:
        width = thickness_of(thing)
        paths = (
            [thing.outline]
            if thing.outline
            else list(_candidate_paths(thing, right - left, bottom - top))
        )
        if not paths:
            raise TerrainError(
                f"{quote_input(thing.name)} is larger than {quote_input(base.name)}."
            )
        path = max(
            paths, key=lambda candidate: round((band_along(candidate, width) & free).area, 1)
        )
        free -= band_along(path, width).buffer(_WALL)
        height = part_of(variety_of(thing)).height
        about = {"name": thing.name, "category": thing.category, "box": thing.box}
        features.append(ItemFeature(path=path, width=width, height=height, **about))
    return tuple(features)


def thickness_of(thing: Item) -> float:
    """Returns the width of the band that a wall or block takes. A corner ruin is as thick as its walls."""
    return _WALL if _is_corner(thing) else min(thing.width, thing.depth)


def features_to_items(base: Item) -> list[Item]:
    """Returns the features of a footprint as separate items, as a club's list would have them.

    They get paths only if `place_features` would otherwise stand them elsewhere.
    """
    things = []
    for feature in base.features:
        left, top, right, bottom = band_along(feature.path, feature.width).bounds
        is_bent = len(feature.path) > 2
        sides = (right - left, bottom - top)
        things.append(
            Item(
                name=feature.name,
                kind=Kind.RUIN if is_bent or feature.width <= 2 * _WALL else Kind.BUILDING,
                width=round(max(sides), 4),
                depth=round(min(sides), 4),
                height=feature.height,
                category=feature.category,
                box=feature.box,
            )
        )
    try:
        if place_features(base.but(features=(), quantity=1), tuple(things)) == base.features:
            return things
    except TerrainError:
        pass
    return [
        thing.but(outline=feature.path, width=max(thing.width, feature.width), depth=feature.width)
        for thing, feature in zip(things, base.features, strict=True)
    ]


def _is_corner(thing: Item) -> bool:
    """Tells whether an item is two walls that meet at a corner, and not a straight wall or a block."""
    is_walls = thing.shape == "L" or (thing.kind is Kind.RUIN and not thing.shape)
    return is_walls and not thing.outline and min(thing.width, thing.depth) > 2 * _WALL


def band_along(path: Points, width: float) -> Shape:
    """Returns the ground that a wall of this width covers along a path."""
    return shapely.LineString(path).buffer(width / 2, cap_style="flat", join_style="mitre")


def _candidate_paths(thing: Item, across: float, down: float) -> Iterator[Points]:
    """Yields the centre lines along which a wall or block could stand on a footprint of this size.

    It is tried in each corner, lying either way, and a block is tried in the middle first.
    """
    short, long = sorted((thing.width, thing.depth))
    half = thickness_of(thing) / 2
    for x, y in ((long, short), (short, long)):
        if x > across + _OVERHANG or y > down + _OVERHANG:
            continue
        if _is_corner(thing):
            path = [(half, y), (half, half), (x, half)]
        else:
            path = [(0, half), (x, half)] if x == long else [(half, 0), (half, y)]
        middle = [[(px + (across - x) / 2, py + (down - y) / 2) for px, py in path]]
        corners = (
            [(across - px if east else px, down - py if south != east else py) for px, py in path]
            for south, east in product((False, True), repeat=2)
        )
        yield from map(as_points, chain(middle if half > _WALL else [], corners))
