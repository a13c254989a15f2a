"""Spaces the lines of the grid, so that each is at a round number in the board's own unit."""

import math

from terrain_editor.model import Corner, Edge, Layout, Point
from terrain_editor.model.base.units import Units

_FOOT = 12
_MAIN_STEPS = {"in": (12,), "cm": (30,), "H": (2, 5, 10, 20)}
_FINE_STEPS = {"in": 1, "cm": 2, "H": 0.5}


def grid_step(units: Units) -> float:
    """Returns the inches between the grid's main lines, which are about a foot apart."""
    steps = (step * units.inches for step in _MAIN_STEPS[units.name])
    return min(steps, key=lambda inches: abs(inches - _FOOT))


def fine_grid_step(units: Units) -> float:
    """Returns the inches between the faint lines that show when the table is seen from near."""
    return _FINE_STEPS[units.name] * units.inches


def grid_edges(layout: Layout) -> tuple[Edge, Edge]:
    """Returns the edges from which the grid is counted: west or east, and north or south."""
    return (layout.measured_from or Corner.NORTH_WEST).edges


def list_grid_lines(layout: Layout, step: float) -> list[tuple[Point, Point]]:
    """Returns the ends of each line across the table, both ways and `step` inches apart."""
    table = layout.table
    xs, ys = (
        [table.coordinate(edge, line * step) for line in range(1, math.ceil((side - 0.01) / step))]
        for edge, side in zip(grid_edges(layout), (table.width, table.depth), strict=True)
    )
    return [*(((x, 0), (x, table.depth)) for x in xs), *(((0, y), (table.width, y)) for y in ys)]
