"""The drags that move, turn and resize the selection."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
import shapely

from terrain_editor.editing import arranging
from terrain_editor.editing.features import PieceFeature
from terrain_editor.gui.base.appearance import INK
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools.allowed_region import find_allowed_region, find_region_for_new
from terrain_editor.gui.canvas.tools.gestures import Gesture
from terrain_editor.gui.canvas.tools.tool import Pointer
from terrain_editor.gui.features.terrain.tools.snapping import Snapper
from terrain_editor.model import Layout, Piece, Point
from terrain_editor.model.base.geometry import Shape, bearing, rotate_and_move
from terrain_editor.rulesets import registry

GRIPS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
"""The resizing handles, as directions from the middle of the selection."""
_MOVE_HINT = (
    "Shift keeps to one axis · Ctrl turns snapping off · Alt drags a copy · Esc puts it back"
)
_GUIDE = "#e0218a"
_NEIGHBOURS = 2  # How many of them a drag measures to.
_NEAR = 12.0  # Inches within which a piece is a neighbour.
_TOUCHING = 0.02
_TURN_STEP = 15
_LEAST_SIDE = 0.25


class SelectionBox:
    """The box round the selection, along a single piece's own sides."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        """Fits the box to a single piece at its own angle, or around several square to the table."""
        self.origin: Point = (0, 0)
        self.angle: float = 0
        if len(pieces) == 1:
            [piece] = pieces
            self.origin = (piece.x, piece.y)
            self.angle = piece.angle
            shapes = [piece.own_footprint]
        else:
            shapes = [piece.footprint for piece in pieces]
        corners = np.reshape(shapely.total_bounds(shapes), (2, 2))
        self.middle = corners.mean(axis=0)
        self.half = np.ptp(corners, axis=0) / 2

    def point(self, grip: Point, margin: float = 0) -> Point:
        """Returns the place on the table of the box's corner or side in the direction `grip`,
        `margin` inches out.
        """
        x, y = rotate_and_move(self.middle + (self.half + margin) * grip, self.origin, self.angle)[
            0
        ].tolist()
        return x, y


