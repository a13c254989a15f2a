"""The tool that selects, moves, turns and wheels models."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property, partial

from PySide6.QtCore import Qt

from terrain_editor.analysis.armies.advice import find_advice
from terrain_editor.analysis.armies.formations import is_ranked
from terrain_editor.analysis.armies.moves.mover import Mover
from terrain_editor.analysis.armies.moves.movers import list_movers
from terrain_editor.analysis.armies.moves.turns import trace_turn
from terrain_editor.analysis.armies.moves.unit_turn import describe_turn
from terrain_editor.analysis.armies.standing import union_of_bases
from terrain_editor.analysis.movement.blocks import block_of
from terrain_editor.analysis.movement.costs import ORDINARY
from terrain_editor.editing import arranging
from terrain_editor.gui.base.appearance import ERROR, INK
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools import notes
from terrain_editor.gui.canvas.tools.deploying import paint_model_warnings
from terrain_editor.gui.canvas.tools.gestures import Gesture, GestureTool, Marquee, MoveSelection
from terrain_editor.gui.canvas.tools.tool import ARROWS, Pointer
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, Model, Point
from terrain_editor.model.base.english import capitalise
from terrain_editor.model.base.geometry import as_points, bearing

_HINT = (
    "Drag a unit · Click again for one of its models · R turns it · Delete puts it back in the tray"
)
_TURN_MARGIN = 20  # Pixels above the selection.
_TURN_STEP = 15
_SELECTED = "#ffe14d"


class _MoveModels(MoveSelection):
    """Drags models, and shows what the move of the `held` one costs.

    In a turn it is counted from the step before, and in deployment from where the drag began.
    """

    def __init__(
        self, document: Document, start: Pointer, held: Model, clicked: Callable[[], None]
    ) -> None:
        super().__init__(document, start, clicked)
        self._held = held

    def paint(self, marker: MarkPainter) -> None:
        """Tags the held model with the length of its move, as an error if that breaks a rule."""
        super().paint(marker)
        layout = self.document.layout
        now = next(model for model in layout.models if model.id == self._held.id)
        if layout.step_before:
            words, is_wrong = _judge_move(layout, now)
        else:
            words, is_wrong = self._measure_drag(marker, layout), False
        if words:
            below = -16 - max(now.base.sides) / 2 / marker.view.pixel
            marker.paint_tag((now.x, now.y), words, ERROR if is_wrong else INK, below)

    @cached_property
    def _mover(self) -> Mover:
        """Returns the held model as it stood before the drag, with its unit if that keeps ranks."""
        before, held = self.before, self._held
        unit = before.models_by_host[before.host_of(held.unit)]
        dragged = [model for model in unit if model.id in self.ids]
        return list_movers(before, dragged if is_ranked(before, held) else [held])[0]

    def _measure_drag(self, marker: MarkPainter, layout: Layout) -> str:
        """Draws the way that the held model would go from where the drag began, and returns its length."""
        by_id = {model.id: model for model in layout.models}
        leg = self._mover.trace([by_id[model.id] for model in self._mover.models], ORDINARY)[0]
        marker.paint_outline(self._held.footprint, INK, 0.8)
        marker.paint_line(*as_points(leg.route), colour=INK, width=1.6, dashed=True)
        if math.isinf(leg.cost):
            return f"{layout.units.text(math.dist(*leg.route[[0, -1]]))} straight"
        return layout.units.text(leg.cost)


def _judge_move(layout: Layout, model: Model) -> tuple[str, bool]:
    """Returns a few words on the move of a model's unit in a turn, and whether it breaks a rule."""
    host, turn = layout.host_of(model.unit), trace_turn(layout, model.unit)
    if fault := turn.fault or (turn.worst_leg.fault if turn.starts else ""):
        return capitalise(fault), True
    if turn.starts and not turn.target:
        leg = turn.legs[model.id] if turn.worst_leg.is_legal else turn.worst_leg
        return leg.describe(layout.units), not leg.is_legal
    faults = [advice.text for advice in find_advice(layout) if advice.unit == host]
    return (capitalise(faults[0]), True) if faults else (describe_turn(layout, turn), False)


class _TurnModels(Gesture):
    """Turns the selected models about `pivot`: their middle, or for a wheel one of their front corners."""

    verb = "turn"
    hint = "Shift turns in steps of 15° · Esc puts it back"

    def __init__(self, document: Document, start: Pointer, handle: Point, pivot: Point) -> None:
        super().__init__(document, start)
        self._handle, self._pivot, self._degrees = handle, pivot, 0.0
        self._models = document.selected_models
        self._is_wheel = _wheels(self.before, self._models)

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
        if self._is_wheel:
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
        if _wheels(self.document.layout, models):
            left, right = block_of(models).front_corners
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
        """Returns the ids of all the models on the table that move with this one: its unit and leaders."""
        layout = self.document.layout
        return {member.id for member in layout.models_by_host[layout.host_of(model.unit)]}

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


def _wheels(layout: Layout, models: Sequence[Model]) -> bool:
    """Returns whether the models are one unit in ranks, in a game where those turn about a corner."""
    is_one_unit = len({layout.host_of(model.unit) for model in models}) == 1
    return (
        is_one_unit and is_ranked(layout, models[0]) and game_of(layout).movement.turning == "wheel"
    )


def _hint_about(layout: Layout, model: Model) -> str:
    """Returns the status bar's line about a model: its unit, base and move, and any fault in its place."""
    unit, player, _ = listed = layout.roster[model.unit]
    facts = f"{model.base.label} base, move {layout.units.text(unit.move)}"
    faults = (warning.fault for warning in find_advice(layout) if model in warning.models)
    return ", ".join([f"{layout.player_name(player)}'s {listed.label}: {facts}", *faults])
