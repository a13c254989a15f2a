"""Where the players of a game would put its next piece: on whole inches, well spread, and facing.

Ranked armies want sides that differ. Skirmishers want each piece answered by one opposite.
"""

from collections.abc import Iterator
from random import Random

import numpy as np
import shapely

from terrain_editor.model import Kind, Layout, Piece, Point
from terrain_editor.model.base.geometry import Array, Shape, bearing, distances, extent
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.placement.ranks import frontage_of
from terrain_editor.placement.room import Room
from terrain_editor.placement.tape_marks import on_tape_marks
from terrain_editor.placement.taste import (
    EASE,
    advance_of,
    faces_well,
    is_in_the_way,
    is_rounded,
    shelter_of,
)

_SPOTS = 500
_TRIES = 12
_NEAR = 7.0
_SLANTED = 0.25  # The chance that a piece is not square to the table.
_ROOMY = 15.0  # From centre to centre. More is no better.
_OFF_THE_EDGES = 5.0
_WHIM = 3.0
_DEPTHS = {Kind.HILL: (1.3, -0.25), Kind.WOOD: (-1.15, 0.2)}
"""Of the first and the second of a kind: 1 is the front of the hill's side, and -1 the other's."""


def by_habit(
    layout: Layout,
    piece: Piece,
    room: Room,
    chance: Random,
    near: Point | None = None,
    gap: float = EASE,
    angle: float | None = None,
) -> Iterator[Piece]:
    """`piece` at places where it fits with a `gap` round it, the best first.

    `near` and `angle` are wishes, which come before any habit.
    """
    draw = np.random.default_rng(chance.getrandbits(64))

    def spots_for(turned: Piece) -> Iterator[Point]:
        if near:
            yield near
            close = room.narrowed(shapely.Point(near).buffer(_NEAR, quad_segs=2))
            spots = _spots_in(close.centres(turned, gap - 0.1), draw)
            merit = -distances(spots, np.array([near]))[:, 0]
        else:
            spots = _spots_in(room.centres(turned, gap - 0.1), draw)
            merit = _merit(layout, turned, spots) + draw.uniform(0, _WHIM, len(spots))
        yield from map(tuple, spots[np.argsort(-merit, kind="stable")[:_TRIES]].tolist())

    for turn in ([] if angle is None else [angle]) + _angles(layout, piece, chance):
        turned = piece.but(angle=turn)
        for at in spots_for(turned):
            [marked] = on_tape_marks(layout, [_facing(layout, turned.at(at))])
            if room.fits(marked, gap - 0.05) and faces_well(layout, marked):
                yield marked


def precedence(layout: Layout, piece: Piece) -> tuple[bool, float]:
    """The largest go down first; but among ranks, before them, what has the fewest places."""
    return not (frontage_of(layout) and is_in_the_way(piece)), -piece.footprint.area


def _spots_in(area: Shape, draw: np.random.Generator) -> Array:
    if area.is_empty:
        return np.empty((0, 2))
    left, top, right, bottom = map(round, area.bounds)
    spots = np.mgrid[left : right + 1, top : bottom + 1].reshape(2, -1).T
    return draw.permutation(spots[shapely.contains_xy(area, *spots.T)])[:_SPOTS]


def _angles(layout: Layout, piece: Piece, chance: Random) -> list[float]:
    """Mostly broadside to the advance, as ridges and walls must be."""
    advance = bearing((0, 0), tuple(advance_of(layout)))
    broadside = round((advance + 90 - extent(piece.own_footprint)[2]) / 90) * 90
    turns = (
        [0, 90] if piece.kind in (Kind.OBSTACLE, Kind.HILL) or chance.random() < 0.7 else [90, 0]
    )
    if chance.random() < _SLANTED * (1 + is_rounded(piece)):
        slant = 30 if frontage_of(layout) or is_rounded(piece) else 45
        turns.insert(0, chance.choice((-slant, slant)))
    about = chance.choice((0, 180))
    return [float((broadside + about + turn) % 360) for turn in turns]


def _facing(layout: Layout, piece: Piece) -> Piece:
    return piece.turned(180) if shelter_of(layout, piece) < 0 else piece


def _merit(layout: Layout, piece: Piece, spots: Array) -> Array:
    size = np.array([layout.table.width, layout.table.depth])
    taken = np.reshape([each.centre for each in layout.terrain], (-1, 2))
    apart = distances(spots, taken).min(axis=1, initial=_ROOMY)
    reach = np.ptp(np.reshape(piece.bounds, (2, 2)), axis=0) / 2
    edges = np.minimum(spots, size - spots) - reach
    merit = -np.maximum(0, _OFF_THE_EDGES - edges).sum(axis=1)
    if frontage_of(layout):
        merit += _for_ranks(layout, piece, spots)
    else:
        alike = np.reshape([each.centre for each in layout.of_kind(piece.kind)], (-1, 2))
        merit += distances(spots, alike).min(axis=1, initial=1.5 * _ROOMY) / 2
        # What answers it will lie opposite.
        apart = np.minimum(apart, np.hypot(*(2 * spots - size).T))
    return np.asarray(merit + apart)


def _for_ranks(layout: Layout, piece: Piece, spots: Array) -> Array:
    """One side gets a hill to stand on, and the other a wood to advance behind. The rest is fought over."""
    table, advance = layout.table, advance_of(layout)
    ahead = (spots - table.centre) @ advance
    across = np.array([-advance[1], advance[0]])
    front = max(
        6, *(layout.zone_of(each).distance(shapely.Point(table.centre)) for each in PLAYERS)
    )
    high_side = Random(f"{layout.progress.seed}/hill").choice((-1, 1))
    depths = _DEPTHS.get(piece.kind)
    wanted = depths and high_side * front * depths[len(layout.of_kind(piece.kind)) % 2]
    merit = -np.maximum(0, np.abs(ahead) - front) if wanted is None else -np.abs(ahead - wanted)
    # Neither wing has all the terrain, nor all of one kind.
    wing = np.sign((spots - table.centre) @ across)
    for each in layout.terrain:
        side = np.sign(np.subtract(each.centre, table.centre) @ across)
        merit -= wing * side * (2 if each.kind is piece.kind else 0.7)
    return np.asarray(merit)