class MovePieces(Gesture):
    """Drags the selected pieces, or with Alt copies of them, and shows how far they are from things."""

    def __init__(self, document: Document, start: Pointer, clicked: Callable[[], None]) -> None:
        """Names the undo step "duplicate" if Alt was held at the press, or else "move"."""
        super().__init__(document, start, clicked)
        self.verb = "duplicate" if start.alt else "move"
        self._moving: list[Piece] = []
        self._guides: Sequence[tuple[Point, Point]] = ()

    @property
    def hint(self) -> str:  # type: ignore[override]
        return (
            _MOVE_HINT
            if self.lit_area() is None
            else f"Keep the dot in the lit area · {_MOVE_HINT}"
        )

    @cached_property
    def _starting_state(self) -> tuple[Layout, list[Piece], Snapper]:
        """Returns the layout that the drag starts from, with any copies, the pieces that move, and
        their snapper.
        """
        layout = self.before
        if self.start.alt:
            selected = [piece for piece in layout.pieces if piece.id in self.ids]
            copies = [piece.but(twin="") for piece in self._leading_pieces(selected)]
            layout = arranging.with_copies(layout, copies)
            pieces = list(layout.pieces[len(self.before.pieces) :])
        else:
            pieces = self._leading_pieces(arranging.require_movable_pieces(layout, self.ids))
        return layout, pieces, Snapper(layout, pieces)

    @cached_property
    def _allowed_region(self) -> Shape | None:
        """Returns where the leading piece's centre may go. Copies have twins of their own to mind."""
        layout, pieces, _ = self._starting_state
        if self.start.alt:
            return find_region_for_new(self.before, pieces)
        return find_allowed_region(layout, pieces)

    def lit_area(self) -> Shape | None:
        return self._allowed_region if self._moving else None

    def _leading_pieces(self, pieces: list[Piece]) -> list[Piece]:
        """Returns the pieces that go with the pointer, nearest first. Of two twins, the farther is
        left to follow.
        """
        near = {piece.id: math.dist(piece.centre, self.start.at) for piece in pieces}
        leaders = [piece for piece in pieces if near[piece.id] <= near.get(piece.twin, math.inf)]
        return sorted(leaders, key=lambda piece: near[piece.id])

    def result(self, pointer: Pointer) -> Layout:
        """Returns the layout with the selection dragged; Shift keeps one axis, and Ctrl stops snapping."""
        layout, pieces, snapper = self._starting_state
        across, down = pointer.at[0] - self.start.at[0], pointer.at[1] - self.start.at[1]
        free = (True, True)
        if pointer.shift:
            is_level = abs(across) > abs(down)
            free = (is_level, not is_level)
        if pointer.ctrl:
            offset = (across if free[0] else 0, down if free[1] else 0)
            self._guides = ()
        else:
            offset = snapper.snap((across, down), pointer.pixel, free)
            self._guides = snapper.guides
        self._moving = [piece.moved(*offset) for piece in pieces]
        if len(pieces) == 1 and not pointer.ctrl:
            self._moving = [registry.snap_piece(layout, self._moving[0])]
        notes = [note for note in layout.shown_notes if note.id in self.ids and not self.start.alt]
        return layout.with_things([*self._moving, *(note.moved(*offset) for note in notes)])

    def finish(self, pointer: Pointer) -> None:
        super().finish(pointer)
        if self.start.alt and self.document.committed is not self.before:
            self.document.select(piece.id for piece in self._moving)

    def paint(self, marker: MarkPainter) -> None:
        """Draws the guides that the pieces snapped to, and dashed lines tagged with their distances."""
        super().paint(marker)
        if (region := self.lit_area()) is not None:
            marker.paint_centre(self._moving[0].centre, region)
        for guide in self._guides:
            marker.paint_line(*guide, colour=_GUIDE, width=1)
        for start, end in self.distance_lines():
            marker.paint_line(start, end, colour=INK, width=1, dashed=True)
            middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
            marker.paint_tag(middle, self.before.units.text(math.dist(start, end), 2))

    def distance_lines(self) -> list[tuple[Point, Point]]:
        """Returns the lines from the leading piece to the two nearest table edges, and to its
        nearest neighbours.
        """
        if not self._moving:
            return []
        leader = self._moving[0]
        lines = self._lines_to_edges(leader) + self._lines_to_neighbours(leader)
        return [line for line in lines if math.dist(*line) > _TOUCHING]

    def _lines_to_edges(self, piece: Piece) -> list[tuple[Point, Point]]:
        """Returns the shortest line from the piece to each of the two nearest table edges."""
        table = self.before.table
        rim = shapely.get_coordinates(piece.footprint)
        lines = []
        for edge in table.nearest_edges(piece.centre):
            border = table.coordinate(edge, 0)
            x, y = rim[(rim[:, edge.axis] * (-1 if border else 1)).argmin()].tolist()
            foot = (x, border) if edge.axis else (border, y)
            lines.append(((x, y), foot))
        return lines

    def _lines_to_neighbours(self, piece: Piece) -> list[tuple[Point, Point]]:
        """Returns the shortest lines from the piece to the few nearest pieces that are not moving."""
        moving = {other.id for other in self._moving}
        still = [
            other.footprint for other in self.document.layout.terrain if other.id not in moving
        ]
        others = np.array(still, object)
        reach = min(_NEAR, 400 / (len(others) + 1))  # Shorter on a crowded table, for speed.
        near = others[shapely.STRtree(others).query(piece.footprint, "dwithin", reach)]
        gaps = sorted(shapely.shortest_line(piece.footprint, near), key=lambda line: line.length)
        return [(line.coords[0], line.coords[1]) for line in gaps[:_NEIGHBOURS]]


