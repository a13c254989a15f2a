"""The rules that go on checking an Impetus board while it is edited."""

import math
from collections.abc import Iterator

import shapely

from terrain_editor.model.geometry import TOLERANCE, Shape, extent
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.table import Edge
from terrain_editor.model.terrain import COURSES, LANDSCAPE, NATURAL, WATERWAYS
from terrain_editor.model.units import Units
from terrain_editor.model.value import Point
from terrain_editor.rules.findings import Finding, Rule, Severity, about
from terrain_editor.rules.impetus.settings import h_of

SMALLEST, LARGEST, KEEP_AWAY = 2, 8, 8  # In H.
_OPPOSITES = ({Edge.NORTH, Edge.SOUTH}, {Edge.WEST, Edge.EAST})


def areas(layout: Layout) -> list[Piece]:
    return layout.of_kind(*LANDSCAPE - COURSES)


def placed_on_turn(layout: Layout, turn: int) -> Piece | None:
    """Unless it is a river or a road, which are exempt."""
    return next((piece for piece in areas(layout) if piece.turn == turn), None)


def kept_away_from(layout: Layout, piece: Piece) -> Shape:
    return piece.footprint.buffer(KEEP_AWAY * h_of(layout) + 0.03)


def _in_h(layout: Layout, inches: float) -> str:
    return Units("H", layout.units.h_mm).text(inches, 2)


def size(layout: Layout) -> Iterator[Finding]:
    h = h_of(layout)
    for piece in areas(layout):
        if not SMALLEST * h - TOLERANCE <= piece.size <= LARGEST * h + TOLERANCE:
            across = _in_h(layout, piece.size)
            message = f"{piece.label} measures {across}. Keep it from {SMALLEST}H to {LARGEST}H."
            yield about(piece, "size", message)


def _is_oval(shape: Shape) -> bool:
    length, breadth, _ = extent(shape)
    is_convex = shape.area > 0.99 * shape.convex_hull.area
    return is_convex and abs(shape.area / (math.pi * length * breadth / 4) - 1) < 0.04


def ovals(layout: Layout) -> Iterator[Finding]:
    for piece in layout.of_kind(*NATURAL):
        first = piece.parts[0]
        if not _is_oval(first.shape) and first.look != "field":
            message = f"{piece.label} is not an oval. Natural pieces should be."
            yield about(piece, "oval", message, Severity.ADVICE)


def one_river(layout: Layout) -> Iterator[Finding]:
    for piece in layout.of_kind(*WATERWAYS)[1:]:
        yield about(piece, "one-river", f"{piece.label} is a second river. A table may have one.")


def _edges_at(layout: Layout, point: Point) -> set[Edge]:
    return {edge for edge in Edge if abs(layout.table.from_edge(edge, point)) <= TOLERANCE}


def opposite_edges(layout: Layout) -> Iterator[Finding]:
    for piece in layout.of_kind(*COURSES):
        if not (path := piece.parts[0].path):
            continue
        ends = piece.to_table([path[0], path[-1]]).tolist()
        first, last = (_edges_at(layout, end) for end in ends)
        if not any({a, b} in _OPPOSITES for a in first for b in last):
            advice = "Lead it from one edge to the opposite one."
            message = f"{piece.label} does not cross the table. {advice}"
            marks = shapely.MultiPoint(ends).buffer(1.5)
            yield Finding("opposite-edges", message, (piece.id,), marks)


def second_piece(layout: Layout) -> Iterator[Finding]:
    first, second = placed_on_turn(layout, 1), placed_on_turn(layout, 2)
    if not first or not second:
        return
    gap = first.footprint.distance(second.footprint)
    if gap < KEEP_AWAY * h_of(layout) - TOLERANCE:
        has = _in_h(layout, gap)
        message = f"The second piece is {has} from the first. Keep them {KEEP_AWAY}H apart."
        line = shapely.shortest_line(first.footprint, second.footprint)
        yield Finding("second-piece", message, (first.id, second.id), line)


RULES: tuple[Rule, ...] = (size, ovals, one_river, opposite_edges, second_piece)
