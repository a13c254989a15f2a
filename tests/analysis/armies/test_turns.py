"""Steps that follow one another, and units that lead, ride, wait, infiltrate and hide."""

import math

import pytest

from terrain_editor import api
from terrain_editor.analysis.armies.fielding import stand_round_transport
from terrain_editor.analysis.armies.joining import join_unit
from terrain_editor.analysis.armies.moves.turns import trace_turn
from terrain_editor.analysis.armies.taking_cover import hide_unit
from terrain_editor.editing import armies, plans
from terrain_editor.model import Sight
from terrain_editor.model.plan import Waiting
from tests.armies import INCH, faults, field, moved, studied, with_unit
from tests.boards import block, board


def at_step(layout, step):
    return layout.but(showing=(0, step))


def places(layout, unit):
    """The x of the unit's first model in each step, or None where it is off the table."""
    steps = (step.models_by_unit.get(unit) for step in plans.layouts_for_steps(layout, 0))
    return [models and round(models[0].x) for models in steps]


def test_a_unit_that_was_not_moved_follows_a_change_to_the_deployment():
    layout = with_unit(with_unit(board(), 1, (10, 42)), 1, (30, 42))
    layout = plans.with_new_step(moved(plans.with_new_step(layout), "u2", 3, 0))
    layout = moved(moved(at_step(layout, 0), "u1", 5, 0), "u2", -10, 0)
    assert (places(layout, "u1"), places(layout, "u2")) == ([15, 15, 15], [20, 33, 33])
    assert list(faults(at_step(layout, 1))) == ["moved too far, 13 in of 6"]
    assert places(with_unit(layout, 1, (50, 42)), "u3") == [50, 50, 50]
    assert places(layout.without_things({"u1-1"}), "u1") == [None] * 3
    assert places(plans.without_step(at_step(layout, 1)), "u2") == [20, 20]


def test_the_fallen_stay_fallen_when_the_deployment_changes():
    layout = plans.with_new_step(with_unit(board(), 1, (10, 42), models=3))
    layout = moved(at_step(layout.without_things({"u1-3"}), 0), "u1", 20, 0)
    assert at_step(layout, 1).models == layout.models[:2]


@pytest.mark.parametrize(("game", "base"), [("40k-11", "32"), ("old-world", "25 square")])
def test_a_leader_that_joins_stands_with_its_unit_in_every_step(game, base):
    layout = with_unit(with_unit(field(game), 1, (10, 42), base, 10), 1, (50, 42), base)
    layout = plans.with_new_step(moved(plans.with_new_step(layout), "u1", 0, -4))
    layout = join_unit(layout, "u2", "u1")
    for step in plans.layouts_for_steps(layout, 0):
        assert len(step.models_by_host["u1"]) == 11
        assert not faults(step)
    assert list(faults(layout.with_things([layout.models_by_unit["u2"][0].moved(3.5, 0)]))) != []
    assert armies.without_unit(layout, "u1").roster["u2"].unit.leads == ""


@pytest.mark.parametrize(
    ("rule", "y", "fault"),
    [
        ({}, 30, "outside the zone"),
        ({"infiltrates": True}, 21.1, ""),
        ({"infiltrates": True}, 20.9, "within 8 in of the enemy's zone"),
        ({"scouts": 6}, 31.1, ""),
        ({"scouts": 6}, 30.9, "over its scouting 6 in from the zone"),
    ],
)
def test_infiltrators_and_scouts_deploy_by_their_own_rules(rule, y, fault):
    layout = with_unit(field("40k-11"), 1, (30, y), INCH, **rule)
    assert list(faults(layout)) == [fault] * bool(fault)
    if not fault:
        near = with_unit(layout, 2, (39.9, y), INCH, infiltrates=True)
        assert "u1-1" in faults(near)["within 8 in of an enemy"]
        led = join_unit(with_unit(layout, 1, (10, 42)), "u2", "u1")
        assert list(faults(led)) == ["outside the zone"]


