"""What a board's terrain costs a move, and the ways in which a model may take it.

Some costs fall on a whole move, however little of the terrain it touches. So a move is tried once
for each `Way`: round such terrain at full speed, through it at its price, and perhaps flying.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, Self

import shapely

from terrain_editor.analysis.movement.walking import (
    barrier_pieces,
    high_walls,
    is_road_or_crossing,
    is_wall,
    obstacle_shape,
)
from terrain_editor.library.games import category_of, game_of
from terrain_editor.model import Game, Ground, Kind, Layout, Part, Piece, Sight, Table, Value
from terrain_editor.model.army_rules import Cost, Movement
from terrain_editor.model.base.geometry import NOTHING, TOLERANCE, Shape, polygons_in, thickness

_FREE = Cost()
_STOPPING_DEPTH = 0.25  # How far a base may go into terrain that stops it.
_CHARGES = ("free", "hindered", "lower-die")  # From the mildest.


class Pace(Value, frozen=True):
    """A sort of move, whose length is so many times a model's Move, and `extra`."""

    moves: int = 1
    extra: float = 0
    is_fast: bool = False
    is_charge: bool = False
    goes_ahead: bool = False
    """Whether ranks may not step to the side or the rear."""

    def length(self, move: float) -> float:
        """Returns how far a model with that Move goes over open ground."""
        return self.moves * move + self.extra


ORDINARY = Pace()


def fast_pace(rules: Movement) -> Pace:
    """Returns the game's fast move at its longest, or the ordinary one if it has none."""
    fast = rules.fast
    return (
        Pace(fast.moves, fast.extra + 6 * fast.adds_die, is_fast=True, goes_ahead=True)
        if fast
        else ORDINARY
    )


class PricedGround(NamedTuple):
    """Ground with a price. Where layers overlap, their prices add up."""

    shape: Shape
    price: float


class Way(Value, frozen=True, eq=False, kw_only=True):
    """One way to make a move: the terrain that bears on it, and what the move as a whole pays."""

    barriers: Shape = NOTHING
    """The ground that it may not enter, which includes all that it avoids."""
    avoided: Shape = NOTHING
    """The terrain that it goes round by choice. A model that starts in that has no such way."""
    slow: tuple[PricedGround, ...] = ()
    """The price of each is for every inch that is moved in it."""
    climbs: tuple[PricedGround, ...] = ()
    """The price of each is for getting onto it, and again for getting off."""
    penalty: Cost = _FREE
    least: float = 0
    is_flown: bool = False
    flying: float = 0

    def allowance(self, move: float, pace: Pace, roll: float = 0) -> float:
        """Returns how far a model with that Move may go by this way, with any `roll` of dice."""
        slowed = max(move - self.penalty.loss, min(move, self.least))
        length = pace.length(slowed) + roll - self.flying
        return max(0, min(length, self.penalty.cap or math.inf))


def list_ways(
    layout: Layout,
    pace: Pace,
    passes_walls: bool = False,
    flies: bool = False,
    standing: Shape = NOTHING,
) -> tuple[Way, ...]:
    """Returns the ways in which a model may make a move, the one with no penalty first.

    `standing` is where it starts. Terrain that it is already in does not stop it again.
    """
    rules = game_of(layout).movement
    flight = (_flight(rules.flying),) if flies else ()
    if flies and not rules.flying:
        return flight
    board = RuledTerrain.of(layout)
    stoppers = (part for part, cost in _price_parts(board) if cost.stops)
    entered = tuple(part for part in stoppers if part.shape.dwithin(standing, TOLERANCE))
    return _list_ways_on_foot(board, passes_walls, entered, pace.is_fast, pace.is_charge) + flight


@dataclass(frozen=True)
class RuledTerrain:
    """A board's terrain and its game without its models, in a form that a cache can key on."""

    table: Table
    pieces: tuple[Piece, ...]
    game: Game = field(hash=False)

    @classmethod
    def of(cls, layout: Layout) -> Self:
        return cls(layout.table, layout.pieces, game_of(layout))

    @property
    def layout(self) -> Layout:
        return Layout(table=self.table, pieces=self.pieces, game=self.game)


@lru_cache(maxsize=4)
def _price_parts(board: RuledTerrain) -> list[tuple[Part, Cost]]:
    """Returns each part of the terrain, in the table's coordinates, with its cost."""
    parts = (part for piece in board.layout.terrain for part in piece.table_parts)
    return [(part, _cost_of(board.game, part)) for part in parts]


def _cost_of(game: Game, part: Part) -> Cost:
    """Returns what a part costs: by its class, unless its owner has given it other ground."""
    category = category_of(game, part)
    if category and category.cost and category.ground is part.ground:
        return category.cost
    return game.movement.cost_of(part.ground)


