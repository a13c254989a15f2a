"""The type and the one colour of published pages. All of it still reads in black and white."""

import unicodedata
from collections.abc import Sequence

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter

from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.drawing.paths import pen
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import PageBlock

ACCENT, TINT, HAIRLINE, GREY = "#1d5468", "#ebf1f3", "#b9c4c8", "#4d5559"
KICKER = Lettering(9.5, bold=True, colour=ACCENT)
LEAD = Lettering(10.5)
DETAIL = Lettering(9.5, colour=GREY)
GUTTER = 18.0
_TITLE_SIZES = (26, 22, 18, 15)
_CHAPTER = Lettering(8.6, bold=True, colour=ACCENT)
_SECTION = Lettering(14, bold=True, colour=ACCENT)


def is_right_to_left(text: str) -> bool:
    """Tells whether a text's first letter is of a script that runs from right to left."""
    ways = (unicodedata.bidirectional(letter) for letter in text)
    return next((way for way in ways if way in ("L", "R", "AL")), "L") != "L"


def set_lines(
    lines: Sequence[str], width: float, style: Lettering, align: float
) -> list[PageBlock]:
    """Returns a block for each line. An `align` of 0.5 centres them in `width`, and 1 sets them right."""

    def set_line(line: str) -> PageBlock:
        return PageBlock(
            style.height, lambda painter: style.draw(painter, align * width, 0, line, align)
        )

    return list(map(set_line, lines))


def fit_lines(
    text: str, width: float, styles: Sequence[Lettering], most: int = 1, align: float = 0
) -> PageBlock:
    """Returns text in the first style that needs at most `most` lines, or cut short in the last."""
    for style in styles:
        if len(lines := style.wrap(text, width)) <= most:
            break
    else:
        lines[most - 1 :] = [style.shorten_to_width(" ".join(lines[most - 1 :]), width)]
    return flow.stack(set_lines(lines, width, style, align) if text else [])


def rule(width: float, thickness: float = 0.5, colour: str = HAIRLINE) -> PageBlock:
    """Returns a line across the page."""
    line = QRectF(0, 0, width, thickness)
    return PageBlock(thickness, lambda painter: painter.fillRect(line, QColor(colour)))


def page_head(kicker: str, title: str, detail: str, width: float) -> PageBlock:
    """Returns the top of a page: a small line that places it, its title, and a line of facts."""
    sizes = [Lettering(size, bold=True) for size in _TITLE_SIZES]
    blocks = [
        fit_lines(kicker, width, [KICKER]),
        fit_lines(title, width, sizes, 1 if sizes[-1].width(title) <= width else 2),
        fit_lines(detail, width, [DETAIL], 2),
        PageBlock(6),
        rule(width, 1.5, ACCENT),
        PageBlock(8),
    ]
    return flow.stack(blocks, keeps_with_next=True)


def section_heading(text: str, width: float, note: str = "") -> PageBlock:
    """Returns the heading of a part of a page, with a small `note` at its right end."""
    drop = _SECTION.size - flow.BODY.size
    aside = PageBlock(0, lambda painter: flow.BODY.draw(painter, width, drop, note, align=1))
    blocks = [PageBlock(16), aside, fit_lines(text, width, [_SECTION]), PageBlock(5)]
    return flow.stack(blocks, keeps_with_next=True)


def chapter_heading(text: str, width: float) -> PageBlock:
    """Returns the heading of a chapter in a column, at the size that suits a sheet's small print."""
    words = fit_lines(text, width, [_CHAPTER], 2)
    blocks = [PageBlock(5), words, PageBlock(1), rule(width, 0.4), PageBlock(2.5)]
    return flow.stack(blocks, keeps_with_next=True)


def panel(text: str, width: float, lead: Lettering = LEAD) -> PageBlock:
    """Returns the words that matter most on a page, on a tint with a bar at its left."""
    style = lead if len(lead.wrap(text, width - 22)) <= 4 else Lettering(8.5)
    words = flow.stack(flow.paragraph(text, width - 22, style))
    height = words.height + 12

    def paint(painter: QPainter) -> None:
        painter.fillRect(QRectF(0, 0, width, height), QColor(TINT))
        painter.setPen(pen(ACCENT, 2))
        painter.drawLine(QLineF(1, 1, 1, height - 1))
        flow.shifted(words, 12, 5.5).paint(painter)

    return PageBlock(height + 4, paint)
