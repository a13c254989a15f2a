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
            yield about(
                piece,
                "size",
                f"{piece.label} measures {_in_h(layout, piece.size)}. Keep it from {SMALLEST}H to {LARGEST}H.",
            )


def ovals(layout: Layout) -> Iterator[Finding]:
    for piece in layout.of_kind(*NATURAL):
        first = piece.parts[0]
        length, breadth, _ = extent(first.shape)
        is_oval = (
            first.shape.area > 0.99 * first.shape.convex_hull.area
            and abs(first.shape.area / (math.pi * length * breadth / 4) - 1) < 0.04
        )
        if not is_oval and first.look != "field":
            yield about(
                piece,
                "oval",
                f"{piece.label} is not an oval. Natural pieces should be.",
                Severity.ADVICE,
            )


def one_river(layout: Layout) -> Iterator[Finding]:
    for piece in layout.of_kind(*WATERWAYS)[1:]:
        yield about(piece, "one-river", f"{piece.label} is a second river. A table may have one.")


def opposite_edges(layout: Layout) -> Iterator[Finding]:
    for piece in layout.of_kind(*COURSES):
        if path := piece.parts[0].path:
            ends = piece.to_table([path[0], path[-1]]).tolist()
            first, last = (
                {edge for edge in Edge if abs(layout.table.from_edge(edge, end)) <= TOLERANCE}
                for end in ends
            )
            if not any({a, b} in _OPPOSITES for a in first for b in last):
                message = f"{piece.label} does not cross the table. Lead it from one edge to the opposite one."
                yield Finding(
                    "opposite-edges", message, (piece.id,), shapely.MultiPoint(ends).buffer(1.5)
                )


def second_piece(layout: Layout) -> Iterator[Finding]:
    first, second = placed_on_turn(layout, 1), placed_on_turn(layout, 2)
    if (
        first
        and second
        and (gap := first.footprint.distance(second.footprint))
        < KEEP_AWAY * h_of(layout) - TOLERANCE
    ):
        message = f"The second piece is {_in_h(layout, gap)} from the first. Keep them {KEEP_AWAY}H apart."
        yield Finding(
            "second-piece",
            message,
            (first.id, second.id),
            shapely.shortest_line(first.footprint, second.footprint),
        )


RULES: tuple[Rule, ...] = (size, ovals, one_river, opposite_edges, second_piece)
