"""A sheet's readings as a CSV file: a row for each distance that anyone is asked to measure."""

import csv
import io
import math
from collections.abc import Iterator

from terrain_editor.editing import battle
from terrain_editor.model import Layout
from terrain_editor.model.base.geometry import centre_of
from terrain_editor.sheets.measurements import Placement, Sheet, placements
from terrain_editor.sheets.tape.spots import Spot

_COLUMNS = ("piece", "name", "point", "edge", "distance")
_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def readings_csv(layout: Layout, sheet: Sheet) -> bytes:
    """Distances are in the layout's unit, rounded as on the sheet."""
    layout = battle.as_set_up(layout)
    text, units = io.StringIO(), layout.units
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for each in placements(layout, sheet):
        for point, spot in zip(_point_names(each), each.marked, strict=True):
            for reading in spot.asked(units):
                distance = units.number(reading.rounded(units), 4)
                writer.writerow(
                    (_as_text(each.piece.id), _as_text(each.name), point, reading.edge, distance)
                )
    return text.getvalue().encode()


def _as_text(text: str) -> str:
    """So that a spreadsheet does not run it."""
    return f"'{text}" if text.startswith(_FORMULA) else text


def _point_names(placement: Placement) -> Iterator[str]:
    """No two of a piece's are alike."""
    is_one_of_several = not placement.is_whole and placement.label[-1].islower()
    part = f" of {placement.label}" if is_one_of_several else ""
    for index, spot in enumerate(placement.marked):
        if spot.what in ("end", "bend"):
            name = f"bend {index}" if spot.what == "bend" else "end" if index else "start"
        else:
            name = "centre" if spot.what == "centre" else f"{_side(placement, spot)} {spot.what}"
        yield f"{name}{part}{' (second point)' * (spot is placement.second)}"


def _side(placement: Placement, spot: Spot) -> str:
    """Of the part's middle, by the compass."""
    x, y = centre_of(placement.part.shape.envelope)
    east, south = spot.point[0] - x, spot.point[1] - y
    least = 0.02 * math.hypot(east, south)
    ways = (("north", -south), ("south", south), ("west", -east), ("east", east))
    return "-".join(name for name, far in ways if far > least)
