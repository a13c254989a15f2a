"""Renders each kind of page, and judges its pixels."""

import subprocess
from functools import cache
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter

from terrain_editor import api
from terrain_editor.drawing.images.photos import jpeg_bytes
from terrain_editor.drawing.images.pictures import blank_image
from terrain_editor.files.reading import read_event
from terrain_editor.sheets.content.sheet import map_content
from terrain_editor.sheets.event.contents import SECTIONS, PackContents
from terrain_editor.sheets.event.pack import pack_sections
from terrain_editor.sheets.export.options import ExportOptions
from terrain_editor.sheets.footprints.pages import footprint_pages
from terrain_editor.sheets.map.table_map import TableMap
from terrain_editor.sheets.pages.plan import plan_pages
from terrain_editor.sheets.pages.setup_sheet import setup_sheet
from terrain_editor.sheets.paper.printing import PAPERS, Section, pdf_bytes
from tests.boards import block, board
from tests.pages import margins, needs_poppler, rendered

pytestmark = needs_poppler

SAMPLES = Path(__file__).parents[1] / "samples"
TILE = 24
"""Points. No page should have a black square this large."""


@cache
def event(name="kow"):
    return read_event(SAMPLES / f"{name}-event.json")


def sample(name):
    return api.load(SAMPLES / "version-2" / f"board-{name}.json")


def view():
    """A view in 3D has a transparent sky."""
    image = blank_image(QSize(300, 200))
    with QPainter(image) as painter:
        painter.fillRect(100, 100, 100, 50, "tan")
    return jpeg_bytes(image)


def part_of_pack(section):
    contents = PackContents((section,), None if section in ("overview", "packing") else 2)
    return lambda paper: pack_sections(event(), paper, contents)


def small_maps(paper):
    rounds = tuple(round_.but(is_shared=False) for round_ in event().rounds)
    return pack_sections(event().but(rounds=rounds), paper, PackContents(("booklet",), round=1))


KINDS = {
    **{section: part_of_pack(section) for section in SECTIONS},
    "small-maps": small_maps,
    "published-cards": lambda paper: pack_sections(
        event("40k"), paper, PackContents(("cards",), 1)
    ),
    "exact": lambda paper: [setup_sheet(sample("40k-11"), paper)],
    "quick": lambda paper: [
        setup_sheet(sample("classic"), paper, ExportOptions(log=True, sheet="quick"))
    ],
    "photos-and-view": lambda paper: [
        setup_sheet(sample("photos"), paper, ExportOptions(view=view()))
    ],
    "plans": lambda paper: plan_pages(sample("plans"), paper),
    "footprints": lambda paper: footprint_pages([board(block(9, 9), block(30, 20, 12, 9))], paper),
}


def write(kind, paper, folder):
    path = folder / f"{kind}.pdf"
    path.write_bytes(pdf_bytes(KINDS[kind](PAPERS[paper]), PAPERS[paper], kind))
    return path


def darkest_tile(page):
    rows, columns = (side // TILE for side in page.shape)
    tiles = page[: rows * TILE, : columns * TILE].reshape(rows, TILE, columns, TILE)
    return tiles.mean(axis=(1, 3)).min()


@pytest.mark.parametrize(
    ("kind", "paper"), list(zip(KINDS, ["a4", "letter"] * len(KINDS), strict=False))
)
def test_a_page_is_light_has_something_on_it_and_keeps_its_margins(kind, paper, tmp_path):
    pages = rendered(write(kind, paper, tmp_path))
    assert pages
    for page in pages:
        assert min(margins(page)) >= 27
        assert np.mean(page[66:-45] < 200) > 0.001, "Only the title and the footer are there."
        assert page.mean() > 215
        assert darkest_tile(page) > 40


def test_a_card_s_map_has_a_white_mat_and_pale_zones(tmp_path):
    [page] = rendered(write("cards", "a4", tmp_path))
    # The first map is 173 by 115 points, and its zones take a quarter of its depth each.
    first_map = page[136:251, 30:203]
    north, middle, south = (np.median(first_map[a:b]) for a, b in ((3, 25), (32, 83), (90, 112)))
    assert middle >= 254  # A PDF keeps it as a JPEG.
    assert 230 < north < 253
    assert 230 < south < 253


def test_the_scale_of_a_small_map_keeps_clear_of_the_edge_s_name(tmp_path):
    chart = TableMap(map_content(board(block(9, 9), table="4x4")), 267, 220)
    sections = [Section("Small", "", [chart.block])]
    path = tmp_path / "maps.pdf"
    path.write_bytes(pdf_bytes(sections, PAPERS["a4"], ""))
    found = subprocess.run(["pdftotext", "-bbox", path, "-"], capture_output=True)
    words = [word for word in ElementTree.fromstring(found.stdout).iter() if "xMin" in word.attrib]
    boxes = [
        shapely.box(*map(float, word.attrib.values()))
        for word in words
        if word.text in ("SOUTH", "12", "in", "Grid:")
    ]
    assert [word.text for word in words].count("SOUTH") == 1
    assert not any(a.intersection(b).area for a, b in combinations(boxes, 2))
