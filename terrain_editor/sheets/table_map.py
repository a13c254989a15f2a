"""The scaled map on a sheet: named edges, a ruled border, marked points and numbered pieces."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from terrain_editor.analysis.overlays import Overlay
from terrain_editor.drawing.board import GRID, BoardPainter
from terrain_editor.drawing.lettering import Lettering
from terrain_editor.drawing.overlays import legend_lines, paint_legend, paint_overlay
from terrain_editor.drawing.paths import faded, path_of, pen, polylines, saved
from terrain_editor.drawing.sketch import Style, disc
from terrain_editor.model.geometry import Shape, centre_of, station
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Part
from terrain_editor.model.table import Edge
from terrain_editor.model.value import PLAYERS, Point
from terrain_editor.rules import registry
from terrain_editor.rules.deployment import side_of
from terrain_editor.sheets.flow import SMALL, Block, stacked
from terrain_editor.sheets.labels import LabelSpace
from terrain_editor.sheets.measurements import Placement, is_line

# Margins, in points.
_SIDE = 29.0
_TOP = 24.0
_BOTTOM = 24.0

_EDGE_NAME = Lettering(8.5, bold=True)
_DOT = 2.2
_BEND_DOT = 1.5
_THIN_LINE = 0.55
_LEAST_TICK_GAP = 26
_SCALE_BAR = {"in": 12, "cm": 30, "H": 4}  # Its length in each unit.


@dataclass(frozen=True)
class Label:
    text: str
    box: QRectF
    lettering: Lettering
    owner: Shape | None = None
    """The part that it numbers, in points."""


def first_mark(painter: QPainter, at: QPointF, size: float = _DOT) -> None:
    painter.fillPath(disc((at.x(), at.y()), size + 0.9), QColor("white"))
    painter.fillPath(disc((at.x(), at.y()), size), QColor("black"))


def second_mark(painter: QPainter, at: QPointF) -> None:
    triangle = polylines([[(0, -3.3), (3, 2.2), (-3, 2.2)]], closed=True).translated(at)
    painter.fillPath(triangle, QColor("white"))
    painter.strokePath(triangle, pen("black", 0.9))


@dataclass(frozen=True)
class TableMap:
    layout: Layout
    placements: Sequence[Placement]
    width: float
    tallest: float
    style: Style = Style.PAPER
    overlay: Overlay | None = None

    @property
    def scale(self) -> float:
        """Points to an inch of table."""
        table = self.layout.table
        across = (self.width - 2 * _SIDE) / table.width
        down = (self.tallest - _TOP - _BOTTOM) / table.depth
        return min(across, down)

    @property
    def block(self) -> Block:
        chart = Block(self.layout.table.depth * self.scale + _TOP + _BOTTOM, self._paint)
        if not (overlay := self.overlay):
            return chart
        height = len(legend_lines(overlay, self.width, SMALL)) * SMALL.height + 3
        legend = Block(height, lambda painter: paint_legend(painter, overlay, self.width, SMALL))
        return stacked([chart, legend])

    @cached_property
    def labels(self) -> list[Label]:
        """In points from the table's top left corner."""
        space = LabelSpace(self._frame)
        for each in self.placements:
            for spot in filter(None, (*each.spots, each.second)):
                at = self._at(spot.point)
                space.reserve(QRectF(at.x() - 3.5, at.y() - 3.5, 7, 7))
        shapes = [self._scaled(each.part.shape) for each in self.placements]
        terrain = shapely.union_all(shapes)
        shapely.prepare(terrain)
        return [*self._numbers(space, shapes, terrain), *self._names(space, terrain)]

    def _numbers(self, space: LabelSpace, shapes: list[Shape], terrain: Shape) -> Iterator[Label]:
        room = self._frame.width() * self._frame.height() / max(1, len(shapes))
        lettering = Lettering(float(np.clip(np.sqrt(room) / 5.5, 2, 8)), bold=True)
        for each, shape in zip(self.placements, shapes, strict=True):
            box = lettering.box(each.label, self._at(_middle(each.part)))
            avoid = None if _has_room_for(shape, box) else terrain
            yield Label(each.label, space.place(box, avoid), lettering, shape)

    def _names(self, space: LabelSpace, terrain: Shape) -> Iterator[Label]:
        for text, area, _ in BoardPainter(QPainter(), self.layout, self.style, 1).area_names():
            shape = self._scaled(area)
            x, y = shape.representative_point().coords[0]
            box = SMALL.box(text, QPointF(x, (y + shape.bounds[1]) / 2))  # Off the centre line.
            yield Label(text, space.place(box, avoid=terrain, within=shape), SMALL)
        for guide in registry.guides(self.layout):
            if guide.on_top and guide.label:
                box = SMALL.box(guide.label, self._at(centre_of(guide.shape)))
                yield Label(guide.label, space.place(box), SMALL)

    @property
    def _frame(self) -> QRectF:
        table = self.layout.table
        return QRectF(0, 0, table.width * self.scale, table.depth * self.scale)

    def _at(self, point: Point) -> QPointF:
        return QPointF(*point) * self.scale

    def _scaled(self, shape: Shape) -> Shape:
        return shapely.transform(shape, lambda points: points * self.scale)

    def _paint(self, painter: QPainter) -> None:
        with saved(painter):
            painter.translate((self.width - self._frame.width()) / 2, _TOP)
            self._paint_board(painter)
            self._paint_rulers(painter)
            self._paint_edge_names(painter)
            self._paint_scale_bar(painter)
            for label in self.labels:
                self._paint_label(painter, label)
            for each in self.placements:
                self._paint_marks(painter, each)

    def _paint_board(self, painter: QPainter) -> None:
        pixel = _THIN_LINE / self.scale
        with saved(painter):
            painter.setClipRect(self._frame.adjusted(-1, -1, 1, 1))
            painter.scale(self.scale, self.scale)
            BoardPainter(painter, self.layout, self.style, pixel, tags=False).paint()
            if self.overlay:
                paint_overlay(painter, self.overlay, pixel)

    def _paint_marks(self, painter: QPainter, placement: Placement) -> None:
        for spot in placement.spots:
            first_mark(painter, self._at(spot.point), _BEND_DOT if spot.what == "bend" else _DOT)
        if placement.second:
            second_mark(painter, self._at(placement.second.point))

    def _paint_label(self, painter: QPainter, label: Label) -> None:
        centre = label.box.center()
        if label.owner:
            leader = shapely.shortest_line(shapely.Point(centre.x(), centre.y()), label.owner)
            painter.strokePath(path_of(leader), pen("black", 0.6))
            painter.setPen(pen("black", 0.5))
            painter.setBrush(QColor("white"))
            painter.drawRoundedRect(label.box.adjusted(0.3, 0.3, -0.3, -0.3), 2.5, 2.5)
            label.lettering.draw_centred(painter, centre, label.text)
        else:
            label.lettering.draw_tag(painter, centre, label.text, faded("white", 0.8))

    def _paint_rulers(self, painter: QPainter) -> None:
        table, units = self.layout.table, self.layout.units
        step = GRID * math.ceil(_LEAST_TICK_GAP / (GRID * self.scale))
        for x in range(0, int(table.width) + 1, step):
            SMALL.draw(painter, x * self.scale, -11.5, units.tape(x), align=0.5)
        for y in range(step, int(table.depth) + 1, step):
            SMALL.draw(painter, -3, y * self.scale - 5, units.tape(y), align=1)

    def _paint_edge_names(self, painter: QPainter) -> None:
        frame, layout = self._frame, self.layout
        owners = {side_of(layout, player): f" · {layout.player_name(player)}" for player in PLAYERS}
        places = {
            Edge.NORTH: (frame.center().x(), -18, 0),
            Edge.SOUTH: (frame.center().x(), frame.bottom() + 8, 0),
            Edge.WEST: (-24, frame.center().y(), -90),
            Edge.EAST: (frame.right() + 9, frame.center().y(), 90),
        }
        for edge, (across, down, turn) in places.items():
            name = f"{edge.upper()} EDGE{owners.get(edge, '')}"
            with saved(painter):
                painter.translate(across, down)
                painter.rotate(turn)
                _EDGE_NAME.draw_centred(painter, QPointF(), name)

    def _paint_scale_bar(self, painter: QPainter) -> None:
        units = self.layout.units
        inches = _SCALE_BAR[units.name] * units.inches
        length = inches * self.scale
        top = self._frame.bottom() + 17
        painter.setPen(pen("black", 0.5))
        for quarter in range(4):
            painter.setBrush(QColor("white" if quarter % 2 else "black"))
            painter.drawRect(QRectF(quarter * length / 4, top, length / 4, 3))
        caption = f"{units.text(inches)}. Grid squares are {units.text(GRID)}."
        SMALL.draw(painter, length + 4, top - 3.5, caption)


def _has_room_for(shape: Shape, box: QRectF) -> bool:
    large = shape.area > 3 * box.width() * box.height()
    return large and not shape.buffer(-box.height() / 2).is_empty


def _middle(part: Part) -> Point:
    if is_line(part):
        return station(part.line, part.line.length * 0.45)[0]
    return centre_of(part.shape.representative_point())
