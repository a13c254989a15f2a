"""Generates a fair board from a seed, or makes an existing board fair with few moves."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from terrain_editor.analysis.measures.fairness import mean_objective_walks, terrain_difference
from terrain_editor.analysis.measures.ground import cover_shares, room_shares
from terrain_editor.library import stock
from terrain_editor.model import Layout, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.placement.scenery.scenery import without_scenery
from terrain_editor.placement.upkeep.following import with_scenery_following
from terrain_editor.placement.village import list_village_houses
from terrain_editor.rulesets import playing, registry
from terrain_editor.rulesets.playing import needs_search
from terrain_editor.search.descent import Effort, Report, Search, SearchResult
from terrain_editor.search.goals import gap_cost, walking_cost

_DRAFTS = 12
_SEARCHED = 3
_HOPELESS = 7.0  # A fair board this far from its sight target has too little terrain to do better.
_MENDING = Effort(coarse_steps=300, fine_steps=400, move_cost=0.25)


def generate_fair_board(
    bare: Layout, seed: int, progress: Report = lambda _: None, wanted: int = 0
) -> SearchResult:
    """Rolls a few boards on the `bare` table, and searches from the best until one meets the goal.

    Rolls that place the `wanted` number of owned pieces are tried first.
    """
    chance = Random(f"{seed}/fair")
    count = _SEARCHED if needs_search(bare) else _DRAFTS
    seeds = [seed, *(chance.randrange(limits.SEED) for _ in range(count - 1))]
    results = []
    for index, draft in enumerate(islice(_roll_drafts(bare, seeds, wanted), _SEARCHED)):

        def report(share: float, done: int = index) -> None:
            progress(1 - (1 - share * 0.7) * 0.3**done)  # The first search usually succeeds.

        found = _search_round_the_village(draft, chance, report)
        results.append(found)
        if not found.shortfall or (found.measures.fair and found.shortfall > _HOPELESS):
            break
    best = min(
        results,
        key=lambda found: (not found.measures.fair, found.measures.borderline, found.shortfall),
    )
    layout = playing.with_wanted_scenery(best.layout)
    layout = layout.but(progress=layout.progress.but(seed=seed))
    return replace(
        best, layout=layout.with_log_line("A search for a fair board then moves the pieces.")
    )


def _search_round_the_village(draft: Layout, chance: Random, report: Report) -> SearchResult:
    """Searches from a draft, without moving the houses that stand where they were wished for."""
    is_heeded = registry.usual_rules(draft).procedure.village_size
    houses = list_village_houses(draft) if is_heeded else []
    held = draft.with_pieces(house.but(locked=True) for house in houses)
    found = Search(held, chance, Effort(), report).run()
    return replace(found, layout=found.layout.with_pieces(houses))


def make_fair(layout: Layout, progress: Report = lambda _: None) -> SearchResult:
    """Makes a board fair by moving as few unlocked pieces as it can, and as little."""
    chance = Random(f"{layout.progress.seed}/{len(layout.progress.log)}/mend")
    bare = without_scenery(layout)
    found = Search(bare, chance, _MENDING, progress).run()
    moved = [piece for piece in found.layout.pieces if piece not in bare.pieces]
    return replace(found, layout=with_scenery_following(layout, layout.with_pieces(moved)))


def find_moved_ids(before: Layout, after: Layout) -> list[str]:
    """Returns the ids of the terrain that differs in `after` from what it was in `before`."""
    return [piece.id for piece in after.terrain if piece != before.piece(piece.id)]


def _roll_drafts(bare: Layout, seeds: list[int], wanted: int) -> Iterator[Layout]:
    """Yields boards for these seeds: each even one as soon as it is rolled, and then the rest, best
    first.
    """
    uneven, refusals = [], []

    def unplaced(draft: Layout) -> int:
        return max(0, wanted - stock.count_used(draft.pieces, draft.stock or ()).total())

    for tried, seed in enumerate(seeds, 1):
        try:
            draft = playing.start(bare, seed)
        except TerrainError as error:
            refusals.append(error)
            if len(refusals) == tried > 1:
                raise refusals[0] from None
            continue
        if needs_search(bare) or not (unplaced(draft) or _measure_unevenness(draft)):
            yield draft
        else:
            uneven.append(draft)
    yield from sorted(uneven, key=lambda draft: (unplaced(draft), _measure_unevenness(draft)))


def _measure_unevenness(layout: Layout) -> float:
    """Returns the cost of unequal cover, room to deploy and walks, which moves improve least."""
    gaps = (terrain_difference(layout, shares) for shares in (cover_shares, room_shares))
    walks = walking_cost(layout, terrain_difference(layout, mean_objective_walks), 0)
    return walks + sum(gap_cost(layout, gap, 0) for gap in gaps)
