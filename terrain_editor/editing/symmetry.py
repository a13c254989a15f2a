"""While a board is symmetric, each piece's twin follows whatever is done to it.

A club seldom owns its pieces in exact pairs. Two that are nearly alike are near twins: each keeps
its own shape, and follows only the other's moves.
"""

import math
from collections.abc import Container, Mapping, Sequence
from itertools import chain, repeat

from terrain_editor.model import Layout, Piece, Symmetry, Table
from terrain_editor.model.base.geometry import extent
from terrain_editor.model.base.value import opponent

_SAME_WITHIN = 0.05
_NEAR_TWIN_DIFFERENCE = (
    0.25  # The share by which near twins may differ, in length, breadth or height.
)
_NEIGHBOURS = 20  # A near twin is looked for among so many pieces, in order of size.
_NEAR_TWIN_OFFSET = 1.0  # How far a near twin may lie from the exact place.


def symmetric_image_of(piece: Piece, symmetry: Symmetry, table: Table) -> Piece:
    """Returns the piece turned or mirrored to where its twin lies under that symmetry."""
    if piece.tapes:
        axes = {"turn": (0, 1), "north-south": (1,)}.get(symmetry, (0,))
        piece = piece.but(tapes=piece.tapes.opposite(*axes))
    if symmetry == "turn":
        return piece.turned(180, table.centre)
    return piece.flipped(table.centre, north_south=symmetry == "north-south")


def are_alike(first: Piece, second: Piece) -> bool:
    """Returns whether two pieces are of one kind and cover the same ground."""
    if first.kind is not second.kind or math.dist(first.centre, second.centre) > _SAME_WITHIN:
        return False
    return bool(first.footprint.hausdorff_distance(second.footprint) <= _SAME_WITHIN)


def find_near_pairs(pieces: Sequence[Piece]) -> list[tuple[int, int]]:
    """Pairs up pieces of one type and nearly one size, the most alike first, wherever they lie.

    Returns each pair's indices in `pieces`, with that of the larger piece first.
    """
    largest_first = sorted(range(len(pieces)), key=lambda index: -pieces[index].footprint.area)
    by_type: dict[object, list[int]] = {}
    for index in largest_first:
        by_type.setdefault(_terrain_type(pieces[index]), []).append(index)
    sizes = [_size_of(piece) for piece in pieces]
    candidates = sorted(
        (round(_size_difference(sizes[first], sizes[second]), 1), rank, later_rank, first, second)
        for indices in by_type.values()
        for rank, first in enumerate(indices)
        for later_rank, second in enumerate(indices[rank + 1 : rank + _NEIGHBOURS], rank + 1)
    )
    pairs, taken = [], set[int]()
    for *_, first, second in candidates:
        is_near = _size_difference(sizes[first], sizes[second]) <= _NEAR_TWIN_DIFFERENCE
        if is_near and taken.isdisjoint((first, second)):
            pairs.append((first, second))
            taken |= {first, second}
    return pairs


def _terrain_type(piece: Piece) -> object:
    """Returns what two pieces must have in common, whatever their sizes, to be near twins."""
    base = piece.parts[0]
    return base.kind, base.category, base.ground, base.sight


def _size_of(piece: Piece) -> Sequence[float]:
    """Returns the piece's length, breadth and height."""
    return *extent(piece.own_footprint)[:2], piece.parts[0].height


def _size_difference(first: Sequence[float], second: Sequence[float]) -> float:
    """Returns the greatest share by which two sizes differ in any one dimension.

    A small dimension is taken as larger than it is, so that an inch is never too much.
    """
    return max(
        abs(side - other) / max(side, other, 1 / _NEAR_TWIN_DIFFERENCE)
        for side, other in zip(first, second, strict=True)
    )


def _are_different_items(first: Piece, second: Piece) -> bool:
    """Returns whether both pieces are owned items, and are not copies of the same one."""
    part, other = first.parts[0], second.parts[0]
    is_same_size = abs(part.shape.area - other.shape.area) < _SAME_WITHIN
    is_same_item = (part.item, part.box) == (other.item, other.box) and is_same_size
    return first.is_owned and second.is_owned and not is_same_item


def _matches_image(other: Piece, image: Piece) -> bool:
    """Returns whether `other` lies where `image` does, as an exact copy of it or as a near twin."""
    if not _are_different_items(other, image):
        return are_alike(image, other)
    return math.dist(other.centre, image.centre) <= _NEAR_TWIN_OFFSET and bool(
        find_near_pairs([other, image])
    )


def pair_twins(layout: Layout, symmetry: Symmetry) -> Layout:
    """Returns the layout under that symmetry, with the pieces that already match made twins."""
    twins = (
        {}
        if symmetry == "none"
        else _find_twins(layout.pieces, layout.pieces, symmetry, layout.table)
    )
    pieces = tuple(piece.but(twin=twins.get(piece.id, "")) for piece in layout.pieces)
    return layout.but(symmetry=symmetry, pieces=pieces)


