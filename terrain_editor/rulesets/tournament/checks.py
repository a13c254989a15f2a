"""The rules of a designed board."""

from collections.abc import Iterator

from terrain_editor.analysis.movement.passage import BASES, gap_between_zones, width_of
from terrain_editor.library.games import game_of
from terrain_editor.model import Kind, Layout
from terrain_editor.model.base.geometry import TOLERANCE
from terrain_editor.model.pieces.terrain import LANDSCAPE
from terrain_editor.rules.checks.constraints import Apart, Constraint, ObjectivesClear
from terrain_editor.rules.checks.findings import Finding, Severity
from terrain_editor.rules.checks.spacing import list_gap_constraints, shapes_overlap
from terrain_editor.rules.rulebook import Rulebook
from terrain_editor.rulesets.tournament.settings import BASE, GAP


def _list_constraints(layout: Layout) -> Iterator[Constraint]:
    """Yields the least gap between pieces, and keeps objectives off impassable ground."""
    if not game_of(layout).plain_sets and GAP.key not in layout.settings:
        yield from list_gap_constraints(layout)
    elif (gap := GAP.of(layout)) > TOLERANCE:
        pieces = layout.of_kind(*LANDSCAPE - {Kind.ROAD})
        yield Apart("gap", pieces, gap, layout.table, layout.units, excused=shapes_overlap)
    yield ObjectivesClear(layout)


def _check_way_across(layout: Layout) -> Iterator[Finding]:
    """Yields advice if the base that must be let through cannot cross the table."""
    if gap_between_zones(layout, BASE.of(layout)):
        fact = f"A {BASES[BASE.of(layout)]} base cannot cross the table."
        gap = layout.units.text(width_of(BASE.of(layout)), 2)
        remedy = f"It needs a gap of {gap}. The base overlay shows where it sticks."
        yield Finding("base", fact, remedy, severity=Severity.ADVICE)


RULEBOOK = Rulebook((_check_way_across,), (_list_constraints,), has_own_gap=True)
