"""Basic Impetus: the defender is rolled for, and each player rolls twice for terrain."""

from collections.abc import Iterator
from random import Random

from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import random_design
from terrain_editor.library.pieces.varieties import is_course
from terrain_editor.model import Layout, Piece, Variety
from terrain_editor.rules.guides import Guide, GuideKind
from terrain_editor.rules.play.shelf import Shelf
from terrain_editor.rules.ruleset import RuleSet
from terrain_editor.rulesets.impetus import settings
from terrain_editor.rulesets.impetus.procedure import Impetus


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
    wanted = [] if key == settings.NOTHING else [settings.variety_called(layout, key)]
    offered = Shelf(layout).list_in_theme(variety for variety in wanted if not is_course(variety))
    return build(random_design(chance.choice(offered), chance)).but(roll=roll) if offered else None


RULE_SET = RuleSet(
    procedure=Impetus,
    settings=settings.SETTINGS,
    deployment="impetus",
    guides=_list_guides,
    notes=_list_notes,
    pieces=_list_palette_pieces,
    roll_piece=_roll_piece,
)
