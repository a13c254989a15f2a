"""Reads a board from GeoJSON, whether we or another program wrote it.

Other programs write 4.0 for 4 in a column that has gaps, and some write numbers as text, so values
are not converted strictly.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import msgspec

from terrain_editor.editing.plans import with_notes
from terrain_editor.files.exchange.geojson.defaults import (
    fill_in_effects,
    remarks_on_classes,
    with_radius,
)
from terrain_editor.files.exchange.geojson.parts import attach_to_area, read_part
from terrain_editor.files.exchange.geojson.plans import read_model, read_note, with_models
from terrain_editor.files.exchange.geojson.schema import (
    BATTLE_ZONE,
    EFFECT_KEYS,
    MODEL,
    PIECE_KEYS,
    ROLES,
    ZONE,
    GeoCollection,
    GeoFeature,
    GeoLine,
    GeoPoint,
    Properties,
)
from terrain_editor.files.stored.layout_file import layout_from_document, layout_to_bytes
from terrain_editor.files.stored.migrations import LAYOUT_MIGRATIONS
from terrain_editor.files.stored.soundness import check_outline, check_point_count, validate_layout
from terrain_editor.files.stored.versions import VERSION, upgrade
from terrain_editor.forms.conversion import Data, from_stored
from terrain_editor.forms.faults import BadValueError, convert
from terrain_editor.library.games import game_of
from terrain_editor.library.missions.deployment import deploy_or_edges
from terrain_editor.model import (
    Game,
    Kind,
    Layout,
    Model,
    Note,
    Part,
    Piece,
    Points,
    Table,
    TerrainError,
    Text,
    Zone,
)
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import count_text, slug
from terrain_editor.model.base.errors import quote_input, unknown_name_error
from terrain_editor.model.base.geometry import as_points
from terrain_editor.rules.checks.findings import agree
from terrain_editor.rulesets import registry

_COMMON_KEYS = {
    *EFFECT_KEYS,
    *("piece", "name", "part", "role", "kind", "player", "turn", "roll", "item", "path"),
    *("scenery", "category", "class", "elevation", "floor", "area", "objective"),
}
"""What is read of another program's terrain. It may mean something else by `width` or `colour`."""
_BLANK_PART = {"name": "", "kind": "rough", "outline": ()}
"""Stands in for a part that has been read, while its piece's own properties are."""
_Members = list[tuple[Part, Properties]]
"""The parts of one piece, each with the properties of its feature."""


@dataclass
class _Polygons:
    """A file's polygons, sorted by what they are."""

    zones: list[Zone] = field(default_factory=list)
    models: list[Model] = field(default_factory=list)
    pieces: dict[str | int, _Members] = field(default_factory=dict)
    """By the piece's id; or, where it has none, by its feature's index."""


def layout_from_geojson(data: Data, game: str | Game = "") -> Layout:
    """Returns the board in a parsed GeoJSON file, or raises with its fault.

    `game`, or else the file's own, fills in what the parts leave unsaid.
    """
    if "table" not in data:
        raise TerrainError(
            'It has no table size. Add "table": {"width": 72, "depth": 48}, in inches.'
        )
    collection = convert(data, GeoCollection, strict=False)
    table = from_stored(msgspec.structs.asdict(collection.table), Table, "table")
    bare = _read_bare_board(data, game).but(table=table)
    found = _read_polygons(collection.features, bare, is_ours="editor" in data)
    keyed = found.pieces.items()
    named = (_assemble_piece(key, members) for key, members in keyed if isinstance(key, str))
    unnamed = (_assemble_piece("new", members) for key, members in keyed if isinstance(key, int))
    layout = validate_layout(
        bare.but(zones=tuple(found.zones)).with_pieces(named).with_added_pieces(*unnamed)
    )
    layout = with_models(layout, found.models)
    layout = with_notes(layout, list(_read_notes(collection.features)), False)
    if not found.zones and "editor" not in data:
        layout = _with_usual_zones(layout)
    if keys := set(collection.agreed or ()):
        waivers = [waiver.finding for waiver in registry.rulebook(layout).waivers]
        findings = (*registry.check(layout), *waivers)
        layout = agree(layout, [finding for finding in findings if finding.key in keys])
    return _save_and_reopen(layout)


def list_remarks(data: Data, layout: Layout) -> tuple[str, ...]:
    """Returns notes on what was skipped or not understood in reading `layout` from `data`."""
    features = convert(data, GeoCollection, strict=False).features
    count = sum(not feature.polygons and not feature.note_role for feature in features)
    skipped = [f"Skipped {count_text(count, 'feature')} with no outline."] if count else []
    outlined = (feature.stated_properties for feature in features if feature.polygons)
    foreign = (
        given for given in outlined if not ("editor" in data and _has_all_our_properties(given))
    )
    return (*skipped, *remarks_on_classes(foreign, game_of(layout)))


