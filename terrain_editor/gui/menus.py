"""Where the actions appear. A dash is a separator."""

from collections.abc import Mapping

from PySide6.QtWidgets import QMenu, QMenuBar, QToolBar

from terrain_editor.gui.actions import Actions

MENUS = {
    "&File": "new open - save save-as - export print - quit",
    "&Edit": "undo redo - delete - turn-right turn-left - select-all cancel",
    "&View": "zoom-in zoom-out zoom-fit - show-grid show-halves show-guides show-zones"
    " - unit-in unit-cm unit-H - panels",
    "&Table": "table-size deployment names",
    "&Generate": "generate play - settings edit-theme open-theme",
    "&Help": "about",
}
TOOLBAR = "undo redo - zoom-fit - save export print"


def fill(
    target: QMenu | QToolBar,
    names: str,
    actions: Actions,
    submenus: Mapping[str, QMenu] | None = None,
) -> None:
    for name in names.split():
        if name == "-":
            target.addSeparator()
        elif submenus and name in submenus:
            target.addAction(submenus[name].menuAction())
        else:
            target.addAction(actions[name])


def fill_menu_bar(bar: QMenuBar, actions: Actions, submenus: Mapping[str, QMenu]) -> None:
    for title, names in MENUS.items():
        menu = QMenu(title, bar)
        bar.addMenu(menu)
        fill(menu, names, actions, submenus)
