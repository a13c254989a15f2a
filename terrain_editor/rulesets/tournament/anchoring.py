"""Where objectives are areas, the largest go down first, at the places that the map has for them."""

from random import Random

import numpy as np
import shapely

from terrain_editor.model import Layout, Piece, Point
from terrain_editor.model.base.chance import draw_among, draw_normal, draw_shares
from terrain_editor.model.base.geometry import Array, bearing
from terrain_editor.model.pieces.piece import Role
from terrain_editor.placement.objective_areas import list_objective_places
from terrain_editor.placement.places import SQUARE_ANGLES
from terrain_editor.placement.poses import Poses

JOINED = "centre"
"""The name of the area that two make at the centre."""
_POSES = 80
_STRAY = 3.0
_SPLIT = (6, 9)  # How far the two halves of a split objective lie from the centre.
_ANGLES = (*SQUARE_ANGLES * 6, 45, 135, 225, 315)


def list_anchors(layout: Layout) -> list[tuple[Role, Point]]:
    """Returns the places for objectives, home first and centre last. Under a symmetry, one a pair."""
    if layout.objectives or not (places := list_objective_places(layout)):
        return []
    pairs = places[1 :: 1 if layout.symmetry == "none" else 2]
    return [*sorted(pairs, key=lambda place: place[0] != "home"), places[0]]


def propose_around(point: Point, chance: Random) -> Poses:
    """Returns poses scattered ever further round a point."""
    spread: Array = _STRAY * (0.4 + np.arange(_POSES)[:, None] / _POSES)
    return Poses.at(
        point + spread * draw_normal(chance, _POSES, 2), draw_among(chance, _ANGLES, _POSES)
    )


def propose_beside_centre(layout: Layout, chance: Random) -> Poses:
    """Returns poses to one side of the centre, along the line between the territories."""
    ends = layout.divider or ((0, 0), (1, 0))
    along = np.radians(bearing(ends[0], ends[-1]) + 90 * (layout.symmetry != "turn"))
    turns = along + 0.25 * draw_normal(chance, _POSES)
    reaches = np.interp(draw_shares(chance, _POSES), (0, 1), _SPLIT)
    offsets = np.array([np.cos(turns), np.sin(turns)]) * reaches
    return Poses.at(offsets.T + layout.table.centre, draw_among(chance, _ANGLES, _POSES))


def lay_against_centre(layout: Layout, piece: Piece, chance: Random) -> Piece:
    """Returns the piece as half of the centre objective, so that its twin meets its longest side."""
    corners = shapely.get_coordinates(piece.own_footprint.convex_hull)
    index = int(np.hypot(*np.diff(corners, axis=0).T).argmax())
    start, end = corners[index : index + 2]
    axis = {"north-south": 0, "west-east": 90}.get(layout.symmetry)
    angle = chance.choice(SQUARE_ANGLES) if axis is None else axis - bearing(start, end)
    first, *rest = piece.parts
    half = piece.but(angle=angle % 360, parts=(first.but(objective="centre", area=JOINED), *rest))
    across, down = np.subtract(layout.table.centre, half.to_table((start + end) / 2)[0])
    return half.moved(across, down)
