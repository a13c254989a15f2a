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
_WHOLE_BOARD = "#5f8f5a"
_DRAG_DELAY = 250  # Milliseconds.


class BalancePanel(LivePanel):
    def __init__(self, analyst: Analyst, actions: Actions) -> None:
        super().__init__(analyst.document, analyst.question_changed)
        self._analyst = analyst
        self._actions = actions
        # Charts are slow to redraw, so during a drag they follow a few times a second.
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self.refresh)
        analyst.answered.connect(self._schedule)

    def set_seen(self, seen: bool) -> None:
        self._analyst.want_measures(seen)
        super().set_seen(seen)

    def _schedule(self) -> None:
        if self.document.layout is self.document.committed:
            self._soon.start(0)
        elif not self._soon.isActive():
            self._soon.start(_DRAG_DELAY)

    def describe(self) -> None:
        committed = self.document.committed
        layout = self._analyst.about or self.document.layout
        measures = self._analyst.measures
        label = self.row("verdict", lambda _: PlainLabel(bold=True))
        label.setText(verdict(layout, measures) if measures else "Measuring…")
        label.set_colour(GOOD if measures and measures.fair else ADVICE)
        label.setMinimumHeight(label.fontMetrics().height() * 4)  # So that the charts keep still.
        mend = self._button("Make it fair", "make-fair")
        anew = self._button("New fair board…", "generate-fair")
        self.buttons([mend, anew])
        if measures:
            self._describe_charts(layout, measures)
            is_rough = layout is not committed and layout != committed
            self.note(_KEY if is_rough else _KEY + step_note(layout, measures))
        self._describe_model(layout)

    def _button(self, text: str, name: str) -> Button:
        action = self._actions[name]
        return Button(text, action.trigger, help=action.statusTip())

    def _describe_model(self, layout: Layout) -> None:
        def set_height(height: float) -> None:
            self._analyst.ask(height=height)

        def set_base(base: str) -> None:
            self._analyst.ask(name="base", base=base)

        question = self._analyst.question
        self.length("Model height", question.height, layout.units, set_height, low=0.1, high=48)
        self.choice("Base", BASES.items(), question.base, set_base)

    def _describe_charts(self, layout: Layout, measures: Measures) -> None:
        from terrain_editor.gui.widgets.charts import Bar, BarChart, BarRow

        def bar(name: str, value: float | None, who: str, colour: str) -> Bar:
            return Bar(value or 0, f"{who} {_figure(layout, name, value)}".strip(), colour)

        sides = list(zip(measures.sides, side_names(layout), PLAYER_COLOURS.values(), strict=True))
        rows = []
        for name in ("hidden", "view", "cover", "reach"):
            bars = [bar(name, getattr(side, name), who, colour) for side, who, colour in sides]
            rows.append(BarRow(_LABELS[name], bars, TOURNAMENT_RANGES.get(name)))
        self.row("sides", lambda _: BarChart("The two sides")).show_rows(rows)

        whole = []
        for name in ("visible", "coverage"):
            bars = [bar(name, getattr(measures, name), "", _WHOLE_BOARD)]
            whole.append(BarRow(_LABELS[name], bars, TOURNAMENT_RANGES[name]))
        self.row("whole", lambda _: BarChart("The whole board")).show_rows(whole)


def _figure(layout: Layout, name: str, value: float | None) -> str:
    if value is None:
        return "none"
    return layout.units.text(value) if name == "reach" else f"{value:.0f}%"
