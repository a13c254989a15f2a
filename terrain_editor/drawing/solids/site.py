"""What a builder is given of a part."""

import zlib
from collections.abc import Callable, Iterable
from random import Random

import numpy as np

from terrain_editor.drawing.solids.mesh import Coat, Mesh, sheet
from terrain_editor.library.pieces.varieties import look_of, looks
from terrain_editor.model import Part, Point
from terrain_editor.model.base.geometry import centre_of, scattered, thickness

_MOST_SPOTS = 80
_FILM = 0.02  # What lies on a hilltop is this far above it, or the two would flicker.


class Site:
    def __init__(self, part: Part, foot: float, whole: tuple[Part, ...]) -> None:
        self.part, self.whole, self.look = part, whole, look_of(part)
        self.shape = part.shape.simplify(0.02)
        self.thickness = thickness(self.shape)
        self.foot, self.top = foot, foot + part.height
        self.coat = Coat.of(part.colour or looks()[self.look])
        self.chance = Random(zlib.crc32(np.array(part.outline[:8], float).tobytes()))

    def level(self, share: float) -> float:
        return self.foot + share * self.part.height

    def floor(self, coat: Coat | None = None) -> Mesh:
        """By default, its picture."""
        level = self.foot and self.foot + _FILM
        return sheet(self.shape, level, (coat or self.coat.painted).ground)

    def spots(self, spacing: float, margin: float) -> list[Point]:
        inside, seed = self.shape.buffer(-margin), self.chance.getrandbits(32)
        found = scattered(self.shape, inside, spacing, 0.3, _MOST_SPOTS, seed)
        return found or [centre_of(self.shape.representative_point())]


Builder = Callable[[Site], Iterable[Mesh]]
