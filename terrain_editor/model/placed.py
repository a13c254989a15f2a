"""What selecting, dragging and the clipboard need of anything that stands on the table."""

from typing import Annotated, Self

from msgspec import Meta

from terrain_editor.model.base import limits
from terrain_editor.model.base.geometry import posed
from terrain_editor.model.base.value import Coordinate, Point, Text, Value

_FAR = limits.COORDINATE / 2


class Placed(Value, frozen=True, kw_only=True):
    id: Annotated[str, Meta(min_length=1, max_length=200)]
    name: Text
    x: Coordinate = 0
    y: Coordinate = 0
    angle: Coordinate = 0
    """Degrees clockwise."""
    locked: bool = False
    group: Text = ""
    """Those with the same name here are selected together."""

    def at(self, point: Point) -> Self:
        x, y = (round(min(max(float(each), -_FAR), _FAR), 4) for each in point)
        return self.but(x=x, y=y)

    def moved(self, across: float, down: float) -> Self:
        return self.at((self.x + across, self.y + down))

    def turned(self, degrees: float, about: Point | None = None) -> Self:
        pivot = about or (self.x, self.y)
        x, y = posed([(self.x - pivot[0], self.y - pivot[1])], pivot, degrees)[0]
        return self.at((x, y)).but(angle=round((self.angle + degrees) % 360, 4) % 360)
