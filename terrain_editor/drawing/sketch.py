"""The artist's kit: a part's picture is a list of strokes in tones of the part's own colour."""

import math
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cache
from random import Random

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainterPath, QPen, QTransform

from terrain_editor.drawing.paths import faded, mixed, path_of, pen, polylines
from terrain_editor.model import Part, Point
from terrain_editor.model.base.geometry import (
    Shape,
    centre_of,
    extent,
    posed,
    scattered,
    station,
    thickness,
)

_MOST_MOTIFS = 250
Spot = tuple[Point, float]
"""A point on a line, and the line's direction there in degrees."""


class Style(Enum):
    SCREEN = "screen"
    PAPER = "paper"
    """Pale washes and dark lines, which save ink and read in black and white."""


@dataclass(frozen=True)
class Stroke:
    path: QPainterPath
    pen: QPen
    brush: QBrush


class Sketch:
    """Tones run from -1 (black) through 0 (the part's colour) to 1 (white)."""

    def __init__(self, part: Part, colour: str, style: Style) -> None:
        self.part = part
        self.colour = colour
        self.style = style
        self.shape = part.shape
        # Seeded by the outline, so that a piece looks the same every time.
        self.chance = Random(zlib.crc32(np.array(part.outline[:8], float).tobytes()))
        self.strokes: list[Stroke] = []

    def fill(
        self,
        figure: Shape | QPainterPath,
        tone: float = 0,
        edge: float | None = None,
        colour: str = "",
        width: float = 0.05,
        opacity: float = 1,
    ) -> None:
        wash = self._toned(tone, colour)
        if self.style is Style.PAPER:
            wash = mixed(wash, "white", 0.68)
        line = QPen(Qt.PenStyle.NoPen) if edge is None else pen(self._ink(edge, colour), width)
        self.strokes.append(Stroke(_path(figure), line, QBrush(faded(wash, opacity))))

    def line(
        self, figure: Shape | QPainterPath, tone: float, width: float = 0.06, colour: str = ""
    ) -> None:
        self.strokes.append(Stroke(_path(figure), pen(self._ink(tone, colour), width), QBrush()))

    def solid(self, figure: QPainterPath, colour: str) -> None:
        """A sign, in full ink on paper too, outlined in whichever of black and white shows."""
        edge = "white" if QColor(colour).lightness() < 128 else "black"
        self.strokes.append(Stroke(figure, pen(edge, 0.07), QBrush(QColor(colour))))

    def shade(self, figure: Shape | QPainterPath, opacity: float = 0.2) -> None:
        if self.style is Style.SCREEN:
            shadow = QBrush(faded("black", opacity))
            self.strokes.append(Stroke(_path(figure), QPen(Qt.PenStyle.NoPen), shadow))

    def inset(self, distance: float) -> Shape:
        if len(self.part.outline) < 12:  # So few corners are meant to be sharp.
            return self.shape.buffer(-distance, quad_segs=4, join_style="mitre")
        return self.shape.buffer(-distance, quad_segs=4, join_style="round")

    @property
    def thickness(self) -> float:
        return thickness(self.shape)

    def scatter(self, spacing: float, margin: float, jitter: float = 0.3) -> list[Point]:
        """Points about `spacing` apart and `margin` inside the part, from north to south."""
        seed = self.chance.getrandbits(32)
        return scattered(self.shape, self.inset(margin), spacing, jitter, _MOST_MOTIFS, seed)

    def around(self, spacing: float, margin: float) -> list[Spot]:
        """Points and directions along the border, `margin` inside it."""
        rings = shapely.get_parts(self.inset(margin).boundary)
        return [spot for ring in rings for spot in spaced(ring, spacing)]

    def along(self, spacing: float) -> list[Spot]:
        return spaced(self.spine, spacing)

    @property
    def spine(self) -> shapely.LineString:
        """The part's centre line, or else its long axis."""
        if self.part.path:
            return self.part.line
        length, _, angle = extent(self.shape)
        ends = posed([(-length / 2, 0), (length / 2, 0)], centre_of(self.shape), angle)
        return shapely.LineString(ends)

    @property
    def breadth(self) -> float:
        return self.part.width if self.part.path else extent(self.shape)[1]

    def frame(self) -> tuple[QTransform, float, float]:
        """A frame with its origin in the middle and x along the part; and half its two sides."""
        length, breadth, angle = extent(self.shape)
        centre = centre_of(shapely.oriented_envelope(self.shape))
        return QTransform().translate(*centre).rotate(angle), length / 2, breadth / 2

    def _toned(self, tone: float, colour: str) -> QColor:
        return mixed(colour or self.colour, "#fffdf2" if tone > 0 else "#14140f", abs(tone))

    def _ink(self, tone: float, colour: str) -> QColor:
        if self.style is Style.PAPER:
            return mixed(self._toned(-max(abs(tone), 0.3), colour), "#707070", 0.35)
        return self._toned(tone, colour)


Artist = Callable[[Sketch], None]


def _path(figure: Shape | QPainterPath) -> QPainterPath:
    return figure if isinstance(figure, QPainterPath) else path_of(figure)


def spaced(line: shapely.LineString, spacing: float) -> list[Spot]:
    if line.is_empty:
        return []
    count = min(_MOST_MOTIFS, max(1, round(line.length / spacing)))
    return [station(line, (step + 0.5) * line.length / count, 0.1) for step in range(count)]


def stamp(motif: QPainterPath, at: Point, size: float = 1, angle: float = 0) -> QPainterPath:
    return QTransform().translate(*at).rotate(angle).scale(size, size).map(motif)


def disc(at: Point, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(*at), radius, radius)
    return path


def slab(left: float, top: float, right: float, bottom: float, rounding: float = 0) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(QRectF(left, top, right - left, bottom - top), rounding, rounding)
    return path


@cache
def rosette(points: int, inner: float, puffy: bool = False) -> QPainterPath:
    """A star or a cloud of radius 1."""
    turn = np.linspace(0, math.tau, 2 * points + 1)
    outer = 2 - inner * math.cos(math.pi / points) if puffy else 1
    radius = np.where(np.arange(len(turn)) % 2, outer, inner)
    corners = np.column_stack([np.cos(turn), np.sin(turn)]) * radius[:, None]
    if not puffy:
        return polylines([corners], closed=True)
    path = QPainterPath(QPointF(*corners[0]))
    for control, end in zip(corners[1::2], corners[2::2], strict=True):
        path.quadTo(QPointF(*control), QPointF(*end))
    return path


def pebble(chance: Random, at: Point, radius: float) -> QPainterPath:
    count = chance.randint(5, 7)
    start = chance.uniform(0, math.tau)
    steps = [step + chance.uniform(-0.25, 0.25) for step in range(count)]
    corners = []
    for step in steps:
        turn = start + step * math.tau / count
        reach = radius * chance.uniform(0.75, 1)
        corners.append((at[0] + reach * math.cos(turn), at[1] + reach * math.sin(turn)))
    return polylines([corners], closed=True)


def together(paths: Iterable[QPainterPath]) -> QPainterPath:
    whole = QPainterPath()
    whole.setFillRule(Qt.FillRule.WindingFill)
    for path in paths:
        whole.addPath(path)
    return whole
