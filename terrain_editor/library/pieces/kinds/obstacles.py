"""Tells obstacles apart by how they are drawn.

Fences and wire hinder models as other obstacles do, but can be seen through. Defences are what
soldiers put up, and not farmers.
"""

import shapely

from terrain_editor.model import Kind, Part, Sight, Variety
from terrain_editor.model.base.geometry import centre_of, extent, rotate_and_move
from terrain_editor.model.pieces.effects import Cover

_COVER_BY_LOOK: dict[str, Cover] = {"fence": 5, "wire": 6}
_DEFENCES = ("sandbags", "wire", "barricade", "drums")


def is_defence(thing: Part | Variety) -> bool:
    """Tells whether a part or a variety is an obstacle to fight from, and not a wall or a hedge."""
    return thing.kind is Kind.OBSTACLE and thing.look in _DEFENCES


def is_fence(thing: Part | Variety) -> bool:
    """Tells whether a part or a variety is an obstacle that is drawn as a fence or as wire."""
    return thing.kind is Kind.OBSTACLE and thing.look in _COVER_BY_LOOK


def centre_line_of(part: Part) -> shapely.LineString:
    """Returns the line that a fence or a wall runs along: its path, or else its long axis."""
    if part.path:
        return part.line
    length, _, angle = extent(part.shape)
    ends = rotate_and_move([(-length / 2, 0), (length / 2, 0)], centre_of(part.shape), angle)
    return shapely.LineString(ends)


def with_fence_defaults(variety: Variety) -> Variety:
    """Returns a fence's variety as clear to sight and poor as cover, unless it says otherwise."""
    if not is_fence(variety):
        return variety
    cover = _COVER_BY_LOOK[variety.look] if variety.cover is None else variety.cover
    return variety.but(sight=variety.sight or Sight.CLEAR, cover=cover)
