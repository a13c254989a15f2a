"""A board's measures as a row of numbers, so that the rows of many boards can be judged at once."""

from enum import IntEnum

import numpy as np

from terrain_editor.analysis.measures.fairness import Measures, mean_objective_walks, terrain_lead
from terrain_editor.analysis.measures.ground import cover_shares, room_shares
from terrain_editor.model import Layout
from terrain_editor.model.base.geometry import Array


class Metric(IntEnum):
    """The columns of a row. The first five are by how much the first side leads the second."""

    COVER = 0
    ROOM = 1
    HIDDEN = 2
    VIEW = 3
    REACH = 4
    CUT_OFF = 5
    """It is 1 or more if a side cannot walk to an objective."""
    VISIBLE = 6
    MEAN_VIEW = 7
    FIRST_HIDDEN = 8
    SECOND_HIDDEN = 9


LEADS = slice(Metric.CUT_OFF)
"""The columns that compare the sides."""
GROUND = [Metric.COVER, Metric.ROOM, Metric.REACH, Metric.CUT_OFF]
"""The columns that do not depend on sight."""


def list_figures(measures: Measures) -> Array:
    """Returns the measures as a row of figures. One that could not be taken counts as 0."""
    first, second = measures.sides
    leads = [measures.lead(name) for name in ("cover", "room", "hidden", "view", "reach")]
    mean_view = ((first.view or 0) + (second.view or 0)) / 2
    rest = leads[-1] is None, measures.visible, mean_view, first.hidden, second.hidden
    return np.array([figure or 0 for figure in (*leads, *rest)], float)


def list_ground_figures(layout: Layout) -> Array:
    """Returns a row of figures without those of sight, which take far longer to measure."""
    figures, walk = np.zeros(len(Metric)), terrain_lead(layout, mean_objective_walks)
    figures[Metric.COVER] = terrain_lead(layout, cover_shares) or 0
    figures[Metric.ROOM] = terrain_lead(layout, room_shares) or 0
    figures[Metric.REACH], figures[Metric.CUT_OFF] = walk or 0, walk is None
    return figures
