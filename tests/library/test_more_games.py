"""The games that are files alone. The figures are their books', and not read from our files."""

import math
from itertools import combinations

import numpy as np
import pytest
import shapely

from terrain_editor import api
from terrain_editor.analysis.armies.studies import make_study
from terrain_editor.analysis.overlays import OverlayRequest
from terrain_editor.api.boards import bare_board
from terrain_editor.files.stored.game_file import game_from_bytes
from terrain_editor.library.games import builtin_game
from terrain_editor.library.kit_choice import choose_kit
from terrain_editor.library.missions.known import mission_of
from terrain_editor.library.missions.objectives import make_placed_marker
from terrain_editor.model import Item, Kind, Table, TerrainError
from terrain_editor.rules.checks.guidelines import make_checklist
from terrain_editor.rulesets import playing
from tests.armies import with_unit
from tests.boards import block, broken, footprint


def set_up(game, mission=None):
    return bare_board(None, None, deployment=mission, game=game)


def assert_zones(layout, is_in_first, is_in_second=None):
    """Tries points all over the table, with y from its south edge. By default the zones are twins."""
    width, depth = layout.table.width, layout.table.depth
    x, y = np.mgrid[0.13:width:0.7, 0.29:depth:0.7]
    second = is_in_second(x, y) if is_in_second else is_in_first(width - x, depth - y)
    for player, expected in ((1, is_in_first(x, y)), (2, second)):
        zone = layout.zone_of(player)
        is_clear = shapely.distance(zone.boundary, shapely.points(x, depth - y)) > 0.01
        assert (shapely.contains_xy(zone, x, depth - y) == expected)[is_clear].all()


MALIFAUX = {
    "standard": lambda x, y: y < 8,
    "corner": lambda x, y: np.hypot(x, y) < 12,
    "flank": lambda x, y: (np.maximum(x, y) < 18) & (np.minimum(x, y) < 9),
    "wedge": lambda x, y: y < 12 * (1 - abs(x - 18) / 18),
}


@pytest.mark.parametrize("name", MALIFAUX)
def test_malifaux_s_zones(name):
    layout = set_up("malifaux", name)
    assert layout.table == Table(36, 36)
    assert_zones(layout, MALIFAUX[name])
    assert not layout.objectives


def twins(*points):
    return [(sign * x, sign * y) for x, y in points for sign in (1, -1)]


# From the centre, with y toward the defender: 50 mm, 40 mm, flags and caches.
STEAMROLLER = {
    "Trench Warfare": (
        [(-11, 2), (11, 2)],
        [(-1.2, 11.2), (1.2, -9.2)],
        [(17.4, 8.4), (-17.4, -6.4)],
        [(-3.4, 5.4), (3.4, -1.4)],
    ),
    "Two Fronts": ([(11, 6), (15, -4)], [(-11.2, 4.2), (-15.2, -3.2)], [(-0.4, -0.6)], []),
    "Wolves at Our Heels": (
        [(4, 3), (-4, 1)],
        [(15.2, 8.2), (-15.2, -3.2)],
        twins((-11.4, 3.4)),
        [],
    ),
    "Pressure Point": ([(0, -1)], [], [(11.4, 3.4), (-11.4, 3.4), (17.4, -7.6), (-17.4, -7.6)], []),
    "High Stakes": ([(0, 1)], [(9.2, 6.2), (-9.2, -5.2)], [(-15.4, 0.4), (15.4, -3.4)], []),
    "Fault Line": (twins((0, 3)), twins((15.2, 8.2), (15.2, 1.8)), [], []),
    "Payload": (twins((-14, 7)), twins((-3.2, 3.2)), twins((7.4, 4.4)), []),
}


@pytest.mark.parametrize("name", STEAMROLLER)
def test_warmachine_s_scenarios(name):
    layout = set_up("warmachine", name)
    assert layout.table == Table(48, 48)
    assert mission_of(layout).sides == ("Attacker", "Defender")
    assert_zones(layout, lambda x, y: y < 6, lambda x, y: y > 48 - 11)
    found = [
        (
            marker.name,
            round(np.ptp(marker.parts[0].outline, axis=0).max() * 25.4),
            round(marker.centre[0] - 24, 2),
            round(24 - marker.centre[1], 2),
        )
        for marker in layout.of_kind(Kind.OBJECTIVE)
    ]
    sorts = [("Objective", 50), ("Objective", 40), ("Flag", 30), ("Cache", 30)]
    listed = zip(sorts, STEAMROLLER[name], strict=True)
    assert sorted(found) == sorted((*sort, *at) for sort, places in listed for at in places)
    # It is a flag's terrain that is held, and not the flag.
    assert all(
        marker.radius == 3 * (marker.name != "Flag") for marker in layout.of_kind(Kind.OBJECTIVE)
    )


HERESY_ZONES = {
    "Dawn of War": lambda x, y: y < 12,
    "Hammer and Anvil": lambda x, y: x < 12,
    "Search and Destroy": lambda x, y: x + y < 24,
}
# How many objectives, how far apart, and how far from the edges.
HERESY_MISSIONS = {
    "Heart of Battle": (3, 6, 6),
    "Crucible of War": (4, 12, 12),
    "Take and Hold": (2, 18, 12),
}


