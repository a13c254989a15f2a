"""Puts a map together from its shapes, its labels and the tapes of each row."""

from collections.abc import Iterator, Sequence
from functools import partial
from xml.etree.ElementTree import Element

from terrain_editor.model.base.geometry import centre_of
from terrain_editor.sheets.content.sheet import MapContent
from terrain_editor.sheets.phone_page.map.frame import MapFrame, trace_line
from terrain_editor.sheets.phone_page.map.labels import MapLabels
from terrain_editor.sheets.phone_page.map.shapes import draw_table, trace_arrow
from terrain_editor.sheets.phone_page.map.tapes import draw_points, draw_tapes
from terrain_editor.sheets.phone_page.markup import tag
from terrain_editor.sheets.phone_page.rows import MoveDetails, Row


def draw_map(shown: MapContent, rows: Sequence[Row], moves: Sequence[Row] = ()) -> Element:
    """Returns a map on which the `rows` are numbered, with hidden groups for each row and move.

    Their class is `t` and then that one's place among the rows and the moves together.
    """
    layout, frame = shown.layout, MapFrame(shown.layout.table)
    labels = MapLabels(frame, shown, rows)
    models = (
        tag(f"path.model.side-{row.player}", d=frame.trace(row.shape), data_n=row.key)
        for row in rows
        if row.player
    )
    numbered = list(enumerate(moves, len(rows)))
    tapes = []
    for index, row in enumerate(rows):
        # A move to a place has that place's readings.
        users = [place for place, move in numbered if move.spots and move.key == row.key]
        classes = "".join(f".t{place}" for place in (index, *users))
        tapes.append(
            tag(f"g{classes}", draw_tapes(frame, layout, row, labels.list_boxes_beside(row)))
        )
    trails = (
        tag(f"g.trail.t{place}", _draw_origin(frame, row.move), data_tables=row.move.tables)
        for place, row in numbered
        if row.move and row.move.origin
    )
    return tag(
        "svg.map",
        draw_table(frame, layout, shown.placements),
        map(partial(_draw_trail, frame), rows),
        models,
        draw_points(frame, [row for row in rows if not row.player]),
        tag("g.tapes", trails) if moves else None,
        labels.draw(),
        tag("g.tapes", tapes),
        viewBox=frame.view_box,
        role="img",
        aria_label="The table, with north at the top",
    )


def _draw_trail(frame: MapFrame, row: Row) -> Element | None:
    """Returns the outline of where a unit stood a step before, and its route, if it has moved."""
    if not row.trail:
        return None
    return tag(
        f"g.unit-trail.side-{row.player}",
        tag("path", d=frame.trace(row.trail.origin)) if row.trail.origin else None,
        tag("path.route", d=trace_line(list(map(frame.to_pixels, row.trail.route)))),
    )


def _draw_origin(frame: MapFrame, move: MoveDetails) -> Iterator[Element]:
    """Yields the outline that a thing had in the round before, and an arrow to where it goes."""
    if move.origin:
        yield tag("path.ghost", d=frame.trace(move.origin))
        if move.goes_to:
            yield tag("path.way", d=trace_arrow(frame, [centre_of(move.origin), move.goes_to]))
