"""The menu that a right click on the table opens."""

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QMenu

from terrain_editor.editing.loose_parts import loose_part_at, loose_part_holding
from terrain_editor.gui.base.menus import Menus
from terrain_editor.gui.canvas.canvas import Canvas
from terrain_editor.model import Point

_NEAR_MISS = 4  # Pixels.


class ContextMenu(QObject):
    """Opens the menu of commands for whatever is right-clicked on the canvas."""

    def __init__(self, canvas: Canvas, menus: Menus) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._menus = menus
        canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        canvas.customContextMenuRequested.connect(self._show)

    def _show(self, position: QPoint) -> None:
        """Selects what lies at a pixel of the canvas, and opens a menu of what can be done to it."""
        canvas, document = self._canvas, self._canvas.document
        canvas.menu_point = canvas.view.to_table(position.toPointF())
        clicked = self._find_ids_at(position)
        if clicked and clicked.isdisjoint(document.selection):
            document.select(clicked)
        elif document.part is not None:
            self._select_part_at(canvas.menu_point)
        place = "on-table"
        if document.selection:
            place = "on-pieces" if document.selected else "on-others"
        menu = QMenu(canvas)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._menus.fill(menu, place)
        for action in menu.actions():
            if not action.isEnabled():
                menu.removeAction(action)
        menu.popup(canvas.mapToGlobal(position))

    def _select_part_at(self, at: Point) -> None:
        """Selects the house or wall at a point of the entered hamlet, unless it already is."""
        document = self._canvas.document
        for piece in document.selected:
            part = loose_part_at(piece, at, _NEAR_MISS * self._canvas.view.pixel)
            if part and part != loose_part_holding(piece, document.part or 0):
                document.select_part(part.index)

    def _find_ids_at(self, position: QPoint) -> set[str]:
        """Returns the ids of the note, the unit's models or the piece at a pixel of the canvas."""
        document = self._canvas.document
        layout = document.layout
        pointer = self._canvas.pointer_at(position.toPointF(), Qt.KeyboardModifier.NoModifier)
        if note := pointer.note_under(layout):
            return {note.id}
        if not document.is_planning:
            return {piece.id for piece in pointer.pieces_under(layout)[:1]}
        if clicked := pointer.model_under(layout):
            return {model.id for model in layout.models_by_host[layout.host_of(clicked.unit)]}
        return set()
