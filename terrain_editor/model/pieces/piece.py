"""A piece is what a player puts down in one turn and drags as one. It has one or more parts."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal, NamedTuple, Self

import numpy as np
import shapely
from msgspec import Meta
from numpy.typing import ArrayLike
from shapely import LineString, Polygon

from terrain_editor.model.base import limits
from terrain_editor.model.base.english import shorten
from terrain_editor.model.base.geometry import (
    TOLERANCE,
    Array,
    Shape,
    as_array,
    as_points,
    centre_of,
    centre_of_outline,
    holes_of,
    outline_of,
    polygon,
    polygon_from,
    rotate_and_move,
    rotation_matrix,
    span_of,
)
from terrain_editor.model.base.value import (
    Colour,
    Count,
    Jpeg,
    Length,
    Player,
    Point,
    Points,
    Text,
    Value,
)
from terrain_editor.model.pieces.effects import NOTHING_STATED, Effects, StatedEffects
from terrain_editor.model.pieces.profile import Device, Profile
from terrain_editor.model.pieces.terrain import NATURAL, WEIGHTLESS, Kind, Sight
from terrain_editor.model.placed import Placed
from terrain_editor.model.table import Edge

Role = Literal["", "home", "expansion", "centre"]
"""Which objective an area is. It is empty for an area that is none."""
_LAND = (Kind.HILL, Kind.LAKE, Kind.RIVER, Kind.STREAM)


class Photo(Value, frozen=True):
    """A photo of a real piece, which is drawn in a part's place."""

    jpeg: Jpeg
    corners: Annotated[tuple[Point, ...], Meta(min_length=3, max_length=3)]
    """Where its top left, top right and bottom left are."""


class Part(Effects, frozen=True, dict=True, cache_hash=True, kw_only=True):
    """One shape with one set of effects, kept in its piece's frame so moving never wears it."""

    name: Text
    kind: Kind
    category: Text = ""
    """The key of what it is in the board's game."""
    look: Text = ""
    colour: Colour = ""
    stated: StatedEffects = NOTHING_STATED
    """The effects that its owner lists for it, which no game's class overrules."""
    depth: Length | None = None
    """How far inside an obscuring part a model still sees out and is seen."""
    height: Length = 0
    elevation: Length = 0
    """How far its foot is above the table. On a hill, it is at least on the hill's top."""
    floor: Length = 0
    """The height above its foot of an upper floor on which models stand."""
    area: Text = ""
    """Obscuring parts with the same id here are joined into one area."""
    objective: Role = ""
    nominal: Point | None = None
    """The sides that its publisher gives for an outline that was scanned."""
    attached: bool = False
    """Whether it is moulded onto the part before it, like a ruin's wall, and never placed on its own."""
    player: Player | None = None
    """The player who placed it, if it is a crossing."""
    item: Text = ""
    box: Text = ""
    """The owned item that it is, and where that is kept."""
    photo: Photo | None = None
    keystones: Annotated[tuple[tuple[Point, Edge], ...], Meta(max_length=8)] = ()
    """The points and edges that its publisher measures between."""
    profile: Profile | None = None
    width: Length = 0
    """The width of the band along `path`. For a crossing, it is how much of the river it takes."""
    bends: Points = ()
    """The points that `path` curves through. Without them its stretches are straight."""
    path: Points = ()
    outline: Points
    holes: tuple[Points, ...] = ()

    @cached_property
    def shape(self) -> Polygon:
        return Polygon(self.outline, self.holes) if self.holes else polygon(self.outline)

    @cached_property
    def line(self) -> LineString:
        """Gives its `path` as a line."""
        return LineString(as_array(self.path))

    @property
    def is_area(self) -> bool:
        """Tells whether it is a footprint that features may stand on."""
        obscures = self.sight is Sight.OBSCURING and self.kind is not Kind.HILL
        is_ruin = self.kind is Kind.RUIN and self.sight is not Sight.SOLID
        return (obscures or is_ruin) and not self.attached

    @property
    def is_feature(self) -> bool:
        """Tells whether it stands on an area. A hill's sheer face is attached too, but is the hill."""
        return self.attached and self.look != "cliff"

    def map_points(self, move: Callable[[Array], ArrayLike]) -> Self:
        """Returns the part with `move` applied to all its coordinates."""

        def moved(points: Points) -> Points:
            return as_points(move(as_array(points))) if points else ()

        return self.but(
            outline=moved(self.outline),
            holes=tuple(map(moved, self.holes)),
            path=moved(self.path),
            bends=moved(self.bends),
            photo=self.photo and self.photo.but(corners=moved(self.photo.corners)),
            keystones=tuple((moved((point,))[0], edge) for point, edge in self.keystones),
        )

    def with_photo(self, jpeg: str) -> Self:
        """Returns the part with a photo over the rectangle round it. An empty `jpeg` takes the photo off."""
        if not jpeg:
            return self.but(photo=None)
        left, top, right, bottom = self.shape.bounds
        return self.but(photo=Photo(jpeg, ((left, top), (right, top), (left, bottom))))

    def with_shape(self, area: Polygon) -> Self:
        """Returns the part with the outline and the holes of `area`."""
        return self.but(outline=outline_of(area), holes=holes_of(area))


