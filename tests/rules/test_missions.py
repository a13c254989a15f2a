"""Terrain is laid for a mission, its tokens go down by its rule, and fairness allows for it."""

import math
from itertools import combinations, product

import pytest
import shapely

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.events.boards.new_map import MapOrder, Seat, make_map
from terrain_editor.files.stored.game_file import game_from_bytes
from terrain_editor.model import Item, Kind, TerrainError
from terrain_editor.rulesets import new_board, playing, registry
from terrain_editor.search.verdict import verdict_text
from tests.boards import block, broken, errors, footprint

RAID = """
name = "Raids"
tables = ["4x4"]
rules = "alternate"
deployments = ["raid"]
objectives = { form = "none" }
[maps.raid]
name = "Raid"
size = [48, 48]
sides = ["Attacker", "Defender"]
objectives = [{ at = [24, 16] }]
zones = [
    { player = 1, outline = [[0, 42], [48, 42], [48, 48], [0, 48]] },
    { player = 2, outline = [[0, 0], [48, 0], [48, 12], [0, 12]] },
]
"""


def bare(game, mission, rules=None, table=None, **settings):
    return bare_board(rules, table, deployment=mission, game=game, settings=settings)


def tokens(layout):
    return layout.of_kind(Kind.OBJECTIVE)


def heights(layout):
    """How far each token is south of the centre line, from the northmost."""
    return sorted(round(token.y - 24, 2) for token in tokens(layout))


BY_THE_BOOK = {
    "pillage": lambda found: 5 <= len(found) <= 7,
    "loot": lambda found: found == [0] * 3,
    "plunder": lambda found: found == [0] * 5,
    "salt-the-earth": lambda found: len(found) == 7 and 0 in found,
    "raze": lambda found: found == [-6, -6, -6, 0, 6, 6, 6],
    "fools-gold": lambda found: len(found) == 10 and found[4] < 0 < found[5],
    "smoke-and-mirrors": lambda found: len(found) == 10 and found[4] < 0 < found[5],
    "push": lambda found: len(found) in (3, 5, 7) and all(not y or abs(y) > 12 for y in found),
}


@pytest.mark.sweep(long=True)
@pytest.mark.parametrize("name", BY_THE_BOOK)
def test_tokens_go_down_by_the_scenario_s_rule_and_are_even(name, seeds):
    for seed in seeds(24, quick=2):
        layout = playing.start(
            bare("kings-of-war", name, ("tournament", "alternate")[seed % 2]), seed
        )
        found = heights(layout)
        assert BY_THE_BOOK[name](found), seed
        # Each token has an answer as far the other side of the centre line.
        assert all(abs(a + b) <= 0.5 for a, b in zip(found, reversed(found), strict=True)), seed
        centres = [shapely.Point(token.centre) for token in tokens(layout)]
        assert all(a.distance(b) >= 12 for a, b in combinations(centres, 2)), seed
        houses = [footprint(piece) for piece in layout.of_kind(Kind.BUILDING)]
        assert all(a.distance(footprint(b)) > 2.99 for a, b in product(houses, tokens(layout)))
        assert not errors(layout), seed


@pytest.mark.parametrize("rules", ["battle-book", "scatter"])
def test_any_way_of_placing_terrain_ends_with_the_mission_s_tokens(rules):
    layout = playing.start(bare("kings-of-war", "raze", rules), 1)
    assert heights(layout) == [-6, -6, -6, 0, 6, 6, 6]


def test_the_next_board_has_tokens_of_its_own():
    first = playing.start(bare("kings-of-war", "salt-the-earth"), 1)
    second = playing.start(first, 2)
    assert sorted(token.number for token in tokens(second)) == [1, 2, 3, 4, 5, 6, 7]
    assert {each.centre for each in tokens(first)} != {each.centre for each in tokens(second)}


def test_a_person_s_token_lands_on_its_line_and_the_computer_answers_it():
    layout = playing.start(bare("kings-of-war", "raze", "alternate"), 3, people=[1])
    while not (prompt := playing.current_procedure(layout).prompt()).text.startswith("Place obj"):
        layout = playing.advance(prompt.auto())
    assert "in the other player's half, 6 in from the centre line" in prompt.text
    assert prompt.pose((8, 40), 0).centre == pytest.approx((8, 18))
    assert heights(playing.advance(layout, to_the_end=True)) == [-6, -6, -6, 0, 6, 6, 6]


