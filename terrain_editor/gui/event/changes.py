"""What an organiser can do to one board or table of a planned event."""

from functools import partial

from PySide6.QtWidgets import QWidget

from terrain_editor.gui.dialogs.form import FormDialog
from terrain_editor.gui.dialogs.messages import ask, tell
from terrain_editor.gui.dialogs.progress import wait_for
from terrain_editor.gui.event.document import EventDocument
from terrain_editor.gui.widgets.chooser import Chooser
from terrain_editor.model.event import Event, EventTable
from terrain_editor.model.piece import Piece
from terrain_editor.model.wording import shortened
from terrain_editor.planning import late_changes
from terrain_editor.planning.workers import Job
from terrain_editor.rules.dice import new_seed


class Changes:
    """Each takes a table and a round's index, and is one undo step."""

    def __init__(self, window: QWidget, document: EventDocument) -> None:
        self._window, self._document = window, document

    def toggle_lock(self, table: EventTable, index: int) -> None:
        board = table.boards[index]
        changed = table.with_board(index, board.but(locked=not board.locked))
        self._document.edit("lock", self._document.current.with_table(changed))

    def roll_again(self, table: EventTable, index: int) -> None:
        if table.boards[index].locked:
            tell(self._window, "That board is locked.")
        else:
            job = partial(late_changes.rolled_again, table, index, new_seed())
            self._replan("roll again", self._document.current, job)

    def drop_piece(self, table: EventTable, index: int) -> None:
        event = self._document.current
        if not (piece := self._missing_piece(table, index)):
            return
        answer = "Do without"
        if spare := late_changes.spare_for(event, table, piece):
            box = f", in the box {shortened(spare.box)}" if spare.box else ""
            text = f"There is a spare that fits: {shortened(spare.name)}{box}."
            answer = ask(self._window, text, ("Use the spare", "Do without", "Cancel"))
        if spare and answer == "Use the spare":
            self._document.edit("use a spare", late_changes.with_spare(event, table, piece, spare))
        elif answer == "Do without":
            self._replan("drop a piece", *late_changes.without_piece(event, table, piece))

    def drop_table(self, table: EventTable, _: int) -> None:
        event = self._document.current
        others = tuple(each for each in event.tables if each is not table)
        question = f"Take table {table.number} out of the event? Its terrain becomes spare."
        if not others:
            tell(self._window, "That is the last table.")
        elif ask(self._window, question, ("Take it out", "Cancel")) == "Take it out":
            self._document.edit("drop a table", event.but(tables=others))

    def _missing_piece(self, table: EventTable, index: int) -> Piece | None:
        pieces = {piece.label: piece for piece in table.boards[index].layout.terrain}
        if not pieces:
            tell(self._window, "That table has no terrain.")
            return None
        chooser = Chooser[str]("Piece").offer([(each, each) for each in pieces], next(iter(pieces)))
        dialog = FormDialog(self._window, "Piece missing")
        dialog.add(f"Missing from table {table.number}", chooser)
        return dialog.answer(lambda: pieces[chooser.value])

    def _replan(self, text: str, event: Event, job: Job[EventTable]) -> None:
        if tables := wait_for(self._window, "Planning that table again…", [job]):
            self._document.edit(text, event.with_table(tables[0]))
