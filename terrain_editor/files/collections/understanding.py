"""All that is made of a list, row by row, given what the user has said about it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from terrain_editor.files.collections.asides import is_aside
from terrain_editor.files.collections.blocks import (
    Block,
    Place,
    blocks_on,
    has_numbers,
    is_units_row,
    merit,
)
from terrain_editor.files.collections.line_reader import LineReader
from terrain_editor.files.collections.lines import WHOLE_ROW, Line
from terrain_editor.files.collections.sheet import Sheet, refuse_too_many_rows
from terrain_editor.files.collections.sheet_units import SheetUnits
from terrain_editor.files.text import note_on_code_page
from terrain_editor.library.pieces.mounting import dealt_onto
from terrain_editor.library.pieces.varieties import guess_kind
from terrain_editor.model import Game, Item, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import listed
from terrain_editor.model.base.errors import quoted, unknown
from terrain_editor.model.collection import merged

_DITTO = ('"', "”", "″", "''", "〃", "ditto", "same", "as above", "same as above")


@dataclass(frozen=True)
class Choices:
    sheets: tuple[str, ...] = ()
    """By default, the one that was open."""
    unit: str = ""
    """Of numbers that have none in their cell, their row or their heading."""
    columns: Mapping[Place, str] = field(default_factory=dict)
    words: Mapping[str, str] = field(default_factory=dict)
    mended: Mapping[Place, str] = field(default_factory=dict)
    skipped: frozenset[tuple[str, int]] = frozenset()


NO_CHOICES = Choices()


@dataclass(frozen=True)
class Understanding:
    blocks: list[Block]
    lines: list[Line]
    items: tuple[Item, ...]
    notes: list[str]
    """About whole sheets and columns. Each line has its own too."""

    @property
    def unclear(self) -> list[Line]:
        return [line for line in self.lines if line.problems]

    @property
    def problem(self) -> str:
        """One with the headings of a block that has rows."""
        lines = (line for line in self.lines if not line.is_skipped)
        return next((line.block.problem for line in lines if line.block.problem), "")


def usual_sheet(sheets: Sequence[Sheet]) -> Sheet:
    """The open one, if it is a list; or else the likest to a list of those that are not hidden."""
    shown = [sheet for sheet in sheets if not sheet.is_hidden] or [Sheet("", [])]
    return max(
        shown, key=lambda sheet: (sheet.is_open and merit(sheet.rows) > 1, merit(sheet.rows))
    )


def understood(
    sheets: Sequence[Sheet], choices: Choices, game: Game, first_number: int = 1
) -> Understanding:
    chosen = _named(sheets, choices.sheets) or [usual_sheet(sheets)]
    refuse_too_many_rows(chosen)
    notes = [code_page_note(sheet) for sheet in chosen if sheet.code_page]
    notes += [] if choices.sheets else _other_lists(sheets, chosen[0])
    blocks: list[Block] = []
    lines: list[Line] = []
    for sheet in chosen:
        found = blocks_on(sheet, choices.columns)
        # What only looks like headings, above the first real ones, is a title.
        found = found[next((index for index, block in enumerate(found) if not block.problem), 0) :]
        lists = [(block, list(_lines_of(block, choices, game))) for block in found]
        units = SheetUnits(sheet, lists, choices.unit, first_number)
        reader = LineReader(game, units, choices.words, first_number)
        for block, its_lines in lists:
            if not block.problem:
                title = lines[-1].text if lines and lines[-1].is_aside else ""
                reader.read_list([line for line in its_lines if not line.is_skipped], title)
            lines += its_lines
        notes += units.notes
        notes += _pieces_above(found[0]) if found else []
        notes += [note for block in found for note in block.notes()]
        blocks += found
    _spell_boxes_alike(lines)
    return Understanding(blocks, lines, _items(lines), list(dict.fromkeys(notes)))


def _named(sheets: Sequence[Sheet], names: Sequence[str]) -> list[Sheet]:
    by_name = {sheet.name.strip().lower(): sheet for sheet in sheets}
    wanted = dict.fromkeys(name.strip().lower() for name in names)
    if wanted and not any(by_name):
        raise TerrainError("It is a text file, which has no sheets to choose from.")
    for name in (name for name in wanted if name not in by_name):
        raise unknown("sheet", name, [sheet.name for sheet in sheets])
    return [by_name[name] for name in wanted]


def _other_lists(sheets: Sequence[Sheet], read: Sheet) -> Iterator[str]:
    if others := [
        quoted(sheet.name) for sheet in sheets if sheet is not read and merit(sheet.rows) > 1
    ]:
        yield f"Read the sheet {quoted(read.name)}, and not {listed(others, 'or')}."


def code_page_note(sheet: Sheet) -> str:
    unusual = [cell for row in sheet.rows for cell in row if not cell.isascii()]
    lettered = (cell for cell in unusual if re.search(r"[^\W\d\x00-\x7f]", cell))
    return note_on_code_page(sheet.code_page, next(lettered, "".join(unusual[:1])))


def _pieces_above(block: Block) -> Iterator[str]:
    for index, row in enumerate(block.sheet.rows[: max(block.start, 0)]):
        if has_numbers(row) and (name := next(filter(guess_kind, row), "")):
            yield f"Skipped row {index + 1}, {quoted(name)}, which is above the headings."


def _lines_of(block: Block, choices: Choices, game: Game) -> Iterator[Line]:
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
        line = Line(block, index, cells, is_skipped=(name, index) in choices.skipped)
        line.is_aside = is_aside(line, game, choices.words)
        above = above if line.is_aside else cells
        yield line


def _gives_columns_units(block: Block, cells: list[str]) -> bool:
    under = (block.columns.get(at) for at, cell in enumerate(cells) if cell)
    return is_units_row(cells) and any(column and column.is_length for column in under)


def _spell_boxes_alike(lines: list[Line]) -> None:
    """Boxes whose names differ only in case or spacing are one, spelled as it first was."""
    spellings: dict[str, str] = {}
    for line in lines:
        if line.item and line.item.box:
            letters = re.sub(r"(?<!\d) | (?!\d)", "", line.item.box.casefold())
            line.item = line.item.but(box=spellings.setdefault(letters, line.item.box))


def _items(lines: list[Line]) -> tuple[Item, ...]:
    """With the features stood on their footprints."""
    bases: dict[str, list[Item]] = defaultdict(list)
    loose: dict[str, list[Line]] = defaultdict(list)
    for line in lines:
        if line.item and line.on:
            loose[line.on.lower()].append(line)
        elif line.item:
            bases[line.item.name.lower()].append(line.item)
    laden: dict[str, list[Item]] = {}
    for name, some in loose.items():
        try:
            if name not in bases:
                raise TerrainError(f"No row is called {quoted(some[0].on)}.")
            if sum(base.quantity for base in bases[name]) > limits.QUANTITY:
                raise TerrainError(f"There are more than {limits.QUANTITY:,} of {quoted(name)}.")
            laden[name] = dealt_onto(bases[name], [line.item for line in some if line.item])
        except TerrainError as error:
            for line in some:
                line.item, line.problems[line.block.index_of("on")] = None, str(error)
    plain = [line.item for line in lines if line.item and not line.on]
    items = (
        laden.pop(name, []) if (name := item.name.lower()) in loose else [item] for item in plain
    )
    return merged(item for some in items for item in some)


def problems_of(line: Line, first_number: int = 1, with_sheet: bool = False) -> Iterator[str]:
    row = f"Row {line.index + first_number}" + f" of {quoted(line.block.sheet.name)}" * with_sheet
    for index, problem in sorted(line.problems.items()):
        if index == WHOLE_ROW:
            yield f"{row} {problem}"
        else:
            yield f"{row}, column {quoted(line.block.headings[index])}: {problem}"
