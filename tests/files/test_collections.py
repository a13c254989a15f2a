import csv
import io
import unicodedata
import zipfile
from pathlib import Path

import openpyxl
import pytest

from terrain_editor import api
from terrain_editor.files.collections.collection_file import (
    collection_from_bytes,
    read_collection,
    write_collection,
)
from terrain_editor.model import Item, Kind

SAMPLE = Path(__file__).parents[1] / "samples" / "collection.csv"
TEXT = SAMPLE.read_text(encoding="utf-8")
CLEAN = read_collection(SAMPLE).items


def workbook(text):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes only"])
    sheet = book.create_sheet()
    for row in csv.reader(text.splitlines()):
        sheet.append([float(cell) if cell[0].isdigit() else cell for cell in row])
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        TEXT.replace(",", ";").replace(".", ",").encode("cp1252"),
        TEXT.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        TEXT.replace("\n", "\r").encode("utf-8-sig"),
        ("Our terrain, 2026\n\n" + TEXT.replace("\n", "\n,,,\n")).encode(),
        ("sep=;\n" + TEXT.replace(",", " ; ")).encode(),
        TEXT.replace(
            "name,kind,width,depth,height,quantity", "NAME,Type,Length,Width,Height (in),Qty"
        ).encode(),
        TEXT.replace("quantity", "Count")
        .replace(",ruin,", ",Ruins,")
        .replace(",wood,", ",Forest,")
        .encode(),
        TEXT.replace("4.5", "4 1/2").replace("6.5", "6½").replace(",12,", ",304.8mm,").encode(),
        "\n".join(",".join(line.split(",")[::-1]) for line in TEXT.splitlines()).encode(),
        "\n".join("{},{},{}x{},{}".format(*line.split(",", 4)) for line in TEXT.splitlines())
        .replace("widthxdepth", "Size")
        .encode(),
        unicodedata.normalize("NFD", TEXT)
        .replace(",12,", ",1.2E+01,")
        .replace("oval", "ｏｖａｌ")
        .replace(",9,", ",９,")
        .encode(),
        workbook(TEXT),
    ],
    ids=range(12),
)
def test_a_list_as_people_keep_it_reads_like_the_clean_one(data):
    assert collection_from_bytes(data).items == CLEAN


def test_units_in_headings_and_at_the_end_of_a_size():
    [first, second] = collection_from_bytes(
        b"Name;Kind;Size (cm)\nA;hill;25,4 x 12,7\nB;hill;10x5in"
    ).items
    assert (first.width, first.depth) == (second.width, second.depth) == (10, 5)


@pytest.mark.parametrize(
    ("text", "sizes", "note"),
    [
        ("All sizes in cm\nname,kind,width,depth\nA,hill,25.4,5in", (10, 5, None, 1), "title"),
        ("Terrain (mm)\nname,kind,size\nA,hill,254x127", (10, 5, None, 1), "in mm"),
        ("For 28 mm, in boxes\nname,kind,size\nA,hill,10x5", (10, 5, None, 1), ""),
        ("name,kind,size,height,Units\nA,hill,25.4x12.7,5.08,CM", (10, 5, 2, 1), ""),
        ("name,kind,size,unit\nA,hill,10x5,each", (10, 5, None, 1), "Ignored"),
        ("name,kind,size (cm),height\nA,hill,25.4x12.7,2", (10, 5, 2, 1), "in inches"),
        ("Number,name,kind,size\n11,A,hill,10x5", (10, 5, None, 11), "for the quantity"),
        ("Number,name,kind,size,qty\n11,A,hill,10x5,2", (10, 5, None, 2), "Ignored"),
    ],
)
def test_units_and_numbers_given_elsewhere_are_followed_or_noted(text, sizes, note):
    read = collection_from_bytes(text.encode())
    [item] = read.items
    assert (item.width, item.depth, item.height, item.quantity) == sizes
    assert [note in each for each in read.notes] == ([True] if note else [])


