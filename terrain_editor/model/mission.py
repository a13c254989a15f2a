"""A mission says where the armies deploy and what they fight over."""

from functools import cached_property
from typing import Annotated, Literal

import shapely
from msgspec import Meta

from terrain_editor.model.base.value import Player, Point, Points, Text, Value
from terrain_editor.model.collection import Item, Name

Spread = Annotated[float, Meta(ge=0, le=120)]
Few = Annotated[int, Meta(ge=0, le=200)]
Tokens = Annotated[int, Meta(ge=0, le=20)]
MarkerSize = Annotated[float, Meta(ge=10, le=200)]
"""The width of an objective marker, in millimetres."""
Ring = Annotated[tuple[Point, ...], Meta(max_length=200)]
DrawnSide = Annotated[float, Meta(ge=1, le=480)]
Whereabouts = Literal["anywhere", "centre-line", "own-half", "enemy-half", "own-zone"]


class Zone(Value, frozen=True, dict=True):
    """One patch of the ground on which a player deploys."""

    player: Player
    outline: Points
    holes: tuple[Points, ...] = ()

    @cached_property
    def shape(self) -> shapely.Polygon:
        return shapely.Polygon(self.outline, self.holes)


class FixedObjective(Value, frozen=True, kw_only=True):
    """An objective in a fixed place. What it leaves out is as the game's other objectives have it."""

    at: Point
    twin: bool = False
    """Whether another like it stands opposite."""
    name: Text = ""
    mm: MarkerSize | None = None
    range: Spread | None = None


class Placing(Value, frozen=True, kw_only=True):
    """The objectives that the players put down by turns. The game gives any distance left out."""

    count: tuple[Tokens, Tokens]
    """The least and the most. A die decides between them."""
    each: bool = False
    """Whether each player places that many."""
    where: Whereabouts = "anywhere"
    off_line: Spread = 0
    """If set, each is exactly this far from the centre line."""
    name: Text = ""
    apart: Spread | None = None
    from_fixed: Spread = 0
    """What their centres keep from the fixed objectives, where that is more than from each other."""
    from_edges: Spread | None = None

    def count_for(self, die: int) -> int:
        """Returns how many objectives both players together place, for a roll of a D6."""
        least, most = self.count
        return (least + (die - 1) * (most - least + 1) // 6) * (2 if self.each else 1)


class MissionArea(Value, frozen=True, kw_only=True):
    """Ground that a mission marks out: an `outline`, or a circle of `radius` round `at`."""

    name: Name
    outline: Ring = ()
    at: Point = (0, 0)
    radius: Spread = 0
    twin: bool = False
    """Whether another like it lies opposite."""
    scores: bool = True
    """Whether holding it scores. One that does not is only drawn, as a flank zone is."""


class Mission(Value, frozen=True, kw_only=True):
    """A game's mission, or a plain deployment map. `docs/games.md` explains each field to users.

    Its points are drawn on a table of `size`, and scale with the real one. Its distances do not.
    """

    name: Name
    size: tuple[DrawnSide, DrawnSide]
    notes: Text = ""
    """A line on how it is set up, which sheets print."""
    group: Text = ""
    """The list that it is on, in a game with several, such as matched play and pitched battles."""
    fixed: bool = False
    """Whether it lies one way, and does not turn when the players take the short edges."""
    edges: Literal["", "long", "short"] = ""
    required: bool = False
    """Whether a table that is too small for it is refused, and not given another map."""

    zone: Ring = ()
    """Player 1's zone, of which player 2's is the 180° turn."""
    zones: Annotated[tuple[Zone, ...], Meta(max_length=100)] = ()
    """Both players' zones in place of `zone`, where they differ or are in several patches."""
    sides: tuple[Text, Text] = ("", "")
    """What the mission calls whoever takes each zone, such as the attacker and the defender."""
    from_centre_line: Name = "0"
    from_sides: Name = "0"
    from_centre: Name = "0"
    centre_circle: Spread = 0
    from_enemy: Spread = 0
    """If set, the zones as drawn are territories, and units keep this far from the enemy's."""
    divider: Points = ()
    """The line between the two territories, where the game has one."""

    objectives: Annotated[tuple[Point | FixedObjective, ...], Meta(max_length=40)] = ()
    """Those in fixed places. A bare point has a twin opposite, unless it is the centre."""
    placed: Placing | None = None
    areas: Annotated[tuple[MissionArea, ...], Meta(max_length=20)] = ()
    feature: Item | None = None
    """A special piece of terrain that stands at the centre of the table."""
    closed_edges: Literal["", "long", "short"] = ""
    """The pair of table edges that no unit may cross."""
