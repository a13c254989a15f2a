"""Tidies the lines of a Universal VTT map, which map makers export just as they were drawn."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import shapely
from shapely import LineString, Polygon

from terrain_editor.model.base.english import count_text, join_words
from terrain_editor.model.base.geometry import Shape, lines_in

_NEAR = 0.05  # Cells. What is so near is meant to meet.


def join_lines(lines: Iterable[LineString]) -> list[LineString]:
    """Joins the lines that meet end to end, and closes those that end just short of their start."""
    closed = list(map(_close_if_near, lines))
    loose = shapely.MultiLineString([line for line in closed if not is_ring(line)])
    return [*filter(is_ring, closed), *map(_close_if_near, lines_in(shapely.line_merge(loose)))]


def is_ring(line: LineString) -> bool:
    """Returns whether a line is closed, and has enough corners to hold an area."""
    return line.is_closed and len(line.coords) > 3


def _close_if_near(line: LineString) -> LineString:
    """Returns a line as a ring if it ends just short of its start, or else as it is."""
    points = list(line.coords)
    gap = math.dist(points[0], points[-1])
    if len(points) > 3 and gap <= min(2 * _NEAR, line.length / 10):
        return LineString([*points[:-1], points[0]])
    return line


def cut_doorways(walls: list[LineString], doors: list[LineString]) -> Iterator[LineString]:
    """Yields the walls with a gap wherever a door lies along one, or it could never be open."""
    doorways = [door.buffer(_NEAR, cap_style="flat") for door in doors]
    tree = shapely.STRtree(doorways)
    for wall in walls:
        gaps = [
            doorways[index]
            for index in tree.query(wall)
            if wall.intersection(doorways[index]).length > doors[index].length / 2
        ]
        yield from lines_in(wall.difference(shapely.union_all(gaps))) if gaps else [wall]


@dataclass
class Crop:
    """Keeps what is on the picture, and counts the rest. A cropped map still lists all its walls."""

    picture: Polygon
    _left_out: Counter[str] = field(default_factory=Counter)
    _cut: Counter[str] = field(default_factory=Counter)

    @cached_property
    def _reach(self) -> Shape:
        """Returns the picture with a slight margin, so that a wall along its edge is kept."""
        return self.picture.buffer(_NEAR, join_style="mitre")

    def keep(self, shape: Shape, noun: str) -> Shape:
        """Returns what of a shape is on the picture, counting a `noun` if it is cut or left out."""
        if self._reach.covers(shape):
            return shape
        kept = shape.intersection(self._reach)
        # A wall that leads away from the edge leaves only a stub, and an object beside it a strip.
        is_off = kept.length <= 4 * _NEAR or (shape.area > 0 and not (shape & self.picture).area)
        (self._left_out if is_off else self._cut)[noun] += 1
        return LineString() if is_off else kept

    def keep_lines(self, lines: Iterable[LineString], noun: str) -> list[LineString]:
        """Returns the stretches of the lines that are on the picture, counting as `keep` does."""
        return [stretch for line in lines for stretch in lines_in(self.keep(line, noun))]

    def remarks(self) -> Iterator[str]:
        """Yields notes that say how much was left out, and how much was cut."""
        if self._left_out:
            yield f"Left out {_list_counts(self._left_out)} that lay off the picture."
        if self._cut:
            yield f"Cut {_list_counts(self._cut)} at the picture's edge."


def _list_counts(counts: Counter[str]) -> str:
    """Returns counts in words, such as "3 walls and 1 door"."""
    return join_words(count_text(counts[noun], noun) for noun in sorted(counts, reverse=True))
