"""Areas, features and games in GeoJSON."""

import json

import pytest

from terrain_editor import api
from terrain_editor.library.games import builtin_game
from terrain_editor.model.base.geometry import rectangle
from tests.boards import block, board, broken


def shape(x, y, width, depth, **properties):
    ring = rectangle(width, depth, (x, y))
    geometry = {"type": "Polygon", "coordinates": [[*ring, ring[0]]]}
    return {"type": "Feature", "properties": properties, "geometry": geometry}


@pytest.fixture
def load(tmp_path):
    def loaded(*features, given=None, **top):
        path = tmp_path / "shapes.geojson"
        table = {"width": 60, "depth": 44}
        path.write_text(json.dumps({"table": table, "features": features, **top}))
        return api.load(path, game=given)

    return loaded


def test_a_wall_may_stand_on_a_ruin_but_not_half_on_it_and_no_area_may(load):
    base = shape(20, 20, 10, 8, kind="ruin", sight="obscuring")
    assert broken(load(base, shape(20, 18, 6, 0.5, role="obstacle"))) == []
    assert broken(load(base, shape(24, 18, 6, 0.5, role="obstacle"))) == ["overlap"]
    assert broken(load(base, shape(20, 20, 4, 2, kind="ruin"))) == ["overlap"]


def test_a_wall_in_the_same_piece_is_a_feature(load):
    layout = load(
        shape(20, 20, 10, 8, piece="a", kind="ruin"),
        shape(20, 18, 6, 0.5, piece="a", height=3, elevation=1, **{"class": "Light"}),
        game="40k-11",
    )
    area, wall = layout.pieces[0].parts
    assert (area.category, area.ground, layout.deployment) == ("area", "open", "dawn-of-war")
    assert (wall.is_feature, wall.category, wall.height, wall.elevation) == (True, "light", 3, 1)


def test_ids_join_areas_but_measurements_do_not(load):
    def halves(area):
        marked = shape(20, 20, 6, 4, sight="obscuring", area=area, objective="Center")
        layout = load(marked, shape(26, 20, 6, 4, sight="obscuring", area=area))
        return [(each.role, each.shape.area) for each in layout.objectives]

    assert halves("middle") == halves(7) == halves(0) == halves(7.0) == [("centre", 48)]
    assert halves(24.0) == halves(3.7) == [("centre", 24)]


def test_a_game_fills_in_only_what_is_unsaid(load):
    woods = (
        shape(10, 20, 6, 6, kind="wood"),
        shape(30, 20, 6, 6, kind="wood", height=1, ground="open"),
    )
    unknown = shape(50, 20, 6, 6, name="Thing")
    layout = load(*woods, unknown, game="40k-11", given="kings-of-war")
    usual, own, thing = (piece.parts[0] for piece in layout.pieces)
    assert (layout.game, usual.ground, usual.height) == ("kings-of-war", "difficult", 7)
    assert (own.ground, own.height, thing.ground, thing.sight) == ("open", 1, "open", "clear")


@pytest.mark.parametrize("game", ["chess", "../40k-11.toml", 7, ["40k-11"], {"sight": "x"}])
def test_a_faulty_game_is_refused(load, game):
    with pytest.raises(api.TerrainError, match="game"):
        load(game=game)


def test_games_joins_and_objectives_come_back(tmp_path):
    own = builtin_game("40k-11").but(name="Our club")
    published, path = api.load("40kdc:bm-assets-vs-assets-01"), tmp_path / "a.geojson"
    for layout in (board(block(20, 20, part={"elevation": 2})).but(game=own), published):
        api.export(layout, path)
        back = api.load(path)
        assert (back.game, back.divider, broken(back)) == (
            layout.game,
            layout.divider,
            broken(layout),
        )
        for field in ("category", "area", "objective", "elevation", "nominal", "attached"):
            ours, theirs = (
                [getattr(part, field) for piece in each.pieces for part in piece.parts]
                for each in (layout, back)
            )
            assert ours == theirs
    assert json.loads(path.read_text())["game"] == "40k-11"
