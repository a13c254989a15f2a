"""Building by light, on the one display that these tests have. tests/displays has a second."""

import shutil

import numpy as np
import pytest
import shapely
from PySide6.QtCore import QPoint, QRect, QSettings
from PySide6.QtTest import QTest

from terrain_editor.model import Board, Event, EventTable, Round, Table
from tests.armies import with_unit
from tests.boards import block, board
from tests.gui.organiser import Organiser
from tests.gui.real_display import run_on_display
from tests.gui.user import LEFT
from tests.light import EIGHTH, Builder, Photo, homography, rectangle

WHITE, CYAN, PINK, YELLOW, BLUE = "ffffff", "00e5ff", "ff6ec7", "ffe100", "58b0ff"
SKEWED = [(60, 90), (750, 40), (785, 700), (15, 640)]
SMALL = (0, 0, 36, 24)
"""A table on which the 800 pixels of this display are as fine as a projector's on a large one."""
HOUSE, WOOD = block(8, 8, 5, 3, angle=20), block(27, 16, 6, 5, "wood", angle=50)


def small_board(*pieces, **others):
    return board(*(pieces or (HOUSE, WOOD)), rules="", table="36x24in", **others)


def lit(user):
    builder = Builder(user).open()
    builder.push("Use this display")
    return builder


def lined_up(user, targets=SKEWED):
    builder = lit(user)
    corners = builder.drag_rings(targets)
    builder.keys("Return")
    return builder, corners


def shows(builder, corners, *pieces, patch=SMALL, colour=WHITE):
    shapes = [piece.footprint for piece in pieces]
    return builder.photograph(corners, patch).measure_misfit(colour, shapes) < EIGHTH


def test_the_outlines_are_stepped_through_and_follow_edits(editor, qtbot):
    user = editor(small_board(deployment="dawn-of-war"))
    builder, corners = lined_up(user)
    assert shows(builder, corners, HOUSE, WOOD)
    builder.push("One at a time")
    assert "Step 1 of 2\nNo. 1 Building" in builder.read()
    assert shows(builder, corners, HOUSE)
    QTest.mouseClick(builder.light, LEFT)
    assert shows(builder, corners, WOOD)

    with qtbot.waitSignal(builder.controls.projection.changed):
        user.drag((27, 16), (22, 14))
    moved = user.layout.terrain[1]
    assert moved.x < 23
    assert shows(builder, corners, moved)

    builder.keys("PgDown")
    photo = builder.photograph(corners, SMALL)
    assert not len(photo.find(WHITE))
    assert np.ptp(photo.find(BLUE), axis=0) == pytest.approx(
        np.ptp(np.reshape(user.layout.zone_of(1).bounds, (2, 2)), axis=0), abs=EIGHTH
    )


def test_a_projector_behind_a_mirror_is_checked_by_paper_and_nudged(editor):
    builder = lit(editor(small_board()))
    builder.choose("Check with", "Letter paper")
    builder.push("Mirror")
    builder.push("Turn")
    corners = builder.drag_rings([SKEWED[index] for index in (0, 3, 2, 1)])
    paper = builder.photograph(corners, SMALL).find(CYAN)
    assert np.ptp(paper, axis=0) == pytest.approx((11, 8.5), abs=EIGHTH)

    builder.keys("1", "Shift+Right", *["Down"] * 4, "Return")
    corners[0] = homography(rectangle(*SMALL), corners)([(0.5, 0.25)])[0]
    assert shows(builder, corners, HOUSE, WOOD)


def test_crossed_corners_are_refused_and_none_leaves_the_display(editor):
    builder = lit(editor(small_board()))
    builder.drag_rings([(700, 60), (100, 100), (900, 900), (50, 700)])
    assert builder.list_rings()[2].tolist() == [800, 800]
    builder.keys("Return")
    assert "The sides cross" in builder.read()
    builder.push("Start again")
    before = builder.list_rings()
    QTest.mousePress(builder.light, LEFT, pos=QPoint(*map(round, before[0])))
    QTest.mouseMove(builder.light, QPoint(300, 300))
    builder.keys("Esc")
    assert (builder.list_rings() == before).all()
    builder.push("Done: show the board")
    assert "All at once" in builder.read()


