"""What a straightened card shows: its colours, where terrain lies, and where it has edges."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from terrain_editor.cards.seeing.colours import is_like, list_paints, measure_difference, to_steps
from terrain_editor.cards.seeing.filters import (
    Field,
    Mask,
    Pixels,
    T,
    find_patches,
    find_pixels_in,
    remove_lines,
    spread,
    without_specks,
)
from terrain_editor.cards.seeing.ground import find_ground
from terrain_editor.model import Table
from terrain_editor.model.base.geometry import Array, Shape

LENGTH = 640
"""Pixels along the table. A card's lines and letters go by its size, and not by its inches."""
_LINE = 3  # Pixels. Lines up to so thick are a grid, hatching, a dimension or an outline.
_BADGE = 900  # Square pixels. A smaller patch of the ground's colour is a badge on a piece.
_INK = 0.5  # An outline has this share of the strongest lines' contrast. A grid is fainter.
_LARGEST_ENCLOSURE = 0.08  # As a share of the table.


@dataclass(frozen=True, eq=False)
class StraightCard:
    """A table seen from straight above, `LENGTH` pixels long."""

    pixels: Pixels
    table: Table
    terrain_paints: Sequence[Field] = ()
    """Colours that the user has pointed out as terrain."""
    is_outlined: bool = False
    """Whether its pieces are taken to be drawn in outline, with much the ground's colour inside."""

    @property
    def pixel(self) -> float:
        """Gives the inches in a pixel."""
        return self.table.length / LENGTH

    @cached_property
    def exact_colours(self) -> Field:
        return to_steps(self.pixels)

    @cached_property
    def fine_colours(self) -> Field:
        """Gives its colours without specks and hairlines."""
        return to_steps(remove_lines(self.pixels, 1))

    @cached_property
    def colours(self) -> Field:
        """Gives its colours without any lines."""
        return to_steps(remove_lines(self.pixels, _LINE))

    @cached_property
    def grounds(self) -> list[Mask]:
        """Gives where the mat and each coloured zone show."""
        return find_ground(self.colours, self.terrain_paints)

    @cached_property
    def terrain(self) -> Mask:
        """Gives where something that is no line lies on the ground. That may still be a label."""
        covered = np.ones(self.pixels.shape[:2], bool)
        for ground in self.grounds:
            covered &= ~ground
        covered = without_specks(covered, 2)
        if self.is_outlined:
            covered |= self._find_enclosures()
        for patch in find_patches(covered, 1):
            for hole in map(Polygon, patch.interiors):
                if hole.area < _BADGE:
                    covered[find_pixels_in(hole, 1, covered.shape)] = True
        return covered

    @cached_property
    def is_alike_turned(self) -> bool:
        """Tells whether its terrain lies much the same when it is turned round."""
        return bool((self.terrain & self.terrain[::-1, ::-1]).sum() > 0.85 * self.terrain.sum())

    @cached_property
    def exposure(self) -> float:
        """Gives how bright it is, up to 1. In a dim photo all colours are nearer to one another."""
        return float(np.clip(np.percentile(self.pixels[::4, ::4], 80) / 220, 0.5, 1))

    def paint_at(self, shape: Shape) -> tuple[Field, float]:
        """Returns the commonest colour within a shape, and the share of the shape that has it."""
        colours = self.colours[self.pixels_in(shape)]
        paints = list_paints(colours, 2.5, 0, most=1)
        return paints[0] if paints else (self.colours[0, 0], 0)

    def has_paint(self, shape: Shape, *paints: Field) -> bool:
        """Tells whether a good part of a shape is of any one of these paints."""
        colours = self.colours[self.pixels_in(shape)][::7]
        return any(is_like(colours, paint, 2.5).sum() > 0.25 * len(colours) for paint in paints)

    def look_at(self, values: NDArray[T], points: Array) -> NDArray[T]:
        """Returns a value that it has for each pixel, such as a colour, at each of some rows of points on the table."""
        columns, rows = (
            np.clip(points // self.pixel, 0, np.array(values.shape[1::-1]) - 1).astype(int).T
        )
        seen: NDArray[T] = values[rows, columns]
        return seen

    def pixels_in(self, shape: Shape) -> tuple[np.ndarray, np.ndarray]:
        """Returns the rows and the columns of the pixels that a shape on the table covers."""
        return find_pixels_in(shape, self.pixel, self.pixels.shape)

    def _find_enclosures(self) -> Mask:
        """Returns what strong lines enclose, away from the table's edges."""
        contrast = measure_difference(self.exact_colours, self.colours)
        ink = spread(contrast > max(2, _INK * float(np.percentile(contrast, 99))), 1)
        enclosed = np.zeros_like(ink)
        inner = shapely.box(0, 0, *ink.shape[::-1]).buffer(-2 * _LINE)
        for cell in find_patches(~ink, 1):
            is_clear_of_edges = cell.difference(inner).area < 0.05 * cell.area
            if is_clear_of_edges and cell.area < _LARGEST_ENCLOSURE * ink.size:
                enclosed[find_pixels_in(Polygon(cell.exterior), 1, ink.shape)] = True
        return without_specks(spread(enclosed, 2), _LINE + 1)
