"""Asks which parts of an event's pack to print, and saves its page for phones and its pictures."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from terrain_editor.events.room_maps import list_room_maps
from terrain_editor.files.disk import write_atomically
from terrain_editor.gui.base.dialogs.files import (
    ask_for_file_to_save,
    ask_for_folder,
    describe_place,
)
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.dialogs.preview import PreviewDialog
from terrain_editor.gui.base.dialogs.progress import (
    run_with_progress,
    show_progress,
    warn_of_failure,
)
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.corner_chooser import (
    MEASURE_FROM,
    last_corner,
    make_corner_chooser,
)
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.features.event.document import EventDocument
from terrain_editor.model import Corner, Event, TerrainError
from terrain_editor.model.base.english import shorten
from terrain_editor.model.base.work import counted
from terrain_editor.sheets.event.contents import (
    SECTIONS,
    SECTIONS_WITH_READINGS,
    PackContents,
    count_open_errors,
    normalise_web_address,
)
from terrain_editor.sheets.event.pack import pack_sections
from terrain_editor.sheets.export.round_pictures import draw_round_pictures, write_round_pictures
from terrain_editor.sheets.phone import event_page

_READERS = {"overview": "For you", "sheets": "For volunteers", "booklet": "For players"}
_LINK = (
    "If you will put the page for phones on the web, give its address. Cards then get a QR code."
)


def print_pack(window: QWidget, document: EventDocument) -> None:
    """Asks which tables, rounds and sections of the event's pack to print, and opens their preview."""
    event = document.current
    builds = [build for index in range(len(event.rounds)) for build in event.builds(index)]
    with show_progress(window, "Checking the boards…"):
        illegal = [
            f"{build.where.lower()}, round {build.round + 1}"
            for build in counted(builds, "Board")
            if count_open_errors(build.board)
        ]
    tables = _make_number_chooser("Table", [table.number for table in event.tables])
    rounds = _make_number_chooser("Round", [index + 1 for index in range(len(event.rounds))])
    sections = {name: QCheckBox(title) for name, title in SECTIONS.items()}
    every_table = QCheckBox("A sheet for each table, with its own pieces")
    corner = make_corner_chooser()
    link = QLineEdit(event.link, placeholderText="club.example/tournament.html")
    dialog = FormDialog(window, "Print the pack", "Preview")
    dialog.add("Tables", tables)
    dialog.add("Rounds", rounds)
    for name, box in sections.items():
        box.setChecked(True)
        dialog.form.addRow(_READERS.get(name, ""), box)
    maps = (one for index in range(len(event.rounds)) for one in list_room_maps(event, index))
    if any(one.tables[1:] and not event.rounds[one.round].letters for one in maps):
        dialog.form.addRow("Copies", every_table)
    dialog.add(MEASURE_FROM, corner)
    dialog.form.addRow(PlainLabel(_LINK))
    dialog.add("Address", link)

    def offer_what_applies() -> None:
        """Greys out whatever the chosen tables, rounds and sections leave no use for."""
        sections["overview"].setEnabled(tables.value is None and rounds.value is None)
        sections["packing"].setEnabled(rounds.value is None)
        sections["moves"].setEnabled(len(event.rounds) > 1 and rounds.value != 1)
        has_sheets = sections["sheets"].isChecked() or sections["moves"].isChecked()
        every_table.setEnabled(has_sheets and tables.value is None)
        corner.setEnabled(any(sections[name].isChecked() for name in SECTIONS_WITH_READINGS))
        link.setEnabled(sections["cards"].isChecked())

    for chooser in (tables, rounds):
        chooser.currentIndexChanged.connect(offer_what_applies)
    for box in sections.values():
        box.toggled.connect(offer_what_applies)
    offer_what_applies()
    if named := "; ".join(illegal):
        dialog.show_problem(f"These boards break the rules: {shorten(named, 200)}.")

    def read() -> tuple[Event, PreviewDialog]:
        """Returns the event with its web link, and the preview, or raises if there is nothing to print."""
        ticked = tuple(name for name, box in sections.items() if box.isChecked())
        wanted = PackContents(ticked, tables.value, rounds.value, every_table.isChecked())
        linked = event.but(link=normalise_web_address(link.text()))
        printed = linked.measured_from(last_corner())
        preview = PreviewDialog(
            window, document.file_stem, lambda paper: pack_sections(printed, paper, wanted)
        )
        try:
            preview.prepare()
        except TerrainError:
            preview.deleteLater()
            raise
        return linked, preview

    if answer := dialog.run_until_valid(read):
        linked, preview = answer
        if linked.link != event.link:
            document.edit("change the address", linked)
        if outcome := preview.run():
            document.remarked.emit(outcome)


def save_phone_page(window: QWidget, document: EventDocument) -> None:
    """Asks for a file, and writes the event's web page for phones to it."""
    path = ask_for_file_to_save(
        window, "Save the page for phones", document.file_stem, {"html": "Web page"}
    )
    corner = last_corner()
    job = partial(event_page, document.current.measured_from(corner))
    if path and (pages := run_with_progress(window, "Making the page…", [job])):
        with warn_of_failure(window):
            write_atomically(path, pages[0])
            told = f"Saved {describe_place(path)}. Send it to people, or put it on the web."
            document.remarked.emit(told + _mention_corner(corner))


def save_round_pictures(window: QWidget, document: EventDocument) -> None:
    """Asks for a folder, and writes each round's map to it as a picture for a chat."""
    if not (folder := ask_for_folder(window, "Choose a folder for the pictures")):
        return
    corner = last_corner()
    job = partial(
        draw_round_pictures, document.current.measured_from(corner), folder, PackContents()
    )
    if drawn := run_with_progress(window, "Drawing the maps…", [job]):
        with warn_of_failure(window):
            with show_progress(window, "Saving the pictures…", can_cancel=False):
                told = write_round_pictures(document.current, folder, drawn[0])
            document.remarked.emit(told + _mention_corner(corner))


def _mention_corner(corner: Corner | None) -> str:
    """Returns a sentence to add to a remark, if a file that asks no questions is measured from a corner."""
    return f" Measured from the {corner} corner; Print the pack can change that." if corner else ""


def _make_number_chooser(noun: str, numbers: list[int]) -> Chooser[int | None]:
    """Returns a chooser of one of these numbered tables or rounds, or of all, whose value is `None`."""
    options = [(number, f"{noun} {number}") for number in numbers]
    return Chooser[int | None](f"{noun}s").offer([(None, f"All {noun.lower()}s"), *options], None)
