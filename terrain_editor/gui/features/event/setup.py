"""This dialog asks for an event's details, and forecasts what the collection can supply."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QHBoxLayout, QWidget

from terrain_editor.events import planner
from terrain_editor.events.kits.choice import hall_for
from terrain_editor.events.kits.forecast import forecast
from terrain_editor.events.kits.stating import list_kit_choices
from terrain_editor.events.kits.wording import name_class
from terrain_editor.events.request import EventRequest
from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.appearance import ERROR
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.widgets.live_form import Button, LiveForm
from terrain_editor.gui.base.widgets.settings_rows import describe_settings
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.event.answers import (
    EventAnswers,
    RoundAnswer,
    bare_board_for,
    default_map_name,
    load_last_answers,
    remember_answers,
)
from terrain_editor.gui.features.event.kit_fields import KitFields
from terrain_editor.gui.features.event.round_row import RoundRow
from terrain_editor.library.games import game_of, game_title
from terrain_editor.library.kit_choice import USUAL_COVERAGE
from terrain_editor.library.themes import theme_choices
from terrain_editor.model import Event, Kind, KitLine, Layout, TerrainError, Theme
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import count_text, shorten
from terrain_editor.model.table import parse_table
from terrain_editor.rulesets import offers
from terrain_editor.rulesets.registry import RULE_SETS

_TERRAIN = {
    "equal": "Equal kits from my collection",
    "boxes": "One box of my collection a table",
    "": "Whatever the maps need",
}
_MOVES = {"none": "Stays where it is", "few": "Some of it moves", "all": "All of it moves"}
_PAUSE_MS = 200  # After a change, before the forecast is made again.


class EventSetupDialog(FormDialog):
    """The dialog that plans an event, with a forecast beside its fields."""

    def __init__(self, parent: QWidget, editor: Editor) -> None:
        """Builds the form, filled with the last answers given, and the forecast beside it."""
        super().__init__(parent, "Plan an event", "Plan it")
        self._editor = editor
        self._open_layout, self._collection = editor.document.committed, editor.owned
        self._collection.refresh()
        bare = bare_board_for(self._open_layout)
        self._answers = last = load_last_answers(bare)
        is_offered = last.theme in dict(theme_choices(bare))
        self._bare = bare.but(
            theme=last.theme if is_offered else bare.theme,
            settings={**bare.settings, **last.settings},
        )
        self._forecast_of: object = None
        """What the forecast that is on show, or on its way, depends on."""
        self._kit_lines: list[KitLine] | None = None
        """The kit that goes with that forecast, once it has been worked out."""
        self._page, self.outlook = LiveForm(), LiveForm()
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._show_forecast)
        columns = QHBoxLayout()
        columns.addWidget(self._page, 5)
        columns.addWidget(self.outlook, 2)
        self.form.addRow(columns)
        self._describe()
        self.resize(1020, 620)

    def ask(self) -> tuple[EventRequest, Event] | None:
        """Shows the dialog. Returns the request and the event with its kits but no boards, or
        `None` on Cancel.
        """

        def draft_event() -> tuple[EventRequest, Event]:
            request = self._request()
            return request, planner.draft_from_request(request)

        answer = self.run_until_valid(draft_event)
        self._pause.stop()
        theme = self._bare.theme if isinstance(self._bare.theme, str) else ""
        remember_answers(
            self._bare, self._answers.but(theme=theme, settings=dict(self._bare.settings))
        )
        return answer

    def _request(self) -> EventRequest:
        """Returns the planner's request for the answers so far, or raises `TerrainError` to say
        what is wrong.
        """
        return self._answers.request(self._bare, self._open_layout, self._collection.items)

    def _describe(self) -> None:
        """Fills the form from the answers, and schedules a new forecast if it could differ."""
        basis = self._answers.without_words(), self._bare, self._collection.items
        if basis != self._forecast_of:
            self._forecast_of, self._kit_lines = basis, None
            self._pause.start()
        page, now, put = self._page, self._answers, self._setter_for
        generates = any(answer.is_generated for answer in now.played_rounds)
        taken, sized = [answer.deployment for answer in now.played_rounds], self._bare
        with suppress(TerrainError):  # The forecast says what is wrong with the size.
            sized = sized.but(table=parse_table(now.size))
        with page.refill():
            if game := game_title(self._bare):
                page.note(f"For {game}, the game of the open board.")
            name = page.text("Name", now.name, put("name"))
            name.textEdited.connect(self._put_off_forecast, Qt.ConnectionType.UniqueConnection)
            page.number("Tables", now.tables, 1, limits.EVENT_TABLES, put("tables"))
            self._describe_terrain()
            page.number("Rounds", now.rounds, 1, limits.EVENT_ROUNDS, put("rounds"))
            for index, answer in enumerate(now.played_rounds):
                make, changed = (
                    partial(RoundRow, self._editor, index + 1),
                    partial(self._change_round, index),
                )
                row = page.row("round", make, f"Round {index + 1}", changed)
                row.show_round(answer, sized, default_map_name(sized, index), taken)
            if generates:
                self._describe_new_maps()

    def _describe_terrain(self) -> None:
        """Adds the rows that say which collection is used, and how it is shared out."""
        page, now, owned = self._page, self._answers, self._collection
        kits = now.kits if self._uses_collection else ""
        offered = _TERRAIN.items() if owned.items else [("", _TERRAIN[""])]
        page.choice("Terrain", offered, kits, self._choose_terrain)
        if len(owned.collections) > 1 and (kits or not owned.items):
            names = [(name, shorten(name)) for name in owned.collections]
            page.choice("Collection", names, owned.name, self._choose_collection)
        if not owned.items:
            page.button(Button("Import or type a list of my terrain…", self._edit_collection))
        elif kits:
            total = count_text(sum(item.quantity for item in owned.items), "piece")
            page.button(Button(f"My collection: {total}…", self._edit_collection))
        if kits == "equal" and all(answer.is_generated for answer in now.played_rounds):
            with page.fold("Kit for each table") as fold:
                fold.toggled.connect(self._describe, Qt.ConnectionType.UniqueConnection)
                if fold.is_open:
                    self._describe_kit()

    def _describe_kit(self) -> None:
        """Adds a number for each class of terrain: the one that was typed, or else the usual one."""
        page, game = self._page, game_of(self._bare)
        try:
            lines = self._kit_lines = self._kit_lines or list_kit_choices(
                replace(hall_for(self._request()), kit=self._answers.kit)
            )
        except TerrainError:  # The forecast says what is wrong.
            return
        names = tuple(name_class(game, line.of) for line in lines)
        row = page.row(names, partial(KitFields, names), handler=partial(self._change_kit, lines))
        row.show_counts([line.count for line in lines])
        if self._answers.kit:
            page.button(Button("Back to the usual kit", partial(self._setter_for("kit"), ())))

    def _change_kit(self, lines: list[KitLine], index: int, count: int) -> None:
        """States the kit that is shown, with another count in one line. Crates join the usual kit."""
        changed = lines[index].but(count=count)
        if changed.of == Kind.CRATE and all(line.of == Kind.CRATE for line in self._answers.kit):
            kit: tuple[KitLine, ...] = (changed,) if count else ()
        else:
            kit = (*lines[:index], changed, *lines[index + 1 :])
        self._change(self._answers.but(kit=kit))

    @property
    def _uses_collection(self) -> bool:
        """Tells whether tables get their terrain from a collection, which an empty one cannot give."""
        return self._answers.uses_collection and bool(self._collection.items)

    def _describe_new_maps(self) -> None:
        """Adds the rows that matter only when maps are generated, such as the table's size."""
        page, now, put = self._page, self._answers, self._setter_for
        page.heading("New maps")
        page.text("Table size", now.size, put("size"))
        page.choice("Between rounds", _MOVES.items(), now.moves, put("moves"))
        with page.fold("More choices"):
            self._describe_rare_choices()

    def _describe_rare_choices(self) -> None:
        """Adds the rows that few events need: odd tables, the mat, and the rules with their settings."""
        page, now, put, bare = self._page, self._answers, self._setter_for, self._bare
        page.text("Other sizes", now.other_sizes, put("other_sizes"), "Such as 3=6x4; 4=8x4")
        rule_sets = [(name, rules.title) for name, rules in offers.rule_sets_for(bare).items()]
        page.choice("Laid out by", rule_sets, now.rules, put("rules"))
        page.number("Least coverage (%)", now.least, 0, USUAL_COVERAGE, put("least"))
        page.choice("Mat", theme_choices(bare), bare.theme, self._choose_theme)
        stocked = bare.but(stock=() if self._uses_collection else None)
        settings = [
            setting for setting in RULE_SETS[now.rules].settings if setting.applies(stocked)
        ]
        describe_settings(page, settings, bare, lambda change: self._set_bare_board(change()))

    def _put_off_forecast(self) -> None:
        """Makes any forecast that is due wait for a pause in the typing."""
        if self._pause.isActive():
            self._pause.start()

    def _show_forecast(self) -> None:
        """Shows beside the form what the answers would come to, or what is wrong with them."""
        with self.outlook.refill():
            try:
                outlook = forecast(self._request())
            except TerrainError as error:
                self.outlook.note(str(error), colour=ERROR)
                return
            for heading, sentence in outlook.items():
                self.outlook.heading(heading)
                self.outlook.note(sentence)

    def _change(self, answers: EventAnswers) -> None:
        """Takes new answers, and shows them."""
        self._answers = answers
        self.show_problem("")
        self._put_off_forecast()
        self._describe()

    def _setter_for(self, field: str) -> Callable[[object], None]:
        """Returns a handler that sets this field of the answers."""
        return lambda value: self._change(self._answers.but(**{field: value}))

    def _change_round(self, index: int, changed: RoundAnswer) -> None:
        self._change(self._answers.with_round(index, changed))

    def _set_bare_board(self, bare: Layout) -> None:
        """Takes a new empty board, which carries the event's theme and settings, and fills the form again."""
        self._bare = bare
        self._describe()

    def _choose_terrain(self, kits: str) -> None:
        """Sets how the collection is shared into kits. With "", the collection is not used."""
        if self._collection.items:
            self._change(self._answers.but(kits=kits or "equal", uses_collection=bool(kits)))

    def _choose_collection(self, name: str) -> None:
        """Makes another of the user's collections the one that is shared out."""
        self._collection.choose(name)
        self._change(self._answers.but(uses_collection=True))

    def _choose_theme(self, theme: str | Theme) -> None:
        self._set_bare_board(self._bare.but(theme=theme))

    def _edit_collection(self) -> None:
        """Lets the user edit their collection, and then updates the form and the forecast."""
        self._editor.hook(hooks.EDIT_COLLECTION)(self, game_of(self._open_layout))
        self._change(self._answers.but(uses_collection=True))
