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


class _Drag(Gesture):
    verb = "reshape"
    hint = "Ctrl turns snapping off · Esc puts it back"

    def __init__(
        self, document: Document, start: Pointer, change: Callable[[Point], Piece]
    ) -> None:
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
        self._id, self._part, self._done = piece.id, part, done
        self._chosen: int | None = None

    @property
    def _piece(self) -> Piece | None:
        piece = self.document.layout.piece(self._id)
        return piece if piece and self._part < len(piece.parts) and not piece.locked else None

    def press(self, pointer: Pointer) -> None:
        if not (piece := self._piece):
            self._done()
            return
        points = reshaping.points_of(piece, self._part)
        nearest = min(range(len(points)), key=lambda index: math.dist(points[index], pointer.at))
        spot, table = shapely.Point(pointer.at), self.document.layout.table
        decks = [
            i
            for i, part in enumerate(piece.table_parts)
            if part.kind is Kind.CROSSING and part.shape.contains(spot)
        ]
        self._chosen = None
        openings = [
            each
            for each in reshaping.openings_of(piece.table_parts[self._part])
            if pointer.is_near(each[2], 9)
        ]
        if openings:
            self.gesture = _Drag(
                self.document,
                pointer,
                partial(reshaping.with_opening_moved, piece, self._part, *openings[0][:2]),
            )
        elif pointer.is_near(points[nearest]):
            self._chosen = nearest
            move = partial(reshaping.with_point_moved, piece, self._part, nearest, table=table)
            self.gesture = _Drag(self.document, pointer, move)
        elif decks and piece.parts[0].path:
            self.gesture = _Drag(
                self.document, pointer, partial(reshaping.with_crossing_slid, piece, decks[0])
            )
        elif piece.footprint.distance(spot) > 12 * pointer.pixel:
            self._done()

    def double_click(self, pointer: Pointer) -> None:
        if self._chosen is None:
            self._edit(
                "add a point",
                lambda piece: reshaping.with_point_added(
                    piece, self._part, pointer.at, self.document.layout.table
                ),
            )

    def delete(self) -> None:
        if (index := self._chosen) is not None:
            self._chosen = None
            self._edit(
                "remove a point",
                lambda piece: reshaping.without_point(
                    piece, self._part, index, self.document.layout.table
                ),
            )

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

    def _edit(self, verb: str, change: Callable[[Piece], Piece]) -> None:
        if piece := self._piece:
            self.document.attempt(
                verb, lambda: self.document.committed.with_pieces([change(piece)])
            )
