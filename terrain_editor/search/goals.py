"""Defines a search's goal as a cost, which is 0 when a board meets the goal.

It aims well inside the game's limits, so that a board built by tape is still fair.

A `margin` from 0 to 1 tightens the targets further, as a coarse grid needs.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from terrain_editor.analysis.measures.fairness import (
    COMPARED,
    Measures,
    mean_objective_walks,
    terrain_difference,
)
from terrain_editor.analysis.measures.ground import cover_shares, room_shares
from terrain_editor.analysis.movement.passage import gap_between_zones
from terrain_editor.analysis.sight.scene import blockers_of
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout
from terrain_editor.model.base.geometry import Array
from terrain_editor.model.table import parse_table
from terrain_editor.rules.ruleset import SearchTarget

_DENSITIES = (0, 50, 100)  # From the most open board to the usual one and the densest.
# `view` as a share of `visible`: how well a zone sees the middle, for so much terrain.
_OUTLOOKS = {"both": (0, math.inf), "shooting": (0.85, math.inf), "melee": (0, 0.55)}
_AIM = 2 / 3  # Of a limit. That is never borderline.
_NEARLY = 5  # Points of `visible`.
_OPEN_BAND = 6  # How far under its target an open board's `visible` may be.

# Costs, in points of imbalance.
CUT_OFF = 30.0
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
        cost = sum(gap_cost(layout, measures.difference(name), margin) for name in COMPARED)
        cost += walking_cost(layout, measures.difference("reach"), margin)
        cost += self._sight_cost(measures, margin)
        if short := gap_between_zones(layout, self.base):
            cost += _BASE_STUCK + _EACH_INCH_SHORT * short
        return cost

    def relax_sight_targets(self, measures: Measures) -> "Goal":
        """Returns the goal with sight targets near to these measures, for a search that moves few
        pieces.
        """
        if not self._sight_cost(measures, 0):
            return self
        least, most = self.visible
        visible, hidden = measures.visible or 0, min(side.hidden or 0 for side in measures.sides)
        band = min(least, visible - _NEARLY), max(most, visible + _NEARLY)
        return replace(self, visible=band, hidden=min(self.hidden, hidden / 2))

    def _sight_cost(self, measures: Measures, margin: float) -> float:
        """Returns the cost of missing the targets for what is visible, seen from the zones, and
        hidden.
        """
        least, most = self.visible
        visible = measures.visible or 0
        off_target = max(0, visible - most + margin) + max(0, least - visible)
        view = sum(side.view or 0 for side in measures.sides) / 2
        low, high = self.outlook
        off_target += max(0, low * visible - view, view - high * (visible or 1))
        wanted = self.hidden * (1 + margin / 5)
        exposed = sum(max(0, wanted - (side.hidden or 0)) for side in measures.sides)
        return _EACH_POINT_VISIBLE * off_target + _EACH_POINT_HIDDEN * exposed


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


def gap_cost(layout: Layout, difference: float | None, margin: float) -> float:
    """Returns the cost of a difference between the sides in one measure, in points."""
    return _measure_excess(difference, game_of(layout).fair.imbalance, margin / 2)


def walking_cost(layout: Layout, difference: float | None, margin: float) -> float:
    """Returns the cost of a difference between the sides' walks. `None` means that one is cut off."""
    most = game_of(layout).fair.reach
    return CUT_OFF if difference is None else _measure_excess(difference, most, margin / 4)


def ground_cost(layout: Layout) -> float:
    """Returns the cost of unequal cover, room to deploy and walks, which need no survey of sight."""
    gaps = (terrain_difference(layout, shares) for shares in (cover_shares, room_shares))
    walks = walking_cost(layout, terrain_difference(layout, mean_objective_walks), margin=0)
    return walks + sum(gap_cost(layout, gap, margin=0) for gap in gaps)


def aim_within(limits: Array) -> Array:
    """Returns the differences between the sides that a search aims for, within these limits."""
    return limits * _AIM


def _measure_excess(difference: float | None, limit: float, margin: float) -> float:
    """Returns by how much a difference is over what the search aims for within this limit."""
    return max(0, (difference or 0) - limit * _AIM * (1 - margin))


def _share_of_usual_terrain(layout: Layout) -> float:
    """Returns how much there is to block sight, up to 1 for as much as on the game's usual board."""
    game = game_of(layout)
    area = sum(piece.footprint.area for piece in layout.terrain if blockers_of(piece, game))
    blocking = 100 * area / layout.table.area
    # Less lies between two points of a small table.
    size: float = min(1, layout.table.area / parse_table(game.targets.table).area) ** 0.4
    return min(1, max(blocking, 1) / game.targets.coverage) * size
