"""Batches of places for a piece, as arrays, and the usual ways to propose them."""

import math
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, Self

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from terrain_editor.model import Piece, Point
from terrain_editor.model.base.chance import draw_among, draw_shares
from terrain_editor.model.base.geometry import Array, Shape
from terrain_editor.placement.space.room import LEAST_GAP, Room

_MOST_WHOLE_INCHES = 2000


class Poses:
    """Many places for one piece. Each has a centre, an angle, a bonus and a gap.

    The bonus is added to the place's score. The gap, where it is not 0, takes the place of the
    placer's own when places are sifted. A negative gap lets the piece reach that far into its
    neighbours, for a placer that then cuts it to fit.
    """

    def __init__(self, rows: Array) -> None:
        self._rows = rows
        self.x, self.y, self.angles = rows[0], rows[1], rows[2]
        self.bonuses, self.gaps = rows[3], rows[4]

    @classmethod
    def at(
        cls, centres: ArrayLike, angles: ArrayLike = 0, bonus: ArrayLike = 0, gap: ArrayLike = 0
    ) -> Self:
        """Returns poses at these points. Each other argument is one value for all, or one each."""
        points = np.asarray(centres, float).reshape(-1, 2)
        rows = np.empty((5, len(points)))
        rows[:2], rows[2], rows[3], rows[4] = points.T, angles, bonus, gap
        return cls(rows)

    @classmethod
    def join(cls, batches: Iterable["Poses"]) -> Self:
        """Returns the poses of several batches as one, in order."""
        return cls(np.concatenate([np.empty((5, 0)), *(batch._rows for batch in batches)], axis=1))

    def __len__(self) -> int:
        return len(self.x)

    def select(self, chosen: NDArray[Any] | slice) -> Self:
        """Returns the poses that a mask, a list of indices or a slice picks out."""
        return type(self)(self._rows[:, chosen])

    def shift(self, across: Array, down: Array) -> Self:
        """Returns the poses, each moved by its own amount."""
        return type(self)(np.array([self.x + across, self.y + down, *self._rows[2:]]))

    def round_to(self, inches: float, degrees: float) -> Self:
        """Returns the poses with their centres and angles rounded to these steps."""
        rows, steps = self._rows.copy(), np.array([[inches], [inches], [degrees]])
        rows[:3] = np.rint(rows[:3] / steps) * steps
        return type(self)(rows)

    @property
    def centres(self) -> Array:
        """Returns the centres as rows of x and y."""
        return self._rows[:2].T

    def shifts_from(self, piece: Piece) -> Array:
        """Returns a row for each pose: the inches east and south, and the turn, that take the piece there."""
        return np.asarray(self._rows[:3].T - (piece.x, piece.y, piece.angle))

    def transform_points(self, points: Array) -> tuple[Array, Array]:
        """Returns x and y on the table of a piece's own points: a row a point, a column a pose."""
        turns = np.radians(self.angles)
        cos, sin, own_x, own_y = np.cos(turns), np.sin(turns), points[:, :1], points[:, 1:]
        return own_x * cos - own_y * sin + self.x, own_x * sin + own_y * cos + self.y

    def apply(self, index: int, piece: Piece) -> Piece:
        """Returns the piece in one of the poses."""
        x, y, angle = self._rows[:3, index].tolist()
        return piece.but(x=round(x, 4), y=round(y, 4), angle=round(angle % 360, 4) % 360)


def propose_anywhere(
    room: Room,
    count: int,
    angles: Sequence[float],
    chance: Random,
    gap: float = 0,
) -> Poses:
    """Returns `count` poses at random in the bounds of the room, each at one of the `angles`."""
    left, top, right, bottom = room.bounds
    across, down = draw_shares(chance, 2, count)
    centres = np.array([left + across * (right - left), top + down * (bottom - top)]).T
    return Poses.at(centres, draw_among(chance, angles, count), gap=gap)


def propose_whole_inches(area: Shape, angles: Sequence[float], chance: Random) -> Poses:
    """Returns poses at the whole inches in the bounds of `area`, each at one of the `angles`.

    They come in random order, and a large area gives only a sample.
    """
    if area.is_empty:
        return Poses.join([])
    left, top, right, bottom = map(round, area.bounds)
    columns, count = right - left + 1, (right - left + 1) * (bottom - top + 1)
    cells = draw_shares(chance, count).argsort()[:_MOST_WHOLE_INCHES]
    centres = np.array([left + cells % columns, top + cells // columns]).T
    return Poses.at(centres, draw_among(chance, angles, len(cells)))


def propose_lattice(area: Shape, count: int, chance: Random) -> Poses:
    """Returns unturned poses evenly over the bounds of `area`, up to about `count` inside it.

    They lie on quarter inches, and at least half an inch apart.
    """
    if area.area < 0.1:
        return Poses.join([])
    step = max(2, math.ceil(math.sqrt(area.area / count) * 4))
    left, top, right, bottom = (round(side * 4) for side in area.bounds)
    across, down = chance.randrange(step), chance.randrange(step)
    quarters = np.mgrid[left + across : right + 1 : step, top + down : bottom + 1 : step]
    return Poses.at(quarters.reshape(2, -1).T / 4)


def propose_corners(room: Room, piece: Piece, angle: float, gap: float = LEAST_GAP) -> Poses:
    """Returns the poses at which the piece, at `angle`, is wedged in a corner of what is free."""
    free = room.find_free_area(piece.but(angle=angle), gap)
    return Poses.at(shapely.get_coordinates(free), angle, gap=-1)  # They need no sifting.


def propose_nearest(area: Shape, point: Point, angle: float) -> Poses:
    """Returns the one pose in `area` that is nearest to `point`, or none if the area is empty."""
    if area.is_empty:
        return Poses.join([])
    return Poses.at(shapely.shortest_line(area, shapely.Point(point)).coords[0], angle)
