"""A mission's objectives, by mouse."""

import pytest

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.rulesets import playing
from tests.boards import errors


def places(layout):
    return sorted(marker.centre for marker in layout.of_kind("objective"))


def test_the_old_world_s_objectives_are_chosen_kept_and_undone(editor):
    user = editor(bare_board(None, None, game="old-world"))
    user.push("Generate")
    user.choose("Objectives", "2 objectives")
    assert places(user.layout) == [pytest.approx((36, 12)), pytest.approx((36, 36))]
    assert not errors(user.layout)
    user.pick_mission("Encirclement", "Mission")
    user.push("Generate")
    assert len(places(user.layout)) == 2
    user.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert not places(user.layout)
    assert user.find("Objectives").currentText() == "No added objectives"


def test_a_dragged_loot_token_slides_along_the_centre_line(editor):
    layout = playing.start(bare_board(None, None, deployment="loot", game="kings-of-war"), 1)
    user, token = editor(layout), layout.of_kind("objective")[-1]
    user.drag(token.centre, (token.x + 1, 30))
    assert user.piece(token.id).centre == pytest.approx((token.x + 1, 24), abs=0.2)
    assert "objective-place" not in {finding.rule for finding in api.check(user.layout)}
