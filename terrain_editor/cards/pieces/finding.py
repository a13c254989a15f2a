"""Finds all the pieces on a card, or the one at a spot that the user points out."""

from collections.abc import Sequence
from typing import NamedTuple

import shapely

from terrain_editor.cards.pieces import outlines
from terrain_editor.cards.pieces.fitting import (
    LIKELY,
    POSSIBLE,
    SURE,
    choose_fits,
    list_candidates,
    list_spots,
)
from terrain_editor.cards.pieces.found import Found, Template
from terrain_editor.cards.pieces.templates import (
    learn_rectangles,
    measure_rectangle,
    split_into_two,
    templates_for,
)
from terrain_editor.cards.pieces.twins import find_twin_at, reflect
from terrain_editor.cards.seeing.card import StraightCard
from terrain_editor.cards.seeing.colours import is_like, list_paints
from terrain_editor.cards.seeing.evidence import Evidence
from terrain_editor.cards.seeing.filters import Field, find_patches
from terrain_editor.model import Item, Point
from terrain_editor.model.base.geometry import Shape
from terrain_editor.model.base.work import counted, stage, tell_progress

_POINTED_OUT = 0.45  # The least quality of a fit at a spot that the user has clicked.
_EXPOSED = 0.55  # The share of its border along which a piece that stands clear has bare ground.
_MADE_UP = 0.88  # The share of a rectangle that pieces of the set cover, if they are what it is.
_LEAST_CRISPNESS = 0.5
_MOSTLY = 0.6
_UNMARKED = 0.8  # A circle with less of one paint has a logo or a number on it.
_ONE_PAINT = 0.6
_UNCLEAR = "its border is unclear"
_NOT_IN_SET = "it is unlike the other pieces"
_MAY_BE_A_MARKER = "it may be a marker"


class Finds(NamedTuple):
    """The pieces on a card, and the outlines that were looked for."""

    pieces: list[Found]
    templates: list[Template]


def find_pieces(evidence: Evidence, items: Sequence[Item]) -> Finds:
    """Finds the set's pieces, then rectangles of other sizes, and then free outlines."""
    card = evidence.card
    templates = templates_for(items, outlines.list_patches(card, card.terrain))
    with stage(0, 0.4, "Trying each shape"):
        candidates = _list_candidates(evidence, templates, [])
    with stage(0.4, 0.6, "Fitting the pieces"):
        fits = choose_fits(
            evidence,
            candidates,
            [],
            lambda found: found.quality > POSSIBLE and not _lies_on_its_twin(card, found),
        )
    tell_progress(0.6, "Looking for other shapes")
    sure = [fit for fit in fits if fit.quality > SURE]
    boxes = _list_other_boxes(evidence, sure, fits)
    paints = [
        paint
        for fit in sure + boxes
        if fit.exposed > _EXPOSED
        for paint in _list_own_paints(card, fit)
    ]

    def is_believable(found: Found) -> bool:
        """Tells a piece from a box that fits by chance into a logo or a label."""
        if found.quality < LIKELY and not _lies_against_another(card, found, fits):
            return False
        if outlines.is_line(card, found.shape) and found.exposed < SURE:
            return False
        if outlines.is_part_of_a_line(card, found.shape):
            return False
        if evidence.measure_crispness(found.probe, found.pose[None])[0] < _LEAST_CRISPNESS:
            return False
        if not found.template.items and found.quality < SURE and found.exposed < _EXPOSED / 2:
            return False
        if found.exposed > _EXPOSED and (found.quality > SURE or found.template.items):
            return True
        return card.has_paint(found.shape, *paints)

    pieces = [
        fit
        for fit in filter(is_believable, fits)
        if all(box.measure_overlap(fit) < 0.5 for box in boxes)
    ]
    halves = {box: split_into_two(box, templates) for box in boxes}
    for half in (half for pair in halves.values() for half in pair):
        if all(half.measure_overlap(piece) < 0.2 for piece in pieces):
            pieces.append(half)
    learnt = learn_rectangles(evidence, (box for box in boxes if not halves[box]), templates)
    with stage(0.7, 0.85, "Fitting other shapes"):
        candidates = _list_candidates(evidence, learnt, pieces)
        pieces += choose_fits(evidence, candidates, pieces, is_believable)
    pieces = _without_slices(card, pieces)
    pieces = [piece if piece.quality > SURE else piece.but(doubt=_UNCLEAR) for piece in pieces]
    with stage(0.85, 1, "Tracing what is left"):
        return Finds(pieces + _trace_the_rest(evidence, pieces), templates + learnt)


