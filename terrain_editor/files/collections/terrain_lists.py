"""Finds the lists on a spreadsheet tab: each row of headings, and what its columns mean."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from terrain_editor.files.collections.cells.headings import Column, read_heading
from terrain_editor.files.collections.cells.unit_words import METRIC, unit_called, units_named_in
from terrain_editor.files.collections.sheet import Rows, Sheet
from terrain_editor.library.pieces.varieties import guess_kind
from terrain_editor.model.base.english import join_words, slug
from terrain_editor.model.base.errors import quote_input

CellAddress = tuple[str, int, int]
"""A cell's spreadsheet tab, and the indices of its row and column."""
_SIDES = ("length", "width", "depth")
_NUMBER_HEADINGS = ("number", "no", "num", "nr", "")  # The last is what "#" comes to.


@dataclass(frozen=True)
class TerrainList:
    """One list on a spreadsheet tab: a row of headings, and the rows under it."""

    sheet: Sheet
    start: int
    """The index of its row of headings; or of the row before its first, if it has none."""
    end: int
    """The index of the row after its last."""
    headings: list[str]
    columns: dict[int, Column]
    """What each column that is read holds, by its index."""

    @cached_property
    def side_fields(self) -> list[str]:
        """Returns which of the fields "length", "width" and "depth" have a column."""
        return [field for field in _SIDES if self.index_of(field) >= 0]

    @cached_property
    def footprint_fields(self) -> list[str]:
        """Returns the fields that have a column and give a piece's size on the table."""
        return [field for field in (*_SIDES, "size", "diameter") if self.index_of(field) >= 0]

    @cached_property
    def problem(self) -> str:
        """Returns what is wrong with the headings, or "" if the list can be read."""
        fields = Counter(column.field for column in self.columns.values())
        if len(fields) < 2:
            return "It has no row of headings. It needs name, kind, width and depth."
        if twice := [field for field, count in fields.items() if count > 1]:
            return f"More than one column gives the {join_words(twice)}. Keep one."
        if len(self.side_fields) != (0 if "size" in fields else 2) and self.footprint_fields != [
            "diameter"
        ]:
            return "It needs two columns for the sides, such as width and depth, or else one for the size."
        if not fields.keys() & {"name", "kind"}:
            return "It needs columns for the name and the kind."
        return ""

    @cached_property
    def _indices(self) -> dict[str, int]:
        """Returns the index of each field's column."""
        return {column.field: index for index, column in self.columns.items()}

    def index_of(self, field: str) -> int:
        """Returns the index of the column that holds a field, or -1 if there is none."""
        return self._indices.get(field, -1)

    def notes(self) -> Iterator[str]:
        """Yields a note on each heading that was ignored, or that could be taken another way."""
        ignored = (text for index, text in enumerate(self.headings) if index not in self.columns)
        yield from (f"Ignored the column {quote_input(text)}." for text in ignored if text)
        if self.index_of("quantity") < 0 and (heading := next(self._headings_over_counts(), None)):
            yield f"Took each row for one piece. If {quote_input(heading)} says how many, call it “Qty”."
        for index, column in self.columns.items():
            if column.field == "quantity" and column.is_loose:
                yield f"Took the column {quote_input(self.headings[index])} for the quantity."

    def _headings_over_counts(self) -> Iterator[str]:
        """Yields the headings of ignored columns that hold small numbers, and so may be quantities."""
        sizes = [self.index_of(field) for field in self.footprint_fields]
        body = self.sheet.rows[self.start + 1 : self.end]
        rows = [row for row in body if any(row[index] for index in sizes if index < len(row))]
        for index, heading in enumerate(self.headings):
            cells = ("".join(row[index : index + 1]) for row in rows)
            has_counts = any(re.fullmatch(r"[x×]? ?\d\d?", cell) for cell in cells)
            may_count = (column := read_heading(heading)) is None or column.field == "quantity"
            if has_counts and index not in self.columns and may_count:
                yield heading or f"column {index + 1}"


def score_as_list(rows: Rows) -> int:
    """Returns how much like a list of terrain the rows are: the most headings in an early row."""
    return max(map(_count_headings, [row for row in rows if any(row)][:50]), default=0)


def find_lists(sheet: Sheet, chosen: Mapping[CellAddress, str]) -> list[TerrainList]:
    """Returns the lists on a spreadsheet tab, one for each row of headings.

    `chosen` is what the user says that columns mean, by the addresses of their headings.
    """
    rows = sheet.rows
    if not any(map(any, rows)):
        return []
    starts = [index for index, row in enumerate(rows) if _is_heading_row(row)]
    first = next((index for index, row in enumerate(rows) if sum(map(bool, row)) > 1), 0)
    is_headless = not starts and has_numbers(rows[first])
    starts = starts or [first - is_headless]
    blocks = []
    for start, end in pairwise([*starts, len(rows)]):
        body = rows[start + 1 : end]
        headings = [""] * max(map(len, body)) if is_headless else rows[start]
        columns = _identify_columns(headings, body)
        for index, heading in enumerate(headings):
            if (field := chosen.get((sheet.name, start, index))) is not None:
                known = read_heading(heading) or Column(field)
                columns[index] = Column(field, _unit_in_heading(heading), known.height_at)
        above = rows[start - 1] if start > 0 else []
        is_over_columns = any(above[1:]) and not has_numbers(above)  # It is no title or piece.
        near = [above if is_over_columns else [], body[0] if body else []]
        columns = {
            at: _with_unit(column, at, *near) for at, column in columns.items() if column.field
        }
        blocks.append(TerrainList(sheet, start, end, headings, _with_units_shared(columns)))
    return blocks


