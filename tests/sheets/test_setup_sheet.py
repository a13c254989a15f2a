import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pypdf
import pytest
import shapely

from terrain_editor import api
from terrain_editor.model import Zone
from terrain_editor.rules.checks.findings import agree
from terrain_editor.sheets.content.sheet import sheet_content
from terrain_editor.sheets.map.table_map import TableMap
from tests.boards import block, board
from tests.pages import needs_poppler, rendered, text_of


def printed(layout, tmp_path, **options):
    """The lines of each page."""
    api.export(layout, tmp_path / "sheet.pdf", **{"paper": "a4", **options})
    pages = pypdf.PdfReader(tmp_path / "sheet.pdf").pages
    return [[" ".join(line.split()) for line in text_of(page).splitlines()] for page in pages]


@pytest.mark.parametrize("table", ["6x4", "8x4"])
@pytest.mark.sweep(long=True)
def test_most_ordinary_boards_take_one_page(tmp_path, table):
    api.export(
        [api.generate(table=table, seed=n) for n in range(10)], tmp_path / "a.pdf", paper="a4"
    )
    assert len(pypdf.PdfReader(tmp_path / "a.pdf").pages) <= 12


STEPPED = ((0, 30), (20, 30), (20, 36), (60, 36), (60, 44), (0, 44))
CROWDED = board(*(block(3 + i % 20 * 3.4, 3 + i // 20 * 5, 2, 2, angle=i) for i in range(160)))


def assert_no_label_covers_another(layout, sheet="exact", size=(616, 487)):
    chart = TableMap(sheet_content(layout, sheet).map, *size)
    boxes = [shapely.box(*label.box) for label in chart.labels]
    assert len(boxes) >= len(chart.lines) + len(chart.content.placements)
    assert not any(a.intersects(b) and (a & b).area for a, b in combinations(boxes, 2))
    return chart


@pytest.mark.parametrize("size", [(616, 487), (400, 300)])
def test_no_label_covers_another_on_a_crowded_map(size):
    assert_no_label_covers_another(CROWDED, size=size)


@pytest.mark.sweep
@pytest.mark.parametrize(
    "options", [{}, {"table": "8x4"}, {"rules": "scatter"}, {"rules": "impetus"}], ids=str
)
def test_every_reading_is_on_the_map_and_no_label_covers_another(options, seeds):
    for seed in seeds(50, quick=1):
        layout = api.generate(seed=seed, settings={"scenery": "off"}, **options)
        for sheet in ("exact", "quick"):
            assert assert_no_label_covers_another(layout, sheet).lines, seed


def test_a_number_stands_on_the_line_from_its_edge_to_its_point():
    layout = board(block(20, 14, 8, 4))
    chart = TableMap(sheet_content(layout).map, 616, 487)
    lines = {"16″": [(0, 12), (16, 12)], "12″": [(16, 0), (16, 12)]}
    for label in chart.labels[:2]:
        line = shapely.LineString(np.multiply(lines.pop(label.text), chart.scale))
        assert line.distance(shapely.Point(label.box.centre)) < 0.01


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.long_cases("letter")
def test_a_quick_sheet_of_thirty_pieces_is_one_page_whatever_is_written_on_them(tmp_path, paper):
    pieces = [
        block(6 + i % 6 * 12, 5 + i // 6 * 9, 3 + i / 4, 3, notes=f"{i} is old. " * 60)
        for i in range(30)
    ]
    [page] = printed(board(*pieces), tmp_path, sheet="quick", paper=paper)
    text = " ".join(page)
    assert all(words in text for words in ("3 ft", "23″", "The exact sheet has the rest."))
    assert "30 buildings, 3 to 10 in" in text


def test_a_zone_with_a_step_has_its_depths_on_the_map():
    layout = api.load("40kdc:bm-assets-vs-assets-01").but(zones=(Zone(1, STEPPED),))
    texts = {label.text for label in TableMap(sheet_content(layout).map, 616, 487).labels}
    assert {"Zone: 14 from South", "Zone: 20 from West", "Zone: 8 from South"} <= {
        " ".join(t.split()) for t in texts
    }


def test_a_crowded_board_runs_on_under_repeated_headings(tmp_path):
    pages = printed(CROWDED, tmp_path)
    assert len(pages) > 2
    assert all(any("Second point" in line for line in page) for page in pages[1:4])
    assert sum(" corner " in line and " from " in line for page in pages for line in page) == 160


def test_the_sheet_has_the_shelf_list_the_key_and_the_findings(tmp_path):
    layout = board(block(20, 20), block(22, 20), block(50, 20, 12, 6, "wood"))
    layout = agree(layout, [each for each in api.check(layout) if each.rule == "overlap"])
    text = " ".join(printed(layout, tmp_path)[0])
    for expected in (
        "NORTH EDGE",
        "2 × Building, 4 × 4",
        "5+ cover",
        "No. 1 and 2: Building overlaps",
        "Error. No. 3: Wood measures",
    ):
        assert expected in text
    assert "Difficult" not in text, "the key has only what is on this board"


def test_users_text_stays_text_in_pdf_and_svg(tmp_path):
    layout = board(block(20, 20).but(name="<b>Inn</b> & co")).but(title="<script>x</script>")
    assert {"<script>x</script>"} <= set(printed(layout, tmp_path)[0])
    api.export(layout, tmp_path / "a.svg")
    tree = ElementTree.parse(tmp_path / "a.svg")
    assert "<b>Inn</b> & co" in "".join(tree.getroot().itertext())
    assert not [each for each in tree.iter() if each.tag.endswith(("script", "image"))]


def test_the_pdf_is_all_vectors(tmp_path):
    api.export(api.generate(seed=4), tmp_path / "a.pdf")
    assert b"/Subtype /Image" not in (tmp_path / "a.pdf").read_bytes()


def test_on_a_crowded_published_layout_every_figure_stands_near_its_point():
    chart = TableMap(sheet_content(api.load("40kdc:bm-assets-vs-assets-01")).map, 616, 487)
    figures = [label for label in chart.labels if label.kind == "reading"]
    assert len(figures) > 30
    for figure in figures:
        point = shapely.Point(figure.subject.coords[-1])
        assert shapely.box(*figure.box).distance(point) < 2 * figure.size, figure.text


def test_a_long_name_of_a_group_keeps_what_it_is_a_group_of():
    layout = board(block(20, 20).but(name="Group of 3 overgrown temples"))
    labels = TableMap(sheet_content(layout).map, 616, 487).labels
    assert "3 overgrown temples" in {label.text for label in labels}


def test_a_sheet_has_one_figure_for_coverage(tmp_path):
    layout = api.generate(seed=2, rules="scatter")
    text = " ".join(line for page in printed(layout, tmp_path, sheet="quick") for line in page)
    assert re.findall(r"(\d+)%", text) == [f"{layout.coverage:.0f}"]


@needs_poppler
def test_a_metric_sheet_has_a_metric_grid(tmp_path):
    layout = board(table="180x120cm", rules="").but(unit="cm", zones=())
    text = " ".join(printed(layout, tmp_path, sheet="quick")[0])
    assert "30 60 90 120 150 180 30 60 90 120" in text
    assert "Grid: 30 cm" in text
    [page] = rendered(tmp_path / "sheet.pdf", 200)
    inked = np.flatnonzero(page[int(len(page) * 0.3)] < 250)
    lines = inked[np.diff(inked, prepend=0) > 3]
    assert len(lines) == 7
    assert np.ptp(np.diff(lines)) <= 3, "the table's sides are whole squares apart"
