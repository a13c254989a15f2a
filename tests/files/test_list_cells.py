"""Headings, sizes and quantities as people write them are read rightly, or are doubts."""

from pathlib import Path

import pytest

from terrain_editor import api
from tests.files.test_club_lists import counts, read, workbook

LISTS = Path(__file__).parents[1] / "samples" / "lists"


def sample(name):
    return read((LISTS / name).read_bytes())


def read_row(headings, cells):
    text = "\n".join("\t".join(row) for row in (headings, cells))
    [item] = read(text).items
    return item


def test_a_club_s_workbook_row_by_row():
    found = sample("club.xlsx")
    rows = [
        (item.quantity, item.name, item.kind, round(item.width, 1), round(item.depth, 1), item.box)
        for item in found.items
    ]
    assert rows == [
        (6, "Big green hill", "hill", 12, 8, "Crate A"),
        (5, "Small hill", "hill", 9, 6, "Crate A"),
        (2, "Stepped hill (spare)", "hill", 11.8, 7.9, "on loan"),
        (8, "Wood base w/ 3 trees", "wood", 10, 7, "Crate B"),
        (5, "Pine copse", "wood", 8, 8, "Crate B"),
        (7, "Tudor cottage", "building", 6, 4, "Crate C"),
        (2, "Watchtower", "building", 4, 4, "Crate C"),
        (3, "Rock outcrop", "building", 6, 5, "Crate C"),
        (1, "Chapel", "building", 8.5, 5, "shelf"),
        (10, "Stone walls", "obstacle", 6, 0.6, "Tub D"),
        (4, "Hedges", "obstacle", 8, 1, "Tub D"),
        (6, "Wheat field (doormat)", "rough", 9, 6, "Tub E"),
        (4, "Pond", "lake", 7, 5, "Tub E"),
        (3, "Swamp", "rough", 7.9, 5.9, "Tub E"),
    ]
    heights = [2, 1.5, 1.9685, 6, 7, 5, 9, 4, 7, 1, 1, 0, None, None]
    assert [item.height for item in found.items] == heights
    shapes = {item.name: item.shape for item in found.items if item.shape}
    assert shapes == {"Wood base w/ 3 trees": "natural", "Pine copse": "oval", "Pond": "oval"}
    for guess in ("Battle mats", "1 broken", "0.6 in wide"):
        assert any(guess in note for note in found.notes)


@pytest.mark.parametrize(
    ("name", "pieces"),
    [
        ("markdown-table.csv", [(2, 5, 4), (4, 0.5, 3.5)]),
        ("heading-size-lxw.csv", [(2, 8, 5)]),
        ("size-with-remark.csv", [(3, 6, 4)]),
        ("numbered.csv", [(1, 6, 4)] * 3),
        ("one-accent.csv", [(2, 6, 4)] * 2),
    ],
)
def test_a_sample_is_read(name, pieces):
    assert [(item.quantity, item.width, item.depth) for item in sample(name).items] == pieces


@pytest.mark.parametrize(
    ("name", "cause"),
    [("open-quote.csv", "Line 2 opens a quotation mark"), ("quantity-na.csv", "(?s)“n/a”.*“-”")],
)
def test_a_sample_is_refused_with_its_cause(name, cause):
    with pytest.raises(api.TerrainError, match=cause):
        sample(name)


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ('A,hill,6x4,Red\nB,hill,6x4,"Blue', 3),
        ('"A,hill,6x4,Red\nB,hill,6x4",Blue', 2),
        ('A,hill,6x4,"Red\nB,hill,6x4,"Blue', 2),
    ],
)
def test_an_open_quote_is_refused_even_if_a_later_one_closes_it(rows, line):
    with pytest.raises(api.TerrainError, match=f"Line {line} opens a quotation mark"):
        read(f"name,kind,size,box\n{rows}")


def test_a_cell_may_have_several_lines_and_inch_marks():
    [hill] = read('name,kind,size,box\n"Big, green\nhill",hill,6" x 4",Red').items
    assert (hill.name, hill.width, hill.depth, hill.box) == ("Big, green hill", 6, 4, "Red")


@pytest.mark.parametrize(
    "text",
    [
        "# Ours\n\n| **Piece** | Qty | Size |\n|:--|--:|:-:|\n| **Ruin, tall** | 2 | 5x4 |\n",
        "Piece | Qty | Size\n--- | --- | ---\nRuin, tall | 2 | 5x4",
        "+---+---+\n| Piece | Qty | Size |\n+===+===+\n| Ruin, tall | 2 | 5x4 |\n+---+---+",
        "Piece        Qty   Size\n-----        ---   ----\nRuin, tall   2     5 x 4",
    ],
)
def test_a_table_from_a_forum_or_a_letter(text):
    [ruin] = read(text).items
    assert (ruin.name, ruin.quantity, ruin.width, ruin.depth) == ("Ruin, tall", 2, 5, 4)


