"""The tool that puts down a note, an arrow or a measuring line."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt

from terrain_editor.editing import plans
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.canvas.tools.gestures import Gesture, GestureTool
from terrain_editor.gui.canvas.tools.notes import ask_for_note_text, require_length
from terrain_editor.gui.canvas.tools.tool import Pointer, Tool, tape_between
from terrain_editor.model import Layout
from terrain_editor.model.plan import NoteForm

_HINTS: dict[NoteForm, str] = {
    "text": "Click where the note goes · Esc cancels",
    "arrow": "Drag from the tail to the point · Esc cancels",
    "ruler": "Drag from end to end · It measures from the rim of a base · Esc cancels",
}


def make_note_tool(editor: Editor, form: NoteForm) -> Tool:
    return NoteTool(editor.document, form, editor.toolbox.use_default_tool)


class _DrawLine(Gesture):
    """Draws an arrow or a measuring line from the press to the pointer."""

    verb = "draw a line"

    def __init__(self, document: Document, start: Pointer, form: NoteForm) -> None:
        super().__init__(document, start)
        self._form, self.hint = form, _HINTS[form]

    def result(self, pointer: Pointer) -> Layout:
        """Returns the layout with a new note along the drag; a ruler's ends are found as a tape's are."""
        ends = (self.start.at, pointer.at)
        if self._form == "ruler":
            ends = tape_between(self.before, self.start, pointer)
        note = require_length(plans.note_along(ends, self._form))
        return plans.with_notes(self.before, [note], self.document.is_planning)


class NoteTool(GestureTool):
    """Adds one note of this `form`, by a click for words or a drag for a line, and then calls `done`."""

    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, document: Document, form: NoteForm, done: Callable[[], None]) -> None:
        super().__init__(document)
        self._form, self._done, self.idle_hint = form, done, _HINTS[form]

    def start_gesture(self, pointer: Pointer) -> None:
        if self._form != "text":
            self.gesture = _DrawLine(self.document, pointer, self._form)

    def release(self, pointer: Pointer) -> None:
        """Ends the drag, asks for a text note's words, and leaves the tool if a note was added."""
        document, before = self.document, self.document.committed
        super().release(pointer)
        if self._form == "text" and (words := ask_for_note_text(document, "")):
            notes = [plans.note_along([pointer.at], "text", words)]
            add = partial(plans.with_notes, document.committed, notes, document.is_planning)
            document.try_edit("add a note", add)
        if document.committed is not before:
            self._done()

    def cancel(self) -> None:
        self._done()
