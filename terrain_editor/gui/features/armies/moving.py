"""The tool that selects, moves, turns and wheels models."""

import math
from collections.abc import Callable
from functools import partial

import shapely
from PySide6.QtCore import Qt

from terrain_editor.analysis.armies.advice import find_advice
from terrain_editor.analysis.armies.contacts import union_of_bases
from terrain_editor.analysis.armies.formations import front_corners, is_ranked
from terrain_editor.analysis.armies.movement import find_model_route
from terrain_editor.editing import arranging, plans
from terrain_editor.gui.base.appearance import ERROR, INK
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools import notes
from terrain_editor.gui.canvas.tools.deploying import paint_model_warnings
from terrain_editor.gui.canvas.tools.gestures import Gesture, GestureTool, Marquee, MoveSelection
from terrain_editor.gui.canvas.tools.tool import ARROWS, Pointer
from terrain_editor.model import Layout, Model, Point
from terrain_editor.model.base.geometry import TOLERANCE, as_points, bearing

_HINT = (
    "Drag a unit · Click again for one of its models · R turns it · Delete puts it back in the tray"
)
_TURN_MARGIN = 20  # Pixels above the selection.
_TURN_STEP = 15
_SELECTED = "#ffe14d"


class _MoveModels(MoveSelection):
    """Drags models, and shows the way that the `held` one would walk.

    The way starts where that model stood a step before, or else where the drag began.
    """

    def __init__(
        self, document: Document, start: Pointer, held: Model, clicked: Callable[[], None]
    ) -> None:
        super().__init__(document, start, clicked)
        self._id, self._earlier = held.id, plans.model_in_previous_step(self.before, held)
        self._from = self._earlier or held

    def paint(self, marker: MarkPainter) -> None:
        """Draws the held model's route and its length, as an error if there is no way or it is too far."""
        super().paint(marker)
        layout = self.document.layout
        now = next(model for model in layout.models if model.id == self._id)
        marker.paint_outline(self._from.footprint, INK, 0.8)
        way = find_model_route(self.before, self._from, now)
        points = as_points([(self._from.x, self._from.y), (now.x, now.y)] if way is None else way)
        length, move = shapely.LineString(points).length, layout.roster[now.unit].unit.move
        is_too_far = way is None or bool(self._earlier and length > move + TOLERANCE)
        words = layout.units.text(length)
        if self._earlier:
            words += f" of {layout.units.number_text(move)}"
        marker.paint_line(*points, colour=ERROR if is_too_far else INK, width=1.6, dashed=True)
        below = -16 - max(now.base.sides) / 2 / marker.view.pixel
        marker.paint_tag(
            points[-1],
            "No way there" if way is None else words,
            ERROR if is_too_far else INK,
            below,
        )


class _TurnModels(Gesture):
    """Turns the selected models about `pivot`: their middle, or for a wheel one of their front corners."""

    verb = "turn"
    hint = "Shift turns in steps of 15° · Esc puts it back"

    def __init__(self, document: Document, start: Pointer, handle: Point, pivot: Point) -> None:
        super().__init__(document, start)
        self._handle, self._pivot, self._degrees = handle, pivot, 0.0
        self._models = document.selected_models

    def result(self, pointer: Pointer) -> Layout:
        """Returns the layout with the models turned about the pivot, by whole degrees or 15° with Shift."""
        turn = bearing(self._pivot, pointer.at) - bearing(self._pivot, self.start.at)
        step = _TURN_STEP if pointer.shift else 1
        self._degrees = round(((turn + 180) % 360 - 180) / step) * step
        return self.before.with_things(
            model.turned(self._degrees, self._pivot) for model in self._models
        )

    def paint(self, marker: MarkPainter) -> None:
        """Tags the pointer with the angle turned, and for a ranked unit with the length of its wheel."""
        words = f"{abs(self._degrees):g}°"
        if is_ranked(self.before, self._models[0]):
            arc = math.dist(self._handle, self._pivot) * math.radians(abs(self._degrees))
            words = f"Wheel {self.before.units.text(arc)}, {words}"
        marker.paint_tag(self.pointer.at, words, below=-20)


