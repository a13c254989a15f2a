"""Print and Export."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from terrain_editor.gui.actions import Actions
from terrain_editor.gui.analyst import Analyst


class PrintCommands(QObject):
    """The sheets' code is loaded on first use, which keeps it out of the editor's start."""

    def __init__(self, window: QWidget, analyst: Analyst, actions: Actions) -> None:
        super().__init__(window)
        self._window, self._analyst, self._document = window, analyst, analyst.document
        actions.on("print", self._print)
        actions.on("export", self._export)

    def _print(self) -> None:
        from terrain_editor.gui.dialogs.sheets import preview_sheet

        document, overlay = self._document, self._analyst.overlay
        preview_sheet(self._window, document.committed, overlay, document.file_stem)

    def _export(self) -> None:
        from terrain_editor.gui.dialogs.sheets import export_board

        document, overlay = self._document, self._analyst.overlay
        if path := export_board(self._window, document.committed, overlay, document.file_stem):
            document.remarked.emit(f"Exported {path.name}.")
