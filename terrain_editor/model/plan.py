"""Defines models and notes, and the plans that record where they stand at each step."""

from functools import cached_property
from typing import Annotated, Literal

import shapely
from msgspec import Meta

from terrain_editor.model.army import Base
from terrain_editor.model.base import limits
from terrain_editor.model.base.geometry import Shape, as_points, rotate_and_move
from terrain_editor.model.base.value import Player, Points, Text, Value
from terrain_editor.model.game import Height
from terrain_editor.model.placed import Placed

NoteForm = Literal["text", "arrow", "ruler"]


class Model(Placed, frozen=True, dict=True, cache_hash=True, kw_only=True):
    """One miniature on the table. At an angle of 0 it faces north."""

    player: Player
    unit: Text
    """The id of its unit."""
    base: Base
    height: Height = 2
    outline: Points = ()
    """An outline from another program, in place of its base's. The model then has no front."""

    @cached_property
    def footprint(self) -> Shape:
        """Gives the ground that its base covers on the table."""
        corners = rotate_and_move(self.outline or self.base.outline, (self.x, self.y), self.angle)
        return shapely.Polygon(corners)

    @property
    def has_front(self) -> bool:
        """Tells whether it matters which way the model faces."""
        return self.base.is_square and not self.outline


class Note(Placed, frozen=True, dict=True, cache_hash=True, kw_only=True):
    """A remark on the table, whose words are its name; or an arrow, or a measuring line."""

    form: NoteForm = "text"
    path: Points = ()

    @property
    def points(self) -> Points:
        """Gives the points of its line in the table's coordinates, or the one point where its words stand."""
        return as_points(rotate_and_move(self.path or [(0, 0)], (self.x, self.y), self.angle))

    @cached_property
    def footprint(self) -> Shape:
        return shapely.LineString(self.points) if self.path else shapely.Point(self.x, self.y)


Notes = Annotated[tuple[Note, ...], Meta(max_length=limits.NOTES)]


class Step(Value, frozen=True):
    """Where all the models stand at one moment of a plan, such as deployment or the end of a turn."""

    name: Text
    models: Annotated[tuple[Model, ...], Meta(max_length=2 * limits.ARMY_MODELS)] = ()
    notes: Notes = ()


class Plan(Value, frozen=True):
    """One way to play a game on this board, step by step."""

    name: Text
    steps: Annotated[tuple[Step, ...], Meta(min_length=1, max_length=limits.STEPS)]


FIRST_STEP = Step("Deployment")
FIRST_PLAN = Plan("Going first", (FIRST_STEP,))
