import pytest

from terrain_editor import api
from terrain_editor.editing import arranging, battle
from terrain_editor.editing.symmetry import pair_twins
from terrain_editor.rules.checks.findings import agree
from terrain_editor.rulesets import registry
from terrain_editor.rulesets.crates.shooting import Weapon, shoot
from terrain_editor.rulesets.crates.types import make_crate
from terrain_editor.rulesets.devices import fields, jumps
from tests.boards import block, board
from tests.rules.test_crates_and_devices import devices
from tests.rules.test_hangar import with_hangar
from tests.sheets.test_setup_sheet import printed

SET_UP = board(
    *(make_crate("large-wooden").at((x, 20)) for x in (10, 12, 14)),
    *devices("gate", (30, 10)),
    *devices("generator", (20, 26), (50, 26)),
    *devices("door", (40, 40)),
    block(60, 10),
)
EXPLODES, SHRINKS = (6, 6, 6), (6, 2, 3)


def fought(layout):
    for piece_id, dice in (("p2", SHRINKS), ("p1", EXPLODES), ("p3", SHRINKS), ("p2", EXPLODES)):
        layout = shoot(layout, {piece_id: 1}, Weapon(), dice)
    layout = jumps.jump(layout, layout.piece("p4"), "Scouts", False, (2,))
    layout = fields.set_device_state(layout, layout.piece("p4"), "broken")
    layout = fields.set_device_state(layout, layout.piece("p7"), "open")
    layout = fields.end_turn(fields.save_shots(layout, layout.piece("p5"), 1, (6,)), (2,))
    return fields.shut_down(layout, layout.piece("p6"), (6,))


def reopened(layout, tmp_path):
    api.save(layout, tmp_path / "a.json")
    return api.load(tmp_path / "a.json")


def test_the_set_up_survives_a_battle_and_a_file(tmp_path):
    again = battle.before_battle(reopened(fought(SET_UP), tmp_path))
    assert again.pieces == SET_UP.pieces
    assert registry.list_guides(again) == registry.list_guides(SET_UP)
    assert not jumps.travellers(again)
    assert not again.progress.has_battle


def test_the_sheet_shows_the_set_up(tmp_path):
    assert printed(fought(SET_UP), tmp_path, log=True) == printed(SET_UP, tmp_path, log=True)


def test_edits_made_meanwhile_stay():
    edited = arranging.move_things(fought(SET_UP), ["p4", "p8"], 1, 0).without_pieces(["p3"])
    again = battle.before_battle(edited.with_added_pieces(block(5, 5)))
    assert (again.piece("p8").x, again.piece("p4").x) == (61, 31)
    assert again.piece("p4").device.state == "working"
    assert [each.id for each in again.pieces] == ["p1", "p2", "p4", "p5", "p6", "p7", "p8", "p9"]


def test_a_crate_goes_back_into_its_hangar_wherever_that_is_now():
    layout = with_hangar()
    after = shoot(layout, {"p3": 1}, Weapon(), EXPLODES)
    ids = [each.id for each in layout.pieces]
    wanted = arranging.move_things(layout, ids, 5, 3).piece("p3")
    again = battle.before_battle(arranging.move_things(after, ids, 5, 3))
    assert again.piece("p3").centre == pytest.approx(wanted.centre)
    assert not battle.before_battle(after.without_pieces(ids)).pieces


def test_twins_and_agreements_come_back(tmp_path):
    pair = (make_crate("small").at(at) for at in ((20, 20), (52, 28)))
    layout = pair_twins(board(*pair, block(20, 21)), "turn")
    layout = agree(layout, api.check(layout))
    after = reopened(shoot(layout, {"p1": 1}, Weapon(), EXPLODES), tmp_path)
    assert (battle.before_battle(after).pieces, after.agreements) == (
        layout.pieces,
        layout.agreements,
    )
    assert (
        reopened(battle.before_battle(after.without_pieces(["p2"])), tmp_path).piece("p1").twin
        == ""
    )
