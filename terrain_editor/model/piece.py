"""A piece is what a player puts down in one turn and drags as one. It has one or more parts."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
import shapely
from msgspec import Meta
from numpy.typing import ArrayLike
from shapely import LineString, Polygon

from terrain_editor.model import limits
from terrain_editor.model.geometry import (
    Array,
    Shape,
    as_points,
    centre_of,
    diameter,
    holes_of,
    outline_of,
    polygon,
    posed,
)
from terrain_editor.model.profile import Device, Profile
from terrain_editor.model.table import Edge
from terrain_editor.model.terrain import WEIGHTLESS, Ground, Kind, Sight
from terrain_editor.model.value import (
    Colour,
    Coordinate,
    Count,
    Length,
    Player,
    Point,
    Points,
    Save,
    Text,
    Value,
)
from terrain_editor.model.wording import shortened

_FAR = limits.COORDINATE / 2


class Part(Value, frozen=True, dict=True, cache_hash=True, kw_only=True):
    """One shape with one set of effects, kept in its piece's frame so moving never wears it."""

    name: Text
    kind: Kind
    look: Text = ""
    colour: Colour = ""
    ground: Ground = Ground.OPEN
    sight: Sight = Sight.CLEAR
    depth: Length | None = None
    """How far inside an obscuring part a model still sees out and is seen."""
    height: Length = 0
    cover: Save | None = None
    attached: bool = False
    """Moulded onto the part before it, like a ruin's wall: nobody places it on its own."""
    player: Player | None = None
    """Who placed a crossing."""
    item: Text = ""
    box: Text = ""
    """The owned item that it is, and where that is kept."""
    keystones: Annotated[tuple[tuple[Point, Edge], ...], Meta(max_length=8)] = ()
    """The points and edges that its publisher measures between."""
    profile: Profile | None = None
    width: Length = 0
    """Of the band along `path`; of a crossing, how much of the river it takes."""
    bends: Points = ()
    """The points that `path` curves through; without them its stretches are straight."""
    path: Points = ()
    outline: Points
    holes: tuple[Points, ...] = ()

    @cached_property
    def shape(self) -> Polygon:
        return Polygon(self.outline, self.holes) if self.holes else polygon(self.outline)

    @cached_property
    def line(self) -> LineString:
        return LineString(self.path)

    def mapped(self, move: Callable[[Array], ArrayLike]) -> Self:
        """This part with `move` applied to all its coordinates."""

        def moved(points: Points) -> Points:
            return as_points(move(np.array(points))) if points else ()

        return self.but(
            outline=moved(self.outline),
            holes=tuple(map(moved, self.holes)),
            path=moved(self.path),
            bends=moved(self.bends),
            keystones=tuple((moved((point,))[0], edge) for point, edge in self.keystones),
        )

    def shaped(self, area: Polygon) -> Self:
        return self.but(outline=outline_of(area), holes=holes_of(area))


