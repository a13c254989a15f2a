"""Adds and removes rounds, and changes their missions and maps."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from terrain_editor.events import replanning
from terrain_editor.events.changes import schedule
from terrain_editor.events.request import usual_round_deployments
from terrain_editor.gui.base.dialogs.messages import ask, show_warning
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.event.answers import EACH, ROOM, RoundAnswer
from terrain_editor.gui.features.event.changes.maps import lay_out
from terrain_editor.gui.features.event.changes.round_dialogs import MissionDialog, RoundMapDialog
from terrain_editor.gui.features.event.document import EventDocument
from terrain_editor.model import Event, Layout
from terrain_editor.model.event import LETTERS


class RoundChanges:
    """Makes the organiser's changes to an event's rounds. One that cannot be made raises `TerrainError`."""

    def __init__(
        self,
        window: QWidget,
        editor: Editor,
        document: EventDocument,
        read_open_board: Callable[[], Layout],
    ) -> None:
        """`read_open_board` returns the editor's board, which a round may take as its map."""
        self._window, self._editor, self._document = window, editor, document
        self._read_open_board = read_open_board

    def add(self) -> bool:
        """Asks for a new last round's mission and map, and lays it out. Returns whether it did."""
        event = self._document.current
        schedule.check_room_to_grow(event, rounds=1)
        index = len(event.rounds)
        if changed := self._lay_out_round(index, _suggest_next_round(event)):
            self._document.add_round(changed)
        return changed is not None

    def remove(self, index: int) -> None:
        """Takes the round at `index` out of the event, if the user confirms it."""
        event = self._document.current
        changed = schedule.without_round(event, index)
        locked = " It has locked boards." if schedule.list_locked_tables(event, index) else ""
        later = " The later rounds move up." if index < len(changed.rounds) else ""
        question = f"Remove round {index + 1}?{locked}{later}"
        if ask(self._window, question, ("Remove it", "Cancel")) == "Remove it":
            self._document.remove_round(index, changed)

    def change_map(self, index: int) -> None:
        """Asks where the map of the round at `index` is to come from, and lays the round out again."""
        event = self._document.current
        if len(schedule.list_locked_tables(event, index)) == len(event.tables):
            show_warning(self._window, "This round's boards are locked. Unlock them first.")
            return
        played = event.rounds[index]
        own = event.tables[0].boards[index].layout.deployment
        answer = RoundAnswer(
            mission=played.mission,
            deployment="" if played.letters else own or _find_fresh_mission(event),
            source=played.letters or (ROOM if played.is_shared else EACH),
        )
        if changed := self._lay_out_round(index, answer):
            self._document.edit("change a round's map", changed)

    def change_mission(self, index: int) -> None:
        """Asks for the mission of the round at `index`, its printed name and its time, and applies them."""
        event = self._document.current
        dialog = MissionDialog(self._window, self._editor, event, index)
        if not (answer := dialog.ask(_list_other_missions(event, index))):
            return
        changed: Event | None = event
        if answer.deployment:
            job = partial(replanning.change_mission, event, index, answer.deployment)
            changed = lay_out(self._window, job)
        if changed:
            named = changed.rounds[index].but(mission=answer.name, time=answer.time)
            self._document.edit("change a mission", schedule.with_round(changed, index, named))

    def _lay_out_round(self, index: int, answer: RoundAnswer) -> Event | None:
        """Lets the user change `answer`, and returns the event with that round at `index`, unless cancelled."""
        event = self._document.current
        dialog = RoundMapDialog(self._window, self._editor, event, index, answer)
        usual, taken = _find_fresh_mission(event), _list_other_missions(event, index)
        if asked := dialog.ask(self._read_open_board(), usual, taken):
            return lay_out(self._window, partial(replanning.lay_out_round, event, index, asked))
        return None


def _suggest_next_round(event: Event) -> RoundAnswer:
    """Returns a round of the same sort as the event's last, with a mission or a letter that is fresh."""
    last, played = event.rounds[-1], [round_.letters for round_ in event.rounds]
    if last.letters:
        alike = (letters for letters in LETTERS if len(letters) == len(last.letters))
        return RoundAnswer(source=min(alike, key=played.count))
    return RoundAnswer(
        deployment=_find_fresh_mission(event), source=ROOM if last.is_shared else EACH
    )


def _list_other_missions(event: Event, index: int) -> list[str]:
    """Returns the keys of the missions of all the rounds but that at `index`."""
    boards = event.tables[0].boards
    return [board.layout.deployment for other, board in enumerate(boards) if other != index]


def _find_fresh_mission(event: Event) -> str:
    """Returns the key of the first of the game's usual missions that the event plays least."""
    played = _list_other_missions(event, len(event.rounds))
    return min(usual_round_deployments(replanning.rules_of(event)), key=played.count)
