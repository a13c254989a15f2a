"""An army is what a player brings, wherever its models stand."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, NamedTuple

from msgspec import Meta

from terrain_editor.model.army_rules import Height
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import shorten
from terrain_editor.model.base.geometry import oval, rectangle
from terrain_editor.model.base.units import MM
from terrain_editor.model.base.value import Player, Points, Text, Value

Millimetres = Annotated[float, Meta(ge=limits.SMALLEST_BASE, le=limits.LARGEST_BASE)]
Distance = Annotated[float, Meta(ge=0, le=limits.LARGEST_TABLE)]
_CORNERS = 48


class Base(Value, frozen=True):
    """The base that a model stands on, in millimetres."""

    width: Millimetres
    depth: Millimetres
    is_square: bool = False
    """Whether it has corners, in which case its width is its frontage."""

    @property
    def is_round(self) -> bool:
        return self.width == self.depth and not self.is_square

    @property
    def label(self) -> str:
        """Gives its size as players say it, such as `32 mm` or `120×92 mm`."""
        return f"{self.width:g} mm" if self.is_round else f"{self.width:g}×{self.depth:g} mm"

    @property
    def sides(self) -> tuple[float, float]:
        """Gives the inches across it and from front to back. An oval goes narrow side first."""
        sides = (self.width * MM, self.depth * MM)
        return sides if self.is_square else (min(sides), max(sides))

    @property
    def gap(self) -> float:
        """Gives the width, in inches, of the narrowest gap that it gets through."""
        return self.sides[0]

    @property
    def outline(self) -> Points:
        """Gives its outline in inches, about its centre and facing north."""
        return _outline(self)


@lru_cache(maxsize=256)
def _outline(base: Base) -> Points:
    """Returns a base's outline in inches. Many models share one, so it is cached."""
    return rectangle(*base.sides) if base.is_square else oval(*base.sides, corners=_CORNERS)


class Unit(Value, frozen=True, kw_only=True):
    """One entry of an army: so many models, with their base, height, move and weapons' ranges."""

    id: Annotated[str, Meta(min_length=1, max_length=150)]
    name: Text
    models: Annotated[int, Meta(ge=1, le=limits.UNIT_MODELS)] = 1
    base: Base | None = None
    """This is `None` until the user has said what its base is."""
    other_bases: Annotated[tuple[Base, ...], Meta(max_length=limits.UNIT_MODELS)] = ()
    """The bases of its first few models, where they differ from the rest."""
    height: Height = 2
    move: Distance = 6
    ranges: Annotated[tuple[Distance, ...], Meta(max_length=limits.RANGES)] = ()
    passes_walls: bool = False
    flies: bool = False
    is_swift: bool = False
    """Whether it adds a die to its charges, in a game that has such a rule."""
    arrives_anywhere: bool = False
    """Whether it may come from reserve far from the table's edges."""
    infiltrates: bool = False
    scouts: Distance = 0
    """How far it may move before the first turn."""
    capacity: Annotated[int, Meta(ge=0, le=limits.ARMY_MODELS)] = 0
    """How many models it can carry."""
    is_leader: bool = False
    leads: Text = ""
    """The id of the unit that it has joined."""
    rides_in: Text = ""
    """The id of the transport in which its list has it start. A plan may say otherwise."""
    in_reserve: bool = False
    """Whether its list has it start in reserve. A plan may say otherwise."""
    has_hull: bool = False
    """Whether it stands on no base, so that a rectangle of its own size stands for one."""
    type: Text = ""
    """One of its game's types of unit, where the game has any."""
    is_known: bool = True
    """This is false for a unit of a pasted list that was not recognised, until the user checks it."""
    doubts: Annotated[tuple[Text, ...], Meta(max_length=10)] = ()
    """A sentence on each thing in its list that does not fit its datasheet, until the user checks it."""

    @property
    def label(self) -> str:
        """Gives its name, shortened to stand in a sentence."""
        return shorten(self.name) or "Unit"

    @property
    def bases(self) -> tuple[Base, ...]:
        """Gives the base of each of its models, or none while its base is not known."""
        usual = (self.base,) * self.models if self.base else ()
        return (*self.other_bases, *usual)[: len(usual)]


class Army(Value, frozen=True):
    """The units of one player."""

    player: Player
    name: Text = ""
    units: Annotated[tuple[Unit, ...], Meta(max_length=limits.ARMY_MODELS)] = ()

    @property
    def model_count(self) -> int:
        return sum(unit.models for unit in self.units)


def with_ids_changed(units: Sequence[Unit], ids: Sequence[str]) -> tuple[Unit, ...]:
    """Returns the units with these ids. Their links to each other follow, and any others are dropped."""
    renamed = {unit.id: new_id for unit, new_id in zip(units, ids, strict=True) if unit.id}
    return tuple(
        unit.but(
            id=new_id, leads=renamed.get(unit.leads, ""), rides_in=renamed.get(unit.rides_in, "")
        )
        for unit, new_id in zip(units, ids, strict=True)
    )


class RosterEntry(NamedTuple):
    """A unit with the player who fields it."""

    unit: Unit
    player: Player
    number: int
    """Its place in its army, which its bases show."""

    @property
    def label(self) -> str:
        """Gives the unit's name, and then its number, which in front would read as a count."""
        return f"{self.unit.label} (unit {self.number})"
