"""Fair boards: a new one from a seed, or the nearest to one in hand."""

from dataclasses import replace
from random import Random

import numpy as np

from terrain_editor.analysis.measures import apart, cover_shares, reaches
from terrain_editor.analysis.survey import Grid
from terrain_editor.model import limits
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.layout import Layout
from terrain_editor.planning.goals import Goal, walking_cost
from terrain_editor.planning.search import Effort, Found, Progress, Search
from terrain_editor.rules import play, registry

_DRAFTS = 6
_SEARCHED = 3
_HOPELESS = 7.0  # A fair board this far from its sight target has too little terrain to do better.
_MENDING = Effort(coarse_steps=300, fine_steps=400, thrift=0.25)


def needs_search(layout: Layout) -> bool:
    return registry.rule_set(layout.rules or registry.DEFAULT_RULES).is_designed


def fair_board(bare: Layout, seed: int, progress: Progress = lambda _: None) -> Found:
    """Rolls a few boards, and searches from the most promising until one meets the goal."""
    chance = Random(f"{seed}/fair")
    count = _SEARCHED if needs_search(bare) else _DRAFTS
    seeds = [seed, *(chance.randrange(limits.SEED) for _ in range(count - 1))]
    results = []
    for index, draft in enumerate(_drafts(bare, seeds)[:_SEARCHED]):

        def report(share: float, done: int = index) -> None:
            progress(1 - (1 - share * 0.7) * 0.3**done)  # The first search usually succeeds.

        found = Search(draft, chance, Effort(), report).run()
        results.append(found)
        if not found.shortfall or (found.measures.fair and found.shortfall > _HOPELESS):
            break
    best = min(results, key=lambda found: (not found.measures.fair, found.shortfall))
    layout = best.layout.but(game=best.layout.game.but(seed=seed))
    return replace(best, layout=layout.logged("A search for a fair board then moves the pieces."))


def made_fair(layout: Layout, progress: Progress = lambda _: None) -> Found:
    """Moves as few unlocked pieces as it can, and as little."""
    chance = Random(f"{layout.game.seed}/{len(layout.game.log)}/mend")
    return Search(layout, chance, _MENDING, progress, Goal()).run()


def moved_pieces(before: Layout, after: Layout) -> list[str]:
    return [piece.id for piece in after.pieces if piece != before.piece(piece.id)]


def _drafts(bare: Layout, seeds: list[int]) -> list[Layout]:
    drafts, refusals = [], []
    for seed in seeds:
        try:
            drafts.append(play.start(bare, seed))
        except TerrainError as error:
            refusals.append(error)
            if len(refusals) > 1 and not drafts:
                raise refusals[0] from None
    return drafts if needs_search(bare) else sorted(drafts, key=_unevenness)


def _unevenness(layout: Layout) -> float:
    """Of what moving pieces mends least: who rolled the cover, and where the river runs."""
    grid = Grid.fitting(layout.table, 2)
    cover = apart(cover_shares(layout, grid, np.ones(len(grid.points), bool))) or 0
    return max(3, cover) + walking_cost(apart(reaches(layout)), 0)
