"""What a search is after, as a cost that is 0 when it has it."""

from dataclasses import dataclass

from terrain_editor.analysis.measures import COMPARED, FAIR_IMBALANCE, FAIR_REACH, Measures
from terrain_editor.analysis.sight import blockers_of
from terrain_editor.model.layout import Layout
from terrain_editor.rules import registry
from terrain_editor.rules.tournament.checks import base_shortfall
from terrain_editor.rules.tournament.settings import DENSITY

_USUAL_COVERAGE = 23.5  # Of the 16 areas on 60×44 in, for which the sight targets are set.
_USUAL_AREA = 60 * 44
_CUT_OFF = 30.0
_SIGHT_WEIGHT = 0.5  # Fairness comes first.


@dataclass(frozen=True)
class Goal:
    visible: tuple[float, float] = (0, 100)
    hidden: float = 0

    @staticmethod
    def of(layout: Layout) -> "Goal":
        """A fair board; and for a designed one, as open or dense as its terrain allows."""
        if not layout.rules or not registry.rule_set(layout.rules).is_designed:
            return Goal()
        lean = (DENSITY.of(layout) - 50) / 50  # From -1 for open to 1 for dense.
        plenty = _plenty(layout)
        if lean < 0:
            most = (22 - lean * 12) / plenty**1.5
            return Goal(visible=(most - 6, most), hidden=(45 + lean * 35) * plenty**3)
        most = (22 - lean * 6) / plenty**1.5
        return Goal(visible=(0, most), hidden=(45 + lean * 20) * plenty**3)

    def cost(self, layout: Layout, measures: Measures, margin: float = 0) -> float:
        """A `margin` from 0 to 1 asks for more than the goal, as a coarse grid must."""
        cost = sum(excess(measures.difference(name), FAIR_IMBALANCE, margin) for name in COMPARED)
        cost += walking_cost(measures.difference("reach"), margin)
        cost += _SIGHT_WEIGHT * self._sight_cost(measures, margin)
        if shortfall := base_shortfall(layout):
            cost += 8 + 2 * shortfall
        return cost

    def _sight_cost(self, measures: Measures, margin: float) -> float:
        least, most = self.visible
        visible = measures.visible or 0
        off_target = max(0, visible - most + margin) + max(0, least - visible)
        wanted = self.hidden * (1 + margin / 5)
        exposed = sum(max(0, wanted - (side.hidden or 0)) for side in measures.sides)
        return 3 * off_target + exposed / 2


def _plenty(layout: Layout) -> float:
    """How much there is to block sight, up to 1 for as much as on the usual board."""
    area = sum(piece.footprint.area for piece in layout.terrain if blockers_of(piece))
    blocking = 100 * area / layout.table.area
    # Less lies between two points of a small table.
    size: float = min(1, layout.table.area / _USUAL_AREA) ** 0.4
    return min(1, max(blocking, 1) / _USUAL_COVERAGE) * size


def excess(difference: float | None, limit: float, margin: float) -> float:
    return max(0, (difference or 0) - limit * (1 - margin))


def walking_cost(difference: float | None, margin: float) -> float:
    return _CUT_OFF if difference is None else excess(difference, FAIR_REACH, margin / 4)
