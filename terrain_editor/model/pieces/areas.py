"""The ground that several pieces make up: joined areas, and all that they cover."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.model.base.geometry import Shape, polygons_in
from terrain_editor.model.pieces.piece import Part, Piece, Role

TOUCHING = 0.3
"""Areas this near each other may be joined. Real footprints have ragged edges."""


class Area(NamedTuple):
    """An objective, or a part that is joined to others, with all the pieces that it is joined to."""

    pieces: tuple[Piece, ...]
    shape: Shape
    role: Role
    """This is empty unless the area is an objective of terrain."""

    @property
    def held_ground(self) -> Shape:
        """Gives where a model holds the objective: on the area, or within a marker's range."""
        marker = self.pieces[0]
        return self.shape if self.role else self.shape.buffer(marker.held_radius - marker.size / 2)

    @property
    def is_in_one_piece(self) -> bool:
        """Tells whether all its parts touch, so that it is one patch of ground."""
        return len(polygons_in(self.shape.buffer(TOUCHING / 2))) == 1


def find_areas(pieces: Iterable[Piece]) -> tuple[Area, ...]:
    """Returns the areas that the pieces' parts are joined into, and those that are objectives."""
    joined: dict[object, list[tuple[Piece, Part]]] = {}
    for piece in pieces:
        for index, part in enumerate(piece.parts):
            if part.area or part.objective:
                joined.setdefault(part.area or (piece.id, index), []).append((piece, part))
    return tuple(
        Area(
            tuple({piece.id: piece for piece, _ in members}.values()),
            shapely.union_all([piece.on_table(part.shape) for piece, part in members]),
            max(part.objective for _, part in members),
        )
        for members in joined.values()
    )


def measure_covered_area(pieces: Iterable[Piece], table: Shape) -> float:
    """Returns how many square inches of the table the pieces cover."""
    shapes = np.array([piece.footprint for piece in pieces], object)
    if not len(shapes):
        return 0.0
    # A union is slow, so take it only of pieces that meet another or overhang.
    first, second = shapely.STRtree(shapes).query(shapes, "intersects")
    bounds = shapely.bounds(shapes)
    beyond = np.hstack([bounds[:, :2] < 0, bounds[:, 2:] > table.bounds[2:]])
    tangled = np.asarray(beyond.any(axis=1))
    tangled[first[first != second]] = True
    area = float(shapely.area(shapes[~tangled]).sum())
    if tangled.any():
        area += shapely.union_all(shapes[tangled]).intersection(table).area
    return area
