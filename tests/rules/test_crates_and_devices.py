from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from terrain_editor import api
from terrain_editor.model import Kind
from terrain_editor.rulesets.crates import shooting
from terrain_editor.rulesets.crates.barricades import find_barricades
from terrain_editor.rulesets.crates.shooting import HitOutcome, Weapon
from terrain_editor.rulesets.crates.types import make_crate, type_of
from terrain_editor.rulesets.devices import fields, jumps
from terrain_editor.rulesets.devices.pieces import new_device, with_device_state
from tests.boards import block, board, broken

D6 = range(1, 7)


def devices(kind, *spots):
    return [new_device(board(), Kind(kind)).at(at).but(number=n) for n, at in enumerate(spots, 1)]


def side_by_side(*keys, gap=0):
    x, crates = 20, []
    for key in keys:
        wide = make_crate(key).bounds[2] * 2
        crates.append(make_crate(key).at((x + wide / 2, 20)))
        x += wide + gap
    return board(*crates)


@pytest.mark.parametrize(
    ("keys", "gap", "saves"),
    [
        (["large-metal", "small"], 0, [3]),
        (["large-wooden", "barrel", "barrel"], 0.1, [3]),
        (["small"] * 5, 0, [2]),
        (["large-metal"] * 5, 0, [2]),
        (["large-metal", "small"], 0.11, [4, 6]),
    ],
)
def test_a_barricades_cover(keys, gap, saves):
    assert [each.cover for each in find_barricades(side_by_side(*keys, gap=gap))] == saves


@pytest.mark.parametrize(
    ("modifier", "row"),
    list(
        enumerate(
            [
                (2, 9, 20, 5),
                (2, 5, 20, 9),
                (2, 2, 18, 14),
                (2, 0, 14, 20),
                (2, 0, 9, 25),
                (2, 0, 5, 29),
            ]
        )
    ),
)
def test_the_impact_table(modifier, row):
    fates = Counter(shooting.resolve_impact(dice, modifier) for dice in product(D6, D6))
    assert (
        tuple(
            fates[fate]
            for fate in (
                HitOutcome.EXPLODED,
                HitOutcome.UNHARMED,
                HitOutcome.SHRUNK,
                HitOutcome.DESTROYED,
            )
        )
        == row
    )


@pytest.mark.parametrize("key", ["large-metal", "large-wooden", "small", "barrel"])
@pytest.mark.parametrize("weapon", [Weapon(2), Weapon(4, burns=True)])
def test_the_odds_shown_are_what_every_roll_of_the_dice_does(key, weapon):
    layout, fates = side_by_side(key), Counter()
    for die, *impact in product(D6, D6, D6):
        hurts = weapon.strength + die >= layout.pieces[0].parts[0].profile.armour
        after = shooting.shoot(layout, {"p1": 1}, weapon, (die, *impact * hurts))
        if after.pieces:
            fates[
                HitOutcome.UNHARMED if type_of(after.pieces[0]) == key else HitOutcome.SHRUNK
            ] += 1
        else:
            fates[
                HitOutcome.EXPLODED
                if "explodes" in after.progress.log[-1].text
                else HitOutcome.DESTROYED
            ] += 1
    assert shooting.compute_crate_odds(key, weapon, 1) == {
        fate: Fraction(fates[fate], 216) for fate in HitOutcome
    }


def test_a_shrunk_crate_takes_the_next_hit_as_a_small_one():
    large, small, both = (
        shooting.compute_crate_odds(key, Weapon(4), hits)
        for key, hits in (("large-metal", 1), ("small", 1), ("large-metal", 2))
    )
    assert (
        both[HitOutcome.SHRUNK]
        == large[HitOutcome.UNHARMED] * large[HitOutcome.SHRUNK]
        + large[HitOutcome.SHRUNK] * small[HitOutcome.UNHARMED]
    )
    assert sum(both.values()) == 1


FIVE = [(10, 14), (30, 14), (50, 14), (20, 34), (40, 34)]


@pytest.mark.parametrize(("is_broken", "lost"), [(False, Fraction(1, 36)), (True, Fraction(4, 36))])
def test_jump_odds_by_enumeration(is_broken, lost):
    *gates, last = devices("gate", *FIVE)
    layout, losses = board(*gates, with_device_state(last, "broken") if is_broken else last), 0
    for first, second in product(D6, D6):
        after = jumps.jump(layout, layout.pieces[0], "Scouts", False, (first,))
        if jumps.travellers(after):
            after = jumps.roll_to_return(after, 0, (second,))
            assert not jumps.travellers(after)
        losses += "is lost" in after.progress.log[-1].text
    assert jumps.compute_jump_odds(layout, False).lost == Fraction(losses, 36) == lost
    wanted = sum(2 in dice for dice in product(D6, D6))
    assert jumps.compute_jump_odds(layout, True).one_gate == Fraction(wanted, 36)


def test_overloads_by_enumeration():
    *running, last = devices("generator", *FIVE[:3])
    layout = board(*running, with_device_state(last, "shut-down"))
    assert not fields.list_strained_generators(
        fields.save_shots(layout, layout.pieces[0], 2, (3, 1))
    )
    strained = fields.save_shots(layout, layout.pieces[0], 2, (4, 1))
    ends = [
        fields.end_turn(strained, (die,)).progress.records["generators"].data["overloads"]
        for die in D6
    ]
    assert ends == [[["p1", "p1"]], [["p1", "p2"]], [], [], [], []]


COVER = [block(x, y + 4, 2, 2, "rough") for x, y in FIVE]


@pytest.mark.parametrize(
    ("pieces", "rules"),
    [
        ([*devices("gate", *FIVE), *COVER], []),
        ([*devices("gate", *FIVE[:4]), *COVER], ["gate-count"]),
        ([*devices("gate", (19, 17), *FIVE[1:]), *COVER, block(19, 21, 2, 2)], ["gate-gap"]),
        ([*devices("gate", (5, 14), *FIVE[1:]), *COVER], ["gate-edge"]),
        ([*devices("gate", *FIVE), *COVER[1:]], ["gate-cover"]),
        (devices("generator", (20, 24), (40, 24)), []),
        ([*devices("generator", (20, 24), (40, 24)), block(30, 24)], ["generator-sight"]),
        ([*devices("generator", (20, 24), (40, 24)), block(30, 24, kind="obstacle")], []),
        (devices("generator", (20, 24), (31, 24)), ["generator-gap"]),
        (devices("generator", (6, 24), (40, 24)), ["generator-edge"]),
        (devices("generator", (20, 38), (40, 24)), ["generator-zone"]),
        (devices("panel", (30, 25)), []),
        (devices("panel", (30, 25.5)), ["panel-reach"]),
        ([*devices("panel", (30, 24)), block(30, 27, 11, 1)], ["panel-reach"]),
    ],
)
def test_each_device_rule_catches_a_board_that_breaks_it(pieces, rules):
    layout = board(*pieces)
    assert broken(layout) == rules
    assert [each.is_open_error for each in api.check(layout)] == [
        rule == "generator-sight" for rule in rules
    ]
