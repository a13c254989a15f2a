"""Each gesture, with real events. Each is one undo step."""

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QListWidget

from terrain_editor import api
from terrain_editor.editing.arranging import own_size
from terrain_editor.editing.courses import with_crossing
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.sheets.measurements import measure_placements
from terrain_editor.sheets.wording import spot_text
from tests.boards import block, board, broken, course, errors, footprint
from tests.gui.user import ALT, CTRL, LEFT, NONE, SHIFT, one_step


@pytest.fixture
def user(editor):
    return editor(
        board(
            block(10, 10, 6, 4), block(30, 14, 4, 4, "ruin"), block(50, 40, 8, 6, "hill"), rules=""
        )
    )


def spot(user, piece_id):
    return user.piece(piece_id).x, user.piece(piece_id).y


def test_a_piece_is_dragged_from_the_palette(user):
    user.show("Palette")
    user.type("Search pieces", "oasis", enter=False)
    view = user.panel("Palette").list.viewport()
    start, end = QPointF(30, 60), view.mapFromGlobal(user.canvas.mapToGlobal(user.pixel((20, 36))))
    with one_step(user):
        for kind, at, button, held in (
            (QEvent.Type.MouseButtonPress, start, LEFT, LEFT),
            (QEvent.Type.MouseMove, end, Qt.MouseButton.NoButton, LEFT),
            (QEvent.Type.MouseButtonRelease, end, LEFT, Qt.MouseButton.NoButton),
        ):
            QApplication.sendEvent(
                view, QMouseEvent(kind, at, view.mapToGlobal(at), button, held, NONE)
            )
    assert (user.piece("p4").name, spot(user, "p4")) == ("Oasis", (20, 36))


def test_selecting(editor):
    user = editor(board(block(10, 10), block(30, 10, 8, 8, "hill"), block(30, 10), block(50, 40)))
    selected = lambda: sorted(user.document.selection)  # noqa: E731
    user.drag((3, 3), (27, 20))
    assert selected() == ["p1", "p2"]
    user.click((50, 40), SHIFT)
    user.click((10, 10), SHIFT)
    assert selected() == ["p2", "p4"]
    user.keys("Esc")
    user.click((30, 10), ALT)
    assert selected() == ["p2"]
    user.keys("]")
    assert selected() == ["p3"]
    user.keys("Ctrl+A")
    assert (len(selected()), user.steps) == (4, 0)


@pytest.mark.parametrize(
    ("end", "keys", "lands", "guides"),
    [
        ((18.1, 30.9), NONE, (18, 31), 0),
        ((18.1, 30.9), CTRL, (18.1, 30.9), 0),
        ((18.1, 14), SHIFT, (18, 10), 0),
        ((35.7, 30.9), NONE, (36, 31), 1),
        ((24.7, 15.1), NONE, (25, 15), 1),
    ],
)
def test_moves_snap_to_the_grid_centre_lines_and_edges(user, end, keys, lands, guides):
    user.click((10, 10))
    with one_step(user), user.dragging((10, 10), end, keys):
        assert len(user.canvas.tool.gesture._guides) == guides
    assert spot(user, "p1") == pytest.approx(lands, abs=1e-3)


def test_a_drag_shows_distances_to_edges_and_neighbours(user):
    with user.dragging((10, 10), (20, 15)):
        lengths = [
            abs(a[0] - b[0]) + abs(a[1] - b[1])
            for a, b in user.canvas.tool.gesture.distance_lines()
        ]
    assert lengths == [17, 13, 5]


def test_nudging_flipping_and_resizing(user):
    user.click((30, 14))
    for key, lands in (("Right", (30.25, 14)), ("Shift+Up", (30.25, 13))):
        with one_step(user):
            user.keys(key)
        assert spot(user, "p2") == lands
    wall = user.piece("p2").table_parts[0].outline[0]
    with one_step(user):
        user.keys("H")
    assert user.piece("p2").table_parts[0].outline[0] == (60.5 - wall[0], wall[1])

    user.click((10, 10))
    user.keys(*"RRRRRR")
    grip = user.handles.grips[1, 0]
    with one_step(user):
        user.drag(grip, (grip[0], grip[1] + 3.1))
    assert user.piece("p1").bounds == (8, 7, 12, 16)
    user.click((30, 13), SHIFT)
    grip = user.handles.grips[1, 1]
    with one_step(user):
        user.drag(grip, (grip[0] + 24.25, grip[1]))
    assert own_size(user.piece("p2")) == (8, 8)


