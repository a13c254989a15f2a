"""The piece that an item of a collection or a set is."""

from functools import lru_cache
from random import Random

from terrain_editor.model.collection import Item
from terrain_editor.model.piece import Piece, assemble
from terrain_editor.model.profile import Profile
from terrain_editor.model.terrain import NATURAL, Kind
from terrain_editor.model.theme import Variety
from terrain_editor.rules.pieces.builder import furnished
from terrain_editor.rules.pieces.outlines import outline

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


def variety_of(item: Item) -> Variety:
    look = next(
        (look for word, look in _LOOKS.get(item.kind, {}).items() if word in item.name.lower()), ""
    )
    profile = (
        Profile(armour=item.armour, capacity=item.capacity)
        if item.armour or item.capacity
        else None
    )
    return Variety(name=item.name, kind=item.kind, look=look).but(
        ground=item.ground,
        sight=item.sight,
        height=item.height,
        cover=item.cover,
        profile=profile,
        doors=int(bool(item.capacity)),
    )


@lru_cache(maxsize=1024)
def piece_of(item: Item) -> Piece:
    chance = Random(item.name)
    form = item.shape or ("oval" if item.kind in NATURAL else "rectangle")
    points = item.outline or outline(form, item.width, item.depth, chance)
    parts = [part.but(width=0) for part in furnished(variety_of(item), points, chance)]
    return assemble(item.name, parts).at((0, 0))
