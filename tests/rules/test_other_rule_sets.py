import math
from itertools import combinations, pairwise

import numpy as np
import pytest
import shapely

from terrain_editor import api
from terrain_editor.model import Profile
from terrain_editor.model.base.geometry import oval
from terrain_editor.rulesets import playing
from terrain_editor.rulesets.devices.pieces import list_linked_devices
from terrain_editor.rulesets.registry import ADD_ONS
from terrain_editor.rulesets.scatter.markers import facing_angle, list_sections, scatter_point
from tests.analysis.plain import blocked_pairs
from tests.boards import assert_on_table_and_apart, block, board, broken, course, errors, footprint

H = 60 / 25.4


@pytest.mark.sweep
@pytest.mark.parametrize("table", ["6x4", "8x4"])
def test_scatter_boards(table, seeds):
    for seed in seeds(100):
        layout = api.generate(
            "scatter", table, seed, settings={"edition": ("4th", "5th")[seed % 2]}
        )
        assert not broken(layout)
        assert_on_table_and_apart(layout)
        markers = layout.progress.records["scatter"].data["markers"]
        assert 6 <= len(markers) == len(layout.terrain) <= 8
        assert all(math.dist(each["start"], each["at"]) <= 12.01 for each in markers)
        fillers = [each["at"][0] < layout.table.width / 2 for each in markers[6:]]
        assert len(set(fillers)) == len(fillers)
        for marker, piece in zip(markers, layout.terrain, strict=True):
            [entry] = [each for each in layout.progress.log if each.piece == piece.id]
            assert ("moved" in entry.text) == (math.dist(marker["at"], (piece.x, piece.y)) > 0.05)


@pytest.mark.sweep
@pytest.mark.parametrize("table", ["6x4", "8x4"])
def test_impetus_boards(table, seeds):
    for seed in seeds(100):
        layout = api.generate("impetus", table, seed, settings={"mounted-2": 9 * (seed % 2)})
        assert not broken(layout)
        assert_on_table_and_apart(layout)
        assert len(layout.terrain) <= 4
        assert len(layout.of_kind("river")) <= 1
        areas = {
            piece.turn: footprint(piece)
            for piece in layout.terrain
            if piece.kind not in ("river", "road")
        }
        assert all(
            2 * H <= 2 * shapely.minimum_bounding_radius(shape) <= 8.02 * H
            for shape in areas.values()
        )
        assert not {1, 2} <= set(areas) or areas[1].distance(areas[2]) >= 8 * H


@pytest.mark.sweep
@pytest.mark.parametrize("table", ["6x4", "8x4"])
@pytest.mark.parametrize("rules", ["battle-book", "scatter", "impetus"])
@pytest.mark.long_cases("8x4")
def test_boards_with_every_add_on(rules, table, seeds):
    for seed in seeds(25):
        layout = api.generate(rules, table, seed, add=ADD_ONS)
        assert not broken(layout)
        assert_on_table_and_apart(layout)
        gates, generators = (
            [piece.centre for piece in layout.of_kind(kind)] for kind in ("gate", "generator")
        )
        assert (len(gates), len(generators), len(layout.of_kind("panel"))) == (5, 4, 2)
        assert all(
            math.dist(*pair) >= 12 for some in (gates, generators) for pair in combinations(some, 2)
        )
        assert all(
            layout.table.shape.boundary.distance(shapely.Point(at)) >= 6
            for at in gates + generators
        )
        assert not any(
            zone.shape.intersects(shapely.MultiPoint(generators)) for zone in layout.zones
        )
        assert not blocked_pairs(layout, np.array(generators)).any()


def test_sections_scatter_and_facing():
    assert [len(list_sections(board(table=size))) for size in ("6x4", "60x44in")] == [6, 4]
    assert scatter_point(board().table, (68, 10), 10, 45) == (72, 14)
    assert [facing_angle(board(), at) for at in ((10, 40), (60, 40), (10, 8), (36, 8))] == [
        15,
        345,
        165,
        180,
    ]


