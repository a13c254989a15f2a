"""A layout is one table with everything on it."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Annotated, Literal, Self, TypeVar

import shapely
from msgspec import Meta

from terrain_editor.model.army import Army, RosterEntry, Unit
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import shorten
from terrain_editor.model.base.errors import TerrainError
from terrain_editor.model.base.geometry import Shape
from terrain_editor.model.base.units import DEFAULT_H_MM, UnitName, Units
from terrain_editor.model.base.value import (
    PLAYERS,
    Coordinate,
    Count,
    Jpeg,
    Length,
    Player,
    Point,
    Points,
    Text,
    Value,
)
from terrain_editor.model.collection import Items
from terrain_editor.model.game import Game, SettingValue
from terrain_editor.model.mission import Zone
from terrain_editor.model.pieces.areas import Area, find_areas, measure_covered_area
from terrain_editor.model.pieces.enclosures import find_floors
from terrain_editor.model.pieces.piece import Piece
from terrain_editor.model.pieces.terrain import Kind
from terrain_editor.model.plan import (
    FIRST_PLAN,
    Model,
    Note,
    Notes,
    Plan,
    Step,
    Waiting,
    find_waiting,
    follow_change,
    group_by_unit,
)
from terrain_editor.model.progress import LogEntry, Progress
from terrain_editor.model.table import Corner, Edge, Table
from terrain_editor.model.theme import Theme

Symmetry = Literal["none", "turn", "north-south", "west-east"]
Thing = Piece | Model | Note
"""Whatever can be selected and dragged. No two have the same id."""
T = TypeVar("T", Model, Note)
_NUMBERED_ID = re.compile(r"p([0-9]{1,9})")


class Agreement(Value, frozen=True):
    """Both players accept that these pieces break this rule, by up to `amount`."""

    rule: Text
    pieces: tuple[Text, ...] = ()
    amount: Annotated[float, Meta(ge=0)] = 0


class Underlay(Value, frozen=True):
    """A picture under the table, to trace from."""

    x: Coordinate
    y: Coordinate
    width: Length
    picture: bytes
    turn: Literal[0, 90, 180, 270] = 0
    """Degrees clockwise. `x`, `y` and `width` describe the picture after it is turned."""

    def scaled(self, share: float, about: Point, to: Point) -> Self:
        """Returns the picture at `share` times its size, with what lay at `about` now at `to`."""
        x = to[0] + (self.x - about[0]) * share
        y = to[1] + (self.y - about[1]) * share
        if max(abs(x), abs(y), self.width * share) > limits.COORDINATE or self.width * share < 1:
            raise TerrainError("That would make the picture too large or too small to use.")
        return self.but(x=round(x, 4), y=round(y, 4), width=round(self.width * share, 4))


class Layout(Value, frozen=True, dict=True, kw_only=True):
    """A whole board: the table, the game and its settings, the pieces, the armies and the plans."""

    title: Text = ""
    table: Table = Table(72, 48)
    unit: UnitName = "in"
    h_mm: int = DEFAULT_H_MM
    """The size of the unit H."""
    measured_from: Corner | None = None
    """The corner from whose edges all readings are taken, or `None` for each point's nearest edges.

    It is set only on a copy that is being printed or exported, and no file holds it.
    """
    edges: Literal["long", "short"] = "long"
    """Which pair of the table's edges the players take."""
    players: tuple[Text, Text] = ("", "")
    game: Text | Game = ""
    """A built-in game's name, or all of a user's own, so that the file opens anywhere."""
    rules: Text = ""
    """The rule set that checks this board, beyond the ground rules."""
    settings: Mapping[str, SettingValue] = {}
    theme: Text | Theme = "temperate"
    """A built-in theme's name, or all of a user's own, so that the file opens anywhere."""
    deployment: Text = ""
    """The map that `zones` came from, or empty if they were drawn."""
    zones: Annotated[tuple[Zone, ...], Meta(max_length=100)] = ()
    divider: Points = ()
    """The line between the two sides' territories, where the game has them."""
    symmetry: Symmetry = "none"
    agreements: tuple[Agreement, ...] = ()
    pieces: Annotated[tuple[Piece, ...], Meta(max_length=limits.PIECES)] = ()
    stock: Items | None = None
    """The owned terrain that this board may use, or `None` if there is no such limit."""
    credit: Text = ""
    """Whose data the board came from. Sheets print it."""
    progress: Progress = Progress()
    underlay: Underlay | None = None
    mat: Jpeg = ""
    """A photo of the whole table, in place of the theme's cloth."""
    notes: Notes = ()
    """The notes that belong to the board, and not to one step of a plan."""
    armies: Annotated[tuple[Army, ...], Meta(max_length=len(PLAYERS))] = ()
    plans: Annotated[tuple[Plan, ...], Meta(max_length=limits.PLANS)] = ()
    showing: tuple[Count, Count] = (0, 0)
    """The indices of the plan and the step that are on the table."""

    @property
    def units(self) -> Units:
        """Gives the unit in which this board's lengths are shown and typed."""
        return Units(self.unit, self.h_mm)

    def measuring_edges(self, point: Point) -> tuple[Edge, Edge]:
        """Returns the edges from which a sheet measures `point`: west or east, and north or south."""
        return self.measured_from.edges if self.measured_from else self.table.nearest_edges(point)

    @property
    def faces_west_east(self) -> bool:
        """Tells whether the players are at the west and east edges."""
        return (self.edges == "short") == (self.table.width >= self.table.depth)

    def player_name(self, player: Player) -> str:
        """Returns what a player is called, which by default is `Player 1` or `Player 2`."""
        return shorten(self.players[player - 1], 24) or f"Player {player}"

    def piece(self, piece_id: str) -> Piece | None:
        """Returns the piece with this id, or `None` if there is none."""
        return next((piece for piece in self.pieces if piece.id == piece_id), None)

    @property
    def plan(self) -> Plan:
        """Gives the plan that is on show, or an empty one if the board has no plans."""
        return self.plans[self.showing[0]] if self.plans else FIRST_PLAN

    @property
    def step(self) -> Step:
        """Gives the step of a plan that is on show."""
        return self.plan.steps[self.showing[1]]

    @property
    def models(self) -> tuple[Model, ...]:
        """Gives the models that stand on the table in the step on show."""
        return self.step.models

    @property
    def shown_notes(self) -> tuple[Note, ...]:
        """Gives the board's own notes, and then those of the step on show."""
        return (*self.notes, *self.step.notes)

    @property
    def things(self) -> tuple[Thing, ...]:
        """Gives all that can be selected now: the pieces, the models and the notes."""
        return (*self.pieces, *self.models, *self.shown_notes)

    def army_of(self, player: Player) -> Army:
        """Returns a player's army, which is empty if they have none yet."""
        return next((army for army in self.armies if army.player == player), Army(player))

    @cached_property
    def roster(self) -> dict[str, RosterEntry]:
        """Gives the units of both armies, by their ids."""
        return {
            unit.id: RosterEntry(unit, army.player, number)
            for army in self.armies
            for number, unit in enumerate(army.units, 1)
        }

    @cached_property
    def models_by_unit(self) -> dict[str, tuple[Model, ...]]:
        """Gives the models that are on the table, by the ids of their units."""
        return group_by_unit(self.models)

    def host_of(self, unit_id: str) -> str:
        """Returns the id of the unit that this one has joined as a leader, or else its own."""
        return self.roster[unit_id].unit.leads or unit_id

    def units_joined_to(self, unit_id: str) -> list[Unit]:
        """Returns all that moves as one with a unit: the leaders first, and then their host."""
        host = self.host_of(unit_id)
        leaders = (entry.unit for entry in self.roster.values() if entry.unit.leads == host)
        return [*leaders, self.roster[host].unit]

    @cached_property
    def models_by_host(self) -> dict[str, tuple[Model, ...]]:
        """Gives the models that are on the table by unit, with each leader's among its host's."""
        found: dict[str, tuple[Model, ...]] = {}
        for unit_id, models in self.models_by_unit.items():
            host = self.host_of(unit_id)
            found[host] = found.get(host, ()) + models
        return found

    def waiting_of(self, unit_id: str) -> Waiting:
        """Returns where a unit is in the step on show, if it is not on the table."""
        host = self.host_of(unit_id)
        return self._waiting.get(host, Waiting(host))

    @cached_property
    def _waiting(self) -> dict[str, Waiting]:
        """Gives where each unit waits that is not on the table, by its id."""
        units = (entry.unit for entry in self.roster.values())
        return find_waiting(units, self.plan.steps[: self.showing[1] + 1])

    @cached_property
    def step_before(self) -> Self | None:
        """Gives the layout as it shows the step before this one, unless this is the first."""
        plan, step = self.showing
        return self.but(showing=(plan, step - 1)) if step else None

    def with_plan(self, plan: Plan) -> Self:
        """Returns the layout with `plan` in place of the plan on show."""
        index = self.showing[0]
        return self.but(plans=(*self.plans[:index], plan, *self.plans[index + 1 :]))

    def with_step(self, step: Step) -> Self:
        """Returns the layout with `step` in place of the step on show. Later steps follow it."""
        if step == self.step:
            return self
        steps, index = self.plan.steps, self.showing[1]
        later = follow_change(self.step, step, steps[index + 1 :])
        return self.with_plan(self.plan.but(steps=(*steps[:index], step, *later)))

    def with_things(self, things: Iterable[Thing]) -> Self:
        """Returns the layout with each thing in place of the one with its id. New pieces and models
        are added.
        """
        new = {thing.id: thing for thing in things}

        def renewed(notes: tuple[Note, ...]) -> tuple[Note, ...]:
            return tuple(
                now if isinstance(now := new.get(note.id), Note) else note for note in notes
            )

        models = {
            model.id: model for model in (*self.models, *new.values()) if isinstance(model, Model)
        }
        step = self.step.but(models=tuple(models.values()), notes=renewed(self.step.notes))
        layout = self.but(notes=renewed(self.notes)).with_step(step)
        pieces = [thing for thing in new.values() if isinstance(thing, Piece)]
        return layout.with_pieces(pieces) if pieces else layout

    def without_things(self, ids: Collection[str]) -> Self:
        """Returns the layout without the pieces, models and notes that have these ids."""

        def kept(things: tuple[T, ...]) -> tuple[T, ...]:
            return tuple(thing for thing in things if thing.id not in ids)

        step = self.step.but(models=kept(self.models), notes=kept(self.step.notes))
        return self.without_pieces(ids).but(notes=kept(self.notes)).with_step(step)

    @property
    def without_armies(self) -> Self:
        """Gives the board alone, without its armies and plans."""
        return self.but(armies=(), plans=(), showing=(0, 0)) if self.armies or self.plans else self

    @property
    def for_a_worker(self) -> Self:
        """Gives the layout without what is slow to send to a process and has no bearing on any measure."""
        return self.but(progress=Progress(), underlay=None, mat="")

    def of_kind(self, *kinds: Kind) -> list[Piece]:
        """Returns the pieces that are of any of these kinds."""
        wanted = set(kinds)
        return [piece for piece in self.pieces if piece.parts[0].kind in wanted]

    @property
    def terrain(self) -> list[Piece]:
        """Gives the pieces that take room, which leaves out objective markers and scenery."""
        return [piece for piece in self.pieces if piece.is_terrain]

    @cached_property
    def floors(self) -> dict[str, Piece]:
        """Gives, by the id of each wall, crate or device of an enclosure, that enclosure's floor."""
        return find_floors(self.terrain)

    @cached_property
    def areas(self) -> tuple[Area, ...]:
        """Gives the areas that parts are joined into, and those that are objectives."""
        return find_areas(self.pieces)

    @property
    def objectives(self) -> list[Area]:
        """Gives the markers, and then the areas that are objectives. Joined areas count as one."""
        markers = [Area((marker,), marker.footprint, "") for marker in self.of_kind(Kind.OBJECTIVE)]
        return markers + [area for area in self.areas if area.role]

    @property
    def has_both_zones(self) -> bool:
        return {zone.player for zone in self.zones} == set(PLAYERS)

    def zone_of(self, player: Player) -> Shape:
        """Returns all the ground on which a player deploys, as one shape."""
        shapes = [zone.shape for zone in self.zones if zone.player == player]
        return shapes[0] if len(shapes) == 1 else shapely.union_all(shapes)

    @cached_property
    def coverage(self) -> float:
        """Gives the percentage of the table that terrain covers."""
        return 100 * measure_covered_area(self.terrain, self.table.shape) / self.table.area

    @property
    def point_count(self) -> int:
        """Counts the points in all outlines and paths, which a file limits."""
        parts = [part for piece in self.pieces for part in piece.parts]
        rings = [ring for part in parts for ring in (part.outline, part.path, *part.holes)]
        rings += [ring for zone in self.zones for ring in (zone.outline, *zone.holes)]
        return sum(map(len, rings))

    def fresh_ids(self, count: int = 1) -> list[str]:
        """Returns ids for new pieces, which no piece has now or had earlier in the log."""
        used = {piece.id for piece in self.pieces} | {entry.piece for entry in self.progress.log}
        used |= {casualty.piece.id for casualty in self.progress.casualties}
        last = max(map(_number_in, used), default=0)
        return [f"p{last + step}" for step in range(1, count + 1)]

    def assign_free_number(self, piece: Piece) -> Piece:
        """Returns an objective or a device with its own number if that is free, or else the lowest
        that is.
        """
        if piece.number is None:
            return piece
        taken = {other.number for other in self.pieces if other.kind is piece.kind}
        if piece.number not in taken:
            return piece
        return piece.but(number=next(n for n in range(1, len(taken) + 2) if n not in taken))

    def with_added_pieces(self, *pieces: Piece) -> Self:
        """Returns the layout with these pieces added last, under fresh ids."""
        ids = self.fresh_ids(len(pieces))
        return self.with_pieces(piece.but(id=new) for piece, new in zip(pieces, ids, strict=True))

    def with_pieces(self, pieces: Iterable[Piece]) -> Self:
        """Returns the layout with each piece in place of the one with its id, or else added."""
        merged = {piece.id: piece for piece in (*self.pieces, *pieces)}
        if len(merged) > limits.PIECES:
            raise TerrainError(f"A board can hold {limits.PIECES:,} pieces at most.")
        return self.but(pieces=tuple(merged.values()))

    def without_pieces(self, ids: Collection[str]) -> Self:
        """Returns the layout without the pieces that have these ids, or anything that refers to them."""
        gone = set(ids)
        return self.but(
            pieces=tuple(
                piece.without_links_to(gone) for piece in self.pieces if piece.id not in gone
            ),
            agreements=tuple(
                agreement for agreement in self.agreements if gone.isdisjoint(agreement.pieces)
            ),
        )

    def with_log_line(
        self, text: str, player: Player | None = None, piece: str = "", dice: tuple[int, ...] = ()
    ) -> Self:
        """Returns the layout with one more line in its log."""
        return self.but(progress=self.progress.with_log_entry(LogEntry(text, player, piece, dice)))


@lru_cache(maxsize=8192)
def _number_in(piece_id: str) -> int:
    """Returns the number in an id such as `p12`, or 0 for an id of another form."""
    return int(match[1]) if (match := _NUMBERED_ID.fullmatch(piece_id)) else 0
