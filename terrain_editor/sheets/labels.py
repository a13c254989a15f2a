"""Finds each label a place on the map where it covers no other."""

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF

from terrain_editor.model.geometry import Array, Shape

_GOLDEN_ANGLE = 2.39996
_STEPS = np.arange(6000)
_SPIRAL = (
    np.column_stack([np.cos(_STEPS * _GOLDEN_ANGLE), np.sin(_STEPS * _GOLDEN_ANGLE)])
    * np.sqrt(_STEPS)[:, None]
)
_NEAR = 200


class LabelSpace:
    def __init__(self, bounds: QRectF) -> None:
        self._bounds = bounds
        self._taken = np.empty((0, 4))

    def reserve(self, box: QRectF) -> None:
        self._taken = np.vstack([self._taken, (box.left(), box.top(), box.right(), box.bottom())])

    def place(self, box: QRectF, avoid: Shape | None = None, within: Shape | None = None) -> QRectF:
        """The free box nearest to `box`; if one is near, off `avoid` and `within`."""
        half = np.array([box.width(), box.height()]) / 2
        wanted = (box.center().x(), box.center().y())
        for spiral in (_SPIRAL[:_NEAR] * (4 if within else 2), _SPIRAL * 4):
            centres = wanted + spiral
            free = centres[self._are_free(centres - half, centres + half)]
            if len(free):
                boxes = shapely.box(*(free[:_NEAR] - half).T, *(free[:_NEAR] + half).T)
                merit = np.zeros(len(boxes))
                merit -= shapely.intersects(avoid, boxes) if avoid else 0
                merit += 2 * shapely.covers(within, boxes) if within else 0
                box = QRectF(box)
                box.moveCenter(QPointF(*free[merit.argmax()]))
                break
        self.reserve(box)
        return box

    def _are_free(self, low: Array, high: Array) -> np.ndarray[tuple[int], np.dtype[np.bool]]:
        bounds, taken = self._bounds, self._taken
        taken = taken[
            (taken[:, :2] < high.max(axis=0)).all(1) & (taken[:, 2:] > low.min(axis=0)).all(1)
        ]
        inside = (low >= (bounds.left(), bounds.top())).all(1) & (
            high <= (bounds.right(), bounds.bottom())
        ).all(1)
        clash = (low[:, :1] < taken[:, 2]) & (high[:, :1] > taken[:, 0])
        clash &= (low[:, 1:] < taken[:, 3]) & (high[:, 1:] > taken[:, 1])
        return np.asarray(inside & ~clash.any(axis=1))
