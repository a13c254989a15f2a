"""Checks what a layout from a file must satisfy beyond its types, before it is used."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
import shapely

from terrain_editor.files.stored.game_file import validate_game
from terrain_editor.library.games import game_of
from terrain_editor.library.themes import theme_of, validate_theme
from terrain_editor.model import Army, Game, Item, Layout, Model, Note, Points, TerrainError, Theme
from terrain_editor.model.base import limits
from terrain_editor.model.base.errors import quote_input
from terrain_editor.rulesets import playing, registry

_LEAST_AREA = 1e-4


def check_outline(outline: Points, holes: tuple[Points, ...], owner: str) -> None:
    """Raises unless an outline and its holes make a proper polygon. `owner` is for the message."""
    if any(len(set(ring)) < 3 for ring in (outline, *holes)):
        raise TerrainError(f"The outline of {owner} has fewer than three corners.")
    polygon = shapely.Polygon(outline, holes)
    if polygon.convex_hull.area < _LEAST_AREA:
        raise TerrainError(f"The outline of {owner} has no area.")
    if not polygon.is_valid:
        raise TerrainError(f"The outline of {owner} crosses itself.")
    if polygon.area < _LEAST_AREA:
        raise TerrainError(f"The outline of {owner} has no area.")


def check_point_count(count: int) -> None:
    """Raises if that is more points than a board may have."""
    if count > limits.LAYOUT_POINTS:
        raise TerrainError(f"It has more than {limits.LAYOUT_POINTS:,} points.")


def check_items(items: Sequence[Item]) -> None:
    """Raises if an item has an outline that is not a proper polygon."""
    for item in items:
        if item.outline:
            check_outline(item.outline, (), quote_input(item.name))


def validate_layout(layout: Layout) -> Layout:
    """Returns a layout from a file with its settings in their types, or raises if it is unsound.

    Settings that the model has fields for are moved into those fields.
    """
    _check_shapes(layout)
    _check_plans(layout)
    check_items(layout.stock or ())
    for piece_id, count in Counter(piece.id for piece in layout.pieces).most_common(1):
        if count > 1:
            raise TerrainError(f"{count} pieces have the id {quote_input(piece_id)}.")
    ids = {piece.id for piece in layout.pieces}
    for piece in layout.pieces:
        links = {piece.twin or piece.id, *(piece.device.links if piece.device else ())}
        if dangling := links - ids:
            raise TerrainError(
                f"Piece {quote_input(piece.id)} is linked to {quote_input(min(dangling))}, which is not there."
            )
    if isinstance(layout.theme, Theme):
        validate_theme(layout.theme)
    theme_of(layout)
    if isinstance(layout.game, Game):
        validate_game(layout.game)
    game_of(layout)
    typed = layout.but(settings={}, rules=layout.rules and registry.rule_set(layout.rules).name)
    typed = registry.with_settings(typed, layout.settings)
    playing.check_game(typed)
    return typed


def check_army(army: Army) -> None:
    """Raises if an army has more models than it may, or a unit joins or rides in what it cannot."""
    if army.model_count > limits.ARMY_MODELS:
        raise TerrainError(f"An army can have {limits.ARMY_MODELS} models at most.")
    ids = {unit.id for unit in army.units}
    hosts = {unit.id for unit in army.units if not unit.leads}
    for unit in army.units:
        for other, choices in ((unit.leads, hosts), (unit.rides_in, ids)):
            if other and (other == unit.id or other not in choices):
                raise TerrainError(
                    f"Unit {quote_input(unit.id)} cannot be with {quote_input(other)}."
                )


def _check_plans(layout: Layout) -> None:
    """Raises unless a board's armies, plans, models and notes agree with one another."""
    plan_index, step_index = layout.showing
    if plan_index >= max(1, len(layout.plans)) or step_index >= len(layout.plan.steps):
        raise TerrainError("It shows a step of a plan that it does not have.")
    for army in layout.armies:
        check_army(army)
    if len({army.player for army in layout.armies}) < len(layout.armies):
        raise TerrainError("One player has two armies.")
    if len(layout.roster) < sum(len(army.units) for army in layout.armies):
        raise TerrainError("Two units have the same id.")
    for step in [step for plan in layout.plans for step in plan.steps] or [layout.step]:
        named = {*step.advanced, *step.shot, *(waiting.unit for waiting in step.waiting)}
        named |= {waiting.rides_in for waiting in step.waiting if waiting.rides_in}
        if unknown := named - layout.roster.keys():
            raise TerrainError(
                f"A plan names unit {quote_input(min(unknown))}, which is not there."
            )
        taken = {piece.id for piece in layout.pieces}
        for thing in chain[Model | Note](step.models, step.notes, layout.notes):
            if thing.id in taken:
                raise TerrainError(f"Two things on the table have the id {quote_input(thing.id)}.")
            taken.add(thing.id)
            _check_model_or_note(layout, thing)


def _check_model_or_note(layout: Layout, thing: Model | Note) -> None:
    """Raises if a note's line does not suit it, or a model lacks its unit or a proper outline."""
    if isinstance(thing, Note):
        if len(set(thing.path)) < 2 if thing.form != "text" else thing.path:
            raise TerrainError(f"The line of {quote_input(thing.id)} does not suit its form.")
        return
    listed = layout.roster.get(thing.unit)
    if not listed or listed.player != thing.player:
        raise TerrainError(f"Model {quote_input(thing.id)} is in no unit of its player's.")
    if thing.outline:
        check_outline(thing.outline, (), f"model {quote_input(thing.id)}")


def _check_shapes(layout: Layout) -> None:
    """Raises if a board's outlines have too many corners in all, or a piece's or zone's outline is
    unsound.
    """
    fallen = tuple(casualty.piece for casualty in layout.progress.casualties)
    parts = [(piece, part) for piece in (*layout.pieces, *fallen) for part in piece.parts]
    check_point_count(layout.point_count)
    check_point_count(Layout(pieces=fallen).point_count)
    for piece, part in parts:
        owner = f"piece {quote_input(piece.id)}"
        check_outline(part.outline, part.holes, owner)
        for line in filter(None, (part.path, part.bends)):
            if not np.ptp(line, axis=0).any():
                raise TerrainError(f"The centre line of {owner} has no length.")
    for zone in layout.zones:
        check_outline(zone.outline, zone.holes, f"player {zone.player}'s zone")
