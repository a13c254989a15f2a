"""The card that lies on a table: its number, each round's small map, and what its terrain does."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby, product

import segno
from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from terrain_editor.drawing.board import Layer
from terrain_editor.drawing.images.pictures import board_image
from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.drawing.paths import pen
from terrain_editor.drawing.sketch import Style
from terrain_editor.events.room_maps import RoomMap, list_room_maps
from terrain_editor.model import Event, Layout
from terrain_editor.model.base.english import isolate_right_to_left
from terrain_editor.model.base.work import counted
from terrain_editor.sheets.book import style
from terrain_editor.sheets.book.listing import typeset_sign
from terrain_editor.sheets.book.pictures import fit_picture
from terrain_editor.sheets.book.style import ACCENT
from terrain_editor.sheets.content.entries import SignKey
from terrain_editor.sheets.content.key import write_key
from terrain_editor.sheets.event import contents
from terrain_editor.sheets.event.room_board import room_layout, with_all_terrain
from terrain_editor.sheets.event.room_sheet import split_by_classes
from terrain_editor.sheets.pages.chapters import typeset_entries
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import SMALL, STRONG, PageBlock
from terrain_editor.sheets.paper.printing import Paper, Section

_EVENT = Lettering(13, bold=True, colour=ACCENT)
_NUMBER = Lettering(44, bold=True)
_ROUND = Lettering(7.8, bold=True, colour=ACCENT)
_TITLES = [Lettering(10, bold=True), STRONG]
_CODE = 76  # Points: a phone reads an inch of code from across a table's corner.
_GAP = 8
_MAP_HEIGHTS = (210, 175, 150, 125, 105, 85, 70, 55)
_KEY_SCALES = (1.15, 1, 0.88)
_PIXELS_TO_A_POINT = 3
_MOST_ACROSS = 5
_NO_ROOM = "The players' booklet says what the terrain does."


def table_cards(event: Event, rounds: Sequence[int], paper: Paper) -> Section:
    """Returns a card of half a page for each of the event's tables, with the rounds at these indices."""
    maps = [
        {
            table.number: alike
            for room_map in list_room_maps(event, index)
            for alike in split_by_classes(room_map)
            for table in alike.tables
        }
        for index in rounds
    ]
    cards = _CardMaker(event, paper)
    blocks = [
        cards.make_card(table.number, [of_round[table.number] for of_round in maps])
        for table in counted(event.tables)
    ]
    credit = event.tables[0].boards[rounds[0]].layout.credit
    return Section(
        contents.page_title(event, rounds), "Table cards", blocks, credit, has_head=False
    )


@dataclass(frozen=True)
class _CardMaker:
    """Makes the cards of one event."""

    event: Event
    paper: Paper
    _bodies: dict[tuple[int, ...], PageBlock] = field(default_factory=dict)
    """By the identities of a table's maps, since many tables may have the same ones."""

    @property
    def _height(self) -> float:
        return self.paper.full_height / 2 - 1

    def make_card(self, number: int, maps: Sequence[RoomMap]) -> PageBlock:
        """Returns the card of the table that follows these maps, with a line to cut along."""
        if (same := tuple(map(id, maps))) not in self._bodies:
            self._bodies[same] = self._body(maps)
        inside = flow.stack([self._head(number), self._bodies[same]])
        cut = self._height - _GAP

        def paint(painter: QPainter) -> None:
            inside.paint(painter)
            dashed = pen("#777777", 0.5)
            dashed.setStyle(Qt.PenStyle.DashLine)
            painter.setPen(dashed)
            painter.drawLine(QLineF(0, cut, self.paper.text_width, cut))

        return PageBlock(self._height, paint)

    def _head(self, number: int) -> PageBlock:
        """Returns the top of a card: the event's name, the table's number and any QR code."""
        event, width = self.event, self.paper.text_width
        name = isolate_right_to_left(_EVENT.shorten_to_width(event.name, width - _CODE - 2 * _GAP))

        def paint(painter: QPainter) -> None:
            _EVENT.draw(painter, 0, -2, name)
            _NUMBER.draw(painter, -2, 16, f"Table {number}")
            if event.link:
                _paint_qr_code(painter, f"{event.link}#table={number}", width - _CODE)
                words = "This table's maps and measurements"
                SMALL.draw(painter, width - _CODE - _GAP, _CODE - SMALL.height, words, align=1)

        rule = style.rule(width, 1.5, ACCENT)
        return flow.stack([PageBlock(_CODE + _GAP, paint), rule, PageBlock(_GAP)])

    def _body(self, maps: Sequence[RoomMap]) -> PageBlock:
        """Returns the rest of a card: each round's map, as large as leaves room for the key."""
        width, room = self.paper.text_width, self._height - _CODE - 4 * _GAP - 2
        board = with_all_terrain(room_layout(maps[0]), maps)
        entries = [entry for entry in write_key(board) if not isinstance(entry, SignKey)]
        keys = [
            flow.scaled(flow.stack(typeset_entries(entries, width / scale)), scale)
            for scale in _KEY_SCALES
        ]
        for key in (*keys, flow.stack(flow.paragraph(_NO_ROOM, width, SMALL))):
            for with_notes, height in product((True, False), _MAP_HEIGHTS):
                rounds = self._rounds(maps, height, with_notes)
                if rounds.height + key.height <= room:
                    return flow.stack([rounds, key])
        return rounds

    def _rounds(self, maps: Sequence[RoomMap], height: float, with_notes: bool) -> PageBlock:
        """Returns the rounds side by side, with pictures of at most this height."""
        width = self.paper.text_width + _GAP
        across = math.ceil(len(maps) / math.ceil(len(maps) / _MOST_ACROSS))
        cells = [self._round(one, width / across - _GAP, height, with_notes) for one in maps]
        return flow.stack(flow.side_by_side(cells, across, width))

    def _round(self, room_map: RoomMap, width: float, height: float, with_note: bool) -> PageBlock:
        """Returns a small picture of a round's map, between its time and its title and set-up line."""
        event, index = self.event, room_map.round
        if letters := event.rounds[index].letters:
            size = fit_picture(room_map.layout, width, height)
            picture = typeset_sign(" ".join(letters), size.width(), size.height())
            title = contents.title_rounds(event)[index]
        else:
            picture = _typeset_picture(room_map, width, height)
            title = contents.title_map(event, room_map)
        note = contents.describe_setup(event, index) * with_note
        blocks = [
            style.fit_lines(contents.describe_time(event, index), width, [_ROUND]),
            PageBlock(2),
            picture,
            PageBlock(2),
            style.fit_lines(title.main, width, _TITLES, 2),
            style.fit_lines(title.others, width, [SMALL], 2),
            *(flow.paragraph(note, width, SMALL) if note else ()),
            PageBlock(_GAP),
        ]
        return flow.stack(blocks)


def _typeset_picture(room_map: RoomMap, width: float, height: float) -> PageBlock:
    """Returns a map as an image, because a PDF stores one once however many cards show it."""
    size = fit_picture(room_map.layout, width, height)
    pixels = (size * _PIXELS_TO_A_POINT).toSize()
    draw = cache(lambda: _draw_on_white(room_layout(room_map), pixels))
    frame = QRectF(0, 0, size.width(), size.height())
    return PageBlock(size.height(), lambda painter: painter.drawImage(frame, draw()))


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