def test_copy_paste_between_windows_cut_duplicate_and_alt_drag(user, editor):
    other = editor(board())
    user.click((10, 10))
    user.keys("Ctrl+C")
    with one_step(other):
        other.canvas.setFocus()
        other.keys("Ctrl+V")
    assert footprint(other.piece("p1")).equals(footprint(user.piece("p1")))
    with one_step(user):
        user.keys("Ctrl+D")
    assert spot(user, "p4") == (11, 11)
    with one_step(user):
        user.keys("Ctrl+X")
    with one_step(user):
        user.drag((30, 14), (20, 30), ALT)
    assert [spot(user, each) for each in ("p2", "p4")] == [(30, 14), (20, 30)]


def test_groups_locks_and_the_context_menu(user):
    user.drag((3, 3), (35, 20))
    with one_step(user):
        user.keys("Ctrl+G")
    user.keys("Esc")
    user.drag((10, 10), (10, 30), SHIFT)
    assert spot(user, "p2") == (30, 34)
    with one_step(user):
        user.keys("Ctrl+Shift+G")
    user.keys("Esc")
    with one_step(user):
        user.right_click((10, 30))
        user.pick(QApplication.activePopupWidget(), "Lock")
    user.drag((10, 30), (20, 20))
    user.keys("Del")
    assert (spot(user, "p1"), "locked" in user.notice) == ((10, 30), True)


def test_ungroup_takes_a_rolled_group_apart(editor):
    user = editor()
    group = user.piece("p1")
    user.keys("]")
    with one_step(user):
        user.keys("Ctrl+Shift+G")
    assert len(user.layout.pieces) == len(api.generate(seed=4).pieces) - 1 + sum(
        not part.attached for part in group.parts
    )
    assert user.layout.coverage == pytest.approx(api.generate(seed=4).coverage, abs=0.01)


def test_the_tape_measure(user):
    user.keys("M")
    user.drag((40, 10), (43, 14))
    assert (user.canvas.tool.reading.split(" · ")[0], user.steps) == ("5 in", 0)


@pytest.mark.parametrize(
    ("typed", "inches"),
    [("6.5", 6.5), ("6,5", 6.5), ('6 1/2"', 6.5), ("16cm", 6.299), ("4H", 9.449)],
)
def test_length_fields(user, typed, inches):
    user.click((10, 10))
    with one_step(user):
        user.type("Length", typed)
    assert own_size(user.piece("p1")) == pytest.approx((inches, 4), abs=1e-3)


def test_the_inspector_changes_many_pieces_at_once(user):
    user.drag((3, 3), (35, 20))
    user.unfold("Name and notes")
    user.unfold("Measurements")
    for change in (
        lambda: user.choose("Ground", "Dangerous"),
        lambda: user.choose("Sight", "Clear"),
        lambda: user.choose("Cover", "2+"),
        lambda: user.choose("Owner", "Player 2"),
        lambda: user.type("Height", "7"),
        lambda: user.type("Name", "Depot"),
        lambda: user.type("Notes", "Burning"),
        lambda: user.type("Angle", "22,5"),
        lambda: user.type("Centre from north", "20"),
    ):
        with one_step(user):
            change()
    for piece in user.layout.pieces[:2]:
        part = piece.parts[0]
        assert (part.ground, part.sight, part.cover, part.height) == ("dangerous", "clear", 2, 7)
        assert (piece.player, piece.name, piece.notes, piece.angle, piece.y) == (
            2,
            "Depot",
            "Burning",
            22.5,
            20,
        )


def test_a_piece_goes_where_a_sheets_measurements_say(editor):
    wanted = board(block(50, 14, 12, 6, "ruin", angle=25))
    [printed] = measure_placements(wanted)
    user = editor(board(block(20, 30, 12, 6, "ruin")))
    user.click((20, 30))
    user.unfold("Measurements")
    with one_step(user):
        user.type("From the edges", "6 west, 4,5 south")
    assert user.piece("p1").bounds == (6, 37.5, 18, 43.5)
    for row, spot in (("Measured to", printed.spots[0]), ("Second point", printed.second)):
        user.choose(row, f"Point {'ABCD'[printed.part.outline.index(spot.point)]}")
    text = ", ".join(spot_text(each, wanted.units) for each in (printed.spots[0], printed.second))
    with one_step(user):
        user.type(
            "From the edges",
            text.replace("\xa0", " ").replace("¼", ".25").replace("½", ".5").replace("¾", ".75"),
        )
    assert footprint(user.piece("p1")).hausdorff_distance(footprint(wanted.pieces[0])) < 0.25
    user.type("From the edges", "21w 24n")
    user.type("Length", "10")
    user.type("Angle", "45")
    assert user.find("From the edges").text().split() == ["21", "West,", "24", "North"]
    before = user.piece("p1")
    user.type("From the edges", "21.5w 24n")
    assert user.piece("p1") == before.moved(0.5, 0)
    user.type("From its edge", "40 north")
    assert "cannot reach" in user.notice


