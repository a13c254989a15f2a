"""The small bar that floats beside the selected terrain."""

from itertools import chain

import shapely
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QHBoxLayout, QLayout, QToolButton

from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.canvas.floating import FloatingCard
from terrain_editor.gui.features.terrain.selection.handles import Handles
from terrain_editor.gui.features.terrain.tools.select import SelectTool
from terrain_editor.model import Kind, Piece

_POSING = ("turn-left", "turn-right", "flip-west-east")
_ROUND = (Kind.OBJECTIVE, Kind.GATE, Kind.GENERATOR)
_HANDLE_RADIUS = 7  # Pixels.


class SelectionBar(FloatingCard):
    """Offers those of the commonest commands that apply to the selection, while it is idle."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.canvas, prefers_above=True)
        self.setAccessibleName("Commands for the selection")
        self._editor = editor
        self._buttons: dict[str, QToolButton] = {}
        self._scale = 0.0
        line = self.fontMetrics().height()
        row = QHBoxLayout(self)
        row.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        row.setContentsMargins(*[line // 6] * 4)
        row.setSpacing(0)
        for name in chain(*editor.menus.sections_of("selection-bar")):
            button = self._buttons[name] = QToolButton(autoRaise=True)
            button.setDefaultAction(editor.actions[name])
            button.setIconSize(QSize(line, line) * 1.25)
            row.addWidget(button)
        document = editor.document
        for signal in (
            document.settled,
            document.selection_changed,
            document.part_changed,
            editor.toolbox.changed,
        ):
            signal.connect(self._follow_selection)
        self._follow_selection()

    def follow_view(self) -> None:
        """Measures the selection again after a zoom, since its handles keep their size in pixels."""
        if self._editor.canvas.view.scale != self._scale:
            self._follow_selection()
        else:
            super().follow_view()

    def _follow_selection(self) -> None:
        """Shows the buttons that apply, beside the selection; or hides the bar."""
        canvas, document = self._editor.canvas, self._editor.document
        self._scale = canvas.view.scale
        if not (document.selected and isinstance(canvas.tool, SelectTool)):
            self.dismiss()
            return
        pieces = document.selected
        for name, button in self._buttons.items():
            action = self._editor.actions[name]
            button.setAccessibleName(action.text().replace("&", ""))
            button.setVisible(action.isEnabled() and self._applies(name, pieces))
        taken = [Handles(document, canvas.view.pixel).sweep]
        if document.loose_part:  # The other houses must stay within reach.
            taken.append(pieces[0].footprint)
        self.float_beside(shapely.GeometryCollection(taken), _HANDLE_RADIUS)

    def _applies(self, name: str, pieces: list[Piece]) -> bool:
        """Tells whether an action that is enabled is also of any use for what is selected."""
        document = self._editor.document
        if all(piece.locked for piece in pieces):
            return name == "lock"
        if name == "lock":
            return not (document.feature or document.loose_part)
        return name not in _POSING or len(pieces) > 1 or pieces[0].kind not in _ROUND
