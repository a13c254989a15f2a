"""The Select tool: picks pieces, and begins the drags that move, turn and resize them."""

from collections.abc import Callable
from functools import partial

import shapely
from PySide6.QtCore import Qt

from terrain_editor.drawing.pieces import lies_flat
from terrain_editor.editing import arranging, reshaping
from terrain_editor.editing.features import PieceFeature, feature_at
from terrain_editor.gui.base.appearance import SELECTION
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools import notes
from terrain_editor.gui.canvas.tools.gestures import GestureTool, Marquee
from terrain_editor.gui.canvas.tools.tool import ARROWS, ENTER, Pointer, Tool
from terrain_editor.gui.features.terrain.tools.points import (
    OpeningOnPart,
    SlideCrossing,
    SlideOpening,
    crossing_at,
    edit_points,
    opening_at,
    openings_on,
    paint_opening_ring,
)
from terrain_editor.gui.features.terrain.tools.roads import begin_road_gesture
from terrain_editor.gui.features.terrain.tools.transforming import (
    GRIPS,
    MoveFeature,
    MovePieces,
    ResizePieces,
    SelectionBox,
    TurnFeature,
    TurnPieces,
)
from terrain_editor.library.games import class_name, effect_text
from terrain_editor.library.pieces.features import feature_text
from terrain_editor.model import Kind, Layout, Piece, Point
from terrain_editor.model.pieces.profile import OPENINGS

# In pixels. The margins are outside the selection.
_GRIP_MARGIN = 7
_TURN_MARGIN = 28
_GRIP_REACH = 6
_FEATURE_REACH = 3

_HINT = "Drag a piece to move it · Double-click edits its points · Wheel zooms · Space-drag pans"
_FEATURE_HINT = "Drag it · R turns it · Delete takes it off · Esc selects its area"


def make_select_tool(editor: Editor) -> Tool:
    return SelectTool(editor.document, partial(edit_points, editor))


