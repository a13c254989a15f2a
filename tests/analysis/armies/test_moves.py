"""What a move costs in each game, worked out by hand from its rules."""

import math

import numpy as np
import pytest
import shapely

from terrain_editor.analysis.armies.moves.turns import trace_turn
from terrain_editor.analysis.armies.moves.unit_turn import describe_turn
from terrain_editor.analysis.board_overlays import make_overlay
from terrain_editor.analysis.movement.from_zones import moves_from_zone
from terrain_editor.analysis.overlays import OverlayRequest
from terrain_editor.analysis.sight.survey import Grid, Survey
from terrain_editor.editing import plans
from terrain_editor.library.games import builtin_game
from terrain_editor.model import Ground, Sight
from terrain_editor.model.army_rules import Cost
from tests.armies import INCH, faults, field, moved, region, with_unit
from tests.boards import block, board

HOUSE = {"sight": Sight.SOLID, "height": 5, "ground": Ground.IMPASSABLE}
REGIMENT = "101.6x50.8 square"  # Four inches by two.


def band(key, **changes):
    """Terrain right across the table, from y = 33 to 35."""
    return key, 36, 34, 72, 2, changes


def ahead(layout, label="Move", base=INCH, **unit):
    """How far north the front of a base gets, from y = 37, in a lane 1 in wide."""
    layout = with_unit(layout, 1, (36, 38), base, **unit)
    return 37 - (region(layout, label) & shapely.box(35.5, 0, 36.5, 48)).bounds[1]


def leg_of(layout, across, down, turn=0, is_fast=False):
    layout = moved(plans.with_new_step(layout), "u1", across, down, turn)
    return trace_turn(plans.with_mark(layout, "u1", "advanced", is_fast), "u1").worst_leg


WALL_3 = {"height": 3, "attached": True}


@pytest.mark.parametrize(
    ("game", "terrain", "unit", "label", "inches"),
    [
        # The base touches the band from 2 in on, and has left it after 6.
        ("40k-11", band("dense", **WALL_3), {"move": 14}, "Move", 14 - 3 - 3),
        ("40k-11", band("dense", **WALL_3), {"move": 8}, "Move", 2),  # Nobody stops on a wall.
        ("40k-11", band("dense", **WALL_3), {"move": 8, "passes_walls": True}, "Move", 8),
        ("40k-11", band("dense", height=2, attached=True), {"move": 8}, "Move", 8),
        ("40k-11", band("dense", **WALL_3), {"move": 12, "flies": True}, "Move", 12 - 2),
        ("40k-11", band("exposed"), {"move": 12, "flies": True}, "Move", 12),
        ("40k-10", band("wall", **WALL_3), {"move": 14}, "Move", 14 - 3 - 3),
        ("40k-10", band("wall", **WALL_3), {"move": 12, "flies": True}, "Move", 12),
        ("aos-4", band("obstacle", height=1.5, kind="obstacle"), {"move": 10}, "Move", 10 - 3),
        ("aos-4", band("obstacle", height=1, kind="obstacle"), {"move": 10}, "Move", 10),
        ("one-page-rules", band("difficult"), {"move": 6}, "Rush", 6),
        ("one-page-rules", band("dangerous"), {"move": 6}, "Rush", 12),
        ("horus-heresy", band("difficult"), {"move": 7}, "Move", 7 - 2),
        ("warmachine", band("rubble"), {"move": 6}, "Move", 6 - 2),
        ("warmachine", band("rubble"), {"move": 6}, "Run", 6 - 2 + 5),
        ("malifaux", band("severe"), {"move": 6}, "Move", 2 + 4 / 2),
        ("malifaux", band("wall", height=1), {"move": 10}, "Move", 10 - 1 - 1),
        ("old-world", band("difficult"), {"move": 4, "base": REGIMENT}, "Move", 4 - 1),
        ("old-world", band("dangerous"), {"move": 4, "base": REGIMENT}, "March", 2 * (4 - 1)),
        ("old-world", band("water"), {"move": 4, "base": REGIMENT}, "March", 2),
        ("kings-of-war", band("flat"), {"move": 5}, "Move", 5),
        ("kings-of-war", band("flat"), {"move": 5, "base": REGIMENT}, "At the Double", 2),
        ("kings-of-war", band("flat", ground=Ground.VERY_DIFFICULT), {}, "At the Double", 2),
        ("kings-of-war", band("open"), {"move": 5, "base": REGIMENT}, "At the Double", 10),
        ("impetus", band("difficult"), {"move": 6, "base": REGIMENT}, "Move", 2 + 4 / 2),
        ("impetus", band("broken"), {"move": 6, "base": REGIMENT}, "Move", 6),
    ],
)
def test_terrain_costs_what_the_game_says(game, terrain, unit, label, inches):
    assert ahead(field(game, terrain), label, **unit) == pytest.approx(inches, abs=0.06)


