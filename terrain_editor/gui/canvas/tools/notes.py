"""Selecting and changing notes, arrows and measuring lines, for any tool that selects."""

from PySide6.QtWidgets import QWidget

from terrain_editor.editing import arranging, plans
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools.gestures import Gesture, MoveSelection
from terrain_editor.gui.canvas.tools.tool import Pointer
from terrain_editor.model import Layout, Note, TerrainError

_SHORTEST = 0.05


def begin_note_gesture(document: Document, pointer: Pointer) -> Gesture | None:
    """Selects the note under the pointer and returns the drag that begins there, or `None` without a note."""
    if not (note := pointer.note_under(document.layout)):
        return None
    ends = [
        index for index, point in enumerate(note.points) if note.path and pointer.is_near(point)
    ]
    if ends and document.selection == {note.id}:
        return _DragPoint(document, pointer, note, ends[0])
    if note.id not in document.selection:
        document.select({note.id, *(document.selection if pointer.shift else ())})
    return MoveSelection(document, pointer)


def paint_handles(document: Document, marker: MarkPainter) -> None:
    """Paints a handle on each point of an arrow or a line, if it alone is selected."""
    for note in document.layout.shown_notes:
        for at in note.points if note.path and document.selection == {note.id} else ():
            marker.paint_handle(at, round_=True)


def edit_note_text(document: Document, note: Note) -> None:
    """Asks for a text note's new words, and changes it. Arrows and lines are left alone."""
    if not note.path and (words := ask_for_note_text(document, note.name)):
        document.edit("change a note", document.committed.with_things([note.but(name=words)]))


def ask_for_note_text(document: Document, words: str) -> str:
    """Asks for the text of a note, starting from `words`. Returns "" if the user cancels."""
    from terrain_editor.gui.base.dialogs.form import ask_for_text

    window = document.parent()
    return ask_for_text(window, "Note", "Words", words) if isinstance(window, QWidget) else ""


def require_length(note: Note) -> Note:
    """Returns the note, or raises `TerrainError` if it is a line that is too short to see."""
    if note.path and note.footprint.length < _SHORTEST:
        raise TerrainError("That line would have no length.")
    return note


class _DragPoint(Gesture):
    """Drags one point of an arrow or a measuring line."""

    verb = "move the end"
    hint = "Esc puts it back"

    def __init__(self, document: Document, start: Pointer, note: Note, index: int) -> None:
        super().__init__(document, start)
        self._note, self._index = note, index

    def result(self, pointer: Pointer) -> Layout:
        """Returns the layout with the note's dragged point at the pointer, or raises if it is locked."""
        if self._note.locked:
            raise TerrainError(arranging.LOCKED)
        points = list(self._note.points)
        points[self._index] = pointer.at
        moved = require_length(plans.note_along(points, self._note.form))
        return self.before.with_things([moved.but(id=self._note.id)])
