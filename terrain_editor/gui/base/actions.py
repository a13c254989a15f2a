"""Makes Qt's actions from the features' specs, and keeps them in step with the document."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QWidget

from terrain_editor.gui.base.appearance import ON_ACCENT, icon
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.specs import ActionSpec, LazyCall

# On macOS, Qt would move any other to the application's menu by its words, such as "Settings".
_ROLES = {"quit": QAction.MenuRole.QuitRole, "about": QAction.MenuRole.AboutRole}


class Actions(QObject):
    """A window's actions, by name."""

    def __init__(
        self,
        window: QWidget,
        document: Document,
        specs: Mapping[str, ActionSpec],
        call: Callable[[LazyCall], object],
    ) -> None:
        super().__init__(window)
        self.specs = specs
        self._document = document
        self._call = call
        self._actions = {name: _make_action(window, name, spec) for name, spec in specs.items()}
        groups: dict[str, QActionGroup] = {}
        for name, spec in specs.items():
            if spec.group:
                if spec.group not in groups:
                    groups[spec.group] = QActionGroup(window)
                groups[spec.group].addAction(self[name])
            if spec.run:
                self[name].triggered.connect(partial(self._run, spec.run))
        document.settled.connect(self._follow_document)
        document.history_changed.connect(self._follow_document)
        document.selection_changed.connect(self._follow_document)
        document.part_changed.connect(self._follow_document)
        document.planning_changed.connect(self._follow_document)
        self._follow_document()

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def _run(self, command: LazyCall, _checked: bool = False) -> None:
        """Carries out an action's command, and then puts back a switch whose change was refused."""
        self._call(command)
        self._follow_document()

    def _follow_document(self) -> None:
        """Sets each action's state and text as its spec's conditions now say."""
        document = self._document
        for name, spec in self.specs.items():
            action = self._actions[name]
            if spec.is_enabled:
                action.setEnabled(bool(spec.is_enabled(document)))
            if spec.is_visible:
                action.setVisible(bool(spec.is_visible(document)))
            if spec.is_checked:
                action.setChecked(bool(spec.is_checked(document)))
            if spec.text_for:
                action.setText(spec.text_for(document))
            if spec.icon_for:
                action.setIcon(icon(spec.icon_for(document)))


def _make_action(window: QWidget, name: str, spec: ActionSpec) -> QAction:
    """Returns an action that looks as `spec` says, and whose shortcuts work throughout `window`."""
    action = QAction(spec.text, window)
    action.setObjectName(name)
    action.setMenuRole(_ROLES.get(name, QAction.MenuRole.NoRole))
    action.setIconText(spec.button_text or action.iconText().removesuffix("…"))
    action.setShortcuts([QKeySequence(keys) for keys in spec.keys.split()])
    shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    action.setToolTip(f"{spec.help} ({shortcut})" if shortcut else spec.help)
    action.setStatusTip(spec.help)
    is_switch = spec.tool or spec.panel or spec.is_checked or spec.starts_checked is not None
    action.setCheckable(bool(is_switch))
    action.setChecked(bool(spec.starts_checked))
    if spec.icon:
        action.setIcon(icon(spec.icon, ON_ACCENT if spec.is_primary else ""))
        action.setIconVisibleInMenu(not spec.is_primary)
    window.addAction(action)
    return action
