"""Shapes as GeoJSON, in inches on the table: one polygon feature for each part or zone."""

from collections.abc import Iterator
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

from terrain_editor.files.soundness import check_outline, check_point_count, sound
from terrain_editor.files.text import convert, write_json
from terrain_editor.model import limits
from terrain_editor.model.errors import TerrainError, quoted, unknown
from terrain_editor.model.geometry import as_points, outline_of, polygons_in
from terrain_editor.model.layout import Layout, Zone
from terrain_editor.model.piece import Part, Piece
from terrain_editor.model.table import Table
from terrain_editor.model.terrain import BUILT, NATURAL, Ground, Kind, Sight
from terrain_editor.model.value import Coordinate, Points
from terrain_editor.model.wording import slug
from terrain_editor.rules import registry
from terrain_editor.rules.deployment import deploy_or_halves
from terrain_editor.rules.findings import agree
from terrain_editor.rules.guides import Mark
from terrain_editor.rules.pieces.varieties import guess_kind, kinds, part_of

T = TypeVar("T")

_ZONE, _BATTLE_ZONE = "deployment-zone", "battle-zone"
_ROLES = ["terrain", *(kind for kind in Kind if kind not in NATURAL | BUILT), _BATTLE_ZONE, _ZONE]
_BOARD = (
    "title",
    "unit",
    "players",
    "rules",
    "settings",
    "theme",
    "deployment",
    "symmetry",
    "stock",
    "credit",
)
_OF_PART = set(Part.__struct_fields__) - {"outline", "holes", "name", "player"}
_OF_PIECE = set(Piece.__struct_fields__) - {"id", "name", "x", "y", "angle", "parts"}

_EFFECTS = {"ground", "sight", "depth", "height", "cover"}
_COMMON = _EFFECTS | {
    "piece",
    "name",
    "part",
    "role",
    "kind",
    "player",
    "turn",
    "roll",
    "item",
    "path",
}

_Position = Annotated[list[Coordinate], Meta(min_length=2, max_length=3)]
_Ring = Annotated[list[_Position], Meta(max_length=limits.OUTLINE_POINTS + 1)]
_Rings = Annotated[list[_Ring], Meta(min_length=1)]
_Properties = dict[str, Any]
_Members = list[tuple[Part, _Properties]]


class _Polygon(msgspec.Struct, tag="Polygon"):
    coordinates: _Rings


class _MultiPolygon(msgspec.Struct, tag="MultiPolygon"):
    coordinates: list[_Rings]


class _Feature(msgspec.Struct):
    geometry: _Polygon | _MultiPolygon
    properties: _Properties | None = None

    @property
    def given(self) -> _Properties:
        properties = (self.properties or {}).items()
        given = {
            key.lower(): value for key, value in properties if value is not None or key == "cover"
        }
        if "player" in given:  # `_convert` is lenient with numbers, but not with choices.
            given["player"] = _convert(given["player"], int, "player")
        return given

    @property
    def polygons(self) -> list[_Rings]:
        geometry = self.geometry
        return [geometry.coordinates] if isinstance(geometry, _Polygon) else geometry.coordinates


class _Size(msgspec.Struct):
    width: float
    depth: float


class _Collection(msgspec.Struct):
    table: _Size
    features: Annotated[list[_Feature], Meta(max_length=10 * limits.PIECES)]
    agreed: list[str] | None = None


def geojson_to_bytes(layout: Layout) -> bytes:
    features = [feature for piece in layout.pieces for feature in _features(piece)]
    for zone in layout.zones:
        features.append(_feature(zone.outline, zone.holes, {"role": _ZONE, "player": zone.player}))
    for guide in registry.guides(layout):
        for area in polygons_in(guide.shape) if guide.mark is Mark.BATTLE_ZONE else ():
            features.append(_feature(outline_of(area), (), {"role": _BATTLE_ZONE}))
    return write_json(
        {
            "type": "FeatureCollection",
            "table": layout.table,
            "agreed": [finding.key for finding in registry.check(layout) if finding.agreed],
            "editor": {
                **{key: getattr(layout, key) for key in _BOARD},
                "game": {"seed": layout.game.seed},
            },
            "features": features,
        }
    )


def _features(piece: Piece) -> Iterator[_Properties]:
    of_piece = {key: value for key, value in msgspec.to_builtins(piece).items() if key in _OF_PIECE}
    for index, part in enumerate(piece.table_parts):
        properties = {
            "piece": piece.id,
            "name": part.name if index else piece.name,
            "role": part.kind if part.kind in _ROLES else "terrain",
            **{key: getattr(part, key) for key in ("ground", "sight", "depth", "height", "cover")},
            **{key: value for key, value in msgspec.to_builtins(part).items() if key in _OF_PART},
            **of_piece,
        }
        if part.kind is Kind.CROSSING:
            properties["player"] = part.player
        if not index and part.name != piece.name:
            properties["part"] = part.name
        yield _feature(part.outline, part.holes, properties)