def _lies_on_its_twin(card: StraightCard, found: Found) -> bool:
    """Tells whether a fit takes in parts of two twins that touch at the middle of a symmetric card."""
    return (
        0.2 < found.measure_overlap(reflect(found, "turn", card.table)) < 0.8
        and card.is_alike_turned
    )


def _list_own_paints(card: StraightCard, fit: Found) -> list[Field]:
    """Returns a piece's main paint, and that of its features if its set has them, as they may hide a small one."""
    most = 1 + any(item.features for item in fit.template.items)
    colours = card.colours[card.pixels_in(fit.shape)]
    return [paint for paint, _ in list_paints(colours, 2.5, 0.05, most)]


def _rim_around(card: StraightCard, found: Found) -> Shape:
    """Returns a line just outside a piece, which runs through whatever lies against it."""
    return found.shape.buffer(3 * card.pixel, join_style="mitre").boundary


def _lies_against_another(card: StraightCard, found: Found, fits: Sequence[Found]) -> bool:
    """Tells whether the part of a border that does not show is against a piece like it."""
    others = [fit.shape for fit in fits if fit is not found and fit.template is found.template]
    rim = _rim_around(card, found)
    shared = rim.intersection(shapely.union_all(others)).length / rim.length
    return found.quality > POSSIBLE and found.exposed + shared > LIKELY and shared > 0.2


def _list_other_boxes(
    evidence: Evidence, sure: Sequence[Found], fits: Sequence[Found]
) -> list[Found]:
    """Returns the plain rectangles, away from the `sure` fits, that the set's `fits` do not make up."""
    card = evidence.card
    free = outlines.find_free_terrain(card, sure)
    patches = outlines.list_patches(card, free)
    patches = [patch for patch in patches if card.paint_at(patch)[1] > _ONE_PAINT]
    boxes = (
        measure_rectangle(evidence, patch)
        for patch in patches + outlines.list_painted_patches(card, free)
        if not outlines.is_icon_sized(card, patch)
    )
    fitted = shapely.union_all([fit.shape for fit in fits])
    return [
        box
        for box in boxes
        if box
        and box.exposed > _EXPOSED
        and outlines.has_body(evidence, box)
        and box.shape.intersection(fitted).area < _MADE_UP * box.shape.area
    ]


def _without_slices(card: StraightCard, fits: Sequence[Found]) -> list[Found]:
    """Returns the fits, less those that are only a part of a hill, a wood or some other free outline."""
    free = outlines.find_free_terrain(card, fits)
    patches = find_patches(free, card.pixel)
    sure = sum(fit.shape.area for fit in fits if fit.quality > SURE)
    is_mostly_free = sure < sum(patch.area for patch in patches)

    def is_slice(fit: Found) -> bool:
        if is_mostly_free and fit.quality < SURE:
            return True
        rim = _rim_around(card, fit)
        beside = [patch for patch in patches if patch.intersects(rim)]
        if fit.quality > SURE:
            paint = card.paint_at(fit.shape)[0]
            beside = [patch for patch in beside if card.has_paint(patch, paint)]
        is_much = sum(patch.area for patch in beside) > 1.2 * fit.shape.area
        return (
            is_much and sum(rim.intersection(patch).length for patch in beside) > 0.25 * rim.length
        )

    return [fit for fit in fits if not is_slice(fit)]


def _list_candidates(
    evidence: Evidence, templates: Sequence[Template], taken: Sequence[Found]
) -> list[Found]:
    spots = list_spots(evidence, taken)
    return [
        found
        for template in counted(templates)
        for found in list_candidates(evidence, template, spots, POSSIBLE)
    ]


