"""Two players take turns to roll on a 2D6 table and place the result in their own half."""

from random import Random

from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.kinds.climates import keep_fitting
from terrain_editor.library.pieces.varieties import is_course
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout, Piece
from terrain_editor.model.base import limits
from terrain_editor.rules.guides import Guide, GuideKind
from terrain_editor.rules.ruleset import RuleSet
from terrain_editor.rules.settings import SHELF
from terrain_editor.rules.wishes import WISHES
from terrain_editor.rulesets.battle_book.checks import crossings_needed
from terrain_editor.rulesets.battle_book.computer import design_for
from terrain_editor.rulesets.battle_book.procedure import BattleBook
from terrain_editor.rulesets.battle_book.settings import OPTIONS, SETTINGS, is_crowded_as_wished
from terrain_editor.rulesets.battle_book.usual_shelf import shelf_for
from terrain_editor.rulesets.battle_book.zone import assign_owner, battle_zone


def _list_guides(layout: Layout) -> list[Guide]:
    """Returns the battle zone as a guide to draw, unless it is empty."""
    zone = battle_zone(layout)
    return [] if zone.is_empty else [Guide(GuideKind.BATTLE_ZONE, zone, "Battle zone")]


def _roll_piece(layout: Layout, chance: Random) -> Piece | None:
    """Rolls 2D6 on the theme's table for one piece. Gives `None` if that offers only rivers."""
    shelf = shelf_for(layout)
    roll = chance.randint(1, 6) + chance.randint(1, 6)
    result = shelf.theme.result(roll)
    offered = [variety for variety in shelf.for_result(result) if not is_course(variety)]
    if not offered:
        return None
    return build(
        design_for(chance.choice(keep_fitting(layout, offered)), result, shelf, chance)
    ).but(roll=roll)


def _count_most_of_kinds(layout: Layout) -> dict[Kind, int]:
    """Returns no limit for each kind that the theme's table gives as a single piece."""
    theme = theme_of(layout)
    singles = (result for result in theme.table if result.group[0] == 1)
    return {theme.pieces[key].kind: limits.PIECES for result in singles for key in result.pieces}


RULE_SET = RuleSet(
    procedure=BattleBook,
    settings=SETTINGS,
    options=OPTIONS,
    wishes=(SHELF, *WISHES),
    most_of_kinds=_count_most_of_kinds,
    is_crowded_as_wished=is_crowded_as_wished,
    guides=_list_guides,
    crossings=crossings_needed,
    given_to=assign_owner,
    roll_piece=_roll_piece,
)
