"""Rows of text from and to CSV, TSV and Excel files."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Sequence
from itertools import islice

from terrain_editor.files.text import decode_text
from terrain_editor.model import limits
from terrain_editor.model.errors import TerrainError

Rows = list[list[str]]
Cell = str | float | None
_SEPARATORS = ",;\t|"
_FORMULA = ("=", "+", "-", "@")
_MOST_COLUMNS = 100
_MOST_UNPACKED = 8_000_000


def read_rows(data: bytes, headings_in: Callable[[list[str]], int]) -> Rows:
    """The separator, or the sheet, is the one that gives the most headings."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise TerrainError("It is an old or protected Excel file. Save it as .xlsx or .csv.")

    def merit(rows: Rows) -> int:
        return max(map(headings_in, [row for row in rows if any(row)][:50]), default=0)

    if data.startswith(b"PK"):
        rows = max(_sheets(data), key=merit, default=[])
    else:
        text = decode_text(data)
        rows = _split(
            text, max(_SEPARATORS, key=lambda separator: merit(_split(text[:20_000], separator)))
        )
    while rows and not any(rows[-1]):
        rows.pop()
    if len(rows) > 2 * limits.ROWS or sum(map(any, rows)) > limits.ROWS:
        raise TerrainError(f"It has more than {limits.ROWS:,} rows.")
    return rows


def _split(text: str, separator: str) -> Rows:
    try:
        reader = csv.reader(
            io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True
        )
        rows = [[_unguarded(cell.strip()) for cell in row[:_MOST_COLUMNS]] for row in reader]
    except csv.Error:
        raise TerrainError(
            "One of its cells is far too long. Look for a quotation mark that is not closed."
        ) from None
    return rows


def _unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(_FORMULA) else cell


def _sheets(data: bytes) -> list[Rows]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(
                each.file_size
                for each in archive.infolist()
                if not each.filename.startswith("xl/media")
            )
        if unpacked <= _MOST_UNPACKED:
            with warnings.catch_warnings(action="ignore"):
                book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
                sheets = [
                    islice(
                        sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True),
                        2 * limits.ROWS + 1,
                    )
                    for sheet in book.worksheets[:20]
                ]
                return [
                    [["" if cell is None else str(cell).strip() for cell in row] for row in sheet]
                    for sheet in sheets
                ]
    except Exception:  # openpyxl raises whatever its parsers do.
        raise TerrainError("It is not an Excel workbook, or it is damaged.") from None
    raise TerrainError(f"Unpacked, it is larger than the limit of {_MOST_UNPACKED // 10**6} MB.")


def rows_to_bytes(rows: Sequence[Sequence[Cell]], form: str) -> bytes:
    """Text that a spreadsheet would take for a formula stays text."""
    if form == "xlsx":
        return _workbook(rows)
    text = io.StringIO()
    guarded = (
        [
            f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA) else cell
            for cell in row
        ]
        for row in rows
    )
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
            cell = sheet.cell(
                number,
                column,
                ILLEGAL_CHARACTERS_RE.sub(" ", value) if isinstance(value, str) else value,
            )
            if isinstance(value, str):
                cell.data_type = "s"
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