def _feature(outline: Points, holes: tuple[Points, ...], properties: _Properties) -> _Properties:
    rings = [[*ring, ring[0]] for ring in (outline, *holes)]
    geometry = {"type": "Polygon", "coordinates": rings}
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def layout_from_geojson(data: dict[str, Any]) -> Layout:
    if "table" not in data:
        raise TerrainError(
            'It has no table size. Add "table": {"width": 72, "depth": 48}, in inches.'
        )
    collection = _convert(data, _Collection)
    table = _convert(msgspec.structs.asdict(collection.table), Table, "table")
    zones, members = _sorted_out(collection.features, is_ours="editor" in data)
    named = (_piece(key, parts) for key, parts in members.items() if isinstance(key, str))
    unnamed = (_piece("new", parts) for key, parts in members.items() if isinstance(key, int))
    bare = _convert(data.get("editor") or {}, Layout, "editor").but(table=table, zones=zones)
    layout = sound(bare.with_pieces(named).adding(*unnamed))
    if not zones and "editor" not in data:
        default = deploy_or_halves(layout.but(pieces=()), "pitched-battle")
        layout = layout.but(zones=default.zones, deployment=default.deployment)
    if agreed := set(collection.agreed or ()):
        layout = agree(layout, [each for each in registry.check(layout) if each.key in agreed])
    return layout


def _convert(data: object, form: type[T], place: str = "") -> T:
    """Other programs write 4.0 for 4 in a column that has gaps, and some write numbers as text."""
    return convert(data, form, place, strict=False)


def _sorted_out(
    features: list[_Feature], is_ours: bool
) -> tuple[tuple[Zone, ...], dict[str | int, _Members]]:
    """The zones; and each piece's parts, by its id or else by its feature's index."""
    zones: list[Zone] = []
    members: dict[str | int, _Members] = {}
    points = 0
    for index, feature in enumerate(features):
        place, given = f"features[{index}]", feature.given
        role = slug(convert(given.get("role", "terrain"), str, f"{place}.role"))
        if role not in _ROLES:
            raise TerrainError(f"At {place}: {unknown('role', role, _ROLES)}")
        if role == "terrain" and not is_ours:
            # Another program may mean something else by `width`, `colour` or `number`.
            given = {key: value for key, value in given.items() if key in _COMMON}
        for rings in feature.polygons:
            points += sum(map(len, rings))
            check_point_count(points)
            outline, *holes = map(_open_ring, rings)
            check_outline(outline, tuple(holes), f"{place} ({quoted(given.get('name', role))})")
            shape = {"outline": outline, "holes": holes}
            if role == _ZONE:
                player = given.get("player", len(zones) % 2 + 1)
                zones.append(_convert({"player": player, **shape}, Zone, place))
            elif role != _BATTLE_ZONE:
                key = str(given["piece"]) if "piece" in given else index
                members.setdefault(key, []).append((_part(role, given, shape, place), given))
    if len(members) > limits.PIECES:
        raise TerrainError(f"It has more than {limits.PIECES:,} pieces.")
    return tuple(zones), members


def _open_ring(ring: list[list[float]]) -> Points:
    points = as_points([position[:2] for position in ring]) if ring else ()
    return points[:-1] if len(points) > 1 and points[0] == points[-1] else points


def _part(role: str, given: _Properties, shape: _Properties, place: str) -> Part:
    fields = {key: value for key, value in given.items() if key in _OF_PART}
    for key in ("kind", "ground", "sight"):
        if isinstance(fields.get(key), str):
            fields[key] = slug(fields[key])
    name = convert(given.get("part", given.get("name", "")), str, f"{place}.name")
    stated = fields.pop("kind", None) or (role if role != "terrain" else None)
    kind = Kind(stated) if stated in list(Kind) else _likely_kind(name, fields)
    usual = part_of(kinds()[kind]).but(width=0)
    if _EFFECTS & given.keys():  # Whoever gives the effects gives them all.
        usual = usual.but(cover=None)
    if stated != kind:  # A guess may choose the drawing, but must not invent rules.
        usual = usual.but(ground=Ground.OPEN, sight=Sight.CLEAR, cover=None)
        name = name or "Terrain"
    fields = {**msgspec.to_builtins(usual), **fields, **shape, "name": name or usual.name}
    if kind is Kind.CROSSING:
        fields["player"] = given.get("player")
    part = _convert(fields, Part, place)
    if len(set(part.path)) > 1 and not part.width:
        return part.but(width=round(part.shape.area / part.line.length, 2))
    return part


def _likely_kind(name: str, fields: _Properties) -> Kind:
    kind = guess_kind(name)
    # Other pieces may stand on a hill, so a hill fort or a ruin on a hill must not pass for one.
    others = {guess_kind(word) for word in name.split()} - {Kind.HILL, None}
    if kind is Kind.HILL and (others or fields.get("sight") == "solid"):
        kind = min(others, key=str, default=None)
    if kind in NATURAL | BUILT:
        return kind
    by_sight = {"solid": Kind.BUILDING, "obscuring": Kind.RUIN}
    return by_sight.get(str(fields.get("sight")), Kind.ROUGH)


def _piece(piece_id: str, members: _Members) -> Piece:
    members = sorted(members, key=lambda member: member[0].kind is Kind.CROSSING)
    first, given = members[0]
    fields = {key: value for key, value in given.items() if key in _OF_PIECE}
    fields |= {
        "id": piece_id,
        "name": given.get("name", first.name),
        "parts": [part for part, _ in members],
    }
    piece = _convert(fields, Piece, f"piece {quoted(piece_id)}")
    return piece.with_parts(piece.parts)
