"""Asks what an event is: its terrain, tables, rounds and rules."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, islice
from typing import Any

from PySide6.QtWidgets import QWidget

from terrain_editor.gui.commands.organising import OrganisingCommands
from terrain_editor.gui.dialogs.form import FormDialog
from terrain_editor.gui.widgets.live_form import Button, LiveForm
from terrain_editor.gui.widgets.settings_rows import describe_settings
from terrain_editor.model import limits
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.event import Event, EventTable
from terrain_editor.model.layout import Layout
from terrain_editor.model.table import Table, parse_table
from terrain_editor.model.theme import Theme
from terrain_editor.model.wording import counted
from terrain_editor.planning import events
from terrain_editor.planning.same_layout import same_layout_jobs
from terrain_editor.planning.workers import Job
from terrain_editor.rules.deployment import deployment_maps
from terrain_editor.rules.dice import new_seed
from terrain_editor.rules.registry import RULE_SETS
from terrain_editor.rules.sharing import LEAST, WANTED
from terrain_editor.rules.themes import theme_choices
from terrain_editor.rules.tournament.settings import SET

_SAME = "same"
_USUAL_MAPS = tuple(islice(cycle(events.USUAL_ROUNDS), limits.EVENT_ROUNDS))


@dataclass(frozen=True)
class _Answers:
    rules: Layout
    """An empty board that carries the theme and the settings."""
    name: str = "Tournament"
    source: str = "tournament"
    """A rule set's name, or `_SAME`."""
    tables: int = 12
    size: str = "60 x 44 in"
    other_sizes: str = ""
    rounds: int = 3
    maps: tuple[str, ...] = _USUAL_MAPS
    least: int = LEAST

    @property
    def is_same(self) -> bool:
        return self.source == _SAME


class EventSetup(FormDialog):
    def __init__(self, parent: QWidget, organising: OrganisingCommands) -> None:
        super().__init__(parent, "Plan an event", "Plan it")
        self._organising = organising
        self._open = organising.document.committed
        rules = Layout(rules="tournament", unit=self._open.unit, theme="ruined-city")
        self._answers = _Answers(rules)
        self._page = LiveForm()
        self.form.addRow(self._page)
        self._describe()
        self.resize(520, 660)

    def ask(self) -> tuple[Event, list[Job[EventTable]]] | None:
        return self.answer(self._jobs)

    def _describe(self) -> None:
        page, now, put = self._page, self._answers, self._put
        total = counted(sum(item.quantity for item in self._organising.items), "piece")
        sources = {
            **{name: f"{each.title}, a fair board each" for name, each in RULE_SETS.items()},
            _SAME: "The open layout on every table",
        }
        with page.refilled():
            page.text("Name", now.name, put("name"))
            page.buttons([Button(f"My collection: {total}…", self._edit_collection)])
            page.choice("Boards", sources.items(), now.source, self._choose_source)
            page.number("Tables", now.tables, 1, limits.EVENT_TABLES, put("tables"))
            if not now.is_same:
                page.text("Table size", now.size, put("size"))
                page.text(
                    "Other sizes", now.other_sizes, put("other_sizes"), "Such as 3=6x4; 4=8x4"
                )
            self._describe_rounds()
            if not now.is_same:
                self._describe_rules()

    def _describe_rounds(self) -> None:
        page, now = self._page, self._answers
        maps = {name: plan.name for name, plan in deployment_maps().items()}
        if now.is_same:
            maps = {"": "The layout's own", **maps}
        page.number("Rounds", now.rounds, 1, limits.EVENT_ROUNDS, self._put("rounds"))
        for index, name in enumerate(now.maps[: now.rounds]):
            page.choice(f"Round {index + 1}", maps.items(), name, partial(self._choose_map, index))

    def _describe_rules(self) -> None:
        page, now = self._page, self._answers
        page.number("Least coverage (%)", now.least, 0, WANTED, self._put("least"))
        page.choice("Mat", theme_choices(now.rules), now.rules.theme, self._choose_theme)
        settings = [each for each in RULE_SETS[now.source].settings if each is not SET]
        describe_settings(page, settings, now.rules, lambda change: self._change(rules=change()))

    def _change(self, **answers: Any) -> None:
        self._answers = replace(self._answers, **answers)
        self.complain("")
        self._describe()

    def _put(self, field: str) -> Callable[[object], None]:
        return lambda value: self._change(**{field: value})

    def _choose_source(self, source: str) -> None:
        if source == _SAME:
            self._change(source=source, maps=("",) * limits.EVENT_ROUNDS)
        elif self._answers.is_same:
            self._change(source=source, maps=_USUAL_MAPS)
        else:
            self._change(source=source)

    def _choose_map(self, index: int, name: str) -> None:
        maps = self._answers.maps
        self._change(maps=(*maps[:index], name, *maps[index + 1 :]))

    def _choose_theme(self, theme: str | Theme) -> None:
        self._change(rules=self._answers.rules.but(theme=theme))

    def _edit_collection(self) -> None:
        self._organising.edit_collection(self)
        self._describe()

    def _jobs(self) -> tuple[Event, list[Job[EventTable]]]:
        now = self._answers
        if now.is_same:
            draft = self._draft([self._open.table] * now.tables)
            return draft, same_layout_jobs(draft, self._open)
        if not self._organising.items:
            raise TerrainError(
                "Your collection is empty. Press My collection to type or import it."
            )
        others = [each for each in now.other_sizes.split(";") if each.strip()]
        draft = self._draft(events.table_sizes(now.tables, parse_table(now.size), others))
        return draft, events.planning_jobs(draft, now.rules.but(rules=now.source), now.least)

    def _draft(self, sizes: list[Table]) -> Event:
        now, items = self._answers, self._organising.items
        return events.draft_event(now.name, new_seed(), now.maps[: now.rounds], items, sizes)
