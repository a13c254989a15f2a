"""Defines a search's goal as a cost, which is 0 when a board meets the goal.

It aims well inside the game's limits, so that a board built by tape is still fair.

A `margin` from 0 to 1 tightens the targets further, as a coarse grid needs.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from terrain_editor.analysis.measures.fairness import Measures
from terrain_editor.analysis.movement.passage import gap_between_zones
from terrain_editor.analysis.sight.scene import blockers_of
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout
from terrain_editor.model.base.geometry import Array
from terrain_editor.model.game import Fairness
from terrain_editor.model.table import parse_table
from terrain_editor.rules.ruleset import SearchTarget
from terrain_editor.search.combining import Pricing
from terrain_editor.search.forecast.figures import LEADS, Metric, list_figures, list_ground_figures

_DENSITIES = (0, 50, 100)  # From the most open board to the usual one and the densest.
# `view` as a share of `visible`: how well a zone sees the middle, for so much terrain.
_OUTLOOKS = {"both": (0, math.inf), "shooting": (0.85, math.inf), "melee": (0, 0.55)}
_AIM = 2 / 3  # Of a limit. That is never borderline.
_ESTIMATE_MARGIN = 0.3
_NEARLY = 5  # Points of `visible`.
_OPEN_BAND = 6  # How far under its target an open board's `visible` may be.

# Costs, in points of imbalance.
_CUT_OFF = 30.0
# Cover and room change only when a piece crosses a line, so they are not lightly given up for sight.
_WEIGHTS = np.array([3, 3, 1, 1, 1], np.float32)
_APART, _EACH_POINT_APART = 1.2, 2  # Two boards' leads may differ by so many aims at no cost.
_BASE_STUCK, _EACH_INCH_SHORT = 8, 2
_EACH_POINT_VISIBLE, _EACH_POINT_HIDDEN = 1.5, 0.25


@dataclass(frozen=True)
class Goal:
    """The targets of a search. By default it asks only for a fair board."""

    visible: tuple[float, float] = (0, 100)
    hidden: float = 0
    base: str = ""
    """A base that must be able to cross the table."""
    outlook: tuple[float, float] = _OUTLOOKS["both"]

    def cost(self, layout: Layout, measures: Measures, margin: float = 0) -> float:
        """Returns how far a measured board falls short of the goal, in points of imbalance."""
        cost = float(
            self._price_figures(list_figures(measures)[np.newaxis], measures.limits, margin)
        )
        if short := gap_between_zones(layout, self.base):
            cost += _BASE_STUCK + _EACH_INCH_SHORT * short
        return cost

    def make_pricing(self, limits: Fairness, margin: float) -> Pricing:
        """Returns the cost of estimated figures for some boards together.

        Estimates are rough, so it aims further within the goal than `cost` does.
        """
        margin += _ESTIMATE_MARGIN
        return lambda figures: self._price_figures(figures, limits, margin)

    def is_base_stuck(self, layout: Layout) -> bool:
        """Tells whether the base that must cross the table cannot."""
        return bool(gap_between_zones(layout, self.base))

    def _price_figures(self, figures: Array, limits: Fairness, margin: float) -> Array:
        """Returns the cost of some boards' figures together. No figure tells of a base that is stuck."""
        unfairness = price_unfairness(figures, limits, margin)
        if not self.is_for_sight:
            return unfairness
        return np.asarray(unfairness + self._price_sight(figures, margin).sum(axis=-1))

    @property
    def is_for_sight(self) -> bool:
        """Tells whether it asks for a board to be open or dense, as well as fair."""
        return self != Goal(base=self.base)

    def relax_sight_targets(self, measures: Measures) -> "Goal":
        """Returns the goal with sight targets near to these measures, for a search that moves few
        pieces.
        """
        if not self._price_sight(list_figures(measures), 0):
            return self
        least, most = self.visible
        visible, hidden = measures.visible or 0, min(side.hidden or 0 for side in measures.sides)
        band = min(least, visible - _NEARLY), max(most, visible + _NEARLY)
        return replace(self, visible=band, hidden=min(self.hidden, hidden / 2))

    def _price_sight(self, figures: Array, margin: float) -> Array:
        """Returns the cost of missing the targets for what is visible, seen from the zones, and
        hidden.
        """
        (least, most), (low, high) = self.visible, self.outlook
        visible, view = figures[..., Metric.VISIBLE], figures[..., Metric.MEAN_VIEW]
        off_target = np.maximum(0, visible - most + margin) + np.maximum(0, least - visible)
        off_target += np.maximum(low * visible - view, view - high * visible.clip(1)).clip(0)
        hidden = figures[..., Metric.FIRST_HIDDEN :]
        exposed = np.maximum(0, self.hidden * (1 + margin / 5) - hidden).sum(axis=-1)
        return np.asarray(_EACH_POINT_VISIBLE * off_target + _EACH_POINT_HIDDEN * exposed)


