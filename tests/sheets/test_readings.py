"""What a sheet asks anyone to measure, as the CSV file gives it."""

import csv
import math
from itertools import groupby

import pytest
import shapely
from shapely import affinity

from terrain_editor import api
from terrain_editor.editing.courses import with_crossing
from terrain_editor.model import Edge
from terrain_editor.model.pieces.piece import Tapes
from terrain_editor.rulesets.crates.types import make_crate
from terrain_editor.sheets.measurements import measure_placements
from tests.boards import block, board, course
from tests.sheets.test_setup_sheet import assert_no_label_covers_another, printed


def rows_of(layout, tmp_path, **options):
    api.export(layout, tmp_path / "readings.csv", **options)
    with (tmp_path / "readings.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def said(layout, tmp_path, **options):
    rows = rows_of(layout, tmp_path, **options)
    return [f"{row['point']}: {row['distance']} {row['edge']}" for row in rows]


def coordinates(layout, rows):
    """By axis."""
    found = {}
    for row in rows:
        inches = float(row["distance"]) / (2.54 if layout.unit == "cm" else 1)
        far = {"east": layout.table.width, "south": layout.table.depth}.get(row["edge"])
        found[int(row["edge"] in ("north", "south"))] = far - inches if far else inches
    return found


def built(shape, dot, triangle, first, second):
    """By a volunteer, who sees on the map which points are marked and roughly how it lies."""
    pivot = (first[0], first[1])
    shape = affinity.translate(shape, pivot[0] - dot[0], pivot[1] - dot[1])
    if not triangle:
        return shape
    [(axis, wanted)] = second.items()
    reach, heading = (
        math.dist(dot, triangle),
        math.atan2(triangle[1] - dot[1], triangle[0] - dot[0]),
    )

    def miss(turn):
        return abs(pivot[axis] + reach * (math.cos, math.sin)[axis](heading + turn) - wanted)

    turn = min((step / 2000 for step in range(-300, 300)), key=miss)
    return affinity.rotate(shape, turn, pivot, use_radians=True)


def assert_rebuilds_to_an_eighth(layout, tmp_path):
    rows = rows_of(layout, tmp_path)
    groups = groupby(rows, lambda row: (row["piece"], row["point"]))
    points = iter([coordinates(layout, some) for _, some in groups])
    for each in measure_placements(layout):
        if len(each.spots) > 1:
            for spot in each.spots:
                given = next(points)  # An end on an edge has one reading.
                at = [given.get(axis, spot.point[axis]) for axis in (0, 1)]
                assert math.dist(at, spot.point) <= 1 / 8
            continue
        triangle = each.second and each.second.point
        first, second = next(points), triangle and next(points)
        shape = built(each.part.shape, each.spots[0].point, triangle, first, second)
        assert shapely.hausdorff_distance(shape, each.part.shape) <= 1 / 8, each.label
    assert next(points, None) is None
    return rows


def test_two_readings_for_a_square_piece_and_three_for_an_angled_one(tmp_path):
    slanted = block(56, 40, 8, 4).turned(30, (60, 42))
    assert said(board(block(20, 14, 8, 4), slanted), tmp_path) == [
        "north-west corner: 16 west",
        "north-west corner: 12 north",
        "south-east corner: 12 east",
        "south-east corner: 6 south",
        "north-west corner (second point): 10 south",
    ]


def test_a_piece_between_the_marks_gets_finer_ones(tmp_path):
    assert said(board(block(20.125, 14.375, 8, 4)), tmp_path) == [
        "north-west corner: 16.125 west",
        "north-west corner: 12.375 north",
    ]
    [lines] = printed(board(block(20.125, 14.375, 8, 4)), tmp_path)
    assert {"16⅛″", "12⅜″"} <= set(" ".join(lines).split())


def test_quick_is_by_centres_to_the_inch_and_a_river_by_its_ends_and_bends(tmp_path):
    river = course((50, 0), (55, 12), (60, 24), (50, 48))
    scenery = block(9, 9, kind="decoration")
    assert said(board(block(20.3, 33.8, angle=25), river, scenery), tmp_path, sheet="quick") == [
        "centre: 20 west",
        "centre: 14 south",
        "start: 22 east",
        "bend 1: 12 east",
        "bend 1: 24 north",
        "end: 22 east",
    ]


def test_a_choice_that_a_reshaped_piece_cannot_keep_is_passed_over(tmp_path):
    stale = Tapes(7, 1, (Edge.EAST, Edge.SOUTH, Edge.SOUTH), is_picked=True)
    assert said(board(block(20, 14, tapes=stale)), tmp_path) == said(board(block(20, 14)), tmp_path)


def test_a_name_is_no_formula_and_an_unknown_sheet_is_refused(tmp_path):
    layout = board(block(20, 14).but(name='=SUM(1,"2")'))
    row = rows_of(layout, tmp_path)[0]
    assert list(row) == ["piece", "name", "point", "edge", "distance"]
    assert (row["piece"], row["name"]) == ("p1", '\'=SUM(1,"2")')
    with pytest.raises(api.TerrainError, match="Did you mean quick"):
        rows_of(layout, tmp_path, sheet="quik")


@pytest.mark.sweep
@pytest.mark.parametrize(("table", "unit"), [("6x4", "in"), ("8x4", "cm")])
def test_the_exact_readings_rebuild_a_rolled_board(tmp_path, table, unit, seeds):
    for seed in seeds(25, quick=1):
        layout = api.generate(table=table, seed=seed, settings={"scenery": "off"})
        assert_rebuilds_to_an_eighth(layout.but(unit=unit), tmp_path)


@pytest.mark.sweep
def test_a_designed_board_takes_at_most_44_readings_in_quarter_inches(tmp_path, seeds):
    for seed in seeds(12, quick=1):
        layout = api.generate(game="40k-11", seed=seed)
        rows = assert_rebuilds_to_an_eighth(layout, tmp_path)
        assert 32 <= len(rows) <= 44, seed
        assert not any(float(row["distance"]) % 0.25 for row in rows), seed
        assert_no_label_covers_another(layout)


@pytest.mark.sweep
def test_quick_sheets_are_one_page_and_average_at_most_two_and_a_half_readings(tmp_path, seeds):
    readings = pieces = 0
    for seed in seeds(30, quick=3):
        layout = api.generate(
            table=("6x4", "8x4")[seed % 2], seed=seed, settings={"scenery": "off"}
        )
        readings += len(rows_of(layout, tmp_path, sheet="quick"))
        pieces += len(layout.terrain)
        assert len(layout.terrain) > 30 or len(printed(layout, tmp_path, sheet="quick")) == 1
    assert readings <= 2.5 * pieces


@pytest.mark.parametrize("sheet", ["quick", "exact"])
def test_each_bridge_and_ford_has_rows_of_its_own(tmp_path, sheet):
    river = with_crossing(course((20, 0), (20, 48)), (20, 10), "Bridge")
    layout = board(with_crossing(river, (20, 40), "Ford"))
    rows = rows_of(layout, tmp_path, sheet=sheet)
    for name, centre in (("Bridge", (20, 10)), ("Ford", (20, 40))):
        found = coordinates(layout, [row for row in rows if row["name"] == name])
        assert math.dist((found[0], found[1]), centre) <= (0 if sheet == "quick" else 3.3)
    chart = assert_no_label_covers_another(layout, sheet)
    assert {("1b", "Bridge"), ("1c", "Ford")} <= {(one.number, one.text) for one in chart.labels}


def test_a_crossing_stands_in_for_the_bend_that_it_is_on(tmp_path):
    river = with_crossing(course((50, 0), (60, 24), (50, 48)), (60, 24), "Ford")
    assert said(board(river), tmp_path, sheet="quick") == [
        "start: 22 east",
        "end: 22 east",
        "centre of 1b: 12 east",
        "centre of 1b: 24 north",
    ]
    assert "from dot to dot" in " ".join(printed(board(river), tmp_path, sheet="quick")[0])


def test_a_barricade_is_one_thing_and_a_lone_barrel_goes_by_eye(tmp_path):
    row = [make_crate("small").at((19 + step, 10)) for step in range(3)]
    layout = board(row[0], block(50, 30), *row[1:], make_crate("barrel").at((40, 8)))
    rows = rows_of(layout, tmp_path, sheet="quick")
    assert [(row["name"], row["distance"]) for row in rows] == [
        ("Crate barricade", "20"),
        ("Crate barricade", "10"),
        ("Building", "22"),
        ("Building", "18"),
    ]
    text = " ".join(printed(layout, tmp_path, sheet="quick")[0])
    for words in ("3 pieces", "Put No. 3 down by eye.", "3 small crates, about 1 in 1 "):
        assert words in text
    exact = assert_rebuilds_to_an_eighth(layout, tmp_path)
    assert [row["distance"] for row in exact if row["name"] == "Crate barricade"] == ["18.5", "9.5"]
