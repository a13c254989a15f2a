"""A lot is one piece, or a few that touch, which a designer moves about as one."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, compress
from random import Random
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.analysis.sight.blocking import Mask
from terrain_editor.editing import symmetry
from terrain_editor.model import Layout, Piece
from terrain_editor.model.base.geometry import (
    TOLERANCE,
    Array,
    Shape,
    centre_of,
    deeper_than_tolerance,
)
from terrain_editor.placement.tape_marks import on_tape_marks
from terrain_editor.rules.checks.ground import takes_room
from terrain_editor.rulesets.tournament.lanes import box_of

Lot = Sequence[Piece]


class Places(NamedTuple):
    """Many places for one lot."""

    centres: Array
    turns: Array
    boxes: Array
    """At each, the four corners round each piece."""

    @classmethod
    def of(cls, lot: Lot, centres: Array, turns: Array) -> "Places":
        corners = np.array([box_of(piece) for piece in lot]) - centre_of(footprint_of(lot))
        cos, sin = (each(np.radians(turns))[:, None, None] for each in (np.cos, np.sin))
        x, y = corners[..., 0], corners[..., 1]
        spun = np.stack([x * cos - y * sin, x * sin + y * cos], -1)
        return cls(centres, turns, spun + centres[:, None, None])

    def only(self, chosen: Mask) -> "Places":
        return Places(*(each[chosen] for each in self))


Merit = Callable[[Places], Array]
"""-inf forbids a place."""

CLOSED = 0.25
USABLE = 2.75
"""A gap is one or the other: nobody should have to argue whether a base fits."""
FROM_EDGES = 2.5
_PLACES = 1500
_TRIES = 12


def footprint_of(lot: Lot) -> Shape:
    return shapely.union_all([piece.footprint for piece in lot])


def lots_on(layout: Layout) -> list[Lot]:
    """One of each pair of twins."""
    pieces = [piece for piece in layout.terrain if takes_room(piece)]
    shapes = np.array([piece.footprint for piece in pieces], object)
    labels = np.arange(len(pieces))
    for first, second in shapely.STRtree(shapes).query(shapes, "dwithin", CLOSED + 0.02).T:
        labels[labels == labels[second]] = labels[first]
    lots, seen = [], set[str]()
    for label in dict.fromkeys(labels.tolist()):
        lot = list(compress(pieces, labels == label))
        if seen.isdisjoint(piece.twin for piece in lot):
            lots.append([each for at, each in enumerate(lot) if not _has_twin_in(each, lot[:at])])
            seen |= {piece.id for piece in lot}
    return list(lots)


def _has_twin_in(piece: Piece, lot: Lot) -> bool:
    return any(other.id == piece.twin for other in lot)


def upright(piece: Piece) -> Piece:
    """With its length from west to east, and its north-west corner at the origin."""
    piece = piece.but(angle=0)
    left, top, right, bottom = piece.bounds
    piece = piece.but(angle=90) if bottom - top > right - left else piece
    return piece.moved(-piece.bounds[0], -piece.bounds[1])


def screen_of(first: Piece, second: Piece, chance: Random) -> Lot:
    """The second sticks out from a corner of the first, to make an angle or a step."""
    first, second = upright(first), upright(second)
    *_, length, breadth = first.bounds
    if chance.random() < 0.8:
        second = second.turned(90)
        contact = chance.randint(1, max(1, min(3, int(breadth))))
        corner = chance.choice(((length - 1, breadth), *[(length, breadth - contact)] * 3))
    else:
        corner = length - chance.choice((1, 2)), breadth
    second = second.moved(corner[0] - second.bounds[0], corner[1] - second.bounds[1])
    is_flipped = chance.random() < 0.5
    return [each.flipped((0, 0), True) if is_flipped else each for each in (first, second)]


def is_sound(layout: Layout, lot: Lot) -> bool:
    """Whether it and its twin are clear of the edges, with no gap neither closed nor usable."""
    table = layout.table
    inner = shapely.box(FROM_EDGES, FROM_EDGES, table.width - FROM_EDGES, table.depth - FROM_EDGES)
    whole = footprint_of(lot)
    twin = footprint_of([symmetry.image_of(piece, "turn", table) for piece in lot])
    return bool(
        inner.covers(whole)
        and not shapely.dwithin(whole, _taken(layout), USABLE)
        and (len(lot) < 2 or whole.buffer(CLOSED / 2).geom_type == "Polygon")
        and not any(_overlap(a.footprint, b.footprint) for a, b in combinations(lot, 2))
        and not _overlap(whole, twin)
        and not CLOSED < whole.distance(twin) < USABLE
    )


def _overlap(first: Shape, second: Shape) -> bool:
    shared = first.intersection(second)
    return bool(shared.area >= TOLERANCE or deeper_than_tolerance(shared))


def _taken(layout: Layout) -> Shape:
    footprints = [piece.footprint for piece in layout.pieces if takes_room(piece)]
    return shapely.GeometryCollection(footprints)


def places_for(
    layout: Layout, lot: Lot, angles: Sequence[float], merit: Merit, chance: Random
) -> Iterator[Lot]:
    """The lot at sound places on the tape's marks, those with most merit first."""
    table, middle = layout.table, centre_of(footprint_of(lot))
    draw = np.random.default_rng(chance.getrandbits(64))
    centres = draw.uniform(4, (table.width - 4, table.depth - 4), (_PLACES, 2))
    taken = _taken(layout).buffer(USABLE, quad_segs=3)
    shapely.prepare(taken)
    centres = centres[~shapely.intersects_xy(taken, *centres.T)]
    places = Places.of(lot, centres, draw.choice(angles, len(centres)))
    margins = np.minimum(places.boxes, (table.width, table.depth) - places.boxes)
    places = places.only(np.asarray((margins >= FROM_EDGES).all(axis=(1, 2, 3))))
    corners_in = np.asarray(shapely.intersects_xy(taken, *places.boxes.T))
    places = places.only(np.asarray(~corners_in.any(axis=(0, 1))))
    boxes_in = np.asarray(shapely.intersects(taken, shapely.polygons(places.boxes)))
    places = places.only(np.asarray(~boxes_in.any(axis=1)))
    if not len(places.centres):
        return
    merits = merit(places)
    for index in np.argsort(-merits, kind="stable")[: min(_TRIES, np.isfinite(merits).sum())]:
        across, down = places.centres[index] - middle
        turn = float(places.turns[index])
        moved = [piece.turned(turn, middle).moved(across, down) for piece in lot]
        if is_sound(layout, marked := on_tape_marks(layout, moved)):
            yield marked
