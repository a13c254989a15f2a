"""The exact region that can be seen from one point."""

import numpy as np
import shapely

from terrain_editor.analysis.sight import MODEL_HEIGHT, Blocker, blockers
from terrain_editor.model.geometry import NOTHING, Array, Shape
from terrain_editor.model.layout import Layout
from terrain_editor.model.value import Point


def seen_from(layout: Layout, eye: Point, height: float = MODEL_HEIGHT) -> Shape:
    region: Shape = layout.table.shape
    far = 4 * (layout.table.width + layout.table.depth + abs(eye[0]) + abs(eye[1]))
    at = np.array([eye], float)
    shadows = []
    for blocker in blockers(layout, height):
        if not blocker.holds(at)[0]:
            shadows.append(_shadow(blocker, at[0], far))
        elif blocker.is_solid:
            return NOTHING
        elif blocker.buries(at)[0]:
            region = region.intersection(blocker.shape)
    return region.difference(shapely.union_all(shadows))


def _shadow(blocker: Blocker, eye: Array, far: float) -> Shape:
    """What a part hides from an eye outside it: all behind the edges that face the eye."""
    rays = blocker.edges - eye
    facing = rays[rays[:, 0, 0] * rays[:, 1, 1] - rays[:, 0, 1] * rays[:, 1, 0] < -1e-12]
    ends = facing / np.linalg.norm(facing, axis=2, keepdims=True)
    middles = ends.sum(axis=1)
    middles /= np.maximum(np.linalg.norm(middles, axis=1, keepdims=True), 1e-12)
    distant = [ends[:, 1] * far, middles * far, ends[:, 0] * far]
    corners = np.stack([facing[:, 0], facing[:, 1], *distant], axis=1)
    behind = shapely.union_all(shapely.convex_hull(shapely.linestrings(corners + eye)))
    if blocker.is_solid:
        return behind
    # One sees into an obscuring part, as far as its depth.
    rim: Shape = blocker.shape
    if blocker.depth is not None:
        rim = rim.difference(rim.buffer(-blocker.depth))
    return behind.difference(rim)
