"""Tells the lines that frame a list, such as its title and its sections, from its units."""

import re
from collections.abc import Sequence
from itertools import takewhile

from terrain_editor.files.exchange.warhammer_40k.army_list import vocabulary
from terrain_editor.files.exchange.warhammer_40k.army_list.datasheets import (
    find_named,
    find_shortened,
    is_detachment,
    is_faction,
)
from terrain_editor.files.exchange.warhammer_40k.army_list.lines import ArmyLine

_SMALLEST_ARMY = 500  # Points.


def split_heading(lines: Sequence[ArmyLine]) -> tuple[str, int]:
    """Returns a list's title, and how many of its lines come before its units."""
    title = _read_title(lines)
    length = 1 if title else 0
    for index in range(length, len(lines)):
        line = lines[index]
        if describes_army(line) or is_whole_army(line):
            length = index + 1
        elif is_section(line) and line.bullet != "+":
            has_unit = any(earlier.count or earlier.points for earlier in lines[length:index])
            return title, length if has_unit else index
        elif find_named(line.name) or _has_details(lines, index):
            break
    return title, length


def _read_title(lines: Sequence[ArmyLine]) -> str:
    """Returns the name in a list's first lines, unless it starts with a unit or has none."""
    for line in lines:
        if line.label == "list name":
            return line.text.partition(":")[2].strip()
    first, rest = lines[0], lines[1:]
    if first.bullet.startswith("+") or not rest or not _is_title(first, rest):
        return ""
    return vocabulary.PRICE.sub("", first.text).strip(" -:,#+=*")


def _is_title(first: ArmyLine, rest: Sequence[ArmyLine]) -> bool:
    """Returns whether a list's first line is its name, which may well be a unit's name too."""
    if first.label and describes_army(first):
        return False
    above_units = takewhile(lambda line: not (line.bullet or find_named(line.name)), rest[:5])
    if not first.count and any(map(_heads_army, above_units)):
        return True
    if is_whole_army(first) or describes_army(first):
        return True
    if first.count or find_named(first.name) or _has_details([first, *rest], 0):
        return False
    if describes_army(rest[0]) or rest[0].bullet.startswith("#"):
        return not is_section(first)
    if first.points is None:
        return not (is_section(first) or find_shortened(first.name) or first.remarks.in_reserve)
    units = (line for line in rest if find_named(line.name))
    return not is_section(first) and first.points >= sum(line.points or 0 for line in units) > 0


def _heads_army(line: ArmyLine) -> bool:
    """Returns whether a line is one that stands only over an army's units, and never among them."""
    is_size = vocabulary.BATTLE_SIZE.fullmatch(vocabulary.plain_words(line.name))
    return bool(is_faction(line.name) or is_size or vocabulary.DETACHMENT_POINTS.search(line.text))


def _has_details(lines: Sequence[ArmyLine], index: int) -> bool:
    """Returns whether a line has models or wargear in bullets under it."""
    below = lines[index + 1] if index + 1 < len(lines) else None
    if not below or not below.bullet or below.depth <= lines[index].depth:
        return False
    if lines[index].points is None and find_named(below.name):
        return False
    return not (below.bullet.startswith("+") or below.points or describes_army(below))


def is_whole_army(line: ArmyLine) -> bool:
    """Returns whether a line's price is too high for any unit that is not known."""
    is_dear = (line.points or 0) >= _SMALLEST_ARMY
    return is_dear and not (line.count or find_named(line.name) or find_shortened(line.name))


def describes_army(line: ArmyLine) -> bool:
    """Returns whether a line gives the army's faction, detachment, size or the like."""
    if vocabulary.LABEL_OF_NO_UNIT.fullmatch(line.label) or vocabulary.FOOTER.fullmatch(line.words):
        return True
    if line.bullet in ("+", "&") and line.label and not (line.points and find_named(line.name)):
        return True
    if _heads_army(line):
        return True
    if line.count or find_named(line.name):
        return False
    return bool(
        any(map(is_faction, re.split(r" - |[:,()]", vocabulary.PRICE.sub("", line.text))))
        or is_detachment(line.name)
        or line.words in ("", "total")
    )


def is_section(line: ArmyLine) -> bool:
    """Returns whether a line heads a group of units, as `CHARACTERS` does."""
    if (line.count and not vocabulary.ATTACHED_UNIT.fullmatch(line.words)) or find_named(line.name):
        return False
    return bool(
        vocabulary.SECTION.fullmatch(line.words)
        or vocabulary.ATTACHED_UNIT.fullmatch(line.words)
        or line.bullet.startswith(("#", "==", "++"))
        or (line.bullet == "+" and line.text.endswith("+"))
    )
