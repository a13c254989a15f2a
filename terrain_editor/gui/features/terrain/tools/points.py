"""Edits the points of one piece: a course's bends and crossings, or a part's outline."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import shapely

from terrain_editor.editing import arranging, reshaping
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools.gestures import Gesture, GestureTool
from terrain_editor.gui.canvas.tools.tool import Pointer
from terrain_editor.model import Kind, Layout, Piece, Point
from terrain_editor.model.base.geometry import centre_of
from terrain_editor.model.pieces.profile import OPENINGS

# In pixels.
_OPENING_REACH = 7
_CLEAR_MISS = 12  # A press this far from the piece ends the editing.

_SIGN_REACH = 1.3  # Inches from the wall that the sign for a door or a ladder covers.

_Change = Callable[[Point], Piece]


class _ReshapeByPoint(Gesture):
    """Drags one point of a piece. `change` returns the piece with that point at a given place."""

    verb = "reshape"
    hint = "Ctrl turns snapping off · Esc puts it back"

    def __init__(self, document: Document, start: Pointer, change: _Change) -> None:
        super().__init__(document, start)
        self._change = change

    def result(self, pointer: Pointer) -> Layout:
        return self.before.with_pieces([self._change(pointer.snapped(self.before))])


class SlideCrossing(Gesture):
    """Drags the bridge or ford that is the piece's part `index` along its river."""

    verb = "slide the crossing"
    hint = "It slides along its river · Drag the water to move the river · Esc puts it back"

    def __init__(
        self,
        document: Document,
        start: Pointer,
        piece: Piece,
        index: int,
        clicked: Callable[[], None] | None = None,
    ) -> None:
        super().__init__(document, start, clicked)
        self._piece, self._index = piece, index

    def result(self, pointer: Pointer) -> Layout:
        """Returns the layout with the crossing slid along its course to follow the drag."""
        centre = self._piece.table_parts[self._index].shape.centroid
        (x, y), (from_x, from_y) = pointer.at, self.start.at
        to = (centre.x + x - from_x, centre.y + y - from_y)
        return self.before.with_pieces([reshaping.with_crossing_slid(self._piece, self._index, to)])


class OpeningOnPart(NamedTuple):
    """An opening, and the index of the part that it is on."""

    part: int
    opening: reshaping.Opening


class SlideOpening(Gesture):
    """Drags a door, a window or a ladder along its building's walls."""

    hint = "It slides along the walls · Esc puts it back"

    def __init__(
        self, document: Document, start: Pointer, piece: Piece, spot: OpeningOnPart
    ) -> None:
        super().__init__(document, start)
        self.verb = f"move the {OPENINGS[spot.opening.sort]}"
        self._piece, self._spot = piece, spot

    def result(self, pointer: Pointer) -> Layout:
        moved = reshaping.with_opening_moved(self._piece, *self._spot, pointer.at)
        return self.before.with_pieces([moved])


def openings_on(piece: Piece) -> list[OpeningOnPart]:
    """Returns all the doors, windows and ladders on a piece."""
    if not any(part.profile for part in piece.parts):
        return []
    return [
        OpeningOnPart(index, opening)
        for index, part in enumerate(piece.table_parts)
        for opening in reshaping.openings_of(part)
    ]


def opening_at(piece: Piece, pointer: Pointer) -> OpeningOnPart | None:
    """Returns the door, window or ladder at the pointer, if any. A building's middle is left free
    to drag it by.
    """
    reach = max(_OPENING_REACH * pointer.pixel, _SIGN_REACH)
    gaps = {spot: math.dist(spot.opening.at, pointer.at) for spot in openings_on(piece)}
    nearest = min(gaps, key=gaps.__getitem__, default=None)
    if not nearest:
        return None
    middle = centre_of(piece.table_parts[nearest.part].shape)
    return nearest if gaps[nearest] < min(reach, math.dist(middle, pointer.at) / 2) else None


def paint_opening_ring(marker: MarkPainter, spot: OpeningOnPart, chosen: bool = False) -> None:
    """Paints a ring round an opening, thicker if it is `chosen`. A handle would hide which sort it is."""
    ring = shapely.Point(spot.opening.at).buffer(max(_OPENING_REACH * marker.view.pixel, 1))
    marker.paint_outline(ring, width=3 if chosen else 1)


