"""Answers the window's questions about a board, in a worker that keeps its surveys."""

from dataclasses import dataclass
from functools import lru_cache

from terrain_editor.analysis.measures import Measures, measure
from terrain_editor.analysis.overlays import OVERLAYS, Overlay, Question
from terrain_editor.analysis.survey import Grid, Survey
from terrain_editor.model.layout import Layout
from terrain_editor.planning.search import Progress

_survey = lru_cache(maxsize=2)(Survey)


@dataclass(frozen=True)
class Answer:
    overlay: Overlay | None
    measures: Measures | None


def consult(
    layout: Layout, question: Question, with_measures: bool, hurry: bool, _: Progress
) -> Answer:
    """In a `hurry`, as during a drag, the grid is twice as coarse."""
    fine = Grid.fitting(layout.table)
    survey = _survey(Grid(layout.table, fine.step * 2) if hurry else fine, question.height)
    overlay = OVERLAYS[question.name][1](layout, survey, question) if question.name else None
    return Answer(overlay, measure(layout, survey) if with_measures else None)
