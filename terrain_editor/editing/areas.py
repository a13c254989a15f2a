"""Joins terrain areas into one, separates them, and makes them objectives."""

from collections.abc import Collection, Iterable

import shapely

from terrain_editor.model import Layout, Piece, TerrainError
from terrain_editor.model.pieces.areas import TOUCHING, Area
from terrain_editor.model.pieces.piece import Role
from terrain_editor.model.placed import list_free_ids


def pieces_joined_to(layout: Layout, ids: Collection[str]) -> list[Piece]:
    """Returns the pieces with these ids, and all the pieces whose areas are joined to theirs."""
    names = {piece.parts[0].area for piece in layout.pieces if piece.id in ids} - {""}
    return [piece for piece in layout.pieces if piece.id in ids or piece.parts[0].area in names]


def find_joinable_areas(layout: Layout, piece: Piece) -> list[Piece]:
    """Returns the other areas that touch `piece` and are not yet joined to it."""
    own_area = piece.parts[0].area
    return [
        other
        for other in layout.terrain
        if other.id != piece.id
        and other.parts[0].is_area
        and not (own_area and other.parts[0].area == own_area)
        and other.footprint.dwithin(piece.footprint, TOUCHING)
    ]


def join_areas(layout: Layout, ids: Collection[str]) -> Layout:
    """Joins these touching areas so that they count as one, and does the same for their twins."""
    pieces = pieces_joined_to(layout, ids)
    whole = Area(tuple(pieces), shapely.union_all([piece.footprint for piece in pieces]), "")
    if len(pieces) < 2 or not whole.is_in_one_piece:
        raise TerrainError("Only areas that touch can be joined.")
    own_ids = {piece.id for piece in pieces}
    twin_ids = {piece.twin for piece in pieces} - {""}
    role = max(piece.parts[0].objective for piece in pieces)
    for member_ids in [own_ids | twin_ids] if own_ids & twin_ids else [own_ids, twin_ids]:
        taken = {part.area for piece in layout.pieces for part in piece.parts}
        name = next(list_free_ids("a", taken))
        layout = _change_first_parts(
            layout, pieces_joined_to(layout, member_ids), area=name, objective=role
        )
    return layout


def separate_areas(layout: Layout, ids: Collection[str]) -> Layout:
    """Separates these areas, and their twins, from whatever they are joined to."""
    pieces = [piece for piece in layout.pieces if piece.id in ids or piece.twin in ids]
    return _change_first_parts(layout, pieces, area="")


def as_objectives(layout: Layout, ids: Collection[str], role: Role) -> Layout:
    """Makes these areas, and those joined to them, objectives of that role. `""` unmakes them."""
    return _change_first_parts(layout, pieces_joined_to(layout, ids), objective=role)


def _change_first_parts(layout: Layout, pieces: Iterable[Piece], **changes: str) -> Layout:
    """Returns the layout with these fields changed in the first part of each of the pieces."""
    return layout.with_pieces(
        piece.but(parts=(piece.parts[0].but(**changes), *piece.parts[1:])) for piece in pieces
    )
