"""Gives sizes as someone at a shelf thinks of them: `about 10 in`, and never quarters of an inch."""

from collections.abc import Sequence
from statistics import fmean

from terrain_editor.model.base.units import Units

_PLAINLY_LARGER = 1.25  # How many times the size of one group of pieces another must be.
_NEAR_ENOUGH = 0.15  # The share of a round size by which a piece may differ from it.
_FIVES_FROM = 12.5  # Centimetres, from which a size is given to the nearest five.


def round_size(inches: float, units: Units) -> float:
    """Returns a size in these units, as a round number that is never 0."""
    size = inches / units.inches
    if units.name == "cm" and size >= _FIVES_FROM:
        return 5 * int(size / 5 + 0.5)
    if units.name == "H" and size < 2:
        return max(1, int(2 * size + 0.5)) / 2
    return max(1, int(size + 0.5))


def round_size_text(inches: float, units: Units) -> str:
    """Returns a size as a round number with its unit, such as `25 cm`."""
    return f"{round_size(inches, units):g}{units.suffix}".replace(" ", "\N{NO-BREAK SPACE}")


def describe_sizes(sizes: Sequence[float], units: Units, may_count: bool = True) -> str:
    """Returns what follows a count of things, such as `, about 10 in` or `, 7 to 12 in`.

    Two clear sizes are each counted, as `: 2 about 8 in, 2 about 12 in`, if `may_count`.
    """
    ordered = sorted(sizes)
    if _are_alike(ordered, units):
        return f", {_about(ordered, units)}"
    split = max(range(1, len(ordered)), key=lambda index: ordered[index] / ordered[index - 1])
    groups = ordered[:split], ordered[split:]
    is_plain = fmean(groups[1]) >= _PLAINLY_LARGER * fmean(groups[0])
    if may_count and is_plain and all(_are_alike(group, units) for group in groups):
        return ": " + ", ".join(
            f"{len(group)}\N{NO-BREAK SPACE}{_about(group, units)}" for group in groups
        )
    least = f"{round_size(ordered[0], units):g} to ".replace(" ", "\N{NO-BREAK SPACE}")
    return f", {least}{round_size_text(ordered[-1], units)}"


def _about(sizes: Sequence[float], units: Units) -> str:
    """Returns the one round size that stands for all of these."""
    return f"about\N{NO-BREAK SPACE}{round_size_text(fmean(sizes), units)}"


def _are_alike(sizes: Sequence[float], units: Units) -> bool:
    """Tells whether one round size is near enough to all of these."""
    usual = round_size(fmean(sizes), units)
    return all(
        round_size(size, units) == usual or abs(size / units.inches - usual) <= _NEAR_ENOUGH * usual
        for size in sizes
    )
