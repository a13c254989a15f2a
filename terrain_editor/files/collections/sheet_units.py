"""Works out the unit of a row's bare numbers from all that its sheet says about units.

The nearest remark counts: one in the row, then its subheading, then its list's title or footnote,
then the sheet's. Remarks that disagree, or that may not reach the row, are a doubt.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from terrain_editor.files.collections.blocks import Block
from terrain_editor.files.collections.cells.sizes import metric_unit_in
from terrain_editor.files.collections.cells.unit_words import (
    METRIC,
    Extent,
    NamedUnit,
    UnitDoubtError,
    says_everything,
    unit_called,
    units_named_in,
)
from terrain_editor.files.collections.lines import Line
from terrain_editor.files.collections.sheet import Sheet
from terrain_editor.model.base.errors import quoted

Remarks = dict[NamedUnit, str]
"""Each unit that is named, and where, in words such as "the title says “Sizes in cm”"."""
_FOR_REMARKS = re.compile(r"note|comment|remark|measure|^$", re.IGNORECASE)


@dataclass
class _Section:
    """Pieces that follow one another, with no subheading among them."""

    lines: list[Line] = field(default_factory=list)
    remarks: Remarks = field(default_factory=dict)


class SheetUnits:
    def __init__(
        self,
        sheet: Sheet,
        lists: Sequence[tuple[Block, list[Line]]],
        chosen: str,
        first_number: int,
    ) -> None:
        self.chosen = chosen
        """The unit that the user gives for bare numbers, if any."""
        self.notes: list[str] = []
        """They grow as units are asked for, and may repeat."""
        self._first_number = first_number
        self._of_sheet = _remarks_in(sheet.name, "the sheet's name")
        self._of_list: dict[int, Remarks] = {block.start: {} for block, _ in lists}
        self._of_section: dict[int, Remarks] = {}
        self._of_row: dict[int, Remarks] = {}
        self._earlier: dict[int, Remarks] = {}
        """By row, what was said above it that may or may not reach it."""
        self._usual_metric: dict[int, str] = {}
        self._other_metric: dict[int, str] = {}
        self._named: Remarks = dict(self._of_sheet)
        if lists:
            self._gather(sheet, lists)

    def unit_for(self, line: Line, extent: Extent) -> str:
        """It is empty where nothing is said, which means inches."""
        try:
            unit, source = self._read_remarks(line, extent)
        except UnitDoubtError:
            if not self.chosen:
                raise
            return self.chosen
        # One choice cannot be meant for the whole of a sheet that has several units.
        if self.chosen and not (unit and len({named.unit for named in self._named}) > 1):
            return self.chosen
        numbers = "bare heights" if extent == "height" else "bare sizes"
        if unit and (unit != "in" or len({named.unit for named in self._named}) > 1):
            self.notes.append(f"Took {numbers} to be in {_spelled(unit)}, as {source}.")
        elif not unit and (other := self._other_unit_near(line)):
            self.notes.append(f"Took {numbers} to be in inches, though {other}.")
        return unit

    def _read_remarks(self, line: Line, extent: Extent) -> tuple[str, str]:
        """Gives the unit, and where it is said."""
        if said := _about(extent, self._of_row.get(line.index, {})):
            return self._agree(said)
        if said := _about(extent, self._of_section.get(line.index, {})):
            return self._agree(said)
        earlier = _about(extent, self._earlier.get(line.index, {}))
        of_list = _about(extent, self._of_list[line.block.start])
        if said := of_list or _about(extent, self._of_sheet):
            others = {} if of_list else _about(extent, self._named)
            return self._agree(said | earlier | others)
        if earlier:
            return self._agree({replace(n, is_partial=True): at for n, at in earlier.items()})
        if unit := self._usual_metric.get(line.block.start):
            raise UnitDoubtError(f"It has no unit, and other sizes are in {unit}. Give it one.")
        return "", ""

    def _agree(self, said: Remarks) -> tuple[str, str]:
        (first, source), *others = said.items()
        for named, other_source in others:
            if named.unit != first.unit:
                both = source if source == other_source else f"{source}, but {other_source}"
                raise UnitDoubtError(f"Its unit is unclear: {both}.")
        is_sure = any(not named.is_partial for named in said)
        if not first.unit or not (is_sure or {named.unit for named in self._named} == {"in"}):
            raise UnitDoubtError(f"Its unit is unclear: {source}.")
        return first.unit, source

    def _other_unit_near(self, line: Line) -> str:
        block = line.block
        for index, column in block.columns.items():
            if column.unit not in ("", "in"):
                return f"the column {quoted(block.headings[index])} is in {column.unit}"
        sources = (source for named, source in self._named.items() if named.unit != "in")
        return next(sources, "") or self._other_metric.get(block.start, "")

    def _gather(self, sheet: Sheet, lists: Sequence[tuple[Block, list[Line]]]) -> None:
        title: Remarks = {}
        for row in sheet.rows[: max(lists[0][0].start, 0)]:
            title |= self._found(" ".join(filter(None, row)), "the title")
        self._of_sheet |= title
        earlier: Remarks = {}
        for block, lines in lists:
            of_list = self._of_list[block.start]
            of_list |= title | self._remarks_in_headings(block, lines)
            kept = [line for line in lines if not line.is_skipped]
            sections, trailing = self._split_into_sections(kept, of_list)
            pieces = [line for section in sections for line in section.lines]
            footnotes, title = self._split_trailing(trailing, pieces, block is lists[-1][0])
            of_list |= footnotes
            if block is lists[-1][0]:
                self._of_sheet |= footnotes
            earlier = {} if of_list else earlier
            for section in sections:
                for line in section.lines:
                    self._of_section[line.index] = section.remarks
                    self._earlier[line.index] = earlier
                earlier = section.remarks or earlier
            earlier = earlier or of_list
            for line in pieces:
                self._read_row(line)
            self._count_metric_sizes(block, pieces)

    def _found(self, text: str, place: str) -> Remarks:
        remarks = _remarks_in(text, place)
        self._named = remarks | self._named
        return remarks

    def _found_in_aside(self, line: Line) -> Remarks:
        return self._found(line.text, f"row {line.index + self._first_number}")

    def _remarks_in_headings(self, block: Block, lines: list[Line]) -> Remarks:
        """A heading with numbers under it, such as "Scale (mm)", speaks only of those."""
        remarks: Remarks = {}
        for index, heading in enumerate(block.headings):
            column = block.columns.get(index)
            if (column and column.is_length) or not units_named_in(heading):
                continue
            if column or not any(re.match(r"\d", line.cells[index]) for line in lines):
                remarks |= self._found(heading, "a heading")
        return remarks

    def _split_into_sections(
        self, lines: list[Line], of_list: Remarks
    ) -> tuple[list[_Section], list[Line]]:
        """Also gives the asides after the last piece. Adds to `of_list` what is said of it all."""
        sections: list[_Section] = []
        asides: list[Line] = []
        for line in lines:
            if line.is_aside:
                asides.append(line)
                continue
            if asides or not sections:
                section = _Section()
                for aside in asides:
                    remarks = self._found_in_aside(aside)
                    if remarks and sections and _looks_back(aside):
                        sections[-1].remarks |= remarks
                        for above in takewhile(lambda it: not it.remarks, reversed(sections[:-1])):
                            above.remarks = _in_part(remarks)
                    elif not sections and all(named.is_general for named in remarks):
                        of_list |= remarks
                    else:
                        section.remarks |= remarks
                sections.append(section)
                asides = []
            sections[-1].lines.append(line)
        return sections, asides

    def _split_trailing(
        self, asides: list[Line], pieces: list[Line], is_last: bool
    ) -> tuple[Remarks, Remarks]:
        """Parts the asides under a list into its footnotes and the next list's title."""
        footnotes: Remarks = {}
        title: Remarks = {}
        has_stars = any(cell.endswith("*") for line in pieces for cell in line.cells)
        touching = pieces[-1].index if pieces else -1
        for aside in asides:
            touching += aside.index == touching + 1
            is_parted_from_next = touching + 1 < aside.block.end
            remarks = self._found_in_aside(aside)
            if is_last or _looks_back(aside) or (aside.index == touching and is_parted_from_next):
                is_starred = has_stars and aside.text.startswith("*")
                is_general = all(named.is_general for named in remarks) and not is_starred
                footnotes |= remarks if is_general else _in_part(remarks)
            else:
                title |= remarks
        return footnotes, title

    def _read_row(self, line: Line) -> None:
        """Finds the remarks beside a piece: in its name, or in columns that are not read."""
        block, of_row = line.block, self._of_row.setdefault(line.index, {})
        for index, cell in enumerate(line.cells):
            is_name = index == block.index_of("name")
            if not cell or (index in block.columns and not is_name):
                continue
            heading = "".join(block.headings[index : index + 1])
            # Alone under "Painter" or "Status", "CM" and "in" are no units.
            if cell in ("CM", "MM", "M", "m", "in", "In", "IN") and not _FOR_REMARKS.search(
                heading
            ):
                continue
            remarks = self._found(cell, f"row {line.index + self._first_number}")
            if is_name:
                of_row |= _in_part(remarks)
            elif says_everything(cell) or not (heading or unit_called(cell)):
                self._of_list[block.start] |= remarks
            else:
                of_row |= remarks

    def _count_metric_sizes(self, block: Block, pieces: list[Line]) -> None:
        fields = [*block.footprint, "unit"]
        units = Counter(metric_unit_in(" ".join(map(line.cell, fields))) for line in pieces)
        if metric := max(METRIC, key=units.__getitem__) if units.total() > units[""] else "":
            self._other_metric[block.start] = f"some sizes are in {metric}"
            if units[""] * 2 < units.total() or block.index_of("unit") >= 0:
                self._usual_metric[block.start] = metric


def _remarks_in(text: str, place: str) -> Remarks:
    return {named: f"{place} says {quoted(text)}" for named in units_named_in(text)}


def _in_part(remarks: Remarks) -> Remarks:
    return {replace(named, is_partial=True): source for named, source in remarks.items()}


def _about(extent: Extent, remarks: Remarks) -> Remarks:
    """In "Sizes in inches, heights in mm", the second is the one for heights."""
    for wanted in (extent, None):
        if found := {named: at for named, at in remarks.items() if named.extent == wanted}:
            return found
    return {}


def _looks_back(aside: Line) -> bool:
    return bool(re.search(r"\babove\b", aside.text, re.IGNORECASE))


def _spelled(unit: str) -> str:
    return {"in": "inches", "ft": "feet", "m": "metres"}.get(unit, unit)