@pytest.mark.parametrize("game", ["classic", ""])
@pytest.mark.parametrize(
    ("ground", "inches"), [("difficult", 4), ("very-difficult", 3), ("broken", 6)]
)
def test_plain_ground_halves_or_quarters_a_move(game, ground, inches):
    bog = block(36, 34, 72, 2, "rough", part={"ground": Ground(ground)})
    assert ahead(board(bog).but(game=game)) == pytest.approx(inches, abs=0.06)


def test_no_loss_takes_a_move_under_an_inch():
    layout = field("warmachine", ("rubble", 36, 38, 20, 20))
    assert ahead(layout, move=2) == pytest.approx(1, abs=0.03)


def test_house_rules_can_stop_a_move_on_entry():
    game = builtin_game("one-page-rules")
    game = game.but(movement=game.movement.but(ground={"difficult": Cost(stops=True)}))
    layout = field(game, band("difficult"))
    assert 2 < ahead(layout) < 2.5
    entered = with_unit(layout, 1, (36, 35.9), INCH)
    assert region(entered, "Move").bounds[1] == pytest.approx(35.9 - 1 - 6, abs=0.03)


def test_a_base_that_starts_a_little_way_into_a_house_does_not_pass_through_it():
    layout = with_unit(board(block(20, 20, 4, 8, part=HOUSE)), 1, (17.1, 20), INCH)
    assert leg_of(layout, 6, 0).cost > 4 + 4 + 4


def test_a_base_walks_round_a_house_and_a_flier_over_it():
    # Round the end of a wall that is 1 by 8: two tangents, two arcs and its end.
    tangent = math.sqrt(3.5**2 + 4**2 - 1)
    round_it = 2 * (tangent + math.atan2(4, 3.5) + math.atan2(1, tangent)) + 1
    for flies, wanted in ((False, round_it), (True, 8)):
        layout = board(block(20, 20, 1, 8, part=HOUSE))
        leg = leg_of(with_unit(layout, 1, (16, 20), INCH, flies=flies), 8, 0)
        assert leg.cost == pytest.approx(wanted, rel=0.005)
        assert shapely.LineString(leg.route).length == pytest.approx(leg.cost)
        there = shapely.Point(24, 20).buffer(0.97)
        reached = [
            region(with_unit(layout, 1, (16, 20), INCH, flies=flies, move=wanted * share), "Move")
            for share in (0.95, 1.01)
        ]
        assert [ground.covers(there) for ground in reached] == [False, True]


@pytest.mark.parametrize(
    ("game", "apart"), [("40k-11", 2), ("40k-10", 1), ("aos-4", 3), ("old-world", 1)]
)
def test_a_move_keeps_out_of_engagement_range(game, apart):
    layout = with_unit(with_unit(field(game), 1, (30, 30), INCH, move=10), 2, (30, 24), INCH)
    gap = region(layout, "Move").distance(layout.models[1].footprint)
    assert gap == pytest.approx(apart, abs=0.1)


def test_only_the_11th_edition_lets_a_model_pass_between_two_enemies_that_are_near():
    for game, is_straight in (("40k-11", True), ("40k-10", False)):
        layout = with_unit(field(game), 1, (30, 30), INCH, move=12)
        layout = with_unit(with_unit(layout, 2, (27.5, 24), INCH), 2, (32.5, 24), INCH)
        assert (leg_of(layout, 0, -12).cost < 12.01) == is_straight


@pytest.mark.parametrize(
    ("base", "fits"),
    [("76", True), ("170x76", False), ("170x76 rectangle", False), ("90x76", True)],
)
def test_a_long_base_must_fit_round_a_bend(base, fits):
    """The lane is 3.3 in wide. It runs north from the table's edge, and then east to the open."""
    lane = shapely.box(10, 26.7, 13.3, 48) | shapely.box(10, 26.7, 24, 30)
    walls = [(5, 34, 10, 28), (17, 23.35, 14, 6.7), (18.65, 39, 10.7, 18)]
    layout = board(*(block(*wall, part=HOUSE) for wall in walls))
    assert not any(piece.footprint.overlaps(lane.buffer(-0.01)) for piece in layout.terrain)
    layout = with_unit(
        layout, 1, (11.65, 40), base if "rect" not in base else "76x170 rectangle", move=30
    )
    assert region(layout, "Move").contains(shapely.Point(11.65, 29))
    assert region(layout, "Move").contains(shapely.Point(26, 28.3)) == fits


def test_a_wheel_costs_the_outer_model_s_distance_and_a_step_back_double():
    layout = with_unit(field("old-world"), 1, (30, 41), REGIMENT, move=8)
    wheeled = plans.with_new_step(layout)
    wheeled = wheeled.with_things([layout.models[0].moved(0, -1).turned(45, (32, 39))])
    assert trace_turn(wheeled, "u1").worst_leg.cost == pytest.approx(1 + 4 * math.pi / 4, abs=0.02)
    assert [leg_of(layout, *shift).cost for shift in ((0, 2), (3, 0), (0.2, -5))] == pytest.approx(
        [4, 6, 5], abs=0.02
    )
    # Two wheels of 30°, with a run of 3 between them, move it this far aside and ahead.
    aside, ahead = 4 * (1 - math.sqrt(0.75)) + 3 * 0.5, 4 * 0.5 + 3 * math.sqrt(0.75)
    assert leg_of(layout, aside, -ahead).cost == pytest.approx(3 + 2 * 4 * math.pi / 6, abs=0.02)
    assert leg_of(layout, 0, 0, turn=180).cost == 8  # A reform takes its whole move.


