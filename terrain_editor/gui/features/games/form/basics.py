"""The first page: a game's name, its tables and how its terrain is placed, with rare facts folded away."""

import re
from collections.abc import Callable
from functools import partial

from terrain_editor.gui.base.widgets.live_form import Button
from terrain_editor.gui.features.games.form.draft import TALLEST, DraftForm, GameDraft, GamePage
from terrain_editor.library.authoring.standard_set import fit_set
from terrain_editor.library.authoring.starting import blank_game
from terrain_editor.library.bases import parse_base
from terrain_editor.library.games import NO_GAME, game_titles
from terrain_editor.library.themes import builtin_theme, theme_names
from terrain_editor.model import Game, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.errors import quote_input
from terrain_editor.model.base.units import INCHES, Units
from terrain_editor.model.table import parse_table
from terrain_editor.rules.settings import SCENERY
from terrain_editor.rulesets.registry import RULE_SETS

_SIGHT_RULES = {
    "true": "True line of sight",
    "levels": "By height levels",
    "areas": "Areas block at any height",
    "flat": "Flat: nobody is raised",
}
_PLACERS = {"both": "Both, by turns", "defender": "The defender alone"}
_MOST_TEXTS, _MOST_HEIGHTS, _MOST_MOVES = 60, 30, 8


class BasicsPage(GamePage):
    """The page for what every game must say."""

    title = "Game"

    def __init__(self, draft: GameDraft, describe_start: Callable[[DraftForm], None]) -> None:
        """`describe_start` adds the first rows, which say what the game starts from."""
        super().__init__(draft)
        self._describe_start = describe_start
        self._form, self._rare = self.add_form(4), self.add_form(3)

    def describe(self) -> None:
        with self._form.refill():
            self._describe_start(self._form)
            self._describe_basics(self._form)
        with self._rare.refill():
            with self._rare.fold("Notes for every sheet"):
                self._describe_notes(self._rare)
            with self._rare.fold("Bases, heights and moves"):
                self._describe_models(self._rare)
            with self._rare.fold("What counts as fair"):
                self._describe_fairness(self._rare)
            if self.draft.game.guidelines:
                with self._rare.fold("Advice on a board"):
                    self._describe_guidelines(self._rare)

    def _describe_basics(self, form: DraftForm) -> None:
        """Adds the name, the tables, the way of placing terrain, the sight rule and the theme."""
        draft, game = self.draft, self.draft.game
        usual, *others = (parse_table(size).label for size in game.tables)
        form.name("Name", game.name, partial(rename_game, game))
        form.checked_text("Usual table", usual, partial(_with_usual_table, game))
        form.set_row_tooltip("Such as 6x4, 30x22 in or 90x90 cm. Lengths follow its unit.")
        edit_others = partial(_with_other_tables, game)
        form.checked_text("Other tables", ", ".join(others), edit_others, "Such as 3x3, 120x90 cm")
        ordered = sorted(RULE_SETS.values(), key=lambda rules: not rules.uses_set)
        manners = [(rules.name, rules.manner) for rules in ordered]
        form.choice("Placing terrain", manners, game.rules, self._set_rules)
        rules = RULE_SETS[game.rules]
        if rules.uses_set and not rules.rule_set.is_designed:
            put_placer = partial(draft.set, "turns.placer")
            form.choice("Who places it", _PLACERS.items(), game.turns.placer, put_placer)
        form.choice("Line of sight", _SIGHT_RULES.items(), game.sight, partial(draft.set, "sight"))
        themes = [(name, builtin_theme(name).name) for name in theme_names()]
        form.choice("Usual theme", themes, game.theme, partial(draft.set, "theme"))
        has_scenery = bool(game.settings.get(SCENERY.key, SCENERY.default))
        form.tick("Add roads, fields and the like, for looks", has_scenery, self._set_scenery)

    def _set_scenery(self, is_wanted: bool) -> None:
        self.draft.set("settings", {**self.draft.game.settings, SCENERY.key: is_wanted})

    def _set_rules(self, name: str) -> None:
        """Makes the named rule set the game's usual one, and keeps those that it had on offer."""
        game, original = self.draft.game, self.draft.original
        names = dict.fromkeys((original.rules, *original.other_rules))
        others = tuple(other for other in names if other != name)
        self.draft.put(game.but(rules=name, other_rules=others))

    def _describe_notes(self, form: DraftForm) -> None:
        """Adds a field for each note, and an empty one for the next."""
        notes = self.draft.game.notes

        def put(index: int, text: str) -> None:
            changed = (*notes[:index], text.strip(), *notes[index + 1 :])
            self.draft.set("notes", tuple(filter(None, changed)))

        for index, note in enumerate((*notes, "")[:_MOST_TEXTS]):
            field = form.text(f"Note {index + 1}", note, partial(put, index))
            field.setMaxLength(limits.NAME)
            field.setCursorPosition(0)

    def _describe_models(self, form: DraftForm) -> None:
        """Adds the lists of the game's usual bases, heights and moves."""
        game, units = self.draft.game, self.draft.units
        bases = partial(_with_bases, game)
        form.checked_text("Bases in mm", ", ".join(game.bases), bases, "Such as 25, 32, 60x35")
        scale = INCHES if game.height_levels else units
        heights = (f"{name} {scale.number_text(high, 2)}" for name, high in game.heights.items())
        edit = partial(_with_heights, game, scale)
        form.checked_text("Models' heights", ", ".join(heights), edit, "Such as Foot 2, Tank 3")
        put_levels = partial(self.draft.set, "height_levels")
        form.tick("Heights are levels, not lengths", game.height_levels, put_levels)
        moves = ", ".join(units.number_text(move, 2) for move in game.moves)
        form.checked_text("Usual moves", moves, partial(_with_moves, game, units))

    def _describe_fairness(self, form: DraftForm) -> None:
        """Adds the limits within which the two sides count as even."""
        draft, fair = self.draft, self.draft.game.fair
        form.note("The most by which the two sides may differ:")
        put_imbalance = partial(draft.set, "fair.imbalance")
        form.number("Hiding and cover (%)", round(fair.imbalance), 1, 100, put_imbalance)
        put_reach = partial(draft.set, "fair.reach")
        form.length("Walk to objectives", fair.reach, draft.units, put_reach, 0.25, 120)

    def _describe_guidelines(self, form: DraftForm) -> None:
        """Adds each piece of advice that came with the game, which may no longer suit it."""
        guidelines = self.draft.game.guidelines
        for index, guideline in enumerate(guidelines):
            others = (*guidelines[:index], *guidelines[index + 1 :])
            form.note(guideline.text)
            form.button(Button("Drop this advice", partial(self.draft.set, "guidelines", others)))


