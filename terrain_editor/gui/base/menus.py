"""Fills menus and toolbars with what the features have placed in them."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QMenuBar, QToolBar, QWidget, QWidgetAction

from terrain_editor.gui.base.actions import Actions
from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.specs import FeatureSpec, LazyCall
from terrain_editor.gui.base.widgets.menu_button import MenuButton
from terrain_editor.gui.base.widgets.tool_bar import ShrinkingToolBar

_RANKS_IN_A_SECTION = 10


class Menus(QObject):
    """Knows what belongs in each place: a menu, a toolbar or a row of buttons."""

    def __init__(
        self,
        actions: Actions,
        document: Document,
        features: Sequence[FeatureSpec],
        call: Callable[..., Any],
    ) -> None:
        super().__init__(actions)
        self._actions = actions
        self._document = document
        self._features = features
        self._call = call
        self._menus = {name: spec for feature in features for name, spec in feature.menus.items()}
        self._controls = {
            name: spec for feature in features for name, spec in feature.controls.items()
        }
        self._slots: dict[str, QWidgetAction] = {}
        document.settled.connect(self._enable_controls)
        document.planning_changed.connect(self._enable_controls)

    def sections_of(self, place: str) -> list[list[str]]:
        """Returns the names that belong in `place`, in order, split where separators go."""
        ranked = sorted(
            entry for feature in self._features for entry in feature.places.get(place, {}).items()
        )
        sections = groupby(ranked, lambda entry: entry[0] // _RANKS_IN_A_SECTION)
        return [[name for _, names in entries for name in names.split()] for _, entries in sections]

    def fill(self, target: QWidget, place: str) -> None:
        """Adds all that belongs in `place` to a menu, a menu bar or a toolbar."""
        for index, section in enumerate(self.sections_of(place)):
            if index and isinstance(target, QMenu | QToolBar):
                target.addSeparator()
            for name in section:
                if name in self._menus and isinstance(target, ShrinkingToolBar):
                    menu = self._make_menu(name, target)
                    button = MenuButton(menu, icon(self._menus[name].icon))
                    target.show_words(target.addWidget(button))
                elif name in self._menus:
                    # PySide 6.8 may delete a menu that is added by its action instead.
                    assert isinstance(target, QMenu | QMenuBar), "It can hold no menu."
                    target.addMenu(self._make_menu(name, target))
                elif name in self._controls:
                    target.addAction(self._slot_for(name))
                else:
                    self._add_action(target, name)

    def controls_in(self, place: str) -> list[tuple[str, QWidget]]:
        """Returns the label and the widget of each control that belongs in `place`, for a panel."""
        specs = (self._controls[name] for names in self.sections_of(place) for name in names)
        return [(spec.label, self._call(spec.make)) for spec in specs]

    def show_control(self, name: str, is_shown: bool) -> None:
        """Shows or hides a control. On a toolbar, the widget's own `setVisible` has no effect."""
        self._slots[name].setVisible(is_shown)

    def _add_action(self, target: QWidget, name: str) -> None:
        """Adds an action, and on a toolbar shows its button's text if it has one."""
        target.addAction(action := self._actions[name])
        spec = self._actions.specs[name]
        if isinstance(target, ShrinkingToolBar) and spec.button_text:
            set_look(target.show_words(action), "primary" if spec.is_primary else None)

    def _make_menu(self, name: str, parent: QWidget) -> QMenu:
        """Returns the menu with this name, filled now or, if its items change, whenever it opens."""
        spec = self._menus[name]
        menu = QMenu(spec.title, parent)
        menu.setObjectName(name)
        if spec.fill:
            menu.aboutToShow.connect(partial(self._refill, menu, spec.fill))
        else:
            self.fill(menu, name)
        return menu

    def _refill(self, menu: QMenu, fill: LazyCall) -> None:
        """Empties a menu, and has a feature's `fill` add its items again."""
        menu.clear()
        self._call(fill, menu)

    def _slot_for(self, control: str) -> QWidgetAction:
        """Returns the action by which a toolbar holds a control, which is made on the first call."""
        if control not in self._slots:
            slot = self._slots[control] = QWidgetAction(self)
            widget = self._call(self._controls[control].make)
            is_shown = slot.isVisible()  # The control may have hidden it already.
            slot.setDefaultWidget(widget)
            slot.setVisible(is_shown)
            self._enable_controls()
        return self._slots[control]

    def _enable_controls(self) -> None:
        """Enables or greys out each control that has been made, as its condition now says."""
        for name, slot in self._slots.items():
            if is_enabled := self._controls[name].is_enabled:
                slot.setEnabled(bool(is_enabled(self._document)))
