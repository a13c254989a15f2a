"""Undo, and the commands that work on the selection."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QMenu

from terrain_editor.gui import menus
from terrain_editor.gui.actions import Actions
from terrain_editor.gui.tools.toolbox import Toolbox
from terrain_editor.model import editing
from terrain_editor.model.layout import Layout
from terrain_editor.model.symmetry import followed
from terrain_editor.rules import mending

_TURN = 15
_NEED_SELECTION = [
    "cut",
    "copy",
    "duplicate",
    "flip-west-east",
    "flip-north-south",
    "lock",
    "group",
    "ungroup",
    "roll-again",
]


class EditCommands(QObject):
    def __init__(self, toolbox: Toolbox, actions: Actions) -> None:
        self._canvas = canvas = toolbox.canvas
        super().__init__(canvas)
        self._document = document = canvas.document
        self._actions = actions
        actions.on("undo", document.history.undo)
        actions.on("redo", document.history.redo)
        actions.on("select-all", self._select_all)
        actions.on("select-next", partial(self._step, 1))
        actions.on("select-previous", partial(self._step, -1))
        # The tool may have something in hand that these should go to.
        actions.on("cancel", toolbox.escape)
        actions.on("delete", toolbox.delete)
        actions.on("turn-right", partial(toolbox.turn, _TURN))
        actions.on("turn-left", partial(toolbox.turn, -_TURN))
        for name, verb, change in (
            ("flip-west-east", "flip", partial(editing.flipped, north_south=False)),
            ("flip-north-south", "flip", partial(editing.flipped, north_south=True)),
            ("group", "group", editing.grouped),
            ("ungroup", "ungroup", editing.ungrouped),
            ("lock", "lock or unlock", _lock_toggled),
            ("roll-again", "roll again", _rolled_again),
        ):
            actions.on(name, partial(self._change, verb, change))
        canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        canvas.customContextMenuRequested.connect(self._show_menu)
        for signal in (document.history_changed, document.selection_changed):
            signal.connect(self._show_state)
        self._show_state()

    def _change(self, verb: str, change: Callable[[Layout, Collection[str]], Layout]) -> None:
        document = self._document
        if document.attempt(verb, lambda: change(document.committed, document.selection)):
            document.select(document.selection)  # A new group takes in its other members.

    def _select_all(self) -> None:
        self._document.select(piece.id for piece in self._document.layout.pieces)

    def _step(self, by: int) -> None:
        ids = [piece.id for piece in self._document.layout.pieces][::by]
        chosen = [index for index, each in enumerate(ids) if each in self._document.selection]
        if ids:
            self._document.select([ids[(max(chosen, default=-1) + 1) % len(ids)]])
        self._canvas.setFocus()

    def _show_menu(self, position: QPoint) -> None:
        document = self._document
        pointer = self._canvas.pointer_at(position.toPointF(), Qt.KeyboardModifier.NoModifier)
        under = pointer.pieces_under(document.layout)
        if under and under[0].id not in document.selection:
            document.select([under[0].id])
        menu = QMenu(self._canvas)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menus.fill(menu, menus.ON_PIECES if document.selection else menus.ON_TABLE, self._actions)
        menu.popup(self._canvas.mapToGlobal(position))

    def _show_state(self) -> None:
        actions, history, pieces = self._actions, self._document.history, self._document.selected
        actions["undo"].setEnabled(history.canUndo())
        actions["undo"].setText(f"&Undo {history.undoText()}".strip())
        actions["redo"].setEnabled(history.canRedo())
        actions["redo"].setText(f"&Redo {history.redoText()}".strip())
        actions.enable(bool(pieces), *_NEED_SELECTION)
        are_locked = pieces and all(piece.locked for piece in pieces)
        actions["lock"].setText("Un&lock" if are_locked else "&Lock")


def _lock_toggled(layout: Layout, ids: Collection[str]) -> Layout:
    pieces = [piece for piece in layout.pieces if piece.id in ids]
    locked = not all(piece.locked for piece in pieces)
    return layout.with_pieces(piece.but(locked=locked) for piece in pieces)


def _rolled_again(layout: Layout, ids: Collection[str]) -> Layout:
    for piece in editing.movable(layout, ids):
        layout = followed(layout, mending.rolled_again(layout, piece.id))
    return layout
