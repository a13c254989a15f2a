"""Writes a board as GeoJSON."""

from collections.abc import Iterator

import shapely

from terrain_editor.files.exchange.geojson.plans import (
    armies_on_table,
    describe_models,
    note_features,
)
from terrain_editor.files.exchange.geojson.schema import (
    BATTLE_ZONE,
    EFFECT_KEYS,
    PART_KEYS,
    PIECE_KEYS,
    ROLES,
    ZONE,
    Properties,
)
from terrain_editor.files.stored.photos import remove_photos
from terrain_editor.files.stored.versions import VERSION
from terrain_editor.files.syntax import format_json
from terrain_editor.forms.conversion import Data, stored_defaults, to_stored
from terrain_editor.library.scenery import sort_of
from terrain_editor.model import Kind, Layout, Part, Piece, Points, Progress
from terrain_editor.model.base.geometry import outline_of, polygons_in
from terrain_editor.model.pieces.profile import OPENINGS
from terrain_editor.rules.guides import GuideKind
from terrain_editor.rulesets import registry

_EDITOR_KEYS = (
    "title",
    "unit",
    "players",
    "rules",
    "settings",
    "theme",
    "deployment",
    "divider",
    "symmetry",
    "stock",
    "credit",
    "armies",
)
"""The keys of a layout file that are kept under `editor`."""


def geojson_to_bytes(layout: Layout) -> bytes:
    """Returns a GeoJSON file of a board's terrain and zones, and the models and notes on show."""
    public = layout.but(
        pieces=(), armies=armies_on_table(layout), plans=(), progress=Progress(), stock=None
    )
    stored = stored_defaults(Layout) | remove_photos(to_stored(public))
    editor = {key: stored[key] for key in _EDITOR_KEYS}
    return format_json(
        {
            "type": "FeatureCollection",
            "table": stored["table"],
            **({"game": stored["wargame"]} if layout.game else {}),
            "agreed": [finding.key for finding in registry.check(layout) if finding.agreed],
            "editor": {"version": VERSION, **editor, "game": {"seed": layout.progress.seed}},
            "features": list(_board_features(layout)),
        }
    )


def _board_features(layout: Layout) -> Iterator[Data]:
    """Yields a feature for each part, zone, model and note of a board."""
    for piece in layout.pieces:
        yield from _piece_features(piece)
    for zone in layout.zones:
        yield _polygon_feature(zone.outline, zone.holes, {"role": ZONE, "player": zone.player})
    for guide in registry.list_guides(layout):
        for area in polygons_in(guide.shape) if guide.mark is GuideKind.BATTLE_ZONE else ():
            yield _polygon_feature(outline_of(area), (), {"role": BATTLE_ZONE})
    for outline, properties in describe_models(layout):
        yield _polygon_feature(outline, (), properties)
    yield from note_features(layout)


def _piece_features(piece: Piece) -> Iterator[Data]:
    """Yields a feature for each part of a piece, in the table's coordinates."""
    parts = tuple(map(_wind_part, piece.table_parts))
    stored_piece = to_stored(piece.but(parts=parts))
    defaults = stored_defaults(Part)
    for index, (part, stored) in enumerate(zip(parts, stored_piece["parts"], strict=True)):
        properties = {
            "piece": piece.id,
            "name": part.name if index else piece.name,
            "role": part.kind if part.kind in ROLES else "terrain",
            **{key: defaults[key] for key in EFFECT_KEYS},
            "cover": None,
            **{key: value for key, value in stored.items() if key in PART_KEYS},
            **{key: value for key, value in stored_piece.items() if key in PIECE_KEYS},
        }
        if part.kind is Kind.CROSSING:
            properties["player"] = part.player
        if sort := sort_of(part):
            properties["scenery"] = sort
        if not index and part.name != piece.name:
            properties["part"] = part.name
        yield _polygon_feature(part.outline, part.holes, properties)


def _wind_ring(ring: Points, is_hole: bool = False) -> Points:
    """Returns a ring from the same first point, in the direction that RFC 7946 asks for.

    An outline's signed area is positive, and a hole's is negative.
    """
    return ring if shapely.LinearRing(ring).is_ccw != is_hole else (ring[0], *ring[:0:-1])


def _wind_part(part: Part) -> Part:
    """Returns a part whose doors, windows and ladders stay in place when its outline is rewound.

    They are held as shares of the way round, so they must be reversed with it.
    """
    outline = _wind_ring(part.outline)
    if outline == part.outline or not (profile := part.profile):
        return part
    for sort in OPENINGS:
        profile = profile.with_opening_places(
            sort, (1 - share for share in profile.opening_places(sort))
        )
    return part.but(outline=outline, profile=profile)


def _polygon_feature(outline: Points, holes: tuple[Points, ...], properties: Properties) -> Data:
    """Returns a GeoJSON feature whose rings are closed and wound as the standard asks."""
    rings = [_wind_ring(outline), *(_wind_ring(hole, is_hole=True) for hole in holes)]
    geometry = {"type": "Polygon", "coordinates": [[*ring, ring[0]] for ring in rings]}
    return {"type": "Feature", "properties": properties, "geometry": geometry}
