"""What one unit has done in one step, what that leaves it, and how it is put into words."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from terrain_editor.analysis.armies.moves.charges import Attempt, Charger, chance_text
from terrain_editor.analysis.armies.moves.mover import Leg, Mover
from terrain_editor.analysis.armies.moves.movers import list_movers
from terrain_editor.analysis.armies.standing import union_of_bases
from terrain_editor.analysis.movement.costs import ORDINARY, Pace
from terrain_editor.analysis.movement.fitting import SLACK
from terrain_editor.library.games import game_of
from terrain_editor.model import Game, Layout, Model
from terrain_editor.model.base.geometry import Shape

_ARRIVALS = {
    "reserve": "Arrived from reserve.",
    "transport": "Got out.",
    "moved-transport": "Got out after its transport moved.",
}


@dataclass(frozen=True, kw_only=True)
class UnitTurn:
    """What one unit, with its leaders, has done in one step."""

    pace: Pace = ORDINARY
    starts: tuple[Model, ...] = ()
    """Where its models set out from, if it has moved."""
    legs: Mapping[str, Leg] = field(default_factory=dict)
    """The move of each model that has had one, by its id."""
    arrival: Literal["", "reserve", "transport", "moved-transport"] = ""
    """Where it has come from, if it was not on the table."""
    has_left_fight: bool = False
    target: str = ""
    """The id of the unit that it has charged, if it has."""
    attempt: Attempt | None = None
    """How that charge fares, if that can be told."""
    fault: str = ""
    """What is wrong with the move as a whole."""

    @property
    def worst_leg(self) -> Leg:
        """Returns the move that breaks a rule by most, or else that has the least to spare."""
        return max(self.legs.values(), key=lambda leg: (not leg.is_legal, leg.excess))

    @property
    def ground_left(self) -> Shape:
        """Returns the ground that its bases have left, which is none if it got out of a transport."""
        return union_of_bases(() if self.arrival == "transport" else self.starts)

    def list_movers(self, layout: Layout, models: Sequence[Model]) -> list[Mover]:
        """Returns the movers for some of its models, with what they have left. After a fault, that is nothing."""
        legs = self.legs
        if legs and not self.worst_leg.is_legal:
            legs = {key: leg._replace(cost=0, allowance=0) for key, leg in legs.items()}
        return list_movers(layout, models, legs=legs)

    def make_charger(self, layout: Layout, models: Sequence[Model]) -> Charger:
        """Returns the charges that some of its models have left."""
        return Charger(layout, self.list_movers(layout, models), self.explain_bar(game_of(layout)))

    def explain_bar(self, game: Game) -> str:
        """Returns why what it has done keeps it from charging, or nothing if it does not."""
        if self.target:
            return "it has charged"
        if self.pace.is_fast and game.movement.fast:
            return f"not after “{game.movement.fast.name}”"
        if self.arrival == "moved-transport":
            return "its transport has moved"
        if self.has_left_fight:
            return "it has left a fight"
        return "it has moved" if self.legs and not game.armies.charge.follows_move else ""


def describe_turn(layout: Layout, turn: UnitTurn) -> str:
    """Returns a sentence or two on what a unit has done in its step, or nothing if it has kept still."""
    said = [_ARRIVALS[turn.arrival]] if turn.arrival else []
    if turn.target:
        odds = f": {describe_odds(turn.attempt)}" if turn.attempt and turn.attempt.chance else ""
        said.append(f"Charged {layout.roster[turn.target].unit.label}{odds}.")
    elif turn.starts and math.isinf(turn.worst_leg.cost):
        said.append("Moved.")
    elif turn.starts:
        said.append(
            f"Moved {turn.worst_leg.describe(layout.units)}{_name_fast_move(layout, turn)}."
        )
    return " ".join(said)


def _name_fast_move(layout: Layout, turn: UnitTurn) -> str:
    """Returns an aside such as ` (Advance, on 4+)` for a fast move, and nothing for another."""
    fast = game_of(layout).movement.fast
    if not (fast and turn.pace.is_fast):
        return ""
    roll = math.ceil(turn.worst_leg.excess + 6 - 2 * SLACK)
    return f" ({fast.name}, on {roll}+)" if fast.adds_die and 1 < roll <= 6 else f" ({fast.name})"


def describe_odds(attempt: Attempt) -> str:
    """Returns a charge's chance in words, such as `58%, on 7+`."""
    roll = f"on {attempt.roll}+" if attempt.chance < 1 else ""
    return ", ".join(filter(None, (chance_text(attempt.chance), roll, attempt.remark)))
