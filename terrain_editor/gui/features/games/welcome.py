"""The side panel's page for a first-time user: the games, their shelf, and what to do next."""

from functools import partial

from PySide6.QtWidgets import QPushButton

from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.documents.live_panel import LivePanel
from terrain_editor.gui.base.widgets.labels import button_text
from terrain_editor.gui.base.widgets.live_form import Button, Handler
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.games.controls import GameChooser
from terrain_editor.library.games import game_choices
from terrain_editor.model import Game

_NEXT = "Press Generate for another board, and drag any piece. Then press Print."


class Welcome(LivePanel):
    """A column of buttons, one for each game. Each generates a board for its game."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.document, editor.document.settled)
        self._editor = editor
        editor.document.replaced.connect(self._close)

    def describe(self) -> None:
        """Adds the games, with the board's own pressed, and the ways on from here."""
        editor, layout = self._editor, self.document.committed
        for game, name in game_choices(layout, editor.instance(GameChooser).own_games.values):
            generate = partial(self._generate_for_game, game)
            button = self.row(name, partial(_make_game_button, name), handler=generate)
            button.setChecked(game == layout.game)
        self.button(Button("Another? Make your own…", editor.actions["new-game"].trigger))
        self.heading("Use your own terrain")
        self.button(
            Button(
                "What have you got?", editor.actions["shelf"].trigger, icon=icon("package-variant")
            )
        )
        self.heading("Make it yours")
        self.note(_NEXT)
        self.button(Button("Table size and wishes", self._close, icon=icon("star-outline")))

    def _generate_for_game(self, game: str | Game) -> None:
        """Switches to `game`, and generates a board for it. As a starter, that has nothing to save."""
        is_starter = not (self.document.is_modified or self.document.file)
        self._editor.instance(GameChooser).set_game(game)
        self._editor.actions["generate"].trigger()
        if is_starter:
            self.document.mark_saved(None)
        self.refresh()  # The change may have been refused.

    def _close(self) -> None:
        """Makes way for the side panel's usual pages."""
        self._editor.panels.close("Welcome")


def _make_game_button(name: str, call: Handler) -> QPushButton:
    """Returns a button that stays pressed while its game is the board's."""
    button = QPushButton(button_text(name))
    button.setCheckable(True)
    button.clicked.connect(lambda: call())
    return button