def test_a_token_that_leaves_its_line_is_an_error_and_a_drag_keeps_it_there():
    layout = playing.start(bare("kings-of-war", "loot"), 1)
    token = tokens(layout)[-1]
    assert "objective-place" in broken(layout.with_pieces([token.moved(0, 2)]))
    assert registry.snap_piece(layout, token.moved(1, 2)).centre == pytest.approx((token.x + 1, 24))


def test_another_mission_keeps_the_terrain_and_brings_its_own_tokens():
    first = playing.start(bare("kings-of-war", "pillage"), 1)
    second = playing.switch_mission(first, "Fool's Gold")
    assert second.terrain == first.terrain
    assert [token.name for token in tokens(second)] == ["Bluff"] * 10
    assert not tokens(playing.switch_mission(second, "kill"))


def test_the_central_hill_is_extra_and_stays_through_scattering_and_a_search():
    layout = api.generate(
        game="old-world",
        deployment="king-of-the-hill",
        settings={"scatter-after": "matched", "objectives": 4},
        seed=2,
        fair=True,
    )
    near = [each for each in layout.terrain if footprint(each).distance(shapely.Point(36, 24)) < 12]
    assert [(piece.kind, piece.x, piece.y) for piece in near] == [("hill", 36, 24)]
    assert len(layout.terrain) == 7
    assert not broken(layout)
    assert broken(layout.without_pieces([near[0].id])) == ["special-feature"]
    assert len(playing.switch_mission(layout, "open-battle").terrain) == 6


def test_the_central_hill_comes_from_the_shelf_and_an_event_moves_it_there():
    shelf = (
        Item(name="Knoll", kind=Kind.HILL, width=6, depth=5, quantity=2),
        Item(name="Tor", kind=Kind.HILL, width=8, depth=7),
        Item(name="Copse", kind=Kind.WOOD, width=7, depth=6, quantity=3),
    )
    rounds = [
        bare("old-world", name).but(stock=shelf) for name in ("open-battle", "king-of-the-hill")
    ]
    first = playing.start(rounds[0], 1)
    for layout in (
        playing.start(rounds[1], 1),
        make_map(MapOrder(rounds[1], [Seat(shelf, before=first)], "none", 1), print)[0].layout,
    ):
        assert [(each.x, each.y) for each in layout.terrain if each.name == "Tor"] == [(36, 24)]
        assert len(layout.terrain) == 6
        assert not errors(layout)


def test_a_shelf_with_no_hill_gets_advice_and_no_hill():
    shelf = (Item(name="Copse", kind=Kind.WOOD, width=7, depth=6, quantity=6),)
    layout = playing.start(bare("old-world", "king-of-the-hill").but(stock=shelf), 1)
    assert {piece.name for piece in layout.terrain} == {"Copse"}
    assert broken(layout) == ["special-feature"]


def test_the_players_take_the_short_edges_for_one_mission_only():
    layout = playing.switch_mission(bare("old-world", None), "mountain-pass")
    assert layout.edges == "short"
    assert playing.switch_mission(layout, "open-battle").zone_of(1).bounds == (0, 36, 72, 48)


@pytest.mark.parametrize("rules", ["alternate", "tournament"])
def test_pieces_answer_each_other_in_a_mirror_where_both_zones_are_at_one_end(rules):
    layout = playing.start(bare("aos-4", "noxious-nexus", rules), 1)
    for piece in layout.terrain:
        image = shapely.Point(piece.x, 44 - piece.y)
        twins = [other for other in layout.terrain if other.name == piece.name and other != piece]
        assert any(image.distance(shapely.Point(twin.centre)) < 4 for twin in twins)


@pytest.mark.parametrize("table", ["30x22in", "30x26in", "24x24in"])
def test_zones_keep_apart_on_a_table_too_small_for_the_usual_map(table):
    layout = bare_board(None, table, game="classic")
    assert layout.zone_of(1).distance(layout.zone_of(2)) == layout.table.depth / 2


def raid(*pieces):
    layout = new_board.with_usual_map(new_board.bare_board(game_from_bytes(RAID.encode())))
    return layout.with_added_pieces(*pieces)


def test_a_lopsided_mission_is_said_to_be_so_and_even_terrain_is_not_blamed():
    layout = raid(block(24, 9, 20, 2), block(24, 39, 20, 2))
    measures = api.analyse(layout)
    assert measures.sides[0].room > measures.sides[1].room + 6
    assert measures.sides[0].reach > measures.sides[1].reach + 10
    assert measures.imbalance == pytest.approx(0, abs=1e-6)
    assert measures.fair
    verdict = verdict_text(layout, measures)
    assert "Raid is lopsided on purpose: the defender has a zone 2.0 times as large." in verdict


