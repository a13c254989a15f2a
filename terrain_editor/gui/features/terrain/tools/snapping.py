"""Where dragged pieces come to rest: on a centre line, by another piece's edge, or on the grid."""

from collections.abc import Sequence

import numpy as np
import shapely

from terrain_editor.model import Layout, Piece, Point

_PULL = 5  # Pixels.
_NEARLY_LEVEL = 6  # Inches.


class Snapper:
    """Adjusts the offset of a drag so that the `moving` pieces line up with something."""

    def __init__(self, layout: Layout, moving: Sequence[Piece]) -> None:
        """Records the bounds of the moving pieces and of the rest, and the point that snaps to the grid."""
        self._layout = layout
        ids = {piece_id for piece in moving for piece_id in (piece.id, piece.twin)}
        self._bounds = shapely.total_bounds([piece.footprint for piece in moving]).reshape(2, 2)
        others = [piece.bounds for piece in layout.terrain if piece.id not in ids]
        self._others = np.reshape(others, (-1, 2, 2))
        # The grid takes what a tape would be held to: a built piece's corner, another's centre.
        leader = moving[0]
        is_built = len(leader.parts[0].outline) <= 8
        self._anchor = np.array(leader.bounds[:2] if is_built else leader.centre)
        self._centre = np.array(leader.centre) if len(moving) == 1 else self._bounds.mean(axis=0)
        self.guides: list[tuple[Point, Point]] = []
        """The lines that the last offset snapped to."""

    def snap(self, offset: Point, pixel: float, free: Sequence[bool] = (True, True)) -> Point:
        """Returns the offset after snapping, and sets `guides`. Along an axis that is not `free`, it is 0."""
        self.guides = []
        across = self._snap_axis(0, offset, _PULL * pixel) if free[0] else 0
        down = self._snap_axis(1, offset, _PULL * pixel) if free[1] else 0
        return across, down

    def _snap_axis(self, axis: int, offset: Point, pull: float) -> float:
        """Returns the offset along one axis, snapped to a line within `pull` inches or else to the
        tape's marks.
        """
        table = self._layout.table
        side = (table.width, table.depth)[axis]
        here = self._bounds + offset
        # Only pieces level with the moving ones, or nearly, offer their edges.
        low, high = here[:, 1 - axis]
        level = self._others[:, 0, 1 - axis] < high + _NEARLY_LEVEL
        level &= self._others[:, 1, 1 - axis] > low - _NEARLY_LEVEL
        edges = np.append(self._others[level, :, axis], (0, side, side / 2))
        # Either side of the selection may meet any edge; its centre only the table's.
        lines = np.append(np.tile(edges, 2), side / 2)
        own = np.append(np.repeat(here[:, axis], len(edges)), self._centre[axis] + offset[axis])
        misses = lines - own
        best = int(np.abs(misses).argmin())
        if abs(misses[best]) > pull:
            anchor = self._anchor[axis]
            return float(self._layout.units.round_to_tape(anchor + offset[axis]) - anchor)
        at = float(lines[best])
        self.guides.append(((0, at), (table.width, at)) if axis else ((at, 0), (at, table.depth)))
        return float(offset[axis] + misses[best])
