"""The page on which a game's standard set is built from pictures."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QVBoxLayout

from terrain_editor.gui.base.appearance import ADVICE
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.features.games.form.draft import FURTHEST, DraftForm, GameDraft, GamePage
from terrain_editor.gui.features.games.form.pictures import (
    ClassGrid,
)
from terrain_editor.gui.features.games.form.set_row import SetRow
from terrain_editor.library.authoring import standard_set
from terrain_editor.library.authoring.starting import stock_classes
from terrain_editor.library.pieces.items import variety_of
from terrain_editor.library.pieces.varieties import with_kind_defaults
from terrain_editor.model import Category, Game
from terrain_editor.model.base.english import count_text
from terrain_editor.model.base.errors import quote_input
from terrain_editor.model.table import parse_table
from terrain_editor.rulesets.registry import RULE_SETS

_AMOUNTS = {
    "all": "The whole set",
    "some": "Some of the set",
    "by-length": "A piece for each length of table",
}
_CROWDED = 0.6  # Of the table.
_MOST_ON_A_TABLE = 60


class StandardSetPage(GamePage):
    """The page with the pieces that a table of the game gets."""

    title = "Standard set"

    def __init__(self, draft: GameDraft) -> None:
        super().__init__(draft)
        self._grid = ClassGrid("Add to the set")
        self._grid.picked.connect(self._add)
        self._rows: list[SetRow] = []
        pictures = QVBoxLayout()
        pictures.addWidget(PlainLabel("Click a picture to add one.", bold=True))
        pictures.addWidget(self._grid)
        self._form, self._total = DraftForm(draft), PlainLabel(bold=True)
        self._total.setAccessibleName("Total")
        self._warning = PlainLabel()
        self._warning.set_colour(ADVICE)
        rows = QVBoxLayout()
        rows.addWidget(self._form, 1)
        rows.addWidget(self._total)
        rows.addWidget(self._warning)
        self.columns.addLayout(pictures, 3)
        self.columns.addLayout(rows, 7)

    def describe(self) -> None:
        draft, form = self.draft, self._form
        self._grid.show_classes(draft.board, self._list_pictures())
        self._rows = []
        with form.refill():
            for index, item in enumerate(draft.game.pieces):
                row = form.row(("row", index), SetRow, handler=partial(self._change, index))
                row.show_item(item, draft)
                self._rows.append(row)
                form.problem(f"Row {index}")
            form.problem("Rows")
            if draft.game.pieces:
                self._describe_amount(form)
        count, share = standard_set.measure_set(draft.game)
        covers = f"{'covers' if count == 1 else 'cover'} {share:.0%} of {draft.board.table.label}"
        self._total.setText(f"{count_text(count, 'piece')}, which {covers}." if count else "")
        self._warning.setText(_find_warning(draft.game, count, share))
        self._warning.setVisible(bool(self._warning.text()))

    def _describe_amount(self, form: DraftForm) -> None:
        """Adds how much of the set goes on a table."""
        turns = self.draft.game.turns
        amount = "by-length" if turns.one_for_each else "some" if turns.count[1] else "all"
        form.choice("A table gets", _AMOUNTS.items(), amount, self._set_amount)
        if amount == "some":
            form.count_range("turns.count", turns.count, _MOST_ON_A_TABLE)
        elif amount == "by-length":
            put = partial(self.draft.set, "turns.one_for_each")
            form.length("One for each", turns.one_for_each, self.draft.units, put, 3, FURTHEST)

    def _set_amount(self, amount: str) -> None:
        """Changes how the number of pieces on a table is decided."""
        game = self.draft.game
        in_set = max(1, min(sum(item.quantity for item in game.pieces), _MOST_ON_A_TABLE))
        some = game.turns.count if game.turns.count[1] else (max(1, in_set - 2), in_set)
        turns = game.turns.but(
            count=some if amount == "some" else (0, 0),
            one_for_each=(game.turns.one_for_each or 12) if amount == "by-length" else 0,
        )
        self.draft.set("turns", turns)

    def _list_pictures(self) -> Mapping[str, Category]:
        """Returns the game's classes that a set can hold. A game with none is offered plain terrain."""
        own = self.draft.game.terrain
        return {
            key: category
            for key, category in (own or stock_classes()).items()
            if standard_set.can_be_in_set(category) and (own or self._shows_by_name(category))
        }

    def _shows_by_name(self, category: Category) -> bool:
        """Tells whether a piece would have a class's look by its name alone, with no such class."""
        item = standard_set.item_for("", category, self.draft.board.table)
        return category.look == with_kind_defaults(variety_of(item)).look

    def _add(self, key: str) -> None:
        """Adds one piece of the class with this key."""
        game, table = self.draft.game, self.draft.board.table
        item = standard_set.item_for(key if game.terrain else "", self._list_pictures()[key], table)
        self.draft.attempt("Rows", partial(standard_set.add_piece, game, item))
        for index, row in enumerate(self.draft.game.pieces):
            if row not in game.pieces:  # A new row has no place until the form is laid out.
                QTimer.singleShot(
                    0, self, partial(self._form.ensureWidgetVisible, self._rows[index])
                )

    def _change(self, index: int, field: str, value: object) -> None:
        """Sets a field of one row, or does what one of its buttons says."""
        game = self.draft.game

        def edit() -> Game:
            if field == "remove":
                return standard_set.remove_row(game, index)
            if field == "copy":
                return standard_set.add_another_size(game, index)
            if field == "name":
                return standard_set.rename_row(game, index, " ".join(str(value).split()))
            return standard_set.change_row(game, index, **{field: value})

        self.draft.attempt(f"Row {index}", edit)


def _find_warning(game: Game, count: int, share: float) -> str:
    """Returns what the user should know of a set of `count` pieces, which cover a `share` of the table."""
    table = parse_table(game.tables[0])
    if not RULE_SETS[game.rules].uses_set:
        return (
            "The dice choose this game's terrain. A set serves only the other ways of placing it."
        )
    if not count:
        return "The set is empty, so boards get a plain one."
    for item in game.pieces:
        sides = zip(
            sorted((item.width, item.depth)), sorted((table.width, table.depth)), strict=True
        )
        if any(side > room for side, room in sides):
            return f"{quote_input(item.name)} is larger than the table."
    return "That may not all fit. Try fewer pieces, or smaller ones." if share > _CROWDED else ""
