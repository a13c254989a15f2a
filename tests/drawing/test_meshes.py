import math

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from terrain_editor import api
from terrain_editor.drawing.solids.mesh import Material, mound, prism
from terrain_editor.drawing.solids.props import find_first_hit, props_of
from terrain_editor.files.exchange.rectangles import split_into_rectangles
from terrain_editor.library.themes import theme_names
from tests.armies import with_unit
from tests.boards import block, board

GREY = Material(0.5, 0.5, 0.5)
DOWN = np.array([0.0, 0, -1])


def from_above(mesh, lowest=-1):
    """What its triangles cover."""
    tops = mesh.corners[mesh.corners[..., 2].max(axis=1) > lowest]
    shapes = shapely.polygons(tops[..., :2])
    return shapely.union_all(shapes[shapely.area(shapes) > 1e-9])


def level_at(layout, x, y):
    return find_first_hit(props_of(layout), np.array([x, y, 99.0]), DOWN)[1][2]


@given(st.lists(st.floats(1, 6), min_size=3, max_size=12), st.floats(0.1, 9))
def test_a_prism_has_its_outlines_volume_and_walls(radii, height):
    turns = np.linspace(0, math.tau, len(radii), endpoint=False)
    shape = shapely.Polygon(np.c_[np.cos(turns) * radii, np.sin(turns) * radii])
    first, second, third = prism(shape, 0, height, GREY).corners.transpose(1, 0, 2)
    areas = np.cross(second - first, third - first) / 2
    assert (abs(areas[:, 2]) * first[:, 2]).sum() == pytest.approx(shape.area * height)
    assert np.hypot(areas[:, 0], areas[:, 1]).sum() == pytest.approx(shape.length * height)


def test_a_heap_slopes_evenly_to_a_flat_top():
    mesh = mound(shapely.box(0, 0, 10, 8), [(0, 0), (2, 3)], GREY)
    levels = [9 - mesh.distance_along(np.array([x, 4.1, 9]), DOWN) for x in (0.5, 1, 2.5, 5.2)]
    assert levels == pytest.approx([0.75, 1.5, 3, 3])


@pytest.mark.parametrize("theme", theme_names())
def test_what_is_solid_has_its_outline_and_height(theme):
    pieces = api.generate(seed=3, theme=theme, table="8x4").terrain
    parts = [part for piece in pieces for part in piece.parts if part.height]
    solids = [part for part in parts if part.sight == "solid" or part.kind == "hill"]
    assert solids
    for part in solids:
        alone = pieces[0].but(parts=(part.but(elevation=0),))
        [prop] = props_of(board(alone))
        assert prop.mesh.corners[..., 2].max() == pytest.approx(part.height, abs=0.02)
        if part.look != "ruin-wall":  # Its floors stand out from it.
            assert from_above(prop.mesh).hausdorff_distance(part.shape) < 0.08
        assert from_above(prop.mesh).buffer(0.05).covers(part.shape)


def test_every_published_wall_stands_at_its_height():
    layout = api.load("40kdc:bm-take-vs-take-01")
    walls = [part for piece in layout.terrain for part in piece.table_parts if part.is_feature]
    assert len(walls) > 15
    for wall in walls:
        assert level_at(layout, *wall.shape.representative_point().coords[0]) >= wall.height - 0.02


def test_a_wood_has_trees_as_tall_as_it_is_and_none_outside_it():
    [prop] = props_of(board(block(20, 20, 10, 7, "wood", part={"height": 5})))
    assert prop.mesh.corners[..., 2].max() == pytest.approx(5)
    crowns = from_above(prop.mesh, lowest=2)
    assert crowns.area > 20
    assert shapely.box(-5.5, -4, 5.5, 4).covers(crowns)


def test_a_model_stands_at_its_height_on_the_table_or_a_hill():
    hill = block(20, 20, 12, 12, "hill", part={"height": 2})
    layout = with_unit(with_unit(board(hill), 1, (20, 20), height=1.5), 2, (50, 20), height=3)
    tops = [prop.mesh.corners[..., 2].max() for prop in props_of(layout)[1:]]
    assert tops == pytest.approx([3.5, 3])


def test_moving_a_piece_builds_nothing_and_changing_one_builds_only_it():
    layout = board(block(10, 10), block(30, 30, 8, 6, "wood"))
    house, wood = (prop.mesh for prop in props_of(layout))
    moved = layout.with_pieces([layout.pieces[0].moved(5, 2).but(angle=30)])
    assert [prop.mesh for prop in props_of(moved)] == [house, wood]
    piece = layout.pieces[0]
    taller = layout.with_pieces([piece.but(parts=(piece.parts[0].but(height=9),))])
    assert [prop.mesh in (house, wood) for prop in props_of(taller)] == [False, True]


def test_a_ray_meets_a_turned_piece_where_it_stands():
    layout = board(block(20, 20, 10, 1, "obstacle", angle=45, part={"height": 2}))
    assert [level_at(layout, *at) for at in ((23, 23), (23, 17))] == pytest.approx([2, 0])


@given(st.floats(0, 360), st.floats(2, 9), st.floats(2, 9))
def test_a_corner_of_walls_is_two_boxes(angle, across, down):
    corner = shapely.box(0, 0, across, 0.5) | shapely.box(0, 0, 0.5, down)
    boxes = list(split_into_rectangles(shapely.affinity.rotate(corner, angle)))
    assert len(boxes) == 2
    assert sum(box.width * box.depth for box in boxes) == pytest.approx(corner.area, abs=0.01)
