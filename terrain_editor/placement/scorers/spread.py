"""Scorers that spread terrain over the table, or draw it to one point."""

import math
from collections.abc import Iterable
from random import Random

import numpy as np
import shapely

from terrain_editor.model import Piece, Point, Symmetry
from terrain_editor.model.base.chance import draw_shares
from terrain_editor.model.base.geometry import Array, Shape, distances
from terrain_editor.placement.placer import Candidates, Scorer, forbid
from terrain_editor.placement.space.room import Mask

_ROOMY = 15.0  # Inches from centre to centre, beyond which further is no better.


def measure_to_nearest(candidates: Candidates, pieces: Iterable[Piece], most: float) -> Array:
    """Returns the distance from each pose to the centre of the nearest piece, up to `most`."""
    centres = np.reshape([piece.centre for piece in pieces], (-1, 2))
    return np.asarray(distances(centres, candidates.centres).min(axis=0, initial=most))


def measure_to_point(candidates: Candidates, point: Point) -> Array:
    """Returns the distance from each pose to a point."""
    return np.asarray(np.hypot(candidates.poses.x - point[0], candidates.poses.y - point[1]))


def is_in(candidates: Candidates, area: Shape) -> Mask:
    """Tells which poses have their centres in an area."""
    return np.asarray(shapely.intersects_xy(area, candidates.poses.x, candidates.poses.y))


def at_random(chance: Random, most: float) -> Scorer:
    """Returns a scorer that adds up to `most` by chance, so that boards differ."""
    return lambda candidates: draw_shares(chance, len(candidates.poses)) * most


def near(point: Point) -> Scorer:
    """Returns a scorer that takes off 1 for each inch from a point."""
    return lambda candidates: -measure_to_point(candidates, point)


def far_from(point: Point) -> Scorer:
    """Returns a scorer that gives 1 for each inch from a point."""
    return lambda candidates: measure_to_point(candidates, point)


def to_the_west(candidates: Candidates) -> Array:
    """Prefers the piece's east side to lie far west, so that pieces pack from that end."""
    return np.asarray(-candidates.outlines[0].max(axis=0))


def no_further_than(reach: float, point: Point) -> Scorer:
    """Returns a scorer that forbids the poses more than `reach` from a point."""
    return lambda candidates: forbid(measure_to_point(candidates, point) > reach)


def off_the_edges(margin: float, weight: float = 1) -> Scorer:
    """Returns a scorer that takes off `weight` for each inch under `margin` from an edge."""
    return lambda candidates: -weight * np.maximum(0, margin - candidates.edge_gaps).sum(axis=0)


def in_a_wide_gap(candidates: Candidates) -> Array:
    """Prefers room all round. A piece may come nearer to an edge than to terrain, but not line it."""
    gaps = candidates.room.measure_clearance(*candidates.outlines).min(axis=0)
    return np.asarray(np.minimum(gaps, candidates.edge_gaps.min(axis=0) * 1.25 + 2))


def apart_from_terrain(candidates: Candidates) -> Array:
    """Prefers distance from the nearest piece."""
    return measure_to_nearest(candidates, candidates.layout.terrain, _ROOMY)


def apart_from_terrain_and_opposite(candidates: Candidates) -> Array:
    """Prefers distance from the nearest piece, counting one that will go directly opposite."""
    to_opposite = 2 * measure_to_point(candidates, candidates.layout.table.centre)
    return np.minimum(apart_from_terrain(candidates), to_opposite)


def apart_from_own_kind(candidates: Candidates) -> Array:
    """Prefers distance from the nearest piece of the same kind."""
    alike = candidates.layout.of_kind(candidates.piece.kind)
    return measure_to_nearest(candidates, alike, 1.5 * _ROOMY) / 2


def never_beside_own_kind(share: float) -> Scorer:
    """Returns a scorer that forbids poses near a piece of the same kind.

    What is near shrinks as the table gets more of them, and is scaled by `share`.
    """

    def score(candidates: Candidates) -> Array:
        alike = candidates.layout.of_kind(candidates.piece.kind)
        least = share * math.sqrt(candidates.layout.table.area) / (2 + len(alike))
        return forbid(measure_to_nearest(candidates, alike, least) < least)

    return score


def with_room_for_twin(symmetry: Symmetry, gap: float) -> Scorer:
    """Returns a scorer that forbids poses whose image under `symmetry` plainly has no room."""

    def score(candidates: Candidates) -> Array:
        image_x, image_y, apart = _mirror_outlines(candidates, symmetry)
        return forbid(~candidates.room.may_hold(image_x, image_y, gap).all(axis=0) | (apart < gap))

    return score


def apart_from_twin(symmetry: Symmetry) -> Scorer:
    """Returns a scorer that prefers a piece to lie up to 8 in from its image under `symmetry`."""
    return lambda candidates: np.minimum(_mirror_outlines(candidates, symmetry)[2], 8) / 2


def _mirror_outlines(candidates: Candidates, symmetry: Symmetry) -> tuple[Array, Array, Array]:
    """Returns the x and y of each outline's image, and how near any point comes to its own image."""
    table, (x, y) = candidates.layout.table, candidates.outlines
    image_x = x if symmetry == "north-south" else table.width - x
    image_y = y if symmetry == "west-east" else table.depth - y
    return image_x, image_y, np.hypot(image_x - x, image_y - y).min(axis=0)
