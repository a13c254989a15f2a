"""The piece of terrain that some missions want at the centre of the table.

It is an ordinary piece: whichever of the right kind covers the centre. So a user can put their own there.
"""

import shapely

from terrain_editor.library.missions.known import mission_of
from terrain_editor.library.pieces.items import area_of, can_be_laid_out
from terrain_editor.library.sets import build_set_piece, design_of
from terrain_editor.library.stock import count_remaining, item_of
from terrain_editor.model import Item, Layout, Piece


def wanted_feature(layout: Layout) -> Item | None:
    """Returns the special feature that the board's mission asks for, at its largest."""
    mission = mission_of(layout)
    return mission.feature if mission else None


def find_special_feature(layout: Layout) -> Piece | None:
    """Returns the piece that is the mission's special feature, if it has one and that is in place."""
    if not (wanted := wanted_feature(layout)):
        return None
    standing = (
        piece
        for piece in layout.of_kind(wanted.kind)
        if shapely.intersects_xy(piece.footprint, *layout.table.centre)
    )
    return next(standing, None)


def without_special_feature(layout: Layout) -> Layout:
    """Takes off the mission's special feature, unless it is locked or one of the players' own pieces."""
    piece = find_special_feature(layout)
    if not piece or piece.locked or layout.stock is not None:
        return layout
    return layout.without_pieces([piece.id])


def with_special_feature(layout: Layout) -> Layout:
    """Puts down the mission's special feature if it is missing, and a collection has a piece for it."""
    wanted = wanted_feature(layout)
    if not wanted or find_special_feature(layout):
        return layout
    item = _fit_to_table(layout, wanted) if layout.stock is None else _choose_owned(layout, wanted)
    if not item:
        return layout
    is_across = (item.width >= item.depth) != layout.faces_west_east
    pose = {"x": layout.table.width / 2, "y": layout.table.depth / 2, "angle": 90 * (not is_across)}
    if layout.stock is None or count_remaining(layout, layout.stock)[item] > 0:
        piece = build_set_piece(layout, design_of(layout, item))
        return layout.with_added_pieces(piece.but(**pose))
    in_use = [
        piece
        for piece in layout.terrain
        if not piece.locked and item_of(piece.parts[0], layout.stock) == item
    ]
    return layout.with_pieces(piece.but(**pose, player=None, twin="") for piece in in_use[:1])


def _fit_to_table(layout: Layout, wanted: Item) -> Item:
    """Returns the feature, made smaller if it would take more than half of the table's breadth."""
    table = layout.table
    share = min(table.width, table.depth) / 2 / max(wanted.width, wanted.depth)
    if share >= 1 or wanted.outline or wanted.features:
        return wanted
    return wanted.but(width=wanted.width * share, depth=wanted.depth * share)


def _choose_owned(layout: Layout, wanted: Item) -> Item | None:
    """Returns the owned item of the feature's kind that is nearest to it in size, if there is any."""
    alike = (
        item
        for item in layout.stock or ()
        if item.kind is wanted.kind and item.quantity and can_be_laid_out(item)
    )
    most = area_of(wanted)
    return min(
        alike, key=lambda item: (area_of(item) > most, abs(area_of(item) - most)), default=None
    )
