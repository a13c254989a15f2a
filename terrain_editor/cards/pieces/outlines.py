"""Follows the borders of the terrain that no template fits, and tells it from labels and icons."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely import Polygon

from terrain_editor.cards.pieces.found import Found, Template
from terrain_editor.cards.seeing.card import Card
from terrain_editor.cards.seeing.colours import is_like, list_paints, measure_difference
from terrain_editor.cards.seeing.evidence import Evidence
from terrain_editor.cards.seeing.filters import Mask, find_patches, without_specks
from terrain_editor.model.base.geometry import centre_of, extent, polygon_from, polygons_in

_LEAST_AREA = 220  # Square pixels.
_ICON = 36  # Pixels across. Nothing smaller is taken for a piece unless the user says so.
_LINE = 7.5  # Pixels thick.
_NECK = 0.4  # Where a patch narrows to this share of its thickness, it is two things.
_MOST_TRIMMED = 12  # Pixels.
_MOST_PATCHES = 150
_MOST_POINTS = 40
_LEAST_CRISPNESS = 0.75
_MOST_BUSY = 0.2  # The share of a piece that may be fine detail. Lettering has more.
_LEAST_PLAIN = 0.45  # The share of a piece that is its main paint. A logo has less.
_OTHER_TINT = 4  # Steps between the tints of two paints that are not shades of one.


def find_free_terrain(card: Card, taken: Sequence[Found]) -> Mask:
    """Returns the terrain that none of these pieces covers."""
    free = card.terrain.copy()
    for piece in taken:
        free[card.pixels_in(piece.shape.buffer(card.pixel, join_style="mitre"))] = False
    return without_specks(free, 2)


def list_patches(card: Card, mask: Mask) -> list[Polygon]:
    """Returns the things in a mask, the largest first: parted where they only touch, and without
    the arrowheads and lines that cling to them.
    """
    things = []
    for patch in _keep_large(card, find_patches(mask, card.pixel)):
        simple = patch.simplify(0.8 * card.pixel)
        thickness = shapely.maximum_inscribed_circle(polygons_in(simple)[0], card.pixel).length
        trim = min(_NECK * thickness, _MOST_TRIMMED * card.pixel)
        for core in polygons_in(simple.buffer(-trim, quad_segs=3)):
            grown = core.buffer(trim + card.pixel / 2, join_style="mitre", mitre_limit=1.6)
            things += polygons_in(grown.intersection(simple))[:1]
    return _keep_large(card, things)


def list_painted_patches(card: Card, mask: Mask) -> list[Polygon]:
    """Returns the things in a mask that are each of one paint, but for what lies within them."""
    things = []
    for paint, _ in list_paints(card.colours[mask], 2.5, 0.02):
        painted = find_patches(mask & is_like(card.colours, paint, 2.5), card.pixel)
        things += [Polygon(patch.exterior) for patch in _keep_large(card, painted)]
    return _keep_large(card, things)


def _keep_large(card: Card, patches: Sequence[Polygon]) -> list[Polygon]:
    large = (patch for patch in patches if patch.area > _LEAST_AREA * card.pixel**2)
    return sorted(large, key=lambda patch: -patch.area)[:_MOST_PATCHES]


def split_by_tint(card: Card, patch: Polygon) -> list[Polygon]:
    """Returns the pieces of different colours that lie side by side in a patch, or else the patch."""
    inside = card.pixels_in(patch)
    tints = card.colours[inside] * (0.25, 1, 1)
    paints = np.array([paint for paint, _ in list_paints(tints, _OTHER_TINT, 0.12)])
    if len(paints) < 2:
        return [patch]
    nearest = measure_difference(tints[:, None], paints).argmin(axis=1)
    parts = []
    for index in range(len(paints)):
        mask = np.zeros_like(card.terrain)
        mask[inside] = nearest == index
        parts += [Polygon(part.exterior) for part in list_patches(card, without_specks(mask, 2))]
    # What lies within another is drawn on it, like the trees of a wood.
    beside = [
        part
        for part in parts
        if not is_icon_sized(card, part)
        and not any(
            other.area > part.area and other.convex_hull.intersection(part).area > 0.6 * part.area
            for other in parts
        )
    ]
    is_whole = len(beside) > 1 and sum(part.area for part in beside) > 0.8 * patch.area
    return beside if is_whole else [patch]


def trace_outline(card: Card, patch: Polygon) -> Found:
    """Returns a patch as a piece with a simple outline."""
    outline = Polygon(patch.exterior)
    # Terrain takes in the blur at its border, which is about a pixel wide.
    outline = next(iter(polygons_in(outline.buffer(-0.7 * card.pixel, quad_segs=2))), outline)
    tolerance = 1.2 * card.pixel
    while shapely.count_coordinates(simple := outline.simplify(tolerance)) > _MOST_POINTS:
        tolerance *= 1.3
    centre = centre_of(simple)
    shape = polygon_from(shapely.get_coordinates(simple)[:-1] - centre)
    return Found(Template(shape, is_exact=False), centre, 0)


def is_icon_sized(card: Card, shape: Polygon) -> bool:
    return extent(shape)[0] < _ICON * card.pixel


def is_line(card: Card, shape: Polygon) -> bool:
    """Tells whether a shape is so thin that it could be two lines side by side."""
    return bool(shape.buffer(-_LINE * card.pixel / 2).is_empty)


def is_round(shape: Polygon) -> bool:
    """Tells whether a shape is a true circle, as a marker's range is."""
    return bool(shape.area > 0.9 * math.pi * shapely.minimum_bounding_radius(shape) ** 2)


def looks_like_a_piece(evidence: Evidence, found: Found) -> bool:
    """Tells whether something has a piece's size, clear border and plain inside."""
    card = evidence.card
    if is_icon_sized(card, found.shape) or is_line(card, found.shape):
        return False
    inside = card.pixels_in(found.shape.buffer(-2 * card.pixel))
    is_detail = measure_difference(card.fine_colours[inside], card.colours[inside]) > 2
    return bool(
        is_detail.sum() < _MOST_BUSY * len(is_detail)
        and evidence.measure_crispness(found.probe, found.pose[None])[0] > _LEAST_CRISPNESS
        and card.paint_at(found.shape)[1] > _LEAST_PLAIN
    )
