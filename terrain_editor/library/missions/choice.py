"""Choosing a board's mission: from those on offer, by its name or by a roll."""

from collections.abc import Collection
from random import Random

from terrain_editor.library.games import builtin_game, game_names, game_of
from terrain_editor.library.missions.deployment import deploy
from terrain_editor.library.missions.known import (
    find_mission_key,
    known_missions,
    list_rolled_missions,
    usual_missions,
)
from terrain_editor.model import Layout, Mission, TerrainError
from terrain_editor.model.base.english import join_words, shorten, slug
from terrain_editor.model.base.errors import quote_input, unknown_name_error

ROLL = "roll"
"""What a user types in place of a mission's name. `roll:GROUP` rolls within one group."""


def list_offered_missions(layout: Layout) -> dict[str, Mission]:
    """Returns what a board is offered, by key: its game's missions, plain maps, and its present one."""
    known = known_missions(layout)
    keys = (*list_rolled_missions(layout), *usual_missions(layout), layout.deployment)
    return {key: known[key] for key in keys if key in known}


def set_up_empty_table(layout: Layout, key: str) -> Layout:
    """Returns a board's table with nothing on it but a mission. It raises if that does not fit."""
    return deploy(layout.without_armies.but(pieces=(), agreements=(), notes=()), key)


def roll_for_mission(
    layout: Layout, chance: Random, group: str | None = None, taken: Collection[str] = ()
) -> str:
    """Returns the key of a mission that fits the table, and is not `taken` while any other is left."""
    keys = list_rolled_missions(layout, group)
    rolls = chance.sample(keys, len(keys))
    rolls.sort(key=lambda key: key in taken)
    return next((key for key in rolls if _fits_table(layout, key)), rolls[0])


def _fits_table(layout: Layout, key: str) -> bool:
    """Tells whether a board's table has room for the mission with this key."""
    try:
        set_up_empty_table(layout, key)
    except TerrainError:
        return False
    return True


def is_roll(layout: Layout, typed: str) -> bool:
    """Tells whether a user has asked for a roll, and not for a mission that is called so."""
    return slug(typed.partition(":")[0]) == ROLL and slug(typed) not in known_missions(layout)


def choose_mission(layout: Layout, typed: str, chance: Random, taken: Collection[str] = ()) -> str:
    """Returns the key of the mission that a user names, or of one that is rolled if they ask for that."""
    if not is_roll(layout, typed):
        return find_typed_mission(layout, typed)
    if not (wanted := typed.partition(":")[2].strip()):
        return roll_for_mission(layout, chance, taken=taken)
    known = known_missions(layout)
    names = (known[key].group for key in list_rolled_missions(layout))
    if not (groups := {slug(name): name for name in names if name}):
        raise TerrainError(f"This game's missions are not in groups. Ask for {ROLL} alone.")
    if slug(wanted) not in groups:
        raise unknown_name_error("group of missions", wanted, groups)
    return roll_for_mission(layout, chance, groups[slug(wanted)], taken)


def find_typed_mission(layout: Layout, typed: str) -> str:
    """Returns the key of the mission that a user names. If it is another game's, the error says whose."""
    try:
        return find_mission_key(layout, typed)
    except TerrainError:
        if not (owners := [name for name in game_names() if _has_mission(name, typed)]):
            raise
    games = join_words(f"{builtin_game(name).name} ({name})" for name in owners)
    here = shorten(game_of(layout).name) if layout.game else "a board with no game"
    raise TerrainError(
        f"{quote_input(typed)} belongs to {games}, not to {here}. "
        f"Choose that game, or one of: {', '.join(list(list_offered_missions(layout))[:13])}."
    )


def _has_mission(game: str, typed: str) -> bool:
    """Tells whether a built-in game has a mission of the name that a user typed."""
    try:
        find_mission_key(Layout(game=game), typed)
    except TerrainError:
        return False
    return True
