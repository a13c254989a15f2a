"""Each mission's zones and objectives, against the published figures. The origin is the north-west corner."""

import math

import numpy as np
import pytest
import shapely

from terrain_editor.api.boards import bare_board
from terrain_editor.library.games import builtin_game
from terrain_editor.library.missions.known import list_mission_marks, list_rolled_missions
from tests.boards import footprint

CENTRE = [(30, 22)]
BATTLEPLANS = {  # The attacker's territory as rectangles, and one objective of each pair.
    "passing-seasons": ([(0, 0, 30, 22)], [(15, 11), (45, 11)]),
    "paths-of-the-fey": ([(15, 0, 45, 22)], [*CENTRE, (7.5, 11), (52.5, 11)]),
    "roiling-roots": ([(0, 0, 60, 11)], [(37.5, 5.5), (22.5, 16.5), (52.5, 16.5)]),
    "cyclic-shifts": ([(0, 0, 60, 11)], [(7.5, 5.5), (30, 11), (52.5, 16.5)]),
    "surge-of-slaughter": ([(0, 0, 60, 22)], [*CENTRE, (22.5, 5.5), (52.5, 16.5)]),
    "linked-ley-lines": ([(0, 0, 60, 11)], [*CENTRE, (30, 11), (15, 22)]),
    "noxious-nexus": ([(30, 0, 60, 22)], [*CENTRE, (15, 22)]),
    "the-liferoots": ([(0, 0, 30, 33)], [(15, 22)]),
    "bountiful-equinox": ([(0, 0, 60, 22)], [*CENTRE, (15, 11), (45, 11)]),
    "lifecycle": ([(0, 0, 60, 11), (0, 0, 15, 22), (45, 0, 60, 22)], [(30, 11), (15, 22)]),
    "creeping-corruption": ([(0, 0, 60, 22)], [(7.5, 11), (30, 11), (52.5, 11)]),
    "grasp-of-thorns": ([(0, 0, 60, 22)], [(15, 11), (45, 11)]),
}
OLD_WORLD = {
    "upon-the-field-of-glory": lambda x, y: y <= 12,
    "king-of-the-hill": lambda x, y: 8 <= x <= 64 and y <= 14,
    "drawn-battlelines": lambda x, y: y <= x / 3,
    "close-quarters": lambda x, y: 6 <= x <= 66 and y <= 12,
    "a-chance-encounter": lambda x, y: x >= 36 and y <= 24 and math.dist((x, y), (36, 24)) >= 9,
    "encirclement": lambda x, y: x <= 60 and y <= 12,
    "open-battle": lambda x, y: y <= 12,
    "break-point": lambda x, y: 9 <= x <= 63 and y <= 15,
    "flank-attack": lambda x, y: 18 <= x <= 54 and y <= 12,
    "meeting-engagement": lambda x, y: x / 61.2 + y / 40.8 <= 1,
    "mountain-pass": lambda x, y: x <= 24,
    "command-and-control": lambda x, y: y <= 12,
}
SCENARIOS = {  # The tokens that nobody places.
    **{name: [] for name in ("pillage", "fools-gold", "smoke-and-mirrors")},
    **{name: [] for name in ("control", "dominate", "invade", "kill")},
    **{name: [(36, 24)] for name in ("loot", "salt-the-earth", "raze", "push")},
    "plunder": [(12, 24), (24, 24), (36, 24), (48, 24), (60, 24)],
}


def bare(game, mission, **settings):
    return bare_board(None, None, deployment=mission, game=game, settings=settings)


def spots(layout):
    return sorted((round(each.x, 3), round(each.y, 3)) for each in layout.of_kind("objective"))


def assert_zones_are(layout, *tests):
    """The two zones are the ground that the two tests accept, in either order."""
    table = layout.table
    points = [(x, y) for x in np.arange(0.3, table.width) for y in np.arange(0.45, table.depth)]
    found = [shapely.contains_xy(layout.zone_of(player), points).tolist() for player in (1, 2)]
    assert sorted(found) == sorted([bool(test(x, y)) for x, y in points] for test in tests)


def distance_to(rectangles, x, y):
    return min(
        math.hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom))
        for left, top, right, bottom in rectangles
    )


@pytest.mark.parametrize(
    ("game", "missions"),
    [("aos-4", BATTLEPLANS), ("old-world", OLD_WORLD), ("kings-of-war", SCENARIOS)],
)
def test_a_die_chooses_among_the_game_s_twelve(game, missions):
    assert sorted(list_rolled_missions(bare(game, None))) == sorted(missions)
    assert len(missions) == 12
    assert all(mission.notes for mission in builtin_game(game).missions.values())


