"""Going into a hamlet or a group, Change into, smooth handles, and the bar beside the selection."""

from itertools import combinations
from pathlib import Path

import pytest
import shapely
import shapely.affinity
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QToolBar, QToolButton

from terrain_editor import api
from terrain_editor.editing.symmetry import pair_twins
from terrain_editor.files.reading import layout_from_bytes
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.library.pieces.builder import plain_piece
from terrain_editor.model import Kind
from terrain_editor.model.pieces.piece import assemble_piece
from tests.boards import block, board, corners, course, footprint
from tests.gui.user import ALT, CTRL, one_step

HAMLET = Path(__file__).parents[1] / "samples" / "hamlet.json"
BAR = "Commands for the selection"


def houses(piece):
    loose = (part for part in piece.parts if not part.attached)
    return [shapely.Polygon(corners(piece, part.outline)) for part in loose]


def middles(piece):
    return [(round(each.centroid.x, 2), round(each.centroid.y, 2)) for each in houses(piece)]


def assert_apart(piece):
    assert all(a.intersection(b).area < 0.02 for a, b in combinations(houses(piece), 2))


def farm(x=20, y=20, **details):
    """Two houses 1 in apart, and a wall 2 in south of them."""
    things = block(x, y, 4, 3), block(x + 5, y, 4, 3), block(x, y + 4, 4, 1, "obstacle")
    parts = [thing.table_parts[0] for thing in things]
    return assemble_piece("Group of 2 buildings", parts, **details)


def lightness(user, point):
    return user.canvas.grab().toImage().pixelColor(user.pixel(point).toPoint()).lightness()


def open_menu(user, point):
    user.right_click(point)
    user.focus()  # With no display a menu takes the focus, and all popups would close with it.
    return QApplication.activePopupWidget()


def pick_picture(user, name):
    """Clicks a picture of the open Change into."""
    view = QApplication.activePopupWidget().list
    names = [view.model().index(row).data() for row in range(view.model().rowCount())]
    user.click_row(view, names.index(name))
    assert not QApplication.activePopupWidget()


def bar_buttons(user):
    buttons = user.find(BAR).findChildren(QToolButton)
    assert all(button.toolTip() for button in buttons)
    return [button.accessibleName() for button in buttons if button.isVisible()]


def test_a_double_click_enters_the_hamlet_and_one_ruin_moves(editor):
    user = editor(api.load(HAMLET))
    before = middles(user.piece("p12"))
    x, y = before[0]
    lit, outside = lightness(user, before[3]), lightness(user, (90, 33))
    user.double_click((x, y))
    assert (lightness(user, before[3]), lightness(user, (90, 33)) < outside - 15) == (lit, True)
    with one_step(user):
        user.drag((x, y), (x + 3, y), CTRL)
    after = middles(user.piece("p12"))
    assert (after[0], after[1:]) == (pytest.approx((x + 3, y), abs=0.02), before[1:])
    assert len(user.layout.terrain) == 20
    assert layout_from_bytes(user.document.to_bytes()) == user.layout
    user.keys("Esc")
    assert (user.document.selection, lightness(user, (90, 33))) == ({"p12"}, outside)


def test_the_keyboard_enters_steps_nudges_turns_and_deletes(editor):
    user = editor(board(farm(), rules=""))
    user.keys("]", "Return", "]", "Shift+Right", *"RRRRRR")
    assert houses(user.piece("p1"))[1].bounds == pytest.approx((24.5, 18, 27.5, 22), abs=0.01)
    user.keys("]", "Down")
    assert middles(user.piece("p1")) == [(20, 20), (26, 20), (20, 24.25)]
    user.keys("]", "Del")
    assert (user.piece("p1").name, middles(user.piece("p1"))) == (
        "Building",
        [(26, 20), (20, 24.25)],
    )
    user.keys("Return")
    user.drag((27.5, 22), (29, 23))
    assert houses(user.piece("p1"))[0].bounds == pytest.approx((24.5, 18, 29, 23), abs=0.01)
    user.keys("Esc", "Esc", "Right")
    assert (middles(user.piece("p1"))[1], len(user.layout.pieces)) == ((20.25, 24.25), 1)


def test_a_click_outside_leaves_and_one_between_the_houses_does_not(editor):
    user = editor(board(farm(), block(50, 20), rules=""))
    user.double_click((25, 20))
    user.click((19, 22.6))
    user.drag((20, 24), (20, 27))
    assert middles(user.piece("p1")) == [(20, 20), (25, 20), (20, 27)]
    user.click((50, 20))
    user.drag((20, 20), (20, 10))
    assert middles(user.piece("p1")) == [(20, 10), (25, 10), (20, 17)]


