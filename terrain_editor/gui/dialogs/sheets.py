"""Printing and exporting one board."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from terrain_editor.analysis.overlays import Overlay
from terrain_editor.api.exporting import FORMATS, encoded
from terrain_editor.files.disk import write_atomically
from terrain_editor.gui.dialogs.files import file_to_save
from terrain_editor.gui.dialogs.form import FormDialog
from terrain_editor.gui.dialogs.preview import PreviewDialog, paper_chooser
from terrain_editor.gui.widgets.chooser import Chooser
from terrain_editor.model.layout import Layout
from terrain_editor.sheets.setup_sheet import Extras, setup_sheet

_EXPORTS = {  # The format, and whether it is the map alone.
    ("pdf", False): "Setup sheet as PDF",
    ("png", False): "Setup sheet as PNG",
    ("svg", False): "Setup sheet as SVG",
    ("png", True): "Map in colour as PNG",
    ("svg", True): "Map in colour as SVG",
    ("dd2vtt", False): "Universal VTT, for playing online",
    ("geojson", False): "Shapes as GeoJSON",
}


class _SheetOptions:
    def __init__(self, layout: Layout, overlay: Overlay | None) -> None:
        self.log = QCheckBox("With the log")
        self.log.setEnabled(bool(layout.game.log))
        self._overlay = overlay
        self.overlay = QCheckBox("With the overlay")
        self.overlay.setEnabled(overlay is not None)
        self.overlay.setChecked(overlay is not None)
        self.boxes = [self.log, self.overlay]

    @property
    def extras(self) -> Extras:
        return Extras(self.log.isChecked(), self._overlay if self.overlay.isChecked() else None)


def preview_sheet(parent: QWidget, layout: Layout, overlay: Overlay | None, name: str) -> None:
    options = _SheetOptions(layout, overlay)
    dialog = PreviewDialog(
        parent, name, lambda paper: [setup_sheet(layout, paper, options.extras)], options.boxes
    )
    for box in options.boxes:
        box.toggled.connect(dialog.refresh)
    dialog.run()


def export_board(
    parent: QWidget, layout: Layout, overlay: Overlay | None, name: str
) -> Path | None:
    dialog = FormDialog(parent, "Export", "Export…")
    what = Chooser[tuple[str, bool]]("What to export").offer(_EXPORTS.items(), ("pdf", False))
    paper = paper_chooser()
    options = _SheetOptions(layout, overlay)
    dialog.add("Export", what)
    dialog.add("Paper", paper)
    for box in options.boxes:
        dialog.form.addRow("", box)

    def write() -> Path | None:
        form, map_only = what.value
        path = file_to_save(dialog, "Export", name, {form: what.currentText()})
        if path:
            typed = path.suffix.lower()[1:]  # An extension that the user types wins.
            if typed in FORMATS:
                form = typed
            write_atomically(path, encoded([layout], form, paper.value, options.extras, map_only))
        return path

    return dialog.answer(write)
