"""The Select tool: picks pieces, and begins the drags that move, turn and resize them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt

from terrain_editor.drawing.pieces import lies_flat
from terrain_editor.editing import arranging, reshaping
from terrain_editor.editing.features import PieceFeature, feature_at
from terrain_editor.gui.base.appearance import SELECTION
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools import notes
from terrain_editor.gui.canvas.tools.gestures import Gesture, GestureTool, Marquee
from terrain_editor.gui.canvas.tools.tool import ARROWS, ENTER, Pointer, Tool
from terrain_editor.gui.features.terrain.selection import hints, inside
from terrain_editor.gui.features.terrain.selection.handles import Handles
from terrain_editor.gui.features.terrain.selection.openings import (
    OpeningOnPart,
    SlideOpening,
    opening_at,
    openings_on,
    paint_opening_ring,
)
from terrain_editor.gui.features.terrain.selection.parts import (
    DragPart,
    DragPartHandle,
    edit_part,
    nudge_part,
    remove_part,
)
from terrain_editor.gui.features.terrain.tools.points import (
    SlideCrossing,
    crossing_at,
    open_piece,
)
from terrain_editor.gui.features.terrain.tools.roads import begin_road_gesture
from terrain_editor.gui.features.terrain.tools.transforming import (
    MoveFeature,
    MovePieces,
    ResizePieces,
    TurnFeature,
    TurnPieces,
)
from terrain_editor.library.pieces.parts.features import feature_text
from terrain_editor.model import Piece, Point
from terrain_editor.model.pieces.profile import OPENINGS

_FEATURE_REACH = 3  # Pixels.


def make_select_tool(editor: Editor) -> Tool:
    return SelectTool(editor.document, partial(open_piece, editor))


class SelectTool(GestureTool):
    """Selects pieces, their parts and notes, and moves, turns and resizes them by drags."""

    def __init__(
        self, document: Document, open_piece: Callable[[Piece, Point | None], None]
    ) -> None:
        super().__init__(document)
        self.idle_hint = hints.describe(document, [])
        self._open_piece = open_piece
        self._chosen: tuple[Piece, OpeningOnPart] | None = None
        """The opening that was clicked, for as long as its piece stays as it was."""
        self._hovered: OpeningOnPart | None = None

    def start_gesture(self, pointer: Pointer) -> None:
        """Begins the drag for whatever is under the pointer: a handle, feature, note, opening,
        piece or bare mat.
        """
        document = self.document
        kept = document.selection if pointer.shift else ()
        self._chosen = None
        feature, handles = document.feature, Handles(document, pointer.pixel)
        if handles.is_on_turn(pointer):
            self.gesture = (
                TurnFeature(document, pointer, feature)
                if feature
                else self._on_subject(TurnPieces(document, pointer))
            )
        elif feature and feature == self._feature_at(pointer):
            self.gesture = MoveFeature(document, pointer, feature)
        elif gesture := notes.begin_note_gesture(document, pointer):
            self.gesture = gesture
        elif grip := handles.grip_at(pointer):
            self.gesture = self._on_subject(ResizePieces(document, pointer, grip))
        elif spot := self._opening_at(pointer):
            self._chosen = self._unlocked[0], spot
            document.select_part(spot.part if document.loose_part else None)
            self.gesture = SlideOpening(document, pointer, *self._chosen)
        elif part := inside.part_under(document, pointer):
            click = partial(self._select_feature, self._feature_at(pointer), pointer)
            document.select_part(part.index)
            self.gesture = DragPart(document, pointer, part, click)
        elif inside.is_between_parts(document, pointer):
            return
        elif under := pointer.pieces_under(document.layout):
            self._begin_on_pieces(under, pointer)
        else:
            document.select(kept)
            self.gesture = Marquee(document, pointer)

    def _on_subject(self, gesture: Gesture) -> Gesture:
        """Returns a gesture for whole pieces, adapted to the part of a hamlet if one is selected."""
        part = self.document.loose_part
        return DragPartHandle(gesture, part) if part else gesture

    def _begin_on_pieces(self, under: list[Piece], pointer: Pointer) -> None:
        """Selects the topmost of the pieces `under` the pointer, and begins the drag that suits it."""
        if feature := self._feature_at(pointer):  # It may reach over a neighbour.
            under = [feature.piece]
        document, top = self.document, under[0]
        kept = document.selection if pointer.shift else ()
        in_reach = under if pointer.alt else under[:1]
        was_selected = any(piece.id in document.selection for piece in in_reach)
        click = partial(self._select_by_click, under, pointer, was_selected)
        if gesture := begin_road_gesture(document, pointer, top, click):
            self.gesture = gesture
            return
        if not was_selected and lies_flat(top) and not pointer.alt:
            # Fields cover much of a table, and a box has to start somewhere.
            document.select(kept)
            self.gesture = Marquee(document, pointer, partial(document.select, {top.id, *kept}))
            return
        if not was_selected:
            document.select({*self._ids_moving_with(top), *kept})
        elif document.feature or document.loose_part:
            document.select_part(None)
        may_slide = document.selection == {top.id} and not (top.locked or pointer.alt)
        if may_slide and (crossing := crossing_at(top, pointer.at)):
            self.gesture = SlideCrossing(document, pointer, top, crossing, click)
        else:
            self.gesture = MovePieces(document, pointer, click)

    def move(self, pointer: Pointer) -> None:
        """Carries on a drag, or sets the cursor and the hint for what is under the pointer."""
        super().move(pointer)
        if self.gesture:
            return
        under = pointer.pieces_under(self.document.layout)
        self.idle_hint = hints.describe(self.document, under)
        handles = Handles(self.document, pointer.pixel)
        self._hovered = None
        if handles.is_on_turn(pointer):
            self.cursor = Qt.CursorShape.PointingHandCursor
        elif handles.grip_at(pointer):
            self.cursor = Qt.CursorShape.CrossCursor
        elif spot := self._opening_at(pointer):
            self.cursor, self._hovered = Qt.CursorShape.OpenHandCursor, spot
            name = OPENINGS[spot.opening.sort].title()
            self.idle_hint = f"{name}: drag it along the walls · Click it and Delete removes it"
        elif feature := self._feature_at(pointer):
            self.cursor = Qt.CursorShape.PointingHandCursor
            how = hints.ON_FEATURE if feature == self.document.feature else "Click to select it"
            self.idle_hint = f"{feature_text(self.document.layout, feature.part)} · {how}"
        elif under and not under[0].locked:
            self.cursor = Qt.CursorShape.SizeAllCursor
        else:
            self.cursor = Qt.CursorShape.ArrowCursor

    def leave(self) -> None:
        self.idle_hint, self._hovered = hints.describe(self.document, []), None

    def double_click(self, pointer: Pointer) -> None:
        """Edits a note's words, or goes into a group or a hamlet, or else edits a piece's points."""
        if pointer.alt or pointer.shift:
            self.press(pointer)
        elif note := pointer.note_under(self.document.layout):
            notes.edit_note_text(self.document, note)
        elif under := pointer.pieces_under(self.document.layout):
            self._open_piece(under[0], pointer.at)

    def key(self, key: Qt.Key, modifiers: Qt.KeyboardModifier) -> bool:
        """Nudges the selection on an arrow key, and on Enter does as a double click does."""
        document = self.document
        if not document.selection:
            return False
        if key in ARROWS and document.feature:
            offset = self._nudge_offset(key, modifiers)
            document.edit_feature("nudge", lambda feature: feature.moved(*offset))
        elif key in ARROWS and (part := document.loose_part):
            nudge_part(document, part, *self._nudge_offset(key, modifiers))
        elif key in ARROWS:
            self.nudge(key, modifiers)
        elif key in ENTER and document.selected:
            self._open_piece(document.selected[0], None)
        return key in ARROWS or key in ENTER

    def delete(self) -> None:
        """Removes the chosen opening, or else the selected feature or part, or else the selection."""
        if spot := self._chosen_opening:
            document, piece = self.document, reshaping.without_opening(self._unlocked[0], *spot)
            verb = f"remove the {OPENINGS[spot.opening.sort]}"
            self._chosen = None
            document.try_edit(verb, partial(document.committed.with_pieces, [piece]))
        elif self.document.feature:
            self.document.edit_feature("take the feature off", PieceFeature.remove_from_piece)
        elif part := self.document.loose_part:
            remove_part(self.document, part)
        else:
            super().delete()

    def turn(self, degrees: float) -> None:
        """Turns the selected feature or part by `degrees` if there is one, or else the whole selection."""
        if self.document.feature:
            self.document.edit_feature("turn", lambda feature: feature.turned(degrees))
        elif self.document.loose_part:
            edit_part(self.document, "turn", lambda part: part.turned(degrees))
        else:
            super().turn(degrees)

    def release(self, pointer: Pointer) -> None:
        """Ends the drag, and keeps a chosen opening chosen at the place that it was dragged to."""
        super().release(pointer)
        if self._chosen and self._unlocked:  # It stays chosen where it was dragged to.
            piece, (part, opening) = self._unlocked[0], self._chosen[1]
            same = (
                spot
                for spot in openings_on(piece)
                if spot.part == part and spot.opening[:2] == opening[:2]
            )
            self._chosen = next(((piece, spot) for spot in same), None)

    def cancel(self) -> None:
        """Drops a drag, or goes one level out of what has been entered, or else clears the selection."""
        self._chosen = None
        if self.gesture:
            self.abort_gesture()
        elif inside.leave(self.document):
            self.idle_hint = hints.describe(self.document, [])
        else:
            super().cancel()

    def paint(self, marker: MarkPainter) -> None:
        """Highlights the selected feature, and unless a drag is on, draws handles and rings on openings."""
        if feature := self.document.feature:
            marker.paint_translucent_fill(feature.shape, SELECTION, 0.55)
            marker.paint_outline(feature.shape)
        super().paint(marker)
        if self.gesture and self.gesture.has_moved:
            return
        notes.paint_handles(self.document, marker)
        if chosen := self._chosen_opening:
            paint_opening_ring(marker, chosen, chosen=True)
        if self._hovered and any(
            self._hovered in openings_on(piece) for piece in self._unlocked[:1]
        ):
            paint_opening_ring(marker, self._hovered)
        Handles(self.document, marker.view.pixel).paint(marker)

    @property
    def _unlocked(self) -> list[Piece]:
        """Returns the selected pieces that are not locked."""
        return [piece for piece in self.document.selected if not piece.locked]

    @property
    def _chosen_opening(self) -> OpeningOnPart | None:
        """Returns the opening that was clicked, while its piece is unchanged and alone selected."""
        return self._chosen[1] if self._chosen and self._unlocked == [self._chosen[0]] else None

    def _opening_at(self, pointer: Pointer) -> OpeningOnPart | None:
        """Returns the opening under the pointer, if just one unlocked piece is selected and has one there."""
        if len(self._unlocked) != 1 or pointer.shift or pointer.alt:
            return None
        return opening_at(self._unlocked[0], pointer)

    def _feature_at(self, pointer: Pointer) -> PieceFeature | None:
        """Returns the feature under the pointer, if it stands on the one selected piece."""
        if len(pieces := self.document.selected) != 1 or pointer.shift or pointer.alt:
            return None
        feature = feature_at(pieces[0], pointer.at, _FEATURE_REACH * pointer.pixel)
        return feature if feature and inside.can_reach(self.document, feature) else None

    def _select_feature(self, feature: PieceFeature | None, pointer: Pointer) -> None:
        """Selects the feature that has been clicked, if any."""
        if feature:
            self.document.select_part(feature.index)
            self.move(pointer)

    def _ids_moving_with(self, piece: Piece) -> set[str]:
        """Returns the ids of the piece, its group and whatever stands in them, such as an
        enclosure's crates.
        """
        layout = self.document.layout
        if piece.group and piece.group == self.document.entered_group:
            return {piece.id}
        ids = arranging.ids_with_group_members(layout, [piece.id])
        return ids | {piece_id for piece_id, floor in layout.floors.items() if floor.id in ids}

    def _select_by_click(self, under: list[Piece], pointer: Pointer, was_selected: bool) -> None:
        """Changes the selection after a press on pieces that did not become a drag.

        Alt picks the piece beneath, Shift deselects, and a plain click on a selected piece picks
        its feature there, or else that piece alone.
        """
        document = self.document
        if pointer.alt:
            selected = (
                index for index, piece in enumerate(under) if piece.id in document.selection
            )
            beneath = (next(selected, 0) + 1) % len(under)
            document.select([under[beneath].id])
        elif was_selected and pointer.shift:
            document.select(document.selection - self._ids_moving_with(under[0]))
        elif was_selected and (feature := self._feature_at(pointer)):
            self._select_feature(feature, pointer)
        elif was_selected:
            document.select(self._ids_moving_with(under[0]))
