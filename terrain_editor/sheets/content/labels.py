"""Lays out a map's readings, pieces' names and captions, for any medium that can measure text.

Labels are in the medium's own unit, such as the point, from the table's top left corner.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely

from terrain_editor.drawing.labels.label_placer import (
    Bounds,
    Clutter,
    LabelPlacer,
    boxes_around,
    points_near,
)
from terrain_editor.drawing.labels.markings import name_markers, seam_points
from terrain_editor.model import Kind, Layout, Point
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.model.base.geometry import Array, Shape, points_of
from terrain_editor.model.base.work import allow_cancel
from terrain_editor.model.pieces.enclosures import is_floor
from terrain_editor.sheets.content.captions import Caption, LabelKind
from terrain_editor.sheets.map.dimensions import Dimension
from terrain_editor.sheets.measurements import Placement, named_features

RIM = 13.0
"""How far beyond the table's edge a label may stand."""
ARROW = 7.0
"""The distance from a measured point to the tail of its arrowhead."""
_SHORTEST_STRETCH = 2 * ARROW  # Of a line that is not drawn all the way from its edge.
_GAP = 0.5  # Between one label and the next.
_MOST_NAMED = 40  # Any more, and pieces have only their numbers.
_LONGEST_NAME = 22
_SMALL_PART = 10  # Square inches. A label would hide such a part, or which way it lies.
_LINE_SPACING = 1.28
_FEATURES_IN_A_NAME = re.compile(r" \(.*\)$")
# What a place costs a label, where standing its own height further off costs 1.
_OVER_TERRAIN = 1.5
_OVER_A_FITTING = 40
_OVER_A_BUILDING = 8
_OVER_A_LINE = 22
_OFF_ITS_PIECE = 2.5
_OFF_ITS_GROUND = 20
_OFF_THE_TABLE = 8
_BESIDE_ITS_LINE = 12
_BEYOND_ITS_POINT = 6
_PAST_A_FIGURE = 30
_NEAR_ENOUGH = 2  # Its own heights down its line. Any further, and a figure's cost climbs steeply.

_Size = tuple[float, float]
TextWidth = Callable[[str, float], float]
"""Returns the width of some text, in bold letters of a given size."""


@dataclass(frozen=True)
class MapLabel:
    """Some words that have been given their place on a map."""

    kind: LabelKind
    text: str
    size: float
    box: Bounds
    subject: Shape | None = None
    """What it is about. If it stands apart from that, a thin line joins them."""
    number: str = ""
    """A piece's number, which stands beside its name."""
    is_number_last: bool = False
    """The number goes at the end that is nearer to the piece."""
    line: Dimension | None = None
    """For a reading, as much of its line as is to be drawn."""


