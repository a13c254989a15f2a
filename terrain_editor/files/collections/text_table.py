"""Reads and writes a table in a text file: CSV, TSV, Markdown, or columns lined up with spaces."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from terrain_editor.files.collections.sheet import LAST_ROW, MOST_COLUMNS, Cell, Rows
from terrain_editor.model import TerrainError
from terrain_editor.model.base.errors import quote_input

_BAR, _SPACES = "|", "  "
_SEPARATORS = (",", ";", "\t", _BAR, _SPACES)
_SAMPLE_LINES, _SAMPLE_WIDTH = 200, 1_000
_FORMULA = ("=", "+", "-", "@", "\t", "\r")
_RULE = re.compile(r"[-=:+|_\s]*")
_EMPHASIS = re.compile(r"(\*\*?|__?|`)(.+)\1")


def read_rows(text: str, merit: Callable[[Rows], int]) -> Rows:
    """Splits text into rows of cells, by the separator whose rows have most `merit`, or most cells."""
    lines = io.StringIO(text.rstrip(" ,;\t\r\n"), newline=None).readlines()
    sample = [line[:_SAMPLE_WIDTH] for line in lines[:_SAMPLE_LINES]]

    def score(separator: str) -> tuple[int, int]:
        """Returns a score for the first lines when they are split by this separator."""
        rows = [_split_line(line, separator) for line in sample]
        return merit(rows), sum(map(len, rows)) * (separator != _SPACES)

    separator = max(_SEPARATORS, key=score)
    records = _split_aligned(lines) if separator == _SPACES else _split_records(lines, separator)
    rows = list(islice(records, LAST_ROW + 1))
    while 0 < len(rows) <= LAST_ROW and not any(rows[-1]):  # One that is too long stays so.
        rows.pop()
    return rows


def _split_line(line: str, separator: str) -> list[str]:
    """Returns the cells of one line, taken on its own."""
    if separator == _SPACES:
        return _clean_cells(re.split(r"\s{2,}", line.strip()), separator)
    return _clean_cells(
        next(csv.reader([line], delimiter=separator, skipinitialspace=True)), separator
    )


def _split_aligned(lines: list[str]) -> Rows:
    """Returns the rows of a table whose columns are lined up with spaces.

    Spaces cannot show which cell is empty, so a row that is not full is refused.
    """
    rows = [_split_line(line, _SPACES) for line in lines[: LAST_ROW + 1]]
    widest = max(map(len, rows))
    for number, row in enumerate(rows, 1):
        if 1 < len(row) < widest and not row[0].lower().startswith("total"):
            raise TerrainError(
                f"Line {number} has fewer cells than others, and spaces do not show which is "
                "missing. Put a dash in each empty cell."
            )
    return rows


def _split_records(lines: list[str], separator: str) -> Iterator[list[str]]:
    """Yields the rows of a CSV file, whose quoted cells may span lines.

    A stray quote is refused.
    """
    lines = [*lines, "\n"]  # So that a quote left open on the last line runs on too.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = width = 0
    try:
        for record in reader:
            spanned = lines[start : reader.line_num]
            if spanned[1:] and _has_open_quote(spanned, separator, width or len(record)):
                raise _open_quote_error(lines[start], start + 1, separator)
            yield _clean_cells(record, separator)
            start, width = reader.line_num, max(width, len(record) if record[2:] else 0)
    except csv.Error:  # A cell is longer than the module allows.
        if reader.line_num > start + 1:
            raise _open_quote_error(lines[start], start + 1, separator) from None
        raise TerrainError(f"A cell on line {start + 1} is far too long.") from None


def _has_open_quote(lines: list[str], separator: str, width: int) -> bool:
    """Returns whether a record's lines are rows joined by a stray quote, not one cell's lines."""
    try:
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    # An inch mark or a second stray quote further down may have closed it.
    return sum(line.count(separator) >= max(width - 1, 2) for line in lines) > 1


def _open_quote_error(line: str, number: int, separator: str) -> TerrainError:
    """Returns the error for a line whose quotation mark is never closed."""
    opened = next(csv.reader([line[:_SAMPLE_WIDTH]], delimiter=separator, skipinitialspace=True))
    cell = quote_input(f'"{opened[-1]}')
    return TerrainError(
        f"Line {number} opens a quotation mark and does not close it: {cell}. "
        "Close the quote or take it out."
    )


def _clean_cells(record: list[str], separator: str) -> list[str]:
    """Returns a record's cells without padding or markup. A line that is only ruled has none."""
    cells = [_unescape_formula(cell.strip()) for cell in record[:MOST_COLUMNS]]
    if all(map(_RULE.fullmatch, cells)):
        return []
    return list(map(_without_emphasis, cells)) if separator == _BAR else cells


def _without_emphasis(cell: str) -> str:
    """Returns a cell without the Markdown marks for bold, italics or code round it."""
    match = _EMPHASIS.fullmatch(cell)
    return match[2] if match else cell


def write_rows(rows: Sequence[Sequence[Cell]], separator: str) -> bytes:
    """Returns the rows as a CSV or TSV file that Excel opens correctly."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(escape_formula, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads accents.


def escape_formula(cell: Cell) -> Cell:
    """Puts an apostrophe before text that a spreadsheet would otherwise run as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA) else cell


def _unescape_formula(cell: str) -> str:
    """Removes the apostrophe that keeps a spreadsheet from running a cell as a formula."""
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(_FORMULA) else cell
