"""The picture that a user lays under the table."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from terrain_editor.drawing.paths import saved
from terrain_editor.drawing.photos import decoded, jpeg_bytes, read_image, taken_in
from terrain_editor.model import Point, Table, TerrainError, Underlay
from terrain_editor.model.base import limits


def read_picture(path: Path, table: Table) -> Underlay:
    """The picture, as large as fits the table: a portrait one lies on its side on a wide table."""
    image = read_image(path)
    lies_across = (image.width() - image.height()) * (table.width - table.depth) < 0
    picture = Underlay(0, 0, 1, jpeg_bytes(image), 90 if lies_across else 0)
    return _fitted(picture, image, table)


def reduced(underlay: Underlay) -> Underlay:
    """One that came in another program's file, made fit to store."""
    return underlay.but(picture=jpeg_bytes(taken_in(underlay.picture)))


def quarter_turned(underlay: Underlay, table: Table) -> Underlay:
    """Clockwise. It is fitted to the table again, unless the user has scaled or moved it."""
    if not (image := _shown(underlay.picture)):
        raise TerrainError("The picture is damaged.")
    turned = underlay.but(turn=(underlay.turn + 90) % 360)
    if underlay == _fitted(underlay, image, table):
        return _fitted(turned, image, table)
    area = _area(underlay, image)
    return _centred(turned, image, area.height(), (area.center().x(), area.center().y()))


def paint_underlay(painter: QPainter, underlay: Underlay | None) -> None:
    if underlay and (image := _shown(underlay.picture)):
        area = _area(underlay, image)
        size = area.size().transposed() if underlay.turn % 180 else area.size()
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setOpacity(0.85)
            painter.translate(area.center())
            painter.rotate(underlay.turn)
            painter.drawImage(QRectF(QPointF(size.width(), size.height()) / -2, size), image)


def _area(underlay: Underlay, image: QImage) -> QRectF:
    size = image.size().transposed() if underlay.turn % 180 else image.size()
    height = underlay.width * size.height() / size.width()
    return QRectF(underlay.x, underlay.y, underlay.width, height)


def _fitted(underlay: Underlay, image: QImage, table: Table) -> Underlay:
    height = _area(underlay.but(width=1), image).height()
    return _centred(underlay, image, min(table.width, table.depth / height), table.centre)


def _centred(underlay: Underlay, image: QImage, width: float, centre: Point) -> Underlay:
    middle = _area(underlay.but(x=0, y=0, width=width), image).center()
    x, y = centre[0] - middle.x(), centre[1] - middle.y()
    if max(abs(x), abs(y), width) > limits.COORDINATE or width < 0.01:
        raise TerrainError("The picture is too long and thin to lie that way.")
    return underlay.but(x=round(x, 4), y=round(y, 4), width=round(width, 4))


@lru_cache(maxsize=1)
def _shown(data: bytes) -> QImage | None:
    try:
        return decoded(data)
    except TerrainError:
        return None  # A damaged picture must not keep its board from opening.
