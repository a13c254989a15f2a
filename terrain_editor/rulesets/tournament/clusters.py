"""A cluster is one piece, or a few that touch, which a designer moves about as one."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from random import Random
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.model import Layout, Piece
from terrain_editor.model.base.geometry import (
    TOLERANCE,
    Shape,
    as_points,
    centre_of,
    group_touching,
    is_real_overlap,
)
from terrain_editor.placement.placer import Placer, Scorer
from terrain_editor.placement.poses import propose_anywhere
from terrain_editor.placement.rows import MANY_PIECES, is_crowded
from terrain_editor.placement.space.room import Room
from terrain_editor.placement.tape_marks import snap_poses, snap_to_inches
from terrain_editor.rules.checks.ground import measure_overhang, takes_room
from terrain_editor.rulesets.tournament.lanes import cutting_open_lanes, find_box

Cluster = Sequence[Piece]

CLOSED = 0.25
_POSES = 1200


class Margins(NamedTuple):
    """The least room round a cluster."""

    between: float
    """A gap is this wide or else closed: nobody should have to argue whether a base fits."""
    from_edges: float


_WIDE = Margins(between=2.75, from_edges=2.5)


def unite_footprints(cluster: Cluster) -> Shape:
    """Returns the ground that the cluster's pieces cover together."""
    footprints = [piece.footprint for piece in cluster]
    return shapely.union_all(footprints) if footprints[1:] else footprints[0]


def list_clusters(layout: Layout) -> list[Cluster]:
    """Returns the board's clusters, but only one of each pair of twins."""
    return _group_touching(tuple(piece for piece in layout.terrain if takes_room(piece)))


@lru_cache(maxsize=4)
def _group_touching(pieces: tuple[Piece, ...]) -> list[Cluster]:
    """Returns the clusters that these pieces form, less those that are twins of earlier ones."""
    clusters: list[Cluster] = []
    seen = set[str]()
    for group in group_touching([piece.footprint for piece in pieces], CLOSED + 0.02):
        touching = [pieces[index] for index in group]
        if seen.isdisjoint(piece.twin for piece in touching):
            clusters.append(_drop_twins(touching))
            seen |= {piece.id for piece in touching}
    return clusters


def _drop_twins(pieces: Sequence[Piece]) -> Cluster:
    """Returns the pieces, less each whose twin comes before it."""
    ids = [piece.id for piece in pieces]
    return [piece for index, piece in enumerate(pieces) if piece.twin not in ids[:index]]


def lay_lengthwise(piece: Piece) -> Piece:
    """Returns the piece with its length from west to east, and its north-west corner at the origin."""
    piece = piece.but(angle=0)
    left, top, right, bottom = piece.bounds
    piece = piece.but(angle=90) if bottom - top > right - left else piece
    return piece.moved(-piece.bounds[0], -piece.bounds[1])


def make_screen(first: Piece, second: Piece, chance: Random) -> Cluster:
    """Returns the two pieces as an angle or a step: the second juts from a corner of the first."""
    first, second = lay_lengthwise(first), lay_lengthwise(second)
    *_, length, breadth = first.bounds
    if chance.random() < 0.8:
        second = second.turned(90)
        contact = chance.randint(1, max(1, min(3, int(breadth))))
        corner = chance.choice(((length - 1, breadth), *[(length, breadth - contact)] * 3))
    else:
        corner = length - chance.choice((1, 2)), breadth
    second = second.moved(corner[0] - second.bounds[0], corner[1] - second.bounds[1])
    is_flipped = chance.random() < 0.5
    return [piece.flipped((0, 0), True) if is_flipped else piece for piece in (first, second)]


def is_well_spaced(layout: Layout, cluster: Cluster, margins: Margins) -> bool:
    """Tells whether the cluster and its twin keep off the edges, and leave no doubtful gap."""
    table, shapes = layout.table, [piece.footprint for piece in cluster]
    if max(measure_overhang(piece, table) for piece in cluster) > TOLERANCE - margins.from_edges:
        return False
    others = Room.among_terrain(layout).barred
    if any(shapely.dwithin(shape, others, margins.between).any() for shape in shapes):
        return False
    whole = unite_footprints(cluster)
    if len(cluster) > 1 and whole.buffer(CLOSED / 2).geom_type != "Polygon":
        return False
    if any(_do_overlap(first, second) for first, second in combinations(shapes, 2)):
        return False
    twin = shapely.transform(whole, lambda points: (table.width, table.depth) - points)
    apart = whole.distance(twin)
    return bool(apart >= margins.between or (apart <= CLOSED and not _do_overlap(whole, twin)))


def _do_overlap(first: Shape, second: Shape) -> bool:
    """Tells whether two shapes share more than a border."""
    shared = first.intersection(second)
    return bool(shared.area >= TOLERANCE or is_real_overlap(shared))


def are_too_many(layout: Layout, pieces: Sequence[Piece], margins: Margins = _WIDE) -> bool:
    """Tells whether the pieces are so many that no design with these margins is worth trying."""
    room = Room.among_terrain(layout)
    return len(pieces) > MANY_PIECES and is_crowded(room, pieces, margins.between)


def _merge_boxes(cluster: Cluster) -> Piece:
    """Returns one piece that stands for the cluster, with a rectangle round each of its pieces."""
    x, y = middle = centre_of(unite_footprints(cluster))
    blank = cluster[0].parts[0].but(holes=())
    parts = tuple(
        blank.but(outline=as_points(find_box(piece.footprint) - middle)) for piece in cluster
    )
    return Piece(id="cluster", name="", x=x, y=y, parts=parts)


def find_cluster_places(
    layout: Layout,
    cluster: Cluster,
    angles: Sequence[float],
    scorers: Sequence[Scorer],
    chance: Random,
) -> Iterator[Cluster]:
    """Yields the cluster in well-spaced places on the tape's marks, turned by one of the `angles`.

    The first are those that the scorers like best, and that cut most open lines of fire.
    """
    room = Room.among_terrain(layout).keep_away(_WIDE.from_edges, layout.table.shape.boundary)
    placer = Placer(room, scorers, _WIDE.between, slow_scorers=[cutting_open_lanes])
    boxes = _merge_boxes(cluster)
    corners = np.concatenate([part.outline for part in boxes.parts])
    poses = propose_anywhere(room, _POSES, angles, chance)
    for place in placer.find_places(boxes, snap_poses(layout.table, corners, poses, 1)):
        turned = (piece.turned(place.angle, (boxes.x, boxes.y)) for piece in cluster)
        moved = [piece.moved(place.x - boxes.x, place.y - boxes.y) for piece in turned]
        if is_well_spaced(layout, snapped := snap_to_inches(layout, moved), _WIDE):
            yield snapped
