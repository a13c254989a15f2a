"""Answers the window's questions about a board, in a worker that keeps its surveys."""

from dataclasses import dataclass, field
from functools import lru_cache

from terrain_editor.analysis.armies import studies
from terrain_editor.analysis.armies.studies.selection import Report as StudyReport
from terrain_editor.analysis.board_overlays import make_overlay
from terrain_editor.analysis.measures.appraisal import Appraisal, appraise
from terrain_editor.analysis.overlays import Overlay, OverlayRequest
from terrain_editor.analysis.sight.survey import Grid, Survey
from terrain_editor.model import Layout
from terrain_editor.search.descent import Report

_survey = lru_cache(maxsize=2)(Survey)


@dataclass(frozen=True)
class LiveAnalysis:
    """What the window asked for: an overlay, the board's measures, or a study's report."""

    overlay: Overlay | None
    measures: Appraisal | None
    report: StudyReport = field(default_factory=dict)


def run_live_analysis(
    layout: Layout, question: OverlayRequest, with_measures: bool, hurry: bool, _: Report
) -> LiveAnalysis:
    """Works out what the window asks about a board. In a `hurry`, as during a drag, the grid is
    coarser.
    """
    if question.name in studies.STUDIES:
        found = studies.make_study(layout, question, hurry)
        return LiveAnalysis(found.overlay, None, found.report)
    fine = Grid.for_table(layout.table)
    survey = _survey(Grid(layout.table, fine.step * 2) if hurry else fine, question.models)
    overlay = make_overlay(layout, survey, question) if question.name else None
    return LiveAnalysis(overlay, appraise(layout, survey) if with_measures else None)
