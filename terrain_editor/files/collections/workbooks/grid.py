"""Turns the cells of any workbook into the text that its owner sees."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from terrain_editor.files.collections.sheet import LAST_ROW, Rows
from terrain_editor.model import TerrainError

_MOST_MERGED = 100_000
_UNIT = re.compile(r"""(?<![a-z])(?:mm|cm|m|ft|feet|in|inch|inches)(?![a-z])|''|["”″']""")


@dataclass(frozen=True)
class Merge:
    """A block of merged cells. Rows and columns count from 0."""

    top: int
    left: int
    height: int
    width: int


def refuse_vast_merges(merges: Iterable[Merge]) -> None:
    """Raises a `TerrainError` if so many cells are merged that reading them would be very slow."""
    if sum(merge.height * merge.width for merge in merges) > _MOST_MERGED:
        raise TerrainError(f"More than {_MOST_MERGED:,} of its cells are merged. Unmerge them.")


def assemble_rows(filled: Iterable[tuple[int, list[str]]], merges: Sequence[Merge]) -> Rows:
    """Returns a spreadsheet tab's rows from its filled ones and their indices, with blanks between.

    A merged cell is repeated in each of its rows, but not in each column, so a title stays one
    cell. One row past the limit is kept, so that the tab is seen to be too long.
    """
    refuse_vast_merges(merges)
    rows: Rows = []
    for index, row in filled:
        if any(row):
            rows += [[] for _ in range(len(rows), min(index, LAST_ROW))]
            rows.append(row)
            if len(rows) > LAST_ROW:
                break
    for merge in merges:
        for index in range(merge.top + 1, min(merge.top + merge.height, len(rows))):
            if text := "".join(rows[merge.top][merge.left : merge.left + 1]):
                row = rows[index] + [""] * (merge.left - len(rows[index]))
                rows[index] = [*row[: merge.left], text, *row[merge.left + 1 :]]
    return rows


def text_of(value: object, unit: str = "") -> str:
    """Returns a cell's value as a spreadsheet shows it: 12, not 12.0, and with its format's `unit`."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value:.15g} {unit}".strip()
    return "" if value is None else str(value).strip()


def find_unit(literals: str) -> str:
    """Returns the unit of length in the fixed text of a number format, or "" if it has none."""
    found = _UNIT.search(literals.lower())
    return found[0] if found else ""


@lru_cache(maxsize=256)
def unit_in_excel_format(number_format: str) -> str:
    """Returns the unit of length in a number format such as `0.0" cm"`, or "" if it has none.

    Letters that are neither quoted nor escaped, as in a date, are no unit.
    """
    literals = re.findall(r'"([^"]*)"|\\(.)', number_format)
    unit = find_unit("".join(map("".join, literals)))
    return "" if unit == "'" and "#" in number_format else unit  # The Swiss write 1'000.
