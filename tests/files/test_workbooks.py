"""The three kinds of workbook give the cells that their owners see."""

import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlwt

from terrain_editor import api
from terrain_editor.files.collections.collection_file import collection_from_bytes, read_collection

SAMPLES = Path(__file__).parents[1] / "samples"
HEADINGS = ["name", "kind", "width", "depth", "qty", "box"]
SPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in {
        **{name: name for name in ("office", "table", "text", "style", "config")},
        "number": "datastyle",
    }.items()
)
IN_CM = """<number:number-style style:name="N"><number:number/><number:text> cm</number:text>
</number:number-style><style:style style:name="cm" style:family="table-cell" style:data-style-name="N"/>
<style:style style:name="bold-cm" style:family="table-cell" style:parent-style-name="cm"/>"""


def cell(value, attributes=""):
    if isinstance(value, str) and value.startswith("<table:"):
        return value
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    text = f"<text:p>{value}</text:p>"
    return f"<table:table-cell office:value-type={kind} {attributes}>{text}</table:table-cell>"


def row(*values, repeats=1):
    cells = "".join(map(cell, values))
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'


def table(*rows, name="Ours", style="", columns=""):
    body = columns + row(*HEADINGS) + "".join(rows)
    return f'<table:table table:name="{name}" table:style-name="{style}">{body}</table:table>'


def ods(*tables, styles="", opened="", prologue=""):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr(
            "content.xml",
            f"{prologue}<office:document-content {SPACES}><office:automatic-styles>{styles}"
            f"</office:automatic-styles><office:body><office:spreadsheet>{''.join(tables)}"
            "</office:spreadsheet></office:body></office:document-content>",
        )
        archive.writestr(
            "settings.xml",
            f'<office:document-settings {SPACES}><config:config-item config:name="ActiveTable">'
            f"{opened}</config:config-item></office:document-settings>",
        )
    return data.getvalue()


def saved(book):
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def xls(values, formats):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Ours")
    for column, (heading, value) in enumerate(zip(HEADINGS, values, strict=False)):
        sheet.write(0, column, heading)
        sheet.write(1, column, value, xlwt.easyxf(num_format_str=formats.get(column, "General")))
    return saved(book)


def xlsx(values, formats):
    book = openpyxl.Workbook()
    book.active.append(HEADINGS)
    book.active.append(values)
    for column, number_format in formats.items():
        book.active.cell(2, column + 1).number_format = number_format
    return saved(book)


def pieces(data):
    items = collection_from_bytes(data).items
    return [(item.name, item.width, item.depth, item.quantity, item.box) for item in items]


def test_a_merged_cell_of_an_ods_is_for_each_of_its_rows():
    data = (SAMPLES / "lists" / "merged.ods").read_bytes()
    assert pieces(data) == [("Ruin", 6, 4, 4, "Blue"), ("Wood", 8, 6, 4, "Blue")]


def test_a_format_that_no_cell_uses_changes_nothing():
    [ruin] = read_collection(SAMPLES / "lists" / "unit-elsewhere.ods").items
    assert (ruin.width, ruin.depth) == (6, 4)


@pytest.mark.parametrize("write", [xls, xlsx])
@pytest.mark.parametrize(
    ("number_format", "width"),
    [('0.0" cm"', 10), (r"0\m\m", 1), (r"0.0\"", 25.4), ("0.00", 25.4), (r"#\'##0", 25.4)],
)
def test_a_unit_in_an_excel_cell_s_format_is_for_that_cell(write, number_format, width):
    data = write(["Copse", "wood", 25.4, "5in", 2], {2: number_format})
    assert pieces(data) == [("Copse", width, 5, 2, "")]


@pytest.mark.parametrize("style", ["cm", "bold-cm"])
def test_a_unit_in_an_ods_cell_s_format_is_for_that_cell(style):
    copse = row("Copse", "wood", cell(25.4, f'table:style-name="{style}"'), "5in", 2)
    assert pieces(ods(table(copse), styles=IN_CM)) == [("Copse", 10, 5, 2, "")]


def test_an_ods_cell_takes_the_format_of_its_column():
    columns = """<table:table-column table:number-columns-repeated="2"/>
    <table:table-column table:number-columns-repeated="2" table:default-cell-style-name="cm"/>"""
    data = ods(table(row("Copse", "wood", 25.4, 12.7, 2), columns=columns), styles=IN_CM)
    assert pieces(data) == [("Copse", 10, 5, 2, "")]


