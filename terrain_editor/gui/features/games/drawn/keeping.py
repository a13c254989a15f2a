"""The dialog that names a drawn mission, and adds what cannot be drawn."""

from functools import partial
from typing import Literal, NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QVBoxLayout, QWidget

from terrain_editor.files.stored.game_file import validate_game
from terrain_editor.gui.base.appearance import ERROR
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.base.widgets.length_field import LengthField
from terrain_editor.gui.base.widgets.live_form import LiveForm
from terrain_editor.gui.base.widgets.mission_button import mission_icon
from terrain_editor.library.authoring import drawn_mission, mission_list
from terrain_editor.library.authoring.naming import find_free_name
from terrain_editor.library.authoring.starting import start_house_rules
from terrain_editor.library.games import game_of
from terrain_editor.library.missions.known import mission_of, usual_missions
from terrain_editor.model import Game, Layout, Mission, Player, TerrainError, Value
from terrain_editor.model.base import limits
from terrain_editor.model.base.errors import quote_input
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.model.mission import Placing

_ZONES: dict[Player | None, str] = {
    None: "As they are on the table",
    1: "Player 1's, and its twin opposite",
    2: "Player 2's, and its twin opposite",
}
_OBJECTIVES = {
    "drawn": "As they are on the table",
    "twins": "Each with a twin opposite",
    "none": "None in fixed places",
}
_SCORING = {
    "none": "None",
    "circle": "A circle at the centre",
    "halves": "Each half of the table",
    "quarters": "Each quarter of the table",
}
_WHEREABOUTS = {
    "anywhere": "Anywhere",
    "centre-line": "On the centre line",
    "own-half": "In the player's own half",
    "enemy-half": "In the enemy's half",
    "own-zone": "In the player's own zone",
}
_MOST_TOKENS = 12
_SIZE, _PICTURE = QSize(48, 33), QSize(18, 14)  # In heights of the font.


class KeptMission(NamedTuple):
    """A game with a new mission, and that mission's key."""

    game: Game
    key: str


class _MissionAnswers(Value, frozen=True, kw_only=True):
    """What the user has said of a mission, beside what is on the table."""

    name: str
    notes: str = ""
    twinned: Player | None
    """Whose zone is given to both players, if either's."""
    objectives: Literal["drawn", "twins", "none"]
    is_usual: bool
    tokens: Placing | None = None
    scoring: drawn_mission.Scoring | None = "none"
    """With `None`, the areas stay as the mission had them."""
    radius: float = 6
    sides: tuple[str, str] = ("", "")


