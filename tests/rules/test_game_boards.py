"""Every game's boards keep its rules. The figures are the rule books', not read from our files."""

from collections import Counter
from itertools import combinations, product
from random import Random

import numpy as np
import pytest
import shapely

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.library.games import builtin_game, game_names
from terrain_editor.rules.checks.guidelines import ChecklistLine, make_checklist
from terrain_editor.rulesets import playing
from terrain_editor.search import moves
from tests.boards import assert_on_table_and_apart, block, broken, errors, footprint

HAIR = 0.011


def shapes(layout, player=None):
    return [footprint(each) for each in layout.terrain if player in (None, each.player)]


def markers(layout):
    return [footprint(each) for each in layout.pieces if each.kind == "objective"]


def least(pairs):
    return min((a.distance(b) for a, b in pairs), default=999) + HAIR


def classes(layout):
    return Counter(each.parts[0].category for each in layout.terrain)


def widest_gap(layout):
    """By trying every half inch."""
    x, y = np.meshgrid(np.arange(0, layout.table.width, 0.5), np.arange(0, layout.table.depth, 0.5))
    walls = shapely.union_all([*shapes(layout), layout.table.shape.exterior])
    return 2 * shapely.distance(walls, shapely.points(x.ravel(), y.ravel())).max()


def old_world(layout):
    if layout.deployment in ("king-of-the-hill", "command-and-control"):
        [central] = [each for each in layout.terrain if (each.x, each.y) == (36, 24)]
        layout = layout.without_pieces([central.id])
    assert len(layout.terrain) == 6
    assert least(product(shapes(layout), [shapely.Point(36, 24)])) >= 12
    assert least(product(shapes(layout, 1), shapes(layout, 2))) >= 12
    assert not markers(layout)
    way = layout.settings.get("scatter-after")
    assert sorted(Counter(each.player for each in layout.terrain).values()) == (
        [6] if way else [3, 3]
    )
    assert way != "matched" or least(combinations(shapes(layout), 2)) >= 3


def age_of_sigmar(layout):
    assert len(layout.terrain) == 8
    assert 2 <= len(markers(layout)) <= 6
    assert least(combinations(shapes(layout), 2)) >= 6
    assert least(product(shapes(layout), [layout.table.shape.exterior, *markers(layout)])) >= 3
    assert len({each.player for each in layout.terrain}) == 1


def one_page_rules(layout):
    count, pieces = classes(layout), len(layout.terrain)
    assert 15 <= pieces <= 20
    assert sum(each.area for each in shapes(layout)) >= 72 * 48 / 4
    assert count["forest"] >= 0.33 * pieces
    assert count["dangerous"] >= 2
    assert widest_gap(layout) <= 12.05
    assert 3 <= len(markers(layout)) <= 5
    assert least(combinations(markers(layout), 2)) >= 9
    assert all(
        a.intersection(b.shape).area < 0.02 for a, b in product(markers(layout), layout.zones)
    )


def kings_of_war(layout):
    assert classes(layout) == dict.fromkeys(("hill", "forest", "blocking", "flat", "obstacle"), 2)
    assert least(combinations(shapes(layout), 2)) >= 3
    has_none = layout.deployment in ("pitched-battle", "control", "dominate", "invade", "kill")
    assert bool(markers(layout)) != has_none


def tenth_edition(layout):
    assert sorted(round(each.area) for each in shapes(layout)) == [24] * 4 + [50] * 2 + [72] * 6
    assert len(markers(layout)) == 5


def eleventh_edition(layout):
    assert classes(layout) == {"area": 16}
    assert not markers(layout)
    roles = Counter(each.parts[0].objective for each in layout.terrain)
    assert roles == {"home": 2, "expansion": 2, "centre": 2, "": 10}
    homes = [footprint(each) for each in layout.terrain if each.parts[0].objective == "home"]
    assert all(any(layout.zone_of(player).intersects(each) for each in homes) for player in (1, 2))


def malifaux(layout):
    assert 0.45 <= sum(each.area for each in shapes(layout)) / 36**2 <= 0.65
    parts = [each.parts[0] for each in layout.terrain]
    climbable = [part for part in parts if part.category in ("flat-building", "hill", "wall")]
    assert 3 <= sum(part.height >= 2 for part in climbable) <= 8
    for part in (part for part in parts if part.kind == "building"):
        assert np.ptp(part.outline, axis=0).max() <= 6
        assert part.category == "steep-building" or part.height <= 4
    houses = [footprint(each) for each in layout.terrain if each.kind == "building"]
    assert least(combinations(houses, 2)) >= 50 / 25.4
    assert not markers(layout)


