"""Laying a turn's obstacles: each click ends one stretch and starts the next."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools.aiming import AimingTool, find_start
from terrain_editor.gui.canvas.tools.allowed_region import paint_allowed_region
from terrain_editor.gui.canvas.tools.tool import ARROWS, ENTER, Pointer
from terrain_editor.gui.features.placement.turns.answering import paint_verdict
from terrain_editor.model import Piece, Point, TerrainError
from terrain_editor.rules.play.prompts import DrawStretch

_DRAG = 12  # Pixels from the press, beyond which a release ends the stretch.


class StretchTool(AimingTool):
    """Draws a stretch of obstacle between two clicks or along a drag, and hands it to `put`."""

    hint = "Click each end of a stretch, or use the arrows and Enter · Esc lets the next start elsewhere"

    def __init__(
        self,
        document: Document,
        prompt: DrawStretch,
        put: Callable[[Piece], bool],
        set_aside: Callable[[], None],
    ) -> None:
        super().__init__(document)
        self._prompt = prompt
        self._put = put
        self._set_aside = set_aside
        self._start: Point | None = None
        self._next_start: Point | None = None
        """Set only while a stretch is handed in, so that a run goes on then and not after Undo."""
        self._is_pressed = False
        self._piece: Piece | None = None
        self._remark = self._objection = ""

    def continue_from(self, other: "StretchTool") -> None:
        """Starts where the last prompt's tool has just ended a stretch, if it has."""
        self._start = other._next_start
        self.at, self.is_at_pointer = self._start or other.at, other.is_at_pointer

    def take_up(self) -> None:
        """Aims at the lit area, clear of the parts that are laid, unless it is aimed already."""
        region, laid = self._prompt.region, self._prompt.hand
        free = region.difference(laid.footprint) if laid else region
        self.at = self.at or find_start(self.document.committed, free)

    def move(self, pointer: Pointer) -> None:
        self.at, self.is_at_pointer = pointer.snapped(self.document.committed), True
        self._redraw()

    def press(self, pointer: Pointer) -> None:
        """Starts a stretch at the pointer, or lays the one begun and starts the next at its end."""
        self.move(pointer)
        if self._start:
            self._lay_stretch(go_on=True)
        else:
            self._start, self._is_pressed = self.at, True

    def release(self, pointer: Pointer) -> None:
        """Lays the stretch and ends the run if the pointer was dragged; after a click it does nothing."""
        was_pressed, self._is_pressed = self._is_pressed, False
        if was_pressed and self._start and not pointer.is_near(self._start, _DRAG):
            self.move(pointer)
            self._lay_stretch(go_on=False)
            self._end_run()

    def double_click(self, pointer: Pointer) -> None:
        self._end_run()

    def leave(self) -> None:
        self.at, self.is_at_pointer = self._start, False
        self.take_up()
        self._redraw()

    def key(self, key: Qt.Key, modifiers: Qt.KeyboardModifier) -> bool:
        """Aims for an arrow. Enter marks an end there, or else lets the next stretch start elsewhere."""
        if key in ARROWS:
            self.step(key, modifiers)
            self._redraw()
        elif key not in ENTER:
            return False
        elif not self._start:
            self._start = self.at
        elif self.is_at_pointer or self.at == self._start:
            self._end_run()
        else:
            self._lay_stretch(go_on=True)
        return True

    def delete(self) -> None:
        self._end_run()

    def cancel(self) -> None:
        """Ends the run of stretches if one is begun, or else sets the tool aside."""
        if self._start:
            self._end_run()
        else:
            self._set_aside()

    def held_pieces(self) -> list[Piece]:
        return [piece for piece in (self._prompt.hand, self._piece) if piece]

    def paint(self, marker: MarkPainter) -> None:
        """Draws where a stretch may lie, the verdict on the one being drawn, and a handle at its start."""
        paint_allowed_region(
            marker, self.document.layout.table, self._prompt.region, self._prompt.hand
        )
        if self._piece:
            paint_verdict(marker, self._piece, self._remark, self._objection)
        if self._start:
            marker.paint_handle(self._start)
        self.paint_crosshair(marker)

    def _end_run(self) -> None:
        """Drops the starting point, so that the next stretch can start anywhere."""
        self._start = None
        self._redraw()

    def _lay_stretch(self, go_on: bool) -> None:
        """Hands in the stretch, or says why there is none. With `go_on`, the next starts at its end."""
        if self._piece:
            self._next_start = self._piece.table_parts[-1].path[-1] if go_on else None
            self._put(self._piece)
            self._next_start = None
        elif self._objection:
            self.document.refused.emit(self._objection)

    def _redraw(self) -> None:
        """Makes the stretch from its start to the pointer again, with the rules' remark and objection."""
        self._piece, self._objection = None, ""
        if not self._start or not self.at or self._start == self.at:
            return
        try:
            self._piece = self._prompt.trace(self._start, self.at)
        except TerrainError as error:
            self._objection = str(error)
        else:
            self._remark = self._prompt.remark(self._piece)
            self._objection = self._prompt.objection(self._piece)
