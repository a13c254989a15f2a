"""Gives figures their unit. Paper states it once, but a phone shows only a few lines at a time."""

import re

from terrain_editor.model.base.units import Units
from terrain_editor.sheets.tape.spots import Reading
from terrain_editor.sheets.wording import keep_on_one_line

# Only the sheet's own readings and sizes have these spaces, at which a line may not break.
_NUMBER = r"[\d¼½¾⅛⅜⅝⅞](?:[\d./¼½¾⅛⅜⅝⅞]*[\d¼½¾⅛⅜⅝⅞])?"
_READING = re.compile(keep_on_one_line(rf"{_NUMBER}(?= from (?:North|South|East|West))"))
_SIZE = re.compile(keep_on_one_line(rf" × {_NUMBER}(?: \d+/16)?"))


def write_figure(reading: Reading, units: Units) -> str:
    """Returns a reading's length with its unit, such as `12½″` or `31.5 cm`."""
    return reading.number(units) + _mark_of(units)


def with_units(text: str, units: Units) -> str:
    """Returns some of a sheet's words with the unit after each reading and each size in them."""
    for pattern in (_READING, _SIZE):
        text = pattern.sub(lambda found: found[0] + _mark_of(units), text)
    return text


def _mark_of(units: Units) -> str:
    """Returns what follows a number to give its unit."""
    return "″" if units.name == "in" else keep_on_one_line(units.suffix)
