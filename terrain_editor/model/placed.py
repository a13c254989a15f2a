"""Defines the base class of whatever can be selected, dragged and copied on the table."""

from collections.abc import Container, Iterator
from itertools import count
from typing import Annotated, Self

from msgspec import Meta

from terrain_editor.model.base import limits
from terrain_editor.model.base.geometry import rotate_and_move
from terrain_editor.model.base.value import Coordinate, Point, Text, Value

_FAR = limits.COORDINATE / 2


class Placed(Value, frozen=True, kw_only=True):
    """A piece, a model or a note, with its id and its pose on the table."""

    id: Annotated[str, Meta(min_length=1, max_length=200)]
    name: Text
    x: Coordinate = 0
    y: Coordinate = 0
    angle: Coordinate = 0
    """Degrees clockwise."""
    locked: bool = False
    group: Text = ""
    """Things with the same name here are selected together."""

    def at(self, point: Point) -> Self:
        """Returns this thing with its origin at `point`."""
        x, y = (round(min(max(float(coordinate), -_FAR), _FAR), 4) for coordinate in point)
        return self.but(x=x, y=y)

    def moved(self, across: float, down: float) -> Self:
        """Returns this thing shifted by so many inches to the east and to the south."""
        return self.at((self.x + across, self.y + down))

    def turned(self, degrees: float, about: Point | None = None) -> Self:
        """Returns this thing turned clockwise about a point, by default its own origin."""
        pivot = about or (self.x, self.y)
        x, y = rotate_and_move([(self.x - pivot[0], self.y - pivot[1])], pivot, degrees)[0]
        return self.at((x, y)).but(angle=round((self.angle + degrees) % 360, 4) % 360)


def list_free_ids(letter: str, taken: Container[str]) -> Iterator[str]:
    """Returns the ids that are not taken, without end and from the lowest: `g1`, `g2` and so on."""
    return (name for number in count(1) if (name := f"{letter}{number}") not in taken)
