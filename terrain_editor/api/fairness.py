"""Measuring boards."""

from typing import get_args

from terrain_editor.analysis.measures import appraisal
from terrain_editor.analysis.measures.fairness import Measures, cross_check, measure
from terrain_editor.analysis.sight.scene import SightOptions
from terrain_editor.analysis.sight.survey import Grid, Survey
from terrain_editor.model import Layout, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.errors import unknown_name_error
from terrain_editor.model.game import SightRule

SIGHT_RULES = get_args(SightRule)


def analyse(
    layout: Layout,
    *,
    step: float = 1,
    height: float | None = None,
    target_height: float | None = None,
    upper_floors: bool = False,
    sight: SightRule | None = None,
) -> Measures:
    """Returns the board's measures, taken on a grid of `step` inches or, if it must be, coarser.

    The models' height and the sight rule are the game's unless they are given.
    """
    survey = _make_survey(layout, step, SightOptions(height, target_height, upper_floors, sight))
    return cross_check(measure(layout, survey), layout, survey)


def appraise(
    layout: Layout,
    *,
    step: float = 1,
    height: float | None = None,
    target_height: float | None = None,
    upper_floors: bool = False,
    sight: SightRule | None = None,
) -> appraisal.Appraisal:
    """Returns what `analyse` does, with figures for each objective and a rank among published boards."""
    survey = _make_survey(layout, step, SightOptions(height, target_height, upper_floors, sight))
    return cross_check(appraisal.appraise(layout, survey), layout, survey)


def _make_survey(layout: Layout, step: float, models: SightOptions) -> Survey:
    """Returns a survey of sight on the board's grid. A bad height or sight rule is refused."""
    heights = [height for height in (models.height, models.target) if height is not None]
    if not all(0 < height <= limits.LARGEST_TABLE for height in heights):
        raise TerrainError(
            f"The model's height must be above 0 and at most {limits.LARGEST_TABLE:g} in."
        )
    if models.rule is not None and models.rule not in SIGHT_RULES:
        raise unknown_name_error("sight rule", models.rule, SIGHT_RULES)
    return Survey(Grid.for_table(layout.table, step), models)
