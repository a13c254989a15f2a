"""The drag that bends a road."""

from collections.abc import Callable

from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.tools.gestures import Gesture
from terrain_editor.gui.canvas.tools.tool import Pointer
from terrain_editor.library.scenery import roads_on
from terrain_editor.model import Layout, Piece


class BendRoad(Gesture):
    """Pulls a road aside at the place where it was grabbed."""

    verb = "bend the road"
    hint = "It stays joined, and goes round whatever you leave it on · Esc puts it back"

    def __init__(
        self,
        document: Document,
        start: Pointer,
        bend: Callable[[Pointer], Layout],
        clicked: Callable[[], None],
    ) -> None:
        super().__init__(document, start, clicked)
        self._bend = bend

    def result(self, pointer: Pointer) -> Layout:
        return self._bend(pointer)


def begin_road_gesture(
    document: Document, start: Pointer, piece: Piece, clicked: Callable[[], None]
) -> Gesture | None:
    """Selects the piece and returns the drag that bends it, if it is a road that is tied to anything.

    One that is selected with other things, or pressed with Shift or Alt, is left to be moved whole.
    """
    layout = document.committed
    is_one_of_several = piece.group or {piece.id} < document.selection
    if start.shift or start.alt or is_one_of_several or piece not in roads_on(layout):
        return None
    from terrain_editor.placement.upkeep.roads.bending import BendableRoad, can_bend

    if not can_bend(layout, piece):
        return None
    document.select([piece.id])
    road = BendableRoad(layout, piece)
    return BendRoad(document, start, lambda pointer: road.bend(start.at, pointer.at), clicked)
