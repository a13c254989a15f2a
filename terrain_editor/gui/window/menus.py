"""Where the actions appear. A dash is a separator."""

from collections.abc import Mapping

from PySide6.QtWidgets import QMenu, QMenuBar, QToolBar

from terrain_editor.gui.base.actions import Actions

_ARRANGE = (
    "turn-right turn-left flip-west-east flip-north-south - align forward back - lock group ungroup"
)
MENUS = {
    "&File": "new new-window open recent published - save save-as - export print print-footprints - quit",
    "&Edit": f"undo redo - cut copy paste duplicate delete - {_ARRANGE} - select",
    "&View": "view-3d look-from-here - zoom-in zoom-out zoom-fit - show-grid show-halves show-guides show-zones"
    " - unit-in unit-cm unit-H - scheme panels reset-panels",
    "T&ools": "tool-select tool-tape - tool-rectangle tool-oval tool-outline"
    " - tool-wall tool-road tool-river tool-objective - tool-text tool-arrow tool-ruler",
    "&Table": "table-size names - deployment draw-zone-1 draw-zone-2 - symmetry"
    " - mat-open mat-remove - picture-open picture-scale picture-turn picture-remove",
    "&Generate": "generate generate-fair play - vary make-fair roll-again - scenery-add scenery-clear"
    " - settings edit-theme open-theme",
    "&Armies": "plan - unit-add army-paste",
    "&Club": "edit-game open-game - collection collection-add collection-only"
    " - event-new event-open event-show",
    "&Help": "guide shortcuts - about",
}
SUBMENUS = {
    "select": ("Sele&ct", "select-all cancel select-next select-previous"),
    "align": (
        "Al&ign",
        "align-west align-across align-east - align-north align-down align-south - spread-across spread-down",
    ),
    "scheme": ("&Light or Dark", "scheme-system scheme-light scheme-dark"),
    "symmetry": (
        "S&ymmetry",
        "symmetry-none symmetry-turn symmetry-north-south symmetry-west-east",
    ),
}
ON_PIECES = (
    f"cut copy paste duplicate delete - {_ARRANGE} - roll-again collection-add look-from-here"
)
ON_OTHERS = (
    "cut copy paste duplicate delete - turn-right turn-left - align forward back - look-from-here"
)
ON_TABLE = "paste select-all - generate zoom-fit look-from-here"
TOOLBAR = "undo redo - zoom-fit view-3d - save export print"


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
