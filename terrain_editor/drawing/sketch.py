"""Provides the strokes and shapes with which each look is drawn.

A part's picture is a list of strokes in tones of its own colour.
"""

import math
import zlib
from collections.abc import Callable, Iterable
from enum import Enum
from functools import cache
from random import Random

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainterPath, QPen, QTransform

from terrain_editor.drawing.paths import mix_colours, path_of, pen, polylines, with_opacity
from terrain_editor.library.pieces.kinds.obstacles import centre_line_of
from terrain_editor.model import Part, Point, Value
from terrain_editor.model.base.geometry import (
    Shape,
    centre_of,
    extent,
    points_along,
    scatter_points,
    thickness,
)

_MOST_MOTIFS = 250
_LIGHT, _DARK = QColor("#fffdf2"), QColor("#14140f")
PointOnLine = tuple[Point, float]
"""A point on a line, and the line's direction there in degrees."""


class Style(Enum):
    """Whether a board is painted for the screen or for paper."""

    SCREEN = "screen"
    PAPER = "paper"
    """Pale washes and dark lines, which save ink and read in black and white."""


class Stroke(Value, frozen=True):
    """A path, with the pen that outlines it and the brush that fills it."""

    path: QPainterPath
    pen: QPen
    brush: QBrush


class Sketch:
    """Collects the strokes of one part's picture, in its piece's own frame.

    A tone runs from -1 (black) through 0 (the part's colour, or a `colour` that is given) to 1
    (white).
    """

    def __init__(self, part: Part, colour: str, style: Style) -> None:
        self.part = part
        self.colour = colour
        self.style = style
        self.shape = part.shape
        # Seeded by the outline, so that a piece looks the same every time.
        self.chance = Random(zlib.crc32(np.array(part.outline[:8], float).tobytes()))
        self.strokes: list[Stroke] = []
        self._insets: dict[float, Shape] = {}

    def fill(
        self,
        figure: Shape | QPainterPath,
        tone: float = 0,
        edge: float | None = None,
        colour: str = "",
        width: float = 0.05,
        opacity: float = 1,
    ) -> None:
        """Fills a figure in a tone, and outlines it in the tone `edge` if that is given."""
        wash = self._tone_colour(tone, colour)
        if self.style is Style.PAPER:
            wash = mix_colours(wash, "white", 0.68)
        line = (
            QPen(Qt.PenStyle.NoPen) if edge is None else pen(self._line_colour(edge, colour), width)
        )
        self.strokes.append(Stroke(_as_path(figure), line, QBrush(with_opacity(wash, opacity))))

    def line(
        self, figure: Shape | QPainterPath, tone: float, width: float = 0.06, colour: str = ""
    ) -> None:
        """Draws a figure's lines in a tone, without filling it."""
        self.strokes.append(
            Stroke(_as_path(figure), pen(self._line_colour(tone, colour), width), QBrush())
        )

    def fill_in_full_ink(self, figure: QPainterPath, colour: str) -> None:
        """Fills a figure without paling it for paper, and edges it in black or white to stand out."""
        edge = "white" if QColor(colour).lightness() < 128 else "black"
        self.strokes.append(Stroke(figure, pen(edge, 0.07), QBrush(QColor(colour))))

    def shade(self, figure: Shape | QPainterPath, opacity: float = 0.2) -> None:
        """Paints a figure as a see-through shadow. Paper has no shadows."""
        if self.style is Style.SCREEN:
            shadow = QBrush(with_opacity("black", opacity))
            self.strokes.append(Stroke(_as_path(figure), QPen(Qt.PenStyle.NoPen), shadow))

    def inset(self, distance: float) -> Shape:
        """Returns the part's shape, shrunk by `distance` on every side."""
        if distance not in self._insets:
            is_sharp = len(self.part.outline) < 12  # So few corners are meant to be sharp.
            self._insets[distance] = self.shape.buffer(
                -distance, quad_segs=4, join_style="mitre" if is_sharp else "round"
            )
        return self._insets[distance]

    @property
    def thickness(self) -> float:
        """Returns about how far the middle of the part is from its border."""
        return thickness(self.shape)

    def scatter(self, spacing: float, margin: float, jitter: float = 0.3) -> list[Point]:
        """Returns points about `spacing` apart and `margin` inside the part, from north to south."""
        return scatter_points(
            self.shape, self.inset(margin), spacing, jitter, _MOST_MOTIFS, self.chance
        )

    def points_around(self, spacing: float, margin: float) -> list[PointOnLine]:
        """Returns points and directions about `spacing` apart, `margin` inside the part's border."""
        rings = shapely.get_parts(self.inset(margin).boundary)
        return [spot for ring in rings for spot in space_along(ring, spacing)]

    def points_along(self, spacing: float) -> list[PointOnLine]:
        """Returns points and directions about `spacing` apart along the part's centre line."""
        return space_along(self.centre_line, spacing)

    @property
    def centre_line(self) -> shapely.LineString:
        """Returns the part's path, or its long axis if it has none."""
        return centre_line_of(self.part)

    @property
    def breadth(self) -> float:
        """Returns the width of the band along the part's path, or else the part's shorter side."""
        return self.part.width if self.part.path else extent(self.shape)[1]

    def long_axis_frame(self) -> tuple[QTransform, float, float]:
        """Returns a transform to the part's middle and long axis, and half its length and breadth."""
        length, breadth, angle = extent(self.shape)
        angle = round(angle, 2) % 180  # Or a move could put a chimney at the other end.
        centre = centre_of(shapely.oriented_envelope(self.shape))
        return QTransform().translate(*centre).rotate(angle), length / 2, breadth / 2

    def _tone_colour(self, tone: float, colour: str) -> QColor:
        """Returns `colour`, or else the part's own, lightened or darkened by `tone`."""
        return mix_colours(colour or self.colour, _LIGHT if tone > 0 else _DARK, abs(tone))

    def _line_colour(self, tone: float, colour: str) -> QColor:
        """Returns the colour of a line in this tone. On paper every line is dark and greyish."""
        if self.style is Style.PAPER:
            return mix_colours(self._tone_colour(-max(abs(tone), 0.3), colour), "#707070", 0.35)
        return self._tone_colour(tone, colour)


