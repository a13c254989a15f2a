"""The picture that a user lays under the table."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from terrain_editor.drawing.paths import saved
from terrain_editor.drawing.pictures import image_bytes
from terrain_editor.files.disk import failing_to, read_bytes
from terrain_editor.model import limits
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.layout import Underlay
from terrain_editor.model.table import Table

_KEPT = QSize(2400, 2400)  # Enough to trace from, and small enough to live in the layout file.


def read_picture(path: Path, table: Table) -> Underlay:
    """The picture, fitted to the table."""
    with failing_to("open", path):
        image = _decoded(read_bytes(path, limits.PICTURE_BYTES))
    flat = QImage(image.size(), QImage.Format.Format_RGB32)
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(0, 0, image)
    width = min(table.width, table.depth * image.width() / image.height())
    left = (table.width - width) / 2
    top = (table.depth - _height_at(image, width)) / 2
    return Underlay(round(left, 4), round(top, 4), round(width, 4), image_bytes(flat, "JPEG"))


def paint_underlay(painter: QPainter, underlay: Underlay | None) -> None:
    if underlay and (image := _shown(underlay.picture)):
        area = QRectF(underlay.x, underlay.y, underlay.width, _height_at(image, underlay.width))
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setOpacity(0.85)
            painter.drawImage(area, image)


def _height_at(image: QImage, width: float) -> float:
    return width * image.height() / image.width()


@lru_cache(maxsize=1)
def _shown(data: bytes) -> QImage | None:
    try:
        return _decoded(data)
    except TerrainError:
        return None  # A damaged picture must not keep its board from opening.


def _decoded(data: bytes) -> QImage:
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > limits.PICTURE_PIXELS:
        raise TerrainError(f"It has more than {limits.PICTURE_PIXELS // 10**6} million pixels.")
    if size.boundedTo(_KEPT) != size:
        reduced = size.scaled(_KEPT, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(reduced.expandedTo(QSize(1, 1)))
    image = reader.read()
    if image.isNull():
        raise TerrainError("It is not a picture, or it is damaged.")
    return image
