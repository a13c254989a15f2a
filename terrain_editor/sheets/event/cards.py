"""The card that lies on a table: its number, its rulings, and each round's small map."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

import segno
from PySide6.QtCore import QLineF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from terrain_editor.drawing.board import Layer
from terrain_editor.drawing.images.pictures import board_image
from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.drawing.paths import pen
from terrain_editor.drawing.sketch import Style
from terrain_editor.editing import battle
from terrain_editor.model import Event, EventTable, Layout
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.sheets.event import contents
from terrain_editor.sheets.event.booklet import terrain_key
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import HEADING, SMALL, STRONG, PageBlock
from terrain_editor.sheets.paper.printing import Paper, Section
from terrain_editor.sheets.wording import join_facts

_NUMBER = Lettering(44, bold=True)
_CODE = 76  # Points: a phone reads an inch of code from across a table's corner.
_GAP = 8
_TALLEST_MAP = 100
_PIXELS_TO_A_POINT = 3
_MOST_ACROSS = 3


def table_cards(event: Event, rounds: Sequence[int], paper: Paper) -> Section:
    """Returns a card for each of the event's tables, with the rounds at these indices on it."""
    cards = _CardMaker(event, rounds, paper)
    return Section(
        title=contents.page_title(event, rounds),
        subtitle="Table cards · cut along the dashed lines",
        blocks=[cards.make_card(table) for table in event.tables],
        credit=event.tables[0].boards[rounds[0]].layout.credit,
    )


@dataclass(frozen=True)
class _CardMaker:
    """Makes the cards of one event."""

    event: Event
    rounds: Sequence[int]
    paper: Paper
    _bodies: dict[tuple[int, ...], PageBlock] = field(default_factory=dict)
    """By the identities of a table's layouts, since many tables may have the same ones."""

    def make_card(self, table: EventTable) -> PageBlock:
        """Returns a table's card with a line to cut along. It is half a page, if all fits on that."""
        layouts = [table.boards[index].layout for index in self.rounds]
        if (same := tuple(map(id, layouts))) not in self._bodies:
            self._bodies[same] = self._body(layouts)
        inside = flow.stack([PageBlock(_GAP), self._head(table), self._bodies[same]])
        height = max(inside.height + _GAP, self.paper.text_height / 2 - 1)

        def paint(painter: QPainter) -> None:
            inside.paint(painter)
            dashed = pen("#777777", 0.5)
            dashed.setStyle(Qt.PenStyle.DashLine)
            painter.setPen(dashed)
            painter.drawLine(QLineF(0, height, self.paper.text_width, height))

        return PageBlock(height, paint)

    def _head(self, table: EventTable) -> PageBlock:
        """Returns the top of a card: the event's name, the table's number and any QR code."""
        event, width = self.event, self.paper.text_width

        def paint(painter: QPainter) -> None:
            HEADING.draw(
                painter,
                0,
                0,
                isolate_right_to_left(HEADING.shorten_to_width(event.name, width - 2 * _CODE)),
            )
            _NUMBER.draw(painter, 0, 12, f"Table {table.number}")
            if event.link:
                _paint_qr_code(painter, f"{event.link}#table={table.number}", width - _CODE)
                words = "This table's maps and measurements"
                SMALL.draw(painter, width - _CODE - _GAP, _CODE / 2, words, align=1)

        return PageBlock(_CODE + _GAP, paint)

    def _body(self, layouts: list[Layout]) -> PageBlock:
        """Returns the rest of a card: a map of each round's layout, and as much of the key as fits."""
        width = self.paper.text_width
        across = math.ceil(len(layouts) / math.ceil(len(layouts) / _MOST_ACROSS))
        small_maps = [
            self._round_map(index, layout, width / across - _GAP)
            for index, layout in zip(self.rounds, layouts, strict=True)
        ]
        maps = flow.side_by_side(small_maps, across, width)
        room = self.paper.text_height - _CODE - 4 * _GAP - flow.stack(maps).height
        [fitting], _ = flow.fill_columns(terrain_key(layouts, width), [room])
        return flow.stack([*maps, PageBlock(_GAP / 2), fitting])

    def _round_map(self, index: int, layout: Layout, width: float) -> PageBlock:
        """Returns the title of the round at `index` over a small picture and its set-up line."""
        mission = isolate_right_to_left(shorten(self.event.rounds[index].mission))
        title = flow.paragraph(join_facts(f"Round {index + 1}", mission), width, STRONG)
        name = flow.paragraph(contents.describe_map(self.event, index), width, SMALL)
        if self.event.rounds[index].letters:
            return flow.stack(
                [
                    *title,
                    *name,
                    *flow.paragraph("See the booklet.", width, SMALL),
                    PageBlock(_GAP / 2),
                ]
            )
        size = QSizeF(layout.table.width, layout.table.depth)
        size.scale(width, _TALLEST_MAP, Qt.AspectRatioMode.KeepAspectRatio)
        # A picture, because a PDF stores one once however many cards show it.
        image = _draw_on_white(battle.before_battle(layout), (size * _PIXELS_TO_A_POINT).toSize())
        frame = QRectF(0, 0, size.width(), size.height())
        picture = PageBlock(
            size.height() + _GAP / 2, lambda painter: painter.drawImage(frame, image)
        )
        setup = contents.describe_setup(self.event, index)
        notes = [*flow.paragraph(setup, width, SMALL), PageBlock(_GAP / 2)] if setup else []
        return flow.stack([*title, *name, picture, *notes])


def _draw_on_white(layout: Layout, size: QSize) -> QImage:
    """Returns a picture of the board on white, since what is transparent may print black."""
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        painter.drawImage(0, 0, board_image(layout, size, Layer.ZONES, False, Style.PAPER))
    return image


def _paint_qr_code(painter: QPainter, address: str, left: float) -> None:
    """Paints a QR code for a web address, with its top left corner at `left` and 0."""
    rows = segno.make_qr(address, error="m").matrix
    side, path = _CODE / len(rows), QPainterPath()
    for y, row in enumerate(rows):
        for is_dark, cells in groupby(enumerate(row), lambda cell: cell[1]):
            run = [x for x, _ in cells]
            if is_dark:
                path.addRect(left + run[0] * side, y * side, len(run) * side, side)
    painter.fillPath(path, QColor("black"))
