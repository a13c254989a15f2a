"""Fences and wire can be seen through, and look it."""

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from terrain_editor.analysis.sight.scene import Scene, SightOptions
from terrain_editor.drawing.images.pictures import piece_image
from terrain_editor.drawing.solids.props import props_of
from terrain_editor.library.games import builtin_game, game_names, with_game_effects
from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import usual_design
from terrain_editor.library.pieces.items import piece_of
from terrain_editor.library.themes import theme_names, theme_of
from terrain_editor.model import Item, Kind, Layout, Sight
from terrain_editor.rulesets.scatter.table import scatter_table
from tests.boards import block, board


def owned(name, **stated):
    return piece_of(Item(name=name, kind=Kind.OBSTACLE, width=6, depth=1, height=3, **stated))


def hides_a_tiny_model(piece, game=""):
    layout = Layout(game=game)
    layout = layout.with_added_pieces(with_game_effects(layout, piece).at((30, 20)))
    return bool(Scene(layout, SightOptions(0.5)).find_blocking_pieces((30, 10), (30, 30)))


def test_every_fence_and_wire_of_the_themes_is_seen_through_and_no_other_obstacle_is():
    tables = [theme_of(Layout(theme=name)).pieces for name in theme_names()]
    varieties = [each for table in (*tables, scatter_table().pieces) for each in table.values()]
    obstacles = [each for each in varieties if each.kind is Kind.OBSTACLE]
    assert len(obstacles) > 20
    for variety in obstacles:
        is_fence = variety.name.lower().endswith(("fence", "wire"))
        piece = build(usual_design(variety).but(stretches=(6,)))
        assert hides_a_tiny_model(piece) != is_fence, variety.name


@pytest.mark.parametrize(
    ("name", "look"),
    [
        ("Chain-link fence", "fence"),
        ("Chainlink", "fence"),
        ("Wire fencing", "fence"),
        ("Iron railings", "fence"),
        ("Barbed wire", "wire"),
        ("Razorwire barricade", "wire"),
        ("Defence line", "wall"),
        ("Wall", "wall"),
    ],
)
def test_an_owned_obstacle_goes_by_its_name(name, look):
    assert owned(name).parts[0].look == look
    assert hides_a_tiny_model(owned(name)) == (look == "wall")


@pytest.mark.parametrize("game", game_names())
def test_only_a_game_of_height_levels_makes_a_fence_block_sight(game):
    assert hides_a_tiny_model(owned("Fence"), game) == builtin_game(game).height_levels


@pytest.mark.parametrize("game", ["", "old-world"])
def test_an_owner_can_list_a_fence_as_solid(game):
    assert hides_a_tiny_model(owned("Board fence", sight=Sight.SOLID), game)


@pytest.mark.parametrize("look", ["fence", "wire"])
def test_the_ground_shows_through_a_fence_from_above_and_from_the_side(look):
    def paint(piece):
        image = piece_image(piece, QSize(300, 300)).convertToFormat(QImage.Format.Format_Alpha8)
        return (np.array(image.constBits()) > 128).sum()

    wall = block(20, 20, 6, 1, "obstacle")
    fence = block(20, 20, 6, 1, "obstacle", part={"look": look, "sight": Sight.CLEAR})
    assert 0.1 < paint(fence) / paint(wall) < 0.5
    [prop] = props_of(board(fence))
    rays = [np.array([x, -5, z]) for x in np.arange(-2.9, 3, 0.23) for z in np.arange(0.05, 1, 0.1)]
    stopped = [prop.mesh.distance_along(ray, np.array([0, 1.0, 0])) < 9 for ray in rays]
    assert 0.05 < np.mean(stopped) < 0.5
