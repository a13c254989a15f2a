"""A screen is two small areas that touch, mostly as an L that a unit can shelter in."""

from random import Random

import numpy as np
import shapely

from terrain_editor.model import Piece
from terrain_editor.model.base.geometry import Array, Shape
from terrain_editor.placement.tape_marks import QUARTER
from terrain_editor.rulesets.tournament.clusters import Cluster, lay_lengthwise
from terrain_editor.rulesets.tournament.design.roles import is_long

# How the second piece meets the first, with how often that is on a square screen and a slanted one.
_JOINTS = {
    "corner to corner": (30, 30),
    "corner to corner, opened out": (0, 25),
    "across its end": (56, 32),
    "flush with its end": (10, 2),
    "in a step": (6, 4),
}
_NUDGES = QUARTER * np.mgrid[-1:2, -1:2].reshape(2, -1).T


def join_screen(first: Piece, second: Piece, is_slanted: bool, chance: Random) -> Cluster:
    """Returns the two pieces touching, with the first lying from west to east."""
    first, second = lay_lengthwise(first), lay_lengthwise(second)
    length, breadth = first.bounds[2:]
    width = second.bounds[3]
    [joint] = chance.choices(list(_JOINTS), [odds[is_slanted] for odds in _JOINTS.values()])
    if joint == "across its end" and is_long(first):
        joint = chance.choice(("corner to corner", "flush with its end"))
    x, y = length, breadth
    if joint == "across its end":
        y -= min(breadth, chance.choice((2, 2, 2, 2, 2, 2, 2, 1)))
    elif joint == "flush with its end":
        x, y = (length, 0) if is_long(first) and chance.random() < 0.5 else (length - width, y)
    elif joint == "in a step":
        y -= chance.choice((0, width))
    if joint != "in a step":
        second = second.turned(90)
    second = second.moved(x - second.bounds[0], y - second.bounds[1])
    if joint == "corner to corner, opened out":
        second = second.turned(-chance.choice((5, 5, 10, 10, 15, 25)), (x, y))
    if chance.random() < 0.5:
        return [first, second]
    # The arrangement is mirrored, but not the pieces, which may be owned.
    return [
        piece.at((piece.x, -piece.y)).but(angle=-piece.angle % 360) for piece in (first, second)
    ]


def close_joint(held: Piece, loose: Piece) -> Piece:
    """Returns the loose piece as near to the held one as a step along the tape's marks brings it."""
    corners = shapely.get_coordinates(loose.footprint) + _NUDGES[:, None]
    shapes = shapely.set_coordinates(np.full(len(_NUDGES), loose.footprint), corners.reshape(-1, 2))
    gaps = shapely.distance(shapes, held.footprint)
    overlaps = gaps == 0
    overlaps[overlaps] = shapely.area(shapely.intersection(shapes[overlaps], held.footprint)) > 1e-4
    return loose.moved(*_NUDGES[(gaps + 0.2 * np.hypot(*_NUDGES.T) + overlaps).argmin()])


def find_sheltered_side(shape: Shape) -> tuple[Array, Array]:
    """Returns the middle of the side that a unit shelters on, and the unit vector from it to the apex.

    That side spans the hollow of an L. On a shape with no hollow, it is the longest.
    """
    hull = shape.convex_hull.simplify(0.05)
    ring = shapely.get_coordinates(hull)
    sides = np.diff(ring, axis=0)
    middles = ring[:-1] + sides / 2
    hollows = shapely.distance(shapely.points(middles), shape)
    best = int((np.hypot(*sides.T) * (1 + hollows)).round(3).argmax())
    middle, (across, down) = middles[best], sides[best]
    inward = np.array([-down, across]) / np.hypot(across, down)
    return middle, inward * np.sign(inward @ (shapely.get_coordinates(hull.centroid)[0] - middle))
