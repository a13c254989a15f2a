"""Triangles, and the few general ways of making them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
import shapely

from terrain_editor.model import Point
from terrain_editor.model.base.geometry import Array, Shape, edges_of, polygons_in


class Coat(NamedTuple):
    """What a triangle is covered with."""

    red: float
    green: float
    blue: float
    is_painted: bool = False
    """Whether the piece's picture falls on it from above, over that colour."""
    is_ground: bool = False
    """Whether the zones and the overlay do."""

    @classmethod
    def of(cls, colour: str) -> Self:
        red, green, blue = (each / 255 for each in bytes.fromhex(colour[1:]))
        return cls(red, green, blue)

    def toned(self, tone: float) -> "Coat":
        """From -1, which is black, to 1, which is white."""
        red, green, blue = (each + abs(tone) * ((tone > 0) - each) for each in self[:3])
        return Coat(red, green, blue)

    @property
    def painted(self) -> Self:
        return self._replace(is_painted=True)

    @property
    def ground(self) -> Self:
        return self._replace(is_ground=True)


@dataclass(frozen=True, eq=False)
class Mesh:
    corners: Array
    """Three to a triangle."""
    coats: Array

    @classmethod
    def of(cls, corners: Array, coat: Coat) -> Self:
        return cls(corners, np.tile(np.array(coat, float), (len(corners), 1)))

    @property
    def normals(self) -> Array:
        """Of either side."""
        first, second, third = self.corners.transpose(1, 0, 2)
        upright = np.cross(second - first, third - first)
        normals: Array = upright / np.maximum(np.linalg.norm(upright, axis=1, keepdims=True), 1e-12)
        return normals

    def distance_along(self, start: Array, way: Array) -> float:
        """To the first triangle that a ray meets, in lengths of `way`; infinite if to none."""
        first, second, third = self.corners.transpose(1, 0, 2)
        across, down, apart = second - first, third - first, start - first
        square, turned = np.cross(way, down), np.cross(apart, across)
        with np.errstate(divide="ignore", invalid="ignore"):
            sums = [(apart * square).sum(axis=1), turned @ way, (down * turned).sum(axis=1)]
            u, v, distance = sums / (across * square).sum(axis=1)
            meets = (u >= 0) & (v >= 0) & (u + v <= 1) & (distance > 0)
        return float(distance[meets].min(initial=math.inf))


def joined(meshes: Iterable[Mesh]) -> Mesh:
    every = [Mesh.of(np.empty((0, 3, 3)), Coat(0, 0, 0)), *meshes]
    return Mesh(*map(np.concatenate, zip(*((e.corners, e.coats) for e in every), strict=True)))


def sheet(shape: Shape, level: float, coat: Coat) -> Mesh:
    corners = _triangles(shape)
    return Mesh.of(np.dstack([corners, np.full(corners.shape[:2], level)]), coat)


def panels(edges: Array, low: float, high: float, coat: Coat) -> Mesh:
    """An upright rectangle on each of the lines."""
    ends = np.asarray(edges, float).reshape(-1, 2, 2)[:, [0, 1, 1, 0]]
    levels = np.broadcast_to([low, low, high, high], ends.shape[:2])
    return _quads(np.dstack([ends, levels]), coat)


def prism(shape: Shape, low: float, high: float, sides: Coat, top: Coat | None = None) -> Mesh:
    return joined([panels(edges_of(shape), low, high, sides), sheet(shape, high, top or sides)])


def heap(shape: Shape, contours: Sequence[tuple[float, float]], coat: Coat) -> Mesh:
    """`contours` are how far inside the outline each is, from 0, and its level. The top is flat."""
    insets, levels = zip(*contours, strict=True)
    rings = [shape.buffer(-inset, join_style="mitre", mitre_limit=2) for inset in insets]
    meshes = [sheet(rings[-1], levels[-1], coat)]
    for index, (outer, inner) in enumerate(pairwise(rings)):
        corners = _triangles(outer.difference(inner))
        is_inner = shapely.dwithin(inner, shapely.points(corners), 1e-6)
        heights = np.where(is_inner, levels[index + 1], levels[index])
        meshes.append(Mesh.of(np.dstack([corners, heights]), coat))
    return joined(meshes)


def lathe(
    profile: Sequence[tuple[float, float]], at: Point, coat: Coat, sides: int = 8, turn: float = 0
) -> Mesh:
    """`profile` is radii and their levels. Alternate rings are staggered, which cuts facets."""
    radii, levels = np.array(profile, float).T[..., None]
    turns = (np.arange(sides + 1) + np.arange(len(profile))[:, None] / 2) * math.tau / sides + turn
    x, y = at[0] + radii * np.cos(turns), at[1] + radii * np.sin(turns)
    rings = np.dstack([x, y, np.broadcast_to(levels, x.shape)])
    around = [rings[:-1, 1:], rings[1:, 1:], rings[1:, :-1], rings[:-1, :-1]]
    return _quads(np.stack(around, axis=2).reshape(-1, 4, 3), coat)


def _quads(corners: Array, coat: Coat) -> Mesh:
    return Mesh.of(corners[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3, 3), coat)


def _triangles(shape: Shape) -> Array:
    found = shapely.constrained_delaunay_triangles(np.array(polygons_in(shape), object))
    return shapely.get_coordinates(found).reshape(-1, 4, 2)[:, :3]
