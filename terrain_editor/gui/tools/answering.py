"""Tools that answer a procedure's prompt on the table."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from terrain_editor.gui.appearance import ERROR
from terrain_editor.gui.canvas.marks import Marker
from terrain_editor.gui.document import Document
from terrain_editor.gui.tools.stamp import CarryingTool
from terrain_editor.gui.tools.tool import Pointer, Tool
from terrain_editor.model.geometry import Shape
from terrain_editor.model.piece import Piece
from terrain_editor.rules.prompts import Place

_LEGAL = "#1b9e3e"


class PlaceTool(CarryingTool):
    hint = (
        "Click with the centre in the lit area · R and Shift+R turn the piece · Esc sets it aside"
    )

    def __init__(
        self,
        document: Document,
        prompt: Place,
        put: Callable[[Piece], object],
        set_aside: Callable[[], None],
    ) -> None:
        super().__init__(document)
        self._prompt = prompt
        self._put = put
        self._set_aside = set_aside
        self._regions: dict[float, Shape] = {}
        self._piece: Piece | None = None
        self._objection = ""

    @property
    def region(self) -> Shape:
        if self.angle not in self._regions:
            self._regions[self.angle] = self._prompt.region(self.angle)
        return self._regions[self.angle]

    def carry_on_from(self, other: "PlaceTool") -> None:
        self.at, self.angle = other.at, other.angle
        self.carried()

    def carried(self) -> None:
        self._piece = self._prompt.pose(self.at, self.angle) if self.at else None
        self._objection = self._prompt.objection(self._piece) if self._piece else ""

    def put_down(self, keep: bool) -> None:
        if self.at:
            self._put(self._prompt.pose(self.at, self.angle))

    def cancel(self) -> None:
        self._set_aside()

    def in_hand(self) -> list[Piece]:
        return [self._piece] if self._piece else []

    def paint(self, marker: Marker) -> None:
        if not self.region.is_empty:
            marker.wash(self.document.layout.table.shape.difference(self.region), "#000000", 0.17)
            marker.wash(self.region, "#fffbd0", 0.3)
            marker.outline(self.region, "#fff2a0", 0.6)
        if self._piece and self.at:
            marker.outline(self._piece.footprint, ERROR if self._objection else _LEGAL)
            if self._objection:
                marker.tag((self.at[0], self._piece.bounds[3]), self._objection, ERROR, below=16)


class PickTool(Tool):
    hint = "Click a piece"
    cursor = Qt.CursorShape.PointingHandCursor

    def __init__(self, document: Document, pick: Callable[[Piece], object]) -> None:
        super().__init__(document)
        self._pick = pick
        self._under: Piece | None = None

    def move(self, pointer: Pointer) -> None:
        self._under = next(iter(pointer.pieces_under(self.document.layout)), None)

    def press(self, pointer: Pointer) -> None:
        self.move(pointer)
        if self._under:
            self._pick(self._under)

    def paint(self, marker: Marker) -> None:
        if self._under:
            marker.outline(self._under.footprint, ERROR, 3)
