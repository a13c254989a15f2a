"""Scorers of the way that a piece is turned."""

import numpy as np

from terrain_editor.model import Kind
from terrain_editor.model.base.geometry import Array, bearing
from terrain_editor.placement.orientation import (
    find_advance_direction,
    find_long_axis,
    find_own_wall_offset,
    is_rounded,
)
from terrain_editor.placement.placer import Candidates, forbid

_PLAIN_ANGLES = np.array([[0], [30], [45], [60], [90]])
_MOST_ASKEW = 46


def at_a_plain_angle(candidates: Candidates) -> Array:
    """Forbids angles that are hard to set by eye. A rounded piece may lie at any."""
    slant = np.abs(candidates.poses.angles % 90 - _PLAIN_ANGLES).min(axis=0)
    return forbid((slant > 2) & (not is_rounded(candidates.piece)))


def across_the_advance(candidates: Candidates) -> Array:
    """Forbids a wall or hedge that runs along the way from zone to zone, and so shelters nobody."""
    advance = bearing((0, 0), tuple(find_advance_direction(candidates.layout)))
    direction = candidates.poses.angles + find_long_axis(candidates.piece) - advance
    is_askew = np.abs(direction % 180 - 90) >= _MOST_ASKEW
    return forbid(is_askew & (candidates.piece.kind is Kind.OBSTACLE))


def with_walls_toward_the_enemy(candidates: Candidates) -> Array:
    """Forbids a ruin whose solid walls lie behind it, for the side in whose half it stands."""
    if candidates.piece.kind is Kind.OBSTACLE:
        return np.zeros(len(candidates.poses))
    layout, poses, advance = (
        candidates.layout,
        candidates.poses,
        find_advance_direction(candidates.layout),
    )
    [x], [y] = poses.transform_points(find_own_wall_offset(candidates.piece)[None])
    ahead = (x - poses.x) * advance[0] + (y - poses.y) * advance[1]
    is_past_the_middle = (candidates.centres - layout.table.centre) @ advance > 0
    return forbid(np.where(is_past_the_middle, -ahead, ahead) <= -0.1)


FACING_WELL = (at_a_plain_angle, across_the_advance, with_walls_toward_the_enemy)
"""All that a careful player asks of the way that a piece is turned."""
