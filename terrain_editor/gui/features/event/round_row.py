"""One round in the plan: its mission, where its map comes from, and its deployment."""

from collections.abc import Callable, Collection
from pathlib import Path

from PySide6.QtWidgets import QHBoxLayout, QToolButton, QWidget

from terrain_editor.files.exchange.warhammer_40k.published import (
    published_layouts,
    suits_published_layouts,
)
from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.dialogs.files import ask_for_file_to_open
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.field import TextField
from terrain_editor.gui.base.widgets.mission_button import MissionButton
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.event.answers import EACH, FILE, OPEN, PUBLISHED, ROOM, RoundAnswer
from terrain_editor.library.missions.known import has_missions, mission_noun
from terrain_editor.model import Layout
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import join_words, shorten
from terrain_editor.model.event import LETTERS

_LAYOUTS = "Layouts (*.terrain *.json *.geojson *.png)"


class RoundRow(QWidget):
    """The fields for the round with this `number`. Each change passes the new answer to `changed`."""

    def __init__(
        self, editor: Editor, number: int, changed: Callable[[RoundAnswer], object]
    ) -> None:
        """Builds one round's fields for mission, map and deployment, which report edits to `changed`."""
        super().__init__()
        self._choose_published = editor.hook(hooks.CHOOSE_PUBLISHED_LAYOUT)
        self._choose_mission = editor.hook(hooks.CHOOSE_MISSION)
        self._number, self._board = number, Layout()
        self._taken: Collection[str] = ()
        self._changed, self._answer, self._usual_deployment = changed, RoundAnswer(), ""
        self._mission = TextField(f"Mission of round {number}")
        self._mission.setPlaceholderText("Mission")
        self._mission.setMaxLength(limits.NAME)
        self._mission.textEdited.connect(lambda text: changed(self._answer.but(mission=text)))
        self._source = Chooser[str](f"Map of round {number}", self._choose_source).allow_shrinking()
        self._deployment = MissionButton()
        self._deployment.clicked.connect(self._choose_deployment)
        self._own = QToolButton()
        self._own.setIcon(icon("close"))
        self._own.setAccessibleName(f"The layout's own zones in round {number}")
        self._own.setToolTip("Keep the layout's own zones")
        self._own.clicked.connect(lambda: changed(self._answer.but(deployment="")))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for widget, share in (
            (self._mission, 3),
            (self._deployment, 5),
            (self._own, 0),
            (self._source, 6),
        ):
            row.addWidget(widget, share)

    def show_round(
        self, now: RoundAnswer, bare: Layout, usual_deployment: str, taken: Collection[str]
    ) -> None:
        """Shows the answer `now`, with the choices that suit the game of the empty board `bare`.

        A roll for its mission passes over those that other rounds have `taken`.
        """
        self._answer, self._usual_deployment, self._taken = now, usual_deployment, taken
        self._board = bare.but(deployment=now.deployment)
        self._mission.setVisible(bool(now.mission) or not has_missions(bare))
        if self._mission.text() != now.mission:
            self._mission.setText(now.mission)
        sources = {ROOM: "One new map for the room", EACH: "A new map for each table"}
        if suits_published_layouts(bare):
            sources[PUBLISHED] = "A published layout…"
            sources |= {
                letters: f"Layout {join_words(letters, 'or')}, by dispositions"
                for letters in LETTERS
            }
        sources |= {FILE: "A file…", OPEN: "The open board"}
        if now.which:
            names = {
                entry.id: entry.name for entry in published_layouts() if now.source == PUBLISHED
            }
            sources = {"": shorten(names.get(now.which, Path(now.which).name), 60), **sources}
        self._source.offer(sources.items(), "" if now.which else now.source)
        self._deployment.setAccessibleName(f"{mission_noun(bare)} of round {self._number}")
        self._deployment.show_mission(self._board, "The layout's own")
        self._own.setVisible(bool(now.deployment) and not now.is_generated)
        self._deployment.setEnabled(now.source not in LETTERS)

    def _choose_deployment(self) -> None:
        """Lets the organiser pick the round's mission by its picture, or roll for it."""
        if key := self._choose_mission(self, self._board, self._taken):
            self._changed(self._answer.but(deployment=key))

    def _choose_source(self, source: str) -> None:
        """Sets where the round's map comes from, and asks which file or published layout if it needs one."""
        now, which = self._answer, ""
        if source == PUBLISHED:
            which = self._choose_published(self) or ""
        elif source == FILE:
            which = str(ask_for_file_to_open(self, "This round's map", _LAYOUTS) or "")
        if source and (which or source not in (PUBLISHED, FILE)):
            now = now.but(source=source, which=which)
            now = now.but(
                deployment=(now.deployment or self._usual_deployment) if now.is_generated else ""
            )
        self._changed(now)
