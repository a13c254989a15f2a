"""Reads and writes the names of models' bases, which give their sizes in millimetres."""

import re

from terrain_editor.model import Base, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.errors import quote_input

_SIDE = r"(\d{1,3}(?:\.\d+)?)(?:mm)?"
_NAME = re.compile(rf"{_SIDE}(?:[x×*]{_SIDE})?(?:round|oval|(square|rect(?:angle|angular)?))?")


def parse_base(name: str) -> Base:
    """Reads a base from a name such as `32`, `120x92` or `100x80 square`."""
    match = _NAME.fullmatch("".join(name.lower().replace(",", ".").split()))
    sides = (float(match[1]), float(match[2] or match[1])) if match else (0, 0)
    if not match or not limits.SMALLEST_BASE <= min(sides) <= max(sides) <= limits.LARGEST_BASE:
        raise TerrainError(
            f"{quote_input(name)} is not a base. Try 32, 120x92 or 100x80 square, in mm."
        )
    return Base(sides[0], sides[1], bool(match[3]))


def name_of(base: Base) -> str:
    """Returns the name of a base, in the form that `parse_base` reads."""
    return base.label + ("" if base.is_round else " rectangle" if base.is_square else " oval")
