"""A spreadsheet tab as rows of text, whatever kind of file it came from."""

from collections.abc import Sequence
from dataclasses import dataclass

from terrain_editor.model import TerrainError
from terrain_editor.model.base import limits

Rows = list[list[str]]
Cell = str | float | None
LAST_ROW = 2 * limits.ROWS + 1  # Blank rows count half.
MOST_COLUMNS = 100
MOST_SHEETS = 20
TOO_MANY_ROWS = f"It has more than {limits.ROWS:,} rows."


@dataclass(frozen=True)
class Sheet:
    """One tab of a spreadsheet, or all of a text file."""

    name: str
    """A text file's one sheet has no name."""
    rows: Rows
    is_hidden: bool = False
    is_open: bool = False
    """Whether it was showing when the workbook was saved."""
    code_page: str = ""
    """The encoding that was guessed for a text file that is not Unicode."""


def refuse_too_many_rows(sheets: Sequence[Sheet]) -> None:
    """Raises a `TerrainError` if the spreadsheet's tabs together have more rows than a collection may."""
    rows = [row for sheet in sheets for row in sheet.rows]
    if sum(map(any, rows)) > limits.ROWS or len(rows) >= LAST_ROW:
        raise TerrainError(TOO_MANY_ROWS)
