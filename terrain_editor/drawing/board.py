"""Paints a whole board: mat, grid, zones, guides and pieces. The painter's unit is the inch."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Flag, auto
from functools import lru_cache

import numpy as np
import shapely
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter

from terrain_editor.drawing.lettering import Lettering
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

PLAYER_COLOURS = {
    1: "#0f62ad",
    2: "#c2500a",
}  # Blue and orange, which colour-blind eyes tell apart.
GRID = 12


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

    def paint(self) -> None:
        self.paint_ground()
        for piece in in_painting_order(self.layout.pieces):
            paint_piece(self.painter, piece, self.style)
        self.paint_guides(registry.guides(self.layout), on_top=True)
        if self.tags:
            self.name_areas(clear_of=self.layout.pieces)

    def paint_ground(self, on_the_mat: Callable[[], None] = lambda: None) -> None:
        """All that lies under the terrain."""
        table = self.layout.table
        if self.style is Style.SCREEN:
            paint_mat(self.painter, table, theme_of(self.layout).mat)
        on_the_mat()
        if Layer.ZONES in self.layers:
            for player in PLAYERS:
                wash = 0.12 if self.style is Style.SCREEN else 0.06
                self._outline(
                    self.layout.zone_of(player), _Line(PLAYER_COLOURS[player], 1.6, (8, 4), wash)
                )
        if Layer.GRID in self.layers:
            if self.style is Style.SCREEN and self.pixel < 1 / 22:
                self._grid(1, 0.07)
            self._grid(GRID, 0.2 if self.style is Style.SCREEN else 0.3)
        self.paint_guides(registry.guides(self.layout), on_top=False)
        self.painter.strokePath(path_of(table.shape), pen("#2b2620", 2 * self.pixel))

    def paint_guides(self, guides: Iterable[Guide], on_top: bool) -> None:
        for guide in guides:
            line = _GUIDES[guide.mark]
            if guide.on_top == on_top and self._shows(guide):
                self._outline(guide.shape, line)
                if on_top and guide.label and self.tags:
                    lettering = Lettering(11.5 * self.pixel, True, "#ffffff")
                    lettering.draw_tag(
                        self.painter,
                        QPointF(*centre_of(guide.shape)),
                        guide.label,
                        faded(line.colour, 0.9),
                    )

    def area_names(self) -> list[tuple[str, Shape, str]]:
        """The text, area and colour of each label that the ground needs."""
        layout = self.layout
        zones = [
            (f"{layout.player_name(p)} deploys", layout.zone_of(p), PLAYER_COLOURS[p])
            for p in PLAYERS
        ]
        guides = [
            (guide.label, guide.shape, _GUIDES[guide.mark].colour)
            for guide in registry.guides(layout)
            if guide.label and self._shows(guide) and not guide.on_top
        ]
        return [each for each in zones * (Layer.ZONES in self.layers) + guides if each[1].area]

    def _shows(self, guide: Guide) -> bool:
        return (Layer.HALVES if guide.mark is Mark.CENTRE_LINE else Layer.GUIDES) in self.layers

    def name_areas(self, clear_of: tuple[Piece, ...]) -> None:
        for text, shape, colour in self.area_names():
            lettering = Lettering(11.5 * self.pixel, True, mixed(colour, "black", 0.3).name())
            box = lettering.box(text, QPointF())
            at = _free_corner(box.width(), box.height(), shape, clear_of)
            lettering.draw_tag(self.painter, QPointF(*at), text, faded("white", 0.45))

    def _outline(self, shape: Shape, line: _Line) -> None:
        if line.wash:
            for area in polygons_in(shape):
                self.painter.fillPath(path_of(area), faded(line.colour, line.wash))
        dashes = [dash * self.pixel for dash in line.dashes]
        self.painter.strokePath(
            path_of(shape), pen(faded(line.colour, 0.8), line.width * self.pixel, dashes)
        )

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
    x, y = (
        each.ravel()
        for each in np.meshgrid(
            np.linspace(left + pad, right, 16), np.linspace(top + pad, bottom, 8)
        )
    )
    boxes = shapely.box(x, y, x + width, y + height)
    merit = 2 * shapely.covers(shape, boxes)
    merit[terrain.query(boxes, "intersects")[0]] -= 1
    best = merit.argmax()
    return (x[best] + width / 2, y[best] + height / 2) if merit[best] > 0 else centre_of(shape)
