"""Areas, and the features that stand on them, worked in the window."""

import pytest
import shapely

from terrain_editor import api
from terrain_editor.editing.courses import wall_along
from terrain_editor.editing.symmetry import pair_twins
from terrain_editor.files.reading import layout_from_bytes
from tests.boards import block, board, broken
from tests.gui.user import ALT, SHIFT


def area(x, y, width=10, depth=6, **details):
    """With a wall 4 in long, 1 in north of its middle."""
    piece = block(x, y, width, depth, "ruin", **details)
    wall = piece.parts[0].but(name="Wall", look="ruin-wall", attached=True, width=0.5)
    wall = wall_along(wall.but(sight=block(0, 0).parts[0].sight), [(-2, -1), (2, -1)])
    return piece.but(parts=(*piece.parts, wall))


def opened(editor, *pieces, game="40k-11"):
    return editor(board(*pieces, rules="").but(game=game))


def bounds(user, part=1, piece="p1"):
    return pytest.approx(user.piece(piece).table_parts[part].shape.bounds, abs=0.01)


def test_a_feature_is_moved_turned_reclassed_and_taken_off(editor):
    user = opened(editor, area(20, 20, angle=180))
    start = user.layout
    user.click((20, 21))
    assert not user.document.feature
    user.click((20, 21))
    user.drag((20, 21), (22, 20))
    assert bounds(user) == (20, 19.75, 24, 20.25)
    user.drag((22, 20), (40, 20))
    assert "stays on its area" in user.notice
    user.keys(*["R"] * 6, "Left")
    assert bounds(user) == (21.5, 18, 22, 22)
    user.drag(user.handles.turn, (30, 20), SHIFT)
    assert bounds(user) == (19.75, 19.75, 23.75, 20.25)
    user.choose("Counts as", "Light feature")
    user.type("Height", "1.5")
    floor, wall = user.piece("p1").parts
    assert (wall.category, wall.sight, wall.height) == ("light", "clear", 1.5)
    assert (floor, bounds(user, 0)) == (start.pieces[0].parts[0], (15, 17, 25, 23))
    assert layout_from_bytes(user.document.to_bytes()) == user.layout

    user.drag((17, 18), (27, 28))
    assert bounds(user) == (29.75, 29.75, 33.75, 30.25)
    user.click((31, 30))
    user.keys("Del")
    assert (len(user.piece("p1").parts), user.document.feature) == (1, None)
    user.keys(*["Ctrl+Z"] * user.steps)
    assert user.layout == start


@pytest.mark.parametrize(("game", "sort"), [("40k-11", "dense"), ("", "")])
def test_features_are_added_drawn_and_pasted(editor, game, sort):
    user = opened(editor, area(20, 20), area(40, 20), game=game)
    user.click((17, 22))
    user.unfold("Area" if game else "Objective and walls")
    user.choose("Add a feature", "Corner wall")
    added = user.document.feature.part
    assert (added.name, added.category, added.sight) == ("Corner wall", sort, "solid")
    user.keys("Ctrl+X")
    user.hover((41, 21))
    user.keys("Ctrl+V", "W")
    user.click((16, 22))
    user.double_click((19, 22))
    names = [[part.name for part in piece.parts[1:]] for piece in user.layout.pieces]
    assert (names, broken(user.layout)) == ([["Wall", "Wall"], ["Wall", "Corner wall"]], [])


def test_a_lock_holds_features_too(editor):
    user = opened(editor, area(20, 20, locked=True))
    user.click((20, 19))
    user.click((20, 19))
    user.keys("Del", "R", "Left")
    assert (user.steps, "locked" in user.notice) == (0, True)


def test_areas_are_joined_made_an_objective_and_parted(editor):
    user = opened(editor, area(20, 20), area(30, 20), area(50, 20))
    user.click((17, 22))
    user.push("Join to Ruin")
    user.choose("Objective", "Centre")
    [objective] = layout_from_bytes(user.document.to_bytes()).objectives
    assert (objective.role, objective.shape.bounds) == ("centre", (15, 17, 35, 23))
    user.drag((17, 22), (17, 37), ALT)
    assert [len(each.pieces) for each in user.layout.objectives] == [2, 1]
    user.keys("Ctrl+Z")
    user.drag((17, 22), (17, 37))
    assert broken(user.layout) == ["join"]
    user.push("Part them")
    assert (len(user.layout.objectives), broken(user.layout)) == (2, [])
    user.click((47, 22), SHIFT)
    user.push("Join these areas")
    assert "touch" in user.notice


def test_twins_are_joined_to_each_other_and_not_across_the_table(editor):
    pieces = [area(10, 10), area(20, 10), area(62, 38, angle=180), area(52, 38, angle=180)]
    user = editor(pair_twins(board(*pieces, rules=""), "turn"))
    user.click((7, 12))
    user.unfold("Objective and walls")
    user.push("Join to Ruin")
    user.choose("Objective", "Home")
    joined = [[piece.id for piece in each.pieces] for each in user.layout.objectives]
    assert joined == [["p1", "p2"], ["p3", "p4"]]


@pytest.mark.parametrize("kind", ["ruin", "hill"])
def test_what_stands_on_a_piece_goes_with_it(editor, kind):
    user = opened(editor, block(20, 20, 10, 8, kind), block(23, 20, 1, 4, "obstacle"), game="")
    user.drag((17, 20), (37, 30))
    user.keys(*["R"] * 6)
    assert user.piece("p2").centre == pytest.approx((40, 33), abs=0.01)
    user.keys("V")
    assert user.piece("p2").centre == pytest.approx((40, 27), abs=0.01)
    assert broken(user.layout) == []


def test_a_drag_from_a_field_selects_by_a_box(editor):
    field = block(20, 20, 16, 12, "decoration", part={"look": "crop"})
    user = opened(editor, field, block(34, 20), game="")
    user.hover((15, 16))
    assert "scenery, with no effect" in user.canvas.tool.hint
    user.drag((15, 16), (35, 21))
    assert (user.document.selection, user.steps) == ({"p2"}, 0)


def test_a_published_area_shows_its_nominal_size(editor):
    layout = api.load("40kdc:bm-assets-vs-assets-01")
    large = next(piece for piece in layout.pieces if piece.name.startswith("Large"))
    user = editor(layout)
    user.click(shapely.get_coordinates(large.footprint.centroid)[0])
    assert {user.find(side).text().split()[0] for side in ("Length", "Breadth")} == {"11.5", "7"}
