"""Printing and exporting one board."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSettings
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from terrain_editor.analysis.overlays import Overlay
from terrain_editor.api.exporting import FORMATS, encoded, extension_of, scenery_left_off
from terrain_editor.drawing.photos import jpeg_bytes
from terrain_editor.files.disk import refuse_to_replace, write_atomically
from terrain_editor.files.exchange import vtt
from terrain_editor.gui.base.dialogs.files import file_to_save
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.dialogs.preview import PreviewDialog, paper_chooser
from terrain_editor.gui.base.dialogs.progress import busy
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.model import Kind, Layout
from terrain_editor.sheets.extras import Extras
from terrain_editor.sheets.measurements import Sheet, usual_sheet
from terrain_editor.sheets.paper.printing import Paper, Section
from terrain_editor.sheets.plans.page import plan_page
from terrain_editor.sheets.setup_sheet import setup_sheet


class _Export(NamedTuple):
    form: str
    is_map: bool = False
    is_mat: bool = False
    has_areas: bool = True

    @property
    def is_sheet(self) -> bool:
        return self.form in ("pdf", "png", "svg") and not (self.is_map or self.is_mat)


_EXPORTS = {
    _Export("pdf"): "Setup sheet as PDF",
    _Export("png"): "Setup sheet as PNG",
    _Export("svg"): "Setup sheet as SVG",
    _Export("html"): "Setup sheet for a phone, as a web page",
    _Export("csv"): "The sheet's measurements as CSV",
    _Export("png", is_map=True): "Map in colour as PNG",
    _Export("svg", is_map=True): "Map in colour as SVG",
    _Export("png", is_mat=True): "A mat to print at full size, as PNG",
    _Export("dd2vtt"): "Universal VTT for Fantasy Grounds or Foundry, with areas to enter",
    _Export("dd2vtt", has_areas=False): "Universal VTT for Owlbear Rodeo, with solid walls only",
    _Export("tts"): "A save for Tabletop Simulator",
    _Export("geojson"): "Shapes as GeoJSON",
}
_SHEETS: dict[Sheet, str] = {"quick": "Quick, for tonight", "exact": "Exact, for a tournament"}


class _SheetOptions:
    def __init__(self, layout: Layout, overlay: Overlay | None, view: QImage | None) -> None:
        self.sheet = Chooser[Sheet]("Sheet").offer(_SHEETS.items(), usual_sheet(layout))
        self.sheet.setToolTip(
            "Quick: each piece by its centre, to the inch, turned by eye.\n"
            "Exact: each by a corner, with a third measurement for its angle."
        )
        self.log = QCheckBox("With the log")
        self.log.setEnabled(bool(layout.progress.log))
        self._overlay = overlay
        self.overlay = QCheckBox("With the overlay")
        self.overlay.setEnabled(overlay is not None)
        # An overlay may be worked out from where the models stand, and so give a plan away.
        self.overlay.setChecked(overlay is not None and not layout.models)
        self._layout = layout
        has_scenery = bool(layout.of_kind(Kind.DECORATION))
        self.scenery = QCheckBox("With scenery")
        self.scenery.setEnabled(has_scenery)
        self.scenery.setChecked(has_scenery and QSettings().value("print-scenery") != "off")
        self.scenery.clicked.connect(
            lambda is_on: QSettings().setValue("print-scenery", "on" if is_on else "off")
        )
        self._view = jpeg_bytes(view) if view else b""
        self.view = QCheckBox("With the 3D view")
        self.boxes = [self.scenery, self.log, self.overlay, *[self.view] * bool(view)]

    @property
    def layout(self) -> Layout:
        return self._layout if self.scenery.isChecked() else scenery_left_off(self._layout)

    @property
    def extras(self) -> Extras:
        overlay = self._overlay if self.overlay.isChecked() else None
        view = self._view if self.view.isChecked() else b""
        return Extras(self.log.isChecked(), overlay, self.sheet.value, view=view)


def preview_sheet(
    parent: QWidget, layout: Layout, overlay: Overlay | None, view: QImage | None, name: str
) -> None:
    options = _SheetOptions(layout, overlay, view)
    dialog = PreviewDialog(
        parent,
        name,
        lambda paper: [setup_sheet(options.layout, paper, options.extras)],
        [options.sheet, *options.boxes],
    )
    options.sheet.activated.connect(dialog.refresh)
    for box in options.boxes:
        box.toggled.connect(dialog.refresh)
    dialog.run()


def preview_plan(parent: QWidget, layout: Layout, overlay: Overlay | None, name: str) -> None:
    every, shaded = QCheckBox("Every plan"), QCheckBox("With the overlay")
    every.setEnabled(len(layout.plans) > 1)
    shaded.setEnabled(overlay is not None)

    def pages(paper: Paper) -> list[Section]:
        indices = range(len(layout.plans)) if every.isChecked() else layout.showing[:1]
        return [
            plan_page(layout, i, paper, overlay if shaded.isChecked() else None) for i in indices
        ]

    dialog = PreviewDialog(parent, f"{name}-plan", pages, [every, shaded])
    for box in (every, shaded):
        box.toggled.connect(dialog.refresh)
    dialog.run()


def export_board(
    parent: QWidget, document: Document, overlay: Overlay | None, view: QImage | None
) -> Path | None:
    layout, name = document.committed, document.file_stem
    plans, grid = QCheckBox("With armies and plans"), PlainLabel(vtt.grid_note(layout.table))
    dialog, options = FormDialog(parent, "Export", "Export…"), _SheetOptions(layout, overlay, view)
    paper, dots = paper_chooser(), QSpinBox(minimum=10, maximum=600, value=100, singleStep=25)

    def show_choices(export: _Export) -> None:
        wanted: dict[QWidget, bool] = {
            options.sheet: export.is_sheet or export.form in ("html", "csv"),
            paper: export.is_sheet,
            dots: export.is_mat,
            options.log: export.is_sheet,
            options.overlay: export.is_sheet or export.is_map,
            options.view: export.is_sheet or export.form == "html",
            plans: bool(layout.plans) and (export.is_map or export.form in ("html", "geojson")),
            grid: export.form in vtt.EXTENSIONS and export.has_areas,
        }
        for field, is_wanted in wanted.items():
            if field.parent():
                dialog.form.setRowVisible(field, is_wanted)

    what = Chooser[_Export]("What to export", show_choices).offer(_EXPORTS.items(), _Export("pdf"))
    dialog.add("Export", what)
    dialog.add("Sheet", options.sheet)
    dialog.add("Paper", paper)
    dialog.add("Dots to the inch", dots)
    for field in (*options.boxes, plans, grid):
        dialog.form.addRow("", field)
    show_choices(what.value)

    def write() -> Path | None:
        form, is_map, is_mat, has_areas = what.value
        extras = replace(options.extras, areas=has_areas, mat=dots.value() if is_mat else None)
        stem = f"{name}-{form}" if form == "tts" else name  # Not over the layout's own file.
        path = file_to_save(dialog, "Export", stem, {extension_of(form): what.currentText()})
        if path:
            refuse_to_replace([path], [document.path])
            typed = path.suffix.lower()[1:]  # An extension that the user types wins.
            if typed in FORMATS and typed != extension_of(form):
                form = typed
            extras = replace(extras, plans=plans.isVisible() and plans.isChecked())
            is_private = form == "geojson" and not extras.plans
            shown = options.layout.unplanned if is_private else options.layout
            with busy(dialog, "Exporting…"):
                write_atomically(path, encoded([shown], form, paper.value, extras, is_map))
        return path

    return dialog.answer(write)
