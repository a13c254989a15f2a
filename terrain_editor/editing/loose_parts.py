"""Edits of one house or wall of a hamlet, or of any piece that is put down in several parts."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import shapely

from terrain_editor.editing.arranging import LOCKED, split_into_loose_parts
from terrain_editor.editing.bulging import is_rounded
from terrain_editor.model import Kind, Part, Piece, Point, TerrainError, Value
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import count_text, shorten
from terrain_editor.model.base.geometry import TOLERANCE, Shape, bearing, is_real_overlap
from terrain_editor.model.pieces.terrain import BUILT

_STEP = 0.125  # Inches between the places that are tried for a part that overlaps another.
_DIRECTIONS = 24
_FARTHEST = 24


class LoosePart(Value, frozen=True, dict=True):
    """The part at `index` of a piece of several, with whatever is moulded onto it.

    It is edited as the piece `alone`, and then put back.
    """

    piece: Piece
    index: int

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """Returns the part and then those that are moulded onto it, in the piece's frame."""
        return tuple(split_into_loose_parts(self.piece.parts[self.index :])[0])

    @cached_property
    def alone(self) -> Piece:
        """Returns the part as a piece of its own, lying where it does, with its sides for axes."""
        first = self.parts[0]
        turned = self.piece.turned(_measure_facing(first)).but(name=first.name, tapes=None)
        return turned.with_table_parts(part.map_points(self.piece.to_table) for part in self.parts)

    def replace_with(self, changed: Piece) -> "LoosePart":
        """Puts `changed`, an edit of `alone`, in this part's place, and returns it as a part."""
        if changed == self.alone:
            return self
        return self._insert(changed, len(self.parts))

    def add_beside(self, copy: Piece) -> "LoosePart":
        """Adds `copy` to the piece as one more part, and returns that."""
        return self._insert(copy, 0)

    def remove_from_piece(self) -> Piece:
        """Returns the piece without this part."""
        parts = self.piece.parts
        return _rebuild(self.piece, parts[: self.index] + parts[self.index + len(self.parts) :])

    def find_overlaps(self, before: "LoosePart | None" = None) -> list[tuple[Part, Shape]]:
        """Returns each other part that this one overlaps, with the ground that they share.

        An overlap that it had `before` an edit, as of walls at a corner, counts only if it grew.
        """
        found = self._shared_ground
        allowed = sum(shared.area for _, shared in before._shared_ground) if before else 0
        return found if sum(shared.area for _, shared in found) > allowed + TOLERANCE else []

    def require_clear(self, before: "LoosePart") -> "LoosePart":
        """Returns this part, or raises `TerrainError` if an edit has made it overlap another."""
        if overlaps := self.find_overlaps(before):
            raise TerrainError(f"The {name_of(overlaps[0][0])} beside it is in the way.")
        return self

    def moved_clear(self) -> "LoosePart":
        """Returns this part at the nearest place where it overlaps no other part of its piece."""
        others = shapely.union_all([shape for _, shape in self._neighbours])
        shapely.prepare(others)
        shape = self.alone.footprint.buffer(-TOLERANCE / 4, join_style="mitre")
        turn = np.radians(np.arange(_DIRECTIONS) * 360 / _DIRECTIONS + self.piece.angle)
        directions = np.column_stack([np.cos(turn), np.sin(turn)])
        points = shapely.get_coordinates(shape)
        for distance in np.arange(_STEP, _FARTHEST, _STEP):
            for offset in directions * distance:
                if not others.intersects(shapely.set_coordinates(shape, points + offset)):
                    return self.replace_with(self.alone.moved(*offset))
        raise TerrainError("There is no room for it among the other parts.")

    @cached_property
    def _neighbours(self) -> list[tuple[Part, Shape]]:
        """Returns the piece's other loose parts, each with its outline on the table."""
        others = (other for other in loose_parts_of(self.piece) if other.index != self.index)
        return [(other.parts[0], self.piece.on_table(other.parts[0].shape)) for other in others]

    @cached_property
    def _shared_ground(self) -> list[tuple[Part, Shape]]:
        own = self.piece.on_table(self.parts[0].shape)
        shared = ((part, own.intersection(shape)) for part, shape in self._neighbours)
        return [(part, shape) for part, shape in shared if is_real_overlap(shape)]

    def _insert(self, new: Piece, replaced: int) -> "LoosePart":
        """Puts the parts of `new` at this index, in place of so many, and returns the first."""
        piece = self.piece
        first, *rest = (part.map_points(piece.from_table) for part in new.table_parts)
        first = first.but(name=new.name)
        parts = (*piece.parts[: self.index], first, *rest, *piece.parts[self.index + replaced :])
        index = next(i for i, part in enumerate(_with_walls_last(piece, parts)) if part is first)
        return LoosePart(_rebuild(piece, parts), index)


