"""What the headings and cells of a collection mean, as people write them."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from terrain_editor.files.soundness import check_outline
from terrain_editor.model import limits
from terrain_editor.model.errors import TerrainError, quoted
from terrain_editor.model.geometry import as_points
from terrain_editor.model.terrain import LANDSCAPE, Ground, Kind, Sight
from terrain_editor.model.units import INCHES
from terrain_editor.model.wording import FULL_WIDTH, listed, slug
from terrain_editor.rules.pieces.varieties import guess_kind


def _by_word(synonyms: Mapping[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in synonyms.items() for word in words.split()}


KINDS = [kind for kind in Kind if kind in LANDSCAPE | {Kind.CRATE, Kind.CROSSING}]
_HEADINGS = {
    "name": "name piece item piece-name item-name terrain-name",
    "kind": "kind type category terrain-type",
    "length": "length len long l",
    "width": "width wide w",
    "depth": "depth deep breadth d",
    "size": "size footprint dimensions",
    "height": "height high h",
    "quantity": "quantity qty count amount number copies",
    "unit": "unit units",
    "shape": "shape",
    "outline": "outline",
    "box": "box container",
    "table": "table table-no table-number",
    "ground": "ground",
    "sight": "sight",
    "cover": "cover cover-save",
    "armour": "armour armor armour-value av",
    "capacity": "capacity",
}
_FIELDS = _by_word(_HEADINGS)
_LENGTHS = ("length", "width", "depth", "size", "height")
_UNIT = re.compile(r"""[\s_(\[/,-]+(?:in\s+)?(mm|cm|m|in|inch|inches|ft|feet|")\.?[)\]]?$""")
_UNIT_WORDS = {
    "mm": "mm millimetres millimeters",
    "cm": "cm cms centimetres centimeters",
    "in": "in inch inches",
    "ft": "ft feet",
}
_UNITS = _by_word(_UNIT_WORDS)
_SHAPES = {
    "rectangle": "rectangle rectangular rect square",
    "oval": "oval round circle circular ellipse",
    "wedge": "wedge triangle",
    "L": "l l-shape l-shaped",
    "natural": "natural irregular",
}
_SHAPE_WORDS = _by_word(_SHAPES)
_BLANK = ("", "-", "–", "—", "n/a", "na", "null", "nan")


@dataclass(frozen=True)
class Column:
    field: str
    unit: str = ""

    @staticmethod
    def headed(heading: str) -> "Column | None":
        text = heading[:100].translate(FULL_WIDTH).lower().strip()
        unit = _UNIT.search(text)
        field = _FIELDS.get(slug(text[: unit.start()] if unit else text))
        return Column(field, unit[1] if unit and field in _LENGTHS else "") if field else None

    @property
    def is_length(self) -> bool:
        return self.field in _LENGTHS

    def by_default_in(self, unit: str) -> "Column":
        return Column(self.field, self.unit or unit)

    def read(self, cell: str) -> dict[str, Any]:
        """The fields of an item that this cell gives."""
        if self.field in ("name", "box"):
            if len(cell) > limits.NAME:
                raise TerrainError(f"It is longer than {limits.NAME} characters.")
            text = unicodedata.normalize("NFC", " ".join(cell.split()))
            return {self.field: text} if text else {}
        cell = cell.translate(FULL_WIDTH)
        if cell.lower() in _BLANK:
            return {}
        return self._sizes(cell) if self.field == "size" else {self.field: self._value(cell)}

    def _value(self, cell: str) -> object:
        match self.field:
            case "length" | "width" | "depth" | "height":
                return _length(cell, self.unit, self.field)
            case "kind":
                if (kind := guess_kind(cell)) not in KINDS:
                    raise TerrainError(
                        f"{quoted(cell)} is not a kind of terrain. Use {listed(KINDS, 'or')}."
                    )
                return kind
            case "shape":
                return _one_of(cell, _SHAPE_WORDS, _SHAPES)
            case "unit":
                return "in" if cell == '"' else _one_of(cell, _UNITS, _UNIT_WORDS)
            case "ground":
                return _one_of(cell, {each: each for each in Ground}, Ground)
            case "sight":
                return _one_of(cell, {each: each for each in Sight}, Sight)
            case "cover" if slug(cell) in ("none", "no", "0"):
                return 0
            case "cover":
                return _whole(cell.removesuffix("+"), 2, 6)
            case "outline":
                return _outline(cell)
            case "table":
                return _whole(cell.lower().removeprefix("table"), 1, limits.EVENT_TABLES)
        most = limits.QUANTITY if self.field == "quantity" else 999
        return _whole(cell.lower().strip("x× "), 0, most)

    def _sizes(self, cell: str) -> dict[str, Any]:
        """`12x6`, `30 × 15 cm`, or with a height `12x6x5`. A unit at the end is for them all."""
        sides = re.split(r"[x×*]|by", cell[:200].lower())
        if len(sides) not in (2, 3):
            raise TerrainError(f"{quoted(cell)} is not a size. Give both sides, such as 12x6.")
        last_unit = re.search(r"[^\d\s.,/¼½¾]+\.?$", sides[-1].strip())
        unit = last_unit[0] if last_unit else self.unit
        fields = zip(("width", "depth", "height"), sides, strict=False)
        return {field: _length(side, unit, field) for field, side in fields}


def is_unit(cell: str) -> bool:
    return slug(cell[:20]) in _UNITS


def unit_named_in(title: str) -> str:
    """As in "All sizes in cm" or "Terrain (mm)", but not in "Terrain for 28 mm"."""
    words = re.findall(r"(?:\bin\s+|[(\[]\s*)([a-z]+)\b", title[:500].lower())
    return next((_UNITS[word] for word in words if word in _UNITS and word != "in"), "")


def _length(cell: str, unit: str, field: str) -> float:
    least = 0 if field == "height" else 0.1
    inches = INCHES.parse(cell if INCHES.split(cell)[1] else f"{cell} {unit}")
    if not least <= inches <= limits.LARGEST_TABLE:
        raise TerrainError(f"{quoted(cell)} must be from {least:g} to {limits.LARGEST_TABLE:g} in.")
    return round(inches, 4)


def _whole(cell: str, low: int, high: int) -> int:
    match = re.fullmatch(r"([0-9]{1,9})([.,]0{1,2})?", cell.strip())
    if not match or not low <= int(match[1]) <= high:
        raise TerrainError(f"{quoted(cell)} must be a whole number from {low} to {high:,}.")
    return int(match[1])


def _one_of(cell: str, meanings: Mapping[Any, Any], names: Any) -> object:
    if slug(cell) not in meanings:
        raise TerrainError(f"{quoted(cell)} must be {listed(names, 'or')}.")
    return meanings[slug(cell)]


def _outline(cell: str) -> object:
    with suppress(ValueError):
        points = as_points([[float(each) for each in pair.split()] for pair in cell.split("/")])
        fit = (
            len(at) == 2 and all(abs(each) <= limits.LARGEST_TABLE for each in at) for at in points
        )
        if len(points) <= limits.OUTLINE_POINTS and all(fit):
            check_outline(points, (), "")
            return points
    raise TerrainError("It is not an outline. Give its corners in order, such as 0 0 / 4 0 / 0 3.")
