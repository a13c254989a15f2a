"""Runs a game in the window: keeps the present prompt, and gives the canvas the tool for it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from terrain_editor.editing.courses import is_on_table_edge
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.canvas.tools.aiming import AimingTool
from terrain_editor.gui.canvas.tools.course import CourseTool
from terrain_editor.gui.canvas.tools.tool import Tool
from terrain_editor.gui.features.placement.turns.answering import PlaceTool
from terrain_editor.gui.features.placement.turns.picking import PickTool
from terrain_editor.gui.features.placement.turns.stretch import StretchTool
from terrain_editor.model import Layout, Piece
from terrain_editor.rules.checks.ground import find_overlaps
from terrain_editor.rules.play.hand_edits import without_hand_edits
from terrain_editor.rules.play.procedure import Status
from terrain_editor.rules.play.prompts import Deploy, Draw, DrawStretch, Pick, Place, Prompt, Put
from terrain_editor.rulesets import playing


class Referee(QObject):
    """Follows the placement that is under way, and turns the players' answers into edits of the board."""

    changed = Signal()
    set_aside = Signal()
    """The player has put the prompt's tool away with Esc."""

    def __init__(self, editor: Editor) -> None:
        """Starts following the document and the toolbox, and takes over any placement under way."""
        super().__init__(editor)
        self._toolbox = editor.toolbox
        self.document = editor.document
        self.canvas = editor.canvas
        self.prompt: Prompt | None = None
        self.status = Status()
        self._tool: Tool | None = None
        self._progress = without_hand_edits(self.document.committed.progress)
        self._suggestions = 0
        self.document.settled.connect(self._follow_document)
        editor.toolbox.changed.connect(self.changed)
        self._follow_document(take_over=True)

    @property
    def is_tool_set_aside(self) -> bool:
        """Returns whether the prompt is answered on the table, but the user has taken up another tool."""
        return self._tool is not None and self.canvas.tool is not self._tool

    @property
    def is_answered_on_table(self) -> bool:
        """Returns whether the canvas has a tool that answers the prompt."""
        return self.canvas.tool is self._tool or isinstance(self.canvas.tool, StretchTool)

    @property
    def course_tool(self) -> CourseTool | None:
        """Returns the tool in which a course is being drawn, if the prompt asks for one."""
        return self._tool if isinstance(self._tool, CourseTool) else None

    def answer(self, reply: Callable[[], Layout], to_the_end: bool = False) -> bool:
        """Plays `reply`, and the computer's turns after it, as one undo step. Returns False if it
        is refused.

        With `to_the_end`, the computer plays all the rest of the game.
        """
        document, pending = self.document, self.document.committed.progress.pending
        if not document.try_edit("a move", lambda: playing.advance(reply(), to_the_end=to_the_end)):
            return False
        if shortfall := playing.describe_shortfalls(document.committed, pending):
            document.remarked.emit(shortfall)
        return True

    def resume(self) -> None:
        """Hands the canvas the prompt's tool, if it has one."""
        if self._tool:
            self.document.select(())
            self._toolbox.use(self._tool)
        if isinstance(self._tool, AimingTool):
            self._tool.take_up()

    def suggest_course(self) -> None:
        """Shows another course that the rules would accept, if the prompt asks for one."""
        if isinstance(self.prompt, Draw) and self.course_tool:
            self._suggestions += 1
            self.course_tool.propose(self.prompt.suggest(self._suggestions))
            if not self.course_tool.points:
                self.document.refused.emit("No course found this time. Try again, or draw one.")
            self.resume()

    def _follow_document(self, take_over: bool = False) -> None:
        """Reads the board's prompt and status again, and makes the tool for it.

        The canvas gets that tool if it had the last one, if the game has moved on, or with
        `take_over`.
        """
        layout, old = self.document.committed, self._tool
        procedure = playing.current_procedure(layout)
        self.prompt = procedure.prompt() if procedure else None
        self.status = procedure.status() if procedure else Status()
        self.canvas.waiting = self.prompt.hand if self.prompt else None
        progress, held = without_hand_edits(layout.progress), self.canvas.tool
        was_in_use = held is old or isinstance(held, StretchTool)
        self._tool = self._make_tool_for(self.prompt)
        if isinstance(old, PlaceTool) and isinstance(self._tool, PlaceTool):
            self._tool.continue_from(old)
        elif isinstance(held, StretchTool) and isinstance(self._tool, StretchTool):
            self._tool.continue_from(held)
        elif (
            isinstance(old, CourseTool) and self.course_tool and progress.log == self._progress.log
        ):
            self.course_tool.propose(old.points)
        if self._tool and (take_over or was_in_use or progress != self._progress):
            self.resume()
        elif was_in_use:
            self._toolbox.use_default_tool()
        wall = self.prompt.wall if self.prompt else None
        make_wall_tool = (lambda: self._make_stretch_tool(wall())) if wall else None
        self._toolbox.override_tool("tool-wall", make_wall_tool)  # Its walls count toward the turn.
        self._progress = progress
        self.changed.emit()

    def _set_tool_aside(self) -> None:
        self._toolbox.use_default_tool()
        self.set_aside.emit()

    def _make_stretch_tool(self, prompt: DrawStretch) -> StretchTool:
        """Returns the tool that answers a prompt for a stretch of obstacle."""
        return StretchTool(
            self.document, prompt, partial(self._put_piece, prompt), self._set_tool_aside
        )

    def _make_tool_for(self, prompt: Prompt | None) -> Tool | None:
        """Returns the tool that answers a prompt on the table, or `None` if only the panel answers it."""
        rest = self._set_tool_aside
        match prompt:
            case Place():
                return PlaceTool(self.document, prompt, partial(self._put_piece, prompt), rest)
            case Deploy():
                from terrain_editor.gui.canvas.tools.deploying import DeployTool, Models

                def put(models: Models) -> bool:
                    return self.answer(partial(prompt.put, models))

                return DeployTool(
                    self.document, prompt.pose, put, rest, prompt.objection, prompt.region
                )
            case DrawStretch():
                return self._make_stretch_tool(prompt)
            case Draw():

                def comment(piece: Piece) -> tuple[str, str]:
                    """Returns the remark on a course and the objection; if half drawn, only to overlaps."""
                    layout = self.document.committed
                    if is_on_table_edge(layout.table, piece.table_parts[0].path[-1]):
                        return prompt.remark(piece), prompt.objection(piece)
                    # Half drawn, it can only be faulted for what it runs into.
                    clashes = (
                        finding
                        for finding in find_overlaps(layout.with_pieces([piece]))
                        if piece.id in finding.pieces
                    )
                    return prompt.remark(piece), next((finding.fact for finding in clashes), "")

                return CourseTool(
                    self.document, prompt.trace, partial(self._put_piece, prompt), rest, comment
                )
            case Pick():
                return PickTool(
                    self.document,
                    prompt.among,
                    lambda piece: self.answer(partial(prompt.pick, piece)),
                )
        return None

    def _put_piece(self, prompt: Put, piece: Piece) -> bool:
        """Answers the prompt by putting this piece down. Returns False if that is refused."""
        return self.answer(partial(prompt.put, piece))