def _trace_the_rest(evidence: Evidence, fitted: Sequence[Found]) -> list[Found]:
    """Returns the free outlines among the terrain that is left.

    Where templates explain most of a card, what clings to them or is round is taken for its artwork.
    """
    card = evidence.card
    patches = counted(outlines.list_patches(card, outlines.find_free_terrain(card, fitted)))
    parts = (part for patch in patches for part in outlines.split_by_tint(card, patch))
    traced = [_as_rectangle(evidence, part) or outlines.trace_outline(card, part) for part in parts]
    traced = [found for found in traced if outlines.has_body(evidence, found)]
    plain = [found for found in traced if outlines.is_plain(card, found.shape)]
    ground = shapely.union_all([piece.shape for piece in fitted])
    is_mostly_fitted = ground.area > _MOSTLY * (
        ground.area + sum(found.shape.area for found in plain)
    )
    paints = [
        card.paint_at(piece.shape)[0]
        for piece in (fitted if is_mostly_fitted else [*fitted, *plain])
    ]

    def judge(found: Found) -> Found | None:
        """Returns an outline with any doubt about it, or `None` if it is artwork."""
        is_round, is_plain = outlines.is_round(found.shape), found in plain
        if is_round and card.paint_at(found.shape)[1] < _UNMARKED:
            return None
        if is_plain and not is_mostly_fitted:
            return found.but(doubt=_MAY_BE_A_MARKER) if is_round else found
        if ground.dwithin(found.shape, 4 * card.pixel):
            is_terrain = is_plain and _has_main_paint(card, found, paints)
        elif is_round:
            is_terrain = False
        else:
            is_terrain = is_plain or not is_mostly_fitted or card.has_paint(found.shape, *paints)
        return found.but(doubt=_NOT_IN_SET if is_plain else _UNCLEAR) if is_terrain else None

    return [found for found in map(judge, traced) if found]


def _as_rectangle(evidence: Evidence, patch: shapely.Polygon) -> Found | None:
    """Returns a patch as a rectangle whose sides are whole quarter inches, if it is one."""
    if not (box := measure_rectangle(evidence, patch)) or box.shape.area < 0.85 * patch.area:
        return None
    return box.but(template=learn_rectangles(evidence, [box], [])[0])


def _has_main_paint(card: StraightCard, found: Found, paints: Sequence[Field]) -> bool:
    own = card.paint_at(found.shape)[0]
    return any(is_like(own, paint, 1) for paint in paints)


def find_piece_at(evidence: Evidence, finds: Finds, spot: Point) -> Found | None:
    """Returns the piece that covers a spot where none was found, or `None` if nothing lies there."""
    if twin := find_twin_at(evidence, finds.pieces, spot):
        return twin
    card, point = evidence.card, shapely.Point(spot)
    free = outlines.find_free_terrain(card, finds.pieces)
    patch = next(
        (patch for patch in outlines.list_patches(card, free) if patch.covers(point)), None
    )
    if not patch:
        return None
    patch = next(
        (part for part in outlines.split_by_tint(card, patch) if part.covers(point)), patch
    )
    spots = list_spots(evidence, finds.pieces)
    spots = spots[shapely.contains_xy(patch, *spots.T)]
    candidates = [
        found
        for template in finds.templates
        for found in list_candidates(evidence, template, spots, _POINTED_OUT)
        if found.shape.covers(point)
    ]
    fits = choose_fits(
        evidence, candidates, finds.pieces, lambda found: found.quality > _POINTED_OUT
    )
    box = _as_rectangle(evidence, patch)
    if (
        fits
        and fits[0].quality > SURE
        and not (box and fits[0].shape.area < _MADE_UP * box.shape.area)
    ):
        return fits[0]
    if box:
        return box
    # Among free outlines, a poor fit is likelier to be a box that lies by chance in a wood.
    is_of_templates = 2 * sum(piece.template.is_exact for piece in finds.pieces) >= len(
        finds.pieces
    )
    if is_of_templates and fits and fits[0].shape.intersection(patch).area > _MOSTLY * patch.area:
        return fits[0].but(doubt=_UNCLEAR)
    traced = outlines.trace_outline(card, patch)
    if not outlines.is_plain(card, traced.shape):
        return traced.but(doubt=_UNCLEAR)
    return traced.but(doubt=_NOT_IN_SET) if finds.pieces and is_of_templates else traced
