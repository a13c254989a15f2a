"""Scenery in the window: it comes with Generate, and never gets in the way of terrain."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel

from terrain_editor import api
from terrain_editor.drawing.board import BoardPainter
from terrain_editor.library.pieces.kinds.crossings import with_styled_crossings
from terrain_editor.rulesets import playing
from tests.boards import block, board, course
from tests.gui.user import ALT, LEFT


def field(x, y, width=20, depth=12):
    return block(x, y, width, depth, "decoration", part={"look": "crop", "colour": "#ff00ff"})


def farm():
    return board(block(30, 20, 6, 0.4, "obstacle"), block(36, 24), field(32, 22), rules="")


def captions(user):
    labels = [each for each in user.panel("Piece").findChildren(QLabel) if each.isVisible()]
    labels.sort(key=lambda each: each.mapToGlobal(QPoint()).y())
    return [each.text() for each in labels if each.text()]


def test_generate_brings_scenery_which_is_cleared_and_added_in_one_step_each(editor):
    user = editor(board(table="8x4"))
    user.type("Seed", "3")
    assert user.layout.pieces == api.generate(table="8x4", seed=3).pieces
    terrain = user.layout.terrain
    user.add("Clear Scenery")
    assert (user.steps, list(user.layout.pieces)) == (2, terrain)
    user.add("Clear Scenery")
    assert (user.steps, "no unlocked scenery" in user.notice) == (2, True)
    user.add("Scenery")
    assert user.layout.of_kind("decoration")
    assert (user.steps, user.layout.terrain) == (3, terrain)


def test_scenery_waits_for_the_end_of_a_game(editor):
    user = editor(playing.start(board(), 1, (1, 2)))
    user.add("Scenery")
    assert (user.steps, "comes last" in user.notice) == (0, True)


def test_terrain_wins_a_click_even_by_a_near_miss(editor):
    user = editor(farm())
    user.click((30, 20.2 + 2 * user.canvas.view.pixel))
    assert user.document.selection == {"p1"}
    user.click((36, 24))
    assert user.document.selection == {"p2"}
    user.click((36, 24), ALT)
    assert user.document.selection == {"p3"}


def test_a_box_takes_only_the_scenery_that_is_wholly_inside(editor):
    user = editor(farm())
    user.drag((46, 32), (26, 18))
    assert user.document.selection == {"p1", "p2"}
    user.drag((50, 36), (18, 12))
    assert user.document.selection == {"p1", "p2", "p3"}


def test_a_field_is_dragged_and_deleted_without_painting_the_ground_each_frame(editor, monkeypatch):
    user = editor(farm())

    def shows_field(at):
        colour = user.canvas.grab().toImage().pixelColor(user.pixel(at).toPoint())
        return colour.blue() > colour.green() + 40

    assert shows_field((25, 26))
    user.click((25, 26))
    user.press((25, 26))
    paintings = []
    with monkeypatch.context() as patch:
        patch.setattr(BoardPainter, "paint_markings", paintings.append)
        for x in (30, 40, 50):
            user.hover((x, 26), held=LEFT)
        assert (paintings, shows_field((25, 26)), shows_field((50, 26))) == ([], False, True)
    user.release((50, 26))
    user.keys("Esc")
    assert shows_field((50, 26))
    user.click((50, 26))
    user.keys("Del")
    assert (user.piece("p3"), shows_field((50, 26))) == (None, False)


def test_the_piece_panel_shows_what_applies_with_the_commonest_first(editor):
    user = editor(farm())
    user.click((25, 26))
    assert not {"Ground", "Cover", "Owner", "From the edges"} & set(captions(user))
    user.click((36, 24))
    assert captions(user)[:5] == ["Building", "Length", "Breadth", "Angle", "Ground"]


def test_a_crossing_from_the_piece_panel_wears_its_theme(editor):
    user = editor(board(course((30, 0), (30, 48))).but(theme="jungle"))
    user.click((30, 8))
    for step in (lambda: user.push("Add a bridge"), lambda: user.choose("Crossing 1", "Ford")):
        step()
        river = user.piece("p1")
        assert river.parts[1].colour
        assert with_styled_crossings(user.layout, river) == river
