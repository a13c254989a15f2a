"""The panels around the table."""

from collections.abc import Mapping
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QByteArray, QObject, QSettings, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QTabWidget, QWidget

from terrain_editor.gui.panels.live_panel import LivePanel

_Area = Qt.DockWidgetArea
_ARRANGEMENT = 1  # Raise it when panels come or go, so that an old arrangement is ignored.
Panels = Mapping[str, QWidget]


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
                dock.show()
            stack[0].raise_()
        left, upper, lower = (stack[0] for stack in self._stacks)
        window.resizeDocks([left, upper], [200, 300], Qt.Orientation.Horizontal)
        window.resizeDocks([upper, lower], [760, 240], Qt.Orientation.Vertical)

    def remember(self) -> None:
        QSettings().setValue("docks", self._window.saveState(_ARRANGEMENT))

    def recall(self) -> None:
        if isinstance(state := QSettings().value("docks"), QByteArray):
            self._window.restoreState(state, _ARRANGEMENT)

    def is_in_front(self, title: str) -> bool:
        return self._in_front.get(title, False)

    def bring_up(self, title: str) -> None:
        self._docks[title].show()
        self._docks[title].raise_()

    def _shown(self, title: str, in_front: bool) -> None:
        self._in_front[title] = in_front
        dock = self._docks[title]
        # Under a tab, a title bar would only repeat it.
        tabbed = any(other.isVisible() for other in self._window.tabifiedDockWidgets(dock))
        if tabbed != (dock.titleBarWidget() is not None):
            dock.setTitleBarWidget(QWidget() if tabbed else None)  # type: ignore[arg-type]

    def _dock(self, title: str, panel: QWidget) -> QDockWidget:
        dock = QDockWidget(title, self._window)
        dock.setObjectName(title)
        dock.setWidget(panel)
        dock.visibilityChanged.connect(partial(self._shown, title))
        if isinstance(panel, LivePanel):
            dock.visibilityChanged.connect(panel.set_seen)
        self.menu.addAction(dock.toggleViewAction())
        return dock
