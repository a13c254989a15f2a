"""Which part of the table the canvas shows."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from terrain_editor.model import Point, Table, Value

_CLOSEST, _FARTHEST = 160.0, 0.5  # Pixels to the inch.


class Viewport(Value, frozen=True):
    """A zoom and a pan, which convert between inches on the table and pixels on the canvas."""

    scale: float = 10
    """Pixels to the inch."""
    left: float = 0
    top: float = 0
    """With `left`, the pixel of the table's north-west corner."""

    @staticmethod
    def fitting(table: Table, area: QRectF) -> "Viewport":
        """Returns the viewport that shows the whole table as large as it can be, in the middle of `area`."""
        scale = max(_FARTHEST, min(area.width() / table.width, area.height() / table.depth))
        corner = area.center() - QPointF(*table.centre) * scale
        return Viewport(scale, round(corner.x()), round(corner.y()))

    @property
    def pixel(self) -> float:
        """Returns the size of a pixel, in inches."""
        return 1 / self.scale

    @property
    def transform(self) -> QTransform:
        """Returns the transform from inches on the table to pixels."""
        return QTransform(self.scale, 0, 0, self.scale, self.left, self.top)

    def to_screen(self, point: Point) -> QPointF:
        return QPointF(self.left + point[0] * self.scale, self.top + point[1] * self.scale)

    def to_table(self, position: QPointF) -> Point:
        return (position.x() - self.left) / self.scale, (position.y() - self.top) / self.scale

    def panned(self, by: QPointF) -> "Viewport":
        """Returns the viewport with the table moved by so many pixels."""
        return Viewport(self.scale, self.left + by.x(), self.top + by.y())

    def zoomed(self, factor: float, about: QPointF) -> "Viewport":
        """Returns the viewport magnified by `factor`, within limits. The pixel `about` stays put."""
        scale = min(max(self.scale * factor, _FARTHEST), _CLOSEST)
        x, y = self.to_table(about)
        return Viewport(scale, about.x() - x * scale, about.y() - y * scale)

    def with_table_in_sight(self, table: Table, area: QRectF) -> "Viewport":
        """Returns the viewport, panned just enough that some of the table stays in `area`."""
        left = min(max(self.left, area.left() + 40 - table.width * self.scale), area.right() - 40)
        top = min(max(self.top, area.top() + 40 - table.depth * self.scale), area.bottom() - 40)
        return Viewport(self.scale, left, top)
