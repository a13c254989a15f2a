"""The Balance panel says whether the board is fair, and compares its two sides."""

from typing import Any

from PySide6.QtCore import QTimer

from terrain_editor.analysis.measures.appraisal import Appraisal, usual_ranges
from terrain_editor.analysis.sight.scene import has_floors, usual_height
from terrain_editor.gui.base.appearance import ADVICE, GOOD
from terrain_editor.gui.base.documents.live_panel import LivePanel
from terrain_editor.gui.base.widgets.charts import Bar, BarChart, BarRow
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.base.widgets.live_form import Button
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.balance.objective_list import ObjectiveList, ObjectiveRow
from terrain_editor.library.games import game_of
from terrain_editor.library.missions.deployment import side_names
from terrain_editor.model import Ground, Layout
from terrain_editor.model.base.english import shorten
from terrain_editor.model.base.value import PLAYER_COLOURS
from terrain_editor.search.verdict import (
    coarse_grid_note,
    compare_with_published,
    describe_objective,
    verdict_text,
)

_LABELS = {
    "hidden": "Can hide",
    "view": "Sees",
    "cover": "Cover",
    "room": "Room",
    "reach": "Walk",
    "visible": "Visible",
    "coverage": "Covered",
}
_KEY = {
    "hidden": "the part of a zone that the other cannot see",
    "view": "its view of the middle",
    "cover": "the part of its side near cover",
    "room": "the part of its zone that is safe to stand in",
    "reach": "to the objectives, or the centre",
}
_OBJECTIVE_KEY = (
    "Exposed: how much of the table sees a model that holds the objective. "
    "Walks: from the side's zone to the nearest spot that holds it."
)
_WHOLE_BOARD = "#5f8f5a"
_DRAG_DELAY = 250  # Milliseconds.


