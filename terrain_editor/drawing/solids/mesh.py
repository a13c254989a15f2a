"""Meshes of triangles, and the few general ways of making them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
import shapely

from terrain_editor.model import Point
from terrain_editor.model.base.geometry import Array, Shape, edges_of, polygons_in


class Material(NamedTuple):
    """What a triangle is covered with: a colour, and which pictures are projected onto it."""

    red: float
    green: float
    blue: float
    is_painted: bool = False
    """Whether the piece's picture is projected onto it from above, over its colour."""
    is_ground: bool = False
    """Whether the zones and the overlay are projected onto it."""

    @classmethod
    def of(cls, colour: str) -> Self:
        """Returns a plain material of a colour such as `#8fa968`."""
        red, green, blue = (channel / 255 for channel in bytes.fromhex(colour[1:]))
        return cls(red, green, blue)

    def with_tone(self, tone: float) -> "Material":
        """Returns this colour darkened or lightened: a tone of -1 is black, and 1 is white."""
        red, green, blue = (channel + abs(tone) * ((tone > 0) - channel) for channel in self[:3])
        return Material(red, green, blue)

    @property
    def with_picture(self) -> Self:
        """Returns this material with the piece's picture projected onto it."""
        return self._replace(is_painted=True)

    @property
    def as_ground(self) -> Self:
        """Returns this material with the zones and the overlay projected onto it."""
        return self._replace(is_ground=True)


@dataclass(frozen=True, eq=False)
class Mesh:
    """Triangles, and the material of each."""

    corners: Array
    """The x, y and z of each triangle's three corners."""
    coats: Array
    """The fields of each triangle's `Material`, as a row of numbers."""

    @classmethod
    def of(cls, corners: Array, material: Material) -> Self:
        """Returns a mesh of these triangles, all of one material."""
        return cls(corners, np.tile(np.array(material, float), (len(corners), 1)))

    @property
    def normals(self) -> Array:
        """Returns a unit vector at right angles to each triangle, on no particular side of it."""
        first, second, third = self.corners.transpose(1, 0, 2)
        upright = np.cross(second - first, third - first)
        normals: Array = upright / np.maximum(np.linalg.norm(upright, axis=1, keepdims=True), 1e-12)
        return normals

    def distance_along(self, start: Array, direction: Array) -> float:
        """Returns how far a ray goes to the first triangle that it meets.

        The distance is in lengths of `direction`, and is infinite if the ray meets none.
        """
        first, second, third = self.corners.transpose(1, 0, 2)
        across, down, apart = second - first, third - first, start - first
        square, turned = np.cross(direction, down), np.cross(apart, across)
        with np.errstate(divide="ignore", invalid="ignore"):
            sums = [(apart * square).sum(axis=1), turned @ direction, (down * turned).sum(axis=1)]
            u, v, distance = sums / (across * square).sum(axis=1)
            meets = (u >= 0) & (v >= 0) & (u + v <= 1) & (distance > 0)
        return float(distance[meets].min(initial=math.inf))


def join_meshes(meshes: Iterable[Mesh]) -> Mesh:
    """Returns one mesh with the triangles of them all."""
    parts = [Mesh.of(np.empty((0, 3, 3)), Material(0, 0, 0)), *meshes]
    corners = np.concatenate([part.corners for part in parts])
    return Mesh(corners, np.concatenate([part.coats for part in parts]))


def flat_surface(shape: Shape, level: float, material: Material) -> Mesh:
    """Returns a level surface of this shape, at the height `level`."""
    corners = _triangulate(shape)
    return Mesh.of(np.dstack([corners, np.full(corners.shape[:2], level)]), material)


def upright_panels(edges: Array, low: float, high: float, material: Material) -> Mesh:
    """Returns an upright rectangle on each of the lines, from the height `low` to `high`."""
    ends = np.asarray(edges, float).reshape(-1, 2, 2)[:, [0, 1, 1, 0]]
    levels = np.broadcast_to([low, low, high, high], ends.shape[:2])
    return _mesh_of_quads(np.dstack([ends, levels]), material)


def prism(
    shape: Shape, low: float, high: float, sides: Material, top: Material | None = None
) -> Mesh:
    """Returns the sides and the top of a block of this shape, from the height `low` to `high`."""
    return join_meshes(
        [upright_panels(edges_of(shape), low, high, sides), flat_surface(shape, high, top or sides)]
    )


def mound(shape: Shape, contours: Sequence[tuple[float, float]], material: Material) -> Mesh:
    """Returns a solid whose sides slope up through contours to a flat top.

    Each contour is its distance inside the outline, starting from 0, and its height.
    """
    insets, levels = zip(*contours, strict=True)
    rings = [shape.buffer(-inset, join_style="mitre", mitre_limit=2) for inset in insets]
    meshes = [flat_surface(rings[-1], levels[-1], material)]
    for index, (outer, inner) in enumerate(pairwise(rings)):
        corners = _triangulate(outer.difference(inner))
        is_inner = shapely.dwithin(inner, shapely.points(corners), 1e-6)
        heights = np.where(is_inner, levels[index + 1], levels[index])
        meshes.append(Mesh.of(np.dstack([corners, heights]), material))
    return join_meshes(meshes)


def lathe(
    profile: Sequence[tuple[float, float]],
    at: Point,
    material: Material,
    sides: int = 8,
    turn: float = 0,
) -> Mesh:
    """Returns a solid of revolution about the upright through `at`.

    `profile` gives the radius and the height of each ring. Alternate rings are staggered, which
    cuts facets. `turn` is in radians.
    """
    radii, levels = np.array(profile, float).T[..., None]
    turns = (np.arange(sides + 1) + np.arange(len(profile))[:, None] / 2) * math.tau / sides + turn
    x, y = at[0] + radii * np.cos(turns), at[1] + radii * np.sin(turns)
    rings = np.dstack([x, y, np.broadcast_to(levels, x.shape)])
    around = [rings[:-1, 1:], rings[1:, 1:], rings[1:, :-1], rings[:-1, :-1]]
    return _mesh_of_quads(np.stack(around, axis=2).reshape(-1, 4, 3), material)


def _mesh_of_quads(corners: Array, material: Material) -> Mesh:
    """Returns a mesh in which each set of four corners is split into two triangles."""
    return Mesh.of(corners[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3, 3), material)


def _triangulate(shape: Shape) -> Array:
    """Returns the x and y of the corners of triangles that together fill a shape."""
    found = shapely.constrained_delaunay_triangles(np.array(polygons_in(shape), object))
    return shapely.get_coordinates(found).reshape(-1, 4, 2)[:, :3]
