"""The measures of a board, and whether they make it fair. Shares are percentages."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TypeVar

import numpy as np
import shapely

from terrain_editor.analysis.measures.ground import SideValues, cover_shares, room_shares
from terrain_editor.analysis.movement.walking import (
    barrier_pieces,
    is_road_or_crossing,
    walk_distances_from_zone,
)
from terrain_editor.analysis.sight.blocking import EPSILON, Mask, points_within
from terrain_editor.analysis.sight.survey import Grid, SightMap, Survey
from terrain_editor.library.games import NO_GAME, game_of
from terrain_editor.library.missions.evenness import is_lopsided, with_ends_changed
from terrain_editor.library.missions.known import list_scoring_areas
from terrain_editor.model import Ground, Kind, Layout, Piece, Player, Points, Table, Zone
from terrain_editor.model.base.geometry import Array, centre_of
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.model.game import Fairness
from terrain_editor.model.pieces.terrain import COURSES

COMPARED = ("hidden", "view", "cover", "room")
"""The measures of a side whose differences make up a board's imbalance."""


@dataclass(frozen=True)
class SideMeasures:
    """What a board gives one player. A measure that cannot be taken is `None`."""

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
    """The figures by which a board is judged, and its game's limits for a fair one."""

    coverage: float
    """The share of the table that terrain covers."""
    visible: float | None
    """The mean share of the table that sees a model."""
    sides: tuple[SideMeasures, SideMeasures]
    step: float
    """The spacing of the grid on which sight was measured, in inches."""
    limits: Fairness
    changed_ends: tuple[SideMeasures, SideMeasures] | None = field(default=None, kw_only=True)
    """For a lopsided mission, what each side of the table would get if it had the other's part."""
    depends_on_grid: bool = field(default=False, kw_only=True)
    """Whether the usual grid gives the opposite verdict. Only `cross_check` finds that out."""

    def lead(self, measure: str) -> float | None:
        """Returns how much more of the named measure the terrain gives the first side than the second."""
        ways = filter(None, (self.sides, self.changed_ends))
        return _mean_lead([(getattr(one, measure), getattr(other, measure)) for one, other in ways])

    def difference(self, measure: str) -> float | None:
        """Returns how far the terrain makes the two sides differ in a measure, if both have it."""
        lead = self.lead(measure)
        return None if lead is None else abs(lead)

    @property
    def imbalance(self) -> float | None:
        """Returns the greatest difference between the sides in any of the compared percentages."""
        return max((gap for gap in map(self.difference, COMPARED) if gap is not None), default=None)

    @property
    def fair(self) -> bool:
        """Returns whether the imbalance and the difference in reach are within the game's limits."""
        return self._is_within_limits(0)

    @property
    def borderline(self) -> bool:
        """Returns whether a finer grid or a tape measure could tip the verdict, either way."""
        return self.depends_on_grid or (
            self._is_within_limits(1) and not self._is_within_limits(-1)
        )

    def _is_within_limits(self, margins: int) -> bool:
        """Returns whether the board keeps to its limits, each widened by so many borderline margins."""
        pairs = (
            (self.imbalance, self.limits.imbalance),
            (self.difference("reach"), self.limits.reach),
        )
        return all(
            gap is not None and gap <= most + margins * borderline_margin(most)
            for gap, most in pairs
        )


def borderline_margin(limit: float) -> float:
    """Returns how near to a limit a figure is borderline: 1, or less where the limit is small."""
    return min(1, limit / 3)


def _mean_lead(pairs: Sequence[SideValues]) -> float | None:
    """Returns by how much the first of each pair exceeds the second on average, if none is missing."""
    leads = [first - second for first, second in pairs if first is not None and second is not None]
    return math.fsum(leads) / len(leads) if len(leads) == len(pairs) else None


def list_ways_round(layout: Layout) -> list[Layout]:
    """Returns the board and, if its mission is lopsided, the board with ends changed too.

    Over the two, what the mission gives a side cancels out, and what the terrain gives it remains.
    """
    return [layout, with_ends_changed(layout)] if is_lopsided(layout) else [layout]


def terrain_lead(layout: Layout, values_of: Callable[[Layout], SideValues]) -> float | None:
    """Returns how much more of one measure the terrain gives the first side, without taking the others."""
    return _mean_lead([values_of(board) for board in list_ways_round(layout)])


def measure(layout: Layout, survey: Survey) -> Measures:
    """Measures the board's coverage, its sight and what each side gets, on the survey's grid."""
    sight, grid = survey.sight(layout), survey.grid
    sides, *changed = (_measure_sides(board, sight, grid) for board in list_ways_round(layout))
    visible = _mean(sight.exposure()[sight.standing]) if sight.standing.sum() > 1 else None
    limits, changed_ends = game_of(layout).fair, next(iter(changed), None)
    return Measures(layout.coverage, visible, sides, grid.step, limits, changed_ends=changed_ends)


