"""The Select tool: picks pieces, and begins the drags that move and turn them."""

from collections.abc import Callable

import shapely

from terrain_editor.gui.canvas.marks import Marker
from terrain_editor.gui.document import Document
from terrain_editor.gui.tools.gestures import GestureTool, Marquee, Move, Turn
from terrain_editor.gui.tools.tool import Pointer
from terrain_editor.model.piece import Piece
from terrain_editor.model.terrain import Kind
from terrain_editor.model.value import Point


class SelectTool(GestureTool):
    idle_hint = (
        "Drag a piece to move it, or its round handle to turn it · Wheel zooms · Middle-drag pans"
    )

    def __init__(self, document: Document, edit_points: Callable[[Piece, int], None]) -> None:
        super().__init__(document)
        self._edit_points = edit_points

    def double_click(self, pointer: Pointer) -> None:
        for piece in pointer.pieces_under(self.document.layout)[:1]:
            spot = shapely.Point(pointer.at)
            loose = [
                i
                for i, part in enumerate(piece.parts)
                if not i or not (part.attached or part.kind is Kind.CROSSING)
            ]
            self._edit_points(
                piece, min(loose, key=lambda i: piece.table_parts[i].shape.distance(spot))
            )

    def press(self, pointer: Pointer) -> None:
        document = self.document
        if document.selection and pointer.is_near(self.turn_handle(pointer.pixel)):
            self.gesture = Turn(document, pointer)
        elif under := pointer.pieces_under(document.layout):
            if pointer.shift:
                document.select(document.selection ^ {under[0].id})
            elif under[0].id not in document.selection:
                document.select([under[0].id])
            self.gesture = Move(document, pointer)
        else:
            document.select(document.selection if pointer.shift else ())
            self.gesture = Marquee(document, pointer)

    def cancel(self) -> None:
        if self.gesture:
            self.abandon()
        else:
            super().cancel()

    def turn_handle(self, pixel: float) -> Point:
        left, top, right, _ = shapely.total_bounds(
            [piece.footprint for piece in self.document.selected]
        )
        return (left + right) / 2, top - 22 * pixel

    def paint(self, marker: Marker) -> None:
        super().paint(marker)
        if self.document.selection and not (self.gesture and self.gesture.has_moved):
            marker.handle(self.turn_handle(marker.view.pixel), round_=True)
