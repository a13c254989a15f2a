"""Knows a card of a published layout by its footprints, and takes what its letters say from the data.

The footprints stay where the card has them, since the data was measured from pictures too.
"""

import math
from collections.abc import Iterable

import numpy as np
import shapely

from terrain_editor.cards.reading import CardReading
from terrain_editor.editing.symmetry import symmetric_image_of
from terrain_editor.files.exchange.warhammer_40k.published import find_published_layout
from terrain_editor.model import Layout, Part, Piece, Point
from terrain_editor.model.base.geometry import centre_of, ends_of
from terrain_editor.model.pieces.areas import TOUCHING


def recognise_layout(reading: CardReading, bare: Layout) -> Layout | None:
    """Returns the published layout that a card shows with the game's own set, if there is one."""
    if bare.stock is not None or not reading.is_of_the_set:
        return None
    return find_published_layout(bare, [piece.at for piece in reading.pieces])


def with_published_features(board: Layout, published: Layout) -> Layout:
    """Returns a traced board with the published layout's features on its areas, and its joined areas.

    Under that layout's own mission it has its objectives too.
    """
    has_same_mission = board.deployment == published.deployment
    models = {piece.id: _find_nearest(piece, published) for piece in board.terrain}
    done: dict[str, Piece] = {}
    for traced in board.terrain:
        model = models[traced.id]
        joined = (
            other
            for other in board.terrain
            if other is not traced and "" != models[other.id].parts[0].area == model.parts[0].area
        )
        piece = _close_gap(traced, joined)
        if twin := done.get(piece.twin):
            features = symmetric_image_of(twin, board.symmetry, board.table).table_parts[1:]
        else:
            features = _stand_features_on(piece, model)
        floor = piece.parts[0].but(area=model.parts[0].area, nominal=model.parts[0].nominal)
        if has_same_mission:
            floor = floor.but(objective=model.parts[0].objective)
        parts = (floor, *(feature.map_points(piece.from_table) for feature in features))
        done[piece.id] = piece.with_parts(parts).but(name=model.name, notes=model.notes)
    title = f"{published.title}, from its card"
    return board.with_pieces(done.values()).but(title=title, credit=published.credit)


def _middle(piece: Piece) -> Point:
    return centre_of(piece.table_parts[0].shape)


def _find_nearest(piece: Piece, published: Layout) -> Piece:
    return min(published.terrain, key=lambda other: math.dist(_middle(other), _middle(piece)))


def _close_gap(piece: Piece, joined: Iterable[Piece]) -> Piece:
    """Moves a piece half way to those that are one area with it, if ragged edges have left a gap."""
    others = shapely.union_all([other.table_parts[0].shape for other in joined])
    gap = shapely.shortest_line(piece.table_parts[0].shape, others)
    if not gap or gap.length < TOUCHING:
        return piece
    start, end = ends_of(gap)
    return piece.moved(*(np.subtract(end, start) / 2).tolist())


def _stand_features_on(piece: Piece, model: Piece) -> tuple[Part, ...]:
    """Returns a published area's features on the table. They go along with the traced area, where
    that lies a little apart, if they then stand better on it.
    """
    floor = piece.table_parts[0].shape
    shifted = model.moved(*np.subtract(_middle(piece), _middle(model)).tolist())
    return max(
        (model.table_parts[1:], shifted.table_parts[1:]),
        key=lambda features: sum(floor.intersection(part.shape).area for part in features),
    )
