"""Moves, turns, stretches, copies, groups and deletes things on a table. Locked ones stay."""

import math
from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

import shapely

from terrain_editor.editing.reshaping import with_openings_kept
from terrain_editor.model import Kind, Layout, Part, Piece, Placed, Point, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.placed import list_free_ids

T = TypeVar("T", bound=Placed)
LOCKED = "That is locked. Ctrl+L unlocks it."
_THINNEST = 0.1


def require_movable_pieces(layout: Layout, ids: Collection[str]) -> list[Piece]:
    """Returns the unlocked pieces with these ids. Raises `TerrainError` if there are none."""
    return _unlocked_among(layout.pieces, ids)


def _unlocked_among(things: Sequence[T], ids: Collection[str]) -> list[T]:
    """Returns the unlocked things with these ids. Raises `TerrainError` if there are none."""
    chosen = [thing for thing in things if thing.id in ids]
    if unlocked := [thing for thing in chosen if not thing.locked]:
        return unlocked
    raise TerrainError(LOCKED if chosen else "Select a piece first.")


def pivot_of(pieces: Sequence[Placed]) -> Point:
    """Returns the point about which these things turn together: the mean of their positions."""
    x = sum(piece.x for piece in pieces) / len(pieces)
    y = sum(piece.y for piece in pieces) / len(pieces)
    return x, y


def move_things(layout: Layout, ids: Collection[str], across: float, down: float) -> Layout:
    """Moves the things with these ids by so many inches east (`across`) and south (`down`)."""
    return layout.with_things(
        thing.moved(across, down) for thing in _unlocked_among(layout.things, ids)
    )


def turn_things(layout: Layout, ids: Collection[str], degrees: float) -> Layout:
    """Turns the things with these ids clockwise, as one, about their common centre."""
    things = _unlocked_among(layout.things, ids)
    pivot = pivot_of(things)
    return layout.with_things(thing.turned(degrees, pivot) for thing in things)


def flip_pieces(layout: Layout, ids: Collection[str], north_south: bool) -> Layout:
    """Mirrors the pieces, with whatever stands on them: north to south, or else west to east."""
    pieces = require_movable_pieces(layout, ids)
    pivot = pivot_of(pieces)
    pieces += [load for load, _ in _find_stacked_pieces(pieces, layout.pieces)]
    return layout.with_pieces(piece.flipped(pivot, north_south) for piece in pieces)


def carry_stacked_pieces(before: Layout, after: Layout) -> Layout:
    """Returns `after`, with whatever stood on a moved hill or area taken along with it."""
    if after.pieces is before.pieces:
        return after
    new_pieces = {piece.id: piece for piece in after.pieces}
    untouched = [piece for piece in before.pieces if new_pieces.get(piece.id) is piece]
    shifted = [
        old
        for old in before.pieces
        if (new := new_pieces.get(old.id, old)) is not old
        and (new.x, new.y, new.angle) != (old.x, old.y, old.angle)
        and new.parts == old.parts
    ]
    loads = []
    for load, old in _find_stacked_pieces(shifted, untouched):
        new = new_pieces[old.id]
        swung = load.turned(new.angle - old.angle, (old.x, old.y))
        loads.append(swung.moved(new.x - old.x, new.y - old.y))
    return after.with_pieces(loads) if loads else after


def _find_stacked_pieces(
    bases: Sequence[Piece], among: Sequence[Piece]
) -> list[tuple[Piece, Piece]]:
    """Returns each unlocked piece of `among` that stands on one of `bases`, paired with that base."""
    bases = [base for base in bases if base.kind is Kind.HILL or base.parts[0].is_area]
    if not bases or not among:
        return []
    tree = shapely.STRtree([piece.footprint for piece in among])
    near = (
        (among[load_index], bases[base_index])
        for base_index, load_index in tree.query([base.footprint for base in bases]).T
    )
    return [(load, base) for load, base in near if not load.locked and load.stands_on(base)]


def delete_things(layout: Layout, ids: Collection[str]) -> Layout:
    """Removes the things with these ids, but for the locked ones."""
    return layout.without_things({thing.id for thing in _unlocked_among(layout.things, ids)})


def own_size(piece: Piece) -> Point:
    """Returns the piece's length and breadth along its own axes, however it is turned."""
    left, top, right, bottom = piece.own_footprint.bounds
    return right - left, bottom - top


def stated_size(piece: Piece) -> Point:
    """Returns the piece's own size, or for a scanned outline the size that its publisher gives."""
    length, breadth = own_size(piece)
    if not (nominal := piece.parts[0].nominal):
        return length, breadth
    short, long = sorted(nominal)
    return (long, short) if length >= breadth else (short, long)


