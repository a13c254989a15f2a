"""The dialogs that ask for a round's mission and time, and for where its map comes from."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtWidgets import QLineEdit, QWidget

from terrain_editor.events.changes.schedule import list_locked_tables
from terrain_editor.events.replanning import prepare_for_maps, rules_of
from terrain_editor.events.request import RoundRequest
from terrain_editor.events.room_maps import list_room_maps
from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.base.widgets.mission_button import MissionButton
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.event.answers import RoundAnswer
from terrain_editor.gui.features.event.changes.maps import BY_DISPOSITIONS
from terrain_editor.gui.features.event.round_row import RoundRow
from terrain_editor.library.missions.known import has_missions, mission_noun
from terrain_editor.model import Event, Layout
from terrain_editor.model.base import limits
from terrain_editor.model.event import tables_text

_TERRAIN_STAYS = "With another mission, the terrain moves only where the mission's rules need it."


class MissionAnswer(NamedTuple):
    """What the organiser has said of a round's mission."""

    deployment: str
    """The key of the new mission, or "" if it stays."""
    name: str
    time: str


class MissionDialog(FormDialog):
    """Asks for a round's mission by its picture, for the name to print, and for the round's time."""

    def __init__(self, parent: QWidget, editor: Editor, event: Event, index: int) -> None:
        """Builds the form for the round at `index`. A mission that cannot change is greyed out."""
        super().__init__(parent, f"Round {index + 1}")
        played = event.rounds[index]
        self._choose_mission = editor.hook(hooks.CHOOSE_MISSION)
        self._before = self._board = list_room_maps(event, index)[0].layout
        self._taken: Collection[str] = ()
        self._button = MissionButton(lines=3)
        self._button.show_mission(self._board, "The layout's own")
        self._button.clicked.connect(self._pick)
        self._name = QLineEdit(played.mission, maxLength=limits.NAME)
        self._name.setPlaceholderText("As above")
        self._time = _make_time_field(played.time)
        self.add(mission_noun(self._board), self._button)
        self.add("Printed name", self._name)
        self.add("Time", self._time)
        self._button.setEnabled(not played.letters)
        note = f"{_TERRAIN_STAYS} {_describe_locks(event, index)}".strip()
        self.form.addRow(PlainLabel(BY_DISPOSITIONS if played.letters else note))

    def ask(self, taken: Collection[str]) -> MissionAnswer | None:
        """Shows the dialog, and returns the answer unless cancelled. A roll avoids the missions `taken`."""
        self._taken = taken
        return self.run_until_valid(self._read)

    def _read(self) -> MissionAnswer:
        key = "" if self._board.deployment == self._before.deployment else self._board.deployment
        return MissionAnswer(key, self._name.text().strip(), self._time.text().strip())

    def _pick(self) -> None:
        """Lets the organiser pick a mission by its picture. The name of the old one is dropped."""
        key = self._choose_mission(self, self._board, self._taken)
        if key and key != self._board.deployment:
            self._board = self._board.but(deployment=key)
            self._button.show_mission(self._board, "")
            if has_missions(self._board) and not self._name.isModified():
                self._name.clear()


class RoundMapDialog(FormDialog):
    """Asks where a round's map is to come from, as the plan does. For a new round it asks the time too."""

    def __init__(
        self, parent: QWidget, editor: Editor, event: Event, index: int, answer: RoundAnswer
    ) -> None:
        """Builds the form for the round at `index`, which is new if that is past the last."""
        is_new = index == len(event.rounds)
        title = f"Add round {index + 1}" if is_new else f"Another map for round {index + 1}"
        super().__init__(parent, title, "Lay it out")
        self._event, self._answer, self._usual = event, answer, answer.deployment
        self._taken: Collection[str] = ()
        self._bare = rules_of(event).but(table=event.tables[0].size)
        self._row = RoundRow(editor, index + 1, self._show_answer)
        self._time = _make_time_field("" if is_new else event.rounds[index].time)
        self.form.addRow(f"Round {index + 1}", self._row)
        if is_new:
            self.add("Time", self._time)
        else:
            note = "This replaces the round's map, with any edits. Undo brings it back."
            self.form.addRow(PlainLabel(f"{note} {_describe_locks(event, index)}".strip()))
        self.setMinimumWidth(88 * self.fontMetrics().horizontalAdvance("0"))

    def ask(self, open_board: Layout, usual: str, taken: Collection[str]) -> RoundRequest | None:
        """Shows the dialog, and returns what the planner needs, unless cancelled.

        A new map gets the mission `usual` if it has none, and a roll avoids those that are `taken`.
        """
        self._usual, self._taken = self._usual or usual, taken
        self._show_answer(self._answer)

        def read() -> RoundRequest:
            asked = self._answer.request(open_board)
            if asked.maps:  # A refusal shows here, where another map can be chosen.
                prepare_for_maps(self._event, asked.maps)
            return replace(asked, round=asked.round.but(time=self._time.text().strip()))

        return self.run_until_valid(read)

    def _show_answer(self, answer: RoundAnswer) -> None:
        self._answer = answer
        self.show_problem("")
        self._row.show_round(answer, self._bare, self._usual, self._taken)


def _make_time_field(time: str) -> QLineEdit:
    return QLineEdit(time, maxLength=limits.NAME, placeholderText="Such as 10:00–12:30")


def _describe_locks(event: Event, index: int) -> str:
    """Returns a sentence that names the tables whose boards in a round are locked, if there are any."""
    locked = list_locked_tables(event, index)
    return f"Locked boards keep their terrain: {tables_text(locked)}." if locked else ""
