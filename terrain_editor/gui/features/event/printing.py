"""Asks which parts of an event's pack to print, and saves its page for phones."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from terrain_editor.files.disk import write_atomically
from terrain_editor.gui.base.dialogs.files import ask_for_file_to_save
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.dialogs.messages import show_warning
from terrain_editor.gui.base.dialogs.preview import PreviewDialog
from terrain_editor.gui.base.dialogs.progress import run_with_progress
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.features.event.document import EventDocument
from terrain_editor.model import Event, TerrainError
from terrain_editor.model.base.english import shorten
from terrain_editor.sheets.event.contents import (
    SECTIONS,
    PackContents,
    count_open_errors,
    normalise_web_address,
)
from terrain_editor.sheets.event.pack import pack_sections
from terrain_editor.sheets.export.pdfs import paper_named
from terrain_editor.sheets.phone import event_page

_LINK = (
    "If you will put the page for phones on the web, give its address. Cards then get a QR code."
)


def print_pack(window: QWidget, document: EventDocument) -> None:
    """Asks which tables, rounds and sections of the event's pack to print, and opens their preview."""
    event = document.current
    builds = [build for index in range(len(event.rounds)) for build in event.builds(index)]
    tables = _make_number_chooser("Table", [table.number for table in event.tables])
    rounds = _make_number_chooser("Round", [index + 1 for index in range(len(event.rounds))])
    sections = {name: QCheckBox(title) for name, title in SECTIONS.items()}
    every_table = QCheckBox("A copy of a shared sheet for each table")
    link = QLineEdit(event.link, placeholderText="club.example/tournament.html")
    dialog = FormDialog(window, "Print the pack", "Preview")
    dialog.add("Tables", tables)
    dialog.add("Rounds", rounds)
    for name, box in sections.items():
        box.setChecked(True)
        dialog.form.addRow("Sections" if name == "overview" else "", box)
    if any(build.tables[1:] for build in builds):
        dialog.form.addRow("Copies", every_table)
    dialog.form.addRow(PlainLabel(_LINK))
    dialog.add("Address", link)
    sections["cards"].toggled.connect(link.setEnabled)
    illegal = (
        f"{build.where.lower()}, round {build.round + 1}"
        for build in builds
        if count_open_errors(build.board)
    )
    if named := "; ".join(illegal):
        dialog.show_problem(f"These boards break the rules: {shorten(named, 200)}.")

    def read() -> tuple[Event, PackContents]:
        """Returns the event with its web link and what to print, or raises if there is nothing to print."""
        ticked = tuple(name for name, box in sections.items() if box.isChecked())
        wanted = PackContents(ticked, tables.value, rounds.value, every_table.isChecked())
        linked = event.but(link=normalise_web_address(link.text()))
        # Making the first section raises if there is none.
        next(pack_sections(linked, paper_named(None), wanted))
        return linked, wanted

    if answer := dialog.run_until_valid(read):
        linked, wanted = answer
        if linked.link != event.link:
            document.edit("change the address", linked)
        PreviewDialog(
            window, document.file_stem, lambda paper: pack_sections(linked, paper, wanted)
        ).run()


def save_phone_page(window: QWidget, document: EventDocument) -> None:
    """Asks for a file, and writes the event's web page for phones to it."""
    path = ask_for_file_to_save(
        window, "Save the page for phones", document.file_stem, {"html": "Web page"}
    )
    job = partial(event_page, document.current)
    if path and (pages := run_with_progress(window, "Making the page…", [job])):
        try:
            write_atomically(path, pages[0])
        except TerrainError as error:
            show_warning(window, str(error))
        else:
            document.remarked.emit(f"Saved {path.name}. Send it to people, or put it on the web.")


def _make_number_chooser(noun: str, numbers: list[int]) -> Chooser[int | None]:
    """Returns a chooser of one of these numbered tables or rounds, or of all, whose value is `None`."""
    options = [(number, f"{noun} {number}") for number in numbers]
    return Chooser[int | None](f"{noun}s").offer([(None, f"All {noun.lower()}s"), *options], None)
