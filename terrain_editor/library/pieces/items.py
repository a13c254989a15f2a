"""An item of a collection or a set becomes a piece here, and a piece becomes an item."""

import re
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from terrain_editor.library.pieces.builder import build_owned_parts
from terrain_editor.model import Item, Kind, Part, Piece, Point, Profile, Variety
from terrain_editor.model.base import limits
from terrain_editor.model.base.geometry import as_points, centre_of, extent, rotate_and_move
from terrain_editor.model.collection import ItemFeature
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.model.pieces.terrain import COURSES, LANDSCAPE

_MOST_FEATURES = _MOST_BENDS = 20
_LOOKS = {  # A pattern in an item's name may say how to draw it better than its kind does.
    Kind.WOOD: {
        "pine": "pines",
        "fir": "pines",
        "palm": "palms",
        "jungle": "palms",
        "dead": "dead-trees",
    },
    Kind.ROUGH: {
        "marsh": "marsh",
        "swamp": "marsh",
        "scrub": "scrub",
        "wreck": "wreckage",
        "field": "field",
        "pond": "marsh",
    },
    Kind.BUILDING: {
        "container": "container",
        "tower": "tower",
        "manufact": "flat-roof",
        "factory": "flat-roof",
        r"outcrop|boulder|\bcrags?$|\brocks?$": "rock",
    },
    Kind.CROSSING: {"ford": "ford"},
    Kind.DECORATION: {
        "pine": "lone-pine",
        "fir": "lone-pine",
        "palm": "lone-palm",
        "tree": "tree",
        "rock": "rock",
        "boulder": "rock",
        "field": "crop",
        "hay": "haystack",
    },
    Kind.OBSTACLE: {
        "hedge": "hedge",
        "sandbag": "sandbags",
        "barbed|razor|concertina": "wire",
        r"\bfenc|chain.?link|\brailing|\bmesh\b": "fence",  # A defence line is no fence.
        "barricade": "barricade",
        "wire": "wire",
    },
}


def variety_of(item: Item) -> Variety:
    """Returns the variety that builds an item, so that it plays the same whatever roll put it down."""
    looks = _LOOKS.get(item.kind, {})
    look = next((look for word, look in looks.items() if re.search(word, item.name.lower())), "")
    if item.features and item.kind is Kind.RUIN:
        look = "footprint"
    profile = None
    if item.armour or item.capacity:
        profile = Profile(armour=item.armour, capacity=item.capacity)
    is_band = item.kind in COURSES or item.kind is Kind.OBSTACLE
    return Variety(
        name=item.name,
        kind=item.kind,
        look=look,
        item=item,
        category=item.category,
        height=item.height,
        width=min(item.width, item.depth, 12) if is_band else None,
        profile=profile,
        doors=1 if item.capacity else 0,
    ).with_stated_effects(item)


@lru_cache(maxsize=1024)
def piece_of(item: Item) -> Piece:
    """Builds an item as a piece at the origin, before any game has given it a class."""
    return assemble_piece(item.name, build_owned_parts(variety_of(item), item)).at((0, 0))


@lru_cache(maxsize=limits.ROWS)
def area_of(item: Item) -> float:
    """Returns the square inches that one piece of an item covers."""
    return piece_of(item.but(quantity=1)).footprint.area


def can_be_laid_out(item: Item) -> bool:
    """Tells whether a search can place an item. Rivers and roads must be drawn, and crates are an add-on."""
    return item.kind in LANDSCAPE - COURSES


def with_photos(piece: Piece, photos: Mapping[str, str]) -> Piece:
    """Returns the piece with a photo on each part that is an item in `photos`, which goes by their names."""
    parts = (
        part.with_photo(photos[part.item]) if part.item in photos and not part.attached else part
        for part in piece.parts
    )
    return piece.but(parts=tuple(parts))


def item_from(piece: Piece) -> Item:
    """Describes a piece that is on the table as an item for the collection."""
    part = piece.parts[0]
    left, top, right, bottom = part.shape.bounds
    width, depth = (part.line.length, part.width) if part.bends else (right - left, bottom - top)
    features = [other for other in piece.parts if part.is_area and other.is_feature]
    is_box = part.bends or part.shape.area > 0.999 * width * depth
    return Item(
        name=piece.label,
        kind=part.kind,
        width=min(max(0.1, round(width, 3)), limits.LARGEST_TABLE),
        depth=min(max(0.1, round(depth, 3)), limits.LARGEST_TABLE),
        height=part.height,
        shape="rectangle" if is_box else None,
        outline=() if is_box else part.outline,
        features=tuple(
            _feature_from(feature, (left, top)) for feature in features[:_MOST_FEATURES]
        ),
        category=part.category,
    ).with_stated_effects(part)


def _feature_from(part: Part, corner: Point) -> ItemFeature:
    """Describes a part as an item's feature, measured from `corner`.

    A part that is not a wall along a line becomes the rectangle round it.
    """
    path, width = part.path, part.width
    if not (width and 2 <= len(path) <= _MOST_BENDS) or part.line.is_closed:
        length, width, angle = extent(part.shape)
        middle = centre_of(part.shape.minimum_rotated_rectangle)
        path = as_points(rotate_and_move([(-length / 2, 0), (length / 2, 0)], middle, angle))
    return ItemFeature(
        name=part.name[: limits.NAME] or "Wall",
        path=as_points(np.subtract(path, corner)),
        width=min(max(0.1, round(width, 3)), limits.LARGEST_TABLE),
        height=part.height,
        category=part.category,
    )