def _read_bare_board(data: Data, game: str | Game) -> Layout:
    """Returns a board with the title, rules, settings and game of a file, or with `game` instead.

    A file's game is a built-in one's name or all of a user's own, and never a path to another file.
    """
    editor = convert(data.get("editor") or {}, Data, "editor")
    if stated := data.get("game"):
        editor["wargame"] = slug(stated) if isinstance(stated, str) else stated
    unstated = 2 if "editor" in data else VERSION  # We wrote no version before 3.
    editor = upgrade({"version": unstated, **editor}, LAYOUT_MIGRATIONS)
    if stated and not game:
        game = from_stored(editor["wargame"], Text | Game, "game", strict=False)  # type: ignore[arg-type]
    if game:
        editor.pop("wargame", None)
    bare = from_stored(editor, Layout, "editor", strict=False)
    return bare.but(game=game or bare.game, plans=(), showing=(0, 0), notes=())


def _with_usual_zones(layout: Layout) -> Layout:
    """Returns a board with its game's usual deployment map, or else its rule set's."""
    usual = (*game_of(layout).deployments, registry.usual_rules(layout).deployment)[0]
    deployed = deploy_or_edges(layout.but(pieces=()), usual)
    return layout.but(
        zones=deployed.zones, divider=deployed.divider, deployment=deployed.deployment
    )


def _read_notes(features: list[GeoFeature]) -> Iterator[Note]:
    """Yields the notes and arrows among a file's points and lines."""
    for index, feature in enumerate(features):
        if isinstance(feature.geometry, GeoPoint | GeoLine) and (role := feature.note_role):
            given, coordinates = feature.lower_case_properties, feature.geometry.coordinates
            yield read_note(role, given, coordinates, f"features[{index}]")


def _save_and_reopen(layout: Layout) -> Layout:
    """Returns a board as it would come back from its file, or raises if it would not.

    What was worked out in reading it, such as a piece's own frame, must be within the limits too.
    """
    try:
        return layout_from_document(msgspec.json.decode(layout_to_bytes(layout)))
    except TerrainError as error:
        raise TerrainError(f"It is more than a layout can hold. {error}") from None


def _read_polygons(features: list[GeoFeature], bare: Layout, is_ours: bool) -> _Polygons:
    """Reads each polygon as a zone, a model or a part. `is_ours` is true of a file that we wrote."""
    found, point_count = _Polygons(), 0
    for index, feature in enumerate(features):
        if not feature.polygons:
            continue
        place, given = f"features[{index}]", feature.stated_properties
        role = slug(convert(given.get("role", "terrain"), str, place, "role"))
        if role not in ROLES:
            raise BadValueError((place,), str(unknown_name_error("role", role, ROLES)))
        is_objective = slug(str(given.get("kind"))) == Kind.OBJECTIVE
        if role == "terrain" and not is_ours and not is_objective:
            given = {key: value for key, value in given.items() if key in _COMMON_KEYS}
        for rings in feature.polygons:
            point_count += sum(map(len, rings))
            check_point_count(point_count)
            outline, *holes = map(_open_ring, rings)
            check_outline(
                outline, tuple(holes), f"{place} ({quote_input(given.get('name', role))})"
            )
            shape = {"outline": outline, "holes": holes}
            if role == ZONE:
                zone = {"player": given.get("player", len(found.zones) % 2 + 1), **shape}
                found.zones.append(from_stored(zone, Zone, place, strict=False))
            elif role == MODEL:
                found.models.append(read_model(given, outline, bare, place))
            elif role != BATTLE_ZONE:
                key = str(given["piece"]) if "piece" in given else index
                members = found.pieces.setdefault(key, [])
                part = read_part(role, given, shape, place)
                if not (is_ours and _has_all_our_properties(given)):
                    part = attach_to_area(part, [earlier for earlier, _ in members])
                    part = fill_in_effects(part, given, bare)
                    given = with_radius(given, part.kind, bare)
                members.append((part, given))
    if len(found.pieces) > limits.PIECES:
        raise TerrainError(f"It has more than {limits.PIECES:,} pieces.")
    return found


def _has_all_our_properties(given: Properties) -> bool:
    """Returns whether a feature says all that ours do. One that was added to our file says less."""
    return given.keys() >= {"piece", "ground", "sight", "height"}


def _open_ring(ring: list[list[float]]) -> Points:
    """Returns a ring's x and y, without the last point if that only repeats the first."""
    points = as_points([position[:2] for position in ring]) if ring else ()
    return points[:-1] if len(points) > 1 and points[0] == points[-1] else points


def _assemble_piece(piece_id: str, members: _Members) -> Piece:
    """Returns a piece of these parts, crossings last, with the properties of the first."""
    members = sorted(members, key=lambda member: member[0].kind is Kind.CROSSING)
    first, given = members[0]
    stored = {key: value for key, value in given.items() if key in PIECE_KEYS}
    stored |= {
        "id": piece_id,
        "name": given.get("name", first.name),
        "parts": [_BLANK_PART] * len(members),
    }
    piece = from_stored(stored, Piece, f"piece {quote_input(piece_id)}", strict=False)
    return piece.with_parts([part for part, _ in members])
