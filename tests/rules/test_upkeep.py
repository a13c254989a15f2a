"""Scenery follows edits by hand. `tests/scenery.py` judges the outcome, with no help from the editor."""

import math
from functools import cache
from random import Random

import pytest
import shapely

from terrain_editor import api
from terrain_editor.editing import arranging, reshaping
from terrain_editor.editing.courses import with_crossing
from terrain_editor.editing.symmetry import pair_twins, sync_twins, with_twins_for
from terrain_editor.placement.scenery.scenery import (
    add_scenery_on_request,
    with_scenery,
    without_scenery,
)
from terrain_editor.placement.upkeep.following import with_scenery_following
from terrain_editor.placement.upkeep.keeper import SceneryKeeper
from terrain_editor.placement.upkeep.roads.bending import BendableRoad
from terrain_editor.search.fair import make_fair
from tests.boards import block, board, corners, course, footprint
from tests.scenery import (
    CROPS,
    PAVING,
    clumps,
    decks,
    hamlet,
    line,
    list_faults,
    pick_drag,
    road,
    roads,
    scenery,
    shape,
)

RIVER = {"river": 1}
BOARDS = {
    "hamlet": hamlet,
    "farms": lambda: api.generate("battle-book", "6x4", 9, want=RIVER),
    "town": lambda: api.generate("battle-book", "6x4", 10, theme="ruined-city", want=RIVER),
    "desert": lambda: api.generate("battle-book", "8x4", 11, theme="desert", want=RIVER),
    "scatter": lambda: api.generate("scatter", "6x4", 10, theme="arctic"),
    "jungle": lambda: api.generate("alternate", "6x4", 8, theme="jungle"),
    "impetus": lambda: api.generate("impetus", "6x4", 6),
    "symmetric": lambda: add_scenery_on_request(api.generate("tournament", "6x4", 2)),
}


@cache
def sample(name):
    return BOARDS[name]()


def follow(before, after):
    """The board after an edit, which must look right and have the terrain that the edit gave it."""
    after = sync_twins(before, after)
    result = with_scenery_following(before, after)
    assert not list_faults(result)
    assert [piece for piece in result.terrain if piece.kind != "road"] == [
        piece for piece in after.terrain if piece.kind != "road"
    ]
    return result


def drag_at_random(layout, seed):
    sort, piece, index, start, end = pick_drag(layout, Random(seed))
    if sort == "road":
        edited = BendableRoad(layout, piece).bend(start, end)
    elif sort == "crossing":
        edited = layout.with_pieces([reshaping.with_crossing_slid(piece, index, end)])
    else:
        edited = arranging.move_things(layout, [piece.id], end[0] - start[0], end[1] - start[1])
    return follow(layout, edited)


def length_of_roads(layout):
    return sum(line(way).length for way in roads(layout))


def changed(before, after):
    return {piece.id for piece in set(before.pieces) ^ set(after.pieces)}


def move(layout, piece_id, across, down):
    return follow(layout, arranging.move_things(layout, [piece_id], across, down))


def bare(*pieces):
    return board(*pieces, rules="")


@pytest.mark.sweep
@pytest.mark.parametrize("name", BOARDS)
@pytest.mark.long_cases("desert", "jungle", "impetus")
def test_any_one_drag_leaves_the_scenery_right_and_nearly_always_keeps_the_roads(name, seeds):
    start = sample(name)
    results = [drag_at_random(start, f"{name}/{seed}") for seed in seeds(200, quick=3)]
    kept = [length_of_roads(layout) >= 0.7 * length_of_roads(start) for layout in results]
    assert sum(kept) >= 0.9 * len(kept)


@pytest.mark.sweep
@pytest.mark.parametrize("name", BOARDS)
@pytest.mark.long_cases("farms", "desert", "jungle", "impetus", "town")
def test_two_hundred_drags_in_a_row_leave_the_scenery_right(name, seeds):
    layout = sample(name)
    for seed in seeds(200, quick=4):
        layout = drag_at_random(layout, f"{name}/in a row/{seed}")
        if roads(sample(name)) and not roads(layout):  # With none, the check would be idle.
            layout = with_scenery(without_scenery(layout))


def test_the_check_sees_what_an_edit_leaves_when_nothing_follows():
    start = hamlet()
    assert not list_faults(start)
    faults = list_faults(arranging.move_things(start, ["p20"], 44, -22))
    assert {"p23 ends", "p22 runs", "p26 is p"} <= {fault[:8] for fault in faults}


