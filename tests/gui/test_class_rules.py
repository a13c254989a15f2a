"""What a game's classes say holds for a user's drags, tape and overlays."""

import pytest

from terrain_editor.model import Kind
from tests.analysis.test_class_sight import board_with
from tests.boards import block, broken, footprint
from tests.rules.test_own_classes import HALVES, SKIRMISH, board_of, with_piece


def test_a_piece_dragged_out_of_its_half_is_marked_and_fix_it_takes_it_back(editor):
    user = editor(with_piece(board_of(HALVES), Kind.WOOD, (20, 30), player=1))
    user.drag((20, 30), (20, 18))
    assert broken(user.layout) == ["own-half"]
    user.push("Fix it")
    assert not broken(user.layout)
    assert footprint(user.layout.terrain[0]).bounds[1] == pytest.approx(22.1, abs=0.11)


def test_the_tape_names_a_game_s_cover(editor):
    user = editor(with_piece(board_of(SKIRMISH), Kind.WOOD, (10, 10)))
    user.keys("M")
    user.drag((20, 10), (10, 10))
    assert user.canvas.tool.reading == "10 in · clear, with soft cover from It"


def test_a_model_in_an_area_that_lets_no_sight_out_sees_nothing(editor):
    ruin = block(8, 7, 6, 6, kind="ruin", part={"category": "heavy"})
    user = editor(board_with("horus-heresy", ruin))
    user.choose("Overlay", "Seen from the pointer")
    user.hover((8, 7))
    assert user.window.editor.analyst.overlay.shade.area == pytest.approx(16 * 14)
