"""Reads the `.xls` of Excel 2003 and earlier."""

import io
from collections.abc import Iterator
from typing import Any

import xlrd

from terrain_editor.files.collections.sheet import MOST_COLUMNS, MOST_SHEETS, Sheet
from terrain_editor.files.collections.workbooks.grid import (
    Merge,
    assemble_rows,
    text_of,
    unit_in_excel_format,
)


def read_sheets(data: bytes) -> Iterator[Sheet]:
    """Yields each tab of an `.xls` spreadsheet as rows of text."""
    book = xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        logfile=io.StringIO(),  # It would print its remarks among our output.
    )
    for sheet in map(book.sheet_by_index, range(min(book.nsheets, MOST_SHEETS))):
        texts = ([_read_cell(cell, book) for cell in row[:MOST_COLUMNS]] for row in sheet)
        merges = [
            Merge(top, left, bottom - top, right - left)
            for top, bottom, left, right in sheet.merged_cells
        ]
        rows = assemble_rows(enumerate(texts), merges)
        yield Sheet(
            sheet.name, rows, is_hidden=bool(sheet.visibility), is_open=bool(sheet.sheet_visible)
        )


def _read_cell(cell: Any, book: Any) -> str:
    """Returns a cell's text.

    Dates, truth values and errors are stored as numbers, but not shown so.
    """
    match cell.ctype:
        case xlrd.XL_CELL_NUMBER:
            number_format = book.format_map[book.xf_list[cell.xf_index].format_key]
            return text_of(cell.value, unit_in_excel_format(number_format.format_str or ""))
        case xlrd.XL_CELL_DATE:
            return text_of(xlrd.xldate_as_datetime(cell.value, book.datemode))
        case xlrd.XL_CELL_BOOLEAN:
            return text_of(bool(cell.value))
        case xlrd.XL_CELL_ERROR:
            return text_of(xlrd.error_text_from_code[cell.value])
    return text_of(cell.value)