@pytest.mark.parametrize("name", BATTLEPLANS)
def test_a_battleplan_deploys_in_a_territory_and_9_in_from_the_other(name):
    attacker, objectives = BATTLEPLANS[name]
    defender = [(60 - right, 44 - low, 60 - left, 44 - top) for left, top, right, low in attacker]
    if name == "noxious-nexus":
        defender = [(30, 22, 60, 44)]
    layout = bare("aos-4", name)
    assert_zones_are(
        layout,
        lambda x, y: not distance_to(attacker, x, y) and distance_to(defender, x, y) > 9,
        lambda x, y: not distance_to(defender, x, y) and distance_to(attacker, x, y) > 9,
    )
    assert spots(layout) == sorted({*objectives, *((60 - x, 44 - y) for x, y in objectives)})
    assert {marker.radius for marker in layout.pieces} == {3}
    for rectangles in (attacker, defender):
        territory = shapely.union_all([shapely.box(*each) for each in rectangles])
        marks = list_mission_marks(layout)
        assert any(mark.shape.hausdorff_distance(territory) < 1e-6 for mark in marks)


@pytest.mark.parametrize("name", OLD_WORLD)
def test_the_old_world_s_zones(name):
    layout, is_in = bare("old-world", name), OLD_WORLD[name]
    assert_zones_are(layout, is_in, lambda x, y: is_in(72 - x, 48 - y))
    assert not spots(layout)
    assert len(layout.terrain) == (name in ("king-of-the-hill", "command-and-control"))


@pytest.mark.parametrize(
    ("name", "bounds"),
    [
        ("close-quarters", [(0, 0, 0, 48), (72, 0, 72, 48)]),
        ("mountain-pass", [(0, 0, 72, 0), (0, 48, 72, 48)]),
        ("flank-attack", [(0, 0, 18, 48), (54, 0, 72, 48)]),
    ],
)
def test_the_old_world_s_closed_edges_and_flank_zones(name, bounds):
    marks = list_mission_marks(bare("old-world", name))
    assert sorted(mark.shape.bounds for mark in marks) == bounds
    assert all(mark.role != "scoring" for mark in marks)


def test_the_king_s_hill_is_central_and_up_to_12_by_18():
    [hill] = bare("old-world", "king-of-the-hill").terrain
    left, top, right, bottom = footprint(hill).bounds
    assert hill.kind == "hill"
    assert math.dist(footprint(hill).centroid.coords[0], (36, 24)) < 0.1
    assert 17 < right - left <= 18.01
    assert 11 < bottom - top <= 12.01


@pytest.mark.parametrize(
    ("count", "places"),
    [
        (2, [(36, 12), (36, 36)]),
        (3, [(18, 24), (36, 24), (54, 24)]),
        (4, [(18, 24), (36, 12), (36, 36), (54, 24)]),
    ],
)
def test_the_old_world_has_its_matched_objectives_when_asked(count, places):
    layout = bare("old-world", "encirclement", objectives=count)
    assert spots(layout) == places
    assert {marker.radius for marker in layout.pieces} == {6}
    assert all(footprint(each).area == pytest.approx(1.95, abs=0.03) for each in layout.pieces)


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_scenario_s_zones_are_12_in_deep_and_its_fixed_tokens_are_down(name):
    layout = bare("kings-of-war", name)
    assert_zones_are(layout, lambda _, y: y <= 12, lambda _, y: y >= 36)
    assert spots(layout) == SCENARIOS[name]
    assert all(marker.radius == 3 for marker in layout.pieces)
    assert bool(list_mission_marks(layout)) == (name in ("control", "dominate", "invade"))


@pytest.mark.parametrize(
    ("name", "bounds", "area"),
    [
        ("control", [(x, y, x + 24, y + 24) for x in (0, 24, 48) for y in (0, 24)], 24 * 24),
        ("dominate", [(24, 12, 48, 36)], math.pi * 12**2),
        ("invade", [(0, 0, 72, 24), (0, 24, 72, 48)], 72 * 24),
    ],
)
def test_scoring_areas(name, bounds, area):
    marks = list_mission_marks(bare("kings-of-war", name))
    assert sorted(mark.shape.bounds for mark in marks) == bounds
    assert all(mark.role == "scoring" for mark in marks)
    assert all(mark.shape.area == pytest.approx(area, rel=0.001) for mark in marks)
