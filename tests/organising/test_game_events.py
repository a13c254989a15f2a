from collections import Counter

import pytest

from terrain_editor.api.boards import bare_board
from terrain_editor.files.collections.collection_file import read_collection, write_collection
from terrain_editor.library.games import builtin_game
from terrain_editor.model import Ground, Item, Kind, TerrainError
from terrain_editor.model.game import Fairness
from terrain_editor.model.table import parse_table
from terrain_editor.rulesets import playing
from tests import events
from tests.boards import errors
from tests.events import shared_out

RANKS, SIZE = builtin_game("kings-of-war"), parse_table("6x4")
CLUB = (
    Item(name="Mill", kind=Kind.BUILDING, width=5, depth=4, quantity=4),
    Item(name="Oaks", kind=Kind.WOOD, width=9, depth=6, quantity=11),
    Item(name="Down", kind=Kind.HILL, width=9, depth=6, quantity=4),
    Item(name="Mere", kind=Kind.LAKE, width=7, depth=6, quantity=4),
    Item(name="Hedge", kind=Kind.OBSTACLE, width=6, depth=1, quantity=5),
)


def planned(game, rounds):
    usual = builtin_game(game)
    # Any board is fair, so that no time goes on searching.
    rules = bare_board(None, "44x30in", game=game).but(game=usual.but(fair=Fairness(100, 120)))
    event = events.planned(events.asked(rules, [rules.table], rounds, usual.pieces))
    return [board.layout for board in event.tables[0].boards]


def test_each_table_gets_the_game_s_set_from_a_lopsided_collection():
    for share in shared_out(CLUB, [SIZE] * 2, False, game=RANKS):
        assert [item.quantity for item in share] == [2] * 5
    with pytest.raises(TerrainError, match="a game needs 7%"):
        shared_out(CLUB, [SIZE] * 5, False, game=RANKS)


def test_a_table_s_own_pieces_count_toward_its_set():
    fixed = Item(name="Keep", kind=Kind.BUILDING, width=6, depth=6, table=2)
    _, second = shared_out([*CLUB, fixed], [SIZE] * 2, False, game=RANKS)
    assert {item.name: item.quantity for item in second if item.kind == "building"} == {
        "Keep": 1,
        "Mill": 1,
    }


def test_terrain_keeps_its_distance_from_the_next_round_s_objectives():
    for layout in planned("aos-4", ["dawn-of-war", "hammer-and-anvil"]):
        assert (len(layout.terrain), errors(layout)) == (4, [])


@pytest.mark.sweep(long=True)
def test_each_round_s_home_objectives_are_areas_in_its_own_zones():
    for layout in planned("40k-11", ["hammer-and-anvil", "dawn-of-war"]):
        roles = Counter(each.parts[0].objective for each in layout.pieces)
        assert roles["home"] == roles["expansion"] == 2
        homes = [each for each in layout.pieces if each.parts[0].objective == "home"]
        assert all(
            any(zone.shape.intersects(each.footprint) for each in homes) for zone in layout.zones
        )


def test_a_collection_may_use_players_words_and_says_how_it_took_them(tmp_path):
    path = tmp_path / "club.csv"
    words = ("Impassable", "Plateau", "difficult ground", "Trenches", "Bastion", "Hills")
    path.write_text("name,kind,size\n" + "".join(f"Old {each},{each},6x4\n" for each in words))
    read = read_collection(path)
    assert [item.kind for item in read.items] == [
        "building",
        "hill",
        "rough",
        "obstacle",
        "bunker",
        "hill",
    ]
    assert len(read.notes) == 5
    assert read.notes[1] == "Took “Plateau” for the kind hill."

    path.write_text("name,kind,size\nShrine,Place of Power,4x4\nGlade,Wyldwood,9x6")
    with pytest.raises(TerrainError, match="not a kind of terrain"):
        read_collection(path)
    read = read_collection(path, builtin_game("aos-4"))
    assert [(item.kind, item.category) for item in read.items] == [
        ("building", "power"),
        ("wood", "obscuring"),
    ]
    assert read.notes == ("Took “Wyldwood” for Obscuring terrain.",)
    write_collection(read.items, path)
    assert read_collection(path).items == read.items


def test_what_a_row_states_outranks_the_game_s_class():
    thicket = CLUB[1].but(quantity=1, ground=Ground.IMPASSABLE)
    [piece] = playing.start(
        bare_board(None, None, game="kings-of-war").but(stock=(thicket,)), 1
    ).terrain
    assert (piece.parts[0].category, piece.parts[0].ground) == ("forest", "impassable")
