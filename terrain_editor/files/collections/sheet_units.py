"""Works out the unit of length of a row's bare numbers from all that its spreadsheet tab says.

The nearest remark counts: one in the row, then its subheading, then its list's title or footnote,
then the tab's. Remarks that disagree, or that may not reach the row, are a doubt.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from terrain_editor.files.collections.cells.sizes import metric_unit_in
from terrain_editor.files.collections.cells.unit_words import (
    METRIC,
    Extent,
    NamedUnit,
    UnitDoubtError,
    has_word_for_all,
    unit_called,
    units_named_in,
)
from terrain_editor.files.collections.lines import ListLine
from terrain_editor.files.collections.sheet import Sheet
from terrain_editor.files.collections.terrain_lists import TerrainList
from terrain_editor.model.base.errors import quote_input

Remarks = dict[NamedUnit, str]
"""Each unit of length that is named, and where, such as "the title says “Sizes in cm”"."""
_FOR_REMARKS = re.compile(r"note|comment|remark|measure|^$", re.IGNORECASE)


@dataclass
class _Section:
    """Pieces that follow one another, with no subheading among them."""

    lines: list[ListLine] = field(default_factory=list)
    remarks: Remarks = field(default_factory=dict)


class SpreadsheetLengthUnits:
    """What a spreadsheet's titles and remarks say of units of length, and which rows they reach."""

    def __init__(
        self,
        sheet: Sheet,
        lists: Sequence[tuple[TerrainList, list[ListLine]]],
        chosen: str,
        first_number: int,
    ) -> None:
        """Gathers all that a spreadsheet tab's name, titles and remarks say about units of length."""
        self.chosen = chosen
        """The unit of length that the user gives for bare numbers, if any."""
        self.notes: list[str] = []
        """They grow as units of length are asked for, and may repeat."""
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
            self._gather_remarks(sheet, lists)

    def unit_for(self, line: ListLine, extent: Extent) -> str:
        """Returns the unit of length of a row's bare sides or height, or "" if nothing says: inches.

        Raises a `UnitDoubtError` if the remarks leave it unclear and the user has chosen none.
        """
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
            self.notes.append(f"Took {numbers} to be in {_spell_unit(unit)}, as {source}.")
        elif not unit and (other := self._other_unit_near(line)):
            self.notes.append(f"Took {numbers} to be in inches, though {other}.")
        return unit

    def _read_remarks(self, line: ListLine, extent: Extent) -> tuple[str, str]:
        """Returns the unit of length that the nearest remarks give a row, and where they say so."""
        if said := _remarks_about(extent, self._of_row.get(line.index, {})):
            return self._agreed_unit(said)
        if said := _remarks_about(extent, self._of_section.get(line.index, {})):
            return self._agreed_unit(said)
        earlier = _remarks_about(extent, self._earlier.get(line.index, {}))
        of_list = _remarks_about(extent, self._of_list[line.block.start])
        if said := of_list or _remarks_about(extent, self._of_sheet):
            others = {} if of_list else _remarks_about(extent, self._named)
            return self._agreed_unit(said | earlier | others)
        if earlier:
            return self._agreed_unit({replace(n, is_partial=True): at for n, at in earlier.items()})
        if unit := self._usual_metric.get(line.block.start):
            raise UnitDoubtError(f"It has no unit, and other sizes are in {unit}. Give it one.")
        return "", ""

    def _agreed_unit(self, said: Remarks) -> tuple[str, str]:
        """Returns the one unit of length that the remarks name, and where.

        Raises if they disagree or are unsure.
        """
        (first, source), *others = said.items()
        for named, other_source in others:
            if named.unit != first.unit:
                both = source if source == other_source else f"{source}, but {other_source}"
                raise UnitDoubtError(f"Its unit is unclear: {both}.")
        is_sure = any(not named.is_partial for named in said)
        if not first.unit or not (is_sure or {named.unit for named in self._named} == {"in"}):
            raise UnitDoubtError(f"Its unit is unclear: {source}.")
        return first.unit, source

    def _other_unit_near(self, line: ListLine) -> str:
        """Returns where a unit of length other than inches is named near a row, or "" if none is."""
        block = line.block
        for index, column in block.columns.items():
            if column.unit not in ("", "in"):
                return f"the column {quote_input(block.headings[index])} is in {column.unit}"
        sources = (source for named, source in self._named.items() if named.unit != "in")
        return next(sources, "") or self._other_metric.get(block.start, "")

    def _gather_remarks(
        self, sheet: Sheet, lists: Sequence[tuple[TerrainList, list[ListLine]]]
    ) -> None:
        """Finds every remark about units of length on a spreadsheet tab, and the rows it reaches."""
        title: Remarks = {}
        for row in sheet.rows[: max(lists[0][0].start, 0)]:
            title |= self._record_units_named_in(" ".join(filter(None, row)), "the title")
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
                self._record_remarks_in_row(line)
            self._count_metric_sizes(block, pieces)

    def _record_units_named_in(self, text: str, place: str) -> Remarks:
        """Returns the units of length that a text of the spreadsheet names, and remembers them.

        `place` is what messages call the text, such as "the title".
        """
        remarks = _remarks_in(text, place)
        self._named = remarks | self._named
        return remarks

    def _record_remarks_in_aside(self, line: ListLine) -> Remarks:
        """Returns and records the units of length that a subheading or a footnote names."""
        return self._record_units_named_in(line.text, f"row {line.index + self._first_number}")

    def _remarks_in_headings(self, block: TerrainList, lines: list[ListLine]) -> Remarks:
        """Returns the units of length that a list's headings name for the whole list.

        A heading with numbers under it, such as "Scale (mm)", speaks only of those.
        """
        remarks: Remarks = {}
        for index, heading in enumerate(block.headings):
            column = block.columns.get(index)
            if (column and column.is_length) or not units_named_in(heading):
                continue
            if column or not any(re.match(r"\d", line.cells[index]) for line in lines):
                remarks |= self._record_units_named_in(heading, "a heading")
        return remarks

    def _split_into_sections(
        self, lines: list[ListLine], of_list: Remarks
    ) -> tuple[list[_Section], list[ListLine]]:
        """Splits a list at its subheadings, and returns the sections and the asides after the last.

        It adds to `of_list` the remarks that are about the whole list.
        """
        sections: list[_Section] = []
        asides: list[ListLine] = []
        for line in lines:
            if line.is_aside:
                asides.append(line)
                continue
            if asides or not sections:
                section = _Section()
                for aside in asides:
                    remarks = self._record_remarks_in_aside(aside)
                    if remarks and sections and _refers_to_rows_above(aside):
                        sections[-1].remarks |= remarks
                        for above in takewhile(
                            lambda earlier: not earlier.remarks, reversed(sections[:-1])
                        ):
                            above.remarks = _as_partial(remarks)
                    elif not sections and all(named.is_general for named in remarks):
                        of_list |= remarks
                    else:
                        section.remarks |= remarks
                sections.append(section)
                asides = []
            sections[-1].lines.append(line)
        return sections, asides

    def _split_trailing(
        self, asides: list[ListLine], pieces: list[ListLine], is_last: bool
    ) -> tuple[Remarks, Remarks]:
        """Returns the units of length named under a list: in its footnotes and the next one's title."""
        footnotes: Remarks = {}
        title: Remarks = {}
        has_stars = any(cell.endswith("*") for line in pieces for cell in line.cells)
        touching = pieces[-1].index if pieces else -1
        for aside in asides:
            touching += aside.index == touching + 1
            is_parted_from_next = touching + 1 < aside.block.end
            remarks = self._record_remarks_in_aside(aside)
            if (
                is_last
                or _refers_to_rows_above(aside)
                or (aside.index == touching and is_parted_from_next)
            ):
                is_starred = has_stars and aside.text.startswith("*")
                is_general = all(named.is_general for named in remarks) and not is_starred
                footnotes |= remarks if is_general else _as_partial(remarks)
            else:
                title |= remarks
        return footnotes, title

    def _record_remarks_in_row(self, line: ListLine) -> None:
        """Records the units of length named beside a piece: in its name, or in unread columns."""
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
            remarks = self._record_units_named_in(cell, f"row {line.index + self._first_number}")
            if is_name:
                of_row |= _as_partial(remarks)
            elif has_word_for_all(cell) or not (heading or unit_called(cell)):
                self._of_list[block.start] |= remarks
            else:
                of_row |= remarks

    def _count_metric_sizes(self, block: TerrainList, pieces: list[ListLine]) -> None:
        """Records whether some of a list's sizes are in a metric unit, and whether most are."""
        fields = [*block.footprint_fields, "unit"]
        units = Counter(metric_unit_in(" ".join(map(line.cell, fields))) for line in pieces)
        if metric := max(METRIC, key=units.__getitem__) if units.total() > units[""] else "":
            self._other_metric[block.start] = f"some sizes are in {metric}"
            if units[""] * 2 < units.total() or block.index_of("unit") >= 0:
                self._usual_metric[block.start] = metric


def _remarks_in(text: str, place: str) -> Remarks:
    """Returns each unit of length that a text names, with words for where: `place` and the text."""
    return {named: f"{place} says {quote_input(text)}" for named in units_named_in(text)}


def _as_partial(remarks: Remarks) -> Remarks:
    """Returns the remarks, marked as being about only some of the pieces."""
    return {replace(named, is_partial=True): source for named, source in remarks.items()}


def _remarks_about(extent: Extent, remarks: Remarks) -> Remarks:
    """Returns the remarks about sides or about heights; or, with none, those about all lengths."""
    for wanted in (extent, None):
        if found := {named: at for named, at in remarks.items() if named.extent == wanted}:
            return found
    return {}


def _refers_to_rows_above(aside: ListLine) -> bool:
    """Returns whether a footnote or a subheading speaks of the rows "above" it."""
    return bool(re.search(r"\babove\b", aside.text, re.IGNORECASE))


def _spell_unit(unit: str) -> str:
    """Returns a unit of length as it is written in a sentence, such as "inches" for "in"."""
    return {"in": "inches", "ft": "feet", "m": "metres"}.get(unit, unit)
