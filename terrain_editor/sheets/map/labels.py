"""Lays out what is written on a map. The unit is the point, from the table's top left corner."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

import numpy as np
import shapely

from terrain_editor.model import Kind, Layout, Point
from terrain_editor.model.base.english import isolated, shortened
from terrain_editor.model.base.geometry import Shape, centre_of, station
from terrain_editor.model.enclosures import is_floor
from terrain_editor.sheets.map.space import Box, LabelSpace, around, box_round
from terrain_editor.sheets.measurements import Placement, is_line
from terrain_editor.sheets.wording import named_features

RIM = 13.0
"""How far beyond the table's edge a label may stand."""
ARROW = 7.0
"""From a point to the tail of its arrowhead."""
_MOST_NAMED = 40  # Any more, and pieces have only their numbers.
_SMALL = 10  # Square inches. A label would hide such a part, or which way it lies.
_LINE_SPACING = 1.28
_FEATURES_IN_A_NAME = re.compile(r" \(.*\)$")
_RUIN_WITH_LETTERS = re.compile(r"^Ruin (?=[A-Z]{2}$)")
# What a label loses by lying wholly over each, where being its own height further off loses 1.
_OVER_TERRAIN = 1.5
_OVER_A_FITTING = 40
_OVER_A_BUILDING = 8
_OVER_A_LINE = 22
_OFF_ITS_PIECE = 2.5

TextWidth = Callable[[str, float], float]
"""Of bold text at a size."""


class Says(Enum):
    READING = auto()
    PIECE = auto()
    FEATURE = auto()
    ROLE = auto()
    NOTE = auto()


@dataclass(frozen=True)
class Label:
    says: Says
    text: str
    size: float
    box: Box
    owner: Shape | None = None
    """What it is of. If it stands apart from that, a thin line joins them."""
    number: str = ""
    """A piece's, which stands beside its name."""
    is_number_last: bool = False
    """The number goes at the end that is nearer to the piece."""


@dataclass(frozen=True)
class Dimension:
    """One reading, as a line from its edge to its point."""

    start: Point
    end: Point
    figure: str

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    @property
    def band(self) -> Box:
        (left, right), (top, bottom) = map(sorted, zip(self.start, self.end, strict=True))
        return Box(left - 0.5, top - 0.5, right + 0.5, bottom + 0.5)


def dimensions(layout: Layout, found: Sequence[Placement], scale: float = 1) -> list[Dimension]:
    def scaled(point: Point) -> Point:
        return point[0] * scale, point[1] * scale

    table, units = layout.table, layout.units
    lines = (
        Dimension(
            scaled(reading.start(table, spot.point)), scaled(spot.point), reading.figure(units)
        )
        for each in found
        for spot in each.marked
        for reading in spot.asked(units)
    )
    return list(dict.fromkeys(lines))


