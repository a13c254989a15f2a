"""Where the actions appear. A dash is a separator."""

from collections.abc import Mapping

from PySide6.QtWidgets import QMenu, QMenuBar, QToolBar

from terrain_editor.gui.actions import Actions

_ARRANGE = "turn-right turn-left flip-west-east flip-north-south - lock group ungroup"
MENUS = {
    "&File": "new new-window open recent published - save save-as - export print - quit",
    "&Edit": f"undo redo - cut copy paste duplicate delete - {_ARRANGE} - select",
    "&View": "zoom-in zoom-out zoom-fit - show-grid show-halves show-guides show-zones"
    " - unit-in unit-cm unit-H - scheme panels reset-panels",
    "T&ools": "tool-select tool-tape - tool-rectangle tool-oval tool-outline"
    " - tool-wall tool-road tool-river tool-objective",
    "&Table": "table-size names - deployment draw-zone-1 draw-zone-2 - symmetry"
    " - picture-open picture-scale picture-remove",
    "&Generate": "generate generate-fair play - make-fair roll-again - settings edit-theme open-theme",
    "&Club": "collection collection-add collection-only - event-new event-open event-show",
    "&Help": "guide shortcuts - about",
}
SUBMENUS = {
    "select": ("Sele&ct", "select-all cancel select-next select-previous"),
    "scheme": ("&Light or Dark", "scheme-system scheme-light scheme-dark"),
    "symmetry": (
        "S&ymmetry",
        "symmetry-none symmetry-turn symmetry-north-south symmetry-west-east",
    ),
}
ON_PIECES = f"cut copy paste duplicate delete - {_ARRANGE} - roll-again collection-add"
ON_TABLE = "paste select-all - generate zoom-fit"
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
        elif name in SUBMENUS:
            submenu = QMenu(SUBMENUS[name][0], target)
            fill(submenu, SUBMENUS[name][1], actions)
            target.addAction(submenu.menuAction())
        else:
            target.addAction(actions[name])


def fill_menu_bar(bar: QMenuBar, actions: Actions, submenus: Mapping[str, QMenu]) -> None:
    for title, names in MENUS.items():
        menu = QMenu(title, bar)
        bar.addMenu(menu)
        fill(menu, names, actions, submenus)
