"""While a board is symmetric, each piece's twin follows whatever is done to it.

A club seldom owns its pieces in exact pairs. Two that are nearly alike are near twins: each keeps
its own shape, and follows only the other's moves.
"""

import math
from collections.abc import Sequence
from itertools import chain, repeat

from terrain_editor.model import Layout, Piece, Symmetry, Table
from terrain_editor.model.base.geometry import extent
from terrain_editor.model.base.value import opponent

_ALIKE = 0.05
_NEARLY = 0.25  # The share by which near twins may differ, in length, breadth or height.
_NEIGHBOURS = 20  # In order of size, among which a near twin is looked for.
_ASTRAY = 1.0  # How far a near twin may lie from the exact place.


def image_of(piece: Piece, symmetry: Symmetry, table: Table) -> Piece:
    if piece.tapes:
        axes = {"turn": (0, 1), "north-south": (1,)}.get(symmetry, (0,))
        piece = piece.but(tapes=piece.tapes.opposite(*axes))
    if symmetry == "turn":
        return piece.turned(180, table.centre)
    return piece.flipped(table.centre, north_south=symmetry == "north-south")


def are_alike(first: Piece, second: Piece) -> bool:
    if first.kind is not second.kind or math.dist(first.centre, second.centre) > _ALIKE:
        return False
    return bool(first.footprint.hausdorff_distance(second.footprint) <= _ALIKE)


def near_pairs(pieces: Sequence[Piece]) -> list[tuple[int, int]]:
    """The indices of near twins, the larger first. The likest pair up first."""
    order = sorted(range(len(pieces)), key=lambda index: -pieces[index].footprint.area)
    sorts: dict[object, list[int]] = {}
    for index in order:
        sorts.setdefault(_sort_of(pieces[index]), []).append(index)
    sizes = [_size_of(piece) for piece in pieces]
    ranked = sorted(
        (round(_difference(sizes[alike[i]], sizes[alike[j]]), 1), i, j, alike[i], alike[j])
        for alike in sorts.values()
        for i in range(len(alike))
        for j in range(i + 1, min(len(alike), i + _NEIGHBOURS))
    )
    pairs, taken = [], set[int]()
    for *_, first, second in ranked:
        is_near = _difference(sizes[first], sizes[second]) <= _NEARLY
        if is_near and taken.isdisjoint((first, second)):
            pairs.append((first, second))
            taken |= {first, second}
    return pairs


def _sort_of(piece: Piece) -> object:
    base = piece.parts[0]
    return base.kind, base.category, base.ground, base.sight


def _size_of(piece: Piece) -> Sequence[float]:
    return *extent(piece.own_footprint)[:2], piece.parts[0].height


def _difference(first: Sequence[float], second: Sequence[float]) -> float:
    """An inch is little on any piece."""
    return max(abs(a - b) / max(a, b, 1 / _NEARLY) for a, b in zip(first, second, strict=True))


def _are_different_items(first: Piece, second: Piece) -> bool:
    a, b = first.parts[0], second.parts[0]
    is_same = (a.item, a.box) == (b.item, b.box) and abs(a.shape.area - b.shape.area) < _ALIKE
    return first.is_owned and second.is_owned and not is_same


def _stands_for(other: Piece, image: Piece) -> bool:
    if not _are_different_items(other, image):
        return are_alike(image, other)
    return math.dist(other.centre, image.centre) <= _ASTRAY and bool(near_pairs([other, image]))


def paired(layout: Layout, symmetry: Symmetry) -> Layout:
    """`layout` under a symmetry, in which the pieces that already match are twins."""
    twins = (
        {} if symmetry == "none" else _twins(layout.pieces, layout.pieces, symmetry, layout.table)
    )
    pieces = tuple(piece.but(twin=twins.get(piece.id, "")) for piece in layout.pieces)
    return layout.but(symmetry=symmetry, pieces=pieces)


def _twins(
    pieces: Sequence[Piece], among: Sequence[Piece], symmetry: Symmetry, table: Table
) -> dict[str, str]:
    twins: dict[str, str] = {}
    for piece in pieces:
        if piece.id in twins:
            continue
        image = image_of(piece, symmetry, table)
        for other in among:
            if other is not piece and other.id not in twins and _stands_for(other, image):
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
        blank = piece.but(id=twin_id, turn=None, group=piece.group and f"{piece.group}'")
        twin = _twin(layout, piece, blank.with_areas(lambda name: f"{name[:60]}'"))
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
        if piece.twin in new and piece.id not in followers and old.get(piece.id) != piece:
            was, twin = old.get(piece.id), new[piece.twin]
            if was and _are_different_items(was, old.get(twin.id, twin)):
                followers[twin.id] = _near_twin(after, was, piece, twin, old.get(twin.id, twin))
            else:
                followers[twin.id] = _twin(after, piece, twin)
    after = after.with_pieces(followers.values())
    single = [piece for piece in after.pieces if not piece.twin]
    added = [piece for piece in single if piece.id not in old and _has_room_for_twin(after, piece)]
    # An edit of both twins at once has made the new pieces' twins too.
    twins = _twins(added, single, after.symmetry, after.table)
    after = after.with_pieces(each.but(twin=twins[each.id]) for each in single if each.id in twins)
    return with_twins_for(after, [piece for piece in added if piece.id not in twins])


def _has_room_for_twin(layout: Layout, piece: Piece) -> bool:
    return math.dist(image_of(piece, layout.symmetry, layout.table).centre, piece.centre) > 0.5


def _near_twin(layout: Layout, was: Piece, piece: Piece, twin: Piece, twin_was: Piece) -> Piece:
    """`twin`, moved from where it was as the image of `piece` has moved."""
    start, end = (image_of(each, layout.symmetry, layout.table) for each in (was, piece))
    posed = twin_was.turned(end.angle - start.angle, (start.x, start.y))
    posed = posed.moved(end.x - start.x, end.y - start.y)
    parts = (twin.parts[0].but(objective=piece.parts[0].objective), *twin.parts[1:])
    return twin.but(x=posed.x, y=posed.y, angle=posed.angle, locked=piece.locked, parts=parts)


def _twin(layout: Layout, piece: Piece, old: Piece) -> Piece:
    """The image of `piece`, with what is the `old` twin's own."""
    image = image_of(piece, layout.symmetry, layout.table)
    same_side = layout.symmetry == ("north-south" if layout.faces_west_east else "west-east")
    player = piece.player if same_side or not piece.player else opponent(piece.player)
    if any(part.area for part in (*image.parts, *old.parts)):
        joins = chain((part.area for part in old.parts), repeat(""))
        image = image.but(parts=tuple(part.but(area=next(joins)) for part in image.parts))
    return image.but(
        id=old.id,
        twin=piece.id,
        player=player,
        turn=old.turn,
        number=old.number,
        group=old.group,
    )
