"""Reads the pieces of a card, and takes a user's corrections."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import shapely
from PySide6.QtGui import QImage

from terrain_editor.cards.picture.straightening import Frame, read_pixels, straighten
from terrain_editor.cards.pieces import features, tidying, twins
from terrain_editor.cards.pieces.finding import Finds, find_piece_at, find_pieces
from terrain_editor.cards.pieces.found import Found
from terrain_editor.cards.pieces.outlines import has_body
from terrain_editor.cards.pieces.walls import with_walls
from terrain_editor.cards.seeing.card import LENGTH, StraightCard
from terrain_editor.cards.seeing.evidence import Evidence
from terrain_editor.cards.seeing.filters import Field, without_specks
from terrain_editor.cards.sorts import Sort, sort_pieces
from terrain_editor.model import Items, Point, TerrainError
from terrain_editor.model.base.geometry import Shape
from terrain_editor.model.base.work import stage, tell_progress

_LEAST_GROUND = 0.3  # The share of a card that is bare table.
_LETTERING = 7  # Pixels. What is no thicker than twice this need not be explained.
_MOST_REPAINTED = 0.15  # A colour that would add more of the table to the terrain is the ground's.
_LEAST_PIECES = 4
_LITTLE_TERRAIN = 0.05  # With less of the table covered, there may be pieces in outline too.
# The share of what lies on the ground that is pieces. A doubtful one counts half.
_LEAST_EXPLAINED = 0.5
_ACCURACY = 1.5  # Pixels of the picture, or of the straightened card if those are larger.
_NO_TWIN = "it has no twin on a card that is otherwise symmetric"


@dataclass(frozen=True, eq=False)
class CardReading:
    """What has been read from a card. Each correction gives a new one."""

    frame: Frame
    evidence: Evidence
    items: Items
    """The set or the collection that was looked for."""
    finds: Finds

    @property
    def card(self) -> StraightCard:
        return self.evidence.card

    @cached_property
    def pairing(self) -> twins.Pairing:
        return twins.find_pairing(self.evidence, self.finds.pieces)

    @cached_property
    def pieces(self) -> list[Found]:
        """Gives the finds, in their order, as they go on the board: symmetric, rounded and apart."""
        card, pairing = self.card, self.pairing
        accuracy = _ACCURACY * max(card.pixel * 0.7, 1 / self.frame.pixels_per_inch)
        pieces = twins.average_twins(self.finds.pieces, pairing, card.table)
        pieces = [tidying.round_pose(piece, accuracy) for piece in pieces]
        pieces = twins.copy_to_twins(pieces, pairing, card.table)
        twin_of = dict(pairing.pairs) | {second: first for first, second in pairing.pairs}
        pieces = with_walls(card, pieces, twin_of)
        for index, piece in enumerate(pieces):
            if twin_of and index not in twin_of and not piece.is_pointed_out:
                pieces[index] = piece.but(doubt=piece.doubt or _NO_TWIN)
        if self.is_of_the_set:
            pieces = features.choose_items(card, pieces, twin_of)
        return tidying.move_apart(pieces, card.table)

    @property
    def is_of_the_set(self) -> bool:
        """Tells whether the set explains enough of the card for a fit to be more than chance."""
        pieces = self.finds.pieces
        fitted = sum(piece.shape.area for piece in pieces if piece.template.items)
        return fitted > 0.5 * sum(piece.shape.area for piece in pieces)

    @cached_property
    def sorts(self) -> list[Sort]:
        """Gives the pieces whose kind their size does not tell, grouped by their look."""
        unnamed = [
            piece
            for piece in self.pieces
            if not piece.item or len({item.kind for item in piece.template.items}) > 1
        ]
        return sort_pieces(self.card, unnamed)

    @property
    def sure_area(self) -> float:
        """Gives the square inches of the pieces that are beyond doubt."""
        return sum(piece.shape.area for piece in self.finds.pieces if not piece.doubt)

    @property
    def is_plausible(self) -> bool:
        """Tells whether the picture looks like a card: a bare table, and clear pieces on it."""
        pieces, covered = self.finds.pieces, without_specks(self.card.terrain, _LETTERING).mean()
        explained = (self.sure_area + sum(piece.shape.area for piece in pieces)) / 2
        return bool(
            1 - covered > _LEAST_GROUND
            and sum(not piece.doubt for piece in pieces) >= _LEAST_PIECES
            and (self.is_of_the_set or not _stand_in_line(pieces, self.card.pixel))
            and explained > _LEAST_EXPLAINED * covered * self.card.table.area
        )

    def find_index_at(self, spot: Point) -> int | None:
        """Returns the index of the piece that covers a spot on the table, if one does."""
        covering = (
            at for at, piece in enumerate(self.pieces) if shapely.intersects_xy(piece.shape, *spot)
        )
        return next(covering, None)

    def without(self, index: int) -> Self:
        """Returns the reading less one piece."""
        pieces = self.finds.pieces
        return self._with_pieces(pieces[:index] + pieces[index + 1 :])

    def emptied(self) -> Self:
        """Returns the reading with no pieces, for a user to point them out."""
        return self._with_pieces([])

    def with_piece_at(self, spot: Point) -> Self:
        """Returns the reading with the piece that a user points out.

        If its colour was taken for the ground's, or no piece had it yet, all of that colour are added.
        """
        card = self.card
        if card.table.clamp(spot) != spot:
            raise TerrainError("That spot is not on the table.")
        paint = self._paint_at(spot)
        for evidence in self._list_ways_to_see(spot):
            piece = find_piece_at(evidence, self.finds, spot)
            if piece and (evidence is self.evidence or has_body(evidence, piece)):
                break
        else:
            raise TerrainError("There is no piece at that spot.")
        reading = replace(self, evidence=evidence)
        pieces = [*self.finds.pieces, piece.but(is_pointed_out=True)]
        if not any(card.has_paint(other.shape, paint) for other in self.finds.pieces):
            for other in find_pieces(reading.evidence, self.items).pieces:
                is_new = all(other.measure_overlap(known) < 0.15 for known in pieces)
                if is_new and card.has_paint(other.shape, paint):
                    pieces.append(other)
        return reading._with_pieces(pieces)

    def keep_colours_at(self, spots: Sequence[Point]) -> Self:
        """Returns the reading with the pieces at these spots and all of their colours, and no others."""
        paints, reading = [self._paint_at(spot) for spot in spots], self
        for spot in spots:
            if reading.find_index_at(spot) is None:
                reading = reading.with_piece_at(spot)
        return reading._with_pieces(
            [
                piece
                for piece in reading.finds.pieces
                if piece.is_pointed_out or self.card.has_paint(piece.shape, *paints)
            ]
        )

    def _list_ways_to_see(self, spot: Point) -> Iterator[Evidence]:
        """Yields the evidence so far, and then, for a spot that was taken for ground, other readings:
        with its colour as a terrain's, and with outlines as the borders of pieces.
        """
        card = self.card
        yield self.evidence
        if not card.terrain[card.pixels_in(self._disc_at(spot))].any():
            repainted = replace(card, terrain_paints=(*card.terrain_paints, self._paint_at(spot)))
            for other in (repainted, replace(card, is_outlined=True)):
                is_new = other.terrain[card.pixels_in(self._disc_at(spot))].all()
                if is_new and (other.terrain & ~card.terrain).mean() < _MOST_REPAINTED:
                    yield Evidence(other)

    def _with_pieces(self, pieces: list[Found]) -> Self:
        return replace(self, finds=self.finds._replace(pieces=pieces))

    def _disc_at(self, spot: Point) -> Shape:
        return shapely.Point(spot).buffer(2 * self.card.pixel)

    def _paint_at(self, spot: Point) -> Field:
        return self.card.paint_at(self._disc_at(spot))[0]


def _stand_in_line(pieces: Sequence[Found], pixel: float) -> bool:
    """Tells whether nearly all are boxes with a side in line with two others', as in a chart or a table."""
    bounds = shapely.bounds([piece.shape for piece in pieces])
    is_box = np.array([piece.shape.area > 0.95 * piece.shape.envelope.area for piece in pieces])
    in_line = (np.abs(bounds[:, None] - bounds) < 2 * pixel).sum(axis=1).max(axis=1) > 2
    return bool((is_box & in_line).mean() > 0.75)


def read_card(image: QImage, frame: Frame, items: Items) -> CardReading:
    """Finds the pieces within a picture's frame, as these items wherever they fit.

    If their paints do not show them, their outlines are tried.
    """
    frame.check()
    card = StraightCard(read_pixels(straighten(image, frame, LENGTH)), frame.table)
    with stage(0, 0.85):
        painted = _read(card, frame, items)
    is_read = painted.is_plausible and painted.sure_area > _LITTLE_TERRAIN * frame.table.area
    if is_read or card.terrain.mean() > _MOST_REPAINTED:
        return painted
    with stage(0.85, 1):
        outlined = _read(replace(card, is_outlined=True), frame, items)
    is_better = outlined.is_plausible and outlined.sure_area > 1.5 * painted.sure_area
    return outlined if is_better else painted


def _read(card: StraightCard, frame: Frame, items: Items) -> CardReading:
    tell_progress(0, "Telling terrain from ground")
    evidence = Evidence(card)
    with stage(0.2, 0.95, "Looking for pieces"):
        finds = find_pieces(evidence, items)
    tell_progress(0.95, "Looking for twins")
    finds = finds._replace(pieces=twins.add_missed_twins(evidence, finds.pieces))
    return CardReading(frame, evidence, items, finds)
