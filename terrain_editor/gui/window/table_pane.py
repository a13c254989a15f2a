"""The middle of the window: the views of the table, over a bar of the tools that work on it."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.widgets.tool_bar import ShrinkingToolBar
from terrain_editor.gui.canvas.editor import Editor


class TablePane(QWidget):
    """Holds the views of the table. The tools seem to float on the desk under them, but never cover it."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._bar = ShrinkingToolBar("Tools")
        set_look(self._bar, "card")
        strip = QFrame()
        set_look(strip, "desk")
        strip.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        row = QHBoxLayout(strip)
        row.setContentsMargins(0, 2, 0, 8)
        row.addStretch()
        row.addWidget(self._bar)
        row.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(editor.views, 1)
        column.addWidget(strip)
        editor.document.planning_changed.connect(self._show_tools)
        self._show_tools()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._bar.fit_buttons()

    def _show_tools(self) -> None:
        """Fills the bar with the tools for the task in hand: editing terrain, or planning."""
        is_planning = self._editor.document.is_planning
        self._bar.clear()
        self._editor.menus.fill(self._bar, "planning-tools" if is_planning else "terrain-tools")
