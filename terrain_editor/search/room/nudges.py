"""Finds moves between two rounds that are too small to ask of a volunteer."""

import math

from terrain_editor.model import Layout, Piece

LEAST_MOVE = 3.0
"""The inches that a piece moves between rounds, if it moves at all.

A change-over leaves terrain that is nearer than this to its new place, unless that matters.
"""
_SAME_POSE = 0.01


def find_nudges(before: Layout | None, after: Layout) -> dict[str, Piece]:
    """Returns, by its id, where each piece was that has moved or turned but gone under `LEAST_MOVE`.

    A volunteer cannot tell pieces of one name apart, so coming near to where another was is a nudge.
    """
    if not before:
        return {}
    nudges = {}
    for piece in after.terrain:
        near = [
            old
            for old in before.terrain
            if old.name == piece.name and math.dist(old.centre, piece.centre) < LEAST_MOVE
        ]
        if near and not any(_has_same_pose(old, piece) for old in near):
            nudges[piece.id] = min(near, key=lambda old: math.dist(old.centre, piece.centre))
    return nudges


def _has_same_pose(first: Piece, second: Piece) -> bool:
    """Tells whether two pieces have one centre and one angle."""
    turn = abs((first.angle - second.angle + 180) % 360 - 180)
    return math.dist(first.centre, second.centre) <= _SAME_POSE and turn <= _SAME_POSE
