"""A game's rules for the models on the table: how they move, charge, stand and arrive."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, Literal, cast

from msgspec import Meta

from terrain_editor.model.base import limits
from terrain_editor.model.base.value import Text, Value
from terrain_editor.model.collection import Name
from terrain_editor.model.mission import Few, Spread
from terrain_editor.model.pieces.terrain import Ground

Texts = Annotated[tuple[Name, ...], Meta(max_length=60)]
Height = Annotated[float, Meta(gt=0, le=48)]
Moves = Annotated[int, Meta(ge=0, le=4)]
SlowGround = Literal["broken", "difficult", "very-difficult", "dangerous"]


class Cost(Value, frozen=True, kw_only=True):
    """What some terrain does to a move in which any part of a base touches it."""

    times: Annotated[float, Meta(ge=1, le=10)] = 1
    """Each inch in it counts so many times."""
    loss: Spread = 0
    """The model's Move is so much less, for the whole move."""
    cap: Spread = 0
    """If set, the whole move is no longer than this."""
    bars_fast: bool = False
    """Whether a fast move, such as a march, must go round it."""
    stops: bool = False
    """Whether a move ends where it comes to it."""
    charge: Literal["free", "hindered", "lower-die", "barred"] = "free"
    """What else it does to a charge. One that is hindered goes as far as ever."""
    is_climbed: bool = False
    """Whether its height is climbed, although it is not solid."""


class FastMove(Value, frozen=True, kw_only=True):
    """A longer move that takes the place of a charge: so many moves, `extra`, and perhaps a D6."""

    name: Name
    moves: Moves = 1
    extra: Spread = 0
    adds_die: bool = False


HALF_SPEED: Mapping[SlowGround, Cost] = MappingProxyType(
    {"difficult": Cost(times=2), "very-difficult": Cost(times=4)}
)


class Movement(Value, frozen=True, kw_only=True):
    """How models move. A distance of 0 is no rule."""

    ground: Mapping[SlowGround, Cost] | None = None
    """What each sort of ground costs. A game that does not say has `HALF_SPEED`."""
    least: Spread = 1
    """No `loss` takes a Move below this."""
    climbing: Annotated[float, Meta(ge=0, le=10)] = 0
    """What an inch up or down costs. With 0, high walls are gone round."""
    free_height: Spread = 2
    """Nothing is paid for climbing what is no higher than this."""
    flying: Spread = 0
    """What a flier gives up of its move to ignore terrain and other models."""
    keeps_away: Spread = 0
    """How far a model keeps from enemies, unless it charges."""
    passes_near: bool = False
    """Whether it may come nearer than that on its way, if it does not stop there."""
    engagement: Spread = 0
    """Units that are this near each other are fighting. With 0, they must touch."""
    friends_block: bool = False
    """Whether a model must go round the other units of its own side."""
    straddles: bool = False
    """Whether a unit may stop on a wall that it can cross."""
    turning: Literal["wheel", "pivot"] = "wheel"
    """Ranks pay for a wheel about a front corner, or have one free pivot about their centre."""
    turns_freely: bool = False
    """Whether a model that is not in ranks may turn its long side to the enemy at no cost."""
    fast: FastMove | None = None

    @property
    def costs(self) -> Mapping[SlowGround, Cost]:
        """Gives what each sort of ground costs."""
        return HALF_SPEED if self.ground is None else self.ground

    def cost_of(self, ground: Ground) -> Cost:
        """Returns what one sort of ground costs, which is nothing if the game does not list it."""
        return self.costs.get(cast(SlowGround, ground.value), Cost())


class Charge(Value, frozen=True, kw_only=True):
    """How far a unit can get at an enemy in one turn: so many moves, the dice, and `extra`.

    With none of those, charges are not worked out.
    """

    moves: Moves = 1
    dice: Literal["none", "2d6", "higher-of-2d6"] = "none"
    extra: Spread = 0
    follows_move: bool = False
    """Whether the first of its `moves` is an ordinary one, which ends before the charge begins."""
    reach: Spread = 0
    """How near to the enemy it must come."""
    limit: Spread = 0
    """If set, the enemy must be so near when the charge begins."""
    covers_gap: bool = False
    """Whether its length must also cover the whole straight gap to the enemy."""
    needs_sight: bool = False
    path: Literal["any", "straight", "unmeasured"] = "any"
    """A straight one cannot bend. One that is unmeasured need only exist, if the gap is covered."""
    swift: Text = ""
    """What the game calls the rule by which some units add a D6, if it has one."""
    swift_most: Spread = 0
    """If set, such a unit may not try a charge for which the dice must give more than this."""

    @property
    def is_known(self) -> bool:
        return bool(self.moves or self.extra or self.dice != "none")


class Arrivals(Value, frozen=True, kw_only=True):
    """When reserves arrive, and what the game calls each way of it. An empty name is no such way."""

    anywhere: Text = ""
    """They arrive anywhere that is far enough from the enemy."""
    edges: Text = "Reserves"
    """They arrive along the table's edges."""
    enemy_edges: Text = ""
    """They arrive along the edges in the enemy's zone, if that has a rule of its own."""
    turns: tuple[Few, Few] = (1, 1)
    """The first turn in which any arrive, and the first for the edges in the enemy's zone."""


class UnitSort(Value, frozen=True, kw_only=True):
    """A usual unit of a game, which a player can pick by its name."""

    name: Name
    base: Name
    models: Annotated[int, Meta(ge=1, le=limits.UNIT_MODELS)] = 1
    height: Height = 2
    move: Spread = 6
    is_swift: bool = False
    type: Text = ""


class ArmyRules(Value, frozen=True, kw_only=True):
    """What planning a game needs to know. A distance of 0 is no rule."""

    coherency: Spread = 2
    """The furthest that a model may be from the next."""
    two_neighbours_from: Few = 0
    """In a unit of at least so many models, each needs two others within `coherency`."""
    spread: Spread = 0
    """The furthest that a model may be from any other of its unit."""
    ranked: bool = False
    """Whether units on square bases keep ranks and see only ahead, so that terrain leaves lanes."""
    block_sight: bool = False
    screens: Literal["all", "enemies", "hulls", "as-large"] = "all"
    """Which models block it, if any do: all, the viewer's enemies, those with no base, or those on
    a base as large as the target's.
    """
    towering_base: Annotated[float, Meta(ge=0, le=limits.LARGEST_BASE)] = 0
    """If set, no area hides a model whose base is so many millimetres wide."""
    charge: Charge = Charge()
    detection: Spread = 0
    """Beyond this distance, nobody sees infantry that is hidden in an area."""
    gone_to_ground: Spread = 0
    """The shorter distance that holds for a hidden model which is partly behind something solid."""
    reserves: tuple[Spread, Spread] = (0, 0)
    """Reserves arrive within the first distance of an edge, and further than the second from enemies."""
    arrivals: Arrivals = Arrivals()
    infiltration: Spread = 0
    """Infiltrators and scouts deploy further than this from enemies."""
    disembarking: Spread = 0
    """Passengers get in and out wholly within this distance of their transport."""
    leaders: bool = False
    """Whether a leader may join a unit."""
    units: Annotated[tuple[UnitSort, ...], Meta(max_length=60)] = ()
    types: Texts = ()
    """The types of unit, in a game whose rules deploy them type by type."""
    usual_models: Few = 0
    """How many models a new unit starts with, if not five, or one in a game of ranks."""
    left_out: Text = ""
    """What the planner does not show of the game's moves, in the words that it tells its user."""
    list_format: Text = ""
    """The name of the form in which its players share army lists, if the editor reads that."""
