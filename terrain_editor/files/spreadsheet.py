"""Rows of text from and to CSV, TSV and Excel files."""

import csv
import io
import math
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from terrain_editor.files.text import decode_text
from terrain_editor.model import limits
from terrain_editor.model.errors import TerrainError, quoted

Rows = list[list[str]]
Cell = str | float | None
_SEPARATORS = ",;\t|"
_FORMULA = ("=", "+", "-", "@")
_A_VALUE = re.compile(rb"</v>(?<!></v>)|</is>")  # In a sheet's XML, unless it is empty.
_MOST_COLUMNS = 100
_MOST_SHEETS = 20
_MOST_UNPACKED = 8_000_000


def read_rows(data: bytes, headings_in: Callable[[list[str]], int]) -> tuple[Rows, list[str]]:
    """The rows, and a note of each other sheet that looks like a list too.

    The separator, or the sheet, is the one that gives the most headings.
    """
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise TerrainError("It is an old or protected Excel file. Save it as .xlsx or .csv.")

    def merit(rows: Rows) -> int:
        return max(map(headings_in, [row for row in rows if any(row)][:50]), default=0)

    notes = []
    if data.startswith(b"PK"):
        sheets = _sheets(data)
        best = max(sheets, key=lambda title: merit(sheets[title]), default="")
        rows = sheets.pop(best, [])
        for title in (title for title, other in sheets.items() if merit(other) > 1):
            notes.append(f"Read the sheet {quoted(best)}, and not {quoted(title)}.")
    else:
        text = decode_text(data)
        separator = max(_SEPARATORS, key=lambda each: merit(_split(text[:20_000], each)))
        rows = _split(text, separator)
    while rows and not any(rows[-1]):
        rows.pop()
    _check_rows(max(sum(map(any, rows)), math.ceil(len(rows) / 2)))  # Blank rows count half.
    return rows, notes


def _split(text: str, separator: str) -> Rows:
    lines = io.StringIO(text, newline=None)
    try:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        return [[_unguarded(cell.strip()) for cell in row[:_MOST_COLUMNS]] for row in rows]
    except csv.Error:
        raise TerrainError(
            "One of its cells is far too long. Look for a quotation mark that is not closed."
        ) from None


def _guarded(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(_FORMULA) else cell


def _sheets(data: bytes) -> dict[str, Rows]:
    xml = _sheets_as_xml(data)
    for sheet in xml:  # Parsing them would take seconds.
        _check_rows(sum(bool(_A_VALUE.search(row)) for row in sheet.split(b"</row>")))
    with _as_a_workbook():
        return dict(_read_sheets(data, has_formulas=any(b"</f>" in sheet for sheet in xml)))


@contextmanager
def _as_a_workbook() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception:  # openpyxl raises whatever its parsers do.
        raise TerrainError("It is not an Excel workbook, or it is damaged.") from None


def _sheets_as_xml(data: bytes) -> list[bytes]:
    with _as_a_workbook(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [each for each in archive.infolist() if not each.filename.startswith("xl/media")]
        if sum(each.file_size for each in members) <= _MOST_UNPACKED:
            return [archive.read(each) for each in members if "worksheets/" in each.filename]
    raise TerrainError(f"Unpacked, it is larger than the limit of {_MOST_UNPACKED // 10**6} MB.")


def _check_rows(filled: int) -> None:
    if filled > limits.ROWS:
        raise TerrainError(f"It has more than {limits.ROWS:,} rows.")


def _read_sheets(data: bytes, has_formulas: bool) -> Iterator[tuple[str, Rows]]:
    import openpyxl

    def read(data_only: bool) -> dict[str, list[Sequence[Any]]]:
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)
        return {
            sheet.title: list(islice(sheet.iter_rows(max_col=_MOST_COLUMNS), 2 * limits.ROWS + 1))
            for sheet in book.worksheets[:_MOST_SHEETS]
        }

    results = read(data_only=True)
    formulas = read(data_only=False) if has_formulas else results
    for title, rows in results.items():
        yield title, [list(map(_text_of, *row)) for row in zip(rows, formulas[title], strict=True)]


def _text_of(result: Any, formula: Any) -> str:
    """A formula that was saved without its result stands as it is, so it is not taken for a blank."""
    has_result = result.value is not None or result.data_type == "str"
    value = result.value if has_result else formula.value
    return "" if value is None else str(value).strip()


def rows_to_bytes(rows: Sequence[Sequence[Cell]], form: str) -> bytes:
    """Text that a spreadsheet would take for a formula stays text."""
    if form == "xlsx":
        return _workbook(rows)
    text = io.StringIO()
    guarded = (map(_guarded, row) for row in rows)
    csv.writer(text, delimiter="\t" if form == "tsv" else ",").writerows(guarded)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads accents.


def _workbook(rows: Sequence[Sequence[Cell]]) -> bytes:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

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
