"""Shapes as GeoJSON, in inches on the table: one polygon feature for each part or zone."""

from collections.abc import Iterator
from typing import Annotated, Any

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

_Position = Annotated[list[Coordinate], Meta(min_length=2, max_length=3)]
_Ring = Annotated[list[_Position], Meta(max_length=limits.OUTLINE_POINTS + 1)]
_Rings = Annotated[list[_Ring], Meta(min_length=1)]
_Properties = dict[str, Any]


class _Polygon(msgspec.Struct, tag="Polygon"):
    coordinates: _Rings


class _MultiPolygon(msgspec.Struct, tag="MultiPolygon"):
    coordinates: list[_Rings]


class _Feature(msgspec.Struct):
    geometry: _Polygon | _MultiPolygon
    properties: _Properties | None = None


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
    collection = convert(data, _Collection)
    table = convert(msgspec.structs.asdict(collection.table), Table, "table")
    zones: list[Zone] = []
    members: dict[str | int, list[tuple[Part, _Properties]]] = {}
    points = 0
    for index, feature in enumerate(collection.features):
        place = f"features[{index}]"
        given = {
            key.lower(): value
            for key, value in (feature.properties or {}).items()
            if value is not None
        }
        role = slug(convert(given.get("role", "terrain"), str, f"{place}.role"))
        if role not in _ROLES:
            raise TerrainError(f"At {place}: {unknown('role', role, _ROLES)}")
        geometry = feature.geometry
        for rings in (
            [geometry.coordinates] if isinstance(geometry, _Polygon) else geometry.coordinates
        ):
            check_point_count(points := points + sum(map(len, rings)))
            outline, *holes = map(_open_ring, rings)
            check_outline(outline, tuple(holes), f"{place} ({quoted(given.get('name', role))})")
            shape = {"outline": outline, "holes": holes}
            if role == _ZONE:
                player = given.get("player", len(zones) % 2 + 1)
                zones.append(convert({"player": player, **shape}, Zone, place))
            elif role != _BATTLE_ZONE:
                key = str(given["piece"]) if "piece" in given else index
                members.setdefault(key, []).append((_part(role, given, shape, place), given))
    if len(members) > limits.PIECES:
        raise TerrainError(f"It has more than {limits.PIECES:,} pieces.")

    layout = convert(data.get("editor") or {}, Layout, "editor").but(
        table=table, zones=tuple(zones)
    )
    layout = layout.with_pieces(
        _piece(key, each) for key, each in members.items() if isinstance(key, str)
    )
    layout = layout.adding(
        *(_piece("new", each) for key, each in members.items() if isinstance(key, int))
    )
    layout = sound(layout)
    if not zones and "editor" not in data:
        default = deploy_or_halves(layout.but(pieces=()), "pitched-battle")
        layout = layout.but(zones=default.zones, deployment=default.deployment)
    agreed = set(collection.agreed or ())
    return (
        agree(layout, [each for each in registry.check(layout) if each.key in agreed])
        if agreed
        else layout
    )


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
    usual = part_of(kinds()[kind]).but(width=0, cover=None)
    if stated != kind:  # A guess may choose the drawing, but must not invent rules.
        usual = usual.but(ground=Ground.OPEN, sight=Sight.CLEAR)
        name = name or "Terrain"
    fields = {**msgspec.to_builtins(usual), **fields, **shape, "name": name or usual.name}
    if kind is Kind.CROSSING:
        fields["player"] = given.get("player")
    part = convert(fields, Part, place)
    if len(set(part.path)) > 1 and not part.width:
        return part.but(width=round(part.shape.area / part.line.length, 2))
    return part


def _likely_kind(name: str, fields: _Properties) -> Kind:
    if (kind := guess_kind(name)) in NATURAL | BUILT:
        return kind
    by_sight = {"solid": Kind.BUILDING, "obscuring": Kind.RUIN}
    return by_sight.get(str(fields.get("sight")), Kind.ROUGH)


def _piece(piece_id: str, members: list[tuple[Part, _Properties]]) -> Piece:
    members = sorted(members, key=lambda member: member[0].kind is Kind.CROSSING)
    first, given = members[0]
    fields = {key: value for key, value in given.items() if key in _OF_PIECE}
    fields |= {
        "id": piece_id,
        "name": given.get("name", first.name),
        "parts": [part for part, _ in members],
    }
    piece = convert(fields, Piece, f"piece {quoted(piece_id)}")
    return piece.with_parts(piece.parts)
