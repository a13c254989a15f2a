"""The rows of a board's list: each a thing to put down, with its readings."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from xml.etree.ElementTree import Element

import shapely

from terrain_editor.model import Player, Point
from terrain_editor.model.base.english import capitalise, isolate_right_to_left
from terrain_editor.model.base.geometry import Shape
from terrain_editor.model.base.units import Units
from terrain_editor.sheets import wording
from terrain_editor.sheets.content.plans import AbsentUnit, Trail, UnitPlace
from terrain_editor.sheets.measurements import Placement
from terrain_editor.sheets.phone_page.figures import with_units, write_figure
from terrain_editor.sheets.phone_page.markup import Content, tag
from terrain_editor.sheets.tape.spots import Spot


class MoveDetails(NamedTuple):
    """What a row of a change-over has that a piece's row has not."""

    job: str
    """The name under which it is ticked off."""
    tables: str
    """All the tables that it is for."""
    only_on: str
    """Words that name those tables, if the rest of its list is for others too."""
    start: Spot | None
    """Roughly where the thing is now."""
    how: str
    origin: Shape | None
    """The ground that the thing leaves."""
    goes_to: Point | None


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
    move: MoveDetails | None = None
    trail: Trail | None = None
    """How it came to its place, if it is a unit that has moved."""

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
        placement.label,
        name,
        shape,
        placement.middle,
        placement.spots,
        placement.second,
        lines,
        rules,
    )


def make_unit_row(unit: UnitPlace) -> Row:
    """Returns the row of a unit in one step of a plan."""
    first = unit.models[0]
    bases = Counter(model.base.label for model in unit.models)
    sizes = ", ".join(f"{count} × {label}" for label, count in bases.items())
    return Row(
        str(unit.number),
        unit.name,
        shapely.GeometryCollection([model.footprint for model in unit.models]),
        (first.x, first.y),
        (*unit.spots, *unit.leader_spots),
        lines=(sizes, *unit.remarks, *unit.faults),
        player=unit.player,
        trail=unit.trail,
    )


def write_rows(rows: Mapping[int, Row], units: Units, group: str) -> Element:
    """Returns a list of rows, which are given by their places on their map.

    Each is a radio button of the `group`, so that it can be chosen where no script runs.
    """
    return tag("ol.rows", (_write_row(index, row, units, group) for index, row in rows.items()))


def write_absent_units(units: Sequence[AbsentUnit]) -> Element:
    """Returns a list of units that are off the table, which have nothing to choose or to tick."""
    items = (
        tag(
            "li",
            tag(f"i.side-{unit.player}", str(unit.number)),
            tag("strong", unit.name),
            tag("span", unit.whereabouts),
        )
        for unit in units
    )
    return tag("ul.absent", items)


def _write_row(index: int, row: Row, units: Units, group: str) -> Element:
    """Returns one row: its number and name, its readings, and what else is said of it."""
    label = tag(
        "label",
        tag("input", type="radio", name=group, value=index),
        tag(f"i.side-{row.player}" if row.player else "i", row.number or "–"),
        tag("strong", row.name),
        _write_move(row.move, units) if row.move else None,
        _write_readings(row, units),
        (tag("small", line) for line in row.lines),
    )
    return tag(
        "li",
        label,
        data_n=row.key,
        data_rules=" ".join(map(str, row.rules)) or None,
        data_job=row.move.job if row.move else None,
        data_tables=row.move.tables if row.move and row.move.only_on else None,
    )


def _write_move(move: MoveDetails, units: Units) -> Iterator[Element]:
    """Yields the lines that say which tables a move is for, where its thing is now, and how it turns."""
    if move.only_on:
        yield tag("span.only", move.only_on)
    if move.start:
        yield tag("span.from", "Now at about ", _locate(move.start, units))
    if move.how:
        yield tag("span", with_units(capitalise(move.how), units))


def _write_readings(row: Row, units: Units) -> Iterator[Element]:
    """Yields a line for each of a row's points, whose class gives it the sign that the map has."""
    for spot in row.spots:
        words = f"{capitalise(spot.what)}{' to' if row.move else ':'} "
        yield tag("span.dot", words, _locate(spot, units))
    if row.second:
        words = f"Swing the {row.second.what} to "
        yield tag("span.triangle", words, _locate(row.second, units))
    if not row.spots and not row.move:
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