def test_a_move_in_the_open_takes_its_own_scenery_and_changes_nothing_else():
    start = hamlet()
    after = move(start, "p14", -5, -4)
    assert changed(start, after) == {"p14", "p32"}
    assert after.piece("p32") == start.piece("p32").moved(-5, -4)


EDITS = {
    "turn": lambda layout, piece: arranging.turn_things(layout, [piece.id], 40),
    "flip": lambda layout, piece: arranging.flip_pieces(layout, [piece.id], False),
    "enlarge": lambda layout, piece: layout.with_pieces([arranging.stretch_piece(piece, 1.5, 1.3)]),
    "shrink": lambda layout, piece: layout.with_pieces([arranging.stretch_piece(piece, 0.6, 0.6)]),
    "delete": lambda layout, piece: arranging.delete_things(layout, [piece.id]),
    "copy": lambda layout, piece: arranging.with_copies(layout, [piece.moved(5, 6)]),
    "swap": lambda layout, piece: layout.with_pieces(
        [block(*piece.centre, 9, 7, "wood").but(id=piece.id)]
    ),
}


@pytest.mark.sweep
@pytest.mark.parametrize("edit", EDITS)
def test_every_sort_of_edit_leaves_the_scenery_right(edit, seeds):
    for seed in seeds(60, quick=2):
        chance = Random(f"{edit}/{seed}")
        layout = sample(chance.choice(list(BOARDS)))
        follow(layout, EDITS[edit](layout, chance.choice(layout.terrain)))


@pytest.mark.parametrize("edit", ["turn", "flip", "enlarge"])
def test_a_field_stays_behind_its_wall(edit):
    start = add_scenery_on_request(bare(block(20, 12, 8, 0.5, "obstacle", part={"look": "wall"})))
    [field] = [
        plot
        for plot in scenery(start, *CROPS)
        if footprint(plot).distance(footprint(start.pieces[0])) < 1
    ]
    start = start.but(pieces=(start.pieces[0], field))
    after = follow(start, EDITS[edit](start, start.pieces[0]))
    wall, ground = map(footprint, after.pieces)
    assert wall.intersection(ground.buffer(0.6)).area > 0.3 * wall.area
    assert ground.area > 0.95 * footprint(field).area
    assert not scenery(follow(after, arranging.delete_things(after, ["p1"])))


def test_trees_draw_in_when_their_wood_shrinks():
    start = sample("farms")
    [wood] = start.of_kind("wood")
    trees = [tree for tree in clumps(start) if footprint(tree).distance(footprint(wood)) < 1.5]
    after = follow(start, EDITS["shrink"](start, wood))
    gaps = [
        footprint(after.piece(tree.id)).distance(footprint(after.piece(wood.id))) for tree in trees
    ]
    assert gaps
    assert max(gaps) < 1.6


def test_a_house_that_leaves_its_hamlet_takes_a_yard_and_none_stretches_between():
    start = hamlet()
    ruins = start.piece("p20")
    parts = list(ruins.table_parts)
    second = next(index for index, part in enumerate(parts) if index and not part.attached)
    parts[second:] = [part.map_points(lambda points: points - (9, 6)) for part in parts[second:]]
    after = follow(start, start.with_pieces([ruins.with_table_parts(parts)]))
    yards = [footprint(yard) for yard in scenery(after, *PAVING)]
    assert len(yards) == len(scenery(start, *PAVING)) + 1
    assert all(any(yard.covers(part.shape) for yard in yards) for part in parts)


def test_a_lane_follows_its_house_and_goes_with_it():
    start = hamlet()
    after = move(start, "p20", -9, -2)
    assert line(after.piece("p23")).boundary.distance(footprint(after.piece("p20"))) < 2.5
    assert not follow(start, arranging.delete_things(start, ["p20"])).piece("p23")


def test_a_detour_leaves_the_rest_of_its_road_where_it_was():
    start = bare(road((0, 24), (24, 22), (48, 26), (72, 24)), block(36, 8))
    after = move(start, "p2", 0, 16)
    old, new = line(start.pieces[0]), line(after.pieces[0])
    assert new.hausdorff_distance(old) > 3
    assert all(new.distance(old.interpolate(along)) < 0.1 for along in (*range(14), *range(58, 73)))


