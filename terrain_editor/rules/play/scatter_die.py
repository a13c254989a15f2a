"""The scatter die: a Hit, or an arrow. Directions are degrees clockwise from the east."""

from collections.abc import Callable

from terrain_editor.model import Layout
from terrain_editor.rules.play.dice import chance_for
from terrain_editor.rules.play.prompts import Adjustment

LEAST_HIT = 5
"""On a D6 that stands in for it."""
_COMPASS = "east south-east south south-west west north-west north north-east"


def compass_point(degrees: float) -> str:
    """Returns the nearest of the eight compass points to a direction, such as "south-east"."""
    return _COMPASS.split()[round(degrees / 45) % 8]


def real_arrow_adjustment(hour: int, point: Callable[[int], Layout]) -> Adjustment:
    """Returns the control for where a real die points, as an hour with 12 to the north. 0 is no die."""
    names = ("Roll it for me", *map(_hour_name, range(1, 13)))
    return Adjustment("A real arrow points", hour, 0, 12, lambda to: point(int(to)), names=names)


def resolve_direction(layout: Layout, hour: int) -> float:
    """Returns the direction of a real die's arrow, given as an hour; or a random one for hour 0."""
    return _hour_direction(hour) if hour else chance_for(layout, "direction").uniform(0, 360)


def _hour_direction(hour: int) -> float:
    """Returns the direction of an hour on a clock face, in degrees clockwise from the east."""
    return 30 * (hour - 3)


def _hour_name(hour: int) -> str:
    """Returns words such as "3 o'clock (east)"."""
    edge = "" if hour % 3 else f" ({compass_point(_hour_direction(hour))})"
    return f"{hour} o'clock{edge}"
