"""Whole events, from a spreadsheet to a printed pack, as organisers run them."""

import json
from collections import Counter
from itertools import combinations, pairwise, product
from pathlib import Path

import pypdf
import pytest
import segno
from PySide6.QtGui import QImage, QPainter

from terrain_editor import api
from terrain_editor.files.exchange.warhammer_40k.published import published_layouts
from terrain_editor.files.reading import read_event
from terrain_editor.sheets.event.cards import table_cards
from terrain_editor.sheets.paper.printing import PAPERS
from tests.boards import block, board, errors, footprint
from tests.events import items_on
from tests.pages import text_of

FOOTPRINTS = """name,kind,size,quantity,shape
Large base,ruin,11.5x7,64,rectangle
Wedge base,ruin,11.5x8,32,triangle
Medium base,ruin,6x4,64,rectangle
Long strip,ruin,10x2.5,32,rectangle
Short strip,ruin,6x2,64,rectangle
"""
RANKS = """name,kind,size,height,quantity
Cottage,building,6x6,5,20
Pine wood,wood,10x7,6,20
Knoll,hill,11x8,2,20
Stone wall,obstacle,6x1,1,20
Cornfield,rough,9x6,0.5,20
"""
# Enough for seven pieces on each of eight tables, of which no two kits are the same.
SMALL_CLUB = Path(__file__).parents[1] / "samples" / "small-club.csv"


def pages(path):
    return [" ".join(text_of(page).split()) for page in pypdf.PdfReader(path).pages]


def moved(before, after):
    """How many pieces have no like piece within 2 in of them."""
    return sum(
        not any(
            old.name == new.name and footprint(old).hausdorff_distance(footprint(new)) < 2
            for old in before.terrain
        )
        for new in after.terrain
    )


@pytest.mark.sweep(long=True)
def test_sixteen_tables_play_five_published_layouts_from_the_standard_footprints(run):
    Path("club.csv").write_text(FOOTPRINTS)
    chosen = " ".join(f"--layout 40kdc:{each.id}" for each in published_layouts()[:45:9])
    status, _, said = run(f"event --collection club.csv {chosen} --tables 16 --rounds 5 -o gt")
    assert status == 0, said
    event = read_event(Path("gt/event.json"))
    kit = {"Large base": 4, "Wedge base": 2, "Medium base": 4, "Long strip": 2, "Short strip": 4}
    assert [items_on(each.layout) for *_, each in event.boards()] == [kit] * 80
    printed = pages("gt/pack.pdf")
    assert sum("after round" in page.lower() for page in printed) == 4
    assert not any("Nothing moves" in page for page in printed)
    assert sum("Packing lists" in page for page in printed) == 1
    assert len(printed) <= 35


@pytest.mark.sweep(long=True)
def test_ten_tables_play_five_different_maps_of_kings_of_war(run):
    Path("club.csv").write_text(RANKS)
    line = "event --game kings-of-war --collection club.csv --boards per-round --seed 1"
    status, said, _ = run(f"{line} --tables 10 --rounds 5 --mission Loot --mission Raze -o gt")
    assert (status, "50 of 50 boards fair" in said) == (0, True)
    event = read_event(Path("gt/event.json"))
    maps = [each.layout for each in event.tables[0].boards]
    assert all([each.layout for each in table.boards] == maps for table in event.tables)
    assert all(moved(*pair) >= 2 for pair in combinations(maps, 2))
    assert all(2.5 <= moved(*pair) <= 5 for pair in pairwise(maps))
    assert not any(map(errors, maps))
    booklet = [page for page in pages("gt/pack.pdf") if "Players' booklet" in page]
    assert ["Raze" in page for page in booklet] == [False, True, False, True, False, True, False]


@pytest.mark.sweep(long=True)
def test_a_small_club_fills_eight_tables_evenly_and_fairly(run):
    line = f"event --collection {SMALL_CLUB.as_posix()} --tables 8 --rounds 3 --seed 1"
    assert run(f"{line} -o gt")[0] == 0
    event = read_event(Path("gt/event.json"))
    # The dice may put down a wall together with another owned item, as parts of one piece.
    kits = [
        Counter(
            part.kind
            for piece in table.boards[0].layout.terrain
            for part in piece.parts
            if part.item and not part.attached
        )
        for table in event.tables
    ]
    assert [kit.total() for kit in kits] == [7] * 8
    assert all(abs(a[kind] - b[kind]) <= 1 for a, b in combinations(kits, 2) for kind in a + b)
    layouts = [each.layout for *_, each in event.boards()]
    assert all(api.analyse(each).fair and not errors(each) for each in layouts)


