"""Generate meets a user's wishes, or says why it cannot. Boards are judged here by counting and measuring."""

import math
from collections import Counter
from itertools import combinations
from random import Random

import pytest
import shapely

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.model import Item, Kind
from terrain_editor.rulesets import playing
from tests.boards import block, footprint

KINDS = ("hill", "wood", "rough", "building", "ruin", "obstacle", "lake", "river")


def counts(layout):
    found = Counter(piece.kind.value for piece in layout.terrain)
    found["river"] += found["stream"]
    return found


def covered(layout):
    ground = shapely.union_all([footprint(piece) for piece in layout.terrain])
    return 100 * ground.area / (layout.table.width * layout.table.depth)


def houses(layout):
    return [footprint(piece) for piece in layout.terrain if piece.kind in ("building", "ruin")]


def has_village(layout, where, size):
    """Whether so many houses stand close together, in the middle third of the table or an outer one."""
    centres = [house.centroid.coords[0] for house in houses(layout)]
    for third in (1,) if where == "middle" else (0, 2):
        there = [centre for centre in centres if int(3 * centre[0] / layout.table.width) == third]
        for group in combinations(there, size):
            if all(math.dist(a, b) < 20.1 for a, b in combinations(group, 2)):
                return True
    return False


def draw_wishes(chance):
    want = {}
    for kind in chance.sample(KINDS, chance.randint(1, 4)):
        least = chance.randint(0, 1 if kind in ("river", "lake") else 5)
        want[kind] = (least, least + chance.choice((0, 0, 0, 2)))
    settings = {
        "village": chance.choice(("any", "any", "middle", "flank", "none")),
        "crowding": chance.choice(("usual", "usual", "open", "crowded")),
    }
    return want, settings


def judge(seed):
    """Rolls a board with random wishes. Returns the reason why not, or checks that they are met."""
    chance = Random(seed)
    rules = chance.choice(("battle-book",) * 5 + ("scatter", "impetus", "alternate"))
    table, theme = (
        chance.choice(("6x4", "6x4", "8x4")),
        chance.choice(("temperate", "desert", "jungle")),
    )
    want, settings = draw_wishes(chance)
    try:
        layout = api.generate(rules, table, seed, theme=theme, want=want, settings=settings)
    except api.TerrainError as error:
        return rules, str(error)
    for kind, (least, most) in want.items():
        assert least <= counts(layout)[kind] <= most, (seed, kind)
    village = settings["village"]
    if village == "none":
        assert all(a.distance(b) > 11.9 for a, b in combinations(houses(layout), 2)), seed
    elif village != "any":
        assert has_village(layout, village, 1 if rules == "impetus" else 2), seed
    if rules == "battle-book" and settings["crowding"] != "usual":
        assert (
            covered(layout) <= 15.01 if settings["crowding"] == "open" else covered(layout) >= 25.99
        )
    assert not [finding for finding in api.check(layout) if finding.is_open_error], seed
    return rules, ""


@pytest.mark.sweep(long=True)
def test_random_wishes_are_met_or_refused_with_a_reason(seeds):
    outcomes = [judge(seed) for seed in seeds(200, quick=16)]
    assert all("wish" in reason for _, reason in outcomes if reason)
    by_the_book = [reason for rules, reason in outcomes if rules == "battle-book"]
    assert sum(map(bool, by_the_book)) <= len(by_the_book) / 10


def test_a_wish_goes_beyond_the_usual_shelf_and_is_placed_in_turns():
    layout = api.generate(seed=2, want={"hill": 8, "river": 2, "obstacle": 0})
    assert (counts(layout)["hill"], counts(layout)["river"]) == (8, 2)
    assert not [part for piece in layout.pieces for part in piece.parts if part.kind == "obstacle"]
    hills = api.generate(seed=2, want={"hill": 8}).of_kind(Kind.HILL)
    assert Counter(hill.player for hill in hills) == {1: 4, 2: 4}
    assert {hill.roll for hill in hills} <= {5, 7, 8, 12}


def test_no_roads_holds_for_scenery_too():
    layout = api.generate(seed=2, want={"road": 0})
    assert not [piece for piece in layout.pieces if piece.parts[0].look == "road"]


