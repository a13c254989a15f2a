"""A setting that is said to have no effect has none, on the board or on its findings."""

import pytest

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.rules.settings import Choice, Distance, Number, Switch
from terrain_editor.rulesets import playing, registry
from tests.boards import block, broken, footprint


def unusual(setting):
    if isinstance(setting, Switch):
        return not setting.default
    if isinstance(setting, Number | Distance):
        return setting.high if setting.default == setting.low else setting.low
    if isinstance(setting, Choice):
        return next(key for key in setting.options if key != setting.default)
    return setting.default


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("kings-of-war", "alternate"),
        ("kings-of-war", "tournament"),
        ("one-page-rules", "alternate"),
        ("classic", "battle-book"),
        ("classic", "scatter"),
        ("impetus", "impetus"),
    ],
)
def test_idle_settings_change_nothing(game, rules):
    bare = bare_board(rules, None, game=game)
    values = {setting.key: unusual(setting) for setting in registry.all_settings()}
    idle = {key: values[key] for key in registry.find_unused_settings(bare, values)}
    assert len(idle) > 20
    plain = playing.generate_from_seed(bare, 3)
    changed = playing.generate_from_seed(registry.with_settings(bare, idle), 3)
    assert changed.pieces == plain.pieces
    crowd = (block(30, 24, kind="wood"), block(35, 24, kind="wood"))
    assert broken(changed.with_added_pieces(*crowd)) == broken(plain.with_added_pieces(*crowd))


@pytest.mark.parametrize(
    ("rules", "found"), [("alternate", True), ("", True), ("tournament", False)]
)
def test_only_the_rules_that_have_a_gap_setting_let_it_override_the_game(rules, found):
    bare = bare_board(None, None, settings={"gap": 1}, game="kings-of-war").but(rules=rules)
    two_inches_apart = bare.with_added_pieces(
        block(30, 24, kind="wood"), block(36, 24, kind="wood")
    )
    assert ("gap" in broken(two_inches_apart)) == found


def test_kings_of_war_keeps_its_three_inches_when_players_take_turns():
    layout = api.generate("alternate", seed=1, game="kings-of-war", settings={"gap": 3})
    shapes = [footprint(piece) for piece in layout.terrain]
    assert min(a.distance(b) for a in shapes for b in shapes if a is not b) > 2.99
