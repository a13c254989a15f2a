"""The measures of a board, and whether they make it fair. Shares are percentages."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.analysis.sight import HAIR, Mask, within
from terrain_editor.analysis.survey import Grid, Survey
from terrain_editor.analysis.walking import barriers, walking_from_zone
from terrain_editor.model.geometry import Array
from terrain_editor.model.layout import Layout, Zone
from terrain_editor.model.piece import Piece
from terrain_editor.model.table import Table
from terrain_editor.model.terrain import Kind
from terrain_editor.model.value import PLAYERS, Player, Point

FAIR_IMBALANCE = 3.0
FAIR_REACH = 2.0
COMPARED = ("hidden", "view", "cover")
Pair = tuple[float | None, float | None]


@dataclass(frozen=True)
class Side:
    hidden: float | None
    """The share of its zone that no point of the enemy's zone sees."""
    view: float | None
    """The mean share of the ground between the zones that a point of its zone sees."""
    cover: float | None
    """The share of its territory within 1 in of cover."""
    reach: float | None
    """The mean walk to the objectives, in inches. `None` if it cannot walk to them all."""


@dataclass(frozen=True)
class Measures:
    coverage: float
    visible: float | None
    sides: tuple[Side, Side]
    step: float

    def difference(self, measure: str) -> float | None:
        return apart((getattr(self.sides[0], measure), getattr(self.sides[1], measure)))

    @property
    def imbalance(self) -> float | None:
        return max((gap for gap in map(self.difference, COMPARED) if gap is not None), default=None)

    @property
    def fair(self) -> bool:
        imbalance, reach = self.imbalance, self.difference("reach")
        return (
            imbalance is not None
            and reach is not None
            and imbalance <= FAIR_IMBALANCE
            and reach <= FAIR_REACH
        )


def apart(pair: Pair) -> float | None:
    return None if pair[0] is None or pair[1] is None else abs(pair[0] - pair[1])


def measure(layout: Layout, survey: Survey) -> Measures:
    sight = survey.sight(layout)
    standing = sight.standing
    zones = [zone & standing for zone in zone_points(layout.zones, survey.grid)]
    between = standing & ~zones[0] & ~zones[1]
    cover = cover_shares(layout, survey.grid, standing)
    reach = reaches(layout)

    def side(index: int) -> Side:
        own, enemy = zones[index], zones[1 - index]
        hidden = _share(sight.unseen_by(enemy), own) if enemy.any() else None
        view = _mean(sight.shares_seen(own, between)) if between.any() else None
        return Side(hidden, view, cover[index], reach[index])

    visible = _mean(sight.exposure()[standing]) if standing.sum() > 1 else None
    return Measures(layout.coverage, visible, (side(0), side(1)), survey.grid.step)


def cover_shares(layout: Layout, grid: Grid, standing: Mask) -> Pair:
    covered = np.zeros(len(standing), bool)
    for piece in layout.terrain:
        covered |= _near_cover(piece, grid)
    first, second = _territories(layout.zones, grid)
    return _share(covered, first & standing), _share(covered, second & standing)


def reaches(layout: Layout) -> Pair:
    objectives = tuple(piece.centre for piece in layout.of_kind(Kind.OBJECTIVE))
    goals = objectives or (layout.table.centre,)
    return _reaches(layout.table, layout.zones, barriers(layout), goals)


@lru_cache(maxsize=8)
def _reaches(
    table: Table, zones: tuple[Zone, ...], pieces: tuple[Piece, ...], goals: tuple[Point, ...]
) -> Pair:
    bare = Layout(table=table, zones=zones, pieces=pieces)

    def reach(player: Player) -> float | None:
        mean = float(walking_from_zone(bare, player, np.array(goals)).mean())
        return round(mean, 6) if math.isfinite(mean) else None

    return reach(1), reach(2)


@lru_cache(maxsize=8)
def zone_points(zones: tuple[Zone, ...], grid: Grid) -> list[Mask]:
    return [distance <= HAIR for distance in _from_zones(zones, grid)]


@lru_cache(maxsize=8)
def _territories(zones: tuple[Zone, ...], grid: Grid) -> tuple[Mask, Mask]:
    first, second = _from_zones(zones, grid)  # NaN without a zone, and so in no territory.
    return first < second - HAIR, second < first - HAIR


def _from_zones(zones: tuple[Zone, ...], grid: Grid) -> list[Array]:
    spots = shapely.points(grid.points)
    bare = Layout(zones=zones)
    return [np.asarray(shapely.distance(bare.zone_of(player), spots)) for player in PLAYERS]


@lru_cache(maxsize=1024)
def _near_cover(piece: Piece, grid: Grid) -> Mask:
    near = np.zeros(len(grid.points), bool)
    for part in piece.table_parts:
        if part.cover:
            near |= within(part.shape, grid.points, 1)
    return near


def _share(wanted: Mask, among: Mask) -> float | None:
    return round(100 * float(wanted[among].mean()), 9) if among.any() else None


def _mean(values: Array) -> float | None:
    """Summed exactly, so that a symmetric board scores exactly alike for both sides."""
    return math.fsum(values.tolist()) / len(values) if len(values) else None
