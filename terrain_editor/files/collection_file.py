"""A collection as a spreadsheet. All that is unclear is reported at once, by row and column."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from terrain_editor.files.collection_cells import KINDS, Column, is_unit, unit_named_in
from terrain_editor.files.disk import failing_to, read_bytes, write_atomically
from terrain_editor.files.spreadsheet import Cell, Rows, read_rows, rows_to_bytes
from terrain_editor.model import limits
from terrain_editor.model.collection import Item, merged
from terrain_editor.model.errors import TerrainError, quoted
from terrain_editor.model.wording import listed, slug
from terrain_editor.rules.pieces.varieties import guess_kind

FIELDS = [
    "name",
    "kind",
    "width",
    "depth",
    "height",
    "quantity",
    "shape",
    "box",
    "table",
    "ground",
    "sight",
    "cover",
    "armour",
    "capacity",
    "outline",
]
FORMATS = {"csv": "Comma-separated", "tsv": "Tab-separated", "xlsx": "Excel workbook"}
_ALWAYS_WRITTEN = 8
_MOST_PROBLEMS = 50
_INCHES = ("", "in", "inch", "inches", '"')
_MOST_ROWS_ABOVE = 200  # The headings.


@dataclass(frozen=True)
class Collection:
    items: tuple[Item, ...]
    notes: tuple[str, ...]
    """What was ignored or inferred, for the user to see."""


def read_collection(path: Path) -> Collection:
    with failing_to("read", path):
        return collection_from_bytes(read_bytes(path, limits.COLLECTION_BYTES))


def collection_from_bytes(data: bytes) -> Collection:
    rows, notes = read_rows(data, _headings_in)
    read = collection_from_rows(rows)
    return Collection(read.items, (*notes, *read.notes))


def collection_from_rows(rows: Rows, first_number: int = 1) -> Collection:
    near_the_top = range(min(len(rows), _MOST_ROWS_ABOVE))
    start = max(near_the_top, key=lambda index: _headings_in(rows[index]), default=None)
    if start is None or _headings_in(rows[start]) < 2:
        raise TerrainError("It has no row of headings. It needs name, kind, width and depth.")
    reader = _Reader(rows, start)
    for number, row in enumerate(rows[start + 1 :], start + 1 + first_number):
        if any(row) and [cell.lower() for cell in row] != [cell.lower() for cell in rows[start]]:
            reader.read(number, row)
    if problems := reader.problems:
        lines = ["Nothing was read, because some of it is unclear:", *problems[:_MOST_PROBLEMS]]
        if len(problems) > _MOST_PROBLEMS:
            lines.append(f"… and {len(problems) - _MOST_PROBLEMS} more.")
        raise TerrainError("\n".join(lines))
    if not reader.items:
        raise TerrainError("It lists no pieces under its headings.")
    return Collection(merged(reader.items), tuple(reader.notes))


def _headings_in(row: list[str]) -> int:
    return len({column.field for cell in row if cell and (column := Column.headed(cell))})


def _is_remark(filled: list[str]) -> bool:
    """Whether a row's cells are a total, a comment or a subheading."""
    first = filled[0]
    is_total = first.lower().rstrip(":") in ("total", "totals", "sum")
    return is_total or first.startswith("# ") or (len(filled) == 1 and not guess_kind(first))


def _columns_under(headings: list[str], rows: Rows) -> dict[int, Column]:
    columns = {index: each for index, text in enumerate(headings) if (each := Column.headed(text))}
    has_quantities = sum(column.field == "quantity" for column in columns.values()) > 1

    def means_something_else(index: int) -> bool:
        if columns[index].field == "unit":  # It may say "each", or name an army's unit.
            return not any(is_unit(cell) for row in rows for cell in row[index : index + 1])
        return has_quantities and slug(headings[index]) == "number"

    return {index: each for index, each in columns.items() if not means_something_else(index)}


