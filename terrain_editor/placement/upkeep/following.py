"""Makes the scenery follow an edit by hand."""

from terrain_editor.editing.symmetry import are_alike, symmetric_image_of
from terrain_editor.library.scenery import roads_on
from terrain_editor.model import Kind, Layout, Piece
from terrain_editor.placement.upkeep.changes import Change, Edit, list_changes
from terrain_editor.placement.upkeep.clumps import mend_clumps
from terrain_editor.placement.upkeep.fields import mend_fields
from terrain_editor.placement.upkeep.roads.mending import mend_roads
from terrain_editor.placement.upkeep.yards import mend_yards


def with_scenery_following(before: Layout, after: Layout) -> Layout:
    """Returns `after` with the scenery that the edit from `before` touched moved or laid anew.

    All other scenery stays as it is, and so does whatever is locked or was placed by hand.
    """
    if is_a_turn(before, after) or (before.table, before.symmetry) != (after.table, after.symmetry):
        return after
    if not (changes := list_changes(before.pieces, after.pieces)):
        return after
    if after.progress == before.progress:  # What the editor adds by itself, it logs.
        after = _mark_as_by_hand(after, list(changes.values()))
    edit = Edit(before, changes)
    layout = mend_roads(edit, after)
    road_changes = list_changes(roads_on(before), roads_on(layout))
    layout = mend_yards(edit, layout, list(road_changes.values()))
    layout = mend_clumps(edit, mend_fields(edit, layout))
    return _pair_mended_twins(after, layout)


def is_a_turn(before: Layout, after: Layout) -> bool:
    """Tells whether the change is a move in a game of placing terrain, which is played as it stands."""
    if not before.progress.pending or after.progress == before.progress:
        return False
    is_only_logged = after.progress.but(log=()) == before.progress.but(log=())
    return not is_only_logged or len(after.pieces) != len(before.pieces)


def _mark_as_by_hand(layout: Layout, changes: list[Change]) -> Layout:
    """Marks the scenery that the user has placed or moved, and the roads that they have drawn.

    What comes or moves together with terrain still belongs to that, and a bent road still gives way.
    """
    if any(change.piece.is_terrain and change.piece.kind is not Kind.ROAD for change in changes):
        return layout
    roads = {road.id for road in roads_on(layout)}
    placed = [
        piece.but(by_hand=True)
        for change in changes
        if (piece := change.new)
        and not piece.locked
        and (not change.old if piece.id in roads else piece.kind is Kind.DECORATION)
    ]
    return layout.with_pieces(placed) if placed else layout


def _pair_mended_twins(edited: Layout, mended: Layout) -> Layout:
    """Makes twins of the mended pieces that match, and parts any twins that no longer do."""
    if mended.symmetry == "none" or mended is edited:
        return mended
    changes = list_changes(edited.pieces, mended.pieces).values()
    ids = {key for change in changes if change.new for key in (change.new.id, change.new.twin)}
    single = [piece for piece in mended.pieces if piece.id in ids]
    paired: list[Piece] = []
    while single:
        piece = single.pop()
        image = symmetric_image_of(piece, mended.symmetry, mended.table)
        if twin := next((other for other in single if are_alike(image, other)), None):
            single.remove(twin)
            paired.append(twin.but(twin=piece.id))
        paired.append(piece.but(twin=twin.id if twin else ""))
    return mended.with_pieces(paired)
