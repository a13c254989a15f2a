"""Generates a fair board from a seed, or makes an existing board fair with few moves."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random

from terrain_editor.library import stock
from terrain_editor.model import Layout, Piece, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.placement.scenery.scenery import without_scenery
from terrain_editor.placement.upkeep.following import with_scenery_following
from terrain_editor.placement.village import list_village_houses
from terrain_editor.rulesets import playing, registry
from terrain_editor.rulesets.playing import needs_search
from terrain_editor.search.descent import Effort, Report, Search, SearchResult, report_attempt
from terrain_editor.search.goals import ground_cost
from terrain_editor.search.room.evening import with_even_ground

_DRAFTS = 12
_SEARCHED = 3
_MENDABLE = 25  # The cost of uneven ground up to which moving pieces is quicker than rolling again.
_NEARLY_EVEN = 2  # So little is left to the search itself.
_ROLLING = 0.4  # The share of the work that goes on rolling drafts.
_HOPELESS = 7.0  # A fair board this far from its sight target has too little terrain to do better.
_MENDING = Effort(steps=300, patience=100, move_cost=0.25)


def generate_fair_board(
    bare: Layout,
    seed: int,
    progress: Report = lambda _: None,
    wanted: int = 0,
    *,
    is_rough: bool = False,
) -> SearchResult:
    """Rolls a few boards on the `bare` table, and searches from the best until one meets the goal.

    Rolls that place the `wanted` number of owned pieces are tried first. If it `is_rough`, it searches
    from one roll only.
    """
    chance = Random(f"{seed}/fair")
    count = _SEARCHED if needs_search(bare) else _DRAFTS
    seeds = [seed, *(chance.randrange(limits.SEED) for _ in range(count - 1))]
    results: list[SearchResult] = []

    def report_roll(rolled: int) -> None:
        if not results:
            progress(_ROLLING * (1 - 0.6**rolled))  # Two or three rolls usually give a draft.

    def report_search(share: float) -> None:
        progress(_ROLLING + (1 - _ROLLING) * share)

    drafts = _roll_drafts(bare, seeds, wanted, report_roll)
    for index, draft in enumerate(islice(drafts, 1 if is_rough else _SEARCHED)):
        report = partial(report_attempt, report_search, index)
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
    houses = _list_wished_houses(draft)
    found = Search(_with_locked(draft, houses), chance, Effort(), report).run()
    return replace(found, layout=found.layout.with_pieces(houses))


def _even_round_the_village(draft: Layout, chance: Random) -> Layout:
    """Evens a draft's ground, without moving the houses that stand where they were wished for."""
    houses = _list_wished_houses(draft)
    return with_even_ground(_with_locked(draft, houses), chance).with_pieces(houses)


def _list_wished_houses(draft: Layout) -> list[Piece]:
    """Returns the houses of the village that was wished for, if the draft's rules heed that wish."""
    is_heeded = registry.usual_rules(draft).procedure.village_size
    return list_village_houses(draft) if is_heeded else []


def _with_locked(layout: Layout, pieces: list[Piece]) -> Layout:
    """Returns the layout with these of its pieces locked."""
    return layout.with_pieces(piece.but(locked=True) for piece in pieces)


def make_fair(layout: Layout, progress: Report = lambda _: None) -> SearchResult:
    """Makes a board fair by moving as few unlocked pieces as it can, and as little."""
    chance = Random(f"{layout.progress.seed}/{len(layout.progress.log)}/mend")
    found = Search(without_scenery(layout), chance, _MENDING, progress).run()
    return replace(found, layout=with_moves_of(layout, found.layout))


def with_moves_of(layout: Layout, searched: Layout) -> Layout:
    """Returns the board with the moves that a search made without its scenery, which follows them."""
    moved = [piece for piece in searched.pieces if piece not in layout.pieces]
    return with_scenery_following(layout, layout.with_pieces(moved)) if moved else layout


def find_moved_ids(before: Layout, after: Layout) -> list[str]:
    """Returns the ids of the terrain that differs in `after` from what it was in `before`."""
    return [piece.id for piece in after.terrain if piece != before.piece(piece.id)]


def _roll_drafts(
    bare: Layout, seeds: list[int], wanted: int, report_roll: Callable[[int], None]
) -> Iterator[Layout]:
    """Yields boards for these seeds: at once each whose ground is even or can be evened, and then the
    rest, best first.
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
        report_roll(tried)
        if needs_search(bare):
            yield draft
            continue
        if not unplaced(draft) and _NEARLY_EVEN < ground_cost(draft) <= _MENDABLE:
            draft = _even_round_the_village(draft, Random(f"{seed}/even"))
        if not unplaced(draft) and ground_cost(draft) <= _NEARLY_EVEN:
            yield draft
        else:
            uneven.append(draft)
    yield from sorted(uneven, key=lambda draft: (unplaced(draft), ground_cost(draft)))
