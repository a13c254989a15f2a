"""Gives a board another mission, and moves the terrain that is then in the wrong place."""

from collections.abc import Collection, Sequence
from random import Random

import shapely

from terrain_editor.editing.symmetry import sync_twins
from terrain_editor.library.games import game_of
from terrain_editor.model import Ground, Kind, Layout, TerrainError
from terrain_editor.placement.objective_areas import with_objective_areas
from terrain_editor.rulesets import registry
from terrain_editor.rulesets.playing import switch_mission
from terrain_editor.rulesets.repair import find_open_finding_keys, fix_finding
from terrain_editor.search import moves

_UNBURYING_STEPS = 600


def with_mission_changed(layout: Layout, deployment: str) -> Layout | None:
    """Returns the board with another deployment map, and impassable pieces moved off its objectives.

    Returns `None` if the game's spacing cannot be kept that way.
    """
    own_markers, tolerated = layout.of_kind(Kind.OBJECTIVE), find_open_finding_keys(layout)
    layout = switch_mission(layout, deployment)
    is_optional = game_of(layout).objectives.form == "none"
    if own_markers and not (is_optional or layout.of_kind(Kind.OBJECTIVE)):
        layout = layout.with_added_pieces(*own_markers)
    markers = shapely.union_all([piece.footprint for piece in layout.of_kind(Kind.OBJECTIVE)])
    chance = Random(deployment)
    for _ in range(_UNBURYING_STEPS):
        burying = [
            piece
            for piece in moves.list_movable_pieces(layout)
            if piece.parts[0].ground is Ground.IMPASSABLE and piece.footprint.intersects(markers)
        ]
        if not burying:
            break
        moved = moves.propose_move(layout, burying[:1], chance, boldness=0.5)
        if moved and len(find_open_finding_keys(moved)) <= len(find_open_finding_keys(layout)):
            layout = moved
    return fix_errors(
        with_objective_areas(layout), tolerated, [piece.id for piece in layout.terrain]
    )


def fix_errors(layout: Layout, tolerated: Collection[str], movers: Sequence[str]) -> Layout | None:
    """Moves pieces, the `movers` first, until no error is left but those whose keys are `tolerated`.

    Returns `None` if that cannot be done.
    """
    while errors := [
        finding
        for finding in registry.check(layout)
        if finding.is_open_error and finding.key not in tolerated
    ]:
        try:
            cured = fix_finding(layout, errors[0], movers)
        except TerrainError:
            return None
        layout = sync_twins(layout, cured)
        if find_open_finding_keys(layout) != find_open_finding_keys(cured):
            return None  # A twin has no room to follow.
    return layout