@pytest.mark.parametrize(
    ("turn", "at", "is_deep", "fault"),
    [
        (1, (3, 24), True, "arriving before turn 2"),
        (2, (3, 24), False, ""),
        (2, (5.1, 24), False, "over 6 in from an edge, without Deep Strike"),
        (2, (3, 5), False, "in the enemy's zone before turn 3"),
        (3, (3, 5), False, ""),
        (2, (36, 16.1), True, ""),
        (2, (36, 15.9), True, "arriving within 8 in of an enemy"),
    ],
)
def test_reserves_arrive_by_their_rule(turn, at, is_deep, fault):
    layout = with_unit(field("40k-11"), 2, (36, 6), INCH)
    for _ in range(turn):
        layout = plans.with_new_step(layout)
    layout = with_unit(layout, 1, at, INCH, arrives_anywhere=is_deep)
    assert list(faults(layout)) == [fault] * bool(fault)


def with_passenger(models=1):
    layout = with_unit(field("40k-11"), 1, (30, 42), INCH, capacity=6, move=12)
    layout = with_unit(layout, 1, (50, 42), INCH, models)
    return plans.with_unit_waiting(layout, Waiting("u2", rides_in="u1"))


def got_out(layout, at):
    return armies.deploy_models(layout, [armies.new_models_for(layout, "u2")[0].at(at)])


def test_passengers_get_out_and_move_or_get_out_after_their_transport_has_moved():
    turn = plans.with_new_step(with_passenger())
    assert not faults(got_out(turn, (30, 33.1)))  # Wholly within 3, and then a move of 6.
    assert list(faults(got_out(turn, (30, 32.5)))) == ["moved too far, 6.5 in of 6"]
    late = got_out(moved(turn, "u1", 0, -12), (30, 27.1))
    assert not faults(late)
    assert studied(late, "unit-threat", "u2").report == {
        "Cannot charge this turn": ["Its transport has moved."]
    }
    assert list(faults(with_passenger(models=7))) == ["carries 7 models, and has room for 6"]


def test_passengers_are_stood_round_their_transport_and_told_if_they_are_not():
    turn = moved(plans.with_new_step(with_passenger(models=4)), "u1", 0, -12)
    models = armies.new_models_for(turn, "u2")
    beside = stand_round_transport(turn, models, (30, 28))
    assert max(math.dist((model.x, model.y), (30, 30)) for model in beside) <= 1 + 3 - 1
    assert not faults(armies.deploy_models(turn, beside))
    strayed = moved(armies.deploy_models(turn, beside), "u2", 0, -2)
    assert "not wholly within 3 in of its transport" in faults(strayed)
    assert stand_round_transport(turn, models, (30, 20)) is None


def test_where_units_wait_and_what_they_did_survive_saving(tmp_path):
    layout = plans.with_new_step(with_passenger())
    layout = plans.with_mark(plans.with_mark(layout, "u1", "shot", True), "u1", "advanced", True)
    api.save(layout, tmp_path / "plan.json")
    assert api.load(tmp_path / "plan.json") == layout
    assert layout.waiting_of("u2").rides_in == "u1"
    api.save(armies.without_unit(layout, "u1"), tmp_path / "plan.json")
    assert api.load(tmp_path / "plan.json").waiting_of("u2") == Waiting("u2")


@pytest.mark.parametrize(
    ("game", "base", "models"), [("40k-11", "32", 5), ("old-world", "25 square", 5)]
)
def test_hiding_in_a_later_turn_stays_within_the_move(game, base, models):
    screens = [
        block(x, y, 14, 1, part={"sight": Sight.SOLID, "height": 5})
        for x, y in ((36, 21), (10, 38))
    ]
    layout = with_unit(board(*screens).but(game=game), 1, (36, 31), base, models, move=8)
    layout = with_unit(layout, 2, (36, 3), move=3)
    before = layout.models_by_unit["u1"]
    hidden = hide_unit(moved(plans.with_new_step(layout), "u1", -25, 10), "u1", "u2")
    now = {model.id: (model.x, model.y) for model in hidden.models}
    assert max(math.dist((model.x, model.y), now[model.id]) for model in before) <= 8.01
    assert not faults(hidden)
    assert not any(found.sees for found in api.sight(hidden))
    with pytest.raises(api.TerrainError, match="cannot hide within its move"):
        hide_unit(plans.with_new_step(moved(layout, "u1", 28, -5)), "u1", "u2")


