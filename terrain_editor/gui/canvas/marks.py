"""What is drawn over the board on screen alone: findings, the selection, handles and tags."""

import math
from collections.abc import Sequence

import shapely
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath

from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.drawing.paths import path_of, pen, polylines, with_opacity
from terrain_editor.drawing.sketch import disc
from terrain_editor.gui.base.appearance import ERROR, GOOD, INK, SELECTION, icon
from terrain_editor.gui.canvas.viewport import Viewport
from terrain_editor.model import Point, Value
from terrain_editor.model.base.geometry import Shape
from terrain_editor.rules.checks.blame import Breach
from terrain_editor.rules.checks.findings import Finding

_TAG = Lettering(12, bold=True, colour="#ffffff")
_ADVICE = "#ffb300"


class MarkPainter(Value, frozen=True):
    """Paints marks over the board. It takes places on the table in inches, and sizes in pixels."""

    painter: QPainter
    view: Viewport
    area: QRectF

    def path(self, shape: Shape) -> QPainterPath:
        """Returns a shape on the table as a path in pixels."""
        return self.view.transform.map(path_of(shape))

    def paint_translucent_fill(self, shape: Shape, colour: str, opacity: float) -> None:
        """Fills a shape with a translucent colour."""
        if shape.area:
            self.painter.fillPath(self.path(shape), with_opacity(colour, opacity))

    def paint_outline(self, shape: Shape, colour: str = SELECTION, width: float = 2) -> None:
        """Paints a shape's outline, with a white halo."""
        self._stroke_with_halo(self.path(shape), colour, width)

    def paint_line(
        self, *points: Point, colour: str = SELECTION, width: float = 1.3, dashed: bool = False
    ) -> None:
        """Paints a line through the points, with a white halo."""
        self._stroke_with_halo(
            self.view.transform.map(polylines([points])), colour, width, (5, 4) if dashed else ()
        )

    def paint_findings(self, findings: Sequence[Finding], breaches: Sequence[Breach]) -> None:
        """Marks each piece's trouble once, an error before advice, and that of the whole board."""
        for finding in findings:
            if not (finding.pieces or finding.agreed):
                self._paint_hatching(finding.shape, _ADVICE, 0.2)
                self.paint_outline(finding.shape, _ADVICE)
        for breach in {breach.piece.id: breach for breach in reversed(breaches)}.values():
            self._paint_breach(breach)

    def _paint_breach(self, breach: Breach) -> None:
        """Rings a piece that is in error, and hatches just where the trouble is, or lightly all of it."""
        colour, whole, spot = (
            ERROR if breach.is_error else _ADVICE,
            breach.piece.footprint,
            breach.shape,
        )
        self._paint_hatching(spot, colour, 0.5 if breach.is_error and spot is not whole else 0.2)
        if spot is not whole:
            self.painter.strokePath(self.path(spot), pen(colour, 1 if spot.area else 2))
        if breach.is_error or spot is whole:
            ring = whole if isinstance(whole, shapely.Polygon) else whole.convex_hull
            self.paint_outline(ring, colour, 2.4)

    def _paint_hatching(self, shape: Shape, colour: str, opacity: float) -> None:
        """Tints an area, and hatches it for eyes that cannot tell red from green."""
        if shape.area:
            path = self.path(shape)
            self.painter.fillPath(path, with_opacity(colour, opacity))
            stripes = QBrush(with_opacity("white", 0.3 + opacity), Qt.BrushStyle.BDiagPattern)
            self.painter.fillPath(path, stripes)

    def paint_handle(self, at: Point, round_: bool = False, filled: bool = False) -> None:
        """Paints a small square, or a disc, that the user can drag."""
        centre = self.view.to_screen(at)
        path = disc((centre.x(), centre.y()), 5.5) if round_ else QPainterPath()
        if not round_:
            path.addRect(QRectF(centre.x() - 4, centre.y() - 4, 8, 8))
        self.painter.fillPath(path, QColor(SELECTION if filled else "white"))
        self.painter.strokePath(path, pen("white" if filled else SELECTION, 1.6))

    def paint_letter(self, at: Point, text: str, toward: Point) -> None:
        """Labels the point `at` with `text`, a little way off in the direction of `toward`."""
        (x, y), scale = at, 13 * self.view.pixel / max(math.dist(at, toward), 1e-6)
        beside = self.view.to_screen((x + (toward[0] - x) * scale, y + (toward[1] - y) * scale))
        Lettering(10, bold=True, colour="#ffffff").draw_tag(
            self.painter, beside, text, with_opacity(SELECTION, 0.9)
        )

    def paint_plain_outline(self, shape: Shape, colour: str, width: float = 2) -> None:
        """Paints a shape's outline, without a halo."""
        self.painter.strokePath(self.path(shape), pen(colour, width))

    def paint_centre(self, at: Point, allowed: Shape) -> None:
        """Paints a dot at a moving piece's centre: filled in the `allowed` area, and hollow outside."""
        centre = self.view.to_screen(at)
        dot = disc((centre.x(), centre.y()), 4.5)
        is_inside = shapely.intersects_xy(allowed, *at)
        self.painter.fillPath(dot, QColor(GOOD if is_inside else "white"))
        self.painter.strokePath(dot, pen("white" if is_inside else INK, 1.6))

    def paint_warning(self, at: Point) -> None:
        """Paints a small exclamation mark on an amber disc."""
        centre = self.view.to_screen(at)
        self.painter.fillPath(disc((centre.x(), centre.y()), 6), QColor(INK))
        self.painter.fillPath(disc((centre.x(), centre.y()), 5), QColor(_ADVICE))
        self.painter.fillRect(QRectF(centre.x() - 0.8, centre.y() - 3.5, 1.6, 4.2), QColor(INK))
        self.painter.fillRect(QRectF(centre.x() - 0.8, centre.y() + 1.8, 1.6, 1.6), QColor(INK))

    def paint_padlock(self, at: Point) -> None:
        """Paints the padlock that marks a locked piece."""
        centre = self.view.to_screen(at)
        self.painter.fillPath(disc((centre.x(), centre.y()), 10), with_opacity(INK, 0.8))
        icon("lock", "#ffffff").paint(
            self.painter, QRectF(centre.x() - 7, centre.y() - 7, 14, 14).toRect()
        )

    def paint_tag(self, at: Point, text: str, colour: str = INK, below: float = 0) -> None:
        """Paints a few words at a point, or `below` it by so many pixels, and always within the view."""
        top = self.view.to_screen(at) + QPointF(0, below)
        lines = _TAG.wrap(text, 360)
        width = max(_TAG.box(line, top).width() for line in lines)
        x = min(max(top.x(), self.area.left() + width / 2), self.area.right() - width / 2)
        y = min(
            max(top.y(), self.area.top() + _TAG.height),
            self.area.bottom() - _TAG.height * len(lines),
        )
        for index, line in enumerate(lines):
            _TAG.draw_tag(
                self.painter, QPointF(x, y + index * _TAG.height), line, with_opacity(colour, 0.92)
            )

    def _stroke_with_halo(
        self, path: QPainterPath, colour: str, width: float, dashes: tuple[float, ...] = ()
    ) -> None:
        """Strokes a path over a wider white stroke, so that it shows on any ground."""
        self.painter.strokePath(path, pen(with_opacity("white", 0.75), width + 2))
        self.painter.strokePath(path, pen(colour, width, dashes))
