"""Arrays of random numbers that follow from a `Random`, which is quicker to start than NumPy's."""

import math
from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray


def draw_shares(chance: Random, *shape: int) -> NDArray[np.float64]:
    """Returns an array of this shape, with values spread evenly from 0 up to 1."""
    numbers = np.frombuffer(chance.randbytes(4 * math.prod(shape)), "<u4")
    return np.asarray(numbers.reshape(shape) / 2**32)


def draw_normal(chance: Random, *shape: int) -> NDArray[np.float64]:
    """Returns an array of this shape, with normally spread values of mean 0 and deviation 1."""
    radii, turns = draw_shares(chance, 2, *shape)
    return np.asarray(np.sqrt(-2 * np.log(1 - radii)) * np.cos(math.tau * turns))


def draw_among(chance: Random, values: Sequence[float], count: int) -> NDArray[np.float64]:
    """Returns `count` picks from the values, each as likely as any other."""
    return np.array(values, float)[(draw_shares(chance, count) * len(values)).astype(np.intp)]
