"""Cut, copy, paste and duplicate. The clipboard holds a layout file, so any window can read it."""

from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from terrain_editor.editing import arranging, plans
from terrain_editor.editing.features import PieceFeature, with_copy_of
from terrain_editor.files.reading import layout_from_bytes
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.dropping import find_file_or_picture
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.terrain.selection.parts import duplicate_part, remove_part
from terrain_editor.model import Layout, Piece, TerrainError
from terrain_editor.model.pieces.piece import assemble_piece

MIME_TYPE = "application/x-terrain-editor-layout"


class Clipboard:
    """Carries the selection to and from the system's clipboard."""

    def __init__(self, editor: Editor) -> None:
        self._canvas = editor.canvas
        self._document = editor.document
        self._open = editor.hook(hooks.OPEN_DROPPED)

    def duplicate(self) -> None:
        """Adds copies of the selection beside it, and leaves the clipboard alone."""
        if part := self._document.loose_part:
            duplicate_part(self._document, part)
        else:
            self._add_copies("duplicate", self._selection_as_layout())

    def _selection_as_layout(self) -> Layout:
        """Returns a layout of the selection alone. A selected feature or part becomes a piece."""
        layout, selection = self._document.committed, self._document.selection
        pieces = layout.without_pieces({piece.id for piece in layout.pieces} - selection).pieces
        if feature := self._document.feature:
            pieces = (
                assemble_piece(feature.part.name, [feature.piece.table_parts[feature.index]]),
            )
        elif part := self._document.loose_part:
            pieces = (part.alone.but(twin="", group=""),)
        return plans.make_excerpt(layout, selection).but(pieces=pieces)

    def copy(self) -> None:
        """Puts the selection on the clipboard."""
        data = QMimeData()
        data.setData(MIME_TYPE, layout_to_bytes(self._selection_as_layout()))
        QGuiApplication.clipboard().setMimeData(data)

    def cut(self) -> None:
        """Puts the selection on the clipboard, and takes it off the board."""
        document = self._document
        self.copy()
        if document.feature:
            document.edit_feature("cut", PieceFeature.remove_from_piece)
        elif part := document.loose_part:
            remove_part(document, part, "cut")
        else:
            document.try_edit(
                "cut", partial(arranging.delete_things, document.committed, document.selection)
            )

    def paste(self) -> None:
        """Adds what is on the clipboard, at the pointer if that is over the canvas.

        A file is opened, and a picture is read as a layout card.
        """
        data = QGuiApplication.clipboard().mimeData()
        if data and (other := find_file_or_picture(data)) is not None:
            self._open(other)
            return
        try:
            copied = layout_from_bytes(bytes(data.data(MIME_TYPE).data()) if data else b"")
        except TerrainError:
            self._document.refused.emit("There are no pieces on the clipboard.")
        else:
            if copied.things and (pointer := self._canvas.pointer):
                (x, y), (from_x, from_y) = pointer.at, arranging.pivot_of(copied.things)
                across, down = map(
                    self._document.committed.units.round_to_tape, (x - from_x, y - from_y)
                )
                copied = _with_all_moved(copied, across, down)
            self._add_copies("paste", copied)

    def _add_copies(self, verb: str, copied: Layout) -> None:
        """Adds the things in `copied` and selects them, as an undo step named `verb`.

        They keep their places, unless the first would hide another thing or be off the table.
        """
        document, layout, pieces = self._document, self._document.committed, copied.pieces
        if not copied.things:
            return
        if len(pieces) == 1 and pieces[0].parts[0].is_feature:
            self._add_feature(pieces[0], is_pasted=verb == "paste")
            return
        first, taken = copied.things[0], {(thing.x, thing.y) for thing in layout.things}
        is_on_table = layout.table.clamp((first.x, first.y)) == (first.x, first.y)
        spot = first if is_on_table else first.at(layout.table.centre)
        while (spot.x, spot.y) in taken:
            spot = spot.moved(1, 1)
        copied = _with_all_moved(copied, spot.x - first.x, spot.y - first.y)
        if copied.models:
            document.set_planning(True)

        def with_copies_added() -> Layout:
            with_pieces = arranging.with_copies(layout, copied.pieces)
            return plans.with_excerpt(with_pieces, copied, document.is_planning)

        if document.try_edit(verb, with_copies_added):
            twins = document.committed.pieces[len(layout.pieces) + len(pieces) :]
            old = {thing.id for thing in (*layout.things, *twins)}
            document.select({thing.id for thing in document.committed.things} - old)

    def _add_feature(self, copy: Piece, is_pasted: bool) -> None:
        """Stands a copied feature on the selected area, or if it is pasted, on any area under the pointer."""
        document, pointer = self._document, self._canvas.pointer
        under = pointer.pieces_under(document.layout) if pointer and is_pasted else []
        area = next(
            (piece for piece in (*under, *document.selected) if piece.parts[0].is_area), None
        )
        if not area:
            document.refused.emit("Select the area that the feature is to stand on.")
            return
        at = pointer.at if pointer and area in under else None
        document.select([area.id])
        document.add_feature(partial(with_copy_of, area, copy.table_parts[0], at))


def _with_all_moved(copied: Layout, across: float, down: float) -> Layout:
    """Returns the layout with everything in it moved by so many inches."""
    return copied.with_things(thing.moved(across, down) for thing in copied.things)
