"""The tournament layouts in the `wh40kdc` package, read through its own resolver."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import shapely

from terrain_editor.model.courses import wall_along
from terrain_editor.model.errors import TerrainError, quoted
from terrain_editor.model.geometry import (
    Shape,
    as_points,
    centre_of,
    outline_of,
    polygons_in,
    posed,
)
from terrain_editor.model.layout import Layout, Zone
from terrain_editor.model.piece import Part, Piece, assemble
from terrain_editor.model.table import Edge, Table
from terrain_editor.model.terrain import Ground, Kind, Sight
from terrain_editor.model.value import PLAYERS, Points
from terrain_editor.model.wording import slug
from terrain_editor.rules import registry
from terrain_editor.rules.deployment import deployment_maps, objective, zones_from
from terrain_editor.rules.findings import agree
from terrain_editor.rules.pieces.varieties import kinds, part_of

PREFIX = "40kdc:"
CREDIT, LINK = "Powered by 40kdc-data", "https://40kdc.alpacasoft.dev"
_EDGES = {"top": Edge.NORTH, "bottom": Edge.SOUTH, "left": Edge.WEST, "right": Edge.EAST}
_OUTLINES = {
    "BigRect": "Large area",
    "SmallRect": "Small area",
    "Triangle": "Wedge",
    "LongLine": "Long strip",
    "ShortLine": "Short strip",
}
_VARIANTS = ("flip", "mirror", "updown")
_LOW = 1.5  # Light features give cover, but a model sees over them.
_Record = dict[str, Any]


@dataclass(frozen=True)
class Published:
    id: str
    name: str
    mission: str
    deployment: str


@cache
def _dataset() -> Any:
    from wh40kdc import Dataset  # Slow to load.

    return Dataset.embedded()


def published_layouts() -> list[Published]:
    data = _dataset()
    return [
        Published(
            each["id"],
            each["name"],
            each.get("mission_matchup_id", "other").replace("-", " ").capitalize(),
            data.deployment_patterns.get(each["deployment_pattern_id"])["name"],
        )
        for each in data.terrain_layouts.all
    ]


@cache
def published_layout(layout_id: str) -> Layout:
    """Under the ground rules only, with the overlaps that it was published with agreed."""
    source = _dataset().terrain_layouts.get(layout_id.strip().lower())
    if not source:
        raise TerrainError(
            f"There is no published layout called {quoted(layout_id)}. See: list layouts."
        )
    size = source.get("board", {"width": 60, "height": 44})
    layout = Layout(
        title=source["name"],
        table=Table(size["width"], size["height"]),
        theme="ruined-city",
        credit=f"{CREDIT}, {LINK}",
    )
    resolved = _dataset().resolve_terrain(source)
    areas = (each for each in source["pieces"] if not each.get("parent_area_id"))
    terrain = (_piece(each, source, resolved) for each in areas if each.get("terrain", True))
    pattern = _dataset().deployment_patterns.get(source["deployment_pattern_id"])
    layout = layout.adding(*terrain, *_objectives(source))
    named = slug(pattern["name"]) if slug(pattern["name"]) in deployment_maps() else ""
    layout = layout.but(zones=_zones(pattern, layout.table), deployment=named)
    return agree(layout, registry.check(layout))


def _points(vertices: list[_Record]) -> Points:
    return as_points([(vertex["x"], vertex["y"]) for vertex in vertices])


def _shaped(part: Part, shape: shapely.Polygon) -> Part:
    return part.shaped(polygons_in(shapely.make_valid(shape))[0])


def _piece(placed: _Record, source: _Record, resolved: list[_Record]) -> Piece:
    children = {
        each["id"] for each in source["pieces"] if each.get("parent_area_id") == placed["id"]
    }
    [own] = (each for each in resolved if each["id"] == placed["id"])
    features = [
        each
        for each in resolved
        if each["id"] in children or each["id"].startswith(f"{placed['id']}--")
    ]
    outline, ruin = _points(own["vertices"]), part_of(kinds()[Kind.RUIN]).but(name="Terrain area")
    if own["piece_type"] == "feature":
        ruin = ruin.but(
            name="Wall",
            kind=Kind.OBSTACLE,
            look="ruin-wall",
            ground=Ground.IMPASSABLE,
            sight=Sight.SOLID,
        )
        ruin = ruin.but(height=placed.get("height_inches", ruin.height))
    stones = [each for each in placed.get("keystones", ()) if each["ref"]["kind"] == "vertex"]
    floor = _shaped(ruin, shapely.Polygon(outline)).but(
        keystones=tuple((outline[each["ref"]["index"]], _EDGES[each["edge"]]) for each in stones)
    )
    return assemble(
        _readable(own["name"]), [floor, *(part for each in features for part in _walls(each))]
    )


def _readable(name: str) -> str:
    """`BigRect EF GH mirror` is `Large area (EF, GH)`. The letters are on the real ruins."""
    outline, *words = name.replace("LineTower", "Line Tower").split()
    if outline not in _OUTLINES:
        return name
    kept = [each for each in words if not each.isdigit() and each.lower() not in _VARIANTS]
    features = ", ".join(each if each.isupper() else each.lower() for each in kept)
    return f"{_OUTLINES[outline]} ({features})" if features else _OUTLINES[outline]


def _walls(feature: _Record) -> list[Part]:
    is_light = feature.get("terrain_category") == "light"
    wall = part_of(kinds()[Kind.RUIN]).but(
        name="Dense wall", look="ruin-wall", sight=Sight.SOLID, attached=True
    )
    if is_light:
        wall = wall.but(name="Light wall", look="wall", height=_LOW)
    bands = [
        wall_along(wall.but(width=each.get("thickness", 0.5)), _points(each["points"]))
        for each in feature.get("walls", ())
    ]
    return bands or [_shaped(wall, shapely.Polygon(_points(feature["vertices"])))]


def _objectives(source: _Record) -> list[Piece]:
    """Areas that are linked share one objective."""
    spots: dict[str, list[_Record]] = {}
    for each in source["pieces"]:
        if each.get("is_objective"):
            position = each["objective"].get("position", each["position"])
            spots.setdefault(each.get("link_group", each["id"]), []).append(position)
    return [
        objective(centre_of(shapely.MultiPoint(_points(some))), number)
        for number, some in enumerate(spots.values(), 1)
    ]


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