class Piece(Value, frozen=True, dict=True, cache_hash=True, kw_only=True):
    id: Annotated[str, Meta(min_length=1, max_length=200)]
    name: Text
    x: Coordinate = 0
    y: Coordinate = 0
    angle: Coordinate = 0
    """Degrees clockwise."""
    player: Player | None = None
    turn: Count | None = None
    roll: Count | None = None
    due: bool = False
    """Whether it had to go in the battle zone when it was placed."""
    locked: bool = False
    group: Text = ""
    """Pieces with the same name here are selected together."""
    twin: Text = ""
    """The id of its image on a symmetric board."""
    number: Count | None = None
    """What an objective or a device is called on the table."""
    radius: Length = 0
    """An objective's range or a generator's field."""
    device: Device | None = None
    notes: Text = ""
    parts: Annotated[tuple[Part, ...], Meta(min_length=1, max_length=limits.PARTS)]

    @property
    def kind(self) -> Kind:
        return self.parts[0].kind

    @property
    def label(self) -> str:
        """The name as it stands in a sentence."""
        name = shortened(self.name) or self.kind.title()
        return name if self.number is None else f"{name} {self.number}"

    @property
    def is_terrain(self) -> bool:
        return self.kind not in WEIGHTLESS

    @property
    def is_owned(self) -> bool:
        return bool(self.parts[0].item)

    @property
    def is_one_thing(self) -> bool:
        """Whether it is put down whole, not as several parts."""
        return sum(not part.attached for part in self.parts) == 1

    @property
    def own_footprint(self) -> Shape:
        """The footprint in the piece's own frame."""
        return _measured(self.parts).footprint

    @property
    def size(self) -> float:
        return _measured(self.parts).size

    @cached_property
    def footprint(self) -> Shape:
        return self.on_table(self.own_footprint)

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        return self.footprint.bounds

    @cached_property
    def centre(self) -> Point:
        x, y = self.to_table(_measured(self.parts).centre)[0].tolist()
        return x, y

    @cached_property
    def table_parts(self) -> tuple[Part, ...]:
        """The parts in the table's coordinates."""
        return tuple(part.mapped(self.to_table) for part in self.parts)

    def to_table(self, points: ArrayLike) -> Array:
        return posed(points, (self.x, self.y), self.angle)

    def from_table(self, points: ArrayLike) -> Array:
        return posed(np.subtract(points, (self.x, self.y)), (0, 0), -self.angle)

    def on_table(self, shape: Shape) -> Shape:
        return shapely.set_coordinates(shape, self.to_table(shapely.get_coordinates(shape)))

    def at(self, point: Point) -> Self:
        x, y = (round(min(max(float(each), -_FAR), _FAR), 4) for each in point)
        return self.but(x=x, y=y)

    def moved(self, across: float, down: float) -> Self:
        return self.at((self.x + across, self.y + down))

    def turned(self, degrees: float, about: Point | None = None) -> Self:
        pivot = about or (self.x, self.y)
        x, y = posed([(self.x - pivot[0], self.y - pivot[1])], pivot, degrees)[0]
        return self.at((x, y)).but(angle=round((self.angle + degrees) % 360, 4) % 360)

    def flipped(self, about: Point, north_south: bool) -> Self:
        """Its mirror image, in a line through `about`."""
        at = (self.x, 2 * about[1] - self.y) if north_south else (2 * about[0] - self.x, self.y)
        angle = round(-self.angle % 360, 4) % 360
        return self.at(at).but(angle=angle, parts=_mirrored(self.parts, north_south))

    def unlinked(self, ids: set[str]) -> Self:
        """Without its references to these pieces."""
        if self.twin and self.twin in ids:
            return self.but(twin="").unlinked(ids)
        if self.device and not ids.isdisjoint(self.device.links):
            links = tuple(each for each in self.device.links if each not in ids)
            return self.but(device=self.device.but(links=links))
        return self

    def with_parts(self, parts: Iterable[Part]) -> Self:
        """The piece with other parts, given in its frame. Its origin moves to their centre."""
        kept = tuple(parts)
        centre = np.round(centre_of(_union(kept)), 4)
        if centre.any():
            kept = tuple(part.mapped(lambda points: points - centre) for part in kept)
        x, y = self.to_table(centre)[0]
        return self.at((x, y)).but(parts=kept)

    def with_table_parts(self, parts: Iterable[Part]) -> Self:
        """The piece with other parts, given in the table's coordinates."""
        return self.with_parts(part.mapped(self.from_table) for part in parts)


def assemble(name: str, parts: Iterable[Part], **details: Any) -> Piece:
    """A new piece that lies where its parts do. It gets its real id when a layout takes it."""
    return Piece(id="new", name=name, parts=(), **details).with_parts(parts)


def _union(parts: tuple[Part, ...]) -> Shape:
    return parts[0].shape if len(parts) == 1 else shapely.union_all([part.shape for part in parts])


class _Measured(NamedTuple):
    footprint: Shape
    centre: Point
    size: float


@lru_cache(maxsize=2 * limits.PIECES)
def _measured(parts: tuple[Part, ...]) -> _Measured:
    """Shared by all the positions that a drag takes a piece through."""
    footprint = _union(parts)
    return _Measured(footprint, centre_of(footprint), diameter(footprint))


@lru_cache(maxsize=256)
def _mirrored(parts: tuple[Part, ...], north_south: bool) -> tuple[Part, ...]:
    signs = (1, -1) if north_south else (-1, 1)
    return tuple(part.mapped(lambda points: points * signs) for part in parts)
