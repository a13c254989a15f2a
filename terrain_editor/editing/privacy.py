"""Removes from a board whatever its owner would not hand to an opponent.

An exported picture embeds its board, which must hold no more than the picture shows.
"""

from terrain_editor.editing.battle import before_battle
from terrain_editor.model import Layout, Piece, Progress


def without_plans(layout: Layout) -> Layout:
    """Returns the board without its armies, its plans and the picture that it was traced from."""
    return layout.without_armies.but(underlay=None) if layout.underlay else layout.without_armies


def with_plans_of(layout: Layout, other: Layout) -> Layout:
    """Returns the board with all that `without_plans` would take from the `other`."""
    return layout.but(
        armies=other.armies, plans=other.plans, showing=other.showing, underlay=other.underlay
    )


def terrain_alone(layout: Layout) -> Layout:
    """Returns the board without its plans, its log and the collection that it was built from."""
    return without_plans(layout).but(stock=None, progress=Progress(seed=layout.progress.seed))


def as_on_a_sheet(layout: Layout) -> Layout:
    """Returns what a setup sheet tells: the board before the battle, with no photos."""
    shown = terrain_alone(before_battle(layout))
    return shown.but(
        mat="", pieces=tuple(_change_all_parts(piece, photo=None) for piece in shown.pieces)
    )


def as_on_a_map(layout: Layout) -> Layout:
    """Returns what the map alone tells: no title or notes on pieces, nor where they are kept."""
    pieces = (_change_all_parts(piece.but(notes=""), item="", box="") for piece in layout.pieces)
    return terrain_alone(layout).but(title="", pieces=tuple(pieces))


def _change_all_parts(piece: Piece, **changes: object) -> Piece:
    """Returns the piece with these fields changed in every one of its parts."""
    return piece.but(parts=tuple(part.but(**changes) for part in piece.parts))
