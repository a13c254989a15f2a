"""Works out the items on a spreadsheet, row by row, given what the user has said about it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from terrain_editor.files.collections.asides import is_aside
from terrain_editor.files.collections.line_reader import LineReader
from terrain_editor.files.collections.lines import WHOLE_ROW, ListLine
from terrain_editor.files.collections.sheet import Sheet, refuse_too_many_rows
from terrain_editor.files.collections.sheet_units import SpreadsheetLengthUnits
from terrain_editor.files.collections.terrain_lists import (
    CellAddress,
    TerrainList,
    find_lists,
    has_numbers,
    is_units_row,
    score_as_list,
)
from terrain_editor.files.text import note_on_code_page
from terrain_editor.library.pieces.mounting import deal_onto_footprints
from terrain_editor.library.pieces.varieties import guess_kind
from terrain_editor.model import Game, Item, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import join_words
from terrain_editor.model.base.errors import quote_input, unknown_name_error
from terrain_editor.model.collection import merge_items

_DITTO = ('"', "”", "″", "''", "〃", "ditto", "same", "as above", "same as above")


@dataclass(frozen=True)
class ImportChoices:
    """What the user has said about how to read a spreadsheet."""

    sheets: tuple[str, ...] = ()
    """The names of the spreadsheet tabs to read. By default, it is the one that was open."""
    unit: str = ""
    """The unit of length of numbers that have none in their cell, their row or their heading."""
    columns: Mapping[CellAddress, str] = field(default_factory=dict)
    """The field that a column holds, by the address of its heading."""
    words: Mapping[str, str] = field(default_factory=dict)
    """The kind of terrain that each of the user's own words stands for."""
    mended: Mapping[CellAddress, str] = field(default_factory=dict)
    """The text that replaces a cell's own, by its address."""
    skipped: frozenset[tuple[str, int]] = frozenset()
    """The spreadsheet tab and the index of each row to leave out."""


NO_CHOICES = ImportChoices()


@dataclass(frozen=True)
class Interpretation:
    """The result of reading a spreadsheet: its lists, their rows, and the clear rows' items."""

    blocks: list[TerrainList]
    lines: list[ListLine]
    items: tuple[Item, ...]
    notes: list[str]
    """The notes about whole spreadsheet tabs and columns. Each line has its own too."""

    @property
    def unclear_lines(self) -> list[ListLine]:
        """Returns the rows that have problems."""
        return [line for line in self.lines if line.problems]

    @property
    def problem(self) -> str:
        """Returns what is wrong with the headings of a list that has rows to read, or ""."""
        lines = (line for line in self.lines if not line.is_skipped)
        return next((line.block.problem for line in lines if line.block.problem), "")


def choose_default_sheet(sheets: Sequence[Sheet]) -> Sheet:
    """Returns the open spreadsheet tab if it holds a list, or else the visible one most like a list."""
    shown = [sheet for sheet in sheets if not sheet.is_hidden] or [Sheet("", [])]
    return max(
        shown,
        key=lambda sheet: (
            sheet.is_open and score_as_list(sheet.rows) > 1,
            score_as_list(sheet.rows),
        ),
    )


def interpret_sheets(
    sheets: Sequence[Sheet], choices: ImportChoices, game: Game, first_number: int = 1
) -> Interpretation:
    """Reads the chosen spreadsheet tabs as lists of terrain.

    What is unclear is recorded, and not raised. `first_number` is what messages call a tab's
    first row.
    """
    chosen = _find_sheets(sheets, choices.sheets) or [choose_default_sheet(sheets)]
    refuse_too_many_rows(chosen)
    notes = [code_page_note(sheet) for sheet in chosen if sheet.code_page]
    notes += [] if choices.sheets else _note_other_lists(sheets, chosen[0])
    blocks: list[TerrainList] = []
    lines: list[ListLine] = []
    for sheet in chosen:
        found = find_lists(sheet, choices.columns)
        # What only looks like headings, above the first real ones, is a title.
        found = found[next((index for index, block in enumerate(found) if not block.problem), 0) :]
        lists = [(block, list(_lines_of(block, choices, game))) for block in found]
        units = SpreadsheetLengthUnits(sheet, lists, choices.unit, first_number)
        reader = LineReader(game, units, choices.words, first_number)
        for block, its_lines in lists:
            if not block.problem:
                title = lines[-1].text if lines and lines[-1].is_aside else ""
                reader.read_list([line for line in its_lines if not line.is_skipped], title)
            lines += its_lines
        notes += units.notes
        notes += _note_pieces_above(found[0]) if found else []
        notes += [note for block in found for note in block.notes()]
        blocks += found
    _unify_box_spellings(lines)
    return Interpretation(blocks, lines, _gather_items(lines), list(dict.fromkeys(notes)))


