"""Edits of one feature, such as a wall, that stands on an area. The area itself does not move."""

from collections.abc import Callable

import numpy as np
import shapely
from numpy.typing import ArrayLike

from terrain_editor.editing.arranging import LOCKED
from terrain_editor.model import Part, Piece, Point, TerrainError, Value
from terrain_editor.model.base import limits
from terrain_editor.model.base.geometry import Array, Shape, centre_of, rotate_and_move

_OVERHANG = 0.3  # How far off its area a feature's middle may be, as a wall along the edge is.


class PieceFeature(Value, frozen=True):
    """The part at `index` of a piece, which stands on one of that piece's areas.

    Distances and points are in the table's coordinates. Each edit returns the changed piece.
    """

    piece: Piece
    index: int

    @property
    def part(self) -> Part:
        return self.piece.parts[self.index]

    @property
    def shape(self) -> Shape:
        """Returns the feature's outline on the table."""
        return self.piece.on_table(self.part.shape)

    @property
    def middle(self) -> Point:
        """Returns the point of the table about which the feature turns and flips."""
        return centre_of(self.shape.convex_hull)

    def replace_with(self, part: Part) -> Piece:
        """Returns the piece with `part` in place of this feature."""
        parts = self.piece.parts
        return self.piece.but(parts=(*parts[: self.index], part, *parts[self.index + 1 :]))

    def moved(self, across: float, down: float) -> Piece:
        """Moves the feature by so many inches east and south, and returns the changed piece."""
        offset = rotate_and_move([(across, down)], (0, 0), -self.piece.angle)
        return self._transform(lambda points: points + offset)

    def turned(self, degrees: float) -> Piece:
        """Turns the feature clockwise about its middle, and returns the changed piece."""
        middle = centre_of(self.part.shape.convex_hull)
        return self._transform(lambda points: rotate_and_move(points - middle, middle, degrees))

    def flipped(self, north_south: bool) -> Piece:
        """Mirrors the feature, north to south or else west to east, and returns the changed piece."""
        piece, middle, signs = self.piece, self.middle, (1, -1) if north_south else (-1, 1)
        return self._transform(
            lambda points: piece.from_table((piece.to_table(points) - middle) * signs + middle)
        )

    def remove_from_piece(self) -> Piece:
        """Returns the piece without this feature."""
        parts = _require_unlocked(self.piece).parts
        return self.piece.but(parts=parts[: self.index] + parts[self.index + 1 :])

    def _transform(self, move: Callable[[Array], ArrayLike]) -> Piece:
        """Returns the piece with `move` applied to the feature's coordinates, in the piece's frame.

        Raises `TerrainError` if the piece is locked, or if the feature would leave its area.
        """
        part = self.part.map_points(move)
        area = next(base for base in self.piece.parts[self.index :: -1] if not base.attached)
        old_gap, new_gap = (
            area.shape.distance(version.shape.convex_hull.centroid) for version in (self.part, part)
        )
        if new_gap > max(old_gap + 0.001, _OVERHANG):
            raise TerrainError("A feature stays on its area. Delete takes it off.")
        _require_unlocked(self.piece)
        return self.replace_with(part)


def features_of(piece: Piece) -> list[PieceFeature]:
    """Returns the features that stand on the piece's areas."""
    if piece.parts[0].attached:
        return []
    return [PieceFeature(piece, index) for index, part in enumerate(piece.parts) if part.is_feature]


def feature_at(piece: Piece, at: Point, reach: float) -> PieceFeature | None:
    """Returns the piece's nearest feature within `reach` of a point; of two there, the top one."""
    features = features_of(piece)[::-1]
    gaps = shapely.distance(shapely.Point(at), [feature.shape for feature in features])
    return features[int(np.argmin(gaps))] if features and gaps.min() <= reach else None


def with_feature(piece: Piece, part: Part) -> PieceFeature:
    """Puts `part`, given in the piece's frame, on the nearest of its areas, and returns the feature."""
    parts = _require_unlocked(piece).parts
    if len(parts) >= limits.PARTS:
        raise TerrainError(f"A piece can have {limits.PARTS:,} parts at most.")
    areas = [index for index, other in enumerate(parts) if not other.attached] or [0]
    nearest = min(areas, key=lambda index: parts[index].shape.distance(part.shape.centroid))
    end = next((index for index in areas if index > nearest), len(parts))
    return PieceFeature(piece.but(parts=(*parts[:end], part.but(attached=True), *parts[end:])), end)


def with_copy_of(piece: Piece, part: Part, at: Point | None) -> PieceFeature:
    """Puts a copy of `part` on the piece, at a point or else in its middle, and returns the feature.

    `part` is in the table's coordinates, and the copy faces the same way.
    """
    target = at or centre_of(piece.table_parts[0].shape.representative_point())
    offset = np.subtract(target, centre_of(part.shape.convex_hull))
    return with_feature(piece, part.map_points(lambda points: piece.from_table(points + offset)))


def _require_unlocked(piece: Piece) -> Piece:
    """Returns `piece`, or raises `TerrainError` if it is locked."""
    if piece.locked:
        raise TerrainError(LOCKED)
    return piece
