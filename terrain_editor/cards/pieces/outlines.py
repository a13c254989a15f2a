"""Follows the borders of the terrain that no template fits, and tells it from labels and icons."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import Polygon

from terrain_editor.cards.pieces.found import Found, Template
from terrain_editor.cards.seeing.card import StraightCard
from terrain_editor.cards.seeing.colours import is_like, list_paints, measure_difference
from terrain_editor.cards.seeing.evidence import Evidence
from terrain_editor.cards.seeing.filters import Mask, find_patches, without_specks
from terrain_editor.model.base.geometry import (
    Shape,
    centre_of,
    close_gaps,
    extent,
    polygon_from,
    polygons_in,
    rotate_and_move,
)

_LEAST_AREA = 220  # Square pixels.
_ICON = 36  # Pixels across. Nothing smaller is taken for a piece unless the user says so.
_LINE = 7.5  # Pixels thick.
_NECK = 0.4  # Where a patch narrows to this share of its thickness, it is two things.
_MOST_TRIMMED = 12  # Pixels.
_MOST_PATCHES = 150
_MOST_POINTS = 40
_MOST_CORNERS = 8
_LEAST_CRISPNESS = 0.75
_TALLEST_TEXT = 22  # Pixels.
_MOST_STROKES = 0.17
_LEAST_PLAIN = 0.45  # The share of a piece that is its main paint. A logo has less.
_LEAST_SOLID = 0.8
_NOTCH = 16  # Pixels.
_OTHER_TINT = 4  # Steps between the tints of two paints that are not shades of one.


def find_free_terrain(card: StraightCard, taken: Sequence[Found]) -> Mask:
    """Returns the terrain that none of these pieces covers."""
    free = card.terrain.copy()
    for piece in taken:
        free[card.pixels_in(piece.shape.buffer(card.pixel, join_style="mitre"))] = False
    return without_specks(free, 2)


def list_patches(card: StraightCard, mask: Mask) -> list[Polygon]:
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


def list_painted_patches(card: StraightCard, mask: Mask) -> list[Polygon]:
    """Returns the things in a mask that are each of one paint, but for what lies within them."""
    things = []
    for paint, _ in list_paints(card.colours[mask], 2.5, 0.02):
        painted = find_patches(mask & is_like(card.colours, paint, 2.5), card.pixel)
        things += [Polygon(patch.exterior) for patch in _keep_large(card, painted)]
    return _keep_large(card, things)


def _keep_large(card: StraightCard, patches: Sequence[Polygon]) -> list[Polygon]:
    large = (patch for patch in patches if patch.area > _LEAST_AREA * card.pixel**2)
    return sorted(large, key=lambda patch: -patch.area)[:_MOST_PATCHES]


def split_by_tint(card: StraightCard, patch: Polygon) -> list[Polygon]:
    """Returns the pieces of two different colours that lie side by side in a patch, or else the patch."""
    inside = card.pixels_in(patch)
    tints = card.colours[inside] * (0.25, 1, 1)
    paints = np.array([paint for paint, _ in list_paints(tints, _OTHER_TINT, 0.12)])
    if len(paints) != 2 or is_round(patch):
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
    if not is_whole:
        return [patch]
    # A marker's disc falls into crescents and scraps. A label on a border leaves only a notch.
    solid = [
        part
        for part in beside
        if part.area > _LEAST_SOLID * part.convex_hull.area and not _is_faint(card, part)
    ]
    return [polygons_in(close_gaps(part, _NOTCH * card.pixel, 4) & patch)[0] for part in solid] or [
        patch
    ]


def _is_faint(card: StraightCard, shape: Polygon) -> bool:
    """Tells whether a shape is nearly of a ground's colour, as a halo or a shadow is."""
    paint = card.paint_at(shape)[0]
    grounds = (card.colours[ground][::50] for ground in card.grounds if ground.any())
    return any(is_like(np.median(ground, axis=0), paint, 3) for ground in grounds)


