"""House rules change what terrain costs a move, and how models move and charge."""

from PySide6.QtWidgets import QListWidget

from terrain_editor import api
from terrain_editor.library.games import builtin_game
from terrain_editor.model.army_rules import Cost, FastMove
from tests.boards import board
from tests.gui.clipping import cut_off
from tests.gui.mouse import Mouse
from tests.gui.user import one_step

FOLDS = ("Other models and turning", "Climbing and flying", "The fast move", "The charge")


def test_a_class_gets_its_own_cost_and_the_game_other_moves_and_charges(editor, tmp_path):
    user, usual = editor(board().but(game="old-world")), builtin_game("old-world")
    mouse = Mouse(user)

    def edit(dialog):
        mouse.turn_to("Moves")
        mouse.click_in("What terrain costs", "Wood: 1 in less, lower die")
        mouse.choose("Speed in it", "Half speed")
        mouse.fill("Move is less by", "0")
        user.push("A fast move must go round it")
        listed = user.find("What terrain costs", kind=QListWidget).currentItem().text()
        assert listed == "Wood: half speed, no fast move, lower die"
        mouse.click_in("What terrain costs", "Hill: no cost")
        for _ in range(2):
            user.push("A move ends on reaching it")
        mouse.click_in("What terrain costs", "Deep water: impassable")
        assert "Nobody can enter it" in mouse.read()
        for fold in FOLDS:
            user.unfold(fold)
        mouse.fill("Keep from enemies", "2")
        user.choose("Climbing", "Costs its height")
        mouse.fill("It is called", "Jog")
        user.push("It adds a D6")
        user.choose("Plus dice", "2D6")
        mouse.fill("Must end within", "1/2")
        assert not cut_off(dialog)
        user.push("Use this game")

    with one_step(user), user.answering(edit):
        mouse.choose("Game", "House rules…")
    game, jog = user.layout.game, FastMove(name="Jog", moves=2, adds_die=True)
    costs = {key: category.cost for key, category in game.terrain.items() if category.cost}
    assert costs == {"wood": Cost(times=2, bars_fast=True, charge="lower-die")}
    assert game.movement == usual.movement.but(keeps_away=2, climbing=1, fast=jog)
    assert game.armies.charge == usual.armies.charge.but(dice="2d6", reach=0.5)
    api.save(user.layout, tmp_path / "board.json")
    assert api.load(tmp_path / "board.json").game == game


def test_a_game_without_classes_has_costs_for_its_sorts_of_ground(editor):
    user = editor(board())
    mouse = Mouse(user)

    def edit(dialog):
        mouse.turn_to("Moves")
        mouse.click_in("What terrain costs", "Difficult ground: half speed")
        mouse.choose("Speed in it", "Full speed")
        mouse.fill("Longest move", "6")
        user.push("Use this game")

    with user.answering(edit):
        mouse.choose("Game", "House rules…")
    costs = user.layout.game.movement.costs
    assert costs == {"difficult": Cost(cap=6), "very-difficult": Cost(times=4)}
