"""What an organiser can do to one board or table of a planned event."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from terrain_editor.events.changes.boards import make_map_fair, reroll_map, with_lock
from terrain_editor.events.changes.missing_piece import piece_removal_job, spare_for, with_spare
from terrain_editor.events.room_maps import RoomMap
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.dialogs.messages import ask, show_warning
from terrain_editor.gui.base.dialogs.progress import run_with_progress
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.features.event.document import EventDocument
from terrain_editor.model import Build, Event, EventTable, Piece
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import shorten
from terrain_editor.rules.play.dice import new_seed
from terrain_editor.search.workers import Job

BY_DISPOSITIONS = "In this round the players' dispositions choose among the published layouts."


class EventChanges:
    """Makes the organiser's changes to an event. Each asks for what it needs, and is one undo step."""

    def __init__(self, window: QWidget, document: EventDocument) -> None:
        self._window, self._document = window, document

    def toggle_lock(self, build: Build) -> None:
        """Locks a board against being laid out again, or unlocks it."""
        event, room_map = self._document.current, RoomMap((build,))
        self._document.edit("lock", with_lock(event, room_map, not build.board.locked))

    def roll_again(self, build: Build) -> None:
        """Lays a board out anew from another seed, if it may be changed."""
        if self._may_change(build):
            job = partial(reroll_map, self._document.current, RoomMap((build,)), new_seed())
            self._replan("roll again", job)

    def make_fair(self, build: Build) -> None:
        """Moves a board's pieces to make it fair, if it may be changed."""
        if self._may_change(build):
            self._replan(
                "make fair", partial(make_map_fair, self._document.current, RoomMap((build,)))
            )

    def name_mission(self, build: Build) -> None:
        """Asks for the mission of this board's round, and records it."""
        event, index = self._document.current, build.round
        field = QLineEdit(event.rounds[index].mission, maxLength=limits.NAME)
        dialog = FormDialog(self._window, "Mission")
        dialog.add(f"Mission of round {index + 1}", field)
        if (mission := dialog.run_until_valid(field.text)) is not None:
            rounds = list(event.rounds)
            rounds[index] = rounds[index].but(mission=mission.strip())
            self._document.edit("name a mission", event.but(rounds=tuple(rounds)))

    def drop_piece(self, build: Build) -> None:
        """Asks which of a table's pieces is missing, and uses a spare for it or lays the table out
        without it.
        """
        event, table = self._document.current, self._ask_which_table(build, "Piece missing")
        if not table or not (piece := self._ask_which_piece(table, build.round)):
            return
        answer = "Do without"
        if spare := spare_for(event, table, piece):
            box = f", in the box {shorten(spare.box)}" if spare.box else ""
            text = f"There is a spare that fits: {shorten(spare.name)}{box}."
            answer = ask(self._window, text, ("Use the spare", "Do without", "Cancel"))
        if spare and answer == "Use the spare":
            self._document.edit("use a spare", with_spare(event, table, piece, spare))
        elif answer == "Do without":
            self._replan("drop a piece", piece_removal_job(event, table, piece))

    def drop_table(self, build: Build) -> None:
        """Takes a table that has this board out of the event, if the user confirms it and it is not
        the last.
        """
        event = self._document.current
        if not (table := self._ask_which_table(build, "Table drops out")):
            return
        others = tuple(other for other in event.tables if other is not table)
        question = f"Take table {table.number} out of the event? Its terrain becomes spare."
        if not others:
            show_warning(self._window, "That is the last table.")
        elif ask(self._window, question, ("Take it out", "Cancel")) == "Take it out":
            self._document.edit("drop a table", event.but(tables=others))

    def _may_change(self, build: Build) -> bool:
        """Returns whether a board may be laid out again, and if not, tells the user why."""
        if self._document.current.rounds[build.round].letters:
            show_warning(self._window, BY_DISPOSITIONS)
            return False
        if build.board.locked:
            show_warning(self._window, "That board is locked.")
        return not build.board.locked

    def _ask_which_table(self, build: Build, title: str) -> EventTable | None:
        """Returns the table that has this board. If several do, it asks which, and returns `None`
        on Cancel.
        """
        tables = {table.number: table for table in build.tables}
        if len(tables) == 1:
            return build.tables[0]
        chooser = Chooser[int]("Table").offer(
            [(number, f"Table {number}") for number in tables], min(tables)
        )
        dialog = FormDialog(self._window, title)
        dialog.add("Which table", chooser)
        return dialog.run_until_valid(lambda: tables[chooser.value])

    def _ask_which_piece(self, table: EventTable, index: int) -> Piece | None:
        """Asks which piece of a table's board for the round at `index` is missing. Returns it, or `None`."""
        pieces = {piece.label: piece for piece in table.boards[index].layout.terrain}
        if not pieces:
            show_warning(self._window, "That table has no terrain.")
            return None
        chooser = Chooser[str]("Piece").offer(
            [(label, label) for label in pieces], next(iter(pieces))
        )
        dialog = FormDialog(self._window, "Piece missing")
        dialog.add(f"Missing from table {table.number}", chooser)
        return dialog.run_until_valid(lambda: pieces[chooser.value])

    def _replan(self, text: str, job: Job[Event]) -> None:
        """Runs `job` in a worker, and takes the event that it returns as an undo step named `text`."""
        if events := run_with_progress(self._window, "Laying that out again…", [job]):
            self._document.edit(text, events[0])
