"""Paints an overlay and its legend."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, qRgba

from terrain_editor.analysis.overlays import Heat, Overlay
from terrain_editor.drawing.lettering import TAG_PIXELS, Lettering
from terrain_editor.drawing.paths import faded, path_of, pen, polylines, saved
from terrain_editor.drawing.sketch import disc
from terrain_editor.model.geometry import Array

# Five stops of the viridis scale, which grows steadily lighter for every kind of eye.
_SCALE = np.array([(68, 1, 84), (59, 82, 139), (33, 145, 140), (94, 201, 98), (253, 231, 37)])
_LEVELS = 255
_OPACITY = 175
_SHADE = "#15122b"
_LINE = "#b3005e"
_BAR = 110  # The length of the scale in the legend.
_LABEL_PLACES = (0.5, 0.3, 0.7)  # Shares of the way along a line, the best first.


@cache
def _colours(opacity: int) -> list[int]:
    """The scale in `_LEVELS` steps, and then a clear colour for where there is no value."""
    shares, stops = np.linspace(0, 1, _LEVELS), np.linspace(0, 1, len(_SCALE))
    channels = np.column_stack([np.interp(shares, stops, channel) for channel in _SCALE.T])
    return [*(qRgba(r, g, b, opacity) for r, g, b in channels.astype(int).tolist()), 0]


def _coloured(shares: Array, opacity: int) -> QImage:
    levels = np.where(np.isfinite(shares), np.clip(shares, 0, 1) * (_LEVELS - 1) + 0.5, _LEVELS)
    rows, columns = shares.shape
    data = levels.astype(np.uint8).tobytes()
    image = QImage(data, columns, rows, columns, QImage.Format.Format_Indexed8)
    image.setColorTable(_colours(opacity))
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def paint_overlay(painter: QPainter, overlay: Overlay, pixel: float) -> None:
    """In table coordinates; `pixel` is the size of a thin line."""
    if overlay.heat:
        _paint_heat(painter, overlay.heat)
    if not overlay.shade.is_empty:
        shade = path_of(overlay.shade)
        painter.fillPath(shade, faded(_SHADE, 0.55))
        painter.strokePath(shade, pen(faded("white", 0.7), pixel))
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


def _label_lines(painter: QPainter, overlay: Overlay, pixel: float) -> None:
    """A label that has no free place on its line is left out."""
    lettering = Lettering(TAG_PIXELS * pixel, bold=True, colour="#ffffff")
    taken: list[QRectF] = []
    for start, end, text in overlay.lines:
        if not text:
            continue
        for share in _LABEL_PLACES:
            centre = QPointF(*start) * (1 - share) + QPointF(*end) * share
            box = lettering.box(text, centre)
            if not any(box.intersects(other) for other in taken):
                taken.append(box)
                lettering.draw_tag(painter, centre, text, QColor(_LINE))
                break


def _paint_heat(painter: QPainter, heat: Heat) -> None:
    rows, columns = heat.grid.shape
    area = QRectF(0, 0, columns * heat.grid.step, rows * heat.grid.step)
    area.moveCenter(QPointF(*heat.grid.table.centre))
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawImage(area, _coloured(heat.values.reshape(rows, columns) / heat.most, _OPACITY))


def legend_lines(overlay: Overlay, width: float, lettering: Lettering) -> list[str]:
    return lettering.wrap(overlay.legend, max(40, width - _scale_width(overlay, lettering)))


def paint_legend(painter: QPainter, overlay: Overlay, width: float, lettering: Lettering) -> None:
    """From the origin: the scale, if there is one, and then the words."""
    if heat := overlay.heat:
        low, high = heat.ends
        left = lettering.width(low) + 4
        ramp = _coloured(np.linspace(0, 1, 32)[None], opacity=255)
        lettering.draw(painter, 0, 0, low)
        painter.drawImage(QRectF(left, 1, _BAR, lettering.height - 2), ramp)
        lettering.draw(painter, left + _BAR + 4, 0, high)
    indent = _scale_width(overlay, lettering)
    for index, line in enumerate(legend_lines(overlay, width, lettering)):
        lettering.draw(painter, indent, index * lettering.height, line)


def _scale_width(overlay: Overlay, lettering: Lettering) -> float:
    if not overlay.heat:
        return 0
    return _BAR + 22 + lettering.width("".join(overlay.heat.ends))
