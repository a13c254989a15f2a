"""Where pieces lie and how large they are: by numbers, or by a setup sheet's tape measurements."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from string import ascii_uppercase

import numpy as np

from terrain_editor.gui.canvas.marks import Marker
from terrain_editor.gui.panels.inspector.subject import Subject, shared
from terrain_editor.gui.widgets.live_form import LiveForm
from terrain_editor.model import editing, limits
from terrain_editor.model.errors import TerrainError, quoted
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.table import Edge
from terrain_editor.model.value import Point
from terrain_editor.sheets import positioning
from terrain_editor.sheets.measurements import Reading, placement, second_choices
from terrain_editor.sheets.wording import reading_text

_POINT_NAMES = ["Centre", *(f"Point {letter}" for letter in ascii_uppercase)]
_READINGS = 3  # Two to the first point, and one to the second.


def _degrees(text: str) -> float:
    try:
        degrees = float(text.strip().rstrip("°").replace(",", "."))
    except ValueError:
        degrees = math.nan
    if not math.isfinite(degrees):
        raise TerrainError(f"{quoted(text)} is not an angle. Type degrees, such as 45.")
    return round(degrees % 360, 4) % 360


@dataclass(frozen=True)
class _Tapes:
    """Which points of a piece are measured, by their places in `measuring_points`, and from where."""

    first: int
    second: int
    edges: tuple[Edge, ...]
    """Two for the first point, then one for the second."""


class Position:
    """Once the user has measured to a point, it stays the one shown, and holds still in a resize."""

    def __init__(self) -> None:
        self._pinned: _Tapes | None = None
        self._is_chosen = False
        self._points: list[Point] = []

    def forget(self) -> None:
        self._pinned = None
        self._is_chosen = False
        self._points = []

    def describe(self, form: LiveForm, subject: Subject) -> None:
        pieces, units = subject.pieces, subject.layout.units
        is_course = any(piece.parts[0].bends for piece in pieces)

        def reshape(verb: str, change: Callable[[Piece], Piece]) -> None:
            subject.reshape(verb, lambda piece: self._held(subject.layout, piece, change(piece)))

        def resize(axis: int, side: float) -> None:
            reshape("resize", partial(_resized, axis, side))

        def turn(text: str) -> None:
            reshape("turn", lambda piece: piece.but(angle=_degrees(text)))

        if not is_course:
            for axis, label in enumerate(("Length", "Breadth")):
                side = shared(round(editing.own_size(piece)[axis], 3) for piece in pieces)
                form.length(label, side, units, partial(resize, axis), low=0.1)
        angle = shared(piece.angle for piece in pieces)
        form.text("Angle", None if angle is None else f"{round(angle, 1):g}°", turn)
        self._points = []
        if subject.only and not is_course:
            self._describe_tapes(form, subject, subject.only)
        _describe_centre(form, subject)

    def paint(self, marker: Marker) -> None:
        for letter, point in zip(ascii_uppercase, self._points[1:], strict=False):
            marker.letter(point, letter, toward=self._points[0])

    def _describe_tapes(self, form: LiveForm, subject: Subject, piece: Piece) -> None:
        layout = subject.layout
        points = positioning.measuring_points(layout, piece)[: len(_POINT_NAMES)]
        self._points = points
        if self._pinned and max(self._pinned.first, self._pinned.second) < len(points):
            tapes = self._pinned
        else:
            tapes = self._as_on_the_sheet(layout, piece)
        names = list(enumerate(_POINT_NAMES[: len(points)]))

        def choose(first: int, second: int) -> None:
            if second == first:
                second = self._second(first)
            self._pinned = replace(tapes, first=first, second=second)
            self._is_chosen = True
            subject.choose_part(subject.part)

        def place(text: str, skip: int) -> None:
            def placed(_: Piece) -> Piece:
                readings = positioning.parse_readings(text, layout.units)
                return self._placed(layout, piece, tapes, readings, skip)

            subject.reshape("move", placed)

        at = (points[tapes.first], points[tapes.first], points[tapes.second])
        texts = [
            reading_text(Reading(edge, layout.table.from_edge(edge, point)), layout.units)
            for edge, point in zip(tapes.edges, at, strict=True)
        ]
        form.text("From the edges", ", ".join(texts[:2]), lambda text: place(text, 0))
        form.explain(
            "As on a setup sheet: 12 West, 8½ North, or 12w 8.5n. "
            "A third measurement swings the second point."
        )
        form.choice("Measured to", names, tapes.first, lambda index: choose(index, tapes.second))
        others = [(index, name) for index, name in names if index != tapes.first]
        form.choice("Second point", others, tapes.second, partial(choose, tapes.first))
        form.text("From its edge", texts[2], lambda text: place(text, 2))
        form.explain(
            "Holds the first point still, and turns the piece until the second reads this."
        )

    def _as_on_the_sheet(self, layout: Layout, piece: Piece) -> _Tapes:
        points = self._points
        sheet = placement(layout, piece, piece.table_parts[0])

        def nearest(to: Point) -> int:
            return min(range(len(points)), key=lambda index: math.dist(points[index], to))

        first = nearest(sheet.spots[0].point)
        second = nearest(sheet.second.point) if sheet.second else first
        if second == first:
            second = self._second(first)
        across = int(np.abs(np.subtract(points[second], points[first])).argmin())
        first_edges = layout.table.nearest_edges(points[first])
        second_edge = layout.table.nearest_edges(points[second])[across]
        return _Tapes(first, second, (*first_edges, second_edge))

    def _second(self, first: int) -> int:
        if len(self._points) == 2:
            return 1 - first
        return 1 + second_choices(self._points[first], np.array(self._points[1:]))[0]

    def _placed(
        self, layout: Layout, piece: Piece, tapes: _Tapes, readings: list[Reading], skip: int
    ) -> Piece:
        """`skip` is how many of the three readings come before these."""
        end = skip + len(readings)
        if end > _READINGS:
            raise TerrainError("Give two measurements, and a third for an angled piece.")
        moves = readings[: 2 - skip]
        if len(moves) == 1:  # It takes the place of the tape that runs the same way.
            new = moves[0].edge
            pair = [new if old.axis == new.axis else old for old in tapes.edges[:2]]
            edges = (*pair, *tapes.edges[2:])
        else:
            edges = (*tapes.edges[:skip], *(each.edge for each in readings), *tapes.edges[end:])
        # From other edges, another corner is nearest.
        if not self._is_chosen and set(edges[:2]) != set(tapes.edges[:2]):
            first = positioning.nearest_point(layout, self._points, edges[:2])
            tapes = replace(tapes, first=first, second=self._second(first))
        placed = positioning.moved_to(layout, piece, self._points[tapes.first], moves)
        if end == _READINGS:
            measured = (self._points[tapes.first], self._points[tapes.second])
            pivot, other = [(x + placed.x - piece.x, y + placed.y - piece.y) for x, y in measured]
            placed = positioning.swung_to(layout, placed, pivot, other, readings[-1])
        self._pinned = replace(tapes, edges=edges)
        return placed

    def _held(self, layout: Layout, old: Piece, new: Piece) -> Piece:
        if not self._pinned:
            return new
        index = self._pinned.first
        before = positioning.measuring_points(layout, old)
        after = positioning.measuring_points(layout, new)
        if index >= min(len(before), len(after)):
            return new
        (old_x, old_y), (new_x, new_y) = before[index], after[index]
        return new.moved(old_x - new_x, old_y - new_y)


def _describe_centre(form: LiveForm, subject: Subject) -> None:
    def set_x(x: float) -> None:
        subject.reshape("move", lambda piece: piece.at((x, piece.y)))

    def set_y(y: float) -> None:
        subject.reshape("move", lambda piece: piece.at((piece.x, y)))

    pieces, units = subject.pieces, subject.layout.units
    low = -limits.LARGEST_TABLE
    form.length("Centre from west", shared(piece.x for piece in pieces), units, set_x, low)
    form.length("Centre from north", shared(piece.y for piece in pieces), units, set_y, low)


def _resized(axis: int, side: float, piece: Piece) -> Piece:
    share = side / editing.own_size(piece)[axis]
    return editing.stretched(piece, 1, share) if axis else editing.stretched(piece, share, 1)
