"""Makes the templates for a card: from a set's items, and from the rectangles that the card shows."""

import itertools
from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from shapely import Polygon

from terrain_editor.cards.pieces.fitting import LIKELY, SURE, settle
from terrain_editor.cards.pieces.found import Found, Template
from terrain_editor.cards.seeing.evidence import Evidence
from terrain_editor.library.pieces.items import can_be_laid_out, piece_of
from terrain_editor.model import Item
from terrain_editor.model.base.geometry import centre_of, extent, polygon, polygons_in, rectangle
from terrain_editor.model.pieces.terrain import NATURAL

_MOST = 16  # Templates of one source. A large collection gives those most like the card's patches.
_SAME_SIZE = 0.3
_LEAST_BOXINESS = 0.6
_WHOLE_WITHIN = 1.6  # Pixels. A side so near to a half inch is that long.


def has_firm_outline(item: Item) -> bool:
    """Tells whether an item's outline is known, and not made up from its length and breadth."""
    if item.outline or item.shape:
        return bool(item.outline) or item.shape != "natural"
    return item.kind not in NATURAL


def templates_for(items: Iterable[Item], patches: Sequence[Polygon]) -> list[Template]:
    """Returns a template for each outline among a set's items that one of these patches has room for."""
    by_outline: dict[object, list[Item]] = {}
    room = max((patch.area for patch in patches), default=0)
    for item in items:
        if item.quantity and can_be_laid_out(item) and has_firm_outline(item):
            form = item.outline or item.shape or "rectangle"
            by_outline.setdefault((form, item.width, item.depth), []).append(item)
    sizes = np.array([extent(patch)[:2] for patch in patches]).reshape(-1, 2)

    def unlikeness(alike: list[Item]) -> float:
        sides = sorted((alike[0].width, alike[0].depth), reverse=True)
        return float(np.abs(sizes - sides).sum(axis=1).min(initial=99))

    templates = (
        Template(piece_of(alike[0].but(quantity=1)).parts[0].shape, tuple(alike))
        for alike in sorted(by_outline.values(), key=unlikeness)[:_MOST]
    )
    return [
        Template(_centred(template.shape), template.items)
        for template in templates
        if template.shape.area < 1.2 * room
    ]


def _centred(shape: Polygon) -> Polygon:
    return shapely.transform(shape, lambda points: points - centre_of(shape))


def learn_rectangles(
    evidence: Evidence, boxes: Iterable[Found], known: Sequence[Template]
) -> list[Template]:
    """Returns a template for each new size among these measured rectangles.

    A piece that stands clear thus gives its size to those like it that touch or are partly hidden.
    """
    sizes = [extent(template.shape)[:2] for template in known if len(template.likenesses) > 2]
    measured = [extent(box.shape)[:2] for box in boxes]
    learnt = []
    for size in measured:
        if all(np.abs(np.subtract(size, other)).max() > _SAME_SIZE for other in sizes):
            sizes.append(size)
            alike = [other for other in measured if np.allclose(other, size, 0, _SAME_SIZE)]
            length, breadth = (_round_side(side, evidence) for side in np.mean(alike, axis=0))
            learnt.append(Template(polygon(rectangle(length, breadth))))
    return learnt[:_MOST]


def split_into_two(box: Found, templates: Sequence[Template]) -> list[Found]:
    """Returns the two like pieces of the set that make up a rectangle side by side, if any do."""
    sides = np.array(box.template.shape.bounds[2:]) * 2
    for template, axis, turn in itertools.product(templates, (0, 1), (0, 90)):
        half = Found(template, (0, 0), turn)
        step = np.eye(2)[axis] * sides / 4
        is_box = template.shape.area > 0.99 * template.shape.envelope.area
        if is_box and np.allclose(
            np.multiply(half.shape.bounds[2:], 2) + 2 * step, sides, 0, 2 * _SAME_SIZE
        ):
            return [
                half.but(at=(x, y), angle=(box.angle + turn) % 360, quality=LIKELY)
                for x, y in box.to_table(np.array([step, -step])).tolist()
            ]
    return []


def measure_rectangle(evidence: Evidence, patch: Polygon) -> Found | None:
    """Returns the rectangle that a patch is, with its sides on the card's edges, or `None` if it is none."""
    if box := _measure_whole_rectangle(evidence, patch):
        return box
    trim = 0.8 * patch.area / patch.length  # An arrowhead that clings to it may have widened it.
    trimmed = patch.buffer(-trim, join_style="mitre").buffer(trim, join_style="mitre") & patch
    is_much_the_same = trimmed.area > 0.9 * patch.area
    return _measure_whole_rectangle(evidence, polygons_in(trimmed)[0]) if is_much_the_same else None


def _measure_whole_rectangle(evidence: Evidence, patch: Polygon) -> Found | None:
    length, breadth, angle = extent(patch)
    if patch.area < _LEAST_BOXINESS * length * breadth:
        return None
    centre = centre_of(patch.minimum_rotated_rectangle)
    box = settle(evidence, Found(Template(polygon(rectangle(length, breadth))), centre, angle))
    if box.quality < 0.6:
        return None
    for _ in range(2):
        box = _fit_sides(evidence, box)
    box = settle(evidence, box)
    return box if box.quality > SURE else None


def _fit_sides(evidence: Evidence, box: Found) -> Found:
    """Moves each side of a rectangle, by a few pixels at most, onto the sharpest edge."""
    bounds = np.array(box.template.shape.bounds)
    probe, pixel = box.probe, evidence.card.pixel
    shifts = np.linspace(-4, 4, 17) * pixel
    for axis, sign in itertools.product((0, 1), (-1, 1)):
        outwards = np.eye(2)[axis] * sign
        on_side = np.cos(probe.outwards - np.arctan2(*outwards[::-1])) > 0.9
        if on_side.any():
            side = probe._replace(border=probe.border[on_side], outwards=probe.outwards[on_side])
            poses = np.c_[box.to_table(shifts[:, None] * outwards), np.full(len(shifts), box.angle)]
            sharpness = evidence.measure_sharpness(side, poses)
            bounds[axis + sign + 1] += (
                sign * shifts[sharpness > 0.97 * sharpness.max()].mean() if sharpness.any() else 0
            )
    sides = np.maximum(bounds[2:] - bounds[:2], 3 * pixel)
    [(x, y)] = box.to_table(np.array([bounds[:2] + bounds[2:]]) / 2).tolist()
    return Found(Template(polygon(rectangle(*sides))), (x, y), box.angle)


def _round_side(side: float, evidence: Evidence) -> float:
    """Rounds a side to the half inch if it is that near to one, or else to the quarter."""
    half = round(2 * side) / 2
    is_half = half and abs(half - side) < _WHOLE_WITHIN * evidence.card.pixel
    return half if is_half else max(0.25, round(4 * side) / 4)