Artist = Callable[[Sketch], None]
"""A function that adds the strokes of one look to a sketch."""


def _as_path(figure: Shape | QPainterPath) -> QPainterPath:
    """Returns a figure as a Qt path, converting it if it is a shapely shape."""
    return figure if isinstance(figure, QPainterPath) else path_of(figure)


def space_along(line: shapely.LineString, spacing: float) -> list[PointOnLine]:
    """Returns points evenly spread along a line, about `spacing` apart, with its direction at each."""
    if line.is_empty:
        return []
    count = min(_MOST_MOTIFS, max(1, round(line.length / spacing)))
    return points_along(line, (np.arange(count) + 0.5) * line.length / count, 0.1)


def stamp(motif: QPainterPath, at: Point, size: float = 1, angle: float = 0) -> QPainterPath:
    """Returns a copy of a motif, scaled by `size`, turned by `angle` degrees and moved to `at`."""
    return QTransform().translate(*at).rotate(angle).scale(size, size).map(motif)


def disc(at: Point, radius: float) -> QPainterPath:
    """Returns the path of a circle whose centre is `at`."""
    path = QPainterPath()
    path.addEllipse(QPointF(*at), radius, radius)
    return path


def rectangle(
    left: float, top: float, right: float, bottom: float, rounding: float = 0
) -> QPainterPath:
    """Returns the path of a rectangle whose corners are rounded to the radius `rounding`."""
    path = QPainterPath()
    path.addRoundedRect(QRectF(left, top, right - left, bottom - top), rounding, rounding)
    return path


@cache
def rosette(points: int, inner: float, puffy: bool = False) -> QPainterPath:
    """Returns the path of a star of radius 1, or of a cloud if it is `puffy`.

    `inner` is the radius of the notches between its points.
    """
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
    """Returns the path of a random polygon of five to seven corners, no larger than `radius`."""
    count = chance.randint(5, 7)
    start = chance.uniform(0, math.tau)
    steps = [step + chance.uniform(-0.25, 0.25) for step in range(count)]
    corners = []
    for step in steps:
        turn = start + step * math.tau / count
        reach = radius * chance.uniform(0.75, 1)
        corners.append((at[0] + reach * math.cos(turn), at[1] + reach * math.sin(turn)))
    return polylines([corners], closed=True)


def join_paths(paths: Iterable[QPainterPath]) -> QPainterPath:
    """Returns one path of them all, which is filled where they overlap too."""
    whole = QPainterPath()
    whole.setFillRule(Qt.FillRule.WindingFill)
    for path in paths:
        whole.addPath(path)
    return whole
