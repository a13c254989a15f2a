"""Paints a whole board: mat, grid, zones, guides and pieces. The painter's unit is the inch."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto
from functools import cached_property, lru_cache

import numpy as np
import shapely
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter

from terrain_editor.drawing.lettering import TAG_PIXELS, Lettering
from terrain_editor.drawing.mat import paint_mat
from terrain_editor.drawing.paths import faded, mixed, path_of, pen, saved
from terrain_editor.drawing.pieces import in_painting_order, paint_piece
from terrain_editor.drawing.sketch import Style
from terrain_editor.model.geometry import Shape, centre_of, polygons_in
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.value import PLAYERS, Point
from terrain_editor.rules import registry
from terrain_editor.rules.guides import Guide, Mark
from terrain_editor.rules.themes import theme_of

# Blue and orange, which colour-blind eyes tell apart.
PLAYER_COLOURS = {1: "#0f62ad", 2: "#c2500a"}
GRID = 12
_FINE_GRID_BELOW = 1 / 22  # Inches to a pixel. Any further out, a line at each inch is clutter.


class Layer(Flag):
    GRID = auto()
    HALVES = auto()
    GUIDES = auto()
    ZONES = auto()
    ALL = GRID | HALVES | GUIDES | ZONES


@dataclass(frozen=True)
class _Line:
    colour: str
    width: float
    dashes: tuple[float, ...] = ()
    wash: float = 0


_GUIDES = {
    Mark.CENTRE_LINE: _Line("#22261c", 1.2, (12, 4, 2, 4)),
    Mark.BATTLE_ZONE: _Line("#5b2a86", 1.6, (2, 4)),
    Mark.SECTION: _Line("#22261c", 1.8, (9, 5)),
    Mark.MARKER: _Line("#1d1b16", 2, wash=0.9),
    Mark.ARROW: _Line("#1d1b16", 2),
    Mark.FACING: _Line("#7a1616", 2),
    Mark.EXCLUSION: _Line("#a31515", 2, (7, 4), 0.18),
    Mark.SAVE: _Line("#1f3b57", 1),
    Mark.STATE: _Line("#6b1d1d", 1),
    Mark.FIELD: _Line("#087f94", 1.8, wash=0.2),
    Mark.CORRIDOR: _Line("#087f94", 0.7, (2, 4), 0.05),
    Mark.LINK: _Line("#7a4b00", 1.3, (6, 3, 1, 3)),
    Mark.HIT: _Line("#d12c00", 2.4, wash=0.38),
}


@dataclass(frozen=True)
class BoardPainter:
    painter: QPainter
    layout: Layout
    style: Style
    pixel: float
    """The size of a screen pixel in inches, for lines that keep their width at any zoom."""
    layers: Layer = Layer.ALL
    tags: bool = True
    """Whether to paint labels. A sheet finds room for them among its own."""

    @cached_property
    def guides(self) -> list[Guide]:
        return registry.guides(self.layout)

    def paint(self) -> None:
        self.paint_ground()
        for piece in in_painting_order(self.layout.pieces):
            paint_piece(self.painter, piece, self.style)
        self.paint_guides(on_top=True)
        if self.tags:
            self.name_areas(clear_of=self.layout.pieces)

    def paint_ground(self, on_the_mat: Callable[[], None] = lambda: None) -> None:
        """All that lies under the terrain."""
        table = self.layout.table
        on_screen = self.style is Style.SCREEN
        if on_screen:
            paint_mat(self.painter, table, theme_of(self.layout).mat)
        on_the_mat()
        if Layer.ZONES in self.layers:
            for player in PLAYERS:
                line = _Line(PLAYER_COLOURS[player], 1.6, (8, 4), wash=0.12 if on_screen else 0.06)
                self._outline(self.layout.zone_of(player), line)
        if Layer.GRID in self.layers:
            if on_screen and self.pixel < _FINE_GRID_BELOW:
                self._grid(step=1, opacity=0.07)
            self._grid(step=GRID, opacity=0.2 if on_screen else 0.3)
        self.paint_guides(on_top=False)
        self.painter.strokePath(path_of(table.shape), pen("#2b2620", 2 * self.pixel))

    def paint_guides(self, on_top: bool) -> None:
        lettering = Lettering(TAG_PIXELS * self.pixel, bold=True, colour="#ffffff")
        for guide in self.guides:
            if guide.on_top != on_top or not self._shows(guide):
                continue
            line = _GUIDES[guide.mark]
            self._outline(guide.shape, line)
            if on_top and guide.label and self.tags:
                centre = QPointF(*centre_of(guide.shape))
                lettering.draw_tag(self.painter, centre, guide.label, faded(line.colour, 0.9))

    def area_names(self) -> list[tuple[str, Shape, str]]:
        """The text, area and colour of each label that the ground needs."""
        layout = self.layout
        names: list[tuple[str, Shape, str]] = []
        if Layer.ZONES in self.layers:
            for player in PLAYERS:
                text = f"{layout.player_name(player)} deploys"
                names.append((text, layout.zone_of(player), PLAYER_COLOURS[player]))
        for guide in self.guides:
            if guide.label and self._shows(guide) and not guide.on_top:
                names.append((guide.label, guide.shape, _GUIDES[guide.mark].colour))
        return [(text, shape, colour) for text, shape, colour in names if shape.area]

    def _shows(self, guide: Guide) -> bool:
        layer = Layer.HALVES if guide.mark is Mark.CENTRE_LINE else Layer.GUIDES
        return layer in self.layers

    def name_areas(self, clear_of: tuple[Piece, ...]) -> None:
        for text, shape, colour in self.area_names():
            ink = mixed(colour, "black", 0.3).name()
            lettering = Lettering(TAG_PIXELS * self.pixel, bold=True, colour=ink)
            box = lettering.box(text, QPointF())
            at = _free_corner(box.width(), box.height(), shape, clear_of)
            lettering.draw_tag(self.painter, QPointF(*at), text, faded("white", 0.45))

    def _outline(self, shape: Shape, line: _Line) -> None:
        if line.wash:
            for area in polygons_in(shape):
                self.painter.fillPath(path_of(area), faded(line.colour, line.wash))
        dashes = [dash * self.pixel for dash in line.dashes]
        outline = pen(faded(line.colour, 0.8), line.width * self.pixel, dashes)
        self.painter.strokePath(path_of(shape), outline)

    def _grid(self, step: float, opacity: float) -> None:
        width, depth = self.layout.table.width, self.layout.table.depth
        lines = [QLineF(x, 0, x, depth) for x in np.arange(step, width - 0.01, step).tolist()]
        lines += [QLineF(0, y, width, y) for y in np.arange(step, depth - 0.01, step).tolist()]
        with saved(self.painter):
            self.painter.setPen(pen(faded("black", opacity), self.pixel))
            self.painter.drawLines(lines)


@lru_cache(maxsize=8)
def _free_corner(width: float, height: float, shape: Shape, pieces: tuple[Piece, ...]) -> Point:
    """Where a label of this size lies in `shape` and off the terrain, toward the top left."""
    left, top, right, bottom = shape.bounds
    terrain = shapely.STRtree([piece.footprint for piece in pieces])
    pad = height * 0.3
    across = np.linspace(left + pad, right, 16)
    down = np.linspace(top + pad, bottom, 8)
    x, y = (each.ravel() for each in np.meshgrid(across, down))
    boxes = shapely.box(x, y, x + width, y + height)
    merit = 2 * shapely.covers(shape, boxes)
    merit[terrain.query(boxes, "intersects")[0]] -= 1
    best = merit.argmax()
    if merit[best] <= 0:
        return centre_of(shape)
    return x[best] + width / 2, y[best] + height / 2