class Labeller:
    """Each label takes the best place that is left, so ask for the most needed first."""

    def __init__(self, layout: Layout, scale: float, size: float, width: TextWidth) -> None:
        self._layout, self._scale, self._size, self._width = layout, scale, size, width
        table = layout.table
        far = (table.width * scale + RIM, table.depth * scale + RIM)
        self.space = LabelSpace(Box(-RIM, -RIM, *far))
        for piece in layout.pieces:
            if piece.kind is Kind.DECORATION:
                continue
            is_fitting = piece.id in layout.floors or not piece.is_terrain
            for part in piece.table_parts:
                is_small = part.is_feature or is_fitting or part.shape.area < _SMALL
                loss = _OVER_A_FITTING if is_small else _OVER_TERRAIN
                loss += _OVER_A_BUILDING * (part.kind in (Kind.BUILDING, Kind.BUNKER))
                self.space.discourage_shape(self.scaled(part.shape), loss)

    def keep_clear(self, point: Point, radius: float) -> None:
        """`point` is in inches."""
        self.space.reserve(box_round(self._at(point), 2 * radius, 2 * radius))

    def readings(self, lines: Sequence[Dimension]) -> list[Label]:
        """Short lines have the least choice, so they go first."""
        for line in lines:
            self.space.discourage(line.band, _OVER_A_LINE)
        labels = []
        for line in sorted(lines, key=lambda line: line.length):
            self.space.discourage(line.band, -_OVER_A_LINE)
            labels.append(self._reading(line))
            self.space.discourage(line.band, _OVER_A_LINE)
        corners = shapely.get_coordinates(self.scaled(self._layout.table.shape)).tolist()
        for start, end in pairwise(corners):  # A reading may run along the border; words keep off.
            self.space.discourage(Dimension(start, end, "").band, _OVER_A_LINE)
        return labels

    def _reading(self, line: Dimension) -> Label:
        """On its line, near the point: lines that share an edge differ only at that end."""
        width, height = self._sides(line.figure, self._size)
        owner = shapely.LineString([line.start, line.end])
        back = np.subtract(line.start, line.end) / max(line.length, 1e-9)
        along, across = (width, height) if back[0] else (height, width)
        gaps = np.arange(ARROW + 2, max(line.length + RIM - along, ARROW + 3), 1.5)
        on_line = line.end + back * (gaps[:, None] + along / 2)
        aside = back[::-1] * (across / 2 + 1)
        losses = gaps / height * 0.35 + 8 * (gaps + along > line.length)
        box = self.space.place(
            width,
            height,
            np.vstack([on_line, on_line + aside, on_line - aside]),
            np.hstack([losses, losses + 12, losses + 12]),
        ) or self.space.place_near(width, height, line.end)
        return Label(Says.READING, line.figure, self._size, box, owner)

    def features(self, found: Sequence[Placement]) -> Iterator[Label]:
        """Each by the letters that are on the real ruin, or by its name."""
        for piece in {each.piece.id: each.piece for each in found}.values():
            alike: dict[str, list[Shape]] = {}
            for part in named_features(self._layout, piece):
                alike.setdefault(part.name, []).append(part.shape)
            area = self.scaled(piece.footprint)
            for name, shapes in alike.items():
                text = isolated(shortened(_RUIN_WITH_LETTERS.sub("", name), 16))
                shape = self.scaled(max(shapes, key=lambda each: each.area))
                size = self._size * 0.78
                box = self._on(self._sides(text, size), centre_of(shape.convex_hull), area)
                yield Label(Says.FEATURE, text, size, box, shape)

    def pieces(self, found: Sequence[Placement]) -> Iterator[Label]:
        room = self._layout.table.area * self._scale**2 / max(1, len(found))
        size = float(np.clip(math.sqrt(room) / 5.5, 2, self._size * 0.86))
        for each in found:
            name = each.name if len(found) <= _MOST_NAMED and each.piece.is_terrain else ""
            if named_features(self._layout, each.piece):
                name = _FEATURES_IN_A_NAME.sub("", name)
            name = isolated(shortened(name, 20))
            width, height = self._sides(each.label, size)
            width = max(width, height) + (self._sides(name, size)[0] if name else 0)
            shape = self.scaled(each.shape)
            # An enclosure's number goes outside, off its crates.
            is_enclosure = is_floor(each.piece)
            at = self._at(each.spots[0].point if is_enclosure else _middle(each))
            to_an_end = (width - height) / 2
            box = self._on((width, height), at, None if is_enclosure else shape, to_an_end)
            x, y = box.centre
            left, right = (shape.distance(shapely.Point(x + way * to_an_end, y)) for way in (-1, 1))
            yield Label(Says.PIECE, name, size, box, shape, each.label, bool(right < left))

    def note(self, says: Says, text: str, at: Point, within: Shape | None = None) -> Label:
        """`at` and `within` are in inches."""
        size = self._size * 0.8
        shape = self.scaled(within) if within else None
        sides = self._sides(text, size)
        if shape and says is Says.NOTE:  # It names open ground, so anywhere on that will do.
            centres, distances = around(self._at(at), 12 * sides[1])
            is_off = ~shapely.contains_xy(shape, *centres.T)
            if box := self.space.place(*sides, centres, distances / sides[1] / 20 + 20 * is_off):
                return Label(says, text, size, box)
        return Label(says, text, size, self._on(sides, self._at(at), shape))

    def _on(
        self, sides: tuple[float, float], at: Point, shape: Shape | None, end: float = 0
    ) -> Box:
        """Near `at`, and if it can be, on `shape`: its middle, or a point `end` to either side."""
        centres, distances = around(at, 6 * sides[1])
        losses = distances / sides[1] * (0.5 if shape else 1)
        if shape:
            near = shape.convex_hull.buffer(0.8 * sides[1], 2)
            shapely.prepare([shape, near])
            x, y = centres.T
            for area in (shape, near):
                is_on = shapely.contains_xy(area, x + np.array([[-end], [end]]), y).any(axis=0)
                losses += _OFF_ITS_PIECE * ~is_on
        return self.space.place(*sides, centres, losses) or self.space.place_near(*sides, at)

    def _sides(self, text: str, size: float) -> tuple[float, float]:
        return self._width(text, size) + 0.5 * size, size * _LINE_SPACING

    def _at(self, point: Point) -> Point:
        return point[0] * self._scale, point[1] * self._scale

    def scaled(self, shape: Shape) -> Shape:
        return shapely.transform(shape, lambda points: points * self._scale)


def _middle(placement: Placement) -> Point:
    part, shape = placement.part, placement.shape
    if is_line(part):
        return station(part.line, part.line.length * 0.45)[0]
    return centre_of(shape if shape.contains(shape.centroid) else shape.representative_point())
