"""The rules that go on checking an Impetus board while it is edited."""

import math
from collections.abc import Iterator

import shapely

from terrain_editor.model import Edge, Layout, Piece, Point
from terrain_editor.model.base.geometry import TOLERANCE, Shape, extent
from terrain_editor.model.base.units import Units
from terrain_editor.model.pieces.terrain import COURSES, LANDSCAPE, NATURAL, WATERWAYS
from terrain_editor.rules.checks.constraints import Apart, Constraint
from terrain_editor.rules.checks.findings import (
    Finding,
    Severity,
    finding_for_piece,
    finding_for_place,
)
from terrain_editor.rules.rulebook import Rulebook
from terrain_editor.rulesets.impetus.settings import h_of

SMALLEST, LARGEST, KEEP_AWAY = 2, 8, 8  # In H.
_OPPOSITES = ({Edge.NORTH, Edge.SOUTH}, {Edge.WEST, Edge.EAST})


def list_area_terrain(layout: Layout) -> list[Piece]:
    """Returns the board's terrain, but for rivers and roads."""
    return layout.of_kind(*LANDSCAPE - COURSES)


def find_piece_of_turn(layout: Layout, turn: int) -> Piece | None:
    """Returns the piece that was placed on this turn, unless it is a river or a road."""
    return next((piece for piece in list_area_terrain(layout) if piece.turn == turn), None)


def check_sizes(layout: Layout) -> Iterator[Finding]:
    """Yields a finding for each piece that is under 2H or over 8H across."""
    h = h_of(layout)
    for piece in list_area_terrain(layout):
        if not SMALLEST * h - TOLERANCE <= piece.size <= LARGEST * h + TOLERANCE:
            fact = f"{piece.label} measures {Units('H', layout.h_mm).text(piece.size, 2)}."
            yield finding_for_piece(piece, "size", fact, f"Keep it from {SMALLEST}H to {LARGEST}H.")


def _is_oval(shape: Shape) -> bool:
    """Tells whether a shape is an ellipse, to within a few percent."""
    length, breadth, _ = extent(shape)
    is_convex = shape.area > 0.99 * shape.convex_hull.area
    return is_convex and abs(shape.area / (math.pi * length * breadth / 4) - 1) < 0.04


def check_ovals(layout: Layout) -> Iterator[Finding]:
    """Yields advice for each natural piece that is not an oval, unless it is owned and so cannot help it."""
    for piece in layout.of_kind(*NATURAL):
        first = piece.parts[0]
        if not _is_oval(first.shape) and first.look != "field" and not piece.is_owned:
            words = f"{piece.label} is not an oval.", "Natural pieces should be."
            yield finding_for_piece(piece, "oval", *words, Severity.ADVICE)


def check_one_river(layout: Layout) -> Iterator[Finding]:
    """Yields a finding for each river after the first."""
    for piece in layout.of_kind(*WATERWAYS)[1:]:
        yield finding_for_piece(
            piece, "one-river", f"{piece.label} is a second river.", "A table may have one."
        )


def _edges_at(layout: Layout, point: Point) -> set[Edge]:
    """Returns the table edges that a point lies on: two at a corner."""
    return {edge for edge in Edge if abs(layout.table.distance_from_edge(edge, point)) <= TOLERANCE}


def check_opposite_edges(layout: Layout) -> Iterator[Finding]:
    """Yields a finding for each river or road that does not run between opposite edges."""
    for piece in layout.of_kind(*COURSES):
        if not (path := piece.parts[0].path):
            continue
        ends = piece.to_table([path[0], path[-1]]).tolist()
        first, last = (_edges_at(layout, end) for end in ends)
        if not any({a, b} in _OPPOSITES for a in first for b in last):
            fact = "does not cross the table."
            remedy = "Lead it from one edge to the opposite one."
            marks = shapely.MultiPoint(ends).buffer(1.5)
            yield finding_for_place(piece, "opposite-edges", fact, remedy).but(shape=marks)


def _list_second_piece_constraints(layout: Layout) -> Iterator[Constraint]:
    """Yields the constraint that keeps the second piece 8H from the first."""
    first, second = find_piece_of_turn(layout, 1), find_piece_of_turn(layout, 2)
    if first and second:
        least = KEEP_AWAY * h_of(layout)
        yield Apart("second-piece", (first, second), least, layout.table, Units("H", layout.h_mm))


RULEBOOK = Rulebook(
    (check_sizes, check_ovals, check_one_river, check_opposite_edges),
    (_list_second_piece_constraints,),
)