class SelectTool(GestureTool):
    """Selects pieces, features and notes, and moves, turns and resizes them by drags."""

    idle_hint = _HINT

    def __init__(self, document: Document, edit_points: Callable[[Piece, int], None]) -> None:
        super().__init__(document)
        self._edit_points = edit_points
        self._chosen: tuple[Piece, OpeningOnPart] | None = None
        """The opening that was clicked, for as long as its piece stays as it was."""
        self._hovered: OpeningOnPart | None = None

    def turn_handle(self, pixel: float) -> Point | None:
        """Returns where the handle that turns the selection is, if it has one. `pixel` is a pixel's
        size in inches.
        """
        if self._unlocked and (feature := self.document.feature):
            return feature.middle[0], feature.shape.bounds[1] - _TURN_MARGIN * pixel / 2
        return (
            SelectionBox(self._unlocked).point((0, -1), _TURN_MARGIN * pixel)
            if self._unlocked
            else None
        )

    def grips(self, pixel: float) -> dict[Point, Point]:
        """Returns where each resizing handle is, by its direction in `GRIPS`. A course or a marker
        has none.
        """
        pieces = self._unlocked
        if not pieces or self.document.feature or not all(map(_can_be_resized, pieces)):
            return {}
        frame = SelectionBox(pieces)
        corners = [grip for grip in GRIPS if all(grip)]
        offered = GRIPS if len(pieces) == 1 else corners
        return {grip: frame.point(grip, _GRIP_MARGIN * pixel) for grip in offered}

    def start_gesture(self, pointer: Pointer) -> None:
        """Begins the drag for whatever is under the pointer: a handle, feature, note, opening,
        piece or bare mat.
        """
        document = self.document
        kept = document.selection if pointer.shift else ()
        self._chosen = None
        feature = document.feature
        if self._is_on_turn_handle(pointer):
            self.gesture = (
                TurnFeature(document, pointer, feature)
                if feature
                else TurnPieces(document, pointer)
            )
        elif feature and feature == self._feature_at(pointer):
            self.gesture = MoveFeature(document, pointer, feature)
        elif gesture := notes.begin_note_gesture(document, pointer):
            self.gesture = gesture
        elif grip := self._grip_at(pointer):
            self.gesture = ResizePieces(document, pointer, grip)
        elif spot := self._opening_at(pointer):
            self._chosen = self._unlocked[0], spot
            document.select_part(None)
            self.gesture = SlideOpening(document, pointer, *self._chosen)
        elif under := pointer.pieces_under(document.layout):
            self._begin_on_pieces(under, pointer)
        else:
            document.select(kept)
            self.gesture = Marquee(document, pointer)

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
        elif document.feature:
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
        self.idle_hint = _hint_about(self.document.layout, under[0]) if under else _HINT
        self._hovered = None
        if self._is_on_turn_handle(pointer):
            self.cursor = Qt.CursorShape.PointingHandCursor
        elif self._grip_at(pointer):
            self.cursor = Qt.CursorShape.CrossCursor
        elif spot := self._opening_at(pointer):
            self.cursor, self._hovered = Qt.CursorShape.OpenHandCursor, spot
            name = OPENINGS[spot.opening.sort].title()
            self.idle_hint = f"{name}: drag it along the walls · Click it and Delete removes it"
        elif feature := self._feature_at(pointer):
            self.cursor = Qt.CursorShape.PointingHandCursor
            how = _FEATURE_HINT if feature == self.document.feature else "Click to select it"
            self.idle_hint = f"{feature_text(self.document.layout, feature.part)} · {how}"
        elif under and not under[0].locked:
            self.cursor = Qt.CursorShape.SizeAllCursor
        else:
            self.cursor = Qt.CursorShape.ArrowCursor

    def leave(self) -> None:
        self.idle_hint, self._hovered = _HINT, None

    def double_click(self, pointer: Pointer) -> None:
        """Edits a note's words, or a piece's points."""
        if pointer.alt or pointer.shift:
            self.press(pointer)
        elif note := pointer.note_under(self.document.layout):
            notes.edit_note_text(self.document, note)
        elif under := pointer.pieces_under(self.document.layout):
            self._edit_points(under[0], _part_to_edit(under[0], pointer.at))

    def key(self, key: Qt.Key, modifiers: Qt.KeyboardModifier) -> bool:
        """Nudges the selection on an arrow key, and edits its points on Enter."""
        document = self.document
        if not document.selection:
            return False
        if key in ARROWS and document.feature:
            offset = self._nudge_offset(key, modifiers)
            document.edit_feature("nudge", lambda feature: feature.moved(*offset))
        elif key in ARROWS:
            self.nudge(key, modifiers)
        elif key in ENTER and document.selected:
            self._edit_points(document.selected[0], 0)
        return key in ARROWS or key in ENTER

    def delete(self) -> None:
        """Removes the chosen opening, or else the selected feature, or else the selection."""
        if spot := self._chosen_opening:
            document, piece = self.document, reshaping.without_opening(self._unlocked[0], *spot)
            verb = f"remove the {OPENINGS[spot.opening.sort]}"
            self._chosen = None
            document.try_edit(verb, partial(document.committed.with_pieces, [piece]))
        elif self.document.feature:
            self.document.edit_feature("take the feature off", PieceFeature.remove_from_piece)
        else:
            super().delete()

    def turn(self, degrees: float) -> None:
        """Turns the selected feature by `degrees` if there is one, or else the whole selection."""
        if self.document.feature:
            self.document.edit_feature("turn", lambda feature: feature.turned(degrees))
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
        """Drops a drag, or goes from a feature back to its area, or else clears the selection."""
        self._chosen = None
        if self.gesture:
            self.abort_gesture()
        elif self.document.feature:
            self.document.select_part(None)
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
        for at in self.grips(marker.view.pixel).values():
            marker.paint_handle(at)
        if handle := self.turn_handle(marker.view.pixel):
            marker.paint_handle(handle, round_=True, filled=True)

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
        return feature_at(pieces[0], pointer.at, _FEATURE_REACH * pointer.pixel)

    def _ids_moving_with(self, piece: Piece) -> set[str]:
        """Returns the ids of the piece, its group and whatever stands in them, such as an
        enclosure's crates.
        """
        layout = self.document.layout
        ids = arranging.ids_with_group_members(layout, [piece.id])
        return ids | {piece_id for piece_id, floor in layout.floors.items() if floor.id in ids}

    def _is_on_turn_handle(self, pointer: Pointer) -> bool:
        handle = self.turn_handle(pointer.pixel)
        return handle is not None and pointer.is_near(handle)

    def _grip_at(self, pointer: Pointer) -> Point | None:
        """Returns the direction of the resizing handle under the pointer, if any."""
        for grip, at in self.grips(pointer.pixel).items():
            if pointer.is_near(at, _GRIP_REACH):
                return grip
        return None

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
            document.select_part(feature.index)
            self.move(pointer)
        elif was_selected:
            document.select(self._ids_moving_with(under[0]))


def _can_be_resized(piece: Piece) -> bool:
    return not piece.parts[0].bends and piece.number is None and piece.kind is not Kind.CRATE


def _part_to_edit(piece: Piece, at: Point) -> int:
    """Returns the index of the part that is nearest to `at`, of those that have points of their own."""
    spot = shapely.Point(at)
    loose = [
        index
        for index, part in enumerate(piece.parts)
        if index == 0 or not (part.attached or part.kind is Kind.CROSSING)
    ]
    return min(loose, key=lambda index: piece.table_parts[index].shape.distance(spot))


def _hint_about(layout: Layout, piece: Piece) -> str:
    """Returns the status bar's line about a piece: its name, and what it does in the game."""
    part = piece.parts[0]
    if piece.kind is Kind.DECORATION:
        return f"{piece.label}: scenery, with no effect on the game"
    if sort := class_name(layout, part):
        if part.nominal:
            sort += (
                f", {' × '.join(map(layout.units.tape_text, part.nominal))}{layout.units.suffix}"
            )
        if part.objective:
            sort += f", {part.objective} objective"
        locked = ", locked" if piece.locked else ""
        return f"{piece.label}: {sort}{locked}. {effect_text(layout, part)}".strip()
    facts = [f"{part.ground.label} ground"]
    if part.cover:
        facts.append(f"{part.cover}+ cover")
    facts.append(f"{part.sight} to sight")
    if piece.locked:
        facts.append("locked")
    elif openings_on(piece):
        facts[-1] += " · Select it to drag its doors, windows and ladders"
    return f"{piece.label}: {', '.join(facts)}"
