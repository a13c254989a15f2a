"""Joins areas into one, parts them, and makes them objectives. Twins do likewise."""

from collections.abc import Collection, Iterable

import shapely

from terrain_editor.model import Layout, Piece, TerrainError
from terrain_editor.model.layout import TOUCHING, Area
from terrain_editor.model.piece import Role


def joined_to(layout: Layout, ids: Collection[str]) -> list[Piece]:
    """These pieces, and all that they are joined to."""
    names = {piece.parts[0].area for piece in layout.pieces if piece.id in ids} - {""}
    return [each for each in layout.pieces if each.id in ids or each.parts[0].area in names]


def joinable(layout: Layout, piece: Piece) -> list[Piece]:
    """The areas that it touches, and is not yet joined to."""
    own = piece.parts[0].area
    return [
        other
        for other in layout.terrain
        if other.id != piece.id
        and other.parts[0].is_area
        and not (own and other.parts[0].area == own)
        and other.footprint.dwithin(piece.footprint, TOUCHING)
    ]


def joined(layout: Layout, ids: Collection[str]) -> Layout:
    pieces = joined_to(layout, ids)
    whole = Area(tuple(pieces), shapely.union_all([each.footprint for each in pieces]), "")
    if len(pieces) < 2 or not whole.is_in_one_piece:
        raise TerrainError("Only areas that touch can be joined.")
    ours = {piece.id for piece in pieces}
    twins = {piece.twin for piece in pieces} - {""}
    role = max(piece.parts[0].objective for piece in pieces)
    for some in [ours | twins] if ours & twins else [ours, twins]:
        taken = {part.area for piece in layout.pieces for part in piece.parts}
        name = next(
            f"a{number}" for number in range(1, len(taken) + 2) if f"a{number}" not in taken
        )
        layout = _marked(layout, joined_to(layout, some), area=name, objective=role)
    return layout


def parted(layout: Layout, ids: Collection[str]) -> Layout:
    """These areas, each on its own."""
    pieces = [piece for piece in layout.pieces if piece.id in ids or piece.twin in ids]
    return _marked(layout, pieces, area="")


def as_objectives(layout: Layout, ids: Collection[str], role: Role) -> Layout:
    return _marked(layout, joined_to(layout, ids), objective=role)


def _marked(layout: Layout, pieces: Iterable[Piece], **changes: str) -> Layout:
    return layout.with_pieces(
        piece.but(parts=(piece.parts[0].but(**changes), *piece.parts[1:])) for piece in pieces
    )
