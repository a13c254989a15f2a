"""The page of a game's classes of terrain: their pictures, and the rules of the chosen one."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QPushButton, QVBoxLayout

from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.dialogs.form import ask_for_text
from terrain_editor.gui.base.widgets.live_form import Button, Handler
from terrain_editor.gui.base.widgets.palette_cells import ICON
from terrain_editor.gui.features.games.form.draft import TALLEST, DraftForm, GameDraft, GamePage
from terrain_editor.gui.features.games.form.pictures import (
    ClassGrid,
    ask_for_look,
    draw_piece,
    make_piece_of_class,
)
from terrain_editor.library.authoring import classes
from terrain_editor.library.games import variety_for
from terrain_editor.library.pieces.varieties import with_kind_defaults
from terrain_editor.model import Category, Game, Ground, Sight
from terrain_editor.model.base.english import capitalise, count_text, shorten
from terrain_editor.sheets.content.effects import describe_effects

_CLASS_NAME = "We call it"
_GROUNDS = [(ground, ground.label.capitalize()) for ground in Ground]
_SIGHTS = {
    Sight.CLEAR: "Does not block sight",
    Sight.OBSCURING: "Models see in and out, but not through",
    Sight.SOLID: "Blocks sight",
}
_USUAL_COVERS = ("soft cover", "hard cover")
_NO_COVER, _OTHER_COVER = 0, 1  # The other choices are the names of covers.
_NO_CLASSES = (
    "This game has no classes of terrain, so each piece has plain ground and a cover save. "
    "Once you add one, its boards get only the classes that you list."
)


class _Removal(NamedTuple):
    """A class that was removed by the last edit, and the game on either side of that."""

    key: str
    before: Game
    after: Game


class TerrainPage(GamePage):
    """The page on which classes of terrain are added, changed and removed."""

    title = "Terrain"

    def __init__(self, draft: GameDraft) -> None:
        super().__init__(draft)
        self._key = ""
        self._removal: _Removal | None = None
        self._grid = ClassGrid("Classes of terrain")
        self._grid.moved.connect(self._choose)
        self._add = QPushButton(icon("plus"), "Add a class…", autoDefault=False)
        self._add.clicked.connect(self._add_class)
        column = QVBoxLayout()
        column.addWidget(self._grid)
        column.addWidget(self._add)
        self.columns.addLayout(column, 2)
        self._form = self.add_form(3)

    def describe(self) -> None:
        terrain = self.draft.game.terrain
        if self._removal and self._removal.after is not self.draft.game:
            self._removal = None
        if self._key not in terrain:
            self._key = "" if self._removal else next(iter(terrain), "")
        self._grid.show_classes(self.draft.board, terrain, self._key)
        if not self._key:
            with QSignalBlocker(self._grid):
                self._grid.selectionModel().clear()
        self._add.setEnabled(len(terrain) < classes.MOST_CLASSES)
        with self._form.refill():
            if self._key:
                self._describe_class(self._form, terrain[self._key])
            elif removal := self._removal:
                self._form.note(f"{shorten(removal.before.terrain[removal.key].name)} is removed.")
                self._form.button(Button("Put it back", partial(self._put_back, removal)))
            if not terrain:
                self._form.note(_NO_CLASSES)

    def _describe_class(self, form: DraftForm, category: Category) -> None:
        """Adds the rows for the chosen class."""
        game, key, put = self.draft.game, self._key, self._put
        form.name(_CLASS_NAME, category.name, partial(classes.rename_class, game, key))
        piece = make_piece_of_class(self.draft.board, key, category)
        if category.feature:
            form.note("It stands on another piece, as the walls of a ruin do.")
        else:
            look = form.row("look", _make_look_button, "It looks like", self._change_look)
            look.setIcon(QIcon(draw_piece(piece, look)))
        form.choice("Moving through it", _GROUNDS, category.ground, partial(put, "ground"))
        form.choice("Seeing through it", _SIGHTS.items(), category.sight, partial(put, "sight"))
        self._describe_cover(form, category)
        self._describe_height(form, category)
        if category.sight is Sight.SOLID and not category.feature:
            form.tick("Models can climb on top", category.climbable, partial(put, "climbable"))
        hint = "In your words, such as: Half speed."
        form.text("What it does", category.effect, lambda text: put("effect", text.strip()), hint)
        form.heading("The sheet's key will say")
        board = self.draft.board
        form.note(f"{category.name}. {describe_effects(board, piece.parts[0]).text}")
        in_set = sum(item.quantity for item in game.pieces if item.category == key)
        if game.pieces and not (in_set or category.feature):
            form.note("Generate leaves it out until you add it to the standard set.")
        with_pieces = f", and its {count_text(in_set, 'piece')} in the set" if in_set else ""
        form.button(
            Button(f"Remove this class{with_pieces}", self._remove, icon=icon("delete-outline"))
        )

    def _describe_cover(self, form: DraftForm, category: Category) -> None:
        """Adds the choice of cover, among the game's own words and the usual ones."""
        own = (other.cover_name for other in self.draft.game.terrain.values())
        names = dict.fromkeys(filter(None, (*_USUAL_COVERS, *own)))
        options: list[tuple[str | int, str]] = [
            (_NO_COVER, "No cover"),
            ("", "Cover"),
            *((name, shorten(capitalise(name))) for name in names),
            (_OTHER_COVER, "Another word…"),
        ]
        current = category.cover_name if category.gives_cover else _NO_COVER
        form.choice("It gives", options, current, self._set_cover)

    def _describe_height(self, form: DraftForm, category: Category) -> None:
        """Adds whether all pieces of the class are of one height, and that height."""
        draft, height = self.draft, category.height

        def put(new: float | None) -> None:
            draft.put(classes.set_class_height(draft.game, self._key, new))

        usual = with_kind_defaults(variety_for(self._key, category)).height or 0
        options = [(False, "Each piece has its own"), (True, "The same for every piece")]
        form.choice(
            "Its height", options, height is not None, lambda one: put(usual if one else None)
        )
        if height is not None and draft.game.height_levels:
            form.number("Height", round(height), 0, TALLEST, put)
        elif height is not None:
            form.length("Height", height, draft.units, put, high=TALLEST)

    def _put(self, field: str, value: object) -> None:
        """Sets one field of the chosen class."""
        self.draft.put(classes.change_class(self.draft.game, self._key, **{field: value}))

    def _set_cover(self, chosen: str | int) -> None:
        """Gives the chosen class no cover, or cover by a name, which may have to be asked for."""
        if chosen == _OTHER_COVER and not (
            chosen := ask_for_text(self, "Cover", "Your game calls it", "")
        ):
            self.describe()
            return
        name = chosen if isinstance(chosen, str) else ""
        self.draft.put(
            classes.change_class(
                self.draft.game, self._key, gives_cover=chosen != _NO_COVER, cover_name=name
            )
        )

    def _choose(self, key: str) -> None:
        """Shows the rules of another class."""
        self._key = key
        self.draft.refused.pop(_CLASS_NAME, None)
        self.describe()

    def _add_class(self) -> None:
        """Asks for a look, and adds a class that has it."""
        if model := ask_for_look(self, "Add a class of terrain", self.draft.board):
            self.draft.refused.pop(_CLASS_NAME, None)
            game, self._key = classes.add_class(self.draft.game, model)
            self.draft.put(game)

    def _change_look(self) -> None:
        """Asks for another look for the chosen class."""
        if model := ask_for_look(self, "Choose a look", self.draft.board):
            self.draft.put(classes.set_class_look(self.draft.game, self._key, model))

    def _remove(self) -> None:
        """Removes the chosen class, and chooses no other, so that a second click removes nothing."""
        self.draft.refused.pop(_CLASS_NAME, None)
        game = self.draft.game
        self._removal = _Removal(self._key, game, classes.remove_class(game, self._key))
        self.draft.put(self._removal.after)

    def _put_back(self, removal: _Removal) -> None:
        """Takes back the removal of a class, with its pieces."""
        self._key = removal.key
        self.draft.put(removal.before)


def _make_look_button(call: Handler) -> QPushButton:
    """Returns the button that shows a class's picture, and asks for another."""
    button = QPushButton("Choose a picture…", autoDefault=False)
    button.setIconSize(ICON * 0.6)
    button.clicked.connect(lambda: call())
    return button
