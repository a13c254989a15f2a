"""What is painted over what."""

from PySide6.QtCore import QSize

from terrain_editor.drawing.images.pictures import board_image
from terrain_editor.drawing.pieces import in_painting_order
from terrain_editor.model import Profile
from tests.boards import block, board, course


def test_a_road_is_painted_over_its_branch():
    road, branch = course((0, 20), (72, 20), kind="road"), course((30, 20), (30, 48), kind="road")
    assert in_painting_order([road, branch]) == [branch, road]


def test_a_wall_is_painted_over_the_area_that_it_stands_on():
    wall, area = block(20, 20, 4, 0.5, "obstacle"), block(20, 20, 10, 6, "ruin")
    assert in_painting_order([wall, area]) == [area, wall]


def test_a_ruins_window_shows_over_its_wall():
    ruin = block(36, 24, 10, 10, "ruin", part={"profile": Profile(fire_points=(0.125,))})
    wall = block(0, 0, 10, 2, "ruin").parts[0].but(look="ruin-wall", attached=True)
    ruin = ruin.but(parts=(*ruin.parts, wall.map_points(lambda points: points - (0, 4))))
    glass = board_image(board(ruin), QSize(1440, 960)).pixelColor(726, 387)
    assert glass.blue() > glass.red() + 50
