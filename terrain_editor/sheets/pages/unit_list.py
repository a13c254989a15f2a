"""Typesets the units of one step of a plan, player by player, for a column of any width."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QPainter

from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.drawing.paths import pen
from terrain_editor.model import Layout, Player
from terrain_editor.model.base.english import capitalise, isolate_right_to_left
from terrain_editor.model.base.units import Units
from terrain_editor.model.base.value import PLAYER_COLOURS, PLAYERS
from terrain_editor.sheets import wording
from terrain_editor.sheets.content.plans import AbsentUnit, UnitPlace
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import PageBlock
from terrain_editor.sheets.tape.spots import Spot

_FAULT = "#b0122b"
_REMARK = "#444444"
_INDENT = 1.9  # In letters, for the unit's number.


@dataclass(frozen=True)
class ListStyle:
    """How large the list's type is, and how fully it gives a reading."""

    size: float
    spells_out_edges: bool
    """Whether a reading is `12 from West` rather than `12 W`."""

    @property
    def plain(self) -> Lettering:
        return Lettering(self.size)

    @property
    def bold(self) -> Lettering:
        return Lettering(self.size, bold=True)

    @property
    def indent(self) -> float:
        return _INDENT * self.size

    @property
    def narrowest(self) -> float:
        """The width of the narrowest column in which a point's readings mostly keep to one line."""
        return self.size * (16 if self.spells_out_edges else 10.5)


def typeset_units(
    layout: Layout,
    places: Sequence[UnitPlace],
    absent: Sequence[AbsentUnit],
    style: ListStyle,
    width: float,
) -> list[PageBlock]:
    """Returns a heading for each player, and then a block for each of that player's units."""
    blocks = []
    for player in PLAYERS:
        entries = [
            *(
                _typeset_place(one, layout.units, style, width)
                for one in places
                if one.player == player
            ),
            *(
                _typeset_entry(one, [one.whereabouts], style, width)
                for one in absent
                if one.player == player
            ),
        ]
        if entries:
            heading = _typeset_heading(layout, player, style, width)
            blocks += [heading, *(replace(entry, header=heading) for entry in entries)]
    nothing = "No unit moves in this step." if layout.models else "No unit is on the table."
    return blocks or [flow.stack(flow.paragraph(nothing, width, style.plain))]


def _typeset_heading(layout: Layout, player: Player, style: ListStyle, width: float) -> PageBlock:
    """Returns the names of a player and of the army, over a rule in that player's colour."""
    names = layout.player_name(player), layout.army_of(player).name
    lettering = Lettering(style.size + 1, bold=True)
    words = lettering.shorten_to_width(
        wording.join_facts(*map(isolate_right_to_left, names)), width
    )
    rule = lettering.height + 3

    def paint(painter: QPainter) -> None:
        lettering.draw(painter, 0, 2.5, words)
        painter.setPen(pen(PLAYER_COLOURS[player], 1.2))
        painter.drawLine(QLineF(0.6, rule, width - 0.6, rule))

    return PageBlock(rule + 2, paint, keeps_with_next=True)


def _typeset_place(place: UnitPlace, units: Units, style: ListStyle, width: float) -> PageBlock:
    """Returns the entry of a unit on the table: its readings, what it did, and its faults."""
    room = width - style.indent
    readings = list(_word_readings(place, units, style, room))
    notes = [
        line
        for sentences, colour in ((place.remarks, _REMARK), (place.faults, _FAULT))
        if sentences
        for line in flow.paragraph(" ".join(sentences), room, Lettering(style.size, colour=colour))
    ]
    return _typeset_entry(place, readings, style, width, notes)


def _word_readings(place: UnitPlace, units: Units, style: ListStyle, room: float) -> Iterator[str]:
    """Yields a line for each measured point. The two ends of a unit share one if it has the room."""

    def locate(spot: Spot) -> str:
        if style.spells_out_edges:
            return wording.spot_text(spot, units)
        readings = (f"{one.number(units)} {one.edge.initial}" for one in spot.readings)
        return wording.keep_on_one_line(", ".join(readings))

    if not place.is_ranked:
        first, *others = map(locate, place.spots)
        lines = [first, *(f"to {other}" for other in others)]
        joined = " ".join(lines)
        yield from [joined] if style.plain.width(joined) <= room else lines
    for spot in (*(place.spots if place.is_ranked else ()), *place.leader_spots):
        yield f"{capitalise(spot.what)}: {locate(spot)}"


def _typeset_entry(
    unit: UnitPlace | AbsentUnit,
    lines: Sequence[str],
    style: ListStyle,
    width: float,
    notes: Sequence[PageBlock] = (),
) -> PageBlock:
    """Returns a unit's number and name over these lines and notes. A lone line goes beside a short name."""
    room = width - style.indent
    name_width = style.bold.width(unit.name) + style.size * 0.7
    is_one_line = len(lines) == 1 and name_width + style.plain.width(lines[0]) <= room
    name = flow.stack(flow.paragraph(unit.name, room, style.bold))
    details = flow.stack([one for line in lines for one in flow.paragraph(line, room, style.plain)])
    if is_one_line:
        details = flow.shifted(details, name_width, -name.height)

    def paint_number(painter: QPainter) -> None:
        badge = Lettering(0.85 * style.size, bold=True, colour="#ffffff")
        centre = QPointF(0.8 * style.size, style.bold.height / 2)
        badge.draw_tag(painter, centre, str(unit.number), QColor(PLAYER_COLOURS[unit.player]))

    return flow.with_icon(paint_number, style.indent, flow.stack([name, details, *notes]))
