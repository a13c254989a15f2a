"""The sight that a game's classes state, against a count of points along each line."""

from itertools import product
from random import Random

import numpy as np
import pytest
import shapely

from terrain_editor import api
from terrain_editor.analysis.sight.blocking import cover_for
from terrain_editor.analysis.sight.scene import Scene, SightOptions
from terrain_editor.analysis.sight.shadows import unpack_bits
from terrain_editor.analysis.sight.survey import Grid, Survey
from terrain_editor.analysis.sight.viewshed import ground_seen_from, least_visible_heights
from terrain_editor.library.games import cover_text, with_game_effects
from terrain_editor.rulesets.playing import switch_game
from tests.analysis.plain import OUTLINES
from tests.armies import with_unit
from tests.boards import block, board, footprint

STEPS = np.linspace(0, 1, 1500)
UNSURE = 0.06


def board_with(game, *pieces, table="16x14in"):
    bare = switch_game(board(rules="", table=table, deployment="table-halves"), game)
    return bare.with_added_pieces(*(with_game_effects(bare, piece) for piece in pieces))


def area(category, kind="wood", outline=3, at=(5.3, 4.4), angle=17, **part):
    points = tuple((float(x), float(y)) for x, y in OUTLINES[outline][0])
    piece = block(0, 0, kind=kind, part={"category": category, **part})
    return piece.but(parts=(piece.parts[0].but(outline=points),), x=at[0], y=at[1], angle=angle)


def crossed(shape, start, end):
    """The inches of a line that lie in a shape."""
    points = start + STEPS[:, None] * (np.subtract(end, start))
    return shapely.contains_xy(shape, *points.T).mean() * np.hypot(*np.subtract(end, start))


def is_inside(shape, point):
    return bool(shapely.contains_xy(shape, *point))


def forest(shape, start, end, inches, heights):
    return inches > 3 or not (is_inside(shape, start) or is_inside(shape, end))


def by_levels(top):
    def is_blocked(shape, start, end, inches, heights):
        if is_inside(shape, start) or is_inside(shape, end):
            return False  # One of them stands on it.
        lower = start if heights[0] < heights[1] else end
        is_near = shape.distance(shapely.Point(lower)) <= 2
        return top >= max(heights) or (top >= min(heights) and is_near)

    return is_blocked


CASES = {
    "forest": ("warmachine", area("forest"), (2, 2), forest),
    "medium": ("horus-heresy", area("medium"), (2, 2), lambda *line: line[3] > 3),
    "medium block": (
        "horus-heresy",
        block(8.2, 7.1, 7, 6, kind="ruin", angle=20, part={"category": "medium"}),
        (2, 2),
        lambda *line: line[3] > 3,
    ),
    "heavy": ("horus-heresy", area("heavy"), (2, 2), lambda *_: True),
    **{
        f"roof, {eye} at {target}": (
            "malifaux",
            area("flat-building", "building", height=2),
            (eye, target),
            by_levels(2),
        )
        for eye, target in ((2, 2), (3, 2), (1, 3), (3, 3))
    },
}


@pytest.mark.parametrize("case", CASES)
def test_the_tape_the_measures_and_the_overlays_all_keep_a_class_s_rule(case):
    game, piece, heights, is_blocked = CASES[case]
    layout, models = board_with(game, piece), SightOptions(*heights)
    shape, grid, scene = footprint(layout.terrain[0]), Grid(layout.table, 1), Scene(layout, models)
    points, chance, answers = grid.points, Random(case), set()
    hidden = unpack_bits(Survey(grid, models).sight(layout).hidden, len(points))
    within = [index for index, point in enumerate(points) if is_inside(shape, point)]
    for first in chance.sample(range(len(points)), 5) + chance.sample(within, 2):
        start = points[first]
        view = ground_seen_from(scene, tuple(start))
        any_height = Scene(layout, models.but(target=0.01))
        least = least_visible_heights(any_height, tuple(start), points)
        for second in chance.sample(range(len(points)), 30) + chance.sample(within, 6):
            end = points[second]
            inches, line = crossed(shape, start, end), shapely.LineString([start, end])
            is_grazing = inches < UNSURE and shape.distance(line) < UNSURE
            if first == second or is_grazing or abs(inches - 3) < UNSURE:
                continue
            expected = bool(inches and is_blocked(shape, start, end, inches, heights))
            answers.add(expected)
            assert bool(scene.find_blocking_pieces(start, end)) == expected, (start, end)
            assert hidden[first, second] == expected, (start, end)
            assert (least[second] >= heights[1]) == expected, (start, end)
            if view.is_empty or view.boundary.distance(shapely.Point(end)) > UNSURE:
                assert is_inside(view, end) != expected, (start, end)
    assert answers == ({False} if heights == (3, 3) else {False, True})


