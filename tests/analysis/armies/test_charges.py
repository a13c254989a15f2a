"""Each game's charges, worked out by hand from its rules."""

import math
from random import Random

import pytest
import shapely

from terrain_editor import api
from terrain_editor.analysis.armies.moves.turns import trace_turn
from terrain_editor.analysis.armies.moves.unit_turn import describe_turn
from terrain_editor.editing import plans
from tests.armies import INCH, faults, field, moved, studied, with_unit
from tests.boards import board_of

REGIMENT = "101.6x50.8 square"  # Four inches by two.
TWO_DICE = {3: 35, 4: 33, 5: 30, 7: 21, 8: 15, 9: 10, 10: 6, 11: 3, 12: 1}
"""Of 36 throws, how many give at least so much."""


def facing(layout, gap, base=INCH, aside=0, **unit):
    """With a unit whose front is at y = 40, and an enemy `gap` inches north of that."""
    layout = with_unit(layout, 1, (36, 41), base, **unit)
    return with_unit(layout, 2, (36 + aside, 39 - gap), base, angle=180)


def charge(layout, charger="u1", target="u2"):
    return next(
        found for found in api.threat(layout) if (found.charger, found.target) == (charger, target)
    )


def band(key, **changes):
    """Terrain right across the table, from y = 37 to 38."""
    return key, 36, 37.5, 72, 1, changes


WALL = {"height": 3, "attached": True}


@pytest.mark.parametrize(
    ("game", "terrain", "gap", "unit", "throws"),
    [
        (
            "40k-11",
            [],
            13,
            {},
            TWO_DICE[7],
        ),  # The roll covers the whole gap that a move of 6 leaves.
        ("40k-11", [], 13.1, {}, TWO_DICE[8]),
        ("40k-11", [], 7, {}, TWO_DICE[3]),  # It must stop over 2 away.
        ("40k-11", [], 18, {}, TWO_DICE[12]),
        ("40k-11", [], 18.1, {}, 0),
        # It stops at the wall after 2, and then has 6 less 2 to go, with 3 up and 3 down.
        ("40k-11", [band("dense", **WALL)], 7.9, {}, TWO_DICE[10]),
        ("40k-11", [band("dense", **WALL)], 7.9, {"passes_walls": True}, TWO_DICE[3]),
        ("40k-11", [band("dense", **WALL)], 15, {"flies": True, "move": 12}, TWO_DICE[5]),
        ("40k-10", [], 14, {}, TWO_DICE[7]),  # To come within 1.
        ("40k-10", [], 7, {}, 36),
        ("40k-10", [], 18, {}, TWO_DICE[11]),
        ("40k-10", [], 18.5, {}, 0),  # A 12 would do, but the target must be within 12.
        ("aos-4", [], 13.5, {}, TWO_DICE[7]),  # To come within ½.
        ("aos-4", [], 5, {}, TWO_DICE[3]),  # From over 3 away.
        ("aos-4", [], 18.5, {}, TWO_DICE[12]),
        ("one-page-rules", [], 12, {}, 36),
        ("one-page-rules", [], 12.1, {}, 0),
        ("one-page-rules", [band("difficult")], 6, {}, 36),
        ("one-page-rules", [band("difficult")], 6.2, {}, 0),
        ("classic", [], 12, {}, 36),
        ("classic", [], 12.1, {}, 0),
        ("malifaux", [], 13, {}, 36),
        ("malifaux", [band("severe")], 9.9, {}, 36),  # The base is in it for 3.
        ("malifaux", [band("severe")], 10.1, {}, 0),
        ("warmachine", [], 10, {}, 36),
        ("warmachine", [band("rubble")], 8, {}, 36),
        ("warmachine", [band("rubble")], 8.1, {}, 0),
        ("warmachine", [band("wall")], 7, {}, 0),
        ("warmachine", [("obstruction", 36, 37.5, 0.5, 0.5)], 7, {}, 0),  # It cannot bend round.
        ("old-world", [], 10, {"base": REGIMENT}, 36 - 3 * 3),  # The higher die is 4 or more.
        ("old-world", [], 12.1, {"base": REGIMENT}, 0),
        (
            "old-world",
            [band("difficult")],
            9,
            {"base": REGIMENT},
            3 * 3,
        ),  # Move 5, and both 4 or more.
        (
            "old-world",
            [],
            14,
            {"base": REGIMENT, "is_swift": True},
            (3 + 5 * 2 + 7 * 3 + 9 * 4 + 11 * 5) / 6,
        ),
        ("old-world", [], 15.1, {"base": REGIMENT, "is_swift": True}, 0),
        ("kings-of-war", [], 12, {"base": REGIMENT}, 36),
        ("kings-of-war", [], 12.1, {"base": REGIMENT}, 0),
        ("kings-of-war", [band("flat")], 12, {"base": REGIMENT}, 36),
        ("kings-of-war", [band("forest")], 8, {"base": REGIMENT}, 0),
        ("impetus", [], 6, {"base": REGIMENT}, 36),
        ("impetus", [band("difficult")], 4, {"base": REGIMENT}, 36),  # 2, and 2 at half speed.
        ("impetus", [band("difficult")], 4.2, {"base": REGIMENT}, 0),
    ],
)
def test_the_chance_of_a_charge_follows_the_game(game, terrain, gap, unit, throws):
    found = charge(facing(field(game, *terrain), gap, **unit))
    assert found.chance == pytest.approx(100 * throws / 36)
    assert bool(found.why) == (throws == 0)


