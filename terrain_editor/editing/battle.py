"""Keeps what a battle does to a board apart from how the board was set up."""

from terrain_editor.model import Layout, Piece, Placed, Symmetry
from terrain_editor.model.base import limits
from terrain_editor.model.progress import Casualty


def fought(before: Layout, after: Layout) -> Layout:
    """`after`, remembering that the battle made whatever differs from `before`."""
    was, now = before.progress, after.progress
    known = {each.piece.id: each for each in was.casualties}
    left = {piece.id: piece for piece in after.pieces}
    order = [piece.id for piece in as_set_up(before).pieces]
    for piece in before.pieces:
        casualty = known.get(piece.id, Casualty(piece))
        if piece.id not in left:
            floor = before.floors.get(piece.id)
            stood = floor and Placed(id=floor.id, name="", x=floor.x, y=floor.y, angle=floor.angle)
            known[piece.id] = Casualty(casualty.mended(piece), order.index(piece.id), stood)
        elif left[piece.id].but(twin=piece.twin) != piece:
            known[piece.id] = casualty
    written = [name for name, record in now.records.items() if record != was.records.get(name)]
    progress = now.but(
        casualties=tuple(known.values())[: limits.PIECES],
        seeded_in_battle=was.seeded_in_battle or was.seed != now.seed,
        battle_records=tuple(dict.fromkeys((*was.battle_records, *written))),
        log=(*was.log, *(entry.but(in_battle=True) for entry in now.log[len(was.log) :])),
    )
    # An agreement about a destroyed crate is needed again when that is put back.
    return after.but(progress=progress, agreements=before.agreements)


def as_set_up(layout: Layout) -> Layout:
    """Without what the battle did, but with the edits that were made meanwhile."""
    progress = layout.progress
    if not progress.has_battle:
        return layout
    casualties = {each.piece.id: each for each in progress.casualties}
    pieces = [
        casualties.pop(piece.id).mended(piece) if piece.id in casualties else piece
        for piece in layout.pieces
    ]
    for each in sorted(casualties.values(), key=lambda each: each.place or 0):
        floor = layout.piece(each.floor.id) if each.floor else None
        is_deleted = each.place is None or (each.floor and not floor)
        if not is_deleted and len(pieces) < limits.PIECES:
            pieces.insert(each.place or 0, each.put_back(floor))
    marks = set(progress.battle_records) - set(progress.pending)
    progress = progress.but(
        records={name: each for name, each in progress.records.items() if name not in marks},
        log=tuple(entry for entry in progress.log if not entry.in_battle),
        casualties=(),
        battle_records=(),
        seed=None if progress.seeded_in_battle else progress.seed,
        seeded_in_battle=False,
    )
    return layout.but(pieces=_twinned_again(pieces, layout.symmetry), progress=progress)


def _twinned_again(pieces: list[Piece], symmetry: Symmetry) -> tuple[Piece, ...]:
    """A piece that was put back names its twin, which had forgotten it and may be gone."""
    twins = {piece.id: piece.twin if symmetry != "none" else "" for piece in pieces}
    for piece_id, twin in twins.items():
        if twins.get(twin) == "":
            twins[twin] = piece_id
        elif twins.get(twin) != piece_id:
            twins[piece_id] = ""
    return tuple(piece.but(twin=twins[piece.id]) for piece in pieces)
