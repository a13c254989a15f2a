"""The published Warhammer 40,000 layouts, read through the `wh40kdc` package's own resolver."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import shapely

from terrain_editor.editing.courses import wall_along
from terrain_editor.library.deployment import (
    deploy,
    deployment_maps,
    objective,
    side_of,
    zones_from,
)
from terrain_editor.library.games import as_category, builtin_game
from terrain_editor.library.pieces.details import wall_for
from terrain_editor.library.pieces.features import as_feature
from terrain_editor.library.pieces.varieties import kinds, part_of
from terrain_editor.model import (
    Edge,
    Ground,
    Kind,
    Layout,
    Part,
    Piece,
    Point,
    Points,
    Table,
    TerrainError,
    Zone,
)
from terrain_editor.model.base.english import slug
from terrain_editor.model.base.errors import quoted
from terrain_editor.model.base.geometry import (
    Shape,
    as_points,
    outline_of,
    polygons_in,
    posed,
)
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.model.piece import Role, assemble

PREFIX = "40kdc:"
CREDIT, LINK = "Powered by 40kdc-data", "https://40kdc.alpacasoft.dev"
_EDGES = {"top": Edge.NORTH, "bottom": Edge.SOUTH, "left": Edge.WEST, "right": Edge.EAST}
GAME = "40k-11"
_OUTLINES = {  # With the sizes that the publisher gives. The scans have rubble beyond them.
    "BigRect": ("Large area", (11.5, 7.0)),
    "SmallRect": ("Small area", (6.0, 4.0)),
    "Triangle": ("Wedge", (11.5, 8.0)),
    "LongLine": ("Long strip", (10.0, 2.5)),
    "ShortLine": ("Short strip", (6.0, 2.0)),
}
_VARIANTS = ("flip", "mirror", "updown")
_ROLES: dict[str, Role] = {"home": "home", "center": "centre"}
# For features with no height in the data: those of the package's older templates.
_HEIGHTS = {"Generator": 3, "Tower": 3, "Pipes": 2}
_USUAL_HEIGHTS = {"dense": 5, "light": 2}
_Record = dict[str, Any]


@dataclass(frozen=True)
class Published:
    """What the list of published layouts says of one, without its terrain."""

    id: str
    name: str
    dispositions: tuple[str, ...]
    """The two players' dispositions, in either order.

    It has none if it is for another way to play.
    """
    letter: str
    deployment: str


@cache
def dataset() -> Any:
    """Returns all of the package's data, which is loaded on first use."""
    from wh40kdc import Dataset  # Slow to load.

    return Dataset.embedded()


def data_version() -> str:
    """Returns the package's name and version, for the credit."""
    from wh40kdc import __version__

    return f"wh40kdc {__version__}"


def published_layouts() -> list[Published]:
    """Returns an entry for every published layout."""
    return [_describe_layout(source) for source in dataset().terrain_layouts.all]


def lettered(letters: str) -> list[Published]:
    """Returns the layouts that have one of these letters and a pair of dispositions, by name."""
    found = (entry for entry in published_layouts() if entry.dispositions and entry.letter)
    return sorted(
        (entry for entry in found if entry.letter in letters), key=lambda entry: entry.name
    )


def _describe_layout(source: _Record) -> Published:
    """Returns the entry for one of the package's layouts."""
    data, name = dataset(), source.get("name") or source["id"]
    matchup = data.mission_matchups.get(source.get("mission_matchup_id") or "")
    sides = ("disposition", "opponent_disposition") if matchup else ()
    dispositions = tuple(data.force_dispositions.get(matchup[side])["name"] for side in sides)
    letter = chr(ord("A") + source["variant"] - 1) if source.get("variant") else ""
    if dispositions and letter:
        name = f"{' vs '.join(dispositions)}, layout {letter}"
    deployment = _deployment_pattern(source).get("name", "No deployment map")
    return Published(source["id"], name, dispositions, letter, deployment)


def _deployment_pattern(source: _Record) -> _Record:
    """Returns the package's deployment map for a layout, which is empty if it has none."""
    return dataset().deployment_patterns.get(source.get("deployment_pattern_id") or "") or {}


@cache
def published_layout(layout_id: str) -> Layout:
    """Returns the board with this id, under its game but no rule set: its designers chose the gaps."""
    source = dataset().terrain_layouts.get(layout_id.strip().lower())
    if not source:
        raise TerrainError(
            f"There is no published layout called {quoted(layout_id)}. See: list layouts."
        )
    try:
        return _read_layout(source)
    except (LookupError, TypeError, ValueError) as error:
        raise TerrainError(
            f"The published layout {quoted(layout_id)} is faulty in the wh40kdc package: {error}"
        ) from error


def is_altered(layout: Layout) -> bool:
    """Returns whether a board has a published layout's title, but terrain in other places."""
    if not layout.credit.startswith(CREDIT) or layout.stock is not None:
        return False  # A club's pieces stand in for the publisher's, and differ a little.
    named = (
        published_layout(entry.id) for entry in published_layouts() if entry.name == layout.title
    )
    return any(_terrain_outlines(original) != _terrain_outlines(layout) for original in named)


def _terrain_outlines(layout: Layout) -> set[Points]:
    """Returns the outline on the table of every part of a board's terrain."""
    return {part.outline for piece in layout.terrain for part in piece.table_parts}


