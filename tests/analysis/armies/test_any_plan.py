"""Untidy plans on generated boards, for which every study and all advice must still come out."""

from random import Random

import pytest

from terrain_editor import api
from terrain_editor.analysis.armies.advice import find_advice
from terrain_editor.analysis.overlays import study_titles
from terrain_editor.editing import plans
from terrain_editor.library.games import game_names, game_of
from tests.armies import moved, studied, with_unit
from tests.boards import board_of


def untidy_plan(game, seed):
    """Units anywhere, even on walls, on each other and off the table, which then move anyhow."""
    chance, layout = Random(seed), board_of(game, seed)
    for player in (1, 2, 1, 2, 1, 2):
        at = chance.uniform(0, layout.table.width / 2), chance.uniform(0, layout.table.depth / 2)
        base = chance.choice([*game_of(layout).bases, "100x150 rectangle"])
        traits = {name: chance.random() < 0.3 for name in ("flies", "passes_walls", "is_swift")}
        traits |= {"move": chance.choice((0, 4, 6, 12)), "ranges": (12,)}
        models = 1 if "x" in base else chance.choice((1, 5))
        layout = with_unit(layout, player, at, base, models, chance.uniform(0, 360), **traits)
    layout = plans.with_new_step(layout)
    for unit in chance.sample(sorted(layout.roster), 4):
        shift = chance.gauss(0, 4), chance.gauss(0, 4)
        layout = moved(layout, unit, *shift, turn=chance.choice((0, chance.uniform(-90, 90))))
        layout = plans.with_mark(layout, unit, "advanced", chance.random() < 0.2)
    return layout


@pytest.mark.sweep(long=True)
def test_every_figure_of_an_untidy_plan_is_sound(seeds):
    for seed in seeds(48, quick=1):
        layout = untidy_plan(game_names()[seed % len(game_names())], seed)
        assert all(advice.models for advice in find_advice(layout))
        for threat in api.threat(layout):
            assert 0 <= threat.chance <= 100
            assert bool(threat.why) == (threat.chance == 0)
        for unit in layout.roster:
            for name in study_titles(game_of(layout)) if unit == "u1" else ["unit-threat"]:
                overlay = studied(layout, name, unit, is_next_turn=unit > "u3").overlay
                assert all(region.shape.is_valid for region in overlay.regions), (seed, unit, name)
