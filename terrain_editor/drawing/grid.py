"""Spaces the lines of the grid, so that each is at a round number in the board's own unit."""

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
