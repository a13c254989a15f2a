"""The Select tool: picks pieces, and begins the drags that move, turn and resize them."""

from collections.abc import Callable
from functools import partial

import shapely
from PySide6.QtCore import Qt

from terrain_editor.gui.canvas.marks import Marker
from terrain_editor.gui.document import Document
from terrain_editor.gui.tools.gestures import GestureTool, Marquee
from terrain_editor.gui.tools.tool import ARROWS, ENTER, Pointer
from terrain_editor.gui.tools.transforming import GRIPS, Frame, Move, Resize, Turn
from terrain_editor.model import editing
from terrain_editor.model.piece import Piece
from terrain_editor.model.terrain import Kind
from terrain_editor.model.value import Point

# In pixels. The margins are outside the selection.
_GRIP_MARGIN = 7
_TURN_MARGIN = 28
_GRIP_REACH = 6

_LONG_NUDGE = 4  # Tape marks.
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
        if not pieces or not all(map(_can_be_resized, pieces)):
            return {}
        frame = Frame(pieces)
        corners = [grip for grip in GRIPS if all(grip)]
        offered = GRIPS if len(pieces) == 1 else corners
        return {grip: frame.point(grip, _GRIP_MARGIN * pixel) for grip in offered}

    def begin(self, pointer: Pointer) -> None:
        document = self.document
        kept = document.selection if pointer.shift else ()
        if self._is_on_turn_handle(pointer):
            self.gesture = Turn(document, pointer)
        elif grip := self._grip_at(pointer):
            self.gesture = Resize(document, pointer, grip)
        elif under := pointer.pieces_under(document.layout):
            in_reach = under if pointer.alt else under[:1]
            was_selected = any(piece.id in document.selection for piece in in_reach)
            if not was_selected:
                document.select({under[0].id, *kept})
            click = partial(self._click, under, pointer, was_selected)
            self.gesture = Move(document, pointer, click)
        else:
            document.select(kept)
            self.gesture = Marquee(document, pointer)

    def move(self, pointer: Pointer) -> None:
        super().move(pointer)
        if self.gesture:
            return
        under = pointer.pieces_under(self.document.layout)
        self.idle_hint = _describe(under[0]) if under else _HINT
        if self._is_on_turn_handle(pointer):
            self.cursor = Qt.CursorShape.PointingHandCursor
        elif self._grip_at(pointer):
            self.cursor = Qt.CursorShape.CrossCursor
        elif under and not under[0].locked:
            self.cursor = Qt.CursorShape.SizeAllCursor
        else:
            self.cursor = Qt.CursorShape.ArrowCursor

    def leave(self) -> None:
        self.idle_hint = _HINT

    def double_click(self, pointer: Pointer) -> None:
        if pointer.alt or pointer.shift:
            self.press(pointer)
        elif under := pointer.pieces_under(self.document.layout):
            self._edit_points(under[0], _part_to_edit(under[0], pointer.at))

    def key(self, key: Qt.Key, modifiers: Qt.KeyboardModifier) -> bool:
        document = self.document
        if not document.selection:
            return False
        if key in ARROWS:
            step = document.layout.units.tape_step
            if Qt.KeyboardModifier.ShiftModifier in modifiers:
                step *= _LONG_NUDGE
            across, down = (each * step for each in ARROWS[key])
            nudged = partial(editing.moved, document.committed, document.selection, across, down)
            document.attempt("nudge", nudged)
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

    def _is_on_turn_handle(self, pointer: Pointer) -> bool:
        handle = self.turn_handle(pointer.pixel)
        return handle is not None and pointer.is_near(handle)

    def _grip_at(self, pointer: Pointer) -> Point | None:
        for grip, at in self.grips(pointer.pixel).items():
            if pointer.is_near(at, _GRIP_REACH):
                return grip
        return None

    def _click(self, under: list[Piece], pointer: Pointer, was_selected: bool) -> None:
        document = self.document
        if pointer.alt:
            selected = (i for i, piece in enumerate(under) if piece.id in document.selection)
            beneath = (next(selected, 0) + 1) % len(under)
            document.select([under[beneath].id])
        elif was_selected and pointer.shift:
            group = editing.with_groups(document.layout, [under[0].id])
            document.select(document.selection - group)
        elif was_selected:
            document.select([under[0].id])


def _can_be_resized(piece: Piece) -> bool:
    return not piece.parts[0].bends and piece.number is None and piece.kind is not Kind.CRATE


def _part_to_edit(piece: Piece, at: Point) -> int:
    """The nearest of the parts that have points of their own."""
    spot = shapely.Point(at)
    loose = [
        index
        for index, part in enumerate(piece.parts)
        if index == 0 or not (part.attached or part.kind is Kind.CROSSING)
    ]
    return min(loose, key=lambda index: piece.table_parts[index].shape.distance(spot))


def _describe(piece: Piece) -> str:
    part = piece.parts[0]
    facts = [f"{part.ground.label} ground"]
    if part.cover:
        facts.append(f"{part.cover}+ cover")
    facts.append(f"{part.sight} to sight")
    if piece.locked:
        facts.append("locked")
    return f"{piece.label}: {', '.join(facts)}"
