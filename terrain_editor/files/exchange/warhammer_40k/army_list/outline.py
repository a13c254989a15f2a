"""Sorts the lines of a list into its units."""

from collections.abc import Sequence

from terrain_editor.files.exchange.warhammer_40k.army_list import heading, vocabulary
from terrain_editor.files.exchange.warhammer_40k.army_list.datasheets import (
    find_named,
    find_shortened,
)
from terrain_editor.files.exchange.warhammer_40k.army_list.entries import ListEntry, ListOutline
from terrain_editor.files.exchange.warhammer_40k.army_list.lines import (
    ArmyLine,
    Remarks,
    read_line,
    split_lines,
)
from terrain_editor.files.exchange.warhammer_40k.army_list.models import find_kind
from terrain_editor.files.exchange.warhammer_40k.army_list.wargear import is_wargear, is_weapon_of


def outline_list(text: str) -> ListOutline:
    """Returns the heading and the units of a list's text, and the lines that are neither."""
    lines = list(split_lines(text))
    if not lines:
        return ListOutline()
    title, length = heading.split_heading(lines)
    sorter = _LineSorter(ListOutline(title, [line.text for line in lines[:length]]))
    for index in range(length, len(lines)):
        sorter.take(lines[index], lines[index + 1] if index + 1 < len(lines) else None)
    return sorter.outline


class _LineSorter:
    """Goes down a list, and remembers the unit and the section that it is in."""

    def __init__(self, outline: ListOutline) -> None:
        self.outline = outline
        self._entry: ListEntry | None = None
        self._group = 0
        self._room_in_group: int | None = None
        self._is_in_reserves = False
        self._is_in_errors = False
        self._last_number = 0

    def take(self, line: ArmyLine, following: ArmyLine | None) -> None:
        """Puts the next line where it belongs."""
        entry = self._entry
        is_inside = entry is not None and line.depth > entry.line.depth
        is_apart = line.number > self._last_number + 1
        self._last_number = line.number
        is_complaint = self._is_in_errors and line.points is None and (line.bullet or not is_apart)
        self._is_in_errors = bool(is_complaint or vocabulary.ERRORS.fullmatch(line.words))
        if self._is_in_errors:
            self._entry = None
        elif entry and vocabulary.ROLE_LABEL.fullmatch(line.label):
            entry.role = line.text.partition(":")[2]
        elif line.remarks.in_reserve and not line.name and not is_inside and _heads(line, is_apart):
            self._start_section(line, is_reserves=True)
        elif entry and not (line.name or line.wargear) and line.remarks != Remarks():
            entry.remarks.append(line.remarks)
        elif vocabulary.NO_WARGEAR.fullmatch(line.words) and not heading.is_section(line):
            return
        elif entry and _is_detail(line, entry, is_inside, is_apart):
            entry.details.append(line)
            entry.remarks.append(line.remarks)
        elif heading.is_section(line) or _is_other_section(line, following):
            self._start_section(line)
        elif heading.describes_army(line):
            if line.points and not (line.label or line.words.startswith("total")):
                self.outline.unread.append(line)
            elif not is_inside:
                self.outline.heading.append(line.text)
        elif members := _split_attached_unit(line):
            self._start_attached_unit(line, members, following)
        elif units := _split_row_of_units(line):
            for unit in units:
                self._start_entry(unit)
        elif _is_unit(line, following):
            self._start_entry(line)
        else:
            self.outline.unread.append(line)

    def _start_section(self, line: ArmyLine, is_reserves: bool = False) -> None:
        """Ends the unit and the attached unit above a section's heading."""
        is_group = vocabulary.ATTACHED_UNIT.fullmatch(line.words)
        self._entry, self._room_in_group = None, None
        self._group = line.number if is_group else 0
        self._is_in_reserves = is_reserves or (self._is_in_reserves and bool(is_group))
        self.outline.heading.append(line.text)

    def _start_attached_unit(
        self, line: ArmyLine, members: Sequence[ArmyLine], following: ArmyLine | None
    ) -> None:
        """Takes a line such as `Overlord + 10 Immortals`, whose members may have their own lines."""
        self._entry, self._group, self._room_in_group = None, line.number, len(members)
        is_caption = following and following.name == members[0].name and following.points
        if not (is_caption and following and following.indent > line.indent):
            for member in members:
                self._start_entry(member)

    def _start_entry(self, line: ArmyLine) -> None:
        """Starts a unit."""
        if self._room_in_group == 0:
            self._group, self._room_in_group = 0, None
        elif self._room_in_group:
            self._room_in_group -= 1
        remarks = [line.remarks, Remarks(in_reserve=self._is_in_reserves)]
        self._entry = ListEntry(line, remarks=remarks, group=self._group)
        self.outline.entries.append(self._entry)


