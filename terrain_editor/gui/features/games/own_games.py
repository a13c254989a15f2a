"""The commands that make, change, open and delete a game of the user's own."""

from collections.abc import Callable, Collection
from functools import partial

from terrain_editor.files.stored.game_file import read_game
from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.dialogs.messages import ask
from terrain_editor.gui.base.storage import last_choices
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.games.controls import GameChooser
from terrain_editor.gui.features.games.drawn.keeping import KeepMissionDialog
from terrain_editor.gui.features.games.drawn.panel import MissionDrawingPanel
from terrain_editor.gui.features.games.form.dialog import EditedGame, GameDialog
from terrain_editor.gui.features.games.shared_files import open_shared_file
from terrain_editor.library.authoring.classes import follow_classes
from terrain_editor.library.authoring.drawn_mission import follow_objectives
from terrain_editor.library.authoring.mission_list import list_offered
from terrain_editor.library.authoring.naming import find_free_name
from terrain_editor.library.authoring.starting import blank_game, start_house_rules
from terrain_editor.library.games import game_choices, game_of
from terrain_editor.library.missions.deployment import deploy
from terrain_editor.model import Game, Layout
from terrain_editor.model.base.errors import quote_input
from terrain_editor.rulesets import new_board, playing


def make_game(editor: Editor) -> None:
    """Lets the user describe a new game, and then plays by it and remembers it."""
    layout, store = editor.document.committed, editor.instance(GameChooser).own_games
    sources = [choice for choice in game_choices(layout, store.values) if choice[0]]
    blank = blank_game()
    blank = blank.but(name=find_free_name(blank.name, [own.name for own in store.values]))
    if edited := GameDialog(editor.window, "My own game", blank, sources).ask():
        _adopt(editor, edited, None, partial(_start_new_game, editor))


def edit_game(editor: Editor) -> None:
    """Lets the user change the board's own game, or a copy of a built-in one, and remembers it."""
    layout = editor.document.committed
    game, own = start_house_rules(layout), _own_game_of(layout)
    title = "Change this game" if own else "House rules"
    if edited := GameDialog(editor.window, title, game).ask():
        _adopt(editor, edited, own, partial(_follow_edited_game, editor))


def keep_mission(editor: Editor) -> None:
    """Asks what to call the board's zones and objectives, and adds them to its game as a mission."""
    document, panel = editor.document, editor.instance(MissionDrawingPanel)
    layout = document.committed
    if not (kept := KeepMissionDialog(editor.window, layout, panel.redrawn).ask()):
        return

    def put_on_board(game: Game) -> bool:
        def set_up(changed: Layout) -> Layout:
            return deploy(changed.but(deployment=""), kept.key)

        is_kept = _change_game(editor, game, set_up, ("map", "objectives", "table", "symmetry"))
        if is_kept:
            if not document.committed.deployment:  # It was drawn again just as the game had it.
                document.try_edit("keep the mission", partial(set_up, document.committed))
            last_choices.remember_mission(kept.key)
            mission = quote_input(game.missions[kept.key].name)
            document.remarked.emit(
                f"{mission} is now a mission of {quote_input(game.name)}. "
                "Press Generate to lay terrain for it."
            )
        return is_kept

    store = editor.instance(GameChooser).own_games
    if store.apply_and_store(kept.game, _own_game_of(layout), put_on_board):
        panel.close_page()


def delete_game(editor: Editor) -> None:
    """Forgets the board's own game, once the user has agreed, and leaves the board with no game."""
    chooser = editor.instance(GameChooser)
    if not (game := _own_game_of(editor.document.committed)):
        return
    if not chooser.own_games.folder.holds(game):
        editor.document.refused.emit("This game came with the board, and is not one of yours.")
        return
    question = f"Delete {quote_input(game.name)}? Saved boards and events keep their copy of it."
    if ask(editor.window, question, ("Delete", "Cancel"), default=1) == "Delete":
        chooser.own_games.delete(game, partial(chooser.set_game, ""))


def open_game_file(editor: Editor) -> None:
    """Asks for a game's TOML file, gives the board that game, and remembers it."""
    store, use = editor.instance(GameChooser).own_games, partial(_start_new_game, editor)
    open_shared_file(
        editor.window, "game", lambda path: store.apply_and_store(read_game(path), None, use)
    )


def _own_game_of(layout: Layout) -> Game | None:
    """Returns the board's game, unless that is a built-in one."""
    return layout.game if isinstance(layout.game, Game) else None


def _adopt(
    editor: Editor, edited: EditedGame, old: Game | None, put_on_board: Callable[[Game], bool]
) -> None:
    """Stores an edited game in place of `old`, plays by it, and goes on to any mission to be drawn."""
    store = editor.instance(GameChooser).own_games
    if store.apply_and_store(edited.game, old, put_on_board) and edited.to_draw is not None:
        editor.instance(MissionDrawingPanel).start(edited.to_draw)


def _start_new_game(editor: Editor, game: Game) -> bool:
    """Gives the board a new game. If nobody has touched the board, one is rolled for that game."""
    document = editor.document
    if not document.is_untouched:
        return editor.instance(GameChooser).set_game(game)

    def start() -> Layout:
        before = document.committed
        after = last_choices.with_last_wishes(playing.switch_game(before, game))
        return new_board.fit_to_game(after, new_board.find_leftovers(before, after, {}))

    editor.hook(hooks.CHANGE_SETUP)("change the game", start, "")
    if is_changed := document.committed.game == game:
        last_choices.remember_game(game)
    return is_changed


def _follow_edited_game(editor: Editor, game: Game) -> bool:
    """Gives the board its game as edited. What the edit was not about stays for the next board."""
    before = editor.document.committed
    old = game_of(before)
    offered, rules = list_offered(game), game.objectives
    is_same = {
        "table": game.tables[0] == old.tables[0],
        "map": offered[0] == list_offered(old)[0] and before.deployment in ("", *offered),
        "objectives": (rules.form, rules.count) == (old.objectives.form, old.objectives.count),
    }

    def follow(changed: Layout) -> Layout:
        return follow_objectives(follow_classes(before, old, changed, game), old.objectives)

    if not _change_game(editor, game, follow, [name for name in is_same if is_same[name]]):
        return False
    if not is_same["map"]:
        last_choices.remember_mission(offered[0])
    if before.terrain and game != before.game:
        editor.document.remarked.emit(
            "The pieces stay where they were, and now play by these rules. "
            "Press Generate for a new board."
        )
    return True


def _change_game(
    editor: Editor, game: Game, adjust: Callable[[Layout], Layout], kept: Collection[str]
) -> bool:
    """Does what `Document.change_game` does, and remembers the game for new windows."""
    if is_changed := editor.document.change_game(game, adjust, kept):
        last_choices.remember_game(game)
    return is_changed
