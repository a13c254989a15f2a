"""The ground that a piece holds, which for a scattered hamlet is not all that lies between its houses."""

from functools import lru_cache

import shapely

from terrain_editor.model import Piece
from terrain_editor.model.base.geometry import Shape, polygons_in
from terrain_editor.placement.scenery.neighbours import find_hull

_APART = 4.0  # Parts of a piece that are further apart than this do not share a yard.


@lru_cache(maxsize=512)
def split_into_huddles(piece: Piece) -> list[Piece]:
    """Returns each cluster of the piece's parts as if it were a piece. Most pieces are one cluster."""
    if piece.is_one_thing:
        return [piece]
    clusters = polygons_in(piece.own_footprint.buffer(_APART / 2, quad_segs=2))
    return [
        piece.but(parts=tuple(part for part in piece.parts if cluster.intersects(part.shape)))
        for cluster in clusters
    ]


@lru_cache(maxsize=512)
def find_outline(piece: Piece) -> Shape:
    """Returns the shape that scenery stands round: a course's band, or else the hull of each huddle."""
    if piece.parts[0].bends:
        return piece.footprint
    return shapely.union_all([find_hull(huddle) for huddle in split_into_huddles(piece)])
