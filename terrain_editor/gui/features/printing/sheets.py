"""The dialogs that print one board's setup sheet or plans, and that export it."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from terrain_editor.analysis.overlays import Overlay
from terrain_editor.drawing.images.photos import jpeg_bytes
from terrain_editor.files.disk import refuse_to_overwrite_inputs, write_atomically
from terrain_editor.gui.base.dialogs.files import ask_for_file_to_save
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.dialogs.preview import PreviewDialog, make_paper_chooser
from terrain_editor.gui.base.dialogs.progress import show_progress
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.corner_chooser import MEASURE_FROM, make_corner_chooser
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.model import Kind, Layout
from terrain_editor.sheets.export.formats import (
    LAYOUT_FILE,
    ExportFormat,
    find_format,
    format_names,
    formats_for_dialog,
    without_decorations,
)
from terrain_editor.sheets.export.options import ExportOptions, OptionName
from terrain_editor.sheets.measurements import SheetKind, default_sheet_kind
from terrain_editor.sheets.pages.plan import step_pages
from terrain_editor.sheets.pages.setup_sheet import setup_sheet
from terrain_editor.sheets.paper.printing import Paper, Section

_SHEETS: dict[SheetKind, str] = {"quick": "Quick, for tonight", "exact": "Exact, for a tournament"}


class _SheetFields:
    """The fields that say what goes on a setup sheet, which Print and Export both show."""

    def __init__(self, layout: Layout, overlay: Overlay | None, view: QImage | None) -> None:
        """Builds the chooser of sheet, and a check box for each extra that there is to print."""
        self._overlay, self._view = overlay, jpeg_bytes(view) if view else b""
        self.sheet = Chooser[SheetKind]("Sheet").offer(_SHEETS.items(), default_sheet_kind(layout))
        self.sheet.setToolTip(
            "Quick: each piece by its centre, to the inch, turned by eye.\n"
            "Exact: each by a corner, with a third measurement for its angle."
        )
        self.boxes: dict[OptionName, QCheckBox] = {}
        if layout.of_kind(Kind.DECORATION):
            scenery = self.boxes["scenery"] = QCheckBox("With scenery")
            scenery.setChecked(QSettings().value("print-scenery") != "off")
            scenery.clicked.connect(
                lambda is_on: QSettings().setValue("print-scenery", "on" if is_on else "off")
            )
        if layout.progress.log:
            self.boxes["log"] = QCheckBox("With the log")
        if overlay is not None:
            self.boxes["overlay"] = QCheckBox("With the overlay")
            # An overlay may be worked out from where the models stand, and so give a plan away.
            self.boxes["overlay"].setChecked(not layout.models)
        if view:
            self.boxes["view"] = QCheckBox("With the 3D view")

    @property
    def options(self) -> ExportOptions:
        """Returns the options as the fields now stand."""
        ticked = {option for option, box in self.boxes.items() if box.isChecked()}
        return ExportOptions(
            sheet=self.sheet.value,
            scenery="scenery" in ticked,
            log="log" in ticked,
            overlay=self._overlay if "overlay" in ticked else None,
            view=self._view if "view" in ticked else b"",
        )


def preview_sheet(
    parent: QWidget, layout: Layout, overlay: Overlay | None, view: QImage | None, name: str
) -> str:
    """Shows the board's setup sheet, to be printed or saved as `name`. Returns where it went."""
    fields, corner = _SheetFields(layout, overlay, view), make_corner_chooser()

    def make_pages(paper: Paper) -> list[Section]:
        shown = layout if fields.options.scenery else without_decorations(layout)
        return [setup_sheet(shown.but(measured_from=corner.value), paper, fields.options)]

    dialog = PreviewDialog(parent, name, make_pages, [fields.sheet, corner, *fields.boxes.values()])
    for chooser in (fields.sheet, corner):
        chooser.activated.connect(dialog.refresh)
    for box in fields.boxes.values():
        box.toggled.connect(dialog.refresh)
    return dialog.run()


