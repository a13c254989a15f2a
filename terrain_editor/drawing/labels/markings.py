"""Says where a board's areas are marked and labelled. It needs no Qt."""

from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.model import Layout, Piece, Player, Point
from terrain_editor.model.base.geometry import Shape, centre_of
from terrain_editor.model.layout import TOUCHING, Area


@lru_cache(maxsize=64)
def seam_points(joined: tuple[Piece, ...]) -> list[Point]:
    """Returns a point on each seam at which two of the joined pieces touch."""
    shapes = np.array([piece.footprint for piece in joined], object)
    pairs = shapely.STRtree(shapes).query(shapes, "dwithin", TOUCHING).T
    seams = (
        shapes[i].buffer(TOUCHING, 2) & shapes[j].buffer(TOUCHING, 2) for i, j in pairs if i < j
    )
    return [centre_of(seam) for seam in seams if seam.area]


def label_point(area: Area) -> Shape:
    """Returns the point at which an area is labelled: in its largest piece, clear of the seams."""
    largest = max((piece.footprint for piece in area.pieces), key=lambda footprint: footprint.area)
    middle = largest.centroid
    return middle if middle.within(area.shape) else area.shape.representative_point()


def zone_label(layout: Layout, player: Player) -> str:
    """Returns the words that are written in a player's deployment zone."""
    return f"{layout.player_name(player)} deploys"
