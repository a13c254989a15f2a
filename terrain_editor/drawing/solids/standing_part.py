"""Holds what a mesh builder needs to know about the part that it builds."""

import zlib
from collections.abc import Callable, Iterable
from random import Random

import numpy as np

from terrain_editor.drawing.solids.mesh import Material, Mesh, flat_surface
from terrain_editor.library.pieces.varieties import look_colours, look_of
from terrain_editor.model import Part, Point
from terrain_editor.model.base.geometry import centre_of, scatter_points, thickness

_MOST_SPOTS = 80
_FILM = 0.02  # What lies on a hilltop is this far above it, or the two would flicker.


class StandingPart:
    """A part as it stands, `foot` above the table, with what its mesh is built from."""

    def __init__(self, part: Part, foot: float, piece_parts: tuple[Part, ...]) -> None:
        self.part, self.piece_parts, self.look = part, piece_parts, look_of(part)
        self.shape = part.shape.simplify(0.02)
        self.thickness = thickness(self.shape)
        self.foot, self.top = foot, foot + part.height
        self.material = Material.of(part.colour or look_colours()[self.look])
        self.chance = Random(zlib.crc32(np.array(part.outline[:8], float).tobytes()))

    def height_at(self, share: float) -> float:
        """Returns the height above the table of a point `share` of the way up the part."""
        return self.foot + share * self.part.height

    def flat_ground(self, material: Material | None = None) -> Mesh:
        """Returns the part as flat ground, covered with its picture unless a material is given."""
        level = self.foot and self.foot + _FILM
        return flat_surface(self.shape, level, (material or self.material.with_picture).as_ground)

    def scatter(self, spacing: float, margin: float) -> list[Point]:
        """Returns one or more points, about `spacing` apart and `margin` inside the part."""
        inside = self.shape.buffer(-margin)
        found = scatter_points(self.shape, inside, spacing, 0.3, _MOST_SPOTS, self.chance)
        return found or [centre_of(self.shape.representative_point())]


MeshBuilder = Callable[[StandingPart], Iterable[Mesh]]
"""A function that yields the meshes of one look."""
