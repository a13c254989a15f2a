"""A club's house rules: a copy of a game, with what clubs most often change."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialogButtonBox, QTabWidget, QWidget

from terrain_editor.files.stored.game_file import validate_game, write_game
from terrain_editor.gui.base.dialogs.files import ask_for_file_to_save
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.dialogs.messages import confirm_discard
from terrain_editor.gui.base.widgets.live_form import LiveForm
from terrain_editor.library.games import game_titles, start_house_rules
from terrain_editor.model import Game, Layout, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import shorten, slug
from terrain_editor.model.table import parse_table
from terrain_editor.rulesets import offers

_DISTANCES = {
    "between": "Between pieces",
    "from_edges": "From the table's edges",
    "from_centre": "From the centre",
    "from_objectives": "From objectives",
    "from_opponents": "From rival pieces",
}
_SIGHT_RULES = {
    "true": "True line of sight",
    "levels": "By height levels",
    "areas": "Areas block at any height",
    "flat": "Flat: nobody is raised",
}
_FURTHEST = 120


class HouseRulesDialog(FormDialog):
    """A dialog that edits a copy of the board's game: its rules, its terrain and its standard set."""

    def __init__(self, parent: QWidget, layout: Layout) -> None:
        """Builds a tab for the rules, and tabs for terrain and the standard set if the game has them."""
        super().__init__(parent, "House rules", "Use these rules")
        self._layout = layout
        self._game = self._original = start_house_rules(layout)
        self._terrain_key = next(iter(self._game.terrain), "")
        pages: dict[str, Callable[[LiveForm], None]] = {"Rules": self._describe_rules}
        if self._game.terrain:
            pages["Terrain"] = self._describe_terrain
        if self._game.pieces:
            pages["Standard set"] = self._describe_standard_set
        self._pages = [(LiveForm(), describe) for describe in pages.values()]
        tabs = QTabWidget(tabBarAutoHide=True)
        tabs.setAccessibleName("What to change")
        for title, (page, _) in zip(pages, self._pages, strict=True):
            tabs.addTab(page, title)
        self.form.addRow(tabs)
        save = self.buttons.addButton("Save to share…", QDialogButtonBox.ButtonRole.ActionRole)
        save.clicked.connect(self._save)
        self._describe()
        self.resize(540, 470)

    def ask(self) -> Game | None:
        """Shows the dialog, and returns the edited game, or `None` if the user cancels."""
        return self.run_until_valid(self._validate_game)

    def reject(self) -> None:
        """Closes the dialog, but asks first if that would lose changes."""
        if self._game == self._original or confirm_discard(self, "these rules"):
            super().reject()

    def _describe(self) -> None:
        """Fills every tab from the game as it now stands."""
        for page, describe in self._pages:
            with page.refill():
                describe(page)

    def _describe_rules(self, page: LiveForm) -> None:
        """Fills the Rules tab: the name, tables, way of placing, sight, spacing and notes."""
        game, units = self._game, self._layout.units
        name = page.text("Name", game.name, lambda text: self._change(name=text.strip()))
        name.setMaxLength(limits.NAME)
        page.text("Tables", ", ".join(game.tables), self._set_tables)
        page.set_row_tooltip("The usual one first, such as: 6x4, 60x44in, 180x120cm")
        methods = {name: rules.title for name, rules in offers.rule_sets_for(self._layout).items()}
        page.choice("Terrain is placed by", methods.items(), game.rules, self._set_rules)
        page.choice(
            "Sight", _SIGHT_RULES.items(), game.sight, lambda sight: self._change(sight=sight)
        )
        page.heading("Keep terrain at least this far")
        for field, label in _DISTANCES.items():
            inches = getattr(game.spacing, field)
            page.length(label, inches, units, partial(self._set_spacing, field), high=_FURTHEST)
            page.set_row_tooltip("Measured from a piece's edge. 0 is no rule.")
        page.tick(
            "No terrain in the deployment zones",
            game.spacing.out_of_zones,
            partial(self._set_spacing, "out_of_zones"),
        )
        page.heading("Printed on every sheet")
        for index, note in enumerate((*game.notes, "")[:60]):
            note_field = page.text(f"Note {index + 1}", note, partial(self._set_note, index))
            note_field.setMaxLength(limits.NAME)

    def _describe_terrain(self, page: LiveForm) -> None:
        """Fills the Terrain tab, which edits one class of terrain at a time."""
        terrain, category = self._game.terrain, self._game.terrain[self._terrain_key]

        def put(field: str, value: object) -> None:
            self._change(terrain={**terrain, self._terrain_key: category.but(**{field: value})})

        def show(key: str) -> None:
            self._terrain_key = key
            self._describe()

        names = [(key, shorten(other.name)) for key, other in terrain.items()]
        page.choice("Terrain", names, self._terrain_key, show)
        name = page.text(
            "We call it", category.name, lambda text: put("name", text or category.name)
        )
        name.setMaxLength(limits.NAME)
        if category.height is not None:
            page.length("Height", category.height, self._layout.units, partial(put, "height"))
        page.tick("Gives cover", category.gives_cover, partial(put, "gives_cover"))
        page.text("What it does", category.effect, partial(put, "effect"))
        page.heading("The sheet's key will say")
        page.note(f"{category.name}. {category.effect}")

    def _describe_standard_set(self, page: LiveForm) -> None:
        """Fills the tab that says how many of each piece a table gets."""
        pieces, units = self._game.pieces, self._layout.units

        def put(index: int, quantity: int) -> None:
            changed = pieces[index].but(quantity=quantity)
            self._change(pieces=(*pieces[:index], changed, *pieces[index + 1 :]))

        page.note("How many of each piece a table gets.")
        for index, item in enumerate(pieces):
            label = f"{item.name}, {units.tape_text(item.width)} × {units.tape_text(item.depth)}"
            page.number(label, item.quantity, 0, limits.QUANTITY, partial(put, index))

    def _change(self, **fields: object) -> None:
        """Sets these fields of the game, and shows the result."""
        self._game = self._game.but(**fields)
        self.show_problem("")
        self._describe()

    def _set_spacing(self, field: str, value: float) -> None:
        """Sets one field of the game's rules for spacing terrain."""
        self._change(spacing=self._game.spacing.but(**{field: value}))

    def _set_rules(self, name: str) -> None:
        """Makes the named rule set the game's usual one, and keeps the last on offer."""
        names = dict.fromkeys((self._game.rules, *self._game.other_rules))
        self._change(rules=name, other_rules=tuple(other for other in names if other != name))

    def _set_tables(self, text: str) -> None:
        """Sets the game's table sizes from a typed list."""
        sizes = [size.strip()[: limits.NAME] for size in text.replace(";", ", ").split(", ")]
        self._change(tables=tuple(filter(None, sizes))[:60])

    def _set_note(self, index: int, text: str) -> None:
        """Sets the sheet's note with this index, or removes it if `text` is blank."""
        notes = (*self._game.notes[:index], text.strip(), *self._game.notes[index + 1 :])
        self._change(notes=tuple(filter(None, notes)))

    def _validate_game(self) -> Game:
        """Returns the edited game, or raises `TerrainError` if it is unsound or has no name of its own."""
        if self._game.name in ("", *game_titles().values()):
            raise TerrainError("Give these rules a name of their own, such as your club's.")
        for size in self._game.tables:
            parse_table(size)
        return validate_game(self._game)

    def _save(self) -> None:
        """Asks for a file, and writes the game to it as TOML."""
        try:
            game = self._validate_game()
            name = slug(game.name)[:60] or "game"
            if path := ask_for_file_to_save(self, "Save the rules", name, {"toml": "A game"}):
                write_game(game, path)
        except TerrainError as error:
            self.show_problem(str(error))
