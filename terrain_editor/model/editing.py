"""Hand edits of some of a layout's pieces. Locked pieces stay as they are."""

import math
from collections.abc import Collection, Iterable, Sequence

from terrain_editor.model import limits
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Part, Piece
from terrain_editor.model.terrain import Kind
from terrain_editor.model.value import Point

LOCKED = "That is locked. Ctrl+L unlocks it."
_THINNEST = 0.1


def movable(layout: Layout, ids: Collection[str]) -> list[Piece]:
    pieces = [piece for piece in layout.pieces if piece.id in ids]
    if free := [piece for piece in pieces if not piece.locked]:
        return free
    raise TerrainError(LOCKED if pieces else "Select a piece first.")


def pivot_of(pieces: Sequence[Piece]) -> Point:
    """What they turn about together."""
    x = sum(piece.x for piece in pieces) / len(pieces)
    y = sum(piece.y for piece in pieces) / len(pieces)
    return x, y


def moved(layout: Layout, ids: Collection[str], across: float, down: float) -> Layout:
    return layout.with_pieces(piece.moved(across, down) for piece in movable(layout, ids))


def turned(layout: Layout, ids: Collection[str], degrees: float) -> Layout:
    pieces = movable(layout, ids)
    pivot = pivot_of(pieces)
    return layout.with_pieces(piece.turned(degrees, pivot) for piece in pieces)


def flipped(layout: Layout, ids: Collection[str], north_south: bool) -> Layout:
    pieces = movable(layout, ids)
    pivot = pivot_of(pieces)
    return layout.with_pieces(piece.flipped(pivot, north_south) for piece in pieces)


def deleted(layout: Layout, ids: Collection[str]) -> Layout:
    return layout.without([piece.id for piece in movable(layout, ids)])


def own_size(piece: Piece) -> Point:
    """Its length and breadth, along its own sides."""
    left, top, right, bottom = piece.own_footprint.bounds
    return right - left, bottom - top


def stretched(piece: Piece, along: float, across: float) -> Piece:
    """`piece` scaled in its own frame, about its centre."""
    length, breadth = own_size(piece)
    thinnest, longest = sorted((length * along, breadth * across))
    if thinnest < _THINNEST - 1e-6 or longest > 2 * limits.LARGEST_TABLE:
        raise TerrainError("That would make it too small or too large for a piece.")

    def scaled(part: Part) -> Part:
        new = part.mapped(lambda points: points * (along, across))
        if not new.shape.is_valid or new.shape.area < 1e-3:
            raise TerrainError(f"That would squash its {part.name.lower()[:40]} flat.")
        if part.path:
            share = new.shape.area / part.shape.area * part.line.length / max(new.line.length, 1e-9)
        else:
            share = math.sqrt(along * across)
        return new.but(width=round(part.width * share, 4), item="", box="")

    return piece.but(parts=tuple(map(scaled, piece.parts)))


def with_copies(layout: Layout, pieces: Sequence[Piece]) -> Layout:
    """Copies are hand-added pieces: they have no owner, and refer only to each other."""
    ids = dict(zip((piece.id for piece in pieces), layout.fresh_ids(len(pieces)), strict=True))
    first = next(iter(ids.values()), "")
    for piece in pieces:
        device = piece.device
        if device:
            device = device.but(links=tuple(ids[each] for each in device.links if each in ids))
        copy = piece.but(
            id=ids[piece.id],
            player=None,
            turn=None,
            roll=None,
            due=False,
            locked=False,
            device=device,
            twin=ids.get(piece.twin, "") if layout.symmetry != "none" else "",
            group=piece.group and f"{first}-{piece.group}"[:60],
        )
        layout = layout.with_pieces([layout.numbered(copy)])
    return layout


def with_groups(layout: Layout, ids: Iterable[str]) -> set[str]:
    """These pieces, and all that are grouped with them."""
    wanted = set(ids)
    groups = {piece.group for piece in layout.pieces if piece.id in wanted} - {""}
    return {piece.id for piece in layout.pieces if piece.id in wanted or piece.group in groups}


def grouped(layout: Layout, ids: Collection[str]) -> Layout:
    if len(ids) < 2:
        raise TerrainError("Select two or more pieces to group.")
    taken = {piece.group for piece in layout.pieces}
    name = next(f"g{number}" for number in range(1, len(taken) + 2) if f"g{number}" not in taken)
    return layout.with_pieces(piece.but(group=name) for piece in layout.pieces if piece.id in ids)


def ungrouped(layout: Layout, ids: Collection[str]) -> Layout:
    """Undoes groups; failing any, takes pieces apart into what is placed on its own."""
    if members := [piece for piece in layout.pieces if piece.id in ids and piece.group]:
        return layout.with_pieces(piece.but(group="") for piece in members)
    apart = layout
    for piece in movable(layout, ids):
        first, *others = _loose_parts(piece)
        if others:
            apart = apart.with_pieces([piece.with_parts(first).but(name=first[0].name)])
            apart = apart.adding(*(_cut_from(piece, parts) for parts in others))
    if apart is layout:
        raise TerrainError("There is nothing here to take apart.")
    return apart


def _cut_from(piece: Piece, parts: list[Part]) -> Piece:
    empty = Piece(id="new", name=parts[0].name, x=piece.x, y=piece.y, angle=piece.angle, parts=())
    return empty.with_parts(parts)


def _loose_parts(piece: Piece) -> list[list[Part]]:
    lots: list[list[Part]] = []
    for part in piece.parts:
        if lots and (part.attached or part.kind is Kind.CROSSING):
            lots[-1].append(part)
        else:
            lots.append([part])
    return lots
