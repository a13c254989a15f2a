"""The outlines that are looked for on a card, and the pieces that are found."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from shapely import Polygon

from terrain_editor.cards.seeing.evidence import Probe
from terrain_editor.model import Item, Point, Points
from terrain_editor.model.base.geometry import Array, polygon_from, rotate_and_move


@dataclass(frozen=True, eq=False)
class Template:
    """An outline about its own centroid."""

    shape: Polygon
    items: tuple[Item, ...] = ()
    """The items of the set that have it. There are none if it was measured from the card."""
    is_exact: bool = True
    """Whether it is a true figure, such as a rectangle, and not a border followed by eye."""

    @property
    def quantity(self) -> int:
        return sum(item.quantity for item in self.items)

    @cached_property
    def corners(self) -> Array:
        return np.array(self.shape.exterior.coords[:-1])

    @cached_property
    def probes(self) -> tuple[Probe, Probe]:
        """Gives the probe for the outline, and the one for its mirror image."""
        return Probe.for_shape(self.shape), Probe.for_shape(polygon_from(self.corners * (-1, 1)))

    @cached_property
    def likenesses(self) -> list[tuple[int, bool]]:
        """Gives each quarter turn, in degrees and mirrored or not, that leaves the outline as it is."""
        return [
            (angle, is_mirrored)
            for is_mirrored in (False, True)
            for angle in (0, 90, 180, 270)
            if Found(self, (0, 0), angle, is_mirrored).shape.hausdorff_distance(self.shape) < 0.05
        ]


@dataclass(frozen=True, eq=False)
class Found:
    """A piece on a card: a template, mirrored west to east if need be, turned and moved."""

    template: Template
    at: Point
    angle: float
    is_mirrored: bool = False
    quality: float = 1
    """How well the card bears it out, from 0 to 1."""
    exposed: float = 1
    """The share of its border that has bare ground beyond it."""
    doubt: str = ""
    """Why a person should look at it, if they should."""
    item: Item | None = None
    walls: tuple[Points, ...] = ()
    """The centre lines of the walls that are drawn on it, or of its item's features, in the template's frame."""
    is_pointed_out: bool = False

    @cached_property
    def shape(self) -> Polygon:
        """Gives its footprint on the table."""
        return polygon_from(self.to_table(self.template.corners))

    @property
    def pose(self) -> Array:
        return np.array([*self.at, self.angle])

    @property
    def probe(self) -> Probe:
        return self.template.probes[self.is_mirrored]

    def to_table(self, points: Array) -> Array:
        """Converts points from the template's frame to the table's coordinates."""
        return rotate_and_move(points * (-1 if self.is_mirrored else 1, 1), self.at, self.angle)

    def measure_overlap(self, other: "Found") -> float:
        """Returns the share of the smaller of two pieces that lies on the other."""
        return self.shape.intersection(other.shape).area / min(self.shape.area, other.shape.area)

    def but(self, **changes: object) -> Self:
        """Returns a copy with these fields changed."""
        return replace(self, **changes)  # type: ignore[arg-type]

    def posed(self, pose: Array) -> Self:
        """Returns it at another x, y and angle."""
        x, y, angle = pose.tolist()
        return self.but(at=(x, y), angle=angle % 360)

    def moved(self, shift: Array) -> Self:
        return self.posed(self.pose + np.append(shift, 0))

    def list_alike(self) -> list[Self]:
        """Returns each way in which it can lie on the very same ground."""
        return [
            self.but(
                angle=(self.angle + (-angle if self.is_mirrored else angle)) % 360,
                is_mirrored=self.is_mirrored != is_mirrored,
            )
            for angle, is_mirrored in self.template.likenesses
        ]
