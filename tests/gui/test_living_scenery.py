"""Scenery follows the mouse and the keys, within the edit's own undo step."""

from random import Random

import pytest
import shapely

from terrain_editor import api
from tests.boards import block, board, footprint
from tests.gui.test_breaches import card
from tests.gui.test_direct_editing import open_menu, pick_picture
from tests.gui.user import CTRL, one_step
from tests.scenery import decks, hamlet, line, list_faults, pick_drag, road, roads, scenery, shape


def spot_on(piece):
    return shape(piece, piece.parts[0]).representative_point().coords[0]


def drag_by(user, piece_id, across, down):
    x, y = spot_on(user.piece(piece_id))
    user.drag((x, y), (x + across, y + down), CTRL)


def test_the_ruins_take_their_yard_along_during_the_drag_and_the_road_goes_round(editor):
    user = editor(hamlet())
    start, (x, y) = user.layout, spot_on(user.piece("p12"))
    with one_step(user), user.dragging((x, y), (x + 38, y - 21), CTRL):
        assert user.piece("p25").x == pytest.approx(start.piece("p25").x + 38, abs=0.01)
        assert user.piece("p22") == start.piece("p22")
        assert not [finding for finding in user.document.findings if "p25" in finding.pieces]
    assert not list_faults(user.layout)
    assert footprint(user.piece("p25")).buffer(0.3).covers(footprint(user.piece("p12")))
    assert user.piece("p22") != start.piece("p22")
    assert all(user.piece(far) == start.piece(far) for far in ("p23", "p26", "p27", "p34", "p47"))


def test_escape_puts_the_carried_scenery_back(editor):
    user = editor(hamlet())
    with user.dragging(spot_on(user.piece("p12")), (70, 8)):
        user.keys("Esc")
    assert (user.steps, user.document.layout) == (0, hamlet())


def test_a_road_follows_the_crossing_that_is_slid(editor):
    user = editor(hamlet())
    ford = max(decks(user.piece("p19")), key=lambda deck: deck.centroid.y).centroid
    with one_step(user):
        user.drag((ford.x, ford.y), (ford.x, ford.y - 5))
    slid = max(decks(user.piece("p19")), key=lambda deck: deck.centroid.y).centroid
    assert slid.y < ford.y - 4
    assert line(user.piece("p23")).distance(slid) < 0.3
    assert not list_faults(user.layout)


def test_a_dragged_road_bends_and_stays_joined_to_its_edges_and_its_branch(editor):
    user = editor(board(road((0, 20), (72, 20)), road((36, 20), (36, 48)), rules=""))
    with one_step(user), user.dragging((33, 20), (33, 11)):
        assert not list_faults(user.document.layout)
    trunk, branch = map(line, roads(user.layout))
    assert trunk.distance(shapely.Point(33, 11)) < 0.3
    assert trunk.boundary.equals_exact(shapely.MultiPoint([(0, 20), (72, 20)]), 0.01)
    assert trunk.distance(shapely.Point(branch.coords[0])) < 0.2
    assert branch.coords[-1] == pytest.approx((36, 48), abs=0.01)


def test_the_end_of_a_road_slides_along_its_edge(editor):
    user = editor(board(road((0, 20), (72, 20)), rules=""))
    user.drag((0.5, 20), (4, 30))
    assert line(*roads(user.layout)).coords[0] == pytest.approx((0, 30), abs=0.2)


def test_a_road_that_is_tied_to_nothing_moves_whole(editor):
    user = editor(board(road((20, 20), (40, 20)), rules=""))
    user.click((30, 20))
    user.drag((25, 20), (25, 30), CTRL)
    assert line(*roads(user.layout)).bounds == pytest.approx((20, 30, 40, 30), abs=0.01)


def test_many_nudges_are_as_one_move_and_nudging_back_restores_the_scenery(editor):
    start = board(road((0, 24), (72, 24)), block(36, 19), rules="")
    user = editor(start)
    user.click((36, 19))
    user.keys(*["Shift+Down"] * 5)
    nudged = user.layout
    assert not list_faults(nudged)
    user.keys(*["Shift+Up"] * 5)
    assert user.layout == start
    user.drag((36, 19), (36, 24))
    assert user.layout == nudged


def test_the_user_is_told_when_a_road_has_no_way_left(editor):
    start = board(road((20, 24), (72, 24)), road((20, 0), (20, 48)), block(5, 24, 2, 48), rules="")
    user = editor(start)
    user.drag((5, 24), (45, 24))
    assert "no way through" in user.notice
    assert not list_faults(user.layout)
    user.drag((45, 24), (5, 24))
    assert (user.layout, user.notice) == (start, "")