class Tapes(Value, frozen=True):
    """How the user wants a piece measured on the setup sheet."""

    first: Count | None
    second: Count | None
    """These two are indices into the outline of its first part. `None` is that part's centre."""
    edges: tuple[Edge, Edge, Edge]
    """The first point is read from west or east and from north or south, and the second from the
    last edge.
    """
    is_picked: bool
    """Whether the user picked the points too. If not, the points are those nearest to the edges."""

    def opposite(self, *axes: int) -> Self:
        """Returns the same readings taken from the opposite edges, along these axes."""
        return self.but(
            edges=tuple(edge.opposite if edge.axis in axes else edge for edge in self.edges)
        )


class Piece(Placed, frozen=True, dict=True, cache_hash=True, kw_only=True):
    """Terrain, scenery, a device or an objective marker, with where it stands and who placed it."""

    player: Player | None = None
    turn: Count | None = None
    roll: Count | None = None
    twin: Text = ""
    """The id of its image on a symmetric board."""
    number: Count | None = None
    """What an objective or a device is called on the table."""
    radius: Length = 0
    """An objective's range or a generator's field."""
    from_centre: bool = False
    """Whether an objective's range is measured from its centre, and not from its edge."""
    device: Device | None = None
    notes: Text = ""
    tapes: Tapes | None = None
    """How it is measured. Without this, a sheet chooses."""
    by_hand: bool = False
    """Whether it is scenery or a road that the user put where it is, so that it is not laid anew."""
    parts: Annotated[tuple[Part, ...], Meta(min_length=1, max_length=limits.PARTS)]

    @property
    def kind(self) -> Kind:
        return self.parts[0].kind

    @property
    def held_radius(self) -> float:
        """Gives the radius of the circle within which a model holds an objective marker."""
        return max(self.radius, self.size / 2) if self.from_centre else self.radius + self.size / 2

    @property
    def label(self) -> str:
        """Gives its name as it stands in a sentence, with its number if it has one."""
        name = shorten(self.name) or self.kind.title()
        return name if self.number is None else f"{name} {self.number}"

    @property
    def is_terrain(self) -> bool:
        """Tells whether it takes room, as objective markers and scenery do not."""
        return self.parts[0].kind not in WEIGHTLESS

    @property
    def is_owned(self) -> bool:
        """Tells whether it is an item of the players' own collection."""
        return bool(self.parts[0].item)

    @property
    def is_one_thing(self) -> bool:
        """Tells whether it is put down whole, and not as several loose parts."""
        return sum(not part.attached for part in self.parts) == 1

    @property
    def own_footprint(self) -> Shape:
        """Gives the ground that it covers, in its own frame."""
        return _union(self.parts)

    @property
    def size(self) -> float:
        """Gives the greatest distance across it."""
        return _measure_parts(self.parts).size

    @cached_property
    def footprint(self) -> Shape:
        """Gives the ground that it covers on the table."""
        return _place_footprint(self.parts, (self.x, self.y), self.angle)

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        return self.footprint.bounds

    @cached_property
    def centre(self) -> Point:
        """Gives the centroid of its footprint on the table."""
        x, y = _measure_parts(self.parts).centre
        (cos, sin), _ = rotation_matrix(self.angle).tolist()
        return self.x + x * cos - y * sin, self.y + x * sin + y * cos

    @cached_property
    def table_parts(self) -> tuple[Part, ...]:
        """Gives its parts in the table's coordinates."""
        return tuple(part.map_points(self.to_table) for part in self.parts)

    def stands_on(self, base: "Piece") -> bool:
        """Tells whether it is wholly on `base`, a hill or a ruin's footprint. Only a hill can bear
        an area.
        """
        if not self.is_terrain or self.footprint.area >= base.footprint.area - TOLERANCE:
            return False
        if base.kind is Kind.HILL:
            ground = base.footprint
        elif self.parts[0].is_area or self.kind in _LAND or base.kind in NATURAL:
            return False
        else:
            ground = shapely.union_all([part.shape for part in base.table_parts if part.is_area])
        return bool(ground.buffer(TOLERANCE).covers(self.footprint))

    def with_areas_renamed(self, name_for: Callable[[str], str]) -> Self:
        """Returns the piece with other ids for the areas that its parts are joined into."""
        if not any(part.area for part in self.parts):
            return self
        parts = (part.but(area=part.area and name_for(part.area)) for part in self.parts)
        return self.but(parts=tuple(parts))

    def to_table(self, points: ArrayLike) -> Array:
        """Converts points from the piece's own frame to the table's coordinates."""
        return rotate_and_move(points, (self.x, self.y), self.angle)

    def from_table(self, points: ArrayLike) -> Array:
        """Converts points from the table's coordinates to the piece's own frame."""
        return rotate_and_move(np.subtract(points, (self.x, self.y)), (0, 0), -self.angle)

    def on_table(self, shape: Shape) -> Shape:
        """Converts a shape from the piece's own frame to the table's coordinates."""
        return shapely.set_coordinates(shape, self.to_table(shapely.get_coordinates(shape)))

    def flipped(self, about: Point, north_south: bool) -> Self:
        """Returns its mirror image in a line through `about`, which swaps north and south or else
        west and east.
        """
        at = (self.x, 2 * about[1] - self.y) if north_south else (2 * about[0] - self.x, self.y)
        angle = round(-self.angle % 360, 4) % 360
        return self.at(at).but(angle=angle, parts=_mirror_parts(self.parts, north_south))

    def without_links_to(self, ids: set[str]) -> Self:
        """Returns the piece without its twin and its links, where they are among these ids."""
        if self.twin and self.twin in ids:
            return self.but(twin="").without_links_to(ids)
        if self.device and not ids.isdisjoint(self.device.links):
            links = tuple(link for link in self.device.links if link not in ids)
            return self.but(device=self.device.but(links=links))
        return self

    def with_parts(self, parts: Iterable[Part]) -> Self:
        """Returns the piece with other parts, given in its own frame. Its origin moves to their centre."""
        kept = tuple(parts)
        centre = np.array([round(coordinate, 4) for coordinate in _find_centre(kept)])
        if centre.any():
            kept = tuple(part.map_points(lambda points: points - centre) for part in kept)
        [(x, y)] = self.to_table(centre).tolist()
        return self.at((x, y)).but(parts=kept)

    def with_table_parts(self, parts: Iterable[Part]) -> Self:
        """Returns the piece with other parts, given in the table's coordinates."""
        return self.with_parts(part.map_points(self.from_table) for part in parts)


