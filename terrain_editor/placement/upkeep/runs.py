"""Treats edits of the same pieces, one after another, as one edit."""

from typing import NamedTuple

from terrain_editor.library.scenery import roads_on
from terrain_editor.model import Kind, Layout, Piece
from terrain_editor.placement.upkeep.following import is_a_turn, with_scenery_following
from terrain_editor.placement.upkeep.roads.faults import list_overlaps
from terrain_editor.placement.upkeep.roads.joins import find_joins


class Run(NamedTuple):
    """Some edits of the same terrain in a row, such as the nudges of a held key.

    Scenery follows from where the run began, so fifty small steps wear it no more than one large
    one, and a road that made way comes back when the piece moves on.
    """

    start: Layout
    ids: frozenset[str]
    """The pieces that each of the edits changed."""
    edited: Layout
    """The board after the edits, with the scenery of `start`."""
    result: Layout
    """The same, once the scenery has followed."""

    @property
    def has_cut_a_road(self) -> bool:
        """Tells whether the edits blocked a road so that it no longer leads where it did."""
        for road in roads_on(self.edited):
            mended = self.result.piece(road.id)
            if mended is road or not list_overlaps(self.edited, road):
                continue
            if not mended or _name_ends(self.result, mended) != _name_ends(self.edited, road):
                return True
        return False


def _name_ends(layout: Layout, road: Piece) -> list[str]:
    """Returns what sort of thing each end of a road leads to."""
    return [join.sort for join in find_joins(layout, road)]


def extend_run(run: Run | None, before: Layout, after: Layout) -> Run:
    """Returns `run` with one more edit if that goes on with it, or else a new run of that edit."""
    ids = frozenset(piece.id for piece in {*before.pieces} ^ {*after.pieces})
    if run and ids == run.ids and _may_go_on(run, before, after):
        now = {piece.id: piece for piece in after.pieces if piece.id in ids}
        kept = (piece for piece in run.edited.pieces if piece.id in now or piece.id not in ids)
        before = before.but(pieces=run.start.pieces)
        after = after.but(pieces=tuple(now.get(piece.id, piece) for piece in kept))
    return Run(before, ids, after, with_scenery_following(before, after))


def _may_go_on(run: Run, before: Layout, after: Layout) -> bool:
    """Tells whether the run has changed only terrain that is still there, and nothing came between."""
    if run.result.pieces is not before.pieces:
        return False
    terrain = {piece.id for piece in run.edited.terrain if piece.kind is not Kind.ROAD}
    start = run.start
    is_same_board = (start.table, start.symmetry) == (after.table, after.symmetry)
    return is_same_board and run.ids <= terrain and not is_a_turn(before, after)
