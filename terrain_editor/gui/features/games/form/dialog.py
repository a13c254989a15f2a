"""The dialog that holds the pages of a game, and hands the game back or saves it."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialogButtonBox, QLineEdit, QTabWidget, QWidget

from terrain_editor.files.stored.game_file import validate_game, write_game
from terrain_editor.gui.base.dialogs.files import ask_for_file_to_save
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.dialogs.messages import confirm_discard
from terrain_editor.gui.base.widgets.length_field import LengthField
from terrain_editor.gui.features.games.form.basics import BasicsPage, rename_game
from terrain_editor.gui.features.games.form.draft import DraftForm, GameDraft, GamePage
from terrain_editor.gui.features.games.form.missions import MissionsPage
from terrain_editor.gui.features.games.form.moves import MovesPage
from terrain_editor.gui.features.games.form.spacing import SpacingPage
from terrain_editor.gui.features.games.form.standard_set import StandardSetPage
from terrain_editor.gui.features.games.form.terrain import TerrainPage
from terrain_editor.library.authoring.starting import blank_game, copy_game
from terrain_editor.model import Game, TerrainError
from terrain_editor.model.base.english import slug

_SIZE = QSize(58, 33)  # In heights of the font.


class EditedGame(NamedTuple):
    """What the user has made of a game, and what they want to do next."""

    game: Game
    to_draw: str | None = None
    """The key of a mission to draw again on the table, or an empty one for a new mission."""


class GameDialog(FormDialog):
    """Edits a game. Whatever its pages do not show stays as it was."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        game: Game,
        sources: Sequence[tuple[str | Game, str]] = (),
    ) -> None:
        """Starts from `game`. With `sources`, the user can start from a copy of one of those instead."""
        super().__init__(parent, title, "Use this game")
        self._draft = draft = GameDraft(game, self)
        self._sources = sources
        self._source: str | Game = ""
        self._to_draw: str | None = None
        missions = MissionsPage(draft)
        missions.drawing_wanted.connect(self._accept_to_draw)
        self._pages: list[GamePage] = [
            BasicsPage(draft, self._describe_start),
            TerrainPage(draft),
            MovesPage(draft),
            StandardSetPage(draft),
            SpacingPage(draft),
            missions,
        ]
        self._tabs = QTabWidget()
        self._tabs.setAccessibleName("What to change")
        for page in self._pages:
            self._tabs.addTab(page, page.title)
        self.form.addRow(self._tabs)
        save = self.buttons.addButton("Save to share…", QDialogButtonBox.ButtonRole.ActionRole)
        save.setAutoDefault(False)
        save.clicked.connect(self._save)
        self._tabs.currentChanged.connect(self._describe)
        draft.changed.connect(self._describe)
        self._describe()
        self.resize((_SIZE * self.fontMetrics().height()).boundedTo(self.screen().availableSize()))

    def ask(self) -> EditedGame | None:
        """Shows the dialog, and returns the edited game, or `None` if the user cancels."""
        return self.run_until_valid(lambda: EditedGame(self._read_game(), self._to_draw))

    def reject(self) -> None:
        """Closes the dialog, but asks first if that would lose changes."""
        self.enter_typing()
        if self._draft.game == self._draft.original or confirm_discard(self, "this game"):
            super().reject()

    def _describe(self) -> None:
        """Fills the page that is on show."""
        self.show_problem("")
        self._pages[self._tabs.currentIndex()].describe()

    def _describe_start(self, form: DraftForm) -> None:
        """Adds the choice of what a new game starts from."""
        if self._sources:
            options = [("", "A blank game"), *self._sources]
            form.choice("Start from", options, self._source, self._start_from)

    def _start_from(self, source: str | Game) -> None:
        """Starts again from a copy of another game, or a blank one. A name that was typed stays."""
        draft = self._draft
        name, is_named = draft.game.name, draft.game.name != draft.original.name
        is_unchanged = draft.game.but(name=draft.original.name) == draft.original
        if source != self._source and (is_unchanged or confirm_discard(self, "this game")):
            self._source = source
            draft.start_again(copy_game(source) if source else blank_game())
            if is_named:
                draft.set("name", name)
        self._describe()

    def _read_game(self) -> Game:
        """Returns the game. If a field has a problem, it turns to that field and raises."""
        self.enter_typing()
        draft = self._draft
        for page in self._pages:
            for field in page.findChildren(QLineEdit):
                if problem := self._problem_in(field):
                    self._tabs.setCurrentWidget(page)
                    field.setFocus()
                    raise TerrainError(problem)
        return validate_game(rename_game(draft.game, draft.game.name))

    def _problem_in(self, field: QLineEdit) -> str:
        """Returns what is wrong with the text of a field, if anything."""
        if isinstance(field, LengthField):
            return field.problem
        refused = self._draft.refused.get(field.accessibleName())
        return refused.reason if refused else ""

    def _accept_to_draw(self, key: str) -> None:
        """Uses the game, so that the user can go on to draw one of its missions on the table."""
        self._to_draw = key
        self.buttons.accepted.emit()
        self._to_draw = None

    def _save(self) -> None:
        """Asks for a file, and writes the game to it."""
        try:
            game = self._read_game()
            name = slug(game.name)[:60] or "game"
            if path := ask_for_file_to_save(self, "Save the game", name, {"toml": "A game"}):
                write_game(game, path)
        except TerrainError as error:
            self.show_problem(str(error))
