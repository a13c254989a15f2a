"""Uses a card's symmetry: each of two twins steadies the other, and shows where a missed one lies."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.cards.pieces.fitting import LIKELY, settle
from terrain_editor.cards.pieces.found import Found
from terrain_editor.cards.seeing.card import StraightCard
from terrain_editor.cards.seeing.colours import is_like
from terrain_editor.cards.seeing.evidence import Evidence
from terrain_editor.cards.seeing.filters import Field
from terrain_editor.model import Point, Symmetry, Table

_SYMMETRIES: dict[Symmetry, tuple[int, int]] = {
    "turn": (-1, -1),
    "north-south": (1, -1),
    "west-east": (-1, 1),
}
_MOST_PAIRED = 0.7  # The share of the terrain that has twins on a symmetric card.
_ERROR = 8  # Pixels by which the errors of reading may part two exact outlines.
_LEAST_QUALITY = 0.55  # Of a fit that only its twin suggests.
_ONLY_BY_TWIN = "only its twin shows that it is there"


class Pairing(NamedTuple):
    """A card's symmetry, and which of its pieces are twins under it."""

    symmetry: Symmetry
    pairs: list[tuple[int, int]]
    """A piece at the middle of the table is its own twin."""


def reflect(found: Found, symmetry: Symmetry, table: Table) -> Found:
    """Returns a piece turned or mirrored to where its twin would lie."""
    signs = _SYMMETRIES[symmetry]
    x, y = (np.subtract(found.at, table.centre) * signs + table.centre).tolist()
    is_turn = symmetry == "turn"
    angle = (found.angle if is_turn else -found.angle) + (180 if signs[1] < 0 else 0)
    return found.but(at=(x, y), angle=angle % 360, is_mirrored=found.is_mirrored == is_turn)


def find_pairing(evidence: Evidence, pieces: Sequence[Found]) -> Pairing:
    """Returns the symmetry that most of the terrain has, if there is one."""
    pairings = [Pairing(name, _pair_up(evidence, pieces, name)) for name in _SYMMETRIES]

    def paired_area(pairing: Pairing) -> float:
        return sum(pieces[index].shape.area for pair in pairing.pairs for index in set(pair))

    best = max(pairings, key=paired_area)
    is_symmetric = paired_area(best) > _MOST_PAIRED * sum(piece.shape.area for piece in pieces)
    return best if is_symmetric else Pairing("none", [])


def _pair_up(
    evidence: Evidence, pieces: Sequence[Found], symmetry: Symmetry
) -> list[tuple[int, int]]:
    pairs, free = [], list(range(len(pieces)))
    while free:
        image = reflect(pieces[first := free[0]], symmetry, evidence.card.table)
        near = (
            other for other in free if shapely.contains_xy(image.shape.envelope, *pieces[other].at)
        )
        second = next(
            (other for other in near if _are_twins(evidence, image, pieces[first], pieces[other])),
            None,
        )
        if second is not None:
            pairs.append((first, second))
        free = [index for index in free if index not in (first, second)]
    return pairs


def _are_twins(evidence: Evidence, image: Found, first: Found, second: Found) -> bool:
    """Tells whether `second` is like `first`, and lies where the `image` of that does."""
    card = evidence.card
    distance = image.shape.hausdorff_distance(second.shape) / card.pixel
    if first.template.is_exact or second.template.is_exact:
        error = _ERROR * (2 if first.doubt or second.doubt else 1)
        return first.template is second.template and distance < error
    paints = card.paint_at(first.shape)[0], card.paint_at(second.shape)[0]
    return distance < _ERROR and bool(is_like(*paints, 2.5))


def add_missed_twins(evidence: Evidence, pieces: Sequence[Found]) -> list[Found]:
    """Returns the pieces, and the twin of any that lacks one, where the card has terrain for it.

    A doubtful piece with no sign of a twin is taken for a stain or a label, and left out.
    """
    symmetry, pairs = find_pairing(evidence, pieces)
    paired = {index for pair in pairs for index in pair}
    found = list(pieces)
    paints = [evidence.card.paint_at(pieces[first].shape)[0] for first, _ in pairs]
    single = [piece for index, piece in enumerate(pieces) if pairs and index not in paired]
    for piece in sorted(single, key=lambda piece: -piece.shape.area * piece.quality**3):
        if piece in found and _is_stain(evidence.card, piece, paints):
            found.remove(piece)
        elif piece in found and piece.template.is_exact:
            twin = settle(evidence, reflect(piece, symmetry, evidence.card.table))
            beneath = [other for other in found if other.measure_overlap(twin) > 0.2]
            # A scrap of an outline, or a fit that is no better, gives way to the twin.
            is_free = all(
                other in single
                and other is not piece
                and (other.doubt or other.quality < twin.quality + 0.05)
                for other in beneath
            )
            if is_free and twin.quality > (LIKELY if piece.doubt else _LEAST_QUALITY):
                found = [other for other in found if other not in beneath]
                found.append(twin if twin.quality > LIKELY else twin.but(doubt=_ONLY_BY_TWIN))
            elif piece.doubt and twin.quality < _LEAST_QUALITY:
                found.remove(piece)
    return found


def find_twin_at(evidence: Evidence, pieces: Sequence[Found], spot: Point) -> Found | None:
    """Returns the missing twin of one of the pieces, if that would cover a spot and the card bears it out."""
    symmetry, pairs = find_pairing(evidence, pieces)
    for piece in pieces if pairs else ():
        image = reflect(piece, symmetry, evidence.card.table)
        if piece.template.is_exact and shapely.contains_xy(image.shape, *spot):
            twin = settle(evidence, image)
            if twin.quality > LIKELY and all(twin.measure_overlap(other) < 0.2 for other in pieces):
                return twin
    return None


def _is_stain(card: StraightCard, single: Found, paints: Sequence[Field]) -> bool:
    """Tells whether something with no twin is a doubtful outline, or grime of its own colour at the edge."""
    if single.doubt and not single.template.is_exact:
        return True
    is_at_edge = card.table.shape.exterior.dwithin(single.shape, 3 * card.pixel)
    return is_at_edge and not card.has_paint(single.shape, *paints)


def average_twins(pieces: Sequence[Found], pairing: Pairing, table: Table) -> list[Found]:
    """Returns the pieces with each pair made exactly symmetric, half way between its two readings."""
    averaged = list(pieces)
    for first, second in pairing.pairs:
        piece, image = pieces[first], reflect(pieces[second], pairing.symmetry, table)
        shift = np.append(np.subtract(image.at, piece.at), 0)
        if piece.template.is_exact:
            turns = [
                (alike.angle - piece.angle + 180) % 360 - 180
                for alike in image.list_alike()
                if alike.is_mirrored == piece.is_mirrored
            ]
            shift[2] = turn if abs(turn := min(turns, key=abs, default=0)) < 15 else 0
        doubt = piece.doubt and image.doubt
        averaged[first] = piece.posed(piece.pose + shift / 2).but(doubt=doubt)
    return copy_to_twins(averaged, pairing, table)


def copy_to_twins(pieces: Sequence[Found], pairing: Pairing, table: Table) -> list[Found]:
    """Returns the pieces with the second of each pair replaced by the image of the first."""
    copied = list(pieces)
    for first, second in pairing.pairs:
        if first != second:
            copied[second] = reflect(pieces[first], pairing.symmetry, table)
    return copied
