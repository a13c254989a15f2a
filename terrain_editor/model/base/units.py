"""People read and type lengths in their own unit. Everything else in the program is in inches."""

import math
import re
from typing import Literal

from terrain_editor.model.base import limits
from terrain_editor.model.base.english import FULL_WIDTH
from terrain_editor.model.base.errors import TerrainError, quote_input
from terrain_editor.model.base.value import Value

UnitName = Literal["in", "cm", "H"]
MM = 1 / 25.4
DEFAULT_H_MM = 60

_FRACTIONS = {"¼": "1/4", "½": "1/2", "¾": "3/4", "⅛": "1/8", "⅜": "3/8", "⅝": "5/8", "⅞": "7/8"}
_SUFFIXES = {
    **dict.fromkeys(("in", "inch", "inches", '"', "''", "”", "″"), 1.0),
    **dict.fromkeys(("ft", "foot", "feet", "'", "’", "′"), 12.0),
    "mm": MM,
    "cm": 10 * MM,
    "m": 1000 * MM,
}
_LENGTH = re.compile(
    r"(?P<sign>[-+−]?)\s*"
    r"(?:(?:(?P<whole>\d+)[\s-]+)?(?P<top>\d+)\s*/\s*(?P<bottom>\d+)|(?P<decimal>\d+[.,]?\d*(?:e[-+]\d\d?)?|[.,]\d+))"
    r"\s*(?P<suffix>[^\d\s.,]*)\.?",
    re.ASCII,
)


class Units(Value, frozen=True):
    """The unit that a user works in. H is half the width of a base."""

    name: UnitName = "in"
    h_mm: float = DEFAULT_H_MM

    @property
    def inches(self) -> float:
        """Gives the size of one unit in inches."""
        return {"in": 1.0, "cm": 10 * MM, "H": self.h_mm * MM}[self.name]

    @property
    def tape_step(self) -> float:
        """Gives the spacing, in inches, of the marks that a setup sheet usually asks people to find."""
        return self.tape_steps[0]

    @property
    def tape_steps(self) -> tuple[float, ...]:
        """Gives the spacings, in inches, that a reading may be rounded to, the coarsest first."""
        steps = {"in": (1 / 4, 1 / 8, 1 / 16), "cm": (0.5, 0.1), "H": (0.1, 0.05, 0.01)}
        return tuple(step * self.inches for step in steps[self.name])

    @property
    def rough_step(self) -> float:
        """Gives the spacing, in inches, of the round marks that a quick sheet uses."""
        return (0.5 if self.name == "H" else 1) * self.inches

    def round_to_tape(self, inches: float, step: float = 0) -> float:
        """Rounds a length in inches to the nearest mark of the tape. The result is in inches too."""
        step = step or self.tape_step
        return round(inches / step) * step

    def number_text(self, inches: float, places: int = 1) -> str:
        """Writes a length as a number in this unit, without the unit's name."""
        return f"{round(inches / self.inches, places) + 0.0:g}"

    def text(self, inches: float, places: int = 1) -> str:
        """Writes a length in this unit, with the unit's name, such as `6.5 in`."""
        return self.number_text(inches, places) + self.suffix

    def tape_text(self, inches: float, step: float = 0) -> str:
        """Writes a length to the nearest mark of the tape and without its unit, such as `12¼` or `31.5`."""
        marked = self.round_to_tape(inches, step)
        if self.name != "in":
            return self.number_text(marked, 2)
        whole, rest = divmod(round(abs(marked) * 16), 16)
        fraction = f" {rest}/16" if rest % 2 else ("", *"⅛¼⅜½⅝¾⅞")[rest // 2]
        digits = f"{whole if whole or not rest else ''}{fraction}".strip()
        return f"-{digits}" if marked < 0 else digits

    @property
    def suffix(self) -> str:
        return "H" if self.name == "H" else f" {self.name}"

    def parse(self, text: str) -> float:
        """Reads a length such as `6,5`, `6 1/2"`, `16cm` or `4H`, and returns inches.

        A bare number is taken to be in this unit.
        """
        number, unit = self.split(text)
        return number * (unit or self.inches)

    def split(self, text: str) -> tuple[float, float | None]:
        """Returns the number in `text`, and the size in inches of the unit that it names, if any."""
        spelled = " ".join(text[:60].translate(FULL_WIDTH).lower().split())
        for glyph, fraction in _FRACTIONS.items():
            spelled = spelled.replace(glyph, f" {fraction}")
        match = _LENGTH.fullmatch(spelled.strip()) if len(text) <= 60 else None
        suffixes = {**_SUFFIXES, "h": self.h_mm * MM, "": None}
        if not match or match["suffix"] not in suffixes or not int(match["bottom"] or 1):
            raise TerrainError(f'{quote_input(text)} is not a length. Try 6.5, 6 1/2" or 16cm.')
        if match["decimal"]:
            if match["suffix"] == "mm" and re.fullmatch(r"[1-9]\d?[.,]\d{3}", match["decimal"]):
                raise TerrainError(f"{quote_input(text)} is unclear: leave out the thousands mark.")
            number = float(match["decimal"].replace(",", "."))
        else:
            number = int(match["whole"] or 0) + int(match["top"]) / int(match["bottom"])
        unit = suffixes[match["suffix"]]
        if not math.isfinite(number) or number * (unit or self.inches) > limits.COORDINATE:
            raise TerrainError(f"{quote_input(text)} is too long for any table.")
        return (-number if match["sign"] in ("-", "−") else number), unit


INCHES = Units()
