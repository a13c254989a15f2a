"""The base of all tools, and the pointer as they see it."""

import math
from functools import partial

import shapely
from PySide6.QtCore import Qt

from terrain_editor.drawing.notes import outline_of_note
from terrain_editor.drawing.pieces import in_painting_order
from terrain_editor.editing import arranging
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.model import Kind, Layout, Model, Note, Piece, Point, Value
from terrain_editor.model.base import limits
from terrain_editor.model.base.geometry import Shape, ends_of

ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)

_Modifier = Qt.KeyboardModifier
_LONG_NUDGE = 4  # Tape marks.
_REACH = 7  # Pixels within which the pointer counts as on a handle.
_NEAR_MISS = 4  # Pixels within which it counts as on a piece.


class Pointer(Value, frozen=True):
    """Where the mouse is on the table, in inches, and which modifier keys are held."""

    position: Point
    pixel: float
    """The size of a pixel, in inches."""
    keys: _Modifier = _Modifier.NoModifier

    @property
    def at(self) -> Point:
        """Returns the position, kept on the table or near it however far the mouse has strayed."""
        low, high = -limits.LARGEST_TABLE, 2 * limits.LARGEST_TABLE
        x, y = (min(max(coordinate, low), high) for coordinate in self.position)
        return x, y

    @property
    def shift(self) -> bool:
        return _Modifier.ShiftModifier in self.keys

    @property
    def ctrl(self) -> bool:
        return _Modifier.ControlModifier in self.keys

    @property
    def alt(self) -> bool:
        return _Modifier.AltModifier in self.keys

    def is_near(self, point: Point, pixels: float = _REACH) -> bool:
        """Returns whether a point on the table is within so many pixels of the pointer."""
        return math.dist(self.at, point) <= pixels * self.pixel

    def snapped(self, layout: Layout) -> Point:
        """Returns the position at the nearest tape mark, or as it is while Ctrl is held."""
        x, y = self.at
        return (
            (x, y) if self.ctrl else (layout.units.round_to_tape(x), layout.units.round_to_tape(y))
        )

    def pieces_under(self, layout: Layout) -> list[Piece]:
        """Returns the pieces under the pointer, topmost first, but with scenery after all terrain."""
        pieces = in_painting_order(layout.pieces)[::-1]
        scenery = [piece for piece in pieces if piece.kind is Kind.DECORATION]
        others = [piece for piece in pieces if piece.kind is not Kind.DECORATION]
        return self._hits_among(others) + self._hits_among(scenery)

    def note_under(self, layout: Layout) -> Note | None:
        """Returns the topmost note under the pointer or nearly so, if any."""
        spot, reach = shapely.Point(self.at), _NEAR_MISS * self.pixel
        notes = reversed(layout.shown_notes)
        return next(
            (note for note in notes if outline_of_note(layout.table, note).dwithin(spot, reach)),
            None,
        )

    def model_under(self, layout: Layout) -> Model | None:
        """Returns the nearest model under the pointer or nearly so, if any."""
        models = layout.models[::-1]
        gaps = shapely.distance(shapely.Point(self.at), [model.footprint for model in models])
        return models[gaps.argmin()] if models and gaps.min() <= _NEAR_MISS * self.pixel else None

    def _hits_among(self, pieces: list[Piece]) -> list[Piece]:
        """Returns those of `pieces` that the pointer is on, or else those that it just misses, such
        as thin walls.
        """
        gaps = shapely.distance(shapely.Point(self.at), [piece.footprint for piece in pieces])
        pairs = list(zip(pieces, gaps.tolist(), strict=True))
        hits = [piece for piece, gap in pairs if gap == 0]
        return hits or [piece for piece, gap in pairs if gap <= _NEAR_MISS * self.pixel]


class Tool:
    """Handles the canvas's input, and has its own cursor, hint and marks. This base ignores the mouse."""

    hint = ""
    cursor = Qt.CursorShape.ArrowCursor
    wants_keys = False
    """Whether the canvas takes the keyboard from a panel as soon as the pointer is over it."""
    is_bound_to_board = False
    """Whether it must be put away when another board takes this one's place."""

    def __init__(self, document: Document) -> None:
        self.document = document

    def press(self, pointer: Pointer) -> None: ...

    def move(self, pointer: Pointer) -> None: ...

    def release(self, pointer: Pointer) -> None: ...

    def double_click(self, pointer: Pointer) -> None:
        """Handles a double click; by default as another press."""
        self.press(pointer)

    def leave(self) -> None:
        """Handles the pointer's leaving the canvas."""

    def key(self, key: Qt.Key, modifiers: _Modifier) -> bool:
        """Handles a key press, and returns whether the key meant anything to this tool."""
        return False

    def abort_gesture(self) -> None:
        """Drops a gesture in progress, since the tool or the layout under it has changed."""

    def cancel(self) -> None:
        """Handles Esc; by default it clears the selection."""
        self.document.select(())

    def delete(self) -> None:
        """Handles Delete and Backspace; by default it deletes the selection."""
        document = self.document
        if ids := document.selection:
            document.try_edit("delete", partial(arranging.delete_things, document.committed, ids))

    def turn(self, degrees: float) -> None:
        """Handles the commands that rotate; by default it turns the selection clockwise by `degrees`."""
        document = self.document
        if ids := document.selection:
            document.try_edit(
                "turn", partial(arranging.turn_things, document.committed, ids, degrees)
            )

    def nudge(self, key: Qt.Key, modifiers: _Modifier) -> None:
        """Moves the selection a step in the direction of an arrow key."""
        document, (across, down) = self.document, self._nudge_offset(key, modifiers)
        ids = document.selection
        document.try_edit(
            "nudge", partial(arranging.move_things, document.committed, ids, across, down)
        )

    def _nudge_offset(self, key: Qt.Key, modifiers: _Modifier) -> Point:
        """Returns the inches across and down that an arrow key moves things: a tape mark, or four
        with Shift.
        """
        marks = _LONG_NUDGE if _Modifier.ShiftModifier in modifiers else 1
        step = marks * self.document.layout.units.tape_step
        return ARROWS[key][0] * step, ARROWS[key][1] * step

    def held_pieces(self) -> list[Piece]:
        """Returns the pieces that the canvas should show although they are not on the board."""
        return []

    def lit_area(self) -> Shape | None:
        """Returns where the centre of a piece that is being moved may go, for the canvas to light up."""
        return None

    def paint(self, marker: MarkPainter) -> None: ...


def tape_between(layout: Layout, start: Pointer, end: Pointer) -> tuple[Point, Point]:
    """Returns the ends of a tape between two pointers. One on a model goes to its base's rim."""
    first, second = (pointer.model_under(layout) for pointer in (start, end))
    if (not first and not second) or first is second:
        return start.snapped(layout), end.snapped(layout)
    pairs = ((first, start), (second, end))
    shapes = [model.footprint if model else shapely.Point(pointer.at) for model, pointer in pairs]
    return ends_of(shapely.shortest_line(shapes[0], shapes[1]))
