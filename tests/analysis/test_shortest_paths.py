import math
from itertools import pairwise

import numpy as np
import pytest

from terrain_editor.analysis.movement.shortest_paths import find_shortest_paths, grid_graph


def costs_between_all(step_costs):
    """Floyd and Warshall's method, which shares nothing with the search."""
    costs = step_costs.copy()
    np.fill_diagonal(costs, 0)
    for via in range(len(costs)):
        costs = np.minimum(costs, costs[:, [via]] + costs[[via]])
    return costs


@pytest.mark.parametrize("seed", range(10))
def test_costs_from_several_starts_agree_with_trying_every_node_between(seed):
    chance = np.random.default_rng(seed)
    step_costs = np.where(chance.random((20, 20)) < 0.1, chance.integers(0, 9, (20, 20)), math.inf)
    starts = {0: 0, 1: 2.5, 2: math.inf}
    paths = find_shortest_paths(20, lambda node: enumerate(step_costs[node]), starts)
    expected = costs_between_all(step_costs)
    assert paths.costs == np.minimum(expected[0], expected[1] + 2.5).tolist()
    assert paths.path_to_goal == []


@pytest.mark.parametrize("columns", [1, 2, 7])
@pytest.mark.parametrize("seed", range(6))
def test_the_path_over_a_grid_is_the_cheapest_to_any_goal(seed, columns):
    count = 6 * columns
    costs = np.random.default_rng(seed).choice([math.inf, 1, 1, 1.8, 3], count)
    centres = 2.0 * np.array([divmod(cell, columns) for cell in range(count)])
    lengths = np.linalg.norm(centres[:, None] - centres, axis=2)
    step_costs = np.where((lengths > 0) & (lengths < 3), lengths, math.inf) * costs
    goals = [count - 1, count - columns]
    expected = costs_between_all(step_costs)[0, goals].min()

    graph = grid_graph(costs.reshape(6, columns), spacing=2)
    estimates = lengths[goals].min(axis=0).tolist()
    path = find_shortest_paths(count, graph, {0: 0}, goals, estimates).path_to_goal

    if expected == math.inf:
        assert path == []
    else:
        assert path[0] == 0
        assert path[-1] in goals
        assert sum(step_costs[step] for step in pairwise(path)) == pytest.approx(expected)


def test_a_goal_beyond_the_limit_is_not_reached():
    graph = grid_graph(np.ones((1, 5)), spacing=1)
    assert find_shortest_paths(5, graph, {0: 0}, {4}, limit=4).path_to_goal == [0, 1, 2, 3, 4]
    assert find_shortest_paths(5, graph, {0: 0}, {4}, limit=3.9).path_to_goal == []


def test_a_start_that_is_a_goal_is_a_path_of_one_node():
    assert find_shortest_paths(1, lambda _: (), {0: 0}, {0}).path_to_goal == [0]
