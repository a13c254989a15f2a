"""Keeps what a battle does to a board apart from how the board was set up."""

from terrain_editor.model import Layout, Piece, Placed, Symmetry
from terrain_editor.model.base import limits
from terrain_editor.model.progress import Casualty


def record_battle(before: Layout, after: Layout) -> Layout:
    """Returns `after`, with all that differs from `before` recorded as the battle's doing.

    `before_battle` can then take those changes back.
    """
    old_progress, new_progress = before.progress, after.progress
    casualties = {casualty.piece.id: casualty for casualty in old_progress.casualties}
    survivors = {piece.id: piece for piece in after.pieces}
    order = [piece.id for piece in before_battle(before).pieces]
    for piece in before.pieces:
        casualty = casualties.get(piece.id, Casualty(piece))
        if piece.id not in survivors:
            floor = before.floors.get(piece.id)
            pose = floor and Placed(id=floor.id, name="", x=floor.x, y=floor.y, angle=floor.angle)
            casualties[piece.id] = Casualty(
                casualty.undo_damage(piece), order.index(piece.id), pose
            )
        elif survivors[piece.id].but(twin=piece.twin) != piece:
            casualties[piece.id] = casualty
    changed_records = [
        name
        for name, record in new_progress.records.items()
        if record != old_progress.records.get(name)
    ]
    new_entries = new_progress.log[len(old_progress.log) :]
    progress = new_progress.but(
        casualties=tuple(casualties.values())[: limits.PIECES],
        seeded_in_battle=old_progress.seeded_in_battle or old_progress.seed != new_progress.seed,
        battle_records=tuple(dict.fromkeys((*old_progress.battle_records, *changed_records))),
        log=(*old_progress.log, *(entry.but(in_battle=True) for entry in new_entries)),
    )
    # An agreement about a destroyed crate is needed again when that is put back.
    return after.but(progress=progress, agreements=before.agreements)


def before_battle(layout: Layout) -> Layout:
    """Returns the board without what the battle did, but with the edits that were made meanwhile."""
    progress = layout.progress
    if not progress.has_battle:
        return layout
    casualties = {casualty.piece.id: casualty for casualty in progress.casualties}
    pieces = [
        casualties.pop(piece.id).undo_damage(piece) if piece.id in casualties else piece
        for piece in layout.pieces
    ]
    for casualty in sorted(casualties.values(), key=lambda casualty: casualty.place or 0):
        floor = layout.piece(casualty.floor.id) if casualty.floor else None
        is_deleted = casualty.place is None or (casualty.floor and not floor)
        if not is_deleted and len(pieces) < limits.PIECES:
            pieces.insert(casualty.place or 0, casualty.put_back(floor))
    battle_records = set(progress.battle_records) - set(progress.pending)
    progress = progress.but(
        records={
            name: record for name, record in progress.records.items() if name not in battle_records
        },
        log=tuple(entry for entry in progress.log if not entry.in_battle),
        casualties=(),
        battle_records=(),
        seed=None if progress.seeded_in_battle else progress.seed,
        seeded_in_battle=False,
    )
    return layout.but(pieces=_repair_twins(pieces, layout.symmetry), progress=progress)


def _repair_twins(pieces: list[Piece], symmetry: Symmetry) -> tuple[Piece, ...]:
    """Returns the pieces with every link between twins made mutual, or else dropped.

    A piece that is put back still names its twin, which has forgotten it and may be gone.
    """
    twins = {piece.id: piece.twin if symmetry != "none" else "" for piece in pieces}
    for piece_id, twin in twins.items():
        if twins.get(twin) == "":
            twins[twin] = piece_id
        elif twins.get(twin) != piece_id:
            twins[piece_id] = ""
    return tuple(piece.but(twin=twins[piece.id]) for piece in pieces)
