"""Goes into planning a game, and back to the terrain."""

from functools import partial

from PySide6.QtCore import QObject

from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.canvas.tools.toolbox import RESTING_TOOL
from terrain_editor.gui.features.armies.moving import ArmyTool


def toggle_planning(editor: Editor) -> None:
    """Locks the terrain so that armies can be placed, or goes back to editing it."""
    editor.document.set_planning(not editor.document.is_planning)


class PlanningMode(QObject):
    """While a game is planned, gives the canvas the tool for models and an overlay about them."""

    def __init__(self, editor: Editor) -> None:
        """Starts following the selection, and whether the document is in planning mode."""
        super().__init__(editor)
        self._editor = editor
        editor.document.planning_changed.connect(self._follow_mode)
        editor.document.selection_changed.connect(self._follow_selection)
        self._follow_mode()

    def _follow_mode(self) -> None:
        """Sets the tool and the overlay that planning starts with, or puts back the terrain's."""
        editor = self._editor
        is_planning = editor.document.is_planning
        make_army_tool = partial(ArmyTool, editor.document) if is_planning else None
        editor.toolbox.override_tool(RESTING_TOOL, make_army_tool)
        editor.toolbox.use_default_tool()
        editor.analyst.request_overlay(name="unit-sight" if is_planning else "", enemy="")

    def _follow_selection(self) -> None:
        """Makes the overlay about the models that are now selected."""
        chosen = frozenset(model.id for model in self._editor.document.selected_models)
        if chosen != self._editor.analyst.question.chosen:
            self._editor.analyst.request_overlay(chosen=chosen)
