"""A unit in ranks as one rectangle, and where it gets by going ahead, turning once, and going on."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.analysis.movement.costs import PricedGround
from terrain_editor.analysis.movement.fitting import SLACK
from terrain_editor.model import Model, Point
from terrain_editor.model.base.geometry import (
    Array,
    Shape,
    as_points,
    close_gaps,
    edges_of,
    polygons_in,
    rotate_and_move,
)

_edges_of = lru_cache(maxsize=32)(edges_of)
_HALVINGS = 14
_NOTCH = 0.3  # The lanes that are tried leave notches between them, up to twice this wide.


def heading_of(angles: Array | float) -> Array:
    """Returns the unit vectors in which blocks at these angles face."""
    radians = np.radians(angles)
    headings = np.empty((*np.shape(radians), 2))
    headings[..., 0], headings[..., 1] = np.sin(radians), -np.cos(radians)
    return headings


class Block(NamedTuple):
    """The rectangle round a unit in ranks. At an angle of 0 it faces north."""

    centre: Point
    angle: float
    width: float
    depth: float

    @property
    def front_corners(self) -> tuple[Point, Point]:
        """Returns its left and its right front corner."""
        front = [(side * self.width / 2, -self.depth / 2) for side in (-1, 1)]
        left, right = as_points(rotate_and_move(front, self.centre, self.angle))
        return left, right

    def faced(self, quarter_turns: int) -> "Block":
        """Returns the same rectangle with another of its sides as the front."""
        sides = (self.depth, self.width) if quarter_turns % 2 else (self.width, self.depth)
        return Block(self.centre, self.angle + 90 * quarter_turns, *sides)

    def shift_by_turning(self, turns: Array, is_wheel: bool, angle: Array | float) -> Array:
        """Returns how far the centre moves in each turn from `angle`, clockwise in degrees."""
        side = np.sign(turns)[..., None] * self.width / 2

        def to_corner(angles: Array) -> Array:
            return np.asarray(heading_of(angles) * self.depth / 2 + heading_of(angles + 90) * side)

        return (to_corner(angle + 0 * turns) - to_corner(angle + turns)) * is_wheel

    def shapes_at(
        self, centres: Array, angles: Array, runs: Array | float = 0, inset: float = 0
    ) -> Array:
        """Returns an array of its outlines in these poses, each lengthened by a run ahead."""
        ahead, right = heading_of(angles), heading_of(angles + 90) * (self.width / 2 - inset)
        back = centres - ahead * (self.depth / 2 - inset)
        front = centres + ahead * np.reshape(self.depth / 2 - inset + runs, (-1, 1))
        corners = np.stack([back - right, front - right, front + right, back + right], axis=1)
        return np.asarray(shapely.polygons(corners))

    @property
    def shape(self) -> Shape:
        outline: Shape = self.shapes_at(np.array([self.centre]), np.array([self.angle]))[0]
        return outline


def block_of(models: Sequence[Model]) -> Block:
    """Returns the rectangle round some models, which faces as the first of them does."""
    angle = models[0].angle
    corners = shapely.get_coordinates([model.footprint for model in models])
    own = rotate_and_move(corners, (0, 0), -angle)
    low, high = own.min(axis=0), own.max(axis=0)
    [(x, y)] = rotate_and_move((low + high) / 2, (0, 0), angle).tolist()
    return Block((x, y), angle, *(high - low).tolist())


class Obstacles(NamedTuple):
    """What is in a block's way."""

    terrain: Shape
    """It must be clear of this throughout a turn."""
    units: Shape
    """A rear corner may swing through these, or off the table, if the turn ends clear of them."""
    slow: Sequence[PricedGround]


