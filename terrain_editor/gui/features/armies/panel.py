"""The panel for the plan: its steps, the chosen unit, what its place means, and advice."""

from collections.abc import Callable
from functools import partial

from terrain_editor.analysis.armies.advice import find_advice
from terrain_editor.analysis.overlays import AFTER_A_MOVE
from terrain_editor.editing import plans
from terrain_editor.gui.base.appearance import ADVICE
from terrain_editor.gui.base.dialogs.form import ask_for_text
from terrain_editor.gui.base.documents.live_panel import LivePanel
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.armies.tray import ArmyTray
from terrain_editor.gui.features.armies.unit_rows import UnitRows
from terrain_editor.model import Layout
from terrain_editor.model.base.english import shorten

_START = "Add your units on the left. Then drag each onto the table."
_MOST_ADVICE = 12
_Choice = int | Callable[[], object]


class PlanPanel(LivePanel):
    """The Plan panel, which is shown while armies are placed."""

    def __init__(self, editor: Editor) -> None:
        """Refreshes the panel when the board, the selection, the chosen unit or the analysis changes."""
        document, analyst, tray = editor.document, editor.analyst, editor.instance(ArmyTray)
        watched = (document.settled, document.selection_changed, tray.list.currentRowChanged)
        super().__init__(document, *watched, analyst.question_changed)
        self._analyst, self._tray = analyst, tray
        analyst.answered.connect(self._show_report)

    def describe(self) -> None:
        """Adds rows for the battle plan and its steps, the chosen unit, the analyst's report and advice."""
        layout = self.document.committed
        self._describe_steps(layout)
        if unit := self._tray.unit:
            UnitRows(self, self._analyst, self._tray.roster, layout, unit).describe()
        else:
            self.heading("No unit is chosen")
            self.note("Click one, in the tray or on the table." if layout.armies else _START)
        self._describe_report(layout)
        self._describe_advice(layout)

    def _describe_report(self, layout: Layout) -> None:
        """Adds what the analyst has found, and the choice of the turn that it is for."""
        question = self._analyst.question
        if layout.step_before and question.chosen and question.name in AFTER_A_MOVE:
            self.choice(
                "Figures for",
                [(False, "What is left of this turn"), (True, "Next turn")],
                question.is_next_turn,
                lambda is_next: self._analyst.request_overlay(is_next_turn=is_next),
            )
        for heading, lines in self._analyst.report.items():
            self.heading(shorten(heading, 90))
            self.note("\n".join(lines))

    def _describe_advice(self, layout: Layout) -> None:
        """Adds what is wrong with where the models stand, the chosen unit's faults first."""
        chosen = self._tray.unit and layout.host_of(self._tray.unit.id)
        if found := sorted(find_advice(layout), key=lambda advice: advice.unit != chosen):
            self.heading("Advice")
            lines = [f"{_name_unit(layout, advice.unit)}: {advice.text}." for advice in found]
            more = [f"And {len(lines) - _MOST_ADVICE} more."] if lines[_MOST_ADVICE:] else []
            self.note("\n".join(lines[:_MOST_ADVICE] + more), colour=ADVICE)

    def _show_report(self) -> None:
        """Shows the analyst's new report, but not during a drag, when laying the panel out would
        cost frames.
        """
        if self.document.layout is self.document.committed:
            self.refresh()

    def _describe_steps(self, layout: Layout) -> None:
        """Adds the choosers of the battle plan and its step, which can also add, rename and delete."""
        plan, step = layout.showing

        def offer(
            noun: str,
            names: list[str],
            at: int,
            go: Callable[[int], Layout],
            *commands: Callable[[], object],
        ) -> None:
            """Adds a chooser of battle plans or of their steps, with entries to add, rename and delete."""
            labels = (
                f"+ New {noun.lower()}",
                f"Rename this {noun.lower()}…",
                f"Delete this {noun.lower()}",
            )
            options: list[tuple[_Choice, str]] = [
                *enumerate(map(shorten, names)),
                *zip(commands, labels, strict=True),
            ]
            self.choice(
                noun, options, at, partial(self._choose, f"go to another {noun.lower()}", go)
            )

        def edit(verb: str, change: Callable[[Layout], Layout]) -> Callable[[], object]:
            return partial(self.document.try_edit, verb, partial(change, layout))

        offer(
            "Plan",
            [other.name for other in layout.plans or [layout.plan]],
            plan,
            lambda index: layout.but(showing=(index, 0)),
            edit("add a plan", plans.with_new_plan),
            partial(
                self._rename,
                "Plan",
                layout.plan.name,
                lambda name: layout.with_plan(layout.plan.but(name=name)),
            ),
            edit("delete a plan", plans.without_plan),
        )
        offer(
            "Step",
            [other.name for other in layout.plan.steps],
            step,
            lambda index: layout.but(showing=(plan, index)),
            edit("add a step", plans.with_new_step),
            partial(
                self._rename,
                "Step",
                layout.step.name,
                lambda name: layout.with_step(layout.step.but(name=name)),
            ),
            edit("delete a step", plans.without_step),
        )

    def _choose(self, verb: str, go: Callable[[int], Layout], choice: _Choice) -> None:
        """Acts on a choice of battle plan or step: an index shows the layout that `go` returns, and a
        command is run.
        """
        if isinstance(choice, int):
            self.document.edit(verb, go(choice))
        else:
            choice()
        self.refresh()

    def _rename(self, noun: str, old: str, named: Callable[[str], Layout]) -> None:
        """Asks for a new name for a battle plan or its step, and edits the board to what `named` gives."""
        if name := ask_for_text(self, noun, "Name", old):
            self.document.edit(f"name a {noun.lower()}", named(name))


def _name_unit(layout: Layout, unit_id: str) -> str:
    """Returns a unit's name and number, and its player's name if both armies have such a unit."""
    own = layout.roster[unit_id]
    is_shared = sum(entry.label == own.label for entry in layout.roster.values()) > 1
    return f"{layout.player_name(own.player)}'s {own.label}" if is_shared else own.label
