"""One round's board, from the board of the round before."""

from collections.abc import Collection, Sequence
from random import Random

import shapely

from terrain_editor.analysis.measures.fairness import Measures, measure
from terrain_editor.analysis.sight.survey import Grid, Survey
from terrain_editor.editing.symmetry import followed
from terrain_editor.events.request import Moves
from terrain_editor.library.deployment import deploy
from terrain_editor.model import Board, Ground, Kind, Layout, Score, TerrainError
from terrain_editor.placement.objective_areas import with_objective_areas
from terrain_editor.rulesets import registry
from terrain_editor.rulesets.repair import faults, fixed
from terrain_editor.search import moves
from terrain_editor.search.descent import Found, Report
from terrain_editor.search.fair import fair_board, made_fair
from terrain_editor.search.variations import varied

_UNBURYING_STEPS = 600


def scored(layout: Layout, measures: Measures | None = None) -> Board:
    found = measures or measure(layout, Survey(Grid.fitting(layout.table)))
    score = Score(
        _share(found.coverage), _share(found.visible), _share(found.imbalance), found.fair
    )
    return Board(layout, score)


def _share(measured: float | None) -> float:
    return round(min(100, measured or 0), 2)


def part_of(progress: Report, index: int, count: int, share: float) -> None:
    """Reports `share` of one round's work as progress with them all."""
    progress((index + share) / count)


def next_board(
    bare: Layout, before: Layout | None, how_many: Moves, seed: int, progress: Report
) -> Board:
    """`bare` has the round's deployment. If `before` cannot be made to suit it, all is laid anew."""
    kept = _redeployed(before, bare.deployment) if before and how_many != "all" else None
    if kept and (how_many == "none" or not moves.movable(kept)):
        return scored(kept)
    tried: list[Found] = []
    if before and kept:
        tried.append(varied(kept, seed, progress, _shifted(before, kept)))
        if not tried[0].measures.fair:  # A fair board matters more than how much is moved.
            tried.append(made_fair(tried[0].layout))
    if not any(each.measures.fair for each in tried):
        wanted = sum(each.quantity for each in bare.stock or ())
        anew = fair_board(bare, seed, progress, wanted)
        if not before or _things(anew.layout) == _things(before) or not tried:
            tried.append(anew)
    found = min(tried, key=lambda each: not each.measures.fair)
    return scored(found.layout, found.measures)


def _things(layout: Layout) -> list[str]:
    """Returns what stands on the table. Owned items count singly, however they are grouped."""
    names: list[str] = []
    for piece in layout.terrain:
        names += [part.item for part in piece.parts if part.item] or [piece.name]
    return sorted(names)


def _shifted(before: Layout, after: Layout) -> list[str]:
    poses = {each.id: (each.x, each.y, each.angle) for each in before.terrain}
    return [each.id for each in after.terrain if poses.get(each.id) != (each.x, each.y, each.angle)]


def _redeployed(layout: Layout, name: str) -> Layout | None:
    """With the next round's map, and whatever would bury an objective moved off it.

    `None` where the game's spacing cannot be kept that way, so that the table is laid anew.
    """
    own, tolerated = layout.of_kind(Kind.OBJECTIVE), faults(layout)
    layout = deploy(layout, name)
    if own and not layout.of_kind(Kind.OBJECTIVE):
        layout = layout.adding(*own)
    markers = shapely.union_all([piece.footprint for piece in layout.of_kind(Kind.OBJECTIVE)])
    chance = Random(name)
    for _ in range(_UNBURYING_STEPS):
        burying = [
            each
            for each in moves.movable(layout)
            if each.parts[0].ground is Ground.IMPASSABLE and each.footprint.intersects(markers)
        ]
        if not burying:
            break
        moved = moves.propose(layout, burying[:1], chance, boldness=0.5)
        if moved and len(faults(moved)) <= len(faults(layout)):
            layout = moved
    return mended(with_objective_areas(layout), tolerated, [each.id for each in layout.terrain])


def mended(layout: Layout, tolerated: Collection[str], movers: Sequence[str]) -> Layout | None:
    """With no error but the `tolerated`, by moving the `movers` first; `None` if it cannot be."""
    while errors := [
        each for each in registry.check(layout) if each.is_open_error and each.key not in tolerated
    ]:
        try:
            cured = fixed(layout, errors[0], movers)
        except TerrainError:
            return None
        layout = followed(layout, cured)
        if faults(layout) != faults(cured):  # A twin has no room to follow.
            return None
    return layout