def _measure_sides(
    layout: Layout, sight: SightMap, grid: Grid
) -> tuple[SideMeasures, SideMeasures]:
    """Measures what the board gives each player."""
    zones = [zone & sight.standing for zone in zone_points(layout.zones, grid)]
    between = sight.standing & ~zones[0] & ~zones[1]
    passable = passable_points(layout, grid)
    cover, reach, room = cover_shares(layout), mean_objective_walks(layout), room_shares(layout)

    def measure_side(index: int) -> SideMeasures:
        """Returns the measures of the first player (`index` 0) or of the second (1)."""
        zone = zones[index]
        own, enemy = zone & passable, zones[1 - index] & passable
        hidden = _percentage_of(sight.unseen_by(enemy) & own, zone) if enemy.any() else None
        view = _mean(sight.shares_seen(own, between)) if between.any() else None
        return SideMeasures(hidden, view, cover[index], reach[index], room[index])

    return measure_side(0), measure_side(1)


M = TypeVar("M", bound=Measures)


def cross_check(measures: M, layout: Layout, survey: Survey) -> M:
    """Returns the measures, marked if the usual grid gives another verdict than the survey's did."""
    usual = Grid.for_table(layout.table)
    if survey.grid == usual or (layout.symmetry != "none" and measures.imbalance == 0):
        return measures
    is_fair = measure(layout, Survey(usual, survey.models)).fair
    return replace(measures, depends_on_grid=is_fair != measures.fair)


def passable_points(layout: Layout, grid: Grid) -> Mask:
    """Returns which of the grid's points are not impassable, or have a road or crossing over them."""
    found, roads_cross = np.zeros((2, len(grid.points)), bool), game_of(layout).roads_cross
    for piece in layout.terrain:
        if roads_cross or piece.kind is not Kind.ROAD:
            found |= _impassable_and_bridged_points(piece, grid)
    barred, bridged = found
    return np.asarray(bridged | ~barred)


def list_walking_goals(layout: Layout) -> Points:
    """Returns the middles of the objectives, or else of the mission's scoring areas, or else of the table."""
    shapes = [area.shape for area in layout.objectives] or list_scoring_areas(layout)
    return tuple(map(centre_of, shapes)) or (layout.table.centre,)


def mean_objective_walks(layout: Layout) -> SideValues:
    """Returns each side's mean walk to the objectives, or to what stands for them."""
    pieces, goals = barrier_pieces(layout), list_walking_goals(layout)
    if not (layout.objectives or game_of(layout).fair.open_centre):
        middles = shapely.MultiPoint(goals)  # A house in the middle is no fault.
        pieces = tuple(
            piece for piece in pieces if piece.kind in COURSES or piece.footprint.disjoint(middles)
        )
    return _mean_walks_to(layout.table, game_of(layout).roads_cross, layout.zones, pieces, goals)


@lru_cache(maxsize=8)
def _mean_walks_to(
    table: Table,
    roads_cross: bool,
    zones: tuple[Zone, ...],
    pieces: tuple[Piece, ...],
    goals: Points,
) -> SideValues:
    """Returns each side's mean walk from its zone to the goals; `None` if it cannot reach them all."""
    bare = Layout(
        table=table, game=NO_GAME.but(roads_cross=roads_cross), zones=zones, pieces=pieces
    )

    def mean_walk(player: Player) -> float | None:
        mean = float(walk_distances_from_zone(bare, player, np.array(goals)).mean())
        return round(mean, 6) if math.isfinite(mean) else None

    return mean_walk(1), mean_walk(2)


@lru_cache(maxsize=8)
def zone_points(zones: tuple[Zone, ...], grid: Grid) -> list[Mask]:
    """Returns, for each player, which of the grid's points are in that player's zone."""
    bare, spots = Layout(zones=zones), shapely.points(grid.points)
    return [
        np.asarray(shapely.distance(bare.zone_of(player), spots) <= EPSILON) for player in PLAYERS
    ]


@lru_cache(maxsize=1024)
def _impassable_and_bridged_points(piece: Piece, grid: Grid) -> Mask:
    """Returns two masks of the grid: where the piece is impassable, and where it gives a safe way."""
    found = np.zeros((2, len(grid.points)), bool)
    for part in piece.table_parts:
        if part.ground is Ground.IMPASSABLE:
            found[0] |= points_within(part.shape, grid.points)
        elif is_road_or_crossing(part) and part.ground is not Ground.DANGEROUS:
            found[1] |= points_within(part.shape, grid.points)
    return found


def _percentage_of(wanted: Mask, among: Mask) -> float | None:
    """Returns the percentage of the points in `among` that are also `wanted`; `None` of no points."""
    return round(100 * float(wanted[among].mean()), 9) if among.any() else None


def _mean(values: Array) -> float | None:
    """Returns the mean, summed exactly so that a symmetric board scores alike for both sides."""
    return math.fsum(values.tolist()) / len(values) if len(values) else None
