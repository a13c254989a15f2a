"""The scaled map on a sheet, at any size: each reading is a line from its edge to its point."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from terrain_editor.analysis.overlays import Overlay
from terrain_editor.drawing.board import GRID, BoardPainter, links_of, name_spot
from terrain_editor.drawing.lettering import Lettering
from terrain_editor.drawing.models import paint_models
from terrain_editor.drawing.notes import outline_of_note, paint_notes
from terrain_editor.drawing.overlays import legend_lines, paint_legend, paint_overlay
from terrain_editor.drawing.paths import faded, path_of, pen, saved
from terrain_editor.drawing.pieces import lies_flat
from terrain_editor.drawing.sketch import Style
from terrain_editor.library.deployment import side_of
from terrain_editor.model import Edge, Kind, Layout, Point
from terrain_editor.model.base.geometry import centre_of
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.model.enclosures import is_floor
from terrain_editor.rules.guides import Mark
from terrain_editor.rulesets import registry
from terrain_editor.sheets.map.labels import RIM, Dimension, Label, Labeller, Says, dimensions
from terrain_editor.sheets.map.marks import paint_dimensions, paint_label, paint_spots
from terrain_editor.sheets.map.space import box_round
from terrain_editor.sheets.measurements import Placement
from terrain_editor.sheets.paper.flow import SMALL, Block, stacked
from terrain_editor.sheets.wording import named_features, zone_marks

# Margins, in points.
_SIDE = RIM + 11
_TOP = _BOTTOM = RIM + 10

_EDGE_NAME = Lettering(7.5, bold=True, colour="#444444")
_FIGURE_SIZES = (5, 9)
_PLAIN_SIZE = 8  # With no readings, even a small map has room for its few words.
_ROOM_FOR_A_READING = 900  # Square points of map, below which readings cannot be told apart.
_OVER_A_MODEL = 60
_THIN_LINE = 0.55
_SCENERY_INK = 0.42
_LEAST_TICK_GAP = 26
_SCALE_BAR = {"in": 12, "cm": 30, "H": 4}  # Its length in each unit.


@dataclass(frozen=True)
class TableMap:
    layout: Layout
    placements: Sequence[Placement]
    width: float
    tallest: float
    style: Style = Style.PAPER
    overlay: Overlay | None = None
    with_plan: bool = False
    """Whether it shows the models and the notes of the plan's step."""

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

    @property
    def used_width(self) -> float:
        """Less than `width`, where it is the height that limits the map."""
        return self._frame.width() + 2 * _SIDE

    def on_page(self, point: Point) -> QPointF:
        """From the top left of its block."""
        return QPointF(*point) * self.scale + QPointF((self.width - self._frame.width()) / 2, _TOP)

    @cached_property
    def lines(self) -> list[Dimension]:
        """None at all on a map too crowded for them; a table must then give the readings."""
        lines = dimensions(self.layout, self.placements, self.scale)
        return lines if len(lines) * _ROOM_FOR_A_READING <= self._area else []

    @cached_property
    def labels(self) -> list[Label]:
        """In points from the table's top left corner."""
        least, most = _FIGURE_SIZES
        size = min(max(math.sqrt(self._area / max(len(self.lines), 40)) / 7.5, least), most)
        size = size if self.lines else max(size, _PLAIN_SIZE)
        labeller = Labeller(self.layout, self.scale, size, _bold_width)
        for spot in (spot for each in self.placements for spot in each.marked):
            labeller.keep_clear(spot.point, 3.5 if self.lines else 1)
        for link in (link for area in self.layout.areas for link in links_of(area.pieces)):
            labeller.keep_clear(link, 0.8 * self.scale)
        shown = self.layout if self.with_plan else self.layout.unplanned
        notes = (outline_of_note(shown.table, each) for each in shown.shown_notes)
        for shape in (*notes, *(each.footprint for each in shown.models)):
            labeller.space.discourage_shape(labeller.scaled(shape), _OVER_A_MODEL)
        for text, at in self._ticks():
            labeller.space.reserve(box_round((at.x(), at.y()), SMALL.width(text), SMALL.height))
        return [
            *labeller.readings(self.lines),
            *labeller.features(self.placements if self.lines else ()),
            *labeller.pieces(self.placements),
            *self._notes(labeller),
        ]

    def _notes(self, labeller: Labeller) -> Iterator[Label]:
        for area in self.layout.areas:
            if area.role:
                at = centre_of(name_spot(area))
                yield labeller.note(Says.ROLE, area.role.title(), at, area.shape)
        for player in PLAYERS if self.placements else ():
            zone = self.layout.zone_of(player)
            for side, text in zone_marks(self.layout, player).items():
                beside = side.buffer(1.5 if side.length else 5) & zone
                label = labeller.note(Says.NOTE, f"Zone: {text}", centre_of(side), beside)
                yield replace(label, owner=labeller.scaled(side))
        for text, shape, _ in BoardPainter(QPainter(), self.layout, self.style, 1).area_names():
            x, y = centre_of(shape.representative_point())
            off_the_centre_line = (x, (y + shape.bounds[1]) / 2)
            yield labeller.note(Says.NOTE, text, off_the_centre_line, shape)
        # Saves would hide the crates in an enclosure, which are set from the map alone.
        floors = [floor.footprint.buffer(1) for floor in filter(is_floor, self.layout.pieces)]
        for guide in registry.guides(self.layout):
            is_indoors = guide.mark is Mark.SAVE and any(map(guide.shape.within, floors))
            if guide.on_top and guide.label and not is_indoors:
                yield labeller.note(Says.NOTE, guide.label, centre_of(guide.shape))

    @property
    def _area(self) -> float:
        return self.layout.table.area * self.scale**2

    @property
    def _is_rough(self) -> bool:
        return any(each.is_whole for each in self.placements[:1])

    @property
    def _frame(self) -> QRectF:
        table = self.layout.table
        return QRectF(0, 0, table.width * self.scale, table.depth * self.scale)

    def _paint(self, painter: QPainter) -> None:
        with saved(painter):
            painter.translate(self.on_page((0, 0)))
            self._paint_board(painter)
            for text, at in self._ticks():
                SMALL.draw_centred(painter, at, text)
            self._paint_edge_names(painter)
            self._paint_scale_bar(painter)
            paint_dimensions(painter, self.lines)
            for label in self.labels:
                paint_label(painter, label)
            paint_spots(painter, self.placements, self.scale)

    def _paint_board(self, painter: QPainter) -> None:
        pixel = _THIN_LINE / self.scale
        with saved(painter):
            painter.setClipRect(self._frame.adjusted(-1, -1, 1, 1))
            painter.scale(self.scale, self.scale)
            if self.style is Style.PAPER:
                self._paint_with_faint_scenery(painter, pixel)
            else:
                BoardPainter(painter, self.layout, self.style, pixel, tags=False).paint()
            for each in self.placements:  # Which way they face is what a builder looks for.
                for part in named_features(self.layout, each.piece):
                    painter.strokePath(path_of(part.shape), pen("black", 1.5 * pixel))
            if self.overlay:
                paint_overlay(painter, self.overlay, pixel)
            layout = self.layout if self.with_plan else self.layout.unplanned
            paint_models(painter, layout, layout.models, pixel)
            paint_notes(painter, layout, layout.shown_notes)

    def _paint_with_faint_scenery(self, painter: QPainter, pixel: float) -> None:
        """So that nobody takes it for terrain."""
        scenery = self.layout.of_kind(Kind.DECORATION)
        bare = self.layout.without([piece.id for piece in scenery])
        board = BoardPainter(painter, bare, self.style, pixel, tags=False)
        if flat := list(filter(lies_flat, scenery)):
            board.paint_pieces(flat)
            # A wash over it all, or junctions would show darker.
            painter.fillPath(path_of(bare.table.shape), faded("white", 1 - _SCENERY_INK))
        board.paint()
        with saved(painter):
            painter.setOpacity(_SCENERY_INK)
            board.paint_pieces(piece for piece in scenery if not lies_flat(piece))

    def _ticks(self) -> Iterator[tuple[str, QPointF]]:
        """The grid's numbers. Beside exact readings they would only be more numbers."""
        if self.lines and not self._is_rough:
            return
        table, units = self.layout.table, self.layout.units
        step = GRID * math.ceil(_LEAST_TICK_GAP / (GRID * self.scale))
        for axis, side in enumerate((table.width, table.depth)):
            for inches in range(step, int(side) + 1, step):
                in_feet = self._is_rough and units.name == "in"
                text = f"{inches // GRID} ft" if in_feet else units.tape(inches)
                at = inches * self.scale
                yield text, QPointF(-2 - SMALL.width(text) / 2, at) if axis else QPointF(at, -6)

    def _edge_name(self, edge: Edge) -> str:
        layout = self.layout
        owners = {side_of(layout, player): f" · {layout.player_name(player)}" for player in PLAYERS}
        return f"{edge.upper()} EDGE{owners.get(edge, '')}"

    def _paint_edge_names(self, painter: QPainter) -> None:
        frame = self._frame
        places = {
            Edge.NORTH: (frame.center().x(), -RIM - 5, 0),
            Edge.SOUTH: (frame.center().x(), frame.bottom() + RIM + 5, 0),
            Edge.WEST: (-RIM - 7, frame.center().y(), -90),
            Edge.EAST: (frame.right() + RIM + 5, frame.center().y(), 90),
        }
        for edge, (across, down, turn) in places.items():
            with saved(painter):
                painter.translate(across, down)
                painter.rotate(turn)
                _EDGE_NAME.draw_centred(painter, QPointF(), self._edge_name(edge))

    def _paint_scale_bar(self, painter: QPainter) -> None:
        units = self.layout.units
        inches = _SCALE_BAR[units.name] * units.inches
        length = inches * self.scale
        top = self._frame.bottom() + RIM + 4
        room = (self._frame.width() - _EDGE_NAME.width(self._edge_name(Edge.SOUTH))) / 2 - 2
        if SMALL.width(grid := f"Grid: {units.text(GRID)}") <= room:
            SMALL.draw(painter, self._frame.right(), top - 3.5, grid, align=1)
        if length + 4 + SMALL.width(units.text(inches)) > room:
            return  # It would run into the edge's name, and the grid's numbers give the scale too.
        painter.setPen(pen("black", 0.5))
        for quarter in range(4):
            painter.setBrush(QColor("white" if quarter % 2 else "black"))
            painter.drawRect(QRectF(quarter * length / 4, top, length / 4, 3))
        SMALL.draw(painter, length + 4, top - 3.5, units.text(inches))


def _bold_width(text: str, size: float) -> float:
    return Lettering(size, bold=True).width(text)