def warmachine(layout):
    assert 10 <= len(layout.terrain) <= 14
    impassable = [footprint(each) for each in layout.terrain if each.kind == "building"]
    assert least(product(impassable, markers(layout))) >= 1
    assert all(least(product(shapes(layout), [marker])) <= 5.1 for marker in markers(layout))
    assert all(6 <= each.centroid.y <= 45 for each in shapes(layout))


def horus_heresy(layout):
    sides = sorted(round(np.ptp(each.parts[0].outline, axis=0).max()) for each in layout.terrain)
    assert sides == [4] * 6 + [6] * 4 + [10] * 2


BY_THE_BOOK = {
    "malifaux": malifaux,
    "warmachine": warmachine,
    "horus-heresy": horus_heresy,
    "old-world": old_world,
    "aos-4": age_of_sigmar,
    "one-page-rules": one_page_rules,
    "kings-of-war": kings_of_war,
    "kings-of-war-4": kings_of_war,
    "40k-10": tenth_edition,
    "40k-11": eleventh_edition,
}


@pytest.mark.sweep
@pytest.mark.parametrize("game", game_names())
def test_each_game_s_boards_keep_its_rules(game, seeds):
    maps = builtin_game(game).deployments
    for seed in seeds(200, quick=2):
        settings = (
            {"scatter-after": ("off", "on", "matched")[seed % 3]} if game == "old-world" else {}
        )
        choices = {"game": game, "deployment": maps[seed % len(maps)], "settings": settings}
        # Scenery and the search for a fair board take most of the time, so few boards get them.
        if seed % 17 == 16:
            layout = api.generate(seed=seed, **choices)
        else:
            layout = playing.start(bare_board(None, None, **choices), seed)
        assert not errors(layout), seed
        assert all(tick.is_met for tick in make_checklist(layout)), seed
        assert_on_table_and_apart(layout)
        BY_THE_BOOK.get(game, lambda _: None)(layout)


def test_a_search_s_moves_keep_the_areas_that_are_objectives_in_their_places():
    layout = first = playing.start(bare_board(None, None, game="40k-11"), 4)
    chance = Random(1)
    for _ in range(60):
        layout = (
            moves.propose_move(layout, moves.list_movable_pieces(layout), chance, boldness=1)
            or layout
        )
    assert layout != first
    eleventh_edition(layout)
    assert least(product(shapes(layout), [layout.table.shape.exterior])) >= 1.9


def test_a_smaller_table_takes_less_of_the_set_and_of_the_guidelines():
    layout = playing.start(bare_board(None, "44x30in", game="aos-4"), 1)
    assert (len(layout.terrain), broken(layout)) == (4, [])
    assert make_checklist(layout)[0] == ChecklistLine(
        "Four small features (2 on this table)", "2", True
    )
    half = playing.start(bare_board(None, "44x30in", game="40k-10"), 1)
    assert (len(half.terrain), errors(half)) == (6, [])


def test_unmet_guidelines_are_advice_with_the_board_s_own_figure():
    bare = bare_board(None, None, game="one-page-rules")
    woods = (block(x, 24, 12, 48, "wood", part={"ground": "difficult"}) for x in (6, 33, 57))
    layout = bare.with_added_pieces(*woods)
    assert [(tick.found, tick.is_met) for tick in make_checklist(layout)] == [
        ("3", False),
        ("50%", True),
        ("100%", True),
        ("100%", True),
        ("100%", True),
        ("0", False),
        ("15 in", False),
    ]
    assert not errors(layout)
    count, _, gap = api.check(layout)
    assert count.fact == "15 to 20 pieces: the board has 3."
    assert gap.shape.centroid.x == pytest.approx(19.5, abs=0.1)
    assert api.check(bare) == []


def test_ten_pieces_fit_six_apart_between_the_zones():
    bare, game = bare_board(None, None, game="kings-of-war"), builtin_game("kings-of-war")
    strict = game.but(spacing=game.spacing.but(between=6, out_of_zones=True))
    for seed in range(3):
        layout = playing.start(bare.but(game=strict), seed)
        assert (len(layout.terrain), errors(layout)) == (10, [])
        assert least(combinations(shapes(layout), 2)) >= 6
