"""Reads what is drawn on a footprint: which item of the set it is, or else where its walls stand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.cards.pieces.found import Found
from terrain_editor.cards.seeing.card import Card
from terrain_editor.cards.seeing.colours import is_like, list_paints
from terrain_editor.cards.seeing.filters import Field, Mask, blur, find_patches, spread
from terrain_editor.library.pieces.mounting import band_along
from terrain_editor.model import Item, Points
from terrain_editor.model.base.geometry import Array, as_points, lines_in

WALL = 0.5
"""The thickness in inches of a wall that is read from a card."""
_STEP = 0.125  # Inches between the points at which a footprint is looked at.
_SAME_PAINT = 3.0
_BOLD = 4.5  # Steps between a wall and its floor. Hatching, and the blur of a line, are fainter.
_LEAST_LENGTH = 2.25
_THICKNESSES = (0.25, 2.0)  # A thinner bar is a line, and a thicker one is a floor.
_MOST_WALLS = 6


class _Bar(NamedTuple):
    """A straight wall along one axis of its footprint."""

    axis: int
    level: float
    """Its centre line's other coordinate."""
    start: float
    end: float


def _list_points(found: Found) -> Array:
    """Returns rows of points over the rectangle round a template, in its own frame."""
    left, top, right, bottom = found.template.shape.bounds
    xs, ys = np.arange(left + _STEP / 2, right, _STEP), np.arange(top + _STEP / 2, bottom, _STEP)
    return np.stack(np.meshgrid(xs, ys), axis=-1)


def _look_at(card: Card, found: Found, colours: Field) -> Field:
    """Returns the colour at each of a piece's `_list_points`, as it would be in good light."""
    points = _list_points(found)
    seen = card.look_at(colours, found.to_table(points.reshape(-1, 2)))
    return seen.reshape(*points.shape[:2], 3) / np.float32(card.exposure)


def choose_items(card: Card, pieces: Sequence[Found]) -> list[Found]:
    """Gives each piece the item of its template, lying the way round, that best suits what is drawn
    on it. An item is not used up while another of that outline is left.
    """
    floor = card.paint_at(shapely.union_all([piece.shape for piece in pieces]))[0] / np.float32(
        card.exposure
    )
    options = [
        (_measure_likeness(card, way, item, floor), index, way.but(item=item))
        for index, piece in enumerate(pieces)
        for item in piece.template.items
        for way in (piece.list_alike() if item.features else [piece])
    ]
    options.sort(key=lambda option: -option[0])
    chosen, used = list(pieces), Counter[Item | None]()
    for may_exceed in (False, True):
        for _, index, way in options:
            if (
                way.item
                and not chosen[index].item
                and (may_exceed or used[way.item] < way.item.quantity)
            ):
                chosen[index] = way
                used[way.item] += 1
    return chosen


def _measure_likeness(card: Card, found: Found, item: Item, floor: Field) -> float:
    """Returns how well an item's features agree with the marks on a piece, from 0 to 1."""
    if not item.features:
        return 0
    points = _list_points(found)
    is_inside = shapely.contains_xy(found.template.shape, points[..., 0], points[..., 1])
    marks = is_inside & ~is_like(_look_at(card, found, card.fine_colours), floor, _SAME_PAINT)
    x, y = np.moveaxis(points - found.template.shape.bounds[:2], 2, 0)
    listed = np.zeros(marks.shape, np.float32)
    for feature in item.features:  # A card makes more of a tall feature.
        listed[shapely.contains_xy(band_along(feature.path, feature.width), x, y)] = feature.height
    first, second = blur(marks.astype(np.float32), 5), blur(listed, 5)
    likeness = (first * second).sum() / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-6)
    # Of two items that are as like, the one with as much on it as the card shows is the better.
    return float(likeness - 0.5 * abs(marks.mean() - (listed > 0).mean()))


def read_walls(card: Card, found: Found, twin: Found | None = None) -> tuple[Points, ...]:
    """Returns the centre lines of the walls that are drawn on a piece, in its template's frame.

    Where its `twin` has the same walls, that shows what a label hides.
    """
    bounds = np.reshape(found.template.shape.bounds, (2, 2))
    views = [_look_at(card, piece, card.fine_colours) for piece in (found, twin) if piece]
    bars: list[_Bar] = []
    for paint in _list_narrow_paints(_look_at(card, found, card.colours)):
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
        is_narrow = spread(~painted, round(_THICKNESSES[1] * 0.7 / _STEP)).all()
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
    span = round(_LEAST_LENGTH / _STEP)
    if marks.shape[1] < span:
        return
    begins: Mask = np.lib.stride_tricks.sliding_window_view(marks, span, axis=1).min(axis=2)
    (low, near), (high, far) = bounds[:, [axis, 1 - axis]]
    for patch in find_patches(begins, 1):
        left, top, right, bottom = map(round, patch.bounds)
        lengths = begins[top:bottom, left:right].sum(axis=1) + span
        rows = top + np.nonzero(lengths > 0.7 * lengths.max())[0]
        first, last = near + _STEP * rows[0], near + _STEP * (rows[-1] + 1)
        start, end = low + _STEP * left, low + _STEP * (right + span - 1)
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
