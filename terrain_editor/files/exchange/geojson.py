"""Shapes as GeoJSON, in inches on the table: one polygon feature for each part or zone."""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
import shapely
from msgspec import Meta

from terrain_editor.editing.plans import with_notes
from terrain_editor.files.exchange.geojson_defaults import (
    filled_in,
    remarks_on_classes,
    with_radius,
)
from terrain_editor.files.exchange.geojson_parts import (
    EFFECTS,
    OF_PART,
    Properties,
    leniently,
    on_its_area,
    part_from,
)
from terrain_editor.files.exchange.geojson_plans import (
    fielded_armies,
    model_features,
    model_from,
    note_features,
    note_from,
    with_models,
)
from terrain_editor.files.stored.forms import LAYOUT, PIECE
from terrain_editor.files.stored.layout_file import (
    layout_data,
    layout_from_document,
    layout_to_bytes,
    unchecked_layout,
)
from terrain_editor.files.stored.photos import without_photos
from terrain_editor.files.stored.soundness import check_outline, check_point_count, sound
from terrain_editor.files.stored.versions import LAYOUT_STEPS, VERSION, current
from terrain_editor.files.text import convert, write_json
from terrain_editor.library.deployment import deploy_or_halves
from terrain_editor.library.games import game_of
from terrain_editor.library.scenery import sort_of
from terrain_editor.model import (
    Coordinate,
    Game,
    Kind,
    Layout,
    Model,
    Note,
    Part,
    Piece,
    Points,
    Progress,
    Table,
    TerrainError,
    Zone,
)
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import counted, slug
from terrain_editor.model.base.errors import quoted, unknown
from terrain_editor.model.base.geometry import as_points, outline_of, polygons_in
from terrain_editor.model.profile import OPENINGS
from terrain_editor.model.terrain import BUILT, NATURAL
from terrain_editor.rules.checks.findings import agree
from terrain_editor.rules.guides import Mark
from terrain_editor.rulesets import registry

_ZONE, _BATTLE_ZONE, _MODEL = "deployment-zone", "battle-zone", "model"
_ROLES = [
    "terrain",
    *(kind for kind in Kind if kind not in NATURAL | BUILT),
    _BATTLE_ZONE,
    _ZONE,
    _MODEL,
]
_NOT_KEPT = (
    "table",
    "zones",
    "agreements",
    "pieces",
    "underlay",
    "mat",
    "notes",
    "plans",
    "showing",
)
_OF_PIECE = set(Piece.__struct_fields__) - {"id", "name", "x", "y", "angle", "parts"}

_COMMON = EFFECTS | {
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
    "scenery",
    "category",
    "class",
    "elevation",
    "floor",
    "area",
    "objective",
}

_Position = Annotated[list[Coordinate], Meta(min_length=2, max_length=3)]
_Ring = Annotated[list[_Position], Meta(max_length=limits.OUTLINE_POINTS + 1)]
_Rings = Annotated[list[_Ring], Meta(min_length=1)]
_Members = list[tuple[Part, Properties]]


class _Polygon(msgspec.Struct, tag="Polygon"):
    coordinates: _Rings


class _MultiPolygon(msgspec.Struct, tag="MultiPolygon"):
    coordinates: list[_Rings]


class _Point(msgspec.Struct, tag="Point"):
    coordinates: Any = None


class _MultiPoint(msgspec.Struct, tag="MultiPoint"): ...


class _Line(msgspec.Struct, tag="LineString"):
    coordinates: Any = None


class _MultiLine(msgspec.Struct, tag="MultiLineString"): ...


class _Feature(msgspec.Struct):
    geometry: _Polygon | _MultiPolygon | _Point | _MultiPoint | _Line | _MultiLine | None
    properties: Properties | None = None

    @property
    def given(self) -> Properties:
        properties = (self.properties or {}).items()
        given = {
            key.lower(): value for key, value in properties if value is not None or key == "cover"
        }
        if "player" in given:  # `leniently` is lenient with numbers, but not with choices.
            given["player"] = leniently(given["player"], int, "player")
        return given

    @property
    def polygons(self) -> list[_Rings]:
        if isinstance(self.geometry, _Polygon):
            return [self.geometry.coordinates]
        return self.geometry.coordinates if isinstance(self.geometry, _MultiPolygon) else []


class _Size(msgspec.Struct):
    width: float
    depth: float


class _Collection(msgspec.Struct):
    table: _Size
    features: Annotated[list[_Feature], Meta(max_length=10 * limits.PIECES)]
    agreed: list[str] | None = None


