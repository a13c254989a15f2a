"""Defines models and notes, and the plans that record where they stand at each step."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Annotated, Literal

import shapely
from msgspec import Meta

from terrain_editor.model.army import Base, Unit
from terrain_editor.model.army_rules import Height
from terrain_editor.model.base import limits
from terrain_editor.model.base.geometry import Shape, as_points, extent, rotate_and_move
from terrain_editor.model.base.value import Player, Points, Text, Value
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
    def facing(self) -> float:
        """Gives the angle at which its `base` lies. For an outline, that follows its longest side."""
        if not self.outline:
            return self.angle
        return (extent(self.footprint)[2] + (0 if self.base.is_square else 90)) % 360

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


class Waiting(Value, frozen=True):
    """Where a unit is while it is off the table: in a transport, in reserve, or else in the tray."""

    unit: Text
    rides_in: Text = ""
    in_reserve: bool = False


UnitIds = Annotated[tuple[Text, ...], Meta(max_length=2 * limits.ARMY_MODELS)]


class Step(Value, frozen=True):
    """Where all the models stand at one moment of a plan, such as deployment or the end of a turn."""

    name: Text
    models: Annotated[tuple[Model, ...], Meta(max_length=2 * limits.ARMY_MODELS)] = ()
    notes: Notes = ()
    advanced: UnitIds = ()
    """The units that made a fast move in this step."""
    shot: UnitIds = ()
    waiting: Annotated[tuple[Waiting, ...], Meta(max_length=2 * limits.ARMY_MODELS)] = ()
    """What holds from this step on, until a later one says otherwise."""


class Plan(Value, frozen=True):
    """One way to play a game on this board, step by step."""

    name: Text
    steps: Annotated[tuple[Step, ...], Meta(min_length=1, max_length=limits.STEPS)]


def follow_change(was: Step, now: Step, later: Sequence[Step]) -> Iterator[Step]:
    """Yields the `later` steps, after the step before them has changed from `was` to `now`.

    A unit that did not move in a later step stays wherever it now stands in the step before.
    """
    for step in later:
        before, after, own = (group_by_unit(other.models) for other in (was, now, step))
        followed = dict(own)
        for unit in {**before, **after}:
            old, new, kept = before.get(unit, ()), after.get(unit, ()), own.get(unit, ())
            if old != new and set(kept) <= set(old) and (kept or not old):
                lost = {model.id for model in old} - {model.id for model in kept}
                followed[unit] = tuple(model for model in new if model.id not in lost)
        was = step
        now = step if followed == own else step.but(models=tuple(chain(*followed.values())))
        yield now


def find_waiting(units: Iterable[Unit], steps: Iterable[Step]) -> dict[str, Waiting]:
    """Returns the latest word in some steps on each unit that has not been on the table since, by its id."""
    said = {unit.id: Waiting(unit.id, unit.rides_in, unit.in_reserve) for unit in units}
    for step in steps:
        said |= {waiting.unit: waiting for waiting in step.waiting}
        for unit_id in {model.unit for model in step.models}:
            said.pop(unit_id, None)
    return said


def group_by_unit(models: Iterable[Model]) -> dict[str, tuple[Model, ...]]:
    """Returns the models by the ids of their units."""
    found: dict[str, list[Model]] = {}
    for model in models:
        found.setdefault(model.unit, []).append(model)
    return {unit: tuple(members) for unit, members in found.items()}


FIRST_STEP = Step("Deployment")
FIRST_PLAN = Plan("Going first", (FIRST_STEP,))