def _find_sheets(sheets: Sequence[Sheet], names: Sequence[str]) -> list[Sheet]:
    """Returns the spreadsheet tabs with these names, in any letter case, or raises if one is missing."""
    by_name = {sheet.name.strip().lower(): sheet for sheet in sheets}
    wanted = dict.fromkeys(name.strip().lower() for name in names)
    if wanted and not any(by_name):
        raise TerrainError("It is a text file, which has no sheets to choose from.")
    for name in (name for name in wanted if name not in by_name):
        raise unknown_name_error("sheet", name, [sheet.name for sheet in sheets])
    return [by_name[name] for name in wanted]


def _note_other_lists(sheets: Sequence[Sheet], read: Sheet) -> Iterator[str]:
    """Yields a note that names the spreadsheet tabs that were not read but also hold lists, if any."""
    if others := [
        quote_input(sheet.name)
        for sheet in sheets
        if sheet is not read and score_as_list(sheet.rows) > 1
    ]:
        yield f"Read the sheet {quote_input(read.name)}, and not {join_words(others, 'or')}."


def code_page_note(sheet: Sheet) -> str:
    """Returns a note that names the encoding taken for a spreadsheet, with a cell that shows it."""
    unusual = [cell for row in sheet.rows for cell in row if not cell.isascii()]
    lettered = (cell for cell in unusual if re.search(r"[^\W\d\x00-\x7f]", cell))
    return note_on_code_page(sheet.code_page, next(lettered, "".join(unusual[:1])))


def _note_pieces_above(block: TerrainList) -> Iterator[str]:
    """Yields a note on each row that looks like a piece, but is above a list's headings."""
    for index, row in enumerate(block.sheet.rows[: max(block.start, 0)]):
        if has_numbers(row) and (name := next(filter(guess_kind, row), "")):
            yield f"Skipped row {index + 1}, {quote_input(name)}, which is above the headings."


def _lines_of(block: TerrainList, choices: ImportChoices, game: Game) -> Iterator[ListLine]:
    """Yields a list's filled rows, with the user's corrections made and ditto marks replaced."""
    name = block.sheet.name
    above: list[str] = []
    for index in range(block.start + 1, block.end):
        row = block.sheet.rows[index]
        padded = row + [""] * (len(block.headings) - len(row))
        cells = [choices.mended.get((name, index, at), cell) for at, cell in enumerate(padded)]
        if not any(cells) or (index == block.start + 1 and _gives_columns_units(block, cells)):
            continue
        for at, cell in enumerate(cells[: len(above)]):
            if cell.lower() in _DITTO and at != block.index_of("unit"):
                cells[at] = above[at]
        line = ListLine(block, index, cells, is_skipped=(name, index) in choices.skipped)
        line.is_aside = is_aside(line, game, choices.words)
        above = above if line.is_aside else cells
        yield line


def _gives_columns_units(block: TerrainList, cells: list[str]) -> bool:
    """Returns whether a row only gives the units of length, such as cm, of a list's columns."""
    under = (block.columns.get(at) for at, cell in enumerate(cells) if cell)
    return is_units_row(cells) and any(column and column.is_length for column in under)


def _unify_box_spellings(lines: list[ListLine]) -> None:
    """Gives boxes whose names differ only in case or spacing the spelling that came first."""
    spellings: dict[str, str] = {}
    for line in lines:
        if line.item and line.item.box:
            letters = re.sub(r"(?<!\d) | (?!\d)", "", line.item.box.casefold())
            line.item = line.item.but(box=spellings.setdefault(letters, line.item.box))


def _gather_items(lines: list[ListLine]) -> tuple[Item, ...]:
    """Returns the rows' items, with equal ones merged and walls stood on their footprints."""
    bases: dict[str, list[Item]] = defaultdict(list)
    loose: dict[str, list[ListLine]] = defaultdict(list)
    for line in lines:
        if line.item and line.on:
            loose[line.on.lower()].append(line)
        elif line.item:
            bases[line.item.name.lower()].append(line.item)
    mounted: dict[str, list[Item]] = {}
    for name, features in loose.items():
        try:
            if name not in bases:
                raise TerrainError(f"No row is called {quote_input(features[0].on)}.")
            if sum(base.quantity for base in bases[name]) > limits.QUANTITY:
                raise TerrainError(
                    f"There are more than {limits.QUANTITY:,} of {quote_input(name)}."
                )
            mounted[name] = deal_onto_footprints(
                bases[name], [line.item for line in features if line.item]
            )
        except TerrainError as error:
            for line in features:
                line.item, line.problems[line.block.index_of("on")] = None, str(error)
    items: list[Item] = []
    for item in (line.item for line in lines if line.item and not line.on):
        name = item.name.lower()
        items += mounted.pop(name, []) if name in loose else [item]
    return merge_items(items)


def problems_of(line: ListLine, first_number: int = 1, with_sheet: bool = False) -> Iterator[str]:
    """Yields a message for each problem of a row, which names its row and column."""
    row = (
        f"Row {line.index + first_number}"
        + f" of {quote_input(line.block.sheet.name)}" * with_sheet
    )
    for index, problem in sorted(line.problems.items()):
        if index == WHOLE_ROW:
            yield f"{row} {problem}"
        else:
            yield f"{row}, column {quote_input(line.block.headings[index])}: {problem}"