def geojson_to_bytes(layout: Layout) -> bytes:
    features = [each for piece in layout.pieces for each in _features(piece)]
    shown = layout.but(
        pieces=(), armies=fielded_armies(layout), plans=(), progress=Progress(), stock=None
    )
    bare = without_photos(layout_data(shown))
    usual = {key: value for key, value in LAYOUT.defaults.items() if key not in _NOT_KEPT}
    for zone in layout.zones:
        features.append(_feature(zone.outline, zone.holes, {"role": _ZONE, "player": zone.player}))
    for guide in registry.guides(layout):
        for area in polygons_in(guide.shape) if guide.mark is Mark.BATTLE_ZONE else ():
            features.append(_feature(outline_of(area), (), {"role": _BATTLE_ZONE}))
    features += [_feature(outline, (), facts) for outline, facts in model_features(layout)]
    features += note_features(layout)
    del usual["wargame"]
    return write_json(
        {
            "type": "FeatureCollection",
            "table": layout.table,
            **({"game": bare["wargame"]} if layout.game else {}),
            "agreed": [finding.key for finding in registry.check(layout) if finding.agreed],
            "editor": {
                "version": VERSION,
                **{key: bare.get(key, value) for key, value in usual.items()},
                "game": {"seed": layout.progress.seed},
            },
            "features": features,
        }
    )


def _features(piece: Piece) -> Iterator[Properties]:
    parts = tuple(map(_wound_part, piece.table_parts))
    stored = PIECE.trimmed(msgspec.to_builtins(piece.but(parts=parts)))
    of_piece = {key: value for key, value in stored.items() if key in _OF_PIECE}
    for index, part in enumerate(parts):
        properties = {
            "piece": piece.id,
            "name": part.name if index else piece.name,
            "role": part.kind if part.kind in _ROLES else "terrain",
            **{key: getattr(part, key) for key in ("ground", "sight", "depth", "height")},
            "cover": part.cover or None,
            **{key: value for key, value in stored["parts"][index].items() if key in OF_PART},
            **of_piece,
        }
        if part.kind is Kind.CROSSING:
            properties["player"] = part.player
        if sort := sort_of(part):
            properties["scenery"] = sort
        if not index and part.name != piece.name:
            properties["part"] = part.name
        yield _feature(part.outline, part.holes, properties)


def _wound(ring: Points, is_hole: bool = False) -> Points:
    """From the same first point, as RFC 7946 asks: an outline's signed area is positive."""
    return ring if shapely.LinearRing(ring).is_ccw != is_hole else (ring[0], *ring[:0:-1])


def _wound_part(part: Part) -> Part:
    """Doors, windows and ladders are shares of the way round, so they turn with the outline."""
    outline = _wound(part.outline)
    if outline == part.outline or not (profile := part.profile):
        return part
    for sort in OPENINGS:
        profile = profile.with_places(sort, (1 - share for share in profile.places(sort)))
    return part.but(outline=outline, profile=profile)


def _feature(outline: Points, holes: tuple[Points, ...], properties: Properties) -> Properties:
    rings = [_wound(outline), *(_wound(hole, is_hole=True) for hole in holes)]
    geometry = {"type": "Polygon", "coordinates": [[*ring, ring[0]] for ring in rings]}
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def layout_from_geojson(data: dict[str, Any], game: str | Game = "") -> Layout:
    """`game`, or else the file's own, fills in what the parts leave unsaid."""
    if "table" not in data:
        raise TerrainError(
            'It has no table size. Add "table": {"width": 72, "depth": 48}, in inches.'
        )
    collection = leniently(data, _Collection)
    table = leniently(msgspec.structs.asdict(collection.table), Table, "table")
    editor = _editor_fields(data)
    bare = unchecked_layout(editor, "editor", strict=False).but(table=table)
    bare = bare.but(game=game or bare.game)
    bare = bare.but(plans=(), showing=(0, 0), notes=())
    zones, members, models = _sorted_out(collection.features, bare, has_editor="editor" in data)
    named = (_piece(key, parts) for key, parts in members.items() if isinstance(key, str))
    unnamed = (_piece("new", parts) for key, parts in members.items() if isinstance(key, int))
    layout = sound(bare.but(zones=zones).with_pieces(named).adding(*unnamed))
    layout = with_notes(with_models(layout, models), list(_notes(collection.features)), False)
    if not zones and "editor" not in data:
        usual = (*game_of(layout).deployments, "pitched-battle")[0]
        default = deploy_or_halves(layout.but(pieces=()), usual)
        layout = layout.but(
            zones=default.zones, divider=default.divider, deployment=default.deployment
        )
    if agreed := set(collection.agreed or ()):
        layout = agree(layout, [each for each in registry.check(layout) if each.key in agreed])
    return _as_saved(layout)


