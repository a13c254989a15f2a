"""Plain operations on arrays of pixels."""

from functools import reduce
from typing import TypeVar

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

Pixels = NDArray[np.uint8]
"""Rows of pixels, each with its red, green and blue."""
Mask = NDArray[np.bool_]
Field = NDArray[np.float32]
T = TypeVar("T", bound=np.generic)


def _list_shifts(values: NDArray[T], reach: int, axis: int) -> list[NDArray[T]]:
    """Returns an array shifted along an axis by each step up to `reach` either way."""
    padding = [(reach, reach) if other == axis else (0, 0) for other in range(values.ndim)]
    padded = np.pad(values, padding, "edge")
    before = (slice(None),) * axis
    return [padded[*before, at : at + values.shape[axis]] for at in range(2 * reach + 1)]


def remove_lines(pixels: Pixels, reach: int) -> Pixels:
    """Returns a picture without whatever is up to `reach` pixels thin. Edges stay sharp.

    It takes the median along rows and then along columns, by sorting whole shifted pictures.
    """
    for axis in (0, 1):
        shifts = _list_shifts(pixels, reach, axis)
        for settled in range(reach + 1):
            for at in range(2 * reach, settled, -1):
                pair = shifts[at - 1], shifts[at]
                shifts[at - 1], shifts[at] = np.minimum(*pair), np.maximum(*pair)
        pixels = shifts[reach]
    return pixels


def spread(values: NDArray[T], reach: int) -> NDArray[T]:
    """Returns the greatest value within `reach` pixels of each, along the first two axes."""
    for axis in (0, 1):
        values = reduce(np.maximum, _list_shifts(values, reach, axis))
    return values


def blur(values: Field, reach: int) -> Field:
    """Returns the mean of the values within `reach` pixels of each, along the first two axes."""
    for axis in (0, 1):
        values = reduce(np.add, _list_shifts(values, reach, axis))
    return values / np.float32((2 * reach + 1) ** 2)


def without_specks(mask: Mask, reach: int) -> Mask:
    """Returns a mask without the patches and strands that are up to twice `reach` wide."""
    return spread(~spread(~mask, reach), reach)


def find_patches(mask: Mask, pixel: float) -> list[Polygon]:
    """Returns the outline of each patch of a mask, where a pixel is `pixel` wide."""
    padded = np.pad(mask, 1).astype(float)
    generator = contourpy.contour_generator(z=padded, fill_type="OuterOffset")
    patches = []
    for points, offsets in zip(*generator.filled(0.5, 2), strict=True):
        outer, *holes = np.split((points - 0.5) * pixel, offsets[1:-1])
        patches.append(Polygon(outer, holes))
    return patches


def find_pixels_in(
    shape: shapely.Geometry, pixel: float, size: tuple[int, ...]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Returns the rows and the columns of the pixels that a shape covers, in a picture of `size`."""
    left, top, right, bottom = (int(side / pixel) for side in np.nan_to_num(shapely.bounds(shape)))
    rows, columns = np.meshgrid(
        np.arange(max(0, top), min(size[0], bottom + 1)),
        np.arange(max(0, left), min(size[1], right + 1)),
        indexing="ij",
    )
    shapely.prepare(shape)
    inside = shapely.contains_xy(shape, (columns + 0.5) * pixel, (rows + 0.5) * pixel)
    return rows[inside], columns[inside]
