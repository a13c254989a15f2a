"""Edits the points of one piece: a course's bends and crossings, or a part's outline."""

import math
from collections.abc import Callable
from functools import partial

import shapely

from terrain_editor.gui.canvas.marks import Marker
from terrain_editor.gui.document import Document
from terrain_editor.gui.tools.gestures import Gesture, GestureTool
from terrain_editor.gui.tools.tool import Pointer
from terrain_editor.model import reshaping
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.terrain import Kind
from terrain_editor.model.value import Point

# In pixels.
_OPENING_REACH = 9
_CLEAR_MISS = 12  # A press this far from the piece ends the editing.

_Change = Callable[[Point], Piece]


class _Drag(Gesture):
    verb = "reshape"
    hint = "Ctrl turns snapping off · Esc puts it back"

    def __init__(self, document: Document, start: Pointer, change: _Change) -> None:
        super().__init__(document, start)
        self._change = change

    def result(self, pointer: Pointer) -> Layout:
        return self.before.with_pieces([self._change(pointer.snapped(self.before))])


class PointsTool(GestureTool):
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
        self._chosen: int | None = None

    @property
    def _piece(self) -> Piece | None:
        piece = self.document.layout.piece(self._id)
        return piece if piece and self._part < len(piece.parts) and not piece.locked else None

    def begin(self, pointer: Pointer) -> None:
        if not (piece := self._piece):
            self._done()
            return
        self._chosen = None
        change = (
            self._grab_opening(piece, pointer)
            or self._grab_point(piece, pointer)
            or self._grab_crossing(piece, pointer)
        )
        if change:
            self.gesture = _Drag(self.document, pointer, change)
        elif piece.footprint.distance(shapely.Point(pointer.at)) > _CLEAR_MISS * pointer.pixel:
            self._done()

    def double_click(self, pointer: Pointer) -> None:
        if self._chosen is None:
            self._edit("add a point", partial(reshaping.with_point_added, at=pointer.at))

    def delete(self) -> None:
        if (number := self._chosen) is not None:
            self._chosen = None
            self._edit("remove a point", partial(reshaping.without_point, number=number))

    def cancel(self) -> None:
        if self.gesture:
            self.abandon()
        else:
            self._done()

    def paint(self, marker: Marker) -> None:
        if piece := self._piece:
            for index, point in enumerate(reshaping.points_of(piece, self._part)):
                marker.handle(point, filled=index == self._chosen)
            for _, _, at in reshaping.openings_of(piece.table_parts[self._part]):
                marker.handle(at, round_=True)
            for part in piece.table_parts:
                if part.kind is Kind.CROSSING:
                    marker.outline(part.shape, width=1)
        super().paint(marker)

    def _grab_opening(self, piece: Piece, pointer: Pointer) -> _Change | None:
        for field, number, at in reshaping.openings_of(piece.table_parts[self._part]):
            if pointer.is_near(at, _OPENING_REACH):
                return partial(reshaping.with_opening_moved, piece, self._part, field, number)
        return None

    def _grab_point(self, piece: Piece, pointer: Pointer) -> _Change | None:
        points = reshaping.points_of(piece, self._part)
        nearest = min(range(len(points)), key=lambda index: math.dist(points[index], pointer.at))
        if not pointer.is_near(points[nearest]):
            return None
        self._chosen = nearest
        table = self.document.layout.table
        return partial(reshaping.with_point_moved, piece, self._part, nearest, table=table)

    def _grab_crossing(self, piece: Piece, pointer: Pointer) -> _Change | None:
        if not piece.parts[0].path:
            return None
        spot = shapely.Point(pointer.at)
        for index, part in enumerate(piece.table_parts):
            if part.kind is Kind.CROSSING and part.shape.contains(spot):
                return partial(reshaping.with_crossing_slid, piece, index)
        return None

    def _edit(self, verb: str, change: partial[Piece]) -> None:
        if not (piece := self._piece):
            return

        def edited() -> Layout:
            changed = change(piece, self._part, table=self.document.layout.table)
            return self.document.committed.with_pieces([changed])

        self.document.attempt(verb, edited)
