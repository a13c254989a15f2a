"""Where a wished village stands, and the limits that keep its houses there."""

from collections.abc import Iterator
from functools import partial
from random import Random

import shapely

from terrain_editor.model import Layout, Piece, Point
from terrain_editor.model.base.geometry import TOLERANCE, Shape
from terrain_editor.rules.checks.constraints import Apart, Constraint, Within
from terrain_editor.rules.rulebook import Rulebook
from terrain_editor.rules.wishes import HOUSES, count_village_houses, wished_village

_REACH = 10.0  # From the middle of a village to the centres of its houses.
_FROM_THE_SIDE = 0.17  # Of the table's breadth as the players see it.
_LONELY = 12.0  # Houses this far apart make no village.


def find_village_site(layout: Layout) -> Point | None:
    """Returns the middle of the village, if one is wished for. The seed picks the flank."""
    wish, table = wished_village(layout), layout.table
    if wish != "flank":
        return table.centre if wish == "middle" else None
    share = Random(f"{layout.progress.seed}/flank").choice((_FROM_THE_SIDE, 1 - _FROM_THE_SIDE))
    x, y = table.centre
    return (x, table.depth * share) if layout.faces_west_east else (table.width * share, y)


def list_village_houses(layout: Layout) -> list[Piece]:
    """Returns the houses that stand where the village is wished for, or all if none is wished for."""
    houses = layout.of_kind(*HOUSES)
    if not (site := find_village_site(layout)):
        return houses if wished_village(layout) == "none" else []
    area = _village_area(site)
    return [house for house in houses if area.dwithin(shapely.Point(house.centre), TOLERANCE)]


def is_village_as_wished(layout: Layout, village_size: int) -> bool:
    """Tells whether the houses gather where they should, or stand apart if no village is wished for."""
    if find_village_site(layout):
        return len(list_village_houses(layout)) >= count_village_houses(layout, village_size)
    return not any(any(limit.findings()) for limit in _list_constraints(village_size, layout))


def make_village_rulebook(village_size: int) -> Rulebook:
    """Returns the limits that Generate adds to the rules, whose villages have so many pieces."""
    return Rulebook(constraints=(partial(_list_constraints, village_size),))


def _village_area(site: Point) -> Shape:
    """Returns the area in which the centres of a village's houses lie."""
    return shapely.Point(site).buffer(_REACH, quad_segs=4)


def _list_constraints(village_size: int, layout: Layout) -> Iterator[Constraint]:
    """Yields what keeps the newest house in a village that still needs it, or all houses apart."""
    houses = layout.of_kind(*HOUSES)
    if site := find_village_site(layout):
        earlier = layout.without_pieces([house.id for house in houses[-1:]])
        is_wanted = len(list_village_houses(earlier)) < count_village_houses(layout, village_size)
        newest = houses[-1:] if is_wanted else []
        yield Within("village", newest, _village_area(site), "is outside the village.", "")
    elif wished_village(layout) == "none":
        yield Apart("village", houses, _LONELY, layout.table, layout.units)
