"""Hand edits of some of the things on a table. Locked ones stay as they are."""

import math
from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

import shapely

from terrain_editor.editing.reshaping import with_openings_kept
from terrain_editor.model import Kind, Layout, Part, Piece, Placed, Point, TerrainError
from terrain_editor.model.base import limits

T = TypeVar("T", bound=Placed)
LOCKED = "That is locked. Ctrl+L unlocks it."
_THINNEST = 0.1


def movable(layout: Layout, ids: Collection[str]) -> list[Piece]:
    return _free(layout.pieces, ids)


def _free(things: Sequence[T], ids: Collection[str]) -> list[T]:
    chosen = [each for each in things if each.id in ids]
    if free := [each for each in chosen if not each.locked]:
        return free
    raise TerrainError(LOCKED if chosen else "Select a piece first.")


def pivot_of(pieces: Sequence[Placed]) -> Point:
    """What they turn about together."""
    x = sum(piece.x for piece in pieces) / len(pieces)
    y = sum(piece.y for piece in pieces) / len(pieces)
    return x, y


def moved(layout: Layout, ids: Collection[str], across: float, down: float) -> Layout:
    return layout.with_things(each.moved(across, down) for each in _free(layout.things, ids))


def turned(layout: Layout, ids: Collection[str], degrees: float) -> Layout:
    things = _free(layout.things, ids)
    pivot = pivot_of(things)
    return layout.with_things(each.turned(degrees, pivot) for each in things)


def flipped(layout: Layout, ids: Collection[str], north_south: bool) -> Layout:
    pieces = movable(layout, ids)
    pivot = pivot_of(pieces)
    pieces += [load for load, _ in _loads(pieces, layout.pieces)]
    return layout.with_pieces(piece.flipped(pivot, north_south) for piece in pieces)


def carried(before: Layout, after: Layout) -> Layout:
    """`after`, with whatever stood on a hill or an area taken along to where that has gone."""
    if after.pieces is before.pieces:
        return after
    new = {piece.id: piece for piece in after.pieces}
    still = [piece for piece in before.pieces if new.get(piece.id) is piece]
    shifted = [
        old
        for old in before.pieces
        if (now := new.get(old.id, old)) is not old
        and (now.x, now.y, now.angle) != (old.x, old.y, old.angle)
        and now.parts == old.parts
    ]
    loads = []
    for load, old in _loads(shifted, still):
        now = new[old.id]
        swung = load.turned(now.angle - old.angle, (old.x, old.y))
        loads.append(swung.moved(now.x - old.x, now.y - old.y))
    return after.with_pieces(loads) if loads else after


def _loads(bases: Sequence[Piece], among: Sequence[Piece]) -> list[tuple[Piece, Piece]]:
    """Each piece that is free to move, with the one of `bases` that it stands on."""
    bases = [each for each in bases if each.kind is Kind.HILL or each.parts[0].is_area]
    if not bases or not among:
        return []
    tree = shapely.STRtree([piece.footprint for piece in among])
    near = ((among[j], bases[i]) for i, j in tree.query([each.footprint for each in bases]).T)
    return [(load, base) for load, base in near if not load.locked and load.stands_on(base)]


def deleted(layout: Layout, ids: Collection[str]) -> Layout:
    return layout.without_things({each.id for each in _free(layout.things, ids)})


def own_size(piece: Piece) -> Point:
    """Its length and breadth, along its own sides."""
    left, top, right, bottom = piece.own_footprint.bounds
    return right - left, bottom - top


def stated_size(piece: Piece) -> Point:
    """Its own size; but for a scan, the size that its publisher gives."""
    length, breadth = own_size(piece)
    if not (nominal := piece.parts[0].nominal):
        return length, breadth
    short, long = sorted(nominal)
    return (long, short) if length >= breadth else (short, long)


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
        return with_openings_kept(part, new).but(
            width=round(part.width * share, 4), item="", box="", nominal=None
        )

    return piece.but(parts=tuple(map(scaled, piece.parts)))


def with_copies(layout: Layout, pieces: Sequence[Piece]) -> Layout:
    """Copies are hand-added pieces: they have no owner, and refer only to each other."""
    ids = dict(zip((piece.id for piece in pieces), layout.fresh_ids(len(pieces)), strict=True))
    first = next(iter(ids.values()), "")
    for piece in pieces:
        device = piece.device
        if device:
            device = device.but(links=tuple(ids[each] for each in device.links if each in ids))
        copy = piece.with_areas(lambda name: f"{first}-{name}"[:60]).but(
            id=ids[piece.id],
            player=None,
            turn=None,
            roll=None,
            locked=False,
            device=device,
            twin=ids.get(piece.twin, "") if layout.symmetry != "none" else "",
            group=piece.group and f"{first}-{piece.group}"[:60],
        )
        layout = layout.with_pieces([layout.numbered(copy)])
    return layout


def with_groups(layout: Layout, ids: Iterable[str]) -> set[str]:
    """These things, and all the pieces that are grouped with them."""
    wanted = set(ids)
    groups = {piece.group for piece in layout.pieces if piece.id in wanted} - {""}
    return {each.id for each in layout.things if each.id in wanted or each.group in groups}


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
