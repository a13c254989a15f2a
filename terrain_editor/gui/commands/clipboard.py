"""Cut, copy, paste and duplicate. The clipboard holds a layout file, so any window can read it."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QGuiApplication

from terrain_editor.files.layout_file import layout_to_bytes
from terrain_editor.files.reading import layout_from_bytes
from terrain_editor.gui.actions import Actions
from terrain_editor.gui.canvas.canvas import Canvas
from terrain_editor.model import editing
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece

MIME_TYPE = "application/x-terrain-editor-layout"


class ClipboardCommands(QObject):
    def __init__(self, canvas: Canvas, actions: Actions) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._document = document = canvas.document
        actions.on("copy", self._copy)
        actions.on("cut", self._cut)
        actions.on("paste", self._paste)
        actions.on("duplicate", lambda: self._add("duplicate", document.selected))

    def _copy(self) -> None:
        layout = self._document.committed
        chosen = layout.without({piece.id for piece in layout.pieces} - self._document.selection)
        data = QMimeData()
        data.setData(MIME_TYPE, layout_to_bytes(Layout(table=layout.table, pieces=chosen.pieces)))
        QGuiApplication.clipboard().setMimeData(data)

    def _cut(self) -> None:
        document = self._document
        self._copy()
        document.attempt("cut", lambda: editing.deleted(document.committed, document.selection))

    def _paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        try:
            pieces = layout_from_bytes(bytes(data.data(MIME_TYPE).data()) if data else b"").pieces
        except TerrainError:
            self._document.refused.emit("There are no pieces on the clipboard.")
        else:
            if pieces and (pointer := self._canvas.pointer):
                (x, y), (from_x, from_y) = pointer.at, editing.pivot_of(pieces)
                across, down = map(self._document.committed.units.on_tape, (x - from_x, y - from_y))
                pieces = tuple(piece.moved(across, down) for piece in pieces)
            self._add("paste", pieces)

    def _add(self, verb: str, pieces: Sequence[Piece]) -> None:
        """Where they were; but aside if the first would hide another, and in view if it is off the table."""
        layout = self._document.committed
        if not pieces:
            return
        first, taken = pieces[0], {(piece.x, piece.y) for piece in layout.pieces}
        is_on_table = layout.table.clamp((first.x, first.y)) == (first.x, first.y)
        spot = first if is_on_table else first.at(layout.table.centre)
        while (spot.x, spot.y) in taken:
            spot = spot.moved(1, 1)
        copies = [piece.moved(spot.x - first.x, spot.y - first.y) for piece in pieces]
        if self._document.attempt(verb, lambda: editing.with_copies(layout, copies)):
            added = self._document.committed.pieces[len(layout.pieces) :]
            self._document.select(piece.id for piece in added[: len(pieces)])  # Not their twins.
