"""Decides which tool the canvas has."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from terrain_editor.gui.actions import Actions
from terrain_editor.gui.canvas.canvas import Canvas
from terrain_editor.gui.tools.course import CourseTool
from terrain_editor.gui.tools.points import PointsTool
from terrain_editor.gui.tools.select import SelectTool
from terrain_editor.gui.tools.stamp import StampTool
from terrain_editor.gui.tools.tool import Tool
from terrain_editor.model import editing
from terrain_editor.model.courses import course_through
from terrain_editor.model.piece import Piece, assemble
from terrain_editor.model.terrain import Kind
from terrain_editor.model.value import Point
from terrain_editor.rules.placing import with_another_crossing


class Toolbox(QObject):
    changed = Signal()

    def __init__(self, canvas: Canvas, actions: Actions) -> None:
        super().__init__(canvas)
        self.canvas, self._document = canvas, canvas.document
        self._document.renewed.connect(self._let_go)
        self.rest()

    def use(self, tool: Tool) -> None:
        self.canvas.use(tool)
        self.changed.emit()

    def rest(self) -> None:
        self.use(SelectTool(self._document, self.edit_points))

    def _let_go(self) -> None:
        if isinstance(self.canvas.tool, PointsTool):
            self.rest()

    def edit_points(self, piece: Piece, part: int) -> None:
        if piece.locked:
            self._document.refused.emit(editing.LOCKED)
            return
        self._document.select([piece.id])
        self.use(PointsTool(self._document, piece, part, self.rest))
        self.canvas.setFocus()

    def take(self, piece: Piece) -> None:
        """Puts a piece from the palette in hand. A river or road is drawn instead."""
        self._document.select(())
        if piece.parts[0].bends:
            self.use(
                CourseTool(self._document, partial(self._trace, piece), self._add_course, self.rest)
            )
        else:
            self.use(StampTool(self._document, piece, self.rest))
        self.canvas.setFocus()

    def _trace(self, piece: Piece, bends: Sequence[Point]) -> Piece:
        return assemble(
            piece.name, [course_through(piece.parts[0], bends, self._document.committed.table)]
        )

    def _add_course(self, piece: Piece) -> bool:
        self._document.add(
            "add a piece",
            [
                with_another_crossing(self._document.committed, piece)
                if piece.kind is Kind.RIVER
                else piece
            ],
        )
        self.rest()
        return True
