"""Scatter's boards are ones that a player would lay out."""

import math
import statistics
from functools import cache

import pytest
import shapely

from terrain_editor import api
from terrain_editor.library.themes import builtin_theme, theme_names
from terrain_editor.rulesets import playing
from terrain_editor.rulesets.scatter.table import list_varieties
from tests.boards import assert_on_table_and_apart, board, broken

KINDS_BY_ROLL = {
    1: {"building", "hill", "rough"},
    2: {"bunker"},
    3: {"obstacle", "building", "stream"},
    4: {"obstacle", "building", "stream"},
    5: {"ruin"},
    6: {"wood", "rough", "crater"},
}


@cache
def boards(theme, edition="5th", table="6x4", count=10):
    first = 100 * theme_names().index(theme)
    settings = {"scenery": "off", "edition": edition}
    return [
        api.generate("scatter", table, seed, theme=theme, settings=settings)
        for seed in range(first, first + count)
    ]


def every_board():
    return [layout for theme in theme_names() for layout in boards(theme)]


def ends_of(layout, river):
    """Returns what each end of a river lies on: an edge's name, a pond, or nothing."""
    ponds = [shapely.Polygon(part.outline) for part in river.table_parts if part.kind == "lake"]
    path, ends = river.table_parts[0].path, []
    for x, y in (path[0], path[-1]):
        gaps = {"W": x, "N": y, "E": layout.table.width - x, "S": layout.table.depth - y}
        in_pond = any(pond.contains(shapely.Point(x, y)) for pond in ponds)
        ends.append("P" if in_pond else next((edge for edge in gaps if gaps[edge] < 0.01), "-"))
    return "".join(sorted(ends))


def is_a_ring(piece):
    """Tells whether most of an area's markers are alike, and about as far from its middle."""
    markers = [shapely.Polygon(part.outline) for part in piece.parts[1:]]
    middle = shapely.Polygon(piece.parts[0].outline).centroid
    outer = sorted(middle.distance(marker.centroid) for marker in markers)[-7:]
    areas = [marker.area for marker in markers]
    return outer[0] > 0.6 * outer[-1] and max(areas) < 1.2 * min(areas)


def bounds_something(piece):
    """Tells whether walls go nearly all round a plot, or have something within or at both ends."""
    walls = [part for part in piece.table_parts if part.kind == "obstacle"]
    others = [shapely.Polygon(part.outline) for part in piece.table_parts if part not in walls]
    hull = shapely.MultiPoint([point for wall in walls for point in wall.path]).convex_hull
    ends = [shapely.Point(wall.path[end]) for wall in walls for end in (0, -1)]
    return (
        (len(walls) == 1 and hull.area > 12 and math.dist(walls[0].path[0], walls[0].path[-1]) < 3)
        or any(hull.contains(other.centroid) for other in others)
        or all(any(other.distance(end) < 0.05 for other in others) for end in ends)
    )


def test_the_one_river_cuts_a_corner_or_ends_in_a_pond():
    others = (boards("jungle", table=table, count=6) for table in ("8x4", "44x30in"))
    found = set()
    for layout in [*every_board(), *(layout for some in others for layout in some)]:
        rivers = layout.of_kind("river", "stream")
        assert len(rivers) <= 1
        found |= {ends_of(layout, river) for river in rivers}
    corners, ponds = {"NW", "EN", "SW", "ES"}, {"NP", "PS", "PW", "EP"}
    assert found <= corners | ponds
    assert found & corners
    assert found & ponds


def test_without_lakes_a_river_cuts_a_corner():
    settings = {"scenery": "off", "without": "lake,obstacle,building"}
    layouts = [api.generate("scatter", seed=seed, settings=settings) for seed in range(6)]
    ends = [ends_of(one, river) for one in layouts for river in one.of_kind("stream")]
    assert ends
    assert set(ends) <= {"NW", "EN", "SW", "ES"}


@pytest.mark.parametrize("edition", ["5th", "4th"])
def test_area_terrain_is_uneven_and_marked_as_its_edition_says(edition):
    layouts = [*boards("temperate", edition), *boards("wasteland", edition)]
    areas = [piece for layout in layouts for piece in layout.terrain if piece.roll == 6]
    assert {piece.kind for piece in areas} == {"wood", "rough", "crater"}
    assert not any(map(is_a_ring, areas))
    depths = []
    for piece in areas:
        ground, *markers = (shapely.Polygon(part.outline) for part in piece.parts)
        assert 4 <= len(markers) <= 14
        assert all(map(ground.contains, markers))
        depths.append(max(map(ground.exterior.distance, markers)))
    assert max(depths) < 1 if edition == "4th" else statistics.median(depths) > 1.5


def test_every_city_has_ruins():
    for layout in boards("ruined-city"):
        ruined = [one for one in layout.terrain if any(part.kind == "ruin" for part in one.parts)]
        assert len(ruined) >= 3


def test_a_city_without_ruins_has_none():
    layout = api.generate("scatter", seed=1, theme="ruined-city", settings={"without": "ruin"})
    assert "ruin" not in {part.kind for piece in layout.pieces for part in piece.parts}


@pytest.mark.parametrize("theme", theme_names())
def test_the_table_holds_in_every_theme(theme):
    for roll, kinds in KINDS_BY_ROLL.items():
        offered = {variety.kind for variety in list_varieties(board().but(theme=theme), roll)}
        assert offered
        assert offered <= kinds
    for layout in boards(theme):
        assert not broken(layout)
        assert_on_table_and_apart(layout)
        assert all(piece.kind in KINDS_BY_ROLL[piece.roll] for piece in layout.terrain)


@pytest.mark.parametrize("theme", ["desert", "arctic", "wasteland", "ruined-city"])
def test_farmhouses_hedges_and_oaks_stay_in_green_country(theme):
    own = board(rules="scatter").but(theme=builtin_theme(theme).but(name="Mine"))
    for layout in [*boards(theme), playing.generate_from_seed(own, 1)]:
        parts = [part for piece in layout.terrain for part in piece.parts]
        assert not {"House", "Hedge", "Forest"} & {part.name for part in parts}
        assert not {"tree", "wood"} & {part.look for part in parts}


def test_walls_bound_something():
    walls = [piece for layout in every_board() for piece in layout.of_kind("obstacle")]
    assert len(walls) > 60
    assert all(map(bounds_something, walls))


def test_owned_walls_make_a_pen_and_an_owned_stream_cuts_a_corner(tmp_path):
    shelf = tmp_path / "shelf.csv"
    shelf.write_text(
        "name,kind,width,depth,quantity\n"
        "Wall,obstacle,6,0.6,8\nBrook,stream,12,3,2\nWood,wood,10,7,4\nRuin,ruin,8,6,4\n"
    )
    layouts = [api.generate("scatter", seed=seed, collection=shelf) for seed in range(6)]
    assert not any(map(broken, layouts))
    streams = [(one, stream) for one in layouts for stream in one.of_kind("stream")]
    assert streams
    for layout, stream in streams:
        assert ends_of(layout, stream) in {"NW", "EN", "SW", "ES"}
        assert shapely.LineString(stream.parts[0].path).length <= 24
    pens = [piece for one in layouts for piece in one.of_kind("obstacle")]
    assert pens
    assert all(piece.footprint.convex_hull.area > 70 for piece in pens)
