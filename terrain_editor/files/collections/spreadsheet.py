"""Rows of text from and to CSV and TSV files and workbooks."""

import csv
import html
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from terrain_editor.files.text import decode_text, without_collecting
from terrain_editor.model import TerrainError
from terrain_editor.model.base import limits

Rows = list[list[str]]
Cell = str | float | None
_SEPARATORS = ",;\t|"
_FORMULA = ("=", "+", "-", "@")
_XLS, _ZIP = b"\xd0\xcf\x11\xe0", b"PK\3\4"
_LAST_ROW = 2 * limits.ROWS + 1  # Blank rows count half.
_PICTURES = ("xl/media/", "Pictures/")
_MOST_COLUMNS = 100
_MOST_SHEETS = 20
_MOST_UNPACKED = 8_000_000
_MOST_MERGED = 100_000
_SHOWN_UNIT = re.compile(r"(?<![a-z])(mm|cm|ft)(?![a-z])")
# In an OpenDocument number style, and in an old workbook's number format.
_UNIT_IN_FORMATS = re.compile(rb'(?:<number:text>|[0#]\\? ?") ?(mm|cm) ?(?:</number:text>|")')


@dataclass(frozen=True)
class Sheet:
    name: str
    """Empty, for a text file."""
    rows: Rows
    is_hidden: bool = False
    is_open: bool = False
    shown_units: Mapping[tuple[int, int], str] = field(default_factory=dict)
    """By row and column, the unit that a number's format shows beside it."""


def is_workbook(data: bytes) -> bool:
    return data.startswith((_XLS, _ZIP))


def read_sheets(data: bytes, merit: Callable[[Rows], int], encoding: str = "") -> list[Sheet]:
    """A text file is split by the separator whose rows have most `merit`, or else most cells."""
    if is_workbook(data):
        sheets = _sheets(data)
    else:
        text = decode_text(data, encoding)
        starts = {each: _split(text[:20_000], each) for each in _SEPARATORS}
        best = max(starts, key=lambda each: (merit(starts[each]), sum(map(len, starts[each]))))
        sheets = [Sheet("", _split(text, best))]
    for sheet in sheets:
        while sheet.rows and not any(sheet.rows[-1]):
            sheet.rows.pop()
    return sheets


def refuse_too_many_rows(sheets: Sequence[Sheet]) -> None:
    rows = [row for sheet in sheets for row in sheet.rows]
    if sum(map(any, rows)) > limits.ROWS or len(rows) >= _LAST_ROW:
        raise TerrainError(f"It has more than {limits.ROWS:,} rows.")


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


def _sheets(data: bytes) -> list[Sheet]:
    try:
        with warnings.catch_warnings(action="ignore"), without_collecting():
            is_xlsx = data.startswith(_ZIP) and "content.xml" not in _members(data)
            return list(_xlsx_sheets(data) if is_xlsx else _xls_or_ods_sheets(data))
    except (TerrainError, KeyboardInterrupt):
        raise
    except BaseException:  # openpyxl raises what its parsers do; calamine's panic is no Exception.
        raise TerrainError("It is not a workbook, or it is damaged or has a password.") from None


def _members(data: bytes) -> list[str]:
    """The names in an archive that is small enough to parse."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [each for each in archive.infolist() if not each.filename.startswith(_PICTURES)]
    if sum(each.file_size for each in members) > _MOST_UNPACKED:
        raise TerrainError(f"Unpacked, it is larger than the limit of {_MOST_UNPACKED / 1e6:g} MB.")
    return [each.filename for each in members]


def _refuse_vast_merges(data: bytes) -> None:
    """openpyxl makes an object for each cell of a merge, and a whole column has a million."""
    from openpyxl.worksheet.cell_range import CellRange

    xml = _unpacked(data, *_members(data))
    spans = (CellRange(ref.decode()).size for ref in re.findall(rb'mergeCell ref="(.*?)"', xml))
    if sum(span["rows"] * span["columns"] for span in spans) > _MOST_MERGED:
        raise TerrainError(f"More than {_MOST_MERGED:,} of its cells are merged. Unmerge them.")


def _xlsx_sheets(data: bytes) -> Iterator[Sheet]:
    import openpyxl

    _refuse_vast_merges(data)
    results = cache(lambda: openpyxl.load_workbook(io.BytesIO(data), data_only=True))

    def text_of(cell: Any) -> str:
        """A formula saved without its result stands as it is, so it is not taken for a blank."""
        if cell.data_type != "f":
            return _text(cell.value)
        result = results()[cell.parent.title][cell.coordinate]
        has_result = result.value is not None or result.data_type == "str"
        return _text(result.value if has_result else getattr(cell.value, "text", cell.value))

    book = openpyxl.load_workbook(io.BytesIO(data))
    for sheet in book.worksheets[:_MOST_SHEETS]:
        bottom, right = min(sheet.max_row, _LAST_ROW), min(sheet.max_column, _MOST_COLUMNS)
        cells = list(sheet.iter_rows(1, bottom, 1, right))
        rows = [list(map(text_of, row)) for row in cells]
        shown = {
            (y, x): unit
            for y, row in enumerate(cells)
            for x, cell in enumerate(row)
            if cell.value is not None and (unit := _unit_in(cell.number_format))
        }
        for span in sheet.merged_cells.ranges:
            _fill_down(rows, span.min_row - 1, span.max_row - 1, span.min_col - 1)
        yield Sheet(sheet.title, rows, sheet.sheet_state != "visible", sheet is book.active, shown)


@cache
def _unit_in(number_format: str) -> str:
    """As in `0.0" cm"` or `0\\m\\m`. Letters that are not quoted, such as a date's mm, are no unit."""
    literals = re.findall(r'"([^"]*)"|\\(.)', number_format.lower())
    found = _SHOWN_UNIT.search("".join(map("".join, literals)))
    return found[1] if found else ""


def _xls_or_ods_sheets(data: bytes) -> Iterator[Sheet]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    # Their reader tells neither which cells have a format nor which sheet was open.
    unit = _UNIT_IN_FORMATS.search(_unpacked(data, "content.xml", "styles.xml") or data)
    opened = re.search(rb'"ActiveTable"[^>]*>([^<]*)', _unpacked(data, "settings.xml"))
    for about in book.sheets_metadata[:_MOST_SHEETS]:
        sheet = book.get_sheet_by_name(about.name)
        values = sheet.to_python(skip_empty_area=False, nrows=_LAST_ROW)
        rows = [list(map(_text, row[:_MOST_COLUMNS])) for row in values]
        for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
            _fill_down(rows, top, bottom, left)
        cells = ((y, x) for y, row in enumerate(rows) for x in range(len(row)))
        yield Sheet(
            sheet.name,
            rows,
            is_hidden=about.visible != SheetVisibleEnum.Visible,
            is_open=bool(opened and html.unescape(opened[1].decode()) == sheet.name),
            shown_units=dict.fromkeys(cells, unit[1].decode()) if unit else {},
        )


def _unpacked(data: bytes, *names: str) -> bytes:
    if not data.startswith(_ZIP):
        return b""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return b"".join(archive.read(name) for name in _members(data) if name in names)


def _fill_down(rows: Rows, top: int, bottom: int, column: int) -> None:
    """A merged cell is for each of its rows. Not for each column: a title stays one cell."""
    for row in rows[top + 1 : bottom + 1]:
        row[column : column + 1] = rows[top][column : column + 1]


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # As a spreadsheet shows it: 12, not 12.0.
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
