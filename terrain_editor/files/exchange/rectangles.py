"""Covers any outline with rectangles, for a program that has only blocks."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.model import Point
from terrain_editor.model.base.geometry import Shape, bearing, edges_of, lines_in, rotate_and_move

_STRIP = 0.4  # The steps in which a slanting side is followed.
_MOST_STRIPS = 40
_SLACK = 0.03


class Rectangle(NamedTuple):
    """A rectangle on the table, at any angle."""

    centre: Point
    width: float
    depth: float
    angle: float
    """Degrees clockwise."""


def split_into_rectangles(shape: Shape) -> Iterator[Rectangle]:
    """Yields rectangles that cover a shape: exactly if its corners are square, or else in strips."""
    edges = edges_of(shape.simplify(_SLACK))
    angle = bearing(*edges[np.linalg.norm(edges[:, 1] - edges[:, 0], axis=1).argmax()].tolist())
    square = shapely.transform(shape, lambda points: rotate_and_move(points, (0, 0), -angle))
    left, _, right, _ = square.bounds
    for top, bottom in pairwise(_find_cuts(square)):
        middle = (top + bottom) / 2
        across = square.intersection(shapely.LineString([(left - 1, middle), (right + 1, middle)]))
        for start, _, end, _ in (line.bounds for line in lines_in(across)):
            [(x, y)] = rotate_and_move([((start + end) / 2, middle)], (0, 0), angle).tolist()
            yield Rectangle((x, y), end - start, bottom - top, angle % 360)


def _find_cuts(shape: Shape) -> list[float]:
    """Returns the y values between which a shape is cut into level strips, from top to bottom."""
    _, top, _, bottom = shape.bounds
    edges = edges_of(shape.simplify(_SLACK))
    if (np.abs(edges[:, 1] - edges[:, 0]).min(axis=1) > _SLACK).any():
        count = min(_MOST_STRIPS, max(2, round((bottom - top) / _STRIP)))
        return [float(level) for level in np.linspace(top, bottom, count + 1)]
    levels = np.unique(edges[..., 1])
    return [*levels[np.diff(levels, prepend=-np.inf) > _SLACK][:-1].tolist(), bottom]
