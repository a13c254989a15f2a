"""Reads sizes such as `12x6`, `30 × 15 × 5 cm`, `8" round` and `about 6" long, 1" high`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from terrain_editor.files.collections.cells.headings import Column, index_synonyms
from terrain_editor.files.collections.cells.unit_words import (
    METRIC,
    UNIT_WORD,
    Extent,
    UnitDoubtError,
    unit_called,
    units_named_in,
)
from terrain_editor.model import TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.errors import quote_input
from terrain_editor.model.base.units import INCHES

UsualUnit = Callable[[Extent], str]
"""Returns the unit of length of a number with none in its cell or heading, or "" if nothing says."""

SHAPES = {
    "rectangle": "rectangle rectangular rect square oblong cube",
    "oval": "oval round circle circular ellipse elliptical disc",
    "wedge": "wedge triangle triangular",
    "L": "l l-shape l-shaped",
    "natural": "natural irregular kidney blob organic freeform",
}
SHAPE_WORDS = index_synonyms(SHAPES)
_SHAPE = re.compile(
    rf"\bl[ -]shaped?\b|(?<![a-z])({'|'.join(word for word in SHAPE_WORDS if word[0] != 'l')})"
    r"(?:[ -]shaped?)?\b"
)
_DESCRIPTION = re.compile(r"\b(?:straights?|curved?|bends?|corners?|footprint|max)\b\.?")
_EQUAL_SIDES = ("square", "cube", "round", "circle", "circular", "disc")
_LABELS = index_synonyms(
    {
        "side": "long length l wide width w deep depth d thick sections section lengths",
        "height": "high height tall h ht",
        "diameter": "diameter diam dia across ø ⌀",
        "radius": "radius",
    }
)
_LABEL = re.compile(rf"(?<![a-z])(?:{'|'.join(_LABELS)})(?![a-wyz])[.:=]?")
ROUGHLY = re.compile(
    r"(?<![a-z])(?:approx(?:imately)?|about|around|roughly|circa|ca|c(?=\.)|each)\b\.?|-?ish\b|[~≈]"
)
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_TIMES = re.compile(r"[x×✕*]|by")
_AND = re.compile(r"[,;](?!\d)|(?<!\d),|\band\b")
_COUNT_OF_PARTS = re.compile(r"\d+\s+(?:floors?|store?y\w*|stories|levels?|tiers?|trees?|steps?)\b")
# Inches. Bare numbers beyond these are likelier to be in another unit.
_LONGEST, _BROADEST, _TALLEST, _SHORTEST = 96, 60, 48, 0.75


@dataclass(frozen=True)
class WrittenLength:
    """One length as it is written, such as `6" long`."""

    number: str
    unit: str = ""
    label: str = ""
    """What its words say that it measures: "side", "height", "diameter", "radius" or ""."""


@dataclass(frozen=True)
class WrittenSize:
    """A cell as it is written, before its units of length are settled."""

    measures: tuple[WrittenLength, ...]
    shape: str = ""
    """The word for its shape, if it has one."""
    remark: str = ""
    """What stood in brackets, and was left out."""


def fits_a_table(sides: Sequence[float], height: float) -> bool:
    """Returns whether a real table could hold a piece with these sides and height in inches."""
    return max(sides) <= _LONGEST and min(sides) <= _BROADEST and height <= _TALLEST


def is_too_small_for_terrain(sides: Sequence[float]) -> bool:
    """Returns whether a piece with these sides, in inches, is too small to be terrain."""
    return max(sides) < _SHORTEST


def metric_unit_in(cell: str) -> str:
    """Returns "mm" or "cm" if a cell has that unit, or else ""."""
    found = re.search(r"(?<![a-z])(?:mm|cm)(?![a-wyz])", cell[:200].lower())
    return found[0] if found else ""


def read_lengths(cell: str, column: Column, usual_unit: UsualUnit) -> dict[str, Any]:
    """Returns the lengths in a cell as an item's fields, in inches, with any shape and "remark".

    A size may lack its depth.
    """
    if column.field == "height" and cell.lower() in ("flat", "none"):
        return {"height": 0}
    size = _parse_size(cell)
    fields: dict[str, Any] = {"remark": size.remark} if size.remark else {}
    if size.shape:
        fields["shape"] = SHAPE_WORDS[size.shape]

    def unit_of(extent: Extent) -> str:
        """Returns the unit of length of a bare number: the heading's, or else the row's usual one."""
        return column.unit or usual_unit(extent)

    if column.field == "size":
        return _read_size(cell, size, column.height_at, unit_of) | fields
    extent: Extent = "height" if column.field == "height" else "sides"
    measure, *others = size.measures
    if others or measure.label == "radius" or (measure.label == "height" and extent == "sides"):
        raise TerrainError(f'{quote_input(cell)} is not one length. Try 6.5, 6 1/2" or 16cm.')
    inches = _in_inches(measure, measure.unit or unit_of(extent), extent)
    is_round = measure.label == "diameter" and extent == "sides"
    return {column.field: inches} | ({"shape": "oval"} if is_round else {}) | fields


def _read_size(cell: str, size: WrittenSize, height_at: int, unit_of: UsualUnit) -> dict[str, Any]:
    """Returns the width, the depth and any height of a size, in inches.

    `height_at` is which of its numbers is the height, unless a word says otherwise.
    """
    sides = list(size.measures)
    heights = [measure for measure in sides if measure.label == "height"]
    if not heights and len(sides) > max(height_at, 1) and not sides[height_at].label:
        if len(sides) == 2:
            raise TerrainError(
                f"By its heading, {quote_input(cell)} is one side and a height. "
                "If it is two sides, head the column “Size”."
            )
        heights = [sides[height_at]]
    sides = [side for side in sides if not any(side is height for height in heights)]
    is_round = any(side.label in ("diameter", "radius") for side in sides)
    if is_round and len(sides) == 2 and not heights and not sides[1].label:  # As in 4 dia x 9.
        heights = [sides.pop()]
    if len(heights) > 1 or not 1 <= len(sides) <= 2 - is_round:
        raise _not_a_size(cell)
    units = _units_of_sides(cell, sides, heights, unit_of)
    inches = [_in_inches(side, unit, "sides") for side, unit in zip(sides, units, strict=True)]
    if is_round or (len(sides) == 1 and size.shape in _EQUAL_SIDES):
        inches *= 2
    fields: dict[str, Any] = dict(zip(("width", "depth"), inches, strict=False))
    for height in heights:
        stated = size.measures[-1].unit if size.measures[-1] is not height else ""
        unit = height.unit or stated or _unit_for_height(cell, sides) or unit_of("height")
        fields["height"] = _in_inches(height, unit, "height")
    if size.shape == "cube" and len(size.measures) == 1:
        fields["height"] = inches[0]
    return fields | ({"shape": "oval"} if is_round else {})


def _unit_for_height(cell: str, sides: list[WrittenLength]) -> str:
    """Returns the unit of length that a bare height takes from the sides, or raises if that is unclear."""
    units = {side.unit for side in sides if side.unit}
    if len(units) > 1 or "ft" in units:
        raise TerrainError(f"{quote_input(cell)} is unclear: give the height its unit.")
    return "".join(units)


def _units_of_sides(
    cell: str, sides: list[WrittenLength], heights: list[WrittenLength], unit_of: UsualUnit
) -> list[str]:
    """Returns each side's unit of length.

    One that is written once is for every number, unless that is unlikely.
    """
    if sides[0].unit == "ft" and not sides[-1].unit:
        raise TerrainError(f"{quote_input(cell)} is unclear: give the second side its unit.")
    if stated := sides[-1].unit or sides[0].unit:
        return [side.unit or stated for side in sides]
    if not heights or not (unit := heights[0].unit):
        return [unit_of("sides")] * len(sides)
    is_apart = bool(heights[0].label) and not sides[0].label
    if is_apart or is_too_small_for_terrain(
        [INCHES.parse(f"{side.number} {unit}") for side in sides]
    ):
        usual = unit_of("sides")
        if not usual and unit in METRIC:  # As in 6 x 4 x 75mm.
            raise UnitDoubtError(
                f"{quote_input(cell)} is unclear: is all of it in {unit}, or only the height?"
            )
        unit = usual
    return [unit] * len(sides)


def _parse_size(cell: str) -> WrittenSize:
    """Splits a cell into one to three lengths, a word for a shape, and a remark in brackets."""
    if len(cell) > 200:
        raise _not_a_size(cell)
    text = ROUGHLY.sub(" ", " ".join(cell.lower().split()))
    shapes = [found[1] or "l" for found in _SHAPE.finditer(text)]
    text = _DESCRIPTION.sub(" ", _SHAPE.sub(" ", text))
    remarks = [inside.strip() for inside in _BRACKETS.findall(text) if _is_only_a_remark(inside)]
    text = _BRACKETS.sub(_replace_brackets, text)
    phrases = [phrase.strip() for phrase in _AND.split(text) if phrase.strip()]
    if sum(not _LABEL.search(phrase) for phrase in phrases) > 1:  # It may be two pieces' sizes.
        raise _not_a_size(cell)
    factors = [factor for phrase in phrases for factor in _TIMES.split(phrase)]
    if not all(map(str.strip, factors)):  # As in "x3", which is a count.
        raise _not_a_size(cell)
    parts = [part for factor in factors for part in _split_at_labels(factor) if part.strip()]
    if not 1 <= len(parts) <= 3 or len({SHAPE_WORDS[shape] for shape in shapes}) > 1:
        raise _not_a_size(cell)
    measures = [_parse_length(part, cell) for part in parts]
    if len(measures) > 1 and all(part.strip().endswith("h") for part in parts):
        measures = [replace(measure, unit="h", label="") for measure in measures]  # The unit H.
    return WrittenSize(tuple(measures), "".join(shapes[:1]), ", ".join(filter(None, remarks)))


def _is_only_a_remark(inside: str) -> bool:
    """Returns whether the text in brackets cannot change the size or the number of pieces."""
    has_number = re.search(r"[\d¼½¾]", _COUNT_OF_PARTS.sub("", inside))
    is_label = inside.strip(" .") in _LABELS
    return not (has_number or is_label or unit_called(inside) or units_named_in(inside))


def _replace_brackets(brackets: re.Match[str]) -> str:
    """Returns what replaces some brackets in a size: the unit, label or height in them, or a space."""
    inside = brackets[1].strip()
    if _is_only_a_remark(inside):
        return " "
    if unit := unit_called(inside) or unit_called(inside.removeprefix("in ")):
        return f" {unit} "
    if inside.strip(".") in _LABELS:
        return f" {inside} "
    is_height = any(_LABELS[word.rstrip(".:=")] == "height" for word in _LABEL.findall(inside))
    return f", {inside}" if is_height else brackets[0]


def _split_at_labels(text: str) -> list[str]:
    """Splits lengths that only their labels keep apart, as in "6 long 2 high" or "W6 D4"."""
    labels = list(_LABEL.finditer(text))
    if len(labels) < 2:
        return [text]
    leads = not text[: labels[0].start()].strip()
    cuts = [label.start() for label in labels[1:]] if leads else [label.end() for label in labels]
    return [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]


def _parse_length(text: str, cell: str) -> WrittenLength:
    """Returns the number, the unit and the label in one length's text.

    `cell` is for the message.
    """
    label = _LABEL.search(text)
    rest = _LABEL.sub(" ", text, count=1).strip()
    written = re.fullmatch(rf"(.*?)\s*(?:({UNIT_WORD}|[\"”″“]|''|’’)|(['’′]|foot))?\.?", rest)
    if not written or not re.search(r"[\d¼½¾⅛⅜⅝⅞]$", written[1]):
        raise TerrainError(f'{quote_input(cell)} is not a length. Try 6.5, 6 1/2" or 16cm.')
    unit = "ft" if written[3] else (unit_called(written[2]) or "in") if written[2] else ""
    return WrittenLength(written[1], unit, _LABELS[label[0].rstrip(".:=")] if label else "")


def _in_inches(measure: WrittenLength, unit: str, extent: Extent) -> float:
    """Returns a length in inches, doubled if it is a radius, or raises if no table could hold it."""
    least, written = 0 if extent == "height" else 0.1, f"{measure.number} {unit}".strip()
    if not unit and INCHES.split(written)[0] > limits.LARGEST_TABLE:
        raise UnitDoubtError(f"No table could hold {quote_input(written)} in. Is it in mm or cm?")
    inches = INCHES.parse(written) * (2 if measure.label == "radius" else 1)
    if not least <= inches <= limits.LARGEST_TABLE:
        raise TerrainError(
            f"{quote_input(written)} must be from {least:g} to {limits.LARGEST_TABLE:g} in."
        )
    return round(inches, 4)


def _not_a_size(cell: str) -> TerrainError:
    """Returns the error for a cell that cannot be read as a size."""
    return TerrainError(f"{quote_input(cell)} is not a size. Give both sides, such as 12x6.")
