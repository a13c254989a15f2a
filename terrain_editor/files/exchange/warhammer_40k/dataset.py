"""The `wh40kdc` package's data."""

from functools import cache
from typing import Any

from terrain_editor.model import Points
from terrain_editor.model.base.geometry import as_points

DataRecord = dict[str, Any]
"""One entry of the package's data, as plain values."""


@cache
def dataset() -> Any:
    """Returns all of the package's data, which is loaded on first use."""
    from wh40kdc import Dataset  # Slow to load.

    return Dataset.embedded()


def read_points(vertices: list[DataRecord]) -> Points:
    """Returns the package's vertices as points."""
    return as_points([(vertex["x"], vertex["y"]) for vertex in vertices])
