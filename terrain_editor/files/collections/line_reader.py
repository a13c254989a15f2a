"""Makes an item of each row of a list, or says what is unclear in it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from terrain_editor.files.collections.cells import sizes
from terrain_editor.files.collections.cells.headings import Column
from terrain_editor.files.collections.cells.quantities import CountsInNames, split_plain_count
from terrain_editor.files.collections.cells.unit_words import METRIC, Extent, UnitDoubtError
from terrain_editor.files.collections.cells.values import (
    KINDS,
    is_blank,
    read_cell,
    read_kind,
    read_points,
)
from terrain_editor.files.collections.lines import WHOLE_ROW, ListLine
from terrain_editor.files.collections.sheet_units import SpreadsheetLengthUnits
from terrain_editor.forms.conversion import from_stored
from terrain_editor.library.games import category_key_from_word
from terrain_editor.library.pieces.varieties import guess_kind, plain_varieties
from terrain_editor.model import Game, Item, Kind, TerrainError
from terrain_editor.model.base.english import slug
from terrain_editor.model.base.errors import quote_input

_FEATURE_CLASSES = ("dense", "light")
_NOT_OWNED = re.compile(
    r"(?:still-|terrain-)?(?:wish-?list|wanted|needed|sold|lost|missing|to-(?:buy|build|make|get))"
)


@dataclass(frozen=True)
class LineReader:
    """Reads the rows of one spreadsheet tab, and records an item, problems and notes in each."""

    game: Game
    units: SpreadsheetLengthUnits
    words: Mapping[str, str]
    """The user's own words for kinds, in lower case, and what each stands for."""
    first_number: int
    """What messages call the spreadsheet tab's first row."""

    def read_list(self, lines: list[ListLine], title: str) -> None:
        """Reads each row of one list. `title` stands for the subheading until the list has one."""
        counts = CountsInNames(line.cell("name") for line in lines if not line.is_aside)
        subheading = title
        for line in lines:
            if line.is_aside:
                first = next(filter(None, line.cells))
                has_size = any(map(line.cell, line.block.footprint_fields))
                subheading = subheading if has_size else line.cell("name") or first
                line.notes[WHOLE_ROW] = (
                    f"Skipped row {self._row_number(line)}, {quote_input(first)}, which is not a piece."
                )
            elif _NOT_OWNED.fullmatch(slug(subheading[:200])):
                line.problems[WHOLE_ROW] = (
                    f"is under {quote_input(subheading)}. Leave it out, or move it if you have it."
                )
            elif any(line.cells[len(line.block.headings) :]):
                line.problems[WHOLE_ROW] = (
                    "has more cells than there are headings. Put quotes round any that has a comma."
                )
            else:
                self._read_piece(line, counts, subheading)

    def _read_piece(self, line: ListLine, counts: CountsInNames, subheading: str) -> None:
        """Reads a row as a piece, and gives the row its item unless something is unclear."""
        fields, bare = self._read_cells(line)
        self._take_count_from_name(line, fields, counts)
        self._infer_kind_and_name(line, fields, subheading)
        self._complete_sides(line, fields)
        if line.problems:
            return
        line.on = fields.pop("on", "")
        fields.pop("unit", None)
        item = from_stored(fields, Item)
        self._check_size_is_plausible(line, item, bare)
        line.item = None if line.problems else item

    def _row_number(self, line: ListLine) -> int:
        """Returns the number by which messages refer to a row."""
        return line.index + self.first_number

    def _read_cells(self, line: ListLine) -> tuple[dict[str, Any], dict[int, str]]:
        """Returns the item's fields in a row, and by column the unit of length of bare numbers."""
        fields: dict[str, Any] = {}
        bare: dict[int, str] = {}

        def usual_unit(extent: Extent) -> str:
            """Returns the unit of length of this row's bare numbers, and records the column's need."""
            if "unit" in fields:
                return str(fields["unit"])
            unit = self.units.unit_for(line, extent)
            bare.setdefault(index, unit)
            return unit

        # Lengths depend on the row's unit, and a column of its own outranks a word in the size.
        order = {"unit": 0, "size": 1, "length": 1, "width": 1, "depth": 1}
        for index, column in sorted(
            line.block.columns.items(), key=lambda at: order.get(at[1].field, 2)
        ):
            try:
                read = self._read_cell(line, column, usual_unit)
            except TerrainError as error:
                line.problems[index] = str(error)
                line.is_about_unit |= isinstance(error, UnitDoubtError)
                continue
            if remark := read.pop("remark", ""):
                cell = quote_input(line.cells[index])
                line.notes[index] = (
                    f"Row {self._row_number(line)}: ignored {quote_input(remark)} in {cell}."
                )
            if (
                "height" in read
                and abs(read["height"] - fields.get("height", read["height"])) > 0.1
            ):
                line.problems[index] = "The size gives another height. Keep one."
            fields |= read
        return fields, bare

    def _read_cell(
        self, line: ListLine, column: Column, usual_unit: sizes.UsualUnit
    ) -> dict[str, Any]:
        """Returns the item's fields that a row states in one column."""
        if not (cell := line.cell(column.field)):
            return {}
        if column.field == "kind":
            return self._read_kind(line, cell)
        if column.field == "outline" and line.cell("on"):
            path = read_points(cell, is_closed=False)
            if not 2 <= len(set(path)) <= len(path) <= 20:
                raise TerrainError("A wall's line has from 2 to 20 points, such as 0 0 / 4 0.")
            return {"outline": path}
        return read_cell(cell, column, usual_unit)

    def _read_kind(self, line: ListLine, word: str) -> dict[str, Any]:
        """Returns the kind and any class that a word names, with a note unless the word is plain."""
        line.word = word
        if meant := self.words.get(word.lower()):
            return read_kind(meant, self.game)
        key = category_key_from_word(self.game, word[:200]) or slug(word[:20])
        is_feature = key in _FEATURE_CLASSES or (
            key in self.game.terrain and self.game.terrain[key].feature
        )
        if line.cell("on") and is_feature:
            return {"kind": Kind.RUIN, "category": key}
        if fields := read_kind(word, self.game):
            category = self.game.terrain.get(
                category_key_from_word(self.game, fields.get("category", ""))
            )
            taken = category.name if category else str(fields["kind"])
            plain = {slug(name).removesuffix("s") for name in (taken, str(fields["kind"]))}
            if slug(word).removesuffix("s") not in plain:
                note = f"Took {quote_input(word)} for {taken if category else f'the kind {taken}'}."
                line.notes[line.block.index_of("kind")] = note
        return fields

    def _take_count_from_name(
        self, line: ListLine, fields: dict[str, Any], counts: CountsInNames
    ) -> None:
        """Moves a count such as "x3" from the name into `fields`, if no column gives one."""
        name_at, quantity_at = line.block.index_of("name"), line.block.index_of("quantity")
        name, row = fields.get("name", ""), f"Row {self._row_number(line)}"
        if line.cell("quantity"):
            found, stated = split_plain_count(name), fields.get("quantity")
            if found and stated not in (None, found[1]):
                line.notes[name_at] = (
                    f"{row}: took {quote_input(name)} for {stated}, as its column says."
                )
            return
        try:
            found = counts.split(name)
        except TerrainError as error:
            line.problems[name_at] = str(error)
            return
        if found:
            fields["name"], fields["quantity"] = found
            line.notes[name_at] = f"{row}: took {quote_input(name)} for {found[1]} of them."
        elif quantity_at >= 0:
            line.notes[quantity_at] = f"{row} has no quantity, so it is taken for one piece."

    def _infer_kind_and_name(self, line: ListLine, fields: dict[str, Any], subheading: str) -> None:
        """Adds to `fields` a missing kind, from the name or the subheading, and a missing name."""
        name_at, kind_at = line.block.index_of("name"), line.block.index_of("kind")
        row = f"Row {self._row_number(line)}"
        if "kind" not in fields and kind_at not in line.problems:
            line.word = name = fields.get("name", "")
            kind = guess_kind(name) or (Kind.RUIN if "on" in fields else _only_kind_in(subheading))
            if meant := self.words.get(name.lower()):
                fields |= read_kind(meant, self.game)
            elif kind in KINDS:
                fields["kind"] = kind
                if name.lower().removesuffix("s") != kind:  # That a hill is a hill is no guess.
                    line.notes[kind_at] = f"{row}: took {quote_input(name)} for the kind {kind}."
            elif kind_at < 0:
                line.problems[name_at] = (
                    f"{quote_input(name)} does not say what kind of terrain it is."
                )
            else:
                line.problems[kind_at] = "It is empty."
        if "name" not in fields and "kind" in fields:
            fields["name"] = fields["kind"].title()
            line.notes[name_at] = f"{row} has no name, so it is called {fields['name']}."

    def _complete_sides(self, line: ListLine, fields: dict[str, Any]) -> None:
        """Turns the lengths in `fields` into a width and a depth, or records which is missing."""
        block = line.block
        given = [
            fields.pop(side) for side in block.side_fields or ("width", "depth") if side in fields
        ]
        columns = [block.index_of(field) for field in block.side_fields or ["size"]]
        columns = [block.index_of("diameter")] if columns == [-1] else columns
        if any(index in line.problems for index in columns):
            return
        # Walls, roads and rivers have a usual width, and people give only their length.
        usual_width = plain_varieties()[fields["kind"]].width if "kind" in fields else None
        if len(given) == 1 and not block.side_fields and usual_width:
            given.append(usual_width)
            line.notes[columns[0]] = (
                f"Row {self._row_number(line)}: took {quote_input(line.cell('size'))} for its length, "
                f"and made it {given[1]:g} in wide."
            )
        if (diameter := fields.pop("diameter", None)) and not given:
            given = [diameter, diameter]
            fields.setdefault("shape", "oval")
        if len(given) == 1 and _is_round(line):
            given *= 2
        if len(given) == 2:
            fields["width"], fields["depth"] = given
        elif given and not block.side_fields:
            size = quote_input(line.cell("size"))
            line.problems[columns[0]] = f"{size} is not a size. Give both sides, such as 12x6."
        else:
            empty = [index for index in columns if is_blank(line.cells[index])]
            line.problems |= dict.fromkeys(empty, "It is empty.")

    def _check_size_is_plausible(self, line: ListLine, item: Item, bare: dict[int, str]) -> None:
        """Records a problem if an item is so large or small that its unit of length is probably wrong.

        `bare` is the unit that was assumed, by the index of each column with a bare number.
        """
        if not bare or self.units.chosen:
            return
        sides, (index, unit) = (item.width, item.depth), min(bare.items())
        size = " × ".join(f"{round(length, 2):g}" for length in (*sides, item.height) if length)
        if not sizes.fits_a_table(sides, item.height or 0):
            line.problems[index] = f"No table could hold {size} in. Is it in mm or cm?"
        elif unit in METRIC and sizes.is_too_small_for_terrain(sides):
            line.problems[index] = f"In {unit} it would be only {size} in. Is it in inches?"
        line.is_about_unit = bool(line.problems)


def _only_kind_in(subheading: str) -> Kind | None:
    """Returns the one kind that a subheading such as "HILLS" names; `None` for "Hills and woods"."""
    named = set(filter(None, map(guess_kind, subheading[:200].split())))
    return named.pop() if len(named) == 1 else None


def _is_round(line: ListLine) -> bool:
    """Returns whether a row's shape or sides say that the piece is round."""
    words = " ".join(line.cell(field)[:200] for field in ("shape", *line.block.side_fields)).lower()
    return bool(re.search(r"round|circ|dia|ø", words))
