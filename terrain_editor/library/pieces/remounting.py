"""Stands the loose corner ruins of a game's set in other places, as its `Mounting` allows."""

import math
from collections.abc import Container, Sequence
from functools import lru_cache
from random import Random

import numpy as np
import shapely

from terrain_editor.library.pieces.items import piece_of
from terrain_editor.library.pieces.mounting import band_along
from terrain_editor.model import Item, ItemFeature, Items
from terrain_editor.model.base import limits
from terrain_editor.model.base.geometry import Array, as_points
from terrain_editor.model.game import FeatureSwap, MountingWay

_INSET = 0.25  # From the footprint's edge to the face of a wall.


def swap_features(
    items: Items, swaps: Sequence[FeatureSwap], down: Container[str], chance: Random
) -> Items:
    """Returns the set after those of the swaps that chance picks.

    Pieces with the names in `down` are on the table already, and the set must agree with them.
    """
    for swap in swaps:
        ways = [items, _swap_once(items, *swap.features)]
        if chance.random() < swap.share:
            ways.reverse()
        items = max(ways, key=lambda way: sum(item.name in down for item in way))
    return items


def remount_set(items: Items, ways: Sequence[MountingWay], chance: Random) -> Items:
    """Returns the set with each item's two corner ruins in one of the ways that fit, if any does."""

    def remount(item: Item) -> Item:
        fitting = [(mounted, way.weight) for way in ways if (mounted := _mount(item, way))]
        if not fitting:
            return item
        [(chosen, _)] = chance.choices(fitting, [weight for _, weight in fitting])
        return chosen

    return tuple(map(remount, items))


@lru_cache(maxsize=16)
def _swap_once(items: Items, first: str, second: str) -> Items:
    """Returns the set with two ruins in each other's places, or as it is if they cannot change."""
    ours, theirs = (
        [(item, ruin) for item in items for ruin in item.features if ruin.name == name]
        for name in (first, second)
    )
    if len(ours) != 1 or len(theirs) != 1:
        return items
    (item, ruin), (other, other_ruin) = *ours, *theirs
    changed = {item: _replace(item, ruin, other_ruin), other: _replace(other, other_ruin, ruin)}
    if item == other or item.quantity != other.quantity or None in changed.values():
        return items
    return tuple(changed.get(listed) or listed for listed in items)


def _replace(item: Item, old: ItemFeature, new: ItemFeature) -> Item | None:
    """Returns the item with a new ruin in the old one's corner, and named for it, if that fits."""
    if not (_is_corner_ruin(old) and _is_corner_ruin(new) and len(_list_corners(item)) == 4):
        return None
    stood = _stand(item, new, _find_corner(item, old), is_lengthwise=True)
    footprint, bracket, load = item.name.partition(" (")
    load = load.replace(old.name.rpartition(" ")[2], new.name.rpartition(" ")[2], 1)
    return _if_sound(
        item.but(
            name=f"{footprint}{bracket}{load}"[: limits.NAME],
            features=tuple(stood if feature == old else feature for feature in item.features),
        )
    )


@lru_cache(maxsize=256)
def _mount(item: Item, way: MountingWay) -> Item | None:
    """Returns the item with its ruins stood this way, if they fit. The first keeps its corner."""
    ruins = item.features
    if tuple(ruin.category for ruin in ruins) != way.classes:
        return None
    if not all(map(_is_corner_ruin, ruins)) or len(_list_corners(item)) != 4:
        return None
    corner = _find_corner(item, ruins[0])
    other = (corner + 2) % 4 if way.corners == "opposite" else _list_neighbours(item, corner)[0]
    places = zip(ruins, (corner, other), way.lengthwise, strict=True)
    return _if_sound(item.but(features=tuple(_stand(item, *place) for place in places)))


def _stand(item: Item, ruin: ItemFeature, corner: int, is_lengthwise: bool) -> ItemFeature:
    """Returns the ruin in a corner of the item, with a wall along each of the sides that meet there."""
    corners = _list_corners(item)
    sides = corners[_list_neighbours(item, corner)] - corners[corner]
    along, across = sides / np.hypot(*sides.T)[:, None]
    walls = (math.dist(ruin.path[1], end) for end in ruin.path[::2])
    length, breadth = sorted(walls, reverse=is_lengthwise)
    bend = corners[corner] + (along + across) * (_INSET + ruin.width / 2)
    return ruin.but(path=as_points([bend + across * breadth, bend, bend + along * length]))


def _if_sound(item: Item) -> Item | None:
    """Returns the item if its ruins are square, stand wholly on it, and keep clear of each other."""
    ground = shapely.Polygon(_list_corners(item)).buffer(0.01)
    bands = [band_along(feature.path, feature.width) for feature in item.features]
    are_apart = shapely.union_all(bands).area > shapely.area(bands).sum() - 0.01
    are_square = all(len(ruin.path) != 3 or _is_corner_ruin(ruin) for ruin in item.features)
    return item if are_apart and are_square and shapely.covers(ground, bands).all() else None


def _is_corner_ruin(feature: ItemFeature) -> bool:
    """Tells whether a feature is two walls at a right angle."""
    walls = np.diff(feature.path, axis=0)
    return len(walls) == 2 and bool(abs(walls[0] @ walls[1]) < 0.01)


def _list_corners(item: Item) -> Array:
    """Returns the corners of an item's footprint, in the frame of its features' paths."""
    outline = np.array(piece_of(item.but(features=(), quantity=1)).parts[0].outline)
    return np.asarray(outline - outline.min(axis=0))


def _find_corner(item: Item, ruin: ItemFeature) -> int:
    """Returns the index of the item's corner that a ruin stands nearest to."""
    return int(np.hypot(*(_list_corners(item) - ruin.path[1]).T).argmin())


def _list_neighbours(item: Item, corner: int) -> list[int]:
    """Returns the indices of the two corners next to one: that at the end of the longer side first."""
    corners = _list_corners(item)
    beside = (corner + 1) % 4, (corner - 1) % 4
    return sorted(beside, key=lambda other: -math.dist(corners[corner], corners[other]))