def test_parts_are_kept_off_each_other_and_the_user_is_told(editor):
    user = editor(board(farm(), rules=""))
    user.double_click((25, 20))
    user.keys("Shift+Left", "Left")
    assert (user.steps, "in the way" in user.notice) == (1, True)
    user.drag((24, 20), (22.5, 20))
    assert "overlap the building" in user.notice
    for act in (lambda: user.keys("R"), lambda: user.type("Length", "9")):
        act()
        assert "moved aside" in user.notice
        assert_apart(user.piece("p1"))
    user.click((20, 24))
    user.keys("Ctrl+D")
    user.drag((19, 20), (19, 14), ALT)
    assert (len(houses(user.piece("p1"))), user.piece("p1").name) == (5, "Group of 3 buildings")
    assert_apart(user.piece("p1"))


def test_one_house_is_resized_and_changed_and_its_twin_follows(editor):
    pair = farm(), farm().turned(180, (36, 24))
    user = editor(pair_twins(board(*pair, rules=""), "turn"))
    user.double_click((25, 20))
    grip = user.handles.grips[1, 0]
    user.drag(grip, (grip[0] + 2, grip[1]))
    user.pick(open_menu(user, (20, 20)), "Change into")
    pick_picture(user, "Ruin")
    user.choose("Cover", "2+")
    for piece in user.layout.pieces:
        loose = [(part.kind, part.cover) for part in piece.parts if not part.attached]
        assert loose == [("ruin", 2), ("building", 4), ("obstacle", 4)]
    assert middles(user.piece("p2")) == [(52, 28), (46, 28), (52, 24)]


def test_a_locked_hamlet_is_neither_entered_nor_changed(editor):
    user = editor(board(farm(locked=True), rules=""))
    user.double_click((25, 20))
    user.keys("Right", "C")
    assert (user.steps, user.document.part, "locked" in user.notice) == (0, None, True)
    assert not QApplication.activePopupWidget()


def test_a_group_is_entered_and_then_a_hamlet_in_it(editor):
    user = editor(board(farm(group="g"), block(40, 20, group="g"), rules=""))
    user.double_click((40, 20))
    user.drag((40, 20), (40, 30))
    user.double_click((25, 20))
    user.keys("Shift+Up", "Esc", "Shift+Left", "Esc", "Shift+Down")
    assert middles(user.piece("p1")) == [(19, 21), (24, 20), (19, 25)]
    assert (user.piece("p2").centre, user.piece("p2").group) == ((40, 31), "g")


def test_a_right_click_changes_a_hill_into_a_wood_in_place(editor):
    user = editor(api.load(HAMLET))
    hill = user.piece("p9")
    menu = open_menu(user, hill.centre)
    assert 6 <= sum(not action.isSeparator() for action in menu.actions()) <= 8
    with one_step(user):
        user.pick(menu, "Change into")
        pick_picture(user, "Pine wood")
    wood, [part] = user.piece("p9"), user.piece("p9").parts
    assert (wood.name, part.kind, part.look, part.height) == ("Pine wood", "wood", "pines", 5)
    assert (wood.player, wood.turn, wood.angle) == (hill.player, hill.turn, hill.angle)
    assert footprint(wood).hausdorff_distance(footprint(hill)) < 0.01


def test_the_context_menu_is_short_and_the_edit_menu_has_the_rest(editor):
    def texts(menu):
        return {action.text().replace("&", "") for action in menu.actions()} - {""}

    user = editor(board(farm(), rules=""))
    menu = open_menu(user, (20, 20))
    assert len(texts(menu)) == 8
    user.pick(menu, "Edit Its Parts")
    user.keys("Shift+Up")
    assert middles(user.piece("p1")) == [(20, 19), (25, 20), (20, 24)]
    edit = user.window.findChild(QMenu, "edit-menu")
    assert {"Cut", "Paste", "Align", "Roll This Piece Again"} <= texts(edit)
    assert {"Send Back", "Flip North to South"} <= texts(edit.findChild(QMenu, "arrange-menu"))


def test_a_twin_is_changed_too_and_keeps_its_owner(editor):
    hills = block(20, 36, 8, 6, "hill", player=1), block(52, 12, 8, 6, "hill", 180, player=2)
    user = editor(pair_twins(board(*hills, rules=""), "turn"))
    user.click((20, 36))
    user.push("Change into…", user.find(BAR))
    pick_picture(user, "Marsh")
    first, second = user.layout.pieces
    assert [(piece.name, piece.player, piece.twin) for piece in (first, second)] == [
        ("Marsh", 1, "p2"),
        ("Marsh", 2, "p1"),
    ]
    image = shapely.affinity.rotate(footprint(first), 180, (36, 24))
    assert image.hausdorff_distance(footprint(second)) < 0.01