def test_scenery_that_was_moved_by_hand_stays_even_after_saving(editor, tmp_path):
    user = editor(hamlet())
    user.click(spot_on(user.piece("p32")))
    user.keys("Left")
    api.save(user.layout, tmp_path / "board.json")
    user = editor(api.load(tmp_path / "board.json"))
    bush = user.piece("p32")
    drag_by(user, "p14", -8, 0)
    assert (user.steps, user.piece("p32")) == (1, bush)


def test_a_deleted_house_leaves_no_yard_and_a_pasted_one_gets_its_own(editor):
    user = editor(hamlet())
    user.click(spot_on(user.piece("p3")))
    with one_step(user):
        user.keys("Ctrl+X")
    assert not user.piece("p24")
    user.hover((84, 33))
    with one_step(user):
        user.keys("Ctrl+V")
    [house] = user.document.selected
    assert any(
        footprint(yard).buffer(0.3).covers(footprint(house))
        for yard in scenery(user.layout, "yard")
    )
    assert not list_faults(user.layout)


def test_scenery_follows_one_house_of_a_hamlet_a_change_of_kind_and_fix_it(editor):
    user = editor(hamlet())
    user.double_click((15, 33))
    user.drag((15, 33), (5, 30))
    assert any(
        footprint(yard).contains(shapely.Point(5, 30)) for yard in scenery(user.layout, "yard")
    )
    assert not list_faults(user.layout)
    user.keys("Esc", "Esc")
    user.pick(open_menu(user, spot_on(user.piece("p3"))), "Change into")
    pick_picture(user, "Wood")
    assert (user.piece("p3").kind, user.piece("p24"), list_faults(user.layout)) == (
        "wood",
        None,
        [],
    )
    drag_by(user, "p12", 38, -21)
    user.push("Fix it", card(user))
    assert user.piece("p12").y > 20
    assert footprint(user.piece("p25")).buffer(0.3).covers(footprint(user.piece("p12")))
    assert not list_faults(user.layout)


def test_a_road_stays_on_a_branch_that_is_locked(editor):
    branch = road((36, 20), (36, 48)).but(locked=True)
    user = editor(board(road((0, 20), (72, 20)), branch, rules=""))
    user.drag((24, 20), (24, 12))
    assert line(user.piece("p1")).distance(shapely.Point(24, 12)) < 0.5
    assert (user.piece("p2"), list_faults(user.layout)) == (branch.but(id="p2"), [])


@pytest.mark.sweep(long=True)
def test_random_drags_with_the_mouse_leave_the_scenery_right(editor, seeds):
    user = editor(hamlet())
    for seed in seeds(200):
        if seed % 25 == 0:  # By then few roads would be left to try.
            user.document.replace(hamlet(), None)
        user.keys("Esc")
        user.drag(*pick_drag(user.layout, Random(seed))[3:])
        assert not list_faults(user.layout)
    assert user.steps


def test_a_road_comes_back_though_other_pieces_were_moved_meanwhile(editor):
    user = editor(board(block(20, 10), block(60, 40), road((0, 24), (72, 24)), rules=""))
    [straight] = roads(user.layout)
    user.drag((20, 10), (30, 24))
    assert not line(roads(user.layout)[0]).dwithin(shapely.Point(30, 24), 2)
    user.drag((60, 40), (64, 42))
    user.drag((30, 24), (40, 8))
    assert roads(user.layout) == [straight]
    assert [piece.centre for piece in user.layout.terrain] == [(40, 8), (64, 42)]


def test_a_road_does_not_come_back_under_a_piece_that_has_taken_its_place(editor):
    user = editor(board(block(20, 10), block(60, 40, 2, 2), road((0, 24), (72, 24)), rules=""))
    user.drag((20, 10), (30, 24))
    user.drag((60, 40), (34.5, 24))
    user.drag((30, 24), (40, 8))
    assert roads(user.layout)
    assert not list_faults(user.layout)


def test_a_lane_keeps_to_its_ford_when_that_is_slid_right_up_to_its_house(editor):
    user = editor(hamlet())
    user.drag((32.6, 26.7), (71.9, 4.3))
    user.keys("Esc")
    user.drag((29.65, 42), (26.26, 32.56))
    ford = shapely.Point(26.3, 32.6)
    assert any(line(lane).dwithin(ford, 1) for lane in roads(user.layout))
    assert not list_faults(user.layout)