def preview_plan(parent: QWidget, layout: Layout, overlay: Overlay | None, name: str) -> str:
    """Shows the pages of one plan or of all, to be printed or saved. Returns where they went."""
    every, shaded = QCheckBox("Every plan"), QCheckBox("With the overlay")
    corner = make_corner_chooser()
    boxes = [box for box, applies in ((every, len(layout.plans) > 1), (shaded, overlay)) if applies]

    def make_pages(paper: Paper) -> list[Section]:
        indices = range(len(layout.plans)) if every.isChecked() else layout.showing[:1]
        shown = overlay if shaded.isChecked() else None
        measured = layout.but(measured_from=corner.value)
        return [page for index in indices for page in step_pages(measured, index, paper, shown)]

    dialog = PreviewDialog(parent, f"{name}-plan", make_pages, [corner, *boxes])
    corner.activated.connect(dialog.refresh)
    for box in boxes:
        box.toggled.connect(dialog.refresh)
    return dialog.run()


def export_board(
    parent: QWidget, document: Document, overlay: Overlay | None, view: QImage | None
) -> Path | None:
    """Asks for a format and a file, and exports the board. Returns the file, unless cancelled."""
    dialog = _ExportDialog(parent, document, overlay, view)
    return dialog.run_until_valid(dialog.write_file)


class _ExportDialog(FormDialog):
    """Offers the table of export formats, and shows only the fields that the chosen one takes."""

    def __init__(
        self, parent: QWidget, document: Document, overlay: Overlay | None, view: QImage | None
    ) -> None:
        """Builds the chooser of export format and every option, and shows those of the first format."""
        super().__init__(parent, "Export", "Export…")
        self._document, self._board = document, document.committed
        self._sheet_fields = _SheetFields(self._board, overlay, view)
        self._corner = make_corner_chooser()
        self._paper = make_paper_chooser()
        self._dots = QSpinBox(minimum=10, maximum=600, value=100, singleStep=25)
        self._plans = QCheckBox("With armies and plans")
        self._advice = PlainLabel()
        self._formats = {row.title: row for row in formats_for_dialog()}
        self._title = Chooser[str]("What to export", self._show_fields_for)
        self._title.offer([(title, title) for title in self._formats], next(iter(self._formats)))

        self.add("Export", self._title)
        self.add("Sheet", self._sheet_fields.sheet)
        self.add(MEASURE_FROM, self._corner)
        self.add("Paper", self._paper)
        self.add("Dots to the inch", self._dots)
        for field in (*self._sheet_fields.boxes.values(), self._plans, self._advice):
            self.form.addRow("", field)
        self._show_fields_for(self._title.value)

    def write_file(self) -> Path | None:
        """Asks where to save, and writes the export there. Returns the file, unless cancelled."""
        chosen = self._formats[self._title.value]
        stem = self._document.file_stem
        if chosen.own_extension:  # It may be the extension of the layout's own file.
            stem += f"-{chosen.name}"
        path = ask_for_file_to_save(self, "Export", stem, {chosen.extension: chosen.title})
        if not path:
            return None
        refuse_to_overwrite_inputs([path], [self._document.path])
        options = self._options_for(chosen)
        typed = path.suffix.lower().removeprefix(".")
        if typed in format_names() and typed != chosen.extension:
            chosen = find_format(typed, options)
        board = (
            self._board if options.plans or chosen is LAYOUT_FILE else self._board.without_armies
        )
        with show_progress(self, "Exporting…"):
            exported = chosen.encode([board], options)
        write_atomically(path, exported)
        return path

    def _show_fields_for(self, title: str) -> None:
        """Shows the fields and the advice of the format with this title, and hides the others."""
        chosen = self._formats[title]
        fields: dict[OptionName, QWidget] = {
            "sheet": self._sheet_fields.sheet,
            "measure_from": self._corner,
            "paper": self._paper,
            "mat": self._dots,
            **self._sheet_fields.boxes,
        }
        for option, field in fields.items():
            self.form.setRowVisible(field, option in chosen.options)
        can_hold_plans = "plans" in chosen.options or chosen.keeps_plans
        self.form.setRowVisible(self._plans, can_hold_plans and bool(self._board.plans))
        self._advice.setText(chosen.advice(self._board) if chosen.advice else "")
        self.form.setRowVisible(self._advice, bool(chosen.advice))

    def _options_for(self, chosen: ExportFormat) -> ExportOptions:
        """Returns what the fields say, together with the option that the chosen row stands for."""
        return replace(
            self._sheet_fields.options,
            measure_from=self._corner.value,
            paper=self._paper.value,
            plans=self._plans.isVisible() and self._plans.isChecked(),
            map_only=chosen.switch == "map_only",
            areas=chosen.switch != "areas",
            mat=self._dots.value() if chosen.switch == "mat" else None,
        )
