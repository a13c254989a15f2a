"""Where objectives are areas, the largest go down first, at the places that the map has for them."""

import math
from collections.abc import Iterator
from random import Random

import numpy as np
import shapely

from terrain_editor.model import Layout, Piece, Point
from terrain_editor.model.base.geometry import bearing
from terrain_editor.model.piece import Role
from terrain_editor.placement.objective_areas import objective_places, with_role
from terrain_editor.placement.tape_marks import tidied

JOINED = "centre"
"""The name of the area that two make at the centre."""
_THROWS = 80
_STRAY = 3.0
_SPLIT = (6, 9)  # How far the two halves of a split objective lie from the centre.


def anchors(layout: Layout) -> list[tuple[Role, Point]]:
    """The home objectives first and the centre last. Under a symmetry, one of each pair."""
    if layout.objectives or not (places := objective_places(layout)):
        return []
    pairs = places[1 :: 1 if layout.symmetry == "none" else 2]
    return [*sorted(pairs, key=lambda place: place[0] != "home"), places[0]]


def about(layout: Layout, piece: Piece, role: Role, at: Point, chance: Random) -> Iterator[Piece]:
    """Ever farther from the place."""
    piece = with_role(piece, role)
    for throw in range(_THROWS):
        x, y = (chance.gauss(each, _STRAY * (0.4 + throw / _THROWS)) for each in at)
        yield tidied(layout, piece.at((x, y)).but(angle=_angle(chance)))


def split(layout: Layout, piece: Piece, chance: Random) -> Iterator[Piece]:
    """To one side of the centre along the line between the territories, with its twin opposite."""
    ends = layout.divider or ((0, 0), (1, 0))
    along = math.radians(bearing(ends[0], ends[-1]) + 90 * (layout.symmetry != "turn"))
    for _ in range(_THROWS):
        turn, reach = chance.gauss(along, 0.25), chance.uniform(*_SPLIT)
        posed = piece.at(layout.table.centre).but(angle=_angle(chance))
        moved = posed.moved(reach * math.cos(turn), reach * math.sin(turn))
        yield tidied(layout, with_role(moved, "centre"))


def half_of_the_centre(layout: Layout, piece: Piece, chance: Random) -> Piece:
    """With the middle of its longest side on the centre, so that its twin meets it along that."""
    corners = shapely.get_coordinates(piece.own_footprint.convex_hull)
    index = int(np.hypot(*np.diff(corners, axis=0).T).argmax())
    (ax, ay), (bx, by) = corners[index : index + 2].tolist()
    axis = {"north-south": 0, "west-east": 90}.get(layout.symmetry)
    angle = chance.randrange(0, 360, 90) if axis is None else axis - bearing((ax, ay), (bx, by))
    first, *rest = piece.parts
    half = piece.but(angle=angle % 360, parts=(first.but(objective="centre", area=JOINED), *rest))
    across, down = np.subtract(
        layout.table.centre, half.to_table([(ax + bx) / 2, (ay + by) / 2])[0]
    )
    return half.moved(across, down)


def _angle(chance: Random) -> float:
    return float(chance.randrange(0, 360, 45 if chance.random() < 0.3 else 90))
