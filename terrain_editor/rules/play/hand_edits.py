"""Logs edits that are made by hand in mid-game, without changing how the game goes on."""

from collections import defaultdict

from terrain_editor.model import Layout, LogEntry, Piece, Progress
from terrain_editor.model.base.english import join_words, shorten


def without_hand_edits(progress: Progress) -> Progress:
    """Returns the progress without the log's lines about edits by hand."""
    return progress.but(log=tuple(entry for entry in progress.log if not entry.by_hand))


def with_edit_logged(before: Layout, after: Layout, is_one_of_a_run: bool = False) -> Layout:
    """Returns `after` with a line on what became of the pieces, if that was no move in the game.

    In a run of edits, such as nudges, the same line is not repeated.
    """
    if not before.progress.pending or after.progress != before.progress:
        return after
    old, new = ({piece.id: piece for piece in board.pieces} for board in (before, after))
    fates: dict[str, list[Piece]] = defaultdict(list)
    for key, piece in (old | new).items():
        if fate := _describe_change(old.get(key), new.get(key)):
            fates[fate].append(piece)
    if not fates:
        return after
    clauses = "; ".join(f"{_name_pieces(pieces)} {fate}" for fate, pieces in fates.items())
    first = next(iter(fates.values()))[0]
    entry = LogEntry(f"By hand: {shorten(clauses, 160)}.", piece=first.id, by_hand=True)
    if is_one_of_a_run and before.progress.log[-1:] == (entry,):
        return after
    return after.but(progress=after.progress.with_log_entry(entry))


def _describe_change(old: Piece | None, new: Piece | None) -> str:
    """Returns a word such as "moved" for what happened to a piece, or "" if nothing did."""
    if not old or not new:
        return "added" if new else "removed"
    if old.parts != new.parts:
        return "changed"
    if old.angle != new.angle:
        return "turned"
    if (old.x, old.y) != (new.x, new.y):
        return "moved"
    if old.locked != new.locked:
        return "locked" if new.locked else "unlocked"
    return "" if old.but(twin=new.twin, group=new.group) == new else "changed"


def _name_pieces(pieces: list[Piece]) -> str:
    """Returns the start of a sentence about the pieces, up to its "is" or "are"."""
    if len(pieces) > 2:
        return f"{len(pieces)} pieces are"
    return f"{join_words(piece.label for piece in pieces)} {'are' if pieces[1:] else 'is'}"
