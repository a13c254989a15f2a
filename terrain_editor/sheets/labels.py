"""Finds each label a place on the map where it covers no other."""

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF

from terrain_editor.model.geometry import Array, Shape

_GOLDEN_ANGLE = 2.39996
_STEPS = np.arange(6000)
_TURNS = _STEPS * _GOLDEN_ANGLE
_SPIRAL = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)]) * np.sqrt(_STEPS)[:, None]
"""Evenly spread offsets, the nearest first."""
_NEAR = 200  # How many places are compared.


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
        nearby = _SPIRAL[:_NEAR] * (4 if within else 2)
        for spiral in (nearby, _SPIRAL * 4):
            centres = wanted + spiral
            free = centres[self._are_free(centres - half, centres + half)][:_NEAR]
            if len(free):
                boxes = shapely.box(*(free - half).T, *(free + half).T)
                merit = np.zeros(len(boxes))
                if avoid:
                    merit -= shapely.intersects(avoid, boxes)
                if within:
                    merit += 2 * shapely.covers(within, boxes)
                box = QRectF(box)
                box.moveCenter(QPointF(*free[merit.argmax()]))
                break
        self.reserve(box)
        return box

    def _are_free(self, low: Array, high: Array) -> np.ndarray[tuple[int], np.dtype[np.bool]]:
        bounds = self._bounds
        inside = (low >= (bounds.left(), bounds.top())).all(axis=1)
        inside &= (high <= (bounds.right(), bounds.bottom())).all(axis=1)
        in_reach = (self._taken[:, :2] < high.max(axis=0)).all(axis=1)
        in_reach &= (self._taken[:, 2:] > low.min(axis=0)).all(axis=1)
        left, top, right, bottom = self._taken[in_reach].T
        clash = (low[:, :1] < right) & (high[:, :1] > left)
        clash &= (low[:, 1:] < bottom) & (high[:, 1:] > top)
        return np.asarray(inside & ~clash.any(axis=1))
