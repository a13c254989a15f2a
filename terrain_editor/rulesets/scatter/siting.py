"""Finds where the terrain that replaces a marker lies."""

from collections.abc import Callable

from terrain_editor.model import Layout, Piece, Point, Variety
from terrain_editor.model.base.geometry import polygons_in
from terrain_editor.model.pieces.terrain import COURSES, WATERWAYS
from terrain_editor.placement.placer import Placer
from terrain_editor.placement.poses import propose_nearest
from terrain_editor.placement.space.room import Room
from terrain_editor.rules.play.dice import chance_for
from terrain_editor.rulesets.scatter.markers import facing_angle
from terrain_editor.rulesets.scatter.pieces import design_for, piece_for
from terrain_editor.rulesets.scatter.streams import propose_streams

RoomFinder = Callable[[Piece], Room]
_BANK = 0.5  # Between a stream and other terrain.


def lay_stream(layout: Layout, variety: Variety, at: Point, room_for: RoomFinder) -> Piece | None:
    """Returns a stream near the marker that cuts a corner or ends in a pond, if there is room."""
    streams = propose_streams(layout, variety, at, chance_for(layout, "stream"))
    return next((stream for stream in streams if room_for(stream).fits(stream, _BANK)), None)


def site_piece(
    layout: Layout, variety: Variety, roll: int, at: Point, room_for: RoomFinder
) -> Piece | None:
    """Returns a piece of this variety at the marker, or as near and as large as there is room for.

    A river that has no way to an edge lies there as a loose stretch.
    """
    if variety.kind in WATERWAYS and (stream := lay_stream(layout, variety, at, room_for)):
        return stream
    design = design_for(layout, variety, chance_for(layout, "design"))
    room, angle = room_for(piece_for(layout, design, roll)), facing_angle(layout, at)
    for tried in design.shrinking_series(smallest=3):
        if found := _move_clear(room, piece_for(layout, tried, roll).at(at).but(angle=angle)):
            return found
    return None


def _move_clear(room: Room, piece: Piece) -> Piece | None:
    """Returns the piece, moved if it must be until its convex outline is clear of the others'.

    So it is never pushed into another's yard. A river is taken as it lies, since it bends.
    """
    if room.fits(piece):
        return piece
    plots = {id(one.footprint) for one in room.layout.terrain if one.kind not in COURSES}
    barred = tuple(shape.convex_hull if id(shape) in plots else shape for shape in room.barred)
    [hull] = polygons_in(piece.own_footprint.convex_hull)
    free = room.but(barred=barred).find_free_area(
        piece.but(parts=(piece.parts[0].with_shape(hull),))
    )
    return Placer(room).find_place(piece, propose_nearest(free, (piece.x, piece.y), piece.angle))
