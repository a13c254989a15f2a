"""Reads a cell as the fields of an item, by what its column holds."""

import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from terrain_editor.files.collections.cells.headings import Column
from terrain_editor.files.collections.cells.quantities import read_quantity, read_whole_number
from terrain_editor.files.collections.cells.sizes import (
    SHAPE_WORDS,
    SHAPES,
    UsualUnit,
    read_lengths,
)
from terrain_editor.files.collections.cells.unit_words import unit_called
from terrain_editor.files.stored.soundness import check_outline
from terrain_editor.library.games import category_key_from_word
from terrain_editor.library.pieces.varieties import guess_kind
from terrain_editor.model import Game, Ground, Kind, Points, Sight, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import FULL_WIDTH, join_words, slug
from terrain_editor.model.base.errors import quote_input
from terrain_editor.model.base.geometry import as_points
from terrain_editor.model.pieces.terrain import LANDSCAPE

KINDS = [kind for kind in Kind if kind in LANDSCAPE | {Kind.CRATE, Kind.CROSSING, Kind.DECORATION}]
"""The kinds of terrain that a collection may list."""
_CLASSES = {  # What several games call terrain by what it does, and the likeliest kind.
    "blocking": Kind.BUILDING,
    "impassable": Kind.BUILDING,
    "difficult": Kind.ROUGH,
    "dangerous": Kind.ROUGH,
    "obscuring": Kind.WOOD,
}
_BLANK = ("", "-", "–", "—", "n/a", "na", "null", "nan")


def is_blank(cell: str) -> bool:
    """Returns whether a cell is empty, or says so with a dash or "n/a"."""
    return cell.lower() in _BLANK


def read_cell(cell: str, column: Column, usual_unit: UsualUnit) -> dict[str, Any]:
    """Returns the item's fields that a cell states, and any "remark" in it that was left out."""
    if column.field in ("name", "box", "category", "on"):
        if len(cell) > limits.NAME:
            raise TerrainError(f"It is longer than {limits.NAME} characters.")
        text = unicodedata.normalize("NFC", " ".join(cell.split()))
        return {} if column.field != "name" and is_blank(text) else {column.field: text}
    cell = cell.translate(FULL_WIDTH)
    if column.field == "quantity":
        return read_quantity(cell)
    if is_blank(cell):
        return {}
    if column.is_length:
        return read_lengths(cell, column, usual_unit)
    return {column.field: _read_value(cell, column.field)}


def _read_value(cell: str, field: str) -> object:
    """Returns the value of a field that is neither text, a length nor the quantity."""
    match field:
        case "shape":
            word = slug(cell).removesuffix("-shaped").removesuffix("-shape")
            return _look_up(word if word in SHAPE_WORDS else cell, SHAPE_WORDS, SHAPES)
        case "unit" if unit := unit_called(cell):
            return unit
        case "unit":
            raise TerrainError(f"{quote_input(cell)} must be mm, cm, in or ft.")
        case "ground":
            return _look_up(cell, {ground: ground for ground in Ground}, Ground)
        case "sight":
            return _look_up(cell, {sight: sight for sight in Sight}, Sight)
        case "cover" if slug(cell) in ("none", "no", "0"):
            return 0
        case "cover":
            return read_whole_number(cell.removesuffix("+"), 2, 6)
        case "outline":
            return read_points(cell)
        case "table":
            return read_whole_number(cell.lower().removeprefix("table"), 1, limits.EVENT_TABLES)
    return read_whole_number(cell, 0, 999)


def read_kind(cell: str, game: Game) -> dict[str, Any]:
    """Returns the "kind" that a cell names, and the "category" if it is a class of the game's."""
    cell = cell.translate(FULL_WIDTH)
    if is_blank(cell):
        return {}
    kind, words = guess_kind(cell), slug(cell[:200]).split("-")
    if key := category_key_from_word(game, cell[:200]):
        kinds = game.terrain[key].kinds
        if not (kind and game.terrain[key].feature):  # A loose wall stands on no area.
            return {"kind": kind if kind in kinds else kinds[0], "category": key}
    if kind in KINDS:
        return {"kind": kind}
    if word := next((word for word in words if word in _CLASSES), ""):
        return {"kind": _CLASSES[word], "category": word}
    names = [category.name for category in game.terrain.values() if not category.feature]
    raise TerrainError(
        f"{quote_input(cell)} is not a kind of terrain. Use {join_words(names or KINDS, 'or')}."
    )


def _look_up(cell: str, meanings: Mapping[Any, Any], names: Any) -> object:
    """Returns what a cell stands for in `meanings`, or raises an error that offers the `names`."""
    if slug(cell) not in meanings:
        raise TerrainError(f"{quote_input(cell)} must be {join_words(names, 'or')}.")
    return meanings[slug(cell)]


def read_points(cell: str, is_closed: bool = True) -> Points:
    """Returns the corners in a cell such as `0 0 / 4 0 / 0 3`: a sound outline, if it `is_closed`."""
    with suppress(ValueError):
        points = as_points([[float(part) for part in pair.split()] for pair in cell.split("/")])
        fit = (
            len(point) == 2 and all(abs(along) <= limits.LARGEST_TABLE for along in point)
            for point in points
        )
        if len(points) <= limits.OUTLINE_POINTS and all(fit):
            if is_closed:
                check_outline(points, (), "")
            return points
    raise TerrainError("It is not an outline. Give its corners in order, such as 0 0 / 4 0 / 0 3.")