def test_a_second_list_in_a_workbook_and_a_formula_without_its_result_are_named(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "a.xlsx"
    for sheet in (book.active, book.create_sheet("Loft")):
        sheet.append(["name", "kind", "size", "qty"])
        sheet.append(["A", "hill", "10x5", 2])
    book.save(path)
    assert read_collection(path).notes == ("Read the sheet “Sheet”, and not “Loft”.",)
    book.active["D2"] = "=1+2"
    book.save(path)
    with pytest.raises(api.TerrainError, match=r"Row 2, column “qty”: “=1\+2”"):
        read_collection(path)


def rewritten(data, old, new):
    """The workbook, with a change to its XML."""
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(changed, "w", 8) as target:
        members = {name: source.read(name) for name in source.namelist()}
        assert any(old in member for member in members.values())
        for name, member in members.items():
            target.writestr(name, member.replace(old, new))
    return changed.getvalue()


def test_a_sheet_s_stated_size_is_not_trusted():
    data = workbook("name,kind,size\nA,hill,ax\nB,hill,ax\nC,hill,ax")
    data = rewritten(rewritten(data, b">ax<", b">9x6<"), b'"A1:C4"', b'"A1:B2"')
    assert [item.name for item in collection_from_bytes(data).items] == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("result", "quantity"), [(b"><f>A9</f><v>3</v>", 3), (b' t="str"><f>A9</f><v></v>', 1)]
)
def test_a_formula_gives_its_result_even_an_empty_one(result, quantity):
    data = workbook("name,kind,width,depth,qty\nA,hill,9,6,7")
    data = rewritten(data, b' t="n"><v>7</v>', result)
    assert collection_from_bytes(data).items[0].quantity == quantity


def test_a_merged_cell_is_for_each_of_its_rows():
    book, data = openpyxl.Workbook(), io.BytesIO()
    rows = ["name kind size box", "Upstairs", "A hill 9x6 Red", "B wood 9x6", "C wood 8x6"]
    for row in rows:
        book.active.append(row.split())
    book.active.merge_cells("A2:D2")
    book.active.merge_cells("D3:D4")
    book.save(data)
    assert [item.box for item in collection_from_bytes(data.getvalue()).items] == ["Red", "Red", ""]


def test_a_sheet_that_is_one_merged_cell_is_refused():
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.merge_cells("A1:B1")
    book.save(data)
    with pytest.raises(api.TerrainError, match="cells are merged"):
        collection_from_bytes(rewritten(data.getvalue(), b'ref="A1:B1"', b'ref="A1:XFD1048576"'))


def test_a_workbook_that_unpacks_too_large_is_refused():
    data = rewritten(workbook(TEXT), b"<sheetData>", b"<sheetData>" + b"<row/>" * 1_000_000)
    with pytest.raises(api.TerrainError, match="limit of 8 MB"):
        collection_from_bytes(data)


def test_a_workbook_with_too_many_rows_is_refused():
    with pytest.raises(api.TerrainError, match="more than 5,000 rows"):
        collection_from_bytes(workbook("name,kind,size\n" + "A,hill,ax\n" * 5000))


def test_all_that_is_unclear_is_named_at_once():
    text = (
        TEXT.replace("12,6,8", "twelve,6,8")
        .replace("building", "spaceship")
        .replace(",6,oval", ",2.5,oval")
        .replace("5,5,0.5", "5,5,0,5")
    )
    with pytest.raises(api.TerrainError) as refusal:
        collection_from_bytes(text.encode())
    places = [line.split(":")[0].split(" has")[0] for line in str(refusal.value).splitlines()[1:]]
    assert places == [
        "Row 2, column “width”",
        "Row 4, column “kind”",
        "Row 7, column “quantity”",
        "Row 8",
    ]


def test_nothing_is_ignored_or_inferred_in_silence():
    read = collection_from_bytes(b"name,size,painted by\nOld pine forest,9x6,Jo\nTotal,,1")
    assert read.items[0].kind == "wood"
    assert [note.split()[0] for note in read.notes] == ["Ignored", "Row", "Skipped"]


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_an_export_reads_back_and_a_formula_stays_text(tmp_path, suffix):
    odd = Item(
        name="=SUM(A1)",
        kind=Kind.RUIN,
        width=4,
        depth=3,
        outline=((0, 0), (4, 0), (0, 3)),
        cover=3,
        table=2,
    )
    path = tmp_path / f"mine.{suffix}"
    write_collection([odd, *CLEAN], path)
    assert read_collection(path).items == (odd, *CLEAN)
    if suffix == "xlsx":
        assert openpyxl.load_workbook(path).active["A2"].data_type == "s"
    else:
        assert path.read_text(encoding="utf-8").splitlines()[1].startswith("'=")
