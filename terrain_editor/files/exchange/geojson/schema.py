"""The structure of a GeoJSON file, and the properties that its features have in ours."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from terrain_editor.forms.conversion import stored_defaults
from terrain_editor.forms.faults import convert
from terrain_editor.model import Coordinate, Kind, Part, Piece
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import slug
from terrain_editor.model.pieces.terrain import BUILT, NATURAL

Properties = dict[str, Any]
ZONE, BATTLE_ZONE, MODEL = "deployment-zone", "battle-zone", "model"
ROLES = [
    "terrain",
    *(kind for kind in Kind if kind not in NATURAL | BUILT),
    BATTLE_ZONE,
    ZONE,
    MODEL,
]
"""What a polygon may be."""
PIECE_KEYS = set(stored_defaults(Piece)) - {"id", "name", "x", "y", "angle", "parts"}
PART_KEYS = set(stored_defaults(Part)) - {"outline", "holes", "name", "player", "photo"}
"""The properties that are stored as in a layout file."""
EFFECT_KEYS = ("ground", "sight", "depth", "height", "cover")
"""The properties that we write of every part, even at their defaults."""

_Position = Annotated[list[Coordinate], Meta(min_length=2, max_length=3)]
_Ring = Annotated[list[_Position], Meta(max_length=limits.OUTLINE_POINTS + 1)]
_Rings = Annotated[list[_Ring], Meta(min_length=1)]


class GeoPolygon(msgspec.Struct, tag="Polygon"):
    coordinates: _Rings


class GeoMultiPolygon(msgspec.Struct, tag="MultiPolygon"):
    coordinates: list[_Rings]


class GeoPoint(msgspec.Struct, tag="Point"):
    coordinates: Any = None


class GeoLine(msgspec.Struct, tag="LineString"):
    coordinates: Any = None


class GeoMultiPoint(msgspec.Struct, tag="MultiPoint"): ...


class GeoMultiLine(msgspec.Struct, tag="MultiLineString"): ...


class GeoFeature(msgspec.Struct):
    """One geometry of a file, with its properties."""

    geometry: (
        GeoPolygon | GeoMultiPolygon | GeoPoint | GeoLine | GeoMultiPoint | GeoMultiLine | None
    )
    properties: Properties | None = None

    @property
    def lower_case_properties(self) -> Properties:
        """Returns its properties with their names in lower case, as some programs write capitals."""
        return {key.lower(): value for key, value in (self.properties or {}).items()}

    @property
    def stated_properties(self) -> Properties:
        """Returns a polygon's properties without the nulls, but for `cover`, where null is none."""
        properties = self.lower_case_properties.items()
        stated = {key: value for key, value in properties if value is not None or key == "cover"}
        if "player" in stated:  # A choice of 1 or 2 would not take 2.0 or "2".
            stated["player"] = convert(stated["player"], int, "player", strict=False)
        return stated

    @property
    def polygons(self) -> list[_Rings]:
        """Returns the rings of each of its polygons. A point or a line has none."""
        if isinstance(self.geometry, GeoPolygon):
            return [self.geometry.coordinates]
        return self.geometry.coordinates if isinstance(self.geometry, GeoMultiPolygon) else []

    @property
    def note_role(self) -> str:
        """Returns "note" for a point and "arrow" for a line that have that role; otherwise ""."""
        role = slug(str(self.lower_case_properties.get("role", "")))
        geometry = {"note": GeoPoint, "arrow": GeoLine}.get(role)
        return role if type(self.geometry) is geometry else ""


class GeoTable(msgspec.Struct):
    """The table's size, with any further keys that another program gives it ignored."""

    width: float
    depth: float


class GeoCollection(msgspec.Struct):
    """A whole file. `agreed` has the keys of the findings that the players have accepted."""

    table: GeoTable
    features: Annotated[list[GeoFeature], Meta(max_length=10 * limits.PIECES)]
    agreed: list[str] | None = None