@pytest.mark.parametrize(
    "headings",
    [
        "Item|Type|How many?|Size (approx)|Ht|Where kept",
        "Description|Category|No. of pieces|Approx. size (inches)|Height (approx.)|Location",
        'Terrain|Terrain type|Qty owned|Size (L×W)|Ht (")|Stored in',
        "Terrain piece|Type of terrain|Number owned|L x W|How tall|Box no.",
        "What|Kind|Quantity (total)|Footprint (W x D, in)|Max height|Storage box",
        "Scenery|Sort|#|Base size|Height in inches|Tub",
        "Name/description|Type|In stock|Size (W×H)|Height|Box (if any)",
        "Piece name|Type|How many do we have|Dimensions (length x width)|H|Where",
    ],
)
def test_headings_in_a_club_s_own_words(headings):
    item = read_row(headings.split("|"), ["Mill", "ruin", "3", "8x5", "4", "Red"])
    sizes = (item.width, item.depth, item.height)
    assert (item.name, item.kind, item.quantity, sizes, item.box) == (
        ("Mill", "ruin", 3, (8, 5, 4), "Red")
    )


def test_a_plain_heading_comes_before_a_loose_one():
    headings = "Item,Description,Name,Category,Type,Size,Base,Total,Qty (broken),Qty,Location,Box"
    item = read_row(
        headings.split(","),
        ["7", "Old", "Mill", "Fantasy", "ruin", "8x5", "MDF", "40", "1", "3", "Loft", "Red"],
    )
    assert (item.name, item.kind, item.width, item.quantity, item.box) == (
        "Mill",
        "ruin",
        8,
        3,
        "Red",
    )


@pytest.mark.parametrize("heading", ["No.", "#", "Number"])
def test_a_column_that_numbers_the_rows_is_no_quantity(heading):
    rows = f"{heading},name,kind,size\n{{}},A,hill,8x5\n{{}},B,hill,8x5\n{{}},C,hill,8x5"
    assert counts(read(rows.format(1, 2, 3))) == {"A": 1, "B": 1, "C": 1}
    assert counts(read(rows.format(4, 2, 3))) == {"A": 4, "B": 2, "C": 3}


@pytest.mark.parametrize(
    ("heading", "cell"),
    [("Size (H×W×D)", "4x8x5"), ("W x H x D", "8x4x5"), ("Size (L x W x H) mm", "203.2x127x101.6")],
)
def test_a_heading_says_which_number_is_the_height(heading, cell):
    item = read_row(["name", heading], ["Ruin", cell])
    assert (item.width, item.depth, item.height) == (8, 5, 4)


def test_a_height_in_floors_is_not_taken_for_inches():
    assert read_row(["name", "size", "Height (floors)"], ["Ruin", "8x5", "2"]).height is None


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ('8" round', (8, 8, None, "oval")),
        ("Round, 8 in", (8, 8, None, "oval")),
        ("8 (round)", (8, 8, None, "oval")),
        ("Ø 254mm", (10, 10, None, "oval")),
        ('8" dia. x 3" high', (8, 8, 3, "oval")),
        ("8 inches across", (8, 8, None, "oval")),
        ('4" radius', (8, 8, None, "oval")),
        ('6" square', (6, 6, None, "rectangle")),
        ("3in cube", (3, 3, 3, "rectangle")),
        ("7x5 oval", (7, 5, None, "oval")),
        ("10 x 7 kidney", (10, 7, None, "natural")),
        ("10x7 (kidney-shaped)", (10, 7, None, "natural")),
        ("6x6 L-shaped", (6, 6, None, "L")),
        ("6x4 (approx)", (6, 4, None, None)),
        ("approx. 6 by 4", (6, 4, None, None)),
        ("~6x4", (6, 4, None, None)),
        ("6x4ish", (6, 4, None, None)),
        ("6x4 each", (6, 4, None, None)),
        ("6x4 (with base)", (6, 4, None, None)),
        ("6x4 (2 floors)", (6, 4, None, None)),
        ("25.4x12.7 (cm)", (10, 5, None, None)),
        ("25,4cm x 12,7", (10, 5, None, None)),
        ("25.4 x 12.7 cms x 2.54", (10, 5, 1, None)),
        ("6”x4”", (6, 4, None, None)),
        ("1' x 6\"", (12, 6, None, None)),
        ('6x4, 3" high', (6, 4, 3, None)),
        ('6x4 (3" tall)', (6, 4, 3, None)),
        ('6" long, 4" wide and 3" high', (6, 4, 3, None)),
        ("3H x 6W x 4D", (6, 4, 3, None)),
        ("6x4x3H", (6, 4, 3, None)),
        ("L6 W4 H3", (6, 4, 3, None)),
        ("6Lx4Wx3H", (6, 4, 3, None)),
    ],
)
def test_a_size_in_words(cell, expected):
    item = read_row(["name", "size"], ["Hill", cell])
    assert (item.width, item.depth, item.height, item.shape) == expected


