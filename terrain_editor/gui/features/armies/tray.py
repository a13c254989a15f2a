"""The tray in which units wait, and from which they are dragged onto the table."""

from functools import partial
from itertools import chain

from PySide6.QtCore import QEvent, QObject, QPointF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QPushButton, QVBoxLayout, QWidget

from terrain_editor.analysis.armies.formations import (
    FORMATIONS,
    Formation,
    facing_the_enemy,
    formed,
)
from terrain_editor.drawing.lettering import Lettering
from terrain_editor.drawing.pictures import blank_image
from terrain_editor.drawing.sketch import disc
from terrain_editor.editing import armies
from terrain_editor.gui.base.appearance import ADVICE, readable
from terrain_editor.gui.base.storage.stores import stored_armies
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.labels import button_text, tooltip
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.canvas.tools.deploying import DeployTool, Models
from terrain_editor.gui.features.armies.roster import Roster
from terrain_editor.model import Army, Player, Point, Unit
from terrain_editor.model.base.english import isolated, shortened
from terrain_editor.model.base.value import PLAYER_COLOURS, PLAYERS

_BADGE = 48


def add_unit(editor: Editor) -> None:
    """Starts planning, and asks for a unit to add to the army that the tray shows."""
    editor.document.set_planning(True)
    editor.instance(Tray).roster.add_unit()


def take_listed_army(editor: Editor, army: Army) -> None:
    """Gives the side that the tray shows an army that has been read from a list."""
    editor.instance(Tray).roster.take_listed(army)


class Tray(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._toolbox, self._document = editor.toolbox, editor.document
        self.roster = Roster(self, self._document)
        self._side = Chooser[Player]("Side", self._choose_side).narrow()
        self._armies = QPushButton()
        self._armies.setAccessibleName("Army")
        self._armies.setMenu(menu := QMenu(self))
        menu.aboutToShow.connect(partial(self._list_armies, menu))
        self.list = QListWidget()
        self.list.setIconSize(QSize(24, 24))
        self.list.setAccessibleName("Units")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.viewport().installEventFilter(self)
        self.list.activated.connect(lambda index: self._take(index.row()))
        self._formation = Chooser[Formation]("Formation")
        self._formation.offer(((each, f"Put down in a {each}") for each in FORMATIONS), "block")
        column = QVBoxLayout(self)
        column.setContentsMargins(2, 2, 0, 2)
        for widget in (self._side, self._armies, self.list, self._formation):
            column.addWidget(widget)
        for name in chain(*editor.menus.sections_of("army-buttons")):
            button = QPushButton(editor.actions[name].iconText())
            button.clicked.connect(editor.actions[name].trigger)
            column.addWidget(button)
        self._document.planning_changed.connect(lambda: self.list.setCurrentRow(-1))
        self._document.settled.connect(self._show)
        self._document.selection_changed.connect(self._follow_selection)
        self._show()

    @property
    def unit(self) -> Unit | None:
        """The one whose row is chosen."""
        row, units = self.list.currentRow(), self.roster.army.units
        return units[row] if 0 <= row < len(units) else None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        if (
            event.type() == QEvent.Type.MouseButtonPress
            and event.button() == Qt.MouseButton.LeftButton
        ):
            self._take(self.list.indexAt(event.position().toPoint()).row())
        elif isinstance(self._toolbox.canvas.tool, DeployTool):
            self._toolbox.canvas.carry_from_list(event)
        return True

    def _choose_side(self, player: Player) -> None:
        self.roster.player = player
        self._toolbox.rest()
        self._document.select(())
        self._show()
        self.list.setCurrentRow(-1)

    def _list_armies(self, menu: QMenu) -> None:
        menu.clear()
        for army in stored_armies().read():
            menu.addAction(button_text(shortened(army.name)), partial(self.roster.take, army))
        menu.addSeparator()
        menu.addAction("Start a New Army", partial(self.roster.take, Army(1)))
        if self.roster.army.units:
            menu.addAction("Rename This Army…", self.roster.rename)
        if self.roster.is_remembered:
            menu.addAction("Forget This Army…", self.roster.forget)

    def _take(self, row: int) -> None:
        """A unit that is all on the table is selected there. Any other goes in hand."""
        self._toolbox.rest()
        self._document.select(())
        self.list.setCurrentRow(row)
        if not (unit := self.unit):
            return
        placed = self._document.committed.models_by_unit.get(unit.id, ())
        if len(placed) >= unit.models:
            self._document.select(each.id for each in placed)
        elif unit.base or self.roster.change_unit(unit):
            pose = partial(self._posed, unit.id)
            self._toolbox.use(DeployTool(self._document, pose, self._put, self._toolbox.rest))
        self._toolbox.canvas.setFocus()

    def _posed(self, unit: str, at: Point, turn: float) -> Models:
        layout = self._document.committed
        angle = facing_the_enemy(layout, self.roster.player) + turn
        return formed(layout, armies.models_of(layout, unit), self._formation.value, at, angle)

    def _put(self, models: Models) -> None:
        self._document.edit("deploy a unit", armies.deployed(self._document.committed, models))
        self._document.select(each.id for each in models)

    def _follow_selection(self) -> None:
        if models := self._document.selected_models:
            _, self.roster.player, number = self._document.layout.roster[models[0].unit]
            self._show()
            self.list.setCurrentRow(number - 1)

    def _show(self) -> None:
        layout, army, row = self._document.committed, self.roster.army, self.list.currentRow()
        if isinstance(self._toolbox.canvas.tool, DeployTool) and self._document.is_planning:
            self._toolbox.rest()  # Its unit is down, or may be gone.
        self._side.offer(((each, layout.player_name(each)) for each in PLAYERS), army.player)
        self._armies.setText(button_text(shortened(army.name, 20)) or "My armies")
        scrolled = self.list.verticalScrollBar().value()
        self.list.clear()
        for number, unit in enumerate(army.units, 1):
            placed = len(layout.models_by_unit.get(unit.id, ()))
            icon = _badge(number, army.player, is_waiting=placed < unit.models)
            item = QListWidgetItem(icon, f"{isolated(unit.label)}\n{_state(unit, placed)}")
            item.setToolTip(tooltip(shortened(unit.name, 200)))
            if not unit.base:
                item.setForeground(readable(ADVICE))
            self.list.addItem(item)
        self.list.setCurrentRow(row if row < len(army.units) else -1)
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(scrolled)


def _state(unit: Unit, placed: int) -> str:
    if not unit.base:
        return "Needs a base" if unit.is_known else "Not recognised"
    if placed:
        return (
            "On the table" if placed >= unit.models else f"{placed} of {unit.models} on the table"
        )
    return f"{unit.models} × {unit.base.label}"


def _badge(number: int, player: Player, is_waiting: bool) -> QIcon:
    image, middle = blank_image(QSize(_BADGE, _BADGE)), _BADGE / 2
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(1 if is_waiting else 0.45)
        painter.fillPath(disc((middle, middle), middle - 1), QColor(PLAYER_COLOURS[player]))
        lettering = Lettering(_BADGE * 0.55, bold=True, colour="#ffffff")
        lettering.draw_centred(painter, QPointF(middle, middle), str(number))
    return QIcon(QPixmap.fromImage(image))
