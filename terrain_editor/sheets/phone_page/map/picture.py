"""Puts a map together from its shapes, its labels and the tapes of each row."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from terrain_editor.model.base.geometry import centre_of
from terrain_editor.sheets.content.sheet import MapContent
from terrain_editor.sheets.phone_page.map.frame import MapFrame
from terrain_editor.sheets.phone_page.map.labels import MapLabels
from terrain_editor.sheets.phone_page.map.shapes import draw_table, trace_arrow
from terrain_editor.sheets.phone_page.map.tapes import draw_points, draw_tapes
from terrain_editor.sheets.phone_page.markup import tag
from terrain_editor.sheets.phone_page.rows import Row


def draw_map(shown: MapContent, rows: Sequence[Row], moves: Sequence[Row] = ()) -> Element:
    """Returns a map on which the `rows` are numbered, with a hidden group for each row and move.

    The class of each group is `t` and its place among the rows and then the moves.
    """
    layout, frame = shown.layout, MapFrame(shown.layout.table)
    labels = MapLabels(frame, shown, rows)
    models = (
        tag(f"path.model.side-{row.player}", d=frame.trace(row.shape), data_n=row.key)
        for row in rows
        if row.player
    )
    tapes = (
        tag(
            f"g.t{index}",
            _draw_origin(frame, row),
            draw_tapes(frame, layout.units, row, labels.boxes),
        )
        for index, row in enumerate((*rows, *moves))
    )
    return tag(
        "svg.map",
        draw_table(frame, layout, shown.placements),
        models,
        draw_points(frame, [row for row in rows if not row.player]),
        labels.draw(),
        tag("g.tapes", tapes),
        viewBox=frame.view_box,
        role="img",
        aria_label="The table, with north at the top",
    )


def _draw_origin(frame: MapFrame, row: Row) -> Iterator[Element]:
    """Yields the outline that a thing had in the round before, and an arrow to where it goes."""
    if row.origin is not None:
        yield tag("path.ghost", d=frame.trace(row.origin))
        if row.spots:
            yield tag("path.trail", d=trace_arrow(frame, [centre_of(row.origin), row.middle]))
