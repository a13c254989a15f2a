"""A stretch of river that comes from somewhere: it cuts a corner, or runs from an edge to a pond."""

import math
from collections.abc import Iterator
from random import Random

import numpy as np

from terrain_editor.editing.courses import course_through
from terrain_editor.library.pieces.parts.outlines import outline_of_size
from terrain_editor.library.pieces.varieties import part_of
from terrain_editor.model import Edge, Layout, Piece, Point, Table, Variety
from terrain_editor.model.base.geometry import Array, as_points, bearing, rotate_and_move
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.rules.play.shelf import Shelf
from terrain_editor.rulesets.scatter.table import find_companion

# These are shares of the table's breadth, up to `_BROADEST`.
_NEAR_A_CORNER = 0.48
_CORNER_SIDES = (0.24, 0.42)
_TO_THE_POND = (0.25, 0.4)
_POND = 0.21
_BROADEST = 48
_MOUTH = 1.0  # How far a stream reaches into its pond.


def propose_streams(layout: Layout, variety: Variety, at: Point, chance: Random) -> Iterator[Piece]:
    """Yields streams that pass near a marker, the likeliest first. An owned one is never too long."""
    table, pond = layout.table, find_companion(layout, variety)
    breadth = min(table.width, table.depth, _BROADEST)
    longest = math.inf
    if item := variety.item:
        longest = Shelf(layout).count_spare(variety) * max(item.width, item.depth)
    for bends in _propose_corner_cuts(table, at, breadth, chance):
        stream = course_through(part_of(variety), as_points(bends), table)
        if stream.line.length <= longest:
            yield assemble_piece(variety.name, [stream])
    if pond:
        for bends in _propose_runs_inland(table, at, breadth, chance):
            yield _end_in_pond(variety, pond, bends, table, round(breadth * _POND), chance)


def _propose_corner_cuts(
    table: Table, at: Point, breadth: float, chance: Random
) -> Iterator[Array]:
    """Yields the bends of ever shorter curves round the nearest corner, if the marker is near one."""
    size = np.array([table.width, table.depth])
    corner = np.round(at / size) * size
    if math.dist(corner, at) > _NEAR_A_CORNER * breadth:
        return
    sides = np.clip(np.abs(at - corner) * 1.4, *np.multiply(_CORNER_SIDES, breadth))
    for share in (1, 0.8, 0.6):
        bulge, kink = chance.uniform(0.52, 0.66), chance.choice((-1, 1)) * chance.uniform(0.04, 0.1)
        curve = [(1, 0), (0.86 + kink, 0.3), (bulge, bulge), (0.3, 0.86 - kink), (0, 1)]
        yield corner + np.round(curve * sides * share * 2) / 2 * np.where(corner, -1, 1)


def _propose_runs_inland(
    table: Table, at: Point, breadth: float, chance: Random
) -> Iterator[Array]:
    """Yields the bends of winding courses from one of the nearest two edges toward the marker."""
    for edge in sorted(
        table.nearest_edges(at), key=lambda edge: table.distance_from_edge(edge, at)
    ):
        low, high = np.multiply(_TO_THE_POND, breadth)
        reach = min(max(table.distance_from_edge(edge, at), low), high) - breadth * _POND / 3
        for slant in chance.sample((-0.45, 0.45, -0.2, 0.2), 4):
            sway = math.copysign(reach * 0.11, slant)
            steps = [(0, slant * reach), (0.35, slant * reach * 0.65 + sway)]
            steps += [(0.7, slant * reach * 0.3 - sway), (1, 0)]
            yield np.array(
                [_point_from(table, edge, at, share * reach, aside) for share, aside in steps]
            )


def _point_from(table: Table, edge: Edge, at: Point, inward: float, aside: float) -> Point:
    """Returns the point on the table that is `inward` from an edge, and `aside` along it from `at`."""
    across = table.coordinate(edge, round(inward * 2) / 2)
    along = round((at[1 - edge.axis] + aside) * 2) / 2
    return table.clamp((along, across) if edge.axis else (across, along))


def _end_in_pond(
    variety: Variety, pond: Variety, bends: Array, table: Table, size: float, chance: Random
) -> Piece:
    """Returns a stream through the bends, with a pond of this size at its last."""
    stream = course_through(part_of(variety), as_points(bends), table)
    outline = np.array(outline_of_size("natural", size, 0.62, chance))
    # It lies across the stream, which comes in toward one end of its long shore.
    shore = outline[round(len(outline) * chance.choice((0.64, 0.86)))]
    heading = bearing(*stream.path[-2:]) - 90
    placed = rotate_and_move(outline - shore - (0, _MOUTH), stream.path[-1], heading)
    return assemble_piece(variety.name, [stream, part_of(pond, as_points(placed))])
