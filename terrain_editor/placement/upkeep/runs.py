"""Treats edits of the same pieces, as one edit while nothing else comes near them."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from terrain_editor.library.scenery import roads_on
from terrain_editor.model import Kind, Layout, Piece
from terrain_editor.placement.upkeep.following import is_a_turn, with_scenery_following
from terrain_editor.placement.upkeep.roads.faults import list_overlaps
from terrain_editor.placement.upkeep.roads.joins import find_joins

_NEAR = 1.5  # Another edit within so many inches of what a run changed is built on that.


class Run(NamedTuple):
    """Some edits of the same terrain, such as the nudges of a held key.

    Scenery follows from where the run began, so fifty small steps wear it no more than one large
    one, and a road that made way comes back when the piece moves on.
    """

    start: Layout
    """The board without the run's edits, but with any others that were made elsewhere."""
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


def extend_run(runs: Sequence[Run], before: Layout, after: Layout) -> Run:
    """Returns the latest of `runs` that one more edit goes on with, extended; or else a new run."""
    ids = frozenset(piece.id for piece in _find_differing(before, after))
    run = next((run for run in reversed(runs) if run.ids == ids), None)
    if run and _may_go_on(run, before, after):
        before = before.but(pieces=_rewind(run, before))
        after = after.but(pieces=_take_over(before, after, ids))
    return Run(before, ids, after, with_scenery_following(before, after))


def _may_go_on(run: Run, before: Layout, after: Layout) -> bool:
    """Tells whether the run has changed only terrain that is still there, and nothing came near since."""
    terrain = {piece.id for piece in run.edited.terrain if piece.kind is not Kind.ROAD}
    is_same_board = (run.start.table, run.start.symmetry) == (after.table, after.symmetry)
    if not is_same_board or not run.ids <= terrain or is_a_turn(before, after):
        return False
    own, since = _find_differing(run.start, run.result), _find_differing(run.result, before)
    return not any(
        piece.id == other.id or piece.footprint.dwithin(other.footprint, _NEAR)
        for piece in own
        for other in since
    )


def _rewind(run: Run, layout: Layout) -> tuple[Piece, ...]:
    """Returns the layout's pieces, with those that the run changed or removed as they were before it."""
    if layout.pieces is run.result.pieces:
        return run.start.pieces
    own = {piece.id for piece in _find_differing(run.start, run.result)}
    return _take_over(layout, run.start, own)


def _find_differing(first: Layout, second: Layout) -> set[Piece]:
    """Returns the pieces that only one of the boards has, with both versions of any that changed."""
    return {*first.pieces} ^ {*second.pieces}


def _take_over(layout: Layout, source: Layout, ids: Container[str]) -> tuple[Piece, ...]:
    """Returns the layout's pieces in their order, but with those of these ids as `source` has or lacks them."""
    taken = {piece.id: piece for piece in source.pieces if piece.id in ids}
    kept = [taken.pop(piece.id, None) if piece.id in ids else piece for piece in layout.pieces]
    return (*filter(None, kept), *taken.values())
