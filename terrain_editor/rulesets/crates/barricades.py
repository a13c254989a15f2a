"""Crates that stand together are one barricade, with one cover save."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from terrain_editor.library.pieces.kinds.barricades import group_crates
from terrain_editor.model import Kind, Layout, Piece
from terrain_editor.model.base.geometry import is_real_overlap

_PULL = 0.6  # How near a dragged crate must come to snap to another.


@dataclass(frozen=True)
class Barricade:
    """Crates that touch each other."""

    crates: tuple[Piece, ...]

    @property
    def cover(self) -> int:
        """Returns the barricade's save: its best crate's, 1 better for each further crate, to 2+."""
        best = min(piece.parts[0].cover or 6 for piece in self.crates)
        return max(2, best - (len(self.crates) - 1))


def find_barricades(layout: Layout) -> list[Barricade]:
    """Returns the board's crates, grouped into barricades. A lone crate is one too."""
    return list(map(Barricade, group_crates(layout)))


def snap_to_crates(layout: Layout, piece: Piece) -> Piece:
    """Returns a crate moved to touch the nearest other, if that is very near or a little under it."""
    others = [other.footprint for other in layout.of_kind(Kind.CRATE) if other.id != piece.id]
    near = [shape for shape in others if shape.dwithin(piece.footprint, _PULL)]
    if piece.kind is not Kind.CRATE or not near:
        return piece
    neighbours = shapely.union_all(near)
    shared = piece.footprint.intersection(neighbours)
    if not is_real_overlap(shared):
        (x, y), (to_x, to_y) = shapely.shortest_line(piece.footprint, neighbours).coords
        return piece.moved(to_x - x, to_y - y)
    # Back out along one of its own sides, by as much as it is in.
    corners = piece.from_table(shapely.get_coordinates(shared))
    wide, deep = np.ptp(corners, axis=0)
    steps = [(wide, 0), (-wide, 0), (0, deep), (0, -deep)]
    for step in sorted(steps, key=lambda step: math.hypot(*step)):
        if math.hypot(*step) > _PULL:
            break
        backed = piece.at(tuple(piece.to_table(step)[0]))
        if not is_real_overlap(backed.footprint.intersection(neighbours)):
            return backed
    return piece
