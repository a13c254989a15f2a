"""The search for the cheapest paths through a graph: Dijkstra's, or A* when it is given estimates.

Nodes are numbered from 0. A graph is a function that gives the steps out of a node, so a large one
is worked out only as far as the search goes.
"""

import math
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import lru_cache
from heapq import heapify, heappop, heappush

import numpy as np
from numpy.typing import NDArray

from terrain_editor.model import Value
from terrain_editor.model.base.geometry import Array

Step = tuple[int, float]
"""The node that a step leads to, and what the step costs. No cost is negative; infinity bars it."""
_NO_NODE = -1


class ShortestPaths(Value, frozen=True):
    """What a search has found."""

    costs: list[float]
    """The least cost found to each node, or infinity. All are final if the search ran to its end."""
    previous: list[int]
    """For each node, the one before it on its path."""
    goal: int | None
    """The goal at which the search stopped, if it reached one."""

    @property
    def path_to_goal(self) -> list[int]:
        """Returns the nodes from a start to the goal, with both; none if no goal was reached."""
        path = []
        node = _NO_NODE if self.goal is None else self.goal
        while node != _NO_NODE:
            path.append(node)
            node = self.previous[node]
        return path[::-1]


def find_shortest_paths(
    node_count: int,
    steps_from: Callable[[int], Iterable[Step]],
    starts: Mapping[int, float],
    goals: Container[int] = (),
    estimates: Sequence[float] | None = None,
    limit: float = math.inf,
) -> ShortestPaths:
    """Searches outward from `starts`, which gives the cost of starting at each of those nodes.

    It stops at the cheapest of the `goals`, or when every path left would cost more than `limit`.
    `estimates` guesses the cost from each node to a goal, which speeds the search. The path is
    still the cheapest if no step lowers the guess by more than it costs, as with straight distance.
    """
    estimates = estimates or [0.0] * node_count
    costs, previous = [math.inf] * node_count, [_NO_NODE] * node_count
    is_settled = [False] * node_count
    for node, cost in starts.items():
        costs[node] = cost
    queue = [(cost + estimates[node], node) for node, cost in starts.items() if cost < math.inf]
    heapify(queue)
    while queue and queue[0][0] <= limit:
        _, node = heappop(queue)
        if is_settled[node]:
            continue
        if node in goals:
            return ShortestPaths(costs, previous, node)
        is_settled[node] = True
        cost_so_far = costs[node]
        for neighbour, step_cost in steps_from(node):
            cost = cost_so_far + step_cost
            if cost < costs[neighbour] and not is_settled[neighbour]:
                costs[neighbour], previous[neighbour] = cost, node
                heappush(queue, (cost + estimates[neighbour], neighbour))
    return ShortestPaths(costs, previous, None)


def grid_graph(costs: Array, spacing: float) -> Callable[[int], Iterable[Step]]:
    """Returns the `steps_from` of a grid in which each cell is joined to the eight round it.

    `costs` has the grid's rows and columns, whose cells are numbered row by row and lie `spacing`
    apart. A step costs its length times the cost of the cell that it enters, which may be infinite.
    """
    neighbours, lengths = _grid_neighbours(*costs.shape)
    step_costs = costs.ravel()[neighbours] * lengths * spacing
    return lambda cell: zip(neighbours[cell].tolist(), step_costs[cell].tolist(), strict=True)


@lru_cache(maxsize=4)
def _grid_neighbours(rows: int, columns: int) -> tuple[NDArray[np.intp], Array]:
    """Returns the numbers of the eight cells round each cell, and their distances in cells.

    A step off the grid leads back to the cell itself, which is never worth taking.
    """
    down, across = np.array([(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y]).T
    cells = np.arange(rows * columns)[:, None]
    row, column = cells // columns + down, cells % columns + across
    is_on_grid = (row >= 0) & (row < rows) & (column >= 0) & (column < columns)
    return np.where(is_on_grid, row * columns + column, cells), np.hypot(down, across)
