"""Decides which tool the canvas has."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from terrain_editor.gui.base.actions import Actions
from terrain_editor.gui.base.specs import LazyCall
from terrain_editor.gui.canvas.canvas import Canvas
from terrain_editor.gui.canvas.tools.tool import Tool

RESTING_TOOL = "tool-select"
"""The action whose tool the canvas has when no other is wanted."""


class Toolbox(QObject):
    """Hands tools to the canvas, and keeps the action of the present one checked."""

    changed = Signal()

    def __init__(
        self, canvas: Canvas, actions: Actions, make_tool: Callable[[LazyCall], Tool]
    ) -> None:
        """Makes each action that names a tool pick that tool when it is triggered."""
        super().__init__(canvas)
        self.canvas = canvas
        self._actions = actions
        self._makers = {
            name: partial(make_tool, spec.tool) for name, spec in actions.specs.items() if spec.tool
        }
        self._substitutes: dict[str, Callable[[], Tool] | None] = {}
        for name in self._makers:
            actions[name].triggered.connect(partial(self.pick, name))
        canvas.document.renewed.connect(self._drop_outdated_tool)

    def pick(self, name: str, _checked: bool = False) -> None:
        """Hands the canvas a new tool of the action with this name."""
        make = self._substitutes.get(name) or self._makers[name]
        self.use(make(), name)

    def use(self, tool: Tool, action_name: str = "") -> None:
        """Hands the canvas `tool`, which need not belong to any action."""
        for name in self._makers:
            self._actions[name].setChecked(name == action_name)
        self.canvas.use(tool)
        self.changed.emit()

    def use_default_tool(self) -> None:
        """Goes back to the tool that selects."""
        self.pick(RESTING_TOOL)

    def override_tool(self, name: str, make: Callable[[], Tool] | None) -> None:
        """Makes an action give the tool that `make` returns, or with `None` its own again."""
        self._substitutes[name] = make
        if make and self._actions[name].isChecked():
            self.pick(name)

    def _drop_outdated_tool(self) -> None:
        """Puts away a tool that was working on a piece of the board that has been replaced."""
        if self.canvas.tool.is_bound_to_board:
            self.use_default_tool()
