"""The lines of fire that are still open, roughly: enough to tell where a screen would do most."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.analysis.sight.blocking import Mask
from terrain_editor.model import Layout, Piece, Table, Zone
from terrain_editor.model.base.geometry import Array
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.rulesets.tournament.settings import DENSITY, SUITS

_LINES = 800  # Of each sort.
_INTO_THE_MIDDLE = {"shooting": -1.0, "both": 0.3, "melee": 2.0}


@dataclass(frozen=True)
class Lanes:
    lines: Array
    worth: Array
    """What cutting each is worth. A board for shooting keeps those from a zone into the middle."""

    @classmethod
    def open_on(cls, layout: Layout) -> "Lanes":
        lines = _lines(layout.table, layout.zones)
        is_open = np.ones(len(lines), bool)
        for piece in layout.terrain:
            is_open &= ~_cut_by(piece, layout.table, layout.zones)
        anywhere = min(1, DENSITY.of(layout) / 25 - 1)
        sorts = np.repeat([anywhere, 0.7, _INTO_THE_MIDDLE[SUITS.of(layout)]], _LINES)
        return cls(lines[is_open], sorts[is_open] / max(1, is_open.sum()))

    def worth_of(self, boxes: Array) -> Array:
        """For each place of a lot, given as the four corners of each of its pieces."""
        return np.asarray(_crosses(boxes, self.lines).any(axis=1) @ self.worth)


def box_of(piece: Piece) -> Array:
    return shapely.get_coordinates(piece.footprint.minimum_rotated_rectangle)[:4]


@lru_cache(maxsize=8)
def _lines(table: Table, zones: tuple[Zone, ...]) -> Array:
    """From anywhere to anywhere, from zone to zone, and from a zone into the ground between."""
    draw = np.random.default_rng(0)
    points = draw.uniform(0, (table.width, table.depth), (4 * _LINES, 2))
    first, second = (
        np.asarray(shapely.intersects_xy(Layout(zones=zones).zone_of(player), *points.T))
        for player in PLAYERS
    )
    anywhere, either = np.ones_like(first), first | second

    def ends(among: Mask) -> Array:
        return draw.choice(points[among] if among.any() else points, _LINES)

    sorts: tuple[tuple[Mask, Mask], ...] = (
        (anywhere, anywhere),
        (first, second),
        (either, ~either),
    )
    return np.concatenate([np.stack([ends(start), ends(end)], axis=1) for start, end in sorts])


@lru_cache(maxsize=256)
def _cut_by(piece: Piece, table: Table, zones: tuple[Zone, ...]) -> Mask:
    """An area is seen into and out of."""
    lines = _lines(table, zones)
    cut = _crosses(box_of(piece), lines)
    cut[cut] = ~shapely.intersects_xy(piece.footprint, *lines[cut].T).any(axis=0)
    return cut


def _crosses(boxes: Array, lines: Array) -> Mask:
    """A line through a rectangle crosses one of its diagonals."""
    boxes, lines = boxes.astype(np.float32), lines.astype(np.float32)
    (x, y), (dx, dy) = lines[:, 0].T, (lines[:, 1] - lines[:, 0]).T
    ax, ay, bx, by = (boxes[..., at : at + 2, axis, None] for at in (0, 2) for axis in (0, 1))
    ex, ey, ox, oy = bx - ax, by - ay, x - ax, y - ay
    start = ex * oy - ey * ox
    skew = ex * dy - ey * dx
    first = dx * oy - dy * ox
    return np.asarray(((start * (start + skew) < 0) & (first * (first + skew) < 0)).any(axis=-2))
