"""The game, rules, table, mission and the like that the user last chose, which a new window starts with."""

from contextlib import suppress
from typing import get_args

from PySide6.QtCore import QSettings

from terrain_editor.gui.base.dialogs.progress import show_progress
from terrain_editor.gui.base.storage.stores import stored_collections, stored_games, stored_themes
from terrain_editor.library.games import game_names, game_of
from terrain_editor.library.missions.deployment import deploy
from terrain_editor.library.missions.known import usual_missions
from terrain_editor.library.themes import theme_names
from terrain_editor.model import Game, Layout, Table, TerrainError, Theme
from terrain_editor.model.base.english import slug
from terrain_editor.model.base.units import UnitName
from terrain_editor.model.collection import FIRST_COLLECTION, Collections
from terrain_editor.model.table import parse_table
from terrain_editor.rules.play.dice import new_seed
from terrain_editor.rules.settings import SHELF
from terrain_editor.rules.wishes import WISHES, stated_wishes
from terrain_editor.rulesets import new_board, offers, playing
from terrain_editor.rulesets.playing import takes_long
from terrain_editor.rulesets.registry import RULE_SETS

_OWN = "own:"  # A user's theme or game may have the name of a built-in one.


def has_chosen_a_game() -> bool:
    """Returns whether the user has ever chosen a game, and so needs no welcome."""
    return QSettings().contains("game")


def remember_game(game: str | Game) -> None:
    """Remembers the game for new windows. A change of game forgets the choices that go with one."""
    settings = QSettings()
    name = _OWN + game.name if isinstance(game, Game) else game
    if name != settings.value("game", ""):
        for key in ("rules", "table", "mission", "theme"):
            settings.remove(key)
    settings.setValue("game", name)


def remember_rules(name: str) -> None:
    """Remembers the name of the rule set for new windows."""
    QSettings().setValue("rules", name)


def remember_table(table: Table) -> None:
    """Remembers the table's size for new windows."""
    QSettings().setValue("table", f"{table.width}x{table.depth}in")


def remember_mission(key: str) -> None:
    """Remembers the mission, or the deployment map, for new windows."""
    QSettings().setValue("mission", key)


def remember_theme(theme: str | Theme) -> None:
    """Remembers the theme for new windows."""
    QSettings().setValue("theme", _OWN + theme.name if isinstance(theme, Theme) else theme)


def remember_shelf(shelf: str) -> None:
    """Remembers a built-in shelf for new windows, or with "" that they use the chosen collection."""
    QSettings().setValue("shelf", shelf)


def remember_collection(name: str) -> None:
    """Remembers which of the user's collections is the chosen one."""
    QSettings().setValue("collection", name)


def last_collection(collections: Collections) -> str:
    """Returns the name of the chosen collection if that still exists, and else of the first."""
    name = str(QSettings().value("collection", ""))
    return name if name in collections else next(iter(collections), FIRST_COLLECTION)


def remember_wishes(layout: Layout) -> None:
    """Remembers a board's wishes for its game."""
    settings = QSettings()
    settings.remove(_wishes_key(layout))
    for key, value in stated_wishes(layout).items():
        settings.setValue(f"{_wishes_key(layout)}/{key}", str(value))


def make_first_board() -> Layout:
    """Returns a board for a new window, as the user last chose, or the default one if that fails."""
    try:
        layout = _generate_from_last_choices()
    except TerrainError:
        from terrain_editor import api

        layout = api.generate()
    unit = QSettings().value("unit")
    if unit in get_args(UnitName) and (unit != "H" or offers.offers_h_unit(layout)):
        return layout.but(unit=unit)
    return layout if layout.game else layout.but(unit="in")


def _generate_from_last_choices() -> Layout:
    """Generates a board with the remembered choices. If that is slow or fails, the table is left bare."""
    settings = QSettings()
    rules, size = settings.value("rules"), settings.value("table")
    table = parse_table(str(size)) if size else None
    bare = new_board.bare_board(
        _last_game(), str(rules) if rules in tuple(RULE_SETS) else "", table
    )
    bare = _with_last_mission(bare.but(theme=_last_theme(bare.theme)))
    bare = with_last_wishes(_with_last_shelf(bare))
    if takes_long(bare):  # It waits for Generate.
        return bare
    try:
        with show_progress(None, "Rolling a board…"):
            layout = playing.generate_from_seed(bare, new_seed())
    except TerrainError:  # Generate will say which wish, or what the collection lacks.
        return bare
    return playing.switch_rules(layout, "") if rules == "" else layout


def _with_last_mission(bare: Layout) -> Layout:
    """Returns the board with the remembered mission if its game and table allow, or else the usual."""
    if (key := str(QSettings().value("mission", ""))) in usual_missions(bare):
        with suppress(TerrainError):
            return deploy(bare, key)
    return new_board.with_usual_map(bare)


def _with_last_shelf(bare: Layout) -> Layout:
    """Returns the board with the remembered shelf. Until one is chosen, that is any collection."""
    if (shelf := str(QSettings().value("shelf", ""))) in SHELF.options:
        return SHELF.put(bare, shelf)
    collections = stored_collections().read() or {}
    return bare.but(stock=collections.get(last_collection(collections)) or None)


def with_last_wishes(bare: Layout) -> Layout:
    """Returns the board with the wishes that are remembered for its game, or else the game's own."""
    for wish in WISHES:
        usual = game_of(bare).settings.get(wish.key, wish.default)
        last = QSettings().value(f"{_wishes_key(bare)}/{wish.key}", usual)
        with suppress(TerrainError):  # A wish that cannot be read is passed over.
            bare = wish.put(bare, str(last))
    return bare


def _wishes_key(layout: Layout) -> str:
    """Returns the group of the user's settings that holds the wishes for a board's game."""
    return f"wishes/{slug(game_of(layout).name)[:60] or 'game'}"


def _last_game() -> str | Game:
    """Returns the remembered game, built in or the user's own, or "" if it no longer exists."""
    name = str(QSettings().value("game", ""))
    if name in game_names():
        return name
    return next((game for game in stored_games().read() if _OWN + game.name == name), "")


def _last_theme(usual: str | Theme) -> str | Theme:
    """Returns the remembered theme, built in or the user's own, or `usual` if it no longer exists."""
    name = str(QSettings().value("theme", ""))
    if name in theme_names():
        return name
    return next((theme for theme in stored_themes().read() if _OWN + theme.name == name), usual)
