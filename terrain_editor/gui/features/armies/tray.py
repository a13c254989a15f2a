"""The tray in which units wait, and from which they are dragged onto the table."""

from functools import partial
from itertools import chain

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import QListWidget, QMenu, QPushButton, QVBoxLayout, QWidget

from terrain_editor.analysis.armies.fielding import (
    ground_to_light,
    list_limits,
    stand_round_transport,
)
from terrain_editor.analysis.armies.formations import (
    FORMATIONS,
    Formation,
    angle_toward_enemy,
    arrange_in_formation,
    trade_places,
)
from terrain_editor.analysis.armies.standing import union_of_bases
from terrain_editor.editing import armies
from terrain_editor.gui.base.storage.stores import stored_armies
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.labels import button_text
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.canvas.tools.deploying import DeployTool, Models
from terrain_editor.gui.features.armies.roster import Roster
from terrain_editor.gui.features.armies.tray_rows import make_row
from terrain_editor.model import Army, Player, Point, Unit
from terrain_editor.model.base.english import capitalise, shorten
from terrain_editor.model.base.value import PLAYERS


def add_unit(editor: Editor) -> None:
    """Asks for a unit to add to the army that the tray shows."""
    editor.instance(ArmyTray).roster.add_unit()


def import_army(editor: Editor, army: Army) -> None:
    """Gives the side that the tray shows an army that has been read from a list."""
    editor.instance(ArmyTray).roster.import_army(army)


