"""A sheet's readings as a CSV file: a row for each distance that anyone is asked to measure."""

import csv
import io
import math
from collections.abc import Iterator

from terrain_editor.editing import battle
from terrain_editor.files.collections.text_table import escape_formula
from terrain_editor.model import Layout
from terrain_editor.model.base.geometry import centre_of
from terrain_editor.sheets.measurements import Placement, SheetKind, measure_placements
from terrain_editor.sheets.tape.spots import Spot

_COLUMNS = ("piece", "name", "point", "edge", "distance")


def readings_csv(layout: Layout, kind: SheetKind) -> bytes:
    """Returns the CSV file. Distances are in the layout's unit, rounded as on the sheet."""
    layout = battle.before_battle(layout)
    text, units = io.StringIO(), layout.units
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for placement in measure_placements(layout, kind):
        piece_id, name = escape_formula(placement.piece.id), escape_formula(placement.name)
        for point, spot in zip(_point_names(placement), placement.all_spots, strict=True):
            for reading in spot.needed_readings(units):
                distance = units.number_text(reading.rounded(units), 4)
                writer.writerow((piece_id, name, point, reading.edge, distance))
    return text.getvalue().encode()


def _point_names(placement: Placement) -> Iterator[str]:
    """Yields a name for each of a placement's spots. No two names of one piece are alike."""
    is_one_of_several = not placement.is_whole and placement.label[-1].islower()
    part = f" of {placement.label}" if is_one_of_several else ""
    for index, spot in enumerate(placement.all_spots):
        if spot.what == "bend":
            name = f"bend {index}"
        elif spot.what == "end":
            name = "end" if index else "start"
        elif spot.what == "centre":
            name = "centre"
        else:
            name = f"{_compass_point(placement, spot)} {spot.what}"
        yield f"{name}{part} (second point)" if spot is placement.second else f"{name}{part}"


def _compass_point(placement: Placement, spot: Spot) -> str:
    """Returns the direction of a spot from the middle of its part, such as `north-west`."""
    x, y = centre_of(placement.part.shape.envelope)
    east, south = spot.point[0] - x, spot.point[1] - y
    least = 0.02 * math.hypot(east, south)
    ways = (("north", -south), ("south", south), ("west", -east), ("east", east))
    return "-".join(name for name, far in ways if far > least)