def _is_climbed(game: Game, part: Part, cost: Cost) -> bool:
    """Returns whether a part's height is paid for. A hill has slopes, unless its class is climbed."""
    if part.ground is Ground.IMPASSABLE or part.is_area:
        return False
    if part.kind is Kind.HILL and not part.attached:
        return cost.is_climbed or bool((category := category_of(game, part)) and category.climbable)
    return cost.is_climbed or part.sight is Sight.SOLID


@lru_cache(maxsize=4)
def _flight(price: float) -> Way:
    """Returns the way through the air, which no terrain bears on."""
    return Way(is_flown=True, flying=price)


@lru_cache(maxsize=32)
def _list_ways_on_foot(
    board: RuledTerrain,
    passes_walls: bool,
    entered: tuple[Part, ...],
    is_fast: bool,
    is_charge: bool,
) -> tuple[Way, ...]:
    """Returns a way for each choice of penalties that is worth trying."""
    rules, costs = board.game.movement, _price_parts(board)
    grounds = list(
        _priced_grounds(
            (part, cost.but(stops=False) if part in entered else cost) for part, cost in costs
        )
    )
    walls = () if rules.climbing or passes_walls else high_walls(board.layout)
    solid = [obstacle_shape(barrier_pieces(board.layout), walls)]
    solid += [_stopping_line(shape) for shape, cost in grounds if cost.stops]
    climbs = _stack(
        (part.shape, part.height * rules.climbing)
        for part, cost in costs
        if part.height > rules.free_height + TOLERANCE
        if _is_climbed(board.game, part, cost) and not (passes_walls and is_wall(part))
    )
    slow = _stack((shape, cost.times - 1) for shape, cost in grounds)

    def penalty_of(cost: Cost) -> Cost | None:
        """Returns what the terrain does to this whole move, or `None` if it bars it."""
        if (is_fast and cost.bars_fast) or (is_charge and cost.charge == "barred"):
            return None
        return Cost(loss=cost.loss, cap=cost.cap, charge=cost.charge if is_charge else "free")

    def make_way(penalty: Cost) -> Way:
        """Returns the way that takes this penalty, and goes round whatever would cost more."""
        avoided = shapely.union_all(
            [
                shape
                for shape, cost in grounds
                if not (own := penalty_of(cost)) or _worst([own, penalty]) != penalty
            ]
        )
        return Way(
            barriers=shapely.union_all([*solid, avoided]),
            avoided=avoided,
            slow=slow,
            climbs=climbs,
            penalty=penalty,
            least=rules.least,
        )

    penalties = list(dict.fromkeys(filter(None, (penalty_of(cost) for _, cost in grounds))))
    penalties.sort(key=lambda cost: (cost.loss, -(cost.cap or math.inf)))
    mounting = (_worst(penalties[:count]) for count in range(2, len(penalties) + 1))
    return tuple(map(make_way, dict.fromkeys([_FREE, *penalties, *mounting])))


def _priced_grounds(costs: Iterable[tuple[Part, Cost]]) -> Iterator[tuple[Shape, Cost]]:
    """Yields the ground of each part that has a cost, less the roads and crossings over it."""
    parts = dict(costs)
    crossings = shapely.union_all([part.shape for part in parts if is_road_or_crossing(part)])
    for part, cost in parts.items():
        if cost != _FREE:
            is_on_top = is_road_or_crossing(part) or part.kind is Kind.OBSTACLE
            yield part.shape if is_on_top else part.shape.difference(crossings), cost


def _stopping_line(shape: Shape) -> Shape:
    """Returns the part of some terrain that a base cannot reach, if it stops on entering."""
    return shapely.union_all(
        [area.buffer(-min(_STOPPING_DEPTH, thickness(area) / 4)) for area in polygons_in(shape)]
    )


def _worst(penalties: list[Cost]) -> Cost:
    """Returns the penalty of a move that touches terrain with each of these. Losses do not add up."""
    return Cost(
        loss=max(cost.loss for cost in penalties),
        cap=min((cost.cap for cost in penalties if cost.cap), default=0),
        charge=max((cost.charge for cost in penalties), key=_CHARGES.index),
    )


def _stack(priced: Iterable[tuple[Shape, float]]) -> tuple[PricedGround, ...]:
    """Returns layers whose prices add up, at each point, to the highest of the shapes there."""
    shapes = list(priced)
    prices = sorted({price for _, price in shapes if price})
    return tuple(
        PricedGround(
            shapely.union_all([shape for shape, own in shapes if own >= price]), price - lower
        )
        for lower, price in zip([0, *prices], prices, strict=False)
    )