@pytest.mark.parametrize(
    ("name", "twin"),
    [("180°", (52, 18, 195)), ("Mirrored North", (20, 18, 345)), ("Mirrored West", (52, 30, 345))],
)
@pytest.mark.long_cases("West")
def test_a_twin_follows_every_edit(editor, name, twin):
    user = editor(board(block(10, 10, 6, 4)))
    with one_step(user), user.answering(user.pushing("Add twins")):
        user.menu("Table", "Symmetry", name)
    with one_step(user), user.dragging((10, 10), (20, 30)):
        assert spot(user, "p2") == twin[:2]
    user.keys("R")
    user.choose("Cover", "2+")
    assert (*spot(user, "p2"), user.piece("p2").angle, user.piece("p2").parts[0].cover) == (
        *twin,
        2,
    )
    user.take("tower")
    with one_step(user):
        user.click((8, 8))
    assert len(user.layout.pieces) == 4
    user.keys("Del")
    assert [piece.id for piece in user.layout.pieces] == ["p1", "p2"]


@pytest.mark.sweep
def test_generate_keeps_locked_pieces_and_one_piece_is_rolled_again(editor, seeds):
    user = editor()
    wood = user.layout.of_kind("wood")[0]
    user.click(wood.centre)
    user.keys("Ctrl+L")
    user.show("Board")
    user.type("Seed", "9")
    assert user.piece(wood.id) == wood.but(locked=True)
    assert not errors(user.layout)
    loose = [each for each in user.layout.terrain if not each.locked]
    for piece in loose[: len(seeds(len(loose), quick=3))]:
        before = user.layout
        user.document.select([piece.id])
        with one_step(user):
            user.menu("Edit", "Roll This Piece")
        assert [each.id for each in user.layout.terrain if each not in before.pieces] == [piece.id]
        assert not errors(user.layout)


@pytest.mark.parametrize(
    ("pieces", "lands"),
    [
        ([block(71, 20)], (70, 20)),
        ([block(20, 20, player=1)], (20, 24)),
        ([block(20, 40, player=1, turn=1), block(40, 44, player=1, turn=3)], (20, 36)),
        ([block(20, 20), block(23, 20, locked=True)], (19, 20)),
    ],
)
def test_fix_it_finds_the_nearest_legal_spot(editor, pieces, lands):
    user = editor(board(*pieces))
    with one_step(user):
        user.push("Fix it")
    assert not broken(user.layout)
    assert spot(user, "p1") == pytest.approx(lands, abs=0.15)


def bridged_river():
    return with_crossing(course((20, 0), (20, 48)), (20, 10), "Bridge")


def test_a_bridge_slides_along_its_river_unless_more_is_selected(editor):
    user = editor(board(bridged_river(), block(50, 20)))
    with one_step(user):
        user.drag((20, 11), (26, 31))
    river, bridge = (part.shape.centroid for part in user.piece("p1").table_parts)
    assert (river.x, river.y, bridge.x, bridge.y) == pytest.approx((20, 24, 20, 30), abs=0.05)
    user.keys("Ctrl+A")
    user.drag((20, 30), (26, 30))
    assert (user.piece("p1").x, user.piece("p2").x) == pytest.approx((26, 56), abs=0.3)


def test_fix_it_takes_a_dragged_river_back_to_the_edges(editor):
    user = editor(board(bridged_river()))
    user.drag((20, 30), (26, 36))
    user.click_row(user.find("Findings", kind=QListWidget), 0)
    user.push("Fix it")
    path = user.piece("p1").table_parts[0].path
    assert (path[0][1], path[-1][1]) == pytest.approx((0, 48), abs=0.02)


def test_ungrouping_a_whole_symmetric_board_adds_no_extra_twins(editor):
    pair = assemble_piece("Pair", [*block(10, 10).table_parts, *block(16, 10).table_parts])
    user = editor(board(pair))
    with user.answering(user.pushing("Add twins")):
        user.menu("Table", "Symmetry", "180")
    user.keys("Ctrl+A", "Ctrl+Shift+G")
    assert [bool(piece.twin) for piece in user.layout.pieces] == [True] * 4


@pytest.mark.parametrize(("name", "owner"), [("Mirrored West", 2), ("Mirrored North", 1)])
def test_on_the_short_edges_a_twin_belongs_to_the_side_it_is_on(editor, name, owner):
    user = editor(board(block(10, 10, player=1), edges="short"))
    with user.answering(user.pushing("Add twins")):
        user.menu("Table", "Symmetry", name)
    assert user.piece("p2").player == owner
