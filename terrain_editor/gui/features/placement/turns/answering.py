"""Tools that answer a procedure's prompt on the table."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from terrain_editor.gui.base.appearance import ERROR, INK
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools.allowed_region import paint_allowed_region
from terrain_editor.gui.canvas.tools.carrying import CarryingTool
from terrain_editor.gui.canvas.tools.tool import Pointer, Tool
from terrain_editor.model import Piece
from terrain_editor.model.base.geometry import Shape
from terrain_editor.rules.play.prompts import Place

_LEGAL = "#1b9e3e"


def paint_verdict(
    marker: MarkPainter, piece: Piece, remark: str, objection: str, x: float | None = None
) -> None:
    """Outlines a held piece in red if there is an `objection`, or else in green.

    The objection, or else the `remark`, is written below it: at `x`, or under its centre.
    """
    marker.paint_outline(piece.footprint, ERROR if objection else _LEGAL)
    if text := objection or remark:
        at = piece.centre[0] if x is None else x, piece.bounds[3]
        marker.paint_tag(at, text, ERROR if objection else INK, below=16)


class PlaceTool(CarryingTool):
    """Holds the piece that a prompt asks to have placed, lights where it may go, and hands it to
    `put` at a click.
    """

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
        """Returns where the piece's centre may go, at its present angle."""
        if self.angle not in self._regions:
            self._regions[self.angle] = self._prompt.region(self.angle)
        return self._regions[self.angle]

    @property
    def _laid_so_far(self) -> Piece | None:
        """Returns what there is so far of a piece that is laid part by part, or `None` for any other."""
        return self._prompt.hand if self._prompt.done else None

    def continue_from(self, other: "PlaceTool") -> None:
        """Takes over the position and the angle of the last prompt's tool."""
        self.at, self.angle = other.at, other.angle
        self.update_preview()

    def update_preview(self) -> None:
        self._piece = self._prompt.pose(self.at, self.angle) if self.at else None
        self._objection = self._prompt.objection(self._piece) if self._piece else ""

    def put_down(self, keep: bool) -> None:
        if self.at:
            self._put(self._prompt.pose(self.at, self.angle))

    def cancel(self) -> None:
        self._set_aside()

    def held_pieces(self) -> list[Piece]:
        return [piece for piece in (self._laid_so_far, self._piece) if piece]

    def paint(self, marker: MarkPainter) -> None:
        """Draws where the piece may go, and the remark on it or the objection to where it is held."""
        paint_allowed_region(marker, self.document.layout.table, self.region, self._laid_so_far)
        if self._piece and self.at:
            remark = self._prompt.remark(self._piece)
            paint_verdict(marker, self._piece, remark, self._objection, self.at[0])


class PickTool(Tool):
    """Outlines the piece under the pointer, and hands it to `pick` at a click."""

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

    def paint(self, marker: MarkPainter) -> None:
        if self._under:
            marker.paint_outline(self._under.footprint, ERROR, 3)
