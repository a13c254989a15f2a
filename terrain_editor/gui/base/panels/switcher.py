"""Decides which page the side panel shows, and whether the drawer is open."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QHBoxLayout, QVBoxLayout, QWidget

from terrain_editor.gui.base.actions import Actions
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.panels.drawer import Drawer
from terrain_editor.gui.base.panels.frame import PanelFrame
from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.specs import LazyCall, PanelPlace, PanelSpec


class PanelSwitcher(QObject):
    """Shows in each place the panel that the user asked for, or else the first that the task needs.

    A panel is made when it is first seen, and none before `start`.
    """

    def __init__(
        self,
        canvas: QWidget,
        document: Document,
        actions: Actions,
        specs: Mapping[str, PanelSpec],
        make_panel: Callable[[LazyCall], QWidget],
    ) -> None:
        """Builds the empty side panel and drawer. `canvas` gets the keyboard from a panel that goes."""
        super().__init__(document)
        self._canvas, self._document, self._actions = canvas, document, actions
        self._specs = dict(sorted(specs.items(), key=lambda entry: entry[1].rank))
        self._make_panel = make_panel
        self._made: dict[str, QWidget] = {}
        self._asked: dict[PanelPlace, str] = {}
        self._needed: dict[PanelPlace, str] = {}
        self._shown: dict[PanelPlace, str] = {}
        self._has_started = False

        self.table_side = QWidget()
        """The window left of the side panel. Its row is for the table, and the drawer when pinned."""
        self._row = QHBoxLayout(self.table_side)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(0)
        self.drawer = Drawer(self.table_side)
        self.side = PanelFrame("side", digits_wide=39)
        self._close_button = self.side.add_button("Close the page", "close", "Close this page")
        self._foot = QFrame()
        set_look(self._foot, "foot")
        self.side.column.addWidget(self._foot)

        if self.drawer.pin.isChecked():
            self._asked["drawer"] = next(
                title
                for title, spec in self._specs.items()
                if spec.place == "drawer" and not spec.is_needed
            )
        self._close_button.clicked.connect(lambda: self.close(self._shown["side"]))
        self.drawer.close_button.clicked.connect(lambda: self.close(self._shown["drawer"]))
        self.drawer.pin.toggled.connect(self._follow_task)
        for name, action in actions.specs.items():
            if action.panel:
                actions[name].triggered.connect(
                    lambda _=False, title=action.panel: self.toggle(title)
                )
        for signal in (document.settled, document.selection_changed, document.planning_changed):
            signal.connect(self._follow_task)
        self._follow_task()

    def __getitem__(self, title: str) -> QWidget:
        """Returns the panel with this title, which is made if it has not been seen yet."""
        if title not in self._made:
            self._made[title] = self._make_panel(self._specs[title].make)
        return self._made[title]

    def hold_table(self, table: QWidget) -> None:
        """Puts the widget that shows the table between the drawer and the side panel."""
        self._row.addWidget(table, 1)
        self.drawer.raise_()

    def start(self) -> None:
        """Makes the panels that are on show. Until this is called, their places stay empty."""
        self._has_started, self._shown = True, {}
        column = QVBoxLayout(self._foot)
        column.setContentsMargins(5, 2, 5, 2)
        for title, spec in self._specs.items():
            if spec.place == "foot":
                column.addWidget(self[title])
        self._follow_task()

    def is_shown(self, title: str) -> bool:
        """Returns whether the panel with this title is on show."""
        return title in self._shown.values()

    def open(self, title: str) -> None:
        """Shows a panel until it is closed, another is opened, or one of a lower rank is needed."""
        self._asked[self._specs[title].place] = title
        self._follow_task()

    def close(self, title: str) -> None:
        """Undoes `open`, so that the panel's place shows what the task needs."""
        self._asked = {place: asked for place, asked in self._asked.items() if asked != title}
        self._follow_task()

    def toggle(self, title: str) -> None:
        """Closes a panel that is on show; or opens it, and gives it the keyboard if it takes that."""
        if self.is_shown(title):
            self.close(title)
            return
        self.open(title)
        if self.is_shown(title) and (first_field := self[title].focusProxy()):
            first_field.setFocus()

    def put_drawer_away(self) -> None:
        """Closes the drawer, unless it is pinned."""
        if not self.drawer.pin.isChecked() and self._asked.pop("drawer", ""):
            self._follow_task()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Puts a floating drawer away on Esc, or on a click on the table."""
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if is_escape and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # Or the window's own Esc would take it.
            return True
        if is_escape and event.type() == QEvent.Type.KeyPress:
            self.put_drawer_away()
            return True
        if watched is self._canvas and event.type() == QEvent.Type.MouseButtonPress:
            self.put_drawer_away()
        return False

    def _follow_task(self) -> None:
        """Shows in the side panel and the drawer what they should have now."""
        shown: dict[PanelPlace, str] = {
            "side": self._choose("side"),
            "drawer": self._choose("drawer"),
            "foot": self._choose("foot"),
        }
        before, self._shown = self._shown, shown
        self._close_button.setVisible(shown["side"] != self._needed["side"])
        self._foot.setVisible(bool(shown["foot"]))
        self._arrange_drawer()
        for name, action in self._actions.specs.items():
            if action.panel:
                self._actions[name].setChecked(self.is_shown(action.panel))
        self._turn_page(self.side, before.get("side", ""), shown["side"])
        self._turn_page(self.drawer, before.get("drawer", ""), shown["drawer"])

    def _choose(self, place: PanelPlace) -> str:
        """Returns the title of the panel for a place, or "", and drops a request that is overtaken."""
        offered = {
            title: spec
            for title, spec in self._specs.items()
            if spec.place == place and spec.is_offered(self._document)
        }
        needed = next(
            (
                title
                for title, spec in offered.items()
                if spec.is_needed and spec.is_needed(self._document)
            ),
            "",
        )
        asked = self._asked.get(place, "")
        is_newly_needed = needed and needed != self._needed.get(place)
        self._needed[place] = needed
        if asked not in offered:
            return needed
        if is_newly_needed and offered[needed].rank <= offered[asked].rank:
            del self._asked[place]
            return needed
        return asked

    def _arrange_drawer(self) -> None:
        """Opens or closes the drawer. It floats if it was only asked for, and is not pinned."""
        title = self._shown["drawer"]
        is_asked_for = title != self._needed["drawer"]
        is_floating = is_asked_for and not self.drawer.pin.isChecked()
        self.drawer.pin.setVisible(is_asked_for)
        self.drawer.close_button.setVisible(is_asked_for)
        if not title:
            self._pass_keyboard_on(self.drawer)
        self.drawer.set_floating(is_floating)
        self.drawer.setVisible(bool(title))
        for widget in (self.drawer, self._canvas):
            if is_floating:
                widget.installEventFilter(self)
            else:
                widget.removeEventFilter(self)

    def _turn_page(self, frame: PanelFrame, old: str, new: str) -> None:
        """Replaces a frame's page, and tells both pages whether they are seen."""
        if old == new or not self._has_started:
            return
        if old:
            self._pass_keyboard_on(frame)
            _tell_whether_seen(self[old], False)
        if new:
            frame.show_page(self._specs[new].heading or new, self[new])
            _tell_whether_seen(self[new], True)

    def _pass_keyboard_on(self, frame: PanelFrame) -> None:
        """Gives the table the keyboard if the frame has it, or Qt would pick any control."""
        if (focus := QApplication.focusWidget()) and frame.isAncestorOf(focus):
            self._canvas.setFocus()


def _tell_whether_seen(panel: QWidget, is_seen: bool) -> None:
    """Tells a panel that does no work while it is hidden, as a `LivePanel` does none."""
    if set_seen := getattr(panel, "set_seen", None):
        set_seen(is_seen)
