"""Where pieces lie and how large they are: by numbers, or by a setup sheet's tape measurements."""

import math
from collections.abc import Callable
from functools import partial
from string import ascii_uppercase

import shapely

from terrain_editor.editing import arranging
from terrain_editor.gui.base.appearance import SELECTION
from terrain_editor.gui.base.documents.subject import InspectedPieces, common_value
from terrain_editor.gui.base.widgets.fold import Fold
from terrain_editor.gui.base.widgets.live_form import LiveForm
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.model import Edge, Layout, Piece, Point, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.errors import quote_input
from terrain_editor.model.base.geometry import centre_of
from terrain_editor.model.pieces.piece import Tapes
from terrain_editor.sheets import positioning
from terrain_editor.sheets.map.dimensions import Dimension, dimension_lines
from terrain_editor.sheets.measurements import measure_part
from terrain_editor.sheets.tape.point_choice import point_of
from terrain_editor.sheets.tape.spots import Reading

_POINT_NAMES = ["Centre", *(f"Point {letter}" for letter in ascii_uppercase)]
_EDGE_PAIRS = [
    ((across, down), f"{across.title()} and {down.title()}")
    for across in (Edge.WEST, Edge.EAST)
    for down in (Edge.NORTH, Edge.SOUTH)
]
_READINGS = 3  # Two to the first point, and one to the second.


def _parse_degrees(text: str) -> float:
    """Returns a typed angle in degrees from 0 to 360, or raises `TerrainError`."""
    try:
        degrees = float(text.strip().rstrip("°").replace(",", "."))
    except ValueError:
        degrees = math.nan
    if not math.isfinite(degrees):
        raise TerrainError(f"{quote_input(text)} is not an angle. Type degrees, such as 45.")
    return round(degrees % 360, 4) % 360


