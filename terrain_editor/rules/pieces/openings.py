"""Doors and fire points on a building's walls."""

import numpy as np
import shapely

from terrain_editor.model.piece import Part
from terrain_editor.model.profile import Profile


def with_openings(part: Part, doors: int, fire_points: int) -> Part:
    """`part` with these spread over its walls: fire points from the front, doors from the back."""
    ring = part.shape.exterior
    corners = shapely.line_locate_point(ring, shapely.points(ring.coords[:-1]), normalized=True)
    bounds = np.append(corners, 1) if len(corners) <= 8 else np.linspace(0, 1, 5)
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
            places[is_door].append(round(share, 4))
    profile = part.profile or Profile()
    return part.but(
        profile=profile.but(doors=tuple(places[True]), fire_points=tuple(places[False]))
    )