class KeepMissionDialog(FormDialog):
    """Asks what a board's zones and objectives are to be kept as, and shows the mission that makes."""

    def __init__(self, parent: QWidget, layout: Layout, redrawn: Mission | None) -> None:
        """Starts from the facts of the `redrawn` mission, or else of the one that the board is set up for."""
        super().__init__(parent, "Keep as a mission", "Keep it")
        self._layout, self._game = layout, start_house_rules(layout)
        self._earlier = redrawn or mission_of(layout)
        self._answers = self._propose_answers(redrawn)
        self._page, self._picture = LiveForm(), QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self._page.label_room = 6
        self._picture.setFixedSize(_PICTURE * self.fontMetrics().height())
        self._outcome, self._fault = PlainLabel(), PlainLabel()
        self._fault.set_colour(ERROR)
        beside = QVBoxLayout()
        for widget in (self._picture, self._fault, self._outcome):
            beside.addWidget(widget)
        beside.addStretch()
        columns = QHBoxLayout()
        columns.addWidget(self._page, 1)
        columns.addLayout(beside)
        self.form.addRow(columns)
        self._describe()
        self._name.textEdited.connect(self._follow_name)
        self.resize(_SIZE * self.fontMetrics().height())

    def ask(self) -> KeptMission | None:
        """Shows the dialog. Returns the board's own game with the mission, or `None` on Cancel."""

        def read() -> KeptMission:
            self.enter_typing()
            for field in self.findChildren(LengthField):
                if field.problem and field.isVisible():
                    raise TerrainError(field.problem)
            return self._keep()

        return self.run_until_valid(read)

    def _propose_answers(self, redrawn: Mission | None) -> _MissionAnswers:
        """Returns the answers that the table suggests. Markers that the players placed are not fixed."""
        layout, own = self._layout, self._game.missions
        names = [mission.name for mission in own.values()]
        is_placed = all(area.pieces[0].turn is not None for area in layout.objectives)
        answers = _MissionAnswers(
            name=redrawn.name if redrawn else find_free_name("My mission", names),
            twinned=drawn_mission.find_lone_zone(layout),
            objectives="none"
            if is_placed and game_of(layout).objectives.form != "areas"
            else "drawn",
            is_usual=isinstance(layout.game, Game) and len(own) < 2 and not redrawn,
        )
        if not (earlier := self._earlier):
            return answers
        return answers.but(
            is_usual=answers.is_usual or redrawn is next(iter(usual_missions(layout).values())),
            notes=earlier.notes,
            tokens=earlier.placed if earlier.placed and earlier.placed.count[1] else None,
            scoring=None if earlier.areas else "none",
            sides=earlier.sides,
        )

    @property
    def _zoned_board(self) -> Layout:
        """Returns the board with the zones that the user has asked to keep."""
        twinned = self._answers.twinned
        return drawn_mission.with_opposite_zone(self._layout, twinned) if twinned else self._layout

    def _keep(self) -> KeptMission:
        """Returns the game with the mission as it is now described, or raises to say what is wrong."""
        answers, layout, sides = self._answers, self._zoned_board, self._answers.sides
        if not answers.name:
            raise TerrainError("Give the mission a name.")
        if drawn_mission.are_seats_swapped(layout):
            layout, sides = drawn_mission.with_zones_swapped(layout), (sides[1], sides[0])
        objectives = (
            [] if answers.objectives == "none" else drawn_mission.list_drawn_objectives(layout)
        )
        if answers.objectives == "twins":
            objectives = drawn_mission.with_twin_objectives(layout, objectives)
        mission = drawn_mission.read_mission(layout, answers.name, objectives)
        mission = mission.but(notes=answers.notes, sides=sides)
        if self._earlier:
            mission = drawn_mission.with_undrawn_facts(mission, self._earlier)
        if answers.scoring:
            areas = drawn_mission.lay_out_scoring(mission, answers.scoring, answers.radius)
            mission = mission.but(areas=areas)
        mission = drawn_mission.with_tokens(layout, mission, answers.tokens)
        game, key = mission_list.keep_mission(self._game, mission)
        game = mission_list.make_usual(game, key) if answers.is_usual else game
        return KeptMission(validate_game(game), key)

    def _put(self, field: str, value: object) -> None:
        """Sets one of the answers, and shows the result."""
        self._answers = self._answers.but(**{field: value})
        self.show_problem("")
        self._describe()

    def _follow_name(self, text: str) -> None:
        """Takes the name as it is typed, so that no complaint about it outlasts its cause."""
        self._answers = self._answers.but(name=" ".join(text.split()))
        self.show_problem("")
        self._show_outcome()

    def _describe(self) -> None:
        """Fills the form and the picture from the answers."""
        page, answers, put = self._page, self._answers, self._put
        with page.refill():
            self._name = page.text("Name", answers.name, self._follow_name)
            self._name.setMaxLength(limits.NAME)
            hint = "A line for the sheet"
            page.text("Set-up notes", answers.notes, lambda text: put("notes", text.strip()), hint)
            self._describe_table(page)
            page.tick("New boards start with it", answers.is_usual, partial(put, "is_usual"))
            with page.fold("Tokens that players place"):
                self._describe_tokens(page)
            with page.fold("Ground that scores"):
                self._describe_scoring(page)
            with page.fold("Names of the sides"):
                self._describe_sides(page)
        self._show_outcome()

    def _describe_table(self, page: LiveForm) -> None:
        """Adds the choices of what to make of the zones and objectives that are on the table."""
        layout, answers = self._layout, self._answers
        if not drawn_mission.has_twin_zones(layout):
            zones = [
                (player, label)
                for player, label in _ZONES.items()
                if not player or not layout.zone_of(player).is_empty
            ]
            page.choice("Zones", zones, answers.twinned, partial(self._put, "twinned"))
        if drawn := drawn_mission.list_drawn_objectives(layout):
            lacks_twins = drawn_mission.with_twin_objectives(layout, drawn) != drawn
            ways = [
                (way, label) for way, label in _OBJECTIVES.items() if lacks_twins or way != "twins"
            ]
            page.choice("Objectives", ways, answers.objectives, partial(self._put, "objectives"))

    def _describe_tokens(self, page: LiveForm) -> None:
        """Adds the rule by which the players put down objectives of their own."""
        tokens, layout = self._answers.tokens, self._layout

        def put(field: str, value: object) -> None:
            self._put("tokens", (tokens or Placing(count=(0, 0))).but(**{field: value}))

        def switch(is_on: bool) -> None:
            self._put("tokens", Placing(count=(2, 2), name="Token") if is_on else None)

        page.tick("The players place tokens by turns", bool(tokens), switch)
        if not tokens:
            return
        (low, high), rules = tokens.count, game_of(layout).objectives
        most = max(high, _MOST_TOKENS)
        called = page.text("One is called", tokens.name, lambda text: put("name", text.strip()))
        called.setMaxLength(limits.NAME)
        page.number("At least", low, 1, most, lambda new: put("count", (new, max(new, high))))
        page.number("At most", high, 1, most, lambda new: put("count", (min(new, low), new)))
        page.tick("Each player places that many", tokens.each, partial(put, "each"))
        page.choice("Where", _WHEREABOUTS.items(), tokens.where, partial(put, "where"))
        for field, label in (("apart", "Apart"), ("from_edges", "From the edges")):
            inches = getattr(rules if getattr(tokens, field) is None else tokens, field)
            page.length(label, inches, layout.units, partial(put, field), high=120)

    def _describe_scoring(self, page: LiveForm) -> None:
        """Adds the choice of scoring areas."""
        answers, earlier = self._answers, self._earlier
        kept = [(None, "As it had them")] if earlier and earlier.areas else []
        options = [*kept, *_SCORING.items()]
        page.choice("Scoring areas", options, answers.scoring, partial(self._put, "scoring"))
        if answers.scoring == "circle":
            put = partial(self._put, "radius")
            page.length("Radius", answers.radius, self._layout.units, put, 0.5, 60)

    def _describe_sides(self, page: LiveForm) -> None:
        """Adds a field for what the mission calls whoever takes each zone."""
        first, second = self._answers.sides

        def put(player: Player, text: str) -> None:
            self._put("sides", (text.strip(), second) if player == 1 else (first, text.strip()))

        for player, side, hint in zip(
            PLAYERS, (first, second), ("Attacker", "Defender"), strict=True
        ):
            field = page.text(f"Zone {player}", side, partial(put, player), f"Such as {hint}")
            field.setMaxLength(limits.NAME)

    def _show_outcome(self) -> None:
        """Draws the mission and says where it will be kept, or says what is wrong with it."""
        try:
            game, key = self._keep()
        except TerrainError as error:
            self._picture.clear()
            self._fault.setText(str(error))
        else:
            board, size = self._layout.but(game=game, deployment=""), self._picture.size()
            ratio = self.devicePixelRatioF()
            self._picture.setPixmap(mission_icon(board, key, size, ratio).pixmap(size, ratio))
            self._fault.clear()
        self._fault.setVisible(bool(self._fault.text()))
        home = quote_input(self._game.name)
        lines = [f"It is added to {home}."]
        if mission_list.find_own_mission(self._game, self._answers.name):
            lines = [f"It replaces the mission of that name in {home}."]
        if not isinstance(self._layout.game, Game):
            lines.append("That is a new game of your own, since the built-in ones do not change.")
        if self._game.objectives.form == "areas":
            lines.append("New boards get an area of terrain near each objective, and no markers.")
        if drawn_mission.are_seats_swapped(self._zoned_board):
            lines.append("The zones swap numbers, since player 1 stands at the south or the west.")
        self._outcome.setText(" ".join(lines))
