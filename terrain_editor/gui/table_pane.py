"""The middle of the window: the canvas, under a bar of the tools that work on it."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QToolBar, QVBoxLayout, QWidget

from terrain_editor.gui import menus
from terrain_editor.gui.actions import Actions
from terrain_editor.gui.tools.toolbox import Toolbox
from terrain_editor.gui.widgets.chooser import Chooser
from terrain_editor.model.terrain import Kind
from terrain_editor.model.value import PLAYERS, Player
from terrain_editor.rules.pieces.drawn import AREA_KINDS


class TablePane(QWidget):
    def __init__(self, toolbox: Toolbox, actions: Actions) -> None:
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
        for player in PLAYERS:
            actions.on(f"draw-zone-{player}", partial(self._draw_as, player))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.bar)
        column.addWidget(toolbox.canvas, 1)

    def _draw_as(self, what: Kind | Player) -> None:
        self._toolbox.drawing = what
        self._drawing.show_value(what)
        if not any(
            self._actions[f"tool-{form}"].isChecked() for form in ("rectangle", "oval", "outline")
        ):
            self._toolbox.pick("tool-rectangle" if isinstance(what, Kind) else "tool-outline")
        self._toolbox.canvas.setFocus()
