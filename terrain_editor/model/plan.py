"""What stands on the table besides terrain, and the plans that keep its places."""

from functools import cached_property
from typing import Annotated, Literal

import shapely
from msgspec import Meta

from terrain_editor.model.army import Base
from terrain_editor.model.base import limits
from terrain_editor.model.base.geometry import Shape, as_points, posed
from terrain_editor.model.base.value import Player, Points, Text, Value
from terrain_editor.model.game import Height
from terrain_editor.model.placed import Placed

NoteForm = Literal["text", "arrow", "ruler"]


class Model(Placed, frozen=True, dict=True, cache_hash=True, kw_only=True):
    """At an angle of 0 it faces north."""

    player: Player
    unit: Text
    """Its unit's id."""
    base: Base
    height: Height = 2
    outline: Points = ()
    """From another program, in place of its base's. It then has no front."""

    @cached_property
    def footprint(self) -> Shape:
        corners = posed(self.outline or self.base.outline, (self.x, self.y), self.angle)
        return shapely.Polygon(corners)

    @property
    def has_front(self) -> bool:
        return self.base.is_square and not self.outline


class Note(Placed, frozen=True, dict=True, cache_hash=True, kw_only=True):
    """Words, which are its name; or an arrow or a measuring line."""

    form: NoteForm = "text"
    path: Points = ()

    @property
    def points(self) -> Points:
        """On the table."""
        return as_points(posed(self.path or [(0, 0)], (self.x, self.y), self.angle))

    @cached_property
    def footprint(self) -> Shape:
        return shapely.LineString(self.points) if self.path else shapely.Point(self.x, self.y)


Notes = Annotated[tuple[Note, ...], Meta(max_length=limits.NOTES)]


class Step(Value, frozen=True):
    name: Text
    models: Annotated[tuple[Model, ...], Meta(max_length=2 * limits.ARMY_MODELS)] = ()
    notes: Notes = ()


class Plan(Value, frozen=True):
    name: Text
    steps: Annotated[tuple[Step, ...], Meta(min_length=1, max_length=limits.STEPS)]


FIRST_STEP = Step("Deployment")
FIRST_PLAN = Plan("Going first", (FIRST_STEP,))