@pytest.mark.parametrize(
    "cell",
    [
        *('6" long', "6", "6-8 x 4", "6x4 or 8x5", "6x4, 8x5", "6x4 and 8", "6x4 (x2)", "6x4 (2)"),
        *("15x10 (6x4in)", "6x4 (metric)", "6x4 hexes", "2' x 6", "6x", "x4", "large", "6xx4"),
        *('3" high', "6x4, 5cm high", "6x4x3x2", "6x4 round square", "6,4"),
    ],
)
def test_a_size_that_could_mean_two_things_is_a_doubt(cell):
    with pytest.raises(api.TerrainError, match="Row 2, column “size”"):
        read_row(["name", "size"], ["Hill", cell])


@pytest.mark.parametrize(
    ("name", "cell", "expected"),
    [
        ("Wall", '6" long', (6, 0.6, None)),
        ("Hedge", "6in long x 2in high", (6, 0.6, 2)),
        ("Fence", "254mm", (10, 0.6, None)),
    ],
)
def test_a_wall_needs_only_its_length(name, cell, expected):
    item = read_row(["name", "size"], [name, cell])
    assert (item.width, item.depth, item.height) == expected


def test_sides_and_heights_in_columns_of_their_own_may_have_words_too():
    headings = ["name", "length", "width", "height"]
    item = read_row(headings, ["Hill", 'about 8"', "5 (at most)", '2" high'])
    assert (item.width, item.depth, item.height) == (8, 5, 2)
    item = read_row(headings, ["Pond", '8" round', "-", "flat"])
    assert (item.width, item.depth, item.height) == (8, 8, 0)


def test_two_heights_that_differ_are_a_doubt():
    with pytest.raises(api.TerrainError, match="another height"):
        read_row(["name", "size", "height"], ["Hill", "6x4x3", "5"])


@pytest.mark.parametrize(
    "cell", ["6", "x6", "6x", "× 6", "six", "6 pcs", "6 off", "6 (1 broken)", "about 6", "6.0"]
)
def test_a_quantity_in_words(cell):
    assert read_row(["name", "size", "qty"], ["Hill", "6x4", cell]).quantity == 6


@pytest.mark.parametrize(
    "cell",
    [
        *("n/a", "-", "?", "tbc", "lots", "null", "2-3", "6+", "3?", "2x3", "2 sets", "-2", "2.5"),
        *("2 (pairs)", "2 (sets of 4)", "3 (+1 unpainted)", "3 (4)", "3 (or 4)", "#N/A", "1,000"),
    ],
)
def test_a_quantity_that_is_no_one_number_is_a_doubt(cell):
    with pytest.raises(api.TerrainError, match="Row 2, column “qty”"):
        read_row(["name", "size", "qty"], ["Hill", "6x4", cell])


def test_an_empty_quantity_is_one_with_a_note():
    found = read("name,kind,size,qty\nA,hill,6x4,")
    assert (counts(found), "Row 2 has no quantity" in found.notes[0]) == ({"A": 1}, True)


def list_of(names):
    return "name,kind,size\n" + "\n".join(f"{name},ruin,6x4" for name in names)


@pytest.mark.parametrize(
    ("names", "total"),
    [
        (["Ruin (1)", "ruin (2)"], 2),
        (["Ruin [3]", "Ruin [1]", "Ruin [2]"], 3),
        (["Ruin", "Ruin (2)", "Ruin (3)"], 3),
        (["Ruin (1)", "Ruin (2)", "Ruin (4)"], 3),
        (["Ruin (1)", "Ruin (2)", "Tower (x3)", "Mill (1)"], 6),
        (["Ruin 1", "Ruin #2", "Ruin no. 3"], 3),
        (["Ruin (4)", "Tower (2)"], 6),
        (["Ruin (2)", "Ruin (2)"], 4),
    ],
)
def test_a_number_in_a_name_may_count_the_pieces_or_number_them(names, total):
    assert sum(counts(read(list_of(names))).values()) == total


