"""Places doors, windows and ladders on a building's walls."""

import numpy as np
import shapely

from terrain_editor.editing.reshaping import corner_shares
from terrain_editor.model import Part, Profile
from terrain_editor.model.base.geometry import Array
from terrain_editor.model.pieces.profile import OPENINGS, OpeningSort

_MOST_CORNERS = 8  # An outline with more is a curve, and its quarters count as its walls.
_WALL_TO_A_LADDER = 20


def with_openings(part: Part, doors: int, fire_points: int) -> Part:
    """Returns a new part with doors and fire points spread over its walls, and any ladders that it needs."""
    if doors or fire_points:
        part = _spread_openings(part, doors, fire_points)
    return with_ladders_to_climb(part)


def with_ladders_to_climb(part: Part) -> Part:
    """Returns the part with one or two ladders, if it is climbed by ladders and has none yet."""
    if not part.profile or part.profile.climb != "ladders" or part.profile.ladders:
        return part
    return with_opening_count(part, "ladders", 1 + (part.shape.exterior.length > _WALL_TO_A_LADDER))


def with_opening_count(part: Part, sort: OpeningSort, count: int) -> Part:
    """Returns the part with `count` openings of one sort.

    The newest go, or new ones take the barest stretches of wall. The rest stay where they are.
    """
    profile = part.profile or Profile()
    places = list(profile.opening_places(sort)[:count])
    others = [
        share for other in OPENINGS if other != sort for share in profile.opening_places(other)
    ]
    while len(places) < count:
        marks = np.unique([*_wall_ends(part), *others, *places])
        middles = (marks[:-1] + marks[1:]) / 2
        # Of stretches that are about as bare, the farthest from its like.
        apart = np.abs((middles[:, None] - places + 0.5) % 1 - 0.5).min(axis=1, initial=0.5)
        places.append(middles[(np.diff(marks) * (0.25 + apart)).argmax()])
    return part.but(profile=profile.with_opening_places(sort, places))


def _wall_ends(part: Part) -> Array:
    """Returns where each of a part's walls starts and ends, as shares of the way round its outline."""
    return corner_shares(part) if len(part.outline) <= _MOST_CORNERS else np.linspace(0, 1, 5)


def _spread_openings(part: Part, doors: int, fire_points: int) -> Part:
    """Spaces openings evenly along a part's walls: fire points from the front, and doors from the back."""
    ring, bounds = part.shape.exterior, _wall_ends(part)
    middles = shapely.line_interpolate_point(ring, (bounds[:-1] + bounds[1:]) / 2, normalized=True)
    front_first = np.argsort(shapely.get_y(middles), kind="stable").tolist()
    on_wall: dict[int, list[bool]] = {}
    for is_door, count in ((False, fire_points), (True, doors)):
        walls = front_first[::-1] if is_door else [front_first[0], *front_first[:-1]]
        for number in range(count):
            on_wall.setdefault(walls[number % len(walls)], []).append(is_door)
    places: dict[bool, list[float]] = {True: [], False: []}
    for wall, openings in on_wall.items():
        shares = np.linspace(bounds[wall], bounds[wall + 1], len(openings) + 2)[1:-1]
        for is_door, share in zip(openings, shares.tolist(), strict=True):
            places[is_door].append(share)
    profile = (part.profile or Profile()).with_opening_places("doors", places[True])
    return part.but(profile=profile.with_opening_places("fire_points", places[False]))
