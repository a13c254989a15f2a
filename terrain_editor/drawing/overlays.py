"""Paints an overlay and its legend."""

from functools import cache

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, qRgba

from terrain_editor.analysis.overlays import HeatMap, Overlay
from terrain_editor.drawing.labels.label_placer import LabelPlacer, boxes_around
from terrain_editor.drawing.labels.lettering import TAG_PIXELS, Lettering
from terrain_editor.drawing.paths import path_of, pen, polylines, saved_painter_state, with_opacity
from terrain_editor.drawing.sketch import disc
from terrain_editor.model.base.geometry import NOTHING, Array, Shape

# Five stops of the viridis scale, which grows steadily lighter for every kind of eye.
_SCALE = np.array([(68, 1, 84), (59, 82, 139), (33, 145, 140), (94, 201, 98), (253, 231, 37)])
_LEVELS = 255
_OPACITY = 175
_SHADE = "#15122b"
_LINE = "#b3005e"
_BAR = 110  # The length of the scale in the legend.
_LABEL_PLACES = (0.5, 0.3, 0.7)  # Shares of the way along a line, the best first.


@cache
def _colour_table(opacity: int) -> list[int]:
    """Returns the colour scale in `_LEVELS` steps, and then a clear colour for "no value"."""
    shares, stops = np.linspace(0, 1, _LEVELS), np.linspace(0, 1, len(_SCALE))
    channels = np.column_stack([np.interp(shares, stops, channel) for channel in _SCALE.T])
    return [*(qRgba(r, g, b, opacity) for r, g, b in channels.astype(int).tolist()), 0]


def _heat_image(shares: Array, opacity: int) -> QImage:
    """Returns a picture with a pixel for each value from 0 to 1. A NaN gives a clear pixel."""
    levels = np.where(np.isfinite(shares), np.clip(shares, 0, 1) * (_LEVELS - 1) + 0.5, _LEVELS)
    rows, columns = shares.shape
    data = levels.astype(np.uint8).tobytes()
    image = QImage(data, columns, rows, columns, QImage.Format.Format_Indexed8)
    image.setColorTable(_colour_table(opacity))
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def paint_overlay(painter: QPainter, overlay: Overlay, pixel: float) -> None:
    """Paints an overlay's heat map, shade, regions, lines and viewpoint, in table coordinates.

    `pixel` is the size of a screen pixel in inches.
    """
    if overlay.heat:
        _paint_heat(painter, overlay.heat)
    if not overlay.shade.is_empty:
        shade = path_of(overlay.shade)
        painter.fillPath(shade, with_opacity(_SHADE, 0.55))
        painter.strokePath(shade, pen(with_opacity("white", 0.7), pixel))
    _paint_regions(painter, overlay, pixel)
    if overlay.contours:
        contours = polylines(line for line, _ in overlay.contours)
        painter.strokePath(contours, pen("white", 1.6 * pixel))
    for ghost in overlay.ghosts:
        painter.strokePath(path_of(ghost), pen(_LINE, 1.6 * pixel, (5 * pixel, 3 * pixel)))
    for start, end, _ in overlay.lines:
        line = polylines([(start, end)])
        painter.strokePath(line, pen("white", 4.5 * pixel))
        painter.strokePath(line, pen(_LINE, 2.5 * pixel))
    _label_lines(painter, overlay, pixel)
    if overlay.eye:
        painter.fillPath(disc(overlay.eye, 6 * pixel), QColor("white"))
        painter.fillPath(disc(overlay.eye, 4 * pixel), QColor(_LINE))


def _paint_regions(painter: QPainter, overlay: Overlay, pixel: float) -> None:
    """Tints and outlines the overlay's regions. Where they overlap, only the last is tinted."""
    covered: Shape = NOTHING
    for shape, colour, _ in reversed(overlay.regions):
        painter.fillPath(path_of(shape.difference(covered)), with_opacity(colour, 0.3))
        covered |= shape
    for shape, colour, _ in overlay.regions:
        painter.strokePath(path_of(shape), pen(colour, 2 * pixel))


def _label_lines(painter: QPainter, overlay: Overlay, pixel: float) -> None:
    """Labels the overlay's lines and contours.

    A label with no free place on its line is left out.
    """
    lettering = Lettering(TAG_PIXELS * pixel, bold=True, colour="#ffffff")
    placer = LabelPlacer()
    lines = [((start, end), text) for start, end, text in overlay.lines]
    for points, text in (*lines, *overlay.contours):
        if not text:
            continue
        spots = shapely.line_interpolate_point(
            shapely.LineString(points), _LABEL_PLACES, normalized=True
        )
        size = lettering.box(text, QPointF())
        boxes = boxes_around(shapely.get_coordinates(spots), (size.width(), size.height()))
        if box := placer.place(boxes):
            lettering.draw_tag(painter, QPointF(*box.centre), text, QColor(_LINE))


def _paint_heat(painter: QPainter, heat: HeatMap) -> None:
    """Paints a heat map over the table, with one coloured square for each point of its grid."""
    rows, columns = heat.grid.shape
    area = QRectF(0, 0, columns * heat.grid.step, rows * heat.grid.step)
    area.moveCenter(QPointF(*heat.grid.table.centre))
    with saved_painter_state(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawImage(
            area, _heat_image(heat.values.reshape(rows, columns) / heat.most, _OPACITY)
        )


def legend_lines(overlay: Overlay, width: float, lettering: Lettering) -> list[str]:
    """Returns the legend's text, wrapped to fit `width` beside the colour scale.

    If the regions have a key, the first line is left blank for it.
    """
    key = [""] if any(region.label for region in overlay.regions) else []
    return key + lettering.wrap(overlay.legend, max(40, width - _scale_width(overlay, lettering)))


def paint_legend(painter: QPainter, overlay: Overlay, width: float, lettering: Lettering) -> None:
    """Paints the colour scale or the regions' key, and then the legend's text, from the origin."""
    if heat := overlay.heat:
        low, high = heat.ends
        left = lettering.width(low) + 4
        ramp = _heat_image(np.linspace(0, 1, 32)[None], opacity=255)
        lettering.draw(painter, 0, 0, low)
        painter.drawImage(QRectF(left, 1, _BAR, lettering.height - 2), ramp)
        lettering.draw(painter, left + _BAR + 4, 0, high)
    left = 0.0
    for _, colour, label in (region for region in reversed(overlay.regions) if region.label):
        side = lettering.size * 0.9
        painter.fillRect(QRectF(left, lettering.size * 0.22, side, side), QColor(colour))
        lettering.draw(painter, left + side * 1.4, 0, label)
        left += lettering.width(label) + side * 2.6
    indent = _scale_width(overlay, lettering)
    for index, line in enumerate(legend_lines(overlay, width, lettering)):
        lettering.draw(painter, indent, index * lettering.height, line)


def _scale_width(overlay: Overlay, lettering: Lettering) -> float:
    """Returns the width of the legend's colour scale with its labels, or 0 if there is none."""
    if not overlay.heat:
        return 0
    return _BAR + 22 + lettering.width("".join(overlay.heat.ends))
