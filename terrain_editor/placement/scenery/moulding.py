"""Cuts a wood or a marsh to lie along whatever it is pushed against."""

import numpy as np

from terrain_editor.model import Piece
from terrain_editor.model.base.geometry import Array, as_points, cross
from terrain_editor.placement.placer import Candidates, forbid
from terrain_editor.placement.space.room import Room

_GAP = 0.25  # From terrain.
_MARGIN = 0.45  # From everything, for the map's error and for rounding its place.
_LEAST_LEFT = 0.66  # Of its area.
_SHARES = np.linspace(0.3, 1, 8)[:, None]  # Of the way from its centre to its outline.
_ROUNDING_PASSES = 2


def mostly_in_the_clear(candidates: Candidates) -> Array:
    """Forbids the poses at which moulding would probably leave too little of the piece."""
    (x, y), poses = candidates.outlines, candidates.poses
    cut_off = np.maximum(0, _MARGIN - candidates.room.measure_spare(x, y, _GAP))
    shares = 1 - cut_off / np.hypot(x[:, :1] - poses.x[0], y[:, :1] - poses.y[0])
    return forbid((shares * shares).sum(axis=0) < (_LEAST_LEFT + 0.06) * len(shares))


def mould_to_neighbours(room: Room, piece: Piece) -> Piece | None:
    """Returns the piece with its outline drawn in toward its centre wherever it has no room.

    It must have one part, all of whose outline can be seen from its centre. `None` means that too
    little of it would be left.
    """
    outline = np.array(piece.parts[0].outline)
    shares = _measure_free_shares(room, piece, outline)
    if shares.min() == 1:
        return piece
    before, after = np.arange(-1, len(outline) - 1), np.arange(1 - len(outline), 1)
    for _ in range(_ROUNDING_PASSES):
        shares = np.minimum(shares, (shares[before] + shares + shares[after]) / 3)
    cut = outline * shares[:, None]
    fans = cross(cut, cut[after])  # Twice the area of the triangle from the centre to each edge.
    if fans.sum() / cross(outline, outline[after]).sum() < _LEAST_LEFT:
        return None
    centre = fans @ (cut + cut[after]) / (3 * fans.sum())
    x, y = (np.rint(piece.to_table(centre)[0] * 4) / 4).tolist()
    return piece.but(x=x, y=y, parts=(piece.parts[0].but(outline=as_points(cut - centre)),))


def _measure_free_shares(room: Room, piece: Piece, outline: Array) -> Array:
    """Returns, for each point of the outline, the share of the way out to it that is free."""
    across, down = (piece.to_table(outline) - (piece.x, piece.y)).T
    x, y = piece.x + _SHARES * across, piece.y + _SHARES * down
    spare = room.measure_spare(x, y, _GAP) - _MARGIN
    is_blocked, points = spare < 0, np.arange(len(outline))
    first_blocked = is_blocked.argmax(axis=0)
    inner, outer = spare[first_blocked - 1, points], spare[first_blocked, points]
    # The room runs out somewhere between the last free share and the first that is blocked.
    overshoot = np.minimum(1, -outer / np.maximum(inner - outer, 1e-9)) * (_SHARES[1] - _SHARES[0])
    return np.where(is_blocked.any(axis=0), _SHARES[first_blocked, 0] - overshoot, 1)
