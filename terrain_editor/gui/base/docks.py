"""The docked panels round the table."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QByteArray, QObject, QSettings, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.specs import LazyCall, PanelSpec

_Area = Qt.DockWidgetArea
_STACK_AREAS = {
    "left": _Area.LeftDockWidgetArea,
    "upper": _Area.RightDockWidgetArea,
    "lower": _Area.RightDockWidgetArea,
}
_ARRANGEMENT = 3  # Raising it makes the editor ignore the arrangement that users have saved.


class Docks(QObject):
    """Offers the panels that the document has a use for, and makes each when it is first seen."""

    revealed = Signal()
    """The panels are no longer held back."""

    def __init__(
        self,
        window: QMainWindow,
        document: Document,
        specs: Mapping[str, PanelSpec],
        make_panel: Callable[[LazyCall], QWidget],
    ) -> None:
        super().__init__(window)
        self._window = window
        self._document = document
        self._specs = specs
        self._make_panel = make_panel
        self._are_held_back = False
        self._may_make_panels = False
        self._in_front: set[str] = set()
        ranked = sorted(specs, key=lambda title: specs[title].rank)
        self._stacks = [
            [self._make_dock(title) for title in ranked if specs[title].stack == stack]
            for stack in _STACK_AREAS
        ]
        self._docks = {dock.objectName(): dock for stack in self._stacks for dock in stack}
        window.setTabPosition(_Area.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self.reset_arrangement()
        document.settled.connect(self._offer_useful_panels)
        document.planning_changed.connect(self._follow_planning)
        document.selection_changed.connect(self._follow_selection)

    def __getitem__(self, title: str) -> QDockWidget:
        return self._docks[title]

    @property
    def toggles(self) -> list[QAction]:
        """Returns the actions that open and close the panels, for a menu."""
        return [dock.toggleViewAction() for dock in self._docks.values()]

    def reset_arrangement(self) -> None:
        """Puts every panel back where it starts."""
        window = self._window
        for stack, area in zip(self._stacks, _STACK_AREAS.values(), strict=True):
            for dock in stack:
                window.removeDockWidget(dock)
                dock.setFloating(False)
            window.addDockWidget(area, stack[0])
            for first, second in pairwise(stack):
                window.tabifyDockWidget(first, second)
            for dock in stack:
                dock.setVisible(_is_offered(dock))
            stack[0].raise_()
        left, upper, lower = (stack[0] for stack in self._stacks)
        window.resizeDocks([left, upper], [200, 300], Qt.Orientation.Horizontal)
        window.resizeDocks([upper, lower], [620, 380], Qt.Orientation.Vertical)

    def start_making_panels(self) -> None:
        """Makes the panels that are in view. Until this is called, every dock stays empty."""
        self._may_make_panels = True
        for title in tuple(self._in_front):
            self._follow_visibility(title, True)

    def save_arrangement(self) -> None:
        """Stores where the panels are, for the next window. Call it only as this one closes."""
        self.reveal()
        for dock in self._docks.values():  # The next window's game may have a use for them all.
            self._set_offered(dock, True)
        QSettings().setValue("docks", self._window.saveState(_ARRANGEMENT))

    def restore_arrangement(self) -> None:
        """Puts the panels where the last window had them."""
        if isinstance(state := QSettings().value("docks"), QByteArray):
            self._window.restoreState(state, _ARRANGEMENT)
        self._offer_useful_panels()

    def hide_until_revealed(self) -> None:
        """Hides every panel until `reveal` is called."""
        self._are_held_back = True
        self._offer_useful_panels()

    def reveal(self) -> None:
        """Shows the panels in their default arrangement, if `hide_until_revealed` has hidden them."""
        if self._are_held_back:
            self._are_held_back = False
            self.revealed.emit()
            self._offer_useful_panels()
            self.reset_arrangement()

    def bring_to_front(self, title: str) -> None:
        """Opens a panel if it is closed, and puts its tab in front of the others."""
        self._docks[title].show()
        self._docks[title].raise_()

    def _offer_useful_panels(self) -> None:
        """Offers the panels whose conditions hold, and no others. The columns keep their widths."""
        wanted = {
            dock: not self._are_held_back and bool(self._specs[title].is_offered(self._document))
            for title, dock in self._docks.items()
        }
        changing = [dock for dock, is_wanted in wanted.items() if is_wanted != _is_offered(dock)]
        if not changing:
            return
        columns = self._stacks[:2]  # The lower stack is as wide as the upper.
        widths = [
            max((dock.width() for dock in stack if self._is_in_front(dock)), default=0)
            for stack in columns
        ]
        for dock in sorted(changing, key=wanted.__getitem__, reverse=True):  # New ones first.
            self._set_offered(dock, wanted[dock])
        for stack, width in zip(columns, widths, strict=True):
            if width and (shown := [dock for dock in stack if dock.isVisible()]):
                self._window.resizeDocks(shown[:1], [width], Qt.Orientation.Horizontal)

    def _set_offered(self, dock: QDockWidget, is_wanted: bool) -> None:
        """Takes a panel out of the window and the menu, or puts it back behind the others."""
        if is_wanted != _is_offered(dock):
            dock.toggleViewAction().setVisible(is_wanted)
            in_front = list(filter(self._is_in_front, self._docks.values()))
            dock.setVisible(is_wanted)
            for other in in_front:
                other.raise_()

    def _follow_planning(self) -> None:
        """Swaps the panels for those of the new mode, with the first of each stack in front."""
        self.reveal()
        self._offer_useful_panels()
        for stack in self._stacks:
            if first := next(filter(_is_offered, stack), None):
                self.bring_to_front(first.objectName())

    def _follow_selection(self) -> None:
        """Brings up the panel that shows the selected pieces, if one in front gives way to it."""
        if not self._document.selected or self._are_held_back:
            return
        conditions = (self._specs[title].gives_way for title in self._in_front)
        if any(gives_way and gives_way(self._document) for gives_way in conditions):
            for title, spec in self._specs.items():
                if spec.shows_selection:
                    self.bring_to_front(title)

    def _is_in_front(self, dock: QDockWidget) -> bool:
        """Returns whether a dock is open and not behind another's tab."""
        return dock.objectName() in self._in_front

    def _make_dock(self, title: str) -> QDockWidget:
        """Returns an empty dock, which gets its panel when it is first seen."""
        dock = QDockWidget(title, self._window)
        dock.setObjectName(title)
        dock.visibilityChanged.connect(partial(self._follow_visibility, title))
        return dock

    def _follow_visibility(self, title: str, is_in_front: bool) -> None:
        """Notes that a dock has come to the front or left it, and makes its panel if it has none."""
        dock = self._docks[title]
        if is_in_front:
            self._in_front.add(title)
        else:
            self._in_front.discard(title)
        is_seen = is_in_front and dock.isVisible()
        if is_seen and self._may_make_panels and not dock.widget():
            dock.setWidget(self._make_panel(self._specs[title].make))
        if set_seen := getattr(dock.widget(), "set_seen", None):  # As a `LivePanel` has.
            set_seen(is_seen)
        self._hide_titles_under_tabs()

    def _hide_titles_under_tabs(self) -> None:
        """Hides the title bar of each dock that has a tab, which says the same."""
        for dock in self._docks.values():
            has_tab = any(other.isVisible() for other in self._window.tabifiedDockWidgets(dock))
            is_filled = dock.isVisible() and dock.widget()
            if is_filled and has_tab != (dock.titleBarWidget() is not None):
                dock.setTitleBarWidget(QWidget() if has_tab else None)  # type: ignore[arg-type]


def _is_offered(dock: QDockWidget) -> bool:
    """Returns whether the Panels menu lists this dock, be it open or closed."""
    return dock.toggleViewAction().isVisible()