class BalancePanel(LivePanel):
    """The Balance panel, which has the board measured for as long as it is in view."""

    def __init__(self, editor: Editor) -> None:
        """Refreshes the panel when the analyst's question changes, and by a timer when it answers."""
        analyst = editor.analyst
        super().__init__(analyst.document, analyst.question_changed)
        self._analyst = analyst
        self._actions = editor.actions
        # Charts are slow to redraw, so during a drag they follow a few times a second.
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self.refresh)
        analyst.answered.connect(self._schedule_refresh)

    def set_seen(self, seen: bool) -> None:
        self._analyst.set_measures_wanted(seen)
        super().set_seen(seen)

    def _schedule_refresh(self) -> None:
        """Refreshes the panel at once, or during a drag after a short delay."""
        if self.document.layout is self.document.committed:
            self._soon.start(0)
        elif not self._soon.isActive():
            self._soon.start(_DRAG_DELAY)

    def describe(self) -> None:
        """Adds the verdict on fairness, the buttons for a fair board, and once measured, the charts."""
        committed = self.document.committed
        layout = self._analyst.about or self.document.layout
        measures = self._analyst.measures
        label = self.row("verdict", lambda _: PlainLabel(bold=True))
        label.setText(
            verdict_text(layout, measures) if measures else self._analyst.problem or "Measuring…"
        )
        label.set_colour(GOOD if measures and measures.fair and not measures.borderline else ADVICE)
        label.setMinimumHeight(label.fontMetrics().height() * 4)  # So that the charts keep still.
        if measures:
            self.note(compare_with_published(layout, measures))
        mend = self._action_button("Make it fair", "make-fair")
        anew = self._action_button("New fair board…", "generate-fair")
        self.buttons([mend, anew])
        self._describe_models(committed)
        if measures:
            self._describe_charts(layout, measures)
            self._describe_objectives(layout, measures)
            is_rough = layout is not committed and layout != committed
            self.note(
                _legend_text(layout, measures)
                + ("" if is_rough else coarse_grid_note(layout, measures))
            )

    def _action_button(self, text: str, name: str) -> Button:
        """Returns a button that says `text`, and triggers the action called `name`."""
        action = self._actions[name]
        return Button(text, action.trigger, help=action.statusTip())

    def _describe_models(self, layout: Layout) -> None:
        """Adds the rows that say how tall the models are that the measures are worked out for."""
        models, game, units = self._analyst.question.models, game_of(layout), layout.units

        def change(**changes: Any) -> None:
            self._analyst.request_overlay(models=self._analyst.question.models.but(**changes))

        def set_height(height: float) -> None:
            change(height=height)

        def set_target(target: float | None) -> None:
            change(target=target)

        height = models.height or usual_height(game)
        if game.heights:
            text = "height {:g}".format if game.height_levels else units.text
            named = [(inches, f"{name}, {text(inches)}") for name, inches in game.heights.items()]
            self.choice("Model", named, height, set_height)
            self.choice("Looking at", [(None, "The same"), *named], models.target, set_target)
        else:
            self.length("Model height", height, units, set_height, low=0.1, high=48)
            self.length(
                "Target height",
                models.target or height,
                units,
                lambda target: set_target(None if target == height else target),
                low=0.1,
                high=48,
            )
        if has_floors(layout):
            self.tick("Stand on upper floors", models.upstairs, lambda on: change(upstairs=on))

    def _describe_charts(self, layout: Layout, measures: Appraisal) -> None:
        """Adds a bar chart that compares the two sides, and one of the whole board."""

        def bar(name: str, value: float | None, who: str, colour: str) -> Bar:
            return Bar(value or 0, f"{who} {_figure_text(layout, name, value)}".strip(), colour)

        sides = list(zip(measures.sides, side_names(layout), PLAYER_COLOURS.values(), strict=True))
        rows, ranges = [], usual_ranges(layout, measures.step)
        for name in _measures_to_show(layout):
            bars = [bar(name, getattr(side, name), who, colour) for side, who, colour in sides]
            rows.append(BarRow(_LABELS[name], bars, ranges.get(name)))
        self.row("sides", lambda _: BarChart("The two sides")).show_rows(rows)

        whole = []
        for name in ("visible", "coverage"):
            bars = [bar(name, getattr(measures, name), "", _WHOLE_BOARD)]
            whole.append(BarRow(_LABELS[name], bars, ranges.get(name)))
        self.row("whole", lambda _: BarChart("The whole board")).show_rows(whole)

    def _describe_objectives(self, layout: Layout, measures: Appraisal) -> None:
        """Adds a table of how exposed each objective is, and how far each side walks to it."""
        if not measures.objectives:
            return
        sides = [shorten(name, 8) for name in side_names(layout)]
        lines = []
        for objective in measures.objectives:
            walks = (
                "on it" if walk == 0 else _figure_text(layout, "reach", walk)
                for walk in objective.walk
            )
            cells = [objective.name, _figure_text(layout, "exposure", objective.exposure), *walks]
            lines.append(ObjectiveRow(cells, describe_objective(layout, objective)))
        heading = ObjectiveRow(
            ["Objective", "Exposed", *(f"{name}\nwalks" for name in sides)], _OBJECTIVE_KEY
        )
        self.row("objectives", ObjectiveList, handler=self._analyst.highlight_objective).show_rows(
            heading, lines
        )


def _measures_to_show(layout: Layout) -> list[str]:
    """Returns the names of the sides' measures, without any that the game has no use for."""
    terrain = game_of(layout).terrain.values()
    needs = {
        "cover": any(category.gives_cover for category in terrain),
        "room": any(
            category.ground in (Ground.IMPASSABLE, Ground.DANGEROUS) for category in terrain
        ),
    }
    return [name for name in _KEY if not terrain or needs.get(name, True)]


def _legend_text(layout: Layout, measures: Appraisal) -> str:
    """Returns the text under the charts that says what each measure means, and what counts as fair."""
    has_bands = usual_ranges(layout, measures.step)
    bands = "Grey bands: the published tournament layouts. " if has_bands else ""
    meanings = "".join(f"{_LABELS[name]}: {_KEY[name]}. " for name in _measures_to_show(layout))
    points, walk = measures.limits.imbalance, layout.units.text(measures.limits.reach)
    return f"{bands}{meanings}Fair is within {points:g} points and {walk}. "


def _figure_text(layout: Layout, name: str, value: float | None) -> str:
    """Returns the value of the measure called `name` as text: a length for a walk, or else a percentage."""
    if value is None:
        return "none"
    return layout.units.text(value) if name == "reach" else f"{value:.0f}%"
