"""The panels around the table."""

from collections.abc import Collection, Mapping
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QByteArray, QObject, QSettings, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QTabWidget, QWidget

from terrain_editor.gui.base.documents.live_panel import LivePanel

_Area = Qt.DockWidgetArea
_ARRANGEMENT = 3  # Raise it when panels come or go, so that an old arrangement is ignored.
Panels = Mapping[str, QWidget | None]
"""A panel that is made on first use is `None` until then."""


class Docks(QObject):
    def __init__(self, window: QMainWindow, left: Panels, upper: Panels, lower: Panels) -> None:
        super().__init__(window)
        self._window = window
        self.menu = QMenu("&Panels", window)
        self._in_front: dict[str, bool] = {}
        self._docks = {
            title: self._dock(title, panel) for title, panel in {**left, **upper, **lower}.items()
        }
        self._stacks = [[self._docks[title] for title in stack] for stack in (left, upper, lower)]
        window.setTabPosition(_Area.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self.arrange()

    def arrange(self) -> None:
        """Puts every panel back where it starts."""
        window = self._window
        for stack, area in zip(
            self._stacks, (_Area.LeftDockWidgetArea, *[_Area.RightDockWidgetArea] * 2), strict=True
        ):
            for dock in stack:
                window.removeDockWidget(dock)
                dock.setFloating(False)
            window.addDockWidget(area, stack[0])
            for first, second in pairwise(stack):
                window.tabifyDockWidget(first, second)
            for dock in stack:
                dock.setVisible(dock.toggleViewAction().isVisible())
            stack[0].raise_()
        left, upper, lower = (stack[0] for stack in self._stacks)
        window.resizeDocks([left, upper], [200, 300], Qt.Orientation.Horizontal)
        window.resizeDocks([upper, lower], [620, 380], Qt.Orientation.Vertical)

    def remember(self) -> None:
        for title in self._docks:  # The next window's game may have a use for them all.
            self.offer(title, True)
        QSettings().setValue("docks", self._window.saveState(_ARRANGEMENT))

    def recall(self) -> None:
        if isinstance(state := QSettings().value("docks"), QByteArray):
            self._window.restoreState(state, _ARRANGEMENT)

    def fill(self, title: str, panel: QWidget) -> None:
        self._fill(self._docks[title], panel)

    def offer_only(self, titles: Collection[str]) -> None:
        """The columns keep their widths."""
        shown = [
            [dock for dock in stack if self.is_in_front(dock.objectName())]
            for stack in self._stacks
        ]
        widths = [max((dock.width() for dock in stack), default=0) for stack in shown]
        changing = [
            t for t, d in self._docks.items() if (t in titles) != d.toggleViewAction().isVisible()
        ]
        for title in sorted(changing, key=lambda title: title not in titles):
            self.offer(title, title in titles)
        for stack, width in zip(self._stacks[:2], widths, strict=False):
            if changing and width and (docks := [each for each in stack if each.isVisible()]):
                self._window.resizeDocks(docks[:1], [width], Qt.Orientation.Horizontal)

    def is_in_front(self, title: str) -> bool:
        return self._in_front.get(title, False)

    def bring_up(self, title: str) -> None:
        self._docks[title].show()
        self._docks[title].raise_()

    def offer(self, title: str, is_wanted: bool) -> None:
        """A panel that is of no use leaves the window and the menu. It comes back behind the others."""
        dock = self._docks[title]
        if is_wanted != dock.toggleViewAction().isVisible():
            dock.toggleViewAction().setVisible(is_wanted)
            front = [name for name in self._docks if self.is_in_front(name)]
            dock.setVisible(is_wanted)
            for name in front:
                self._docks[name].raise_()

    def _shown(self, title: str, in_front: bool) -> None:
        self._in_front[title] = in_front
        for dock in self._docks.values():  # Under a tab, a title bar would only repeat it.
            tabbed = any(other.isVisible() for other in self._window.tabifiedDockWidgets(dock))
            if dock.isVisible() and tabbed != (dock.titleBarWidget() is not None):
                dock.setTitleBarWidget(QWidget() if tabbed else None)  # type: ignore[arg-type]

    def _dock(self, title: str, panel: QWidget | None) -> QDockWidget:
        dock = QDockWidget(title, self._window)
        dock.setObjectName(title)
        dock.visibilityChanged.connect(partial(self._shown, title))
        if panel:
            self._fill(dock, panel)
        self.menu.addAction(dock.toggleViewAction())
        return dock

    def _fill(self, dock: QDockWidget, panel: QWidget) -> None:
        dock.setWidget(panel)
        if isinstance(panel, LivePanel):
            dock.visibilityChanged.connect(panel.set_seen)
