"""Edits of one feature on an area. The area itself stays exactly where it is."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import ArrayLike

from terrain_editor.editing.arranging import LOCKED
from terrain_editor.model import Part, Piece, Point, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.geometry import Array, Shape, centre_of, posed

_OVERHANG = 0.3  # How far off its area a feature's middle may be, as a wall along the edge is.


@dataclass(frozen=True)
class Feature:
    """Distances and points are on the table. Each edit gives the new piece."""

    piece: Piece
    index: int

    @property
    def part(self) -> Part:
        return self.piece.parts[self.index]

    @property
    def shape(self) -> Shape:
        return self.piece.on_table(self.part.shape)

    @property
    def middle(self) -> Point:
        return centre_of(self.shape.convex_hull)

    def replaced(self, part: Part) -> Piece:
        parts = self.piece.parts
        return self.piece.but(parts=(*parts[: self.index], part, *parts[self.index + 1 :]))

    def moved(self, across: float, down: float) -> Piece:
        offset = posed([(across, down)], (0, 0), -self.piece.angle)
        return self._mapped(lambda points: points + offset)

    def turned(self, degrees: float) -> Piece:
        middle = centre_of(self.part.shape.convex_hull)
        return self._mapped(lambda points: posed(points - middle, middle, degrees))

    def flipped(self, north_south: bool) -> Piece:
        piece, middle, signs = self.piece, self.middle, (1, -1) if north_south else (-1, 1)
        return self._mapped(
            lambda points: piece.from_table((piece.to_table(points) - middle) * signs + middle)
        )

    def taken_off(self) -> Piece:
        parts = _unlocked(self.piece).parts
        return self.piece.but(parts=parts[: self.index] + parts[self.index + 1 :])

    def _mapped(self, move: Callable[[Array], ArrayLike]) -> Piece:
        part = self.part.mapped(move)
        area = next(each for each in self.piece.parts[self.index :: -1] if not each.attached)
        was, now = (
            area.shape.distance(each.shape.convex_hull.centroid) for each in (self.part, part)
        )
        if now > max(was + 0.001, _OVERHANG):
            raise TerrainError("A feature stays on its area. Delete takes it off.")
        _unlocked(self.piece)
        return self.replaced(part)


def features_of(piece: Piece) -> list[Feature]:
    if piece.parts[0].attached:
        return []
    return [Feature(piece, index) for index, part in enumerate(piece.parts) if part.is_feature]


def feature_at(piece: Piece, at: Point, reach: float) -> Feature | None:
    """The nearest within `reach`; of two that lie there, the one on top."""
    features = features_of(piece)[::-1]
    gaps = shapely.distance(shapely.Point(at), [each.shape for each in features])
    return features[int(np.argmin(gaps))] if features and gaps.min() <= reach else None


def with_feature(piece: Piece, part: Part) -> Feature:
    """`part`, in the piece's frame, put on the nearest of its areas."""
    parts = _unlocked(piece).parts
    if len(parts) >= limits.PARTS:
        raise TerrainError(f"A piece can have {limits.PARTS:,} parts at most.")
    loose = [index for index, each in enumerate(parts) if not each.attached] or [0]
    base = min(loose, key=lambda index: parts[index].shape.distance(part.shape.centroid))
    end = next((index for index in loose if index > base), len(parts))
    return Feature(piece.but(parts=(*parts[:end], part.but(attached=True), *parts[end:])), end)


def with_copy_of(piece: Piece, part: Part, at: Point | None) -> Feature:
    """`part`, as it lies on the table, put on the piece: at that point, or else in the middle."""
    to = at or centre_of(piece.table_parts[0].shape.representative_point())
    offset = np.subtract(to, centre_of(part.shape.convex_hull))
    return with_feature(piece, part.mapped(lambda points: piece.from_table(points + offset)))


def _unlocked(piece: Piece) -> Piece:
    if piece.locked:
        raise TerrainError(LOCKED)
    return piece
