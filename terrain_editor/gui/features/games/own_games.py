"""The commands that give the board house rules, or a game from a file."""

from terrain_editor.files.reading import notes_on_text_file
from terrain_editor.files.stored.game_file import read_game
from terrain_editor.gui.base.dialogs.files import ask_for_file_to_open
from terrain_editor.gui.base.dialogs.messages import show_warning
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.games.controls import GameChooser
from terrain_editor.gui.features.games.house_rules import HouseRulesDialog
from terrain_editor.model import Game, TerrainError


def edit_house_rules(editor: Editor) -> None:
    """Lets the user change a copy of the board's game, and then plays by it and remembers it."""
    layout, chooser = editor.document.committed, editor.instance(GameChooser)
    if game := HouseRulesDialog(editor.window, layout).ask():
        replaced = layout.game if isinstance(layout.game, Game) else None
        chooser.own_games.apply_and_store(game, replaced, chooser.set_game)


def open_game_file(editor: Editor) -> None:
    """Asks for a game's TOML file, gives the board that game, and remembers it."""
    if not (path := ask_for_file_to_open(editor.window, "Open a game", "Games (*.toml)")):
        return
    chooser = editor.instance(GameChooser)
    try:
        chooser.own_games.apply_and_store(read_game(path), None, chooser.set_game)
        for note in notes_on_text_file(path):
            show_warning(editor.window, f"{path.name}: {note}")
    except TerrainError as error:
        show_warning(editor.window, str(error))
