"""The cover of a booklet or a map pack."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from terrain_editor.drawing.images.photos import image_of
from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.model import Layout
from terrain_editor.model.base.english import isolate_right_to_left
from terrain_editor.model.event import EventDetails
from terrain_editor.sheets.book import style
from terrain_editor.sheets.book.pictures import board_picture
from terrain_editor.sheets.book.style import ACCENT, GREY, GUTTER
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import PageBlock
from terrain_editor.sheets.paper.printing import Paper

_INSET = 26.0  # The cover's margins are so much wider than the other pages'.
_KIND = Lettering(12, bold=True, colour=ACCENT)
_NAME_SIZES = (44, 36, 30, 24, 18)
_WHEN = [Lettering(15, bold=True), Lettering(11, bold=True)]
_WHERE = [Lettering(15), Lettering(11)]
_FACTS = Lettering(10.5, colour=GREY)
_LOGO = QSizeF(400, 100)
_SHORT_LOGO = QSizeF(340, 56)
_LEAST_PICTURE = 150
_GAP = 22.0
_WORDS = ((1, 12), (1, 10.5), (2, 9.5), (2, 8.5), (2, 8))  # Columns, and the size of their letters.


@dataclass(frozen=True)
class Cover:
    """All that a cover shows."""

    kind: str
    """What the book is, such as `Map pack`."""
    name: str
    facts: str
    pictured: Layout
    details: EventDetails = field(default_factory=EventDetails)


def typeset_cover(cover: Cover, paper: Paper) -> tuple[PageBlock, list[PageBlock]]:
    """Returns a cover, and any of the organiser's words that must run on to the next page.

    The more words there are, the smaller the picture, until it gives way to them altogether.
    """
    width, room = paper.text_width - 2 * _INSET, paper.full_height - 2 * _GAP
    head, rest = _typeset_head(cover, width, is_short=False), list[PageBlock]()
    settings = [_typeset_words(cover.details.words, width, *setting) for setting in _WORDS]
    spare = room - head.height - 3 * _GAP
    if words := next((one for one in settings[:3] if one.height + _LEAST_PICTURE <= spare), None):
        picture = board_picture(cover.pictured, width, spare - words.height, 0.5)
        blocks = [head, PageBlock(_GAP), picture, PageBlock(_GAP * bool(words.height)), words]
    else:
        head = _typeset_head(cover, width, is_short=True)
        spare = room - head.height - _GAP
        if not (words := next((one for one in settings if one.height <= spare), None)):
            words, rest = _run_on(cover.details.words, width, spare, paper)
        blocks = [head, PageBlock(_GAP / 2), words]
    body = flow.stack(blocks)
    bar = style.rule(paper.text_width, 5, ACCENT)
    middle = flow.shifted(body, _INSET, (room - body.height) * 0.45 + _GAP * 0.6)
    foot = PageBlock(paper.full_height - middle.height - 2 * bar.height - 3)
    return flow.stack([bar, middle, foot, bar]), rest


def _typeset_head(cover: Cover, width: float, is_short: bool) -> PageBlock:
    """Returns the logo, the name and the lines under it, all centred."""
    names = [Lettering(size, bold=True) for size in _NAME_SIZES[2 * is_short :]]
    date, place = map(isolate_right_to_left, (cover.details.date, cover.details.place))
    blocks = [
        _typeset_logo(cover.details.logo, width, _SHORT_LOGO if is_short else _LOGO),
        style.fit_lines(cover.kind, width, [_KIND], align=0.5),
        style.fit_lines(isolate_right_to_left(cover.name), width, names, 2, 0.5),
        PageBlock(6),
        style.fit_lines(date, width, _WHEN[is_short:], 2, 0.5),
        style.fit_lines(place, width, _WHERE[is_short:], 2, 0.5),
        PageBlock(6),
        style.fit_lines(cover.facts, width, [_FACTS], 2, 0.5),
    ]
    return flow.stack(blocks)


def _typeset_logo(logo: str, width: float, room: QSizeF) -> PageBlock:
    """Returns the logo in its own proportions, centred; or nothing, if there is none."""
    if not (image := image_of(logo)):
        return PageBlock(0)
    size = QSizeF(image.size()).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)

    def paint(painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF((width - size.width()) / 2, 0, size.width(), size.height()), image)

    return PageBlock(size.height() + room.height() / 6, paint)


def _typeset_words(words: str, width: float, count: int, size: float) -> PageBlock:
    """Returns the organiser's words in `count` even columns. A line or two are centred."""
    lettering = Lettering(size)
    lines = _set_words(words, _column_width(width, count), lettering)
    if count == 1 and len(lines) <= 2:
        lines = _set_words(words, width, lettering, align=0.5)
    return _set_columns(flow.balance(lines, count), width, count, words)


def _run_on(
    words: str, width: float, room: float, paper: Paper
) -> tuple[PageBlock, list[PageBlock]]:
    """Returns two columns of the words that fit in `room`, and the rest in strips for later pages."""
    lines = _set_words(words, _column_width(width, 2), Lettering(9.5))
    first, rest = flow.fill_columns(lines, [room, room])
    pages = math.ceil(len(flow.paginate(rest, paper.full_height)) / 2)
    columns = flow.balance(rest, 2 * pages)
    strips = (columns[start : start + 2] for start in range(0, len(columns), 2))
    later = [flow.shifted(_set_columns(strip, width, 2, words), _INSET) for strip in strips]
    return _set_columns(first, width, 2, words), [*later, PageBlock(_GAP)]


def _column_width(width: float, count: int) -> float:
    return (width - GUTTER * (count - 1)) / count


def _set_columns(columns: Sequence[PageBlock], width: float, count: int, words: str) -> PageBlock:
    """Returns columns side by side, in the order in which the language of `words` reads them."""
    row = [*columns, *[PageBlock(0)] * (count - len(columns))]
    ordered = row[::-1] if style.is_right_to_left(words) else row
    return flow.stack(flow.side_by_side(ordered, count, width + GUTTER))


def _set_words(
    words: str, width: float, lettering: Lettering, align: float | None = None
) -> list[PageBlock]:
    """Returns a block for each line, keeping the organiser's own lines and paragraphs."""
    blocks: list[PageBlock] = []
    for passage in re.split(r"\n\s*\n", words.strip()):
        blocks += [PageBlock(lettering.height / 2)] if blocks else []
        for text in passage.splitlines():
            lines = lettering.wrap(isolate_right_to_left(text), width)
            side = style.is_right_to_left(text) if align is None else align
            blocks += style.set_lines(lines, width, lettering, side)
    return blocks