def test_uneven_terrain_is_still_blamed_in_a_lopsided_mission():
    layout = raid(block(24, 3, 24, 4))
    measures = api.analyse(layout)
    assert not measures.fair
    # The house takes 96 square inches, of a zone of 576 one way round and of 288 the other.
    assert "The terrain leaves South room to deploy in 25% more of its zone." in verdict_text(
        layout, measures
    )


@pytest.mark.parametrize("name", ["noxious-nexus", "cyclic-shifts"])
def test_a_turned_or_mirrored_mission_is_not_lopsided(name):
    layout = bare("aos-4", name)
    assert "lopsided" not in verdict_text(layout, api.analyse(layout, step=4))


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("", "either a zone or zones"),
        ("zone = [[0, 0], [1, 1]]", "three points"),
        ("zones = [{ player = 2, outline = [[0, 0], [1, 1], [0, 1]] }]", "Player 1 has no zone"),
        ('ZONE\nareas = [{ name = "Hold" }]', "needs a radius"),
        ("ZONE\nplaced = { count = [4, 2] }", "from the least to the most"),
        ("ZONE\nplaced = { count = [4, 200] }", "20"),
        (
            'ZONE\nfeature = { name = "Nile", kind = "river", width = 4, depth = 9 }',
            "A river cannot",
        ),
        ('ZONE\nobjectives = ["centre"]', "objectives"),
    ],
)
def test_a_faulty_mission_is_refused_with_its_line_and_cause(lines, words):
    text = f'name = "Ours"\n[maps.raid]\nname = "Raid"\nsize = [2, 2]\n{lines}'
    with pytest.raises(TerrainError, match=rf"^Line \d+\. .*{words}"):
        game_from_bytes(text.replace("ZONE", "zone = [[0, 1], [2, 1], [2, 2]]").encode())


def test_houses_mostly_keep_out_of_the_circle_that_scores(seeds):
    def share_inside(name):
        boards = [playing.start(bare("kings-of-war", name), seed) for seed in seeds(40, quick=6)]
        houses = [house for layout in boards for house in layout.of_kind(Kind.BUILDING)]
        return sum(math.dist(house.centre, (36, 24)) < 12 for house in houses) / len(houses)

    assert share_inside("dominate") < share_inside("kill") / 2


def test_walks_are_measured_to_the_middles_of_scoring_areas():
    # The near squares' middles are on the zone's front, and the far ones' on the enemy's.
    assert api.analyse(bare("kings-of-war", "control"), step=4).sides[0].reach == 12
    walled = bare("kings-of-war", "control").with_added_pieces(block(12, 24, 20, 2))
    assert api.analyse(walled, step=4).sides[0].reach > 12.3


def test_walls_face_an_army_that_advances_on_the_slant(seeds):
    angles = [
        wall.angle % 180
        for seed in seeds(20, quick=6)
        for wall in playing.start(bare("old-world", "meeting-engagement"), seed).of_kind("obstacle")
    ]
    # The zones' fronts rise to the east by 2 in 3, which is 146° clockwise.
    assert sum(abs(angle - 146) < 8 for angle in angles) > len(angles) / 2 > 0


def test_too_few_tokens_are_pointed_out():
    layout = playing.start(bare("kings-of-war", "raze"), 1)
    [advice] = api.check(layout.without_pieces([token.id for token in tokens(layout)[-2:]]))
    assert "The mission needs 2 more objectives." in advice.message
    assert not advice.is_open_error


@pytest.mark.sweep(long=True)
def test_the_computer_s_terrain_leaves_room_for_raze_s_tokens_in_a_game_with_a_person(seeds):
    for seed in (13, *seeds(40, quick=1)):
        layout = playing.start(bare("kings-of-war", "raze", "alternate"), seed, people=[1])
        assert len(tokens(playing.advance(layout, to_the_end=True))) == 7, seed


def test_the_central_hill_shrinks_with_a_small_table():
    [hill] = bare("old-world", "king-of-the-hill", table="44x30in").terrain
    left, top, right, bottom = footprint(hill).bounds
    assert (right - left, bottom - top) == pytest.approx((15, 10), abs=0.3)


def test_an_organiser_s_board_adds_no_objectives_to_a_mission_that_scores_ground():
    text = RAID.replace('objectives = { form = "none" }', "").replace(
        "objectives = [{ at = [24, 16] }]", 'areas = [{ name = "Hold", at = [24, 24], radius = 6 }]'
    )
    empty = new_board.bare_board(game_from_bytes(text.encode()), "tournament")
    layout = playing.start(new_board.with_usual_map(empty), 1)
    assert layout.terrain
    assert not tokens(layout)
