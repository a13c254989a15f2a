"""Reads how many there are of a piece, from a cell of its own or from the piece's name."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from terrain_editor.files.collections.cells.sizes import ROUGHLY
from terrain_editor.model import TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.errors import quote_input

_IN_WORDS = (
    *("none", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_QUANTITY = re.compile(
    r"[x×]?\s*(?P<number>six|[^\s(x×]+?)\s*(?:[x×]|off|pcs?\.?|pieces?|sections?|lengths?)?"
    r"\s*(?:\((?P<remark>[^()]*)\))?"
)
_CHANGES_THE_COUNT = re.compile(
    r"\b(?:sets?|pairs?|packs?|bags?|boxes|dozen|plus|more|another|extra|or|maybe)\b"
    r"|\+|[x×]\s*\d|\d\s*[x×]|^[\W\d]+$"
)
_COUNT = rf"(?P<count>\d{{1,3}}|(?a:{'|'.join(_IN_WORDS[2:])}))"
_MEASURE = r"(?:in|inch|cm|mm|ft|foot|store?y|floor|level|tier|step|piece|part|man|[x×]\b)"
_COUNTED_NAMES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<count>\d{1,4}) ?(?:[x×]|off) +(?P<name>[^\W\d].*)",
        r"(?P<name>.*[^\d\s\"',-])[ ,-]+[x×] ?(?P<count>\d{1,4})",
        rf"(?P<name>.*\S) *[(\[](?:[x×] ?|set of ){_COUNT}[)\]]",
        rf"(?P<name>.*\S) *[(\[]{_COUNT} ?(?:[x×]|off|pcs|pieces|of these|of them)[)\]]",
        rf"(?P<name>.*s)[ ,:-]+{_COUNT} (?:off|pcs|pieces|sections)",
        rf"(?:set of )?{_COUNT} (?!{_MEASURE}e?s?\b)(?P<name>[^\W\d].*[^s]s)",
        r"(?:a )?(?P<count>(?a:pair)) of (?P<name>.*s)",
    )
]
_IN_BRACKETS = re.compile(r"(?P<name>.*\S) *[(\[](?P<count>\d{1,3})[)\]]")


def read_whole_number(cell: str, low: int, high: int) -> int:
    """Returns the whole number in a cell, or raises unless it is from `low` to `high`."""
    match = re.fullmatch(r"([0-9]{1,9})([.,]0{1,2})?", cell.strip())
    if not match or not low <= int(match[1]) <= high:
        raise TerrainError(f"{quote_input(cell)} must be a whole number from {low} to {high:,}.")
    return int(match[1])


def read_quantity(cell: str) -> dict[str, Any]:
    """Returns the "quantity" in `5`, `x5`, `five` or `3 (1 broken)`, and any "remark" in brackets."""
    found = _QUANTITY.fullmatch(ROUGHLY.sub("", cell[:200].lower()).strip())
    if not found or _CHANGES_THE_COUNT.search(found["remark"] or ""):
        return {"quantity": read_whole_number(cell, 0, limits.QUANTITY)}
    number = found["number"]
    if not re.match(r"\d", number) and number not in _IN_WORDS:
        raise TerrainError(
            f"{quote_input(cell)} does not say how many there are. Give a number, or 0."
        )
    is_word = number in _IN_WORDS
    count = _IN_WORDS.index(number) if is_word else read_whole_number(number, 0, limits.QUANTITY)
    return {"quantity": count} | ({"remark": found["remark"]} if found["remark"] else {})


def split_plain_count(name: str) -> tuple[str, int] | None:
    """Splits "2x Gothic ruin", "Pine wood x3" or "Three hills" into the name and the count.

    Returns `None` if the name has no plain count.
    """
    for pattern in _COUNTED_NAMES:
        if found := pattern.fullmatch(name):
            count = found["count"].lower().replace("pair", "two")
            return found["name"], _IN_WORDS.index(count) if count in _IN_WORDS else int(count)
    return None


class CountsInNames:
    """Tells whether the 4 of "Hill (4)" counts pieces or numbers them, from the list's other names."""

    def __init__(self, names: Iterable[str]) -> None:
        """Works out from all the names whether their bracketed numbers form a series, or vary."""
        numbers: dict[str, list[int]] = defaultdict(list)
        plain, in_order = set(), []
        for name in (" ".join(name[: limits.NAME].lower().split()) for name in names):
            if found := _IN_BRACKETS.fullmatch(name):
                numbers[found["name"]].append(int(found["count"]))
                in_order.append(int(found["count"]))
            else:
                plain.add(name)
        for name in plain & numbers.keys():  # "Ruin" is the first, before "Ruin (2)".
            numbers[name].append(1)
        self._numbered = {name for name in numbers if _is_series(numbers[name])}
        self._varied = {name for name in numbers if len(set(numbers[name])) > 1}
        self._is_one_series = len(in_order) > 2 and in_order == list(range(1, len(in_order) + 1))

    def split(self, name: str) -> tuple[str, int] | None:
        """Returns the name and the count in "Hill (4)" or "2x Hill"; `None` with no count.

        Raises if the number could as well be one piece's own.
        """
        if counted := split_plain_count(name):
            return counted
        found = _IN_BRACKETS.fullmatch(name)
        if not found or found["name"].lower() in self._numbered:
            return None
        stem, count = found["name"], int(found["count"])
        has_namesakes = stem.lower() in self._varied
        if count != 1 and (has_namesakes or self._numbered or self._is_one_series):
            raise TerrainError(
                f"{quote_input(name)} is unclear. Write “x{count}” if there are {count} of them, "
                "or leave out the brackets if it is one piece's number."
            )
        return stem, count


def _is_series(numbers: list[int]) -> bool:
    """Returns whether numbers run from 1 without a repeat.

    A few may be missing, as pieces get lost.
    """
    if len(numbers) < 2 or len(set(numbers)) < len(numbers):
        return False
    missing = max(numbers) - len(numbers)
    return min(numbers) == 1 and missing <= len(numbers) - 2
