"""The rows of a board's list: each a thing to put down, with its readings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

import shapely

from terrain_editor.library.games import class_name
from terrain_editor.model import Layout, Player, Point
from terrain_editor.model.base.english import isolate_right_to_left
from terrain_editor.model.base.geometry import Shape
from terrain_editor.model.base.units import Units
from terrain_editor.sheets import wording
from terrain_editor.sheets.content.plans import UnitPlace
from terrain_editor.sheets.measurements import Placement, named_features
from terrain_editor.sheets.phone_page.markup import Content, tag
from terrain_editor.sheets.tape.spots import Reading, Spot


@dataclass(frozen=True)
class Row:
    """A piece, a unit or a move."""

    number: str
    name: str
    shape: Shape
    middle: Point
    """Where its number had best go on the map."""
    spots: tuple[Spot, ...] = ()
    second: Spot | None = None
    """The point to which it is swung about the first."""
    lines: tuple[str, ...] = ()
    """What else there is to say of it."""
    rules: tuple[int, ...] = ()
    """The places, among the key's lines on terrain, of those that say what it does."""
    player: Player | None = None
    """Whose it is, if it is a unit."""
    origin: Shape | None = None
    """Where it stood in the round before, if it is a move."""

    @property
    def key(self) -> str:
        """What ties it to its shapes on the map. Each army numbers its own units."""
        return f"{self.player}-{self.number}" if self.player else self.number

    @property
    def all_spots(self) -> tuple[Spot, ...]:
        """Every point that is measured to, with the second point last."""
        return (*self.spots, self.second) if self.second else self.spots


def make_piece_row(
    placement: Placement, lines: tuple[str, ...] = (), rules: tuple[int, ...] = ()
) -> Row:
    """Returns the row of a measured thing."""
    name, shape = isolate_right_to_left(placement.name), placement.shape
    return Row(
        placement.label, name, shape, placement.middle, placement.spots, placement.second, lines, rules
    )


def make_unit_row(unit: UnitPlace) -> Row:
    """Returns the row of a unit in one step of a plan."""
    first = unit.models[0]
    return Row(
        str(unit.number),
        unit.name,
        shapely.GeometryCollection([model.footprint for model in unit.models]),
        (first.x, first.y),
        unit.spots,
        lines=(f"{len(unit.models)} × {first.base.label}", *unit.faults),
        player=unit.player,
    )


def write_figure(reading: Reading, units: Units) -> str:
    """Returns a reading's length with its unit, such as `12½″` or `31.5 cm`."""
    suffix = "" if units.name == "in" else wording.keep_on_one_line(units.suffix)
    return reading.figure(units) + suffix


def write_rows(rows: Mapping[int, Row], units: Units, group: str) -> Element:
    """Returns a list of rows, which are given by their places on their map.

    Each is a radio button of the `group`, so that it can be chosen where no script runs.
    """
    return tag("ol.rows", (_write_row(index, row, units, group) for index, row in rows.items()))


def _write_row(index: int, row: Row, units: Units, group: str) -> Element:
    """Returns one row: its number and name, its readings, and what else is said of it."""
    label = tag(
        "label",
        tag("input", type="radio", name=group, value=index),
        tag(f"i.side-{row.player}" if row.player else "i", row.number),
        tag("strong", row.name),
        _write_readings(row, units),
        (tag("small", line) for line in row.lines),
    )
    return tag("li", label, data_n=row.key, data_rules=" ".join(map(str, row.rules)) or None)


def _write_readings(row: Row, units: Units) -> Iterator[Element]:
    """Yields a line for each of a row's points, whose class gives it the sign that the map has."""
    for spot in row.spots:
        yield tag("span.dot", f"{spot.what.capitalize()}: ", _locate(spot, units))
    if row.second:
        words = f"Swing the {row.second.what} to "
        yield tag("span.triangle", words, _locate(row.second, units))
    if not row.spots and row.origin is None:
        yield tag("span", "By eye, as on the map")


def _locate(spot: Spot, units: Units) -> Iterator[Content]:
    """Yields the edge that a point lies on, if it does, and then the readings that find it."""
    needed = spot.needed_readings(units)
    for reading in spot.readings:
        if reading is not spot.readings[0]:
            yield ", "
        if reading in needed:
            yield tag("b", write_figure(reading, units))
            yield wording.keep_on_one_line(f" from {reading.edge.title()}")
        else:
            yield f"on the {reading.edge.title()} edge"
