"""A new board keeps what the user chose, and nothing of the old board or the old game."""

from functools import cache
from itertools import permutations

import pytest
from msgspec.structs import asdict

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.library.games import game_names
from terrain_editor.model import Item, Kind, Note
from terrain_editor.rulesets import playing
from terrain_editor.rulesets.new_board import clear_for_rolling
from tests.armies import with_unit
from tests.boards import block, board
from tests.gui.test_replacing import question

CLASSIC = "Classic 28 mm, with cover saves"
GAMES = ("", *game_names())


@cache
def played(game):
    """A board of this game, with all that a user may have left on it."""
    bare = fresh(game)
    layout = playing.start(bare.but(settings={**bare.settings, "deploy": True}), 3)
    layout = layout.but(settings=bare.settings)
    layout = with_unit(layout, 1, (20, 20)) if not layout.models else layout
    return layout.but(notes=(Note(id="n1", name="Hold here", x=9, y=9),))


@cache
def fresh(game):
    return bare_board(None, None, game=game or None)


def setting(layout):
    """All that a new board is rolled from."""
    markers = [(marker.centre, marker.radius) for marker in layout.of_kind(Kind.OBJECTIVE)]
    return asdict(layout) | {"pieces": markers, "progress": None}


@pytest.mark.parametrize(("old", "new"), list(permutations(GAMES, 2)))
def test_after_any_change_of_game_the_next_board_is_a_fresh_one_s_equal(old, new):
    document = Document(played(old))
    assert document.change_game(new)
    assert setting(clear_for_rolling(document.layout_for_new_board)) == setting(fresh(new))
    assert setting(document.blank_board({}).but(rules="")) == setting(fresh(new).but(rules=""))


def test_classic_after_age_of_sigmar_has_neither_its_objectives_nor_its_zones(editor):
    user = editor(api.generate(game="aos-4", seed=1))
    assert len(user.layout.of_kind(Kind.OBJECTIVE)) == 4
    user.choose("Game", CLASSIC)
    user.keys("F6")
    with user.answering(user.pushing("Start")):
        user.push("Start the game")
    with user.answering(user.pushing("Discard")):
        user.keys("Ctrl+N")
    assert (user.layout.pieces, user.layout.zones) == ((), fresh("classic").zones)
    user.type("Seed", "7")
    assert user.layout == api.generate(game="classic", seed=7)


def test_impetus_s_armies_go_with_their_board(editor):
    user = editor(played("impetus"))
    assert len(user.layout.models) == 20
    user.keys("F8")
    user.choose("Game", CLASSIC)
    user.type("Seed", "7")
    assert user.layout == api.generate(game="classic", seed=7)


def test_the_old_game_is_remembered_through_undo_and_further_changes(editor):
    user = editor(api.generate(game="aos-4", seed=1))
    for game in (CLASSIC, "Kings of War, 3rd edition", "Basic Impetus"):
        user.choose("Game", game)
    user.keys("Ctrl+Z", "Ctrl+Z")
    user.type("Seed", "7")
    assert user.layout == api.generate(game="classic", seed=7)
    user.keys("Ctrl+Z", "Ctrl+Z")
    user.type("Seed", "8")
    assert user.layout.pieces[5:] == api.generate(game="aos-4", seed=8).pieces[5:]


@pytest.mark.parametrize("table", ["60×44 in", "8×4 ft"])
@pytest.mark.long_cases("ft")
def test_a_table_and_a_map_chosen_after_the_game_stand(editor, table):
    user = editor(api.generate(game="aos-4", seed=1))
    user.choose("Game", CLASSIC)
    user.choose("Table size", table)
    user.pick_mission("Dawn of War")
    user.keys("F5")
    assert (user.layout.table.label, user.layout.deployment) == (table, "dawn-of-war")


def test_file_new_has_the_objectives_of_its_map(editor):
    user = editor(api.generate(game="aos-4", seed=1))
    user.keys("Ctrl+N")
    assert setting(user.layout) == setting(fresh("aos-4"))


def test_objectives_that_the_rules_placed_go_and_the_user_s_own_stay():
    designed = playing.start(bare_board("tournament", None, game="classic"), 1)
    assert len(designed.of_kind(Kind.OBJECTIVE)) == 5
    assert not playing.start(designed.but(rules="battle-book"), 1).of_kind(Kind.OBJECTIVE)
    own = board(block(30, 24, 1.5, 1.5, "objective"))
    assert playing.start(own, 1).of_kind(Kind.OBJECTIVE) == list(own.pieces)


def test_generate_asks_before_it_drops_a_plan_and_keeps_the_army(editor):
    layout = with_unit(api.generate(seed=4), 1, (30, 44))
    user = editor(layout.but(armies=(layout.armies[0].but(name="Guard"),)))
    user.drag((30, 44), (34, 44))
    user.keys("F8")
    assert "plans and notes" in question(user, "F5", "Generate")
    assert (user.layout.plans, user.layout.army_of(1).name) == ((), "Guard")


def test_a_setting_that_overrode_one_game_does_not_override_the_next():
    layout = bare_board(None, None, settings={"gap": 1, "density": 80}, game="40k-10")
    assert playing.switch_game(layout, "kings-of-war").settings == {
        "density": 80,
        "symmetry": "none",
    }


@pytest.mark.parametrize("is_the_users_own", [True, False])
def test_a_new_file_keeps_to_the_user_s_collection_but_not_to_another_s_kit(
    editor, is_the_users_own
):
    hill, wood = (Item(name=kind, kind=Kind(kind), width=8, depth=6) for kind in ("hill", "wood"))
    stock = (hill, wood) if is_the_users_own else (hill,)
    user = editor(api.generate(seed=4).but(stock=stock))
    user.window.editor.owned.add([hill, wood])
    user.document.history.setClean()
    user.keys("Ctrl+N")
    assert not user.layout.terrain
    assert user.layout.stock == ((hill, wood) if is_the_users_own else None)