def rename_game(game: Game, name: str) -> Game:
    """Returns the game under a name, unless that is empty or a built-in game's."""
    if name in ("", NO_GAME.name, *game_titles().values()):
        raise TerrainError("Give this game a name of its own, such as your club's.")
    return game.but(name=name)


def _split_list(text: str, most: int) -> list[str]:
    """Returns the entries of a typed list. A comma within a figure is a decimal mark, if spaces part them."""
    entries = re.split(r";|,\s" if re.search(r";|,\s", text) else ",", text)
    entries = [entry.strip(" ,") for entry in entries if entry.strip(" ,")]
    if len(entries) > most:
        raise TerrainError(f"List {most} at most.")
    return entries


def _read_table(text: str) -> str:
    """Returns a typed table size as a game's file spells it."""
    return parse_table(text).label.replace("×", "x").replace(" ", "")


def _with_usual_table(game: Game, text: str) -> Game:
    """Gives the game another usual table. A blank game's set follows, until the user changes that."""
    size, blank = _read_table(text), blank_game()
    if game.pieces == fit_set(blank, parse_table(game.tables[0])):
        game = game.but(pieces=fit_set(blank, parse_table(size)))
    others = (other for other in game.tables[1:] if _read_table(other) != size)
    return game.but(tables=(size, *others), events=game.events.but(table=""))


def _with_other_tables(game: Game, text: str) -> Game:
    usual = game.tables[0]
    sizes = dict.fromkeys(map(_read_table, _split_list(text, _MOST_TEXTS - 1)))
    return game.but(tables=(usual, *(size for size in sizes if size != _read_table(usual))))


def _with_bases(game: Game, text: str) -> Game:
    bases = _split_list(text, _MOST_TEXTS)
    for base in bases:
        parse_base(base)
    return game.but(bases=tuple(base[: limits.NAME] for base in bases))


def _with_heights(game: Game, units: Units, text: str) -> Game:
    heights = {}
    for entry in _split_list(text, _MOST_HEIGHTS):
        if not (found := re.fullmatch(r"(.+?) (\d[\d.,/ ]*\D{0,3})", entry)):
            raise TerrainError(f"{quote_input(entry)} needs a name and a height, such as Foot 2.")
        heights[found[1][: limits.NAME]] = _read_length(found[2], units)
    return game.but(heights=heights)


def _with_moves(game: Game, units: Units, text: str) -> Game:
    moves = {_read_length(entry, units) for entry in _split_list(text, _MOST_MOVES)}
    if not moves:
        raise TerrainError("List a move or more, such as 6, 12.")
    return game.but(moves=tuple(sorted(moves)))


def _read_length(text: str, units: Units) -> float:
    """Returns the inches of a typed height or move, or raises if a game cannot hold so many."""
    if not 0 < (inches := units.parse(text)) <= TALLEST:
        raise TerrainError(
            f"{quote_input(text)} must be over 0, and {units.text(TALLEST)} at most."
        )
    return inches