def goal_for(layout: Layout, target: SearchTarget | None, only_fair: bool) -> Goal:
    """Returns the goal for a board: fair, and if it is designed, as open or dense as was asked."""
    if not target:
        return Goal()
    if only_fair:
        return Goal(base=target.base)
    # With less terrain, lines grow longer quickly, and hiding places go quicker still.
    terrain, outlook = _share_of_usual_terrain(layout), _OUTLOOKS[target.suits]
    sight = game_of(layout).targets
    if target.rework and (designed := sight.designed):
        most = float(np.interp(target.density, _DENSITIES, designed.visible)) / terrain**1.5
        hidden = float(np.interp(target.density, _DENSITIES, designed.hidden))
        return Goal((most - designed.band, most), hidden, target.base, outlook)
    if terrain < sight.from_share and target.density == _DENSITIES[1]:
        return Goal(base=target.base, outlook=outlook)
    most = float(np.interp(target.density, _DENSITIES, sight.visible)) / terrain**1.5
    hidden = float(np.interp(target.density, _DENSITIES, sight.hidden)) * terrain**3
    least = most - _OPEN_BAND if target.density < _DENSITIES[1] else 0
    return Goal((least, most), hidden, target.base, outlook)


def _aim_within(limits: Fairness, margin: float) -> Array:
    """Returns the greatest leads that a search aims for, within a game's limits for a fair board."""
    aims = [*[limits.imbalance * (1 - margin / 2)] * 4, limits.reach * (1 - margin / 4)]
    return np.asarray(np.multiply(aims, _AIM))


def price_unfairness(figures: Array, limits: Fairness, margin: float) -> Array:
    """Returns the cost of the leads that are beyond what a search aims for, over all of a map's boards.

    The last two axes of `figures` are the boards and the figures of each. Boards that favour
    different sides cost more, since only some moves can bring them together.
    """
    leads, aims = figures[..., LEADS] * _WEIGHTS, _aim_within(limits, margin) * _WEIGHTS
    cost = np.maximum(0, np.abs(leads) - aims).sum(axis=(-2, -1))
    if leads.shape[-2] > 1:
        apart = np.maximum(0, np.ptp(leads, axis=-2) - _APART * aims).sum(axis=-1)
        cost += _EACH_POINT_APART * np.minimum(apart, cost)
    return np.asarray(cost + _CUT_OFF * figures[..., Metric.CUT_OFF].clip(0).sum(axis=-1))


def ground_cost(layout: Layout) -> float:
    """Returns the cost of unequal cover, room to deploy and walks, which need no survey of sight."""
    figures = list_ground_figures(layout)[np.newaxis]
    return float(price_unfairness(figures, game_of(layout).fair, margin=0))


def _share_of_usual_terrain(layout: Layout) -> float:
    """Returns how much there is to block sight, up to 1 for as much as on the game's usual board."""
    game = game_of(layout)
    area = sum(piece.footprint.area for piece in layout.terrain if blockers_of(piece, game))
    blocking = 100 * area / layout.table.area
    # Less lies between two points of a small table.
    size: float = min(1, layout.table.area / parse_table(game.targets.table).area) ** 0.4
    return min(1, max(blocking, 1) / game.targets.coverage) * size