def crossing_at(piece: Piece, at: Point) -> int | None:
    """Returns the index of the course's part that is a bridge or a ford at this point, if any."""
    spot = shapely.Point(at)
    for index, part in enumerate(piece.table_parts if piece.parts[0].path else ()):
        if part.kind is Kind.CROSSING and part.shape.contains(spot):
            return index
    return None


def edit_points(editor: Editor, piece: Piece, part: int) -> None:
    """Selects a piece, and takes up the tool that reshapes its part with the index `part`."""
    document = editor.document
    if piece.locked:
        document.refused.emit(arranging.LOCKED)
        return
    document.select([piece.id])
    document.select_part(None)
    editor.toolbox.use(PointsTool(document, piece, part, editor.toolbox.use_default_tool))
    editor.canvas.setFocus()


class PointsTool(GestureTool):
    """Moves, adds and removes the points of one part of a piece, and slides its crossings and openings."""

    is_bound_to_board = True
    idle_hint = (
        "Drag a point or a crossing · Double-click adds a point · Delete removes one · Esc ends"
    )

    def __init__(
        self, document: Document, piece: Piece, part: int, done: Callable[[], None]
    ) -> None:
        super().__init__(document)
        self._id = piece.id
        self._part = part
        self._done = done
        self._chosen_point: int | None = None

    @property
    def _piece(self) -> Piece | None:
        """Returns the piece as it is now, or `None` if it is gone, is locked or has lost the part."""
        piece = self.document.layout.piece(self._id)
        return piece if piece and self._part < len(piece.parts) and not piece.locked else None

    def start_gesture(self, pointer: Pointer) -> None:
        """Starts dragging the corner, opening or crossing under the pointer; a clear miss ends the tool."""
        if not (piece := self._piece):
            self._done()
            return
        self._chosen_point = None
        spot = opening_at(piece, pointer)
        is_on_opening = spot and pointer.is_near(spot.opening.at, 3)  # It may be by a point.
        if not is_on_opening and (change := self._grab_point(piece, pointer)):
            self.gesture = _ReshapeByPoint(self.document, pointer, change)
        elif spot:
            self.gesture = SlideOpening(self.document, pointer, piece, spot)
        elif crossing := crossing_at(piece, pointer.at):
            self.gesture = SlideCrossing(self.document, pointer, piece, crossing)
        elif piece.footprint.distance(shapely.Point(pointer.at)) > _CLEAR_MISS * pointer.pixel:
            self._done()

    def double_click(self, pointer: Pointer) -> None:
        """Adds a point, unless the click was on one."""
        if self._chosen_point is None:
            self._edit("add a point", partial(reshaping.with_point_added, at=pointer.at))

    def delete(self) -> None:
        """Removes the point that was last pressed."""
        if (number := self._chosen_point) is not None:
            self._chosen_point = None
            self._edit("remove a point", partial(reshaping.without_point, number=number))

    def cancel(self) -> None:
        """Abandons the drag if there is one, or else stops editing the piece's corners."""
        if self.gesture:
            self.abort_gesture()
        else:
            self._done()

    def paint(self, marker: MarkPainter) -> None:
        """Draws a handle on each corner, with the chosen one filled, and marks openings and crossings."""
        if piece := self._piece:
            for index, point in enumerate(reshaping.points_of(piece, self._part)):
                marker.paint_handle(point, filled=index == self._chosen_point)
            for spot in openings_on(piece):
                paint_opening_ring(marker, spot)
            for part in piece.table_parts:
                if part.kind is Kind.CROSSING:
                    marker.paint_outline(part.shape, width=1)
        super().paint(marker)

    def _grab_point(self, piece: Piece, pointer: Pointer) -> _Change | None:
        """Chooses the point under the pointer, and returns a function that moves it; or `None` if
        none is there.
        """
        points = reshaping.points_of(piece, self._part)
        nearest = min(range(len(points)), key=lambda index: math.dist(points[index], pointer.at))
        if not pointer.is_near(points[nearest]):
            return None
        self._chosen_point = nearest
        table = self.document.layout.table
        return partial(reshaping.with_point_moved, piece, self._part, nearest, table=table)

    def _edit(self, verb: str, change: partial[Piece]) -> None:
        """Applies `change` to the piece, the part's index and the table, as an undo step named `verb`."""
        if not (piece := self._piece):
            return

        def edited() -> Layout:
            changed = change(piece, self._part, table=self.document.layout.table)
            return self.document.committed.with_pieces([changed])

        self.document.try_edit(verb, edited)