@pytest.mark.parametrize(
    "names",
    [
        ["Ruin (2)", "Ruin (3)"],
        ["Ruin (1)", "Ruin (6)"],
        ["Ruin (1)", "Tower (2)", "Mill (3)"],
        ["Ruin (1)", "Ruin (2)", "Tower (4)"],
    ],
)
def test_a_number_that_could_do_either_is_a_doubt(names):
    with pytest.raises(api.TerrainError, match="if it is one piece's number"):
        read(list_of(names))


@pytest.mark.parametrize(
    "row",
    [
        "Grass mat,,6'x4',2",
        "Jungle mats (rolled),other,72x48,2",
        "Green one,battle mat,6x4,1",
        "Tape measures,misc,,5",
        "Last updated,3 Sept,,",
        "The big ruin is out on loan to Jo,,,",
    ],
)
def test_a_row_that_is_no_terrain_is_skipped_with_a_note(row):
    found = read(f"name,kind,size,qty\nFelt mat,rough,9x6,3\n{row}")
    assert (counts(found), "Skipped row 3" in found.notes[0]) == ({"Felt mat": 3}, True)


def test_a_piece_without_its_size_is_not_taken_for_headings():
    with pytest.raises(api.TerrainError, match="Row 3, column “size”"):
        read("name,kind,size,box\nA,hill,6x4,Red\nContainer,scenery,,shelf")


def test_a_subheading_gives_the_kind_where_a_name_does_not():
    found = read("name,size\nHILLS\nBig green one,12x8\nWOODS\nBirches,8x6\nOld hut,4x3")
    assert [item.kind for item in found.items] == ["hill", "wood", "building"]


def test_a_box_is_one_box_however_it_is_typed():
    boxes = ["Tub E", "tub e", "TUB  E", "TubE", '"', "Box 1 2", "Box 12", "ditto", "-"]
    rows = [[f"Hill {letter}", "6x4", box] for letter, box in zip("abcdefghi", boxes, strict=True)]
    found = read(workbook({"All": [["name", "size", "box"], *rows]}))
    assert [item.box for item in found.items] == [*["Tub E"] * 5, "Box 1 2", "Box 12", "Box 12", ""]


def test_a_subheading_may_have_a_remark_beside_it():
    assert counts(read("name,size,notes\nHILLS,,Jo made these\nBig one,12x8,")) == {"Big one": 1}


@pytest.mark.parametrize(
    ("name", "quantity"),
    [
        *(
            (name, 4)
            for name in ("4 hills", "Four big hills", "Set of 4 walls", "Walls - 4 pieces")
        ),
        *((name, 4) for name in ("Hills (4 of these)", "Walls (set of four)", "Hills, x4")),
        ("Pair of towers", 2),
        *((name, 1) for name in ("2 storey houses", "6 inch walls", "1944 ruins", "40k ruins")),
        *((name, 1) for name in ("Ruin 6 x 4", "6 x 4 ruins", "Three oaks hill")),
    ],
)
def test_a_name_may_say_how_many(name, quantity):
    assert read_row(["name", "size"], [name, "6x4"]).quantity == quantity


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("name,size,qty\nHill x3,6x4,1", "“Hill x3” for 1"),
        ("name,size,Stückzahl\nHill,6x4,3", "If “Stückzahl” says how many"),
        ("name,size,\nHill,6x4,3", "If “column 3” says how many"),
    ],
)
def test_a_count_that_was_not_used_is_noted(text, note):
    found = read(text)
    assert found.items[0].quantity == 1
    assert note in " ".join(found.notes)


@pytest.mark.parametrize("between", ["WISH LIST", "\nSold:\nname,size"])
def test_pieces_that_the_club_does_not_have_are_a_doubt(between):
    with pytest.raises(api.TerrainError, match=r"(?s)unclear:\nRow \d is under"):
        read(f"name,size\nHill,6x4\n{between}\nTower,4x4")


@pytest.mark.parametrize(
    "text", ["name,Diameter (mm)\nPond,254", "name,length,width,diameter\nPond,,,10"]
)
def test_a_column_of_diameters(text):
    [pond] = read(text).items
    assert (pond.width, pond.depth, pond.shape) == (10, 10, "oval")


def test_a_side_and_a_height_are_not_taken_for_two_sides():
    with pytest.raises(api.TerrainError, match="one side and a height"):
        read_row(["name", "Size (L×H)"], ["Wall", "6x2"])
