"""Measuring boards."""

from terrain_editor.analysis.measures import Measures, measure
from terrain_editor.analysis.sight import MODEL_HEIGHT
from terrain_editor.analysis.survey import Grid, Survey
from terrain_editor.model import limits
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.layout import Layout


def analyse(layout: Layout, *, step: float = 1, height: float = MODEL_HEIGHT) -> Measures:
    """The board's measures for a model so high, on a grid of `step` or, if it must be, coarser."""
    if not 0 < height <= limits.LARGEST_TABLE:
        raise TerrainError(
            f"The model's height must be above 0 and at most {limits.LARGEST_TABLE:g} in."
        )
    return measure(layout, Survey(Grid.fitting(layout.table, step), height))
