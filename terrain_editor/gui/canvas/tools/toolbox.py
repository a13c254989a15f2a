"""Decides which tool the canvas has."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

from PySide6.QtCore import QObject, Signal

from terrain_editor.analysis.sight.scene import Models
from terrain_editor.editing import arranging
from terrain_editor.editing.courses import course_through
from terrain_editor.gui.base.actions import Actions
from terrain_editor.gui.canvas.canvas import Canvas
from terrain_editor.gui.canvas.tools.carrying import StampTool
from terrain_editor.gui.canvas.tools.course import CourseTool
from terrain_editor.gui.canvas.tools.notes import NoteTool
from terrain_editor.gui.canvas.tools.tool import Tool
from terrain_editor.gui.features.armies.moving import ArmyTool
from terrain_editor.gui.features.terrain.tools.drawing import OutlineTool, SpanTool
from terrain_editor.gui.features.terrain.tools.points import PointsTool
from terrain_editor.gui.features.terrain.tools.select import SelectTool
from terrain_editor.gui.features.terrain.tools.tape import TapeTool
from terrain_editor.library.deployment import objective
from terrain_editor.library.games import in_game
from terrain_editor.library.pieces import drawn
from terrain_editor.library.pieces.builder import plain_piece
from terrain_editor.library.pieces.crossings import dressed
from terrain_editor.model import Kind, Layout, Piece, Player, Point
from terrain_editor.model.base.geometry import oval, rectangle
from terrain_editor.model.piece import assemble
from terrain_editor.model.plan import NoteForm
from terrain_editor.rules.play.hand import with_another_crossing
from terrain_editor.rulesets import registry


class Toolbox(QObject):
    changed = Signal()

    def __init__(self, canvas: Canvas, actions: Actions) -> None:
        super().__init__(canvas)
        self.canvas = canvas
        self._actions = actions
        self._document = document = canvas.document
        self.drawing: Kind | Player = Kind.RUIN
        """What a drawn shape becomes: a kind of terrain, or a player's zone."""
        self.models = Models()
        self._turn_wall: Callable[[], Tool] | None = None
        self._makers: dict[str, Callable[[], Tool]] = {
            "tool-select": self._select_tool,
            "tool-tape": lambda: TapeTool(document, lambda: self.models),
            "tool-rectangle": lambda: SpanTool(document, rectangle, self._add_shape, self.rest),
            "tool-oval": lambda: SpanTool(document, oval, self._add_shape, self.rest),
            "tool-outline": lambda: OutlineTool(document, True, self._add_shape, self.rest),
            "tool-wall": self._wall_tool,
            "tool-road": lambda: self._tool_for(plain_piece(Kind.ROAD)),
            "tool-river": lambda: self._tool_for(plain_piece(Kind.RIVER)),
            "tool-objective": lambda: self._tool_for(objective((0, 0), 1)),
            **{
                f"tool-{form}": partial(NoteTool, document, form, self.rest)
                for form in get_args(NoteForm)
            },
        }
        for name in self._makers:
            actions.on(name, partial(self.pick, name))
        document.part_changed.connect(canvas.update)
        document.renewed.connect(self._let_go)
        self.rest()

    def pick(self, name: str) -> None:
        """Takes up one of the tools on the toolbar."""
        self.use(self._makers[name](), name)

    def use(self, tool: Tool, name: str = "") -> None:
        for each in self._makers:
            self._actions[each].setChecked(each == name)
        self.canvas.use(tool)
        self.changed.emit()

    def rest(self) -> None:
        self.pick("tool-select")

    def escape(self) -> None:
        tool = self.canvas.tool
        if isinstance(tool, TapeTool | SpanTool):
            self.rest()
        else:
            tool.cancel()
        self.canvas.update()

    def turn(self, degrees: float) -> None:
        self.canvas.tool.turn(degrees)
        self.canvas.update()

    def delete(self) -> None:
        self.canvas.tool.delete()
        self.canvas.update()

    def edit_points(self, piece: Piece, part: int) -> None:
        if piece.locked:
            self._document.refused.emit(arranging.LOCKED)
            return
        self._document.select([piece.id])
        self._document.select_part(None)
        self.use(PointsTool(self._document, piece, part, self.rest))
        self.canvas.setFocus()

    def take(self, piece: Piece) -> None:
        """Puts a piece from the palette in hand."""
        self._document.select(())
        self.use(self._tool_for(piece))
        self.canvas.setFocus()

    def set_turn_wall(self, make: Callable[[], Tool] | None) -> None:
        """`make` gives the Wall tool while what it draws counts toward a turn's allowance."""
        self._turn_wall = make
        if make and self._actions["tool-wall"].isChecked():
            self.pick("tool-wall")

    def _select_tool(self) -> Tool:
        document = self._document
        return (
            ArmyTool(document) if document.is_planning else SelectTool(document, self.edit_points)
        )

    def _wall_tool(self) -> Tool:
        if self._turn_wall:
            return self._turn_wall()
        return OutlineTool(self._document, False, drawn.with_wall, self.rest)

    def _tool_for(self, piece: Piece) -> Tool:
        """A river or road is drawn, not put down."""
        if piece.parts[0].bends:
            trace = partial(self._trace, piece)
            return CourseTool(self._document, trace, self._add_course, self.rest)
        return StampTool(self._document, piece, self.rest)

    def _let_go(self) -> None:
        if isinstance(self.canvas.tool, PointsTool):
            self.rest()

    def _add_shape(self, layout: Layout, points: Sequence[Point]) -> Layout:
        if isinstance(self.drawing, Kind):
            return drawn.with_area(layout, points, self.drawing)
        return drawn.with_zone(layout, points, self.drawing)

    def _trace(self, piece: Piece, bends: Sequence[Point]) -> Piece:
        course = course_through(piece.parts[0], bends, self._document.committed.table)
        return assemble(piece.name, [course])

    def _add_course(self, piece: Piece) -> bool:
        layout = self._document.committed
        for _ in range(registry.usual_rules(layout).crossings(layout, piece)):
            piece = with_another_crossing(layout, piece)
        self._document.add("add a piece", [in_game(layout, dressed(layout, piece))])
        self.rest()
        return True
