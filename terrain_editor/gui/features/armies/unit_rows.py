"""The Plan panel's rows about the chosen unit: what it is, where it waits, and what it has done."""

from dataclasses import dataclass
from functools import partial

from terrain_editor.analysis.armies.fielding import list_passengers, list_transports
from terrain_editor.analysis.armies.formations import (
    FORMATIONS,
    Formation,
    arrange_in_formation,
    trade_places,
)
from terrain_editor.analysis.armies.joining import list_hosts
from terrain_editor.analysis.armies.moves.turns import trace_turn
from terrain_editor.analysis.armies.moves.unit_turn import describe_turn
from terrain_editor.analysis.armies.taking_cover import hide_unit
from terrain_editor.editing import armies, arranging, plans
from terrain_editor.gui.base.appearance import ADVICE, icon
from terrain_editor.gui.base.dialogs.progress import run_with_progress
from terrain_editor.gui.base.documents.live_panel import LivePanel
from terrain_editor.gui.base.widgets.live_form import Button
from terrain_editor.gui.canvas.analyst import Analyst
from terrain_editor.gui.features.armies.roster import Roster
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, Unit
from terrain_editor.model.base.english import capitalise, count_text, join_words, shorten
from terrain_editor.model.plan import Waiting


@dataclass(frozen=True)
class UnitRows:
    """Adds rows about one unit to a panel, and acts on them."""

    panel: LivePanel
    analyst: Analyst
    roster: Roster
    layout: Layout
    unit: Unit

    @property
    def _host(self) -> str:
        return self.layout.host_of(self.unit.id)

    def describe(self) -> None:
        """Adds the unit's facts, then what bears on it in this step, and then what can be done with it."""
        panel, layout, unit = self.panel, self.layout, self.unit
        panel.heading(layout.roster[unit.id].label)
        panel.note(self._list_facts())
        panel.note(" ".join(unit.doubts), colour=ADVICE)
        if not layout.step_before:
            if unit.scouts and game_of(layout).armies.infiltration:
                panel.note("Stand it where its Scouts move ends.")
            self._offer_hosts()
        self._offer_places()
        if layout.step_before and self._host in layout.models_by_host:
            self._describe_turn()
        change, remove = (
            partial(self.roster.change_unit, unit),
            partial(self.roster.remove_unit, unit),
        )
        hide = Button(
            "Hide this unit", self._hide, icon=icon("eye-off-outline"), help=self._explain_hiding()
        )
        panel.buttons([Button("Change…", change), Button("Remove", remove, help="From the army.")])
        if len(layout.models_by_host.get(self._host, ())) > 1:
            forms = [
                Button(formation.title(), partial(self._form_up, formation))
                for formation in FORMATIONS
            ]
            panel.buttons(forms, columns=3)
        panel.choice(
            "Hide from",
            self._list_watchers().items(),
            self._watcher,
            lambda key: self.analyst.request_overlay(name="unit-hiding", enemy=key),
        )
        panel.button(hide)

    def _list_facts(self) -> str:
        """Returns a sentence on the unit's profile, and on who is with it."""
        layout, unit, units = self.layout, self.unit, self.layout.units
        facts = [count_text(unit.models, "model")] * (unit.models > 1) + [
            f"move {units.text(unit.move)}"
        ]
        if unit.ranges:
            facts.append(f"range {join_words(map(units.number_text, unit.ranges))} {units.name}")
        facts += self._list_abilities()
        company = {
            "with": [other for other in layout.units_joined_to(unit.id) if other.id != unit.id],
            "carries": list_passengers(layout, unit.id),
        }
        sentences = [", ".join(facts)]
        sentences += [
            f"{verb} {join_words(other.label for other in others)}"
            for verb, others in company.items()
            if others
        ]
        return " ".join(f"{capitalise(sentence)}." for sentence in sentences)

    def _list_abilities(self) -> list[str]:
        """Returns the names of the unit's special rules that count in this game."""
        unit, rules = self.unit, game_of(self.layout).armies
        abilities = (
            ("flies", unit.flies),
            (rules.charge.swift, unit.is_swift),
            (rules.arrivals.anywhere, unit.arrives_anywhere),
            ("Infiltrators", unit.infiltrates and rules.infiltration),
            (f"Scouts {self.layout.units.text(unit.scouts)}", unit.scouts and rules.infiltration),
        )
        return [shorten(name) for name, is_held in abilities if name and is_held]

    def _offer_hosts(self) -> None:
        """Adds the choice of a unit to join, if this one could be a leader."""
        if hosts := list_hosts(self.layout, self.unit):
            options = [
                ("", "No unit"),
                *((host.id, self.layout.roster[host.id].label) for host in hosts),
            ]
            self.panel.choice(
                "Joins", options, self.unit.leads, partial(self.roster.join_unit, self.unit)
            )

    def _offer_places(self) -> None:
        """Adds the choice of waiting in reserve or in a transport, if the game has either."""
        layout, host = self.layout, self._host
        is_placed = host in layout.models_by_host
        options = {Waiting(host): "On the table" if is_placed else "Off the table"}
        if any(game_of(layout).armies.reserves):
            options[Waiting(host, in_reserve=True)] = "In reserve"
        for transport in list_transports(layout, host):
            options[Waiting(host, transport.id)] = f"In {layout.roster[transport.id].label}"
        now = Waiting(host) if is_placed else layout.waiting_of(host)

        def send(waiting: Waiting) -> None:
            if waiting != now:
                self.panel.document.edit(
                    "choose where a unit waits", plans.with_unit_waiting(layout, waiting)
                )

        if len(options) > 1:
            self.panel.choice("Is", options.items(), now, send)

    def _describe_turn(self) -> None:
        """Adds what the unit has done in this step, with the marks that its place cannot tell."""
        layout, fast = self.layout, game_of(self.layout).movement.fast
        self.panel.note(
            describe_turn(layout, trace_turn(layout, self._host)) or "It has not moved."
        )
        if fast:
            is_fast = self._host in layout.step.advanced
            self.panel.tick(shorten(fast.name), is_fast, partial(self._mark, "advanced"))
        if any(unit.ranges for unit in layout.units_joined_to(self._host)):
            self.panel.tick("Has shot", self._host in layout.step.shot, partial(self._mark, "shot"))

    def _mark(self, mark: plans.Mark, is_set: bool) -> None:
        self.panel.document.edit(
            "mark a unit", plans.with_mark(self.layout, self._host, mark, is_set)
        )

    def _form_up(self, formation: Formation) -> None:
        """Rearranges the models into a formation where they stand, as one undo step."""
        layout = self.layout
        models = sorted(
            layout.models_by_host[self._host], key=lambda model: model.unit == self._host
        )
        anew = arrange_in_formation(
            layout, models, formation, arranging.pivot_of(models), models[-1].angle
        )
        anew = trade_places(anew, layout.step_before.models if layout.step_before else ())
        self.panel.document.edit(f"form a {formation}", armies.deploy_models(layout, anew))

    def _list_watchers(self) -> dict[str, str]:
        """Returns the words for each enemy that the unit can hide from, by its id."""
        theirs = (
            (key, f"{self.layout.roster[key].label}, after its next move")
            for key, models in self.layout.models_by_host.items()
            if models[0].player != self.roster.player
        )
        return {"": "The enemy's zone", **dict(theirs)}

    @property
    def _watcher(self) -> str:
        """Returns the id of the unit to hide from, or nothing for the enemy's whole zone."""
        enemy = self.analyst.question.enemy
        return enemy if enemy in self._list_watchers() else ""

    def _explain_hiding(self) -> str:
        return f"Stands it out of sight, {'within its move' if self.layout.step_before else 'where it may deploy'}."

    def _hide(self) -> None:
        """Searches for a place that is out of the chosen enemy's sight, and moves the unit there."""
        if not self.roster.ask_for_bases(self._host):
            return
        document = self.panel.document
        layout = document.committed
        job = partial(hide_unit, layout.for_a_worker, self._host, self._watcher)
        if found := run_with_progress(self.panel, "Looking for a place…", [job]):
            models = found[0].models_by_host[self._host]
            document.edit("hide a unit", armies.deploy_models(layout, models))
            document.select(model.id for model in models)
