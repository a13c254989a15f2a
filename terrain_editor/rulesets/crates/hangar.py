"""A hangar: a floor, walls with a wide door and two side doors, and rows of crates."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely

from terrain_editor.editing.arranging import own_size
from terrain_editor.model import Ground, Kind, Layout, Part, Piece, Sight
from terrain_editor.model.base.geometry import outline_of, polygons_in, rectangle
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.rules.play.dice import chance_for
from terrain_editor.rulesets.crates.rows import lay_row, supply_of
from terrain_editor.rulesets.crates.settings import AISLE, DEPTH, WIDTH

LEAST_LENGTH, LEAST_DEPTH = 9.0, 6.0
_WALL = 0.5
_SIDE_DOOR = 2.0  # Lets a 40 mm base through.
_LONGEST_RUN = 9  # Of crates, between two cross aisles.


@dataclass(frozen=True)
class Hangar:
    """A hangar of one size. It lies about the origin, with its rows along x and its wide door east."""

    layout: Layout
    length: float
    depth: float

    @classmethod
    def from_settings(cls, layout: Layout) -> "Hangar":
        """Returns a hangar of the size in the board's settings, as far as the table allows."""
        length = min(max(WIDTH.of(layout), LEAST_LENGTH), layout.table.width)
        return cls(layout, length, min(max(DEPTH.of(layout), LEAST_DEPTH), layout.table.depth))

    def list_sizes_down(self) -> Iterator["Hangar"]:
        """Yields this hangar, and then ever smaller ones down to the least size."""
        length, depth = self.length, self.depth
        yield self
        while length > LEAST_LENGTH or depth > LEAST_DEPTH:
            length = max(LEAST_LENGTH, math.floor(length * 0.9))
            depth = max(LEAST_DEPTH, math.floor(min(depth * 0.95, length * 0.8)))
            yield Hangar(self.layout, length, depth)

    def make_plot(self, margin: float) -> Piece:
        """Returns a plain piece for the ground that the hangar needs, with `margin` clear all round."""
        outline = rectangle(self.length + 2 * margin, self.depth + 2 * margin)
        return assemble_piece("Hangar", [self._walls[0].but(outline=outline)])

    @cached_property
    def whole(self) -> Piece:
        """The hangar and its crates as one piece, to hold in the hand."""
        crates = (piece.table_parts[0] for piece in self.crates)
        return Piece(id="new", name="Hangar", parts=(*self._walls, self._floor, *crates))

    def pieces_at(self, place: Piece, group: str) -> list[Piece]:
        """Returns the floor, the walls and the crates, moved and turned as `place` is."""
        floor = assemble_piece("Hangar", [self._floor], group=group)
        walls = assemble_piece("Hangar", self._walls, group=group)
        pieces = (floor, walls, *self.crates)
        return [piece.turned(place.angle, (0, 0)).moved(place.x, place.y) for piece in pieces]

    @cached_property
    def crates(self) -> list[Piece]:
        """The hangar's crates, in rows with aisles between."""
        chance, supply = chance_for(self.layout, "hangar"), supply_of(self.layout)
        deepest = max(own_size(piece)[1] for piece in supply)
        spare = self.depth - 2 * _WALL - deepest
        rows = np.arange(0, spare + 0.01, deepest + AISLE.of(self.layout))
        # Backs to the nearer wall, or a shallow crate would leave a nook that nobody can get to.
        return [
            piece.at((start + piece.x, y + math.copysign(piece.y + deepest / 2, y)))
            for y in (rows - rows[-1] / 2).tolist()
            for start, end in self._list_runs()
            for piece in lay_row(end - start, supply, chance, large=True)
        ]

    def _list_runs(self) -> Iterator[tuple[float, float]]:
        """Yields the x at which each run of a row starts and ends. None blocks a door."""
        half, door = self.length / 2, _SIDE_DOOR / 2
        apron = min(3, self.length // 6)
        for start, end in ((_WALL - half, -door), (door, half - _WALL - apron)):
            count = math.ceil((end - start) / _LONGEST_RUN)
            for first, last in pairwise(np.linspace(start, end + _SIDE_DOOR, count + 1).tolist()):
                yield first, last - _SIDE_DOOR

    @cached_property
    def _walls(self) -> list[Part]:
        """The parts of the walls, with the two leaves of the wide door."""
        x, y, door = self.length / 2, self.depth / 2, _SIDE_DOOR / 2
        wall = Part(
            name="Hangar wall",
            kind=Kind.OBSTACLE,
            look="container",
            colour="#5b646c",
            ground=Ground.IMPASSABLE,
            sight=Sight.SOLID,
            height=6,
            cover=4,
            outline=(),
        )
        parts = [wall.with_shape(shapely.box(-x, _WALL - y, _WALL - x, y - _WALL))]
        for side in (-1, 1):
            inner, outer = side * (y - _WALL), side * y
            parts += [
                wall.with_shape(shapely.box(side_x * door, inner, side_x * x, outer))
                for side_x in (-1, 1)
            ]
            # The leaves of the wide door, slid back.
            leaf = shapely.box(x - _WALL, side * round(y * 2.2) / 4, x, inner)
            parts.append(wall.but(look="door", colour="#e0b13c").with_shape(leaf))
        return parts

    @cached_property
    def _floor(self) -> Part:
        """The floor. It stops at the walls, since in some games a road leads over whatever it meets."""
        walls = shapely.union_all([part.shape for part in self._walls])
        inside = shapely.Polygon(rectangle(self.length, self.depth)).difference(walls)
        outline = outline_of(polygons_in(inside.simplify(0))[0])
        return Part(
            name="Hangar floor", kind=Kind.ROAD, look="paving", colour="#c3c6c4", outline=outline
        )
