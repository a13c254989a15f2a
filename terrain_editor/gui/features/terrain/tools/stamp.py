"""The tools that add a ready-made piece: by a click, or for a river or a road along a course."""

from collections.abc import Callable, Sequence

from terrain_editor.editing.courses import course_through
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools.allowed_region import find_region_for_new
from terrain_editor.gui.canvas.tools.carrying import CarryingTool
from terrain_editor.gui.canvas.tools.course import CourseTool
from terrain_editor.gui.canvas.tools.tool import Tool
from terrain_editor.library.games import with_game_effects
from terrain_editor.library.missions.objectives import make_hand_marker
from terrain_editor.library.pieces.builder import plain_piece
from terrain_editor.library.pieces.kinds.crossings import with_styled_crossings
from terrain_editor.model import Kind, Layout, Piece, Point
from terrain_editor.model.base import limits
from terrain_editor.model.base.geometry import Shape
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.rules.play.hand import with_another_crossing
from terrain_editor.rulesets import registry


def make_objective_tool(editor: Editor) -> Tool:
    return make_tool_for_piece(editor, make_hand_marker(editor.document.committed))


def make_course_tool(editor: Editor, kind: Kind) -> Tool:
    """Returns the tool that draws a plain road or river, as `kind` says."""
    return make_tool_for_piece(editor, plain_piece(kind))


def make_tool_for_piece(editor: Editor, piece: Piece) -> Tool:
    """Returns the tool that puts `piece` down or, if it is a river or a road, draws its course."""
    document, rest = editor.document, editor.toolbox.use_default_tool
    if not piece.parts[0].bends:
        return StampTool(document, piece, rest)

    def trace(bends: Sequence[Point]) -> Piece:
        return assemble_piece(
            piece.name, [course_through(piece.parts[0], bends, document.committed.table)]
        )

    def add_with_crossings(course: Piece) -> bool:
        """Adds the course with as many crossings as the rules ask for, leaves the tool and returns True."""
        layout = document.committed
        for _ in range(registry.usual_rules(layout).crossings(layout, course)):
            course = with_another_crossing(layout, course)
        document.add(
            "add a piece", [with_game_effects(layout, with_styled_crossings(layout, course))]
        )
        rest()
        return True

    return CourseTool(document, trace, add_with_crossings, rest)


class StampTool(CarryingTool):
    """Holds a ready-made piece at the pointer, and adds a copy of it at a click."""

    hint = "Click to put it down · R turns it · Shift-click puts down several · Esc cancels"

    def __init__(self, document: Document, piece: Piece, done: Callable[[], None]) -> None:
        super().__init__(document)
        self._piece = piece
        self._done = done
        self._region: tuple[Layout, float, Shape | None] | None = None
        """Where the piece may go, after the board and the angle for which that was worked out."""

    def lit_area(self) -> Shape | None:
        """Returns where the piece may go while it is over the table, working that out only once."""
        layout = self.document.committed
        if self.document.layout is layout:
            return None
        if not self._region or self._region[:2] != (layout, self.angle):
            self._region = (
                layout,
                self.angle,
                find_region_for_new(layout, [self._piece_at_pointer()]),
            )
        return self._region[2]

    def paint(self, marker: MarkPainter) -> None:
        if (region := self.lit_area()) is not None:
            marker.paint_centre(self._piece_at_pointer().centre, region)

    def update_preview(self) -> None:
        layout = self.document.committed
        room = self.at and len(layout.pieces) < limits.PIECES - 1
        self.document.preview(layout.with_added_pieces(self._piece_at_pointer()) if room else None)

    def put_down(self, keep: bool) -> None:
        self.document.add("add a piece", [self._piece_at_pointer()])
        if not keep:
            self._done()

    def abort_gesture(self) -> None:
        self.document.preview(None)

    def cancel(self) -> None:
        self._done()

    def _piece_at_pointer(self) -> Piece:
        """Returns the piece as a click would put it down: placed, turned, snapped by the rules, and
        numbered.
        """
        piece = self._piece.at(self.at or (0, 0)).but(angle=self.angle)
        layout = self.document.committed
        return layout.assign_free_number(registry.snap_piece(layout, piece))