class MapLabeller:
    """Labels one map. Each label takes the best place that is left, so ask for the most needed first."""

    def __init__(self, layout: Layout, scale: float, size: float, text_width: TextWidth) -> None:
        """Prepares a map of `scale` units to an inch of table, whose largest letters are of `size`."""
        self._layout, self._scale, self._size, self._text_width = layout, scale, size, text_width
        table = layout.table
        bounds = Bounds(-RIM, -RIM, table.width * scale + RIM, table.depth * scale + RIM)
        self._clutter, self._placer = Clutter(bounds), LabelPlacer(bounds, _GAP)
        for piece in layout.pieces:
            if piece.kind is Kind.DECORATION:
                continue
            is_fitting = piece.id in layout.floors or not piece.is_terrain
            for part in piece.table_parts:
                is_small = part.is_feature or is_fitting or part.shape.area < _SMALL_PART
                cost = _OVER_A_FITTING if is_small else _OVER_TERRAIN
                if part.kind in (Kind.BUILDING, Kind.BUNKER):
                    cost += _OVER_A_BUILDING
                self.avoid(part.shape, cost)
        for area in layout.areas:
            for seam in seam_points(area.pieces):
                self.keep_clear(seam, 0.8 * scale)

    def avoid(self, shape: Shape, cost: float) -> None:
        """Makes a label pay `cost` for lying over a shape, which is given in inches."""
        self._clutter.add_shape(self._scale_shape(shape), cost)

    def keep_clear(self, point: Point, radius: float) -> None:
        """Keeps all labels `radius` of the map's units away from a point, which is given in inches."""
        self.reserve(Bounds.around(self._scale_point(point), 2 * radius, 2 * radius))

    def reserve(self, box: Bounds) -> None:
        """Keeps all labels off a box, which is given in the map's units."""
        self._placer.reserve(box)

    def label_readings(self, lines: Sequence[Dimension]) -> list[MapLabel]:
        """Returns a label for each line's figure. Short lines have the least choice, and go first."""
        is_cut = bool(self._layout.measured_from)  # Whole tapes from one corner would all cross.
        least = {line: line.last_stretch(_SHORTEST_STRETCH) if is_cut else line for line in lines}
        for drawn in least.values():
            self._avoid_line(drawn.start, drawn.end, _OVER_A_LINE)
        labels: list[MapLabel] = []
        for line in sorted(lines, key=lambda line: line.length):
            self._avoid_line(least[line].start, line.end, -_OVER_A_LINE)  # It belongs on its own.
            box = self._place_figure(line, _measure_clear_run(line, labels) if is_cut else math.inf)
            drawn = _cut_at_figure(line, box) if is_cut else line
            self._avoid_line(drawn.start, drawn.end, _OVER_A_LINE)
            subject = shapely.LineString([drawn.start, drawn.end])
            labels.append(
                MapLabel(LabelKind.READING, line.figure, self._size, box, subject, line=drawn)
            )
        corners = points_of(self._scale_shape(self._layout.table.shape))
        for start, end in pairwise(corners):  # A reading may run along the border; words keep off.
            self._avoid_line(start, end, _OVER_A_LINE)
        return labels

    def label_pieces(self, measured: Sequence[Placement]) -> Iterator[MapLabel]:
        """Yields a label for each measured thing: its number and, unless there are many, its name."""
        room_for_each = self._layout.table.area * self._scale**2 / max(1, len(measured))
        size = float(np.clip(math.sqrt(room_for_each) / 5.5, 2, self._size * 0.86))
        sorts = {marker.id: text for marker, text in name_markers(self._layout)}
        for placement in measured:
            is_named = len(measured) <= _MOST_NAMED and placement.piece.is_terrain
            name = placement.name if is_named else sorts.get(placement.piece.id, "")
            yield self._label_piece(placement, name, size)

    def label_caption(self, caption: Caption) -> MapLabel:
        """Returns a caption as a label, as near to its point as there is room for it."""
        size = self._size * (0.78 if caption.kind is LabelKind.FEATURE else 0.8)
        sides, at = self._measure(caption.text, size), self._scale_point(caption.at)
        within = self._scale_shape(caption.within) if caption.within else None
        subject = self._scale_shape(caption.subject) if caption.subject else None
        box = None
        if within and caption.kind is LabelKind.NOTE:
            # It names open ground, so any of that will do.
            centres, distances = points_near(at, 12 * sides[1])
            is_off = ~shapely.contains_xy(within, *centres.T)
            box = self._place(sides, centres, distances / sides[1] / 20 + _OFF_ITS_GROUND * is_off)
        box = box or self._place_on(sides, at, within)
        return MapLabel(caption.kind, caption.text, size, box, subject)

    def _place_figure(self, line: Dimension, clear_run: float) -> Bounds:
        """Takes a place for a figure, on its line and near its point if there is room there.

        Lines that share an edge differ only at that end. So rather than stand far down its line, a
        label goes just beyond the point, or beside the line. It had better not stand further than
        `clear_run` from the point.
        """
        sides = width, height = self._measure(line.figure, self._size)
        back = np.subtract(line.start, line.end) / max(line.length, 1e-9)
        along, across = (width, height) if back[0] else (height, width)
        gaps = np.arange(ARROW + 2, max(line.length + RIM - along, ARROW + 3), 1.5)
        on_line = line.end + back * (gaps[:, None] + along / 2)
        aside = back[::-1] * (across / 2 + 1)
        beyond = line.end - back * (ARROW - 2 + along / 2)
        heights_off = (gaps - gaps[0]) / height
        costs = 0.35 * heights_off + 3 * np.maximum(heights_off - _NEAR_ENOUGH, 0) ** 2
        costs += _OFF_THE_TABLE * (gaps + along > line.length) + _PAST_A_FIGURE * (gaps > clear_run)
        centres = np.vstack([on_line, on_line + aside, on_line - aside, beyond])
        beside = costs + _BESIDE_ITS_LINE
        box = self._place(sides, centres, np.hstack([costs, beside, beside, _BEYOND_ITS_POINT]))
        return box or self._place_near(sides, line.end)

    def _label_piece(self, placement: Placement, name: str, size: float) -> MapLabel:
        """Returns the label of one measured thing, with its number at the end nearer to it."""
        allow_cancel()
        if named_features(self._layout, placement.piece):  # They have captions of their own.
            name = _FEATURES_IN_A_NAME.sub("", name)
        if len(name) > _LONGEST_NAME:
            name = name.removeprefix("Group of ")
        name = isolate_right_to_left(shorten(name, _LONGEST_NAME))
        number_width, height = self._measure(placement.label, size)
        width = max(number_width, height) + (self._measure(name, size)[0] if name else 0)
        shape, to_an_end = self._scale_shape(placement.shape), (width - height) / 2
        if is_floor(placement.piece):  # An enclosure's number goes outside, off its crates.
            box = self._place_on((width, height), self._scale_point(placement.spots[0].point), None)
        else:
            at = self._scale_point(placement.middle)
            box = self._place_on((width, height), at, shape, to_an_end)
        x, y = box.centre
        left, right = (shape.distance(shapely.Point(x + way * to_an_end, y)) for way in (-1, 1))
        return MapLabel(
            LabelKind.PIECE, name, size, box, shape, placement.label, bool(right < left)
        )

    def _place_on(self, sides: _Size, at: Point, shape: Shape | None, end: float = 0) -> Bounds:
        """Takes a place near `at`, and on `shape` if it can.

        A label counts as on the shape if the point `end` to either side of its middle is.
        """
        centres, distances = points_near(at, 6 * sides[1])
        costs = distances / sides[1] * (0.5 if shape else 1)
        if shape:
            surroundings = shape.convex_hull.buffer(0.8 * sides[1], 2)
            shapely.prepare([shape, surroundings])
            x, y = centres.T
            for area in (shape, surroundings):
                is_on = shapely.contains_xy(area, x + np.array([[-end], [end]]), y).any(axis=0)
                costs += _OFF_ITS_PIECE * ~is_on
        return self._place(sides, centres, costs) or self._place_near(sides, at)

    def _place_near(self, sides: _Size, point: Point) -> Bounds:
        """Takes a free place as near to `point` as there is one. On a full map, it takes the point."""
        height = sides[1]
        for reach in (3 * height, 9 * height, 27 * height):
            centres, distances = points_near(point, reach)
            if box := self._place(sides, centres, distances / height):
                return box
        return Bounds.around(point, *sides)

    def _place(self, sides: _Size, centres: Array, costs: Array) -> Bounds | None:
        """Takes the cheapest free place of this size at any of `centres`, if one is free."""
        return self._placer.place(self._clutter.rank(boxes_around(centres, sides), costs))

    def _avoid_line(self, start: Point, end: Point, cost: float) -> None:
        """Makes a label pay for lying over a line that runs square to the table."""
        (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
        self._clutter.add_box(Bounds(left - 0.5, top - 0.5, right + 0.5, bottom + 0.5), cost)

    def _measure(self, text: str, size: float) -> _Size:
        """Returns the width and height of a label that has this text."""
        return self._text_width(text, size) + 0.5 * size, size * _LINE_SPACING

    def _scale_point(self, point: Point) -> Point:
        """Converts a point from inches to the map's units."""
        return point[0] * self._scale, point[1] * self._scale

    def _scale_shape(self, shape: Shape) -> Shape:
        """Converts a shape from inches to the map's units."""
        return shapely.transform(shape, lambda points: points * self._scale)


def _measure_clear_run(line: Dimension, figures: Sequence[MapLabel]) -> float:
    """Returns how far a line runs back from its point before it meets a figure, which would seem its own."""
    back = shapely.LineString([line.end, line.start])
    boxes = (shapely.box(*figure.box) for figure in figures)
    met = (shapely.Point(line.end).distance(box) for box in boxes if box.intersects(back))
    return min(met, default=math.inf)


def _cut_at_figure(line: Dimension, figure: Bounds) -> Dimension:
    """Returns the stretch of a line from its figure to its point.

    That is nothing if the figure stands beyond the point, since an arrow could lead from another's.
    """
    reach = shapely.LineString([line.end, line.start]).project(shapely.Point(figure.centre))
    return line.last_stretch(max(reach, _SHORTEST_STRETCH) if reach else 0)