def test_a_pivot_is_free_but_there_is_only_one_and_none_at_the_double():
    layout = with_unit(field("kings-of-war"), 1, (30, 41), REGIMENT, move=5)
    leg = leg_of(layout, 3, -3, turn=45)
    assert (leg.cost, leg.is_legal) == (pytest.approx(math.hypot(3, 3), abs=0.01), True)
    assert leg_of(layout, 3, -3).fault == "needs more than one pivot"
    assert leg_of(layout, 6, -6, turn=45, is_fast=True).fault == "may not pivot in a fast move"
    assert leg_of(layout, 0.3, -9.9, is_fast=True).is_legal


def test_a_block_that_has_no_room_to_turn_cannot_wheel():
    lane = [("impassable", x, 36, 4, 24) for x in (25.9, 34.1)]
    layout = with_unit(field("old-world", *lane), 1, (30, 41), REGIMENT, move=8)
    assert region(layout, "Move").bounds[::2] == pytest.approx((28, 32), abs=0.15)
    assert leg_of(layout, 0, 0, turn=180).cost == math.inf


@pytest.mark.parametrize(
    ("game", "wall", "is_fault"),
    [
        ("old-world", "low-obstacle", False),
        ("kings-of-war", "obstacle", False),
        ("warmachine", "wall", True),
    ],
)
def test_a_unit_may_straddle_a_low_wall_where_its_game_says_so(game, wall, is_fault):
    layout = with_unit(field(game, (wall, 30, 42, 8, 1)), 1, (30, 42), REGIMENT)
    assert ("on a wall" in faults(layout)) == is_fault


def test_the_advice_names_terrain_that_bars_a_fast_move():
    layout = plans.with_new_step(
        with_unit(field("kings-of-war", band("obstacle")), 1, (30, 38), REGIMENT)
    )
    layout = plans.with_mark(moved(layout, "u1", 0, -9), "u1", "advanced", True)
    assert list(faults(layout)) == ["crosses terrain that bars “At the Double”"]


def test_a_unit_that_has_partly_gone_too_far_has_no_move_left():
    layout = plans.with_new_step(with_unit(field("40k-11"), 1, (30, 41), models=2))
    layout = layout.with_things([layout.models[0].moved(0, -6.5), layout.models[1].moved(0, -5)])
    assert region(layout, "No move left").area == pytest.approx(2 * math.pi * 0.63**2, rel=0.03)


def test_an_advance_says_what_roll_it_needs():
    layout = moved(plans.with_new_step(with_unit(field("40k-11"), 1, (30, 41))), "u1", 0, -9.5)
    assert list(faults(layout)) == ["moved too far, 9.5 in of 6"]
    layout = plans.with_mark(layout, "u1", "advanced", True)
    assert not faults(layout)
    assert describe_turn(layout, trace_turn(layout, "u1")) == "Moved 9.5 in of 12 (Advance, on 4+)."


@pytest.mark.parametrize(
    ("game", "river", "across_it"),
    [
        ("malifaux", "water", 12 + 4),
        ("old-world", "dangerous", 12 + 1),
        ("kings-of-war", "flat", 8 + math.hypot(8, 4)),
    ],
)
def test_a_ford_is_worth_something_to_a_walk_from_the_zone(game, river, across_it):
    """The river runs from y = 28 to 32, and the ford from x = 18 to 22. The zone ends at y = 36."""
    layout = field(game, (river, 36, 30, 72, 4), ("open", 20, 30, 4, 4))
    walks = moves_from_zone(layout, 1, np.array([(20.0, 24.0), (30.0, 24.0)]), passes_walls=False)
    assert walks == pytest.approx([12, across_it], abs=0.05)


@pytest.mark.parametrize(
    ("base", "verdict"), [("170x109", "can cross"), ("250x109", "cannot cross")]
)
def test_the_overlay_of_where_a_base_can_go_asks_for_room_to_turn(base, verdict):
    """The only way between the zones is a lane 4.4 in wide, with two right angles."""
    walls = [(10, 24, 20, 20), (28, 18, 16, 8), (48.2, 30.2, 47.6, 7.6), (56.2, 20.2, 31.6, 12.4)]
    layout = board(*(block(*wall, part=HOUSE) for wall in walls))
    layout = layout.but(game=builtin_game("40k-11").but(bases=(base,)))
    overlay = make_overlay(
        layout, Survey(Grid.for_table(layout.table)), OverlayRequest("base", base=base)
    )
    assert verdict in overlay.legend
