"""Finds the rings that a card draws round its objective markers."""

import numpy as np

from terrain_editor.cards.seeing.evidence import Evidence, Probe
from terrain_editor.model import Kind, Layout, Piece
from terrain_editor.model.base.geometry import oval, polygon

_REACH = 4  # Inches. Editions of one mission put a marker no further apart.
_STEP = 0.125
_LEAST_RADIUS = 2  # Inches. A smaller ring may as well be an icon or a measurement's label.
_LEAST_SHARPNESS = 0.7  # Other lines, and the sides of pieces, give a ring under a half by chance.


def with_markers_as_drawn(board: Layout, evidence: Evidence) -> Layout:
    """Moves each objective marker to the middle of the ring of its range, if the card has one near it."""
    markers = board.of_kind(Kind.OBJECTIVE)
    return board.with_pieces(
        _move_to_ring(marker, evidence) for marker in markers if marker.held_radius > _LEAST_RADIUS
    )


def _move_to_ring(marker: Piece, evidence: Evidence) -> Piece:
    ring = Probe.for_shape(
        polygon(oval(2 * marker.held_radius, 2 * marker.held_radius, corners=64))
    )
    shifts = np.arange(-_REACH, _REACH + _STEP, _STEP)
    poses = np.stack(np.meshgrid(marker.x + shifts, marker.y + shifts, [0]), axis=-1).reshape(-1, 3)
    sharpness = evidence.measure_sharpness(ring, poses)
    if sharpness.max() < _LEAST_SHARPNESS:
        return marker
    x, y = (np.round(2 * poses[sharpness.argmax(), :2]) / 2).tolist()  # To the half inch.
    return marker.at((x, y))
