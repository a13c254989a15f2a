"""Finds the different footprints among the terrain, and how many there are of each."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

import numpy as np
import shapely
from shapely import Polygon

from terrain_editor.model import Part, Piece
from terrain_editor.model.base.geometry import Shape, bearing, centre_of, extent, rotate_and_move

_ALIKE = 0.03  # Inches: closer than anyone cuts.
_MOST_TURNS = 48  # A circle has as many ways to lie on itself as it has points.
_STRAIGHT_SHARE = 0.35  # Of an outline, for it to count as having square sides.


@dataclass(frozen=True)
class Footprint:
    """One thing to cut, and what stands on it."""

    base: Part
    features: tuple[Part, ...]

    @cached_property
    def lines(self) -> Shape:
        """The outlines of the base and of its features, as one shape."""
        return shapely.GeometryCollection(
            [part.shape.boundary for part in (self.base, *self.features)]
        )

    @cached_property
    def size(self) -> tuple[float, float]:
        """The width and height of the box around it."""
        left, top, right, bottom = self.lines.bounds
        return right - left, bottom - top

    def turned(self, degrees: float) -> "Footprint":
        """Returns the footprint turned by `degrees`, with the top left of its box at the origin."""
        corner = rotate_and_move(shapely.get_coordinates(self.lines), (0, 0), degrees).min(axis=0)
        base, *features = (
            part.map_points(lambda points: rotate_and_move(points, (0, 0), degrees) - corner)
            for part in (self.base, *self.features)
        )
        return Footprint(base, tuple(features))

    def upright(self) -> "Footprint":
        """Returns the footprint turned square to the page, and no wider than it is tall."""
        square = self.turned(-_main_direction(self.base.shape))
        return square.turned(90) if square.size[0] > square.size[1] else square

    def mirrored(self) -> "Footprint":
        """Returns the footprint's mirror image."""
        base, *features = (
            part.map_points(lambda points: points * (-1, 1)) for part in (self.base, *self.features)
        )
        return Footprint(base, tuple(features))

    def matches(self, other: "Footprint") -> bool:
        """Tells whether some turn lays this footprint exactly on `other`.

        Only those turns are tried that put its furthest point on one that is as far out.
        """
        centre, other_centre = centre_of(self.base.shape), centre_of(other.base.shape)
        points = shapely.get_coordinates(self.lines) - centre
        targets = shapely.get_coordinates(other.lines) - other_centre
        furthest = points[np.hypot(*points.T).argmax()]
        as_far = targets[abs(np.hypot(*targets.T) - math.hypot(*furthest)) < _ALIKE]

        def laid_on(target: tuple[float, float]) -> Shape:
            """Returns the outlines moved onto `other`, with the furthest point turned towards `target`."""
            turn = bearing((0, 0), target) - bearing((0, 0), furthest)
            return shapely.set_coordinates(self.lines, rotate_and_move(points, other_centre, turn))

        return any(
            laid_on(target).hausdorff_distance(other.lines) < _ALIKE
            for target in as_far[:_MOST_TURNS]
        )


@dataclass
class Pattern:
    """One footprint to print, and all the pieces that can be cut from it."""

    footprint: Footprint
    names: list[str] = field(default_factory=list)
    """The name of each piece that is cut from it."""
    turned_over: int = 0
    """How many of them are its mirror image."""


def find_patterns(pieces: Iterable[Piece]) -> list[Pattern]:
    """Returns the different footprints among the pieces, largest first.

    The same outline with other features on it is another pattern. A mirror image is not.
    """
    sorts: dict[object, list[tuple[float, Pattern]]] = defaultdict(list)
    for name, footprint in chain.from_iterable(map(_footprints_of, pieces)):
        known = sorts[footprint.base.kind, *sorted(part.name for part in footprint.features)]
        length = footprint.lines.length
        likely = [pattern for other, pattern in known if abs(other - length) < _ALIKE]
        pattern = _find_match(footprint, likely)
        if not pattern and likely and (pattern := _find_match(footprint.mirrored(), likely)):
            pattern.turned_over += 1
        if not pattern:
            pattern = Pattern(footprint.upright())
            known.append((length, pattern))
        pattern.names.append(name)
    found = [pattern for known in sorts.values() for _, pattern in known]
    return sorted(found, key=lambda pattern: -math.prod(pattern.footprint.size))


def _main_direction(shape: Polygon) -> float:
    """Returns the angle of a shape's square sides, or else of the smallest rectangle around it."""
    x, y = np.diff(shapely.get_coordinates(shape.exterior.simplify(_ALIKE)), axis=0).T
    lengths, directions = np.hypot(x, y), np.degrees(np.arctan2(y, x))
    degrees = directions.round().astype(int) % 90
    totals = np.bincount(degrees, lengths)
    if totals.max() < _STRAIGHT_SHARE * lengths.sum():
        return extent(shape)[2]
    return float(directions[np.argmax(lengths * (degrees == totals.argmax()))])


def _find_match(footprint: Footprint, patterns: list[Pattern]) -> Pattern | None:
    """Returns the first of the patterns that has this footprint, or None."""
    return next((pattern for pattern in patterns if footprint.matches(pattern.footprint)), None)


def _footprints_of(piece: Piece) -> Iterator[tuple[str, Footprint]]:
    """Yields the name and footprint of each loose part of a piece, with the features that stand on it."""
    starts = [index for index, part in enumerate(piece.parts) if not (index and part.attached)]
    for start, end in zip(starts, [*starts[1:], len(piece.parts)], strict=True):
        base = piece.parts[start]
        name = base.item or (piece.label if len(starts) == 1 else base.name)
        yield name, Footprint(base, piece.parts[start + 1 : end])