@pytest.mark.parametrize(
    ("game", "rules", "want"),
    [
        ("kings-of-war", "tournament", {"hill": 4, "building": 0}),
        ("kings-of-war", "alternate", {"wood": 3, "obstacle": 0}),
        ("old-world", "alternate", {"building": 2, "hill": 0}),
        ("one-page-rules", "alternate", {"wood": 3, "rough": 0}),
        ("impetus", "impetus", {"river": 1, "wood": 2}),
        ("classic", "scatter", {"ruin": 4, "river": 1, "obstacle": 0}),
    ],
)
def test_every_rule_set_serves_counts(game, rules, want):
    wishes = ",".join(f"{kind}={count}" for kind, count in want.items())
    layout = playing.start(bare_board(rules, None, settings={"want": wishes}, game=game), 1)
    assert {kind: counts(layout)[kind] for kind in want} == want
    assert not [finding for finding in api.check(layout) if finding.is_open_error]


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ({"game": "kings-of-war", "want": {"river": 1}}, "1 river, but these rules have no rivers"),
        (
            {"rules": "impetus", "want": {"wood": 3, "hill": 2}},
            "5 pieces, but these rules place at most 4",
        ),
        ({"want": {"river": 0, "stream": 1}}, "1 stream, but also for no rivers"),
        ({"want": {"hill": 1}, "settings": {"without": "hill"}}, "settings say that you have none"),
        (
            {"want": {"building": 0, "ruin": 0}, "settings": {"village": "middle"}},
            "also for no buildings and no ruins",
        ),
        (
            {"table": "12x12in", "want": {"lake": 30}},
            "30 lakes, but these rules found room for only",
        ),
        ({"want": {"hills": (3, 2)}}, "from the least to the most"),
        ({"want": {"hil": 2}}, "hill"),
        ({"want": {"hedge": 2}}, "write obstacle"),
        ({"want": {"village": "flank"}}, "but a setting"),
        ({"want": {"hill": 100_000}}, "up to 200"),
        ({"want": {"hill": -1}}, "KIND=N"),
    ],
)
def test_a_wish_that_cannot_be_met_says_why(asked, reason):
    with pytest.raises(api.TerrainError, match=reason):
        api.generate(seed=1, **asked)


def test_a_wish_does_not_go_beyond_a_collection_and_counts_locked_pieces():
    hills = Item(name="Our hill", kind=Kind.HILL, width=9, depth=6, quantity=3)
    bare = bare_board(None, None, settings={"want": "hill=4"})
    with pytest.raises(api.TerrainError, match="4 hills, but your collection has only 3"):
        playing.start(bare.but(stock=(hills,)), 1)
    locked = bare.with_added_pieces(block(36, 24, kind="hill", locked=True))
    assert counts(playing.start(locked, 1))["hill"] == 4
    with pytest.raises(api.TerrainError, match="no hills, but 1 such piece is locked"):
        playing.start(locked.but(settings={"want": "hill=0"}), 1)


def test_a_fair_board_keeps_its_village_and_its_counts():
    settings = {"village": "flank", "fair": True}
    layout = api.generate(seed=4, settings=settings, want={"river": 0, "wood": 2})
    assert api.analyse(layout).fair
    assert has_village(layout, "flank", 3)
    assert (counts(layout)["river"], counts(layout)["wood"]) == (0, 2)
    assert not any(piece.locked for piece in layout.pieces)


def test_people_who_take_turns_get_what_they_roll():
    def play(**settings):
        game = playing.start(bare_board(None, None, settings=settings), 7, people=(1, 2))
        return playing.advance(game, to_the_end=True).pieces

    assert play(want="hill=0,wood=0", village="middle", crowding="crowded") == play(shelf="any")


def test_wishes_are_saved_and_stay_behind_in_another_game(tmp_path):
    layout = api.generate(seed=1, want={"Woods": (1, 2)}, settings={"village": "none"}, shelf="any")
    api.save(layout, tmp_path / "board.json")
    opened = api.load(tmp_path / "board.json")
    assert opened.settings == {"want": "wood=1-2", "village": "none", "shelf": "any"}
    assert playing.switch_game(opened, "classic").settings == {"shelf": "any"}
