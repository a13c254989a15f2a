"""A unit that is named anywhere on a sheet is used, or is a doubt."""

from pathlib import Path

import pytest

from terrain_editor import api
from tests.files.test_club_lists import read, workbook

LISTS = Path(__file__).parents[1] / "samples" / "lists"
HEADINGS = "name,kind,size"
MILL, COPSE, POND = "Mill,building,25.4x25.4", "Copse,wood,25.4x25.4", "Pond,lake,25.4x25.4"
IN, CM, MM = 25.4, 10, 1  # The inches that those sides come to.


def widths(*rows, **choices):
    return [item.width for item in read("\n".join(rows), **choices).items]


@pytest.mark.parametrize(
    ("name", "sides"),
    [
        ("unit-in-title.csv", [7.9, 5.9]),
        ("unit-in-footnote.csv", [7.9, 5.9]),
        ("two-units.csv", [11.8, 5.9, 10, 6]),
    ],
)
def test_the_samples(name, sides):
    found = read((LISTS / name).read_bytes())
    assert [round(side, 1) for item in found.items for side in (item.width, item.depth)] == sides
    assert "to be in cm" in found.notes[0]


@pytest.mark.parametrize(
    "place", ["title", "under the headings", "footnote", "beside the headings"]
)
@pytest.mark.parametrize(
    ("remark", "width"),
    [
        ("Sizes in cm", CM),
        ("ALL MEASUREMENTS ARE CENTIMETRES", CM),
        ("Units: mm", MM),
        ("(cm)", CM),
        ("NB measured in cms.", CM),
        ("Dimensions/mm", MM),
        ("Sizes in cm unless stated", CM),
        ("Sizes are in cm not inches", CM),
        ("All in inches (not cm)", IN),
        ("For 28mm figures; all sizes in cm", CM),
        ("All sizes to the nearest cm", CM),
        ("Alle Maße in cm", CM),
        ("For 28 mm and 15mm armies", IN),
        ("Kept in the loft", IN),
        ("Imperial Guard club", IN),
        ("Ask if I'm in", IN),
        ("Tables are measured in feet", IN),
        ("Heights in mm", IN),
    ],
)
def test_a_remark_counts_wherever_it_stands(place, remark, width):
    rows = {
        "title": [remark, "", HEADINGS, MILL],
        "under the headings": [HEADINGS, remark, MILL],
        "footnote": [HEADINGS, MILL, "", remark],
        "beside the headings": [f"{HEADINGS},,{remark}", MILL],
    }
    assert widths(*rows[place]) == [width]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([HEADINGS, MILL, "Units:,cm"], [CM]),
        ([HEADINGS, MILL, "Note,the sizes are in mm,sorry"], [MM]),
        (["Jo's (mm)", HEADINGS, MILL, "", "Al's (cm)", HEADINGS, COPSE], [MM, CM]),
        (["Sizes in cm", HEADINGS, MILL, "Sizes in inches", HEADINGS, COPSE], [CM, IN]),
        ([HEADINGS, MILL, "", "Sizes in cm", HEADINGS, COPSE], [IN, CM]),
        ([HEADINGS, MILL, "Sizes in cm", "", HEADINGS, COPSE, "Sizes in mm"], [CM, MM]),
        ([HEADINGS, MILL, "", "The above are in mm", HEADINGS, COPSE, "In inches"], [MM, IN]),
        (["Sizes in cm", HEADINGS, MILL, "", "Woods", HEADINGS, COPSE], [CM, CM]),
        ([HEADINGS, MILL, "", HEADINGS, COPSE, "", "All in cm"], [CM, CM]),
        ([HEADINGS, "Buildings (cm)", MILL, "Woods (inches)", COPSE], [CM, IN]),
        (["Sizes in cm", HEADINGS, MILL, "From here on in mm", COPSE, POND], [CM, MM, MM]),
        ([HEADINGS, "All in cm", "Buildings", MILL, "Woods", COPSE], [CM, CM]),
        (["name,kind,size (cm)", MILL, HEADINGS, COPSE], [CM, IN]),
        (["Sizes in cm", "name,kind,size (mm)", MILL], [MM]),
        ([f"{HEADINGS},notes", f"{MILL},measured in cm", f"{COPSE},2 cm thick"], [CM, IN]),
        ([f"{HEADINGS},notes", f"{MILL},all of these are in cm", COPSE], [CM, CM]),
        ([f"{HEADINGS},,", MILL, f"{COPSE},,Sizes in mm"], [MM, MM]),
        ([f"{HEADINGS},", f"{MILL},cm", f"{COPSE},mm"], [CM, MM]),
        ([f"{HEADINGS},painter,scale (mm)", f"{MILL},CM,28"], [IN]),
        ([HEADINGS, "Mill,building,25.4x5cm", COPSE, POND], [CM, IN, IN]),
    ],
)
def test_each_list_section_and_row_has_its_own_unit(rows, expected):
    assert widths(*rows) == expected


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["Sizes in cm", HEADINGS, MILL, "All in inches"], "Sizes in cm.*All in inches"),
        (["Sizes are metric", HEADINGS, MILL], "metric"),
        (["Sizes in cm or inches", HEADINGS, MILL], "cm or inches"),
        (["Sizes in 10 cm squares", HEADINGS, MILL], "squares"),
        (["These are not inches", HEADINGS, MILL], "not inches"),
        (["Some sizes are in cm", HEADINGS, MILL], "Some sizes"),
        (["In inches except the mill", HEADINGS, MILL], "except"),
        ([HEADINGS, MILL, COPSE, "The woods are in cm"], "woods"),
        ([HEADINGS, MILL, COPSE, "Mill measured in cm"], "Mill measured"),
        ([HEADINGS, f"{MILL}", "Copse*,wood,20x15", "* measured in cm"], "measured in cm"),
        ([HEADINGS, "Buildings (cm)", MILL, "Woods", COPSE], "Row 5.*Buildings"),
        (["In cm", HEADINGS, MILL, "In mm", HEADINGS, COPSE, HEADINGS, POND], "Row 8"),
        ([HEADINGS, "Mill (cm),building,20x15"], "Mill"),
        ([HEADINGS, "A,hill,20x15cm", "B,hill,30x15cm", POND], "Row 4.*other sizes are in cm"),
        ([f"{HEADINGS},height", "A,hill,20x15cm,5"], "height.*other sizes are in cm"),
        ([f"{HEADINGS},unit", f"{MILL},cm", COPSE], "Row 3.*other sizes are in cm"),
        (["Sizes in mm", HEADINGS, "Mill,building,6x4"], "Is it in inches"),
    ],
)
def test_a_unit_that_may_or_may_not_be_meant_is_a_doubt(rows, cause):
    with pytest.raises(api.TerrainError, match=f"(?s){cause}.*--unit"):
        widths(*rows)
    assert widths(*rows, unit="in")


