"""The tournament layouts in the `wh40kdc` package, read through its own resolver."""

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
    id: str
    name: str
    dispositions: tuple[str, ...]
    """The two players', in either order. None, if it is for another way to play."""
    letter: str
    deployment: str


@cache
def dataset() -> Any:
    from wh40kdc import Dataset  # Slow to load.

    return Dataset.embedded()


def data_version() -> str:
    from wh40kdc import __version__

    return f"wh40kdc {__version__}"


def published_layouts() -> list[Published]:
    return [_listed(each) for each in dataset().terrain_layouts.all]


def lettered(letters: str) -> list[Published]:
    """Those among which two players' dispositions choose, in a round that plays these letters."""
    found = (each for each in published_layouts() if each.dispositions and each.letter)
    return sorted((each for each in found if each.letter in letters), key=lambda each: each.name)


def _listed(source: _Record) -> Published:
    data, name = dataset(), source.get("name") or source["id"]
    matchup = data.mission_matchups.get(source.get("mission_matchup_id") or "")
    sides = ("disposition", "opponent_disposition") if matchup else ()
    dispositions = tuple(data.force_dispositions.get(matchup[side])["name"] for side in sides)
    letter = chr(ord("A") + source["variant"] - 1) if source.get("variant") else ""
    if dispositions and letter:
        name = f"{' vs '.join(dispositions)}, layout {letter}"
    deployment = _pattern(source).get("name", "No deployment map")
    return Published(source["id"], name, dispositions, letter, deployment)


def _pattern(source: _Record) -> _Record:
    """Its deployment map, which may be empty."""
    return dataset().deployment_patterns.get(source.get("deployment_pattern_id") or "") or {}


@cache
def published_layout(layout_id: str) -> Layout:
    """Under its game and the ground rules, but no rule set: its designers chose the gaps."""
    source = dataset().terrain_layouts.get(layout_id.strip().lower())
    if not source:
        raise TerrainError(
            f"There is no published layout called {quoted(layout_id)}. See: list layouts."
        )
    try:
        return _layout(source)
    except (LookupError, TypeError, ValueError) as error:
        raise TerrainError(
            f"The published layout {quoted(layout_id)} is faulty in the wh40kdc package: {error}"
        ) from error


def is_altered(layout: Layout) -> bool:
    """Whether it has a published layout's title, but not all of its terrain in the same places."""
    if not layout.credit.startswith(CREDIT) or layout.stock is not None:
        return False  # A club's pieces stand in for the publisher's, and differ a little.
    named = (published_layout(each.id) for each in published_layouts() if each.name == layout.title)
    return any(_places(each) != _places(layout) for each in named)


def _places(layout: Layout) -> set[Points]:
    return {part.outline for piece in layout.terrain for part in piece.table_parts}


def _layout(source: _Record) -> Layout:
    # A piece need not have an id, but that is how its resolved shapes are found.
    pieces = [{"id": f"#{index}", **each} for index, each in enumerate(source.get("pieces", ()))]
    source = source | {"pieces": pieces}
    size = source.get("board", {"width": 60, "height": 44})
    layout = Layout(
        title=_listed(source).name,
        table=Table(size["width"], size["height"]),
        game=GAME,
        theme="ruined-city",
        credit=f"{CREDIT}, {LINK} ({data_version()}; heights are estimates)",
    )
    resolved = dataset().resolve_terrain(source)
    areas = (each for each in source["pieces"] if not each.get("parent_area_id"))
    terrain = (_piece(each, source, resolved) for each in areas if each.get("terrain", True))
    layout = layout.adding(*terrain, *_markers(source))
    if pattern := _pattern(source):
        layout = layout.but(zones=_zones(pattern, layout.table))
        layout = layout.but(edges="long" if side_of(layout, 1).axis else "short")
        if (named := slug(pattern["name"])) in deployment_maps():
            # The package draws a step in two dividers that are straight in the official pictures.
            layout = layout.but(deployment=named, divider=deploy(layout, named).divider)
    return layout


def _points(vertices: list[_Record]) -> Points:
    return as_points([(vertex["x"], vertex["y"]) for vertex in vertices])


def _shaped(part: Part, shape: shapely.Polygon) -> Part:
    return part.shaped(polygons_in(shapely.make_valid(shape))[0])


