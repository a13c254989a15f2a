"""The middle of the window: the views of the table, under a bar of the tools that work on it."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QToolBar, QVBoxLayout, QWidget

from terrain_editor.gui.canvas.editor import Editor


class TablePane(QWidget):
    """Holds the views of the table and their bar of tools."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.bar = QToolBar("Tools")
        self.bar.setIconSize(QSize(20, 20))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.bar)
        column.addWidget(editor.views, 1)
        editor.document.planning_changed.connect(self.show_tools)

    def show_tools(self) -> None:
        """Shows the bar, with the tools for the task in hand: editing terrain, or planning."""
        is_planning = self._editor.document.is_planning
        self.bar.clear()
        self._editor.menus.fill(self.bar, "planning-tools" if is_planning else "terrain-tools")
        self.bar.show()
