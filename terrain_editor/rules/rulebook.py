"""All that judges a board: the ground rules, its game's own, and whatever its rule sets add."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce

import shapely

from terrain_editor.library.scenery import scenery_on
from terrain_editor.model import Layout, Piece
from terrain_editor.placement.room import Room
from terrain_editor.rules.checks.constraints import Constraint, ObjectivesClear
from terrain_editor.rules.checks.findings import Finding, Rule, with_agreements
from terrain_editor.rules.checks.ground import GROUND_RULES, takes_room
from terrain_editor.rules.checks.guidelines import unmet_guidelines
from terrain_editor.rules.checks.spacing import least_gap, objective_spacing, spacing


@dataclass(frozen=True)
class Rulebook:
    rules: tuple[Rule, ...] = ()
    constraints: tuple[Callable[[Layout], Iterable[Constraint]], ...] = ()
    has_own_gap: bool = False
    """Whether its constraints keep pieces apart, in place of the game's least gap."""

    def __add__(self, other: "Rulebook") -> "Rulebook":
        return Rulebook(
            self.rules + other.rules,
            self.constraints + other.constraints,
            self.has_own_gap or other.has_own_gap,
        )

    def check(self, layout: Layout) -> list[Finding]:
        rules = (*GROUND_RULES, *self.rules, unmet_guidelines)
        found = [finding for rule in rules for finding in rule(layout)]
        found += [finding for each in self._declared(layout) for finding in each.findings()]
        return with_agreements(layout, found)

    def room_for(self, layout: Layout, piece: Piece) -> Room:
        """Where `piece` may lie among the rest. By any rules, it buries no objective or road."""
        board = layout.with_pieces([piece])
        limits = [each.limits(piece) for each in (*self._declared(board), ObjectivesClear(board))]
        is_in_the_way = takes_room(piece) and not piece.parts[0].bends
        roads = [each.footprint for each in scenery_on(layout, "road") if is_in_the_way]
        areas = [each.within for each in limits if each.within is not None]
        gaps: dict[str, float] = {}
        for each in limits:
            gaps |= {key: max(gap, gaps.get(key, 0)) for key, gap in each.gaps.items()}
        others = (
            each
            for each in board.pieces
            if each is not piece and (takes_room(piece) or each.id in gaps)
        )
        return Room(
            layout.but(pieces=tuple(others)),
            reduce(shapely.intersection, areas) if areas else None,
            [*(each.barred for each in limits), *roads],
            gaps,
        )

    def _declared(self, layout: Layout) -> list[Constraint]:
        gap = () if self.has_own_gap else (least_gap,)
        declared = (*gap, spacing, objective_spacing, *self.constraints)
        return [constraint for declare in declared for constraint in declare(layout)]