class _Reader:
    def __init__(self, rows: Rows, start: int) -> None:
        """`start` is the index of the row of headings."""
        headings = rows[start]
        title = " ".join(cell for row in rows[:start] for cell in row if cell)
        self.items: list[Item] = []
        self.problems: list[str] = []
        self._headings = headings
        self._columns = _columns_under(headings, rows[start + 1 :])
        self._usual_unit = unit_named_in(title)
        ignored = (text for index, text in enumerate(headings) if index not in self._columns)
        self.notes = [f"Ignored the column {quoted(text)}." for text in ignored if text]
        fields = Counter(column.field for column in self._columns.values())
        if twice := [field for field, count in fields.items() if count > 1]:
            raise TerrainError(f"More than one column gives the {listed(twice)}. Keep one.")
        self._sides = [field for field in ("length", "width", "depth") if field in fields]
        if len(self._sides) != (0 if "size" in fields else 2):
            raise TerrainError(
                "It needs two columns for the sides, such as width and depth, or else one for the size."
            )
        if "name" not in fields and "kind" not in fields:
            raise TerrainError("It needs columns for the name and the kind.")
        self.notes += self._doubts()

    def _doubts(self) -> Iterator[str]:
        """Where the headings could be taken another way, says how they were."""
        columns = [(quoted(self._headings[index]), each) for index, each in self._columns.items()]
        bare = listed(name for name, each in columns if each.is_length and not each.unit)
        has_unit_column = any(each.field == "unit" for _, each in columns)
        if bare and self._usual_unit:
            yield f"Took {bare} to be in {self._usual_unit}, as the title says."
        elif bare and not has_unit_column and any(each.unit not in _INCHES for _, each in columns):
            yield f"Took {bare} to be in inches, since only other headings name a unit."
        for name in (name for name, _ in columns if slug(name) == "number"):
            yield f"Took the column {name} for the quantity."

    def read(self, number: int, row: list[str]) -> None:
        filled = [cell for cell in row if cell]
        if _is_remark(filled):
            self.notes.append(f"Skipped row {number}, {quoted(filled[0])}, which is not a piece.")
            return
        if any(row[len(self._headings) :]):
            self.problems.append(
                f"Row {number} has more cells than there are headings. Put quotes round any that has a comma."
            )
            return
        fields: dict[str, Any] = {}
        faulty = set()
        # The row's unit first, since its lengths depend on it.
        for index, column in sorted(self._columns.items(), key=lambda at: at[1].field != "unit"):
            unit = fields.get("unit", self._usual_unit)
            try:
                fields |= column.by_default_in(unit).read(row[index] if index < len(row) else "")
            except TerrainError as error:
                faulty.add(column.field)
                self._complain(number, column.field, str(error))
        if not self._complete(number, fields, faulty) or faulty:
            return
        fields.pop("unit", None)
        if self._sides:
            fields["width"], fields["depth"] = [fields.pop(side) for side in self._sides]
        self.items.append(Item(**fields))

    def _complete(self, number: int, fields: dict[str, Any], faulty: set[str]) -> bool:
        """Fills in what can be inferred, with a note, and complains of the rest."""
        is_unstated = "kind" not in fields and "kind" not in faulty
        if is_unstated and (kind := guess_kind(fields.get("name", ""))) in KINDS:
            fields["kind"] = kind
            self.notes.append(f"Row {number}: took {quoted(fields['name'])} for a {kind}.")
        if "name" not in fields and "kind" in fields:
            fields["name"] = fields["kind"].title()
            self.notes.append(f"Row {number} has no name, so it is called {fields['name']}.")
        needed = {"kind": "kind", **({side: side for side in self._sides} or {"width": "size"})}
        empty = [column for field, column in needed.items() if field not in fields]
        missing = [column for column in empty if column not in faulty]
        for column in missing:
            self._complain(number, column, "It is empty.")
        return not missing

    def _complain(self, number: int, field: str, problem: str) -> None:
        headings = {each.field: self._headings[index] for index, each in self._columns.items()}
        heading = headings.get(field, field)
        self.problems.append(f"Row {number}, column {quoted(heading)}: {problem}")


def cells_of(item: Item) -> list[Cell]:
    """In the order of `FIELDS`."""
    values = {field: getattr(item, field) for field in FIELDS}
    values |= {field: values[field] or None for field in ("armour", "capacity")}
    values["outline"] = " / ".join(f"{x:g} {y:g}" for x, y in item.outline)
    return [str(value) if isinstance(value, str) else value for value in values.values()]


def write_collection(items: Sequence[Item], path: Path) -> None:
    form = path.suffix.lower().removeprefix(".")
    if form not in FORMATS:
        raise TerrainError(
            f"Cannot tell the format of {path.name}. End the name in .csv, .tsv or .xlsx."
        )
    rows: list[list[Cell]] = [list(FIELDS), *map(cells_of, items)]
    filled = {i for row in rows[1:] for i, cell in enumerate(row) if cell not in (None, "")}
    kept = sorted({*range(_ALWAYS_WRITTEN), *filled})
    write_atomically(path, rows_to_bytes([[row[i] for i in kept] for row in rows], form))
