"""Edits the list of missions and maps that a game offers, of which the first is the usual one."""

from terrain_editor.library.authoring.naming import find_free_key, is_taken
from terrain_editor.library.missions.known import deployment_maps
from terrain_editor.model import Game, Mission, TerrainError
from terrain_editor.model.base.errors import quote_input

_MOST_OFFERED = 60


def list_offered(game: Game) -> tuple[str, ...]:
    """Returns the keys of the missions and maps that a game offers."""
    return game.deployments or tuple({**deployment_maps(), **game.missions})


def find_own_mission(game: Game, name: str) -> str:
    """Returns the key of the game's own mission of this name, or nothing if it has none."""
    return next((key for key, own in game.missions.items() if is_taken(name, [own.name])), "")


def keep_mission(game: Game, mission: Mission) -> tuple[Game, str]:
    """Returns the game with a mission on offer, in place of any of that name, and the mission's key."""
    key = find_own_mission(game, mission.name) or find_free_key(
        mission.name, {*deployment_maps(), *game.missions}
    )
    if key not in game.missions and len(game.missions) >= _MOST_OFFERED:
        raise TerrainError(f"A game can have {_MOST_OFFERED} missions. Remove one first.")
    return set_offered(game.but(missions={**game.missions, key: mission}), key, True), key


def change_mission(game: Game, key: str, **fields: object) -> Game:
    """Returns the game with these fields of one of its own missions changed."""
    return game.but(missions={**game.missions, key: game.missions[key].but(**fields)})


def rename_mission(game: Game, key: str, name: str) -> Game:
    """Renames one of a game's own missions. Its key stays, since boards and events hold that."""
    if not name:
        raise TerrainError("A mission needs a name.")
    if find_own_mission(game, name) not in ("", key):
        raise TerrainError(f"The game already has a mission called {quote_input(name)}.")
    return change_mission(game, key, name=name)


def remove_mission(game: Game, key: str) -> Game:
    """Returns the game without one of its own missions."""
    missions = {other: mission for other, mission in game.missions.items() if other != key}
    return set_offered(game, key, False).but(missions=missions)


def set_offered(game: Game, key: str, is_offered: bool) -> Game:
    """Puts a mission or a map on the game's list, or takes it off."""
    offered = list_offered(game)
    if is_offered == (key in offered):
        return game
    changed = (*offered, key) if is_offered else tuple(other for other in offered if other != key)
    if not changed:
        raise TerrainError("A game needs one mission or map. Tick another first.")
    if len(changed) > _MOST_OFFERED:
        raise TerrainError(f"A game can offer {_MOST_OFFERED} missions and maps. Untick one first.")
    return game.but(deployments=changed)


def make_usual(game: Game, key: str) -> Game:
    """Makes a mission or a map the one that a new board of the game starts with."""
    others = (other for other in list_offered(set_offered(game, key, True)) if other != key)
    return game.but(deployments=(key, *others))
