"""Drawing pieces and zones by hand, and tracing a picture."""

import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from terrain_editor import api
from tests.boards import block, board
from tests.gui.user import SHIFT, one_step


@pytest.fixture
def user(editor):
    return editor(
        board(
            block(10, 10, 6, 4), block(30, 14, 4, 4, "ruin"), block(50, 40, 8, 6, "hill"), rules=""
        )
    )


@pytest.mark.parametrize(("key", "area"), [("B", 60), ("E", 47)])
def test_rectangles_and_ovals(user, key, area):
    user.keys("P")
    user.choose("What a drawn shape becomes", "as wood")
    user.keys(key)
    with one_step(user):
        user.drag((10, 30), (20, 36))
    assert (user.piece("p4").kind, round(user.piece("p4").footprint.area)) == ("wood", area)


def test_an_outline_that_crosses_itself_is_refused_in_plain_view_then_edited_by_points(user):
    user.keys("P")
    for point in ((10, 30), (20, 30), (10, 40), (20, 40)):
        user.click(point)
    assert "cross itself" in user.canvas.tool.problem
    user.keys("Return")
    assert (user.steps, "cross itself" in user.notice) == (0, True)
    with one_step(user):
        user.keys("Backspace", "Return")
    assert user.piece("p4").footprint.area == 50
    user.double_click((12, 32))
    with one_step(user):
        user.double_click((15, 35))
    with one_step(user):
        user.drag((15, 35), (20, 40))
    assert user.piece("p4").footprint.area == 100
    user.drag((20, 40), (5, 32))
    assert (user.piece("p4").footprint.area, "cross itself" in user.notice) == (100, True)
    user.click((10, 30))
    with one_step(user):
        user.keys("Del")
    assert user.piece("p4").footprint.area == 50


@pytest.mark.parametrize(
    ("key", "kind", "length"), [("W", "obstacle", 20), ("D", "road", 20), ("I", "river", 20)]
)
def test_walls_roads_and_rivers(user, key, kind, length):
    user.keys(key)
    with one_step(user):
        for point in ((0, 32), (8, 38)):
            user.click(point)
        user.double_click((8, 48))
    assert (user.piece("p4").kind, round(user.piece("p4").parts[0].line.length)) == (kind, length)


def test_own_zones_and_numbered_objectives(user):
    user.menu("Table", "Zones", "Draw Player 2")
    with one_step(user):
        for point in ((0, 0), (20, 0), (0, 20), (0, 0)):
            user.click(point)
    assert (user.layout.zone_of(2).area, user.layout.zone_of(1).area) == (200, 864)
    user.keys("O")
    user.click((20, 24), SHIFT)
    user.click((40, 24))
    user.type("Range", "6")
    assert [(each.number, each.radius) for each in user.layout.of_kind("objective")] == [
        (1, 3),
        (2, 6),
    ]


def trace_by_hand(user, path):
    with user.answering(user.naming(path), lambda _: user.push("Trace by Hand")):
        user.menu("File", "Read a Layout Card")
    user.menu("Table", "Scale or Move the Picture")


def test_a_picture_is_scaled_by_two_points_and_saved(user, tmp_path):
    image = QImage(400, 400, QImage.Format.Format_RGB32)
    image.fill(QColor("blue"))
    image.save(str(tmp_path / "map.png"))
    trace_by_hand(user, tmp_path / "map.png")

    def known(dialog):
        user.choose("The two points are", "A known distance apart")
        user.type("Distance", "12")

    with one_step(user), user.answering(known):
        user.click((12, 24))
        user.click((36, 24))
    assert (
        user.layout.underlay.x,
        user.layout.underlay.y,
        user.layout.underlay.width,
    ) == pytest.approx((12, 12, 24))
    assert user.canvas.grab().toImage().pixelColor(user.pixel((20, 30)).toPoint()).blue() > 200
    api.save(user.layout, tmp_path / "a.json")
    assert api.load(tmp_path / "a.json") == user.layout


def test_a_portrait_picture_lies_along_the_table_and_turns(user, tmp_path):
    image = QImage(400, 600, QImage.Format.Format_RGB32)
    image.fill(QColor("blue"))
    with QPainter(image) as painter:
        painter.fillRect(0, 0, 400, 300, QColor("red"))
    image.save(str(tmp_path / "map.png"))
    trace_by_hand(user, tmp_path / "map.png")

    def is_top_at(point):
        colour = user.canvas.grab().toImage().pixelColor(user.pixel(point).toPoint())
        return colour.red() > 200 > colour.blue()

    assert (user.layout.underlay.width, is_top_at((66, 43))) == (72, True)
    for width, top in ((32, (40, 43)), (72, (5, 43))):
        with one_step(user):
            user.menu("Table", "Turn the Picture")
        assert (user.layout.underlay.width, is_top_at(top)) == (width, True)
    user.drag((30, 30), (33, 30))
    user.menu("Table", "Turn the Picture")
    picture = user.layout.underlay
    assert (picture.x, picture.y, picture.width) == pytest.approx((15, -12, 48))
    api.save(user.layout, tmp_path / "a.json")
    assert api.load(tmp_path / "a.json") == user.layout
