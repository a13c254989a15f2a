"""Lays a change-over out on paper: how much there is to do, the map, and the steps in large type."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from terrain_editor.analysis.overlays import Overlay, Region
from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.drawing.paths import pen
from terrain_editor.model import Point
from terrain_editor.model.base.english import capitalise
from terrain_editor.model.pieces.enclosures import is_floor
from terrain_editor.sheets.content.chapters import UNIT_NAMES
from terrain_editor.sheets.content.moves.changeover import Changeover
from terrain_editor.sheets.content.moves.jobs import Action
from terrain_editor.sheets.content.moves.steps import ChangeStep
from terrain_editor.sheets.content.sheet import MapContent, map_content
from terrain_editor.sheets.map.table_map import TableMap
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import BODY, SMALL, STRONG, PageBlock, RowCell
from terrain_editor.sheets.paper.printing import Paper
from terrain_editor.sheets.wording import explain_corner

_SUMMARY = Lettering(14, bold=True)
_LEGEND = "A dashed outline is where a piece is now. Its arrow leads to where it goes."
_TINTED = "Tinted pieces are the ones to handle."
_TINT = "#e86aa6"  # Not gold, which marks an objective.
_ZOOMS = (1.35, 1.2, 1.1, 1.0)  # Of the steps, which are as large as leaves the map its share.
_MAP_SHARES = (0.45, 0.62)  # The least and the most of the page.
_MOST_ARROWS = 12  # Any more would hide the readings.
_ARROWHEAD = 1 / 55  # Of the table's width.
_TICK, _NUMBER = 13.0, 20.0
_COLUMNS = (0.25, 0.31, 0.44)  # Shares of the rest: the name, where it is, and where it goes.
_DESTINATIONS = {Action.MOVE: "To", Action.TURN: "Turn it", Action.PUT_ON: "At"}
_WORK = tuple(action for action in Action if action is not Action.STAY)


def typeset_changeover(
    changeover: Changeover, asides: Sequence[str], paper: Paper
) -> list[PageBlock]:
    """Returns the blocks of a change-over's page, which ends with the `asides`."""
    width = paper.text_width
    summary = [*flow.paragraph(changeover.summary, width, _SUMMARY), PageBlock(2)]
    least, most = (share * paper.text_height for share in _MAP_SHARES)
    for zoom in _ZOOMS:
        steps = flow.zoomed(partial(_typeset_steps, changeover, asides), width, zoom)
        room = paper.text_height - flow.stack([*summary, *steps]).height - 2 * SMALL.height - 4
        if room >= least:
            break
    else:  # The steps run over the page whatever is done, so they may as well be easy to read.
        steps, room = (
            flow.zoomed(partial(_typeset_steps, changeover, asides), width, _ZOOMS[0]),
            most,
        )
    overlay = _make_overlay(changeover)
    chart = TableMap(_choose_readings(changeover), width, min(room, most), overlay=overlay)
    return [*summary, chart.block, *steps]


def _choose_readings(changeover: Changeover) -> MapContent:
    """Returns the round's map with all its numbers, but with readings only for what is put down."""
    whole = changeover.sheet.map
    needed = {one.label for step in changeover.steps for one in step.placements}
    shown = [
        one if one.label in needed else replace(one, spots=(), second=None)
        for one in whole.placements
        if one.label in needed or not is_floor(one.piece)  # Its number goes by its reading.
    ]
    return map_content(whole.layout, shown)


def _make_overlay(changeover: Changeover) -> Overlay:
    """Returns the marks that show what is handled, where it is now, and which way it goes."""
    steps, drawn = changeover.list_steps(*_WORK), changeover.sheet.map.layout
    handled = {piece.id for step in steps if step.now for piece in step.now.pieces}
    regions = tuple(
        Region(piece.footprint.buffer(0.4), _TINT) for piece in drawn.pieces if piece.id in handled
    )
    leaving = [(step.was, step.now) for step in steps if step.was and step.action in _WORK[:2]]
    trips = [(was.centre, now.centre) for was, now in leaving if now and not now.is_course]
    head = _ARROWHEAD * drawn.table.width
    arrows = [line for trip in dict.fromkeys(trips) for line in _draw_arrow(*trip, head)]
    has_arrows = 0 < len(trips) <= _MOST_ARROWS
    tags = [(was.centre, was.centre, str(Action.TAKE_OFF)) for was, now in leaving if not now]
    legend = (_LEGEND if has_arrows else _LEGEND.partition(" Its")[0]) * bool(leaving)
    return Overlay(
        f"{_TINTED * bool(regions)} {legend}".strip(),
        lines=(*(arrows if has_arrows else ()), *tags),
        ghosts=tuple(was.footprint for was, _ in leaving),
        regions=regions,
    )


