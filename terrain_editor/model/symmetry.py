"""While a board is symmetric, each piece's twin follows whatever is done to it."""

import math

from terrain_editor.model.layout import Layout, Symmetry
from terrain_editor.model.piece import Piece
from terrain_editor.model.table import Table
from terrain_editor.model.value import opponent

_ALIKE = 0.05


def image_of(piece: Piece, symmetry: Symmetry, table: Table) -> Piece:
    if symmetry == "turn":
        return piece.turned(180, table.centre)
    return piece.flipped(table.centre, north_south=symmetry == "north-south")


def are_alike(first: Piece, second: Piece) -> bool:
    if first.kind is not second.kind or math.dist(first.centre, second.centre) > _ALIKE:
        return False
    return bool(first.footprint.hausdorff_distance(second.footprint) <= _ALIKE)


def paired(layout: Layout, symmetry: Symmetry) -> Layout:
    """`layout` under a symmetry, in which the pieces that already match are twins."""
    twins = {} if symmetry == "none" else _twins(layout, symmetry)
    pieces = tuple(piece.but(twin=twins.get(piece.id, "")) for piece in layout.pieces)
    return layout.but(symmetry=symmetry, pieces=pieces)


def _twins(layout: Layout, symmetry: Symmetry) -> dict[str, str]:
    twins: dict[str, str] = {}
    for index, piece in enumerate(layout.pieces):
        if piece.id in twins:
            continue
        image = image_of(piece, symmetry, layout.table)
        for other in layout.pieces[index + 1 :]:
            if other.id not in twins and are_alike(image, other):
                twins |= {piece.id: other.id, other.id: piece.id}
                break
    return twins


def singles(layout: Layout) -> list[Piece]:
    """The pieces that have no twin, and would not lie on their own."""
    return [
        piece for piece in layout.pieces if not piece.twin and _has_room_for_twin(layout, piece)
    ]


def with_twins_for(layout: Layout, pieces: list[Piece]) -> Layout:
    for piece, twin_id in zip(pieces, layout.fresh_ids(len(pieces)), strict=True):
        blank = piece.but(id=twin_id, turn=None, due=False, group=piece.group and f"{piece.group}'")
        twin = _twin(layout, piece, blank)
        layout = layout.with_pieces([piece.but(twin=twin_id), layout.numbered(twin)])
    return layout


def followed(before: Layout, after: Layout) -> Layout:
    """`after`, with the twins of whatever changed since `before` changed to match."""
    stays_symmetric = after.symmetry == before.symmetry != "none"
    if not stays_symmetric or after.pieces is before.pieces:
        return after
    old = {piece.id: piece for piece in before.pieces}
    new = {piece.id: piece for piece in after.pieces}
    if orphans := {piece.twin for piece in before.pieces if piece.twin and piece.id not in new}:
        after = after.without(orphans)
        new = {piece.id: piece for piece in after.pieces}
    followers: dict[str, Piece] = {}
    for piece in after.pieces:
        if piece.twin in new and piece.id not in followers and old.get(piece.id, piece) != piece:
            followers[piece.twin] = _twin(after, piece, new[piece.twin])
    added = [
        piece
        for piece in after.pieces
        if piece.id not in old and not piece.twin and _has_room_for_twin(after, piece)
    ]
    return with_twins_for(after.with_pieces(followers.values()), added)


def _has_room_for_twin(layout: Layout, piece: Piece) -> bool:
    return math.dist(image_of(piece, layout.symmetry, layout.table).centre, piece.centre) > 0.5


def _twin(layout: Layout, piece: Piece, old: Piece) -> Piece:
    """The image of `piece`, with what is the `old` twin's own."""
    image = image_of(piece, layout.symmetry, layout.table)
    same_side = layout.symmetry == "west-east"
    player = piece.player if same_side or not piece.player else opponent(piece.player)
    return image.but(
        id=old.id,
        twin=piece.id,
        player=player,
        turn=old.turn,
        due=old.due,
        number=old.number,
        group=old.group,
    )
