"""The panel for the plan: its steps, the chosen unit, what its place means, and advice."""

from collections.abc import Callable
from functools import partial

from terrain_editor.analysis.armies.advice import find_advice
from terrain_editor.analysis.armies.formations import FORMATIONS, Formation, arrange_in_formation
from terrain_editor.analysis.armies.taking_cover import hide_unit
from terrain_editor.editing import armies, arranging, plans
from terrain_editor.gui.base.appearance import ADVICE, icon
from terrain_editor.gui.base.dialogs.form import ask_for_text
from terrain_editor.gui.base.dialogs.progress import run_with_progress
from terrain_editor.gui.base.documents.live_panel import LivePanel
from terrain_editor.gui.base.widgets.live_form import Button
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.armies.tray import ArmyTray
from terrain_editor.model import Layout, Unit
from terrain_editor.model.base.english import count_text, join_words, shorten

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
            self._describe_unit(layout, unit)
        else:
            self.heading("No unit is chosen")
            self.note("Click one, in the tray or on the table." if layout.armies else _START)
        for heading, lines in self._analyst.report.items():
            self.heading(shorten(heading, 90))
            self.note("\n".join(lines))
        if found := find_advice(layout):
            self.heading("Advice")
            lines = [
                f"{layout.roster[warning.models[0].unit].unit.label}: {warning.text}."
                for warning in found
            ]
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

    def _describe_unit(self, layout: Layout, unit: Unit) -> None:
        """Adds the chosen unit's facts, and the buttons that change, remove, form up and hide it."""
        units, roster = layout.units, self._tray.roster
        self.heading(layout.roster[unit.id].label)
        facts = [count_text(unit.models, "model"), f"move {units.text(unit.move)}"]
        if unit.ranges:
            facts.append(f"range {join_words(map(units.number_text, unit.ranges))} {units.name}")
        self.note(", ".join(facts) + ".")
        change, remove = partial(roster.change_unit, unit), partial(roster.remove_unit, unit)
        self.buttons([Button("Change…", change), Button("Remove", remove, help="From the army.")])
        if len(layout.models_by_unit.get(unit.id, ())) > 1:
            forms = [
                Button(formation.title(), partial(self._form_up, unit, formation))
                for formation in FORMATIONS
            ]
            self.buttons(forms, columns=3)
        theirs = (
            (key, f"{entry.label}, after its move")
            for key, entry in layout.roster.items()
            if entry.player != roster.player and key in layout.models_by_unit
        )
        enemies = {"": "The enemy's zone", **dict(theirs)}
        enemy = self._analyst.question.enemy if self._analyst.question.enemy in enemies else ""
        self.choice(
            "Hide from",
            enemies.items(),
            enemy,
            lambda key: self._analyst.request_overlay(name="unit-hiding", enemy=key),
        )
        self.button(
            Button(
                "Hide this unit",
                partial(self._hide_unit, unit, enemy),
                icon=icon("eye-off-outline"),
            )
        )

    def _form_up(self, unit: Unit, formation: Formation) -> None:
        """Rearranges a unit's models into a formation where they stand, as one undo step."""
        layout = self.document.committed
        models = layout.models_by_unit[unit.id]
        anew = arrange_in_formation(
            layout, models, formation, arranging.pivot_of(models), models[0].angle
        )
        self.document.edit(f"form a {formation}", armies.deploy_models(layout, anew))

    def _hide_unit(self, unit: Unit, enemy: str) -> None:
        """Searches for a place out of sight of the unit `enemy`, or of the enemy's zone, and moves
        the unit there.
        """
        if not unit.base and not self._tray.roster.change_unit(unit):
            return
        layout = self.document.committed
        job = partial(hide_unit, layout.for_a_worker, unit.id, enemy)
        if found := run_with_progress(self, "Looking for a place…", [job]):
            models = found[0].models_by_unit[unit.id]
            self.document.edit("hide a unit", armies.deploy_models(layout, models))
            self.document.select(model.id for model in models)