@pytest.mark.parametrize("write", [xls, xlsx])
@pytest.mark.parametrize(
    ("value", "number_format"), [(datetime.date(1900, 3, 4), "d-mmm"), (True, "General")]
)
def test_a_date_or_a_truth_value_is_no_quantity(write, value, number_format):
    with pytest.raises(api.TerrainError, match="Row 2, column “qty”"):
        pieces(write(["Copse", "wood", 8, 6, value], {4: number_format}))


def test_an_ods_formula_gives_its_result_and_is_a_doubt_without_one():
    formula = 'table:formula="of:=1+2"'
    assert pieces(ods(table(row("Copse", "wood", 8, 6, cell(3, formula)))))[0][3] == 3
    with pytest.raises(api.TerrainError, match=r"Row 2, column “qty”: “=1\+2”"):
        pieces(ods(table(row("Copse", "wood", 8, 6, f"<table:table-cell {formula}/>"))))


def test_repeats_in_an_ods_count_but_its_padding_does_not():
    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    sides = cell(6, 'table:number-columns-repeated="2"')
    copse = row('Old<text:s text:c="2000000000"/>copse', "wood", sides, 2, padding, repeats=3)
    assert pieces(ods(table(copse, row(padding, repeats=10**9)))) == [("Old copse", 6, 6, 6, "")]


@pytest.mark.parametrize(
    ("rows", "limit"),
    [
        ([row("Copse", "wood", 8, 6, repeats=10**9)], "5,000 rows"),
        ([row(repeats=10**6), row("Copse", "wood", 8, 6)], "5,000 rows"),
        ([row(cell("Copse", 'table:number-rows-spanned="1000000"'))], "cells are merged"),
    ],
    ids=["repeated", "far down", "merged"],
)
def test_an_ods_past_a_limit_is_refused(rows, limit):
    with pytest.raises(api.TerrainError, match=limit):
        pieces(ods(table(*rows)))


def test_an_ods_cannot_read_another_file_into_itself(tmp_path):
    (tmp_path / "diary.txt").write_text("Private")
    prologue = f'<!DOCTYPE x [<!ENTITY diary SYSTEM "{(tmp_path / "diary.txt").as_uri()}">]>'
    with pytest.raises(api.TerrainError, match="damaged"):
        pieces(ods(table(row("&diary;", "wood", 8, 6)), prologue=prologue))


@pytest.mark.parametrize(("opened", "read"), [("Sold", "Sold"), ("Wanted", "Owned")])
def test_the_open_sheet_is_read_unless_it_is_hidden(opened, read):
    names = ("Wanted", "Owned", "Sold")
    hidden = """<style:style style:name="Wanted" style:family="table">
    <style:table-properties table:display="false"/></style:style>"""
    tables = (table(row(name, "wood", 8, 6), name=name, style=name) for name in names)
    assert pieces(ods(*tables, styles=hidden, opened=opened))[0][0] == read
    book = xlwt.Workbook()
    for name in names:
        sheet = book.add_sheet(name)
        sheet.visibility, sheet.sheet_visible = int(name == "Wanted"), name == opened
        for column, texts in enumerate([("name", name), ("kind", "wood"), ("size", "8x6")]):
            for index, text in enumerate(texts):
                sheet.write(index, column, text)
    assert pieces(saved(book))[0][0] == read


def test_an_old_excel_file_with_a_merged_cell():
    read = read_collection(SAMPLES / "collection.xls").items
    assert [(item.name, item.width, item.box) for item in read] == [
        ("Wzgórze", 9.5, "7"),
        ("Las", 8, "7"),
    ]


@pytest.mark.parametrize("name", ["collection.xls", "lists/merged.ods", "lists/club.xlsx"])
def test_a_workbook_that_is_cut_short_is_refused_and_prints_nothing(name, capfd):
    with pytest.raises(api.TerrainError, match="damaged"):
        collection_from_bytes((SAMPLES / name).read_bytes()[:1000])
    assert capfd.readouterr() == ("", "")


def test_an_ods_with_one_row_too_many_is_refused():
    with pytest.raises(api.TerrainError, match="5,000 rows"):
        pieces(ods(table(*[row("Copse")] * 5000)))
