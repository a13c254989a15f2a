"""The handles that turn and resize the selection."""

import numpy as np
import shapely

from terrain_editor.editing import arranging
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools.tool import Pointer
from terrain_editor.gui.features.terrain.tools.transforming import GRIPS, SelectionBox
from terrain_editor.model import Kind, Piece, Point
from terrain_editor.model.base.geometry import Shape

# In pixels. The margins are outside the selection.
_GRIP_MARGIN = 7
_TURN_MARGIN = 28
_GRIP_REACH = 6
_WIDEST_SWEEP = 12  # Inches from the middle of a selection to its farthest corner.
_MOST_OUTLINES = 8  # More pieces count as all the ground between them, for speed.


class Handles:
    """The handles of what is selected now, at a zoom where a pixel is `pixel` inches across."""

    def __init__(self, document: Document, pixel: float) -> None:
        self._pixel = pixel
        self._feature = document.feature
        self._subjects = document.subjects
        self._pieces = [piece for piece in self._subjects if not piece.locked]

    @property
    def turn(self) -> Point | None:
        """Returns where the handle that turns the selection is, if it has one."""
        if not self._pieces:
            return None
        if feature := self._feature:
            return feature.middle[0], feature.shape.bounds[1] - _TURN_MARGIN * self._pixel / 2
        return SelectionBox(self._pieces).point((0, -1), _TURN_MARGIN * self._pixel)

    @property
    def grips(self) -> dict[Point, Point]:
        """Returns where each resizing handle is, by its direction. A course or a marker has none."""
        pieces = self._pieces
        if not pieces or self._feature or not all(map(_can_be_resized, pieces)):
            return {}
        frame = SelectionBox(pieces)
        corners = [grip for grip in GRIPS if all(grip)]
        offered = GRIPS if len(pieces) == 1 else corners
        return {grip: frame.point(grip, _GRIP_MARGIN * self._pixel) for grip in offered}

    @property
    def sweep(self) -> Shape:
        """Returns the ground that the selection and its handles take up.

        For a compact selection that is a disc, which stays as it is while the selection turns.
        """
        spots = [shapely.Point(at) for at in (*self.grips.values(), self.turn) if at]
        taken = shapely.geometrycollections(
            [*spots, *(piece.footprint for piece in self._subjects)]
        )
        pivot = arranging.pivot_of(self._subjects)
        radius = float(np.hypot(*(shapely.get_coordinates(taken) - pivot).T).max())
        if radius <= _WIDEST_SWEEP:
            return shapely.Point(pivot).buffer(radius)
        return taken if len(self._subjects) <= _MOST_OUTLINES else taken.convex_hull

    def is_on_turn(self, pointer: Pointer) -> bool:
        handle = self.turn
        return handle is not None and pointer.is_near(handle)

    def grip_at(self, pointer: Pointer) -> Point | None:
        """Returns the direction of the resizing handle under the pointer, if any."""
        near = (grip for grip, at in self.grips.items() if pointer.is_near(at, _GRIP_REACH))
        return next(near, None)

    def paint(self, marker: MarkPainter) -> None:
        for at in self.grips.values():
            marker.paint_handle(at)
        if handle := self.turn:
            marker.paint_handle(handle, round_=True, filled=True)


def _can_be_resized(piece: Piece) -> bool:
    return not piece.parts[0].bends and piece.number is None and piece.kind is not Kind.CRATE
