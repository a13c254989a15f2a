"""Costed walks, against a plain search of a fine grid."""

import math
from itertools import product
from random import Random

import numpy as np
import pytest
import shapely

from terrain_editor.analysis.armies.moves.movers import list_movers
from terrain_editor.analysis.movement.costs import ORDINARY
from terrain_editor.library.games import builtin_game
from terrain_editor.model import Ground, Sight
from tests.armies import INCH, region, with_unit
from tests.boards import block, board, footprint

SIDE, CELL, STRIDE = 24, 0.1, 4
SORTS = [
    ("rough", {"ground": Ground.DIFFICULT}),
    ("rough", {"ground": Ground.VERY_DIFFICULT}),
    ("lake", {"ground": Ground.IMPASSABLE}),
    ("building", {"ground": Ground.OPEN, "sight": Sight.SOLID, "height": 2.5}),
]
RATES = {Ground.DIFFICULT: 2, Ground.VERY_DIFFICULT: 4, Ground.IMPASSABLE: math.inf}


def random_board(chance):
    """Half and quarter speed, water and buildings to climb, which may overlap."""
    game = builtin_game("classic")
    pieces = [
        block(
            *(chance.uniform(2, 22) for _ in "xy"),
            chance.uniform(1, 9),
            chance.uniform(1, 4),
            kind,
            chance.uniform(0, 180),
            part,
        )
        for kind, part in [*SORTS, *chance.choices(SORTS, k=2)]
    ]
    return board(*pieces, table="24x24in").but(
        game=game.but(movement=game.movement.but(climbing=1))
    )


def search_grid(layout, start):
    """The cost from a cell to every other, for a base of radius 1, by steps in 48 directions."""
    axis = (np.arange(round(SIDE / CELL)) + 0.5) * CELL
    cells = shapely.points(*np.meshgrid(axis, axis, indexing="ij"))
    rates, heights = np.ones(cells.shape), np.zeros(cells.shape)
    for piece in layout.terrain:
        [part], is_on = piece.parts, shapely.dwithin(footprint(piece), cells, 0.98)
        rates[is_on] = np.maximum(rates[is_on], RATES.get(part.ground, 1))
        heights[is_on] += (part.sight is Sight.SOLID) * part.height * (heights[is_on] == 0)
    rates[shapely.dwithin(layout.table.shape.boundary, cells, 0.98)] = np.inf

    def shifted(values, across, down):
        return np.roll(values, (round(across), round(down)), (0, 1))

    steps = {}
    for across, down in product(range(-STRIDE, STRIDE + 1), repeat=2):
        if math.gcd(across, down) == 1:
            shares = (np.arange(8) + 0.5) / 8
            rate = np.mean(
                [shifted(rates, across * share, down * share) for share in shares], axis=0
            )
            climb = abs(heights - shifted(heights, across, down))
            steps[across, down] = (rate * CELL * math.hypot(across, down) + climb).astype(
                np.float32
            )
    costs, before = np.full(cells.shape, np.inf, np.float32), None
    costs[start] = 0
    while not np.array_equal(costs, before):
        before = costs.copy()
        for step, price in steps.items():
            np.minimum(costs, shifted(costs, *step) + price, out=costs)
    # A cell by a border may be on its other side, for a method that knows the border exactly.
    around = [
        shifted(np.minimum(rates, 9) + heights, *step) for step in product((-3, 0, 3), repeat=2)
    ]
    return costs, np.ptp(around, axis=0) == 0


@pytest.mark.sweep
def test_walks_and_regions_agree_with_a_fine_grid_to_two_percent(seeds):
    for seed in seeds(30, quick=2):
        chance = Random(seed)
        layout = random_board(chance)
        free = (
            cell
            for cell in iter(
                lambda chance=chance: (chance.randrange(15, 225), chance.randrange(15, 225)), None
            )
            if all(
                footprint(piece).distance(shapely.Point((np.array(cell) + 0.5) * CELL)) > 1.3
                for piece in layout.terrain[2:]
            )
        )
        start = next(free)
        costs, is_plain = search_grid(layout, start)
        layout = with_unit(layout, 1, tuple((np.array(start) + 0.5) * CELL), INCH, move=14)
        [model], [mover] = layout.models, list_movers(layout, layout.models)
        reached = region(layout, "Move")
        for cell in chance.sample(np.argwhere(is_plain & (costs > 8) & (costs < 60)).tolist(), 25):
            at, wanted = (np.array(cell) + 0.5) * CELL, float(costs[tuple(cell)])
            assert mover.trace([model.at(at)], ORDINARY)[0].cost == pytest.approx(
                wanted, rel=0.02
            ), seed
            if wanted < 14 / 1.02:
                assert reached.contains(shapely.Point(at)), seed
        in_reach = shapely.multipoints((np.argwhere(costs < 14 * 1.02) + 0.5) * CELL)
        rim = shapely.points(shapely.get_coordinates(reached))
        assert (
            shapely.STRtree(shapely.get_parts(in_reach))
            .query_nearest(rim, return_distance=True)[1]
            .max()
            < 1.3
        ), seed
