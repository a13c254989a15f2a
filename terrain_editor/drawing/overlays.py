"""Paints an overlay and its legend."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from terrain_editor.analysis.overlays import Heat, Overlay
from terrain_editor.drawing.lettering import TAG_PIXELS, Lettering
from terrain_editor.drawing.paths import faded, path_of, pen, polylines, saved
from terrain_editor.drawing.sketch import disc

# Five stops of the viridis scale, which grows steadily lighter for every kind of eye.
_SCALE = np.array([(68, 1, 84), (59, 82, 139), (33, 145, 140), (94, 201, 98), (253, 231, 37)])
_OPACITY = 175
_SHADE = "#15122b"
_LINE = "#b3005e"
_BAR = 110  # The length of the scale in the legend.
_LABEL_PLACES = (0.5, 0.3, 0.7)  # Shares of the way along a line, the best first.


def _coloured(shares: np.ndarray[tuple[int, ...], np.dtype[np.float64]], opacity: int) -> QImage:
    stops = np.linspace(0, 1, len(_SCALE))
    channels = [np.interp(np.nan_to_num(shares), stops, channel) for channel in _SCALE.T]
    pixels = np.stack([*channels, np.isfinite(shares) * opacity], axis=-1).astype(np.uint8)
    rows, columns = shares.shape
    image = QImage(pixels.tobytes(), columns, rows, 4 * columns, QImage.Format.Format_RGBA8888)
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
