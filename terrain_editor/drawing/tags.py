"""Labels on a board, each in the freest room near what it names. The unit is the inch."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache, partial

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from terrain_editor.drawing.lettering import Lettering
from terrain_editor.drawing.paths import path_of, pen
from terrain_editor.drawing.pieces import lies_flat
from terrain_editor.model import Kind, Piece, Table
from terrain_editor.model.base.geometry import Array, Shape, centre_of
from terrain_editor.model.terrain import LANDSCAPE

# What a label loses by a place, where lying a label's height further off loses 1.
_OVER_SCENERY = 0.4
_OVER_TERRAIN = 1.5
_OVER_A_FITTING = 6  # It would hide a crate, a device or an objective altogether.
_OUT_OF_ITS_AREA = 4
_GAPS = (0.1, 0.5, 1, 1.7, 2.6)  # From what it names, in its own heights.
_ADRIFT = 0.75  # Any further, and it needs a line back.
_SIDES = np.array([(1, 0), (0, -1), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)])


class Stands(Enum):
    ON = auto()
    BESIDE = auto()
    WITHIN = auto()


@dataclass(frozen=True)
class Tag:
    text: str
    shape: Shape
    """What it names."""
    stands: Stands
    lettering: Lettering
    paper: QColor


def paint_tags(
    painter: QPainter, tags: Sequence[Tag], table: Table, clear_of: tuple[Piece, ...]
) -> None:
    for tag, box in placed(tags, table, clear_of):
        if tag.stands is Stands.BESIDE:
            patch = shapely.box(box.left(), box.top(), box.right(), box.bottom())
            leader = shapely.shortest_line(patch, tag.shape)
            if leader.length > _ADRIFT * box.height():
                painter.strokePath(path_of(leader), pen(tag.paper, box.height() / 10))
        tag.lettering.draw_tag(painter, box.center(), tag.text, tag.paper)


def placed(
    tags: Iterable[Tag], table: Table, clear_of: tuple[Piece, ...]
) -> list[tuple[Tag, QRectF]]:
    """Those with the least choice go first, and the others keep off them."""
    ordered = sorted(tags, key=lambda tag: tag.stands.value)
    places_for = _places_among(table, clear_of)
    taken = np.empty((len(ordered), 4))
    for count, tag in enumerate(ordered):
        size = tag.lettering.box(tag.text, QPointF())
        places = places_for(tag.shape, tag.stands, size.width(), size.height())
        taken[count] = _first_free(places, taken[:count])
    boxes = (QRectF(x, y, right - x, bottom - y) for x, y, right, bottom in taken.tolist())
    return list(zip(ordered, boxes, strict=True))


def _first_free(places: Array, taken: Array) -> Array:
    for tried in (places[:1], places):  # The best is usually free.
        meets = (tried[:, None, :2] < taken[:, 2:]) & (tried[:, None, 2:] > taken[:, :2])
        clashes = meets.all(axis=2).sum(axis=1)
        if not clashes.all():
            break
    return np.asarray(places[clashes.argmin()])


class _Ground:
    def __init__(self, table: Table, pieces: Iterable[Piece]) -> None:
        standing = [piece for piece in pieces if not lies_flat(piece)]
        self.size = np.array([table.width, table.depth])
        self._tree = shapely.STRtree([piece.footprint for piece in standing])
        self._losses = np.array([_loss(piece) for piece in standing])

    def losses(self, boxes: Array) -> Array:
        box, piece = self._tree.query(boxes, "intersects")
        return np.bincount(box, self._losses[piece], len(boxes)).astype(float)


@lru_cache(maxsize=2)
def _places_among(
    table: Table, pieces: tuple[Piece, ...]
) -> Callable[[Shape, Stands, float, float], Array]:
    """It remembers, so that a drag works out only the labels that move."""
    return lru_cache(maxsize=1024)(partial(_places, _Ground(table, pieces)))


def _loss(piece: Piece) -> float:
    if piece.kind is Kind.DECORATION:
        return _OVER_SCENERY
    return _OVER_TERRAIN if piece.kind in LANDSCAPE else _OVER_A_FITTING


def _places(ground: _Ground, shape: Shape, stands: Stands, width: float, height: float) -> Array:
    """The bounds that a label might have, best first."""
    half = np.array([width, height]) / 2
    if stands is Stands.ON:
        centre = np.array([centre_of(shape)])
        return np.hstack([centre - half, centre + half])
    centres, losses = (_beside if stands is Stands.BESIDE else _within)(shape, half)
    if ((centres > 0) & (centres < ground.size)).all(axis=1).any():
        centres = np.clip(centres, half, ground.size - half)
    places = np.hstack([centres - half, centres + half])
    boxes = shapely.box(*places.T)
    losses += ground.losses(boxes)
    if stands is Stands.WITHIN:
        losses += _OUT_OF_ITS_AREA * (~shapely.covers(shape, boxes)).astype(float)
        losses += _OUT_OF_ITS_AREA * (~shapely.contains_xy(shape, *centres.T)).astype(float)
    return places[losses.argsort(kind="stable")]


def _beside(shape: Shape, half: Array) -> tuple[Array, Array]:
    corners = np.reshape(shape.bounds, (2, 2))
    reach = np.ptp(corners, axis=0) / 2 + half
    # A point is already off its piece, so the label may reach back over it.
    gaps = np.array(_GAPS if shape.area else (-0.4, -0.15, *_GAPS))
    offsets = _SIDES * (reach + gaps[:, None, None] * 2 * half[1])
    losses = gaps[:, None] + 0.45 * _SIDES.all(axis=1)
    return corners.mean(axis=0) + offsets.reshape(-1, 2), losses.ravel()


def _within(shape: Shape, half: Array) -> tuple[Array, Array]:
    """From the top left; and one that is surely inside, for an area that the grid misses."""
    low, high = np.reshape(shape.bounds, (2, 2))
    inset = np.minimum(half + 0.6 * half[1], (high - low) / 2)
    across, down = np.linspace(low + inset, high - inset, 16).T
    grid = np.stack(np.meshgrid(across, down[::3]), axis=-1).reshape(-1, 2)
    centres = np.vstack([grid, centre_of(shape.representative_point())])
    return centres, np.zeros(len(centres))