class Manoeuvres:
    """A block's moves for each of some first runs (rows) and some turns after them (columns).

    The turns are in degrees clockwise. They rise, pass through 0, and are close enough together
    that nothing fits between two of them.
    """

    def __init__(
        self, block: Block, obstacles: Obstacles, is_wheel: bool, firsts: Array, turns: Array
    ) -> None:
        self._block, self._size = block, (len(firsts), len(turns))
        after_first = block.centre + firsts[:, None, None] * heading_of(block.angle)
        centres = after_first + block.shift_by_turning(turns, is_wheel, block.angle)
        # The pose at the start comes last, since the first runs set out from it.
        self.centres = np.vstack([centres.reshape(-1, 2), block.centre])
        self.angles = np.append(np.tile(block.angle + turns, len(firsts)), block.angle)
        self._slow = [(self._find_stretches(shape), price) for shape, price in obstacles.slow]
        to_terrain, to_units = map(self.measure_runs_to, obstacles[:2])
        self._clear_runs = np.minimum(to_terrain, to_units)

        is_clear, middle = self._as_grid(to_terrain) > -SLACK, int(np.searchsorted(turns, 0))
        for outward in (is_clear[:, middle:], is_clear[:, middle::-1]):
            np.logical_and.accumulate(outward, axis=1, out=outward)
        is_clear &= self._as_grid(to_units) > -SLACK
        is_clear &= (firsts <= self._clear_runs[-1] + SLACK)[:, None]
        first_costs = self._price_runs(firsts, slice(-1, None))
        rates = self._as_grid(self._price_runs(np.full(len(self.angles), SLACK)) / SLACK)
        wheels = (
            is_wheel * block.width * np.radians(abs(turns)) * np.maximum(rates, rates[:, [middle]])
        )
        self._spent = np.append(np.where(is_clear, first_costs[:, None] + wheels, np.inf), 0)

    def price_contact(self, shape: Shape) -> Array:
        """Returns what each manoeuvre costs until the block touches `shape`; infinity if it never does."""
        runs = np.maximum(self.measure_runs_to(shape), 0)
        is_reached = np.isfinite(runs) & (runs <= self._clear_runs + SLACK)
        costs = self._spent + self._price_runs(np.where(is_reached, runs, 0))
        return self._as_grid(np.where(is_reached, costs, np.inf))

    def list_runs(self, budget: float) -> Array:
        """Returns how far the block goes on from each pose for `budget` in all; NaN if it has no such pose."""
        left = np.maximum(budget - self._spent, 0)
        least, most = np.zeros_like(left), left
        for _ in range(_HALVINGS if self._slow else 0):
            middle = (least + most) / 2
            is_dear = self._price_runs(middle) > left
            least, most = np.where(is_dear, least, middle), np.where(is_dear, middle, most)
        runs = np.minimum(most, np.maximum(self._clear_runs, 0))
        return np.where(self._spent <= budget, runs, np.nan)

    def ground_within(self, budget: float) -> Shape:
        """Returns all the ground that the block can cover for `budget`."""
        runs = self.list_runs(budget)
        [made] = np.isfinite(runs).nonzero()
        lanes = self._block.shapes_at(self.centres[made], self.angles[made], runs[made])
        ground: Shape = shapely.Polygon()
        # Most later turns add nothing to the first, and a test for that is quicker than a union.
        rows = made // self._size[1]
        for batch in (lanes[rows == 0], lanes[(rows % 4 == 0) & (rows > 0)], lanes[rows % 4 > 0]):
            shapely.prepare(roughly := ground.buffer(_NOTCH / 2, 1))
            new = batch[~shapely.contains_properly(roughly, batch)]
            ground = close_gaps(shapely.union_all([ground, *new]), _NOTCH, 1).simplify(SLACK)
        return ground

    def measure_runs_to(self, shape: Shape) -> Array:
        """Returns how far the block goes from each pose to meet `shape`. It is under 0 if it overlaps."""
        nearest, furthest = self._measure_edges(_edges_of(shape))
        half = self._block.depth / 2
        return np.asarray(
            np.where(furthest > SLACK - half, nearest - half, np.inf).min(axis=1, initial=np.inf)
        )

    def _measure_edges(self, edges: Array) -> tuple[Array, Array]:
        """Returns how far ahead of each pose (rows) each edge (columns) enters and leaves its lane."""

        def project(axes: Array) -> Array:
            """Returns the edges' two ends along each pose's axis, from the pose's centre."""
            offsets = (self.centres * axes).sum(axis=1, keepdims=True)
            return np.asarray(axes @ edges.transpose(1, 2, 0) - offsets, np.float32)

        (x, to_x), (y, to_y) = (
            project(heading_of(self.angles + 90)),
            project(heading_of(self.angles)),
        )
        half, across = self._block.width / 2 - SLACK, to_x - x
        is_in_lane = (np.minimum(x, to_x) < half) & (np.maximum(x, to_x) > -half)
        across[across == 0] = 1e-9
        first, second = (
            y + (to_y - y) * np.clip((side - x) / across, 0, 1) for side in (-half, half)
        )
        return (
            np.where(is_in_lane, np.minimum(first, second), np.inf),
            np.where(is_in_lane, np.maximum(first, second), -np.inf),
        )

    def _find_stretches(self, ground: Shape) -> tuple[Array, Array]:
        """Returns where each pose's run begins and ends to touch each patch, with no stretch twice."""
        spans = [self._measure_edges(edges_of(patch)) for patch in polygons_in(ground)]
        half, none = self._block.depth / 2, np.zeros(len(self.angles))
        begins = np.column_stack([none, *(near.min(axis=1) - half for near, _ in spans)])
        ends = np.column_stack([none, *(far.max(axis=1) + half for _, far in spans)])
        order = begins.argsort(axis=1)
        begins, ends = (
            np.maximum(np.take_along_axis(at, order, axis=1), 0) for at in (begins, ends)
        )
        ends = np.maximum.accumulate(ends, axis=1)
        begins[:, 1:] = np.maximum(begins[:, 1:], ends[:, :-1])
        return begins, ends

    def _price_runs(self, runs: Array, poses: slice = slice(None)) -> Array:
        """Returns what a run of each length costs from its pose."""
        costs = runs.astype(float)
        for (begins, ends), price in self._slow:
            inside = np.minimum(ends[poses], runs[:, None]) - begins[poses]
            costs += price * np.maximum(inside, 0).sum(axis=1)
        return costs

    def _as_grid(self, values: Array) -> Array:
        """Returns a value for each pose as rows of first runs and columns of turns."""
        return values[:-1].reshape(self._size)
