"""Reads and writes a collection as a spreadsheet. All that is unclear is reported at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from terrain_editor.files.collections.interpretation import (
    NO_CHOICES,
    ImportChoices,
    code_page_note,
    interpret_sheets,
    problems_of,
)
from terrain_editor.files.collections.sheet import Cell, Rows, Sheet
from terrain_editor.files.collections.spreadsheet import read_sheets, rows_to_bytes
from terrain_editor.files.collections.terrain_lists import score_as_list
from terrain_editor.files.disk import failing_to, read_bytes, write_atomically
from terrain_editor.forms.conversion import stored_defaults, to_stored
from terrain_editor.library.games import NO_GAME
from terrain_editor.library.pieces.mounting import features_to_items
from terrain_editor.model import Game, Item, TerrainError
from terrain_editor.model.base import limits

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
    "class",
    "on",
]
"""The headings of the columns that are written, in order."""
FORMATS = {"csv": "Comma-separated", "tsv": "Tab-separated", "xlsx": "Excel workbook"}
_ALWAYS_WRITTEN = 8
_MOST_PROBLEMS = 50
_SAY_THE_UNIT = (
    "Say what unit bare numbers are in: in the headings, as in “Size (mm)”, "
    "or with the collection command's --unit."
)


@dataclass(frozen=True)
class ImportedCollection:
    """The items that were read from a spreadsheet."""

    items: tuple[Item, ...]
    notes: tuple[str, ...]
    """What was ignored or inferred, for the user to see."""


def read_collection(
    path: Path, game: Game = NO_GAME, choices: ImportChoices = NO_CHOICES
) -> ImportedCollection:
    """Reads a list of terrain from a text file or a workbook, or raises with all that is unclear."""
    with failing_to("read", path):
        return collection_from_bytes(read_bytes(path, limits.COLLECTION_BYTES), game, choices)


def collection_from_bytes(
    data: bytes, game: Game = NO_GAME, choices: ImportChoices = NO_CHOICES
) -> ImportedCollection:
    """Reads a list of terrain from a file's contents, or raises with all that is unclear."""
    return _read_or_refuse(read_sheets(data, score_as_list), choices, game, 1)


def collection_from_rows(rows: Rows, game: Game) -> ImportedCollection:
    """Reads rows that have no headings, whose cells are in the order of `FIELDS` and in inches."""
    return _read_or_refuse([Sheet("", [FIELDS, *rows])], ImportChoices(unit="in"), game, 0)


def _read_or_refuse(
    sheets: list[Sheet], choices: ImportChoices, game: Game, first_number: int
) -> ImportedCollection:
    """Returns the items on the spreadsheet tabs, or raises one error that lists all that is unclear.

    `first_number` is what messages call a tab's first row.
    """
    read = interpret_sheets(sheets, choices, game, first_number)
    if read.problem:
        raise TerrainError(read.problem)
    several = len(choices.sheets) > 1
    if problems := [
        problem
        for line in read.unclear_lines
        for problem in problems_of(line, first_number, several)
    ]:
        lines = ["Nothing was read, because some of it is unclear:", *problems[:_MOST_PROBLEMS]]
        if len(problems) > _MOST_PROBLEMS:
            lines.append(f"… and {len(problems) - _MOST_PROBLEMS} more.")
        lines += [code_page_note(sheet) for sheet in sheets if sheet.code_page]
        lines += [_SAY_THE_UNIT] * any(line.is_about_unit for line in read.unclear_lines)
        raise TerrainError("\n".join(lines))
    if not read.items:
        problem = read.blocks[0].problem if read.blocks else "It is empty."
        raise TerrainError(problem or "It lists no pieces under its headings.")
    by_line = (note for line in read.lines for note in line.notes.values())
    return ImportedCollection(read.items, tuple(dict.fromkeys([*read.notes, *by_line])))


def rows_of(items: Sequence[Item]) -> Iterator[list[Cell]]:
    """Yields a row of cells for each item, in the order of `FIELDS`.

    The walls and blocks that stand on an item have rows of their own.
    """
    for item in items:
        yield _cells_of(item, "")
        for feature in features_to_items(item):
            yield _cells_of(feature.but(quantity=item.quantity), item.name)


def _cells_of(item: Item, on: str) -> list[Cell]:
    """Returns one item's cells. `on` is the name of the item that it stands on, or ""."""
    stored = stored_defaults(Item) | to_stored(item) | {"class": item.category, "on": on}
    values = {field: stored[field] for field in FIELDS}
    values |= {field: values[field] or None for field in ("armour", "capacity")}
    values["outline"] = " / ".join(f"{x:g} {y:g}" for x, y in item.outline)
    return list(values.values())


def write_collection(items: Sequence[Item], path: Path) -> None:
    """Saves the items as CSV, TSV or a workbook, by the path's suffix, without unused columns."""
    form = path.suffix.lower().removeprefix(".")
    if form not in FORMATS:
        raise TerrainError(
            f"Cannot tell the format of {path.name}. End the name in .csv, .tsv or .xlsx."
        )
    rows: list[list[Cell]] = [list(FIELDS), *rows_of(items)]
    filled = {index for row in rows[1:] for index, cell in enumerate(row) if cell not in (None, "")}
    kept = sorted({*range(_ALWAYS_WRITTEN), *filled})
    write_atomically(path, rows_to_bytes([[row[index] for index in kept] for row in rows], form))
