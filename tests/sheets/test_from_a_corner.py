"""A sheet that takes every reading from the two edges at one corner."""

import math
import re
from itertools import combinations, permutations

import pytest
import shapely

from terrain_editor import api
from terrain_editor.editing.courses import with_crossing
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.model import Corner, Edge, Zone
from terrain_editor.model.pieces.piece import Tapes
from terrain_editor.sheets.content.mission.ground_words import describe_ground
from terrain_editor.sheets.content.moves.changeover import list_changeovers
from terrain_editor.sheets.content.sheet import sheet_content
from terrain_editor.sheets.event.warhammer_40k import layout_to_print
from terrain_editor.sheets.map.table_map import TableMap
from terrain_editor.sheets.phone import event_page
from tests.armies import with_unit
from tests.boards import block, board, course
from tests.rooms import owned, room
from tests.sheets.test_readings import built, coordinates, rows_of, said
from tests.sheets.test_setup_sheet import STEPPED, assert_no_label_covers_another, printed

PUBLISHED = "bm-assets-vs-assets-01"
CORNERS = ("north-west", "north-east", "south-west", "south-east")
FIGURE = re.compile(r"(\d*)([⅛¼⅜½⅝¾⅞]?)(?: (\d+)/16)?″\s([NSWE])")
MIXED = board(
    block(12, 9, 8, 4),
    block(60.3, 38.6, 7, 5, angle=25),
    block(55, 10, 6, 3, angle=110),
    with_crossing(course((30, 0), (36, 20), (28, 48)), (32, 34), "Ford"),
)


def edges_named_in(text):
    """The edges that some words give a distance from."""
    found = re.findall(r"[\d¼½¾″](?:\sin)?\s(?:from|of)\s(?:the\s)?(\w+)", text.lower())
    return set(found) & set(Edge)


def test_a_piece_is_measured_to_its_corner_that_is_nearest_to_the_chosen_one(tmp_path):
    layout = board(block(20, 14, 8, 4))
    assert said(layout, tmp_path, measure_from="south-east") == [
        "south-east corner: 48 east",
        "south-east corner: 32 south",
    ]
    assert said(layout, tmp_path, measure_from="NE", sheet="quick") == [
        "centre: 52 east",
        "centre: 14 north",
    ]
    assert said(layout, tmp_path, measure_from="nearest") == said(layout, tmp_path)
    with pytest.raises(api.TerrainError, match="Did you mean south-west"):
        said(layout, tmp_path, measure_from="sout-west")


def test_a_point_that_the_user_chose_is_kept_but_not_its_edges(tmp_path):
    chosen = Tapes(None, 1, (Edge.WEST, Edge.NORTH, Edge.NORTH), is_picked=True)
    layout = board(block(20, 14, tapes=chosen))
    assert said(layout, tmp_path, measure_from="south-east") == [
        "centre: 52 east",
        "centre: 34 south",
    ]


def test_a_river_that_ends_on_a_far_edge_needs_no_tape_from_it(tmp_path):
    layout = board(course((50, 0), (50, 48)))
    assert said(layout, tmp_path, measure_from="south-west") == ["start: 50 west", "end: 50 west"]


def read_figures(chart, point):
    """The x and y, by axis, that the figures whose arrows end at a point give for it."""
    table, found = chart.layout.table, {}
    for label in chart.labels:
        if label.line and math.dist(label.line.end, [at * chart.scale for at in point]) < 1.5:
            whole, eighths, sixteenths, edge = FIGURE.fullmatch(label.text).groups()
            inches = int(whole or 0) + " ⅛¼⅜½⅝¾⅞".index(eighths or " ") / 8
            inches += int(sixteenths or 0) / 16
            far = {"E": table.width, "S": table.depth}.get(edge)
            found[int(edge in "NS")] = far - inches if far else inches
    return found


@pytest.mark.parametrize("corner", CORNERS)
def test_the_figures_on_the_map_rebuild_the_board(corner):
    for layout in (MIXED, api.load(f"40kdc:{PUBLISHED}")):
        chart = assert_no_label_covers_another(layout.but(measured_from=Corner(corner)))
        letters = {label.text[-1] for label in chart.labels if label.line}
        assert letters == {word[0].upper() for word in corner.split("-")}
        for thing in chart.content.placements:
            first, *others = (read_figures(chart, spot.point) for spot in thing.spots)
            if others:
                for spot, given in zip(thing.spots, (first, *others), strict=True):
                    assert given
                    assert all(abs(spot.point[axis] - at) <= 1 / 8 for axis, at in given.items())
                continue
            triangle, second = thing.second and thing.second.point, None
            if triangle:
                axis = thing.second.readings[0].edge.axis
                second = {axis: read_figures(chart, triangle)[axis]}
            shape = built(thing.part.shape, thing.spots[0].point, triangle, first, second)
            assert shapely.hausdorff_distance(shape, thing.part.shape) <= 1 / 8, thing.label


@pytest.mark.parametrize("corner", CORNERS)
def test_the_quick_rows_in_centimetres_find_each_centre(corner, tmp_path):
    layout = MIXED.but(unit="cm")
    rows = rows_of(layout, tmp_path, sheet="quick", measure_from=corner)
    assert {row["edge"] for row in rows} == set(corner.split("-"))
    for piece in layout.pieces[:3]:
        found = coordinates(layout, [row for row in rows if row["piece"] == piece.id])
        assert math.dist((found[0], found[1]), piece.centre) < 0.3


