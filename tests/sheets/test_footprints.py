import math
import re

import numpy as np
import pypdf
import pytest
import shapely
from click.testing import CliRunner

from terrain_editor import api
from terrain_editor.cli.boards import export
from terrain_editor.model.base.geometry import rectangle
from tests.boards import block, board, course

PAPERS = {"a4": (210 / 25.4, 297 / 25.4), "letter": (8.5, 11)}
UNPRINTABLE = 0.3


class Page:
    """The lines on a page of a PDF, in inches from its corner."""

    def __init__(self, page):
        self.size = [float(side) / 72 for side in page.mediabox.upper_right]
        self._path, self.lines, self.circles, self.clips = [], [], [], []
        self.text = " ".join(page.extract_text(visitor_operand_before=self._follow).split())
        self.text = re.sub("[\u2066-\u2069]", "", self.text)

    def _follow(self, operator, operands, matrix, _):
        if operator in (b"m", b"l", b"c"):
            x, y = map(float, operands[-2:])
            a, b, c, d, e, f = matrix
            self._path.append((operator, ((a * x + c * y + e) / 72, (b * x + d * y + f) / 72)))
        elif operator in (b"S", b"B", b"B*", b"f", b"f*", b"n") and self._path:
            steps, points = zip(*self._path, strict=True)
            self._path = []
            if b"c" in steps:
                self.circles += [np.mean(points[1:], axis=0)] if operator == b"S" else []
            elif operator == b"n":
                self.clips.append(shapely.MultiPoint(points).envelope)
            else:
                self.lines.append((operator, points))

    def shapes(self, *operators):
        return [shapely.Polygon(at) for how, at in self.lines if how in operators and len(at) > 2]

    @property
    def outlines(self):
        return self.shapes(b"S")

    @property
    def features(self):
        return self.shapes(b"B", b"B*")

    @property
    def printable(self):
        return shapely.box(0, 0, *self.size).buffer(-UNPRINTABLE)


@pytest.fixture
def printed(tmp_path):
    def pages(layouts, paper="a4"):
        api.export(layouts, tmp_path / "cut.pdf", footprints=True, paper=paper)
        return [Page(page) for page in pypdf.PdfReader(tmp_path / "cut.pdf").pages]

    return pages


def sides(shape):
    left, top, right, bottom = shape.bounds
    return sorted((right - left, bottom - top))


def ruin(x, y, wall_at=(1, 1.5), **details):
    piece = block(x, y, 6, 4, "ruin", **details)
    wall = piece.parts[0].but(name="Wall", attached=True, outline=rectangle(3, 0.5, wall_at))
    return piece.but(parts=(*piece.parts, wall))


@pytest.mark.parametrize("paper", PAPERS)
def test_small_footprints_share_pages_at_true_size_and_clear_of_each_other(printed, paper):
    sizes = [(1 + index % 4 * 0.75, 4 + index * 0.25) for index in range(12)]
    pieces = [block(30, 20, *size, angle=17 * index) for index, size in enumerate(sizes)]
    pages = printed(board(*pieces), paper)
    found = sorted(np.round([sides(each) for page in pages for each in page.outlines], 3).tolist())
    assert np.array(found) == pytest.approx(np.array(sorted(sizes)), abs=0.005)
    assert len(pages) <= 4
    for page in pages:
        assert page.size == pytest.approx(PAPERS[paper], abs=0.01)
        together = shapely.union_all(page.outlines)
        assert shapely.get_num_geometries(together) == len(page.outlines)
        assert page.printable.covers(together)


def test_the_ruler_has_true_inches_and_centimetres(printed):
    [page] = printed(board(block(9, 9)))
    strokes = [np.array(points) for _, points in page.lines if len(points) == 2]
    [rule] = [each for each in strokes if math.dist(*each) > 1]
    assert math.dist(*rule) == pytest.approx(6, abs=0.002)
    for side, step, count in ((-1, 1 / 4, 24), (1, 0.5 / 2.54, 30)):
        ticks = [start[1] for start, end in strokes if (end[0] - start[0]) * side > 0.01]
        assert np.diff(sorted(ticks)) == pytest.approx([step] * count, abs=0.002)