def _notes(features: list[_Feature]) -> Iterator[Note]:
    for index, each in enumerate(features):
        if isinstance(each.geometry, _Point | _Line) and (role := _role_of_line(each)):
            given = {key.lower(): value for key, value in (each.properties or {}).items()}
            yield note_from(role, given, each.geometry.coordinates, f"features[{index}]")


def _role_of_line(feature: _Feature) -> str:
    """Of a point or a line, if it is one that we read."""
    roles = (value for key, value in (feature.properties or {}).items() if key.lower() == "role")
    wanted = {_Point: "note", _Line: "arrow"}.get(type(feature.geometry), "")  # type: ignore[arg-type]
    return wanted if slug(str(next(roles, ""))) == wanted else ""


def remarks_on(data: dict[str, Any], layout: Layout) -> tuple[str, ...]:
    """What its reader should be told was left out of `layout`, or not understood."""
    features = leniently(data, _Collection).features
    count = sum(not each.polygons and not _role_of_line(each) for each in features)
    skipped = [f"Skipped {counted(count, 'feature')} with no outline."] if count else []
    outlined = (feature.given for feature in features if feature.polygons)
    theirs = (given for given in outlined if not ("editor" in data and _is_as_we_write(given)))
    return (*skipped, *remarks_on_classes(theirs, game_of(layout)))


def _editor_fields(data: dict[str, Any]) -> dict[str, Any]:
    """Returns what a file says of its board beyond the shapes, as a layout file of today would.

    Its game is a built-in one's name or all of a user's own, and never a path to another file.
    """
    editor = convert(data.get("editor") or {}, dict[str, Any], "editor")
    if game := data.get("game"):
        editor["wargame"] = slug(game) if isinstance(game, str) else game
    unstated = 2 if "editor" in data else VERSION  # We wrote no version before 3.
    return current({"version": unstated, **editor}, LAYOUT_STEPS)


def _as_saved(layout: Layout) -> Layout:
    """What was worked out here, such as a piece's own frame, must be within a file's limits too."""
    try:
        return layout_from_document(msgspec.json.decode(layout_to_bytes(layout)))
    except TerrainError as error:
        raise TerrainError(f"It is more than a layout can hold. {error}") from None


def _sorted_out(
    features: list[_Feature], bare: Layout, has_editor: bool
) -> tuple[tuple[Zone, ...], dict[str | int, _Members], list[Model]]:
    """The zones; each piece's parts, by its id or else by its feature's index; and the models."""
    models: list[Model] = []
    zones: list[Zone] = []
    members: dict[str | int, _Members] = {}
    points = 0
    for index, feature in enumerate(features):
        if not feature.polygons:
            continue
        place, given = f"features[{index}]", feature.given
        role = slug(convert(given.get("role", "terrain"), str, f"{place}.role"))
        if role not in _ROLES:
            raise TerrainError(f"At {place}: {unknown('role', role, _ROLES)}")
        is_objective = slug(str(given.get("kind"))) == Kind.OBJECTIVE
        if role == "terrain" and not has_editor and not is_objective:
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
                zones.append(leniently({"player": player, **shape}, Zone, place))
            elif role == _MODEL:
                models.append(model_from(given, outline, bare, place))
            elif role != _BATTLE_ZONE:
                key = str(given["piece"]) if "piece" in given else index
                parts = members.setdefault(key, [])
                part = part_from(role, given, shape, place)
                if not (has_editor and _is_as_we_write(given)):
                    part = filled_in(on_its_area(part, [each for each, _ in parts]), given, bare)
                    given = with_radius(given, part.kind, bare)
                parts.append((part, given))
    if len(members) > limits.PIECES:
        raise TerrainError(f"It has more than {limits.PIECES:,} pieces.")
    return tuple(zones), members, models


def _is_as_we_write(given: Properties) -> bool:
    """Others may have added features to a file of ours. Those say less than we do."""
    return given.keys() >= {"piece", "ground", "sight", "height"}


def _open_ring(ring: list[list[float]]) -> Points:
    points = as_points([position[:2] for position in ring]) if ring else ()
    return points[:-1] if len(points) > 1 and points[0] == points[-1] else points


def _piece(piece_id: str, members: _Members) -> Piece:
    members = sorted(members, key=lambda member: member[0].kind is Kind.CROSSING)
    first, given = members[0]
    fields = {key: value for key, value in given.items() if key in _OF_PIECE}
    fields |= {
        "id": piece_id,
        "name": given.get("name", first.name),
        "parts": [part for part, _ in members],
    }
    piece = leniently(fields, Piece, f"piece {quoted(piece_id)}")
    return piece.with_parts(piece.parts)