@pytest.mark.parametrize(
    "title",
    [
        "Footprints in cm; heights in mm",
        "Sizes in cm and heights in mm",
        "Sizes in cm (heights in mm)",
        "Width and depth in cm. Height: mm",
    ],
)
@pytest.mark.parametrize(
    "rows", ["size,height\nA,hill,25.4x25.4,25.4", "size\nA,hill,25.4x25.4x25.4"]
)
def test_heights_may_have_a_unit_of_their_own(title, rows):
    [hill] = read(f"{title}\nname,kind,{rows}").items
    assert (hill.width, hill.depth, hill.height) == (CM, CM, MM)


def test_one_side_s_heading_gives_the_other_its_unit():
    [hill] = read("name,kind,width,depth (cm)\nA,hill,25.4,25.4").items
    assert (hill.width, hill.depth) == (CM, CM)


def test_the_name_of_a_sheet_may_give_the_unit():
    data = workbook({"Terrain (cm)": [HEADINGS.split(","), MILL.split(",")]})
    assert read(data).items[0].width == CM


def test_a_chosen_unit_overrules_a_title_but_not_lists_that_differ():
    assert widths("Sizes in cm", HEADINGS, MILL, unit="mm") == [MM]
    rows = ["In cm", HEADINGS, MILL, "In inches", HEADINGS, COPSE, HEADINGS, POND]
    assert widths(*rows, unit="mm") == [CM, IN, MM]