def loose_parts_of(piece: Piece) -> list[LoosePart]:
    """Returns the piece's loose parts, or none if it is put down whole."""
    found, index = [], 0
    for parts in split_into_loose_parts(piece.parts):
        found.append(LoosePart(piece, index))
        index += len(parts)
    return found if len(found) > 1 else []


def loose_part_holding(piece: Piece, index: int) -> LoosePart | None:
    """Returns the loose part that the piece's part at `index` is, or is moulded onto."""
    return next((part for part in reversed(loose_parts_of(piece)) if part.index <= index), None)


def loose_part_at(piece: Piece, at: Point, reach: float) -> LoosePart | None:
    """Returns the piece's nearest loose part within `reach` of a point, if any."""
    parts = loose_parts_of(piece)
    spot = shapely.Point(piece.from_table(at)[0])
    gaps = shapely.distance(spot, [piece.parts[part.index].shape for part in parts])
    return parts[int(gaps.argmin())] if parts and gaps.min() <= reach else None


def follow_part(old: Piece, new: Piece, index: int) -> int | None:
    """Returns the index that the part at `index` has after an edit, or `None` if that is unclear."""
    if len(old.parts) == len(new.parts):
        return index
    before, after = ([part.index for part in loose_parts_of(piece)] for piece in (old, new))
    return after[before.index(index)] if len(before) == len(after) and index in before else None


def name_of(part: Part) -> str:
    """Returns a part's name as it stands within a sentence."""
    return shorten(part.name).lower() or part.kind


def name_group(parts: Sequence[Part]) -> str:
    """Returns a name such as `Group of 3 houses`, or "" if the parts hold fewer than two buildings."""
    names = [part.name for part in parts if part.kind in BUILT and not part.attached]
    if len(names) < 2:
        return ""
    noun = names[0].lower() if len(set(names)) == 1 else "building"
    return f"Group of {count_text(len(names), noun)}"[: limits.TEXT]


def _rebuild(piece: Piece, parts: Sequence[Part]) -> Piece:
    """Returns the piece with other parts. A name that only told of the old ones tells of these."""
    if piece.locked:
        raise TerrainError(LOCKED)
    if len(parts) > limits.PARTS:
        raise TerrainError(f"A piece can have {limits.PARTS:,} parts at most.")
    old, new = piece.parts, _with_walls_last(piece, parts)
    if piece.name == (name_group(old) or old[0].name):
        piece = piece.but(name=name_group(new) or new[0].name)
    if len(new[0].outline) != len(old[0].outline):
        piece = piece.but(tapes=None)  # They name corners of the first part.
    return piece.with_parts(new)


def _with_walls_last(old: Piece, parts: Sequence[Part]) -> list[Part]:
    """Returns a piece's new parts with no wall come first, since the first says what a piece is."""
    if parts[0].kind is not Kind.OBSTACLE or old.kind is Kind.OBSTACLE:
        return list(parts)
    loose = sorted(split_into_loose_parts(parts), key=lambda run: run[0].kind is Kind.OBSTACLE)
    return [part for run in loose for part in run]


def _measure_facing(part: Part) -> float:
    """Returns the direction of a part's first side or stretch in its piece's frame, in degrees."""
    start, end = (part.path or part.outline)[:2]
    return 0 if is_rounded(part) or not math.dist(start, end) else round(bearing(start, end), 1)
