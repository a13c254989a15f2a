"""Lists and changes what a game's terrain costs a move: by class, or by ground if it has no classes."""

from typing import NamedTuple, cast, get_args

from terrain_editor.library.authoring.classes import change_class
from terrain_editor.model import Game, Ground, Kind, Sight
from terrain_editor.model.army_rules import Cost, SlowGround


class CostedTerrain(NamedTuple):
    """A class of terrain or a sort of ground, and what it does to a move."""

    key: str
    name: str
    cost: Cost | None
    """This is `None` if nobody can enter it."""
    is_wall: bool = False
    """Whether it is solid and sheer, so that its height counts whatever its cost says."""


def list_costs(game: Game) -> list[CostedTerrain]:
    """Returns each class with its cost, or each sort of slow ground in a game with no classes."""
    if not game.terrain:
        grounds = map(Ground, get_args(SlowGround))
        return [
            CostedTerrain(
                ground.value, f"{ground.label.capitalize()} ground", game.movement.cost_of(ground)
            )
            for ground in grounds
        ]
    return [_cost_class(game, key) for key in game.terrain]


def _cost_class(game: Game, key: str) -> CostedTerrain:
    """Returns one class with its own cost, or else that of its ground."""
    category = game.terrain[key]
    if category.ground is Ground.IMPASSABLE:
        return CostedTerrain(key, category.name, None)
    cost = category.cost or game.movement.cost_of(category.ground)
    is_wall = category.sight is Sight.SOLID and category.kinds[0] is not Kind.HILL
    return CostedTerrain(key, category.name, cost, is_wall)


def set_cost(game: Game, key: str, cost: Cost) -> Game:
    """Gives a cost to one entry of `list_costs`. A class that costs as its ground does follows that."""
    if not game.terrain:
        costs = {**game.movement.costs, cast(SlowGround, key): cost}
        slow = {ground: own for ground, own in costs.items() if own != Cost()}
        return game.but(movement=game.movement.but(ground=slow))
    is_usual = cost == game.movement.cost_of(game.terrain[key].ground)
    return change_class(game, key, cost=None if is_usual else cost)
