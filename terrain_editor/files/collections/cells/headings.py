"""Tells what a column holds from its heading."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from terrain_editor.files.collections.cells.unit_words import UNIT_WORD, unit_called
from terrain_editor.model.base.english import FULL_WIDTH, slug

LENGTHS = ("length", "width", "depth", "size", "diameter", "height")


def index_synonyms(synonyms: Mapping[str, str]) -> dict[str, str]:
    """Turns each meaning's words, which spaces separate, into a table from word to meaning."""
    return {word: meaning for meaning, words in synonyms.items() for word in words.split()}


_PLAIN = index_synonyms(
    {
        "name": "name piece piece-name item-name terrain-name",
        "kind": "kind type terrain-type",
        "length": "length len long l",
        "width": "width wide w",
        "depth": "depth deep breadth d",
        "size": "size sizes footprint dimensions dimension dims measurements",
        "diameter": "diameter diam dia",
        "height": "height high h ht hgt tall",
        "quantity": "quantity qty qnty count amount copies how-many",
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
)
_LOOSE = index_synonyms(
    {
        "name": "item items terrain scenery feature model description what what-is-it what-it-is",
        "kind": "category sort",
        "size": "how-big base area",
        "length": "how-long",
        "width": "how-wide",
        "height": "how-tall how-high",
        "quantity": (
            "number no num nr pieces pcs stock in-stock owned own we-own i-own have we-have "
            "i-have got total"
        ),
        "box": (
            "where where-kept kept kept-in kept-where where-stored stored stored-in storage "
            "location tub crate shelf bin lives-in where-is-it"
        ),
    }
)
_FILLERS = {
    *("approx", "approximate", "approximately", "rough", "roughly", "about", "max", "overall"),
    *("terrain", "scenery", "piece", "pieces", "item", "items", "of", "the", "our", "each", "base"),
    *(
        "in",
        "total",
        "owned",
        "own",
        "available",
        "stock",
        "have",
        "we",
        "do",
        "got",
        "storage",
        "which",
    ),
    *("unless", "stated", "otherwise", "footprint", "measured"),
}
_UNIT = re.compile(
    rf"""(?<=[\s_(\[/,-])(?:{UNIT_WORD}(?![^\W_])(?=[\W_]*$|\s*[)\],]|\s+(?:unless|approx|[lwd]\b)))|["”″]"""
)
_AXIS = r"(?:length|width|depth|breadth|height|[lwdbh])"
_AXES = re.compile(rf"\b{_AXIS}(?:\s*(?:[x×*/]|by)\s*{_AXIS}){{1,2}}\b")
_NOT_ON_THE_SHELF = re.compile(r"need|want|broken|missing|sold|paint|order|loan|lent|\bper\b|set")


@dataclass(frozen=True)
class Column:
    """What a column holds: an item's field, and the unit of length that its heading gives."""

    field: str
    unit: str = ""
    height_at: int = 2
    """Which of a size's numbers is the height, counting from 0."""
    is_loose: bool = False
    """Whether the heading may mean something else, so that a plainer one comes before it."""

    @property
    def is_length(self) -> bool:
        """Returns whether the column holds a side, a size, a diameter or a height."""
        return self.field in LENGTHS


@lru_cache(maxsize=1024)
def read_heading(heading: str) -> Column | None:
    """Returns what the column under a heading holds, or `None` if the heading is not understood."""
    text = heading[:100].translate(FULL_WIDTH).lower().strip()
    return _read_length_heading(text) or _read_other_heading(text)


def _read_length_heading(text: str) -> Column | None:
    """Returns the column that a heading such as "Size (cm)" or "W×D×H" names, or `None`.

    Every word must be understood, or "Height (floors)" would be taken for inches.
    """
    units = {unit_called(word) for word in _UNIT.findall(text)}
    text = _UNIT.sub(" ", text)
    axes = _AXES.search(text)
    column = _column_called(_AXES.sub(" ", text))
    if axes and not set(slug(_AXES.sub(" ", text)).split("-")) - _FILLERS - {""}:
        column = Column("size")
    if not column or not column.is_length or len(units) > 1:
        return None
    order = [axis[0] for axis in re.split(r"\s*(?:[x×*/]|by)\s*", axes[0])] if axes else []
    height_at = order.index("h") if "h" in order else 2
    return Column(column.field, "".join(units), height_at, column.is_loose)


def _read_other_heading(text: str) -> Column | None:
    """Returns the column that a heading names, if that is anything but a length."""
    column = _column_called(text)
    if not column and not _NOT_ON_THE_SHELF.search(text):  # As in "Box (if any)" or "Name/notes".
        column = _column_called(re.split(r"[(\[/]", text)[0])
        column = column and Column(column.field, is_loose=True)
    return None if not column or column.is_length else column


def _column_called(text: str) -> Column | None:
    """Returns the column that some words name, once fillers such as "approx" are left out."""
    words = slug(text.replace("#", " no "))
    if words in _PLAIN:
        return Column(_PLAIN[words])
    bare = "-".join(word for word in words.split("-") if word not in _FILLERS)
    if re.fullmatch(r"(?:box|tub|crate|shelf|bin)-(?:no|number|name|label)", bare):
        bare = "box"
    field = _LOOSE.get(words) or _PLAIN.get(bare) or _LOOSE.get(bare)
    if not field and words.startswith(("terrain-", "scenery-")) and not bare:
        field = "name"
    if not field and "footprint" in words and not bare:
        field = "size"
    return Column(field, is_loose=True) if field else None