def trace_outline(card: StraightCard, patch: Polygon) -> Found:
    """Returns a patch as a piece with a simple outline."""
    outline = Polygon(patch.exterior)
    cornered = outline.buffer(-0.7 * card.pixel, join_style="mitre").simplify(3 * card.pixel)
    if isinstance(cornered, Polygon) and _has_straight_sides(cornered, outline, card.pixel):
        return _as_found(cornered)
    # Terrain takes in the blur at its border, which is about a pixel wide, and a grid's stubs.
    radius = min(10 * card.pixel, outline.area / outline.length)
    smooth = outline.buffer(-radius).buffer(radius - 0.7 * card.pixel)
    outline = next(
        (part for part in polygons_in(smooth) if part.area > 0.8 * outline.area), outline
    )
    tolerance = 0.9 * card.pixel
    while shapely.count_coordinates(simple := outline.simplify(tolerance)) > _MOST_POINTS:
        tolerance *= 1.3
    return _as_found(simple)


def _has_straight_sides(cornered: Polygon, outline: Polygon, pixel: float) -> bool:
    """Tells whether a few corners follow an outline closely, as they do an L but not an oval."""
    is_convex = cornered.area > 0.9 * cornered.convex_hull.area
    if not 3 <= shapely.count_coordinates(cornered) - 1 <= (4 if is_convex else _MOST_CORNERS):
        return False
    return bool(outline.area - cornered.area < 1.3 * pixel * outline.length)


def _as_found(outline: Shape) -> Found:
    centre = centre_of(outline)
    shape = polygon_from(shapely.get_coordinates(outline)[:-1] - centre)
    return Found(Template(shape, is_exact=False), centre, 0)


def is_icon_sized(card: StraightCard, shape: Polygon) -> bool:
    return extent(shape)[0] < _ICON * card.pixel


def is_line(card: StraightCard, shape: Polygon) -> bool:
    """Tells whether a shape is so thin that it could be two lines side by side."""
    return bool(shape.buffer(-_LINE * card.pixel / 2).is_empty)


def is_part_of_a_line(card: StraightCard, shape: Polygon) -> bool:
    """Tells whether a narrow shape's middle runs on past one of its ends, as a blurred line's does."""
    length, breadth, angle = extent(shape)
    if breadth > 2 * _LINE * card.pixel:
        return False
    beyond = length / 2 + card.pixel * np.arange(4, 12)
    stretches = (np.linspace(-length / 3, length / 3, 8), beyond, -beyond)
    own, *ends = (
        np.median(
            card.look_at(
                card.fine_colours, rotate_and_move(np.outer(along, (1, 0)), centre_of(shape), angle)
            ),
            axis=0,
        )
        for along in stretches
    )
    return any(is_like(end, own, 2.5) for end in ends)


def is_round(shape: Polygon) -> bool:
    """Tells whether a shape is a true circle, as a marker's range is, but for any bite out of it."""
    rim = shapely.get_coordinates((hull := shape.convex_hull).segmentize(hull.length / 60))
    radii = np.hypot(*(rim - centre_of(hull)).T)
    return bool(radii.std() < 0.04 * radii.mean())


def has_body(evidence: Evidence, found: Found) -> bool:
    """Tells whether something has a piece's size and clear border, as labels and stains do not."""
    if any(
        test(evidence.card, found.shape)
        for test in (is_icon_sized, is_line, is_lettering, is_part_of_a_line)
    ):
        return False
    if extent(found.shape)[0] > evidence.card.table.length / 2:  # It is a river, a road or a rule.
        return False
    return bool(evidence.measure_crispness(found.probe, found.pose[None])[0] > _LEAST_CRISPNESS)


def is_plain(card: StraightCard, shape: Polygon) -> bool:
    """Tells whether a shape is mostly of one paint, as a logo is not."""
    return card.paint_at(shape)[1] > _LEAST_PLAIN


def is_lettering(card: StraightCard, shape: Polygon) -> bool:
    """Tells whether a shape is as low as a line of text, and as full of fine, bold strokes."""
    if extent(shape)[1] > _TALLEST_TEXT * card.pixel:
        return False
    inside = card.pixels_in(shape.buffer(-2 * card.pixel))
    is_stroke = measure_difference(card.exact_colours[inside], card.colours[inside]) > 3
    return bool(is_stroke.sum() > _MOST_STROKES * len(is_stroke))
