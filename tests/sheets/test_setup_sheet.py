import math
import re
from itertools import combinations
from xml.etree import ElementTree

import pypdf
import pytest
import shapely
from shapely import affinity

from terrain_editor import api
from terrain_editor.rules.findings import agree
from terrain_editor.sheets.measurements import placements
from terrain_editor.sheets.table_map import TableMap
from tests.boards import block, board, course

READING = re.compile(r"(?<!\S)([\d.]*)([¼½¾]?) (North|South|West|East)\b")


def printed(layout, tmp_path, **options):
    """The lines of each page."""
    api.export(layout, tmp_path / "sheet.pdf", **{"paper": "a4", **options})
    pages = pypdf.PdfReader(tmp_path / "sheet.pdf").pages
    return [[" ".join(line.split()) for line in page.extract_text().splitlines()] for page in pages]


def readings_by_number(pages, layout):
    """For each numbered row, its readings as an axis and a coordinate."""
    inches = 1 / 2.54 if layout.unit == "cm" else 1
    rows, number = {}, None
    text = "\n".join(line for page in pages for line in page)
    table = text[text.index("Second point") : text.index("\nKey\n")]
    for line in table.partition("Fetch from the shelf")[0].splitlines():
        if start := re.match(r"(\d+[a-z]?) [A-Z].* × ", line):
            number = start[1]
        line = re.sub(r"on the (\w+) edge", r"0 \1", line)
        for whole, quarter, edge in READING.findall(line) if number else ():
            length = (float(whole or 0) + {"": 0, "¼": 0.25, "½": 0.5, "¾": 0.75}[quarter]) * inches
            far = {"East": layout.table.width, "South": layout.table.depth}.get(edge)
            rows.setdefault(number, []).append(
                (int(edge in ("North", "South")), far - length if far else length)
            )
    return rows


def point_from(pair):
    return tuple(coordinate for _, coordinate in sorted(pair))


def built(each, readings):
    """Where a volunteer puts the part, who sees on the map only which points are marked."""
    dot, pivot = each.spots[0].point, point_from(readings[:2])
    shape = affinity.translate(each.part.shape, pivot[0] - dot[0], pivot[1] - dot[1])
    if not each.second:
        assert (
            each.piece.angle % 90 == 0
            or each.part.look in ("tower", "crater")
            or len(each.part.outline) == 4
        )
        return shape
    (axis, wanted), arm = (
        readings[2],
        (each.second.point[0] - dot[0], each.second.point[1] - dot[1]),
    )

    def miss(degrees):
        turn = math.atan2(arm[1], arm[0]) + math.radians(degrees)
        return abs(pivot[axis] + math.hypot(*arm) * (math.cos(turn), math.sin(turn))[axis] - wanted)

    return affinity.rotate(shape, min((step / 20 for step in range(-600, 600)), key=miss), pivot)


@pytest.mark.sweep
@pytest.mark.parametrize(("table", "unit"), [("6x4", "in"), ("8x4", "cm")])
def test_the_pdf_alone_rebuilds_every_piece_to_a_quarter_inch(tmp_path, table, unit, seeds):
    for seed in seeds(100):
        layout = api.generate(table=table, seed=seed).but(unit=unit)
        pages = printed(layout, tmp_path)
        assert len(pages) <= 2
        rows, wanted = readings_by_number(pages, layout), placements(layout)
        assert len(rows) == sum(
            not part.attached for piece in layout.pieces for part in piece.parts
        )
        for each in wanted:
            readings = rows[each.label]
            if each.part.bends:
                bends = [point_from(readings[i : i + 2]) for i in range(0, len(readings), 2)]
                shape = course(*bends, kind=each.part.kind, table=table).table_parts[0].line
                assert shapely.hausdorff_distance(shape, each.part.line) <= 0.25, (seed, each.label)
            else:
                assert shapely.hausdorff_distance(built(each, readings), each.part.shape) <= 0.25, (
                    seed,
                    each.label,
                )


@pytest.mark.parametrize("table", ["6x4", "8x4"])
def test_most_ordinary_boards_take_one_page(tmp_path, table):
    api.export(
        [api.generate(table=table, seed=n) for n in range(10)], tmp_path / "a.pdf", paper="a4"
    )
    assert len(pypdf.PdfReader(tmp_path / "a.pdf").pages) <= 12


CROWDED = board(*(block(3 + i % 20 * 3.4, 3 + i // 20 * 5, 2, 2, angle=i) for i in range(160)))


@pytest.mark.parametrize(
    "layout", [api.generate(seed=4), api.generate(table="8x4", seed=9), CROWDED]
)
def test_no_label_covers_another(layout):
    labels = TableMap(layout, placements(layout), 535, 300).labels
    assert len(labels) > len(layout.pieces)
    assert not any(a.box.intersects(b.box) for a, b in combinations(labels, 2))


def test_a_crowded_board_runs_on_under_repeated_headings(tmp_path):
    pages = printed(CROWDED, tmp_path)
    assert len(pages) > 2
    assert all(any("Second point" in line for line in page) for page in pages[:3])
    assert len(readings_by_number(pages, CROWDED)) == 160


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