def test_a_game_whose_charges_are_not_known_shows_none():
    layout = facing(field("horus-heresy"), 5)
    assert api.threat(layout) == []
    assert [found.label for found in studied(layout, "unit-threat").overlay.regions] == [
        "Move 6 in"
    ]


@pytest.mark.parametrize("game", ["kings-of-war", "old-world"])
@pytest.mark.parametrize("models", [1, 15])
@pytest.mark.parametrize("at", [(44, 41), (36, 46.5), (28, 40)])
def test_ranks_charge_nothing_outside_their_front_arc(game, models, at):
    layout = with_unit(field(game), 1, (36, 41), REGIMENT if models == 1 else "25.4 square", models)
    layout = with_unit(layout, 2, at, REGIMENT)
    assert "front arc" in charge(layout).why
    assert not any(found.sees for found in api.sight(layout) if found.target == "u2-1")


@pytest.mark.parametrize("aside", [6, 8])
def test_an_old_world_charge_pays_for_its_wheel(aside):
    """It wheels about its right corner until that side's lane clips the enemy's near corner."""
    across, gap = aside - 4, 7
    needed = 4 * math.atan2(across, gap) + math.hypot(across, gap)
    for move, throws in ((needed - 4 + 0.08, 36 - 3 * 3), (needed - 4 - 0.08, 36 - 4 * 4)):
        layout = facing(field("old-world"), gap, REGIMENT, aside, move=move)
        assert charge(layout).chance == pytest.approx(100 * throws / 36)


def test_a_kings_of_war_charge_needs_room_for_its_frontage_and_is_hindered_by_a_field():
    houses = [("blocking", x, 36, 30, 2) for x in (19.5, 52.5)]
    assert "no clear way" in charge(facing(field("kings-of-war", *houses), 9, REGIMENT)).why
    layout = facing(field("kings-of-war", band("flat")), 9, REGIMENT)
    assert studied(layout, "unit-threat").report == {
        "Can charge in its first turn": ["Squad (unit 1), 9 in away: 100%, Hindered"]
    }


def test_a_friend_in_front_bars_ranks_but_not_a_squad():
    for game, base, is_barred in (("old-world", REGIMENT, True), ("40k-10", INCH, False)):
        layout = with_unit(facing(field(game), 8, base), 1, (36, 36), "300x25 square")
        assert (charge(layout).chance == 0) == is_barred


def report(layout, **question):
    return studied(layout, "unit-threat", **question).report


def test_figures_for_this_turn_count_what_is_spent():
    turn = plans.with_new_step(facing(field("40k-11"), 16.4))
    assert report(moved(turn, "u1", 0, -6)) == {
        "Can charge this turn": ["Squad (unit 1), 10.4 in away: 8%, on 11+"]
    }
    assert "8%" in report(moved(turn, "u1", 0, -2))["Can charge this turn"][0]
    assert "83%" in report(moved(turn, "u1", 0, -6), is_next_turn=True)["Can charge next turn"][0]
    assert charge(moved(turn, "u1", 0, -6)).chance == pytest.approx(100 * TWO_DICE[5] / 36)
    advanced = plans.with_mark(moved(turn, "u1", 0, -9), "u1", "advanced", True)
    assert report(advanced) == {"Cannot charge this turn": ["Not after “Advance”."]}


def test_ranks_that_have_moved_do_not_charge_that_turn():
    turn = moved(plans.with_new_step(facing(field("kings-of-war"), 9, REGIMENT)), "u1", 0, -2)
    assert report(turn) == {"Cannot charge this turn": ["It has moved."]}