def sees(layout, first, second, heights=(2, 2)):
    for player, at, height in zip((1, 2), (first, second), heights, strict=True):
        layout = with_unit(layout, player, at, "30", height=height)
    forth, back = (sighting.sees for sighting in api.sight(layout))
    assert forth == back
    return forth


@pytest.mark.parametrize(
    ("game", "category", "width", "places", "is_seen"),
    [
        # The area begins at x = 10, and a base reaches 0.59 in from its centre.
        ("warmachine", "forest", 8, (5, 13.5), True),
        ("warmachine", "forest", 8, (5, 13.7), False),
        ("warmachine", "forest", 8, (5, 17), False),
        ("warmachine", "forest", 8, (12, 16), True),
        ("warmachine", "forest", 8, (12, 16.4), False),
        ("warmachine", "forest", 2, (5, 17), False),
        ("horus-heresy", "medium", 2.9, (5, 17), True),
        ("horus-heresy", "medium", 3.1, (5, 17), False),
        ("horus-heresy", "medium", 8, (5, 13.5), True),
        ("horus-heresy", "heavy", 8, (5, 11), False),
        ("horus-heresy", "heavy", 8, (5, 10.3), True),
        ("horus-heresy", "light", 8, (5, 22), True),
    ],
)
def test_bases_see_as_far_through_an_area_as_its_class_lets_them(
    game, category, width, places, is_seen
):
    piece = block(10 + width / 2, 12, width, 14, kind="wood", part={"category": category})
    layout = board_with(game, piece, table="24x24in")
    assert sees(layout, (places[0], 12), (places[1], 12)) == is_seen


@pytest.mark.parametrize("case", ["forest", "medium block", "heavy"])
def test_bases_see_each_other_just_when_some_line_between_them_is_clear(case):
    game, piece, heights, is_blocked = CASES[case]
    layout, chance, answers = board_with(game, piece), Random(case), set()
    shape = footprint(layout.terrain[0])
    turns = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    ring = np.column_stack([np.cos(turns), np.sin(turns)])

    def has_clear_line(first, second, radius):
        lines = list(product(first + radius * ring, second + radius * ring))
        lengths = shapely.length(shapely.intersection(shape, shapely.linestrings(lines)))
        return any(
            not (inches and is_blocked(shape, *line, inches, heights))
            for line, inches in zip(lines, lengths, strict=True)
        )

    for _ in range(20):
        first, second = ((chance.uniform(x, x + 6), chance.uniform(3, 11)) for x in (1, 9))
        answers.add(is_seen := sees(layout, first, second))
        # The bases have a radius of 0.59.
        assert has_clear_line(first, second, 0.66 if is_seen else 0.56) == is_seen, (first, second)
    assert answers == {True, False}


def test_a_low_wall_hides_a_small_model_only_within_its_shadow():
    wall = block(12, 12, 1, 14, kind="obstacle", part={"height": 1})
    layout = board_with("malifaux", wall, table="24x24in")
    for x, height in product((14.9, 15.3), (1, 2)):  # The base is 1.81 or 2.21 in from the wall.
        assert sees(layout, (4, 12), (x, 12), (2, height)) == ((x, height) != (14.9, 1))


def test_a_model_on_a_flat_roof_sees_over_what_hides_one_in_the_street():
    house = block(4, 12, part={"category": "flat-building", "height": 3})
    layout = board_with(
        "malifaux", house, block(12, 12, 2, 14, part={"height": 4}), table="24x24in"
    )
    assert sees(layout, (4, 12), (20, 12))
    assert not sees(layout, (4, 12), (14, 12))
    assert not sees(layout, (8, 12), (20, 12))


def test_a_hedge_conceals_only_a_model_that_is_close_behind_it():
    layout = board_with("warmachine", block(8, 7, 1, 4, "obstacle", part={"category": "hedge"}))
    assert cover_text(layout, cover_for(layout, (1, 7), (9.4, 7))) == "concealment"
    assert cover_for(layout, (1, 7), (9.6, 7)) is None
    assert cover_for(layout, (15, 7), (9.4, 7)) is None
