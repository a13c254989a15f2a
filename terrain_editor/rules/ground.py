"""The rules of every board: stay on the table, overlap nothing, and use what there is."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.model.geometry import TOLERANCE, Shape, deeper_than_tolerance
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.table import Table
from terrain_editor.model.terrain import Kind
from terrain_editor.rules.findings import OFF_TABLE, Finding, Rule
from terrain_editor.rules.stock import within_stock


def overhang(piece: Piece, table: Table) -> float:
    left, top, right, bottom = piece.bounds
    return max(-left, -top, right - table.width, bottom - table.depth)


def takes_room(piece: Piece) -> bool:
    """Roads, objectives and decoration may lie over anything."""
    return piece.is_terrain and piece.kind is not Kind.ROAD


def off_table(layout: Layout) -> Iterator[Finding]:
    for piece in layout.pieces:
        if overhang(piece, layout.table) > TOLERANCE + 1e-9:
            outside = piece.footprint.difference(layout.table.shape)
            where = "lies off" if outside.area > 0.999 * piece.footprint.area else "hangs off"
            message = f"{piece.label} {where} the table. Move it back on."
            yield Finding(OFF_TABLE, message, (piece.id,), outside)


def overlaps(layout: Layout) -> Iterator[Finding]:
    pieces = [piece for piece in layout.pieces if takes_room(piece)]
    shapes = np.array([piece.footprint for piece in pieces], object)
    for i, j in sorted(shapely.STRtree(shapes).query(shapes).T.tolist()):
        if i < j and (shared := _overlap(pieces[i], pieces[j])):
            first, second = pieces[i], pieces[j]
            other = f"another {second.label}" if first.label == second.label else second.label
            message = f"{first.label} overlaps {other}. Move them apart."
            yield Finding("overlap", message, (first.id, second.id), shared, amount=shared.area)


@lru_cache(maxsize=4096)
def _overlap(first: Piece, second: Piece) -> Shape | None:
    """Remembered, since a drag changes only the pairs that it touches."""
    if not first.footprint.intersects(second.footprint):
        return None
    shared = first.footprint.intersection(second.footprint)
    if not deeper_than_tolerance(shared) or _stands_on(first, second) or _stands_on(second, first):
        return None
    return shared


def _stands_on(piece: Piece, hill: Piece) -> bool:
    if hill.kind is not Kind.HILL or piece.footprint.area >= hill.footprint.area - TOLERANCE:
        return False
    return bool(hill.footprint.buffer(TOLERANCE).covers(piece.footprint))


GROUND_RULES: tuple[Rule, ...] = (off_table, overlaps, within_stock)
