"""The middle of the window: the views of the table, over the tools that work on it."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QSizePolicy, QVBoxLayout, QWidget

from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.widgets.tool_bar import ShrinkingToolBar
from terrain_editor.gui.canvas.editor import Editor

_Direction = QBoxLayout.Direction
_GAP = 8


class TablePane(QWidget):
    """Holds the views of the table. The tools seem to float on the desk under them, but never cover it."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(editor.over_views)
        column.addWidget(editor.views, 1)
        column.addWidget(_ToolStrip(editor))


class _ToolStrip(QFrame):
    """A card of tools and a card for the overlay: side by side, or stacked where the room is short."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        set_look(self, "desk")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._document = editor.document
        self._box = QBoxLayout(_Direction.LeftToRight, self)
        self._box.setContentsMargins(0, 2, 0, _GAP)
        self._box.setSpacing(_GAP)
        self._box.addStretch()
        self._terrain = self._add_card(editor, "terrain-tools")
        self._planning = self._add_card(editor, "planning-tools")
        self._overlay = self._add_card(editor, "overlay-controls")
        self._box.addStretch()
        editor.document.planning_changed.connect(self._show_tools)
        self._show_tools()

    def event(self, event: QEvent) -> bool:
        """Arranges the cards whenever their room or their contents change."""
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            tools = self._planning if self._document.is_planning else self._terrain
            tools.fit_buttons()
            wanted = tools.sizeHint().width() + self._overlay.sizeHint().width() + 3 * _GAP
            is_roomy = wanted <= self.width()
            self._box.setDirection(_Direction.LeftToRight if is_roomy else _Direction.BottomToTop)
        return super().event(event)

    def _add_card(self, editor: Editor, place: str) -> ShrinkingToolBar:
        """Adds a card with what the features put in `place`, and returns it."""
        bar = ShrinkingToolBar(place)
        set_look(bar, "card")
        if row := bar.layout():  # Or a control that appears would leave an overflow button behind.
            row.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self._box.addWidget(bar, 0, Qt.AlignmentFlag.AlignCenter)
        editor.menus.fill(bar, place)
        return bar

    def _show_tools(self) -> None:
        """Shows the tools for the task in hand: editing terrain, or planning."""
        self._terrain.setVisible(not self._document.is_planning)
        self._planning.setVisible(self._document.is_planning)