def in_a_ruin(gap, wall_at=(-3, 0)):
    """Infantry in an area with one small wall, and a vehicle `gap` inches to its north."""
    layout = field("40k-11", ("area", 30, 30, 8, 8))
    [wall] = field("40k-11", ("dense", 0, 0, 1, 0.5, {"attached": True})).pieces[0].parts
    [area] = layout.pieces
    wall = wall.map_points(lambda points: points + wall_at)
    layout = layout.with_pieces([area.but(parts=(*area.parts, wall))])
    return with_unit(
        with_unit(layout, 1, (30, 30), INCH, passes_walls=True), 2, (30, 28 - gap), INCH
    )


@pytest.mark.parametrize(
    ("gap", "wall_at", "is_seen"),
    [
        (14.9, (-3, 0), True),
        (15.1, (-3, 0), False),
        (12.1, (0.7, -2), False),
        (11.9, (0.7, -2), True),
    ],
)
def test_hidden_gives_the_same_answer_from_both_ends(gap, wall_at, is_seen):
    layout = in_a_ruin(gap, wall_at)
    ours, theirs = (studied(layout, "unit-sight", unit).report for unit in ("u1", "u2"))
    line = [f"Squad (unit 1): {gap} in"]
    if is_seen:
        assert ours == theirs == {"Sees, and is seen by": line}
    else:
        assert ours == {"Sees": line, "Is seen by": ["No enemy."], "Is Hidden from": line}
        assert theirs == {
            "Sees": ["No enemy."],
            "Is seen by": line,
            "Too far to detect, as they are Hidden": line,
        }
    assert [found.is_hidden for found in api.sight(layout)] == [False, not is_seen]


def test_a_unit_that_has_shot_is_not_hidden_in_that_turn_or_the_next():
    layout = plans.with_mark(plans.with_new_step(in_a_ruin(20)), "u1", "shot", True)
    layout = plans.with_new_step(plans.with_new_step(layout))
    steps = plans.layouts_for_steps(layout, 0)
    assert [api.sight(step)[1].is_hidden for step in steps] == [True, False, False, True]
    assert trace_turn(layout, "u1").legs == {}


@pytest.mark.parametrize(
    ("hill_y", "archers_y", "sees"), [(34, 34, True), (32, 36, False), (42, 46, True)]
)
def test_on_an_old_world_hill_the_unit_nearer_the_top_sees_over_the_one_below(
    hill_y, archers_y, sees
):
    """The top is the hill's centre, or the table's edge where it touches one."""
    layout = with_unit(
        field("old-world", ("hill", 36, hill_y, 12, 12)), 1, (36, archers_y), "100x25 square"
    )
    layout = with_unit(layout, 1, (36, archers_y - 4), "200x25 square")
    layout = with_unit(layout, 2, (36, 10), "100x25 square", angle=180)
    found = {(sight.viewer, sight.target): sight.sees for sight in api.sight(layout)}
    assert (found["u1-1", "u3-1"], found["u3-1", "u1-1"]) == (sees, sees)


@pytest.mark.parametrize(
    ("game", "player", "screen", "target", "sees"),
    [
        ("malifaux", 2, "50", "30", False),
        ("malifaux", 1, "50", "30", True),
        ("warmachine", 1, "50", "40", False),
        ("warmachine", 1, "50", "80", True),
        ("horus-heresy", 1, "100x80 rectangle", "32", False),
        ("horus-heresy", 2, "80", "32", True),
    ],
)
def test_models_block_sight_where_the_game_says_so(game, player, screen, target, sees):
    layout = with_unit(with_unit(field(game), 1, (30, 40), "30"), 2, (30, 10), target)
    layout = with_unit(layout, player, (30, 37), screen)
    assert (
        next(
            found.sees
            for found in api.sight(layout)
            if (found.viewer, found.target) == ("u1-1", "u2-1")
        )
        == sees
    )