class ArmyTool(GestureTool):
    """Selects, moves and turns models while a game is planned."""

    idle_hint = _HINT

    def handles(self, pixel: float) -> dict[Point, Point]:
        """Returns the place of each handle that turns the selected models, with the point that it
        turns them about.
        """
        models = self.document.selected_models
        if (
            not models
            or any(model.locked for model in models)
            or (not models[1:] and models[0].base.is_round)
        ):
            return {}
        if len({model.unit for model in models}) == 1 and is_ranked(
            self.document.layout, models[0]
        ):
            left, right = front_corners(models)
            return {left: right, right: left}
        pivot, top = arranging.pivot_of(models), min(model.footprint.bounds[1] for model in models)
        return {(pivot[0], top - _TURN_MARGIN * pixel): pivot}

    def start_gesture(self, pointer: Pointer) -> None:
        """Starts a turn on a handle, a drag on a note or a model, or else a selection box."""
        document = self.document
        kept = document.selection if pointer.shift else ()
        for handle, pivot in self.handles(pointer.pixel).items():
            if pointer.is_near(handle):
                self.gesture = _TurnModels(document, pointer, handle, pivot)
                return
        if gesture := notes.begin_note_gesture(document, pointer):
            self.gesture = gesture
        elif model := pointer.model_under(document.layout):
            was_selected = model.id in document.selection
            if pointer.alt:
                document.select({model.id, *kept})
            elif not was_selected:
                document.select({*self._ids_in_unit_of(model), *kept})
            click = partial(self._select_by_click, model, pointer, was_selected)
            self.gesture = _MoveModels(document, pointer, model, click)
        else:
            document.select(kept)
            self.gesture = Marquee(document, pointer)

    def move(self, pointer: Pointer) -> None:
        """Continues any drag, or else fits the hint and the cursor to the model under the pointer."""
        super().move(pointer)
        if not self.gesture:
            layout = self.document.layout
            model = pointer.model_under(layout)
            self.idle_hint = _hint_about(layout, model) if model else _HINT
            self.cursor = Qt.CursorShape.SizeAllCursor if model else Qt.CursorShape.ArrowCursor

    def double_click(self, pointer: Pointer) -> None:
        """Edits the text of the note under the pointer, or else acts as an ordinary press."""
        if note := pointer.note_under(self.document.layout):
            notes.edit_note_text(self.document, note)
        else:
            self.press(pointer)

    def key(self, key: Qt.Key, modifiers: Qt.KeyboardModifier) -> bool:
        if is_nudge := key in ARROWS and bool(self.document.selection):
            self.nudge(key, modifiers)
        return is_nudge

    def cancel(self) -> None:
        """Abandons the drag if there is one, or else clears the selection."""
        if self.gesture:
            self.abort_gesture()
        else:
            super().cancel()

    def paint(self, marker: MarkPainter) -> None:
        """Draws the models' warnings, the selected bases' outline, and the handles unless a drag is on."""
        paint_model_warnings(self.document.layout, marker)
        if models := self.document.selected_models:
            marker.paint_plain_outline(union_of_bases(models), _SELECTED)
        super().paint(marker)
        if not (self.gesture and self.gesture.has_moved):
            notes.paint_handles(self.document, marker)
            for at in self.handles(marker.view.pixel):
                marker.paint_handle(at, round_=True, filled=True)

    def _ids_in_unit_of(self, model: Model) -> set[str]:
        """Returns the ids of all the models on the table that are in this model's unit."""
        return {member.id for member in self.document.layout.models_by_unit[model.unit]}

    def _select_by_click(self, model: Model, pointer: Pointer, was_selected: bool) -> None:
        """Handles a click on a selected model: it picks that model out of its unit, unless the unit
        is in ranks.
        """
        document, unit = self.document, self._ids_in_unit_of(model)
        if not was_selected or pointer.alt:
            return
        if pointer.shift:
            document.select(document.selection - unit)
        elif document.selection == unit and not is_ranked(document.layout, model):
            document.select([model.id])
        else:
            document.select(unit)


def _hint_about(layout: Layout, model: Model) -> str:
    """Returns the status bar's line about a model: its unit, base and move, and any fault in its place."""
    unit, player, _ = listed = layout.roster[model.unit]
    facts = f"{model.base.label} base, move {layout.units.text(unit.move)}"
    faults = (warning.fault for warning in find_advice(layout) if model in warning.models)
    return ", ".join([f"{layout.player_name(player)}'s {listed.label}: {facts}", *faults])
