"""Measures a board in full for a player, with figures that are too slow for a search."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from statistics import fmean
from typing import NamedTuple

from terrain_editor.analysis.measures.fairness import Measures, measure
from terrain_editor.analysis.measures.objectives import ObjectiveMeasures, measure_objectives
from terrain_editor.analysis.sight.blocking import MODEL_HEIGHT
from terrain_editor.analysis.sight.scene import Scene, SightOptions, has_floors
from terrain_editor.analysis.sight.survey import Survey
from terrain_editor.library.games import game_of
from terrain_editor.library.resources import read_resource
from terrain_editor.model import Layout, Table

PUBLISHED_TABLE = Table(60, 44)
_DECIMAL_PLACES = 2  # The published layouts' figures are stored to so many.


class ComparableFigures(NamedTuple):
    """The measures by which a board is compared with published ones. The two sides' are averaged."""

    coverage: float | None
    visible: float | None
    hidden: float | None
    view: float | None

    @staticmethod
    def of(measures: Measures) -> "ComparableFigures":
        """Returns the figures for these measures, rounded as the stored ones are."""

        def rounded_mean(*values: float | None) -> float | None:
            known = [value for value in values if value is not None]
            return round(fmean(known), _DECIMAL_PLACES) if known else None

        hidden = rounded_mean(*(side.hidden for side in measures.sides))
        view = rounded_mean(*(side.view for side in measures.sides))
        return ComparableFigures(
            rounded_mean(measures.coverage), rounded_mean(measures.visible), hidden, view
        )


@dataclass(frozen=True)
class Rank:
    """Where one of a board's measures stands among those of the published layouts."""

    above: int
    """How many of the layouts it is higher than."""
    below: int
    """How many of them it is lower than."""
    of: int
    """How many there are."""


@dataclass(frozen=True)
class Appraisal(Measures):
    """A board's measures, with those of its objectives and its ranks among published layouts."""

    objectives: tuple[ObjectiveMeasures, ...]
    published: dict[str, Rank]
    """The board's rank, by measure. It is empty unless the board can be compared with them."""


def appraise(layout: Layout, survey: Survey) -> Appraisal:
    """Measures the board and each of its objectives, and ranks it among the published layouts."""
    measures = measure(layout, survey)
    ranks = _ranks(measures) if _is_measured_like_published(layout, survey.models) else {}
    return Appraisal(
        **vars(measures), objectives=measure_objectives(layout, survey), published=ranks
    )


def usual_ranges(layout: Layout, step: float) -> dict[str, tuple[float, float]]:
    """Returns the least and the most of each measure among the published layouts, at a grid `step`.

    It is empty if the board's game is not compared with them.
    """
    if not game_of(layout).fair.like_published:
        return {}
    columns = _published_figures(step) or _published_figures(1)
    return {name: (min(values), max(values)) for name, values in columns.items()}


def _is_measured_like_published(layout: Layout, options: SightOptions) -> bool:
    """Returns whether the board's game and sight options are those of the published figures."""
    if not game_of(layout).fair.like_published or (options.upstairs and has_floors(layout)):
        return False
    scene = Scene(layout, options)
    return (scene.rule, scene.eye, scene.target) == ("areas", MODEL_HEIGHT, MODEL_HEIGHT)


def _ranks(measures: Measures) -> dict[str, Rank]:
    """Returns the rank of each of the board's measures among the published layouts, by name."""
    ours = ComparableFigures.of(measures)._asdict()
    return {
        name: _rank(ours[name], values)
        for name, values in _published_figures(measures.step).items()
        if ours[name] is not None
    }


def _rank(value: float, others: Iterable[float]) -> Rank:
    """Counts how many of the others the value is above, and how many it is below."""
    gaps = [value - other for other in others]
    return Rank(sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps), len(gaps))


@cache
def _published_figures(step: float) -> dict[str, tuple[float, ...]]:
    """Returns each measure's values over the published layouts, if they were taken at `step`."""
    steps = read_resource("published.toml", dict[str, dict[str, tuple[float, ...]]])
    rows = steps.get(f"step-{step:g}", {}).values()
    return dict(zip(ComparableFigures._fields, zip(*rows, strict=True), strict=False))