class TurnPieces(Gesture):
    """Turns the selected pieces about their middle, to follow the pointer."""

    verb = "turn"
    hint = "Shift turns in steps of 15° · Esc puts it back"

    def result(self, pointer: Pointer) -> Layout:
        """Returns the layout with the selection turned by the drag, in coarser steps if Shift is held."""
        pieces = arranging.require_movable_pieces(self.before, self.ids)
        pivot = arranging.pivot_of(pieces)
        degrees: float = round(bearing(pivot, pointer.at) - bearing(pivot, self.start.at))
        if pointer.shift:
            own = pieces[0].angle if len(pieces) == 1 else 0
            degrees = round((own + degrees) / _TURN_STEP) * _TURN_STEP - own
        return arranging.turn_things(self.before, self.ids, degrees)

    def paint(self, marker: MarkPainter) -> None:
        super().paint(marker)
        if len(pieces := self.document.subjects) == 1:
            marker.paint_tag(self.pointer.at, f"{pieces[0].angle:g}°", below=-20)


class MoveFeature(Gesture):
    """Drags a feature about on its area."""

    verb = "move the feature"
    hint = "It stays on its area · Ctrl turns snapping off · Esc puts it back"

    def __init__(self, document: Document, start: Pointer, feature: PieceFeature) -> None:
        super().__init__(document, start)
        self._feature = feature

    def result(self, pointer: Pointer) -> Layout:
        """Returns the layout with the feature moved, by whole tape marks along its area's own sides."""
        travel, angle = np.subtract(pointer.at, self.start.at), self._feature.piece.angle
        if not pointer.ctrl:
            own = rotate_and_move(travel, (0, 0), -angle)[0]
            travel = rotate_and_move(
                [self.before.units.round_to_tape(inches) for inches in own], (0, 0), angle
            )[0]
        return self.before.with_pieces([self._feature.moved(*travel)])


class TurnFeature(MoveFeature):
    """Turns a feature about its middle, to follow the pointer."""

    verb = "turn the feature"
    hint = TurnPieces.hint

    def result(self, pointer: Pointer) -> Layout:
        pivot, step = self._feature.middle, _TURN_STEP if pointer.shift else 1
        degrees = bearing(pivot, pointer.at) - bearing(pivot, self.start.at)
        return self.before.with_pieces([self._feature.turned(round(degrees / step) * step)])


class ResizePieces(Gesture):
    """Stretches the selection by the handle `grip`, while the opposite side stays put."""

    verb = "resize"
    hint = "Shift keeps the proportions · Ctrl turns snapping off · Esc puts it back"

    def __init__(self, document: Document, start: Pointer, grip: Point) -> None:
        super().__init__(document, start)
        self._grip = grip

    def result(self, pointer: Pointer) -> Layout:
        """Returns the layout with the pieces stretched by the dragged grip, the opposite one held still."""
        pieces = arranging.require_movable_pieces(self.before, self.ids)
        frame, units = SelectionBox(pieces), self.before.units
        travel = (
            rotate_and_move(np.subtract(pointer.at, self.start.at), (0, 0), -frame.angle)[0]
            * self._grip
        )
        sides = np.maximum(frame.half * 2 + travel, _LEAST_SIDE)
        if not pointer.ctrl:
            on_tape = [max(units.round_to_tape(side), units.tape_step) for side in sides]
            sides = np.where(self._grip, on_tape, sides)
        shares = np.where(self._grip, sides / (frame.half * 2), 1)
        if pointer.shift or len(pieces) > 1:
            shares = np.full(2, shares[np.abs(shares - 1).argmax()])
        held = frame.point((-self._grip[0], -self._grip[1]))

        def resized(piece: Piece) -> Piece:
            """Returns the piece stretched, and moved so that the held point of the box stays put."""
            offset = (
                rotate_and_move([(piece.x - held[0], piece.y - held[1])], (0, 0), -frame.angle)
                * shares
            )
            x, y = rotate_and_move(offset, held, frame.angle)[0]
            return arranging.stretch_piece(piece, float(shares[0]), float(shares[1])).at((x, y))

        return self.before.with_pieces(map(resized, pieces))

    def paint(self, marker: MarkPainter) -> None:
        super().paint(marker)
        if pieces := self.document.subjects:
            self.paint_size(marker, *SelectionBox(pieces).half * 2)
