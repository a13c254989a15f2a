"""Places a piece as part of a landscape: beside what it belongs with, or else well apart."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, product
from random import Random

import numpy as np

from terrain_editor.library.kits import usable_items
from terrain_editor.library.pieces.items import area_of
from terrain_editor.library.pieces.kinds.climates import find_clashes
from terrain_editor.library.pieces.varieties import with_kind_defaults
from terrain_editor.model import Items, Kind, Layout, Piece, Variety
from terrain_editor.model.base.geometry import Array
from terrain_editor.model.pieces.terrain import BUILT, WATERWAYS
from terrain_editor.placement.orientation import is_rounded
from terrain_editor.placement.placer import Placer, Scorer
from terrain_editor.placement.places import SQUARE_ANGLES, find_roomy_place
from terrain_editor.placement.poses import Poses, propose_anywhere
from terrain_editor.placement.scenery import walls
from terrain_editor.placement.scenery.bridges import list_approaches
from terrain_editor.placement.scenery.moulding import mostly_in_the_clear, mould_to_neighbours
from terrain_editor.placement.scenery.neighbours import (
    ROAD,
    find_border,
    find_neighbours,
    join_borders,
    rank_neighbours,
)
from terrain_editor.placement.scenery.plan import (
    BANKS,
    VERGE,
    LandPlan,
    list_coming_roads,
    plan_land,
)
from terrain_editor.placement.scorers import landscape, spread
from terrain_editor.placement.space.room import Room

_LEAST = 0.25
_CLOSE = 0.7  # Between pieces that belong together.
_APART = 3.5  # Between those that do not.
_BITE = 2.0  # How far a wood or a marsh is pushed into a neighbour, and then cut to fit it.
_OTHER_CLIMATE = 14  # Between palms and pines, where the players have nothing else.
_FREE_POSES = 150
_ALONG_THE_GRAIN = (-20, -10, 0, 10, 20, 160, 180, 200)
# A ridge goes on from the west or the east end of a hill, a little nearer or further, and bent.
_RIDGE_ENDS, _RIDGE_STEPS, _RIDGE_BENDS = np.array(
    list(product((-1, 1), (-0.6, 0, 0.6), (-40, -25, -10, 10, 25, 40)))
).T

_PLENTY = 0.25  # A collection that covers less of the table than this is a small one.
_SPREAD_THIN = 3.0  # How much more its pieces then keep from crowding.

# The bonuses of a pose.
_BESIDE, _EACH_RANK = 2.6, 0.3
_ON_THE_ROAD = 0.5
_IN_A_RIDGE = 0.9


def find_natural_place(
    layout: Layout,
    room: Room,
    piece: Piece,
    variety: Variety,
    chance: Random,
    suits: Callable[[Piece], bool] = lambda _: True,
    scorers: Sequence[Scorer] = (),
) -> Piece | None:
    """Returns the piece where it would lie in real country, heeding any further `scorers`.

    `room` may be only one tile of `layout`, the whole board. A wood or a marsh may come back cut to
    fit. `None` means that the piece would have to go on a planned road, or shrink; or that
    a wall would bound nothing.
    """
    plan = plan_land(layout)
    clashes = (clash.footprint for clash in find_clashes(layout, variety))
    room = _leave_plan_clear(layout, room, plan).keep_away(_OTHER_CLIMATE, *clashes)
    is_pliable = _is_pliable(piece, variety)
    scorers = [*_list_scorers(layout, plan, piece), spread.at_random(chance, 0.8), *scorers]
    if walls.is_run_of_obstacles(piece):
        placer = Placer(room, scorers, _LEAST, suits=suits)
        return walls.find_purposeful_place(layout, placer, plan, piece, chance)
    if is_pliable:
        mould = partial(mould_to_neighbours, room)
        placer = Placer(room, scorers, _LEAST, [mostly_in_the_clear], mould, suits)
    else:
        placer = Placer(room, scorers, _LEAST, suits=suits)
    turns = _ALONG_THE_GRAIN if is_rounded(piece) else SQUARE_ANGLES
    apart = propose_anywhere(
        room, _FREE_POSES, [plan.grain + turn for turn in turns], chance, _APART
    )
    beside = _propose_beside(room.layout, plan, piece, variety, is_pliable)
    found = placer.find_place(piece, Poses.join([*beside, apart]).round_to(0.25, 5))
    return found or find_roomy_place(room, piece, chance, suits)


def _list_scorers(layout: Layout, plan: LandPlan, piece: Piece) -> list[Scorer]:
    """Returns the scorers for a landscape. In the country, buildings gather at the hamlet.

    A small collection is spread thin, since it leaves open ground enough without trying.
    """
    is_scarce = (
        layout.stock is not None and _measure_stock(layout.stock) < _PLENTY * layout.table.area
    )
    scorers: list[Scorer] = [landscape.away_from_edges]
    scorers += [] if is_scarce else [landscape.off_open_ground(plan.open_ground)]
    crowding = _SPREAD_THIN if is_scarce else 1
    if plan.is_town:
        return [*scorers, landscape.uncrowded(crowding)]
    crowding = 0.5 if landscape.belongs_in_a_hamlet(piece) else crowding
    return [*scorers, landscape.uncrowded(crowding), landscape.at_the_hamlet(plan.hamlet)]


@lru_cache(maxsize=16)
def _measure_stock(items: Items) -> float:
    """Returns the square inches that all of a collection's terrain covers."""
    return sum(area_of(item) * item.quantity for item in usable_items(items))