def _piece(placed: _Record, source: _Record, resolved: list[_Record]) -> Piece:
    children = {
        each["id"]: each for each in source["pieces"] if each.get("parent_area_id") == placed["id"]
    }
    [own] = (each for each in resolved if each["id"] == placed["id"])
    features = [
        part
        for each in resolved
        if each["id"] in children or each["id"].startswith(f"{placed['id']}--")
        for part in _walls(each, children.get(each["id"], {}))
    ]
    outline = _points(own["vertices"])
    name, nominal = _readable(own["name"] or "Terrain area")
    if own["piece_type"] == "feature":  # It stands alone, as an arena's wall does.
        base = _feature(own, placed).but(name="Wall", kind=Kind.OBSTACLE, attached=False)
        base = base.but(ground=Ground.IMPASSABLE)
    else:
        base = as_category(part_of(kinds()[Kind.RUIN]), builtin_game(GAME), "area")
        base = base.but(name="Terrain area")
    stones = [each for each in placed.get("keystones", ()) if each["ref"]["kind"] == "vertex"]
    base = _shaped(base, shapely.Polygon(outline)).but(
        keystones=tuple((outline[each["ref"]["index"]], _EDGES[each["edge"]]) for each in stones),
        nominal=nominal,
        look="footprint" if nominal else "",
        area=placed.get("link_group", ""),
        objective=_role(placed),
    )
    return assemble(name, [base, *features], notes=_doubts(base, features))


def _doubts(area: Part, features: list[Part]) -> str:
    return " ".join(
        f"The data puts the {each.name.lower()} off this area. Check the official picture."
        for each in features
        if area.shape.distance(each.shape.convex_hull.centroid) > 0.5
    )


def _role(placed: _Record) -> Role:
    is_objective = placed.get("is_objective") or "objective_role" in placed
    return _ROLES.get(placed.get("objective_role", ""), "expansion") if is_objective else ""


def _readable(name: str) -> tuple[str, Point | None]:
    """`BigRect EF GH mirror` is `Large area (EF, GH)`. The letters are on the real ruins."""
    outline, *words = name.replace("LineTower", "Line Tower").split()
    if outline not in _OUTLINES:
        return name, None
    called, nominal = _OUTLINES[outline]
    kept = [each for each in words if not each.isdigit() and each.lower() not in _VARIANTS]
    features = ", ".join(each if each.isupper() else each.lower() for each in kept)
    return f"{called} ({features})" if features else called, nominal


def _feature(feature: _Record, placed: _Record) -> Part:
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


def _walls(feature: _Record, placed: _Record) -> list[Part]:
    """Walls that close, as a generator's do, are a block."""
    wall = _feature(feature, placed)
    bands = [
        wall_along(wall.but(width=each.get("thickness", 0.5)), _points(each["points"]))
        for each in feature.get("walls", ())
    ]
    blocks = [band.but(holes=()) for band in bands]
    return blocks or [_shaped(wall, shapely.Polygon(_points(feature["vertices"])))]


def _markers(source: _Record) -> list[Piece]:
    """For the objectives that are not terrain."""
    bare = (each for each in source["pieces"] if _role(each) and not each.get("terrain", True))
    spots = (each.get("objective", {}).get("position", each["position"]) for each in bare)
    return [objective((at["x"], at["y"]), number) for number, at in enumerate(spots, 1)]


def _zones(pattern: _Record, table: Table) -> tuple[Zone, ...]:
    """Player 1 has the one to the south or west; where those disagree, the south."""

    def north_easterly(shape: Shape) -> float:
        return shape.centroid.x / table.width - 1.001 * shape.centroid.y / table.depth

    shapes = sorted(map(_zone_shape, pattern["zones"]), key=north_easterly)
    owned = zip(shapes, PLAYERS, strict=False)
    return tuple(zone for shape, player in owned for zone in zones_from(shape, player))


def _zone_shape(zone: _Record) -> Shape:
    form, position = zone["shape"], zone["position"]
    if form["type"] == "polygon":
        corners = _points(form["points"])
    else:
        corners = outline_of(shapely.box(0, 0, form["width"], form["height"]))
    return shapely.make_valid(shapely.Polygon(posed(corners, (position["x"], position["y"]))))
