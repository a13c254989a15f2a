"""Version 2's copies of built-in games get the rules of movement of their originals."""

import pytest

from terrain_editor import api
from terrain_editor.files.stored.game_file import game_from_bytes, read_game
from terrain_editor.library.games import builtin_game
from terrain_editor.model import TerrainError
from terrain_editor.model.army_rules import Charge, Cost, Movement
from tests.files.test_samples_of_version_2 import SAMPLES

OLD_ARMIES = {
    "40k-10": 'two_neighbours_from = 7, charge = { dice = "2d6", extra = 1 }, reserves = [6, 9]',
    "aos-4": 'coherency = 0.5, two_neighbours_from = 7, charge = { dice = "2d6", extra = 0.5 }',
    "classic": "charge = { extra = 6 }",
    "impetus": 'ranked = true, block_sight = true, types = ["Mounted"]',
}


def old_game(armies, more=""):
    return game_from_bytes(f'version = 2\nname = "Ours"\narmies = {{ {armies} }}\n{more}'.encode())


def rules_of(game):
    return game.movement, game.armies.but(units=(), types=())


@pytest.mark.parametrize("name", ["40k-11", "old-world", "one-page-rules"])
def test_a_saved_copy_plays_as_its_original(name):
    assert rules_of(read_game(SAMPLES / f"rules-{name}.toml")) == rules_of(builtin_game(name))


def test_so_do_house_rules_in_a_file_and_in_a_board():
    usual = rules_of(builtin_game("kings-of-war"))
    assert rules_of(read_game(SAMPLES / "house-rules.toml")) == usual
    assert rules_of(api.load(SAMPLES / "board-house-rules.json").game) == usual


@pytest.mark.parametrize("name", OLD_ARMIES)
def test_so_do_copies_of_the_other_games(name):
    assert rules_of(old_game(OLD_ARMIES[name])) == rules_of(builtin_game(name))


def test_a_copy_keeps_what_its_user_changed():
    armies = 'coherency = 1, two_neighbours_from = 5, charge = { dice = "2d6", extra = 2 }'
    game = old_game(armies, 'terrain.obstacle = { name = "Wall", kinds = ["obstacle"] }')
    assert (game.armies.coherency, game.armies.two_neighbours_from) == (1, 5)
    assert game.armies.charge == Charge(dice="2d6", follows_move=True, reach=2)
    assert game.terrain["obstacle"].cost == Cost(is_climbed=True)


@pytest.mark.parametrize("armies", ["", "ranked = true, block_sight = true", "charge.extra = 3"])
def test_a_game_of_the_user_s_own_gets_nobody_s_rules(armies):
    game = old_game(armies)
    assert (game.movement, game.armies.charge.follows_move) == (Movement(), False)


@pytest.mark.parametrize(
    ("armies", "more"), [("charge = 3", ""), (OLD_ARMIES["aos-4"], "movement = 1\nterrain = 2")]
)
def test_a_faulty_copy_is_refused_as_any_other(armies, more):
    with pytest.raises(TerrainError, match="Expected"):
        old_game(armies, more)
