"""Finds the badges with which a card marks the areas that are objectives."""

import numpy as np
import shapely

from terrain_editor.cards.pieces.found import Found
from terrain_editor.cards.seeing.card import StraightCard
from terrain_editor.cards.seeing.colours import is_like
from terrain_editor.cards.seeing.filters import find_patches, spread, without_specks
from terrain_editor.model.base.geometry import extent

_SIZES = (20, 55)  # Pixels across.


def has_badge(card: StraightCard, found: Found) -> bool:
    """Tells whether a mark that is as broad as it is long stands by itself on a piece."""
    inside = card.pixels_in(found.shape)
    marks = np.zeros_like(card.terrain)
    marks[inside] = ~is_like(card.fine_colours[inside], card.paint_at(found.shape)[0], 2.5)
    solid = without_specks(~spread(~spread(marks, 1), 1), 5)
    core = found.shape.buffer(-3 * card.pixel)
    for patch in find_patches(solid, card.pixel):
        length, breadth, _ = extent(patch)
        is_compact = (
            breadth > 0.7 * length
            and shapely.Polygon(patch.exterior).area > 0.8 * patch.convex_hull.area
        )
        if is_compact and _SIZES[0] < length / card.pixel < _SIZES[1] and core.covers(patch):
            return True
    return False
