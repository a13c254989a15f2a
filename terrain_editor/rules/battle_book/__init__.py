"""Two players take turns to roll on a 2D6 table and place the result in their own half."""

from terrain_editor.model.layout import Layout
from terrain_editor.rules.battle_book.checks import battle_zone
from terrain_editor.rules.battle_book.procedure import BattleBook
from terrain_editor.rules.battle_book.settings import SETTINGS
from terrain_editor.rules.guides import Guide, Mark
from terrain_editor.rules.ruleset import RuleSet


def _guides(layout: Layout) -> list[Guide]:
    zone = battle_zone(layout)
    return [] if zone.is_empty else [Guide(Mark.BATTLE_ZONE, zone, "Battle zone")]


RULE_SET = RuleSet(
    title="Battle book",
    summary="Two players take turns on a 2D6 table.",
    procedure=BattleBook,
    settings=SETTINGS,
    guides=_guides,
)
