"""The rules of every board: stay on the table, overlap nothing, and use what there is."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.library import stock
from terrain_editor.model import Kind, Layout, Piece, Table
from terrain_editor.model.base.english import join_words, shorten
from terrain_editor.model.base.geometry import TOLERANCE, Shape, is_real_overlap
from terrain_editor.model.pieces.terrain import LANDSCAPE, WEIGHTLESS
from terrain_editor.rules.checks.constraints import name_other
from terrain_editor.rules.checks.findings import (
    Finding,
    Rule,
    Severity,
    finding_for_piece,
    finding_for_place,
)

OFF_TABLE = "off-table"
_OVER_ANYTHING = WEIGHTLESS | {Kind.ROAD}
_SCAN_SLACK = 0.6  # The ragged edges of scanned footprints overlap so far where they should touch.


def measure_overhang(piece: Piece, table: Table) -> float:
    """Returns how far the piece reaches past the table's edge. It is negative if it stops short."""
    left, top, right, bottom = piece.bounds
    return max(-left, -top, right - table.width, bottom - table.depth)


def takes_room(piece: Piece) -> bool:
    """Tells whether other terrain must keep off the piece. Roads, objectives and scenery take none."""
    return piece.parts[0].kind not in _OVER_ANYTHING


def find_overhangs(layout: Layout) -> Iterator[Finding]:
    """Yields a finding for each piece that hangs off the table, or lies off it."""
    for piece in layout.pieces:
        if measure_overhang(piece, layout.table) > TOLERANCE + 1e-9:
            outside = piece.footprint.difference(layout.table.shape)
            where = "lies off" if outside.area > 0.999 * piece.footprint.area else "hangs off"
            is_on = math.dist(layout.table.clamp(piece.centre), piece.centre) <= TOLERANCE
            finding = finding_for_place(piece, OFF_TABLE, f"{where} the table.", "Move it back on.")
            yield finding.but(shape=outside, can_be_agreed=is_on)


def find_overlaps(layout: Layout) -> Iterator[Finding]:
    """Yields a finding for each two pieces that overlap, unless one stands on the other."""
    pieces = [piece for piece in layout.pieces if takes_room(piece)]
    shapes = np.array([piece.footprint for piece in pieces], object)
    for i, j in sorted(shapely.STRtree(shapes).query(shapes).T.tolist()):
        if i < j and (shared := _find_overlap(pieces[i], pieces[j])):
            yield _describe_overlap(pieces[i], pieces[j], shared)


def _describe_overlap(first: Piece, second: Piece, shared: Shape) -> Finding:
    """Returns the finding for two pieces that share ground. The smaller is likelier at fault."""
    words = f"{first.label} overlaps {name_other(second, first)}.", "Move them apart."
    finding = Finding("overlap", *words, (first.id, second.id), shared, amount=shared.area)
    small, large = sorted((second, first), key=lambda piece: round(piece.footprint.area, 2))
    return finding.cured_by_moving(
        {
            piece.id: f"It overlaps {name_other(other, piece)}. Move it clear."
            for piece, other in ((small, large), (large, small))
        }
    )


@lru_cache(maxsize=4096)
def _find_overlap(first: Piece, second: Piece) -> Shape | None:
    """Returns the ground that two pieces wrongly share, if any.

    The result is cached, because a drag changes few pairs.
    """
    if not first.footprint.intersects(second.footprint):
        return None
    shared = first.footprint.intersection(second.footprint)
    if not is_real_overlap(shared) or first.stands_on(second) or second.stands_on(first):
        return None
    return None if _scans_only_touch(first, second) else shared


def _scans_only_touch(first: Piece, second: Piece) -> bool:
    """Tells whether two scanned footprints overlap by no more than their ragged edges explain."""
    if not (first.parts[0].nominal and second.parts[0].nominal):
        return False
    shared = first.table_parts[0].shape.intersection(second.table_parts[0].shape)
    return bool(shared.buffer(-_SCAN_SLACK / 2).is_empty)


def find_broken_joins(layout: Layout) -> Iterator[Finding]:
    """Yields advice for each area whose joined pieces no longer touch."""
    for area in layout.areas:
        if len(area.pieces) > 1 and not area.is_in_one_piece:
            names = join_words([piece.label for piece in area.pieces[:4]])
            words = f"{names} are one area, but do not touch.", "Part them, or move them together."
            ids = tuple(piece.id for piece in area.pieces)
            finding = Finding("join", *words, ids, severity=Severity.ADVICE)
            yield finding.cured_by_moving(dict.fromkeys(ids, finding.message))


def find_stock_breaches(layout: Layout) -> Iterator[Finding]:
    """Yields a finding for each item that is overused, and each piece that is not in the collection."""
    if layout.stock is None:
        return
    for item, spare in stock.count_remaining(layout, layout.stock).items():
        if spare < 0:
            pieces = [
                piece for piece in layout.pieces if stock.count_used([piece], layout.stock)[item]
            ]
            uses = f"{item.quantity - spare} of {shorten(item.name)}"
            words = f"The board uses {uses}, and you have {item.quantity}.", f"Take {-spare} off."
            ids = tuple(piece.id for piece in pieces)
            yield Finding("collection", *words, ids)
    for piece in layout.of_kind(*LANDSCAPE, Kind.CRATE):
        if not stock.item_of(piece.parts[0], layout.stock):
            fact = f"{piece.label} is not in your collection."
            remedy = "Swap it for a piece that you own."
            yield finding_for_piece(piece, "not-owned", fact, remedy, Severity.ADVICE)


GROUND_RULES: tuple[Rule, ...] = (
    find_overhangs,
    find_overlaps,
    find_broken_joins,
    find_stock_breaches,
)
