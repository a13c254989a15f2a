"""Whatever a user does to a game in its form leaves a game that can be saved and played."""

import pytest
import shapely
from shapely import affinity

from terrain_editor.files.stored.game_file import read_game, validate_game, write_game
from terrain_editor.library.authoring import classes, drawn_mission, mission_list, standard_set
from terrain_editor.library.authoring.starting import blank_game, stock_classes
from terrain_editor.library.games import builtin_game, game_names
from terrain_editor.library.missions.deployment import deploy, zones_from
from terrain_editor.library.missions.objectives import new_objective
from terrain_editor.library.sets import build_set_piece, design_of
from terrain_editor.model import Kind, Layout, Table, TerrainError
from terrain_editor.model.table import parse_table
from tests.boards import bare_board_of, board_of, errors


def drawn(table, first, second, game="", objectives=()):
    zones = (*zones_from(first, 1), *zones_from(second, 2))
    markers = (new_objective(at, number) for number, at in enumerate(objectives, 1))
    return Layout(game=game, table=table, zones=zones).with_added_pieces(*markers)


def kept(layout, game):
    mission = drawn_mission.read_mission(
        layout, "Raid", drawn_mission.list_drawn_objectives(layout)
    )
    return mission_list.keep_mission(game, drawn_mission.with_tokens(layout, mission, None))


@pytest.mark.parametrize("name", game_names())
def test_any_class_of_a_built_in_game_can_be_removed_or_restyled(name):
    game = builtin_game(name)
    for key in game.terrain:
        without = validate_game(classes.remove_class(game, key))
        items = (*without.pieces, *filter(None, (own.feature for own in without.missions.values())))
        assert key not in {part.category for item in items for part in (item, *item.features)}
        assert all(key not in guideline.of for guideline in without.guidelines)
        for look in ("river", "hedge"):
            restyled = validate_game(classes.set_class_look(game, key, stock_classes()[look]))
            assert restyled.terrain[key].effects == game.terrain[key].effects
            assert Kind.RIVER not in {item.kind for item in restyled.pieces}


def test_every_picture_gives_a_class_whose_pieces_look_like_it_whatever_they_are_called(tmp_path):
    game, table = blank_game(), parse_table("4x4")
    for model in stock_classes().values():
        game, key = classes.add_class(game, model)
        if standard_set.can_be_in_set(model) and model.look:
            item = standard_set.item_for(key, game.terrain[key], table).but(name="Thing")
            board = Layout(game=game)
            part = build_set_piece(board, design_of(board, item)).parts[0]
            assert (part.look, part.category) == (model.look, key)
    write_game(game, tmp_path / "all.toml")
    assert read_game(tmp_path / "all.toml") == game


def test_a_class_keeps_its_pieces_when_another_takes_its_old_name():
    game = classes.rename_class(blank_game(), "hill", "Mound")
    game = classes.rename_class(standard_set.add_another_size(game, 0), "wood", "Hill")
    board = board_of(game)
    found = {piece.name: piece.parts[0].category for piece in board.terrain}
    assert (found["Mound"], found["Hill"], found["Small hill"]) == ("hill", "wood", "wood")


@pytest.mark.parametrize("size", ["22x30in", "3x3", "6x4", "8x4"])
def test_a_blank_game_s_set_suits_any_table(size):
    game = blank_game().but(
        tables=(size,), pieces=standard_set.fit_set(blank_game(), parse_table(size))
    )
    board = board_of(game)
    covered = sum(piece.footprint.area for piece in board.terrain) / board.table.area
    assert 0.14 < covered < 0.26
    assert standard_set.measure_set(game) == (len(board.terrain), pytest.approx(covered, abs=0.02))
    assert not errors(board)


@pytest.mark.parametrize("upright", [False, True])
@pytest.mark.parametrize("second", [shapely.box(50, 0, 60, 40), shapely.box(5, 0, 25, 6)])
def test_a_kept_mission_comes_back_as_it_was_drawn(upright, second):
    first = (shapely.box(0, 28, 20, 40) - shapely.box(4, 32, 8, 36)) | shapely.box(24, 36, 28, 40)
    spot, table = shapely.Point(33, 12), Table(60, 40)
    if upright:
        first, second, spot = (
            affinity.affine_transform(shape, (0, 1, 1, 0, 0, 0)) for shape in (first, second, spot)
        )
        table = Table(40, 60)
    game, key = kept(drawn(table, first, second, objectives=spot.coords), blank_game())
    board = deploy(Layout(game=game, table=table), key)
    assert board.zone_of(1).symmetric_difference(first).area < 0.01
    assert board.zone_of(2).symmetric_difference(second).area < 0.01
    assert [marker.centre for marker in board.pieces] == [pytest.approx(spot.coords[0])]


@pytest.mark.parametrize("name", game_names())
def test_no_game_overrides_the_objectives_that_were_drawn(name):
    table, spots = parse_table(builtin_game(name).tables[0]), [(11, 15), (20, 18)]
    zones = (shapely.box(0, top, table.width, top + 6) for top in (table.depth - 6, 0))
    game, key = kept(drawn(table, *zones, name, spots), builtin_game(name))
    board = bare_board_of(mission_list.make_usual(game, key))
    if game.objectives.form == "areas":  # They say where the objective areas go.
        assert [marker.at for marker in game.missions[key].objectives] == spots
    else:
        assert [m.centre for m in board.of_kind(Kind.OBJECTIVE)] == list(map(pytest.approx, spots))


def test_zones_that_overlap_or_are_missing_are_refused():
    table, half = Table(60, 40), shapely.box(0, 10, 60, 40)
    with pytest.raises(TerrainError, match="overlap"):
        drawn_mission.read_mission(drawn(table, half, shapely.box(0, 0, 60, 12)), "Raid", ())
    with pytest.raises(TerrainError, match="Player 2 has no zone"):
        drawn_mission.read_mission(drawn(table, half, shapely.Polygon()), "Raid", ())