@pytest.mark.parametrize("paper", PAPERS)
def test_pages_taped_together_by_their_crosses_make_the_whole_footprint(printed, paper):
    pages = printed(board(block(30, 20, 17, 12, "hill", angle=40)), paper)
    assert len(pages) == 4
    shown = []
    for page in pages:
        [outline] = page.outlines
        assert sides(outline) == pytest.approx([12, 17], abs=0.005)
        corner = np.array(outline.bounds[:2])
        window = min(page.clips, key=lambda clip: clip.area).intersection(page.printable)
        shown.append(shapely.transform(window & outline, lambda at, corner=corner: at - corner))
        for number in re.findall(r"Joins page (\d+)", page.text):
            other = pages[int(number) - 1]
            theirs = np.array(other.circles) - other.outlines[0].bounds[:2]
            meet = [np.hypot(*(theirs - at + corner).T).min() < 0.005 for at in page.circles]
            assert sum(meet) == 3
        assert page.text.count("Joins page") == 2
    assert shapely.union_all(shown).area == pytest.approx(17 * 12, abs=0.05)
    assert sum(each.area for each in shown) > 17 * 12 + 10


def test_a_footprint_appears_once_with_its_count_and_its_features(printed):
    twin = ruin(40, 30, wall_at=(-1, -1.5), angle=33)
    mirrored, other = ruin(50, 10, wall_at=(-1, 1.5)), ruin(20, 30, wall_at=(0, 0))
    [page] = printed(board(ruin(10, 10), twin, mirrored, other))
    assert re.findall(r"Cut \d[^:]*: Ruin, 6 × 4 in", page.text) == [
        "Cut 3 (1 face down): Ruin, 6 × 4 in",
        "Cut 1: Ruin, 6 × 4 in",
    ]
    pairs = zip(page.outlines, page.features, strict=True)
    offsets = [outline.centroid.distance(wall.centroid) for outline, wall in pairs]
    assert offsets == pytest.approx([math.hypot(1, 1.5), 0], abs=0.005)
    assert page.text.count("Wall") == 2


def test_a_bent_river_takes_no_blank_pages(printed):
    pages = printed(board(course((0, 30), (28, 28), (30, 0))))
    assert len(pages) > 4
    for page in pages:
        assert min(page.clips, key=lambda clip: clip.area).intersects(page.outlines[0])


def test_a_published_layout_has_eight_patterns_of_two_each(printed):
    pages = printed(api.load("40kdc:bm-take-vs-prio-01"))
    captions = {each for page in pages for each in re.findall(r"Cut \d.*? in\b", page.text)}
    assert [caption[:5] for caption in captions] == ["Cut 2"] * 8
    assert all("40kdc-data" in page.text for page in pages)


def test_the_command_adds_up_layouts_and_notes_flags_that_do_nothing(tmp_path):
    source, out = str(tmp_path / "a.json"), tmp_path / "a.pdf"
    api.save(board(block(9, 9, 4, 2), deployment="dawn-of-war"), source)
    flags = ["--footprints", "--unit=cm", "--no-scenery", "-o", str(out)]
    result = CliRunner().invoke(export, [source, source, *flags])
    assert result.stderr == "Note: --no-scenery has no effect: it is not for footprints.\n"
    [page] = map(Page, pypdf.PdfReader(out).pages)
    assert "Cut 2: Building, 10 × 5 cm" in page.text
    assert len(page.outlines) == 1


@pytest.mark.parametrize(
    ("pieces", "name", "cause"),
    [
        ([], "a.pdf", "no terrain"),
        ([block(9, 9)], "a.png", "only in a .pdf"),
        ([block(200, 200, 400, 400, "lake")], "a.pdf", "over 300 pages"),
    ],
)
def test_what_cannot_be_printed_is_refused(tmp_path, pieces, name, cause):
    with pytest.raises(api.TerrainError, match=cause):
        api.export(board(*pieces), tmp_path / name, footprints=True)
    assert not (tmp_path / name).exists()
