"""Keeps trees, rocks and clutter beside their piece, and out from under everything."""

import math

import numpy as np
import shapely

from terrain_editor.library.scenery import scenery_on, sort_of
from terrain_editor.model import Kind, Layout, Part, Piece
from terrain_editor.model.base.geometry import Array, Shape, centre_of
from terrain_editor.placement.scenery.clumps import SMALL_SORTS
from terrain_editor.placement.upkeep.belonging import find_owners
from terrain_editor.placement.upkeep.changes import Change, Edit, list_changes
from terrain_editor.placement.upkeep.outlines import find_outline

_GAP = 0.7  # Between a tree and what it stands beside.
_CLEAR = 0.1  # Between a tree and anything else.
_DRIFT = 0.5  # By so much its piece may draw near or away before it follows.
_FURTHEST = 9  # How far it goes round its piece to find room.


def mend_clumps(edit: Edit, layout: Layout) -> Layout:
    """Returns the layout with its small scenery beside what it was beside, and under nothing new."""
    owners, changes = find_owners(edit.before), list_changes(edit.before.pieces, layout.pieces)
    arrivals = [
        piece.footprint for piece in layout.pieces if piece.id in changes and _buries(piece)
    ]
    for clump in filter(edit.may_lay_anew, scenery_on(edit.before, *SMALL_SORTS)):
        old = next(iter(owners.get(clump.id, ())), None)
        change = changes.get(old.id) if old else None
        if not change and not shapely.intersects(clump.footprint, arrivals).any():
            continue
        owner = layout.piece(old.id) if old else None
        is_orphan = old and old.is_terrain and not owner
        mended = None if is_orphan else _mend(clump, change, owner, layout)
        if mended is not clump:
            layout = layout.with_pieces([mended]) if mended else layout.without_pieces([clump.id])
    return layout


def _buries(piece: Piece) -> bool:
    """Tells whether small scenery must keep off the piece. It may stand in a yard or by a marker."""
    return piece.kind is not Kind.OBJECTIVE and sort_of(piece.parts[0]) != "paving"


def _mend(clump: Piece, change: Change | None, owner: Piece | None, layout: Layout) -> Piece | None:
    """Returns the clump after its owner's `change`, less any of its members that find no room."""
    carried = change.motion.carry(clump) if change and change.motion else clump
    members = list(carried.table_parts)
    if change and change.old and change.new and not change.motion:
        members = [_keep_beside(member, change.old, change.new) for member in members]
    taken = [piece.footprint for piece in layout.pieces if piece.id != clump.id and _buries(piece)]
    if clump.is_owned:  # A real model cannot be taken apart.
        return carried if _is_free(carried.footprint, taken, layout) else None
    is_free = [_is_free(member.shape, taken, layout) for member in members]
    seated = [member for member, has_room in zip(members, is_free, strict=True) if has_room]
    for member, has_room in zip(members, is_free, strict=True):
        if owner and not has_room:
            seated += _find_seat(member, owner, [*taken, *(part.shape for part in seated)], layout)
    if seated == list(carried.table_parts):
        return carried
    parts = [member.but(attached=index > 0) for index, member in enumerate(seated)]
    return carried.with_table_parts(parts) if parts else None


def _is_free(shape: Shape, taken: list[Shape], layout: Layout) -> bool:
    """Tells whether the shape is on the table, and on nothing that is `taken`."""
    return layout.table.shape.covers(shape) and not shapely.intersects(shape, taken).any()


def _keep_beside(member: Part, old: Piece, new: Piece) -> Part:
    """Returns a tree as far from the outline of a reshaped piece as it was from the old one."""
    before, after, spot = find_outline(old), find_outline(new), member.shape.centroid
    if abs(after.distance(spot) - (gap := before.distance(spot))) < _DRIFT:
        return member
    if not (new.parts[0].bends or before.intersects(after)):
        spot = shapely.Point(np.add(spot.coords[0], new.centre) - old.centre)
    ring = after.buffer(max(gap, _CLEAR), quad_segs=4).boundary
    return _move_to(member, shapely.get_coordinates(shapely.shortest_line(ring, spot))[0])


def _find_seat(member: Part, owner: Piece, taken: list[Shape], layout: Layout) -> list[Part]:
    """Returns the tree at the nearest free place beside its owner, or nothing if there is none."""
    middle, table = centre_of(member.shape), layout.table
    radius = max(math.dist(middle, corner) for corner in member.outline) + _CLEAR
    ring = find_outline(owner).buffer(radius + _GAP, quad_segs=4).boundary
    spots = shapely.get_coordinates(shapely.segmentize(ring, 1))
    gaps = np.hypot(*(spots - middle).T)
    is_open = (gaps < _FURTHEST) & (spots > radius).all(axis=1)
    is_open &= (spots < (table.width - radius, table.depth - radius)).all(axis=1)
    spots, gaps = spots[is_open], gaps[is_open]
    gaps[shapely.STRtree(taken).query(shapely.points(spots), "dwithin", radius)[0]] = np.inf
    return [_move_to(member, spots[gaps.argmin()])] if np.isfinite(gaps).any() else []


def _move_to(member: Part, spot: Array) -> Part:
    """Returns the part with its centre at this point."""
    shift = spot - centre_of(member.shape)
    return member.map_points(lambda points: points + shift)
