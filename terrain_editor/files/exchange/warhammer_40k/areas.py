"""Makes pieces of the terrain areas in a published layout, with the features on them."""

import shapely

from terrain_editor.editing.courses import wall_along
from terrain_editor.files.exchange.warhammer_40k.dataset import DataRecord, read_points
from terrain_editor.library.games import as_category
from terrain_editor.library.pieces.parts.details import wall_for
from terrain_editor.library.pieces.parts.features import as_feature
from terrain_editor.library.pieces.varieties import part_of, plain_varieties
from terrain_editor.model import Edge, Game, Ground, Kind, Part, Piece, Point
from terrain_editor.model.base.geometry import polygons_in
from terrain_editor.model.pieces.piece import Role, assemble_piece

_EDGES = {"top": Edge.NORTH, "bottom": Edge.SOUTH, "left": Edge.WEST, "right": Edge.EAST}
_OUTLINES = {  # With the sizes that the publisher gives. The scans have rubble beyond them.
    "BigRect": ("Large area", (11.5, 7.0)),
    "SmallRect": ("Small area", (6.0, 4.0)),
    "Triangle": ("Wedge", (11.5, 8.0)),
    "LongLine": ("Long strip", (10.0, 2.5)),
    "ShortLine": ("Short strip", (6.0, 2.0)),
}
_VARIANTS = ("flip", "mirror", "updown")
_STRAY = "The data puts the {} off this area. Check the official picture."
_ROLES: dict[str, Role] = {"home": "home", "center": "centre"}
# For features with no height in the data: those of the package's older templates.
_HEIGHTS = {"Generator": 3, "Tower": 3, "Pipes": 2}
_USUAL_HEIGHTS = {"dense": 5, "light": 2}


def _with_valid_shape(part: Part, shape: shapely.Polygon) -> Part:
    """Returns a part with this shape, or with its first polygon if it has to be repaired."""
    return part.with_shape(polygons_in(shapely.make_valid(shape))[0])


def read_area(
    placed: DataRecord, source: DataRecord, resolved: list[DataRecord], game: Game
) -> Piece:
    """Returns one terrain area and its features as a piece.

    `placed` is the area's record in the layout `source`, and `resolved` has every shape on the
    table.
    """
    children = {
        child["id"]: child
        for child in source["pieces"]
        if child.get("parent_area_id") == placed["id"]
    }
    [own] = (shape for shape in resolved if shape["id"] == placed["id"])
    features = [
        part
        for shape in resolved
        if shape["id"] in children or shape["id"].startswith(f"{placed['id']}--")
        for part in _read_feature(shape, children.get(shape["id"], {}), game)
    ]
    outline = read_points(own["vertices"])
    name, nominal = _readable_name(own["name"] or "Terrain area")
    if own["piece_type"] == "feature":  # It stands alone, as an arena's wall does.
        base = _feature_template(own, placed, game).but(
            name="Wall", kind=Kind.OBSTACLE, attached=False
        )
        base = base.but(ground=Ground.IMPASSABLE)
    else:
        base = as_category(part_of(plain_varieties()[Kind.RUIN]), game, "area")
        base = base.but(name="Terrain area")
    stones = [stone for stone in placed.get("keystones", ()) if stone["ref"]["kind"] == "vertex"]
    base = _with_valid_shape(base, shapely.Polygon(outline)).but(
        keystones=tuple(
            (outline[stone["ref"]["index"]], _EDGES[stone["edge"]]) for stone in stones
        ),
        nominal=nominal,
        look="footprint" if nominal else "",
        area=placed.get("link_group", ""),
        objective=objective_role(placed),
    )
    return assemble_piece(name, [base, *features], notes=_warn_of_stray_features(base, features))


def _warn_of_stray_features(area: Part, features: list[Part]) -> str:
    """Returns a warning for each feature that the data puts off its area, or ""."""
    return " ".join(
        _STRAY.format(feature.name.lower())
        for feature in features
        if area.shape.distance(feature.shape.convex_hull.centroid) > 0.5
    )


def list_stray_features(piece: Piece) -> list[str]:
    """Returns, in lower case, the features that a piece's notes say the data puts off it."""
    names = dict.fromkeys(part.name.lower() for part in piece.parts) if piece.notes else ()
    return [name for name in names if _STRAY.format(name) in piece.notes]


def with_warnings_for_players(piece: Piece) -> Piece:
    """Returns a piece whose notes on stray features say only what a player who builds it needs."""
    for name in list_stray_features(piece):
        brief = f"its {name} may be drawn out of place."
        piece = piece.but(notes=piece.notes.replace(_STRAY.format(name), brief))
    return piece


def objective_role(placed: DataRecord) -> Role:
    """Returns what sort of objective an area is, or "" if it is none."""
    is_objective = placed.get("is_objective") or "objective_role" in placed
    return _ROLES.get(placed.get("objective_role", ""), "expansion") if is_objective else ""


def _readable_name(name: str) -> tuple[str, Point | None]:
    """Returns a template's name in plain words, and the sides that its publisher gives.

    `BigRect EF GH mirror` is `Large area (EF, GH)`. The letters are on the real ruins.
    """
    outline, *words = name.replace("LineTower", "Line Tower").split()
    if outline not in _OUTLINES:
        return name, None
    called, nominal = _OUTLINES[outline]
    kept = [word for word in words if not word.isdigit() and word.lower() not in _VARIANTS]
    features = ", ".join(word if word.isupper() else word.lower() for word in kept)
    return f"{called} ({features})" if features else called, nominal


def _feature_template(feature: DataRecord, placed: DataRecord, game: Game) -> Part:
    """Returns a part with the name, class and height of one feature, but not yet its shape."""
    name = (feature["name"] or "Wall").removeprefix("Battlemaster ").removesuffix(" flip")
    if len(name) == 2:
        name = f"Ruin {name.replace('CO', 'CD')}"  # One copy of CD's template is misspelt.
    elif name.endswith(" Walls"):
        name = "Ruin walls"
    else:
        name = name.replace("Barrier", "barrier").replace("Part", "part")
    key = "light" if feature.get("terrain_category") == "light" else "dense"
    height = placed.get("height_inches") or _HEIGHTS.get(name, _USUAL_HEIGHTS[key])
    wall = wall_for(part_of(plain_varieties()[Kind.RUIN])).but(name=name, height=height)
    return as_feature(wall, game, key)


def _read_feature(feature: DataRecord, placed: DataRecord, game: Game) -> list[Part]:
    """Returns a feature's parts: one for each wall, or its outline as a block if it lists none.

    Walls that close, as a generator's do, are filled in.
    """
    wall = _feature_template(feature, placed, game)
    bands = [
        wall_along(wall.but(width=record.get("thickness", 0.5)), read_points(record["points"]))
        for record in feature.get("walls", ())
    ]
    blocks = [band.but(holes=()) for band in bands]
    return blocks or [_with_valid_shape(wall, shapely.Polygon(read_points(feature["vertices"])))]
