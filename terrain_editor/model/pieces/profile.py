"""Defines a structure's strength, capacity and openings, and a device's state and links."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from msgspec import Meta

from terrain_editor.model.base.value import Text, Value

MATERIALS = {
    "corrugated steel": 9,
    "fencing": 9,
    "logs": 10,
    "brick": 11,
    "concrete": 12,
    "reinforced": 13,
    "bastion": 14,
}
"""Each material's armour value."""

Few = Annotated[int, Meta(ge=0, le=999)]
WallPlaces = Annotated[tuple[Annotated[float, Meta(ge=0, le=1)], ...], Meta(max_length=24)]
"""Places on a part's outline, as shares of the way round it."""
OpeningSort = Literal["doors", "fire_points", "ladders"]
OPENINGS: dict[OpeningSort, str] = {"doors": "door", "fire_points": "window", "ladders": "ladder"}
"""The fields of a profile that hold places on the walls, and what one of each is called."""
DeviceState = Literal["working", "broken", "shut-down", "open", "closed", "locked"]


class Profile(Value, frozen=True):
    """How strong a structure is, how many it holds, and where its ways in are."""

    material: Text = ""
    armour: Few = 0
    capacity: Few = 0
    levels: Few = 0
    climb: Text = ""
    """What makes a structure walkable: ladders, stairs or doors."""
    doors: WallPlaces = ()
    fire_points: WallPlaces = ()
    ladders: WallPlaces = ()

    def opening_places(self, sort: OpeningSort) -> tuple[float, ...]:
        """Returns where its openings of one sort are, as shares of the way round its outline."""
        places: tuple[float, ...] = getattr(self, sort)
        return places

    def with_opening_places(self, sort: OpeningSort, shares: Iterable[float]) -> Self:
        """Returns the profile with its openings of one sort at these shares of the way round."""
        return self.but(**{sort: tuple(round(float(share), 5) for share in shares)})


class Device(Value, frozen=True):
    """The state of a gate, generator, door or control panel, and what it is linked to."""

    state: DeviceState = "working"
    links: Annotated[tuple[Text, ...], Meta(max_length=100)] = ()
    """The ids of the pieces that a control panel works."""
    purpose: Text = ""
    attackers: Text = ""
    when_broken: Text = ""
