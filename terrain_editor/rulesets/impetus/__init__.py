"""Basic Impetus: the defender is rolled for, and each player rolls twice for terrain."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import random_design
from terrain_editor.library.pieces.varieties import is_course
from terrain_editor.model import Kind, Layout, Piece, Variety
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.rules.guides import Guide, GuideKind
from terrain_editor.rules.play.shelf import Shelf
from terrain_editor.rules.ruleset import RuleSet
from terrain_editor.rules.wishes import FAIR, VILLAGE, WANT
from terrain_editor.rulesets.impetus import settings
from terrain_editor.rulesets.impetus.procedure import ROLLS, Impetus


def _list_guides(layout: Layout) -> Iterator[Guide]:
    """Yields the area that the second piece must keep out of, while that is being placed."""
    if (
        layout.progress.pending[:1] == (Impetus.name,)
        and (barred := Impetus(layout).exclusion).area
    ):
        on_table = barred.intersection(layout.table.shape)
        yield Guide(GuideKind.EXCLUSION, on_table, "Within 8H of the first piece")


def _list_notes(layout: Layout) -> Iterator[str]:
    """Yields the setup sheet's notes: the unit H, who defends, and whose the terrain tables are."""
    yield f"H is {layout.h_mm} mm. T: missile troops; FL: light foot; S: skirmishers; FP: heavy foot."
    if defender := Impetus(layout).state.defender:
        yield (
            f"{layout.player_name(defender)} defends. Units deploy by turns, defender first, in the "
            "rule book's order of types, 4H or more from the centre line and both side edges."
        )
    tables = (settings.FOOT_TABLE, settings.MOUNTED_TABLE)
    if any(table.key not in layout.settings for table in tables):
        yield "The terrain tables are Terrain Editor's own, not the rule book's."


def _list_palette_pieces(layout: Layout) -> Iterator[Variety]:
    """Returns the rule set's own varieties, sized for the board's H."""
    return (settings.variety_called(layout, key) for key in settings.terrain_tables().pieces)


def _roll_piece(layout: Layout, chance: Random) -> Piece | None:
    """Rolls on the foot table for one piece. Gives `None` for no terrain, a river or a road."""
    table = settings.FOOT_TABLE
    roll = sum(chance.randint(1, 6) for _ in range(table.dice(layout)))
    key = table.results(layout)[roll]
    offered = [
        variety for variety in settings.list_offered(Shelf(layout), key) if not is_course(variety)
    ]
    return build(random_design(chance.choice(offered), chance)).but(roll=roll) if offered else None


def _count_most_of_kinds(layout: Layout) -> Counter[Kind]:
    """Returns the most of each kind that the players' tables give in two rolls each, and one river."""
    most: Counter[Kind] = Counter()
    for player in PLAYERS:
        keys = set(settings.table_for(layout, player).results(layout).values()) - {settings.NOTHING}
        most.update(
            dict.fromkeys((settings.variety_called(layout, key).kind for key in keys), ROLLS // 2)
        )
    most[Kind.RIVER] = min(1, most[Kind.RIVER])
    return +most


RULE_SET = RuleSet(
    procedure=Impetus,
    settings=settings.SETTINGS,
    options=settings.OPTIONS,
    wishes=(WANT, VILLAGE, FAIR),
    most_of_kinds=_count_most_of_kinds,
    most_pieces=lambda _: ROLLS,
    deployment="impetus",
    guides=_list_guides,
    notes=_list_notes,
    pieces=_list_palette_pieces,
    roll_piece=_roll_piece,
)