def test_the_panel_opens_the_pictures_and_the_keyboard_tries_them(editor):
    user = editor(board(course((30, 0), (30, 48)), block(50, 20, 8, 6), rules=""))
    user.click((50, 20))
    user.push("Change into…", user.panel("Piece"))
    popup = QApplication.activePopupWidget()
    QTest.keyClicks(popup.search, "lake")
    QTest.keyClick(popup.search, Qt.Key.Key_Down)
    assert (user.piece("p2").kind, user.layout.piece("p2").kind) == ("lake", "building")
    QTest.keyClick(popup.list, Qt.Key.Key_Escape)
    assert (user.piece("p2").kind, user.steps) == ("building", 0)
    user.click((30, 10))
    user.keys("C")
    popup = QApplication.activePopupWidget()
    assert {row.recipe.kind for row in popup.list.model().rows if not isinstance(row, str)} == {
        "river",
        "stream",
    }
    user.type("Search for what it becomes", "stream", popup)
    assert footprint(user.piece("p1")).bounds == pytest.approx((29, 0, 31, 48), abs=0.01)


def test_a_wood_has_a_few_handles_and_one_pulls_a_bulge(editor, monkeypatch):
    user = editor(board(plain_piece(Kind.WOOD).at((30, 24)), rules=""))
    before, shown = footprint(user.piece("p1")), []
    user.double_click((30, 24))
    monkeypatch.setattr(MarkPainter, "paint_handle", lambda _, at, **__: shown.append(at))
    user.canvas.repaint()
    assert 6 <= len(shown) <= 8
    x, y = min(shown, key=lambda at: at[1])
    with one_step(user):
        user.drag((x, y), (x, y - 3))
    after = footprint(user.piece("p1"))
    assert after.exterior.distance(shapely.Point(x, y - 3)) < 0.02
    assert (after & shapely.LineString([(0, y - 2), (72, y - 2)])).length > 2.5
    assert after.bounds[3] == pytest.approx(before.bounds[3], abs=0.01)


def test_the_bar_does_what_applies(editor):
    marker = plain_piece(Kind.OBJECTIVE).at((50, 20)).but(number=1)
    user = editor(board(block(20, 20, 6, 4), marker))
    user.click((50, 20))
    assert bar_buttons(user) == ["Lock", "Delete"]
    user.click((20, 20))
    bar = user.find(BAR)
    place = bar.geometry()
    assert len(bar_buttons(user)) == 7
    for name in ("Turn Right", "Turn Right", "Turn Left"):
        user.push(name, bar)
        assert (bar.pos() - place.topLeft()).manhattanLength() <= 2
    assert user.piece("p1").angle == 15
    for name in ("Flip West to East", "Roll This Piece Again", "Lock"):
        with one_step(user):
            user.push(name, bar)
    assert bar_buttons(user) == ["Unlock"]
    user.push("Unlock", bar)
    user.push("Delete", bar)
    assert (user.piece("p1"), bar.isVisible()) == (None, False)


def test_the_bar_keeps_off_the_selection_and_the_tools_and_hides_in_a_drag(editor):
    river = course((0, 1), (36, 24), (72, 47))
    user = editor(board(block(30, 35), block(69, 3, 6, 6), river, rules=""))

    def assert_clear():
        bar, [piece] = user.find(BAR), user.document.selected
        box = bar.geometry()
        assert user.canvas.rect().contains(box)
        for tools in filter(QToolBar.isVisible, user.window.findChildren(QToolBar)):
            corner = user.canvas.mapFromGlobal(tools.mapToGlobal(QPoint()))
            assert not box.intersects(QRect(corner, tools.size()))
        view = user.canvas.view
        ground = shapely.box(*view.to_table(box.topLeft()), *view.to_table(box.bottomRight()))
        handles = shapely.MultiPoint([*user.handles.grips.values(), user.handles.turn])
        assert 5 < ground.distance(footprint(piece) | handles) * view.scale < 60
        return ground

    for point in ((69, 3), (36, 24), (30, 35)):
        user.click(point)
        ground = assert_clear()
    assert ground.bounds[3] < 33
    for notches in (3, -6):
        user.wheel((28, 30), notches)
        QApplication.processEvents()
        QApplication.processEvents()
        assert_clear()
    bar = user.find(BAR)
    with user.dragging((30, 35), (15, 35)):
        QApplication.processEvents()
        assert not bar.isVisible()
    assert assert_clear().centroid.x == pytest.approx(15, abs=0.5)
