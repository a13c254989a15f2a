"""Finds the units of length that a title, a footnote or any other remark names."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from terrain_editor.library.pieces.varieties import guess_kind
from terrain_editor.model import TerrainError
from terrain_editor.model.base.english import FULL_WIDTH, slug

Extent = Literal["sides", "height"]
METRIC = ("mm", "cm", "m")
UNIT_WORD = (
    r"(?:mms?|мм|mil+[ií]m[eè]t\w+|cms?|см|[cz]ent[ií]m[eè]t\w+|m|metres|meters"
    r"|in|ins|inch|inches|imperial|zoll|pouces|ft|feet)"
)
_BY_START = {
    "mm": ("mm", "мм", "mil"),
    "cm": ("cm", "см", "cent", "zent"),
    "in": ("in", "imperial", "zoll", "pouces", '"', "”", "″", "''"),
    "ft": ("ft", "feet"),
    "m": ("m",),
}
_NAMED = re.compile(
    rf"(?<![^\W_])(?:{UNIT_WORD}|metric|squares|hexes)(?![^\W_]|')|(?<=\()[\"”″](?=\))"
)
_EVERYDAY_WORDS = ("m", "in", "ins", "inch", "imperial", "ft", "feet", "squares", "hexes")
_INTRODUCTION = re.compile(r"(?:\bin\s+|[(\[:=]\s*|^\s*)$")
_AMOUNT = re.compile(
    r"(?:(?:\b|(?<=[x×]))(?<!/)\d{1,3}|\d/\d\d?|[¼½¾]|\b(?:one|two|three|four|five|six|ten|twelve|few))"
    r"[\s-]*$"
)
_DENIAL = re.compile(r"(?:\bnot|n't|\bthan|\binstead of|\bfrom)\s+(?:in\s+)?$")
_EXCEPTION = re.compile(r"\b(?:except|apart from|other than)\b")
_STILL_TO_DO = re.compile(r"\b(?:need\w*|should|must|to do|re-?measure|convert|check|maybe)\b|\?")
_HEIGHT_WORD = re.compile(r"\b(?:heights?|ht|tall|high)\b")
_SIDE_WORD = re.compile(r"\b(?:footprints?|bases?|widths?|lengths?|depths?|sides)\b")
_SIZE_WORD = re.compile(r"\b(?:sizes?|dimensions?|dims|measurements?|numbers|figures|units?)\b")
_EVERYTHING = re.compile(r"\b(?:all|alle|tou[st]\w*|tod[ao]s|every\w*|throughout)\b")
_SOME = re.compile(
    r"\b(?:some|most|mostly|marked|starred|red|bold|italics?|highlighted)\b|\w's are"
)
_FILLERS = re.compile(
    rf"\b(?:nb|n\.b|ps|please|note|is|are|the|these|above|given|measured|metric|{UNIT_WORD})\b|\W"
)


class UnitDoubtError(TerrainError):
    """A problem that the user can settle by saying what unit of length bare numbers are in."""


@dataclass(frozen=True)
class NamedUnit:
    """A unit of length that a remark names, and how far the remark reaches."""

    unit: str
    """It is empty if the remark does not settle which, as "metric" does not."""
    extent: Extent | None = None
    """What the unit of length is for, unless it is for every length."""
    is_general: bool = False
    """Whether it speaks of sizes as such, and not of certain pieces."""
    is_partial: bool = False
    """Whether it says that it is for only some pieces, as in "The hills are in cm"."""


def unit_called(cell: str) -> str:
    """Returns the unit of length that is all of a cell, such as "cm" or "(inches)", or else ""."""
    word = cell[:20].translate(FULL_WIDTH).lower().strip(" ()[].")
    if not re.fullmatch(rf"{UNIT_WORD}|[\"”″]|''", word):
        return ""
    return next(unit for unit, starts in _BY_START.items() if word.startswith(starts))


def has_word_for_all(remark: str) -> bool:
    """Returns whether a remark has a word such as "all" or "throughout"."""
    return bool(_EVERYTHING.search(remark[:500].lower()))


@lru_cache(maxsize=1024)
def units_named_in(remark: str) -> tuple[NamedUnit, ...]:
    """Returns the units of length in "All sizes in cm" or "Terrain (mm)", not "Terrain for 28 mm"."""
    text = remark[:500].translate(FULL_WIDTH).lower().replace("’", "'")
    text = re.sub(r"\b([cm])\.m\b", r"\1m", text)
    named: list[NamedUnit] = []
    denies_inches = False
    for clause in re.split(r"[;\n]|[,.]\s|\s(?:but|with)\s", text):
        words = [word for word in _NAMED.finditer(clause) if _is_named_as_a_unit(word)]
        start = 0
        for word in words:
            if _DENIAL.search(clause[: word.start()][-20:]):
                denies_inches |= unit_called(word[0]) == "in"
                continue
            end = len(clause) if word is words[-1] else word.end()
            phrase, start = clause[start:end], end
            if unit_called(word[0]) != "ft" or not re.search(r"\b(?:mat|table|board)s?\b", phrase):
                named.append(_describe_unit(unit_called(word[0]), phrase))
    is_unsure = _EXCEPTION.search(text) or _STILL_TO_DO.search(text)
    if (named and is_unsure) or (denies_inches and not named):
        return (NamedUnit(""),)
    return tuple(named)


def _is_named_as_a_unit(word: re.Match[str]) -> bool:
    """Returns whether a word names a unit of length, and is not part of a length or in another sense."""
    before, after = word.string[: word.start()][-20:], word.string[word.end() :]
    if word[0] == "metric":  # It adds nothing to "metric cm".
        return not any(unit_called(part) in METRIC for part in slug(word.string).split("-"))
    if word[0] in ("squares", "hexes"):
        return bool(re.search(r"\bin\s+(?:\S+\s+){0,2}$", before))
    if word[0] in _EVERYDAY_WORDS:  # As in "Kept in the loft" and "Imperial ruins".
        ends_phrase = re.match(r"\s*(?:$|[).\],]|unless|throughout|for\b)", after)
        return bool(_INTRODUCTION.search(before) and ends_phrase)
    return not _AMOUNT.search(before)


def _describe_unit(unit: str, phrase: str) -> NamedUnit:
    """Returns a unit of length with what its phrase says it is for: sides or heights, all or some."""
    has_height, has_sides = _HEIGHT_WORD.search(phrase), _SIDE_WORD.search(phrase)
    extent: Extent | None = None
    if (
        has_height
        and not has_sides
        and not re.search(r"\band\b.*\bh|&", phrase.removeprefix(" and"))
    ):
        extent = "height"
    elif has_sides and not has_height:
        extent = "sides"
    names_pieces = bool(guess_kind(_SIDE_WORD.sub("", phrase)))
    is_partial = bool(
        _SOME.search(phrase) or (names_pieces and re.search(r"\b(?:is|are)\b", phrase))
    )
    is_about_sizes = (
        has_height or has_sides or _SIZE_WORD.search(phrase) or has_word_for_all(phrase)
    )
    is_general = bool(is_about_sizes or not _FILLERS.sub("", phrase)) and not names_pieces
    return NamedUnit(unit, extent, is_general and not is_partial, is_partial)
