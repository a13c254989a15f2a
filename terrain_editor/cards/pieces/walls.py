"""Reads the straight walls that are drawn on a footprint."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.cards.pieces.close_up import STEP, look_at
from terrain_editor.cards.pieces.found import Found
from terrain_editor.cards.seeing.card import StraightCard
from terrain_editor.cards.seeing.colours import is_like, list_paints
from terrain_editor.cards.seeing.filters import Field, Mask, find_patches, spread
from terrain_editor.model import Points
from terrain_editor.model.base.geometry import Array, as_points, lines_in

WALL = 0.5
"""The thickness in inches of a wall that is read from a card."""
_SAME_PAINT = 3.0
_BOLD = 4.5  # Steps between a wall and its floor. Hatching, and the blur of a line, are fainter.
_LEAST_LENGTH = 2.25
_THICKNESSES = (0.25, 2.0)  # A thinner bar is a line, and a thicker one is a floor.
_MOST_WALLS = 6
_LEAST_WALLED = 0.3  # With walls on less of the terrain, those that were read are chance marks.


class _Bar(NamedTuple):
    """A straight wall along one axis of its footprint."""

    axis: int
    level: float
    """Its centre line's other coordinate."""
    start: float
    end: float


def with_walls(
    card: StraightCard, pieces: Sequence[Found], twin_of: Mapping[int, int]
) -> list[Found]:
    """Returns the pieces with the walls that are drawn on them, unless few have any."""
    walled = list(pieces)
    for index, piece in enumerate(pieces):
        twin = pieces[twin_of[index]] if twin_of.get(index, index) != index else None
        if piece.template.is_exact:
            walls = _read_walls(card, piece, twin)
            if twin and not walls and card.has_paint(twin.shape, card.paint_at(piece.shape)[0]):
                walls = _read_walls(card, twin)
            walled[index] = piece.but(walls=walls)
    area = sum(piece.shape.area for piece in walled if piece.walls)
    return (
        walled if area > _LEAST_WALLED * sum(piece.shape.area for piece in pieces) else list(pieces)
    )


def _read_walls(card: StraightCard, found: Found, twin: Found | None = None) -> tuple[Points, ...]:
    """Returns the centre lines of the walls that are drawn on a piece, in its template's frame.

    Where its `twin` has the same walls, that shows what a label hides.
    """
    bounds = np.reshape(found.template.shape.bounds, (2, 2))
    views = [look_at(card, piece, card.fine_colours) for piece in (found, twin) if piece]
    bars: list[_Bar] = []
    for paint in _list_narrow_paints(look_at(card, found, card.colours)):
        marks, *others = (spread(is_like(view, paint, _SAME_PAINT), 1) for view in views)
        if others and (marks & others[0]).sum() > 0.5 * min(marks.sum(), others[0].sum()):
            marks |= others[0]
        marks = ~spread(~marks, 1)
        marks[[0, -1]] = marks[:, [0, -1]] = False  # That is the outline.
        if bars := _without_doubles(
            [*_find_bars(marks, 0, bounds), *_find_bars(marks.T, 1, bounds)]
        ):
            break
    if len(bars) > _MOST_WALLS:  # It is a pattern.
        return ()
    stretches = [_join_ends(bar, bars) for bar in bars]
    lines = lines_in(shapely.line_merge(shapely.MultiLineString(stretches)))
    # A straight mark by itself in the middle is a line of text.
    middle = found.template.shape.buffer(-1.25)
    walls = (
        line
        for line in lines
        if len(line.coords) > 2 or len(lines) > 1 or not middle.covers(line.centroid)
    )
    return tuple(as_points(line.coords) for line in walls)


def _list_narrow_paints(colours: Field) -> Iterator[Field]:
    """Yields the paints on a footprint that are nowhere as wide as a floor, the commonest first."""
    (floor, _), *others = list_paints(colours.reshape(-1, 3), _SAME_PAINT, 0.02, most=4) or [
        (colours, 0)
    ]
    for paint, _ in others:
        painted = np.pad(is_like(colours, paint, _SAME_PAINT), 1)
        is_narrow = spread(~painted, round(_THICKNESSES[1] * 0.7 / STEP)).all()
        # A JPEG smears a line's tint until it is as thick as a wall, but not its lightness.
        if is_narrow and not is_like(paint, floor, _BOLD) and abs(paint[0] - floor[0]) > _BOLD / 3:
            yield paint


def _without_doubles(bars: Sequence[_Bar]) -> list[_Bar]:
    """Returns the bars, less each that runs close beside a longer one."""
    kept: list[_Bar] = []
    for bar in sorted(bars, key=lambda bar: bar.start - bar.end):
        if not any(
            other.axis == bar.axis
            and abs(other.level - bar.level) < _THICKNESSES[1]
            and other.start < (bar.start + bar.end) / 2 < other.end
            for other in kept
        ):
            kept.append(bar)
    return kept


def _find_bars(marks: Mask, axis: int, bounds: Array) -> Iterator[_Bar]:
    """Yields the long, narrow marks that run along the rows, which follow this axis of the footprint."""
    span = round(_LEAST_LENGTH / STEP)
    if marks.shape[1] < span:
        return
    begins: Mask = np.lib.stride_tricks.sliding_window_view(marks, span, axis=1).min(axis=2)
    (low, near), (high, far) = bounds[:, [axis, 1 - axis]]
    for patch in find_patches(begins, 1):
        left, top, right, bottom = map(round, patch.bounds)
        lengths = begins[top:bottom, left:right].sum(axis=1) + span
        rows = top + np.nonzero(lengths > 0.7 * lengths.max())[0]
        first, last = near + STEP * rows[0], near + STEP * (rows[-1] + 1)
        start, end = low + STEP * left, low + STEP * (right + span - 1)
        if _THICKNESSES[0] < last - first <= min(_THICKNESSES[1], (end - start) / 2):
            # A thick bar is a floor that runs along the inside of its wall.
            level = first + WALL / 2 if first - near < far - last else last - WALL / 2
            level = float(np.clip(_to_quarter(level), near + WALL / 2, far - WALL / 2))
            yield _Bar(axis, level, max(low, _to_quarter(start)), min(high, _to_quarter(end)))


def _to_quarter(length: float) -> float:
    return round(4 * length) / 4


def _join_ends(bar: _Bar, bars: Sequence[_Bar]) -> list[tuple[float, float]]:
    """Returns the ends of a wall, each taken to the corner where it nearly meets another."""
    ends = [bar.start, bar.end]
    for other in bars:
        if other.axis != bar.axis and other.start - 1 < bar.level < other.end + 1:
            ends = [other.level if abs(end - other.level) < 1.3 else end for end in ends]
    return [(bar.level, end) if bar.axis else (end, bar.level) for end in ends]
