"""Choosing the board's game, and making and sharing house rules."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from terrain_editor.files.reading import notes_on_text_file
from terrain_editor.files.stored.game_file import read_game
from terrain_editor.gui.base.actions import Actions
from terrain_editor.gui.base.dialogs.files import file_to_open
from terrain_editor.gui.base.dialogs.messages import tell
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.documents.remembering import Remembered
from terrain_editor.gui.base.storage import last_choices
from terrain_editor.gui.base.storage.stores import stored_games
from terrain_editor.model import Game, TerrainError


class GameCommands(QObject):
    def __init__(self, window: QWidget, document: Document, actions: Actions) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self.own_games = Remembered(document, stored_games())
        actions.on("edit-game", self._edit)
        actions.on("open-game", self._browse)

    def choose(self, game: str | Game | None) -> None:
        """`None` asks for house rules."""
        if game is None:
            self._edit()
        else:
            self._play(game)

    def _play(self, game: str | Game) -> bool:
        before = self._document.committed.game
        if not self._document.change_game(game):
            return False
        if game != before:
            self._say_what_is_next()
        last_choices.note_game(game)
        return True

    def _say_what_is_next(self) -> None:
        layout, table = self._document.committed, self._document.for_new_board.table
        kept = "The pieces stay where they were, and now play by this game. " * bool(layout.terrain)
        size = "" if table == layout.table else f", on its {table.label} table"
        self._document.remarked.emit(f"{kept}Press Generate for a new board{size}.")

    def _edit(self) -> None:
        from terrain_editor.gui.features.games.house_rules import HouseRules

        old = self._document.committed.game
        if game := HouseRules(self._window, self._document.committed).ask():
            self.own_games.keep(game, old if isinstance(old, Game) else None, self._play)

    def _browse(self) -> None:
        if path := file_to_open(self._window, "Open a game", "Games (*.toml)"):
            try:
                self.own_games.keep(read_game(path), None, self._play)
                for note in notes_on_text_file(path):
                    tell(self._window, f"{path.name}: {note}")
            except TerrainError as error:
                tell(self._window, str(error))