def test_it_is_remembered_but_never_taken_unseen_for_another_size_of_table(editor, qtbot):
    user = editor(small_board())
    builder, corners = lined_up(user)
    builder.keys("Esc")
    assert not builder.light
    builder.keys("Esc")
    assert not builder.controls

    builder = lit(user)
    assert shows(builder, corners, HOUSE, WOOD)
    user.document.edit("resize", user.layout.but(table=Table(32, 22)))
    qtbot.waitUntil(lambda: "table of 3×2 ft, and this board is 32×22 in" in builder.read())
    builder.keys("Return")
    assert shows(builder, corners, HOUSE, WOOD)
    before = builder.list_rings()
    user.document.edit("resize", user.layout.but(table=Table(72, 48)))
    qtbot.waitUntil(lambda: "this board is 6×4 ft" in builder.read())
    assert not np.allclose(builder.list_rings(), before, atol=20)


def test_a_damaged_setting_counts_as_none(editor):
    user = editor(small_board())
    builder, _ = lined_up(user)
    [key] = (key for key in QSettings().allKeys() if key.endswith("/whole"))
    for damaged in ("words", "0 0 36 24" + " nan" * 8, "0 0 36 24 0 0 1 0 1 1"):
        builder.controls.close()
        QSettings().setValue(key, damaged)
        assert "Drag each ring" in lit(user).read()


def test_a_piece_that_is_barely_in_the_light_waits_for_the_other_half(editor):
    builder = lit(editor(small_board(HOUSE, block(20.5, 16, 6, 5, "wood"))))
    builder.choose("Light falls on", "The West half")
    builder.keys("Return")
    builder.push("One at a time")
    assert "Step 1 of 1\nNo. 1 Building" in builder.read()
    builder.push("Do the East half")
    builder.push("Done: show the board")
    builder.push("One at a time")
    assert "Step 1 of 1\nNo. 2 Wood" in builder.read()


def test_a_piece_that_is_far_larger_than_the_light_is_still_shown(editor):
    user = editor(small_board(block(12, 10, 20, 14)))
    builder = lit(user)
    builder.choose("Light falls on", "Another part")
    for name, text in (("Width", "6"), ("Depth", "6")):
        user.type(name, text, builder.controls)
    builder.push("Done: show the board")
    builder.push("One at a time")
    assert "Step 1 of 1\nNo. 1 Building" in builder.read()
    assert "Light falls on another part" in builder.read()


def test_a_table_is_built_a_half_or_a_part_at_a_time(editor):
    user = editor(small_board())
    builder = lit(user)
    builder.choose("Light falls on", "The West half")
    corners = builder.drag_rings(SKEWED)
    builder.keys("2")
    assert "North edge, 18 in from West" in builder.read()
    builder.keys("Return")
    assert shows(builder, corners, HOUSE, patch=(0, 0, 18, 24))
    builder.push("Do the East half")
    builder.push("Done: show the board")
    assert shows(builder, corners, WOOD, patch=(18, 0, 36, 24))

    builder.push("Line up again")
    builder.choose("Light falls on", "Another part")
    for name, text in (("Width", "16"), ("Depth", "14"), ("From West", "19"), ("From North", "9")):
        user.type(name, text, builder.controls)
    corners = builder.drag_rings(SKEWED)
    builder.push("Done: show the board")
    assert shows(builder, corners, WOOD, patch=(19, 9, 35, 23))


def test_the_line_of_keys_leaves_the_board_at_a_key_and_returns_with_the_mouse(editor):
    builder, _ = lined_up(editor(small_board()))

    def has_words_at_its_foot():
        light = builder.light
        foot = light.grab(QRect(0, light.height() - 30, light.width(), 30))
        return bool(len(Photo(foot, SKEWED, SMALL).find("a0a0a0")))

    builder.keys("Space")
    assert not has_words_at_its_foot()
    QTest.mouseMove(builder.light.windowHandle(), QPoint(300, 300))
    assert has_words_at_its_foot()