def leave_ways_clear(layout: Layout, room: Room) -> Room:
    """Returns the room less the roads that scenery will lay, and the ways onto the crossings."""
    return room.keep_away(VERGE, *list_coming_roads(layout), *list_approaches(layout))


def _leave_plan_clear(layout: Layout, room: Room, plan: LandPlan) -> Room:
    """Returns the room less the planned roads, walled plots, and the valley or the crossings' ways."""
    room = room.keep_away(
        VERGE, *(plan.roads if layout.stock is None else list_coming_roads(layout))
    )
    if layout.of_kind(*WATERWAYS):
        room = room.keep_away(VERGE + 0.2, *list_approaches(layout))
    elif layout.stock is None or any(item.kind in WATERWAYS for item in layout.stock):
        room = room.keep_away(BANKS, plan.valley_line)
    return room.keep_away(_LEAST, *walls.list_walled_plots(room.layout))


def _is_pliable(piece: Piece, variety: Variety) -> bool:
    """Tells whether the piece is growth of no fixed shape, which may be cut to fit its neighbours."""
    variety = with_kind_defaults(variety)
    is_growth = variety.kind in (Kind.WOOD, Kind.ROUGH) and variety.shape == "natural"
    return is_growth and not variety.has_fixed_size and len(piece.parts) == 1


def _propose_beside(
    layout: Layout, plan: LandPlan, piece: Piece, variety: Variety, is_pliable: bool
) -> Iterator[Poses]:
    """Yields poses with the piece's south side, which has any door, to a road or a neighbour."""
    _, half_length, south = _measure_reach(piece)
    if piece.kind in BUILT and not walls.has_plots(layout):
        yield walls.propose_within_walls(layout, piece)
    borders, bonuses = [], []
    if (rank := rank_neighbours(variety).get(ROAD)) is not None:
        borders.append(plan.roadsides)
        bonuses.append(_BESIDE + _ON_THE_ROAD - rank * _EACH_RANK)
    for neighbour, rank in find_neighbours(layout, variety):
        if piece.kind is neighbour.kind is Kind.HILL:
            yield _propose_ridge(neighbour, half_length, _BESIDE + _IN_A_RIDGE - rank * _EACH_RANK)
        else:
            borders.append(find_border(neighbour))
            bonuses.append(_BESIDE - rank * _EACH_RANK)
    if borders:
        sides, counts = join_borders(borders), [len(border.points) for border in borders]
        centres = sides.step_out(south + (-_BITE if is_pliable else _CLOSE))
        gap = -_BITE - 0.5 if is_pliable else _LEAST + 0.2
        yield Poses.at(centres, sides.angles, np.repeat(bonuses, counts), gap)


def _measure_reach(piece: Piece) -> tuple[float, float, float]:
    """Returns the piece's west, east and south bounds in its own frame."""
    outlines = [part.outline for part in piece.parts if not part.attached]
    x, y = zip(*chain.from_iterable(outlines), strict=True)
    return min(x), max(x), max(y)


def _propose_ridge(hill: Piece, half_length: float, bonus: float) -> Poses:
    """Returns poses for a hill of this half length, end to end with another and a little bent."""
    ends, directions, angles = _list_ridge_directions(hill)
    return Poses.at(ends + directions * half_length, angles, bonus, _LEAST + 0.2)


@lru_cache(maxsize=64)
def _list_ridge_directions(hill: Piece) -> tuple[Array, Array, Array]:
    """Returns where a ridge may go on from a hill, the unit vector it takes there, and its angle."""
    west, east, _ = _measure_reach(hill)
    turns = np.radians(angles := hill.angle + _RIDGE_BENDS)
    directions = (_RIDGE_ENDS * [np.cos(turns), np.sin(turns)]).T
    ends = hill.to_table([(west, 0), (east, 0)])[(_RIDGE_ENDS > 0).astype(int)]
    return ends + directions * _RIDGE_STEPS[:, None], directions, angles
