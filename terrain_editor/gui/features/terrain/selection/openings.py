"""Finds, marks and drags the doors, windows and ladders of a selected building."""

import math
from typing import NamedTuple

import shapely

from terrain_editor.editing import reshaping
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools.gestures import Gesture
from terrain_editor.gui.canvas.tools.tool import Pointer
from terrain_editor.model import Layout, Piece
from terrain_editor.model.base.geometry import centre_of
from terrain_editor.model.pieces.profile import OPENINGS

_OPENING_REACH = 7  # Pixels.
_SIGN_REACH = 1.3  # Inches from the wall that the sign for a door or a ladder covers.


class OpeningOnPart(NamedTuple):
    """An opening, and the index of the part that it is on."""

    part: int
    opening: reshaping.Opening


class SlideOpening(Gesture):
    """Drags a door, a window or a ladder along its building's walls."""

    hint = "It slides along the walls · Esc puts it back"

    def __init__(
        self, document: Document, start: Pointer, piece: Piece, spot: OpeningOnPart
    ) -> None:
        super().__init__(document, start)
        self.verb = f"move the {OPENINGS[spot.opening.sort]}"
        self._piece, self._spot = piece, spot

    def result(self, pointer: Pointer) -> Layout:
        moved = reshaping.with_opening_moved(self._piece, *self._spot, pointer.at)
        return self.before.with_pieces([moved])


def openings_on(piece: Piece) -> list[OpeningOnPart]:
    """Returns all the doors, windows and ladders on a piece."""
    if not any(part.profile for part in piece.parts):
        return []
    return [
        OpeningOnPart(index, opening)
        for index, part in enumerate(piece.table_parts)
        for opening in reshaping.openings_of(part)
    ]


def opening_at(piece: Piece, pointer: Pointer) -> OpeningOnPart | None:
    """Returns the door, window or ladder at the pointer, if any. A building's middle is left free
    to drag it by.
    """
    reach = max(_OPENING_REACH * pointer.pixel, _SIGN_REACH)
    gaps = {spot: math.dist(spot.opening.at, pointer.at) for spot in openings_on(piece)}
    nearest = min(gaps, key=gaps.__getitem__, default=None)
    if not nearest:
        return None
    middle = centre_of(piece.table_parts[nearest.part].shape)
    return nearest if gaps[nearest] < min(reach, math.dist(middle, pointer.at) / 2) else None


def paint_opening_ring(marker: MarkPainter, spot: OpeningOnPart, chosen: bool = False) -> None:
    """Paints a ring round an opening, thicker if it is `chosen`. A handle would hide which sort it is."""
    ring = shapely.Point(spot.opening.at).buffer(max(_OPENING_REACH * marker.view.pixel, 1))
    marker.paint_outline(ring, width=3 if chosen else 1)
