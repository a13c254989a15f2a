"""Draws what the map shows of a chosen row: its tapes, their figures, and where the thing came from."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from terrain_editor.drawing.labels.label_placer import (
    Bounds,
    LabelPlacer,
    boxes_around,
    points_near,
)
from terrain_editor.model import Layout, Point
from terrain_editor.model.base.geometry import Array
from terrain_editor.model.base.work import allow_cancel
from terrain_editor.sheets.phone_page.figures import write_figure
from terrain_editor.sheets.phone_page.map.frame import MARGIN, MapFrame, trace_dot, trace_line
from terrain_editor.sheets.phone_page.map.labels import measure_text, write_at
from terrain_editor.sheets.phone_page.markup import tag
from terrain_editor.sheets.phone_page.rows import Row
from terrain_editor.sheets.wording import mark_figure

# Sizes are in pixels.
_FIGURE_SIZE = 13
_SMALL_FIGURE_SIZE = 8  # For a course with very many bends.
_MOST_LARGE_FIGURES = 14
_GAP = 2.5  # Enough that two figures cannot be read as one.
_MARK = 11
_TRIANGLE = ((0, -6.5), (6, 4), (-6, 4))
_BESIDE_ITS_LINE = 25  # It is as bad as standing so much further from its point.
_STEPS_ASIDE = (0, 1, -1, 2, -2)
_MOST_TRAVEL = 110


class _Tape(NamedTuple):
    """One reading, as a line in pixels from its edge to its point."""

    start: Point
    end: Point
    figure: str


def draw_points(frame: MapFrame, rows: Sequence[Row]) -> Iterator[Element]:
    """Yields the dots and triangles of all the rows, small, for a map on which none is chosen."""
    seconds = (frame.to_pixels(row.second.point) for row in rows if row.second)
    if triangles := "".join(_trace_triangle(pixel, 0.5) for pixel in seconds):
        yield tag("path.all-swings", d=triangles)
    pixels = (frame.to_pixels(spot.point) for row in rows for spot in row.spots)
    if dots := "".join(map(trace_dot, pixels)):
        yield tag("path.all-pivots", d=dots)


def draw_tapes(
    frame: MapFrame, layout: Layout, row: Row, labels: Sequence[Bounds]
) -> list[Element]:
    """Returns a row's tapes, its dots and triangle, and figures that keep off those and the `labels`."""
    allow_cancel()
    tapes = list(
        dict.fromkeys(
            _Tape(
                frame.to_pixels(reading.start_point(frame.table, spot.point)),
                frame.to_pixels(spot.point),
                mark_figure(layout, write_figure(reading, layout.units), reading.edge),
            )
            for spot in row.all_spots
            for reading in spot.needed_readings(layout.units)
        )
    )
    if not tapes:
        return []
    marks = [frame.to_pixels(spot.point) for spot in row.all_spots]
    dots = "".join(map(trace_dot, marks[: len(row.spots)]))
    drawn = [tag("path.line", d="".join(trace_line(tape[:2]) for tape in tapes))]
    if row.second:
        drawn.append(tag("path.swing", d=_trace_triangle(marks[-1])))
    drawn.append(tag("path.pivot", d=dots))
    is_small = len(tapes) > _MOST_LARGE_FIGURES
    size = _SMALL_FIGURE_SIZE if is_small else _FIGURE_SIZE
    for tape, box in _place_figures(frame, tapes, size, marks, labels):
        drawn.append(write_at("text.small" if is_small else "text", tape.figure, box.centre))
    return drawn


def _place_figures(
    frame: MapFrame,
    tapes: list[_Tape],
    size: float,
    marks: list[Point],
    labels: Sequence[Bounds],
) -> Iterator[tuple[_Tape, Bounds]]:
    """Yields each tape with a box for its figure. Short tapes have the least choice, and go first."""
    width, depth = frame.size
    placer = LabelPlacer(Bounds(-MARGIN, -MARGIN, width + MARGIN, depth + MARGIN), _GAP)
    for mark in marks:
        placer.reserve(Bounds.around(mark, _MARK - _GAP, _MARK - _GAP))
    for label in labels:  # A figure may come right up to a number or a name.
        placer.reserve(Bounds(*np.add(label, (_GAP, _GAP, -_GAP, -_GAP))))
    for tape in sorted(tapes, key=lambda tape: math.dist(tape.start, tape.end)):
        sides = measure_text(tape.figure, size) + 1, 1.2 * size
        near = boxes_around(_list_places(tape, sides), sides)
        if not (box := placer.place(near)):
            box = placer.place_anyway(boxes_around(points_near(tape.end, depth / 2)[0], sides))
        yield tape, box


def _list_places(tape: _Tape, sides: Point) -> Array:
    """Returns the middles that a figure may have, best first: on its tape, beside it, or past its point."""
    length = math.dist(tape.start, tape.end)
    back = np.subtract(tape.start, tape.end) / length if length else np.array([0.0, -1.0])
    along, across = sides if back[0] else sides[::-1]
    travels = np.arange(_MARK, max(min(length + MARGIN - along, _MOST_TRAVEL), _MARK + 1), 2)
    on_line = tape.end + back * (travels[:, None] + along / 2)
    aside = back[::-1] * (across / 2 + 2)
    beyond = tape.end - back * (_MARK + along / 2)
    centres: Array = np.vstack([*(on_line + aside * step for step in _STEPS_ASIDE), beyond])
    costs = [travels + _BESIDE_ITS_LINE * step**2 for step in _STEPS_ASIDE]
    return centres[np.hstack([*costs, 2 * _MOST_TRAVEL]).argsort(kind="stable")]


def _trace_triangle(pixel: Point, scale: float = 1) -> str:
    """Returns the path data of the triangle that marks the point to which a piece is swung."""
    return trace_line([(pixel[0] + x * scale, pixel[1] + y * scale) for x, y in _TRIANGLE]) + "z"