def _read_layout(source: _Record) -> Layout:
    """Returns one of the package's layouts as a board, with its objectives and zones."""
    # A piece need not have an id, but that is how its resolved shapes are found.
    pieces = [{"id": f"#{index}", **piece} for index, piece in enumerate(source.get("pieces", ()))]
    source = source | {"pieces": pieces}
    size = source.get("board", {"width": 60, "height": 44})
    layout = Layout(
        title=_describe_layout(source).name,
        table=Table(size["width"], size["height"]),
        game=GAME,
        theme="ruined-city",
        credit=f"{CREDIT}, {LINK} ({data_version()}; heights are estimates)",
    )
    resolved = dataset().resolve_terrain(source)
    areas = (piece for piece in source["pieces"] if not piece.get("parent_area_id"))
    terrain = (
        _read_piece(piece, source, resolved) for piece in areas if piece.get("terrain", True)
    )
    layout = layout.adding(*terrain, *_objective_markers(source))
    if pattern := _deployment_pattern(source):
        layout = layout.but(zones=_read_zones(pattern, layout.table))
        layout = layout.but(edges="long" if side_of(layout, 1).axis else "short")
        if (named := slug(pattern["name"])) in deployment_maps():
            # The package draws a step in two dividers that are straight in the official pictures.
            layout = layout.but(deployment=named, divider=deploy(layout, named).divider)
    return layout


def _read_points(vertices: list[_Record]) -> Points:
    """Returns the package's vertices as points."""
    return as_points([(vertex["x"], vertex["y"]) for vertex in vertices])


def _with_valid_shape(part: Part, shape: shapely.Polygon) -> Part:
    """Returns a part with this shape, or with its first polygon if it has to be repaired."""
    return part.shaped(polygons_in(shapely.make_valid(shape))[0])


def _read_piece(placed: _Record, source: _Record, resolved: list[_Record]) -> Piece:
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
        for part in _read_feature(shape, children.get(shape["id"], {}))
    ]
    outline = _read_points(own["vertices"])
    name, nominal = _readable_name(own["name"] or "Terrain area")
    if own["piece_type"] == "feature":  # It stands alone, as an arena's wall does.
        base = _feature_template(own, placed).but(name="Wall", kind=Kind.OBSTACLE, attached=False)
        base = base.but(ground=Ground.IMPASSABLE)
    else:
        base = as_category(part_of(kinds()[Kind.RUIN]), builtin_game(GAME), "area")
        base = base.but(name="Terrain area")
    stones = [stone for stone in placed.get("keystones", ()) if stone["ref"]["kind"] == "vertex"]
    base = _with_valid_shape(base, shapely.Polygon(outline)).but(
        keystones=tuple(
            (outline[stone["ref"]["index"]], _EDGES[stone["edge"]]) for stone in stones
        ),
        nominal=nominal,
        look="footprint" if nominal else "",
        area=placed.get("link_group", ""),
        objective=_objective_role(placed),
    )
    return assemble(name, [base, *features], notes=_warn_of_stray_features(base, features))


def _warn_of_stray_features(area: Part, features: list[Part]) -> str:
    """Returns a warning for each feature that the data puts off its area, or ""."""
    return " ".join(
        f"The data puts the {feature.name.lower()} off this area. Check the official picture."
        for feature in features
        if area.shape.distance(feature.shape.convex_hull.centroid) > 0.5
    )


def _objective_role(placed: _Record) -> Role:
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


def _feature_template(feature: _Record, placed: _Record) -> Part:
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
    wall = wall_for(part_of(kinds()[Kind.RUIN])).but(name=name, height=height)
    return as_feature(wall, builtin_game(GAME), key)


def _read_feature(feature: _Record, placed: _Record) -> list[Part]:
    """Returns a feature's parts: one for each wall, or its outline as a block if it lists none.

    Walls that close, as a generator's do, are filled in.
    """
    wall = _feature_template(feature, placed)
    bands = [
        wall_along(wall.but(width=record.get("thickness", 0.5)), _read_points(record["points"]))
        for record in feature.get("walls", ())
    ]
    blocks = [band.but(holes=()) for band in bands]
    return blocks or [_with_valid_shape(wall, shapely.Polygon(_read_points(feature["vertices"])))]


def _objective_markers(source: _Record) -> list[Piece]:
    """Returns a marker for each objective that is not an area of terrain."""
    bare = (
        piece
        for piece in source["pieces"]
        if _objective_role(piece) and not piece.get("terrain", True)
    )
    spots = (piece.get("objective", {}).get("position", piece["position"]) for piece in bare)
    return [objective((at["x"], at["y"]), number) for number, at in enumerate(spots, 1)]


def _read_zones(pattern: _Record, table: Table) -> tuple[Zone, ...]:
    """Returns a deployment map's zones. Player 1's is to the south, or else to the west."""

    def north_easterly(shape: Shape) -> float:
        """Returns how far to the north and east a shape lies. North counts for slightly more."""
        return shape.centroid.x / table.width - 1.001 * shape.centroid.y / table.depth

    shapes = sorted(map(_zone_shape, pattern["zones"]), key=north_easterly)
    owned = zip(shapes, PLAYERS, strict=False)
    return tuple(zone for shape, player in owned for zone in zones_from(shape, player))


def _zone_shape(zone: _Record) -> Shape:
    """Returns the shape on the table of one of the package's zones."""
    form, position = zone["shape"], zone["position"]
    if form["type"] == "polygon":
        corners = _read_points(form["points"])
    else:
        corners = outline_of(shapely.box(0, 0, form["width"], form["height"]))
    return shapely.make_valid(shapely.Polygon(posed(corners, (position["x"], position["y"]))))
