"""The middle of the window: the canvas, under a bar of the tools that work on it."""

from functools import partial
from typing import get_args

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSplitter, QToolBar, QToolButton, QVBoxLayout, QWidget

from terrain_editor.analysis.armies.studies import studies_in
from terrain_editor.analysis.movement.passage import bases_in
from terrain_editor.analysis.overlays import ON_FOOT, OVERLAYS
from terrain_editor.gui.base.actions import Actions
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.labels import tooltip
from terrain_editor.gui.canvas.analyst import Analyst
from terrain_editor.gui.canvas.tools.toolbox import Toolbox
from terrain_editor.gui.window import menus
from terrain_editor.library.games import game_of
from terrain_editor.library.pieces.drawn import AREA_KINDS
from terrain_editor.model import Kind, Player
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.model.plan import NoteForm

_TERRAIN_TOOLS = ("rectangle", "oval", "outline", "wall", "road", "river", "objective")


class TablePane(QWidget):
    def __init__(self, toolbox: Toolbox, analyst: Analyst, actions: Actions) -> None:
        super().__init__()
        self._toolbox, self._actions = toolbox, actions
        self.bar = QToolBar("Tools")
        self.bar.setIconSize(QSize(20, 20))
        self._drawing = Chooser[Kind | Player]("What a drawn shape becomes", self._draw_as)
        options: list[tuple[Kind | Player, str]] = [(kind, f"as {kind}") for kind in AREA_KINDS]
        self._drawing.offer(
            [*options, *((player, f"as zone {player}") for player in PLAYERS)], toolbox.drawing
        )
        menus.fill(
            self.bar, "tool-select tool-tape - tool-rectangle tool-oval tool-outline", actions
        )
        self._drawing_slot = self.bar.addWidget(self._drawing)
        menus.fill(self.bar, "tool-wall tool-road tool-river tool-objective", actions)
        self._back = QToolButton()
        self._back.setText("Back to the terrain")
        self._back.clicked.connect(actions["plan"].trigger)
        self._analyst = analyst
        self._overlay = Chooser[str]("Overlay", lambda name: analyst.ask(name=name))
        self._base = Chooser[str]("Base size", lambda base: analyst.ask(base=base))
        self._walls = Chooser[bool]("Walls", lambda through: analyst.ask(through_walls=through))
        self._note_tools = [actions[f"tool-{form}"] for form in get_args(NoteForm)]
        self._before_overlay = self.bar.addSeparator()
        self.bar.addWidget(self._overlay)
        self._base_slot = self.bar.addWidget(self._base)
        self._walls_slot = self.bar.addWidget(self._walls)
        self._back_slot = self.bar.addWidget(self._back)
        analyst.question_changed.connect(self._show_question)
        self._show_question()
        for player in PLAYERS:
            actions.on(f"draw-zone-{player}", partial(self._draw_as, player))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.bar)
        self.views = QSplitter(childrenCollapsible=False)
        self.views.addWidget(toolbox.canvas)
        column.addWidget(self.views, 1)

    def _show_question(self) -> None:
        question, game = self._analyst.question, game_of(self._analyst.document.committed)
        is_planning = self._analyst.document.is_planning
        overlays = {name: title for name, (title, _) in OVERLAYS.items()}
        offered = {"": "No overlay", **(studies_in(game) if is_planning else {}), **overlays}
        self._overlay.offer(offered.items(), question.name)
        self._show_tools(is_planning)
        self._base.offer(bases_in(game).items(), question.base_in(game))
        self._base_slot.setVisible(question.needs_base(game))
        self._walls.offer([(False, "Round walls"), (True, "Through walls")], question.through_walls)
        self._walls.setToolTip(tooltip(f"{game.pass_walls} may pass through walls."))
        self._walls_slot.setVisible(question.name in ON_FOOT and bool(game.pass_walls))
        self._toolbox.models = question.models

    def _show_tools(self, is_planning: bool) -> None:
        """The bar has those for the task in hand. The Tools menu has the notes at any time."""
        if is_planning == self._back_slot.isVisible():
            return
        self._back_slot.setVisible(is_planning)
        self._drawing_slot.setVisible(not is_planning)
        for name in _TERRAIN_TOOLS:
            self._actions[f"tool-{name}"].setVisible(not is_planning)
        for action in self._note_tools:
            if is_planning:
                self.bar.insertAction(self._before_overlay, action)
            else:
                self.bar.removeAction(action)

    def _draw_as(self, what: Kind | Player) -> None:
        self._toolbox.drawing = what
        self._drawing.show_value(what)
        if not any(
            self._actions[f"tool-{form}"].isChecked() for form in ("rectangle", "oval", "outline")
        ):
            self._toolbox.pick("tool-rectangle" if isinstance(what, Kind) else "tool-outline")
        self._toolbox.canvas.setFocus()
