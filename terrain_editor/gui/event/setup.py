"""Asks what an event is: its terrain, tables, rounds and rules."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from terrain_editor.api.boards import checked_seed
from terrain_editor.gui.commands.organising import OrganisingCommands
from terrain_editor.gui.dialogs.form import FormDialog
from terrain_editor.gui.widgets.live_form import Button, LiveForm
from terrain_editor.gui.widgets.settings_rows import describe_settings
from terrain_editor.model import limits
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.event import Event, EventTable
from terrain_editor.model.layout import Layout
from terrain_editor.model.table import parse_table
from terrain_editor.model.wording import counted
from terrain_editor.planning import events
from terrain_editor.planning.same_layout import same_layout_jobs
from terrain_editor.planning.workers import Job
from terrain_editor.rules import registry
from terrain_editor.rules.deployment import deployment_maps
from terrain_editor.rules.sharing import LEAST
from terrain_editor.rules.themes import theme_choices
from terrain_editor.rules.tournament.settings import SET

_SAME = "same"


class EventSetup(FormDialog):
    def __init__(self, parent: QWidget, organising: OrganisingCommands) -> None:
        super().__init__(parent, "Plan an event", "Plan it")
        self._organising = organising
        self._open = organising.document.committed
        self._rules = Layout(rules="tournament", unit=self._open.unit, theme="ruined-city")
        self._name, self._size, self._other_sizes, self._source = (
            "Tournament",
            "60 x 44 in",
            "",
            "tournament",
        )
        self._tables, self._rounds, self._least = 12, 3, LEAST
        self._maps = [*events.USUAL_ROUNDS, *events.USUAL_ROUNDS]
        self._page = LiveForm()
        self.form.addRow(self._page)
        self._describe()
        self.resize(520, 660)

    def ask(self) -> tuple[Event, list[Job[EventTable]]] | None:
        return self.answer(self._jobs)

    def _describe(self) -> None:
        page, items = self._page, self._organising.items
        with page.refilled():
            page.text("Name", self._name, partial(self._set, "_name"))
            total = counted(sum(item.quantity for item in items), "piece")
            page.buttons([Button(f"My collection: {total}…", self._edit_collection)])
            sources = [
                (name, f"{rules.title}, a fair board each")
                for name, rules in registry.RULE_SETS.items()
            ]
            page.choice(
                "Boards",
                [*sources, (_SAME, "The open layout on every table")],
                self._source,
                self._choose_source,
            )
            page.number(
                "Tables", self._tables, 1, limits.EVENT_TABLES, partial(self._set, "_tables")
            )
            if self._source != _SAME:
                page.text("Table size", self._size, partial(self._set, "_size"))
                page.text(
                    "Other sizes",
                    self._other_sizes,
                    partial(self._set, "_other_sizes"),
                    "Such as 3=6x4; 4=8x4",
                )
            page.number(
                "Rounds", self._rounds, 1, limits.EVENT_ROUNDS, partial(self._set, "_rounds")
            )
            maps = [("", "The layout's own")] * (self._source == _SAME) + [
                (name, plan.name) for name, plan in deployment_maps().items()
            ]
            for index in range(self._rounds):
                page.choice(
                    f"Round {index + 1}",
                    maps,
                    self._maps[index],
                    partial(self._maps.__setitem__, index),
                )
            if self._source != _SAME:
                page.number("Least coverage (%)", self._least, 0, 25, partial(self._set, "_least"))
                page.choice(
                    "Mat",
                    theme_choices(self._rules),
                    self._rules.theme,
                    lambda theme: self._set("_rules", self._rules.but(theme=theme)),
                )
                settings = [
                    each for each in registry.rule_set(self._source).settings if each is not SET
                ]
                describe_settings(page, settings, self._rules, self._apply)

    def _set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self.complain("")
        self._describe()

    def _apply(self, change: Callable[[], Layout]) -> None:
        self._set("_rules", change())

    def _choose_source(self, source: str) -> None:
        if _SAME in (source, self._source):
            self._maps = (
                [""] * limits.EVENT_ROUNDS
                if source == _SAME
                else [*events.USUAL_ROUNDS, *events.USUAL_ROUNDS]
            )
        self._set("_source", source)

    def _edit_collection(self) -> None:
        self._organising.edit_collection(self)
        self._describe()

    def _jobs(self) -> tuple[Event, list[Job[EventTable]]]:
        is_same, items = self._source == _SAME, self._organising.items
        if not items and not is_same:
            raise TerrainError(
                "Your collection is empty. Press My collection to type or import it."
            )
        others = [] if is_same else [each for each in self._other_sizes.split(";") if each.strip()]
        sizes = events.table_sizes(
            self._tables, self._open.table if is_same else parse_table(self._size), others
        )
        draft = events.draft_event(
            self._name, checked_seed(None), self._maps[: self._rounds], items, sizes
        )
        if is_same:
            return draft, same_layout_jobs(draft, self._open)
        return draft, events.planning_jobs(draft, self._rules.but(rules=self._source), self._least)
