"""Putting down and changing notes, arrows and measuring lines."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from terrain_editor.editing import arranging, plans
from terrain_editor.gui.base.dialogs.form import ask_for_text
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.marks import Marker
from terrain_editor.gui.canvas.tools.gestures import Gesture, GestureTool, Shift
from terrain_editor.gui.canvas.tools.tool import Pointer
from terrain_editor.gui.features.terrain.tools.tape import tape_between
from terrain_editor.model import Layout, Note, TerrainError
from terrain_editor.model.plan import NoteForm

_HINTS: dict[NoteForm, str] = {
    "text": "Click where the note goes · Esc cancels",
    "arrow": "Drag from the tail to the point · Esc cancels",
    "ruler": "Drag from end to end · It measures from the rim of a base · Esc cancels",
}
_SHORTEST = 0.05


def gesture_at(document: Document, pointer: Pointer) -> Gesture | None:
    """The drag that a press on a note begins. The press selects it."""
    if not (note := pointer.note_under(document.layout)):
        return None
    ends = [i for i, at in enumerate(note.points) if note.path and pointer.is_near(at)]
    if ends and document.selection == {note.id}:
        return _DragPoint(document, pointer, note, ends[0])
    if note.id not in document.selection:
        document.select({note.id, *(document.selection if pointer.shift else ())})
    return Shift(document, pointer)


def paint_handles(document: Document, marker: Marker) -> None:
    for note in document.layout.shown_notes:
        for at in note.points if note.path and document.selection == {note.id} else ():
            marker.handle(at, round_=True)


def reword(document: Document, note: Note) -> None:
    if not note.path and (words := _ask_words(document, note.name)):
        document.edit("change a note", document.committed.with_things([note.but(name=words)]))


def _ask_words(document: Document, words: str) -> str:
    window = document.parent()
    return ask_for_text(window, "Note", "Words", words) if isinstance(window, QWidget) else ""


def _checked(note: Note) -> Note:
    if note.path and note.footprint.length < _SHORTEST:
        raise TerrainError("That line would have no length.")
    return note


class _DragPoint(Gesture):
    verb = "move the end"
    hint = "Esc puts it back"

    def __init__(self, document: Document, start: Pointer, note: Note, index: int) -> None:
        super().__init__(document, start)
        self._note, self._index = note, index

    def result(self, pointer: Pointer) -> Layout:
        if self._note.locked:
            raise TerrainError(arranging.LOCKED)
        points = list(self._note.points)
        points[self._index] = pointer.at
        moved = _checked(plans.note_along(points, self._note.form))
        return self.before.with_things([moved.but(id=self._note.id)])


class _DrawLine(Gesture):
    verb = "draw a line"

    def __init__(self, document: Document, start: Pointer, form: NoteForm) -> None:
        super().__init__(document, start)
        self._form, self.hint = form, _HINTS[form]

    def result(self, pointer: Pointer) -> Layout:
        ends = (self.start.at, pointer.at)
        if self._form == "ruler":
            ends = tape_between(self.before, self.start, pointer)
        note = _checked(plans.note_along(ends, self._form))
        return plans.with_notes(self.before, [note], self.document.is_planning)


class NoteTool(GestureTool):
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, document: Document, form: NoteForm, done: Callable[[], None]) -> None:
        super().__init__(document)
        self._form, self._done, self.idle_hint = form, done, _HINTS[form]

    def begin(self, pointer: Pointer) -> None:
        if self._form != "text":
            self.gesture = _DrawLine(self.document, pointer, self._form)

    def release(self, pointer: Pointer) -> None:
        document, before = self.document, self.document.committed
        super().release(pointer)
        if self._form == "text" and (words := _ask_words(document, "")):
            notes = [plans.note_along([pointer.at], "text", words)]
            add = partial(plans.with_notes, document.committed, notes, document.is_planning)
            document.attempt("add a note", add)
        if document.committed is not before:
            self._done()

    def cancel(self) -> None:
        self._done()
