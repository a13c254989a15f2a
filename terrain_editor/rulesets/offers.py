"""Lists the tables, rule sets, add-ons and units to offer for a board's game."""

from terrain_editor.library.games import game_of
from terrain_editor.library.missions.deployment import depends_on_h
from terrain_editor.model import Layout, Table
from terrain_editor.model.table import parse_table
from terrain_editor.rules.settings import H
from terrain_editor.rulesets.registry import ADD_ONS, RULE_SETS, WITH, Registration, usual_rules


def tables_for(layout: Layout) -> tuple[Table, ...]:
    """Returns the table sizes that the board's game is played on, the usual one first."""
    return tuple(map(parse_table, game_of(layout).tables))


def rule_sets_for(layout: Layout) -> dict[str, Registration]:
    """Returns the rule sets that the board's game can be set up by, the usual one first."""
    game = game_of(layout)
    names = (game.rules, *game.other_rules, layout.rules)
    return {name: RULE_SETS[name] for name in names if name in RULE_SETS}


def find_turn_based_rules(layout: Layout) -> str:
    """Returns the name of the game's first rule set in which players take turns, if it has one."""
    offered = rule_sets_for(layout)
    return next((name for name in offered if not offered[name].rule_set.is_designed), "")


def add_ons_for(layout: Layout) -> dict[str, Registration]:
    """Returns the game's add-ons, and any that the board is set to get, so they can be switched off."""
    wanted = game_of(layout).add_ons
    return {name: ADD_ONS[name] for name in ADD_ONS if name in wanted or WITH[name].of(layout)}


def has_battle_actions(layout: Layout) -> bool:
    """Tells whether anything on the table may be shot at or worked."""
    kinds = (kind for add_on in ADD_ONS.values() for kind in add_on.kinds)
    return bool(layout.progress.has_battle or layout.of_kind(*kinds))


def offers_h_unit(layout: Layout) -> bool:
    """Tells whether the unit H, half a base's width, should be offered for this board."""
    is_used = layout.unit == "H" or H in usual_rules(layout).settings or depends_on_h(layout)
    return is_used or game_of(layout).uses_h
