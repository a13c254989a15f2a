"""What one row of a list is taken to say."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from terrain_editor.files.collections import cells
from terrain_editor.files.collections.blocks import Block, has_numbers
from terrain_editor.files.collections.cells import KINDS, Column, UnitDoubtError
from terrain_editor.library.games import key_called
from terrain_editor.library.pieces.varieties import guess_kind, kind_called
from terrain_editor.model import Game, Item, Kind, TerrainError
from terrain_editor.model.base.english import slug
from terrain_editor.model.base.errors import quoted

WHOLE_ROW = -1
_TOTAL = re.compile(r"^(sub-?|grand-)?(totals?|sum)(-|$)|-(sub-?)?totals?$")
_FEATURE_CLASSES = ("dense", "light")


@dataclass
class Line:
    block: Block
    index: int
    cells: list[str]
    item: Item | None = None
    on: str = ""
    """The name of the footprint that it stands on, if it is a feature."""
    word: str = ""
    """What its kind was read from."""
    is_skipped: bool = False
    is_about_unit: bool = False
    """Whether naming the unit of bare numbers would settle a problem."""
    problems: dict[int, str] = field(default_factory=dict)
    notes: dict[int, str] = field(default_factory=dict)
    """Both are by the column's index."""

    def cell(self, field: str) -> str:
        index = self.block.index_of(field)
        return self.cells[index] if 0 <= index < len(self.cells) else ""


@dataclass(frozen=True)
class LineReader:
    game: Game
    unit: str
    """Of bare numbers, as the user has it."""
    words: Mapping[str, str]
    """The user's own words for kinds, in lower case, and what each stands for."""
    first_number: int

    def read(self, line: Line) -> None:
        if _is_remark(line):
            first = quoted(next(filter(None, line.cells)))
            line.notes[WHOLE_ROW] = (
                f"Skipped row {self._number(line)}, {first}, which is not a piece."
            )
            return
        if any(line.cells[len(line.block.headings) :]):
            line.problems[WHOLE_ROW] = (
                "has more cells than there are headings. Put quotes round any that has a comma."
            )
            return
        fields = self._fields(line)
        self._take_count(line, fields)
        self._complete(line, fields)
        if line.problems:
            return
        if sides := line.block.sides:
            fields["width"], fields["depth"] = [fields.pop(side) for side in sides]
        line.on, unit = fields.pop("on", ""), fields.pop("unit", "")
        item = Item(**fields)
        if not cells.fits_a_table((item.width, item.depth), item.height or 0):
            self._doubt_size(line, item, unit)
        line.item = None if line.problems else item

    def _number(self, line: Line) -> int:
        return line.index + self.first_number

    def _fields(self, line: Line) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        block = line.block
        # The row's unit first, since its lengths depend on it.
        for index, column in sorted(block.columns.items(), key=lambda at: at[1].field != "unit"):
            column = column.by_default_in(fields.get("unit") or self.unit or block.usual_unit)
            try:
                fields |= self._cell(line, index, column)
            except TerrainError as error:
                line.problems[index] = str(error)
                line.is_about_unit |= isinstance(error, UnitDoubtError)
        return fields

    def _cell(self, line: Line, index: int, column: Column) -> dict[str, Any]:
        if not (cell := line.cell(column.field)):
            return {}
        if column.field == "kind":
            return self._kind(line, cell)
        if column.field == "outline" and line.cell("on"):
            path = cells.points_in(cell, is_closed=False)
            if not 2 <= len(set(path)) <= len(path) <= 20:
                raise TerrainError("A wall's line has from 2 to 20 points, such as 0 0 / 4 0.")
            return {"outline": path}
        return column.read(cell, self.game)

    def _kind(self, line: Line, word: str) -> dict[str, Any]:
        """With a note, unless the word is plainly the name of what it was taken for."""
        line.word = word
        if meant := self.words.get(word.lower()):
            return Column("kind").read(meant, self.game)
        key = key_called(self.game, word[:200]) or slug(word[:20])
        is_feature = key in _FEATURE_CLASSES or (
            key in self.game.terrain and self.game.terrain[key].feature
        )
        if line.cell("on") and is_feature:
            return {"kind": Kind.RUIN, "category": key}
        if fields := Column("kind").read(word, self.game):
            category = self.game.terrain.get(key_called(self.game, fields.get("category", "")))
            taken = category.name if category else str(fields["kind"])
            plain = {slug(each).removesuffix("s") for each in (taken, str(fields["kind"]))}
            if slug(word).removesuffix("s") not in plain:
                note = f"Took {quoted(word)} for {taken if category else f'the kind {taken}'}."
                line.notes[line.block.index_of("kind")] = note
        return fields

    def _take_count(self, line: Line, fields: dict[str, Any]) -> None:
        if "quantity" not in fields and (found := cells.count_in(fields.get("name", ""))):
            note = (
                f"Row {self._number(line)}: took {quoted(fields['name'])} for {found[1]} of them."
            )
            line.notes[line.block.index_of("name")] = note
            fields["name"], fields["quantity"] = found

    def _complete(self, line: Line, fields: dict[str, Any]) -> None:
        """Fills in what can be inferred, with a note, and complains of the rest."""
        block, number = line.block, self._number(line)
        at = {name: block.index_of(name) for name in ("name", "kind", "size", *block.sides)}
        if "kind" not in fields and at["kind"] not in line.problems:
            line.word = name = fields.get("name", "")
            if meant := self.words.get(name.lower()):
                fields |= Column("kind").read(meant, self.game)
            elif (kind := guess_kind(name) or (Kind.RUIN if "on" in fields else None)) in KINDS:
                fields["kind"] = kind
                line.notes[at["kind"]] = f"Row {number}: took {quoted(name)} for the kind {kind}."
            elif at["kind"] < 0:
                line.problems[at["name"]] = (
                    f"{quoted(name)} does not say what kind of terrain it is."
                )
            else:
                line.problems[at["kind"]] = "It is empty."
        if "name" not in fields and "kind" in fields:
            fields["name"] = fields["kind"].title()
            line.notes[at["name"]] = f"Row {number} has no name, so it is called {fields['name']}."
        for side, column in ({side: side for side in block.sides} or {"width": "size"}).items():
            if side not in fields:
                line.problems.setdefault(at[column], "It is empty.")

    def _doubt_size(self, line: Line, item: Item, row_unit: str) -> None:
        if row_unit or self.unit or line.block.usual_unit:
            return
        size = " × ".join(f"{each:g}" for each in (item.width, item.depth, item.height) if each)
        for index, column in line.block.columns.items():
            if column.is_length and not column.unit and cells.is_bare(line.cell(column.field)):
                line.problems[index] = f"No table could hold {size} in. Is it in mm or cm?"
                line.is_about_unit = True
                return


def _is_remark(line: Line) -> bool:
    """Whether it is a total, a comment or a subheading."""
    first, *others = filter(None, line.cells)
    has_size = has_numbers([line.cell(field) for field in ("size", *line.block.sides)])
    words = slug(first[:200])
    if first.startswith("# ") or words in ("total", "totals", "sum"):
        return True
    if others:
        return not has_size and bool(_TOTAL.search(words))
    is_last = line.index + 1 == line.block.end
    is_heading = words.endswith("s") or first.endswith(":") or kind_called(words)
    return not guess_kind(first) or bool(is_heading and not is_last)
