"""Boards have none of what a wargamer laughs at."""

from functools import cache
from random import Random

import pytest

from terrain_editor import api
from terrain_editor.editing.courses import with_crossing
from terrain_editor.library.themes import builtin_theme, theme_names
from terrain_editor.model import Progress
from terrain_editor.placement.scenery.scenery import add_scenery_on_request
from terrain_editor.rules.play.hand import pick_variety
from tests.boards import block, board, course, errors, footprint
from tests.rules import faults
from tests.rules.rivers import ask_for_a_river

DICE = {"shelf": "any"}


@cache
def roll(theme, seed, is_bare):
    return api.generate(seed=seed, theme=theme, settings=DICE if is_bare else {})


@pytest.fixture
def boards(seeds):
    """Boards of every theme, from the usual shelf and from the bare dice by turns."""
    return [roll(theme, seed, seed % 2) for theme in theme_names() for seed in seeds(40, quick=5)]


@pytest.mark.sweep(long=True)
@pytest.mark.parametrize(
    ("find", "share"),
    [
        (faults.fords_on_roads, 0),
        (faults.rivers_in_the_other_half, 0),
        (faults.rivers_side_by_side, 0),
        (faults.bridges_with_no_road, 0.01),
        (faults.blocked_crossings, 0.01),
        (faults.hairpins, 0.01),
        (faults.dead_ends, 0.01),
        (faults.idle_obstacles, 0.02),
    ],
)
def test_a_fault_is_on_no_more_than_its_share_of_boards(boards, find, share):
    assert sum(bool(list(faults.crossings(layout))) for layout in boards) > len(boards) / 4
    assert sum(bool(layout.of_kind("obstacle")) for layout in boards) > len(boards) / 2
    faulty = [(layout.theme, layout.progress.seed) for layout in boards if find(layout)]
    assert len(faulty) <= share * len(boards), faulty


@pytest.mark.sweep
def test_temperate_country_has_no_jungle_among_its_pines(seeds):
    settings = {**DICE, "without": "hill building ruin obstacle rough", "scenery": "off"}
    boards = [api.generate(seed=seed, settings=settings) for seed in seeds(100, quick=4)]
    assert all(faults.drawn_as(layout, "pines") for layout in boards[:2])
    assert not any(map(faults.jungles_with_pines, boards))


@pytest.mark.parametrize(
    ("theme", "offered", "picked"),
    [
        ("temperate", ("wood", "pine-wood"), {"Wood"}),
        ("temperate", ("pine-wood",), {"Pine wood"}),
        ("jungle", ("rainforest", "bamboo"), {"Rainforest", "Bamboo thicket"}),
    ],
)
def test_beside_palms_the_computer_takes_pines_only_if_it_must(theme, offered, picked):
    layout = board(block(20, 20, kind="wood", part={"look": "palms"})).but(theme=theme)
    varieties = [builtin_theme(theme).pieces[key] for key in offered]
    assert {pick_variety(layout, varieties, Random(seed)).name for seed in range(20)} == picked


def test_owned_palms_and_pines_are_not_mixed(tmp_path):
    path = tmp_path / "trees.csv"
    path.write_text("name,kind,width,depth,quantity\nPalms,wood,8,6,2\nPines,wood,8,6,2\n")
    for seed in range(3):
        layout = api.generate(table="8x4", seed=seed, collection=path)
        palms, pines = faults.drawn_as(layout, "palms"), faults.drawn_as(layout, "pines")
        assert min(footprint(a).distance(footprint(b)) for a in palms for b in pines) > 12


@pytest.mark.parametrize("seed", range(3))
def test_scenery_leads_a_road_to_every_bridge_and_none_through_a_ford(seed):
    river = course((36, 0), (34, 24), (36, 48))
    for y, name in ((8, "Bridge"), (24, "Ford"), (40, "Bridge")):
        river = with_crossing(river, (35, y), name)
    layout = board(river, block(15, 24, 6, 4), block(55, 24, 6, 4), rules="")
    dressed = add_scenery_on_request(layout.but(progress=Progress(seed=seed)))
    assert not faults.bridges_with_no_road(dressed)
    assert not faults.fords_on_roads(dressed)
    assert not faults.blocked_crossings(dressed)


def test_a_person_must_lead_a_river_through_their_own_half():
    prompt = ask_for_a_river(board())
    north, south = [(0, 14), (10, 10), (16, 0)], [(0, 34), (10, 38), (16, 48)]
    own, other = (south, north) if prompt.player == 1 else (north, south)
    assert prompt.objection(prompt.trace(own)) == ""
    with pytest.raises(api.TerrainError, match=r"Some of its course must be in the \w+ half"):
        prompt.put(prompt.trace(other))


def test_a_stream_that_is_moved_out_of_its_half_gets_only_advice():
    stream = course((0, 14), (10, 10), (16, 0), kind="stream")
    layout = board(stream.but(player=1, turn=1))
    assert ([finding.rule for finding in api.check(layout)], errors(layout)) == (["river-half"], [])
    assert not api.check(board(stream.but(player=2, turn=1)))


@pytest.mark.parametrize(("rules", "game"), [("scatter", None), ("alternate", "40k-10")])
def test_no_street_stops_dead_among_terrain_that_was_not_laid_round_it(rules, game):
    for seed in range(4):
        assert not faults.dead_ends(api.generate(rules, seed=seed, game=game, theme="ruined-city"))


def test_houses_that_are_placed_by_turns_belong_to_the_theme():
    houses = api.generate("alternate", seed=1, theme="desert").of_kind("building")
    assert {house.parts[0].look for house in houses} == {"flat-roof"}
