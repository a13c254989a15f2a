"""Places and paints the underlay: a picture that the user lays under the table, to trace from."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from terrain_editor.drawing.images.photos import (
    decode_image,
    decode_large_image,
    jpeg_bytes,
)
from terrain_editor.drawing.paths import saved_painter_state
from terrain_editor.model import Point, Table, TerrainError, Underlay
from terrain_editor.model.base import limits


def lay_picture(image: QImage, table: Table) -> Underlay:
    """Returns a picture as an underlay that fits the table, on its side if it fits better so."""
    lies_across = (image.width() - image.height()) * (table.width - table.depth) < 0
    picture = Underlay(0, 0, 1, jpeg_bytes(image), 90 if lies_across else 0)
    return _fit_to_table(picture, image, table)


def shrink_underlay(underlay: Underlay) -> Underlay:
    """Returns an underlay from another program's file, with its picture small enough to store."""
    return underlay.but(picture=jpeg_bytes(decode_large_image(underlay.picture)))


def turn_underlay_clockwise(underlay: Underlay, table: Table) -> Underlay:
    """Returns the underlay turned a quarter turn clockwise.

    It is fitted to the table again, unless the user has scaled or moved it.
    """
    if not (image := _decode_if_sound(underlay.picture)):
        raise TerrainError("The picture is damaged.")
    turned = underlay.but(turn=(underlay.turn + 90) % 360)
    if underlay == _fit_to_table(underlay, image, table):
        return _fit_to_table(turned, image, table)
    area = _covered_rectangle(underlay, image)
    return _centre_on(turned, image, area.height(), (area.center().x(), area.center().y()))


def paint_underlay(painter: QPainter, underlay: Underlay | None) -> None:
    """Paints the underlay in its place, a little faded. A damaged picture paints nothing."""
    if underlay and (image := _decode_if_sound(underlay.picture)):
        area = _covered_rectangle(underlay, image)
        size = area.size().transposed() if underlay.turn % 180 else area.size()
        with saved_painter_state(painter):
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setOpacity(0.85)
            painter.translate(area.center())
            painter.rotate(underlay.turn)
            painter.drawImage(QRectF(QPointF(size.width(), size.height()) / -2, size), image)


def _covered_rectangle(underlay: Underlay, image: QImage) -> QRectF:
    """Returns the rectangle of the table that the underlay covers."""
    size = image.size().transposed() if underlay.turn % 180 else image.size()
    height = underlay.width * size.height() / size.width()
    return QRectF(underlay.x, underlay.y, underlay.width, height)


def _fit_to_table(underlay: Underlay, image: QImage, table: Table) -> Underlay:
    """Returns the underlay in the middle of the table, as large as fits on it."""
    height = _covered_rectangle(underlay.but(width=1), image).height()
    return _centre_on(underlay, image, min(table.width, table.depth / height), table.centre)


def _centre_on(underlay: Underlay, image: QImage, width: float, centre: Point) -> Underlay:
    """Returns the underlay at this width, with its middle at `centre`."""
    middle = _covered_rectangle(underlay.but(x=0, y=0, width=width), image).center()
    x, y = centre[0] - middle.x(), centre[1] - middle.y()
    if max(abs(x), abs(y), width) > limits.COORDINATE or width < 0.01:
        raise TerrainError("The picture is too long and thin to lie that way.")
    return underlay.but(x=round(x, 4), y=round(y, 4), width=round(width, 4))


@lru_cache(maxsize=1)
def _decode_if_sound(data: bytes) -> QImage | None:
    """Returns the picture in `data`, or `None` if it is damaged."""
    try:
        return decode_image(data)
    except TerrainError:
        return None  # A damaged picture must not keep its board from opening.
