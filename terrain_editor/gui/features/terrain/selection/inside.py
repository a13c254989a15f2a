"""Going into a group or a hamlet, to work on one of its pieces or parts, and coming out again."""

from functools import partial

import shapely
from PySide6.QtCore import QPointF

from terrain_editor.editing import arranging
from terrain_editor.editing.features import PieceFeature
from terrain_editor.editing.loose_parts import (
    LoosePart,
    loose_part_at,
    loose_part_holding,
    loose_parts_of,
)
from terrain_editor.gui.base.appearance import INK, SELECTION
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools.tool import Pointer
from terrain_editor.model import Kind, Piece, Point
from terrain_editor.model.base import limits
from terrain_editor.model.base.geometry import NOTHING, Shape

_MARGIN = 1.0  # Inches round what has been entered that stay lit.
_DIMMING = 0.38
_NEAR_MISS = 4  # Pixels within which the pointer is on a part.


def enter(document: Document, piece: Piece, at: Point | None) -> bool:
    """Goes one level into the group or the hamlet that `piece` belongs to or is.

    It selects the piece, or its part nearest to `at`. Returns False if there is no such level.
    """
    if piece.group != document.entered_group and len(_members_of(document, piece.group)) > 1:
        document.enter_group(piece)
        return True
    if not (parts := loose_parts_of(piece)) or (_entered_piece(document) == piece):
        return False
    if piece.locked:
        document.refused.emit(arranging.LOCKED)
        return True
    document.select([piece.id])
    nearest = at and loose_part_at(piece, at, limits.COORDINATE)
    document.select_part((nearest or parts[0]).index)
    return True


def leave(document: Document) -> bool:
    """Goes one level out: from a feature, a part or a group's piece. Returns False at the top."""
    if feature := document.feature:
        holder = loose_part_holding(feature.piece, feature.index)
        document.select_part(holder.index if holder else None)
    elif document.loose_part:
        document.select_part(None)
    elif document.entered_group:
        document.enter_group(None)
    else:
        return False
    return True


def step_inside(document: Document, step: int) -> bool:
    """Selects the next part or piece of what has been entered, or with a `step` of -1 the one before.

    Returns False if nothing has been entered.
    """
    if piece := _entered_piece(document):
        indices = [part.index for part in loose_parts_of(piece)]
        current = sum(index <= (document.part or 0) for index in indices) - 1
        document.select_part(indices[(current + step) % len(indices)])
    elif ids := [member.id for member in _members_of(document, document.entered_group)]:
        current = next((i for i, member in enumerate(ids) if member in document.selection), 0)
        document.select([ids[(current + step) % len(ids)]])
    else:
        return False
    return True


def part_under(document: Document, pointer: Pointer) -> LoosePart | None:
    """Returns the part of the entered hamlet that is under the pointer, if any."""
    piece = _entered_piece(document)
    return loose_part_at(piece, pointer.at, _NEAR_MISS * pointer.pixel) if piece else None


def is_between_parts(document: Document, pointer: Pointer) -> bool:
    """Tells whether the pointer is inside what has been entered, but only on the mat or scenery."""
    if not _lit_area(document).intersects(shapely.Point(pointer.at)):
        return False
    return not any(
        piece.kind is not Kind.DECORATION or "" != piece.group == document.entered_group
        for piece in pointer.pieces_under(document.layout)
    )


def can_reach(document: Document, feature: PieceFeature) -> bool:
    """Tells whether a click can select a feature. In a hamlet, its own house must be selected first."""
    holder = loose_part_holding(feature.piece, feature.index)
    if not holder or document.part is None:
        return not holder
    return holder == loose_part_holding(feature.piece, document.part)


def _lit_area(document: Document) -> Shape:
    """Returns the ground round what has been entered, which is empty if nothing has."""
    piece = _entered_piece(document)
    pieces = [piece] if piece else _members_of(document, document.entered_group)
    if not pieces:
        return NOTHING
    together = shapely.geometrycollections([piece.footprint for piece in pieces])
    return together.convex_hull.buffer(_MARGIN, quad_segs=6)


def dim_surroundings(editor: Editor) -> None:
    """Makes the canvas show, from now on, whenever a group or a hamlet has been entered."""
    editor.canvas.overlays.append(partial(_paint_surroundings, editor.document))


def _paint_surroundings(document: Document, marker: MarkPainter) -> None:
    """Dims the table round what has been entered, and says what that is and how to leave it."""
    if (lit := _lit_area(document)).is_empty:
        return
    marker.paint_translucent_fill(document.layout.table.shape.difference(lit), INK, _DIMMING)
    piece = _entered_piece(document)
    name = piece.label if piece else "a group"
    top = QPointF(marker.area.center().x(), marker.area.top())
    marker.paint_tag(marker.view.to_table(top), f"Inside {name} · Esc leaves", SELECTION)


def _entered_piece(document: Document) -> Piece | None:
    """Returns the hamlet of which a part, or a feature on a part, is selected."""
    if document.part is None:
        return None
    return next((piece for piece in document.selected if loose_parts_of(piece)), None)


def _members_of(document: Document, group: str) -> list[Piece]:
    return [piece for piece in document.layout.pieces if piece.group == group] if group else []
