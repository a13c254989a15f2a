"""Where pieces lie and how large they are: by numbers, or by a setup sheet's tape measurements."""

import math
from functools import partial
from string import ascii_uppercase

from terrain_editor.gui.canvas.marks import Marker
from terrain_editor.gui.panels.inspector.subject import Subject, shared
from terrain_editor.gui.widgets.live_form import LiveForm
from terrain_editor.model import editing, limits
from terrain_editor.model.errors import TerrainError, quoted
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.value import Point
from terrain_editor.sheets import positioning
from terrain_editor.sheets.measurements import Reading, placement
from terrain_editor.sheets.wording import reading_text

_FAR = limits.LARGEST_TABLE


def describe(form: LiveForm, subject: Subject) -> None:
    pieces, units = subject.pieces, subject.layout.units

    def resize(axis: int, side: float) -> None:
        def resized(piece: Piece) -> Piece:
            share = side / editing.own_size(piece)[axis]
            return editing.stretched(piece, *((1, share) if axis else (share, 1)))

        subject.reshape("resize", resized)

    def turn(text: str) -> None:
        subject.reshape("turn", lambda piece: piece.but(angle=_degrees(text)))

    if not any(piece.parts[0].bends for piece in pieces):
        for axis, label in enumerate(("Length", "Breadth")):
            sides = shared(round(editing.own_size(piece)[axis], 3) for piece in pieces)
            form.length(label, sides, units, partial(resize, axis), 0.1)
    angle = shared(piece.angle for piece in pieces)
    form.text("Angle", None if angle is None else f"{round(angle, 1):g}°", turn)
    form.length(
        "Centre from west",
        shared(p.x for p in pieces),
        units,
        lambda x: subject.reshape("move", lambda p: p.at((x, p.y))),
        -_FAR,
    )
    form.length(
        "Centre from north",
        shared(p.y for p in pieces),
        units,
        lambda y: subject.reshape("move", lambda p: p.at((p.x, y))),
        -_FAR,
    )


def _degrees(text: str) -> float:
    try:
        degrees = float(text.strip().rstrip("°").replace(",", "."))
    except ValueError:
        degrees = math.nan
    if not math.isfinite(degrees):
        raise TerrainError(f"{quoted(text)} is not an angle. Type degrees, such as 45.")
    return round(degrees % 360, 4) % 360


class Tapes:
    """Remembers which of the selected piece's points the user measures to."""

    def __init__(self) -> None:
        self._chosen: dict[str, int] = {}
        self._points: list[Point] = []

    def forget(self) -> None:
        self._chosen, self._points = {}, []

    def describe(self, form: LiveForm, subject: Subject) -> None:
        piece, layout = subject.only, subject.layout
        self._points = []
        if not piece or piece.parts[0].bends:
            return
        self._points = points = positioning.measuring_points(layout, piece)[:27]
        first, second = self._ends(layout, piece)
        names = list(
            enumerate(["Centre", *(f"Point {letter}" for letter in ascii_uppercase)][: len(points)])
        )

        def choose(which: str, index: int) -> None:
            self._chosen[which] = index
            subject.choose_part(subject.part)
            subject.toolbox.canvas.update()

        def place(text: str) -> None:
            subject.reshape(
                "move",
                lambda each: self._placed(
                    layout, each, positioning.parse_readings(text, layout.units)
                ),
            )

        def swing(text: str) -> None:
            self._chosen = {"first": first, "second": second}
            subject.reshape(
                "turn",
                lambda each: positioning.swung_to(
                    layout,
                    each,
                    points[first],
                    points[second],
                    positioning.parse_readings(text, layout.units)[0],
                ),
            )

        tapes = [
            Reading(edge, layout.table.from_edge(edge, points[first]))
            for edge in layout.table.nearest_edges(points[first])
        ]
        across = layout.table.nearest_edges(points[second])[
            int(
                abs(points[second][0] - points[first][0])
                > abs(points[second][1] - points[first][1])
            )
        ]
        form.text(
            "From the edges", ", ".join(reading_text(each, layout.units) for each in tapes), place
        )
        form.explain(
            "As on a setup sheet: 12 West, 8½ North, or 12w 8.5n. A third measurement swings the second point."
        )
        form.choice("Measured to", names, first, lambda index: choose("first", index))
        form.choice(
            "Second point",
            [each for each in names if each[0] != first],
            second,
            lambda index: choose("second", index),
        )
        form.text(
            "From its edge",
            reading_text(
                Reading(across, layout.table.from_edge(across, points[second])), layout.units
            ),
            swing,
        )
        form.explain(
            "Holds the first point still, and turns the piece until the second reads this."
        )

    def paint(self, marker: Marker) -> None:
        for letter, point in zip(ascii_uppercase, self._points[1:], strict=False):
            marker.letter(point, letter, toward=self._points[0])

    def _ends(self, layout: Layout, piece: Piece, first: int | None = None) -> tuple[int, int]:
        """The two points: those that the user chose, else those that the sheet would."""
        points, sheet = self._points, placement(layout, piece, piece.table_parts[0])

        def nearest(to: Point) -> int:
            return min(range(len(points)), key=lambda index: math.dist(points[index], to))

        first = min(
            self._chosen.get("first", nearest(sheet.spots[0].point) if first is None else first),
            len(points) - 1,
        )
        farthest = max(
            range(len(points)), key=lambda index: math.dist(points[index], points[first])
        )
        second = self._chosen.get(
            "second", nearest(sheet.second.point) if sheet.second else farthest
        )
        return first, second if second != first and second < len(points) else farthest

    def _placed(self, layout: Layout, piece: Piece, readings: list[Reading]) -> Piece:
        if len(readings) > 3:
            raise TerrainError("Give two measurements, and a third for an angled piece.")
        first, second = self._ends(
            layout,
            piece,
            positioning.nearest_point(layout, self._points, [each.edge for each in readings[:2]]),
        )
        moved = positioning.moved_to(layout, piece, self._points[first], readings[:2])
        pivot, other = (
            (x + moved.x - piece.x, y + moved.y - piece.y)
            for x, y in (self._points[first], self._points[second])
        )
        return (
            positioning.swung_to(layout, moved, pivot, other, readings[2])
            if readings[2:]
            else moved
        )
