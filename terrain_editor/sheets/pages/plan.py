"""A plan on one page: a map of each step, and the readings of each unit that has moved."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from terrain_editor.analysis.overlays import Overlay
from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.drawing.paths import pen, polylines, saved_painter_state
from terrain_editor.editing.plans import layouts_for_steps
from terrain_editor.model import Layout, TerrainError
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.model.base.value import PLAYER_COLOURS
from terrain_editor.sheets import wording
from terrain_editor.sheets.content.plans import UnitPlace, locate_moved_units
from terrain_editor.sheets.content.sheet import MapContent, map_content
from terrain_editor.sheets.map.marks import paint_dot
from terrain_editor.sheets.map.table_map import TableMap
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import HEADING, SMALL, STRONG, PageBlock
from terrain_editor.sheets.paper.map_page import COLUMN, PageScales, lay_out_map_page
from terrain_editor.sheets.paper.printing import Paper, Section
from terrain_editor.sheets.paper.text_runs import TextRun

_BADGE = Lettering(6.5, bold=True, colour="#ffffff")
_HOW = (
    "Readings are from the table's edges to the centre of each base with a black rim, or to a red"
    " dot. A later step lists only what has moved."
)
_SMALLEST_MAP = 0.6
_SHRINKING = 0.93
_LEGEND = 4 * SMALL.height  # The room that is kept under a map for its overlay's legend.


def plan_pages(layout: Layout, paper: Paper, overlay: Overlay | None = None) -> list[Section]:
    """Returns a page for each of the board's plans. A board with no plan is refused."""
    if not layout.plans:
        raise TerrainError("This board has no plan. Put an army on it in the editor first.")
    return [plan_page(layout, index, paper, overlay) for index in range(len(layout.plans))]


def plan_page(layout: Layout, plan: int, paper: Paper, overlay: Overlay | None = None) -> Section:
    """Returns the page of the plan at index `plan`, shrunk until all of it fits.

    `overlay` goes on the map of the step that is showing.
    """
    steps = layouts_for_steps(layout, plan)
    maps = [
        (map_content(step), overlay if step.showing == layout.showing else None) for step in steps
    ]
    text = [TextRun([*flow.paragraph(_HOW, COLUMN, SMALL), *_list_readings(steps)])]
    for times in count():
        share = _SHRINKING**times
        fit = PageScales(max(share, _SMALLEST_MAP), share)
        page, left_over = lay_out_map_page(
            paper.with_orientation(landscape=True), partial(_grid_of_maps, maps), text, fit
        )
        if not left_over:
            break
    title = wording.join_facts(shorten(steps[0].plan.name), layout.title)
    return Section(title, wording.describe_board(layout), [page], layout.credit, landscape=True)


def _grid_of_maps(
    maps: list[tuple[MapContent, Overlay | None]], width: float, height: float
) -> tuple[float, PageBlock]:
    """Returns the width and the block of the grid in which the steps' maps are largest in this room."""

    def in_columns(across: int) -> list[TableMap]:
        """Returns the maps at the size that they have in a grid of `across` columns."""
        room = height / math.ceil(len(maps) / across) - HEADING.height
        return [
            TableMap(content, width / across, room - _LEGEND if overlay else room, overlay=overlay)
            for content, overlay in maps
        ]

    across = max(range(1, len(maps) + 1), key=lambda columns: in_columns(columns)[0].scale)
    used = max(chart.used_width for chart in in_columns(across))
    blocks = [_step_map(replace(chart, width=used)) for chart in in_columns(across)]
    return used * across, flow.stack(flow.side_by_side(blocks, across, used * across))


def _step_map(chart: TableMap) -> PageBlock:
    """Returns one step's map under its name, with the measured points of the moved units marked."""
    name, picture = isolate_right_to_left(shorten(chart.layout.step.name)), chart.block

    def paint(painter: QPainter) -> None:
        HEADING.draw(painter, 0, 0, HEADING.shorten_to_width(name, chart.width))
        with saved_painter_state(painter):
            painter.translate(0, HEADING.height)
            picture.paint(painter)
            for place in locate_moved_units(chart.layout):
                _mark_spots(painter, chart, place)

    return PageBlock(HEADING.height + picture.height, paint)


def _mark_spots(painter: QPainter, chart: TableMap, place: UnitPlace) -> None:
    """Marks a unit's measured points with dots. A base gets a rim, as a dot would hide its number."""
    models = {(model.x, model.y): model for model in place.models}
    for spot in place.spots:
        if model := models.get(spot.point):
            rim = [chart.on_page(at) for at in model.footprint.convex_hull.boundary.coords]
            painter.strokePath(polylines([[(at.x(), at.y()) for at in rim]]), pen("black", 1.3))
        else:
            paint_dot(painter, chart.on_page(spot.point), 1.4)


def _list_readings(steps: list[Layout]) -> Iterator[PageBlock]:
    """Yields each step's name, and the readings and faults of each unit that has moved in it."""
    for step in steps:
        yield flow.heading(isolate_right_to_left(shorten(step.step.name, 28)), COLUMN)
        for place in locate_moved_units(step):
            name = f"{place.name} ×{len(place.models)}" if len(place.models) > 1 else place.name
            readings = "; ".join(wording.spot_text(spot, step.units) for spot in place.spots)
            lines = flow.paragraph(name, COLUMN - 14, STRONG)
            lines += flow.paragraph(". ".join([readings, *place.faults]), COLUMN - 14, SMALL)
            yield flow.with_icon(partial(_paint_badge, place), 14, flow.stack(lines))


def _paint_badge(place: UnitPlace, painter: QPainter) -> None:
    """Paints a unit's number on its player's colour."""
    _BADGE.draw_tag(painter, QPointF(6, 5), str(place.number), QColor(PLAYER_COLOURS[place.player]))