def test_no_army_is_ever_lit(editor, qtbot):
    user = editor(small_board(deployment="dawn-of-war"))
    builder, _ = lined_up(user)

    def see_every_stage():
        builder.keys("A")
        for _ in range(4):
            yield builder.light.grab().toImage()
            builder.keys("Space")

    bare = list(see_every_stage())
    with qtbot.waitSignal(builder.controls.projection.changed):
        user.document.replace(with_unit(user.layout, 1, (18, 20), models=5), None)
    assert user.document.is_planning
    assert list(see_every_stage()) == bare


def test_an_event_lights_only_what_moves_on_the_chosen_table(editor, tmp_path, qtbot):
    wall, hill = block(18, 3, 6, 1, "obstacle"), block(8, 19, 6, 5, "hill")
    larger = block(27, 16, 6.5, 5.5, "wood", angle=50)
    tables = []
    for number, wood in enumerate((WOOD, larger), 1):
        rounds = (small_board(HOUSE, wall, hill, wood.at(at)) for at in ((27, 16), (24, 10)))
        boards = tuple(Board(layout, locked=True) for layout in rounds)
        tables.append(EventTable(number, Table(36, 24), (), boards))
    event = Event(name="Cup", seed=1, rounds=(Round(is_shared=True),) * 2, tables=tuple(tables))
    organiser = Organiser(editor(small_board()), tmp_path / "cup.json", event)
    organiser.show_round(2)
    organiser.push("Build by light")
    builder = Builder(organiser.user)
    builder.push("Use this display")
    corners = builder.drag_rings(SKEWED)
    builder.keys("Return")
    assert "Move 1 piece." in builder.read()
    builder.choose("Build", "Table 2")
    builder.keys("Space")
    assert "Step 1 of 1\nMove No. 4 Wood." in builder.read()
    photo = builder.photograph(corners, SMALL)
    goal = larger.at((24, 10))
    assert (
        shapely.distance(shapely.points(photo.find(WHITE)), goal.footprint.boundary).max() < EIGHTH
    )
    pink = shapely.MultiPoint(photo.find(PINK))
    assert max(map(pink.distance, shapely.points(larger.footprint.exterior.coords))) < 0.3

    builder.push("Only what moves after round 1")
    assert shows(builder, corners, HOUSE, wall, hill, goal)
    organiser.user.push("Work on a copy")
    qtbot.waitUntil(lambda: "Build\n" not in builder.read())


def test_closing_the_editor_puts_the_light_out(editor):
    user = editor(small_board())
    light = lit(user).light
    assert light.isFullScreen()
    user.window.close()
    assert not light.isVisible()


def test_a_move_that_is_barely_in_the_light_waits_for_the_other_half(editor, tmp_path):
    wood, hill = block(20.5, 6, 6, 5, "wood"), block(8, 19, 6, 5, "hill")
    wall = block(30, 3, 6, 1, "obstacle")
    rounds = (small_board(HOUSE, hill, wall, wood.at((20.5, y))) for y in (6, 16))
    table = EventTable(1, Table(36, 24), (), tuple(Board(layout, locked=True) for layout in rounds))
    event = Event(name="Cup", seed=1, rounds=(Round(is_shared=True),) * 2, tables=(table,))
    organiser = Organiser(editor(small_board()), tmp_path / "cup.json", event)
    organiser.show_round(2)
    organiser.push("Build by light")
    builder = Builder(organiser.user)
    builder.push("Use this display")
    builder.choose("Light falls on", "The West half")
    builder.keys("Return")
    builder.keys("Space")
    assert "Wood" not in builder.read()
    builder.push("Do the East half")
    builder.push("Done: show the board")
    builder.keys("Space")
    assert "Wood" in builder.read()


@pytest.mark.skipif(not shutil.which("xrandr"), reason="It needs xrandr to make a second display.")
@pytest.mark.sweep(long=True)
def test_with_a_second_display(pytestconfig, wide_display):
    done = run_on_display(pytestconfig, "tests/displays", wide_display)
    assert done.returncode == 0, done.stdout + done.stderr
