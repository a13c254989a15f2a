"""The piece that an item of a collection or a set is."""

from functools import lru_cache

from terrain_editor.model import limits
from terrain_editor.model.collection import Item
from terrain_editor.model.piece import Piece, assemble
from terrain_editor.model.profile import Profile
from terrain_editor.model.terrain import COURSES, LANDSCAPE, Kind
from terrain_editor.model.theme import Variety
from terrain_editor.rules.pieces.builder import owned_parts

_LOOKS = {  # A word of an item's name may say how to draw it better than its kind does.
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
    },
    Kind.BUILDING: {
        "container": "container",
        "tower": "tower",
        "manufact": "flat-roof",
        "factory": "flat-roof",
    },
    Kind.OBSTACLE: {
        "hedge": "hedge",
        "fence": "fence",
        "sandbag": "sandbags",
        "barricade": "barricade",
        "wire": "wire",
    },
}


def variety_of(item: Item, rolled: Variety | None = None) -> Variety:
    """The item, with the ground that the dice gave it unless it has its own."""
    looks = _LOOKS.get(item.kind, {})
    look = next((look for word, look in looks.items() if word in item.name.lower()), "")
    profile = None
    if item.armour or item.capacity:
        profile = Profile(armour=item.armour, capacity=item.capacity)
    is_band = item.kind in COURSES or item.kind is Kind.OBSTACLE
    return Variety(name=item.name, kind=item.kind, look=look, item=item).but(
        ground=item.ground or (rolled and rolled.ground),
        sight=item.sight,
        height=item.height,
        cover=item.cover,
        width=min(item.width, item.depth, 12) if is_band else None,
        profile=profile,
        doors=1 if item.capacity else 0,
    )


@lru_cache(maxsize=1024)
def piece_of(item: Item) -> Piece:
    return assemble(item.name, owned_parts(variety_of(item), item)).at((0, 0))


def area_of(item: Item) -> float:
    return piece_of(item.but(quantity=1)).footprint.area


def can_be_laid_out(item: Item) -> bool:
    """By a search. Rivers and roads must be drawn, and crates are an add-on."""
    return item.kind in LANDSCAPE - COURSES


def item_from(piece: Piece) -> Item:
    """A piece on the table, as something owned."""
    part = piece.parts[0]
    left, top, right, bottom = part.shape.bounds
    width, depth = (part.line.length, part.width) if part.bends else (right - left, bottom - top)
    is_box = part.bends or part.shape.area > 0.999 * width * depth
    return Item(
        name=piece.label,
        kind=part.kind,
        width=min(max(0.1, round(width, 3)), limits.LARGEST_TABLE),
        depth=min(max(0.1, round(depth, 3)), limits.LARGEST_TABLE),
        height=part.height,
        shape="rectangle" if is_box else None,
        outline=() if is_box else part.outline,
        ground=part.ground,
        sight=part.sight,
        cover=part.cover or 0,
    )
