"""Sets a list in all the room that a picture leaves on a page, in columns as wide as that room allows."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import PageBlock
from terrain_editor.sheets.paper.printing import Paper

_GUTTER = 7.0
_GAP_ABOVE = 3.0
_USUAL_WIDTH = 150.0
_SHORTEST = 20.0

Typesetter = Callable[[float], Sequence[PageBlock]]
"""Takes a width, and returns the list's blocks. It returns as many whatever the width."""


def wrap_round(
    paper: Paper, picture: PageBlock, picture_width: float, typeset: Typesetter, narrowest: float
) -> tuple[PageBlock, int]:
    """Returns a page with the picture at its top left, and how many of the list's blocks are on it.

    The list runs down beside the picture, and then under it, in no column under `narrowest` wide.
    """
    typeset = cache(typeset)
    parts, placed = [picture], 0
    for room in _list_columns(paper, QSizeF(picture_width, picture.height), narrowest):
        waiting = typeset(room.width())[placed:]
        [column], left_over = flow.fill_columns(waiting, [room.height()])
        placed += len(waiting) - len(left_over)
        parts.append(flow.shifted(column, room.left(), room.top()))

    def paint(painter: QPainter) -> None:
        for part in parts:
            part.paint(painter)

    return PageBlock(paper.text_height, paint), placed


def measure_text_room(paper: Paper, picture: QSizeF, narrowest: float) -> float:
    """Returns the area, in square points, of the columns that a picture of this size leaves."""
    columns = _list_columns(paper, picture, narrowest)
    return sum(room.width() * room.height() for room in columns)


def _list_columns(paper: Paper, picture: QSizeF, narrowest: float) -> list[QRectF]:
    """Returns the columns beside a picture, and then those under it."""
    left, top = picture.width() + _GUTTER, picture.height() + _GAP_ABOVE
    beside = [*_divide(QRectF(left, 0, paper.text_width - left, paper.text_height), narrowest)]
    width = picture.width() if beside else paper.text_width
    return [*beside, *_divide(QRectF(0, top, width, paper.text_height - top), narrowest)]


def _divide(room: QRectF, narrowest: float) -> Iterator[QRectF]:
    """Yields the equal columns into which some room divides, or none if it is too small for text."""
    if room.width() < narrowest or room.height() < _SHORTEST:
        return
    count = max(1, int((room.width() + _GUTTER) / max(_USUAL_WIDTH, narrowest + _GUTTER)))
    pitch = (room.width() + _GUTTER) / count
    for index in range(count):
        yield QRectF(room.left() + index * pitch, room.top(), pitch - _GUTTER, room.height())
