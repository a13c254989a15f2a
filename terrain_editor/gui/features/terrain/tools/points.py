"""Edits the points of one piece: a course's bends and crossings, or a part's outline."""

import math
from collections.abc import Callable
from functools import partial

import shapely
from PySide6.QtCore import Qt

from terrain_editor.editing import arranging, bulging, reshaping
from terrain_editor.editing.loose_parts import LoosePart, loose_part_at, loose_part_holding
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools.gestures import Gesture, GestureTool
from terrain_editor.gui.canvas.tools.tool import ENTER, Pointer
from terrain_editor.gui.features.terrain.selection import inside
from terrain_editor.gui.features.terrain.selection.openings import (
    SlideOpening,
    opening_at,
    openings_on,
    paint_opening_ring,
)
from terrain_editor.model import Kind, Layout, Piece, Point
from terrain_editor.model.base import limits

_CLEAR_MISS = 12  # A press so many pixels from the piece ends the editing.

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


class _PullBulge(_ReshapeByPoint):
    """Pulls one handle of a rounded outline. A curve has no use for the tape's marks."""

    hint = "Pull out for a bulge, or push in for a bay · Esc puts it back"

    def result(self, pointer: Pointer) -> Layout:
        return self.before.with_pieces([self._change(pointer.at)])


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


def crossing_at(piece: Piece, at: Point) -> int | None:
    """Returns the index of the course's part that is a bridge or a ford at this point, if any."""
    spot = shapely.Point(at)
    for index, part in enumerate(piece.table_parts if piece.parts[0].path else ()):
        if part.kind is Kind.CROSSING and part.shape.contains(spot):
            return index
    return None


def open_piece(editor: Editor, piece: Piece, at: Point | None) -> None:
    """Goes into the piece's group, or into the piece if it has loose parts, or else edits its points.

    Of several parts it takes the nearest to `at`, or without that the selected one.
    """
    document = editor.document
    if inside.enter(document, piece, at):
        editor.toolbox.use_default_tool()
        editor.canvas.setFocus()
        return
    nearest = at and loose_part_at(piece, at, limits.COORDINATE)
    part = nearest or loose_part_holding(piece, document.part or 0)
    edit_points(editor, piece, part.index if part else 0)


def edit_points(editor: Editor, piece: Piece, part: int) -> None:
    """Selects a piece, and takes up the tool that reshapes its part with the index `part`."""
    document = editor.document
    if piece.locked:
        document.refused.emit(arranging.LOCKED)
        return
    document.select([piece.id])
    document.select_part(part if loose_part_holding(piece, part) else None)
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
        self._is_rounded = bulging.is_rounded(piece.parts[part])
        if self._is_rounded:
            self.idle_hint = "Pull a handle for a bulge, or push it in for a bay · Esc ends"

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
            gesture = _PullBulge if self._is_rounded else _ReshapeByPoint
            self.gesture = gesture(self.document, pointer, lambda to: self._if_clear(change(to)))
        elif spot:
            self.gesture = SlideOpening(self.document, pointer, piece, spot)
        elif crossing := crossing_at(piece, pointer.at):
            self.gesture = SlideCrossing(self.document, pointer, piece, crossing)
        elif self._measure_miss(pointer) > _CLEAR_MISS * pointer.pixel:
            self._done()

    def double_click(self, pointer: Pointer) -> None:
        """Adds a point, unless the click was on one or the outline is a curve."""
        if self._chosen_point is None and not self._is_rounded:
            self._edit("add a point", partial(reshaping.with_point_added, at=pointer.at))

    def delete(self) -> None:
        """Removes the point that was last pressed."""
        if (number := self._chosen_point) is not None and not self._is_rounded:
            self._chosen_point = None
            self._edit("remove a point", partial(reshaping.without_point, number=number))

    def key(self, key: Qt.Key, modifiers: Qt.KeyboardModifier) -> bool:
        """Ends the editing on Enter."""
        if key in ENTER:
            self._done()
        return key in ENTER

    def cancel(self) -> None:
        """Abandons the drag if there is one, or else stops editing the piece's corners."""
        if self.gesture:
            self.abort_gesture()
        else:
            self._done()

    def paint(self, marker: MarkPainter) -> None:
        """Draws a handle on each corner, with the chosen one filled, and marks openings and crossings."""
        if piece := self._piece:
            points, chosen = self._list_handles(piece), self._chosen_point
            if self._is_rounded:  # The handle that is being pulled has become the first.
                is_pulled = isinstance(self.gesture, _PullBulge) and self.gesture.has_moved
                points, chosen = (points[:1], 0) if is_pulled else (points, None)
            for index, point in enumerate(points):
                marker.paint_handle(point, round_=self._is_rounded, filled=index == chosen)
            for spot in openings_on(piece):
                paint_opening_ring(marker, spot)
            for part in piece.table_parts:
                if part.kind is Kind.CROSSING:
                    marker.paint_outline(part.shape, width=1)
        super().paint(marker)

    def _list_handles(self, piece: Piece) -> list[Point]:
        if self._is_rounded:
            return bulging.handles_of(piece.table_parts[self._part])
        return reshaping.points_of(piece, self._part)

    def _measure_miss(self, pointer: Pointer) -> float:
        """Returns how far the pointer is from what is being edited, in inches."""
        shapes = [piece.footprint for piece in self.document.subjects]
        return float(shapely.distance(shapely.Point(pointer.at), shapes).min(initial=math.inf))

    def _if_clear(self, changed: Piece) -> Piece:
        """Returns the changed piece, or raises `TerrainError` if the part now overlaps another."""
        old = self.document.committed.piece(self._id)
        if old and (before := loose_part_holding(old, self._part)):
            LoosePart(changed, self._part).require_clear(before)
        return changed

    def _grab_point(self, piece: Piece, pointer: Pointer) -> _Change | None:
        """Chooses the point under the pointer, and returns a function that moves it; or `None` if
        none is there.
        """
        points = self._list_handles(piece)
        nearest = min(range(len(points)), key=lambda index: math.dist(points[index], pointer.at))
        if not pointer.is_near(points[nearest]):
            return None
        self._chosen_point = nearest
        if self._is_rounded:
            return partial(bulging.with_bulge, piece, self._part, points[nearest])
        table = self.document.layout.table
        return partial(reshaping.with_point_moved, piece, self._part, nearest, table=table)

    def _edit(self, verb: str, change: partial[Piece]) -> None:
        """Applies `change` to the piece, the part's index and the table, as an undo step named `verb`."""
        if not (piece := self._piece):
            return

        def edited() -> Layout:
            changed = change(piece, self._part, table=self.document.layout.table)
            return self.document.committed.with_pieces([self._if_clear(changed)])

        self.document.try_edit(verb, edited)
