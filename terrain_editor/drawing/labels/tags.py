"""Places and paints the screen's labels, each near what it names. The unit is the inch."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from functools import lru_cache, partial

import numpy as np
import shapely
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from terrain_editor.drawing.labels.label_placer import Bounds, Clutter, LabelPlacer, boxes_around
from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.drawing.paths import path_of, pen
from terrain_editor.drawing.pieces import lies_flat
from terrain_editor.model import Kind, Piece, Table, Value
from terrain_editor.model.base.geometry import Array, Shape, centre_of
from terrain_editor.model.pieces.terrain import LANDSCAPE

# What a place costs a tag that lies wholly over each of these.
_OVER_SCENERY = 0.8
_OVER_TERRAIN = 4
_OVER_A_FITTING = 200  # Even a corner of a tag could hide a crate, a device or an objective.
_OUT_OF_ITS_AREA = 6
_CELLS_ACROSS = 192  # The length of the table, in cells of clutter.
_GAPS = (0.1, 0.5, 1, 1.7, 2.6)  # From what it names, in its own heights.
_LONGEST_BARE_GAP = 0.75  # In its own heights. Any further off, a tag needs a line back.
_SIDES = np.array([(1, 0), (0, -1), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)])

_Size = tuple[float, float]


class TagPosition(Enum):
    """Where a tag goes in relation to what it names. Those with the least choice come first."""

    ON = auto()
    BESIDE = auto()
    WITHIN = auto()


class Tag(Value, frozen=True):
    """A few words on a coloured patch, which name something on the board."""

    text: str
    shape: Shape
    """What it names."""
    stands: TagPosition
    lettering: Lettering
    paper: QColor


def paint_tags(
    painter: QPainter, tags: Sequence[Tag], table: Table, clear_of: tuple[Piece, ...]
) -> None:
    """Paints the tags where they cover no other tag, and little of the pieces in `clear_of`."""
    for tag, box in place_tags(tags, table, clear_of):
        if tag.stands is TagPosition.BESIDE:
            leader, height = (
                shapely.shortest_line(shapely.box(*box), tag.shape),
                box.bottom - box.top,
            )
            if leader.length > _LONGEST_BARE_GAP * height:
                painter.strokePath(path_of(leader), pen(tag.paper, height / 10))
        tag.lettering.draw_tag(painter, QPointF(*box.centre), tag.text, tag.paper)


def place_tags(
    tags: Iterable[Tag], table: Table, clear_of: tuple[Piece, ...]
) -> list[tuple[Tag, Bounds]]:
    """Returns each tag with its box. Those with the least choice of place get theirs first."""
    rank_places, placer = _make_place_ranker(table, clear_of), LabelPlacer()
    placed = []
    for tag in sorted(tags, key=lambda tag: tag.stands.value):
        box = tag.lettering.box(tag.text, QPointF())
        places = rank_places(tag.shape, tag.stands, (box.width(), box.height()))
        placed.append((tag, placer.place_anyway(places)))
    return placed


@lru_cache(maxsize=2)
def _make_place_ranker(
    table: Table, pieces: tuple[Piece, ...]
) -> Callable[[Shape, TagPosition, _Size], Array]:
    """Returns `_rank_places` for a board with these pieces.

    It remembers its answers, so that a drag works out only the tags that move.
    """
    clutter = Clutter(Bounds(0, 0, table.width, table.depth), table.length / _CELLS_ACROSS)
    for piece in pieces:
        if piece.kind in LANDSCAPE:
            clutter.add_shape(piece.footprint, _OVER_TERRAIN)
        elif piece.kind is not Kind.DECORATION:
            clutter.add_box(Bounds(*piece.bounds), _OVER_A_FITTING)
        elif not lies_flat(piece):
            clutter.add_box(Bounds(*piece.bounds), _OVER_SCENERY)
    return lru_cache(maxsize=1024)(partial(_rank_places, table, clutter))


def _rank_places(
    table: Table, clutter: Clutter, shape: Shape, stands: TagPosition, size: _Size
) -> Array:
    """Returns the boxes that a tag of this size might have on, beside or in `shape`, best first."""
    if stands is TagPosition.ON:
        return boxes_around(np.array([centre_of(shape)]), size)
    half, far_corner = np.divide(size, 2), np.array([table.width, table.depth])
    propose = _centres_beside if stands is TagPosition.BESIDE else _centres_within
    centres, costs = propose(shape, half)
    is_on_the_table = ((centres > 0) & (centres < far_corner)).all(axis=1)
    if is_on_the_table.any():
        centres = np.clip(centres, half, far_corner - half)
    boxes = boxes_around(centres, size)
    if stands is TagPosition.WITHIN:
        costs[~shapely.covers(shape, shapely.box(*boxes.T))] += _OUT_OF_ITS_AREA
        costs[~shapely.contains_xy(shape, *centres.T)] += _OUT_OF_ITS_AREA
    return clutter.rank(boxes, costs)


def _centres_beside(shape: Shape, half: Array) -> tuple[Array, Array]:
    """Returns centres on all sides of `shape` for a tag of half-size `half`, and their costs."""
    corners = np.reshape(shape.bounds, (2, 2))
    reach = np.ptp(corners, axis=0) / 2 + half
    # A point is already off its piece, so the tag may reach back over it.
    gaps = np.array(_GAPS if shape.area else (-0.4, -0.15, *_GAPS))
    offsets = _SIDES * (reach + gaps[:, None, None] * 2 * half[1])
    costs = gaps[:, None] + 0.45 * _SIDES.all(axis=1)
    return corners.mean(axis=0) + offsets.reshape(-1, 2), costs.ravel()


def _centres_within(shape: Shape, half: Array) -> tuple[Array, Array]:
    """Returns a grid of centres over `shape` for a tag of half-size `half`, all at no cost.

    The grid starts at the top left. One more centre is surely inside, for a shape that it misses.
    """
    low, high = np.reshape(shape.bounds, (2, 2))
    inset = np.minimum(half + 0.6 * half[1], (high - low) / 2)
    across, down = np.linspace(low + inset, high - inset, 16).T
    grid = np.stack(np.meshgrid(across, down[::3]), axis=-1).reshape(-1, 2)
    centres = np.vstack([grid, centre_of(shape.representative_point())])
    return centres, np.zeros(len(centres))
