"""Where pieces that are moved by hand, as one, may go without breaking a rule."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np
import shapely
from shapely.affinity import scale, translate

from terrain_editor.editing.arranging import carry_stacked_pieces
from terrain_editor.model import Kind, Layout, Piece
from terrain_editor.model.base.geometry import (
    NOTHING,
    TOLERANCE,
    Shape,
    centre_of,
    lines_in,
    polygons_in,
)
from terrain_editor.model.pieces.terrain import COURSES
from terrain_editor.placement.space.clearance import Obstacle
from terrain_editor.placement.space.free_area import find_blocked_area
from terrain_editor.rules.checks.constraints import Company, Limits
from terrain_editor.rules.checks.ground import OFF_TABLE, takes_room
from terrain_editor.rules.rulebook import Rulebook

_MIRRORS = {"none": (1, 1), "turn": (-1, -1), "north-south": (1, -1), "west-east": (-1, 1)}
"""By what a twin multiplies a move, across and down."""
_SPARE = 1e-3  # Keeps the area off the very border, where rounding would decide.
_MOST_MOVERS = 100  # More would hold up the start of a drag.


def find_leeway(rulebook: Rulebook, layout: Layout, pieces: Sequence[Piece]) -> Shape | None:
    """Returns where the first piece's centre may go, if all these pieces of the board move as one.

    What stands on them goes too, twins mirror them, and what the players have agreed to is allowed.
    The area errs on the safe side. It is `None` if there is no telling, as for a river, whose ends
    must stay on the edges, or if only scenery moves.
    """
    along = _with_loads(layout, [piece for piece in pieces if piece.kind is not Kind.DECORATION])
    if not along or len(along) > _MOST_MOVERS or any(map(_is_course, along)):
        return None
    along_ids = frozenset(piece.id for piece in along)
    twin_ids = frozenset(piece.twin for piece in along if layout.symmetry != "none") - along_ids
    twins = [piece for piece in layout.pieces if piece.id in twin_ids]
    company = Company(along_ids, frozenset(twin.id for twin in twins))
    opposite = Company(company.opposite, company.along)
    own = rulebook.list_limits_by_hand(layout, along, company)
    mirrored = rulebook.list_limits_by_hand(layout, twins, opposite)
    if own is None or mirrored is None:
        return None
    far = 8 * layout.table.length
    offsets = _narrow_offsets(shapely.box(-far, -far, far, far), layout, along, own, company)
    if twins:
        across, down = _MIRRORS[layout.symmetry]
        mirror = partial(scale, xfact=across, yfact=down, origin=(0, 0))
        offsets = mirror(_narrow_offsets(mirror(offsets), layout, twins, mirrored, opposite))
    return translate(offsets, *pieces[0].centre)


def _is_course(piece: Piece) -> bool:
    return piece.kind in COURSES and bool(piece.parts[0].path)


def _with_loads(layout: Layout, pieces: Sequence[Piece]) -> list[Piece]:
    """Returns the pieces, and the terrain that a move would carry along because it stands on them."""
    trial = carry_stacked_pieces(layout, layout.with_pieces(piece.moved(1, 0) for piece in pieces))
    return [old for old, new in zip(layout.pieces, trial.pieces, strict=True) if old is not new]


def _narrow_offsets(
    offsets: Shape,
    layout: Layout,
    pieces: Sequence[Piece],
    limits: Sequence[Sequence[Limits]],
    company: Company,
) -> Shape:
    """Returns those of the moves, an area round (0, 0), that all the pieces may make.

    The largest piece goes first, since it leaves the others the least to work out.
    """
    cleared: list[Shape] = []
    for piece, asked in sorted(zip(pieces, limits, strict=True), key=lambda pair: -pair[0].size):
        gaps = _list_gaps(layout, piece, asked)
        if any(ground.covers(piece.footprint) for ground in cleared):
            # Like a crate in a hangar, it touches nothing that the floor under it does not.
            gaps = {other: gap for other, gap in gaps.items() if gap}
        elif takes_room(piece):
            cleared.append(piece.footprint.buffer(TOLERANCE))
        offsets = _narrow_for_piece(offsets, layout, piece, asked, gaps, company)
        if offsets.is_empty:
            break
    return offsets


def _narrow_for_piece(
    offsets: Shape,
    layout: Layout,
    piece: Piece,
    limits: Sequence[Limits],
    gaps: Mapping[Piece, float],
    company: Company,
) -> Shape:
    """Returns those of the moves that keep one piece within its `limits`, and its `gaps` from others."""
    to_origin = np.subtract((piece.x, piece.y), piece.centre)
    areas = [translate(limit.within, *to_origin) for limit in limits if limit.within is not None]
    allowed = shapely.intersection_all([_find_table_room(layout, piece), *areas])
    allowed = allowed.buffer(-_SPARE, join_style="mitre")
    allowed = shapely.MultiPolygon(polygons_in(allowed & translate(offsets, piece.x, piece.y)))
    if allowed.is_empty:
        return NOTHING
    barred = [Obstacle(area, 0) for limit in limits for area in polygons_in(limit.barred)]
    near = {
        other: Obstacle(other.footprint, gap)
        for other, gap in gaps.items()
        if other.id not in company and other.footprint.dwithin(allowed, piece.size + gap)
    }
    free = allowed.difference(find_blocked_area(piece, [*barred, *near.values()]))
    for base in near:
        is_excused = all(limit.excuses_stacking for limit in limits if base.id in limit.gaps)
        if is_excused and piece.at(base.centre).stands_on(base):
            others = [obstacle for other, obstacle in near.items() if other is not base]
            free = free.union(_find_room_on(base, piece, allowed, [*barred, *others]))
    offsets = translate(free, -piece.x, -piece.y)
    for other, gap in gaps.items():
        if other.id in company.opposite:
            meetings = _find_meetings(layout, piece, Obstacle(other.footprint, gap))
            offsets = offsets.difference(shapely.union_all(list(meetings)))
    return offsets


def _find_table_room(layout: Layout, piece: Piece) -> Shape:
    """Returns where the piece may lie on the table: wholly, or as far on as the players agreed."""
    table = layout.table
    if any(
        (agreement.rule, agreement.pieces) == (OFF_TABLE, (piece.id,))
        for agreement in layout.agreements
    ):
        return translate(table.shape, *np.subtract((piece.x, piece.y), piece.centre))
    left, top, right, bottom = piece.at((0, 0)).bounds
    if right - left > table.width or bottom - top > table.depth:
        return NOTHING
    return shapely.box(-left, -top, table.width - right, table.depth - bottom)


def _list_gaps(layout: Layout, piece: Piece, limits: Sequence[Limits]) -> dict[Piece, float]:
    """Returns each piece that `piece` must keep off, with the gap that it must leave."""
    gaps = {}
    for other in layout.pieces:
        asked = [limit.gaps[other.id] for limit in limits if other.id in limit.gaps]
        if other.id != piece.id and (asked or (takes_room(piece) and takes_room(other))):
            gaps[other] = max(asked, default=0)
    return gaps


def _find_room_on(
    base: Piece, piece: Piece, allowed: Shape, obstacles: Sequence[Obstacle]
) -> Shape:
    """Returns the part of `allowed` where the piece stands wholly on `base`, clear of obstacles."""
    ground = base.footprint
    if base.kind is not Kind.HILL:
        ground = shapely.union_all([part.shape for part in base.table_parts if part.is_area])
    room = allowed.intersection(ground)
    if room.is_empty:
        return NOTHING
    near = (other for other in obstacles if other.shape.dwithin(room, piece.size + other.margin))
    room = room.difference(find_blocked_area(piece, [Obstacle(ground.boundary, 0), *near]))
    # Its centre may be on the base while its parts lie round about, touching no rim.
    areas = polygons_in(room)
    spots = (centre_of(area.representative_point()) for area in areas)
    return shapely.MultiPolygon(
        [area for area, spot in zip(areas, spots, strict=True) if piece.at(spot).stands_on(base)]
    )


def _find_meetings(layout: Layout, piece: Piece, twin: Obstacle) -> Iterator[Shape]:
    """Yields the moves that bring the piece up against something that mirrors them.

    The two close at twice the pace along each axis that is mirrored, and not at all along another.
    """
    blocked = translate(find_blocked_area(piece, [twin]), -piece.x, -piece.y)
    halved = scale(blocked, 0.5, 0.5, origin=(0, 0))
    mirrored = np.less(_MIRRORS[layout.symmetry], 0)
    if mirrored.all():
        yield halved
        return
    far = 4 * layout.table.length
    along, across = far * mirrored, far * ~mirrored
    for stretch in lines_in(halved.intersection(shapely.LineString([-along, along]))):
        ends = shapely.get_coordinates(stretch)
        yield shapely.MultiPoint([*(ends - across), *(ends + across)]).envelope