def _find_twins(
    pieces: Sequence[Piece], among: Sequence[Piece], symmetry: Symmetry, table: Table
) -> dict[str, str]:
    """Finds a twin in `among` for each piece that has one. Returns each twin's id by the other's."""
    twins: dict[str, str] = {}
    for piece in pieces:
        if piece.id in twins:
            continue
        image = symmetric_image_of(piece, symmetry, table)
        for other in among:
            if other is not piece and other.id not in twins and _matches_image(other, image):
                twins |= {piece.id: other.id, other.id: piece.id}
                break
    return twins


def pieces_without_twins(layout: Layout) -> list[Piece]:
    """Returns the pieces that have no twin, but for those at the centre, which need none."""
    return [
        piece for piece in layout.pieces if not piece.twin and _has_room_for_twin(layout, piece)
    ]


def with_twins_for(layout: Layout, pieces: list[Piece]) -> Layout:
    """Returns the layout with a new twin added for each of these pieces."""
    for piece, twin_id in zip(pieces, layout.fresh_ids(len(pieces)), strict=True):
        blank = piece.but(id=twin_id, turn=None, group=piece.group and f"{piece.group}'")
        twin = _make_twin(layout, piece, blank.with_areas_renamed(lambda name: f"{name[:60]}'"))
        layout = layout.with_pieces([piece.but(twin=twin_id), layout.assign_free_number(twin)])
    return layout


def sync_twins(before: Layout, after: Layout) -> Layout:
    """Returns `after`, with each change since `before` repeated on the changed piece's twin.

    A deleted piece's twin is deleted, and a new piece gets one. Without symmetry, nothing changes.
    """
    stays_symmetric = after.symmetry == before.symmetry != "none"
    if not stays_symmetric or after.pieces is before.pieces:
        return after
    old_pieces = {piece.id: piece for piece in before.pieces}
    deleted_ids = old_pieces.keys() - {piece.id for piece in after.pieces}
    if orphans := {old_pieces[piece_id].twin for piece_id in deleted_ids} - {""}:
        after = after.without_pieces(orphans)
    after = _update_twins(after, old_pieces)
    return _pair_new_pieces(after, old_pieces)


def _update_twins(layout: Layout, old_pieces: Mapping[str, Piece]) -> Layout:
    """Changes the twin of each piece that differs from its entry in `old_pieces`, to match it."""
    pieces = {piece.id: piece for piece in layout.pieces}
    updated: dict[str, Piece] = {}
    for piece in layout.pieces:
        old_piece = old_pieces.get(piece.id)
        if piece.twin in pieces and piece.id not in updated and old_piece != piece:
            twin = pieces[piece.twin]
            old_twin = old_pieces.get(twin.id, twin)
            if old_piece and _are_different_items(old_piece, old_twin):
                updated[twin.id] = _move_near_twin(layout, old_piece, piece, twin, old_twin)
            else:
                updated[twin.id] = _make_twin(layout, piece, twin)
    return layout.with_pieces(updated.values())


def _pair_new_pieces(layout: Layout, old_ids: Container[str]) -> Layout:
    """Gives a twin to each new piece: one that already lies in the right place, or else a copy."""
    single = [piece for piece in layout.pieces if not piece.twin]
    added = [
        piece for piece in single if piece.id not in old_ids and _has_room_for_twin(layout, piece)
    ]
    # An edit of both twins at once has made the new pieces' twins too.
    twins = _find_twins(added, single, layout.symmetry, layout.table)
    layout = layout.with_pieces(
        piece.but(twin=twins[piece.id]) for piece in single if piece.id in twins
    )
    return with_twins_for(layout, [piece for piece in added if piece.id not in twins])


def _has_room_for_twin(layout: Layout, piece: Piece) -> bool:
    """Returns whether the piece is far enough from the centre that its twin would not lie on it."""
    return (
        math.dist(symmetric_image_of(piece, layout.symmetry, layout.table).centre, piece.centre)
        > 0.5
    )


def _move_near_twin(
    layout: Layout, old_piece: Piece, piece: Piece, twin: Piece, old_twin: Piece
) -> Piece:
    """Returns `twin` in its own shape, having mirrored the move from `old_piece` to `piece`."""
    start, end = (
        symmetric_image_of(version, layout.symmetry, layout.table) for version in (old_piece, piece)
    )
    posed = old_twin.turned(end.angle - start.angle, (start.x, start.y))
    posed = posed.moved(end.x - start.x, end.y - start.y)
    parts = (twin.parts[0].but(objective=piece.parts[0].objective), *twin.parts[1:])
    return twin.but(x=posed.x, y=posed.y, angle=posed.angle, locked=piece.locked, parts=parts)


def _make_twin(layout: Layout, piece: Piece, old_twin: Piece) -> Piece:
    """Returns the image of `piece`, with the id, number, group and joins of `old_twin`."""
    image = symmetric_image_of(piece, layout.symmetry, layout.table)
    same_side = layout.symmetry == ("north-south" if layout.faces_west_east else "west-east")
    player = piece.player if same_side or not piece.player else opponent(piece.player)
    if any(part.area for part in (*image.parts, *old_twin.parts)):
        joins = chain((part.area for part in old_twin.parts), repeat(""))
        image = image.but(parts=tuple(part.but(area=next(joins)) for part in image.parts))
    return image.but(
        id=old_twin.id,
        twin=piece.id,
        player=player,
        turn=old_twin.turn,
        number=old_twin.number,
        group=old_twin.group,
    )
