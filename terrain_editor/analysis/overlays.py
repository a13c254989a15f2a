"""The maps that can be laid over a board: their titles, a request for one, and the result.

Whatever only offers or paints them needs just this module, which is quick to import. They are
worked out by `board_overlays` and `armies.studies`.
"""

from typing import TYPE_CHECKING, NamedTuple

from terrain_editor.analysis.movement.passage import bases_in
from terrain_editor.analysis.sight.scene import USUAL_SIGHT, SightOptions
from terrain_editor.library.bases import parse_base
from terrain_editor.model import Game, Point, Points, Value
from terrain_editor.model.base.geometry import NOTHING, Array, Shape
from terrain_editor.model.base.value import PLAYERS

if TYPE_CHECKING:
    from terrain_editor.analysis.sight.survey import Grid

_LARGEST_BASE = "170x109"
OVERLAY_TITLES = {
    "view": "Seen from the pointer",
    "least-height": "Least height seen",
    "exposure": "Exposure",
    **{f"zone-{player}": f"Zone {player} sees and hides" for player in PLAYERS},
    "lanes": "Fire lanes",
    "base": "Where a base can go",
    **{f"walk-{player}": f"Walk from zone {player}" for player in PLAYERS},
}
"""The titles of the overlays that are about the terrain alone, by their names."""
FROM_THE_POINTER = ("view", "least-height")
"""The overlays that show what a model at the pointer sees."""
ON_FOOT = ("base", *(f"walk-{player}" for player in PLAYERS))
"""The overlays that show where a model can walk."""
AFTER_A_MOVE = ("unit-threat", "unit-shooting")
"""The overlays that depend on how much of its move a unit has left."""


def study_titles(game: Game) -> dict[str, str]:
    """Returns the titles of the overlays about selected models that suit the game, by their names."""
    titles = {
        "unit-sight": "What it sees",
        "unit-threat": "How far it moves" + " and charges" * game.armies.charge.is_known,
        "unit-shooting": "Where it shoots after moving",
        "unit-hiding": "Where it can hide",
    }
    if any(game.armies.reserves):
        titles["unit-reserves"] = "Where reserves may arrive"
    return titles


class OverlayRequest(Value, frozen=True):
    """Which overlay is wanted, by its name, and for what models."""

    name: str = ""
    models: SightOptions = USUAL_SIGHT
    base: str = ""
    through_walls: bool = False
    """Whether the model walks through walls. It counts only in a game that lets some do so."""
    eye: Point | None = None
    """Where the pointer is."""
    chosen: frozenset[str] = frozenset()
    """The ids of the models that a plan's overlay is about."""
    enemy: str = ""
    """The id of the unit that they hide from. Without one, they hide from the enemy's whole zone."""
    is_next_turn: bool = False
    """Whether they have their whole move again, and not just what is left of it in the step on show."""

    def base_in(self, game: Game) -> str:
        """Returns the name of the chosen base if the game has that, or else of the game's usual one."""
        return self.base if self.base in bases_in(game) else next(iter(game.bases), _LARGEST_BASE)

    def needs_base(self, game: Game) -> bool:
        """Returns whether the overlay depends on the choice of a base.

        Sight does so in a game where touching an area is enough to be in it.
        """
        has_areas = game.sight == "areas" and not parse_base(self.base_in(game)).is_square
        return self.name == "base" or (self.name in FROM_THE_POINTER and has_areas)


class HeatMap(Value, frozen=True):
    """Values over a grid, to be painted on a scale of colours."""

    grid: "Grid"
    values: Array
    """The value at each of the grid's points, or NaN where there is none."""
    most: float
    """The value at the top of the scale, which starts at 0."""
    ends: tuple[str, str]
    """What the two ends of the scale mean."""


class Region(NamedTuple):
    """Ground to be tinted in one colour, with its label for the legend."""

    shape: Shape
    colour: str
    label: str = ""


class Overlay(Value, frozen=True):
    """All that is painted over a board to answer one request. Lines and contours carry their labels."""

    legend: str
    heat: HeatMap | None = None
    shade: Shape = NOTHING
    lines: tuple[tuple[Point, Point, str], ...] = ()
    ghosts: tuple[Shape, ...] = ()
    """Outlines to draw that are not things on the table, such as an imagined base."""
    eye: Point | None = None
    contours: tuple[tuple[Points, str], ...] = ()
    regions: tuple[Region, ...] = ()
    """They are painted in this order."""
