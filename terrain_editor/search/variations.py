"""Boards like the one in hand: some of its pieces are laid anew, and the rest stay."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from terrain_editor.analysis.measures.fairness import measure
from terrain_editor.analysis.sight.survey import Grid, Survey
from terrain_editor.model import Layout, Piece, TerrainError
from terrain_editor.placement.scenery.scenery import cleared_for, without_scenery
from terrain_editor.rulesets import registry
from terrain_editor.rulesets.repair import faults
from terrain_editor.search import moves
from terrain_editor.search.descent import Effort, Found, Report, Search
from terrain_editor.search.goals import Goal, goal_for

_LEAST, _MOST = 1 / 3, 1 / 2  # Of the pieces.
_TOUCHING = 0.3
_SHUFFLES = 8  # For each piece.
_PLAINLY_MOVED = 3.0
_TRIES = 40
_FIRST_EFFORT, _EFFORT = Effort(100, 40), Effort(160, 80)
_ATTEMPTS = 2  # To meet every target for sight; more only for want of a fair board.
_MOST_ATTEMPTS = 4


def varied(
    layout: Layout, seed: int, progress: Report = lambda _: None, first: Collection[str] = ()
) -> Found:
    """A fair board on which a quarter to a half of the pieces have plainly moved, if it can be.

    Those that are `first` are among them.
    """
    bare, chance = without_scenery(layout), Random(f"{seed}/vary")
    if not moves.movable(bare):
        raise TerrainError("There is no piece that may be moved. Unlock some, or generate a board.")
    brief, survey = (
        registry.brief(bare),
        Survey(Grid(bare.table, 2 * Grid.fitting(bare.table).step)),
    )
    is_designed, goal = bool(brief and brief.rework), goal_for(bare, brief, only_fair=False)
    if not is_designed and bare.has_both_zones:
        goal = goal.eased_to(measure(bare, survey))
    results: list[tuple[bool, bool, float, Found]] = []
    for attempt in range(_MOST_ATTEMPTS):

        def report(share: float, done: int = attempt) -> None:
            progress(1 - (1 - share * 0.7) * 0.3**done)

        if attempt and not is_designed:
            start, loose = _with_telling_moves(bare, set(first), chance, goal, survey)
            start = _only(start, loose)
        else:
            loose = _some_of(bare, chance, first)
            start = shuffled(_only(bare, loose), chance)
        effort = _EFFORT if attempt else _FIRST_EFFORT
        found = Search(start, chance, effort, report, goal).run()
        held = (piece for piece in bare.terrain if piece.id not in loose)
        found = replace(found, layout=found.layout.with_pieces(held))
        is_alike = _plainly_moved(bare, found.layout) < len(bare.terrain) / 4
        results.append((not found.measures.fair, is_alike, found.shortfall, found))
        is_unfair, is_alike, shortfall, best = min(results, key=lambda each: each[:3])
        if not is_unfair and not is_alike and (not shortfall or attempt + 1 >= _ATTEMPTS):
            break
    moved = [piece for piece in best.layout.pieces if piece not in bare.pieces]
    gone = [piece.id for piece in bare.pieces if not best.layout.piece(piece.id)]
    board = cleared_for(layout.without(gone).with_pieces(moved), {piece.id for piece in moved})
    return replace(best, layout=board)


def shuffled(layout: Layout, chance: Random) -> Layout:
    """Its unlocked pieces in other legal places, with no thought for fairness."""
    brief, tolerated = registry.brief(layout), faults(layout)
    for _ in range(_SHUFFLES * len(moves.movable(layout))):
        if brief and brief.rework:
            moved = brief.rework(layout, chance)
        else:
            moved = moves.propose(layout, moves.movable(layout), chance, boldness=2)
        if moved and faults(moved) <= tolerated:
            layout = moved
    return layout


def _only(layout: Layout, loose: set[str]) -> Layout:
    """With all other terrain locked."""
    return layout.with_pieces(
        each.but(locked=True) for each in layout.terrain if each.id not in loose
    )


def _with_telling_moves(
    layout: Layout, loose: set[str], chance: Random, goal: Goal, survey: Survey
) -> tuple[Layout, set[str]]:
    """Where chance chose the wrong pieces: each in turn is the long move that does most good."""
    start, tolerated, most = layout, faults(layout), max(1, _MOST * len(layout.terrain))

    def changed(after: Layout) -> set[str]:
        return loose | {each.id for each in after.terrain if each != start.piece(each.id)}

    for _ in range(int(most)):
        tries = (moves.propose(layout, moves.movable(layout), chance, 3) for _ in range(_TRIES))
        plain = [
            each
            for each in tries
            if each and len(changed(each)) <= most and _plainly_moved(layout, each)
        ]
        plain.sort(key=lambda each: goal.cost(each, measure(each, survey)))
        layout = next((each for each in plain if faults(each) <= tolerated), layout)
        if len(changed(layout)) + 1 > most:
            break
    return layout, changed(layout) or {each.id for each in moves.movable(layout)[:1]}


def _some_of(layout: Layout, chance: Random, first: Collection[str]) -> set[str]:
    """Twins, and pieces that touch, go together."""
    pieces, chosen = moves.movable(layout), set(first)
    for piece in chance.sample(pieces, len(pieces)):
        near = (each for each in pieces if each.footprint.dwithin(piece.footprint, _TOUCHING))
        more = chosen.union(*(filter(None, (each.id, each.twin)) for each in near))
        if not chosen or len(more) <= _MOST * len(layout.terrain):
            chosen = more
        if len(chosen) >= _LEAST * len(layout.terrain):
            break
    return chosen


def _plainly_moved(before: Layout, after: Layout) -> int:
    def stays(new: Piece, old: Piece) -> bool:
        return (
            new.name == old.name
            and new.footprint.hausdorff_distance(old.footprint) < _PLAINLY_MOVED
        )

    return sum(not any(stays(new, old) for old in before.terrain) for new in after.terrain)
