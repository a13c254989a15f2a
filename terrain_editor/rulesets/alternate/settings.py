"""What the players may change of their game's way of taking turns."""

from terrain_editor.library.games import game_of
from terrain_editor.model import Layout
from terrain_editor.model.game import Scattering
from terrain_editor.rules.settings import SCENERY, Choice, Number

_USUAL = {
    "on": Scattering(name="Scattered"),
    "matched": Scattering(name="Matched play", extra=1, between=3),
}
COUNT = Number(
    "piece-count",
    "Pieces (0: the usual)",
    0,
    "How many go down; 0 is as the game says.",
    0,
    40,
    overrides=lambda game: game.turns,
)
SCATTER = Choice(
    "scatter-after",
    "Placing",
    "off",
    "Or one player places every piece, and the other scatters some.",
    {"off": "No scattering", "on": "Scattered", "matched": "Scattered, for matched play"},
)
VILLAGE_SIZE = 3
OPTIONS = (SCATTER, COUNT)
SETTINGS = (*OPTIONS, SCENERY)


def scattering_for(layout: Layout) -> Scattering | None:
    """Returns the way of scattering that the board is set to, or `None` if there is no scattering."""
    own = {str(key): way for key, way in game_of(layout).turns.scatter.items()}
    return (_USUAL | own).get(SCATTER.of(layout))