def test_a_road_follows_its_bridge_when_the_river_moves():
    start = sample("farms")
    [river] = start.of_kind("river")
    after = move(start, river.id, -4, 0)
    for layout in (start, after):
        used = [
            deck
            for deck in decks(layout.piece(river.id))
            if line(roads(layout)[0]).distance(deck.centroid) < 0.3
        ]
        assert len(used) == 1


def test_a_road_that_loses_its_bridge_leaves_no_stump_and_returns_with_a_new_one():
    river = with_crossing(course((36, 0), (36, 48)), (36, 24), "Bridge")
    start, keeper = bare(river, road((0, 24), (72, 24))), SceneryKeeper()
    unbridged = start.pieces[0].with_parts(start.pieces[0].parts[:1])
    cut = keeper.follow(start, start.with_pieces([unbridged]))
    assert (list_faults(cut), "no way through" in keeper.remark) == ([], True)
    back = keeper.follow(cut, cut.with_pieces([with_crossing(unbridged, (36, 14), "Ford")]))
    assert (list_faults(back), keeper.remark) == ([], "")
    assert line(*roads(back)).distance(shapely.Point(36, 14)) < 0.3


@pytest.mark.parametrize("mark", ["locked", "by_hand"])
def test_what_is_locked_or_was_placed_by_hand_stays(mark):
    start = hamlet()
    start = start.with_pieces(piece.but(**{mark: True}) for piece in scenery(start))
    edited = arranging.move_things(start, ["p12", "p13", "p14"], 7, -5)
    assert with_scenery_following(start, edited) == edited


def test_a_crate_may_stand_on_a_road():
    start = bare(road((0, 24), (72, 24)))
    edited = start.with_added_pieces(block(30, 24, 1, 1, "crate"))
    assert with_scenery_following(start, edited) == edited


def test_twin_roads_go_round_twin_pieces_alike():
    half = pair_twins(bare(road((0, 12), (36, 13), (72, 12)), block(30, 4, 5, 4)), "turn")
    start = with_twins_for(half, list(half.pieces))
    first, second = roads(move(start, "p2", 0, 8))
    assert (first.twin, second.twin) == (second.id, first.id)
    turned = shapely.LineString([(72 - x, 48 - y) for x, y in corners(first, first.parts[0].path)])
    assert turned.hausdorff_distance(line(second)) < 0.01
    assert line(first).hausdorff_distance(line(start.pieces[0])) > 2


def test_a_road_that_counts_in_the_game_goes_round_but_is_never_taken_up():
    start = sample("impetus")
    way = start.of_kind("road")[0]
    x, y = line(way).interpolate(12).coords[0]
    after = follow(start, start.with_added_pieces(block(x, y)))
    assert not shape(after.piece(way.id), after.piece(way.id).parts[0]).intersects(
        footprint(block(x, y))
    )
    walled = follow(start, start.with_added_pieces(block(x, 24, 1, 48, "obstacle")))
    assert walled.piece(way.id) == way


@pytest.mark.parametrize(("sections", "goes_round"), [(6, False), (7, True)])
def test_an_owned_road_goes_round_only_as_far_as_its_sections_go(tmp_path, sections, goes_round):
    path = tmp_path / "box.csv"
    path.write_text(
        f"name,kind,width,depth,quantity\nBarn,building,6,4,3\nCobbles,road,12,3,{sections}\n"
    )
    straight = road((0, 24), (72, 24))
    owned = straight.but(parts=(straight.parts[0].but(item="Cobbles"),))
    start = bare(owned, block(36, 8, 12, 12)).but(stock=api.generate(seed=2, collection=path).stock)
    after = move(start, "p2", 0, 16)
    assert length_of_roads(after) <= 12 * sections
    assert (length_of_roads(after) > 72) == goes_round


def test_a_nudged_road_still_reaches_its_edges():
    layout = sample("farms")
    for _ in range(4):
        layout = move(layout, roads(layout)[0].id, 0.25, 0.25)
    assert math.isclose(length_of_roads(layout), length_of_roads(sample("farms")), rel_tol=0.03)


@pytest.mark.sweep(long=True)
def test_make_it_fair_takes_the_scenery_along():
    start = hamlet()
    after = make_fair(start).layout
    assert not list_faults(after)
    assert set(scenery(after)) & set(scenery(start))
    assert with_scenery_following(start, after) == after
