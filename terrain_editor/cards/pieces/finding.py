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
from terrain_editor.cards.pieces.templates import learn_rectangles, measure_rectangle, templates_for
from terrain_editor.cards.seeing.card import Card
from terrain_editor.cards.seeing.colours import is_like
from terrain_editor.cards.seeing.evidence import Evidence
from terrain_editor.cards.seeing.filters import find_patches
from terrain_editor.model import Item, Point

_POINTED_OUT = 0.45  # The least quality of a fit at a spot that the user has clicked.
_EXPOSED = 0.55  # The share of its border along which a piece that stands clear has bare ground.
_MADE_UP = 0.88  # The share of a rectangle that pieces of the set cover, if they are what it is.
_MOSTLY = 0.6
_ONE_PAINT = 0.6
_UNCLEAR = "its border is unclear"
_NOT_IN_SET = "it is no piece of the set"
_MAY_BE_A_MARKER = "it may be a marker"


class Finds(NamedTuple):
    """The pieces on a card, and the outlines that were looked for."""

    pieces: list[Found]
    templates: list[Template]


def find_pieces(evidence: Evidence, items: Sequence[Item]) -> Finds:
    """Finds the set's pieces, then rectangles of other sizes, and then free outlines."""
    card = evidence.card
    templates = templates_for(items, outlines.list_patches(card, card.terrain))
    candidates = _list_candidates(evidence, templates, [])
    fits = choose_fits(evidence, candidates, [], lambda found: found.quality > POSSIBLE)
    sure = [fit for fit in fits if fit.quality > SURE]
    boxes = _list_other_boxes(evidence, sure, fits)
    paints = [card.paint_at(fit.shape)[0] for fit in sure + boxes if fit.exposed > _EXPOSED]

    def is_believable(found: Found) -> bool:
        """Tells a piece from a box that fits by chance into a logo or a label."""
        if found.quality < LIKELY and not _lies_against_another(card, found, fits):
            return False
        if outlines.is_line(card, found.shape) and found.exposed < SURE:
            return False
        if found.exposed > _EXPOSED and (found.quality > SURE or found.template.items):
            return True
        return card.has_paint(found.shape, *paints)

    pieces = [
        fit
        for fit in filter(is_believable, fits)
        if all(box.measure_overlap(fit) < 0.5 for box in boxes)
    ]
    learnt = learn_rectangles(evidence, boxes, templates)
    pieces += choose_fits(
        evidence, _list_candidates(evidence, learnt, pieces), pieces, is_believable
    )
    pieces = _without_slices(card, pieces)
    pieces = [piece if piece.quality > SURE else piece.but(doubt=_UNCLEAR) for piece in pieces]
    return Finds(pieces + _trace_the_rest(evidence, pieces), templates + learnt)


def _lies_against_another(card: Card, found: Found, fits: Sequence[Found]) -> bool:
    """Tells whether the part of a border that does not show is against a piece like it."""
    others = [fit.shape for fit in fits if fit is not found and fit.template is found.template]
    rim = found.shape.buffer(3 * card.pixel, join_style="mitre").exterior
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
        and not outlines.is_line(card, box.shape)
        and box.shape.intersection(fitted).area < _MADE_UP * box.shape.area
    ]


def _without_slices(card: Card, fits: Sequence[Found]) -> list[Found]:
    """Returns the fits, less those that are only a part of a hill, a wood or some other free outline."""
    free = outlines.find_free_terrain(card, fits)
    patches = find_patches(free, card.pixel)
    sure = sum(fit.shape.area for fit in fits if fit.quality > SURE)
    is_mostly_free = sure < sum(patch.area for patch in patches)

    def is_slice(fit: Found) -> bool:
        if is_mostly_free and fit.quality < SURE:
            return True
        rim = fit.shape.buffer(3 * card.pixel, join_style="mitre").exterior
        beside = [patch for patch in patches if patch.intersects(rim)]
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
        for template in templates
        for found in list_candidates(evidence, template, spots, POSSIBLE)
    ]


def _trace_the_rest(evidence: Evidence, fitted: Sequence[Found]) -> list[Found]:
    """Returns the free outlines among the terrain that is left.

    Where templates explain most of a card, what clings to them or is round is taken for its artwork.
    """
    card = evidence.card
    patches = outlines.list_patches(card, outlines.find_free_terrain(card, fitted))
    parts = (part for patch in patches for part in outlines.split_by_tint(card, patch))
    traced = [outlines.trace_outline(card, part) for part in parts]
    traced = [found for found in traced if outlines.looks_like_a_piece(evidence, found)]
    ground = shapely.union_all([piece.shape for piece in fitted])
    if ground.area < _MOSTLY * (ground.area + sum(found.shape.area for found in traced)):
        return [
            found.but(doubt=_MAY_BE_A_MARKER) if outlines.is_round(found.shape) else found
            for found in traced
        ]
    paints = [card.paint_at(piece.shape)[0] for piece in fitted]
    return [
        found.but(doubt=_NOT_IN_SET)
        for found in traced
        if any(is_like(card.paint_at(found.shape)[0], paint, 1.5) for paint in paints)
        or not (outlines.is_round(found.shape) or ground.dwithin(found.shape, 4 * card.pixel))
    ]


def find_piece_at(evidence: Evidence, finds: Finds, spot: Point) -> Found | None:
    """Returns the piece that covers a spot where none was found, or `None` if nothing lies there."""
    card, point = evidence.card, shapely.Point(spot)
    free = outlines.find_free_terrain(card, finds.pieces)
    patch = next(
        (patch for patch in outlines.list_patches(card, free) if patch.covers(point)), None
    )
    if not patch:
        return None
    patch = min(outlines.split_by_tint(card, patch), key=point.distance)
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
    if fits and fits[0].quality > SURE:
        return fits[0]
    if box := measure_rectangle(evidence, patch):
        return box
    if fits and fits[0].shape.intersection(patch).area > _MOSTLY * patch.area:
        return fits[0].but(doubt=_UNCLEAR)
    return outlines.trace_outline(card, patch)
