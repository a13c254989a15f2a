"""The middle of the window: the canvas, under a bar of the tools that work on it."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QToolBar, QVBoxLayout, QWidget

from terrain_editor.analysis.overlays import OVERLAYS
from terrain_editor.analysis.passage import BASES
from terrain_editor.gui import menus
from terrain_editor.gui.actions import Actions
from terrain_editor.gui.analyst import Analyst
from terrain_editor.gui.tools.toolbox import Toolbox
from terrain_editor.gui.widgets.chooser import Chooser
from terrain_editor.model.terrain import Kind
from terrain_editor.model.value import PLAYERS, Player
from terrain_editor.rules.pieces.drawn import AREA_KINDS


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
        self.bar.addWidget(self._drawing)
        menus.fill(self.bar, "- tool-wall tool-road tool-river tool-objective", actions)
        self._analyst = analyst
        self._overlay = Chooser[str]("Overlay", lambda name: analyst.ask(name=name))
        self._overlay.offer(
            [("", "No overlay"), *((name, title) for name, (title, _) in OVERLAYS.items())], ""
        )
        self._base = Chooser[str]("Base size", lambda base: analyst.ask(base=base)).offer(
            BASES.items(), analyst.question.base
        )
        self.bar.addSeparator()
        self.bar.addWidget(self._overlay)
        self._base_slot = self.bar.addWidget(self._base)
        analyst.question_changed.connect(self._show_question)
        self._show_question()
        for player in PLAYERS:
            actions.on(f"draw-zone-{player}", partial(self._draw_as, player))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.bar)
        column.addWidget(toolbox.canvas, 1)

    def _show_question(self) -> None:
        question = self._analyst.question
        self._overlay.show_value(question.name)
        self._base.show_value(question.base)
        self._base_slot.setVisible(question.name == "base")
        self._toolbox.model_height = question.height

    def _draw_as(self, what: Kind | Player) -> None:
        self._toolbox.drawing = what
        self._drawing.show_value(what)
        if not any(
            self._actions[f"tool-{form}"].isChecked() for form in ("rectangle", "oval", "outline")
        ):
            self._toolbox.pick("tool-rectangle" if isinstance(what, Kind) else "tool-outline")
        self._toolbox.canvas.setFocus()
