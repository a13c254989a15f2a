"""What a first-time user sees in place of the panels: the games, their shelf, and what to do next."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QToolBar, QVBoxLayout, QWidget

from terrain_editor.gui.base.widgets.labels import PlainLabel, button_text
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.games.controls import GameChooser
from terrain_editor.library.games import game_choices
from terrain_editor.model import Game

_STYLE = """
QToolBar { background: #24573e; border: none; }
QLabel { color: white; }
QPushButton {
    color: white; background: #2f6f4f; text-align: left;
    border: 1px solid #5b9678; border-radius: 5px; padding: 7px 12px;
}
QPushButton:hover, QPushButton:focus { border-color: white; }
QPushButton:checked { color: #17382a; background: white; }
"""
_NEXT = "Press Generate for another board, and drag any piece that you want elsewhere. Then press Print."


class Welcome(QToolBar):
    """A column of buttons, one for each game. Each generates a board for its game."""

    def __init__(self, editor: Editor) -> None:
        super().__init__("Welcome")
        self.setObjectName("Welcome")
        self.setMovable(False)
        self.toggleViewAction().setVisible(False)
        self.setStyleSheet(_STYLE)
        self._editor = editor
        document, games = editor.document, editor.instance(GameChooser)
        self._buttons: dict[str | Game, QPushButton] = {}
        card = QWidget()
        column = QVBoxLayout(card)
        column.setContentsMargins(14, 16, 14, 14)
        column.addWidget(PlainLabel("Which game do you play?", wrap=False, bold=True))
        for game, name in game_choices(document.committed, games.own_games.values):
            button = self._buttons[game] = QPushButton(button_text(name))
            button.setCheckable(True)
            button.clicked.connect(partial(self._generate_for_game, game))
            column.addWidget(button)
        everything = QPushButton("Show all the tools")
        everything.setToolTip("Add terrain, take turns, and see whether the board is fair")
        everything.clicked.connect(editor.docks.reveal)
        shelf = QPushButton("What have you got?")
        shelf.clicked.connect(editor.actions["shelf"].trigger)
        column.addSpacing(10)
        column.addWidget(PlainLabel("Use your own terrain", wrap=False, bold=True))
        column.addWidget(shelf)
        column.addSpacing(10)
        column.addWidget(PlainLabel(_NEXT))
        column.addSpacing(10)
        column.addWidget(everything)
        self.addWidget(card)
        document.settled.connect(self._mark_present_game)
        self._mark_present_game()

    def _mark_present_game(self) -> None:
        """Shows the button of the board's game as pressed, and no other."""
        for game, button in self._buttons.items():
            button.setChecked(game == self._editor.document.committed.game)

    def _generate_for_game(self, game: str | Game, _checked: bool = False) -> None:
        """Switches to `game`, and generates a board for it."""
        self._editor.instance(GameChooser).set_game(game)
        self._editor.actions["generate"].trigger()
        self._mark_present_game()
