"""A first, legal arrangement of a set of pieces, for the search to improve."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
import shapely

from terrain_editor.model import symmetry
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.terrain import Ground, Kind
from terrain_editor.rules.room import LEAST_GAP, Room
from terrain_editor.rules.tournament.settings import GAP

_ATTEMPTS, _THROWS = 4, 6


def tidied(layout: Layout, piece: Piece) -> Piece:
    """With the point that a sheet measures to on the ¼ in grid: a corner, or a round piece's centre."""
    table, outline = layout.table, piece.parts[0].outline
    points = piece.to_table(outline) if len(outline) <= 8 else np.array([piece.centre])
    size = np.array([table.width, table.depth])
    point = points[np.minimum(points, size - points).sum(axis=1).round(3).argmin()]
    from_edge = np.where(point * 2 > size, point - size, point)
    across, down = np.round(from_edge * 4) / 4 - from_edge
    return piece.moved(across, down)


def fits(layout: Layout, room: Room, piece: Piece, twinned: bool) -> bool:
    gap = max(LEAST_GAP, GAP.of(layout))
    if not room.fits(piece, gap):
        return False
    both = [piece, symmetry.image_of(piece, layout.symmetry, layout.table)] if twinned else [piece]
    if twinned and (not room.fits(both[1], gap) or both[1].footprint.dwithin(piece.footprint, gap)):
        return False
    markers = [each.footprint for each in layout.of_kind(Kind.OBJECTIVE)]
    is_barrier = any(part.ground is Ground.IMPASSABLE for part in piece.parts)
    return not is_barrier or not any(
        shapely.dwithin(markers, each.footprint, 0.1).any() for each in both if markers
    )


def packed(layout: Layout, pieces: Sequence[Piece], chance: Random) -> Layout:
    """Largest first. Under a symmetry, pieces that are alike go down as twins."""
    most = 0
    for _ in range(_ATTEMPTS):
        board = layout
        for piece, twinned in _lots(pieces, layout.symmetry != "none"):
            if not (found := _place(board, piece, twinned, chance)):
                break
            board = board.adding(found)
            board = symmetry.with_twins_for(board, [board.pieces[-1]]) if twinned else board
        else:
            return board
        most = max(most, len(board.pieces) - len(layout.pieces))
    raise TerrainError(
        f"Only {most} of the {len(pieces)} pieces fit on a {layout.table.label} table, "
        f"{layout.units.text(GAP.of(layout))} apart. Use a larger table, a smaller gap or fewer pieces."
    )


def _lots(pieces: Sequence[Piece], in_pairs: bool) -> Iterator[tuple[Piece, bool]]:
    for piece, count in sorted(Counter(pieces).items(), key=lambda lot: -lot[0].footprint.area):
        pairs = count // 2 * in_pairs
        yield from [(piece, True)] * pairs + [(piece, False)] * (count - 2 * pairs)


def _place(layout: Layout, piece: Piece, twinned: bool, chance: Random) -> Piece | None:
    room = Room(layout)
    for _ in range(_THROWS):
        for candidate in room.candidates(piece, chance):
            if fits(layout, room, found := tidied(layout, candidate), twinned):
                return found
    for angle in (0, 90):
        for x, y in shapely.get_coordinates(
            room.centres(piece.but(angle=angle), GAP.of(layout) + 0.2)
        )[:40].tolist():
            if fits(
                layout, room, found := tidied(layout, piece.at((x, y)).but(angle=angle)), twinned
            ):
                return found
    return None
