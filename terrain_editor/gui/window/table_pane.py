"""The middle of the window: the views of the table, under a bar of the tools that work on it."""

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtWidgets import QMenu, QToolBar, QVBoxLayout, QWidget

from terrain_editor.gui.canvas.editor import Editor


class TablePane(QWidget):
    """Holds the views of the table and their bar of tools, and opens the canvas's context menu."""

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
        editor.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        editor.canvas.customContextMenuRequested.connect(self._show_context_menu)
        editor.document.planning_changed.connect(self.show_tools)

    def show_tools(self) -> None:
        """Shows the bar, with the tools for the task in hand: editing terrain, or planning."""
        is_planning = self._editor.document.is_planning
        self.bar.clear()
        self._editor.menus.fill(self.bar, "planning-tools" if is_planning else "terrain-tools")
        self.bar.show()

    def _show_context_menu(self, position: QPoint) -> None:
        """Selects what lies at a pixel of the canvas, and opens the menu of commands for it."""
        canvas, document = self._editor.canvas, self._editor.document
        canvas.menu_point = canvas.view.to_table(position.toPointF())
        clicked = self._find_ids_at(position)
        if clicked and clicked.isdisjoint(document.selection):
            document.select(clicked)
        place = "on-table"
        if document.selection:
            place = "on-pieces" if document.selected else "on-others"
        menu = QMenu(canvas)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._editor.menus.fill(menu, place)
        menu.popup(canvas.mapToGlobal(position))

    def _find_ids_at(self, position: QPoint) -> set[str]:
        """Returns the ids of the note, the unit's models or the piece at a pixel of the canvas."""
        document = self._editor.document
        layout = document.layout
        pointer = self._editor.canvas.pointer_at(
            position.toPointF(), Qt.KeyboardModifier.NoModifier
        )
        if note := pointer.note_under(layout):
            return {note.id}
        if not document.is_planning:
            return {piece.id for piece in pointer.pieces_under(layout)[:1]}
        if clicked := pointer.model_under(layout):
            return {model.id for model in layout.models_by_unit[clicked.unit]}
        return set()
