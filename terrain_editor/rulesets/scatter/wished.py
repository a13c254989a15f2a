"""How the scatter method serves wishes: some markers are not rolled for, and more or fewer go down."""

from terrain_editor.model import Kind, Layout
from terrain_editor.model.base import limits
from terrain_editor.model.pieces.terrain import WATERWAYS
from terrain_editor.placement.village import find_village_site
from terrain_editor.rules.play.dice import chance_for
from terrain_editor.rules.play.shelf import Shelf
from terrain_editor.rules.wishes import HOUSES, wished_crowding
from terrain_editor.rulesets.scatter.settings import FILLERS, TOP_UP
from terrain_editor.rulesets.scatter.table import list_varieties

VILLAGE_SIZE = 2
_ROLLS = range(1, 7)
_CROWDED = 24  # The true coverage that a crowded table is topped up to.


def count_most_of_kinds(layout: Layout) -> dict[Kind, int]:
    """Returns no limit for each kind that the D6 table gives, but one for its stream."""
    kinds = {variety.kind for roll in _ROLLS for variety in list_varieties(layout, roll)}
    return {kind: 1 if kind in WATERWAYS else limits.PIECES for kind in kinds}


def pick_roll(layout: Layout, markers_left: int) -> int | None:
    """Returns the roll that gives a wished piece, or `None` to leave this marker to the dice.

    Chance spreads the wished pieces among the markers. A stream is tried at each, since few suit
    it, and a village takes the first, which are nearest to its site.
    """
    shelf = Shelf(layout, VILLAGE_SIZE)
    if not shelf.lacking:
        return None
    chance, kind = chance_for(layout, "wish"), shelf.lacking[0]
    is_urgent = kind in WATERWAYS or (kind in HOUSES and find_village_site(layout))
    if not is_urgent and chance.randrange(markers_left) >= shelf.count_lacking():
        return None
    offers = {roll: shelf.list_in_theme(list_varieties(layout, roll)) for roll in _ROLLS}
    return shelf.pick_wished_roll(offers, chance)


def count_fillers(layout: Layout) -> int:
    """Returns how many filler markers there may be. An open table has none."""
    return 0 if wished_crowding(layout) == "open" else FILLERS.of(layout)


def find_top_up_target(layout: Layout) -> int:
    """Returns the percentage of the table that the computer tops up to."""
    return {"open": 0, "crowded": _CROWDED}.get(wished_crowding(layout), TOP_UP.of(layout))


def is_crowded_as_wished(layout: Layout) -> bool:
    """Tells whether a crowded table reached its target, or an open one stayed well short of that."""
    is_open = wished_crowding(layout) == "open"
    return layout.coverage < 0.75 * _CROWDED if is_open else layout.coverage >= _CROWDED
