"""What the headings and cells of a collection mean, as people write them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from terrain_editor.files.stored.soundness import check_outline
from terrain_editor.library.games import NO_GAME, key_called
from terrain_editor.library.pieces.varieties import guess_kind
from terrain_editor.model import Game, Ground, Kind, Points, Sight, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import FULL_WIDTH, listed, slug
from terrain_editor.model.base.errors import quoted
from terrain_editor.model.base.geometry import as_points
from terrain_editor.model.base.units import INCHES
from terrain_editor.model.terrain import LANDSCAPE


def _by_word(synonyms: Mapping[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in synonyms.items() for word in words.split()}


KINDS = [kind for kind in Kind if kind in LANDSCAPE | {Kind.CRATE, Kind.CROSSING, Kind.DECORATION}]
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
    "category": "class counts-as",
    "armour": "armour armor armour-value av",
    "capacity": "capacity",
    "on": "on stands-on sits-on goes-on mounted-on on-footprint on-base",
}
_FIELDS = _by_word(_HEADINGS)
LENGTHS = ("length", "width", "depth", "size", "height")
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
_CLASSES = {  # What several games call terrain by what it does, and the likeliest kind.
    "blocking": Kind.BUILDING,
    "impassable": Kind.BUILDING,
    "difficult": Kind.ROUGH,
    "dangerous": Kind.ROUGH,
    "obscuring": Kind.WOOD,
}
_BLANK = ("", "-", "–", "—", "n/a", "na", "null", "nan")
_COUNTS = (
    re.compile(r"(?P<count>\d{1,4}) ?[x×] +(?P<name>[^\W\d].*)", re.IGNORECASE),
    re.compile(r"(?P<name>.*[^\d\s\"']) +[x×] ?(?P<count>\d{1,4})", re.IGNORECASE),
    re.compile(r"(?P<name>.*\S) *\([x×]?(?P<count>\d{1,3})[x×]?\)", re.IGNORECASE),
)
# Inches. Bare numbers beyond these are likelier to be in another unit.
_LONGEST, _BROADEST, _TALLEST, _SHORTEST = 96, 60, 48, 0.75


class UnitDoubtError(TerrainError):
    """It is settled by saying what unit bare numbers are in."""


@dataclass(frozen=True)
class Column:
    field: str
    unit: str = ""

    @staticmethod
    @lru_cache(maxsize=1024)
    def headed(heading: str) -> "Column | None":
        text = heading[:100].translate(FULL_WIDTH).lower().strip()
        unit = _UNIT.search(text)
        field = _FIELDS.get(slug(text[: unit.start()] if unit else text))
        return Column(field, unit[1] if unit and field in LENGTHS else "") if field else None

    @property
    def is_length(self) -> bool:
        return self.field in LENGTHS

    def by_default_in(self, unit: str) -> "Column":
        return Column(self.field, self.unit or unit)

    def read(self, cell: str, game: Game = NO_GAME) -> dict[str, Any]:
        """The fields of an item that this cell gives."""
        if self.field in ("name", "box", "category", "on"):
            if len(cell) > limits.NAME:
                raise TerrainError(f"It is longer than {limits.NAME} characters.")
            text = unicodedata.normalize("NFC", " ".join(cell.split()))
            return {self.field: text} if text else {}
        cell = cell.translate(FULL_WIDTH)
        if cell.lower() in _BLANK:
            return {}
        if self.field == "kind":
            return _kind(cell, game)
        return self._sizes(cell) if self.field == "size" else {self.field: self._value(cell)}

    def _value(self, cell: str) -> object:
        match self.field:
            case "length" | "width" | "depth" | "height":
                return _length(cell, self.unit, self.field)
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
                return points_in(cell)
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
        if last_unit and sides[2:] and _is_speck(sides[:2], unit):  # As in 6 x 4 x 75mm.
            unit = self.unit
            if not unit:
                raise UnitDoubtError(
                    f"{quoted(cell)} is unclear: is all of it in {last_unit[0]}, or only the height?"
                )
        fields = zip(("width", "depth", "height"), sides, strict=False)
        return {field: _length(side, unit, field) for field, side in fields}


def _is_speck(sides: list[str], unit: str) -> bool:
    is_bare = not any(INCHES.split(side)[1] for side in sides)
    return is_bare and all(INCHES.parse(f"{side} {unit}") < _SHORTEST for side in sides)


def fits_a_table(sides: Sequence[float], height: float) -> bool:
    return max(sides) <= _LONGEST and min(sides) <= _BROADEST and height <= _TALLEST


def is_bare(cell: str) -> bool:
    """Whether it has numbers, but no unit."""
    return bool(re.fullmatch(r"(?:[\d\s.,/¼½¾x×*-]|by)+", cell[:200].lower()))


def count_in(name: str) -> tuple[str, int] | None:
    """As in "2x Gothic ruin", "Pine wood x3" or "Hill (4)": the name without it, and the count."""
    match = next(filter(None, (pattern.fullmatch(name) for pattern in _COUNTS)), None)
    return (match["name"], int(match["count"])) if match else None


def unit_in(cell: str) -> str:
    """That of a cell over or under headings, such as "Size, cm" or "(mm)"."""
    column = Column.headed(cell)
    return column.unit if column else _UNITS.get(slug(cell[:20]), "")


def is_unit(cell: str) -> bool:
    return slug(cell[:20]) in _UNITS


def unit_named_in(title: str) -> str:
    """As in "All sizes in cm" or "Terrain (mm)", but not in "Terrain for 28 mm"."""
    words = re.findall(r"(?:\bin\s+|[(\[]\s*)([a-z]+)\b", title[:500].lower())
    return next((_UNITS[word] for word in words if word in _UNITS and word != "in"), "")


def _kind(cell: str, game: Game) -> dict[str, Any]:
    """And its class in the game, if the word names one."""
    kind, words = guess_kind(cell), slug(cell[:200]).split("-")
    if key := key_called(game, cell[:200]):
        kinds = game.terrain[key].kinds
        if not (kind and game.terrain[key].feature):  # A loose wall stands on no area.
            return {"kind": kind if kind in kinds else kinds[0], "category": key}
    if kind in KINDS:
        return {"kind": kind}
    if word := next((each for each in words if each in _CLASSES), ""):
        return {"kind": _CLASSES[word], "category": word}
    names = [each.name for each in game.terrain.values() if not each.feature]
    raise TerrainError(
        f"{quoted(cell)} is not a kind of terrain. Use {listed(names or KINDS, 'or')}."
    )


def _length(cell: str, unit: str, field: str) -> float:
    least = 0 if field == "height" else 0.1
    number, stated = INCHES.split(cell)
    if not stated and not unit and number > limits.LARGEST_TABLE:
        raise UnitDoubtError(f"No table could hold {quoted(cell.strip())} in. Is it in mm or cm?")
    inches = INCHES.parse(cell if stated else f"{cell} {unit}")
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


def points_in(cell: str, is_closed: bool = True) -> Points:
    with suppress(ValueError):
        points = as_points([[float(each) for each in pair.split()] for pair in cell.split("/")])
        fit = (
            len(at) == 2 and all(abs(each) <= limits.LARGEST_TABLE for each in at) for at in points
        )
        if len(points) <= limits.OUTLINE_POINTS and all(fit):
            if is_closed:
                check_outline(points, (), "")
            return points
    raise TerrainError("It is not an outline. Give its corners in order, such as 0 0 / 4 0 / 0 3.")
