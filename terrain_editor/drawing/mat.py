"""The cloth on the table."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from terrain_editor.drawing.paths import faded, mixed, pen, saved
from terrain_editor.model.table import Table
from terrain_editor.model.theme import Mat

_FLECKS: dict[
    str, list[tuple[float, float, float, float]]
] = {  # Short strokes, as x1, y1, x2, y2 in inches.
    "grass": [(0, 0, -0.12, -0.26), (0.06, 0, 0.06, -0.32), (0.12, 0, 0.25, -0.24)],
    "sand": [(-0.6, 0.08, 0, -0.04), (0, -0.04, 0.6, 0.08), (-0.3, 0.32, 0.4, 0.28)],
    "snow": [(-0.5, 0.05, 0.5, -0.05)],
    "ash": [(-0.4, 0, 0, 0.12), (0, 0.12, 0.3, -0.15), (0, 0.12, 0.1, 0.45)],
    "paving": [(-0.7, 0, 0.7, 0), (-0.5, 0.4, 0.9, 0.4), (-0.2, 0, -0.2, 0.4), (0.5, 0, 0.5, 0.4)],
}


def paint_mat(painter: QPainter, table: Table, mat: Mat) -> None:
    colour = mat.colour or Mat().colour
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(0, 0, table.width, table.depth), _mottle(table, colour))
        painter.setPen(pen(faded(mixed(colour, "black", 0.5), 0.2), 0.05))
        painter.drawLines(_flecks(table, mat.texture))


@lru_cache(maxsize=8)
def _mottle(table: Table, colour: str) -> QImage:
    """Soft light and dark patches, at a pixel an inch."""
    size = round(table.depth), round(table.width)
    spectrum = np.fft.rfft2(np.random.default_rng(1).normal(size=size))
    pitch = np.hypot(np.fft.fftfreq(size[0])[:, None], np.fft.rfftfreq(size[1]))
    noise = np.fft.irfft2(spectrum / (1 + (pitch / 0.06) ** 2), size)
    base = QColor(colour)
    light = 1 + 0.024 * (noise - noise.mean()) / noise.std()
    pixels = np.clip(light[..., None] * (base.red(), base.green(), base.blue()), 0, 255)
    image = QImage(
        pixels.astype(np.uint8).tobytes(),
        size[1],
        size[0],
        3 * size[1],
        QImage.Format.Format_RGB888,
    )
    return image.convertToFormat(QImage.Format.Format_RGB32)


@lru_cache(maxsize=8)
def _flecks(table: Table, texture: str) -> list[QLineF]:
    count = min(600, round(table.area / 16))
    spots = np.random.default_rng(2).uniform(1, (table.width - 1, table.depth - 1), (count, 2))
    return [
        QLineF(x + a, y + b, x + c, y + d)
        for x, y in spots.tolist()
        for a, b, c, d in _FLECKS[texture]
    ]