def test_each_box_may_be_a_table_and_the_preview_writes_nothing(run):
    rows = (
        f"{box} {kind},{kind},10x8,3,{box}" for box in ("Moor", "Port") for kind in ("hill", "wood")
    )
    Path("club.csv").write_text("\n".join(["name,kind,size,qty,box", *rows]))
    line = "event --collection club.csv --rules scatter --tables 2 --rounds 1 --seed 1 --table 4x4"
    status, said, _ = run(f"{line} -o gt --preview")
    assert (status, "3 hills" in said) == (0, True)
    assert not Path("gt").exists()
    assert run(f"{line} -o gt --kits boxes")[0] == 0
    tables = read_event(Path("gt/event.json")).tables
    assert [{item.box for item in table.stock} for table in tables] == [{"Moor"}, {"Port"}]


@pytest.fixture
def _planned(run):
    for name, x in (("a", 20), ("b", 40)):
        api.save(board(block(x, 20)), f"{name}.json")
    assert run("event --layout a.json --layout b.json --tables 3 --rounds 3 -o gt")[0] == 0


@pytest.mark.usefixtures("_planned")
def test_a_short_list_of_layouts_starts_again():
    places = [api.load(f"gt/round-{n}/table-3.json").pieces[0].centre for n in (1, 2, 3)]
    assert places == [(20, 20), (40, 20), (20, 20)]


@pytest.mark.usefixtures("_planned")
def test_the_pack_has_the_sections_asked_for_and_a_shared_map_once(run):
    def count(flags):
        assert run(f"pack gt/event.json -o p.pdf {flags}")[0] == 0
        return len(pages("p.pdf"))

    assert (count("--sections sheets"), count("--sections sheets --every-table")) == (3, 9)
    assert (count("--sections Moves,packing"), count("--sections overview")) == (3, 1)
    status, _, said = run("pack gt/event.json -o p.pdf --sections bookelt")
    assert (status, "booklet" in said) == (2, True)


@pytest.mark.usefixtures("_planned", "qapp")
def test_a_card_s_code_leads_to_its_own_table(run):
    line = "event --layout a.json --tables 2 --rounds 1 --link club.example/gt.html -o gt"
    assert run(line)[0] == 0
    card = table_cards(read_event(Path("gt/event.json")), [0], PAPERS["a4"]).blocks[1]
    image = QImage(round(PAPERS["a4"].text_width * 3), 260, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        painter.scale(3, 3)
        card.paint(painter)

    def is_black(x, y):
        return image.pixelColor(int(x), int(y)).lightness() < 20

    corner = product(range(image.width() - 240, image.width()), range(image.height()))
    xs, ys = zip(*(at for at in corner if is_black(*at)), strict=True)
    wanted = segno.make_qr("https://club.example/gt.html#table=2", error="m").matrix
    side, cells = (max(xs) - min(xs) + 1) / len(wanted), range(len(wanted))
    assert [
        [is_black(min(xs) + (x + 0.5) * side, min(ys) + (y + 0.5) * side) for x in cells]
        for y in cells
    ] == [list(map(bool, row)) for row in wanted]


@pytest.mark.sweep(long=True)
def test_the_page_for_120_tables_and_five_rounds_is_small(run):
    chosen = " ".join(f"--layout 40kdc:{each.id}" for each in published_layouts()[:5])
    assert run(f"event {chosen} --tables 120 --rounds 5 -o gt")[0] == 0
    assert Path("gt/index.html").stat().st_size < 2_000_000
    assert len(json.loads(Path("gt/event.json").read_bytes())["tables"]) == 120


def test_the_command_names_short_tables_and_those_with_their_own_map(run, qapp):
    club = SMALL_CLUB.with_name("lists") / "club.xlsx"
    flags = "--game kings-of-war --boards per-round --kit hill=2 --kit obstacle=3 --seed 1"
    code, _, said = run(f"event --collection '{club}' --tables 5 --rounds 1 {flags} -o cup")
    assert code == 0
    assert "enough for 4 full tables" in said
    assert "Table 5, round 1 cannot follow the room's map, and has its own." in said
