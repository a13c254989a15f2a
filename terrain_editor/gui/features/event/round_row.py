"""One round in the plan: its mission, where its map comes from, and its deployment."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QHBoxLayout, QWidget

from terrain_editor.files.exchange.warhammer_40k.published import (
    published_layouts,
    suits_published_layouts,
)
from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.dialogs.files import ask_for_file_to_open
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.field import TextField
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.event.answers import EACH, FILE, OPEN, PUBLISHED, ROOM, RoundAnswer
from terrain_editor.library.missions import (
    usual_missions,
)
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
        self._changed, self._answer, self._usual_deployment = changed, RoundAnswer(), ""
        self._mission = TextField(f"Mission of round {number}")
        self._mission.setPlaceholderText("Mission")
        self._mission.setMaxLength(limits.NAME)
        self._mission.textEdited.connect(lambda text: changed(self._answer.but(mission=text)))
        self._source = Chooser[str](f"Map of round {number}", self._choose_source).allow_shrinking()
        self._deployment = Chooser[str](
            f"Deployment of round {number}", lambda name: changed(self._answer.but(deployment=name))
        ).allow_shrinking()
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for widget, share in ((self._mission, 3), (self._source, 6), (self._deployment, 4)):
            row.addWidget(widget, share)

    def show_round(self, now: RoundAnswer, bare: Layout, usual_deployment: str) -> None:
        """Shows the answer `now`, with the choices that suit the game of the empty board `bare`."""
        self._answer, self._usual_deployment = now, usual_deployment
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
        maps = {name: plan.name for name, plan in usual_missions(bare).items()}
        own = {} if now.is_generated else {"": "The layout's own"}
        self._deployment.offer((own | maps).items(), now.deployment)
        self._deployment.setEnabled(now.source not in LETTERS)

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
