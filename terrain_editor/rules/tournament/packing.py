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

_ATTEMPTS = 4
_THROWS = 6
_TIGHT_SPOTS = 40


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
    placed = [piece]
    if twinned:
        twin = symmetry.image_of(piece, layout.symmetry, layout.table)
        if not room.fits(twin, gap) or twin.footprint.dwithin(piece.footprint, gap):
            return False
        placed.append(twin)
    markers = [each.footprint for each in layout.of_kind(Kind.OBJECTIVE)]
    if not markers or all(part.ground is not Ground.IMPASSABLE for part in piece.parts):
        return True
    return not any(shapely.dwithin(markers, each.footprint, 0.1).any() for each in placed)


def packed(layout: Layout, pieces: Sequence[Piece], chance: Random) -> Layout:
    """Largest first. Under a symmetry, pieces that are alike go down as twins."""
    most = 0
    for _ in range(_ATTEMPTS):
        board = layout
        for piece, twinned in _lots(pieces, layout.symmetry != "none"):
            if not (found := _place(board, piece, twinned, chance)):
                break
            board = board.adding(found)
            if twinned:
                board = symmetry.with_twins_for(board, [board.pieces[-1]])
        else:
            return board
        most = max(most, len(board.pieces) - len(layout.pieces))
    raise TerrainError(
        f"Only {most} of the {len(pieces)} pieces fit on a {layout.table.label} table, "
        f"{layout.units.text(GAP.of(layout))} apart. Use a larger table, a smaller gap or fewer pieces."
    )


def _lots(pieces: Sequence[Piece], in_pairs: bool) -> Iterator[tuple[Piece, bool]]:
    for piece, count in sorted(Counter(pieces).items(), key=lambda lot: -lot[0].footprint.area):
        pairs = count // 2 if in_pairs else 0
        yield from [(piece, True)] * pairs + [(piece, False)] * (count - 2 * pairs)


def _place(layout: Layout, piece: Piece, twinned: bool, chance: Random) -> Piece | None:
    room = Room(layout)
    for candidate in _candidates(room, piece, GAP.of(layout), chance):
        found = tidied(layout, candidate)
        if fits(layout, room, found, twinned):
            return found
    return None


def _candidates(room: Room, piece: Piece, gap: float, chance: Random) -> Iterator[Piece]:
    """Roomy places first, then the corners of whatever room is left."""
    for _ in range(_THROWS):
        yield from room.candidates(piece, chance)
    for angle in (0, 90):
        turned = piece.but(angle=angle)
        corners = shapely.get_coordinates(room.centres(turned, gap + 0.2))
        yield from (turned.at((x, y)) for x, y in corners[:_TIGHT_SPOTS].tolist())
