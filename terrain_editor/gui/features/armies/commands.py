"""Goes into planning a game, and back to the terrain. Its panels load on first use."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from terrain_editor.gui.base.actions import Actions
from terrain_editor.gui.canvas.analyst import Analyst
from terrain_editor.gui.canvas.docks import Docks
from terrain_editor.gui.canvas.tools.toolbox import Toolbox

if TYPE_CHECKING:
    from terrain_editor.gui.features.armies.tray import Tray

_FOR_TERRAIN = """generate generate-fair play vary make-fair scenery-add scenery-clear settings edit-theme
open-theme table-size draw-zone-1 draw-zone-2 picture-open collection-only collection-add"""


class PlanCommands(QObject):
    def __init__(self, toolbox: Toolbox, analyst: Analyst, actions: Actions, docks: Docks) -> None:
        super().__init__(toolbox)
        self._toolbox, self._analyst, self._actions, self._docks = toolbox, analyst, actions, docks
        self._document = document = analyst.document
        self._tray: Tray | None = None
        actions.on("plan", lambda: document.set_planning(not document.is_planning))
        actions.on("unit-add", lambda: self._planning().roster.add_unit())
        actions.on("army-paste", lambda: self._planning().roster.paste_list())
        document.planning_changed.connect(self._follow)
        document.selection_changed.connect(self._follow_selection)

    @property
    def tray(self) -> "Tray":
        from terrain_editor.gui.features.armies.panel import PlanPanel
        from terrain_editor.gui.features.armies.tray import Tray

        if not self._tray:
            self._tray = Tray(self._toolbox)
            self._docks.fill("Armies", self._tray)
            self._docks.fill("Plan", PlanPanel(self._analyst, self._tray))
        return self._tray

    def _planning(self) -> "Tray":
        self._document.set_planning(True)
        return self.tray

    def _follow(self) -> None:
        is_planning = self._document.is_planning
        self._actions["plan"].setChecked(is_planning)
        self._actions.enable(not is_planning, *_FOR_TERRAIN.split())
        if is_planning:
            self.tray.list.setCurrentRow(-1)
        self._toolbox.rest()
        self._analyst.ask(name="unit-sight" if is_planning else "", enemy="")

    def _follow_selection(self) -> None:
        chosen = frozenset(each.id for each in self._document.selected_models)
        if chosen != self._analyst.question.chosen:
            self._analyst.ask(chosen=chosen)
