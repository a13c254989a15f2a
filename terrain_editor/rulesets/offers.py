"""What a board's game has a use for."""

from terrain_editor.library.deployment import depends_on_h
from terrain_editor.library.games import game_of
from terrain_editor.model import Kind, Layout, Table
from terrain_editor.model.table import parse_table
from terrain_editor.model.terrain import DEVICES
from terrain_editor.rules.ruleset import RuleSet
from terrain_editor.rules.settings import H
from terrain_editor.rulesets.registry import ADD_ONS, RULE_SETS, WITH, usual_rules


def tables(layout: Layout) -> tuple[Table, ...]:
    return tuple(map(parse_table, game_of(layout).tables))


def rule_sets(layout: Layout) -> dict[str, RuleSet]:
    """The usual one first."""
    game = game_of(layout)
    names = (game.rules, *game.other_rules, layout.rules)
    return {name: RULE_SETS[name] for name in names if name in RULE_SETS}


def played_out(layout: Layout) -> str:
    """The first of its rule sets in which players take turns, if any."""
    return next((name for name, each in rule_sets(layout).items() if not each.is_designed), "")


def add_ons(layout: Layout) -> dict[str, RuleSet]:
    """With any that the board is set to get, so that they can be switched off."""
    wanted = game_of(layout).add_ons
    return {name: each for name, each in ADD_ONS.items() if name in wanted or WITH[name].of(layout)}


def has_battle(layout: Layout) -> bool:
    """Whether anything on the table may be shot at or worked."""
    is_of_use = add_ons(layout) or layout.progress.has_battle
    return bool(is_of_use or layout.of_kind(Kind.CRATE, *DEVICES))


def has_h(layout: Layout) -> bool:
    is_used = layout.unit == "H" or H in usual_rules(layout).settings or depends_on_h(layout)
    return is_used or game_of(layout).uses_h
