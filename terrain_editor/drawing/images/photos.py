"""Reads the user's own pictures, makes them small enough to store, and paints them."""

import base64
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageIOHandler, QImageReader, QPainter, QPixmap, QTransform

from terrain_editor.drawing.paths import path_of, saved_painter_state
from terrain_editor.files.disk import failing_to, read_bytes
from terrain_editor.files.picture_formats import explain_unreadable
from terrain_editor.model import Part, Table, TerrainError
from terrain_editor.model.base import limits

LARGEST = QSize(2400, 2400)  # Enough to trace from, and small enough to live in the layout file.
_LOGO_SIDE = 900  # Pixels: 3 in at 300 to the inch.
_QUALITY = 80
_MOST_MEGABYTES = 4 * limits.PICTURE_PIXELS // 10**6


def read_image(path: Path) -> QImage:
    """Reads a picture file, turned upright and scaled down to fit `LARGEST`."""
    with failing_to("open", path):
        return decode_large_image(read_bytes(path, limits.PICTURE_BYTES))


def decode_large_image(data: bytes) -> QImage:
    """Decodes a camera's or a map maker's picture, which may be far larger than any that we store."""
    return decode_image(data, limits.PICTURE_PIXELS)


def decode_image(data: bytes, most_pixels: int = limits.STORED_PIXELS) -> QImage:
    """Decodes a picture, turned upright and scaled down to fit `LARGEST`.

    Raises a `TerrainError` if it has more than `most_pixels`, or cannot be read.
    """
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > most_pixels:
        raise TerrainError(f"It has more than {most_pixels // 10**6} million pixels.")
    # Qt unpacks any but a JPEG whole before it scales it, and by default refuses 67 million pixels.
    reader.setAllocationLimit(_MOST_MEGABYTES)
    if size.boundedTo(LARGEST) != size:
        reduced = size.scaled(LARGEST, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(reduced.expandedTo(QSize(1, 1)))
    image = reader.read()
    if image.isNull():
        raise TerrainError(explain_unreadable(data))
    return image


def measure_image(data: bytes) -> QSize:
    """Returns the full size of a picture as it stands upright, without decoding it."""
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    is_turned = reader.transformation() & QImageIOHandler.Transformation.TransformationRotate90
    return reader.size().transposed() if is_turned else reader.size()


def image_bytes(image: QImage, form: str = "PNG", quality: int = -1) -> bytes:
    """Returns the contents of a picture file in the format that `form` names."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, form, quality)  # type: ignore[call-overload]  # The stubs want bytes; Qt does not.
    return bytes(buffer.data().data())


def on_white(image: QImage) -> QImage:
    """Returns the picture with white behind whatever is transparent."""
    flat = QImage(image.size(), QImage.Format.Format_RGB32)
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(flat.rect(), image)
    return flat


def jpeg_bytes(image: QImage) -> bytes:
    """Returns the picture as a JPEG file, with white behind whatever is transparent."""
    return image_bytes(on_white(image), "JPEG", _QUALITY)


def as_photo(image: QImage) -> str:
    """Returns the picture as the model holds a photo: a JPEG file in Base64."""
    return base64.b64encode(jpeg_bytes(image)).decode()


def read_logo(path: Path) -> str:
    """Reads a picture file as an event's logo: a photo on white, no larger than a cover needs.

    Raises a `TerrainError` that names the file if it cannot be read.
    """
    return as_photo(shrink_to_fit(read_image(path), QSize(_LOGO_SIDE, _LOGO_SIDE)))


def shrink_to_fit(image: QImage, room: QSize) -> QImage:
    """Returns the picture, scaled down smoothly if it is wider or higher than `room`."""
    if image.size().boundedTo(room) == image.size():
        return image
    size = image.size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
    return image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)


@lru_cache(maxsize=128)
def image_of(photo: str) -> QImage | None:
    """Returns the picture in a Base64 photo, or `None` if that is empty or damaged."""
    try:
        return decode_image(base64.b64decode(photo)) if photo else None
    except (TerrainError, ValueError):
        return None  # A damaged picture must not keep its board from opening.


def paint_photo(painter: QPainter, part: Part) -> bool:
    """Paints a part's photo, cut to its outline. Returns whether it has a photo to paint."""
    if not (part.photo and (image := image_of(part.photo.jpeg))):
        return False
    (x, y), across, down = part.photo.corners
    frame = QTransform(across[0] - x, across[1] - y, down[0] - x, down[1] - y, x, y)
    with saved_painter_state(painter):
        painter.setClipPath(path_of(part.shape), Qt.ClipOperation.IntersectClip)
        painter.setTransform(frame, True)
        _paint_stretched(painter, QRectF(0, 0, 1, 1), image)
    return True


def paint_mat_photo(painter: QPainter, table: Table, photo: str) -> bool:
    """Stretches a Base64 photo over the table. Returns whether there was a photo to paint."""
    if image := image_of(photo):
        with saved_painter_state(painter):
            _paint_stretched(painter, QRectF(0, 0, table.width, table.depth), image)
    return image is not None


def _paint_stretched(painter: QPainter, area: QRectF, image: QImage) -> None:
    """Paints a picture so that it fills `area`, smoothly at any scale."""
    # A painter that shrinks a picture by much only samples it, and the result glitters.
    shown = painter.deviceTransform().mapRect(area)
    side = round(1.5 * max(shown.width(), shown.height()))
    if isinstance(painter.device(), QImage | QPixmap) and side < max(image.width(), image.height()):
        smoothly = Qt.TransformationMode.SmoothTransformation
        image = image.scaled(side + 1, side + 1, Qt.AspectRatioMode.KeepAspectRatio, smoothly)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(area, image)
