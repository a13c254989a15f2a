"""Costed walks, against a plain search of a fine grid."""

import math
from itertools import combinations, pairwise, product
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

SIDE, CELL, CELLS, FINER, STRIDE = 18, 0.05, 360, 2, 4
MARGIN = 8
TOUCHING = 0.98  # A base that overlaps by a fiftieth of an inch only touches.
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
            *(chance.uniform(1, 17) for _ in "xy"),
            chance.uniform(1, 7),
            chance.uniform(0.5, 3),
            kind,
            chance.uniform(0, 180),
            part,
        )
        for kind, part in [*SORTS, *chance.choices(SORTS, k=1)]
    ]
    edges = map(shapely.LineString, pairwise(shapely.box(0, 0, SIDE, SIDE).exterior.coords))
    shapes = [*map(footprint, pieces), *edges]
    if any(1.9 < first.distance(second) < 2.15 for first, second in combinations(shapes, 2)):
        return random_board(chance)  # No grid can tell whether the base fits through such a gap.
    return board(*pieces, table="18x18in").but(
        game=game.but(movement=game.movement.but(climbing=1))
    )


def survey(layout):
    """The rate and the height under a base of radius 1, at `FINER` points along each side of a cell."""
    axis = (np.arange(CELLS * FINER) / FINER + 0.5) * CELL
    x, y = np.meshgrid(axis, axis, indexing="ij")
    rates, heights = np.ones(x.shape, np.float32), np.zeros(x.shape, np.float32)
    for piece in layout.terrain:
        [part], cos, sin = (
            piece.parts,
            *(turn(math.radians(piece.angle)) for turn in (math.cos, math.sin)),
        )
        along, across = (
            (x - piece.x) * cos + (y - piece.y) * sin,
            (y - piece.y) * cos - (x - piece.x) * sin,
        )
        beyond = (
            np.maximum(abs(at) - half, 0)
            for at, half in zip((along, across), part.shape.bounds[2:], strict=True)
        )
        is_on = np.hypot(*beyond) < TOUCHING
        rates[is_on] = np.maximum(rates[is_on], RATES.get(part.ground, 1))
        heights[is_on] = np.maximum(heights[is_on], (part.sight is Sight.SOLID) * part.height)
    rates[np.maximum(abs(x - SIDE / 2), abs(y - SIDE / 2)) > SIDE / 2 - TOUCHING] = np.inf
    return rates, heights


def search_grid(layout, start):
    """The cost from a cell to every other by steps in 48 directions, and which cells are off any border."""
    rates, heights = (np.pad(values, MARGIN * FINER, "edge") for values in survey(layout))

    def sample(values, across, down):
        """The values at so many cells back from each cell."""
        x, y = (round((MARGIN - back) * FINER) for back in (across, down))
        return values[x::FINER, y::FINER][:CELLS, :CELLS]

    steps = {}
    for across, down in product(range(-STRIDE, STRIDE + 1), repeat=2):
        if math.gcd(across, down) == 1:
            shares = np.linspace(0, 1, 9)
            rate, height = (
                [sample(values, across * share, down * share) for share in shares]
                for values in (rates, heights)
            )
            run = np.trapezoid(rate, shares, axis=0) * CELL * math.hypot(across, down)
            steps[across, down] = (run + abs(np.diff(height, axis=0)).sum(axis=0)).astype(
                np.float32
            )
    costs, before = np.full((CELLS, CELLS), np.inf, np.float32), None
    costs[start] = 0
    while not np.array_equal(costs, before):
        before = costs.copy()
        for step, price in steps.items():
            np.minimum(costs, np.roll(costs, step, (0, 1)) + price, out=costs)
    # The product forgives a base that is a little way onto something high.
    around = [
        sample(np.minimum(rates, 9) + heights, *step)
        for step in product(range(-MARGIN, MARGIN + 1, 2), repeat=2)
    ]
    return costs, np.ptp(around, axis=0) == 0


@pytest.mark.sweep
def test_walks_and_regions_agree_with_a_fine_grid_to_two_percent(seeds):
    for seed in seeds(20, quick=1):
        chance = Random(seed)
        layout = random_board(chance)
        free = (
            cell
            for cell in iter(
                lambda chance=chance: (chance.randrange(30, 330), chance.randrange(30, 330)), None
            )
            if all(
                footprint(piece).distance(shapely.Point((np.array(cell) + 0.5) * CELL)) > 1.3
                for piece in layout.terrain[2:]
            )
        )
        start = next(free)
        costs, is_plain = search_grid(layout, start)
        layout = with_unit(layout, 1, tuple((np.array(start) + 0.5) * CELL), INCH, move=10)
        [model], [mover] = layout.models, list_movers(layout, layout.models)
        reached = region(layout, "Move")
        for cell in chance.sample(np.argwhere(is_plain & (costs > 6) & (costs < 27)).tolist(), 25):
            at, wanted = (np.array(cell) + 0.5) * CELL, float(costs[tuple(cell)])
            assert mover.trace([model.at(at)], ORDINARY)[0].cost == pytest.approx(
                wanted, rel=0.02
            ), seed
            if wanted < 10 / 1.02:
                assert reached.contains(shapely.Point(at)), seed
        in_reach = shapely.multipoints((np.argwhere(costs < 10 * 1.02) + 0.5) * CELL)
        rim = shapely.points(shapely.get_coordinates(reached))
        assert (
            shapely.STRtree(shapely.get_parts(in_reach))
            .query_nearest(rim, return_distance=True)[1]
            .max()
            < 1.3
        ), seed