def test_area_terrain_by_edition():
    for edition, area, marker in (
        ("5th", ("clear", None), "solid"),
        ("4th", ("obscuring", 6), "clear"),
    ):
        layout = api.generate("scatter", seed=1, settings={"edition": edition, "top-up": 25})
        first, *markers = next(piece for piece in layout.terrain if piece.roll == 6).parts
        assert ((first.sight, first.depth), {each.sight for each in markers}) == (area, {marker})
        assert all(first.shape.contains(each.shape) for each in markers)
        assert 25 <= layout.coverage < 30


def round_piece(x, y, size, **details):
    return block(x, y, kind="wood", part={"outline": oval(size, size)}, **details)


@pytest.mark.parametrize(
    ("rules", "pieces", "expected"),
    [
        ("scatter", [block(20, 20, part={"profile": Profile(capacity=5)})], ["no-way-in"]),
        (
            "scatter",
            [block(20, 20, kind="bunker", part={"profile": Profile(doors=(0.1, 0.6))})],
            ["bunker"],
        ),
        ("impetus", [round_piece(20, 20, 8 * H)], []),
        ("impetus", [round_piece(20, 20, 8.1 * H)], ["size"]),
        ("impetus", [round_piece(20, 20, 1.9 * H)], ["size"]),
        ("impetus", [block(20, 20, 6, 6, "wood")], ["oval"]),
        ("impetus", [course((9, 0), (9, 48)), course((30, 0), (30, 48))], ["one-river"]),
        ("impetus", [course((9, 0), (0, 20), kind="road")], ["opposite-edges"]),
        ("impetus", [round_piece(20, 20, 6, turn=1), round_piece(26 + 8 * H, 20, 6, turn=2)], []),
        (
            "impetus",
            [round_piece(20, 20, 6, turn=1), round_piece(25.9 + 8 * H, 20, 6, turn=2)],
            ["second-piece"],
        ),
        ("impetus", [round_piece(20, 20, 6, turn=1), course((30, 0), (30, 48)).but(turn=2)], []),
    ],
)
def test_each_rule_catches_a_board_that_breaks_it(rules, pieces, expected):
    assert broken(board(*pieces, rules=rules)) == expected


def test_the_figure_scale_sets_h_and_a_d6_table_can_be_typed_in():
    layout = api.generate("impetus", seed=1, settings={"scale": "15mm", "foot-table": "wood " * 6})
    assert layout.zone_of(1).bounds[0] == pytest.approx(4 * 40 / 25.4, abs=1e-3)
    assert [piece.kind for piece in layout.terrain] == ["wood"] * 4


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        (
            {"table": "44x30in", "add": ["gates"], "settings": {"gates": 11}},
            r"Only \d of 11 gates fit.*Ask for fewer",
        ),
        (
            {"rules": "impetus", "table": "48x18in"},
            "no room for Impetus deployment zones.*smaller H",
        ),
        ({"table": "24x24in", "add": ["generators"]}, "of 4 generators fit"),
    ],
)
def test_what_cannot_fit_says_so(request_, cause):
    with pytest.raises(api.TerrainError, match=cause):
        api.generate(seed=1, **request_)


def test_generators_keep_to_the_centre_where_the_zones_leave_no_room():
    layout = api.generate("scatter", seed=1, deployment="table-halves", add=["generators"])
    assert not broken(layout)
    assert all(abs(piece.y - 24) <= 12 for piece in layout.of_kind("generator"))


def test_a_hangar_has_rows_with_aisles():
    layout = api.generate("impetus", seed=1, add=["crates"], settings={"crates": "hangar"})
    spans = (shapely.box(0, each.bounds[1], 1, each.bounds[3]) for each in layout.of_kind("crate"))
    rows = sorted(row.bounds[1::2] for row in shapely.union_all(list(spans), grid_size=0.01).geoms)
    assert [bottom - top for top, bottom in rows] == pytest.approx([2, 2, 2])
    assert [b[0] - a[1] for a, b in pairwise(rows)] == pytest.approx([2.5, 2.5])
    assert not errors(layout)


def test_placing_gates_afresh_keeps_the_panels_links():
    def links(layout):
        return [
            [each.label for each in list_linked_devices(layout, panel)]
            for panel in layout.of_kind("panel")
        ]

    layout = api.generate("scatter", seed=1, add=["gates", "panels"])
    assert links(playing.start_add_on(layout, "gates")) == links(layout) != [[], []]