def _draw_arrow(start: Point, end: Point, head: float) -> Iterator[tuple[Point, Point, str]]:
    """Yields the lines of an arrow that stops short of `end`, where a reading has its dot."""
    if math.dist(start, end) < 2 * head:
        return
    back = math.atan2(start[1] - end[1], start[0] - end[0])

    def step_from(point: Point, angle: float, length: float) -> Point:
        return point[0] + length * math.cos(angle), point[1] + length * math.sin(angle)

    tip = step_from(end, back, 0.7 * head)
    yield start, tip, ""
    for side in (-0.45, 0.45):
        yield step_from(tip, back + side, head), tip, ""


def _typeset_steps(changeover: Changeover, asides: Sequence[str], width: float) -> list[PageBlock]:
    """Returns a table for each action that is needed, and then the remarks."""
    widths = [_NUMBER, *(share * (width - _TICK - _NUMBER) for share in _COLUMNS)]
    blocks = []
    for action in _WORK:
        if steps := changeover.list_steps(action):
            header = _typeset_header(action, steps, widths, width)
            blocks += [header, *(_typeset_step(step, widths, header) for step in steps)]
    remarks = (*changeover.remarks, _explain_readings(changeover), *asides)
    lines = (line for text in remarks if text for line in flow.paragraph(text, width))
    return [*blocks, PageBlock(5), *lines]


def _explain_readings(changeover: Changeover) -> str:
    """Returns how to use the steps' readings, if they have any."""
    measured = [one for step in changeover.steps for one in step.placements]
    if not measured:
        return ""
    layout = changeover.after.layout
    unit, corner = UNIT_NAMES[layout.unit], explain_corner(layout)
    edges = "from those edges" if corner else "from the table's edges"
    how = (
        f"{corner} Measure in {unit} {edges} to the red dot, and turn each piece as drawn.".lstrip()
    )
    swing = " To swing a piece, hold its dot still until its triangle reads right."
    return how + swing * any(one.second for one in measured)


def _typeset_header(
    action: Action, steps: Sequence[ChangeStep], widths: Sequence[float], width: float
) -> PageBlock:
    """Returns the heading of one action, with the titles of the columns that it uses."""
    heading = flow.heading(action, width)
    titles = (
        "Now at" * any(step.start for step in steps),
        _DESTINATIONS.get(action, "") * any(step.now for step in steps),
    )

    def paint(painter: QPainter) -> None:
        heading.paint(painter)
        for column, title in enumerate(titles, 2):
            SMALL.draw(painter, _TICK + sum(widths[:column]) + 2, 7, title)

    return replace(heading, paint=paint)


def _typeset_step(step: ChangeStep, widths: Sequence[float], header: PageBlock) -> PageBlock:
    """Returns one step as a row with a box to tick, and any note under it."""
    name = f"{step.only_on}: {step.name}" if step.tables else step.name
    indent, rest = RowCell("", widths[0]), sum(widths[1:])
    if step.was or step.now:
        texts = (step.number, name, step.start, step.end)
        cells = list(map(RowCell, texts, widths, (STRONG, STRONG, BODY, STRONG)))
    else:  # It is about several markers, and has no readings.
        cells = [indent, RowCell(f"{capitalise(name)} {step.end}", rest, STRONG)]
    rows = [PageBlock(1.5), flow.table_row(cells)]
    if step.note:
        rows.append(flow.table_row([indent, RowCell(step.note, rest)]))
    words = flow.stack(rows)

    def paint_box_and_rule(painter: QPainter) -> None:
        painter.setPen(pen("black", 0.6))
        painter.setBrush(QColor("white"))
        painter.drawRect(QRectF(1, 3.5, 7, 7))
        painter.fillRect(QRectF(0, words.height + 0.7, _TICK + sum(widths), 0.3), QColor("#c8c8c8"))

    return replace(flow.with_icon(paint_box_and_rule, _TICK, words), header=header)