def stretch_piece(piece: Piece, along: float, across: float) -> Piece:
    """Scales the piece about its centre, by these factors along its own x and y axes.

    It then no longer stands for an owned item.
    """
    length, breadth = own_size(piece)
    thinnest, longest = sorted((length * along, breadth * across))
    if thinnest < _THINNEST - 1e-6 or longest > 2 * limits.LARGEST_TABLE:
        raise TerrainError("That would make it too small or too large for a piece.")

    def scale_part(part: Part) -> Part:
        """Returns the part scaled, with its width and its openings adjusted to match."""
        new = part.map_points(lambda points: points * (along, across))
        if not new.shape.is_valid or new.shape.area < 1e-3:
            raise TerrainError(f"That would squash its {part.name.lower()[:40]} flat.")
        if part.path:
            share = new.shape.area / part.shape.area * part.line.length / max(new.line.length, 1e-9)
        else:
            share = math.sqrt(along * across)
        return with_openings_kept(part, new).but(
            width=round(part.width * share, 4), item="", box="", nominal=None
        )

    return piece.but(parts=tuple(map(scale_part, piece.parts)))


def with_copies(layout: Layout, pieces: Sequence[Piece]) -> Layout:
    """Returns the layout with copies of the pieces added, in the same places, under fresh ids.

    The copies belong to no player, and their twins, groups and links refer only to each other.
    """
    new_ids = dict(zip((piece.id for piece in pieces), layout.fresh_ids(len(pieces)), strict=True))
    prefix = next(iter(new_ids.values()), "")
    for piece in pieces:
        device = piece.device
        if device:
            device = device.but(
                links=tuple(new_ids[link] for link in device.links if link in new_ids)
            )
        copy = piece.with_areas_renamed(lambda name: f"{prefix}-{name}"[:60]).but(
            id=new_ids[piece.id],
            player=None,
            turn=None,
            roll=None,
            locked=False,
            device=device,
            twin=new_ids.get(piece.twin, "") if layout.symmetry != "none" else "",
            group=piece.group and f"{prefix}-{piece.group}"[:60],
        )
        layout = layout.with_pieces([layout.assign_free_number(copy)])
    return layout


def ids_with_group_members(layout: Layout, ids: Iterable[str]) -> set[str]:
    """Returns these ids, and those of all the pieces that are grouped with them."""
    wanted = set(ids)
    groups = {piece.group for piece in layout.pieces if piece.id in wanted} - {""}
    return {thing.id for thing in layout.things if thing.id in wanted or thing.group in groups}


def group_pieces(layout: Layout, ids: Collection[str]) -> Layout:
    """Makes the pieces one new group, so that they are selected and moved together."""
    if len(ids) < 2:
        raise TerrainError("Select two or more pieces to group.")
    name = next(list_free_ids("g", {piece.group for piece in layout.pieces}))
    return layout.with_pieces(piece.but(group=name) for piece in layout.pieces if piece.id in ids)


def ungroup_pieces(layout: Layout, ids: Collection[str]) -> Layout:
    """Takes the pieces out of their groups, or if none is in one, splits them into their parts."""
    if members := [piece for piece in layout.pieces if piece.id in ids and piece.group]:
        return layout.with_pieces(piece.but(group="") for piece in members)
    result = layout
    for piece in require_movable_pieces(layout, ids):
        first, *others = split_into_loose_parts(piece.parts)
        if others:
            result = result.with_pieces([piece.with_parts(first).but(name=first[0].name)])
            result = result.with_added_pieces(
                *(_piece_from_parts(piece, parts) for parts in others)
            )
    if result is layout:
        raise TerrainError("There is nothing here to take apart.")
    return result


def _piece_from_parts(piece: Piece, parts: list[Part]) -> Piece:
    """Returns a new piece that is made of some of the parts of `piece`, lying where they do."""
    empty = Piece(id="new", name=parts[0].name, x=piece.x, y=piece.y, angle=piece.angle, parts=())
    return empty.with_parts(parts)


def split_into_loose_parts(parts: Sequence[Part]) -> list[list[Part]]:
    """Returns the parts that could be pieces of their own, each with its features and crossings."""
    clusters: list[list[Part]] = []
    for part in parts:
        if clusters and (part.attached or part.kind is Kind.CROSSING):
            clusters[-1].append(part)
        else:
            clusters.append([part])
    return clusters
