"""All that a player is told of a board: more than a search needs, or could afford at each step."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from statistics import fmean
from typing import NamedTuple

from terrain_editor.analysis.measures.fairness import Measures, measure
from terrain_editor.analysis.measures.objectives import ObjectiveMeasures, measure_objectives
from terrain_editor.analysis.sight.blocking import MODEL_HEIGHT
from terrain_editor.analysis.sight.scene import Models, Scene, has_floors
from terrain_editor.analysis.sight.survey import Survey
from terrain_editor.library.games import game_of
from terrain_editor.library.resources import read_resource
from terrain_editor.model import Layout, Table

PUBLISHED_TABLE = Table(60, 44)
_PLACES = 2  # Of the stored figures.


class Figures(NamedTuple):
    """A board's measures, with the mean of the two sides for those that are a side's."""

    coverage: float | None
    visible: float | None
    hidden: float | None
    view: float | None

    @staticmethod
    def of(measures: Measures) -> "Figures":
        def mean(*values: float | None) -> float | None:
            known = [each for each in values if each is not None]
            return round(fmean(known), _PLACES) if known else None

        hidden = mean(*(side.hidden for side in measures.sides))
        view = mean(*(side.view for side in measures.sides))
        return Figures(mean(measures.coverage), mean(measures.visible), hidden, view)


@dataclass(frozen=True)
class Rank:
    """Where one of a board's measures stands among those of the published layouts."""

    above: int
    """How many of them it is higher than."""
    below: int
    of: int


@dataclass(frozen=True)
class Appraisal(Measures):
    objectives: tuple[ObjectiveMeasures, ...]
    published: dict[str, Rank]
    """By measure. Empty unless the board was measured as they were."""


def appraise(layout: Layout, survey: Survey) -> Appraisal:
    measures = measure(layout, survey)
    ranks = _ranks(measures) if _is_measured_alike(layout, survey.models) else {}
    return Appraisal(
        **vars(measures), objectives=measure_objectives(layout, survey), published=ranks
    )


def usual_ranges(layout: Layout, step: float) -> dict[str, tuple[float, float]]:
    """The published layouts' least and most, if the board's game is compared with them."""
    if not game_of(layout).fair.like_published:
        return {}
    columns = _published(step) or _published(1)
    return {name: (min(values), max(values)) for name, values in columns.items()}


def _is_measured_alike(layout: Layout, models: Models) -> bool:
    if not game_of(layout).fair.like_published or (models.upstairs and has_floors(layout)):
        return False
    scene = Scene(layout, models)
    return (scene.rule, scene.eye, scene.target) == ("areas", MODEL_HEIGHT, MODEL_HEIGHT)


def _ranks(measures: Measures) -> dict[str, Rank]:
    ours = Figures.of(measures)._asdict()
    return {
        name: _rank(ours[name], values)
        for name, values in _published(measures.step).items()
        if ours[name] is not None
    }


def _rank(value: float, others: Iterable[float]) -> Rank:
    gaps = [value - each for each in others]
    return Rank(sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps), len(gaps))


@cache
def _published(step: float) -> dict[str, tuple[float, ...]]:
    """Each measure of every layout, if they were taken at this step."""
    steps = read_resource("published.toml", dict[str, dict[str, tuple[float, ...]]])
    rows = steps.get(f"step-{step:g}", {}).values()
    return dict(zip(Figures._fields, zip(*rows, strict=True), strict=False))