def _heads(line: ArmyLine, is_apart: bool) -> bool:
    """Returns whether a line stands as a heading, and not as a remark on the unit above it."""
    return is_apart or line.number == 1 or line.text.isupper() or line.text.endswith(":")


def _is_detail(line: ArmyLine, entry: ListEntry, is_inside: bool, is_apart: bool) -> bool:
    """Returns whether a line names models or wargear of the unit above it."""
    if vocabulary.LABEL_OF_NO_UNIT.fullmatch(line.label) or _split_attached_unit(line):
        return False
    if line.wargear and not line.name:
        return True
    sheets = find_named(entry.line.name) or find_shortened(entry.line.name)
    is_model = any(find_kind(line.name, sheet) for sheet in sheets)
    is_own = is_model or any(is_weapon_of(line.name, sheet) for sheet in sheets)
    is_priced = entry.line.points is not None
    if find_named(line.name):
        if line.points is not None:
            return is_own and is_inside and line.bullet != "" and line.bullet != "|"
        if is_inside:
            return is_own or is_priced or not sheets
        is_repeat = line.name == entry.line.name and entry.line.count is not None
        return is_own and not (is_apart or is_repeat) and (is_priced or bool(entry.details))
    if is_inside and line.bullet:
        return not (heading.is_section(line) and line.bullet.startswith(("#", "+", "=", "--")))
    if line.points is not None:
        return is_wargear(line.name)
    if is_inside or is_wargear(line.name):
        return not heading.is_section(line)
    is_counted_part = line.count is not None and (bool(entry.details) or (is_priced and is_own))
    return is_counted_part and not (is_apart or heading.is_section(line))


def _is_other_section(line: ArmyLine, following: ArmyLine | None) -> bool:
    """Returns whether a line looks like a section's heading, in words that are not known."""
    if line.count or line.points or find_named(line.name) or find_shortened(line.name):
        return False
    is_over_unit = following is not None and following.points is not None
    return line.text.endswith(":") or (line.text.isupper() and is_over_unit)


def _split_attached_unit(line: ArmyLine) -> list[ArmyLine]:
    """Returns the units of a line that joins several with plus signs, or else none."""
    members = _split_line(line, " + ")
    if not all(map(_names_unit, members)):
        return []
    is_one_price = all(member.points is None for member in members[:-1])
    return [member.but(points=None) for member in members] if is_one_price else members


def _split_row_of_units(line: ArmyLine) -> list[ArmyLine]:
    """Returns the units of a line that has several with commas between them, or else none."""
    units = _split_line(line, ", ")
    return units if not line.label and all(map(_names_unit, units)) else []


def _split_line(line: ArmyLine, separator: str) -> list[ArmyLine]:
    """Returns a line for each part of one that has several."""
    parts = line.text.split(separator) if separator in line.text else []
    place = {"number": line.number, "indent": line.indent, "bullet": line.bullet}
    return [read_line(part).but(**place) for part in parts]


def _names_unit(part: ArmyLine) -> bool:
    """Returns whether part of a line names a unit, in full or by a word that is no wargear."""
    if find_named(part.name):
        return True
    is_other = is_wargear(part.name) or vocabulary.NO_WARGEAR.fullmatch(part.words)
    return bool(find_shortened(part.name)) and not is_other


def _is_unit(line: ArmyLine, following: ArmyLine | None) -> bool:
    """Returns whether a line that belongs to no unit starts one, known or not."""
    if not line.name:
        return False
    if find_named(line.name) or find_shortened(line.name) or line.count:
        return True
    has_details = following is not None and following.depth > line.depth and bool(following.count)
    return has_details or (line.points is not None and not heading.is_whole_army(line))
