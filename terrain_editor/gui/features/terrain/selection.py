"""Undo, and the commands that work on the selection."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QMenu

from terrain_editor.editing import aligning, arranging
from terrain_editor.editing.symmetry import followed
from terrain_editor.gui.base.actions import Actions
from terrain_editor.gui.canvas.tools.toolbox import Toolbox
from terrain_editor.gui.window import menus
from terrain_editor.model import Layout
from terrain_editor.rulesets import repair

_TURN = 15
_ALIGNMENTS = {
    "west": (0, 0),
    "across": (0, 0.5),
    "east": (0, 1),
    "north": (1, 0),
    "down": (1, 0.5),
    "south": (1, 1),
}
_Change = Callable[[Layout, Collection[str]], Layout]
_ARRANGING: dict[str, tuple[str, _Change]] = {
    **{
        f"align-{name}": ("align", partial(aligning.aligned, axis=axis, share=share))
        for name, (axis, share) in _ALIGNMENTS.items()
    },
    "spread-across": ("distribute", partial(aligning.distributed, axis=0)),
    "spread-down": ("distribute", partial(aligning.distributed, axis=1)),
    "forward": ("bring forward", partial(aligning.restacked, forward=True)),
    "back": ("send back", partial(aligning.restacked, forward=False)),
}
_NEED_SELECTION = ("cut", "copy", "duplicate", "lock", *_ARRANGING)
_NEED_PIECES = ("flip-west-east", "flip-north-south", "group", "ungroup", "roll-again")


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
        actions.on("flip-west-east", partial(self._flip, False))
        actions.on("flip-north-south", partial(self._flip, True))
        changes: tuple[tuple[str, str, _Change], ...] = (
            ("group", "group", arranging.grouped),
            ("ungroup", "ungroup", arranging.ungrouped),
            ("lock", "lock or unlock", _lock_toggled),
            ("roll-again", "roll again", _rolled_again),
            *((name, verb, change) for name, (verb, change) in _ARRANGING.items()),
        )
        for name, verb, change in changes:
            actions.on(name, partial(self._change, verb, change))
        canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        canvas.customContextMenuRequested.connect(self._show_menu)
        for signal in (document.history_changed, document.selection_changed):
            signal.connect(self._show_state)
        self._show_state()

    def _change(self, verb: str, change: _Change) -> None:
        document = self._document
        if document.attempt(verb, lambda: change(document.committed, document.selection)):
            document.select(document.selection)  # A new group takes in its other members.

    def _flip(self, north_south: bool) -> None:
        if self._document.feature:
            self._document.edit_feature("flip", lambda feature: feature.flipped(north_south))
        else:
            self._change("flip", partial(arranging.flipped, north_south=north_south))

    def _select_all(self) -> None:
        self._document.select(each.id for each in self._document.within_reach)

    def _step(self, by: int) -> None:
        ids = [each.id for each in self._document.within_reach][::by]
        chosen = [index for index, each in enumerate(ids) if each in self._document.selection]
        if ids:
            self._document.select([ids[(max(chosen, default=-1) + 1) % len(ids)]])
        self._canvas.setFocus()

    def _show_menu(self, position: QPoint) -> None:
        document = self._document
        pointer = self._canvas.pointer_at(position.toPointF(), Qt.KeyboardModifier.NoModifier)
        layout, model = document.layout, pointer.model_under(document.layout)
        unit = layout.models_by_unit[model.unit] if model else ()
        things = unit if document.is_planning else pointer.pieces_under(layout)[:1]
        under = {note.id} if (note := pointer.note_under(layout)) else {each.id for each in things}
        if under and under.isdisjoint(document.selection):
            document.select(under)
        menu = QMenu(self._canvas)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        names = menus.ON_PIECES if document.selected else menus.ON_OTHERS
        menus.fill(menu, names if document.selection else menus.ON_TABLE, self._actions)
        menu.popup(self._canvas.mapToGlobal(position))

    def _show_state(self) -> None:
        actions, history, pieces = self._actions, self._document.history, self._document.selected
        actions["undo"].setEnabled(history.canUndo())
        actions["undo"].setText(f"&Undo {history.undoText()}".strip())
        actions["redo"].setEnabled(history.canRedo())
        actions["redo"].setText(f"&Redo {history.redoText()}".strip())
        things = [
            each for each in self._document.layout.things if each.id in self._document.selection
        ]
        actions.enable(bool(pieces), *_NEED_PIECES)
        actions.enable(bool(things), *_NEED_SELECTION)
        are_locked = things and all(each.locked for each in things)
        actions["lock"].setText("Un&lock" if are_locked else "&Lock")


def _lock_toggled(layout: Layout, ids: Collection[str]) -> Layout:
    things = [each for each in layout.things if each.id in ids]
    locked = not all(each.locked for each in things)
    return layout.with_things(each.but(locked=locked) for each in things)


def _rolled_again(layout: Layout, ids: Collection[str]) -> Layout:
    for piece in arranging.movable(layout, ids):
        layout = followed(layout, repair.rolled_again(layout, piece.id))
    return layout
