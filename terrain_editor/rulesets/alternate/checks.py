"""Adds the few constraints that taking turns needs beyond the game's own spacing."""

from collections.abc import Iterator

from terrain_editor.library.games import game_of
from terrain_editor.model import Layout
from terrain_editor.model.pieces.terrain import COURSES, LANDSCAPE
from terrain_editor.rules.checks.constraints import Apart, Constraint, ObjectivesClear
from terrain_editor.rules.checks.spacing import shapes_overlap
from terrain_editor.rules.rulebook import Rulebook
from terrain_editor.rulesets.alternate.settings import scattering_for


def _list_constraints(layout: Layout) -> Iterator[Constraint]:
    """Yields the wider gap of any way of scattering, and keeps objectives off impassable ground."""
    way = scattering_for(layout)
    if way and way.between > game_of(layout).spacing.between:
        pieces = layout.of_kind(*LANDSCAPE - COURSES)
        yield Apart(
            "scatter-gap", pieces, way.between, layout.table, layout.units, excused=shapes_overlap
        )
    yield ObjectivesClear(layout)


RULEBOOK = Rulebook(constraints=(_list_constraints,))
