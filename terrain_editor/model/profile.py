"""What the players record about a structure or a device, beyond its shape and its ground."""

from typing import Annotated, Literal

from msgspec import Meta

from terrain_editor.model.value import Text, Value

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
DeviceState = Literal["working", "broken", "shut-down", "open", "closed", "locked"]


class Profile(Value, frozen=True):
    material: Text = ""
    armour: Few = 0
    capacity: Few = 0
    levels: Few = 0
    climb: Text = ""
    """What makes a structure walkable: ladders, stairs or doors."""
    doors: WallPlaces = ()
    fire_points: WallPlaces = ()


class Device(Value, frozen=True):
    state: DeviceState = "working"
    links: Annotated[tuple[Text, ...], Meta(max_length=100)] = ()
    """The ids of the pieces that a control panel works."""
    purpose: Text = ""
    attackers: Text = ""
    when_broken: Text = ""
