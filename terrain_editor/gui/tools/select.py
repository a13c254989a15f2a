"""The Select tool: picks pieces, and begins the drags that move, turn and resize them."""

from collections.abc import Callable
from functools import partial

import shapely
from PySide6.QtCore import Qt

from terrain_editor.gui.canvas.marks import Marker
from terrain_editor.gui.document import Document
from terrain_editor.gui.tools.gestures import GestureTool, Marquee
from terrain_editor.gui.tools.stamp import ARROWS, ENTER
from terrain_editor.gui.tools.tool import Pointer
from terrain_editor.gui.tools.transforming import GRIPS, Frame, Move, Resize, Turn
from terrain_editor.model import editing
from terrain_editor.model.piece import Piece
from terrain_editor.model.terrain import Kind
from terrain_editor.model.value import Point

_GRIP_MARGIN, _TURN_MARGIN = 7, 28  # Pixels outside the selection.
_HINT = "Drag a piece to move it · Double-click edits its points · Wheel zooms · Space-drag pans"


class SelectTool(GestureTool):
    idle_hint = _HINT

    def __init__(self, document: Document, edit_points: Callable[[Piece, int], None]) -> None:
        super().__init__(document)
        self._edit_points = edit_points

    def turn_handle(self, pixel: float) -> Point | None:
        return Frame(self._free).point((0, -1), _TURN_MARGIN * pixel) if self._free else None

    def grips(self, pixel: float) -> dict[Point, Point]:
        """Each resizing handle and where it is. A course is edited by its points instead."""
        pieces = self._free
        if not pieces or any(
            piece.parts[0].bends or piece.number is not None or piece.kind is Kind.CRATE
            for piece in pieces
        ):
            return {}
        frame = Frame(pieces)
        return {
            grip: frame.point(grip, _GRIP_MARGIN * pixel)
            for grip in GRIPS
            if len(pieces) == 1 or all(grip)
        }

    def press(self, pointer: Pointer) -> None:
        document, handle = self.document, self.turn_handle(pointer.pixel)
        if handle and pointer.is_near(handle):
            self.gesture = Turn(document, pointer)
        elif grip := self._grip_at(pointer):
            self.gesture = Resize(document, pointer, grip)
        elif under := pointer.pieces_under(document.layout):
            was_selected = any(
                piece.id in document.selection for piece in (under if pointer.alt else under[:1])
            )
            if not was_selected:
                document.select({under[0].id, *(document.selection if pointer.shift else ())})
            self.gesture = Move(
                document, pointer, partial(self._click, under, pointer, was_selected)
            )
        else:
            document.select(document.selection if pointer.shift else ())
            self.gesture = Marquee(document, pointer)

    def move(self, pointer: Pointer) -> None:
        super().move(pointer)
        if self.gesture:
            return
        under, handle = pointer.pieces_under(self.document.layout), self.turn_handle(pointer.pixel)
        self.idle_hint = _describe(under[0]) if under else _HINT
        if handle and pointer.is_near(handle):
            self.cursor = Qt.CursorShape.PointingHandCursor
        elif self._grip_at(pointer):
            self.cursor = Qt.CursorShape.CrossCursor
        else:
            self.cursor = (
                Qt.CursorShape.SizeAllCursor
                if under and not under[0].locked
                else Qt.CursorShape.ArrowCursor
            )

    def leave(self) -> None:
        self.idle_hint = _HINT

    def double_click(self, pointer: Pointer) -> None:
        if pointer.alt or pointer.shift:
            self.press(pointer)
            return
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

    def key(self, key: Qt.Key, modifiers: Qt.KeyboardModifier) -> bool:
        document = self.document
        if not document.selection:
            return False
        if key in ARROWS:
            step = document.layout.units.tape_step * (
                4 if Qt.KeyboardModifier.ShiftModifier in modifiers else 1
            )
            across, down = (each * step for each in ARROWS[key])
            document.attempt(
                "nudge", lambda: editing.moved(document.committed, document.selection, across, down)
            )
        elif key in ENTER:
            self._edit_points(document.selected[0], 0)
        return key in ARROWS or key in ENTER

    def cancel(self) -> None:
        if self.gesture:
            self.abandon()
        else:
            super().cancel()

    def paint(self, marker: Marker) -> None:
        super().paint(marker)
        if self.gesture and self.gesture.has_moved:
            return
        for at in self.grips(marker.view.pixel).values():
            marker.handle(at)
        if handle := self.turn_handle(marker.view.pixel):
            marker.handle(handle, round_=True, filled=True)

    @property
    def _free(self) -> list[Piece]:
        return [piece for piece in self.document.selected if not piece.locked]

    def _grip_at(self, pointer: Pointer) -> Point | None:
        return next(
            (grip for grip, at in self.grips(pointer.pixel).items() if pointer.is_near(at, 6)), None
        )

    def _click(self, under: list[Piece], pointer: Pointer, was_selected: bool) -> None:
        document = self.document
        if pointer.alt:  # The one beneath.
            top = next(
                (index for index, piece in enumerate(under) if piece.id in document.selection), 0
            )
            document.select([under[(top + 1) % len(under)].id])
        elif was_selected and pointer.shift:
            document.select(
                document.selection - editing.with_groups(document.layout, [under[0].id])
            )
        elif was_selected:
            document.select([under[0].id])


def _describe(piece: Piece) -> str:
    part = piece.parts[0]
    facts = (
        f"{part.ground.label} ground",
        part.cover and f"{part.cover}+ cover",
        f"{part.sight} to sight",
        piece.locked and "locked",
    )
    return f"{piece.label}: {', '.join(fact for fact in facts if fact)}"
