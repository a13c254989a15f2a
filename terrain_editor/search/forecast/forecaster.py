"""Puts the estimates of ground and of sight together, for a piece and its twin."""

from functools import cache, reduce
from operator import or_

import numpy as np

from terrain_editor.analysis.measures.fairness import list_ways_round
from terrain_editor.analysis.movement.walking import impassable_ground
from terrain_editor.analysis.sight.blocking import Mask
from terrain_editor.analysis.sight.survey import MaskKey, Survey
from terrain_editor.model import Layout, Piece
from terrain_editor.model.base.geometry import Array
from terrain_editor.placement.poses import Poses
from terrain_editor.search.forecast.figures import LEADS, Metric
from terrain_editor.search.forecast.ground import estimate_ground
from terrain_editor.search.forecast.sampling import Sample, sample_for
from terrain_editor.search.forecast.sight import OtherPieces, estimate_sight

# What a twin makes of a piece's shift east, its shift south and its turn.
_TWIN_SIGNS = {"turn": (-1, -1, 1), "north-south": (1, -1, -1), "west-east": (-1, 1, -1)}


class Forecaster:
    """Estimates how moves would change the measures of a board. With no survey, it leaves out sight."""

    def __init__(self, survey: Survey | None) -> None:
        self._survey = survey
        self._pick_from_mask = cache(_pick_from_mask)  # A forecaster lasts for one short search.

    def forecast(self, layout: Layout, piece: Piece, shifts: Array) -> Array:
        """Returns a row for each shift: by how much it would change each of the board's figures.

        A shift is a row of inches east, inches south and degrees. The piece's twin moves with it.
        """
        changes = self._forecast_alone(layout, piece, shifts)
        twin = layout.piece(piece.twin) if layout.symmetry != "none" else None
        if twin and twin.id != piece.id:
            changes += self._forecast_alone(layout, twin, shifts * _TWIN_SIGNS[layout.symmetry])
        return changes

    def find_blocking_ids(self, layout: Layout) -> set[str]:
        """Returns the ids of the pieces that block any sight of which it takes account."""
        keys = self._survey.list_mask_keys(layout) if self._survey else []
        return {key.blockers[0].piece.id for key in keys}

    def _forecast_alone(self, layout: Layout, piece: Piece, shifts: Array) -> Array:
        """Returns the changes that one piece makes.

        Each is the difference from the estimate for where it lies, so much of the error cancels out.
        """
        shifts = np.vstack([np.zeros(3), shifts])
        poses = Poses.at(shifts[:, :2] + (piece.x, piece.y), shifts[:, 2])
        ways = [self._estimate(board, piece, poses) for board in list_ways_round(layout)]
        figures = ways[0]
        figures[:, LEADS] = np.mean(ways, axis=0)[:, LEADS]
        figures[:, Metric.CUT_OFF] = np.max(ways, axis=0)[:, Metric.CUT_OFF]
        return np.asarray(figures[1:] - figures[0])

    def _estimate(self, layout: Layout, piece: Piece, poses: Poses) -> Array:
        """Returns a row of figures for each pose. Only their differences mean anything."""
        figures = estimate_ground(layout, piece, poses)
        if not (survey := self._survey):
            return figures
        keys = survey.list_mask_keys(layout)
        own = next((key for key in keys if key.blockers[0].piece.id == piece.id), None)
        if not own and not impassable_ground((piece,)):
            return figures
        sample = sample_for(layout.zones, survey.grid)
        rest = [self._pick_from_mask(survey, sample, key) for key in keys if key is not own]
        *blocked, solid = (
            reduce(or_, masks) for masks in zip(_nothing_in(sample), *rest, strict=True)
        )
        others, blockers = OtherPieces(tuple(blocked), solid), own.blockers if own else ()
        return figures + estimate_sight(sample, others, piece, blockers, poses)


def _pick_from_mask(survey: Survey, sample: Sample, key: MaskKey) -> tuple[Mask, ...]:
    """Returns the sample's lines that one piece blocks, and last the points that it fills."""
    hidden, solid = survey.mask_for(key)
    return *sample.pick_from(hidden), solid[sample.indices]


def _nothing_in(sample: Sample) -> tuple[Mask, ...]:
    """Returns what `_pick_from_mask` would for a piece that blocks nothing."""
    across = (standoff.bearings for standoff in sample.standoffs)
    return tuple(np.zeros(like.shape, bool) for like in (sample.starts, *across, sample.indices))
