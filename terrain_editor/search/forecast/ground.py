"""Estimates what one piece, in many poses, does to the sides' cover, room to deploy and walks."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.analysis.measures.fairness import list_walking_goals
from terrain_editor.analysis.measures.ground import (
    ground_near_cover,
    hazards_and_ways,
    territories,
    zones_on_table,
)
from terrain_editor.analysis.movement.walking import impassable_ground
from terrain_editor.analysis.sight.survey import Grid
from terrain_editor.model import Layout, Piece, Points, Table
from terrain_editor.model.base.geometry import Array, Shape, nearest_on
from terrain_editor.placement.poses import Poses
from terrain_editor.search.forecast.figures import Metric
from terrain_editor.search.forecast.silhouette import Lines, Silhouette

EVEN_STEPS = np.array([0.7548776662, 0.5698402910])
"""The multiples of these, less their whole parts, spread evenly over a square."""
_SPOTS = np.arange(320)[:, None] * EVEN_STEPS % 1


def changes_the_ground(piece: Piece) -> bool:
    """Tells whether the piece's place bears on cover, room to deploy or walks."""
    return bool(piece.parts[0].objective or ground_near_cover(piece) or hazards_and_ways(piece)[0])


def estimate_ground(layout: Layout, piece: Piece, poses: Poses) -> Array:
    """Returns a row of figures for each pose: what the piece adds there to all but sight.

    The poses' angles are turns from how it lies.
    """
    figures = np.zeros((len(poses), len(Metric)))
    grid, zones = _fine_grid(layout.table), zones_on_table(layout.zones, layout.table)
    sides = territories(layout.zones, layout.table)
    figures[:, Metric.COVER] = _estimate_lead(ground_near_cover(piece), piece, poses, sides, grid)
    figures[:, Metric.ROOM] = -_estimate_lead(hazards_and_ways(piece)[0], piece, poses, zones, grid)
    goals = list_walking_goals(layout)
    if piece.parts[0].objective:  # The walks go to the piece itself.
        first, second = (shapely.distance(zone, shapely.points(poses.centres)) for zone in zones)
        figures[:, Metric.REACH] = np.nan_to_num(first - second) / len(goals)
    if barrier := impassable_ground((piece,)):
        hull = Silhouette(barrier, (piece.x, piece.y), poses)
        first, second = (_estimate_detours(hull, poses, zone, goals) for zone in zones)
        figures[:, Metric.REACH] += first - second
        if barrier.area > barrier.convex_hull.area / 2:  # The hull of a ring of walls says nothing.
            figures[:, Metric.CUT_OFF] = hull.holds(np.array(goals)).any(axis=0)
    return figures


@lru_cache(maxsize=4)
def _fine_grid(table: Table) -> Grid:
    """Returns the grid on which the sides' ground is looked up."""
    return Grid(table, Grid.for_table(table).step / 2)


def _estimate_lead(
    shape: Shape, piece: Piece, poses: Poses, sides: Sequence[Shape], grid: Grid
) -> Array:
    """Returns how many points more of the first side's ground than of the second's the shape covers."""
    if not len(spots := _spread_spots(shape)):
        return np.zeros(len(poses))
    x, y = poses.transform_points(spots - (piece.x, piece.y))
    (rows, columns), (left, top) = grid.shape, grid.points[0] - 1.5 * grid.step
    column = ((x - left) / grid.step).astype(int).clip(0, columns + 1)
    row = ((y - top) / grid.step).astype(int).clip(0, rows + 1)
    leads = _map_leads(sides, grid).take(row * (columns + 2) + column)
    return np.asarray(shape.area * leads.mean(axis=0))


@lru_cache(maxsize=256)
def _spread_spots(shape: Shape) -> Array:
    """Returns points that are spread evenly over the shape."""
    if shape.is_empty:
        return np.empty((0, 2))
    corner, first, _, second = shapely.get_coordinates(shapely.oriented_envelope(shape))[:4]
    spots: Array = corner + _SPOTS @ np.array([first - corner, second - corner])
    return spots[shapely.contains_xy(shape, *spots.T)]


@lru_cache(maxsize=8)
def _map_leads(sides: tuple[Shape, ...], grid: Grid) -> Array:
    """Returns what a square inch of each cell adds to the first side's lead, with a border of zeros."""
    first, second = (
        100 * shapely.contains_xy(side, *grid.points.T) / (side.area or 1) for side in sides
    )
    return np.pad((first - second).reshape(grid.shape), 1)


def _estimate_detours(hull: Silhouette, poses: Poses, zone: Shape, goals: Points) -> Array:
    """Returns the inches that going round the hull adds to the mean walk from a zone to the goals."""
    ends = np.array(goals)
    aside = hull.measure_overlap(_list_walks(zone, goals))
    # A walk can set out from further along the zone, so it bends only on the goal's side of the hull.
    ahead = np.hypot(ends[:, :1] - poses.x, ends[:, 1:] - poses.y) / 2
    return np.asarray((np.hypot(ahead, aside) - ahead).mean(axis=0))


@lru_cache(maxsize=8)
def _list_walks(zone: Shape, goals: Points) -> Lines:
    """Returns the straight line from each goal to the zone."""
    ends = np.array(goals)
    return Lines.between(ends, nearest_on(zone, ends) if zone else ends)
