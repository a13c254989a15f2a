"""What an edit did to the ground: which pieces came, went, moved or changed their shape."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import shapely

from terrain_editor.library.scenery import roads_on
from terrain_editor.model import Kind, Layout, Piece, Point
from terrain_editor.model.base.geometry import NOTHING, polygons_in
from terrain_editor.model.pieces.terrain import COURSES, LANDSCAPE

_ROUNDING = 0.002
_SLIVER = 0.04  # Half the width of a difference that nobody would see.


class Motion(NamedTuple):
    """How a piece went from one pose to another without changing its shape."""

    start: Point
    end: Point
    turn: float
    mirror: bool | None = None
    """If it was flipped first, whether that was north to south."""

    def carry(self, piece: Piece) -> Piece:
        """Returns another piece, taken along as if it were fixed to that one."""
        if self.mirror is not None:
            piece = piece.flipped(self.start, self.mirror)
        if self.turn:
            piece = piece.turned(self.turn, self.start)
        return piece.moved(self.end[0] - self.start[0], self.end[1] - self.start[1])


def find_motion(old: Piece, new: Piece) -> Motion | None:
    """Returns the motion that takes `old` to `new`, or `None` if their shapes differ."""
    start, end = (old.x, old.y), (new.x, new.y)
    for mirror in (None, False, True):
        image = old if mirror is None else old.flipped(start, mirror)
        if _have_one_shape(image, new):
            return Motion(start, end, new.angle - image.angle, mirror)
    return None


def _have_one_shape(first: Piece, second: Piece) -> bool:
    """Tells whether two pieces have parts of the same kinds and outlines, wherever they lie."""
    return first.parts is second.parts or [(part.kind, part.outline) for part in first.parts] == [
        (part.kind, part.outline) for part in second.parts
    ]


@dataclass(frozen=True)
class Change:
    """One piece before and after an edit. It has no `old` if it is new, and no `new` if it is gone."""

    old: Piece | None
    new: Piece | None

    @cached_property
    def piece(self) -> Piece:
        """Gives the piece as it was last seen."""
        return next(piece for piece in (self.new, self.old) if piece)

    @cached_property
    def motion(self) -> Motion | None:
        return find_motion(self.old, self.new) if self.old and self.new else None

    @cached_property
    def touched(self) -> list[shapely.Polygon]:
        """Gives the ground that is not as it was. Of a river or a road, that may be only a stretch."""
        old, new = (piece.footprint if piece else NOTHING for piece in (self.old, self.new))
        if self.piece.kind not in COURSES and not self.piece.parts[0].bends:
            return [*polygons_in(old), *polygons_in(new)]
        return polygons_in(old.symmetric_difference(new).buffer(-_SLIVER, quad_segs=1))


def list_changes(before: Sequence[Piece], after: Sequence[Piece]) -> dict[str, Change]:
    """Returns, by id, the pieces that came, went or cover other ground. A new name is no change."""
    old, new = ({piece.id: piece for piece in pieces} for pieces in (before, after))
    return {
        key: Change(old.get(key), new.get(key))
        for key in old | new
        if not _lies_the_same(old.get(key), new.get(key))
    }


def _lies_the_same(old: Piece | None, new: Piece | None) -> bool:
    """Tells whether both are pieces, whose parts are of the same kinds and cover the same ground."""
    if not old or not new:
        return False
    if old is new or (_pose_of(old) == _pose_of(new) and _have_one_shape(old, new)):
        return True
    if math.dist(old.centre, new.centre) > _ROUNDING or len(old.parts) != len(new.parts):
        return False
    return all(
        was.kind is now.kind and was.shape.hausdorff_distance(now.shape) <= _ROUNDING
        for was, now in zip(old.table_parts, new.table_parts, strict=True)
    )


def _pose_of(piece: Piece) -> tuple[float, float, float]:
    return piece.x, piece.y, piece.angle


class Edit(NamedTuple):
    """The board before an edit, and what the edit itself changed."""

    before: Layout
    changes: dict[str, Change]

    @property
    def terrain_changes(self) -> list[Change]:
        return [change for change in self.changes.values() if change.piece.is_terrain]

    def recall_road(self, road: Piece) -> Piece | None:
        """Returns the road as it was before the edit, if it was a road then."""
        return next((old for old in roads_on(self.before) if old.id == road.id), None)

    def pick_fresh_ids(self, layout: Layout, count: int = 1) -> list[str]:
        """Returns ids for new scenery, which nothing had before the edit either."""
        return layout.but(pieces=(*self.before.pieces, *layout.pieces)).fresh_ids(count)

    def may_lay_anew(self, scenery: Piece) -> bool:
        """Tells whether the scenery is the editor's to change, and this edit has not just placed it."""
        return not (scenery.locked or scenery.by_hand or scenery.id in self.changes)


def shapes_the_land(piece: Piece) -> bool:
    """Tells whether roads and fields make way for the piece. A crate or a device stands on them."""
    return piece.kind in LANDSCAPE and piece.kind is not Kind.ROAD