def assemble_piece(name: str, parts: Iterable[Part], **details: Any) -> Piece:
    """Returns a new piece that lies where its parts do. It gets its real id when a layout takes it."""
    return Piece(id="new", name=name, parts=(), **details).with_parts(parts)


@lru_cache(maxsize=2 * limits.PIECES)
def _union(parts: tuple[Part, ...]) -> Shape:
    """Returns all the ground that these parts cover, as one shape."""
    first = parts[0].shape
    # A ruin's walls lie within its floor, and testing that is far quicker than a union.
    beyond = [part.shape for part in parts[1:] if not (part.attached and first.covers(part.shape))]
    return shapely.union_all([first, *beyond]) if beyond else first


def _is_plain(parts: tuple[Part, ...]) -> bool:
    """Tells whether the parts are just one outline with no holes, which is quick to work with."""
    return len(parts) == 1 and not parts[0].holes


def _find_centre(parts: tuple[Part, ...]) -> Point:
    """Returns the centroid of all the ground that these parts cover."""
    return centre_of_outline(parts[0].outline) if _is_plain(parts) else centre_of(_union(parts))


class _Dimensions(NamedTuple):
    centre: Point
    size: float


@lru_cache(maxsize=2 * limits.PIECES)
def _measure_parts(parts: tuple[Part, ...]) -> _Dimensions:
    """Returns the centre and size of these parts, once for all the places that a drag visits."""
    corners = as_array(tuple(corner for part in parts for corner in part.outline))
    return _Dimensions(_find_centre(parts), span_of(corners))


@lru_cache(maxsize=256)
def _place_footprint(parts: tuple[Part, ...], at: Point, angle: float) -> Shape:
    """Returns the footprint of these parts on the table, once for all the copies that lie there."""
    if _is_plain(parts):
        return polygon_from(rotate_and_move(as_array(parts[0].outline), at, angle))
    own = _union(parts)
    return shapely.set_coordinates(own, rotate_and_move(shapely.get_coordinates(own), at, angle))


@lru_cache(maxsize=256)
def _mirror_parts(parts: tuple[Part, ...], north_south: bool) -> tuple[Part, ...]:
    """Returns the mirror images of these parts about their piece's origin."""
    signs = (1, -1) if north_south else (-1, 1)
    return tuple(part.map_points(lambda points: points * signs) for part in parts)