@pytest.mark.parametrize("zones", HERESY_ZONES)
@pytest.mark.parametrize("mission", HERESY_MISSIONS)
def test_the_heresy_s_missions(mission, zones):
    layout = playing.start(set_up("horus-heresy", f"{mission}, {zones}"), 1)
    assert layout.table == Table(72, 48)
    assert_zones(layout, HERESY_ZONES[zones])
    count, apart, from_edges = HERESY_MISSIONS[mission]
    markers = layout.of_kind(Kind.OBJECTIVE)
    centres = [marker.centre for marker in markers]
    assert len(markers) == count
    assert all(math.dist(*pair) >= apart for pair in combinations(centres, 2))
    assert all(min(x, y, 72 - x, 48 - y) >= from_edges for x, y in centres)
    assert mission != "Heart of Battle" or centres[0] == pytest.approx((36, 24))
    assert mission != "Heart of Battle" or all(math.dist(at, (36, 24)) >= 12 for at in centres[1:])
    for marker in markers:
        assert footprint(marker).area == pytest.approx(math.pi * (16 / 25.4) ** 2, rel=0.03)
        assert marker.radius == 3


@pytest.mark.parametrize(
    ("places", "rules"),
    [
        ([(24, 24), (24, 30.1)], []),
        ([(6, 6), (66, 42)], []),
        ([(24.5, 24), (60, 24)], ["objective-fixed"]),
        ([(20, 24), (20, 29.5)], ["objectives-apart"]),
        ([(5.5, 24), (60, 24)], ["objective-edge"]),
    ],
)
def test_the_heresy_measures_to_an_objective_s_centre(places, rules):
    layout = set_up("horus-heresy", "Heart of Battle, Dawn of War")
    for player, at in enumerate(places, 1):
        layout = layout.with_pieces([make_placed_marker(layout, player).at(at)])
    assert broken(layout) == rules
    central = api.appraise(layout, step=6).objectives[0]
    assert central.ground.area == pytest.approx(math.pi * 3**2, rel=0.01)
    assert central.walk == pytest.approx((9, 9), abs=0.02)


def study_threat(game):
    layout = with_unit(with_unit(set_up(game), 1, (18, 30), move=6), 2, (18, 24))
    request = OverlayRequest("unit-threat", chosen=frozenset([layout.models[0].id]))
    study = make_study(layout, request, hurry=False)
    return [region.label for region in study.overlay.regions], study.report


def test_the_planner_shows_no_charge_that_a_game_cannot_state_and_says_what_it_leaves_out():
    labels, report = study_threat("horus-heresy")
    assert labels == ["Move 6 in"]
    assert list(report) == ["Left out"]
    labels, report = study_threat("warmachine")
    assert labels == ["Run 11 in", "Charge, up to 10 in", "Move 6 in"]
    assert list(report) == ["Can charge in its first turn"]


@pytest.mark.parametrize(
    ("sides", "small", "medium"),
    [((7, 7), 1, 0), ((12, 7), 0, 1), ((7, 12), 0, 1), ((9, 9), 0, 0), ((13, 5), 0, 0)],
)
def test_a_medium_feature_in_age_of_sigmar_fits_seven_by_twelve_both_ways(sides, small, medium):
    layout = set_up("aos-4").with_added_pieces(block(30, 22, *sides, kind="ruin", angle=30))
    assert [int(line.found) for line in make_checklist(layout)] == [small, medium]


@pytest.mark.parametrize("has_every_class", [True, False])
def test_a_kit_for_age_of_sigmar_passes_over_large_pieces(has_every_class):
    owned = [
        Item(name="Square wood", kind=Kind.WOOD, width=7.5, depth=7.5, quantity=4),
        Item(name="Long wood", kind=Kind.WOOD, width=12, depth=7, quantity=2),
        Item(name="Ruin", kind=Kind.RUIN, width=8, depth=4.5, quantity=4),
        Item(name="Marsh", kind=Kind.ROUGH, width=6, depth=4, quantity=4),
        Item(name="Altar", kind=Kind.BUILDING, category="power", width=4, depth=4, quantity=2),
    ]
    kit = choose_kit(owned[: 4 + has_every_class], Table(60, 44), True, builtin_game("aos-4"))
    names = {item.name for item in kit}
    assert "Square wood" not in names
    assert len(names) >= 2


def test_kings_of_war_s_fourth_edition_has_its_own_heights_and_the_third_s_missions():
    third, fourth = builtin_game("kings-of-war"), builtin_game("kings-of-war-4")
    assert "3rd" in third.name
    assert "4th" in fourth.name
    assert [third.terrain[key].height for key in ("forest", "blocking", "hill")] == [7, 6, 3]
    keys = ("forest", "blocking", "hill", "high-hill")
    assert [fourth.terrain[key].height for key in keys] == [8, 8, 3, 5]
    assert [fourth.heights[name] for name in ("Chariot", "Monster", "Giant")] == [4, 5, 6]
    assert fourth.missions == third.missions


def test_a_user_s_game_may_be_based_on_a_built_in_one():
    game = game_from_bytes(
        b'name = "Ours"\nbased_on = "warmachine"\nterrain.forest.sight_limit = 2'
    )
    forest = game.terrain["forest"]
    assert (game.name, forest.name, forest.sight_limit) == ("Ours", "Forest", 2)
    with pytest.raises(TerrainError, match=r"Line 2\..*warmachine"):
        game_from_bytes(b'name = "Ours"\nbased_on = "warmachin"')


def test_most_warmachine_boards_are_fair_from_both_ends_without_a_search():
    names = builtin_game("warmachine").deployments
    boards = [playing.start(set_up("warmachine", name), seed) for seed, name in enumerate(names)]
    assert sum(api.analyse(layout, step=2).fair for layout in boards) >= len(names) - 1
