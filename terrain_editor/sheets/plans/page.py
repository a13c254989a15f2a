"""A plan on one page: a map of each step, and the readings of each unit that has moved."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from terrain_editor.analysis.armies.advice import advice
from terrain_editor.analysis.overlays import Overlay
from terrain_editor.drawing.lettering import Lettering
from terrain_editor.drawing.paths import pen, polylines, saved
from terrain_editor.editing.plans import each_step
from terrain_editor.model import Layout, TerrainError
from terrain_editor.model.base.english import isolated, shortened
from terrain_editor.model.base.value import PLAYER_COLOURS
from terrain_editor.sheets import wording
from terrain_editor.sheets.map.marks import first_mark
from terrain_editor.sheets.map.table_map import TableMap
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.card import COLUMN, Fit, card
from terrain_editor.sheets.paper.flow import HEADING, SMALL, STRONG, Block
from terrain_editor.sheets.paper.printing import Paper, Section
from terrain_editor.sheets.plans.readings import UnitPlace, unit_places

_BADGE = Lettering(6.5, bold=True, colour="#ffffff")
_HOW = (
    "Readings are from the table's edges to the centre of each base with a black rim, or to a red"
    " dot. A later step lists only what has moved."
)
_SMALLEST_MAP = 0.6
_SHRINKING = 0.93


def plan_pages(layout: Layout, paper: Paper, overlay: Overlay | None = None) -> list[Section]:
    if not layout.plans:
        raise TerrainError("This board has no plan. Put an army on it in the editor first.")
    return [plan_page(layout, index, paper, overlay) for index in range(len(layout.plans))]


def plan_page(layout: Layout, plan: int, paper: Paper, overlay: Overlay | None = None) -> Section:
    """`overlay` goes on the step that is showing."""
    steps = each_step(layout, plan)
    chart = partial(_maps, [(s, overlay if s.showing == layout.showing else None) for s in steps])
    text = [*flow.paragraph(_HOW, COLUMN, SMALL), *_readings(steps)]
    for share in (_SHRINKING**times for times in count()):
        fit = Fit(max(share, _SMALLEST_MAP), share)
        page, over = card(paper.facing(landscape=True), chart, text, fit)
        if not over:
            break
    title = " · ".join(filter(None, (shortened(steps[0].plan.name), layout.title)))
    return Section(title, wording.summary(layout), [page], layout.credit, landscape=True)


def _maps(
    steps: list[tuple[Layout, Overlay | None]], width: float, height: float
) -> tuple[float, Block]:
    def charts(across: int) -> list[TableMap]:
        tallest = height / math.ceil(len(steps) / across) - HEADING.height
        return [
            TableMap(
                step,
                (),
                width / across,
                tallest - 4 * SMALL.height * bool(overlay),
                overlay=overlay,
                with_plan=True,
            )
            for step, overlay in steps
        ]

    across = max(range(1, len(steps) + 1), key=lambda each: charts(each)[0].scale)
    used = max(each.used_width for each in charts(across))
    blocks = [_titled(replace(each, width=used)) for each in charts(across)]
    return used * across, flow.stacked(flow.columns(blocks, across, used * across))


def _titled(chart: TableMap) -> Block:
    name, picture = isolated(shortened(chart.layout.step.name)), chart.block

    def paint(painter: QPainter) -> None:
        HEADING.draw(painter, 0, 0, HEADING.cut(name, chart.width))
        with saved(painter):
            painter.translate(0, HEADING.height)
            picture.paint(painter)
            for place in _moved(chart.layout):
                _mark(painter, chart, place)

    return Block(HEADING.height + picture.height, paint)


def _mark(painter: QPainter, chart: TableMap, place: UnitPlace) -> None:
    """A dot in the middle of a base would hide its number."""
    for spot in place.spots:
        if model := next((m for m in place.models if (m.x, m.y) == spot.point), None):
            rim = [chart.on_page(at) for at in model.footprint.convex_hull.boundary.coords]
            painter.strokePath(polylines([[(at.x(), at.y()) for at in rim]]), pen("black", 1.3))
        else:
            first_mark(painter, chart.on_page(spot.point), 1.4)


def _moved(step: Layout) -> list[UnitPlace]:
    plan, index = step.showing
    before = set(step.plans[plan].steps[index - 1].models if index else ())
    return [each for each in unit_places(step) if not before.issuperset(each.models)]


def _readings(steps: list[Layout]) -> Iterator[Block]:
    for step in steps:
        yield flow.heading(isolated(shortened(step.step.name, 28)), COLUMN)
        faults = advice(step)
        for place in _moved(step):
            units, name = step.units, place.name
            name += f" ×{len(place.models)}" if place.models[1:] else ""
            facts = ["; ".join(wording.spot_text(spot, units) for spot in place.spots)]
            facts += [each.text for each in faults if each.models[0] in place.models]
            lines = flow.paragraph(name, COLUMN - 14, STRONG)
            lines += flow.paragraph(". ".join(facts), COLUMN - 14, SMALL)
            yield flow.beside(partial(_paint_badge, place), 14, flow.stacked(lines), 0)


def _paint_badge(place: UnitPlace, painter: QPainter) -> None:
    _BADGE.draw_tag(painter, QPointF(6, 5), str(place.number), QColor(PLAYER_COLOURS[place.player]))