def test_a_unit_that_has_just_arrived_has_the_roll_alone():
    layout = plans.with_new_step(plans.with_new_step(with_unit(field("40k-11"), 2, (36, 10), INCH)))
    for gap, said in (
        (8.5, "Squad (unit 1), 8.5 in away: 28%, on 9+"),
        (12.8, "No enemy is in range."),
    ):
        arrived = with_unit(layout, 1, (36, 12 + gap), INCH, arrives_anywhere=True)
        assert report(arrived, unit="u2") == {"Can charge this turn": [said]}


def test_a_unit_that_is_dragged_into_a_fight_has_charged_if_it_could():
    turn = plans.with_new_step(facing(field("40k-11"), 13))
    assert not faults(moved(turn, "u1", 0, -12))
    assert charge(moved(turn, "u1", 0, -12)).why == "it is already fighting"
    too_far = moved(plans.with_new_step(facing(field("40k-11"), 20)), "u1", 0, -19)
    assert list(faults(too_far)) == ["cannot charge: too far: 20 in away, and it reaches 18 in"]
    short = moved(plans.with_new_step(facing(field("kings-of-war"), 5, REGIMENT)), "u1", 0, -4.3)
    assert list(faults(short)) == ["within 1 in of an enemy"]


def said_of(layout, unit="u1"):
    return describe_turn(layout, trace_turn(layout, unit))


def test_a_charge_stands_when_its_target_falls_or_flees():
    charged = moved(plans.with_new_step(facing(field("40k-11"), 13)), "u1", 0, -12)
    for layout in (charged, charged.without_things({"u2-1"}), moved(charged, "u2", 0, -5)):
        assert (said_of(layout), faults(layout)) == ("Charged Squad: 58%, on 7+.", {})
        assert report(layout) == {"Cannot charge this turn": ["It has charged."]}


@pytest.mark.parametrize("game", ["40k-11", "40k-10"])
def test_a_charge_from_reserve_is_no_fault_of_arriving(game):
    layout = plans.with_new_step(plans.with_new_step(with_unit(field(game), 2, (36, 10), INCH)))
    layout = with_unit(layout, 1, (36, 12.5), INCH, arrives_anywhere=True)
    assert said_of(layout, "u2") == "Arrived from reserve. Charged Squad: 28%, on 9+, at best."
    assert not faults(layout)


def test_ranks_that_are_dropped_a_little_short_have_charged():
    layout = moved(plans.with_new_step(facing(field("kings-of-war"), 9, REGIMENT)), "u1", 0, -8.7)
    assert (said_of(layout), faults(layout)) == ("Charged Squad: 100%.", {})


def test_a_chance_is_100_percent_only_if_it_is_sure():
    layout = facing(field("old-world"), 9, REGIMENT, is_swift=True)  # Only three ones fail.
    assert report(layout)["Can charge in its first turn"] == [
        "Squad (unit 1), 9 in away: 99%, on 3+"
    ]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("game", "base"),
    [
        ("40k-11", "90"),
        ("40k-10", "32"),
        ("aos-4", "40"),
        ("one-page-rules", "32"),
        ("malifaux", "30"),
        ("warmachine", "40"),
        ("kings-of-war", REGIMENT),
        ("old-world", REGIMENT),
    ],
)
def test_the_shading_agrees_with_the_chance(seeds, game, base):
    """An enemy that is well inside a charge's outline can be charged, and one well outside cannot."""
    for seed in seeds(4, quick=1):
        chance, terrain = Random(seed), board_of(game, seed) if seed else field(game)
        solid = shapely.union_all(
            [
                part.shape
                for piece in terrain.terrain
                for part in piece.table_parts
                if part.sight == "solid" or part.ground == "impassable"
            ]
        )
        for _ in range(6 if seed else 2):
            x, y = chance.uniform(15, 30), chance.uniform(25, 32)
            layout = with_unit(terrain, 1, (x, y), base)
            layout = with_unit(
                layout, 2, (x + chance.uniform(-11, 11), y - chance.uniform(7, 17)), "25"
            )
            if any(solid.distance(model.footprint) < 0.1 for model in layout.models):
                continue
            enemy, found = layout.models[1].footprint, charge(layout).chance
            for shape, _, label in studied(layout, "unit-threat").overlay.regions:
                if label.startswith("Charge"):
                    is_charged = found > (50 if "50%" in label else 0)
                    assert (
                        shape.dwithin(enemy, 0.3)
                        if is_charged
                        else not shape.intersects(enemy.buffer(-0.3))
                    ), (seed, x, y, label, found)
