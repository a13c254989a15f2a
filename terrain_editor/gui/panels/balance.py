"""Is this board fair? A sentence, and the two sides next to each other."""

from PySide6.QtCore import QTimer

from terrain_editor.analysis.measures import Measures
from terrain_editor.analysis.passage import BASES
from terrain_editor.drawing.board import PLAYER_COLOURS
from terrain_editor.gui.actions import Actions
from terrain_editor.gui.analyst import Analyst
from terrain_editor.gui.appearance import ADVICE, GOOD
from terrain_editor.gui.panels.live_panel import LivePanel
from terrain_editor.gui.widgets.labels import PlainLabel
from terrain_editor.gui.widgets.live_form import Button
from terrain_editor.model.layout import Layout
from terrain_editor.planning.verdict import TOURNAMENT_RANGES, side_names, step_note, verdict

_LABELS = {
    "hidden": "Can hide",
    "view": "Sees",
    "cover": "Cover",
    "reach": "Walk",
    "visible": "Visible",
    "coverage": "Covered",
}
_KEY = (
    "Grey bands: current tournament layouts. Can hide: the part of a zone that the other cannot see. "
    "Sees: its view of the middle. Cover: the part of its side near cover. Walk: to the objectives. "
    "Fair is within 3 points and 2 in. "
)


class BalancePanel(LivePanel):
    def __init__(self, analyst: Analyst, actions: Actions) -> None:
        super().__init__(analyst.document, analyst.question_changed)
        self._analyst, self._actions = analyst, actions
        # Charts are slow to redraw, so during a drag they follow a few times a second.
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self.refresh)
        analyst.answered.connect(self._schedule)

    def set_seen(self, seen: bool) -> None:
        self._analyst.want_measures(seen)
        super().set_seen(seen)

    def _schedule(self) -> None:
        is_dragging = self.document.layout is not self.document.committed
        if not is_dragging or not self._soon.isActive():
            self._soon.start(250 * is_dragging)

    def describe(self) -> None:
        analyst, layout = self._analyst, self._analyst.about or self.document.layout
        measures, is_rough = (
            analyst.measures,
            layout is not self.document.committed and layout != self.document.committed,
        )
        label = self.row("verdict", lambda _: PlainLabel(bold=True))
        label.setText(verdict(layout, measures) if measures else "Measuring…")
        label.set_colour(GOOD if measures and measures.fair else ADVICE)
        label.setMinimumHeight(label.fontMetrics().height() * 4)  # So that the charts keep still.
        self.buttons(
            [
                Button(
                    "Make it fair",
                    self._actions["make-fair"].trigger,
                    help=self._actions["make-fair"].statusTip(),
                ),
                Button(
                    "New fair board…",
                    self._actions["generate-fair"].trigger,
                    help=self._actions["generate-fair"].statusTip(),
                ),
            ]
        )
        if measures:
            self._describe_charts(layout, measures)
            self.note(_KEY + ("" if is_rough else step_note(layout, measures)))
        self.length(
            "Model height",
            analyst.question.height,
            layout.units,
            lambda height: analyst.ask(height=height),
            0.1,
            48,
        )
        self.choice(
            "Base",
            BASES.items(),
            analyst.question.base,
            lambda base: analyst.ask(name="base", base=base),
        )

    def _describe_charts(self, layout: Layout, measures: Measures) -> None:
        from terrain_editor.gui.widgets.charts import Bar, BarChart, BarRow

        def bar(name: str, value: float | None, who: str, colour: str) -> Bar:
            figure = (
                "none"
                if value is None
                else layout.units.text(value)
                if name == "reach"
                else f"{value:.0f}%"
            )
            return Bar(value or 0, f"{who} {figure}".strip(), colour)

        sides = list(zip(measures.sides, side_names(layout), PLAYER_COLOURS.values(), strict=True))
        rows = [
            BarRow(
                _LABELS[name],
                [bar(name, getattr(side, name), who, colour) for side, who, colour in sides],
                TOURNAMENT_RANGES.get(name),
            )
            for name in ("hidden", "view", "cover", "reach")
        ]
        self.row("sides", lambda _: BarChart("The two sides")).show_rows(rows)
        whole = [
            BarRow(
                _LABELS[name],
                [bar(name, getattr(measures, name), "", "#5f8f5a")],
                TOURNAMENT_RANGES[name],
            )
            for name in ("visible", "coverage")
        ]
        self.row("whole", lambda _: BarChart("The whole board")).show_rows(whole)
