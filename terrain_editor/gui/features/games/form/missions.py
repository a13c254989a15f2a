"""The page of a game's missions and maps, and of its objectives."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPushButton, QVBoxLayout

from terrain_editor.drawing.images.pictures import blank_image
from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.base.widgets.live_form import Button
from terrain_editor.gui.base.widgets.mission_button import mission_icon
from terrain_editor.gui.features.games.form.draft import DraftForm, GameDraft, GamePage
from terrain_editor.library.authoring import mission_list
from terrain_editor.library.missions.known import deployment_maps, known_missions
from terrain_editor.library.missions.objectives import MARKER_MM
from terrain_editor.model import Mission
from terrain_editor.model.base.english import shorten

_MISSION_NAME, _LIST = "Mission's name", "Missions"
_OBJECTIVES = {
    "none": "None, unless a mission has its own",
    "map": "Where the mission or map has them",
    "markers": "The mission's, or else the usual five",
    "turns": "Placed by the players, by turns",
    "areas": "Areas of terrain are the objectives",
}
_MOST_PLACED = 12
_KEY = Qt.ItemDataRole.UserRole


class MissionsPage(GamePage):
    """The page on which missions are ticked, renamed and removed, and objectives are described."""

    title = "Missions"
    drawing_wanted = Signal(str)
    """Carries the key of the mission to draw again on the table, or nothing for a new one."""

    def __init__(self, draft: GameDraft) -> None:
        super().__init__(draft)
        self._key = ""
        self._pictured: object = None
        """What the pictures in the list were drawn from."""
        self._undrawn: list[int] = []
        self._idle = QTimer(self, interval=1)
        self._idle.timeout.connect(self._draw_next)
        self._list = QListWidget()
        self._list.setAccessibleName(_LIST)
        self._list.setIconSize(QSize(4, 3) * self.fontMetrics().height())
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentItemChanged.connect(self._choose)
        self._list.itemChanged.connect(self._tick)
        draw = QPushButton(
            icon("pencil-outline"), "Draw a mission on the table…", autoDefault=False
        )
        draw.clicked.connect(lambda: self.drawing_wanted.emit(""))
        column = QVBoxLayout()
        column.addWidget(PlainLabel("Tick those that you play.", bold=True))
        column.addWidget(self._list)
        column.addWidget(draw)
        self.columns.addLayout(column, 2)
        self._form = self.add_form(3)

    def describe(self) -> None:
        known = known_missions(self.draft.board)
        if self._key not in known:
            self._key = mission_list.list_offered(self.draft.game)[0]
        self._show_list()
        with self._form.refill():
            self._describe_mission(self._form, known[self._key])
            self._describe_objectives(self._form)

    def _show_list(self) -> None:
        """Lists the game's own missions and then the built-in maps, and ticks those on offer."""
        game, known = self.draft.game, known_missions(self.draft.board)
        keys, offered = (
            list({**game.missions, **deployment_maps()}),
            mission_list.list_offered(game),
        )
        with QSignalBlocker(self._list):
            if (pictured := (keys, game.tables[0], game.objectives)) != self._pictured:
                self._pictured, self._undrawn = pictured, list(range(len(keys)))
                self._idle.start()
            while self._list.count() > len(keys):
                self._list.takeItem(len(keys))
            blank = QIcon(QPixmap.fromImage(blank_image(self._list.iconSize())))
            while self._list.count() < len(keys):
                self._list.addItem(QListWidgetItem(blank, ""))
            for row, key in enumerate(keys):
                item = self._list.item(row)
                item.setData(_KEY, key)
                item.setText(shorten(known[key].name) + " (usual)" * (key == offered[0]))
                item.setCheckState(
                    Qt.CheckState.Checked if key in offered else Qt.CheckState.Unchecked
                )
            self._list.setCurrentRow(keys.index(self._key))

    def _draw_next(self) -> None:
        """Draws one picture of the list, between other events."""
        if not self._undrawn or not self.isVisible():
            self._pictured = None if self._undrawn else self._pictured
            self._idle.stop()
            return
        item = self._list.item(self._undrawn.pop(0))
        size, ratio = self._list.iconSize(), self.devicePixelRatioF()
        picture = mission_icon(self.draft.board, item.data(_KEY), size, ratio)
        with QSignalBlocker(self._list):
            item.setIcon(picture)

    def _describe_mission(self, form: DraftForm, mission: Mission) -> None:
        """Adds the rows for the chosen mission. A built-in map can only be made the usual one."""
        draft, game, key = self.draft, self.draft.game, self._key
        is_usual = key == mission_list.list_offered(game)[0]
        buttons = [
            Button(
                "Make it usual",
                partial(draft.attempt, _LIST, partial(mission_list.make_usual, game, key)),
                "New boards already start with it." if is_usual else "",
            )
        ]
        if key in game.missions:
            form.name(_MISSION_NAME, mission.name, partial(mission_list.rename_mission, game, key))
            form.text("Set-up notes", mission.notes, self._set_notes)
            buttons.append(Button("Draw it again…", partial(self.drawing_wanted.emit, key)))
            buttons.append(Button("Remove it", self._remove))
        else:
            form.note(mission.name, bold=True)
            form.note(mission.notes)
        form.buttons(buttons, columns=3)
        form.problem(_LIST)

    def _describe_objectives(self, form: DraftForm) -> None:
        """Adds how the game's objectives get onto the table, and their range."""
        draft, rules = self.draft, self.draft.game.objectives
        way = "turns" if rules.form == "markers" and rules.count[1] else rules.form
        usual = {"none", "map", "turns", draft.original.objectives.form} | {way}
        form.heading("In every mission")
        options = [(name, label) for name, label in _OBJECTIVES.items() if name in usual]
        form.choice("Objectives", options, way, self._set_objectives)
        if way == "areas":
            return
        form.length(
            "Their range", rules.range, draft.units, partial(draft.set, "objectives.range"), high=48
        )
        form.number(
            "Marker in mm", round(rules.mm), *MARKER_MM, partial(draft.set, "objectives.mm")
        )
        if way == "turns":
            form.count_range("objectives.count", rules.count, _MOST_PLACED)
            form.distance("Apart", "objectives.apart")
            form.distance("From the edges", "objectives.from_edges")
            form.switch("Outside the deployment zones", "objectives.out_of_zones")
            form.switch("They go down before the terrain", "objectives.first")

    def _set_objectives(self, way: str) -> None:
        """Changes how the game's objectives get onto the table."""
        rules = self.draft.game.objectives
        if way == "turns":
            rules = rules.but(form="markers", count=rules.count if rules.count[1] else (3, 3))
        else:
            rules = rules.but(form=way, count=(0, 0))
        self.draft.set("objectives", rules)

    def _set_notes(self, text: str) -> None:
        self.draft.put(mission_list.change_mission(self.draft.game, self._key, notes=text.strip()))

    def _remove(self) -> None:
        """Removes the chosen mission, unless the game would be left with none."""
        self.draft.refused.pop(_MISSION_NAME, None)
        self.draft.attempt(_LIST, partial(mission_list.remove_mission, self.draft.game, self._key))

    def _choose(self, item: QListWidgetItem) -> None:
        """Shows the rows of the mission that the user has moved to."""
        self._key = item.data(_KEY)
        self.draft.refused.pop(_MISSION_NAME, None)
        self.describe()

    def _tick(self, item: QListWidgetItem) -> None:
        """Offers the mission whose tick the user has changed, or stops offering it."""
        is_ticked = item.checkState() == Qt.CheckState.Checked
        self._choose(item)
        edit = partial(mission_list.set_offered, self.draft.game, self._key, is_ticked)
        self.draft.attempt(_LIST, edit)
