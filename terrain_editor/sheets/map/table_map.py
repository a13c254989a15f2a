"""The scaled map on a sheet, at any size: each reading is a line from its edge to its point."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from terrain_editor.analysis.overlays import Overlay
from terrain_editor.drawing.board import BoardPainter
from terrain_editor.drawing.grid import grid_edges, grid_step
from terrain_editor.drawing.labels.label_placer import Bounds
from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.drawing.models import paint_models
from terrain_editor.drawing.notes import outline_of_note, paint_notes
from terrain_editor.drawing.overlays import legend_lines, paint_legend, paint_overlay
from terrain_editor.drawing.paths import path_of, pen, saved_painter_state, with_opacity
from terrain_editor.drawing.pieces import lies_flat
from terrain_editor.drawing.sketch import Style
from terrain_editor.model import Edge, Kind, Layout, Point
from terrain_editor.sheets.content.captions import LabelKind
from terrain_editor.sheets.content.labels import RIM, MapLabel, MapLabeller
from terrain_editor.sheets.content.sheet import MapContent
from terrain_editor.sheets.map.dimensions import Dimension, dimension_lines
from terrain_editor.sheets.map.marks import (
    paint_dimensions,
    paint_label,
    paint_measuring_edges,
    paint_spots,
)
from terrain_editor.sheets.measurements import named_features
from terrain_editor.sheets.paper.flow import SMALL, PageBlock, stack
from terrain_editor.sheets.wording import name_edge

# The room for the edges' names outside the rim, in points.
_NAME_BESIDE = 11
_NAME_ABOVE = 10

_EDGE_NAME = Lettering(7.5, bold=True, colour="#444444")
_FIGURE_SIZES = (5, 9)
_PLAIN_SIZE = 8  # With no readings, even a small map has room for its few words.
_ROOM_FOR_A_READING = 900  # Square points of map, below which readings cannot be told apart.
_OVER_A_MODEL = 60
THIN_LINE = 0.55
_SCENERY_INK = 0.42
_LEAST_NUMBER_GAP = 26


class Rims(NamedTuple):
    """The points between the table and the names of its edges."""

    numbered: float
    """On the two edges from which the grid is counted, where its numbers are."""
    plain: float


_USUAL_RIMS = Rims(RIM, RIM)
SLIM_RIMS = Rims(10, 1)
"""Enough for a map that has no dimension lines, whose figures may stand outside the table."""


@dataclass(frozen=True)
class TableMap:
    """A map's content at the largest scale that fits in `width` by `max_height` points."""

    content: MapContent
    width: float
    max_height: float
    style: Style = Style.PAPER
    overlay: Overlay | None = None
    rims: Rims = _USUAL_RIMS

    @property
    def layout(self) -> Layout:
        return self.content.layout

    @property
    def scale(self) -> float:
        """The number of points to an inch of table."""
        table = self.layout.table
        across = (self.width - self._margins_across) / table.width
        down = (self.max_height - self._margins_down) / table.depth
        return min(across, down)

    @property
    def block(self) -> PageBlock:
        """The map as a block for a page, with its overlay's legend under it if it has one."""
        chart = PageBlock(self.layout.table.depth * self.scale + self._margins_down, self._paint)
        if not (overlay := self.overlay):
            return chart
        height = len(legend_lines(overlay, self.width, SMALL)) * SMALL.height + 3
        legend = PageBlock(
            height, lambda painter: paint_legend(painter, overlay, self.width, SMALL)
        )
        return stack([chart, legend])

    @property
    def used_width(self) -> float:
        """The width that the map needs, which is less than `width` if its height is what limits it."""
        return self._frame.width() + self._margins_across

    def at_scale(self, scale: float) -> "TableMap":
        """Returns the same map with `scale` points to an inch of table, and no room to spare."""
        table = self.layout.table
        return replace(
            self,
            width=table.width * scale + self._margins_across,
            max_height=table.depth * scale + self._margins_down,
        )

    def on_page(self, point: Point) -> QPointF:
        """Returns where a point of the table is, from the top left of the map's block."""
        left = (self.width - self.used_width) / 2 + _NAME_BESIDE + self._rim_of(Edge.WEST)
        return QPointF(*point) * self.scale + QPointF(left, _NAME_ABOVE + self._rim_of(Edge.NORTH))

    @cached_property
    def lines(self) -> list[Dimension]:
        """The dimension lines, or none if the map is too crowded. A table must then give the readings."""
        lines = dimension_lines(self.layout, self.content.placements, self.scale)
        return lines if len(lines) * _ROOM_FOR_A_READING <= self._area else []

    @cached_property
    def labels(self) -> list[MapLabel]:
        """All the labels in their places, in points from the table's top left corner."""
        least, most = _FIGURE_SIZES
        size = min(max(math.sqrt(self._area / max(len(self.lines), 40)) / 7.5, least), most)
        size = size if self.lines else max(size, _PLAIN_SIZE)
        layout, measured = self.layout, self.content.placements
        labeller = MapLabeller(layout, self.scale, size, _bold_width)
        for placement in measured:
            for spot in placement.all_spots:
                labeller.keep_clear(spot.point, 3.5 if self.lines else 1)
        notes = (outline_of_note(layout.table, note) for note in layout.shown_notes)
        for shape in (*notes, *(model.footprint for model in layout.models)):
            labeller.avoid(shape, _OVER_A_MODEL)
        for text, at in self._grid_numbers():
            labeller.reserve(Bounds.around((at.x(), at.y()), SMALL.width(text), SMALL.height))
        for strip in self._list_strips_past_rims():
            labeller.reserve(strip)
        captions = self.content.captions
        features = [caption for caption in captions if caption.kind is LabelKind.FEATURE]
        # A measured marker has its name beside its number.
        apart = (LabelKind.FEATURE, LabelKind.MARKER) if measured else (LabelKind.FEATURE,)
        others = [caption for caption in captions if caption.kind not in apart]
        return [
            *labeller.label_readings(self.lines),
            # A map with no room for its readings has none for the names of features.
            *map(labeller.label_caption, features if self.lines else ()),
            *labeller.label_pieces(measured),
            *map(labeller.label_caption, others),
        ]

    def _list_strips_past_rims(self) -> Iterator[Bounds]:
        """Yields the strips in which a label could stand if this map's rims were of the usual width."""
        width, depth = self._frame.width(), self._frame.height()
        whole = Bounds(-RIM, -RIM, width + RIM, depth + RIM)
        strips = {
            Edge.NORTH: whole._replace(bottom=-self._rim_of(Edge.NORTH)),
            Edge.SOUTH: whole._replace(top=depth + self._rim_of(Edge.SOUTH)),
            Edge.WEST: whole._replace(right=-self._rim_of(Edge.WEST)),
            Edge.EAST: whole._replace(left=width + self._rim_of(Edge.EAST)),
        }
        return (strip for edge, strip in strips.items() if self._rim_of(edge) < RIM)

    def _rim_of(self, edge: Edge) -> float:
        """Returns the points between one edge of the table and its name."""
        return self.rims.numbered if edge in grid_edges(self.layout) else self.rims.plain

    @property
    def _margins_across(self) -> float:
        return sum(self.rims) + 2 * _NAME_BESIDE

    @property
    def _margins_down(self) -> float:
        return sum(self.rims) + 2 * _NAME_ABOVE

    @property
    def _area(self) -> float:
        """The table's area on the page, in square points."""
        return self.layout.table.area * self.scale**2

    @property
    def _is_for_a_quick_sheet(self) -> bool:
        """Whether its readings are the rough ones, which place whole pieces."""
        measured = self.content.placements
        return bool(measured) and all(
            one.is_whole or one.part.kind is Kind.CROSSING for one in measured
        )

    @property
    def _frame(self) -> QRectF:
        """The table's rectangle in points, with its top left at the origin."""
        table = self.layout.table
        return QRectF(0, 0, table.width * self.scale, table.depth * self.scale)

    def _paint(self, painter: QPainter) -> None:
        """Paints the whole map: the board, what stands round it, and the readings and labels."""
        with saved_painter_state(painter):
            painter.translate(self.on_page((0, 0)))
            self._paint_board(painter)
            for text, at in self._grid_numbers():
                SMALL.draw_centred(painter, at, text)
            self._paint_edge_names(painter)
            self._paint_scale_bar(painter)
            if corner := self.layout.measured_from:
                paint_measuring_edges(painter, self.layout.table, corner, self.scale)
            paint_dimensions(painter, [label.line for label in self.labels if label.line])
            for label in self.labels:
                paint_label(painter, label)
            paint_spots(painter, self.content.placements, self.scale)

    def _paint_board(self, painter: QPainter) -> None:
        """Paints the table and all that is on it, but no labels."""
        pixel = THIN_LINE / self.scale
        with saved_painter_state(painter):
            painter.setClipRect(self._frame.adjusted(-1, -1, 1, 1))
            painter.scale(self.scale, self.scale)
            if self.style is Style.PAPER:
                self._paint_with_faint_scenery(painter, pixel)
            else:
                BoardPainter(painter, self.layout, self.style, pixel, tags=False).paint()
            # Features get a bold outline, since which way they face is what a builder looks for.
            for placement in self.content.placements:
                for part in named_features(self.layout, placement.piece):
                    painter.strokePath(path_of(part.shape), pen("black", 1.5 * pixel))
            if self.overlay:
                paint_overlay(painter, self.overlay, pixel)
            paint_models(painter, self.layout, self.layout.models, pixel)
            paint_notes(painter, self.layout, self.layout.shown_notes)

    def _paint_with_faint_scenery(self, painter: QPainter, pixel: float) -> None:
        """Paints the board with its scenery faded, so that nobody takes that for terrain."""
        scenery = self.layout.of_kind(Kind.DECORATION)
        bare = self.layout.without_pieces([piece.id for piece in scenery])
        board = BoardPainter(painter, bare, self.style, pixel, tags=False)
        if flat := list(filter(lies_flat, scenery)):
            board.paint_pieces(flat)
            # A wash over it all, or junctions would show darker.
            painter.fillPath(path_of(bare.table.shape), with_opacity("white", 1 - _SCENERY_INK))
        board.paint()
        with saved_painter_state(painter):
            painter.setOpacity(_SCENERY_INK)
            board.paint_pieces(piece for piece in scenery if not lies_flat(piece))

    def _grid_numbers(self) -> Iterator[tuple[str, QPointF]]:
        """Yields the text and centre of each number along the grid. Exact readings replace these."""
        if self.lines and not self._is_for_a_quick_sheet:
            return
        table, units = self.layout.table, self.layout.units
        step = grid_step(units) * math.ceil(_LEAST_NUMBER_GAP / (grid_step(units) * self.scale))
        across, down = grid_edges(self.layout)
        for edge, side in ((across, table.width), (down, table.depth)):
            for inches in (step * line for line in range(1, int(side / step + 1e-3) + 1)):
                text = units.number_text(inches)
                if self._is_for_a_quick_sheet and units.name == "in":
                    text = f"{inches / 12:g} ft"
                at = table.coordinate(edge, inches) * self.scale
                if edge.axis:
                    yield text, QPointF(self._outside(across, 2 + SMALL.width(text) / 2), at)
                else:
                    yield text, QPointF(at, self._outside(down, 6))

    def _outside(self, edge: Edge, points: float) -> float:
        """Returns the x or y on the map that lies so many points outside an edge of the table."""
        return self.layout.table.coordinate(edge, -points / self.scale) * self.scale

    def _paint_edge_names(self, painter: QPainter) -> None:
        """Writes each edge's name outside the table, along that edge."""
        middle = self._frame.center()
        gaps = dict.fromkeys(Edge, 5) | {grid_edges(self.layout)[0]: 7}  # Numbers are wide there.
        past_rims = {edge: self._outside(edge, self._rim_of(edge) + gaps[edge]) for edge in Edge}
        places = {
            Edge.NORTH: (middle.x(), past_rims[Edge.NORTH], 0),
            Edge.SOUTH: (middle.x(), past_rims[Edge.SOUTH], 0),
            Edge.WEST: (past_rims[Edge.WEST], middle.y(), -90),
            Edge.EAST: (past_rims[Edge.EAST], middle.y(), 90),
        }
        for edge, (across, down, turn) in places.items():
            with saved_painter_state(painter):
                painter.translate(across, down)
                painter.rotate(turn)
                _EDGE_NAME.draw_centred(painter, QPointF(), name_edge(self.layout, edge))

    def _paint_scale_bar(self, painter: QPainter) -> None:
        """Paints the scale and the size of the grid under the map, each only if there is room for it."""
        units = self.layout.units
        inches = grid_step(units)
        length = inches * self.scale
        top = self._frame.bottom() + self._rim_of(Edge.SOUTH) + 4
        room = (self._frame.width() - _EDGE_NAME.width(name_edge(self.layout, Edge.SOUTH))) / 2 - 2
        if SMALL.width(grid := f"Grid: {units.text(inches)}") <= room:
            SMALL.draw(painter, self._frame.right(), top - 3.5, grid, align=1)
        if length + 4 + SMALL.width(units.text(inches)) > room:
            return  # It would run into the edge's name, and the grid's numbers give the scale too.
        painter.setPen(pen("black", 0.5))
        for quarter in range(4):
            painter.setBrush(QColor("white" if quarter % 2 else "black"))
            painter.drawRect(QRectF(quarter * length / 4, top, length / 4, 3))
        SMALL.draw(painter, length + 4, top - 3.5, units.text(inches))


def _bold_width(text: str, size: float) -> float:
    """Returns the width of text in bold letters of this size."""
    return Lettering(size, bold=True).width(text)
