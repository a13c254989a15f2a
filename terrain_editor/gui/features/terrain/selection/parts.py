"""The commands and drags that work on one house or wall of a hamlet."""

from collections.abc import Callable

import numpy as np

from terrain_editor.editing.loose_parts import LoosePart, loose_parts_of, name_of
from terrain_editor.gui.base.appearance import ERROR
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools.gestures import Gesture
from terrain_editor.gui.canvas.tools.tool import Pointer
from terrain_editor.model import Layout, Piece, TerrainError
from terrain_editor.model.base.geometry import rotate_and_move


def edit_part(document: Document, verb: str, change: Callable[[Piece], Piece]) -> None:
    """Applies `change` to the selected part, as if that were a piece, as one undo step."""
    document.preview(None)
    if part := document.loose_part:
        _put_down(document, verb, part, lambda: part.replace_with(change(part.alone)))


def nudge_part(document: Document, part: LoosePart, across: float, down: float) -> None:
    """Moves a part a little, unless another is in the way."""

    def nudged() -> LoosePart:
        return part.replace_with(part.alone.moved(across, down)).require_clear(part)

    _put_down(document, "nudge", part, nudged)


def duplicate_part(document: Document, part: LoosePart) -> None:
    """Adds a copy of a part to its piece, beside it, and selects the copy."""
    _put_down(document, "duplicate", None, lambda: part.add_beside(part.alone))


def remove_part(document: Document, part: LoosePart, verb: str = "delete") -> None:
    """Takes a part out of its piece, and stays inside that while it has several."""
    if document.try_edit(verb, lambda: document.committed.with_pieces([part.remove_from_piece()])):
        left = [other.index for piece in document.selected for other in loose_parts_of(piece)]
        document.select_part(min(left, key=lambda index: abs(index - part.index), default=None))


def _put_down(
    document: Document, verb: str, old: LoosePart | None, make: Callable[[], LoosePart]
) -> None:
    """Commits and selects the part that `make` returns, moved off any other that it overlaps."""
    try:
        new = make()
        if overlaps := new.find_overlaps(old):
            new = new.moved_clear()
    except TerrainError as error:
        document.preview(None)
        document.refused.emit(str(error))
        return
    document.edit(verb, document.committed.with_pieces([new.piece]))
    document.select_part(new.index)
    if overlaps and old:
        other = name_of(overlaps[0][0])
        document.remarked.emit(f"It has moved aside, so as not to overlap the {other}.")


class DragPart(Gesture):
    """Drags one part of a piece. While it overlaps another that shows, and it lands beside that."""

    verb = "move"
    hint = "Shift keeps to one axis · Ctrl turns snapping off · Alt drags a copy · Esc puts it back"

    def __init__(
        self,
        document: Document,
        start: Pointer,
        part: LoosePart,
        clicked: Callable[[], None] | None = None,
    ) -> None:
        super().__init__(document, start, clicked)
        self._part = self._dragged = part
        self._is_copy = start.alt

    def change(self, pointer: Pointer) -> Piece:
        """Returns the part, as a piece alone, moved by whole tape marks along its piece's sides."""
        angle = self._part.piece.angle
        travel = rotate_and_move(np.subtract(pointer.at, self.start.at), (0, 0), -angle)[0]
        if pointer.shift:
            travel[np.abs(travel).argmin()] = 0
        if not pointer.ctrl:
            travel = np.array([self.before.units.round_to_tape(inches) for inches in travel])
        return self._part.alone.moved(*rotate_and_move(travel, (0, 0), angle)[0])

    def result(self, pointer: Pointer) -> Layout:
        self._dragged = self._part_at(pointer)
        return self.before.with_pieces([self._dragged.piece])

    def finish(self, pointer: Pointer) -> None:
        if not self.has_moved or pointer.is_near(self.start.at, 1):
            super().finish(pointer)
        elif self._is_copy:
            _put_down(self.document, "duplicate", None, lambda: self._part_at(pointer))
        else:
            _put_down(self.document, self.verb, self._part, lambda: self._part_at(pointer))

    def paint(self, marker: MarkPainter) -> None:
        """Marks the ground that the part shares with others, and says what will come of that."""
        super().paint(marker)
        overlaps = self._dragged.find_overlaps(self._part)
        for _, shared in overlaps:
            marker.paint_translucent_fill(shared, ERROR, 0.6)
        if overlaps and not self.problem:
            text = f"It will land beside the {name_of(overlaps[0][0])}"
            marker.paint_tag(self.pointer.at, text, below=30)

    def _part_at(self, pointer: Pointer) -> LoosePart:
        """Returns the part, or its copy, as it is if the drag ends here."""
        put = self._part.add_beside if self._is_copy else self._part.replace_with
        return put(self.change(pointer))


class DragPartHandle(DragPart):
    """Turns or resizes one part, by a gesture that is meant for whole pieces."""

    def __init__(self, gesture: Gesture, part: LoosePart) -> None:
        super().__init__(gesture.document, gesture.start, part)
        self.verb, self.hint = gesture.verb, gesture.hint
        self._is_copy = False
        self._gesture = gesture
        gesture.before = self.before.with_pieces([part.alone])

    def change(self, pointer: Pointer) -> Piece:
        self._gesture.pointer = pointer
        changed = self._gesture.result(pointer).piece(self._part.piece.id)
        assert changed
        return changed

    def paint(self, marker: MarkPainter) -> None:
        super().paint(marker)
        self._gesture.paint(marker)
