"""Looks at a piece in its own frame, however it lies on the card."""

import numpy as np

from terrain_editor.cards.pieces.found import Found
from terrain_editor.cards.seeing.card import StraightCard
from terrain_editor.cards.seeing.filters import Field
from terrain_editor.model.base.geometry import Array

STEP = 0.125
"""The inches between the points at which a footprint is looked at."""


def list_points(found: Found) -> Array:
    """Returns rows of points over the rectangle round a template, in its own frame."""
    left, top, right, bottom = found.template.shape.bounds
    xs, ys = np.arange(left + STEP / 2, right, STEP), np.arange(top + STEP / 2, bottom, STEP)
    return np.stack(np.meshgrid(xs, ys), axis=-1)


def look_at(card: StraightCard, found: Found, colours: Field) -> Field:
    """Returns the colour at each of a piece's `list_points`, as it would be in good light."""
    points = list_points(found)
    seen = card.look_at(colours, found.to_table(points.reshape(-1, 2)))
    return seen.reshape(*points.shape[:2], 3) / np.float32(card.exposure)
