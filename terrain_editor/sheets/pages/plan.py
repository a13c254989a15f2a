"""A plan on paper: a page for each step, with a map of half the sheet and the units listed round it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter

from terrain_editor.analysis.overlays import Overlay
from terrain_editor.drawing.paths import pen, polylines
from terrain_editor.editing.plans import layouts_for_steps
from terrain_editor.model import Layout, TerrainError
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.sheets import wording
from terrain_editor.sheets.content.chapters import UNIT_NAMES
from terrain_editor.sheets.content.plans import (
    AbsentUnit,
    UnitPlace,
    list_absent_units,
    locate_units,
)
from terrain_editor.sheets.content.sheet import map_content
from terrain_editor.sheets.map.marks import paint_dot
from terrain_editor.sheets.map.table_map import SLIM_RIMS, TableMap
from terrain_editor.sheets.pages.unit_list import ListStyle, typeset_units
from terrain_editor.sheets.paper.flow import PageBlock
from terrain_editor.sheets.paper.map_page import COLUMN, overflow_pages
from terrain_editor.sheets.paper.printing import Paper, Section
from terrain_editor.sheets.paper.wrap_round import measure_text_room, wrap_round

_MAP_SHARE = 0.505  # Of the whole sheet, for the table alone. A ruler must find it over a half.
_STYLES = (
    ListStyle(10, spells_out_edges=True),
    ListStyle(9, spells_out_edges=True),
    ListStyle(9, spells_out_edges=False),
    ListStyle(8.5, spells_out_edges=False),
    ListStyle(8, spells_out_edges=False),
)
"""The ways to set the list, with the easiest to read first."""


class _SetList(NamedTuple):
    """The pages of a list of units, and the style that it was set in."""

    pages: list[PageBlock]
    style: ListStyle


def plan_pages(layout: Layout, paper: Paper, overlay: Overlay | None = None) -> list[Section]:
    """Returns the pages of all the board's plans. A board with no plan is refused."""
    if not layout.plans:
        raise TerrainError("This board has no plan. Put an army on it in the editor first.")
    plans = range(len(layout.plans))
    return [page for plan in plans for page in step_pages(layout, plan, paper, overlay)]


def step_pages(
    layout: Layout, plan: int, paper: Paper, overlay: Overlay | None = None
) -> list[Section]:
    """Returns a section for each step of the plan at index `plan`.

    `overlay` goes on the map of the step that is showing.
    """
    return [
        _lay_out_step(step, paper, overlay if step.showing == layout.showing else None)
        for step in layouts_for_steps(layout, plan)
    ]


def _lay_out_step(layout: Layout, paper: Paper, overlay: Overlay | None) -> Section:
    """Returns the page of the step that is showing, or a page for each army if one cannot hold both."""
    paper, chart = _choose_orientation(layout, paper, overlay)
    places = [place for place in locate_units(layout) if place.is_news]
    absent = list_absent_units(layout)
    lists = [_set_list(paper, chart, places, absent)]
    if len(lists[0].pages) > 1 and (places or absent):
        lists = list(_set_armies_apart(paper, chart, places, absent))
    pages = [page for one in lists for page in one.pages]
    has_initials = not all(one.style.spells_out_edges for one in lists)
    names = (layout.step.name, layout.plan.name)
    title = wording.join_facts(
        *(isolate_right_to_left(shorten(one)) for one in names), layout.title
    )
    explanation = _explain_readings(layout, places, has_initials)
    subtitle = wording.join_facts(explanation, wording.describe_game(layout))
    return Section(title, subtitle, pages, layout.credit, landscape=paper.width > paper.height)


