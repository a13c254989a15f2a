"""The tool that holds the piece which a prompt asks to have placed."""

from collections.abc import Callable

import shapely
from PySide6.QtCore import Qt

from terrain_editor.gui.base.appearance import ERROR, INK
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools.aiming import find_start
from terrain_editor.gui.canvas.tools.allowed_region import paint_allowed_region
from terrain_editor.gui.canvas.tools.carrying import CarryingTool
from terrain_editor.model import Piece, Point
from terrain_editor.model.base.geometry import Shape, ends_of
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

    hint = "Click, or the arrows and Enter, with the centre in the lit area · R turns it · Esc sets it aside"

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
        self.at, self.angle, self.is_at_pointer = other.at, other.angle, other.is_at_pointer

    def take_up(self) -> None:
        """Holds the piece where it may go, unless the pointer has it or it is in such a place already."""
        if not (self.at and (self.is_at_pointer or self._is_allowed(self.at))):
            self.at = find_start(self.document.committed, self.region, self._is_allowed, self.at)
        self.update_preview()

    def leave(self) -> None:
        """Keeps the piece in sight, so that a change in the panel shows on it."""
        self.is_at_pointer = False
        self.take_up()

    def step(self, key: Qt.Key, modifiers: Qt.KeyboardModifier) -> None:
        """Moves the piece by an arrow key's step; one that slides goes no further than its region."""
        super().step(key, modifiers)
        if self._prompt.slides and self.at:
            self.at = ends_of(shapely.shortest_line(self.region, shapely.Point(self.at)))[0]

    def _is_allowed(self, at: Point) -> bool:
        """Returns whether the rules would take the piece at this point."""
        return not self._prompt.objection(self._prompt.pose(at, self.angle))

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
