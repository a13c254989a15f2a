"""Where dragged pieces come to rest: on a centre line, by another piece's edge, or on the grid."""

from collections.abc import Sequence

import numpy as np
import shapely

from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.value import Point

_PULL = 5  # Pixels.


class Snapper:
    def __init__(self, layout: Layout, moving: Sequence[Piece]) -> None:
        self._layout = layout
        ids = {each for piece in moving for each in (piece.id, piece.twin)}
        self._bounds = shapely.total_bounds([piece.footprint for piece in moving]).reshape(2, 2)
        self._others = np.reshape(
            [piece.bounds for piece in layout.terrain if piece.id not in ids], (-1, 2, 2)
        )
        # The grid takes what a tape would be held to: a built piece's corner, another's centre.
        is_built = len(moving[0].parts[0].outline) <= 8
        self._anchor = (
            np.reshape(moving[0].bounds, (2, 2))[0] if is_built else np.array(moving[0].centre)
        )
        self._centre = np.array(moving[0].centre) if len(moving) == 1 else self._bounds.mean(axis=0)
        self.guides: list[tuple[Point, Point]] = []
        """The lines that the last offset snapped to."""

    def snap(self, offset: Point, pixel: float, free: Sequence[bool] = (True, True)) -> Point:
        self.guides = []
        across, down = (
            self._along(axis, offset, _PULL * pixel) if free[axis] else 0 for axis in (0, 1)
        )
        return across, down

    def _along(self, axis: int, offset: Point, pull: float) -> float:
        table = self._layout.table
        side, here = (table.width, table.depth)[axis], self._bounds + offset
        # Only pieces level with the moving ones, or nearly, offer their edges.
        level = (self._others[:, 0, 1 - axis] < here[1, 1 - axis] + 6) & (
            self._others[:, 1, 1 - axis] > here[0, 1 - axis] - 6
        )
        edges = np.append(self._others[level, :, axis], (0, side, side / 2))
        lines = np.append(np.tile(edges, 2), side / 2)
        misses = lines - np.append(
            np.repeat(here[:, axis], len(edges)), self._centre[axis] + offset[axis]
        )
        best = int(np.abs(misses).argmin())
        if abs(misses[best]) > pull:
            return float(
                self._layout.units.on_tape(self._anchor[axis] + offset[axis]) - self._anchor[axis]
            )
        at = float(lines[best])
        self.guides.append(((0, at), (table.width, at)) if axis else ((at, 0), (at, table.depth)))
        return float(offset[axis] + misses[best])