class ArmyTray(QWidget):
    """The Armies panel, which lists one side's units."""

    def __init__(self, editor: Editor) -> None:
        """Builds the choosers of side, army and formation, the list of army units, and the buttons."""
        super().__init__()
        self._toolbox, self._document = editor.toolbox, editor.document
        self.roster = Roster(self, self._document)
        self._side = Chooser[Player]("Side", self._choose_side).allow_shrinking()
        self._armies = QPushButton()
        self._armies.setAccessibleName("Army")
        self._armies.setMenu(menu := QMenu(self))
        menu.aboutToShow.connect(partial(self._list_armies, menu))
        self.list = QListWidget()
        self.list.setIconSize(QSize(24, 24))
        self.list.setAccessibleName("Units")
        self.list.setWordWrap(True)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.viewport().installEventFilter(self)
        self.list.activated.connect(lambda index: self._choose_unit(index.row()))
        self._formation = Chooser[Formation]("Formation")
        self._formation.offer(
            ((formation, f"Put down in a {formation}") for formation in FORMATIONS), "block"
        )
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 4, 4, 8)
        for widget in (self._side, self._armies, self.list, self._formation):
            column.addWidget(widget, stretch=widget is self.list)
        for name in chain(*editor.menus.sections_of("army-buttons")):
            action = editor.actions[name]
            button = QPushButton(action.iconText())
            button.clicked.connect(action.trigger)
            action.visibleChanged.connect(partial(_show_with_action, button, action))
            column.addWidget(button)
            _show_with_action(button, action)
        column.addStretch()
        self._document.planning_changed.connect(lambda: self.list.setCurrentRow(-1))
        self._document.settled.connect(self._show_army)
        self._document.selection_changed.connect(self._follow_selection)
        self._show_army()

    @property
    def unit(self) -> Unit | None:
        """Returns the unit whose row is chosen, if any."""
        row, units = self.list.currentRow(), self.roster.army.units
        return units[row] if 0 <= row < len(units) else None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Takes up the unit that is pressed in the list, and passes any drag that follows on to the
        canvas.
        """
        if not isinstance(event, QMouseEvent):
            return False
        if (
            event.type() == QEvent.Type.MouseButtonPress
            and event.button() == Qt.MouseButton.LeftButton
        ):
            self._choose_unit(self.list.indexAt(event.position().toPoint()).row())
        elif isinstance(self._toolbox.canvas.tool, DeployTool):
            self._toolbox.canvas.forward_list_drag(event)
        return True

    def _choose_side(self, player: Player) -> None:
        """Shows this player's army, with nothing selected or in hand."""
        self.roster.player = player
        self._toolbox.use_default_tool()
        self._document.select(())
        self._show_army()
        self.list.setCurrentRow(-1)

    def _list_armies(self, menu: QMenu) -> None:
        """Fills `menu` with the stored armies, and the commands that start, rename and forget one."""
        menu.clear()
        for army in stored_armies().read():
            menu.addAction(button_text(shorten(army.name)), partial(self.roster.replace_army, army))
        menu.addSeparator()
        menu.addAction("Start a New Army", partial(self.roster.replace_army, Army(1)))
        if self.roster.army.units:
            menu.addAction("Rename This Army…", self.roster.rename)
        if self.roster.is_remembered:
            menu.addAction("Forget This Army…", self.roster.forget)

    def _choose_unit(self, row: int) -> None:
        """Chooses the unit in this row. If all of it is on the table it is selected, and otherwise
        it goes in hand.
        """
        self._toolbox.use_default_tool()
        self._document.select(())
        self.list.setCurrentRow(row)
        if not (unit := self.unit):
            return
        layout = self._document.committed
        placed = layout.models_by_host.get(layout.host_of(unit.id), ())
        whole = sum(member.models for member in layout.units_joined_to(unit.id))
        if len(placed) >= whole or (
            placed and layout.step_before
        ):  # In a turn, some may have fallen.
            self._document.select(model.id for model in placed)
        elif self.roster.ask_for_bases(unit.id):
            self._toolbox.use(
                DeployTool(
                    self._document,
                    partial(self._models_at, unit.id),
                    self._deploy,
                    self._toolbox.use_default_tool,
                    partial(self._find_objection, unit.id),
                    ground_to_light(layout, unit.id),
                )
            )
        self._toolbox.canvas.setFocus()

    def _models_at(self, unit: str, at: Point, turn: float) -> Models:
        """Returns the models of the unit with this id in formation at a point, `turn` degrees from
        facing the enemy.
        """
        layout = self._document.committed
        angle = angle_toward_enemy(layout, self.roster.player) + turn
        models = arrange_in_formation(
            layout, armies.new_models_for(layout, unit), self._formation.value, at, angle
        )
        if not layout.step_before:
            return models
        return stand_round_transport(layout, models, at) or trade_places(
            models, layout.step_before.models
        )

    def _find_objection(self, unit: str, models: Models) -> str:
        """Returns the rule of deploying or arriving that the unit's models would break there, if any."""
        bases = union_of_bases(models)
        limits = list_limits(self._document.committed, unit, models)
        return next(
            (capitalise(limit.fault) for limit in limits if not limit.ground.covers(bases)), ""
        )

    def _deploy(self, models: Models) -> None:
        """Puts the models on the table, as one undo step, and selects them."""
        self._document.edit("deploy a unit", armies.deploy_models(self._document.committed, models))
        self._document.select(model.id for model in models)

    def _follow_selection(self) -> None:
        """Shows the side and the row of the unit that is selected on the table."""
        if models := self._document.selected_models:
            layout, units = self._document.layout, {model.unit for model in models}
            host = layout.host_of(models[0].unit)
            chosen = self.unit.id if self.unit and self.unit.id in units else host
            _, self.roster.player, number = layout.roster[
                chosen if chosen in units else models[0].unit
            ]
            self._show_army()
            self.list.setCurrentRow(number - 1)

    def _show_army(self) -> None:
        """Lists the army's units again, and keeps the chosen row and the scroll position."""
        layout, army, row = self._document.committed, self.roster.army, self.list.currentRow()
        if isinstance(self._toolbox.canvas.tool, DeployTool) and self._document.is_planning:
            self._toolbox.use_default_tool()  # Its unit is down, or may be gone.
        self._side.offer(((player, layout.player_name(player)) for player in PLAYERS), army.player)
        self._armies.setText(button_text(shorten(army.name, 20)) or "My armies")
        for widget in (self.list, self._formation):  # With no units, the buttons come first.
            widget.setVisible(bool(army.units))
        scrolled = self.list.verticalScrollBar().value()
        self.list.clear()
        for unit in army.units:
            self.list.addItem(make_row(layout, unit))
        self.list.setCurrentRow(row if row < len(army.units) else -1)
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(scrolled)


def _show_with_action(button: QPushButton, action: QAction) -> None:
    """Shows a button only while its action is offered."""
    button.setVisible(action.isVisible())
