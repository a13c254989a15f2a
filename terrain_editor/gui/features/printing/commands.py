"""Print and Export."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from terrain_editor.gui.base.actions import Actions
from terrain_editor.gui.canvas.analyst import Analyst


class PrintCommands(QObject):
    """The sheets' code is loaded on first use, which keeps it out of the editor's start."""

    def __init__(
        self,
        window: QWidget,
        analyst: Analyst,
        picture: Callable[[], QImage | None],
        actions: Actions,
    ) -> None:
        super().__init__(window)
        self._window, self._analyst, self._document = window, analyst, analyst.document
        self._picture = picture
        actions.on("print", self._print)
        actions.on("print-footprints", self._print_footprints)
        actions.on("export", self._export)

    def _print(self) -> None:
        from terrain_editor.gui.features.printing.sheets import preview_plan, preview_sheet

        document, overlay = self._document, self._analyst.overlay
        layout, name = document.committed, document.file_stem
        if document.is_planning and layout.plans:
            preview_plan(self._window, layout, overlay, name)
        else:
            preview_sheet(self._window, layout, overlay, self._picture(), name)

    def _print_footprints(self) -> None:
        from terrain_editor.gui.features.printing.footprints import preview_footprints

        document = self._document
        preview_footprints(self._window, document.committed, document.selection, document.file_stem)

    def _export(self) -> None:
        from terrain_editor.gui.features.printing.sheets import export_board

        document, overlay = self._document, self._analyst.overlay
        if path := export_board(self._window, document, overlay, self._picture()):
            document.remarked.emit(f"Exported {path.name}.")