def has_numbers(row: list[str]) -> bool:
    """Returns whether any cell of a row starts with a digit."""
    return any(re.match(r"\d", cell) for cell in row)


def is_units_row(row: list[str]) -> bool:
    """Returns whether a row holds nothing but names of units of length, such as "cm"."""
    return any(row) and all(unit_called(cell) for cell in row if cell)


def _count_headings(row: list[str]) -> int:
    """Returns how many different fields a row's cells would name, if they were headings."""
    return len({column.field for cell in row if cell and (column := read_heading(cell))})


def _is_heading_row(row: list[str]) -> bool:
    """Returns whether a row is a list's headings, and not a piece.

    A piece whose size is missing may be all such words: "Container, scenery, shelf".
    """
    if has_numbers(row):
        return _count_headings(row) > 3
    return _count_headings(row) > 1 and any(
        (column := read_heading(cell))
        and (column.is_length or not (column.is_loose or guess_kind(cell)))
        for cell in row
    )


def _identify_columns(headings: list[str], rows: Rows) -> dict[int, Column]:
    """Returns what each column holds, by its index, judging by its heading and the cells under it.

    A column with a loose heading gives way to one whose heading plainly names the same field.
    """
    columns = {}
    for index, heading in enumerate(headings):
        if column := read_heading(heading):
            cells = [row[index] for row in rows if sum(map(bool, row)) > 1 and row[index:]]
            cells = list(filter(None, cells))
            if not _holds_something_else(heading, column, cells):
                is_in_words = column.field == "size" and not _any_digits(cells)  # As in "large".
                columns[index] = replace(column, is_loose=column.is_loose or is_in_words)
    plain = {column.field for column in columns.values() if not column.is_loose}
    if plain.intersection(_SIDES):
        plain.add("size")
    kept: dict[int, Column] = {}
    for index, column in columns.items():
        if column.is_loose and column.field in plain:
            continue
        if column.field in ("name", "box"):  # Of two such, the first will do.
            plain.add(column.field)
        # Beside a column for the height, the H of "W×H" is a side, as it is of a picture.
        is_flat = column.height_at == 1 and "height" in plain
        kept[index] = replace(column, height_at=2) if is_flat else column
    return kept


def _holds_something_else(heading: str, column: Column, cells: list[str]) -> bool:
    """Returns whether a column's cells show that it does not hold what its heading suggests."""
    if column.field == "unit":  # It may say "each", or name an army's unit.
        return not any(map(unit_called, cells))
    if (
        cells
        and column.is_loose
        and column.field in ("size", "quantity")
        and not _any_digits(cells)
    ):
        return True  # "Base" may say "MDF", and "Owned" may say "yes".
    return column.field == "quantity" and slug(heading) in _NUMBER_HEADINGS and _is_serial(cells)


def _any_digits(cells: list[str]) -> bool:
    """Returns whether any of the cells has a digit in it."""
    return any(re.search(r"\d", cell) for cell in cells)


def _is_serial(cells: list[str]) -> bool:
    """Returns whether the cells number the rows. Quantities would hardly rise so steadily."""
    numbers = [int(cell) for cell in cells if re.fullmatch(r"[0-9]{1,9}", cell)]
    steps = [after - before for before, after in pairwise(numbers)]
    if set(steps) == {1}:
        return len(numbers) > 2 or numbers[0] == 1
    return len(numbers) > 3 and min(steps) > 0


def _unit_in_heading(heading: str) -> str:
    """Returns the unit of length that a heading names, or "" if it names none or several."""
    column = read_heading(heading)
    units = {named.unit for named in units_named_in(heading)}
    return (column and column.unit) or (units.pop() if len(units) == 1 else "")


def _with_unit(column: Column, index: int, above: list[str], below: list[str]) -> Column:
    """Returns a column of lengths with its unit, from its heading or the rows above and below that.

    A heading above the headings reaches to the next one; a row of units below them goes by column.
    """
    if not column.is_length:
        return replace(column, unit="")
    over = next(filter(None, reversed(above[: index + 1])), "")
    under = "".join(below[index : index + 1]) if is_units_row(below) else ""
    group = read_heading(over)
    is_its_group = group and (group.field == "height") <= (column.field == "height")
    unit_over = group.unit if group and is_its_group else unit_called(over)
    return replace(column, unit=column.unit or unit_called(under) or unit_over)


def _with_units_shared(columns: dict[int, Column]) -> dict[int, Column]:
    """Returns the columns with one side's metric unit given to any side that has none.

    Nobody measures a width in centimetres and its depth in inches.
    """
    sides = {index: column for index, column in columns.items() if column.field in _SIDES}
    unit = next((column.unit for column in sides.values() if column.unit in METRIC), "")
    return columns | {at: replace(side, unit=side.unit or unit) for at, side in sides.items()}
