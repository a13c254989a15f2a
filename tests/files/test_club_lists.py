"""Lists as clubs keep them: each is read rightly, or its doubt is named."""

import io

import openpyxl
import pytest

from terrain_editor import api
from terrain_editor.files.collections.collection_file import (
    collection_from_bytes,
    read_collection,
    write_collection,
)
from terrain_editor.files.collections.interpretation import ImportChoices
from terrain_editor.library.pieces.items import piece_of
from terrain_editor.library.pieces.parts.details import has_assumed_walls

HEADINGS = ["Name", "Kind", "Width", "Depth", "Qty"]


def read(text, **choices):
    data = text if isinstance(text, bytes) else text.encode()
    return collection_from_bytes(data, choices=ImportChoices(**choices))


def counts(collection):
    return {item.name: item.quantity for item in collection.items}


def workbook(sheets, change=lambda book: None):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(data)
    return data.getvalue()


def test_each_block_has_its_own_headings():
    text = "name,kind,size\nBarn,building,6x4\n\nqty,piece,type,size\n3,Copse,wood,8x6"
    assert counts(read(text)) == {"Barn": 1, "Copse": 3}


def test_a_count_in_the_name_is_the_quantity():
    rows = ("2x Chapel", "Mill x3", "4 × Tower", "Arch (6)")
    found = read("name,kind,size\n" + "\n".join(f"{each},ruin,6x4" for each in rows))
    assert counts(found) == {"Chapel": 2, "Mill": 3, "Tower": 4, "Arch": 6}


def test_a_ruined_building_is_a_ruin_and_a_note_says_so():
    found = read("name,kind,size\nInn,Ruined building,6x4")
    assert (found.items[0].kind, "Ruined building" in found.notes[0]) == ("ruin", True)


def test_subheadings_and_subtotals_are_no_pieces():
    rows = [
        HEADINGS,
        ["Green box"],
        ["Copse", "wood", 8, 6, 2],
        ["Subtotal", None, None, None, 2],
        ["Barn", "building", 6, 4, 1],
    ]
    assert counts(read(workbook({"All": rows}))) == {"Copse": 2, "Barn": 1}


@pytest.mark.parametrize("size", ["250x120", "8x5x70mm"])
def test_a_size_that_no_table_could_hold_is_a_doubt_about_units(size):
    with pytest.raises(api.TerrainError, match=r"(?s)Row 2.*--unit"):
        read(f"name,kind,size\nAbbey,ruin,{size}")


def test_a_chosen_unit_is_for_bare_numbers_only():
    found = read("name,kind,size\nAbbey,ruin,254x127\nShed,ruin,4x2in", unit="mm")
    assert [(item.width, item.depth) for item in found.items] == [(10, 5), (4, 2)]


def test_the_open_sheet_is_read_unless_it_is_hidden_and_others_may_be_chosen():
    sheets = {name: [HEADINGS, [name, "wood", 8, 6, 1]] for name in ("Wanted", "Owned", "Sold")}

    def open_second(book):
        book.active = 1

    def hide_first(book):
        book["Wanted"].sheet_state = "hidden"

    found = read(workbook(sheets, open_second))
    assert (counts(found), "Sold" in " ".join(found.notes)) == ({"Owned": 1}, True)
    assert "Wanted" not in counts(read(workbook(sheets, hide_first)))
    assert list(counts(read(workbook(sheets), sheets=("sold", "Owned")))) == ["Sold", "Owned"]


def test_features_stand_on_their_footprints_and_export_as_they_were_listed(tmp_path):
    text = """name,kind,size,height,qty,on
Large base,ruin,11x7,,2,
Bare base,ruin,6x4,,1,
Corner wall,ruin,6x4,7,4,Large base
"""
    items = read(text).items
    large, bare = map(piece_of, items)
    assert [(part.name, part.height) for part in large.parts[1:]] == [("Corner wall", 7)] * 2
    assert all(large.parts[0].shape.buffer(0.01).contains(part.shape) for part in large.parts)
    assert not large.parts[1].shape.intersects(large.parts[2].shape)
    assert (has_assumed_walls(large), has_assumed_walls(bare)) == (False, True)
    write_collection(items, tmp_path / "again.csv")
    assert read_collection(tmp_path / "again.csv").items == items


def test_empty_rows_at_the_end_do_not_count_but_those_before_a_piece_do():
    padded = "name,kind,size\nBarn,building,6x4\n" + ",,\n" * 50_000
    assert counts(read(padded)) == {"Barn": 1}
    with pytest.raises(api.TerrainError, match="more than 5,000 rows"):
        read(padded + "Copse,wood,8x6")


def test_a_long_sheet_beside_the_list_does_no_harm():
    sheets = {"Ours": [HEADINGS, ["Copse", "wood", 8, 6, 2]], "Scores": [[1]] * 5001}
    assert counts(read(workbook(sheets))) == {"Copse": 2}


@pytest.mark.parametrize("heading", ["We own", "Own", "I have", "Number we own"])
def test_a_column_of_what_is_owned_is_the_quantity(heading):
    assert counts(read(f"Name,{heading},Size\nHill,3,10x8\nWall,5,6x1")) == {"Hill": 3, "Wall": 5}


def test_numbers_that_are_taken_to_count_the_rows_are_said_to_be():
    listed = read("Name,No.,Size\nHill,1,10x8\nWood,2,8x6\nRuin,3,6x4")
    assert set(counts(listed).values()) == {1}
    assert listed.notes == (
        "Ignored the column “No.”.",
        "Took each row for one piece. If “No.” says how many, call it “Qty”.",
    )


@pytest.mark.parametrize("remark", ["need to remeasure in cm", "convert to cm", "is this in cm?"])
def test_a_unit_that_is_only_wished_for_is_a_doubt(remark):
    with pytest.raises(api.TerrainError, match="unit is unclear"):
        read(f"Terrain (inches)\nName,Size,Notes\nRuin,8x6,\nMarsh,10x6,{remark}")
