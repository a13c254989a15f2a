"""Asks which part of an event's pack to print, and shows it."""

from PySide6.QtWidgets import QWidget

from terrain_editor.gui.dialogs.form import FormDialog
from terrain_editor.gui.dialogs.preview import PreviewDialog
from terrain_editor.gui.event.document import EventDocument
from terrain_editor.gui.widgets.chooser import Chooser
from terrain_editor.model.wording import shortened
from terrain_editor.sheets.pack import errors_on, pack


def print_pack(window: QWidget, document: EventDocument) -> None:
    event = document.current
    tables = _all_or_one("Table", [table.number for table in event.tables])
    rounds = _all_or_one("Round", [index + 1 for index in range(len(event.rounds))])
    dialog = FormDialog(window, "Print the pack", "Preview")
    dialog.add("Tables", tables)
    dialog.add("Rounds", rounds)
    illegal = "; ".join(
        f"table {table.number}, round {index + 1}"
        for table, index, board in event.boards()
        if errors_on(board)
    )
    if illegal:
        dialog.complain(f"These boards break the rules: {shortened(illegal, 200)}.")
    if part := dialog.answer(lambda: (tables.value, rounds.value)):
        PreviewDialog(window, document.file_stem, lambda paper: pack(event, paper, *part)).run()


def _all_or_one(noun: str, numbers: list[int]) -> Chooser[int | None]:
    each = [(number, f"{noun} {number}") for number in numbers]
    return Chooser[int | None](f"{noun}s").offer([(None, f"All {noun.lower()}s"), *each], None)
