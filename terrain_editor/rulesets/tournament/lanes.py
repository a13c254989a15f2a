"""The lines of fire that are still open, roughly: enough to tell where a screen would do most."""

from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from terrain_editor.model import Layout, Part, Piece, Table, Zone
from terrain_editor.model.base.geometry import Array, Shape
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.placement.placer import Candidates
from terrain_editor.placement.space.room import Mask
from terrain_editor.rulesets.tournament.settings import SUITS, density_of

_Lines = NDArray[np.float32]
"""Three blocks with a column for each line: x, y and 1 of its start; the same of its end; and its
coefficients.
"""
_LINES = 800  # Of each sort.
_INTO_THE_MIDDLE = {"shooting": -1.0, "both": 0.3, "melee": 2.0}
"""What cutting a line from a zone into the middle is worth. A board for shooting keeps those."""
_CUTTING_ALL = 30  # The score for cutting every open line.


def cutting_open_lanes(candidates: Candidates) -> Array:
    """Prefers the poses that cut most of the open lines of fire."""
    lines, worth = _list_open_lines(candidates.layout)
    is_cut = _find_crossings(transform_boxes(candidates), lines).any(axis=1)
    return np.asarray(is_cut @ worth * (_CUTTING_ALL / max(1, len(worth))))


def measure_open_lanes(layout: Layout) -> float:
    """Returns the share of the lines of fire that are open, each weighed by what cutting it is worth."""
    return float(_list_open_lines(layout)[1].sum() / (3 * _LINES))


def _list_open_lines(layout: Layout) -> tuple[_Lines, Array]:
    """Returns the sampled lines that no piece cuts, and what cutting each would be worth."""
    lines = _sample_lines(layout.table, layout.zones)
    is_open = np.ones(3 * _LINES, bool)
    for piece in layout.terrain:
        is_open &= ~_find_lines_cut_by(piece, layout.table, layout.zones)
    anywhere = min(1, density_of(layout) / 25 - 1)
    worth = np.repeat([anywhere, 0.7, _INTO_THE_MIDDLE[SUITS.of(layout)]], _LINES)
    return lines.compress(is_open, axis=-1), worth[is_open]


def transform_boxes(candidates: Candidates) -> Array:
    """Returns the corners on the table of a rectangle round each part, by pose, part and corner."""
    x, y = candidates.poses.transform_points(_list_box_corners(candidates.piece.parts))
    return np.stack([x.T, y.T], axis=-1).reshape(len(candidates.poses), -1, 4, 2)


@lru_cache(maxsize=32)
def _list_box_corners(parts: tuple[Part, ...]) -> Array:
    """Returns the four corners of the rectangle round each part that is not attached to another."""
    return np.concatenate([find_box(part.shape) for part in parts if not part.attached])


def find_box(shape: Shape) -> Array:
    """Returns the four corners of the smallest rectangle round a shape."""
    return shapely.get_coordinates(shape.minimum_rotated_rectangle)[:4]


@lru_cache(maxsize=8)
def _sample_lines(table: Table, zones: tuple[Zone, ...]) -> _Lines:
    """Returns random lines: anywhere, then from zone to zone, then from a zone into the middle."""
    draw = np.random.default_rng(0)
    points = draw.uniform(0, (table.width, table.depth), (4 * _LINES, 2))
    first, second = (
        np.asarray(shapely.intersects_xy(Layout(zones=zones).zone_of(player), *points.T))
        for player in PLAYERS
    )
    anywhere, either = np.ones_like(first), first | second

    def draw_ends(among: Mask) -> Array:
        return draw.choice(points[among] if among.any() else points, _LINES)

    sorts: list[tuple[Mask, Mask]] = [(anywhere, anywhere), (first, second), (either, ~either)]
    drawn = np.hstack([[draw_ends(start), draw_ends(end)] for start, end in sorts])
    starts, ends = (_add_ones(points).T for points in drawn)
    return np.array([starts, ends, _find_coefficients(starts, ends)])


@lru_cache(maxsize=256)
def _find_lines_cut_by(piece: Piece, table: Table, zones: tuple[Zone, ...]) -> Mask:
    """Tells which of the sampled lines the piece blocks. One that ends in it is not blocked."""
    lines = _sample_lines(table, zones)
    is_cut = _find_crossings(find_box(piece.footprint), lines)
    x, y = lines[:2, :2, is_cut].swapaxes(0, 1)
    is_cut[is_cut] = ~shapely.intersects_xy(piece.footprint, x, y).any(axis=0)
    return is_cut


def _find_crossings(boxes: Array, lines: _Lines) -> Mask:
    """Tells which lines (the last axis) pass through each rectangle, by crossing a diagonal."""
    first, second = (_add_ones(boxes[..., ends, :].reshape(-1, 2)) for ends in ([0, 1], [2, 3]))
    diagonals = _find_coefficients(first.T, second.T).T
    starts, ends, coefficients = lines
    # Two segments cross if the ends of each lie on opposite sides of the other.
    do_cross = (first @ coefficients) * (second @ coefficients) < 0
    do_cross &= (diagonals @ starts) * (diagonals @ ends) < 0
    return np.asarray(do_cross[::2] | do_cross[1::2]).reshape(*boxes.shape[:-2], -1)


def _add_ones(points: Array) -> NDArray[np.float32]:
    """Returns rows of x and y as rows of x, y and 1, which a line's coefficients can multiply."""
    rows = np.ones((len(points), 3), np.float32)
    rows[:, :2] = points
    return rows


def _find_coefficients(
    starts: NDArray[np.float32], ends: NDArray[np.float32]
) -> NDArray[np.float32]:
    """Returns a column of a, b and c for each line. The sign of ax + by + c tells its two sides apart."""
    across, down = ends[:2] - starts[:2]
    return np.array([down, -across, across * starts[1] - down * starts[0]])