def test_the_tapes_on_the_map_are_short_and_do_not_cross():
    layout = MIXED.without_pieces([MIXED.pieces[-1].id]).but(measured_from=Corner.NORTH_WEST)
    chart = TableMap(sheet_content(layout).map, 616, 487)
    drawn = [label.subject for label in chart.labels if label.line]
    assert max(line.length for line in drawn) < 8 * chart.scale
    assert not any(first.crosses(second) for first, second in combinations(drawn, 2))


def test_no_arrow_leads_from_another_piece_s_figure():
    in_a_row = board(*(block(x, 20, 3, 3, kind="wood") for x in (20, 26, 32)))
    chart = TableMap(
        sheet_content(in_a_row.but(measured_from=Corner.NORTH_EAST), "quick").map, 616, 487
    )
    figures = [label for label in chart.labels if label.line]
    assert len(figures) == 6
    for own, other in permutations(figures, 2):
        assert not own.subject.intersects(shapely.box(*other.box))


@pytest.mark.parametrize(
    ("shape", "words"),
    [
        (shapely.box(0, 0, 60, 12), "at least 32 in from the south edge"),
        (
            shapely.box(6, 34, 50, 44),
            "within 10 in of the south edge, and 10 in to 54 in from the east edge",
        ),
        (
            shapely.Polygon(STEPPED),
            "within 8 in of the south edge and within 40 in of the east edge; "
            "or within 14 in of the south edge and at least 40 in from the east edge",
        ),
        (
            shapely.Polygon([(0, 0), (20, 0), (0, 14)]),
            "in a triangle that joins the north-west corner, the north edge 40 in from the east "
            "and the west edge 30 in from the south",
        ),
        (
            shapely.Point(10, 12).buffer(3, 32),
            "within 3 in of a point 32 in from the south and 50 in from the east",
        ),
    ],
)
def test_ground_is_worded_from_the_corner(shape, words):
    layout = board(table="60x44in").but(measured_from=Corner.SOUTH_EAST)
    assert describe_ground(layout, shape).replace("\N{NO-BREAK SPACE}", " ") == words


def test_the_sheet_explains_itself_and_measures_its_zones_from_the_corner(tmp_path):
    zones = (Zone(1, STEPPED), Zone(2, ((0, 0), (20, 0), (0, 14))))
    layout = board(block(20, 14), table="60x44in").but(zones=zones, divider=((0, 20), (60, 24)))
    text = " ".join(printed(layout, tmp_path, measure_from="north-east")[0])
    assert "N is from the North edge, and E from the East" in text
    assert re.findall(r"(\w+) EDGE[^A-Z]*(?:Player \d · )?measure from here", text) == [
        "NORTH",
        "EAST",
    ]
    assert "Zone: 36 from North" in text
    assert "starts on the West edge, 20 from North" in text
    assert edges_named_in(text) == {"north", "east"}


def test_a_plan_that_spells_out_the_edges_does_not_explain_their_initials(tmp_path):
    layout = with_unit(board(block(20, 14), table="60x44in"), 1, (10, 8))
    text = " ".join(printed(layout, tmp_path, plans=True)[0])
    assert "10 from West" in text
    assert "lengths are in inches" in text
    assert "6 W is" not in text


def test_plans_are_measured_from_the_corner_on_paper_and_on_a_phone(tmp_path):
    layout = with_unit(board(block(20, 14)), 1, (10, 8))
    text = " ".join(printed(layout, tmp_path, plans=True, measure_from="south-east")[0])
    assert "62 E, 40 S" in text
    assert "6 E is 6 in from the East edge" in text
    api.export(layout, tmp_path / "page.html", plans=True, measure_from="south-east")
    page = re.sub("<.*?>", "", (tmp_path / "page.html").read_text(encoding="utf-8"))
    assert edges_named_in(page) == {"south", "east"}


def test_an_event_measures_its_change_overs_and_published_layouts_from_the_corner():
    event = room([[owned(f"Hill {number}", "hill", 6, 5) for number in range(4)]] * 2, rounds=2)
    before = event.tables[0].boards[0]
    after = before.but(layout=before.layout.with_pieces([before.layout.pieces[0].moved(10, 0)]))
    event = event.but(tables=tuple(table.but(boards=(before, after)) for table in event.tables))
    measured = event.measured_from(Corner.SOUTH_EAST)
    [changeover] = list_changeovers(measured, 1)
    assert len(changeover.boards) == 1  # The tables still share their work.
    assert " ".join(changeover.steps[0].text.split()).startswith(
        "Move No. 1 Hill 0 (at 57 from East, 34 from South) to 47 from East, 34 from South"
    )
    assert edges_named_in(re.sub("<.*?>", "", event_page(measured).decode())) == {"south", "east"}
    assert layout_to_print(measured, PUBLISHED).measured_from is Corner.SOUTH_EAST


def test_no_file_holds_the_corner():
    assert layout_to_bytes(MIXED.but(measured_from=Corner.SOUTH_EAST)) == layout_to_bytes(MIXED)
