"""The measures of a board, and whether they make it fair. Shares are percentages."""

import math
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TypeVar

import numpy as np
import shapely

from terrain_editor.analysis.measures.ground import Pair, cover_shares, room_shares
from terrain_editor.analysis.movement.walking import barriers, is_way, walking_from_zone
from terrain_editor.analysis.sight.blocking import HAIR, Mask, within
from terrain_editor.analysis.sight.survey import Grid, Survey
from terrain_editor.library.games import NO_GAME, game_of
from terrain_editor.model import Ground, Kind, Layout, Piece, Player, Points, Table, Zone
from terrain_editor.model.base.geometry import Array, centre_of
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.model.game import Fairness
from terrain_editor.model.terrain import COURSES

COMPARED = ("hidden", "view", "cover", "room")


@dataclass(frozen=True)
class SideMeasures:
    hidden: float | None
    """The share of its zone where a model can stand, unseen from the enemy's zone."""
    view: float | None
    """The mean share of the ground between the zones that a model in its zone sees."""
    cover: float | None
    """The share of its territory within 1 in of cover."""
    reach: float | None
    """The mean walk to the objectives, in inches. `None` if it cannot walk to them all."""
    room: float | None
    """The share of its zone that is neither impassable nor dangerous."""


@dataclass(frozen=True)
class Measures:
    coverage: float
    visible: float | None
    sides: tuple[SideMeasures, SideMeasures]
    step: float
    limits: Fairness
    depends_on_grid: bool = field(default=False, kw_only=True)
    """Whether the usual grid gives the opposite verdict. Only `cross_checked` finds that out."""

    def difference(self, measure: str) -> float | None:
        return apart((getattr(self.sides[0], measure), getattr(self.sides[1], measure)))

    @property
    def imbalance(self) -> float | None:
        return max((gap for gap in map(self.difference, COMPARED) if gap is not None), default=None)

    @property
    def fair(self) -> bool:
        return self._is_within(0)

    @property
    def borderline(self) -> bool:
        """So near a limit, on either side, that a finer grid or a tape measure could tip it."""
        return self.depends_on_grid or (self._is_within(1) and not self._is_within(-1))

    def _is_within(self, doubts: int) -> bool:
        pairs = (
            (self.imbalance, self.limits.imbalance),
            (self.difference("reach"), self.limits.reach),
        )
        return all(gap is not None and gap <= most + doubts * doubt(most) for gap, most in pairs)


def doubt(limit: float) -> float:
    """How near a limit is borderline: a point, or less where the limit itself is small."""
    return min(1, limit / 3)


def apart(pair: Pair) -> float | None:
    return None if pair[0] is None or pair[1] is None else abs(pair[0] - pair[1])


def measure(layout: Layout, survey: Survey) -> Measures:
    sight = survey.sight(layout)
    standing = sight.standing
    zones = [zone & standing for zone in zone_points(layout.zones, survey.grid)]
    between = standing & ~zones[0] & ~zones[1]
    passable = passable_points(layout, survey.grid)
    cover, reach, room = cover_shares(layout), reaches(layout), room_shares(layout)

    def side(index: int) -> SideMeasures:
        zone = zones[index]
        own, enemy = zone & passable, zones[1 - index] & passable
        hidden = _share(sight.unseen_by(enemy) & own, zone) if enemy.any() else None
        view = _mean(sight.shares_seen(own, between)) if between.any() else None
        return SideMeasures(hidden, view, cover[index], reach[index], room[index])

    visible = _mean(sight.exposure()[standing]) if standing.sum() > 1 else None
    sides = side(0), side(1)
    return Measures(layout.coverage, visible, sides, survey.grid.step, game_of(layout).fair)


M = TypeVar("M", bound=Measures)


def cross_checked(measures: M, layout: Layout, survey: Survey) -> M:
    """Compares the verdict of measures that were taken on another grid with the usual grid's."""
    usual = Grid.fitting(layout.table)
    if survey.grid == usual or (layout.symmetry != "none" and measures.imbalance == 0):
        return measures
    is_fair = measure(layout, Survey(usual, survey.models)).fair
    return replace(measures, depends_on_grid=is_fair != measures.fair)


def passable_points(layout: Layout, grid: Grid) -> Mask:
    """Returns the points that are not impassable, or have a way over them."""
    found, roads_cross = np.zeros((2, len(grid.points)), bool), game_of(layout).roads_cross
    for piece in layout.terrain:
        if roads_cross or piece.kind is not Kind.ROAD:
            found |= _barred_and_bridged(piece, grid)
    barred, bridged = found
    return np.asarray(bridged | ~barred)


def reaches(layout: Layout) -> Pair:
    pieces, goals = barriers(layout), tuple(centre_of(each.shape) for each in layout.objectives)
    if not goals:
        goals = (layout.table.centre,)
        if not game_of(layout).fair.open_centre:  # A house in the middle is no fault.
            centre = shapely.Point(layout.table.centre)
            pieces = tuple(
                each for each in pieces if each.kind in COURSES or each.footprint.disjoint(centre)
            )
    return _reaches(layout.table, game_of(layout).roads_cross, layout.zones, pieces, goals)


@lru_cache(maxsize=8)
def _reaches(
    table: Table,
    roads_cross: bool,
    zones: tuple[Zone, ...],
    pieces: tuple[Piece, ...],
    goals: Points,
) -> Pair:
    bare = Layout(
        table=table, game=NO_GAME.but(roads_cross=roads_cross), zones=zones, pieces=pieces
    )

    def reach(player: Player) -> float | None:
        mean = float(walking_from_zone(bare, player, np.array(goals)).mean())
        return round(mean, 6) if math.isfinite(mean) else None

    return reach(1), reach(2)


@lru_cache(maxsize=8)
def zone_points(zones: tuple[Zone, ...], grid: Grid) -> list[Mask]:
    bare, spots = Layout(zones=zones), shapely.points(grid.points)
    return [np.asarray(shapely.distance(bare.zone_of(player), spots) <= HAIR) for player in PLAYERS]


@lru_cache(maxsize=1024)
def _barred_and_bridged(piece: Piece, grid: Grid) -> Mask:
    """Returns two rows: the piece's impassable points, and those on its safe ways."""
    found = np.zeros((2, len(grid.points)), bool)
    for part in piece.table_parts:
        if part.ground is Ground.IMPASSABLE:
            found[0] |= within(part.shape, grid.points)
        elif is_way(part) and part.ground is not Ground.DANGEROUS:
            found[1] |= within(part.shape, grid.points)
    return found


def _share(wanted: Mask, among: Mask) -> float | None:
    return round(100 * float(wanted[among].mean()), 9) if among.any() else None


def _mean(values: Array) -> float | None:
    """Summed exactly, so that a symmetric board scores exactly alike for both sides."""
    return math.fsum(values.tolist()) / len(values) if len(values) else None