def _set_list(
    paper: Paper, chart: TableMap, places: Sequence[UnitPlace], absent: Sequence[AbsentUnit]
) -> _SetList:
    """Returns the map's page with these units round it, and pages for any that it has no room for."""
    picture = _mark_map(chart, places)
    for style in _STYLES:
        typeset = partial(typeset_units, chart.layout, places, absent, style)
        page, count = wrap_round(paper, picture, chart.width, typeset, style.narrowest)
        if not (rest := typeset(COLUMN)[count:]):
            return _SetList([page], style)
    heading = [rest[0].header] if rest[0].header else []
    return _SetList([page, *overflow_pages(paper, [*heading, *rest])], style)


def _set_armies_apart(
    paper: Paper, chart: TableMap, places: Sequence[UnitPlace], absent: Sequence[AbsentUnit]
) -> Iterator[_SetList]:
    """Yields the pages of each player who has units to list, each with the map."""
    for player in PLAYERS:
        own_places = [unit for unit in places if unit.player == player]
        own_absent = [unit for unit in absent if unit.player == player]
        if own_places or own_absent:
            yield _set_list(paper, chart, own_places, own_absent)


def _choose_orientation(
    layout: Layout, paper: Paper, overlay: Overlay | None
) -> tuple[Paper, TableMap]:
    """Returns the paper, turned to give the larger map or else more room for text, and that map."""
    content = map_content(layout)
    turned = [paper.with_orientation(landscape) for landscape in (True, False)]
    charts = [
        _fit_map(TableMap(content, one.text_width, one.text_height, rims=SLIM_RIMS), one, overlay)
        for one in turned
    ]

    def rate(choice: tuple[Paper, TableMap]) -> tuple[float, float]:
        page, chart = choice
        size = QSizeF(chart.width, chart.block.height)
        return round(chart.scale, 6), measure_text_room(page, size, _STYLES[-1].narrowest)

    return max(zip(turned, charts, strict=True), key=rate)


def _fit_map(largest: TableMap, paper: Paper, overlay: Overlay | None) -> TableMap:
    """Returns the map at its share of the sheet, or as near as leaves room for an overlay's legend."""
    wanted = math.sqrt(_MAP_SHARE * paper.width * paper.height / largest.layout.table.area)
    chart = replace(largest.at_scale(min(wanted, largest.scale)), overlay=overlay)
    excess = max(0, chart.block.height - paper.text_height)
    return replace(chart, max_height=chart.max_height - excess)


def _explain_readings(layout: Layout, places: Sequence[UnitPlace], has_initials: bool) -> str:
    """Returns the words that say what the readings measure, and which units have them."""
    ends = dict.fromkeys(
        "the red dots" if place.is_ranked else "the centres of black-rimmed bases"
        for place in places
    )
    edge, _ = layout.measuring_edges((0, 0))
    example = f"6 {edge.initial} is 6 {layout.units.name} from the {edge.title()} edge"
    key = example if has_initials else f"lengths are in {UNIT_NAMES[layout.unit]}"
    how = f"Measure to {' or '.join(ends)}; {key}"
    which = "Units that did nothing are not listed" if layout.step_before else ""
    return wording.join_facts(how if places else "", which)


def _mark_map(chart: TableMap, places: Sequence[UnitPlace]) -> PageBlock:
    """Returns the map with the measured points of these units marked."""
    picture = chart.block

    def paint(painter: QPainter) -> None:
        picture.paint(painter)
        for place in places:
            _mark_spots(painter, chart, place)

    return PageBlock(picture.height, paint)


def _mark_spots(painter: QPainter, chart: TableMap, place: UnitPlace) -> None:
    """Marks a unit's measured points with dots. A base gets a rim, as a dot would hide its number."""
    models = {(model.x, model.y): model for model in place.models}
    for spot in (*place.spots, *place.leader_spots):
        if model := models.get(spot.point):
            rim = [chart.on_page(at) for at in model.footprint.convex_hull.boundary.coords]
            painter.strokePath(polylines([[(at.x(), at.y()) for at in rim]]), pen("black", 1.8))
        else:
            paint_dot(painter, chart.on_page(spot.point))