def describe_size(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds rows for the length, the breadth and the angle, unless a piece has a course."""
    if _has_a_course(subject):
        return
    pieces, units = subject.pieces, subject.layout.units

    def reshape(verb: str, change: Callable[[Piece], Piece]) -> None:
        subject.change_unlocked(
            verb, lambda piece: _with_measured_point_fixed(piece, change(piece))
        )

    def resize(axis: int, side: float) -> None:
        reshape("resize", partial(_with_side, axis, side))

    def turn(text: str) -> None:
        reshape("turn", lambda piece: piece.but(angle=_parse_degrees(text)))

    for axis, label in enumerate(("Length", "Breadth")):
        side = common_value(round(arranging.stated_size(piece)[axis], 3) for piece in pieces)
        form.length(label, side, units, partial(resize, axis), low=0.1)
    angle = common_value(piece.angle for piece in pieces)
    form.text("Angle", None if angle is None else f"{round(angle, 1):g}°", turn)


class PositionSection:
    """The inspector's rows for position, and their marks on the table.

    Once the user has measured to a point, that is saved with the piece, and holds still in a
    resize.
    """

    def __init__(self, repaint: Callable[[], None]) -> None:
        self._repaint = repaint
        self._fold: Fold | None = None
        self._points: list[Point] = []
        self._lines: list[Dimension] = []

    def clear_marks(self) -> None:
        """Clears the measurements that are marked on the table."""
        self._points, self._lines = [], []

    def describe(self, form: LiveForm, subject: InspectedPieces) -> None:
        """Adds the Measurements fold: the centre, and for a single piece its tape measurements."""
        with form.fold("Measurements") as fold:
            if fold is not self._fold:
                fold.toggled.connect(lambda _: self._repaint())
            self._fold = fold
            if subject.only_piece and not _has_a_course(subject) and not subject.is_scenery:
                self._describe_tapes(form, subject, subject.only_piece)
            _describe_centre(form, subject)

    def paint(self, marker: MarkPainter) -> None:
        """Paints the tape measurements on the table, and letters the points that they can go to."""
        if not (self._lines and self._fold and self._fold.is_open):
            return
        for line in self._lines:
            marker.paint_line(line.start, line.end)
            marker.paint_handle(line.end, round_=True, filled=True)
        for line in self._lines:
            marker.paint_tag(
                centre_of(shapely.LineString([line.start, line.end])), line.figure, SELECTION
            )
        for letter, point in zip(ascii_uppercase, self._points[1:], strict=False):
            marker.paint_letter(point, letter, toward=self._points[0])

    def _describe_tapes(self, form: LiveForm, subject: InspectedPieces, piece: Piece) -> None:
        """Adds rows that show and set the piece's distances from the edges, and the points and edges used."""
        layout, part = subject.layout, piece.table_parts[0]
        tapes = positioning.tapes_of(layout, piece)
        places = positioning.measuring_points(piece, tapes)[: len(_POINT_NAMES)]
        names = list(zip(places, _POINT_NAMES, strict=False))
        self._points = [point_of(part, place) for place in places]
        sheet = measure_part(layout, piece, part)
        self._lines = dimension_lines(layout, [sheet])

        def keep(chosen: Tapes | None) -> None:
            subject.change("change how it is measured", lambda piece: piece.but(tapes=chosen))

        def choose(first: int | None, second: int | None) -> None:
            picked = tapes.but(first=first, second=second, is_picked=True)
            keep(positioning.with_valid_second_point(layout, piece, picked))

        def place(text: str, skip: int) -> None:
            """Moves the piece to the tape readings typed in `text`, which follow `skip` earlier ones."""

            def placed(_: Piece) -> Piece:
                readings = positioning.parse_readings(text, layout.units)
                return _move_to_readings(layout, piece, tapes, readings, skip)

            subject.change_unlocked("move", placed)

        step = sheet.spots[0].readings[0].step
        at = [point_of(part, index) for index in (tapes.first, tapes.first, tapes.second)]
        texts = [
            f"{layout.units.tape_text(layout.table.distance_from_edge(edge, point), step)} {edge.title()}"
            for edge, point in zip(tapes.edges, at, strict=True)
        ]
        form.text("From the edges", ", ".join(texts[:2]), lambda text: place(text, 0))
        form.set_row_tooltip(
            "As on an exact sheet: 12 West, 8½ North, or 12w 8.5n. "
            "A third measurement swings the second point."
        )
        form.choice("Measured to", names, tapes.first, lambda first: choose(first, tapes.second))
        form.choice(
            "Measured from",
            _EDGE_PAIRS,
            tapes.edges[:2],
            lambda pair: keep(tapes.but(edges=(*pair, tapes.edges[2]))),
        )
        others = [(index, name) for index, name in names if index != tapes.first]
        form.choice("Second point", others, tapes.second, partial(choose, tapes.first))
        form.text("From its edge", texts[2], lambda text: place(text, 2))
        form.set_row_tooltip(
            "Holds the first point still, and turns the piece until the second reads this."
        )
        form.tick(
            "Let the sheet choose",
            piece.tapes is None,
            lambda is_free: keep(None if is_free else tapes),
        )
        form.set_row_tooltip("The sheet picks the points and edges that are easiest to measure.")


def _move_to_readings(
    layout: Layout, piece: Piece, tapes: Tapes, readings: list[Reading], skip: int
) -> Piece:
    """Returns the piece moved and turned until its tapes show `readings`.

    Of the three readings, two place the first point and the third swings the second. `skip` is how
    many of them come before these.
    """
    end = skip + len(readings)
    if end > _READINGS:
        raise TerrainError("Give two measurements, and a third for an angled piece.")
    moves = readings[: 2 - skip]
    old = tapes.edges[:2]
    by_axis = {edge.axis: edge for edge in (*old, *(reading.edge for reading in moves))}
    pair = (by_axis[0], by_axis[1])
    # From other edges another corner is nearest, unless the user has picked a point.
    if pair != old and not tapes.is_picked:
        first = positioning.nearest_point(layout, piece, pair)
        tapes = positioning.with_valid_second_point(
            layout, piece, tapes.but(first=first, second=first)
        )
    placed = positioning.move_to_readings(
        layout, piece, point_of(piece.table_parts[0], tapes.first), moves
    )
    last = tapes.edges[2]
    if end == _READINGS:
        pivot, other = (point_of(placed.table_parts[0], at) for at in (tapes.first, tapes.second))
        placed = positioning.swing_to_reading(layout, placed, pivot, other, readings[-1])
        last = readings[-1].edge
    return placed.but(tapes=tapes.but(edges=(*pair, last)))


def _with_measured_point_fixed(old: Piece, new: Piece) -> Piece:
    """Returns `new`, moved so that the point that is measured to stays where it was on `old`."""
    before, after = old.table_parts[0], new.table_parts[0]
    if not old.tapes or (old.tapes.first or 0) >= min(len(before.outline), len(after.outline)):
        return new
    (old_x, old_y), (new_x, new_y) = (point_of(part, old.tapes.first) for part in (before, after))
    return new.moved(old_x - new_x, old_y - new_y)


def _has_a_course(subject: InspectedPieces) -> bool:
    """Returns whether any selected piece is a river, a road or the like, which follows bends."""
    return any(piece.parts[0].bends for piece in subject.pieces)


def _describe_centre(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds rows for the centre's distances from the west and north edges."""

    def set_x(x: float) -> None:
        subject.change_unlocked("move", lambda piece: piece.at((x, piece.y)))

    def set_y(y: float) -> None:
        subject.change_unlocked("move", lambda piece: piece.at((piece.x, y)))

    pieces, units = subject.pieces, subject.layout.units
    low = -limits.LARGEST_TABLE
    form.length("Centre from west", common_value(piece.x for piece in pieces), units, set_x, low)
    form.length("Centre from north", common_value(piece.y for piece in pieces), units, set_y, low)


def _with_side(axis: int, side: float, piece: Piece) -> Piece:
    """Returns the piece stretched so that its length (axis 0) or breadth (axis 1) is `side` inches."""
    if side == arranging.stated_size(piece)[axis]:
        return piece
    share = side / arranging.own_size(piece)[axis]
    return (
        arranging.stretch_piece(piece, 1, share)
        if axis
        else arranging.stretch_piece(piece, share, 1)
    )
