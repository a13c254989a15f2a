"""Paints what the user lines up with the table: four corners, a grid, and a sheet of paper at true size."""

from dataclasses import dataclass

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QPainter

from terrain_editor.drawing.grid import grid_step
from terrain_editor.drawing.labels.label_placer import Bounds
from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.drawing.paths import path_of, pen, polylines, saved_painter_state
from terrain_editor.drawing.sketch import disc
from terrain_editor.model import Edge, Layout, Point
from terrain_editor.sheets.paper.printing import PAPERS
from terrain_editor.sheets.projection.alignment import Alignment
from terrain_editor.sheets.projection.painting import RIM_COLOUR, letter_height, line_width
from terrain_editor.sheets.projection.patches import corners_of, describe_corner, size_of
from terrain_editor.sheets.wording import name_edge

_PLAIN, _CHOSEN, _WRONG, _PAPER = "#ffffff", "#ffe100", "#ff5040", "#00e5ff"
_POINTS_TO_AN_INCH = 72
_RINGS_ACROSS = 45  # The length of the display, in radii of a corner's ring.
_LEAST_RING = 8


@dataclass(frozen=True)
class LineUpPattern:
    """The picture by which a display is lined up with a board's table."""

    layout: Layout
    alignment: Alignment
    chosen: int
    """The corner that the keys move."""
    paper_name: str
    paper_at: Point = (0.5, 0.5)
    """Where the middle of the sheet of paper is, in shares of the patch."""

    @property
    def paper(self) -> Bounds:
        """Gives the sheet of paper on the table, with its long side from west to east."""
        paper, patch = PAPERS[self.paper_name], self.alignment.patch
        (x, y), (width, depth) = self.paper_at, size_of(patch)
        centre = patch.left + x * width, patch.top + y * depth
        return Bounds.around(
            centre, paper.height / _POINTS_TO_AN_INCH, paper.width / _POINTS_TO_AN_INCH
        )

    def paint(self, painter: QPainter, display: QSize) -> None:
        """Paints the pattern, with a painter whose unit is the pixel. Crossed corners get only red lines."""
        if self.alignment.is_sound:
            with saved_painter_state(painter):
                painter.setTransform(self.alignment.transform_to(display), combine=True)
                self._paint_table(painter, self.alignment.measure_pixel(display))
                self._paint_names(painter)
        self._paint_corners(painter, display)

    def _paint_corners(self, painter: QPainter, display: QSize) -> None:
        """Paints the patch's sides, and a ring with a cross at each corner."""
        corners = np.multiply(self.alignment.corners, (display.width(), display.height()))
        ring = max(_LEAST_RING, max(display.width(), display.height()) / _RINGS_ACROSS)
        width = max(1, ring / 20)
        colour = _PLAIN if self.alignment.is_sound else _WRONG
        painter.strokePath(polylines([corners], closed=True), pen(colour, width))
        for index, (x, y) in enumerate(corners):
            mark = polylines([[(x - ring, y), (x + ring, y)], [(x, y - ring), (x, y + ring)]])
            painter.strokePath(mark, pen(_CHOSEN if index == self.chosen else colour, width))
            rim = pen(_CHOSEN, 3 * width) if index == self.chosen else pen(colour, width)
            painter.strokePath(disc((x, y), ring), rim)

    def _paint_table(self, painter: QPainter, pixel: float) -> None:
        """Paints the sheet's grid, which a tape can check, and the sheet of paper."""
        patch, table = self.alignment.patch, self.layout.table
        width, step = line_width(patch, pixel), grid_step(self.layout.units)
        lines = [[(x, 0), (x, table.depth)] for x in np.arange(step, table.width, step)]
        lines += [[(0, y), (table.width, y)] for y in np.arange(step, table.depth, step)]
        grid = shapely.MultiLineString(lines) & shapely.box(*patch)
        painter.strokePath(path_of(grid), pen(RIM_COLOUR, 0.7 * width))
        painter.strokePath(path_of(shapely.box(*self.paper)), pen(_PAPER, width))
        name = Lettering(min(letter_height(patch), 1.2), True, _PAPER)
        name.draw_centred(painter, QPointF(*self.paper.centre), f"{self.paper_name.title()} paper")

    def _paint_names(self, painter: QPainter) -> None:
        """Writes where each corner belongs, and the names of the north and south edges that are lit."""
        layout, patch = self.layout, self.alignment.patch
        size = letter_height(patch)
        for index, (x, y) in enumerate(corners_of(patch)):
            is_east, is_south = x == patch.right, y == patch.bottom
            lettering = Lettering(size, True, _CHOSEN if index == self.chosen else _PLAIN)
            text = f"{index + 1}: {describe_corner(layout.table, patch, index, layout.units)}"
            top = y - 1.5 * size - lettering.height if is_south else y + 1.5 * size
            lettering.draw(painter, x + 2.5 * size * (-1 if is_east else 1), top, text, is_east)
        for edge, y, inwards in ((Edge.NORTH, patch.top, 1), (Edge.SOUTH, patch.bottom, -1)):
            if layout.table.distance_from_edge(edge, (0, y)) < size:
                at = QPointF(patch.centre[0], y + 4.5 * size * inwards)
                Lettering(size, True, _PLAIN).draw_centred(painter, at, name_edge(layout, edge))
