"""Makes one round's board, from the board of the round before."""

from collections.abc import Collection, Sequence
from random import Random

import shapely

from terrain_editor.analysis.measures.fairness import Measures, measure
from terrain_editor.analysis.sight.survey import Grid, Survey
from terrain_editor.editing.symmetry import sync_twins
from terrain_editor.library.games import game_of
from terrain_editor.model import Board, Ground, Kind, Layout, Score, TerrainError
from terrain_editor.model.event import Moves
from terrain_editor.placement.objective_areas import with_objective_areas
from terrain_editor.rulesets import registry
from terrain_editor.rulesets.playing import switch_mission
from terrain_editor.rulesets.repair import find_open_finding_keys, fix_finding
from terrain_editor.search import moves
from terrain_editor.search.descent import Report, SearchResult
from terrain_editor.search.fair import generate_fair_board, make_fair
from terrain_editor.search.variations import make_variation

_UNBURYING_STEPS = 600


def score_board(layout: Layout, measures: Measures | None = None) -> Board:
    """Returns the layout as an event's board, with its score.

    It is measured unless `measures` is given.
    """
    found = measures or measure(layout, Survey(Grid.for_table(layout.table)))
    score = Score(
        _as_percentage(found.coverage),
        _as_percentage(found.visible),
        _as_percentage(found.imbalance),
        found.fair,
    )
    return Board(layout, score)


def _as_percentage(measured: float | None) -> float:
    """Returns a measure as a score stores it: at most 100, to two places, and 0 if it is unknown."""
    return round(min(100, measured or 0), 2)


def report_step(progress: Report, index: int, count: int, share: float) -> None:
    """Reports a task's progress when step `index` of its `count` steps is `share` done."""
    progress((index + share) / count)


def next_board(
    bare: Layout, before: Layout | None, how_many: Moves, seed: int, progress: Report
) -> Board:
    """Returns a round's board, made from the previous round's by moving `how_many` of its pieces.

    `bare` is an empty table with the round's deployment. If there is no board `before`, or it
    cannot be made fair for that deployment, a new one is generated on `bare`.
    """
    kept = _redeploy(before, bare.deployment) if before and how_many != "all" else None
    if kept and (how_many == "none" or not moves.list_movable_pieces(kept)):
        return score_board(kept)
    attempts: list[SearchResult] = []
    if before and kept:
        attempts.append(make_variation(kept, seed, progress, _ids_of_moved(before, kept)))
        if not attempts[0].measures.fair:  # A fair board matters more than how much is moved.
            attempts.append(make_fair(attempts[0].layout))
    if not any(attempt.measures.fair for attempt in attempts):
        wanted = sum(item.quantity for item in bare.stock or ())
        anew = generate_fair_board(bare, seed, progress, wanted)
        if not before or _terrain_names(anew.layout) == _terrain_names(before) or not attempts:
            attempts.append(anew)
    found = min(attempts, key=lambda attempt: not attempt.measures.fair)
    return score_board(found.layout, found.measures)


def _terrain_names(layout: Layout) -> list[str]:
    """Returns what stands on the table. Owned items count singly, however they are grouped."""
    names: list[str] = []
    for piece in layout.terrain:
        names += [part.item for part in piece.parts if part.item] or [piece.name]
    return sorted(names)


def _ids_of_moved(before: Layout, after: Layout) -> list[str]:
    """Returns the ids of the terrain that is new in `after`, or has been moved or turned."""
    poses = {piece.id: (piece.x, piece.y, piece.angle) for piece in before.terrain}
    return [
        piece.id
        for piece in after.terrain
        if poses.get(piece.id) != (piece.x, piece.y, piece.angle)
    ]


def _redeploy(layout: Layout, deployment: str) -> Layout | None:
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
