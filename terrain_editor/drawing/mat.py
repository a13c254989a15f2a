"""Paints the cloth on the table."""

from functools import lru_cache
from random import Random

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from terrain_editor.drawing.paths import mix_colours, pen, saved_painter_state, with_opacity
from terrain_editor.model import Mat, Table
from terrain_editor.model.base.chance import draw_normal, draw_shares

_Fleck = list[tuple[float, float, float, float]]
"""Short strokes, as x1, y1, x2, y2 in inches."""
_FLECKS: dict[str, _Fleck] = {
    "grass": [(0, 0, -0.12, -0.26), (0.06, 0, 0.06, -0.32), (0.12, 0, 0.25, -0.24)],
    "sand": [(-0.6, 0.08, 0, -0.04), (0, -0.04, 0.6, 0.08), (-0.3, 0.32, 0.4, 0.28)],
    "snow": [(-0.5, 0.05, 0.5, -0.05)],
    "ash": [(-0.4, 0, 0, 0.12), (0, 0.12, 0.3, -0.15), (0, 0.12, 0.1, 0.45)],
    "paving": [(-0.7, 0, 0.7, 0), (-0.5, 0.4, 0.9, 0.4), (-0.2, 0, -0.2, 0.4), (0.5, 0, 0.5, 0.4)],
}
_AREA_TO_A_FLECK = 16
_MOST_FLECKS = 600


def paint_mat(painter: QPainter, table: Table, mat: Mat) -> None:
    """Paints a mottled cloth in the mat's colour, with flecks that suggest its texture."""
    colour = mat.colour or Mat().colour
    with saved_painter_state(painter):
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(0, 0, table.width, table.depth), _mottled_image(table, colour))
        painter.setPen(pen(with_opacity(mix_colours(colour, "black", 0.5), 0.2), 0.05))
        painter.drawLines(_flecks(table, mat.texture))


@lru_cache(maxsize=8)
def _mottled_image(table: Table, colour: str) -> QImage:
    """Returns a picture of the cloth with soft light and dark patches, at one pixel to the inch."""
    rows, columns = round(table.depth), round(table.width)
    spectrum = np.fft.rfft2(draw_normal(Random(1), rows, columns))
    pitch = np.hypot(np.fft.fftfreq(rows)[:, None], np.fft.rfftfreq(columns))
    noise = np.fft.irfft2(spectrum / (1 + (pitch / 0.06) ** 2), (rows, columns))  # Low-pass.
    base = QColor(colour)
    light = 1 + 0.024 * (noise - noise.mean()) / noise.std()
    pixels = np.clip(light[..., None] * (base.red(), base.green(), base.blue()), 0, 255)
    data = pixels.astype(np.uint8).tobytes()
    image = QImage(data, columns, rows, 3 * columns, QImage.Format.Format_RGB888)
    return image.convertToFormat(QImage.Format.Format_RGB32)


@lru_cache(maxsize=8)
def _flecks(table: Table, texture: str) -> list[QLineF]:
    """Returns short lines, such as tufts of grass, scattered over the table the same way each time."""
    count = min(_MOST_FLECKS, round(table.area / _AREA_TO_A_FLECK))
    spots = 1 + draw_shares(Random(2), count, 2) * (table.width - 2, table.depth - 2)
    return [
        QLineF(x + x1, y + y1, x + x2, y + y2)
        for x, y in spots.tolist()
        for x1, y1, x2, y2 in _FLECKS[texture]
    ]
