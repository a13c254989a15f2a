"""Reads and writes Excel's `.xlsx`."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.worksheet.cell_range import CellRange

from terrain_editor.files.collections.sheet import LAST_ROW, MOST_COLUMNS, MOST_SHEETS, Cell, Sheet
from terrain_editor.files.collections.workbooks.grid import (
    Merge,
    lay_out,
    refuse_vast_merges,
    text_of,
    unit_in_excel_format,
)


def read_sheets(data: bytes) -> Iterator[Sheet]:
    # openpyxl makes an object for each cell of a merge as it loads, and a column has a million.
    refuse_vast_merges(_merges_in_archive(data))
    book = openpyxl.load_workbook(io.BytesIO(data))
    results = cache(lambda: openpyxl.load_workbook(io.BytesIO(data), data_only=True))

    def read_cell(cell: Any) -> str:
        """A formula saved without its result stands as it is, so it is not taken for a blank."""
        value = cell.value
        if cell.data_type == "f":
            result = results()[cell.parent.title][cell.coordinate]
            has_result = result.value is not None or result.data_type == "str"
            value = result.value if has_result else getattr(value, "text", value)
        return "" if value is None else text_of(value, unit_in_excel_format(cell.number_format))

    for sheet in book.worksheets[:MOST_SHEETS]:
        bottom, right = min(sheet.max_row, LAST_ROW), min(sheet.max_column, MOST_COLUMNS)
        texts = (list(map(read_cell, row)) for row in sheet.iter_rows(1, bottom, 1, right))
        rows = lay_out(enumerate(texts), list(map(_merge_of, sheet.merged_cells.ranges)))
        yield Sheet(sheet.title, rows, sheet.sheet_state != "visible", sheet is book.active)


def _merges_in_archive(data: bytes) -> Iterator[Merge]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                sheet = ElementTree.fromstring(archive.read(name))
                for merge in sheet.iterfind("{*}mergeCells/{*}mergeCell"):
                    yield _merge_of(CellRange(merge.attrib["ref"]))


def _merge_of(cells: CellRange) -> Merge:
    return Merge(cells.min_row - 1, cells.min_col - 1, cells.size["rows"], cells.size["columns"])


def write_rows(rows: Sequence[Sequence[Cell]]) -> bytes:
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.column_dimensions["A"].width = 30
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, str):
                sheet.cell(number, column, ILLEGAL_CHARACTERS_RE.sub(" ", value)).data_type = "s"
            else:
                sheet.cell(number, column, value)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
