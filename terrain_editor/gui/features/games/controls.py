"""The controls for the board's game, table and theme. Each choice is kept for new windows."""

from functools import partial
from typing import NamedTuple

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.documents.user_store import UserStore
from terrain_editor.gui.base.storage import last_choices
from terrain_editor.gui.base.storage.stores import stored_games, stored_themes
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.labels import tooltip
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.games.table import ask_for_table_size
from terrain_editor.library.games import game_choices
from terrain_editor.library.missions.deployment import redeploy
from terrain_editor.library.themes import theme_choices
from terrain_editor.model import Game, Table, Theme
from terrain_editor.rulesets import offers


class _GameCommand(NamedTuple):
    """An entry among the games that stands for one of the window's actions."""

    action: str


class GameChooser(Chooser[str | Game | _GameCommand]):
    """Offers the built-in games and the user's own, and to change this one or make another."""

    def __init__(self, editor: Editor) -> None:
        """Lists the games, and lists them again when the board or the user's stored games change."""
        super().__init__("Game", self._choose)
        self._editor = editor
        self.own_games = UserStore(editor.document, stored_games())
        self.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToContents)
        self.setMaxVisibleItems(30)
        self.own_games.changed.connect(self._show_games)
        editor.document.settled.connect(self._show_games)
        self._show_games()

    def set_game(self, game: str | Game) -> bool:
        """Makes the board play by `game`. Returns False if that is refused."""
        document = self._editor.document
        is_another = game != document.committed.game
        if not document.change_game(game, last_choices.with_last_wishes):
            return False
        if is_another:
            layout, table = document.committed, document.layout_for_new_board.table
            kept = (
                "The pieces stay where they were, and now play by this game. "
                if layout.terrain
                else ""
            )
            size = "" if table == layout.table else f", on its {table.label} table"
            document.remarked.emit(f"{kept}Press Generate for a new board{size}.")
        last_choices.remember_game(game)
        return True

    def _choose(self, game: str | Game | _GameCommand) -> None:
        """Switches to the game that the user picked, or runs the command."""
        if isinstance(game, _GameCommand):
            self._editor.actions[game.action].trigger()
        else:
            self.set_game(game)
        self._show_games()  # The change may have been refused.

    def _show_games(self) -> None:
        """Offers the games and the commands, with the board's game chosen."""
        layout = self._editor.document.committed
        edit = "Change this game…" if isinstance(layout.game, Game) else "House rules…"
        commands = [(_GameCommand("edit-game"), edit), (_GameCommand("new-game"), "My own game…")]
        self.offer([*game_choices(layout, self.own_games.values), *commands], layout.game)
        self.setToolTip(tooltip(f"The game: {self.currentText()}"))


class TableChooser(Chooser[Table | None]):
    """Offers the game's sizes of table. The choice `None` asks for another size."""

    def __init__(self, editor: Editor) -> None:
        """Lists the table sizes, and lists them again whenever the board settles."""
        super().__init__("Table size", self._choose)
        self._editor = editor
        self.allow_shrinking()
        editor.document.settled.connect(self._show_tables)
        self._show_tables()

    def set_table(self, table: Table) -> None:
        """Resizes the board's table and its deployment zones. An untouched board is rolled anew."""
        document = self._editor.document
        before = document.committed
        if table != before.table:
            change = partial(redeploy, before.but(table=table), before)
            self._editor.hook(hooks.CHANGE_SETUP)(
                "resize the table", change, "The pieces stay where they were."
            )
        document.mark_chosen_by_user("table")
        last_choices.remember_table(document.committed.table)

    def _choose(self, table: Table | None) -> None:
        """Gives the board the table that the user picked, or with `None` asks for a size."""
        if table := table or ask_for_table_size(self._editor):
            self.set_table(table)
        self._show_tables()  # The change may have been refused.

    def _show_tables(self) -> None:
        layout = self._editor.document.committed
        sizes = {table: table.label for table in (*offers.tables_for(layout), layout.table)}
        self.offer([*sizes.items(), (None, "Other size…")], layout.table)


class ThemeChooser(Chooser[str | Theme]):
    """Offers the built-in themes and the user's own."""

    def __init__(self, editor: Editor) -> None:
        """Lists the themes, and lists them again when the board or the user's stored themes change."""
        super().__init__("Theme", self.set_theme)
        self._document = editor.document
        self.own_themes = UserStore(editor.document, stored_themes())
        self.allow_shrinking()
        self.own_themes.changed.connect(self._show_themes)
        editor.document.settled.connect(self._show_themes)
        self._show_themes()

    def set_theme(self, theme: str | Theme) -> bool:
        """Gives the board `theme`. Returns False if that is refused."""
        document = self._document
        if theme != document.committed.theme:
            change = partial(document.committed.but, theme=theme)
            document.change_setup(
                "change the theme", change, "The mat and the palette have changed."
            )
        last_choices.remember_theme(document.committed.theme)
        self._show_themes()
        return theme == document.committed.theme

    def _show_themes(self) -> None:
        layout = self._document.committed
        self.offer(theme_choices(layout, self.own_themes.values), layout.theme)
