"""The tool with which a player picks one of the pieces on the table."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt

from terrain_editor.gui.base.appearance import ERROR
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools.tool import ARROWS, ENTER, Pointer, Tool
from terrain_editor.model import Piece


class PickTool(Tool):
    """Marks the piece that the pointer or the arrow keys are on, and hands it to `pick`.

    It starts with none marked, so that a doubled Enter picks nothing.
    """

    hint = "Click a piece, or find it with the arrows and press Enter"
    cursor = Qt.CursorShape.PointingHandCursor
    wants_keys = True

    def __init__(
        self, document: Document, among: Sequence[Piece], pick: Callable[[Piece], object]
    ) -> None:
        """Takes the pieces `among` which the arrow keys step."""
        super().__init__(document)
        self._among = among
        self._pick = pick
        self.marked: Piece | None = None

    def move(self, pointer: Pointer) -> None:
        self.marked = next(iter(pointer.pieces_under(self.document.layout)), None)

    def press(self, pointer: Pointer) -> None:
        self.move(pointer)
        if self.marked:
            self._pick(self.marked)

    def key(self, key: Qt.Key, modifiers: Qt.KeyboardModifier) -> bool:
        """Marks the next piece in an arrow's direction, or picks the marked one for Enter."""
        if key in ARROWS:
            self._mark_next(*ARROWS[key])
        elif key in ENTER and self.marked:
            self._pick(self.marked)
        elif key in ENTER:
            self.document.refused.emit("Find a piece with the arrow keys first.")
        return key in ARROWS or key in ENTER

    def paint(self, marker: MarkPainter) -> None:
        if piece := self.marked:
            marker.paint_outline(piece.footprint, ERROR, 3)
            marker.paint_tag((piece.centre[0], piece.bounds[3]), piece.label, below=16)

    def _mark_next(self, across: int, down: int) -> None:
        """Marks the piece that comes next in a direction, or after the last the first again."""
        row = sorted(
            self._among, key=lambda piece: piece.centre[0] * across + piece.centre[1] * down
        )
        place = row.index(self.marked) + 1 if self.marked in row else 0
        self.marked = row[place % len(row)] if row else None
