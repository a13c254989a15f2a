"""Ruined blocks: alone, or round a building, a bunker or a barricade.

Each lies about the origin with its front to the north, and fills a plot of the given sides.
"""

from collections.abc import Iterable
from random import Random

from terrain_editor.editing.courses import wall_along
from terrain_editor.library.pieces.builder import build_part_with_details
from terrain_editor.library.pieces.varieties import part_of, with_kind_defaults
from terrain_editor.model import Kind, Part, Points, Variety
from terrain_editor.model.base.geometry import as_points, rectangle

_ALLEY = 1.5
_STREET = 4.0


def build_ruined_block(ruin: Variety, width: float, depth: float, chance: Random) -> list[Part]:
    """Returns two or three ruins with alleys between: side by side, or round a courtyard."""
    width, depth, side = round(width), round(depth), chance.choice((1, -1))
    long = round((width - _ALLEY) * chance.uniform(0.45, 0.6))
    short, front = width - _ALLEY - long, round((depth - _ALLEY) * chance.uniform(0.4, 0.6))
    whole_side = _plot(width, depth, side, 1, long, depth)
    arm = round(depth * 0.4)
    plans = [
        [
            whole_side,
            _plot(width, depth, -side, -1, short, front),
            _plot(width, depth, -side, 1, short, depth - _ALLEY - front),
        ],
        [whole_side, _plot(width, depth, -side, chance.choice((1, -1)), short, depth - 2)],
        [
            _corner_plot(width, depth, side, arm),
            _plot(width, depth, -side, -1, width - arm - 2 * _ALLEY, depth - arm - _ALLEY),
        ],
    ]
    return _build_ruins(ruin, chance.choice(plans), chance)


def build_among_ruins(
    variety: Variety, ruin: Variety, width: float, depth: float, chance: Random
) -> list[Part]:
    """Returns a piece and its ruins: a wall bars the street between two, a large building adjoins
    one, and anything smaller stands in the angle of one.
    """
    width, depth, side = round(width * 1.1), round(depth), chance.choice((1, -1))
    variety = with_kind_defaults(variety)
    if variety.kind is Kind.OBSTACLE:
        wide: float = round((width + 1 - _STREET) * chance.uniform(0.5, 0.6))
        narrow, width = width + 1 - _STREET - wide, width + 1
        plots = [
            _plot(width, depth, side, -1, wide, depth),
            _plot(width, depth, -side, -1, narrow, depth - chance.choice((0, 2, 3))),
        ]
        y = 1.5 - depth / 2
        ends = [(side * (width / 2 - wide), y), (side * (narrow - width / 2), y)]
        return [wall_along(part_of(variety), ends), *_build_ruins(ruin, plots, chance)]
    if variety.size and variety.size[1] >= 10:
        wide = round(width * 0.5)
        deep: float = wide if variety.proportion == 1 else depth
        own = _plot(width, depth, -side, -1, wide, deep)
        plot = _plot(width, depth, side, 1, width - wide - _ALLEY, depth - chance.choice((0, 1, 2)))
    else:
        arm = round(depth * 0.4)
        deep = depth - arm - _ALLEY
        wide = min(width - arm - _ALLEY, round(deep / (variety.proportion or 0.7)))
        own = _plot(
            width, depth, -side, -1, wide, min(deep, round(wide * (variety.proportion or 1)))
        )
        plot = _corner_plot(width, depth, side, arm)
    return [*build_part_with_details(variety, own, chance), *_build_ruins(ruin, [plot], chance)]


def _plot(width: float, depth: float, east: int, south: int, wide: float, deep: float) -> Points:
    """Returns a rectangle `wide` by `deep` in the corner of the block that the two signs pick."""
    return rectangle(wide, deep, (east * (width - wide) / 2, south * (depth - deep) / 2))


def _corner_plot(width: float, depth: float, east: int, arm: float) -> Points:
    """Returns an L that is `arm` thick, along the back of the block and one of its sides."""
    x, y = width / 2, depth / 2
    corners = [(x, y), (-x, y), (-x, y - arm), (x - arm, y - arm), (x - arm, -y), (x, -y)]
    return as_points([(east * across, down) for across, down in corners])


def _build_ruins(ruin: Variety, plots: Iterable[Points], chance: Random) -> list[Part]:
    """Returns a ruin on each plot, with the walls that still stand."""
    full = with_kind_defaults(ruin)
    return [part for plot in plots for part in build_part_with_details(full, plot, chance)]
