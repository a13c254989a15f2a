"""Reads and writes Excel's `.xlsx`."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from functools import cache
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.worksheet.cell_range import CellRange

from terrain_editor.files.collections.sheet import (
    LAST_ROW,
    MOST_COLUMNS,
    MOST_SHEETS,
    TOO_MANY_ROWS,
    Cell,
    Sheet,
)
from terrain_editor.files.collections.workbooks.grid import (
    Merge,
    assemble_rows,
    refuse_vast_merges,
    text_of,
    unit_in_excel_format,
)
from terrain_editor.model import TerrainError
from terrain_editor.model.base import limits


def read_sheets(data: bytes) -> Iterator[Sheet]:
    """Yields each tab of an `.xlsx` spreadsheet as rows of text."""
    _refuse_before_loading(data)
    book = openpyxl.load_workbook(io.BytesIO(data))
    results = cache(lambda: openpyxl.load_workbook(io.BytesIO(data), data_only=True))

    def read_cell(cell: Any) -> str:
        """Returns a cell's text.

        A formula saved without its result gives the formula, not a blank.
        """
        value = cell.value
        if cell.data_type == "f":
            result = results()[cell.parent.title][cell.coordinate]
            has_result = result.value is not None or result.data_type == "str"
            value = result.value if has_result else getattr(value, "text", value)
        return "" if value is None else text_of(value, unit_in_excel_format(cell.number_format))

    for sheet in book.worksheets[:MOST_SHEETS]:
        bottom, right = min(sheet.max_row, LAST_ROW), min(sheet.max_column, MOST_COLUMNS)
        texts = (list(map(read_cell, row)) for row in sheet.iter_rows(1, bottom, 1, right))
        rows = assemble_rows(enumerate(texts), list(map(_merge_of, sheet.merged_cells.ranges)))
        yield Sheet(sheet.title, rows, sheet.sheet_state != "visible", sheet is book.active)


def _refuse_before_loading(data: bytes) -> None:
    """Raises if a workbook has too many rows or merged cells, before openpyxl is given it.

    That library takes seconds over a long sheet, and makes an object for each cell of a merge.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = [name for name in archive.namelist() if fnmatch(name, "xl/worksheets/*.xml")]
        sheets = [ElementTree.fromstring(archive.read(name)) for name in names]
    merges = (merge for sheet in sheets for merge in sheet.iterfind("{*}mergeCells/{*}mergeCell"))
    refuse_vast_merges(_merge_of(CellRange(merge.attrib["ref"])) for merge in merges)
    # One long sheet does no harm beside the list, so it is refused only when it is chosen.
    lengths = [sum(map(_has_values, sheet.iterfind("{*}sheetData/{*}row"))) for sheet in sheets]
    if min(filter(None, lengths), default=0) > limits.ROWS:
        raise TerrainError(TOO_MANY_ROWS)


def _has_values(row: ElementTree.Element) -> bool:
    """Returns whether the XML of a row holds any value or text."""
    return any(part.text for part in row.iter() if part.tag.endswith(("}v", "}t")))


def _merge_of(cells: CellRange) -> Merge:
    """Returns openpyxl's range of merged cells as a `Merge`."""
    return Merge(cells.min_row - 1, cells.min_col - 1, cells.size["rows"], cells.size["columns"])


def write_rows(rows: Sequence[Sequence[Cell]]) -> bytes:
    """Returns a spreadsheet of one tab with these rows. No text is taken for a formula."""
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
