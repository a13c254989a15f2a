"""Finds the lists on a sheet: each row of headings, and what its columns mean."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from terrain_editor.files.collections.cells import Column, is_unit, unit_in, unit_named_in
from terrain_editor.files.collections.sheet import Rows, Sheet
from terrain_editor.model.base.english import listed, slug
from terrain_editor.model.base.errors import quoted

Place = tuple[str, int, int]
"""A cell's sheet, and the indices of its row and column."""
_INCHES = ("", "in", "inch", "inches", '"')


@dataclass(frozen=True)
class Block:
    sheet: Sheet
    start: int
    """The index of its row of headings; or of the row before its first, if it has none."""
    end: int
    headings: list[str]
    columns: dict[int, Column]
    usual_unit: str
    """What the sheet's title says."""

    @cached_property
    def sides(self) -> list[str]:
        return [field for field in ("length", "width", "depth") if self.index_of(field) >= 0]

    @cached_property
    def problem(self) -> str:
        fields = Counter(column.field for column in self.columns.values())
        if len(fields) < 2:
            return "It has no row of headings. It needs name, kind, width and depth."
        if twice := [field for field, count in fields.items() if count > 1]:
            return f"More than one column gives the {listed(twice)}. Keep one."
        if len(self.sides) != (0 if "size" in fields else 2):
            return "It needs two columns for the sides, such as width and depth, or else one for the size."
        return (
            ""
            if fields.keys() & {"name", "kind"}
            else "It needs columns for the name and the kind."
        )

    def index_of(self, field: str) -> int:
        return next((index for index, each in self.columns.items() if each.field == field), -1)

    def notes(self, has_chosen_unit: bool) -> Iterator[str]:
        """Where the headings could be taken another way, says how they were."""
        ignored = (text for index, text in enumerate(self.headings) if index not in self.columns)
        yield from (f"Ignored the column {quoted(text)}." for text in ignored if text)
        columns = [(quoted(self.headings[index]), each) for index, each in self.columns.items()]
        bare = listed(name for name, each in columns if each.is_length and not each.unit)
        is_told = has_chosen_unit or self.index_of("unit") >= 0
        if bare and self.usual_unit and not has_chosen_unit:
            yield f"Took {bare} to be in {self.usual_unit}, as the title says."
        elif bare and not is_told and any(each.unit not in _INCHES for _, each in columns):
            yield f"Took {bare} to be in inches, since only other headings name a unit."
        for name in (name for name, each in columns if slug(name) == "number"):
            yield f"Took the column {name} for the quantity."


def merit(rows: Rows) -> int:
    """How much like a list they are: the most headings in a row near the top."""
    return max(map(_headings_in, [row for row in rows if any(row)][:50]), default=0)


def blocks_on(sheet: Sheet, chosen: Mapping[Place, str]) -> list[Block]:
    """`chosen` is what the user says that columns mean, by their headings' places."""
    rows = sheet.rows
    if not any(map(any, rows)):
        return []
    starts = [index for index, row in enumerate(rows) if _is_headings(row)]
    first = next((index for index, row in enumerate(rows) if sum(map(bool, row)) > 1), 0)
    is_headless = not starts and has_numbers(rows[first])
    starts = starts or [first - is_headless]
    title = " ".join(cell for row in rows[: max(starts[0], 0)] for cell in row if cell)
    blocks = []
    for start, end in pairwise([*starts, len(rows)]):
        body = rows[start + 1 : end]
        headings = [""] * max(map(len, body)) if is_headless else rows[start]
        columns = _columns_under(headings, body)
        for index, heading in enumerate(headings):
            if (field := chosen.get((sheet.name, start, index))) is not None:
                columns[index] = Column(field, unit_in(heading) or unit_named_in(heading))
        near = [rows[start - 1] if start > 0 else [], body[0] if body else []]
        columns = {i: _with_unit(each, i, *near) for i, each in columns.items() if each.field}
        blocks.append(Block(sheet, start, end, headings, columns, unit_named_in(title)))
    return blocks


def has_numbers(row: list[str]) -> bool:
    return any(re.match(r"\d", cell) for cell in row)


def is_units_row(row: list[str]) -> bool:
    return any(row) and all(is_unit(cell) for cell in row if cell)


def _headings_in(row: list[str]) -> int:
    return len({column.field for cell in row if cell and (column := Column.headed(cell))})


def _is_headings(row: list[str]) -> bool:
    return _headings_in(row) > (3 if has_numbers(row) else 1)


def _columns_under(headings: list[str], rows: Rows) -> dict[int, Column]:
    columns = {index: each for index, text in enumerate(headings) if (each := Column.headed(text))}
    has_quantities = sum(column.field == "quantity" for column in columns.values()) > 1

    def means_something_else(index: int) -> bool:
        if columns[index].field == "unit":  # It may say "each", or name an army's unit.
            return not any(is_unit(cell) for row in rows for cell in row[index : index + 1])
        return has_quantities and slug(headings[index]) == "number"

    return {index: each for index, each in columns.items() if not means_something_else(index)}


def _with_unit(column: Column, index: int, above: list[str], below: list[str]) -> Column:
    """A heading over the headings reaches to the next; a row of units under them is by column."""
    if not column.is_length:
        return replace(column, unit="")
    over = next(filter(None, reversed(above[: index + 1])), "")
    under = "".join(below[index : index + 1]) if is_units_row(below) else ""
    return column.by_default_in(unit_in(under) or unit_in(over))
